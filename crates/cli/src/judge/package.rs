//! `niblick judge PACKAGE`: a problem package's own submissions, as a table.

use std::io::{IsTerminal, Write};
use std::time::Instant;

use anstyle::Style;
use anyhow::ensure;
use niblick_judge::{Answer, Source, TestResult, Verdict, Verification};
use niblick_text::escape_terminal;

use super::job::Job;
use super::running::Stale;
use super::text::{objection, page, style};
use super::words::{count, wrap};
use super::{Args, junit};
use crate::common::Status;
use crate::output::{self, Stdout};
use crate::report::warning;

const LEGEND: &str = ". pass   W wrong   T timeout   C crash   M memory-limit   O output-limit";

/// The widths of the columns before the tests, but for the names.
const MARK: usize = 2;
const VERDICT: usize = 13;
const TIME: usize = 7;

const FAINT: Style = Style::new().dimmed();

pub fn verify(args: &Args, job: &Job, stale: Stale) -> anyhow::Result<Status> {
    ensure!(args.challenge.built_in().is_none(), "give the answer: a source file, or a command after --");
    let (referee, tests) = args.referee(job.seed)?;
    // A package's programs are confined as any source is.
    let referee = job.prepare(referee, &Answer::Source(Source::new("", "")))?;
    let start = Instant::now();
    let verification = referee.verify(job.progress(Some(tests), stale))?;
    let time = start.elapsed();
    for sentence in verification.unchecked().iter().chain(&verification.hint().map(super::advice::hint)) {
        writeln!(anstream::stderr(), "{}", warning(sentence))?;
    }
    job.conclude(verification.passed(), print(job, &verification), || {
        junit::verification(job, &verification, time)
    })
}

fn print(job: &Job, verification: &Verification) -> anyhow::Result<()> {
    let invalid = verification.inputs().iter().filter(|input| input.verdict != Verdict::Pass);
    let invalid = invalid
        .map(|input| format!("{} is invalid: {}", input.name, input.reason.as_deref().unwrap_or_default()));
    if job.common.json {
        for sentence in invalid {
            writeln!(anstream::stderr(), "{}", escape_terminal(&sentence))?;
        }
        let submissions = verification.submissions();
        return output::print(|out| Ok(submissions.iter().try_for_each(|it| output::json_line(out, it))?));
    }
    let width = crossterm::terminal::size().ok().filter(|_| std::io::stdout().is_terminal());
    let width = width.map_or(100, |(columns, _)| usize::from(columns));
    let objections =
        verification.submissions().iter().filter_map(|it| Some(format!("{}: {}", it.name(), objection(it)?)));
    let notes: Vec<_> = invalid.chain(objections).map(|note| wrap(&escape_terminal(&note))).collect();
    let paragraphs = [headline(job, verification), table(verification, width), notes.join("\n")];
    Ok(Stdout.write_all(page(job, &paragraphs).as_bytes())?)
}

fn headline(job: &Job, verification: &Verification) -> String {
    let with = |wanted| verification.submissions().iter().filter(|it| it.is_as_expected() == wanted).count();
    let invalid = verification.inputs().iter().filter(|input| input.verdict != Verdict::Pass).count();
    let facts = [
        Some(format!("{} as expected", count(with(Some(true)), "submission"))),
        Some(with(Some(false))).filter(|&number| number > 0).map(|number| format!("{number} not")),
        Some(with(None)).filter(|&number| number > 0).map(|number| format!("{number} not run")),
        Some(count(verification.inputs().len(), "test")),
        (invalid > 0).then(|| format!("{invalid} invalid")),
        verification.time_limit().map(|limit| format!("time limit {} s", limit.as_secs_f64())),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let (word, style) =
        if verification.passed() { ("PASS", style(Verdict::Pass)) } else { ("FAIL", style(Verdict::Wrong)) };
    format!("{style}{word}{style:#} {}: {facts}", escape_terminal(&job.challenge))
}

/// A row for each submission. Where the tests do not fit, each column stands for several.
fn table(verification: &Verification, width: usize) -> String {
    let tests = verification.inputs().len();
    let names: Vec<_> = verification.submissions().iter().map(|it| escape_terminal(it.name())).collect();
    let room = width.saturating_sub(MARK + VERDICT + TIME + 4);
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let name_width = longest.min(room - tests.min(room / 3)).max(8);
    let per_column = tests.div_ceil(room.saturating_sub(name_width).max(1));

    let mut rows = Vec::new();
    for (submission, name) in verification.submissions().iter().zip(&names) {
        let (mark, mark_style) = match submission.is_as_expected() {
            Some(true) => ("✓", style(Verdict::Pass)),
            Some(false) => ("✗", style(Verdict::Wrong)),
            None => ("-", FAINT),
        };
        let verdict = match (submission.verdict(), submission.is_as_expected()) {
            (Some(verdict), _) => verdict.to_string(),
            (None, Some(_)) => "compile-error".into(),
            (None, None) => "not run".into(),
        };
        let slowest = submission.tests().iter().map(|test| test.time).max();
        let time = slowest.map_or(String::new(), |time| format!("{:.2} s", time.as_secs_f64()));
        let cells: String = submission.tests().chunks(per_column).map(cell).collect();
        let name = shortened(name, name_width);
        let row = format!(
            "{mark_style}{mark}{mark_style:#} {name:name_width$}  {verdict:VERDICT$}{time:>TIME$}  {cells}"
        );
        rows.push(row.trim_end().to_owned());
    }
    if !rows.is_empty() {
        let columns =
            if per_column > 1 { format!("\nEach column is {per_column} tests.") } else { String::new() };
        rows.push(format!("\n{FAINT}{}{columns}{FAINT:#}", textwrap::fill(LEGEND, width)));
    }
    rows.join("\n")
}

/// The first failure among some tests.
fn cell(tests: &[TestResult]) -> String {
    match tests.iter().map(|test| test.verdict).find(|&verdict| verdict != Verdict::Pass) {
        Some(verdict) => {
            let style = style(verdict);
            format!("{style}{}{style:#}", verdict.to_string()[..1].to_uppercase())
        }
        None => ".".into(),
    }
}

/// A name without its middle, so that its folder and its extension both show.
fn shortened(name: &str, width: usize) -> String {
    let characters: Vec<_> = name.chars().collect();
    if characters.len() <= width {
        return name.into();
    }
    let start = width / 4;
    characters[..start]
        .iter()
        .chain(&['…'])
        .chain(&characters[characters.len() + start + 1 - width..])
        .collect()
}
