//! `niblick road`.

mod advise;
mod blank;
mod island;
mod positions;
mod replay;
mod sketch;

use std::path::{Path, PathBuf};

use niblick_road::{DEFAULT_MINIMUM, Position, Reader};
use niblick_text::Line;

use self::positions::{Positions, at};
pub use self::sketch::write_sketch;
use crate::common::{Common, Status};
use crate::input::{Answered, Input, Sink};
use crate::picture;

const EXAMPLES: &str = "Examples:
  niblick road examples/board.txt
  niblick road examples/board.txt --show
  niblick road examples/board.txt -o board.png
  niblick road examples/seafarers.json --json
  echo '{\"roads\": {\"red\": [[1, 2], [2, 3]]}}' | niblick road";

/// Find the Longest Road on Catan boards
///
/// Reads board text, JSON positions or Catanatron exports, and prints for each the players with the greatest
/// length, and that length. To type a board, start from `niblick road blank`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "niblick road [OPTIONS] [FILE]\n       niblick road <COMMAND>")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    positions: Positions,
    /// Draw the island, with its lines and columns numbered and the longest trails marked
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Save a picture of the one position, as .svg or .png
    #[arg(short, long, value_name = "FILE", value_parser = picture::path_in(&["svg", "png"]))]
    output: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    Blank(blank::Args),
    Advise(advise::Args),
    Replay(replay::Args),
}

/// How each position is printed.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    Answer,
    Json,
    Sketch { color: bool },
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let Args { command, positions, show, output } = args;
    anyhow::ensure!(
        command.is_none()
            || !show
                && output.is_none()
                && positions == Positions { minimum: DEFAULT_MINIMUM, ..Default::default() },
        "expected either a file or a command, whose options come after it"
    );
    match command {
        Some(Command::Blank(args)) => return blank::run(&args, common),
        Some(Command::Advise(args)) => return advise::run(args, common),
        Some(Command::Replay(args)) => return replay::run(&args, common),
        None => {}
    }
    let form = match (common.json, show) {
        (true, _) => Format::Json,
        (_, true) => Format::Sketch { color: common.color() },
        _ => Format::Answer,
    };
    let (input, reader) = positions.open(&["road"], common)?;
    if let Some(path) = output {
        return draw(input, reader, &positions, form, &path);
    }
    // The plain answer does not depend on the holder, but a board refuses one that is no letter.
    let is_letter = |holder: &String| matches!(holder.as_bytes(), [byte] if byte.is_ascii_alphabetic());
    let tidy = form == Format::Answer && positions.holder.as_ref().is_none_or(is_letter);
    input.answer(reader, move |reader, lines, out| {
        let answered = if tidy { reader.write_answers(lines, out.buffer()) } else { 0 };
        if answered > 0 {
            return Ok(answered);
        }
        positions.next(reader, lines)?.map_or(Ok(0), |(position, line)| print(out, &position, &line, form))
    })
}

/// Answers the one position, and saves its picture once the whole input has proved good.
fn draw(
    input: Input,
    mut reader: Reader,
    positions: &Positions,
    form: Format,
    path: &Path,
) -> anyhow::Result<Status> {
    let mut svg = None;
    let status = input.answer_in_turn(|lines, out| {
        let Some((position, line)) = positions.next(&mut reader, lines)? else { return Ok(0) };
        if svg.is_some() {
            return Err(line.error_at(0, "a picture holds one position, but a second starts here").into());
        }
        svg = Some(position.svg().map_err(at(&line))?);
        print(out, &position, &line, form)
    })?;
    match svg {
        Some(svg) if status == Status::Done => picture::save(path, &svg)?,
        None if status == Status::Done => anyhow::bail!("there is no position to draw"),
        _ => {}
    }
    Ok(status)
}

fn print(out: &mut Sink, position: &Position, line: &Line, form: Format) -> Answered {
    if let Format::Sketch { color } = form {
        write_sketch(out, &position.numbered_sketch(None).map_err(at(line))?, color)?;
    }
    match form {
        Format::Json => position.write_json(out.buffer())?,
        _ => position.write_answer(out.buffer()),
    }
    Ok(1)
}
