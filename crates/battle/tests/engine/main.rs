//! The engine through its public interface.

mod known;
mod twins;
