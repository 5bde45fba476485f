//! Reads a problem's statement: its examples, its limits, and the shape of its inputs.
//!
//! ```text
//! markup ─► sections ─► sentences ─► fields ─► layouts ─► claims ─► shape
//! ```
//!
//! The `fields` are the values that the input section introduces, in order. The prose only hints at how they are
//! arranged, so `layout` searches for the arrangements that fit the samples. For each, `claims` collects what the
//! statement says of the fields, and `build` makes a shape of the claims that the samples bear out. The reading that
//! needs the fewest exceptions wins.

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("the pattern is valid"));
        &*REGEX
    }};
}

mod bounds;
mod build;
mod claims;
mod diagram;
mod fields;
mod formula;
mod layout;
mod literals;
mod markup;
mod rules;
mod sections;
mod sentence;
mod token;

use std::fmt;
use std::time::Duration;

use niblick_text::{Error, clip};

use self::layout::Layout;
use self::sections::Sections;
use self::sentence::{Origin, Sentence};
use self::token::Kind;
use crate::Shape;

/// The most bytes in a statement's file, and in the text of its input section and its constraints.
const MOST_BYTES: usize = 1 << 20;
const MOST_SECTION_BYTES: usize = 16 << 10;

/// A reading is checked on the smallest samples, up to so many bytes in all.
const MOST_SAMPLE_BYTES: usize = 1 << 18;

/// What a statement says. Its inputs are [described](Self::describe) with the help of samples.
///
/// ```
/// use niblick_shape::Statement;
///
/// let statement = Statement::read(
///     "Input\nThe first line contains an integer n (2 ≤ n ≤ 10^5). The second line contains n distinct integers \
///      a_1, ..., a_n (|a_i| ≤ 10^9).\nOutput\nPrint their median.",
/// )?;
/// let described = statement.describe(&["3\n4 -1 7\n".into()], false).unwrap();
/// assert_eq!(described.shape.to_string(), "n=2..1e5\ndistinct(n, a=-1e9..1e9)\n");
/// # Ok::<(), niblick_text::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Statement {
    /// Its examples of inputs and outputs.
    pub examples: Vec<Example>,
    /// Its examples as a block of tests, if they are calls of a function.
    pub block: Option<String>,
    /// The limit on processor time.
    pub time_limit: Option<Duration>,
    /// The limit on memory, in MiB.
    pub megabytes: Option<u64>,
    /// How far a number of the output may be off.
    pub tolerance: Option<f64>,
    /// Whether the letters of the output may be in any case.
    pub ignores_case: bool,
    /// The sentence that allows more than one output, if there is one.
    pub several_outputs: Option<String>,
    sentences: Vec<Sentence>,
    /// The sentences outside the input section that promise something, such as that an answer exists.
    promises: Vec<String>,
    /// The lines of the input section that draw the input, as AtCoder's do.
    diagram: Vec<String>,
    /// The numbers that were read as powers, since a copy had lost their superscripts.
    powers: Vec<(String, String)>,
}

/// An input and its output, as a statement shows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// The input, with a final newline.
    pub input: String,
    /// Its output.
    pub output: String,
}

/// The inputs of a problem, as its statement describes them.
#[derive(Clone, Debug)]
pub struct Described {
    /// It fits every sample.
    pub shape: Shape,
    /// The shape as the text of its file, with the source of each bound as a comment.
    pub text: String,
    /// The sentences on the input that the shape may not obey.
    pub unread: Vec<String>,
    /// What the statement does not say, and the samples had to: clauses such as `the upper bound of k`.
    pub guesses: Vec<String>,
    /// Sentences on how the statement was read.
    pub notes: Vec<String>,
}

/// Why a statement gives no shape. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// It has no section on the input.
    NoInputSection,
    /// There is nothing to check a reading on.
    NoSamples,
    /// No reading fits the samples beyond this sentence.
    Misfit(String),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoInputSection => {
                f.write_str("it has no section with a heading such as Input or Constraints")
            }
            Self::NoSamples => {
                f.write_str("it has no examples, and there are no samples to check its reading on")
            }
            Self::Misfit(sentence) => {
                write!(f, "no reading of it fits the samples, from \"{}\" on", clip(sentence, 120))
            }
        }
    }
}

