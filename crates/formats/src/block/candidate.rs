//! A candidate parse of a block: the text of each test's inputs and output, before it is parsed into values.

use std::collections::HashSet;
use std::fmt;

pub(super) use niblick_base::Remedy;
use niblick_text::Error;

use super::line::{Kind, Line};
use super::text::{Text, arrows, quote};
use super::words::mentions;

/// The cells of one test.
#[derive(PartialEq, Eq)]
pub(super) struct Entry {
    /// One for each column of inputs. All the entries of a candidate have as many.
    pub inputs: Vec<Text>,
    pub output: Text,
}

/// One candidate parse of a whole block.
#[derive(Default)]
pub(super) struct Candidate<'a> {
    /// The layout, as a phrase for a report.
    pub form: String,
    /// How easily other text looks like this layout by chance, from 0 for an arrow to 6 for a single space.
    pub weakness: usize,
    pub entries: Vec<Entry>,
    /// The lines that hold no test.
    pub skipped: Vec<&'a Line>,
    /// The numbers of the skipped lines that the layout itself marks, as headings of groups or as explanations.
    pub marked: HashSet<usize>,
    /// How many lines are neither tests nor prose.
    pub unread: usize,
    /// What a header calls the only column of inputs.
    pub input_name: Option<Text>,
    /// Whether neighbouring tests of one input list the outputs that it allows.
    pub lists_choices: bool,
    /// The first ambiguity. If this parse is chosen, the block is refused with it.
    pub ambiguity: Option<Refusal>,
}

impl<'a> Candidate<'a> {
    pub fn new(form: impl Into<String>, weakness: usize) -> Self {
        Self { form: form.into(), weakness, ..Self::default() }
    }

    pub fn push(&mut self, input: Text, output: Text) {
        self.entries.push(Entry { inputs: vec![input], output });
    }

    pub fn skip(&mut self, line: &'a Line) {
        if line.kind != Kind::Blank {
            self.skipped.push(line);
        }
    }

    pub fn skip_marked(&mut self, line: &'a Line) {
        self.marked.insert(line.line());
        self.skip(line);
    }

    pub fn note_ambiguity(&mut self, text: &Text, message: impl fmt::Display) {
        self.ambiguity.get_or_insert_with(|| text.error(text.indent(), message).into());
    }

    /// Notes a line that may belong to a test, but fits none.
    pub fn fail(&mut self, line: &Text, message: impl fmt::Display) {
        self.unread += line.lines().count();
        self.note_ambiguity(line, message);
    }

    /// Skips a line that is no test. It must not look like values.
    pub fn pass(&mut self, line: &'a Line, message: &str) {
        if line.kind == Kind::Data
            || line.kind == Kind::Words && !arrows(line).is_empty() && !mentions(line, "output")
        {
            self.fail(line, message)
        } else {
            self.skip(line)
        }
    }

    /// The refusal of a block that this candidate and another fit about as well.
    pub fn or(&self, other: &Self) -> Refusal {
        let pairs = || self.entries.iter().zip(&other.entries);
        let (one, two) = pairs().find(|(one, two)| one != two).unwrap_or_else(|| {
            (&self.entries[self.entries.len() - 1], &other.entries[other.entries.len() - 1])
        });
        let show = |entry: &Entry| {
            let inputs: Vec<_> = entry.inputs.iter().map(|input| quote(input)).collect();
            format!("{} gives {}", inputs.join(" and "), quote(&entry.output))
        };
        let message = format!("this can be read in two ways: {}, or {}", show(one), show(two));
        Refusal::with(two.output.error(0, message), Remedy::Separator)
    }
}

/// Why a block was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    error: Error,
    remedy: Option<Remedy>,
}

impl Refusal {
    pub(super) fn with(error: Error, remedy: Remedy) -> Self {
        Self { error, remedy: Some(remedy) }
    }

    /// The place and the reason.
    pub fn error(&self) -> &Error {
        &self.error
    }

    /// The option that may help.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, remedy: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for Refusal {}
