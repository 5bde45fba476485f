//! Failures whose cause lies in how the answer was run.

use niblick_base::{End, Error, clip};
use niblick_referee::{Hint, Report};

use super::{Answer, Builder};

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

/// What the JVM and AddressSanitizer say when they cannot reserve memory.
const RESERVATIONS: [&str; 5] = [
    "insufficient memory for the Java Runtime",
    "Could not reserve enough space",
    "Could not allocate compressed class space",
    "unable to create native thread",
    "ReserveShadowMemoryRange failed",
];

/// Gives a report the hint that fits its answer, or turns it into the error that it really is.
pub(super) fn explain(mut report: Report, answer: &Answer, builder: &Builder) -> Result<Report, Error> {
    let Some(first) = report.first_failure() else { return Ok(report) };
    let source = match answer {
        Answer::Source(source) => Some(source),
        Answer::Command(_) => None,
    };
    if let Some(error) = unreserved(&format!("{}{}", first.actual(), first.stderr())) {
        return Err(error);
    }
    // The user's own command may hide a compiler, or an interpreter that is not installed.
    if let Some(program) = source.and_then(|source| source.own_program())
        && report.never_passed()
        && first.actual().is_empty()
    {
        if *first.end() == End::Status(127) {
            let reason = first.stderr().lines().next().unwrap_or("it does not start").into();
            return Err(Error::CannotRun { program: program.into(), reason });
        }
        if *first.end() != End::Success && COMPILERS.iter().any(|words| first.stderr().contains(words)) {
            return Err(Error::Compilation { messages: clip(first.stderr(), 4000) });
        }
    }
    let is_refused = builder.options.confines(answer)
        && report.hint() != Some(&Hint::NoFileWriting)
        && REFUSALS.iter().any(|words| first.stderr().contains(words));
    let line_ends = source.is_some_and(|source| source.is_crlf_script()).then_some(Hint::WindowsLineEnds);
    if let Some(hint) = line_ends.or_else(|| denials(builder)).or(is_refused.then_some(Hint::Confined)) {
        report.set_hint(hint);
    }
    Ok(report)
}

/// What confinement has kept from the programs so far.
pub(super) fn denials(builder: &Builder) -> Option<Hint> {
    Some(builder.workspace.denials()).filter(|denials| !denials.is_empty()).map(Hint::Denied)
}

/// The error for a runtime whose message shows that the shell's `ulimit -v` has stopped it. The answer is not to blame.
fn unreserved(message: &str) -> Option<Error> {
    let limit = niblick_run::virtual_memory_limit()?;
    let line = message.lines().find(|line| RESERVATIONS.iter().any(|words| line.contains(words)))?;
    Some(Error::Usage(format!(
        "your shell limits virtual memory to {} MiB (ulimit -v or -d), and the program must reserve more: {}",
        limit >> 20,
        clip(line.trim_matches(['#', ' ']), 300)
    )))
}

/// Adds what confinement has denied to an error that a program's failure caused.
pub(super) fn explain_error(error: Error, builder: &Builder) -> Error {
    if let Error::Compilation { messages } = &error
        && let Some(error) = unreserved(messages)
    {
        return error;
    }
    let may_be_denial =
        matches!(error, Error::Compilation { .. } | Error::Problem(_) | Error::CannotRun { .. });
    match may_be_denial.then(|| denials(builder)).flatten() {
        Some(Hint::Denied(denials)) => Error::Denied { error: error.into(), denials },
        _ => error,
    }
}
