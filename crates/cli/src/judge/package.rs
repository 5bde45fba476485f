//! `niblick judge PACKAGE`: a problem package's own submissions, as a table.

use std::io::{IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::Instant;

use anstyle::Style;
use anyhow::ensure;
use niblick_judge::{Answer, Source, Stage, Submission, TestResult, Verdict, Verification};
use niblick_text::escape_terminal;

use super::job::Job;
use super::running::Stale;
use super::text::{objection, page, style};
use super::words::{count, wrap};
use super::{Args, junit};
use crate::common::Status;
use crate::output::{self, Stdout};
use crate::progress::Progress;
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
    let names = referee.submissions()?;
    let table = Table::new(&names, tests);
    let bar = Progress::new("submissions", Some(names.len() as u64));
    let mut failure = None;
    let on_submission = |submission: &Submission| {
        bar.add(1);
        let printed = match job.common.json {
            true => output::print(|out| Ok(output::json_line(out, submission)?)),
            false => Stdout.write_all(page(job, &[table.row(submission)]).as_bytes()).map_err(Into::into),
        };
        if let Err(error) = printed {
            failure.get_or_insert(error);
        }
    };
    let start = Instant::now();
    let verification = referee.verify_each(on_submission, |progress| {
        bar.set_remark(match progress.stage() {
            Stage::Preparing => ", compiling".into(),
            _ => format!(", {} of {} done", progress.done(), count(tests, "test")),
        });
        if job.interrupted() || stale() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let time = start.elapsed();
    drop(bar);
    for sentence in verification.unchecked().iter().chain(&verification.hint().map(super::advice::hint)) {
        writeln!(anstream::stderr(), "{}", warning(sentence))?;
    }
    let printed = failure.map_or_else(|| summarize(job, &table, &verification), Err);
    job.conclude(verification.passed(), printed, || junit::verification(job, &verification, time))
}

/// Prints what follows the rows.
fn summarize(job: &Job, table: &Table, verification: &Verification) -> anyhow::Result<()> {
    let invalid = verification.inputs().iter().filter(|input| input.verdict != Verdict::Pass);
    let mut invalid = invalid
        .map(|input| format!("{} is invalid: {}", input.name, input.reason.as_deref().unwrap_or_default()));
    if job.common.json {
        return Ok(invalid
            .try_for_each(|sentence| writeln!(anstream::stderr(), "{}", escape_terminal(&sentence)))?);
    }
    let objections =
        verification.submissions().iter().filter_map(|it| Some(format!("{}: {}", it.name(), objection(it)?)));
    let notes: Vec<_> = invalid.chain(objections).map(|note| wrap(&escape_terminal(&note))).collect();
    let (gap, legend) =
        if verification.submissions().is_empty() { ("", String::new()) } else { ("\n", table.legend()) };
    let paragraphs = [legend, headline(job, verification), notes.join("\n")];
    Ok(Stdout.write_all(format!("{gap}{}", page(job, &paragraphs)).as_bytes())?)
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
struct Table {
    width: usize,
    name_width: usize,
    tests_per_column: usize,
}

impl Table {
    fn new(names: &[String], tests: usize) -> Self {
        let width = crossterm::terminal::size().ok().filter(|_| std::io::stdout().is_terminal());
        let width = width.map_or(100, |(columns, _)| usize::from(columns));
        let room = width.saturating_sub(MARK + VERDICT + TIME + 4);
        let longest = names.iter().map(|name| escape_terminal(name).chars().count()).max().unwrap_or(0);
        let name_width = longest.min(room - tests.min(room / 3)).max(8);
        Self { width, name_width, tests_per_column: tests.div_ceil(room.saturating_sub(name_width).max(1)) }
    }

    fn row(&self, submission: &Submission) -> String {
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
        let cells: String = submission.tests().chunks(self.tests_per_column).map(cell).collect();
        let width = self.name_width;
        let name = shortened(&escape_terminal(submission.name()), width);
        format!("{mark_style}{mark}{mark_style:#} {name:width$}  {verdict:VERDICT$}{time:>TIME$}  {cells}")
    }

    fn legend(&self) -> String {
        let columns = match self.tests_per_column {
            1 => String::new(),
            tests => format!("\nEach column is {tests} tests."),
        };
        format!("{FAINT}{}{columns}{FAINT:#}", textwrap::fill(LEGEND, self.width))
    }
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
