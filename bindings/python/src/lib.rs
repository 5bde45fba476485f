//! `niblick._engine`, the native half of the Python package.
//!
//! It checks arguments, calls the engines, and gives their results as the command line's JSON in dicts and
//! lists, which the Python half turns into classes. Only `lengths` and `Game` are public as they stand,
//! because a call through Python would cost more than they do.

mod argument;
mod balance;
mod battle;
mod error;
mod game;
mod lightning;
mod map;
mod moves;
mod names;
mod pieces;
mod road;
mod wait;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::balance::Balance;
    #[pymodule_export]
    use crate::battle::{Battle, Effort, Rules, Trace};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::lightning::{Bolts, bolt_svg, check};
    #[pymodule_export]
    use crate::map::Map;
    #[pymodule_export]
    use crate::road::{Layout, Position, award, lengths, read};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
