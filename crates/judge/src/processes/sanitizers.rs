//! A second build of a C or C++ answer, which stops at undefined behaviour.
//!
//! The usual build gives the output, the time and the memory. The sanitized one only adds its findings.

use niblick_base::{Call, End, Error, Execution, Limits};
use niblick_referee::{Convention, Host, Report, run_cancellable};

use super::{Answer, Builder, Style};
use crate::Verdict;

/// How many times the answer's time and memory a sanitized run gets. One that needs more has no finding.
const OVERHEAD: u32 = 4;

/// The findings that a sanitizer's own use of memory can cause.
const OWN_FAULTS: [&str; 3] = ["stack-overflow", "out-of-memory", "allocation-size-too-big"];

/// The call for the sanitized build.
pub(super) fn call<'a>(call: &Call<'a>) -> Call<'a> {
    let Limits { wall, memory, .. } = call.limits;
    let memory = memory.map(|bytes| bytes.saturating_mul(OVERHEAD.into()).max(256 << 20));
    Call {
        limits: Limits { wall: wall.saturating_mul(OVERHEAD), processor: None, memory, ..call.limits },
        ..*call
    }
}

/// A run of the usual build, which ends with the finding of the sanitized one if that has any.
pub(super) fn with_finding(usual: Execution, sanitized: Execution) -> Execution {
    let is_own =
        |finding: &str| usual.end == End::Success && OWN_FAULTS.iter().any(|it| finding.starts_with(it));
    match sanitized.end {
        End::Sanitizer(finding) if !is_own(&finding) => Execution { end: End::Sanitizer(finding), ..usual },
        _ => usual,
    }
}

/// Adds what the sanitizers find on the counterexample of a stress run that did not use them.
pub(super) fn explain(
    report: &mut Report,
    answer: &Answer,
    style: Style,
    builder: &Builder,
    host: &mut dyn Host,
) {
    let Some((input, _)) = report.stress().and_then(|stress| stress.test.clone()) else { return };
    let may_help = matches!(report.verdict(), Verdict::Wrong | Verdict::Crash | Verdict::Flaky);
    let is_late = host.settings().deadline.is_some_and(|deadline| host.now() >= deadline);
    let has_sanitizers = matches!(answer, Answer::Source(source) if source.has_sanitizers());
    let is_plain = *report.convention() == Convention::default();
    if style.sanitize || !is_plain || !may_help || is_late || !has_sanitizers {
        return;
    }
    let run = || -> Result<Execution, Error> {
        let program = builder.solution(answer, Style { sanitize: true, ..style }, host)?;
        run_cancellable(host, |stop| program.run(&Call { cold: true, ..program.call(&input, stop) }))
    };
    // This is an extra, so its failure leaves the report as it is.
    if let Ok(Execution { end: End::Sanitizer(finding), .. }) = { run }() {
        report.add_note(format!("On this input a sanitizer finds {finding}."));
    }
}
