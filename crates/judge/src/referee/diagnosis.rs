//! Failures whose cause lies in how the answer was run.

use niblick_referee::{End, clip};

use crate::{Answer, Error, Report};

/// What systems and languages say when confinement has stopped them.
const REFUSALS: [&str; 6] = [
    "Permission denied",
    "Read-only file system",
    "Operation not permitted",
    "EACCES",
    "EROFS",
    "AccessDeniedException",
];

/// What tools that compile and run in one step say when they get no further than the first.
const COMPILERS: [&str; 2] = ["error: compilation failed", "# command-line-arguments"];

const CONFINED: &str = "The answer was refused something that it asked the system for. It runs confined: it can \
    write only to its own folder, and has no network. If you trust it, --no-sandbox lets it do more.";

const MAY_BE_CONFINED: &str = "If it writes outside its own folder, it needs --no-sandbox.";

const CRLF: &str = "The script has the line ends of Windows (CRLF), and the shell takes each carriage return for a \
    part of the last word. Save it with LF line ends.";

/// Gives a report the hint that fits its answer, or turns it into the error that it really is.
pub(super) fn explain(mut report: Report, answer: &Answer, confined: bool) -> Result<Report, Error> {
    let Some(first) = &report.first_failure else { return Ok(report) };
    let source = match answer {
        Answer::Source(source) => Some(source),
        Answer::Command(_) => None,
    };
    // The user's own command may hide a compiler, or an interpreter that is not installed.
    if let Some(program) = source.and_then(|source| source.own_program())
        && report.never_passed()
        && first.actual.is_empty()
    {
        if first.end == End::Status(127) {
            let reason = first.stderr.lines().next().unwrap_or("it does not start").into();
            return Err(Error::CannotRun { program: program.into(), reason });
        }
        if first.end != End::Success && COMPILERS.iter().any(|words| first.stderr.contains(words)) {
            return Err(Error::Compilation { messages: clip(&first.stderr, 4000) });
        }
    }
    if source.is_some_and(|source| source.is_crlf_script()) {
        report.hint = Some(CRLF.into());
    } else if confined && REFUSALS.iter().any(|words| first.stderr.contains(words)) {
        report.hint = Some(CONFINED.into());
    } else if confined
        && report.never_passed()
        && matches!(first.end, End::Signal(_))
        && first.stderr.is_empty()
    {
        // A C program that is refused a file crashes without a word.
        report.hint = report.hint.map(|hint| format!("{hint} {MAY_BE_CONFINED}"));
    }
    Ok(report)
}