impl Statement {
    /// Reads text, Markdown, HTML or LaTeX. Only its size can be an error.
    pub fn read(source: &str) -> Result<Self, Error> {
        if source.len() > MOST_BYTES {
            return Err(Error::at_offset(
                source,
                source.floor_char_boundary(MOST_BYTES),
                "a statement has at most 1 MiB",
            ));
        }
        let text = markup::to_text(source);
        let Sections { legend, input, constraints, output, examples, block } = Sections::of(&text);
        if input.len() + constraints.len() > MOST_SECTION_BYTES {
            return Err(Error::new(1, 1, "a statement's input section and constraints have at most 16 KiB"));
        }
        let [legend, output] =
            [legend, output].map(|it| markup::to_plain(&it[..it.floor_char_boundary(MOST_SECTION_BYTES)]));
        let [mut input, mut constraints] = [input, constraints].map(|it| markup::to_plain(&it));
        let mut powers = Vec::new();
        if markup::may_lack_superscripts(source) && !input.contains('^') && !constraints.contains('^') {
            [input, constraints] = [input, constraints].map(|it| markup::restore_powers(&it, &mut powers));
        }
        let (diagram, input) = diagram::split(&input);
        let parts =
            [(input, Origin::Input), (constraints, Origin::Constraints), (legend.clone(), Origin::Legend)];
        let sentences: Vec<Sentence> =
            parts.iter().flat_map(|(text, origin)| sentence::split(text, *origin)).collect();
        let on_output = sentence::split(&output, Origin::Legend);
        let legend_sentences = sentences.iter().filter(|it| it.origin == Origin::Legend);
        let promises = on_output.iter().chain(legend_sentences).filter(|it| rules::is_promise(&it.text));
        let promises = promises.map(|it| it.text.clone()).collect();
        let rules = Vec::from_iter(
            on_output
                .iter()
                .chain(sentences.iter().filter(|it| it.origin != Origin::Input))
                .map(|it| &*it.text),
        );
        Ok(Self {
            examples,
            block,
            time_limit: rules::time_limit(&legend),
            megabytes: rules::megabytes(&legend),
            tolerance: rules.iter().find_map(|sentence| rules::tolerance(sentence)),
            ignores_case: rules.iter().take(on_output.len()).any(|sentence| rules::ignores_case(sentence)),
            several_outputs: rules
                .iter()
                .find(|sentence| rules::allows_several(sentence))
                .map(|it| it.to_string()),
            promises,
            sentences,
            diagram,
            powers,
        })
    }

    /// The numbers and the quoted texts that it mentions.
    pub fn mentions(&self) -> (Vec<i64>, Vec<String>) {
        let tokens = || self.sentences.iter().flat_map(|sentence| &sentence.tokens);
        let numbers = tokens().filter(|it| it.kind == Kind::Number).filter_map(|it| it.text.parse().ok());
        let texts = tokens().filter(|it| it.kind == Kind::Quoted).map(|it| it.text.clone());
        (numbers.collect(), texts.collect())
    }

    /// The shape that it describes. `are_arguments` says that each sample has a function's arguments, one a line.
    pub fn describe(&self, samples: &[String], are_arguments: bool) -> Result<Described, Unreadable> {
        let mut samples: Vec<&str> =
            samples.iter().map(|sample| sample.trim_start_matches('\u{feff}')).collect();
        samples.sort_by_key(|sample| sample.len());
        let mut bytes = 0;
        samples.retain(|sample| {
            bytes += sample.len();
            bytes <= MOST_SAMPLE_BYTES
        });
        let first = self.sentences.first().filter(|it| it.origin != Origin::Legend);
        if first.is_none() && self.diagram.is_empty() {
            return Err(Unreadable::NoInputSection);
        } else if samples.is_empty() {
            return Err(Unreadable::NoSamples);
        }
        let misfit = |at: usize| {
            Unreadable::Misfit(self.sentences.get(at).map_or(self.diagram.join(" "), |it| it.text.clone()))
        };
        let layouts = match &self.block {
            Some(block) if are_arguments => Vec::from_iter(literals::layout(block, &samples)),
            _ if self.diagram.is_empty() => {
                Layout::search(fields::of_prose(&self.sentences), &samples).map_err(misfit)?
            }
            _ => Layout::search(diagram::fields(&self.diagram), &samples).map_err(misfit)?,
        };
        let readings = layouts.iter().filter_map(|layout| build::best(layout, &self.sentences, &samples));
        let (_, mut described) = readings.min_by_key(|(cost, _)| *cost).ok_or_else(|| misfit(0))?;
        described.unread.extend(self.promises.iter().cloned());
        let powers =
            Vec::from_iter(self.powers.iter().map(|(written, meant)| format!("{written} as {meant}")));
        described.notes.extend((!powers.is_empty()).then(|| {
            format!(
                "The statement has no superscripts, as after a copy from a browser. It was read with {}.",
                powers.join(", ")
            )
        }));
        Ok(described)
    }
}
