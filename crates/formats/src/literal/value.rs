use std::borrow::Cow;
use std::fmt;

use super::number::Number;

/// A value that can be written down in most languages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Literal {
    /// `null`, `None`, `nil` or `undefined`.
    Null,
    /// `true` or `false`, in any case.
    Bool(bool),
    /// An integer of any size, or a decimal.
    Number(Number),
    /// A string, without its quotes and escapes.
    String(String),
    /// A list in any brackets.
    List(Vec<Literal>),
}

impl Literal {
    /// The value as a program would print it: a string loses its quotes.
    pub fn unquoted(&self) -> Cow<'_, str> {
        match self {
            Self::String(text) => text.into(),
            _ => self.to_string().into(),
        }
    }

    /// Whether any number in it, at any depth, passes the test.
    pub(crate) fn any_number(&self, test: fn(&Number) -> bool) -> bool {
        match self {
            Self::Number(number) => test(number),
            Self::List(items) => items.iter().any(|item| item.any_number(test)),
            _ => false,
        }
    }
}

/// Text that parses as the same value, in the style of JSON.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::String(text) => serde_json::Value::from(text.as_str()).fmt(f),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
                }
                f.write_str("]")
            }
        }
    }
}
