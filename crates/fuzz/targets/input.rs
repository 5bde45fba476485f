//! Streams: small blocks that are answered ahead of their turn must give what one large block gives.
#![no_main]

use std::io::{self, Cursor, Write};
use std::sync::Mutex;

use niblick_stream::{Answered, Sink, Stream};
use niblick_text::Lines;

fn road(reader: &mut niblick_road::Reader, lines: &mut Lines, out: &mut Sink) -> Answered {
    let Some((position, _)) = reader.read(lines)? else { return Ok(0) };
    Ok(writeln!(out, "{:?}", position.lengths()).map(|()| 1)?)
}

fn battle(reader: &mut niblick_battle::Reader, lines: &mut Lines, out: &mut Sink) -> Answered {
    let Some(battle) = reader.read(lines)? else { return Ok(0) };
    Ok(writeln!(out, "{battle}").map(|()| 1)?)
}

static PRINTED: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        PRINTED.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What is printed for the input, with each error in the place of its case.
fn printed(input: &[u8], answer: impl FnOnce(Stream) -> Result<u64, niblick_stream::Error>) -> String {
    let stream = Stream::new(Cursor::new(input.to_vec()), Output, "a case").with_more_waiting(|| true);
    answer(stream.keep_going(|bad, out| writeln!(out, "{}", bad.error))).unwrap();
    String::from_utf8(std::mem::take(&mut PRINTED.lock().unwrap())).unwrap()
}

fn compare<R: Clone + PartialEq>(
    input: &[u8],
    mut reader: R,
    step: fn(&mut R, &mut Lines, &mut Sink) -> Answered,
) {
    let size = 8 << (input.len() % 6);
    let in_blocks = printed(input, |stream| stream.answer_in_small_blocks(size, reader.clone(), step));
    let whole = printed(input, |stream| stream.answer_in_turn(|lines, out| step(&mut reader, lines, out)));
    assert_eq!(in_blocks, whole);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    compare(input, niblick_road::Reader::default(), road);
    compare(input, niblick_battle::Reader::new(&niblick_battle::Rules::classic()), battle);
});
