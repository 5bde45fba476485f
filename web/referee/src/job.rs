//! What the page asks for. `web/src/judge/job.ts` has the same types.

use std::ops::ControlFlow;
use std::time::Duration;

use niblick_judge::embedded::{self, Source, Suite};
use niblick_judge::{Challenge, Error, Progress, Referee, Stage};
use niblick_referee::Observer;
use niblick_referee::block::{Expected, Test};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::driver;
use crate::page::{self, Message};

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
            Self::Read(tests) => tests.read().map(|suite| reading(&suite)),
            Self::Score { code } => {
                answer(&code).map(|source| json!({ "bytes": source.score(), "post": source.markdown() }))
            }
            Self::Judge(trial) => trial.judge(),
        };
        result.unwrap_or_else(|error| match error {
            Error::BadText { error, hint, .. } => {
                let message = format!("{error}{}", hint.map(|hint| format!(". {hint}")).unwrap_or_default());
                json!({ "error": { "message": message, "line": error.line(), "column": error.column() } })
            }
            error => json!({ "error": { "message": error.to_string() } }),
        })
    }
}

impl Tests {
    fn read(&self) -> Result<Suite, Error> {
        Suite::parse(&self.text, self.separator.as_deref(), self.bare)
    }
}

impl Trial {
    fn judge(self) -> Result<Value, Error> {
        let seed = self.seed.parse().map_err(|_| Error::Usage("expected a seed".into()))?;
        let referee = self.subject.referee(seed)?.count(self.cases).report_when_stopped(true);
        let referee = referee.timeout(Duration::from_secs_f64(self.seconds));
        let report = embedded::judge(&referee, answer(&self.code)?, driver::start, &mut Page)?;
        let tests = report.tests().iter().map(|test| json!({ "name": test.name(), "reason": test.reason() }));
        Ok(json!({
            "report": report,
            "why": report.counterexample().map(|smallest| smallest.reason()),
            "tests": tests.collect::<Value>(),
        }))
    }
}

impl Subject {
    fn referee(self, seed: u64) -> Result<Referee, Error> {
        Ok(match self {
            Self::Road { beyond } => Referee::new(Challenge::Road, seed).beyond(beyond),
            Self::Battle { beyond, verdicts } => {
                let referee = Referee::new(Challenge::Battle, seed).beyond(beyond);
                match verdicts {
                    Some([vikings, saxons]) => referee.verdicts(&vikings, &saxons),
                    None => referee,
                }
            }
            Self::Lightning { law } => {
                let randomness = law.map(|name| name.parse()).transpose()?;
                Referee::new(Challenge::Lightning, seed).randomness(randomness.unwrap_or_default())
            }
            Self::Tests { tests, reference, exact, unordered, tolerance } => {
                let referee = match reference {
                    Some(code) => embedded::stress(tests.read()?, Source::new("trusted.js", &code)?, seed),
                    None => Referee::with_suite(tests.read()?, seed),
                };
                tolerance.into_iter().fold(referee.exact(exact).unordered(unordered), Referee::tolerance)
            }
        })
    }
}

fn answer(code: &str) -> Result<Source, Error> {
    Source::new("answer.js", code)
}

fn reading(suite: &Suite) -> Value {
    let row = |test: &Test| {
        let arguments: Vec<_> = test.arguments().iter().map(ToString::to_string).collect();
        let expected = match test.expected() {
            Expected::Truth(truth) => if *truth { "truthy" } else { "falsy" }.into(),
            expected => expected.outputs().join(" or "),
        };
        json!({ "line": test.line(), "arguments": arguments, "expected": expected })
    };
    let rows: Value = suite.tests().iter().take(SHOWN).map(row).collect();
    json!({ "summary": suite.reading(), "count": suite.tests().len(), "rows": rows })
}

struct Page;

impl Observer for Page {
    fn now(&self) -> Duration {
        page::now()
    }

    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        let shrinking = progress.stage() == Stage::Shrinking;
        let goes_on = page::ask(&Message::Progress { shrinking, done: progress.done() });
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
