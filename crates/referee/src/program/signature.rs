//! From a case's text to a function's arguments, and from its value to an output.

use niblick_base::Reply;
use niblick_formats::literal::{self, Literal};

use super::protocol::{Request, value};

/// How a problem calls a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// What a test's text stands for.
    pub input: Passing,
    /// How a list that comes back is written.
    pub output: Listing,
    /// Whether only the truth of the value counts.
    pub decides: bool,
}

/// What a case's text stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passing {
    /// Its literals are the arguments. In a text of anything else, each line is one.
    #[default]
    Literals,
    /// One list or text, whose items or words may be the arguments instead.
    Divisible,
    /// Any number of literals, which are one list unless the function wants them apart.
    Varying,
    /// One string.
    Text,
    /// A string for each line.
    Lines,
}

/// How a list that comes back is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    /// As a literal.
    #[default]
    Literal,
    /// As JSON without spaces, as LeetCode writes it. A string has its quotes, and what is printed does not count.
    Json,
    /// Its items, between spaces.
    Words,
    /// Its items, one on each line.
    Lines,
}

/// The items of a lone list, or the words of a lone text.
pub(crate) fn parts(arguments: &[Literal]) -> Vec<Literal> {
    match arguments {
        [Literal::List(items)] => items.clone(),
        [Literal::String(text)] => {
            literal::parse_with_words(text).unwrap_or_default().into_iter().map(|item| item.value).collect()
        }
        _ => Vec::new(),
    }
}

impl Signature {
    pub(crate) fn request(self, input: &str) -> Request {
        let string = |text: &str| Literal::String(text.into());
        let literals: Vec<Literal> = match literal::parse_all(input) {
            Ok(items) => items.into_iter().map(|item| item.value).collect(),
            Err(_) => {
                input.lines().map(|line| literal::parse(line).unwrap_or_else(|_| string(line))).collect()
            }
        };
        let (arguments, parts) = match self.input {
            Passing::Literals => (literals, Vec::new()),
            Passing::Divisible => (literals.clone(), parts(&literals)),
            Passing::Varying => (vec![Literal::List(literals.clone())], literals),
            Passing::Text => (vec![string(input.strip_suffix('\n').unwrap_or(input))], Vec::new()),
            Passing::Lines => (input.lines().map(string).collect(), Vec::new()),
        };
        Request {
            arguments,
            parts,
            varies: self.input == Passing::Varying,
            decides: self.decides,
            ..Request::default()
        }
    }

    /// What stands for the function's output: its value, or else what it printed.
    pub(super) fn output(self, reply: &Reply) -> String {
        if self.output == Listing::Json {
            return value(reply).as_ref().map(json).unwrap_or_default();
        }
        // A function that prints its answer often returns a meaningless value, such as Perl's 1 or a list of `None`.
        let has_printed = !reply.printed.trim().is_empty();
        match value(reply).as_ref().filter(|value| !has_printed || has_string(value)) {
            None => reply.printed.clone(),
            Some(value) => match (self.output, value) {
                (Listing::Lines, Literal::List(rows)) => {
                    rows.iter().map(|row| joined(row, "") + "\n").collect()
                }
                (Listing::Words, _) => joined(value, " "),
                _ => value.unquoted().into(),
            },
        }
    }
}

fn json(value: &Literal) -> String {
    match value {
        Literal::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(json)).join(",")),
        value => value.to_string(),
    }
}

fn has_string(value: &Literal) -> bool {
    match value {
        Literal::List(items) => items.iter().any(has_string),
        value => matches!(value, Literal::String(_)),
    }
}

fn joined(value: &Literal, separator: &str) -> String {
    match value {
        Literal::List(items) => {
            items.iter().map(|item| joined(item, separator)).collect::<Vec<_>>().join(separator)
        }
        value => value.unquoted().into(),
    }
}
