//! The report as a person reads it. Whatever came from the answer is escaped here.

use std::io::IsTerminal;

use anstyle::{AnsiColor, Style};
use niblick_judge::{Challenge, Counterexample, Report, Verdict};
use niblick_text::escape_terminal;

use super::{Args, Job, draw};

/// The most lines shown of one of the answer's streams, and the most characters of each.
const LINES: usize = 14;
const WIDTH: usize = 200;

/// Where sentences are wrapped.
const PAGE: usize = 78;

const BOLD: Style = Style::new().bold();

pub fn warning(text: &str) -> String {
    let style = AnsiColor::BrightYellow.on_default().bold();
    format!("{style}warning{style:#}: {text}")
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A post holds a stranger's code: exact for a file or a pipe, and harmless for a terminal.
pub fn post(markdown: &str) -> String {
    if !std::io::stdout().is_terminal() {
        return markdown.into();
    }
    let line = |line: &str| line.split('\t').map(escape_terminal).collect::<Vec<_>>().join("\t") + "\n";
    markdown.lines().map(line).collect()
}

pub fn report(&Job { args, common, seed, .. }: &Job, report: &Report) -> String {
    let mut paragraphs = vec![headline(args, seed, report)];
    if let Some(case) = report.counterexample() {
        // With a hint the fault lies in how the answer is run or read, and not in this case.
        let drawing = draw::case(args.challenge, case, common).filter(|_| report.hint().is_none());
        // The drawing of an illegal bolt is the part of the output that matters.
        paragraphs.push(fields(case, args.challenge != Challenge::Lightning || drawing.is_none()));
        paragraphs.extend(drawing);
    }
    paragraphs.extend(report.hint().map(wrap));
    if report.verdict() != Verdict::Pass {
        paragraphs.push(format!("{BOLD}Repeat:{BOLD:#} {}", escape_terminal(&args.repetition(seed))));
    }
    let paragraphs: Vec<_> =
        paragraphs.iter().map(|text| text.trim_end()).filter(|text| !text.is_empty()).collect();
    let text = paragraphs.join("\n\n") + "\n";
    if common.color() { text } else { anstream::adapter::strip_str(&text).to_string() }
}

fn headline(args: &Args, seed: u64, report: &Report) -> String {
    let verdict = report.verdict();
    let style = if verdict == Verdict::Pass { AnsiColor::BrightGreen } else { AnsiColor::BrightRed };
    let style = style.on_default().bold();
    let facts = [
        Some(match report.counterexample() {
            Some(_) => format!("at case {}", report.cases()),
            None => count(report.cases(), "case"),
        }),
        report.law().map(|law| {
            if law == "any" { "legal bolts that vary".into() } else { format!("fits the {law} law") }
        }),
        report.bytes().map(|bytes| count(bytes, "byte")),
        Some(format!("seed {seed}")),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let reason = report.reason().map_or(String::new(), |reason| wrap(&sentence(&escape_terminal(reason))));
    format!(
        "{style}{}{style:#} {}: {facts}\n{reason}",
        verdict.to_string().to_uppercase(),
        escape_terminal(&args.name())
    )
}

fn fields(case: &Counterexample, with_output: bool) -> String {
    let mut fields = vec![("Input", case.input()), ("Expected", case.expected())];
    if with_output {
        fields.push(("Output", if case.actual().is_empty() { "(nothing)" } else { case.actual() }));
    }
    if !case.stderr().is_empty() {
        fields.push(("Stderr", case.stderr()));
    }
    let field = |(label, text)| {
        format!("{BOLD}{label:<8}{BOLD:#}  {}\n", excerpt(text).join(&format!("\n{:10}", "")))
    };
    fields.into_iter().map(field).collect()
}

/// The first and the last lines of a text, escaped.
fn excerpt(text: &str) -> Vec<String> {
    let mut lines: Vec<_> = text.lines().collect();
    if lines.len() > LINES {
        lines.splice(LINES / 2..lines.len() - LINES / 2 + 1, ["…"]);
    }
    let line = |line: &str| {
        let end = line.char_indices().nth(WIDTH).map_or(line.len(), |(end, _)| end);
        escape_terminal(&line[..end]).into_owned() + if end < line.len() { "…" } else { "" }
    };
    lines.into_iter().map(line).collect()
}

fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    let stop = if clause.ends_with(".`") { None } else { Some('.') };
    first.into_iter().chain(characters).chain(stop).collect()
}

fn wrap(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= PAGE => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
