//! What the page asks for. `web/src/judge/job.ts` has the same types.

use niblick_base::{Error, Remedy};
use niblick_formats::block::{Expected, Test};
use niblick_formats::post::{self, without_final_newline};
use niblick_referee::{Report, Tests};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::golf;
use crate::trial::{ANSWER, Pasted, Trial, source};

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
pub enum Job {
    /// Reads the tests and the description of the inputs, and runs nothing.
    Read(Pasted),
    /// Scores some code, and runs nothing.
    Score {
        code: String,
    },
    Judge(Box<Trial>),
    Golf(Box<Trial>),
}

impl Job {
    pub fn run(self) -> Value {
        let result = match self {
            Self::Read(pasted) => pasted.read().map(|(tests, _)| reading(&tests)),
            Self::Score { code } => source(ANSWER, &code).map(score),
            Self::Judge(trial) => trial.run().map(|report| judgement(&report)),
            Self::Golf(trial) => golf::shorten(&trial),
        };
        result.unwrap_or_else(|error| match error {
            Error::BadText { error, remedy, name, .. } => {
                let advice = match remedy {
                    Some(Remedy::Separator) => ". You can name what stands between an input and its output.",
                    Some(Remedy::Text) => ". You can have every input taken as bare text.",
                    None => "",
                };
                json!({ "error": { "message": format!("{error}{advice}"), "field": name } })
            }
            error => json!({ "error": { "message": error.to_string() } }),
        })
    }
}

fn reading(tests: &Tests) -> Value {
    let row = |test: &Test| {
        let arguments: Vec<_> = test.arguments().iter().map(ToString::to_string).collect();
        let expected = match test.expected() {
            Expected::Truth(truth) => if *truth { "truthy" } else { "falsy" }.into(),
            expected => expected.outputs().join(" or "),
        };
        json!({ "line": test.line(), "arguments": arguments, "expected": expected })
    };
    let rows: Value = tests.block.iter().flat_map(|block| block.tests()).map(row).collect();
    json!({ "summary": tests.reading(), "rows": rows })
}

fn score(code: &str) -> Value {
    let code = without_final_newline(code.as_bytes());
    let title = post::Title { language: "JavaScript (Node.js)", ..Default::default() };
    json!({ "bytes": code.len(), "post": String::from_utf8_lossy(&post::write(&title, code.len(), code)) })
}

fn judgement(report: &Report) -> Value {
    json!({
        "report": report,
        "why": report.counterexample().map(|smallest| smallest.reason()),
        "reasons": Vec::from_iter(report.tests().iter().map(|test| &test.reason)),
        "sentence": report.convention().sentence(),
    })
}
