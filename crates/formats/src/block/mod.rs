//! Blocks of tests, as a code-golf question prints them.
//!
//! Reading has two steps. The layout (`labels`, `pairs`, `groups`, `table` or `paragraphs`) cuts the text into drafts. Then `inputs`
//! and `outputs` give the drafts their values, each looking at all of them at once, because only its
//! neighbours can tell whether `007` is a number or `(two)` a remark. What they leave open is refused.

mod bare;
mod cells;
mod columns;
mod draft;
mod groups;
mod header;
mod inputs;
mod labels;
mod outputs;
mod pairs;
mod paragraphs;
mod prose;
mod repeats;
mod rows;
mod separator;
mod sift;
mod table;
mod test;
mod text;
mod truth;

pub use draft::Refusal;
pub use test::{Expected, Test};

use crate::literal::Comparison;
use draft::Layout;
use text::Text;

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
        let mut lines = Text::lines(text)?;
        if let Some(separator) = &options.separator {
            return Self::of(table::read(&lines, Some(separator), options.text)?, &lines, options);
        }
        labels::add_colons(&mut lines);
        let finish = |layout| Self::of(layout, &lines, options);
        if labels::are_in(&lines) {
            return finish(labels::read(&lines)?);
        }
        let layout = match pairs::read(&lines) {
            Some(layout) => return finish(layout),
            None if groups::are_in(&lines) => groups::read(&lines, options.text),
            None => table::read(&lines, None, options.text),
        };
        layout.and_then(finish).or_else(|refusal| finish(paragraphs::read(&lines).ok_or(refusal)?))
    }

    fn of(mut layout: Layout, lines: &[Text], options: &Options) -> Result<Self, Refusal> {
        outputs::skip_waived(&mut layout);
        if layout.drafts.is_empty() {
            let first = lines.iter().find(|line| !line.is_empty()).map_or(1, Text::line);
            return Err(niblick_text::Error::new(first, 1, "expected tests, such as `[1, 2] -> 3`").into());
        }
        let inputs = inputs::read(&layout.drafts, options.text, &mut layout.notes)?;
        let outputs = outputs::read(&layout.drafts, &mut layout.notes)?;
        let mut tests: Vec<_> =
            inputs.into_iter().zip(outputs).map(|(input, expected)| Test { input, expected }).collect();
        repeats::join_neighbours(&mut tests, lines, &mut layout.notes);
        repeats::refuse_contradiction(&tests)?;
        layout.skipped.sort_unstable();
        Ok(Self { tests, skipped: layout.skipped, notes: layout.notes })
    }

    /// The tests, in their order. There is at least one.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// The numbers of the lines that hold no test and are not blank.
    pub fn skipped(&self) -> &[usize] {
        &self.skipped
    }

    /// The choices that were made in reading it, as phrases for a report. The first names its form.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A comparison, fitted to this block's outputs.
    pub fn fit(&self, comparison: Comparison) -> Comparison {
        comparison
            .among(self.tests.iter().filter_map(|test| test.expected.outputs().first()).map(String::as_str))
    }
}

#[cfg(test)]
mod tests;
