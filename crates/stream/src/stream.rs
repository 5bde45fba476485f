use std::io::{self, Read, Write};

use niblick_text::Lines;

use crate::blocks::{Block, Blocks, Kind, LARGE_BLOCK};
use crate::error::{Answered, BadCase, Error};
use crate::feeder::Feeder;
use crate::parallel::Job;
use crate::sink::Sink;

/// An input of cases, and the output for their answers. Each way to answer it gives the count of bad cases.
pub struct Stream {
    blocks: Blocks,
    feeder: Feeder,
}

impl Stream {
    /// `noun` is what the input should hold, as in "a board".
    pub fn new(
        input: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
        noun: &'static str,
    ) -> Self {
        Self { blocks: Blocks::new(input), feeder: Feeder::new(Sink::new(Box::new(output)), noun) }
    }

    /// Goes on after a bad case, for which `in_place` writes what stands in place of an answer.
    pub fn keep_going(
        mut self,
        in_place: impl FnMut(&BadCase, &mut Sink) -> io::Result<()> + Send + 'static,
    ) -> Self {
        self.feeder.keep_going = Some(Box::new(in_place));
        self
    }

    /// Gives a way to ask whether more input is waiting. Without one, a long case is tried anew for each block.
    pub fn with_more_waiting(mut self, more_waiting: fn() -> bool) -> Self {
        self.blocks.more_waiting = more_waiting;
        self
    }

    /// Answers every case on so many threads, or on all cores. Besides its `reader`, the step may keep no state
    /// and do nothing but write, since a thread that works ahead may have its work thrown away.
    pub fn answer<R, S>(self, threads: Option<usize>, reader: R, step: S) -> Result<u64, Error>
    where
        R: Clone + PartialEq + Send + 'static,
        S: Fn(&mut R, &mut Lines, &mut Sink) -> Answered + Send + Sync + 'static,
    {
        Job::new(self.blocks, self.feeder, reader.clone(), step).run(threads, reader)
    }

    /// Answers every case on this thread, for steps that depend on the cases before them or act on the world.
    pub fn answer_in_turn(
        mut self,
        mut step: impl FnMut(&mut Lines, &mut Sink) -> Answered,
    ) -> Result<u64, Error> {
        let mut block = Block::default();
        // A short input is done before a large block would be zeroed.
        let mut quota = 4 << 10;
        while block.kind != Kind::Last {
            self.blocks.read(&mut block, quota).map_err(Error::Read)?;
            quota = LARGE_BLOCK.min(quota + block.text().len());
            if self.feeder.is_in_long_case() {
                self.blocks.look_ahead(&mut block);
            }
            self.feeder.feed(&block, 0, &mut step)?;
        }
        Ok(self.feeder.bad_cases())
    }

    /// Answers as two threads would, but on this one and in blocks of about `size` bytes. Tests and fuzzers reach
    /// every path with it on short inputs, the same way each time.
    pub fn answer_in_small_blocks<R, S>(mut self, size: usize, reader: R, step: S) -> Result<u64, Error>
    where
        R: Clone + PartialEq,
        S: Fn(&mut R, &mut Lines, &mut Sink) -> Answered,
    {
        self.blocks.long_line = size;
        self.feeder.long_case = 2 * size;
        Job::new(self.blocks, self.feeder, reader.clone(), step).simulate(size, reader)
    }
}
