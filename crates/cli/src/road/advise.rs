//! `niblick road advise`.

use std::fmt::Display;
use std::io::{self, Write};

use niblick_road::{Advice, Corner, Side};
use niblick_text::escape_terminal;

use super::positions::{Positions, at, explain};
use super::write_sketch;
use crate::common::{Common, Status};
use crate::output;

const EXAMPLES: &str = "Examples:
  niblick road advise examples/midgame.txt --player R
  niblick road advise examples/midgame.txt --player red --show
  niblick road advise examples/midgame.txt --player B --holder O --json";

/// List a player's legal roads, the fewest roads to the card, and the settlements that cut
///
/// Works on board text, on JSON positions with a `map`, and on Catanatron exports of the standard map.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Whom to advise: a name, a letter, or the colour of a letter
    #[arg(short, long, value_name = "PLAYER")]
    player: String,
    #[command(flatten)]
    positions: Positions,
    /// Draw the island, with the advice marked on it
    #[arg(long, conflicts_with = "json")]
    show: bool,
}

pub fn run(Args { player, positions, show }: Args, common: &Common) -> anyhow::Result<Status> {
    let (input, reader) = positions.open(&["road", "advise"], common)?;
    // A `--json` before the command escapes the check for conflicts.
    let (json, show, color) = (common.json, show && !common.json, common.color());
    input.answer(reader, move |reader, lines, out| {
        let Some((position, line)) = positions.next(reader, lines)? else { return Ok(0) };
        let advice =
            position.advise(&player).map_err(|refusal| line.error_at(0, explain(&refusal, &position)))?;
        if show {
            write_sketch(out, &position.numbered_sketch(Some(&advice)).map_err(at(&line))?, color)?;
        }
        if json { output::json_line(out, &advice) } else { describe(out, &advice) }?;
        Ok(1)
    })
}

fn listed(items: impl Iterator<Item = impl Display>, between: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// A side of the position's own map goes by its corners.
fn spelt(side: Side, [a, b]: &[Corner; 2]) -> String {
    if matches!(side, Side::Index(_)) { format!("[{a}, {b}]") } else { side.to_string() }
}

fn describe(out: &mut impl Write, advice: &Advice) -> io::Result<()> {
    writeln!(out, "{} has a length of {}.", escape_terminal(advice.player()), advice.length())?;
    let run: Option<Vec<_>> = (advice.to_award())
        .map(|run| run.sides().iter().zip(run.corners()).map(|(&side, ends)| spelt(side, ends)).collect());
    match run.as_deref() {
        None => writeln!(out, "  The card: no run of roads wins it")?,
        Some([]) => writeln!(out, "  The card: held already")?,
        Some([side]) => writeln!(out, "  The card: 1 road away, at {side}")?,
        Some(sides) => {
            writeln!(out, "  The card: {} roads away, at {}", sides.len(), listed(sides.iter(), " then "))?
        }
    }
    if advice.builds().is_empty() {
        writeln!(out, "  Roads: none is legal")?;
    }
    for equals in advice.builds().chunk_by(|a, b| a.length() == b.length()) {
        writeln!(
            out,
            "  Roads for {}: {}",
            equals[0].length(),
            listed(equals.iter().map(|build| spelt(build.side(), build.corners())), " ")
        )?;
    }
    if advice.cuts().is_empty() {
        writeln!(out, "  Cuts: none")?;
    }
    for cut in advice.cuts() {
        let lengths =
            cut.lengths().iter().map(|(name, length)| format!("{} {length}", escape_terminal(name)));
        writeln!(out, "  A settlement at {} cuts: {}", cut.corner(), listed(lengths, ", "))?;
    }
    Ok(())
}
