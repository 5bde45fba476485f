//! A counterexample's texts, each under its label, and safe for a terminal.

use anstyle::{AnsiColor, Style};
use niblick_judge::Counterexample;
use niblick_text::{clip, escape_terminal};

use super::words::LABEL;

/// The most lines shown of one text, and the most characters of each.
const LINES: usize = 14;
const WIDTH: usize = 200;

/// How many lines, and how many characters of a line, are sure to be shown before a difference.
const LINES_BEFORE: usize = 3;
const WIDTH_BEFORE: usize = 50;

const BOLD: Style = Style::new().bold();
const MARK: Style = AnsiColor::BrightRed.on_default().bold();

/// What is shown of an answer's output.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Hidden,
    Plain,
    /// With a mark under the first word that differs, there and in the expected output.
    Marked,
    /// The lines of an answer and an interactor, beside which the expected output says little.
    Dialogue,
}

pub fn fields(case: &Counterexample, output: Output) -> String {
    let (expected, actual) = (words(case.expected()), words(case.actual()));
    let shared =
        |bare: fn(&str) -> &str| expected.iter().zip(&actual).position(|(a, b)| bare(a.text) != bare(b.text));
    // Two lists may be written in different styles, so their values come before their punctuation.
    let same = shared(|word| word.trim_matches(['[', ']', '(', ')', ',']))
        .or(shared(|word| word).filter(|_| expected.len() == actual.len()))
        .unwrap_or(expected.len().min(actual.len()));
    // A lone word needs no mark, and texts that were cut short may differ only beyond the cut.
    let is_cut = |word: &Word| word.text.ends_with('…');
    let marks = output == Output::Marked
        && !actual.is_empty()
        && expected.len().max(actual.len()) > 1
        && !expected.get(same).into_iter().chain(actual.get(same)).any(is_cut);
    let show = |text, words: &[Word]| match words.get(same).filter(|_| marks) {
        Some(word) => around(text, word),
        None => excerpt(text),
    };

    let mut fields = vec![("Input", excerpt(case.input()))];
    match output {
        Output::Dialogue => fields.push(("Dialogue", excerpt(case.actual()))),
        Output::Hidden => fields.push(("Expected", excerpt(case.expected()))),
        _ if !case.has_expected() => fields.push(("Output", excerpt(case.actual()))),
        _ => fields.extend([
            ("Expected", show(case.expected(), &expected)),
            ("Output", show(case.actual(), &actual)),
        ]),
    }
    let asides =
        [("Log", case.log()), ("Stderr", case.stderr())].into_iter().filter(|(_, text)| !text.is_empty());
    fields.extend(asides.map(|(label, text)| (label, excerpt(text))));
    fields.into_iter().map(|(label, lines)| labelled(label, &lines)).collect()
}

pub fn labelled(label: &str, lines: &[String]) -> String {
    let text = if lines.is_empty() { "(nothing)".into() } else { lines.join(&format!("\n{:LABEL$}", "")) };
    format!("{BOLD}{label:<8}{BOLD:#}  {text}\n")
}

/// Whether a report leaves out a part of this text.
pub fn is_cut(text: &str) -> bool {
    text.lines().count() > LINES || text.lines().any(|line| line.chars().count() > WIDTH)
}

struct Word<'a> {
    text: &'a str,
    line: usize,
    /// What comes before it on its line.
    before: &'a str,
}

fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for (line, whole) in text.lines().enumerate() {
        let mut at = 0;
        for text in whole.split(|character: char| character.is_ascii_whitespace()) {
            words.extend((!text.is_empty()).then(|| Word { text, line, before: &whole[..at] }));
            at += text.len() + 1;
        }
    }
    words
}

/// The first and the last lines of a text.
fn excerpt(text: &str) -> Vec<String> {
    let mut lines: Vec<_> = text.lines().collect();
    if lines.len() > LINES {
        lines.splice(LINES / 2..lines.len() - LINES / 2 + 1, ["…"]);
    }
    lines.into_iter().map(line).collect()
}

/// The lines around a word, which is marked.
fn around(text: &str, word: &Word) -> Vec<String> {
    let all: Vec<_> = text.lines().collect();
    let first = if word.line < LINES - LINES_BEFORE { 0 } else { word.line - LINES_BEFORE };
    let mut lines: Vec<_> = (first > 0).then(|| "…".into()).into_iter().collect();
    lines.extend(all[first..word.line].iter().copied().map(line));

    let hidden = word.before.chars().count().saturating_sub(WIDTH_BEFORE);
    let ellipsis = if hidden > 0 { "…" } else { "" };
    let shown = |text: &str| line(&ellipsis.chars().chain(text.chars().skip(hidden)).collect::<String>());
    let indent = shown(word.before).chars().count();
    let carets = "^".repeat(line(word.text).chars().count().min(WIDTH - indent.min(WIDTH - 1)));
    lines.extend([shown(all[word.line]), format!("{:indent$}{MARK}{carets}{MARK:#}", "")]);

    let last = all.len().min(first + LINES);
    lines.extend(all[word.line + 1..last].iter().copied().map(line));
    lines.extend((last < all.len()).then(|| "…".into()));
    lines
}

fn line(line: &str) -> String {
    escape_terminal(&clip(line, WIDTH)).into_owned()
}
