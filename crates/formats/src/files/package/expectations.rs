//! What each submission should come to, by its folder and by `submissions.yaml`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_yaml_ng::Value;

use super::files::{self, Constants};
use niblick_base::{Error, Verdict};

/// The format's verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Class {
    Ac,
    Wa,
    Tle,
    Rte,
}

use Class::{Ac, Rte, Tle, Wa};

const ALL: &[Class] = &[Ac, Wa, Tle, Rte];

impl Class {
    fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Ac,
            Verdict::Timeout => Tle,
            Verdict::Crash | Verdict::MemoryLimit => Rte,
            _ => Wa,
        }
    }

    fn verdict(self) -> Verdict {
        match self {
            Ac => Verdict::Pass,
            Wa => Verdict::Wrong,
            Tle => Verdict::Timeout,
            Rte => Verdict::Crash,
        }
    }
}

/// The verdicts that a folder permits on every test, and those of which it requires one on some test.
fn of_folder(folder: &str, is_legacy: bool) -> Option<[&'static [Class]; 2]> {
    Some(match folder {
        "accepted" => [&[Ac], &[Ac]],
        "wrong_answer" => [&[Ac, Wa], &[Wa]],
        "time_limit_exceeded" if is_legacy => [&[Ac, Wa, Tle], &[Tle]],
        "time_limit_exceeded" => [&[Ac, Tle], &[Tle]],
        "run_time_error" if is_legacy => [ALL, &[Rte]],
        "run_time_error" => [&[Ac, Rte], &[Rte]],
        "rejected" => [ALL, &[Wa, Tle, Rte]],
        "brute_force" => [&[Ac, Tle, Rte], &[Tle, Rte]],
        _ => return None,
    })
}

/// One entry of `submissions.yaml`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, expecting = "keys with values, such as `permitted: [AC, WA]`")]
struct Entry {
    language: Option<String>,
    entrypoint: Option<String>,
    permitted: Option<Vec<Class>>,
    required: Option<Vec<Class>>,
    use_for_time_limit: Option<Value>,
    /// Those that are maps are entries for the tests that they name.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

/// The verdicts that a package's submissions should get.
#[derive(Debug)]
pub struct Expectations {
    is_legacy: bool,
    /// A pattern for submissions, one for tests or none, and what holds for those.
    entries: Vec<(String, Option<String>, Entry)>,
}

impl Expectations {
    pub(super) fn read(root: &Path, is_legacy: bool, warnings: &mut Vec<String>) -> Result<Self, Error> {
        let path = root.join("submissions/submissions.yaml");
        let mut entries = Vec::new();
        for (pattern, entry) in files::yaml::<BTreeMap<String, Option<Entry>>>(&path, &Constants::default())?
        {
            let mut entry = entry.unwrap_or_default();
            for (key, value) in std::mem::take(&mut entry.others) {
                match key.as_str() {
                    "authors" | "model_solution" => {}
                    _ if value.is_mapping() => {
                        let unfit = |error| {
                            Error::Problem(format!(
                                "{}, under `{pattern}` and `{key}`: {error}",
                                path.display()
                            ))
                        };
                        entries.push((
                            pattern.clone(),
                            Some(key.clone()),
                            serde_yaml_ng::from_value(value).map_err(unfit)?,
                        ));
                    }
                    _ => warnings.push(format!(
                        "{} has `{key}` for `{pattern}`, which is not checked",
                        path.display()
                    )),
                }
            }
            entries.push((pattern, None, entry));
        }
        Ok(Self { is_legacy, entries })
    }

