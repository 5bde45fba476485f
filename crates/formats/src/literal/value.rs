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
    /// `set([1, 2])`. Braces alone make a list, since many questions write their lists so.
    Set(Vec<Literal>),
    /// Keys with their values, in the order in which they are written.
    Dictionary(Vec<(Literal, Literal)>),
}

impl Literal {
    /// The value as a program would print it: a string loses its quotes.
    pub fn unquoted(&self) -> Cow<'_, str> {
        match self {
            Self::String(text) => text.into(),
            _ => self.to_string().into(),
        }
    }

    /// The values directly inside it. For a dictionary these are its keys and its values.
    fn children(&self) -> impl Iterator<Item = &Self> {
        let (items, entries): (&[Self], &[(Self, Self)]) = match self {
            Self::List(items) | Self::Set(items) => (items, &[]),
            Self::Dictionary(entries) => (&[], entries),
            _ => (&[], &[]),
        };
        items.iter().chain(entries.iter().flat_map(|(key, value)| [key, value]))
    }

    /// The numbers in it, at any depth.
    pub fn numbers(&self) -> Vec<&Number> {
        match self {
            Self::Number(number) => vec![number],
            _ => self.children().flat_map(Self::numbers).collect(),
        }
    }

    /// The type that some values have, in words such as `list of integers` or `number or string`.
    pub fn type_name<'a>(values: impl IntoIterator<Item = &'a Self>) -> String {
        type_name(&Vec::from_iter(values), 0)
    }
}

/// Lists below this depth are only called lists.
const NAMED_DEPTH: usize = 3;

fn type_name(values: &[&Literal], depth: usize) -> String {
    let has_decimals = values.iter().any(|value| matches!(value, Literal::Number(it) if !it.is_integer()));
    let kind = |value: &Literal| match value {
        Literal::Null => ["null", "nulls"],
        Literal::Bool(_) => ["boolean", "booleans"],
        Literal::Number(_) if has_decimals => ["number", "numbers"],
        Literal::Number(_) => ["integer", "integers"],
        Literal::String(_) => ["string", "strings"],
        Literal::List(_) => ["list", "lists"],
        Literal::Set(_) => ["set", "sets"],
        Literal::Dictionary(_) => ["dictionary", "dictionaries"],
    };
    let mut kinds: Vec<_> = values.iter().map(|value| kind(value)).collect();
    kinds.sort_unstable_by_key(|[one, _]| (*one == "list", *one));
    kinds.dedup();
    let name = kinds.iter().map(|names| names[depth.min(1)]).collect::<Vec<_>>().join(" or ");
    let lists = values.iter().filter(|value| matches!(value, Literal::List(_)));
    let items: Vec<_> = lists.flat_map(|list| list.children()).collect();
    if items.is_empty() || depth == NAMED_DEPTH {
        name
    } else {
        format!("{name} of {}", type_name(&items, depth + 1))
    }
}

/// Text that parses as the same value, in the style of JSON.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { ", " };
        let list = |f: &mut fmt::Formatter, [open, close]: [&str; 2], items: &[Self]| {
            f.write_str(open)?;
            items.iter().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", comma(index)))?;
            f.write_str(close)
        };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => value.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::String(text) => serde_json::Value::from(text.as_str()).fmt(f),
            Self::List(items) => list(f, ["[", "]"], items),
            Self::Set(items) => list(f, ["set([", "])"], items),
            // `{}` is an empty list.
            Self::Dictionary(entries) if entries.is_empty() => f.write_str("dict()"),
            Self::Dictionary(entries) => {
                f.write_str("{")?;
                for (index, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}{key}: {value}", comma(index))?;
                }
                f.write_str("}")
            }
        }
    }
}
