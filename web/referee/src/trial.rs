//! Judges a function with the page's settings, as the command line does with the same flags.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use niblick_base::Error;
use niblick_formats::Test;
use niblick_formats::block::Options;
use niblick_formats::post::without_final_newline;
use niblick_judge::BuiltIn;
use niblick_referee::{
    Comparison, Convention, Conventions, Freedom, Grader, Host, Origin, Program, Progress, References,
    Report, Settings, Signature, Stage, Stress, TestResult, Tests,
};
use niblick_shape::Statement;
use serde::Deserialize;

use crate::driver;
use crate::page::{self, Message};

/// What messages call the two sources.
pub const ANSWER: &str = "answer.js";
const REFERENCE: &str = "reference.js";

/// What the page asks to be judged.
#[derive(Deserialize)]
pub struct Trial {
    subject: Subject,
    pub code: String,
    /// In digits, which JavaScript's numbers would round.
    seed: String,
    cases: usize,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(tag = "challenge", rename_all = "lowercase")]
enum Subject {
    Road { beyond: bool },
    Battle { beyond: bool, verdicts: Option<[String; 2]> },
    Lightning { law: Option<String> },
    Tests(Box<Listed>),
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Listed {
    tests: Pasted,
    /// Whether new inputs are tried, besides the tests.
    stress: bool,
    reference: Option<String>,
    exact: bool,
    unordered: bool,
    ignore_case: bool,
    tolerance: Option<f64>,
    convention: Option<String>,
    allow: Option<Vec<String>>,
    within_samples: bool,
}

/// A block of tests, and what describes more inputs like them.
#[derive(Deserialize)]
pub struct Pasted {
    text: String,
    separator: Option<String>,
    bare: bool,
    statement: Option<String>,
    shape: Option<String>,
}

impl Pasted {
    /// The tests, which are the statement's examples if there are no others, and what makes new inputs.
    pub fn read(&self) -> Result<(Tests, Origin), Error> {
        let unreadable = |text: &str, error| Error::bad_text("inputs".as_ref(), text.into(), error);
        let origin = match (&self.statement, &self.shape) {
            (Some(text), _) => {
                Origin::Statement(Statement::read(text).map_err(|it| unreadable(text, it))?.into())
            }
            (_, Some(text)) => Origin::Shape(text.parse().map_err(|it| unreadable(text, it))?),
            _ => Origin::Samples,
        };
        let text = match &origin {
            Origin::Statement(it) if self.text.trim().is_empty() => it.block.as_ref().unwrap_or(&self.text),
            _ => &self.text,
        };
        let options = Options { separator: self.separator.clone(), text: self.bare };
        Ok((Tests::of_block("the tests", text, &options)?, origin))
    }
}

/// A trial whose texts have been read.
pub struct Problem<'a> {
    pub timeout: Duration,
    pub seed: u64,
    pub count: usize,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    BuiltIn(BuiltIn),
    Tests(Box<Block<'a>>),
}

pub struct Block<'a> {
    listed: &'a Listed,
    pub tests: Tests,
    pub grader: Arc<dyn Grader>,
    pub conventions: Conventions,
}

impl Trial {
    pub fn read(&self) -> Result<Problem<'_>, Error> {
        let kind = match &self.subject {
            &Subject::Road { beyond } => Kind::BuiltIn(BuiltIn::Road { beyond }),
            Subject::Battle { beyond, verdicts } => {
                Kind::BuiltIn(BuiltIn::Battle { beyond: *beyond, verdicts: verdicts.clone() })
            }
            Subject::Lightning { law } => Kind::BuiltIn(BuiltIn::Lightning(
                law.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            )),
            Subject::Tests(listed) => Kind::Tests(listed.read()?.into()),
        };
        let seed = self.seed.parse().map_err(|_| Error::Usage("expected a seed".into()))?;
        Ok(Problem { timeout: Duration::from_secs_f64(self.seconds), seed, count: self.cases, kind })
    }

    pub fn run(&self) -> Result<Report, Error> {
        let (is_stress, reference) = match &self.subject {
            Subject::Tests(listed) => (listed.stress, listed.reference.as_deref()),
            _ => (false, None),
        };
        let (problem, code) = (self.read()?, source(ANSWER, &self.code)?);
        let mut report = match &problem.kind {
            Kind::Tests(block) if is_stress => problem.stress(block, code, reference, &mut Page)?,
            _ => problem.judge(code, &mut Page)?,
        };
        report.set_score(without_final_newline(code.as_bytes()).len(), None, Vec::new());
        Ok(report)
    }
}

