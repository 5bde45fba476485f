//! From the bytes of a file, however it was saved, to blocks of whole lines in UTF-8 that end in LF.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use encoding_rs::{Decoder, Encoding, UTF_8};
use niblick_text::MAX_BYTES;

use crate::progress::Meter;

/// Large enough to make system calls rare, small enough to stay in a core's cache.
pub const LARGE_BLOCK: usize = 192 << 10;

/// Whole lines. Only the last block may lack a final line end.
#[derive(Default)]
pub struct Block {
    /// Never shrinks, so that it is zeroed only once.
    buffer: Vec<u8>,
    length: usize,
    bytes_read: u64,
    last: bool,
    overlong: bool,
    followed: bool,
}

impl Block {
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    pub fn is_last(&self) -> bool {
        self.last
    }

    /// Whether the block is just the start of one line that is over the limit.
    pub fn is_overlong(&self) -> bool {
        self.overlong
    }

    /// Whether another block is known to follow without waiting. See [`Source::look_ahead`].
    pub fn is_followed(&self) -> bool {
        self.followed
    }

    /// Room for `count` more bytes.
    fn spare(&mut self, count: usize) -> &mut [u8] {
        let end = self.length + count;
        self.buffer.resize(self.buffer.len().max(end), 0);
        &mut self.buffer[self.length..end]
    }

    fn push(&mut self, bytes: &[u8]) {
        self.spare(bytes.len()).copy_from_slice(bytes);
        self.length += bytes.len();
    }

    /// Removes the bytes from `start` up to `end`.
    fn remove(&mut self, start: usize, end: usize) {
        self.buffer.copy_within(end..self.length, start);
        self.length -= end - start;
    }
}

pub struct Source {
    name: String,
    size: Option<u64>,
    is_stdin: bool,
    bytes: Box<dyn Read + Send>,
    /// Whether the start of the file has been searched for a byte-order mark.
    sniffed: bool,
    utf16: Option<Decoder>,
    after_cr: bool,
    /// The start of a line whose end has not been read.
    unfinished: Vec<u8>,
    /// Whether the rest of an overlong line is still to be dropped.
    dropping: bool,
    ended: bool,
}

