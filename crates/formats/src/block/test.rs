//! One test of a block.

use crate::literal::{self, Literal};

/// One test of a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub(super) input: Input,
    pub(super) expected: Expected,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Input {
    pub line: usize,
    pub written: String,
    pub stdin: String,
    pub arguments: Vec<Literal>,
    /// Whether all its arguments are bare text.
    pub is_text: bool,
}

impl Test {
    /// The line on which its input starts, from 1.
    pub fn line(&self) -> usize {
        self.input.line
    }

    /// The input as the block has it.
    pub fn written(&self) -> &str {
        &self.input.written
    }

    /// What a program reads: one literal a line, with strings unquoted, or the bare text.
    pub fn input(&self) -> &str {
        &self.input.stdin
    }

    /// What a function is given. Bare text is one string.
    pub fn arguments(&self) -> &[Literal] {
        &self.input.arguments
    }

    /// What must come back.
    pub fn expected(&self) -> &Expected {
        &self.expected
    }

    pub(super) fn meaning(&self) -> (&[Literal], &Expected) {
        (self.arguments(), &self.expected)
    }

    /// The type of each argument in words, and last that of the output. Bare text is called `text`.
    pub fn types(&self) -> Vec<String> {
        let output = match self.expected.outputs().first() {
            Some(output) => {
                literal::expected_value(output).map_or("text".into(), |it| Literal::type_name([&it]))
            }
            None => "truthy or falsy".into(),
        };
        let name = |value| if self.input.is_text { "text".into() } else { Literal::type_name([value]) };
        self.arguments().iter().map(name).chain([output]).collect()
    }
}

/// What a test expects.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expected {
    /// Any one of these outputs, as the block has them.
    Outputs(Vec<String>),
    /// A truthy or a falsy value.
    Truth(bool),
}

impl Expected {
    /// The outputs that are allowed. There are none for [`Truth`](Self::Truth).
    pub fn outputs(&self) -> &[String] {
        match self {
            Self::Outputs(outputs) => outputs,
            Self::Truth(_) => &[],
        }
    }

    /// What a right program might print.
    pub fn example(&self) -> String {
        let first = self.outputs().first().map_or("", String::as_str);
        match (self, literal::parse(first)) {
            (Self::Truth(truth), _) => truth.to_string(),
            (_, Ok(Literal::String(text))) => text,
            _ => first.into(),
        }
    }
}
