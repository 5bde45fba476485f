//! What the page asks for. `web/src/judge/job.ts` has the same types.

use std::ops::ControlFlow;
use std::time::Duration;

use niblick_base::{Error, Remedy};
use niblick_formats::block::{Expected, Options, Test};
use niblick_formats::post::{self, without_final_newline};
use niblick_judge::BuiltIn;
use niblick_referee::{
    self as referee, Comparison, Conventions, Host, Progress, References, Report, Settings, Stage, Stress,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::driver;
use crate::page::{self, Message};

/// What messages call the two sources.
const ANSWER: &str = "answer.js";
const REFERENCE: &str = "trusted.js";

/// The most tests whose reading is shown.
const SHOWN: usize = 200;

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
pub enum Job {
    /// Reads a block, and runs nothing.
    Read(Tests),
    /// Scores some code, and runs nothing.
    Score {
        code: String,
    },
    Judge(Box<Trial>),
}

#[derive(Deserialize)]
pub struct Tests {
    text: String,
    separator: Option<String>,
    bare: bool,
}

#[derive(Deserialize)]
pub struct Trial {
    subject: Subject,
    code: String,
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
    Tests { tests: Tests, reference: Option<String>, exact: bool, unordered: bool, tolerance: Option<f64> },
}

impl Job {
    pub fn run(self) -> Value {
        let result = match self {
            Self::Read(tests) => tests.read().map(|tests| reading(&tests)),
            Self::Score { code } => source(ANSWER, &code).map(|code| {
                let code = without_final_newline(code.as_bytes());
                let post = post::write(
                    &post::Title { language: "JavaScript (Node.js)", ..Default::default() },
                    code.len(),
                    code,
                );
                json!({ "bytes": code.len(), "post": String::from_utf8_lossy(&post) })
            }),
            Self::Judge(trial) => trial.judge().map(|report| {
                let tests = report
                    .tests()
                    .iter()
                    .map(|it| json!({ "name": it.name.to_string(), "reason": it.reason }));
                let why = report.counterexample().map(|smallest| smallest.reason());
                json!({ "report": report, "why": why, "tests": tests.collect::<Value>() })
            }),
        };
        result.unwrap_or_else(|error| match error {
            Error::BadText { error, remedy, .. } => {
                let advice = match remedy {
                    Some(Remedy::Separator) => ". You can name what stands between an input and its output.",
                    Some(Remedy::Text) => ". You can have every input taken as bare text.",
                    None => "",
                };
                json!({ "error": { "message": format!("{error}{advice}"), "line": error.line(), "column": error.column() } })
            }
            error => json!({ "error": { "message": error.to_string() } }),
        })
    }
}

impl Tests {
    fn read(&self) -> Result<referee::Tests, Error> {
        let options = Options { separator: self.separator.clone(), text: self.bare };
        referee::Tests::of_block("the tests", &self.text, &options)
    }
}

impl Trial {
    fn judge(self) -> Result<Report, Error> {
        let seed = self.seed.parse().map_err(|_| Error::Usage("expected a seed".into()))?;
        let code = source(ANSWER, &self.code)?;
        let timeout = Duration::from_secs_f64(self.seconds);
        let load = |name, code, signature| driver::function(name, code, signature, timeout);
        let built_in =
            |it: BuiltIn| it.judge(&load(ANSWER, code, it.signature())?, seed, self.cases, &mut Page);
        let mut report = match &self.subject {
            &Subject::Road { beyond } => built_in(BuiltIn::Road { beyond })?,
            Subject::Battle { beyond, verdicts } => {
                built_in(BuiltIn::Battle { beyond: *beyond, verdicts: verdicts.clone() })?
            }
            Subject::Lightning { law } => {
                built_in(BuiltIn::Lightning(law.as_deref().map(str::parse).transpose()?.unwrap_or_default()))?
            }
            &Subject::Tests { ref tests, ref reference, exact, unordered, tolerance } => {
                let tests = tests.read()?;
                let grader = tests.grader(Comparison::new(exact, tolerance, unordered)?, None);
                let conventions = Conventions { stated: exact.then(Default::default), allowed: Vec::new() };
                let mut answer = load(ANSWER, code, tests.signature())?;
                if let Some(reference) = reference {
                    let reference = source(REFERENCE, reference)?;
                    let mut trusted = load(REFERENCE, reference, tests.signature())?;
                    for program in [&mut answer, &mut trusted] {
                        conventions.settle(program, &tests, &*grader, &mut Page)?;
                    }
                    let references = References::new(vec![trusted], grader.clone(), true);
                    let stress = Stress {
                        samples: tests,
                        sources: vec![reference.into()],
                        count: self.cases,
                        seed,
                        is_within_samples: true,
                        ..Stress::default()
                    };
                    stress.prepare(references, grader, &mut Page)?.judge(&answer, &mut Page)?
                } else {
                    tests.judge(&mut answer, &grader, &conventions, seed, &mut Page)?
                }
            }
        };
        report.set_score(without_final_newline(code.as_bytes()).len(), None, Vec::new());
        Ok(report)
    }
}

/// A function's code. A `#!` line is refused, since its flags could not be obeyed.
fn source<'a>(name: &str, text: &'a str) -> Result<&'a str, Error> {
    let code = text.strip_prefix('\u{feff}').unwrap_or(text);
    if code.starts_with("#!") {
        return Err(Error::Usage(format!("{name} is called as a function here, so remove its `#!` line")));
    }
    Ok(code)
}

fn reading(tests: &referee::Tests) -> Value {
    let row = |test: &Test| {
        let arguments: Vec<_> = test.arguments().iter().map(ToString::to_string).collect();
        let expected = match test.expected() {
            Expected::Truth(truth) => if *truth { "truthy" } else { "falsy" }.into(),
            expected => expected.outputs().join(" or "),
        };
        json!({ "line": test.line(), "arguments": arguments, "expected": expected })
    };
    let rows: Value = tests.block.iter().flat_map(|block| block.tests()).take(SHOWN).map(row).collect();
    json!({ "summary": tests.reading(), "count": tests.all.len(), "rows": rows })
}

struct Page;

impl Host for Page {
    fn settings(&self) -> Settings {
        Settings { report_when_stopped: true, ..Settings::default() }
    }

    fn now(&self) -> Duration {
        page::now()
    }

    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        let shrinking = progress.stage() == Stage::Shrinking;
        let goes_on = page::ask(&Message::Progress { shrinking, done: progress.done() });
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
