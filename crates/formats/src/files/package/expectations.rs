//! What each submission should come to, by its folder and by `submissions.yaml`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_yaml_ng::Value;

use super::files::{self, Constants};
use crate::Test;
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
    use_for_time_limit: Option<TimeUse>,
    /// Those that are maps are entries for the tests that they name.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

/// Whether an entry helps to set the time limit.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "expected `use_for_time_limit` to be true, false, lower or upper")]
enum TimeUse {
    AsUsual(bool),
    Bound(Bound),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Bound {
    Lower,
    Upper,
}

const UNUSED: Option<TimeUse> = Some(TimeUse::AsUsual(false));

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
        Self::new(&path, files::yaml(&path, &Constants::default())?, is_legacy, warnings)
    }

    fn new(
        path: &Path,
        yaml: BTreeMap<String, Option<Entry>>,
        is_legacy: bool,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let mut entries = Vec::new();
        for (pattern, entry) in yaml {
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
                        let mut inner: Entry = serde_yaml_ng::from_value(value).map_err(unfit)?;
                        if entry.use_for_time_limit == UNUSED {
                            inner.use_for_time_limit = inner.use_for_time_limit.or(UNUSED);
                        }
                        entries.push((pattern.clone(), Some(key.clone()), inner));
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
        let mut expectation = Expectation { is_lazy: self.is_legacy, ..Expectation::default() };
        // The older format takes its time limit from the accepted submissions alone.
        let untimed = Vec::from_iter((self.is_legacy && folder != "accepted").then_some(None));
        let mut usual = of_folder(folder, self.is_legacy).map(|[permitted, required]| Rule {
            tests: None,
            permitted,
            required,
            untimed,
        });
        for (pattern, tests, entry) in
            self.entries.iter().filter(|(pattern, ..)| matches(pattern, submission))
        {
            let tests = tests.as_deref();
            let (permitted, required) = (entry.permitted.as_deref(), entry.required.as_deref());
            let untimed = Vec::from_iter((entry.use_for_time_limit == UNUSED).then_some(tests));
            let rule = |permitted, required| Rule { tests, permitted, required, untimed: untimed.clone() };
            match &mut usual {
                // The folder's own name replaces what usually holds for it. Any other pattern adds to that.
                Some(usual) if pattern == folder && tests.is_none() => {
                    usual.permitted = permitted.unwrap_or(usual.permitted);
                    usual.required = required.unwrap_or(usual.required);
                }
                _ if permitted.or(required).is_some() => {
                    expectation.rules.push(rule(permitted.unwrap_or(ALL), required.unwrap_or(ALL)));
                }
                _ => {}
            }
            match entry.use_for_time_limit {
                Some(TimeUse::Bound(Bound::Lower)) => expectation.rules.push(rule(&[Ac, Wa, Rte], ALL)),
                Some(TimeUse::Bound(Bound::Upper)) => expectation.rules.push(rule(ALL, &[Tle])),
                _ => usual.iter_mut().for_each(|usual| usual.untimed.extend(&untimed)),
            }
            expectation.language = entry.language.as_deref().or(expectation.language);
            expectation.entry_point = entry.entrypoint.as_deref().or(expectation.entry_point);
        }
        expectation.rules.extend(usual);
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
    /// Patterns for the tests on which it says nothing about the time limit. `None` stands for all.
    untimed: Vec<Option<&'a str>>,
}

impl Rule<'_> {
    fn covers(&self, test: &str) -> bool {
        self.tests.is_none_or(|pattern| matches(pattern, test))
    }

    fn is_timed_on(&self, test: &Test) -> bool {
        let test = &test.title();
        self.covers(test)
            && !self.untimed.iter().any(|tests| tests.is_none_or(|pattern| matches(pattern, test)))
    }
}

/// What holds for one submission.
#[derive(Debug, Default)]
pub struct Expectation<'a> {
    rules: Vec<Rule<'a>>,
    /// Whether judging ends at the first verdict that it requires, as the older format's judges do.
    is_lazy: bool,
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

    /// The tests on which the time limit must leave room for it.
    pub fn lower_bound(&self, tests: &[Test]) -> Vec<Test> {
        let is_quick =
            |test: &&Test| self.rules.iter().any(|it| it.is_timed_on(test) && !it.permitted.contains(&Tle));
        tests.iter().filter(is_quick).cloned().collect()
    }

    /// Groups of tests, in each of which it must be well over the time limit on one.
    pub fn upper_bounds(&self, tests: &[Test]) -> Vec<Vec<Test>> {
        let rules = self.rules.iter().filter(|rule| rule.required == [Tle]);
        let groups =
            rules.map(|rule| Vec::from_iter(tests.iter().filter(|test| rule.is_timed_on(test)).cloned()));
        groups.filter(|group| !group.is_empty()).collect()
    }

    fn forbids(&self, test: &str, verdict: Verdict) -> bool {
        self.rules.iter().any(|rule| rule.covers(test) && !rule.permitted.contains(&Class::of(verdict)))
    }

    /// Whether a failure decides if the expectation is met, so that no more tests need to run.
    pub fn is_settled_by(&self, test: &str, verdict: Verdict) -> bool {
        let is_enough = |rule: &Rule| {
            (self.is_lazy || rule.permitted.len() == ALL.len())
                && rule.covers(test)
                && rule.required.contains(&Class::of(verdict))
        };
        self.forbids(test, verdict) || self.rules.iter().all(is_enough)
    }

    /// Whether the results meet the expectation, and the index of the failure that decides this.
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

#[test]
fn each_rule_bounds_the_time_limit_on_its_own_tests() {
    let tests = ["sample/1", "secret/easy/1", "secret/hard/1"].map(|name| Test::named(name, "".into(), None));
    // For each test, `L` if it is a lower bound, and `U` if it is a part of an upper one.
    for (submission, yaml, expected) in [
        ("accepted/a", "", "LLL"),
        ("wrong_answer/a", "", "LLL"),
        ("brute_force/a", "", "---"),
        ("time_limit_exceeded/a", "", "UUU"),
        ("accepted/a", "accepted/a: {use_for_time_limit: false}", "---"),
        ("accepted/a", "accepted: {secret/hard: {use_for_time_limit: false}}", "LL-"),
        ("accepted/a", "accepted: {use_for_time_limit: false}\n'*/a': {sample: {permitted: [AC]}}", "L--"),
        ("odd/a", "odd: {secret/easy: {permitted: [AC]}, secret/hard: {required: [TLE]}}", "-LU"),
        ("odd/a", "odd: {secret/easy: {permitted: [AC], use_for_time_limit: false}}", "---"),
        ("odd/a", "odd: {use_for_time_limit: false, sample: {permitted: [AC]}}", "---"),
        ("odd/a", "odd: {sample: {use_for_time_limit: lower}, secret: {use_for_time_limit: upper}}", "LUU"),
    ] {
        let entries = serde_yaml_ng::from_str::<Option<_>>(yaml).unwrap().unwrap_or_default();
        let expectations = Expectations::new(Path::new(""), entries, false, &mut Vec::new()).unwrap();
        let expectation = expectations.of(submission);
        let bounds =
            [('L', expectation.lower_bound(&tests)), ('U', expectation.upper_bounds(&tests).concat())];
        let letter = |test: &Test| {
            bounds
                .iter()
                .find(|(_, group)| group.iter().any(|it| it.name == test.name))
                .map_or('-', |bound| bound.0)
        };
        assert_eq!(String::from_iter(tests.iter().map(letter)), expected, "{submission} {yaml}");
    }
}
