//! The ways in which a golfed answer may take its input and give its output.
//!
//! A [`Convention`] is a set of departures from the plain call. An `Adapter` runs a program under one, and gives its
//! output in the form of the tests, so that graders need not know of it. `search` finds the convention that an answer uses.

mod adapter;
mod search;
mod words;

use std::collections::BTreeMap;

pub(crate) use self::adapter::Adapter;
pub use self::search::Conventions;
pub(crate) use self::search::TRIAL_TIME;

/// How an answer departs from the plain call. The default is the plain call.
///
/// It parses from words, and displays as them.
///
/// ```
/// let convention: niblick_referee::Convention = "order=2,1 digits=1".parse()?;
/// let sentence = "It takes the inputs in the order 2, 1, and takes input 1 as a list of digits.";
/// assert_eq!(convention.sentence().unwrap(), sentence);
/// # Ok::<(), niblick_base::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Convention {
    /// Whether the items of a lone list are the inputs.
    spreads: bool,
    /// The indices of the inputs as the answer takes them. It is empty for their own order.
    order: Vec<usize>,
    /// By the index of the input.
    forms: BTreeMap<usize, Encoding>,
    notation: Option<Notation>,
    layout: Option<Layout>,
    output: Option<Output>,
}

/// Another form for one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Characters,
    Digits,
    Text,
    PlusOne,
    MinusOne,
    /// A C function usually gets a list and then its length.
    LengthFirst,
    NoLength,
}

/// How values are written for a program, if not as the tests write them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Notation {
    /// As literals of its language, but for a string, which is bare.
    Literals,
    /// The same, with strings in quotes too.
    Quoted,
    /// A list's items between spaces, and a row a line.
    Words,
}

/// Where a program finds its inputs, if not one on each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layout {
    OneLine,
    Arguments,
}

/// Another way to give the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Output {
    Digits,
    /// In the argument at this place. A C function may have one more than there are inputs.
    InPlace(usize),
    /// The exit status 0 is truthy.
    Status,
    /// Any other exit status is truthy.
    ExitCode,
    Swapped,
    PlusOne,
    MinusOne,
    /// The tests expect the nth term, and it gives the first n.
    FirstTerms,
    /// The tests expect the first n terms, and it gives the nth.
    NthTerm,
    /// It takes no input and gives every term, of which the tests expect the nth.
    Endless,
    /// The same, where they expect the first n.
    EndlessList,
}

/// What only some questions allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Freedom {
    /// Counting from 0 where the tests count from 1, or the reverse.
    Index,
    /// A falsy output for truthy inputs, and the reverse.
    Swap,
    /// The nth term of a sequence, its first n terms or all of them, whichever the tests have.
    Sequence,
}

impl Freedom {
    /// Every freedom, with the word for it.
    pub const NAMES: [(&str, Self); 3] =
        [("index", Self::Index), ("swap", Self::Swap), ("sequence", Self::Sequence)];

    /// The freedom that this word stands for.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|row| row.0 == name).map(|row| row.1)
    }
}

impl Output {
    fn is_sequence(self) -> bool {
        matches!(self, Self::FirstTerms | Self::NthTerm | Self::Endless | Self::EndlessList)
    }

    fn is_endless(self) -> bool {
        matches!(self, Self::Endless | Self::EndlessList)
    }
}

impl Convention {
    /// What a question must allow for it to be used.
    pub fn freedoms(&self) -> Vec<Freedom> {
        let shifts = self.forms.values().any(|form| matches!(form, Encoding::PlusOne | Encoding::MinusOne));
        match self.output {
            // The first n terms are as many whatever their indices are.
            Some(output) if output.is_sequence() => vec![Freedom::Sequence],
            Some(Output::Swapped) if shifts => vec![Freedom::Index, Freedom::Swap],
            Some(Output::Swapped) => vec![Freedom::Swap],
            Some(Output::PlusOne | Output::MinusOne) => vec![Freedom::Index],
            _ => Vec::from_iter(shifts.then_some(Freedom::Index)),
        }
    }

    /// The place of the argument that holds the output after a call, if one does.
    pub fn in_place(&self) -> Option<usize> {
        if let Some(Output::InPlace(place)) = self.output { Some(place) } else { None }
    }

    /// Whether the answer gives every term of a sequence, and so never ends.
    pub fn is_endless(&self) -> bool {
        self.output.is_some_and(Output::is_endless)
    }

    /// Whether a program's output is its exit status.
    pub fn uses_status(&self) -> bool {
        matches!(self.output, Some(Output::Status | Output::ExitCode))
    }

    pub(crate) fn swaps(&self) -> bool {
        self.output == Some(Output::Swapped)
    }

    fn departures(&self) -> usize {
        let flags = [
            self.spreads,
            !self.order.is_empty(),
            self.notation.is_some(),
            self.layout.is_some(),
            self.output.is_some(),
        ];
        self.forms.len() + flags.into_iter().filter(|&is_set| is_set).count()
    }
}
