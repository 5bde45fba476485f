//! From the bytes of a file, however it was saved, to blocks of lines in UTF-8 that end in LF.

use std::io::{self, Read};

use niblick_text::MAX_BYTES;

use crate::line_ends::LineEnds;

/// Large enough to make system calls rare, small enough to stay in a core's cache.
pub const LARGE_BLOCK: usize = 192 << 10;

/// Whole lines, or a part of one long line.
#[derive(Default)]
pub struct Block {
    /// Never shrinks, so that it is zeroed only once.
    buffer: Vec<u8>,
    length: usize,
    pub kind: Kind,
    /// Whether another block is known to follow without waiting.
    pub is_followed: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// It ends with a line end, or with a comma in a long line, which may be a JSON list.
    #[default]
    Middle,
    Last,
    /// It is just the start of one line that is over the limit, and has no comma to cut it at.
    Overlong,
}

impl Block {
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// Room for `count` more bytes.
    fn spare(&mut self, count: usize) -> &mut [u8] {
        let end = self.length + count;
        self.buffer.resize(self.buffer.len().max(end), 0);
        &mut self.buffer[self.length..end]
    }
}

pub struct Blocks {
    bytes: Box<dyn Read + Send>,
    /// Tells whether more input is waiting, which on a pipe may take a moment.
    pub more_waiting: fn() -> bool,
    /// A line is handed over in parts when this much of it has come.
    pub long_line: usize,
    line_ends: LineEnds,
    /// What was read beyond the last block.
    unfinished: Vec<u8>,
    ended: bool,
}

impl Blocks {
    pub fn new(bytes: impl Read + Send + 'static) -> Self {
        Self {
            bytes: Box::new(niblick_text::utf8(bytes)),
            more_waiting: || false,
            long_line: 32 << 10,
            line_ends: LineEnds::default(),
            unfinished: Vec::new(),
            ended: false,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Fills the block with about `quota` bytes at most. It waits for one line, and never for more.
    pub fn read(&mut self, block: &mut Block, quota: usize) -> io::Result<()> {
        block.length = 0;
        block.kind = Kind::Middle;
        block.is_followed = false;
        block.spare(self.unfinished.len()).copy_from_slice(&self.unfinished);
        block.length = self.unfinished.len();
        self.unfinished.clear();

        let mut searched = 0;
        let mut comma = None;
        loop {
            self.read_more(block, quota.max(block.length.min(LARGE_BLOCK)))?;
            let unsearched = &block.text()[searched..];
            let after = |at: usize| searched + at + 1;
            let first_end = memchr::memchr(b'\n', unsearched).map_or(block.length, |at| searched + at);
            if first_end > MAX_BYTES {
                self.cut(block, MAX_BYTES);
                block.kind = Kind::Overlong;
                return Ok(());
            }
            if self.ended {
                block.kind = Kind::Last;
                return Ok(());
            }
            let line_end = memchr::memrchr(b'\n', unsearched).map(after);
            if line_end.is_none() {
                comma = memchr::memrchr(b',', unsearched).map(after).or(comma);
            }
            if let Some(end) = line_end.or(comma.filter(|_| block.length >= self.long_line)) {
                self.cut(block, end);
                return Ok(());
            }
            searched = block.length;
        }
    }

    /// Notes in the block just read whether more input is waiting.
    pub fn look_ahead(&self, block: &mut Block) {
        block.is_followed = !self.ended && (self.more_waiting)();
    }

    fn cut(&mut self, block: &mut Block, end: usize) {
        self.unfinished.extend_from_slice(&block.text()[end..]);
        block.length = end;
    }

    fn read_more(&mut self, block: &mut Block, quota: usize) -> io::Result<()> {
        // With room for any character, the decoder holds none back.
        let spare = block.spare(quota.max(4));
        let read = loop {
            match self.bytes.read(spare) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        self.ended = !matches!(read, Ok(1..));
        let count = self.line_ends.normalize(&mut spare[..read?]);
        block.length += count;
        Ok(())
    }
}
