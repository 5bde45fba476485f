//! Fighting the battle on the command line, or those of a file.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use niblick_battle::{Arena, Armies, Batch, Battle, Error, Reader, Report, Rules, Side};
use niblick_text::escape_terminal;

use super::answers::{Reports, Verdicts};
use super::rules::read_file;
use super::trace::Pen;
use super::walls::between;
use super::watch;
use crate::common::{Common, Status};
use crate::input::{Answered, Cases, Input};
use crate::progress::Progress;
use crate::report::BadText;
use crate::suggest::Tip;
use crate::{output, picture};

#[derive(clap::Args, Default, PartialEq)]
#[group(skip)]
pub struct Args {
    /// Two walls such as MMMJB, 3MJB or [M,M,M,J,B]; or a file of battles, with `-` or none for standard input
    #[arg(value_name = "WALLS OR FILE")]
    words: Vec<OsString>,
    /// Show each round: both walls, who strikes whom, and which auras act
    #[arg(long)]
    trace: bool,
    /// Play one battle's rounds in the terminal
    #[arg(long, conflicts_with_all = ["trace", "json", "keep_going"])]
    watch: bool,
    /// Draw one battle's rounds as a .svg or .png picture
    #[arg(short, long, value_name = "FILE", value_parser = picture::path_in(&["svg", "png"]))]
    #[arg(conflicts_with = "keep_going")]
    output: Option<PathBuf>,
    /// Print `error` in place of a bad battle and go on; the exit status is still 2
    #[arg(long)]
    keep_going: bool,
}

impl Args {
    pub fn run(self, rules: &Rules, common: &Common) -> anyhow::Result<Status> {
        let form = Format { json: common.json, pen: self.trace.then(|| Pen::for_stdout(common)) };
        let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
        let battle = match &words[..] {
            [first, second] => between(rules, [first, second])?,
            [first, vs, second] if vs.eq_ignore_ascii_case("vs") => between(rules, [first, second])?,
            [] | [_] if self.watch || self.output.is_some() => only_battle(self.open(rules, common)?, rules)?,
            [] | [_] => {
                let answered = answer_all(self.open(rules, common)?, rules, form);
                return answered.map_err(|error| self.with_tip(error, rules));
            }
            _ => bail!(
                "expected two walls or one file, found {} arguments; quote a wall that has spaces",
                words.len()
            ),
        };
        let report = fight(&battle)?;
        if let Some(path) = &self.output {
            picture::save(path, &battle.svg())?;
        }
        if self.watch {
            watch::play(&battle, &report, common)?;
        }
        output::print(|out| Ok(form.write(out, &battle, &report)?))?;
        Ok(Status::Done)
    }

    /// Points to `table` if the file that has no battles is one of armies.
    fn with_tip(&self, error: anyhow::Error, rules: &Rules) -> anyhow::Error {
        let is_armies = |text: &str| {
            Ok(text.contains(':')
                && rules.battles(text).all(|battle| battle.is_err())
                && Armies::read(rules, text).is_ok())
        };
        let file = self.words.first().map(Path::new).filter(|file| error.is::<BadText>() && file.is_file());
        match file.map(|file| read_file(file, is_armies)) {
            Some(Ok(true)) => error.context(Tip("`niblick battle table` reads a file of armies")),
            _ => error,
        }
    }

    fn open(&self, rules: &Rules, common: &Common) -> anyhow::Result<Input> {
        let file = self.words.first().map(PathBuf::from);
        if let Some(word) = file.as_deref().filter(|file| !file.exists()).and_then(Path::to_str) {
            let second = rules.roster(Side::Second).name();
            ensure!(
                rules.wall(Side::First, word).is_err(),
                "expected the wall of the {second} after `{word}`, which is no file"
            );
        }
        Cases { file, keep_going: self.keep_going }.open(&["battle"], "a battle", common)
    }
}

fn fight(battle: &Battle) -> anyhow::Result<Report> {
    // Made at the first report, which a short battle never gives.
    let mut bar = None;
    let report = battle.fight_with(|fallen| {
        bar.get_or_insert_with(|| Progress::new("warriors fallen", Some(fallen.total()))).set(fallen.done());
        ControlFlow::Continue(())
    });
    report.context("the battle was stopped")
}

fn only_battle(input: Input, rules: &Rules) -> anyhow::Result<Battle> {
    let mut reader = Reader::new(rules);
    let mut only = None;
    input.answer_in_turn(|lines, _| {
        lines.skip_blank();
        let line = lines.number();
        let Some(battle) = reader.read(lines)? else { return Ok(0) };
        match only.replace(battle) {
            Some(_) => {
                Err(Error::new(line, 1, "`-o` and `--watch` show one battle, and this is a second").into())
            }
            None => Ok(1),
        }
    })?;
    only.context("expected a battle to show, but the input is empty")
}

fn answer_all(input: Input, rules: &Rules, form: Format) -> anyhow::Result<Status> {
    let reader = Reader::new(rules);
    if form.pen.is_some() {
        return input.answer(reader, move |reader, lines, out| -> Answered {
            let Some(battle) = reader.read(lines)? else { return Ok(0) };
            form.write(out, &battle, &battle.fight())?;
            if !form.json {
                writeln!(out)?;
            }
            Ok(1)
        });
    }
    thread_local!(static MEMORY: RefCell<Option<(Arena, Batch)>> = const { RefCell::new(None) });
    let verdicts = Verdicts::new(rules);
    let reports = Reports::new(rules);
    let rules = rules.clone();
    input.answer(reader, move |reader, lines, out| -> Answered {
        MEMORY.with_borrow_mut(|memory| {
            let (arena, batch) = memory.get_or_insert_with(|| (Arena::new(&rules), Batch::default()));
            reader.read_batch(lines, batch)?;
            if form.json {
                arena.batch_reports(batch, |report| reports.write(report, out))?;
            } else {
                arena.batch_outcomes(batch).try_for_each(|outcome| verdicts.write(outcome, out))?;
            }
            Ok(batch.count())
        })
    })
}

/// How a result is printed.
#[derive(Clone, Copy)]
struct Format {
    json: bool,
    /// With `--trace`.
    pen: Option<Pen>,
}

impl Format {
    fn write(self, out: &mut impl Write, battle: &Battle, report: &Report) -> io::Result<()> {
        match (self.json, self.pen) {
            (true, Some(_)) => return output::json_line(out, &report.with_trace(battle)),
            (true, None) => return output::json_line(out, report),
            (false, Some(pen)) => pen.trace(out, battle, report)?,
            (false, None) => {}
        }
        writeln!(out, "{}", escape_terminal(report.verdict()))
    }
}
