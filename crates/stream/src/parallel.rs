//! Answers a stream on many threads without knowing where its cases begin.
//!
//! Each thread takes the next block and *guesses*: that the reader will be in the state it last saw, and that
//! the first place from which a case can be read starts one. It answers from there until anything goes wrong.
//! When its turn comes, the feeder reads up to that place for real. If it arrives between cases and in that
//! state, the answers stand; otherwise the feeder answers the block itself. A wrong guess costs only time.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use niblick_text::{Lines, Stop};

use crate::blocks::{Block, Blocks, Kind, LARGE_BLOCK};
use crate::error::{Answered, Error, Halt};
use crate::feeder::Feeder;
use crate::sink::Sink;
use crate::spin::spin;
use crate::ticket_lock::TicketLock;

/// Work that is worth starting threads for.
const WORTH_SHARING: Duration = Duration::from_micros(500);
/// Blocks grow while they take less than this, and shrink when they take ten times as long.
const QUICK_BLOCK: Duration = Duration::from_millis(5);
const SMALL_BLOCK: usize = 256;
/// What all threads together may hold of the input, and again of the output.
const MEMORY: usize = 6 << 20;
/// How many lines into a block of text the first case is looked for.
const GUESSED_LINES: usize = 48;

/// What the threads share.
pub struct Job<R, S> {
    /// With the ticket for the next block.
    blocks: Mutex<(Blocks, u64)>,
    feeder: TicketLock<(Feeder, R)>,
    quota: AtomicUsize,
    in_long_case: AtomicBool,
    step: S,
}

/// One thread's share of the memory, and the reader's state when the thread last had its turn.
struct Worker<R> {
    block: Block,
    /// `None` for a thread that works alone, and has no need to guess.
    answers: Option<Sink>,
    max_quota: usize,
    reader: R,
}

/// A part of a block that was answered ahead of its turn, and the reader's state after it.
struct Guess<R> {
    bytes: Range<usize>,
    line_ends: usize,
    reader: R,
}

enum Worked {
    For(Duration),
    /// With the count of bad cases, on the thread that had the last block.
    Done(Option<u64>),
}

impl<R> Worker<R> {
    /// One of several, which may hold `share` bytes of input and again of output.
    fn sharing(share: usize, reader: R) -> Self {
        Self { block: Block::default(), answers: Some(Sink::holding(share)), max_quota: share, reader }
    }
}

