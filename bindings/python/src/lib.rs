//! `niblick._engine`, the native half of the Python package.
//!
//! It checks arguments, calls the engines, and gives their results as the command line's JSON in dicts and
//! lists, which the Python half turns into classes. Only `lengths` and `Game` are public as they stand,
//! because a call through Python would cost more than they do.

mod argument;
mod battle;
mod error;
mod game;
mod lightning;
mod name;
mod road;
mod wait;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::battle::{Battle, Rules, Trace};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::lightning::{Bolts, bolt_svg, check};
    #[pymodule_export]
    use crate::road::{Position, award, lengths};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
