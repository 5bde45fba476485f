//! Fighting the battle on the command line, or those of a file.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use niblick_battle::{Arena, Battle, Error, Outcome, Reader, Report, Rules, Side};
use niblick_text::{Lines, escape_terminal};

use super::trace::Pen;
use super::{between, watch};
use crate::common::{Common, Status};
use crate::input::{Answered, Cases, Input, Sink};
use crate::progress::Progress;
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
        let form = Form { json: common.json, pen: self.trace.then(|| Pen::for_stdout(common)) };
        let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
        let battle = match &words[..] {
            [first, second] => between(rules, [first, second])?,
            [first, vs, second] if vs.eq_ignore_ascii_case("vs") => between(rules, [first, second])?,
            [] | [_] if self.watch || self.output.is_some() => only_battle(self.open(rules, common)?, rules)?,
            [] | [_] => return answer_all(self.open(rules, common)?, rules, form),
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
    let (mut reader, mut only) = (Reader::new(rules), None);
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

fn answer_all(input: Input, rules: &Rules, form: Form) -> anyhow::Result<Status> {
    let verdicts = (!form.json && form.pen.is_none()).then(|| Verdicts::new(rules)).flatten();
    input.answer(Reader::new(rules), move |reader, lines, out| -> Answered {
        if let Some(tidy @ 1..) = verdicts.as_ref().map(|verdicts| verdicts.answer_tidy(reader, lines, out)) {
            return Ok(tidy);
        }
        let Some(battle) = reader.read(lines)? else { return Ok(0) };
        form.write(out, &battle, &battle.fight())?;
        if !form.json && form.pen.is_some() {
            writeln!(out)?;
        }
        Ok(1)
    })
}

/// How a result is printed.
#[derive(Clone, Copy)]
struct Form {
    json: bool,
    /// With `--trace`.
    pen: Option<Pen>,
}

impl Form {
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

/// Each outcome's line, padded so that writing any of them is the same copy, with no branch to mispredict.
struct Verdicts {
    rules: Rules,
    lines: [([u8; Verdicts::PADDED], usize); 4],
}

impl Verdicts {
    const PADDED: usize = 64;

    /// `None` if a verdict is too long.
    fn new(rules: &Rules) -> Option<Verdicts> {
        let mut lines = [([0; Self::PADDED], 0); 4];
        for &outcome in Outcome::ALL {
            let (text, (line, length)) =
                (format!("{}\n", escape_terminal(rules.verdict(outcome))), lines.get_mut(outcome.index())?);
            line.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
            *length = text.len();
        }
        Some(Verdicts { rules: rules.clone(), lines })
    }

    fn answer_tidy(&self, reader: &mut Reader, lines: &mut Lines, out: &mut Sink) -> usize {
        thread_local!(static ARENA: RefCell<Option<Arena>> = const { RefCell::new(None) });
        let out = out.buffer();
        ARENA.with_borrow_mut(|arena| {
            reader.fight_tidy(lines, arena.get_or_insert_with(|| Arena::new(&self.rules)), |outcome| {
                let (line, length) = &self.lines[outcome.index()];
                out.extend_from_slice(line);
                out.truncate(out.len() - Self::PADDED + length);
            })
        })
    }
}