    /// What holds for a submission, such as `accepted/a.cpp`.
    pub fn of(&self, submission: &str) -> Expectation<'_> {
        let folder = submission.split('/').next().unwrap_or_default();
        let usual = of_folder(folder, self.is_legacy);
        let mut expectation = Expectation { is_lazy: self.is_legacy, ..Expectation::default() };
        expectation.rules.extend(usual.map(|[permitted, required]| Rule {
            tests: None,
            permitted,
            required,
        }));
        let mut bounds_time = None;
        for (pattern, tests, entry) in
            self.entries.iter().filter(|(pattern, ..)| matches(pattern, submission))
        {
            // The folder's own name replaces what usually holds for it. Any other pattern adds to that.
            if (pattern != folder || tests.is_some() || usual.is_none())
                && (entry.permitted.is_some() || entry.required.is_some())
            {
                expectation.rules.push(Rule { tests: tests.as_deref(), permitted: ALL, required: ALL });
            }
            let rule = if pattern == folder && tests.is_none() && usual.is_some() {
                expectation.rules.first_mut()
            } else {
                expectation.rules.last_mut()
            };
            if let Some(rule) = rule {
                rule.permitted = entry.permitted.as_deref().unwrap_or(rule.permitted);
                rule.required = entry.required.as_deref().unwrap_or(rule.required);
            }
            expectation.language = entry.language.as_deref().or(expectation.language);
            expectation.entry_point = entry.entrypoint.as_deref().or(expectation.entry_point);
            bounds_time = entry.use_for_time_limit.as_ref().filter(|_| tests.is_none()).or(bounds_time);
        }
        let is_quick =
            expectation.rules.iter().any(|rule| rule.tests.is_none() && !rule.permitted.contains(&Tle));
        expectation.sets_time_limit = match bounds_time {
            _ if self.is_legacy => folder == "accepted",
            Some(Value::String(bound)) => bound == "lower",
            Some(Value::Bool(false)) => false,
            _ => is_quick,
        };
        expectation
    }
}

/// Whether a pattern matches a path, or a folder that leads to it.
fn matches(pattern: &str, path: &str) -> bool {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.chain([path]).any(|path| fast_glob::glob_match(pattern.trim_end_matches('/'), path))
}

#[derive(Debug)]
struct Rule<'a> {
    /// A pattern for the tests that it is about, if not all.
    tests: Option<&'a str>,
    permitted: &'a [Class],
    required: &'a [Class],
}

impl Rule<'_> {
    fn covers(&self, test: &str) -> bool {
        self.tests.is_none_or(|pattern| matches(pattern, test))
    }
}

/// What holds for one submission.
#[derive(Debug, Default)]
pub struct Expectation<'a> {
    rules: Vec<Rule<'a>>,
    /// Whether judging ends at the first verdict that it requires, as the older format's judges do.
    is_lazy: bool,
    /// Whether the time limit must leave room for it.
    pub sets_time_limit: bool,
    /// The format's code for its language, if that is stated.
    pub language: Option<&'a str>,
    /// The file or class in which it starts, if that is stated.
    pub entry_point: Option<&'a str>,
}

impl Expectation<'_> {
    /// Whether nothing says what it should come to.
    pub fn is_open(&self) -> bool {
        self.rules.is_empty()
    }

    /// The verdicts of which it should get one. None means that nothing says.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let fits = |class: &&Class| {
            let mut general = self.rules.iter().filter(|rule| rule.tests.is_none());
            general.all(|rule| rule.permitted.contains(class) && rule.required.contains(class))
        };
        ALL.iter().filter(fits).filter(|_| !self.is_open()).map(|class| class.verdict()).collect()
    }

    fn forbids(&self, test: &str, verdict: Verdict) -> bool {
        self.rules.iter().any(|rule| rule.covers(test) && !rule.permitted.contains(&Class::of(verdict)))
    }

    /// Whether a failure settles the matter, one way or the other.
    pub fn is_settled_by(&self, test: &str, verdict: Verdict) -> bool {
        let is_enough = |rule: &Rule| {
            (self.is_lazy || rule.permitted.len() == ALL.len())
                && rule.covers(test)
                && rule.required.contains(&Class::of(verdict))
        };
        self.forbids(test, verdict) || self.rules.iter().all(is_enough)
    }

    /// Whether results meet it, and the place among them of the failure that tells.
    pub fn judge(&self, results: &[(&str, Verdict)]) -> (bool, Option<usize>) {
        if let Some(forbidden) = results.iter().position(|&(test, verdict)| self.forbids(test, verdict)) {
            return (false, Some(forbidden));
        }
        let meets = |rule: &Rule, &(test, verdict): &(&str, Verdict)| {
            rule.covers(test) && rule.required.contains(&Class::of(verdict))
        };
        let is_met = self.rules.iter().all(|rule| results.iter().any(|result| meets(rule, result)));
        let failed = |result: &(&str, Verdict)| result.1 != Verdict::Pass;
        let telling = results
            .iter()
            .position(|result| failed(result) && self.rules.iter().all(|rule| meets(rule, result)));
        (is_met, telling.or(results.iter().position(failed)))
    }
}
