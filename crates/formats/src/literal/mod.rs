//! Numbers, strings, booleans, lists, sets and dictionaries, as tests and programs write them. They are parsed,
//! never evaluated.

mod compare;
mod number;
mod parse;
mod syntax;
mod value;

pub use compare::Comparison;
pub(crate) use compare::expected_value;
pub use number::Number;
pub use parse::{Item, MAX_DEPTH, ParseError, groups, parse, parse_all, parse_with_words};
pub use syntax::Syntax;
pub use value::Literal;

#[cfg(test)]
mod tests;
