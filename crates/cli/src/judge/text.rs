//! The report as a person reads it. Whatever came from the answer is escaped.

use anstyle::{AnsiColor, Style};
use niblick_judge::{Challenge, Counterexample, Details, Report, Shrinking, Submission, Verdict};
use niblick_text::escape_terminal;

use super::fields::{Output, fields};
use super::job::Job;
use super::words::{count, note, wrap};
use super::{draw, stress_text};

/// The most failing tests that are listed.
const LISTED: usize = 100;

const BOLD: Style = Style::new().bold();

pub fn report(job: &Job, report: &Report) -> String {
    let is_list = !report.tests().is_empty();
    let mut paragraphs = vec![headline(job, report)];
    if let Some(first) = report.first_failure().filter(|_| is_list) {
        paragraphs.push(failures(report));
        let name = escape_terminal(first.name().unwrap_or_default());
        paragraphs.push(format!("{BOLD}{name}{BOLD:#}\n{}", case(job, report, first)));
    }
    match report.counterexample() {
        Some(smallest) if !is_list => paragraphs.push(case(job, report, smallest)),
        Some(shrunk) if shrunk.name().is_none() => {
            let reason = wrap(&sentence(shrunk.reason()));
            paragraphs
                .push(format!("{BOLD}A smaller input{BOLD:#}\n{reason}\n{}", case(job, report, shrunk)));
        }
        _ => {}
    }
    if let Some(stress) = report.stress().filter(|_| !is_list) {
        let heading = format!("{BOLD}An input that is no smaller than the samples{BOLD:#}");
        paragraphs.extend(
            stress.alternative.iter().map(|other| format!("{heading}\n{}", case(job, report, other))),
        );
        paragraphs.extend(stress_text::paragraphs(stress, report.verdict()));
    }
    paragraphs.extend(report.hint().map(|hint| wrap(&escape_terminal(&super::advice::hint(hint)))));
    if report.verdict() != Verdict::Pass && (!is_list || report.shrinking().is_some()) {
        let shrinking = match report.shrinking() {
            Some(Shrinking::Finished) => "No single step makes this input smaller.\n",
            Some(Shrinking::OutOfTime) => "Shrinking ran out of time. --shrink-time gives it more.\n",
            Some(_) => "Shrinking was interrupted, so a smaller input may fail too.\n",
            None => "",
        };
        paragraphs
            .push(format!("{shrinking}{BOLD}Repeat:{BOLD:#} {}", escape_terminal(&job.repetition(report))));
    }
    page(job, &paragraphs)
}

/// The paragraphs that have any text, with a blank line between them, and in colour if that is wanted.
pub fn page(job: &Job, paragraphs: &[String]) -> String {
    let paragraphs: Vec<_> =
        paragraphs.iter().map(|text| text.trim_end()).filter(|text| !text.is_empty()).collect();
    let text = paragraphs.join("\n\n") + "\n";
    if job.common.color() { text } else { anstream::adapter::strip_str(&text).to_string() }
}

pub fn style(verdict: Verdict) -> Style {
    if verdict == Verdict::Pass { AnsiColor::BrightGreen } else { AnsiColor::BrightRed }.on_default().bold()
}

/// The law that a passing lightning answer fits.
pub fn law(report: &Report) -> Option<&'static str> {
    if let Details::Law(law) = report.details() { Some(law) } else { None }
}