impl Source {
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return Ok(Self { is_stdin: true, ..Self::new("<stdin>".into(), None, Box::new(io::stdin())) });
        };
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Ok(Self::new(path.display().to_string(), size, Box::new(file)))
    }

    fn new(name: String, size: Option<u64>, bytes: Box<dyn Read + Send>) -> Self {
        let (is_stdin, sniffed, after_cr, unfinished, dropping, ended) = Default::default();
        Self { name, size, is_stdin, bytes, sniffed, utf16: None, after_cr, unfinished, dropping, ended }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn size(&self) -> Option<u64> {
        self.size
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Fills the block with about `quota` bytes at most. It waits for one line, and never for more.
    pub fn read(&mut self, block: &mut Block, quota: usize, meter: &Meter) -> anyhow::Result<()> {
        (block.length, block.bytes_read, block.overlong, block.followed) = (0, 0, false, false);
        block.push(&std::mem::take(&mut self.unfinished));
        let mut searched = 0;
        loop {
            let start = block.length;
            let read = meter.waiting(|| self.read_more(block, quota.max(start.min(LARGE_BLOCK))));
            self.ended = read.is_err() || self.ended;
            read.with_context(|| format!("cannot read {}", self.name))?;
            self.mend_line_ends(block, start);
            let unsearched = &block.text()[searched..];
            let first_end = memchr::memchr(b'\n', unsearched).map(|at| searched + at);
            if self.dropping {
                self.dropping = first_end.is_none();
                block.remove(0, first_end.map_or(block.length, |at| at + 1));
            } else if first_end.unwrap_or(block.length) > MAX_BYTES {
                self.unfinished = block.text()[MAX_BYTES..].to_vec();
                (block.length, block.overlong, self.dropping) = (1024, true, true);
                break;
            }
            if self.ended {
                break;
            }
            if let Some(at) = memchr::memrchr(b'\n', &block.text()[searched..]) {
                self.unfinished = block.text()[searched + at + 1..].to_vec();
                block.length = searched + at + 1;
                break;
            }
            searched = block.length;
        }
        block.last = self.ended;
        Ok(())
    }

    /// Notes in the block just read whether more input is waiting, which on a pipe may take a moment.
    pub fn look_ahead(&self, block: &mut Block) {
        block.followed = !self.ended && (self.size.is_some() || self.is_stdin && stdin_has_more());
    }

    /// Reads once, and adds what came to the block as UTF-8.
    fn read_more(&mut self, block: &mut Block, quota: usize) -> io::Result<()> {
        let spare = block.spare(quota.max(4));
        let mut count = 0;
        // A byte-order mark may arrive a byte at a time.
        while !self.ended && (count == 0 || !self.sniffed && count < 3 && !spare[0].is_ascii()) {
            match self.bytes.read(&mut spare[count..]) {
                Ok(more) => (count, self.ended) = (count + more, more == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let mut mark = 0;
        if !std::mem::replace(&mut self.sniffed, true)
            && let Some((encoding, length)) = Encoding::for_bom(&spare[..count])
        {
            self.utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
            mark = length;
        }
        if let Some(decoder) = &mut self.utf16 {
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(count).unwrap_or(0));
            let _ = decoder.decode_to_string(&spare[mark..count], &mut text, self.ended);
            block.push(text.as_bytes());
        } else {
            block.length += count;
            if mark > 0 {
                block.remove(0, mark);
            }
        }
        block.bytes_read += count as u64;
        Ok(())
    }

    /// Turns CRLF and CR into LF from `start` on. A CR ends its line at once, so a pipe need not wait.
    fn mend_line_ends(&mut self, block: &mut Block, start: usize) {
        let (mut from, mut to) = (start, start);
        while from < block.length {
            from += usize::from(std::mem::take(&mut self.after_cr) && block.buffer[from] == b'\n');
            let cr = memchr::memchr(b'\r', &block.text()[from..]);
            let count = cr.map_or(block.length - from, |at| at + 1);
            if from != to {
                block.buffer.copy_within(from..from + count, to);
            }
            (from, to) = (from + count, to + count);
            if cr.is_some() {
                (block.buffer[to - 1], self.after_cr) = (b'\n', true);
            }
        }
        block.length = to;
    }
}

#[cfg(unix)]
fn stdin_has_more() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let moment = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&moment)) == Ok(1)
}

#[cfg(not(unix))]
fn stdin_has_more() -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives at most so many bytes a read, as a slow pipe does.
    struct Trickle(io::Cursor<Vec<u8>>, usize);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = buffer.len().min(self.1);
            self.0.read(&mut buffer[..count])
        }
    }

    fn text(bytes: &[u8], at_a_time: usize) -> String {
        let mut source =
            Source::new(String::new(), None, Box::new(Trickle(io::Cursor::new(bytes.into()), at_a_time)));
        let (mut block, mut text) = (Block::default(), String::new());
        while !block.is_last() {
            source.read(&mut block, LARGE_BLOCK, &Meter::default()).unwrap();
            assert!(block.is_overlong() || block.is_last() || block.text().ends_with(b"\n"));
            text += if block.is_overlong() { "(long)\n" } else { str::from_utf8(block.text()).unwrap() };
        }
        text
    }

    #[test]
    fn every_encoding_and_line_end_reads_the_same_however_it_arrives() {
        let plain = "Zoë\n\n🎲 b\nc";
        for line_end in ["\n", "\r\n", "\r"] {
            let saved = plain.replace('\n', line_end);
            let marked = format!("\u{feff}{saved}");
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
            for bytes in
                [saved.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
            {
                (1..12).for_each(|at_a_time| assert_eq!(text(&bytes, at_a_time), plain));
            }
        }
    }

    #[test]
    fn a_line_may_reach_the_limit_and_not_pass_it() {
        let file = |length: usize| format!("a\n{}\nb\n", "x".repeat(length));
        assert!(text(file(MAX_BYTES).as_bytes(), usize::MAX) == file(MAX_BYTES));
        for length in [MAX_BYTES + 1, MAX_BYTES + 3 * LARGE_BLOCK] {
            assert_eq!(text(file(length).as_bytes(), usize::MAX), "a\n(long)\nb\n");
        }
    }
}
