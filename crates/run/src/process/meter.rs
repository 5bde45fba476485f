//! Holding a run to its limits of time and memory.

use std::time::{Duration, Instant};

use niblick_base::{Data, End, Execution, Limits, Usage};

use super::sanitizer;
use crate::environment::{JAVA_NOTICE, SANITIZER_STATUS};
use crate::sandbox::{DISK_LIMIT, PROCESS_LIMIT, THREAD_LIMIT};
use crate::system::{Exit, Sample, Status};

/// However busy the machine is, a run is ended after this many times its wall-time limit.
const PATIENCE: u32 = 10;

/// The memory limit applies to a JVM's heap. The JVM may use this much more for its own code and its stacks.
const JAVA_ALLOWANCE: u64 = 256 << 20;

/// The signal that ends a process whose file grows past the kernel's limit.
const SIGXFSZ: i32 = 25;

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
    is_java: bool,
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
            is_java: false,
        }
    }

    /// Whether it has lasted long enough to be sampled.
    pub fn has_sampled(&self) -> bool {
        self.last.is_some()
    }

    /// The limit that the run has passed, if any.
    pub fn measure(&mut self, sample: Option<Sample>, stderr: &[u8]) -> Option<End> {
        self.is_java = stderr.starts_with(JAVA_NOTICE.as_bytes());
        let wall = self.start.elapsed();
        let Some(sample) = sample else {
            return (wall > self.limits.wall).then_some(End::Timeout(self.limits.wall));
        };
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
        let crowded = sample.are_too_many.then_some(End::ProcessLimit(PROCESS_LIMIT, THREAD_LIMIT));
        crowded
            .or(self.breach(Some(self.processor), self.memory))
            .or(late.then_some(End::Timeout(self.limits.wall)))
    }

    fn breach(&self, processor: Option<Duration>, memory: Option<u64>) -> Option<End> {
        let allowance = if self.is_java { JAVA_ALLOWANCE } else { 0 };
        let memory = self.limits.memory.filter(|limit| memory > Some(limit.saturating_add(allowance)));
        let processor = self.limits.processor.filter(|&limit| processor > Some(limit));
        memory.map(End::MemoryLimit).or(processor.map(End::ProcessorTimeout))
    }

    pub fn conclude(
        mut self,
        exit: Exit,
        breach: Option<End>,
        stdout: Data,
        mut stderr: String,
    ) -> Execution {
        self.is_java = stderr.starts_with(JAVA_NOTICE);
        if self.is_java {
            stderr.drain(..stderr.find('\n').map_or(stderr.len(), |end| end + 1));
        }
        let sampled = self.last.map(|_| self.processor);
        // The figures of a killed process miss its children, and a server's cover all its runs.
        let processor =
            if breach.is_some() { sampled.or(exit.processor) } else { exit.processor.or(sampled) };
        let memory = self.memory.max(exit.memory);
        Execution {
            end: breach.or(self.breach(processor, memory)).unwrap_or_else(|| self.end(exit.status, &stderr)),
            stdout,
            stderr,
            usage: Usage { wall: self.start.elapsed(), processor, memory },
            was_reading: self.reading.count_ones() >= u16::BITS / 2,
            ..Execution::default()
        }
    }

    /// How a run ended that we did not stop.
    fn end(&self, status: Status, stderr: &str) -> End {
        match status {
            Status::Code(0) => End::Success,
            Status::Code(code) => {
                // The JVM keeps within the limit, and says when that is not enough.
                let full_heap =
                    self.limits.memory.filter(|_| stderr.contains("OutOfMemoryError: Java heap space"));
                let finding = sanitizer::finding(stderr).filter(|_| code == SANITIZER_STATUS);
                full_heap.map(End::MemoryLimit).or(finding.map(End::Sanitizer)).unwrap_or(End::Status(code))
            }
            Status::Signal(SIGXFSZ) => End::DiskLimit(DISK_LIMIT),
            Status::Signal(number) => End::Signal(number),
        }
    }
}
