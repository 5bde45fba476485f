//! A stream gives the same answers however it is saved, however it arrives, and wherever it is cut.

use std::io::{self, Cursor, Read, Write};
use std::sync::{Arc, Mutex};

use niblick_stream::{Answered, Error, Sink, Stream};
use niblick_text::{Lines, List, MAX_BYTES};

/// Gives at most so many bytes a read, as a slow pipe does.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

#[derive(Clone, Default)]
struct Output(Arc<Mutex<Vec<u8>>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A case is a line or a JSON object, and its answer is its first characters. One with a `!` is bad.
fn echo(list: &mut List, lines: &mut Lines, out: &mut Sink) -> Answered {
    if !lines.skip_blank() {
        return Ok(list.check_closed(lines).map(|()| 0)?);
    }
    let Some(line) = lines.peek()? else { return Ok(0) };
    if list.take_mark(lines)? {
        return Ok(0);
    }
    let text = if list.is_open() || line.first() == Some(b'{') {
        list.take_case(lines)?.text().to_owned()
    } else {
        lines.next_line()?;
        line.chars().map(|(_, c)| c).collect()
    };
    if text.contains('!') {
        return Err(line.error_at(0, "bad").into());
    }
    writeln!(out, "{text:.20}")?;
    Ok(1)
}

fn printed(input: &[u8], at_a_time: usize, answer: impl FnOnce(Stream) -> Result<u64, Error>) -> String {
    let output = Output::default();
    let stream = Stream::new(Trickle(Cursor::new(input.into()), at_a_time), output.clone(), "a case");
    let stream = stream.with_more_waiting(|| true);
    answer(stream.keep_going(|bad, out| writeln!(out, "{} after {:.3}", bad.error, bad.excerpt.before)))
        .unwrap();
    String::from_utf8(output.0.lock().unwrap().clone()).unwrap()
}

fn in_turn(input: &[u8], at_a_time: usize) -> String {
    let mut list = List::default();
    printed(input, at_a_time, |stream| stream.answer_in_turn(|lines, out| echo(&mut list, lines, out)))
}

#[test]
fn every_encoding_and_line_end_reads_the_same_however_it_arrives() {
    for line_end in ["\n", "\r\n", "\r"] {
        let saved = "Zoë\n\n🎲 b\n!".replace('\n', line_end);
        let marked = format!("\u{feff}{saved}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for bytes in [saved.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            for at_a_time in 1..12 {
                assert_eq!(in_turn(&bytes, at_a_time), "Zoë\n🎲 b\nline 4, column 1: bad after \n");
            }
        }
    }
}

#[test]
fn a_line_may_reach_the_limit_and_not_pass_it() {
    let run = |line: String| in_turn(format!("a\n{line}\n!\n").as_bytes(), usize::MAX);
    let around = |line: &str| format!("a\n{line}\nline 3, column 1: bad after \n");
    assert_eq!(run("x".repeat(MAX_BYTES)), around(&"x".repeat(20)));
    for length in [MAX_BYTES + 1, 2 * MAX_BYTES + 5] {
        assert_eq!(
            run("x".repeat(length)),
            around("line 2, column 1: one line may take at most 16 MiB after ")
        );
    }
    assert_eq!(
        run("x,".repeat(MAX_BYTES)),
        around("line 2, column 1: one case may take at most 16 MiB after ")
    );
}

#[test]
fn small_blocks_and_guesses_change_nothing() {
    let usual = ["{},", "{\"é\": [1, {}]}, ", "{\"a\": \",{\"},", "{\n\"b\": 1\n},\n", "{\"!\": 1},"];
    let odd = ["[", "]", "\n", "\n[", "]\n", "{", "}", ",", " ", "#", "a,b\n", "\"", "```", "{}\n", "[]\n"];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..4000 {
        let mut text = String::from(["", "["][rng.usize(..2)]);
        let oddness = rng.u8(..);
        for _ in 0..rng.usize(..80) {
            text += if rng.u8(..) < oddness { rng.choice(odd) } else { rng.choice(usual) }.unwrap();
        }
        let size = rng.usize(4..100);
        let in_blocks = printed(text.as_bytes(), usize::MAX, |stream| {
            stream.answer_in_small_blocks(size, List::default(), echo)
        });
        assert_eq!(in_blocks, in_turn(text.as_bytes(), usize::MAX), "{text:?} in blocks of {size}");
    }
}