fn headline(job: &Job, report: &Report) -> String {
    let verdict = report.verdict();
    let is_list = !report.tests().is_empty();
    let failed = report.tests().iter().filter(|test| test.verdict != Verdict::Pass).count();
    let facts = [
        Some(match report.counterexample() {
            _ if failed > 0 => format!("{failed} of {} failed", count(report.cases(), "test")),
            _ if is_list => count(report.cases(), "test"),
            Some(_) => format!("at case {}", report.cases()),
            None if report.stress().is_some() => count(report.cases(), "distinct input"),
            None => count(report.cases(), "case"),
        }),
        report
            .stress()
            .map(|stress| stress.dropped)
            .filter(|&dropped| dropped > 0 || verdict == Verdict::Pass)
            .map(|dropped| format!("{dropped} dropped")),
        law(report).map(|law| {
            if law == "any" { "legal bolts that vary".into() } else { format!("fits the {law} law") }
        }),
        report.bytes().map(|bytes| count(bytes, "byte")),
        (!is_list).then(|| format!("seed {}", job.seed)),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let (style, word) = match report.stress() {
        Some(stress) if stress.is_lead && !is_list => {
            (AnsiColor::BrightYellow.on_default().bold(), "LEAD".into())
        }
        _ => (style(verdict), verdict.to_string().to_uppercase()),
    };
    let mut lines = vec![format!("{style}{word}{style:#} {}: {facts}", escape_terminal(&job.answer))];
    lines.extend(report.reason().filter(|_| failed == 0).map(|reason| wrap(&sentence(reason))));
    // Beside a wrong output the figures would only distract.
    if matches!(verdict, Verdict::Pass | Verdict::Timeout | Verdict::MemoryLimit)
        && let (Some(time), Some(bytes)) = (report.usage().processor, report.usage().memory)
    {
        let seconds = time.as_secs_f64();
        let megabytes = bytes.div_ceil(1 << 20);
        lines.push(format!("No case took over {seconds:.3} s of processor time or {megabytes} MiB."));
    }
    lines.extend(report.notes().iter().map(|text| note(text)));
    lines.join("\n")
}

/// A line for each test that failed.
fn failures(report: &Report) -> String {
    let failed: Vec<_> = report.tests().iter().filter(|test| test.verdict != Verdict::Pass).collect();
    let shown = &failed[..failed.len().min(LISTED)];
    let names =
        shown.iter().map(|test| escape_terminal(&test.name.to_string()).chars().count()).max().unwrap_or(0);
    let verdicts = shown.iter().map(|test| test.verdict.to_string().len()).max().unwrap_or(0);
    let mut lines = String::new();
    for test in shown {
        let name = escape_terminal(&test.name.to_string()).into_owned();
        let reason = escape_terminal(test.reason.as_deref().unwrap_or_default());
        let verdict = test.verdict;
        let style = style(test.verdict);
        lines += &format!("{name:names$}  {style}{verdict:verdicts$}{style:#}  {reason}\n");
    }
    if failed.len() > shown.len() {
        lines += &format!("… and {} more, which --json names\n", failed.len() - shown.len());
    }
    lines
}

/// A failure's texts, and its drawing if it has one.
fn case(job: &Job, report: &Report, case: &Counterexample) -> String {
    // With a hint the fault lies in how the answer is run or read, and not in this case.
    let drawn = job.built_in.filter(|_| report.hint().is_none());
    let drawing = drawn.and_then(|challenge| draw::case(challenge, case, job.common));
    let has_own_validator = matches!(report.details(), Details::Package { has_own_validator: true, .. });
    let output = match drawing {
        _ if matches!(
            report.details(),
            Details::Dialogue | Details::Package { is_interactive: true, .. }
        ) =>
        {
            Output::Dialogue
        }
        // The drawing of an illegal bolt is the part of the output that matters.
        Some(_) if drawn == Some(Challenge::Lightning) => Output::Hidden,
        _ if job.marks_difference && !has_own_validator => Output::Marked,
        _ => Output::Plain,
    };
    format!("{}\n{}", fields(case, output), drawing.unwrap_or_default())
}

fn sentence(clause: &str) -> String {
    let clause = escape_terminal(clause);
    let mut characters = clause.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    let stop = if clause.ends_with(".`") || clause.ends_with('.') { None } else { Some('.') };
    first.into_iter().chain(characters).chain(stop).collect()
}

/// What there is to say of a submission that did not get its verdict, or was not run.
pub fn objection(submission: &Submission) -> Option<String> {
    let reason = submission.reason().unwrap_or("it passed every test");
    let expected: Vec<_> = submission.expected().iter().map(Verdict::to_string).collect();
    match (submission.is_as_expected(), submission.verdict()) {
        (Some(true), _) => None,
        (None, _) => Some(reason.into()),
        // The compiler's first complaint is enough here.
        (_, None) => Some(reason.lines().take(2).collect::<Vec<_>>().join(": ")),
        (_, Some(verdict)) if submission.expected().contains(&verdict) || expected.is_empty() => {
            Some(format!("the package expects otherwise: {reason}"))
        }
        _ => Some(format!("expected {}, but {reason}", expected.join(" or "))),
    }
}