impl<R, S> Job<R, S>
where
    R: Clone + PartialEq,
    S: Fn(&mut R, &mut Lines, &mut Sink) -> Answered,
{
    pub fn new(blocks: Blocks, feeder: Feeder, reader: R, step: S) -> Self {
        Self {
            blocks: Mutex::new((blocks, 0)),
            feeder: TicketLock::new((feeder, reader)),
            quota: AtomicUsize::new(SMALL_BLOCK),
            in_long_case: AtomicBool::new(false),
            step,
        }
    }

    pub fn run(self, mut threads: Option<usize>, reader: R) -> Result<u64, Error>
    where
        R: Send + 'static,
        S: Send + Sync + 'static,
    {
        // Counting the cores reads several files, so it waits until there is work to share.
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let mut alone = Worker { answers: None, ..Worker::sharing(MEMORY, reader) };
        let mut worked = Duration::ZERO;
        while worked < WORTH_SHARING || *threads.get_or_insert_with(cores) == 1 {
            match self.work(&mut alone)? {
                Worked::For(time) => worked += time,
                Worked::Done(bad_cases) => return Ok(bad_cases.unwrap_or(0)),
            }
        }

        // The threads are not joined: after an error one of them may be waiting on a pipe for good.
        let threads = threads.unwrap_or(1);
        let job = Arc::new(self);
        let (report, reports) = mpsc::channel();
        for _ in 0..threads {
            let job = Arc::clone(&job);
            let report = report.clone();
            let mut worker = Worker::sharing(MEMORY / threads, alone.reader.clone());
            // If a thread cannot start, the others do its share.
            let _ = thread::Builder::new()
                .spawn(move || job.finish(&mut worker).transpose().map(|end| report.send(end)));
        }
        drop(report);
        reports.recv().unwrap_or_else(|_| job.finish(&mut alone).map(Option::unwrap_or_default))
    }

    /// Lets two workers take turns on this thread, with blocks of one size.
    pub fn simulate(self, size: usize, reader: R) -> Result<u64, Error> {
        let mut worker = Worker::sharing(4 * size, reader.clone());
        let mut other = Worker::sharing(4 * size, reader);
        loop {
            self.quota.store(size, Relaxed);
            if let Worked::Done(bad_cases) = self.work(&mut worker)? {
                return Ok(bad_cases.unwrap_or(0));
            }
            std::mem::swap(&mut worker, &mut other);
        }
    }

    fn finish(&self, worker: &mut Worker<R>) -> Result<Option<u64>, Error> {
        loop {
            if let Worked::Done(bad_cases) = self.work(worker)? {
                return Ok(bad_cases);
            }
        }
    }

    /// Reads one block, answers it, and writes the answers when their turn comes.
    fn work(&self, worker: &mut Worker<R>) -> Result<Worked, Error> {
        let quota = self.quota.load(Relaxed).min(worker.max_quota);
        let (ticket, read) = {
            let wait = || self.blocks.lock().unwrap_or_else(PoisonError::into_inner);
            let (blocks, next) = &mut *spin(|| self.blocks.try_lock().ok()).unwrap_or_else(wait);
            if blocks.has_ended() {
                return Ok(Worked::Done(None));
            }
            *next += 1;
            let read = blocks.read(&mut worker.block, quota);
            if self.in_long_case.load(Relaxed) {
                blocks.look_ahead(&mut worker.block);
            }
            (*next - 1, read)
        };
        let start = Instant::now();
        let mut overflowed = false;
        let is_worth_guessing =
            read.is_ok() && !worker.block.is_followed && worker.block.kind != Kind::Overlong;
        let guess = if is_worth_guessing { self.guess(worker, &mut overflowed) } else { None };
        let bad_cases = self.feeder.with(ticket, |(feeder, reader)| {
            read.map_err(Error::Read)?;
            self.hand_in(worker, guess, feeder, reader)?;
            self.in_long_case.store(feeder.is_in_long_case(), Relaxed);
            Ok(feeder.bad_cases())
        })?;

        // Answers that overflow their buffer are worked out again on one thread, so an overflow also halves the
        // blocks.
        let time = start.elapsed();
        if overflowed || time > 10 * QUICK_BLOCK && !self.in_long_case.load(Relaxed) {
            self.quota.store((quota / 2).max(16), Relaxed);
        } else if time < QUICK_BLOCK {
            self.quota.store((quota * 2).min(LARGE_BLOCK), Relaxed);
        }
        let is_done = bad_cases.is_none() || worker.block.kind == Kind::Last;
        Ok(if is_done { Worked::Done(bad_cases) } else { Worked::For(time) })
    }

    fn guess(&self, worker: &mut Worker<R>, overflowed: &mut bool) -> Option<Guess<R>> {
        let answers = worker.answers.as_mut()?;
        let text = worker.block.text();
        for start in likely_starts(text) {
            let mut lines = Lines::part(&text[start..], 0, false);
            let mut reader = worker.reader.clone();
            let mut guess = None;
            let mut written = 0;
            answers.buffer().clear();
            let halt = loop {
                match (self.step)(&mut reader, &mut lines, answers) {
                    // Only the feeder can drop the rest of an open line.
                    Ok(_)
                        if lines.rest().is_empty()
                            && lines.offset_in_line() == 0
                            && !text.ends_with(b"\n") =>
                    {
                        break Stop::Starved.into();
                    }
                    Ok(0) if guess.is_none() => {}
                    Ok(_) => {
                        let bytes = start..text.len() - lines.rest().len();
                        guess = Some(Guess { bytes, line_ends: lines.number(), reader: reader.clone() });
                        written = answers.buffer().len();
                    }
                    Err(halt) => break halt,
                }
                if lines.rest().is_empty() {
                    break Stop::Starved.into();
                }
            };
            *overflowed = answers.is_full();
            answers.buffer().truncate(written);
            // A case or an answer that is too long for the block would be too long from the next place too.
            if guess.is_some() || !matches!(halt, Halt::Reading(Stop::Bad(_))) {
                return guess;
            }
        }
        None
    }

    fn hand_in(
        &self,
        worker: &mut Worker<R>,
        guess: Option<Guess<R>>,
        feeder: &mut Feeder,
        reader: &mut R,
    ) -> Result<(), Error> {
        let text = worker.block.text();
        let mut done = 0;
        if let (Some(guess), Some(answers)) = (guess, &mut worker.answers) {
            done = guess.bytes.start;
            feeder.feed_text(&text[..done], false, &mut |lines, out| (self.step)(reader, lines, out))?;
            if feeder.is_between_cases() && *reader == worker.reader {
                done = guess.bytes.end;
                *reader = guess.reader;
                feeder.adopt(&text[guess.bytes], guess.line_ends, answers.buffer())?;
            }
        }
        feeder.feed(&worker.block, done, &mut |lines, out| (self.step)(reader, lines, out))?;
        worker.reader = reader.clone();
        Ok(())
    }
}

/// Where a case may start: at each JSON object that is no key's value or, if there is none, on the first lines.
fn likely_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    let after_indent =
        |brace| text[..brace].iter().rposition(|byte| !b" \t".contains(byte)).map_or(0, |at| at + 1);
    let starts = memchr::memchr_iter(b'{', text).map(after_indent);
    let mut objects = starts.filter(|&start| matches!(text[..start], [] | [.., b'\n' | b','])).peekable();
    let lines = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text).map(|end| end + 1));
    let count = if objects.peek().is_some() { 0 } else { GUESSED_LINES };
    objects.chain(lines.take(count))
}
