//! The JSON that the browser extension Competitive Companion sends, and that CPH saves with some additions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use niblick_base::Error;
use serde::{Deserialize, Serialize};

use super::{Listing, Lookup, plain, read_text};
use crate::Test;

/// The file that holds a problem's [`Rules`] in a folder of tests.
pub const RULES_FILE: &str = "companion.json";

/// A problem with its samples.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// Its title.
    #[serde(default)]
    pub name: String,
    /// Its samples.
    pub tests: Vec<Sample>,
    /// How it is judged.
    #[serde(flatten)]
    pub rules: Rules,
    /// The problems that are sent with it.
    pub batch: Option<Batch>,
    src_path: Option<PathBuf>,
}

/// One test of a [`Task`].
#[derive(Debug, Deserialize)]
#[expect(missing_docs)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// The problems that one click sends.
#[derive(Debug, Deserialize)]
pub struct Batch {
    /// How many there are.
    pub size: usize,
}

/// How a problem is judged. The default states nothing.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rules {
    /// Whether an answer talks to an interactor.
    pub interactive: bool,
    time_limit: Option<serde_json::Number>,
    memory_limit: Option<serde_json::Number>,
    input: Stream,
    output: Stream,
    /// It is never written, since only the user may choose a program to run.
    #[serde(skip_serializing)]
    custom_checker_path: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type", skip_serializing_if = "String::is_empty")]
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file_name: Option<String>,
}

impl Stream {
    fn file(&self) -> Option<&str> {
        self.file_name.as_deref().map(str::trim).filter(|name| is_file_name(name))
    }
}

/// Whether a text can be the name of a file in a program's folder, on any system.
pub fn is_file_name(name: &str) -> bool {
    name.len() <= 100
        && name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_-+.".contains(c))
}

/// A stated limit. Tools write 0 or `null` where they found none.
fn limit(number: Option<&serde_json::Number>) -> Option<f64> {
    number?.as_f64().filter(|limit| (1.0..1e9).contains(limit))
}

impl Rules {
    /// The processor time for a test.
    pub fn time_limit(&self) -> Option<Duration> {
        limit(self.time_limit.as_ref()).map(|milliseconds| Duration::from_millis(milliseconds as u64))
    }

    /// The bytes of memory.
    pub fn memory_limit(&self) -> Option<u64> {
        limit(self.memory_limit.as_ref()).map(|megabytes| (megabytes as u64) << 20)
    }

    /// The file from which an answer reads, if not standard input.
    pub fn input_file(&self) -> Option<&str> {
        self.input.file()
    }

    /// The file to which it writes, if not standard output.
    pub fn output_file(&self) -> Option<&str> {
        self.output.file()
    }

    /// The Python script that CPH calls with the input and the output.
    pub fn checker(&self) -> Option<&Path> {
        self.custom_checker_path.as_deref().map(str::trim).filter(|path| !path.is_empty()).map(Path::new)
    }

    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        parse(path, &read_text(path)?)
    }
}

impl Task {
    /// Reads the JSON. `path` is what an error calls it.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Error> {
        parse(path, text)
    }

    /// The files of a folder that holds it, each with its name.
    pub fn files(&self) -> Vec<(String, String)> {
        let rules = serde_json::to_string_pretty(&self.rules).unwrap_or_default() + "\n";
        let samples = (1..).zip(&self.tests).flat_map(|(number, sample)| {
            [("in", &sample.input), ("out", &sample.output)]
                .map(|(end, text)| (format!("sample-{number}.{end}"), text.clone()))
        });
        samples.chain([(RULES_FILE.into(), rules)]).collect()
    }
}

fn parse<T: for<'de> Deserialize<'de>>(path: &Path, text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        let error = niblick_text::Error::new(error.line().max(1), error.column().max(1), message);
        Error::bad_text(path, text.into(), error)
    })
}

/// The tests in a file of Competitive Companion or of CPH.
pub fn in_json(path: &Path, text: &str, lookup: &Lookup) -> Result<Listing, Error> {
    let Task { tests, rules, .. } = Task::parse(path, text)?;
    if tests.is_empty() {
        return Err(Error::Usage(format!("{} has no tests", path.display())));
    }
    let mut listing = Listing { rules, ..Listing::default() };
    for (number, Sample { input, output }) in (1..).zip(tests) {
        if output.trim().is_empty() && listing.rules.checker().is_none() && !lookup.allows_missing_outputs {
            let path = path.display();
            listing
                .warnings
                .push(format!("test {number} of {path} expects no output: fill it in if it should"));
        }
        listing.tests.push(Test::named(format!("test {number}"), plain(&input), Some(plain(&output))));
    }
    Ok(listing)
}

/// Those of CPH's files that may be a source's. They are named after it, and hold its whole path.
pub(super) fn of_source(mut saved: Vec<PathBuf>, source: &Path) -> Vec<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let start = format!(".{}", name(source));
    saved.retain(|path| name(path).rsplit_once('_').is_some_and(|(own, _)| own == start));
    let is_its_own = |path: &&PathBuf| {
        let named =
            read_text(path).and_then(|text| Task::parse(path, &text)).ok().and_then(|task| task.src_path);
        named
            .and_then(|named| named.canonicalize().ok())
            .is_some_and(|real| source.canonicalize().is_ok_and(|it| it == real))
    };
    saved.iter().find(is_its_own).cloned().map_or(saved, |own| vec![own])
}
