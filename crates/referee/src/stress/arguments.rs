//! The inputs of a block of tests as the texts of cases, and back.

use niblick_formats::block::{Block, Test};
use niblick_formats::literal::{self, Literal};

use crate::{Passing, listed};

/// What a block's inputs are, and so what the text of a case is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InputKind {
    /// Bare text, as it stands.
    Text,
    /// Literals, one a line.
    Arguments,
    /// Any number of literals, as one list.
    Varying,
}

impl InputKind {
    pub fn of(block: &Block) -> Self {
        let is_bare = |test: &Test| {
            matches!(test.arguments(), [Literal::String(_)])
                && literal::parse(test.written()).ok().as_ref() != test.arguments().first()
        };
        match listed::signature(block).input {
            Passing::Varying => Self::Varying,
            _ if block.tests().iter().any(is_bare) => Self::Text,
            _ => Self::Arguments,
        }
    }

    /// The case for a function's arguments.
    pub fn text(self, arguments: &[Literal]) -> String {
        match self {
            Self::Text => arguments.iter().map(|argument| argument.unquoted() + "\n").collect(),
            Self::Arguments => arguments.iter().map(|argument| format!("{argument}\n")).collect(),
            Self::Varying => format!("{}\n", Literal::List(arguments.into())),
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
    let form = InputKind::of(block);
    let text =
        |test: &Test| if form == InputKind::Text { test.input().into() } else { form.text(test.arguments()) };
    block.tests().iter().map(text).collect()
}
