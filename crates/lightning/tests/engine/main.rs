//! The engine through its public interface.

mod checking;
mod laws;
mod pictures;
mod seeds;
