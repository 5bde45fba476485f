//! Blocks of tests, as a code-golf question prints them.
//!
//! ```text
//! text ──► lines ──► candidates ──► the cheapest one ──► tests
//!          line      layouts        score                inputs, outputs, legend
//! ```
//!
//! 1. `line` goes over the text once, and finds what each line looks like and where its values are.
//! 2. Each layout (`rows`, `csv`, `labels`, `groups`, `paragraphs`) may propose candidate parses. A candidate splits the
//!    whole block into inputs and outputs, and accounts for every other line.
//! 3. `score` gives each candidate a cost. If one with other tests costs nearly as little as the cheapest, the block is
//!    refused.
//! 4. `inputs` and `outputs` parse the cells a column at a time, because only the other cells show whether `007` is a
//!    number or `(two)` a remark. If the cheapest candidate is ambiguous, the block is refused: a worse one never wins.
//!
//! `corpus.txt` has blocks with their right readings. Add to it before you change a rule.

mod candidate;
mod csv;
mod groups;
mod header;
mod inputs;
mod labels;
mod legend;
mod line;
mod outputs;
mod paragraphs;
mod rows;
mod score;
mod separator;
mod test;
mod text;
mod words;

use std::collections::HashMap;

pub use candidate::Refusal;
use candidate::{Candidate, Remedy};
use line::{Kind, Line};
use niblick_text::Error;
use separator::Separator;
pub use test::{Expected, Test};
use text::quote;
pub use words::truth_word;

use crate::literal::{Comparison, Literal};

/// What settles a block that could be read in two ways.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What stands between each input and its output. The last one on a line counts.
    pub separator: Option<String>,
    /// Takes every input as bare text, even if it looks like literals.
    pub text: bool,
}

/// The tests of a block, and how they were read.
#[derive(Clone, Debug)]
pub struct Block {
    tests: Vec<Test>,
    skipped: Vec<usize>,
    notes: Vec<String>,
    /// The outputs that stand for false and for true, if the tests have no others.
    decision: Option<[String; 2]>,
}

impl Block {
    /// Reads a block, in time linear in its length.
    ///
    /// ```
    /// use niblick_formats::block::{Block, Options};
    ///
    /// let block = Block::read("a, n -> f(a, n)\n[1, 2], 'x' -> 4 or 5\n", &Options::default()).unwrap();
    /// assert_eq!(block.tests()[0].input(), "[1, 2]\nx\n");
    /// assert_eq!(block.skipped(), [1]);
    /// ```
    pub fn read(text: &str, options: &Options) -> Result<Self, Refusal> {
        let lines = line::read(text)?;
        let candidates = score::cheapest(propose(&lines, options));
        let [best, rivals @ ..] = &candidates[..] else { return Err(no_tests(&lines)) };
        let block = Self::of(best, options);
        let differs = |rival: &&Candidate| match (&block, Self::of(rival, options)) {
            (Ok(block), Ok(other)) => {
                !block.tests.iter().map(Test::meaning).eq(other.tests.iter().map(Test::meaning))
            }
            (Err(_), Err(_)) => false,
            _ => best.ambiguity.is_none(),
        };
        match rivals.iter().find(differs) {
            Some(rival) => Err(best.or(rival)),
            None => block,
        }
    }

    fn of(candidate: &Candidate, options: &Options) -> Result<Self, Refusal> {
        if let Some(ambiguity) = &candidate.ambiguity {
            return Err(ambiguity.clone());
        }
        let (waived, entries) = outputs::split_waived(&candidate.entries);
        let mut notes = vec![candidate.form.clone()];
        let inputs = inputs::read(&entries, candidate.input_name.as_ref(), options.text, &mut notes)?;
        let outputs = outputs::read(&entries, &mut notes)?;
        let mut tests: Vec<_> =
            inputs.into_iter().zip(outputs).map(|(input, expected)| Test { input, expected }).collect();
        if candidate.lists_choices {
            join_neighbours(&mut tests, &mut notes);
        }
        let mut skipped: Vec<_> = candidate.skipped.iter().flat_map(|line| line.numbers()).collect();
        skipped.extend(waived.iter().map(|entry| entry.output.line()));
        skipped.sort_unstable();
        let block = Self { decision: outputs::decision(&tests), tests, skipped, notes };
        legend::check(candidate, &block, options)?;
        block.contradiction().map_or(Ok(block), |error| Err(error.into()))
    }

