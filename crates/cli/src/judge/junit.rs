//! The report as JUnit XML. Listed tests have an entry each. Cases that are made differ from seed to seed, so a
//! run of them is one entry.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use niblick_judge::{Report, Verdict, Verification};
use niblick_text::escape_terminal;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::job::Job;
use super::text;

/// Refuses a file that holds anything but an earlier report, such as a source or a `pom.xml`.
pub fn replaceable(path: PathBuf) -> Result<PathBuf, &'static str> {
    let mut start = Vec::new();
    let is_other = is_stored(&path)
        && path.exists()
        && (File::open(&path).and_then(|file| file.take(8 << 10).read_to_end(&mut start)).is_err()
            || !is_report(&String::from_utf8_lossy(&start)));
    if is_other { Err("the report would replace this file, which is no earlier report") } else { Ok(path) }
}

/// Whether a report that is written to a path stays there, as it does not in a pipe or a device.
pub fn is_stored(path: &Path) -> bool {
    let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
    !is_stream && (path.is_file() || !path.exists())
}

/// Whether a text is blank, or is XML whose root is a suite of tests.
fn is_report(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    // A declaration, a comment or a document type may come first.
    let skipped =
        [("<?", "?>"), ("<!--", "-->"), ("<!", ">")].into_iter().find(|(start, _)| text.starts_with(start));
    match skipped {
        Some((_, end)) => {
            text.split_once(end).is_some_and(|(_, rest)| !rest.trim().is_empty() && is_report(rest))
        }
        None => {
            let root = text.split(|letter: char| letter.is_whitespace() || "/>".contains(letter)).next();
            text.is_empty() || matches!(root, Some("<testsuites" | "<testsuite"))
        }
    }
}

pub fn report(job: &Job, report: &Report, time: Duration) -> anyhow::Result<String> {
    let mut suite = TestSuite::new(escape_terminal(&job.challenge));
    let properties = [
        ("seed", Some(job.seed.to_string())),
        ("cases", Some(report.cases().to_string())),
        ("bytes", report.bytes().map(|bytes| bytes.to_string())),
        ("law", text::law(report).map(String::from)),
    ];
    suite.add_properties(properties.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?))));

    let details = anstream::adapter::strip_str(&text::report(job, report)).to_string();
    let mut details = Some(&*details);
    for test in report.tests() {
        let details = details.take_if(|_| test.verdict != Verdict::Pass);
        suite.add_test_case(entry(
            &job.answer,
            &test.name.to_string(),
            test.verdict,
            test.reason.as_deref(),
            details,
            test.time,
        ));
    }
    // The tests may each be right, and wrong together.
    if report.tests().is_empty() || details.is_some() && report.verdict() != Verdict::Pass {
        suite.add_test_case(entry(
            &job.challenge,
            &job.answer,
            report.verdict(),
            report.reason(),
            details,
            time,
        ));
    }
    document(suite, time)
}

/// A package's own submissions, an entry each, and one for each input that is invalid.
pub fn verification(job: &Job, verification: &Verification, time: Duration) -> anyhow::Result<String> {
    let mut suite = TestSuite::new(escape_terminal(&job.challenge));
    for submission in verification.submissions() {
        let time = submission.tests().iter().map(|test| test.time).sum();
        let objection = text::objection(submission).filter(|_| submission.is_as_expected() == Some(false));
        let verdict = submission.verdict().unwrap_or(Verdict::Crash);
        let mut case = entry(&job.challenge, submission.name(), verdict, objection.as_deref(), None, time);
        if submission.is_as_expected().is_none() {
            case.status = TestCaseStatus::skipped();
            case.status.set_message(escape_terminal(submission.reason().unwrap_or_default()));
        }
        suite.add_test_case(case);
    }
    for input in verification.inputs().iter().filter(|input| input.verdict != Verdict::Pass) {
        suite.add_test_case(entry(
            &job.challenge,
            &input.name.to_string(),
            input.verdict,
            input.reason.as_deref(),
            None,
            input.time,
        ));
    }
    document(suite, time)
}

/// The report of a run that could not judge.
pub fn error(job: &Job, error: &anyhow::Error) -> anyhow::Result<String> {
    let lines: Vec<_> = format!("{error:#}").lines().map(|line| escape_terminal(line).into_owned()).collect();
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message(lines.first().map_or("", String::as_str)).set_description(lines.join("\n"));
    let mut case = TestCase::new(escape_terminal(&job.answer), status);
    case.set_classname(escape_terminal(&job.challenge));
    let mut suite = TestSuite::new(escape_terminal(&job.challenge));
    suite.add_test_case(case);
    document(suite, Duration::ZERO)
}

fn entry(
    class: &str,
    name: &str,
    verdict: Verdict,
    reason: Option<&str>,
    details: Option<&str>,
    time: Duration,
) -> TestCase {
    let mut case = TestCase::new(escape_terminal(name), TestCaseStatus::success());
    case.set_classname(escape_terminal(class)).set_time(time);
    if let Some(reason) = reason {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        case.status.set_type(verdict.to_string()).set_message(escape_terminal(reason));
        details.map(|details| case.status.set_description(details));
    } else if let Some(details) = details {
        case.set_system_out(details);
    }
    case
}

fn document(mut suite: TestSuite, time: Duration) -> anyhow::Result<String> {
    suite.set_time(time);
    let mut document = quick_junit::Report::new("niblick judge");
    document.set_time(time).add_test_suite(suite);
    Ok(document.to_string()?)
}
