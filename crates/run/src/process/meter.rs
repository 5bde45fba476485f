//! Holding a run to its limits of time and memory.

use std::time::{Duration, Instant};

use super::{End, Execution, Limits, Output};
use crate::environment::JAVA_NOTICE;
use crate::system::{Exit, Sample};

/// However busy the machine is, a run gets no more than this many times its wall time.
const PATIENCE: u32 = 10;

pub(super) struct Meter<'a> {
    limits: &'a Limits,
    start: Instant,
    /// The wall time and the processor time at the last sample.
    last: Option<(Duration, Duration)>,
    processor: Duration,
    /// The time in which none of its threads wanted a processor.
    idle: Duration,
    memory: Option<u64>,
    /// A bit for each of the last samples, set if it was waiting to read.
    reading: u16,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            start: Instant::now(),
            last: None,
            processor: Duration::ZERO,
            idle: Duration::ZERO,
            memory: None,
            reading: 0,
        }
    }

    /// The limit that the run has passed, if any.
    pub fn measure(&mut self, sample: Option<Sample>) -> Option<End> {
        let wall = self.start.elapsed();
        let Some(sample) = sample else { return (wall > self.limits.wall).then_some(End::Timeout) };
        // A process that serves many runs has used time before this one.
        let (last_wall, last_processor) =
            self.last.unwrap_or((Duration::ZERO, sample.processor.saturating_sub(wall)));
        self.processor += sample.processor.saturating_sub(last_processor);
        if !sample.runnable {
            self.idle += wall - last_wall;
        }
        self.reading = self.reading << 1 | u16::from(sample.reading && !sample.runnable);
        self.last = Some((wall, sample.processor));
        self.memory = self.memory.max(Some(sample.memory));

        // What the wall time would be if the run had the machine to itself.
        let alone = wall.min(self.processor + self.idle);
        let late = alone > self.limits.wall || wall > self.limits.wall.saturating_mul(PATIENCE);
        self.breach(Some(self.processor), self.memory).or(late.then_some(End::Timeout))
    }

    fn breach(&self, processor: Option<Duration>, memory: Option<u64>) -> Option<End> {
        if self.limits.memory.is_some() && memory > self.limits.memory {
            return Some(End::MemoryLimit);
        }
        (self.limits.processor.is_some() && processor > self.limits.processor)
            .then_some(End::ProcessorTimeout)
    }

    pub fn conclude(self, exit: Exit, breach: Option<End>, stdout: Output, mut stderr: Vec<u8>) -> Execution {
        let sampled = self.last.map(|_| self.processor);
        // The figures of a killed process miss its children, and a server's cover all its runs.
        let processor =
            if breach.is_some() { sampled.or(exit.processor) } else { exit.processor.or(sampled) };
        let memory = self.memory.max(exit.memory);
        let mut end = breach.or(self.breach(processor, memory)).unwrap_or(exit.status.into());

        if stderr.starts_with(JAVA_NOTICE) {
            stderr.drain(..memchr::memchr(b'\n', &stderr).map_or(stderr.len(), |end| end + 1));
        }
        // The JVM keeps within the limit, and says when that is not enough.
        let heap_is_full = || memchr::memmem::find(&stderr, b"OutOfMemoryError: Java heap space").is_some();
        if matches!(end, End::Status(1..)) && self.limits.memory.is_some() && heap_is_full() {
            end = End::MemoryLimit;
        }
        Execution {
            stdout,
            stderr,
            end,
            wall: self.start.elapsed(),
            processor,
            memory,
            was_reading: self.reading.count_ones() >= u16::BITS / 2,
            warm: false,
            files: Vec::new(),
        }
    }
}
