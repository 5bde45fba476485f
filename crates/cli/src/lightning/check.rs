//! `niblick lightning check`

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use niblick_lightning::{Checker, Law, Report};
use niblick_text::{Excerpt, Lines};

use crate::common::{Common, Status};
use crate::input::{Answered, Cases, Sink};
use crate::output;

/// Say whether each bolt in a file is legal, and how likely it is under each law
///
/// Bolts are separated by blank lines, and may be indented. The exit status is 1 if any is invalid.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    cases: Cases,
}

const EXAMPLES: &str = "Examples:
  niblick lightning check examples/bolts.txt
  niblick lightning 15 --count 3 | niblick lightning check --json";

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let input = args.cases.open(&["lightning", "check"], "a bolt", common)?;
    let mut reader = Reader { json: common.json, color: common.color(), ..Reader::default() };
    let status = input.answer_in_turn(|lines, out| reader.step(lines, out))?;
    Ok(status.max(if reader.any_invalid { Status::Wrong } else { Status::Done }))
}

#[derive(Default)]
struct Reader {
    json: bool,
    color: bool,
    checker: Checker,
    /// The invalid row, split at the error. It is saved because the input has moved on when the bolt ends.
    excerpt: Option<Excerpt>,
    any_invalid: bool,
}

impl Reader {
    /// Takes one line, so that no bolt is ever held whole.
    fn step(&mut self, lines: &mut Lines, out: &mut Sink) -> Answered {
        let report = match lines.next_line()? {
            Some(line) => {
                let report = self.checker.push(&line).inspect_err(|_| self.excerpt = None)?;
                if let (None, Some(error)) = (&self.excerpt, self.checker.error()) {
                    self.excerpt = Some(line.excerpt(error.column()));
                }
                report
            }
            None => self.checker.finish(),
        };
        let Some(report) = report else { return Ok(0) };
        self.any_invalid |= !report.valid();
        let excerpt = self.excerpt.take().unwrap_or_default();
        if self.json {
            output::json_line(out, &report)?;
        } else {
            self.describe(&report, excerpt, out)?;
        }
        Ok(1)
    }

    fn describe(
        &self,
        report: &Report,
        Excerpt { before, after }: Excerpt,
        out: &mut Sink,
    ) -> io::Result<()> {
        let style = |color: AnsiColor| if self.color { color.on_default().bold() } else { Style::new() };
        let (green, red) = (style(AnsiColor::Green), style(AnsiColor::Red));
        if let Some(error) = report.error() {
            writeln!(out, "{red}invalid{red:#}: {error}")?;
            return writeln!(out, "  {before}{after}\n  {:1$}{red}^{red:#}", "", before.chars().count());
        }
        writeln!(out, "{green}valid{green:#}: depth {}", report.depth().unwrap_or_default())?;
        for (law, probability) in Law::ALL.iter().filter_map(|&law| Some((law, report.probability(law)?))) {
            match probability.fraction() {
                Some(fraction) => writeln!(out, "  {law:9} {probability:9e}  {fraction}")?,
                None => writeln!(out, "  {law:9} {probability:e}")?,
            }
        }
        Ok(())
    }
}