impl Listed {
    fn read(&self) -> Result<Block<'_>, Error> {
        let (tests, origin) = self.tests.read()?;
        let mut comparison = Comparison::new(self.exact, self.tolerance, self.unordered)?;
        if self.ignore_case {
            comparison = comparison.ignoring_case();
        }
        if let Origin::Statement(statement) = &origin {
            comparison = comparison.or(Comparison::of_statement(statement));
        }
        let stated = self.convention.as_deref().map(str::parse::<Convention>).transpose()?;
        let allowed = self.allow.iter().flatten().filter_map(|name| Freedom::named(name)).collect();
        let conventions = Conventions { stated: stated.or(self.exact.then(Convention::default)), allowed };
        Ok(Block { listed: self, grader: tests.grader(comparison, None), tests, conventions })
    }
}

impl Block<'_> {
    /// The search for new inputs. `reference` is the source of a right answer.
    pub fn search(&self, reference: Option<&str>, seed: u64, count: usize) -> Result<Stress, Error> {
        let origin = self.listed.tests.read()?.1;
        let is_settled = self.listed.exact || self.listed.unordered;
        let several_outputs = match &origin {
            Origin::Statement(statement) if !is_settled => statement.several_outputs.clone(),
            _ => None,
        };
        Ok(Stress {
            samples: self.tests.clone(),
            origin,
            sources: Vec::from_iter(reference.map(String::from)),
            is_within_samples: self.listed.within_samples,
            several_outputs,
            count,
            seed,
            ..Stress::default()
        })
    }
}

impl Problem<'_> {
    pub fn load(&self, name: &str, code: &str) -> Result<Program, Error> {
        let signature: Signature = match &self.kind {
            Kind::BuiltIn(challenge) => challenge.signature(),
            Kind::Tests(block) => block.tests.signature(),
        };
        driver::function(name, source(name, code)?, signature, self.timeout)
    }

    /// Runs an answer on the challenge's cases, or on the listed tests.
    pub fn judge(&self, code: &str, host: &mut dyn Host) -> Result<Report, Error> {
        let mut answer = self.load(ANSWER, code)?;
        match &self.kind {
            Kind::BuiltIn(challenge) => challenge.judge(&answer, self.seed, self.count, host),
            Kind::Tests(it) => it.tests.judge(&mut answer, &it.grader, &it.conventions, self.seed, host),
        }
    }

    /// Runs an answer on new inputs like the tests.
    pub fn stress(
        &self,
        block: &Block,
        code: &str,
        reference: Option<&str>,
        host: &mut dyn Host,
    ) -> Result<Report, Error> {
        let Block { tests, grader, conventions, listed } = block;
        let mut references = Vec::from_iter(reference.map(|code| self.load(REFERENCE, code)).transpose()?);
        // A convention that the user has stated is the answer's.
        let own = Conventions { stated: listed.exact.then(Convention::default), ..conventions.clone() };
        for reference in &mut references {
            own.settle(reference, tests, &**grader, host)?;
        }
        let references = References::new(references, grader.clone(), true);
        let problem =
            block.search(reference, self.seed, self.count)?.prepare(references, grader.clone(), host)?;
        let mut answer = self.load(ANSWER, code)?;
        let hint = conventions.settle(&mut answer, tests, &**grader, host)?;
        let mut report = problem.judge(&answer, host)?;
        hint.into_iter().for_each(|hint| report.set_hint(hint));
        Ok(report)
    }
}

/// A function's code. A `#!` line is refused, since its flags could not be obeyed.
pub fn source<'a>(name: &str, text: &'a str) -> Result<&'a str, Error> {
    let code = text.strip_prefix('\u{feff}').unwrap_or(text);
    if code.starts_with("#!") {
        return Err(Error::Usage(format!("{name} is called as a function here, so remove its `#!` line")));
    }
    Ok(code)
}

/// The host of a run that the visitor watches.
pub struct Page;

impl Host for Page {
    fn settings(&self) -> Settings {
        Settings { report_when_stopped: true, ..Settings::default() }
    }

    fn now(&self) -> Duration {
        page::now()
    }

    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        let stage = if progress.stage() == Stage::Shrinking { "shrinking" } else { "judging" };
        page::progress(stage, progress.done(), None)
    }

    fn test_ended(&mut self, test: &Test, result: &TestResult) {
        if let Some(index) = test.index {
            page::tell(&Message::Tested { index, reason: result.reason.as_deref() });
        }
    }
}
