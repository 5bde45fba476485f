//! The command line's input layer: small blocks on several threads must give what one large block gives.
#![no_main]
#![allow(dead_code, reason = "only a part of the command line is compiled in")]

#[path = "../../cli/src/common.rs"]
mod common;
#[path = "../../cli/src/input/mod.rs"]
mod input;
#[path = "../../cli/src/progress.rs"]
mod progress;
#[path = "../../cli/src/report.rs"]
mod report;
#[path = "../../cli/src/turns.rs"]
mod turns;

use std::io::Write;
use std::sync::{LazyLock, Mutex};

use clap::Parser;
use niblick_text::Lines;

use crate::input::{Answered, Input, Sink};

#[derive(Parser)]
struct Cli {
    #[command(flatten)]
    common: common::Common,
}

static CLI: LazyLock<Cli> = LazyLock::new(|| Cli::parse_from(["niblick", "--json", "--threads", "2"]));
static PRINTED: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Stands in for standard output.
mod output {
    use std::io::{Result, Write};

    pub struct Stdout;

    impl Write for Stdout {
        fn write(&mut self, bytes: &[u8]) -> Result<usize> {
            crate::PRINTED.lock().unwrap().write(bytes)
        }

        fn flush(&mut self) -> Result<()> {
            Ok(())
        }
    }

    pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
        writeln!(out, "{}", serde_json::to_string(value)?)
    }
}

fn road(reader: &mut niblick_road::Reader, lines: &mut Lines, out: &mut Sink) -> Answered {
    let Some((position, _)) = reader.read(lines)? else { return Ok(0) };
    Ok(writeln!(out, "{:?}", position.lengths()).map(|()| 1)?)
}

fn battle(reader: &mut niblick_battle::Reader, lines: &mut Lines, out: &mut Sink) -> Answered {
    let Some(battle) = reader.read(lines)? else { return Ok(0) };
    Ok(writeln!(out, "{battle}").map(|()| 1)?)
}

fn compare<R: Clone + PartialEq + Send + 'static>(
    bytes: &[u8],
    mut reader: R,
    step: fn(&mut R, &mut Lines, &mut Sink) -> Answered,
) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let open = || Input::open(Some(file.path()), "a case", true, &CLI.common).unwrap();
    let printed = |status: anyhow::Result<_>| {
        (status.unwrap(), String::from_utf8(std::mem::take(&mut PRINTED.lock().unwrap())))
    };
    let shared = printed(open().answer(reader.clone(), step));
    assert_eq!(shared, printed(open().answer_in_turn(|lines, out| step(&mut reader, lines, out))));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    compare(bytes, niblick_road::Reader::default(), road);
    compare(bytes, niblick_battle::Reader::new(&niblick_battle::Rules::classic()), battle);
});