    /// Where an input gets a second output, as when a sequence is listed both from 0 and from 1. No answer could pass.
    fn contradiction(&self) -> Option<Error> {
        let allows = |one: &Test, other: &Test| {
            let example = other.expected.example();
            one.expected.outputs().iter().any(|output| Comparison::default().accepts(output, &example))
        };
        let mut seen = HashMap::new();
        self.tests.iter().find_map(|test| {
            let first =
                *seen.entry(Vec::from_iter(test.arguments().iter().map(Literal::to_string))).or_insert(test);
            (first.expected != test.expected && !allows(first, test) && !allows(test, first)).then(|| {
                let (line, input) = (first.line(), quote(test.written()));
                let message = format!(
                    "line {line} gives the input {input} another output: keep one, or join them with `or`"
                );
                Error::new(test.line(), 1, message)
            })
        })
    }

    /// The tests, in their order. There is at least one.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// The numbers of the lines that hold no test and are not blank.
    pub fn skipped(&self) -> &[usize] {
        &self.skipped
    }

    /// The choices that were made in reading it, as phrases for a report. The first names its layout.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether every test expects one of two opposites: true or false, yes or no, `X` or `not X`.
    pub fn is_decision(&self) -> bool {
        self.decision.is_some()
    }

    /// What an output means in a decision, if it is one of the block's own two words or a usual one.
    pub fn truth(&self, output: &str) -> Option<bool> {
        let words = self.decision.as_ref()?;
        let output = outputs::plain_word(output);
        let own = words.iter().position(|word| *word == output && !word.is_empty());
        own.map(|index| index == 1).or_else(|| truth_word(&output))
    }

    /// A comparison, fitted to this block's outputs.
    pub fn fit(&self, comparison: Comparison) -> Comparison {
        comparison
            .among(self.tests.iter().filter_map(|test| test.expected.outputs().first()).map(String::as_str))
    }
}

/// Every candidate that some layout can make of the lines.
fn propose<'a>(lines: &'a [Line], options: &Options) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    if let Some(given) = options.separator.as_deref().filter(|given| !given.is_empty()) {
        candidates.extend(rows::propose(lines, Separator::Given(given), options));
    } else {
        candidates.extend(labels::propose(lines));
        candidates.extend(groups::propose(lines, options));
        candidates.extend(csv::propose(lines));
        candidates.extend(Separator::all().flat_map(|separator| rows::propose(lines, separator, options)));
        candidates.extend(paragraphs::propose(lines));
    }
    candidates.retain(|candidate| !candidate.entries.is_empty());
    candidates
}

fn no_tests(lines: &[Line]) -> Refusal {
    let first = lines.iter().find(|line| line.kind == Kind::Data).or(lines.iter().find(|it| !it.is_empty()));
    let error = Error::new(first.map_or(1, |line| line.line()), 1, "expected tests, such as `[1, 2] -> 3`");
    Refusal::with(error, Remedy::Separator)
}

/// Tests of one input, each directly below the last, list the outputs that it allows.
fn join_neighbours(tests: &mut Vec<Test>, notes: &mut Vec<String>) {
    let count = tests.len();
    let mut previous = tests[0].line();
    tests.dedup_by(|below, above| {
        let follows = std::mem::replace(&mut previous, below.line()) + 1 == below.line();
        let repeats = follows && below.written() == above.written();
        match (&mut above.expected, &mut below.expected) {
            (Expected::Outputs(outputs), Expected::Outputs(more)) if repeats && outputs != more => {
                outputs.append(more);
                true
            }
            _ => false,
        }
    });
    if tests.len() < count {
        notes.push("an input on several lines allows any of their outputs".into());
    }
}

#[cfg(test)]
mod tests;
