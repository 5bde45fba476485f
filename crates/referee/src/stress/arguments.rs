//! The inputs of a block of tests as the texts of cases, and back.

use niblick_formats::block::{Block, Test};
use niblick_formats::literal::{self, Literal};

use crate::{Passing, listed};

/// What a block's inputs are, and so what the text of a case is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// Bare text, as it stands.
    Text,
    /// Literals, one a line.
    Arguments,
    /// Any number of literals, as one list.
    Varying,
}

impl Form {
    pub fn of(block: &Block) -> Self {
        let is_bare = |test: &Test| {
            matches!(test.arguments(), [Literal::String(_)])
                && literal::parse(test.written()).ok().as_ref() != test.arguments().first()
        };
        match listed::convention(block).input {
            Passing::Varying => Self::Varying,
            _ if block.tests().iter().any(is_bare) => Self::Text,
            _ => Self::Arguments,
        }
    }

    /// What a function is given for a case.
    pub fn arguments(self, text: &str) -> Option<Vec<Literal>> {
        match self {
            Self::Text => Some(vec![Literal::String(text.strip_suffix('\n').unwrap_or(text).into())]),
            Self::Arguments => text.lines().map(|line| literal::parse(line).ok()).collect(),
            Self::Varying => match literal::parse(text.trim()) {
                Ok(Literal::List(items)) => Some(items),
                _ => None,
            },
        }
    }
}

/// The tests as the texts of cases.
pub(super) fn texts(block: &Block) -> Vec<String> {
    let form = Form::of(block);
    let text = |test: &Test| match form {
        Form::Text => test.input().into(),
        Form::Arguments => test.arguments().iter().map(|argument| format!("{argument}\n")).collect(),
        Form::Varying => format!("{}\n", Literal::List(test.arguments().into())),
    };
    block.tests().iter().map(text).collect()
}

/// How a block writes its lists. A program reads them as text, so new ones must be written alike.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    brackets: [&'static str; 2],
    separator: &'static str,
    quote: &'static str,
    truths: [&'static str; 2],
}

impl Spelling {
    /// The one that gives the most of the block's own inputs.
    pub fn of(block: &Block) -> Self {
        let tests = &block.tests()[..block.tests().len().min(50)];
        let score = |spelling: Self| {
            tests.iter().filter(|test| spelling.lines(test.arguments()) == test.input()).count()
        };
        let mut best = Self { brackets: ["[", "]"], separator: ", ", quote: "\"", truths: ["false", "true"] };
        let mut most = score(best);
        for brackets in [["[", "]"], ["(", ")"], ["{", "}"]] {
            for separator in [", ", ",", " ", "; ", ";"] {
                for quote in ["\"", "'"] {
                    for truths in [["false", "true"], ["False", "True"]] {
                        let spelling = Self { brackets, separator, quote, truths };
                        if score(spelling) > most {
                            most = score(spelling);
                            best = spelling;
                        }
                    }
                }
            }
        }
        best
    }

    pub fn write(self, value: &Literal) -> String {
        match value {
            Literal::List(items) => {
                let items: Vec<String> = items.iter().map(|item| self.write(item)).collect();
                format!("{}{}{}", self.brackets[0], items.join(self.separator), self.brackets[1])
            }
            Literal::Bool(truth) => self.truths[usize::from(*truth)].into(),
            Literal::String(text) if !text.contains(['"', '\'']) => {
                value.to_string().replace('"', self.quote)
            }
            _ => value.to_string(),
        }
    }

    /// What a program reads: one literal a line, with a string unquoted.
    pub fn lines(self, arguments: &[Literal]) -> String {
        let line = |value: &Literal| match value {
            Literal::String(text) => format!("{text}\n"),
            _ => self.write(value) + "\n",
        };
        arguments.iter().map(line).collect()
    }
}
