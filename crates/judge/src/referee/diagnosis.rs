//! Failures whose cause lies in how the answer was run.

use niblick_referee::{End, clip};
use niblick_run::{Denial, Denied};

use crate::judging::Host;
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

const CONFINED: &str = "The answer was refused something that it asked the system for. It runs confined: it has \
    no network, and cannot reach your other programs. If you trust it, --no-sandbox lets it do more.";

/// The most denials that a hint lists.
const MOST_DENIALS: usize = 4;

/// What the JVM and AddressSanitizer say when they cannot reserve memory.
const RESERVATIONS: [&str; 5] = [
    "insufficient memory for the Java Runtime",
    "Could not reserve enough space",
    "Could not allocate compressed class space",
    "unable to create native thread",
    "ReserveShadowMemoryRange failed",
];

const CRLF: &str = "The script has the line ends of Windows (CRLF), and the shell takes each carriage return for a \
    part of the last word. Save it with LF line ends.";

/// Gives a report the hint that fits its answer, or turns it into the error that it really is.
pub(super) fn explain(mut report: Report, answer: &Answer, host: &Host) -> Result<Report, Error> {
    let Some(first) = &report.first_failure else { return Ok(report) };
    let source = match answer {
        Answer::Source(source) => Some(source),
        Answer::Command(_) => None,
    };
    if let Some(error) = unreserved(&format!("{}{}", first.actual, first.stderr)) {
        return Err(error);
    }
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
    } else if let Some(denials) = denials(host) {
        report.hint = Some(denials);
    } else if host.options.confines(answer) && REFUSALS.iter().any(|words| first.stderr.contains(words)) {
        report.hint = Some(CONFINED.into());
    }
    Ok(report)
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
pub(super) fn explain_error(mut error: Error, host: &Host) -> Error {
    if let Error::Compilation { messages } = &error
        && let Some(error) = unreserved(messages)
    {
        return error;
    }
    if let Error::Compilation { messages: text }
    | Error::Problem(text)
    | Error::CannotRun { reason: text, .. } = &mut error
        && let Some(denials) = denials(host)
    {
        *text = format!("{}\n{denials}", text.trim_end());
    }
    error
}

/// Says what confinement has kept from the programs so far, and which flags allow it.
pub(super) fn denials(host: &Host) -> Option<String> {
    let denials = host.workspace.denials();
    let quoted = |word: &str| shlex::try_quote(word).map_or(word.into(), String::from);
    let mut sentences = Vec::new();
    let mut flags = Vec::new();
    for Denial { program, denied } in denials.iter().take(MOST_DENIALS) {
        let (what, flag) = match denied {
            Denied::Read(path) => {
                let path = quoted(&path.to_string_lossy());
                (format!("read {path}"), format!("--allow-read {path}"))
            }
            Denied::Write(path) => {
                (format!("change {}", quoted(&path.to_string_lossy())), "--no-sandbox".into())
            }
            Denied::Variable(name) => (format!("see the variable {name}"), format!("--env {name}")),
        };
        sentences.push(format!("{program} runs confined, and may not {what}."));
        flags.extend(Some(flag).filter(|flag| !flags.contains(flag)));
    }
    if denials.len() > MOST_DENIALS {
        sentences.push(format!("Confinement denied {} more requests.", denials.len() - MOST_DENIALS));
    }
    let advice = format!("If that is the cause and you trust the code, add {}", flags.join(" "));
    (!denials.is_empty()).then(|| format!("{} {advice}", sentences.join(" ")))
}
