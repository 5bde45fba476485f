//! Answers a stream on many threads without knowing where its cases begin.
//!
//! Each thread takes the next block and *guesses*: that the reader will be in the state it last saw, and that
//! the first line from which a case can be read starts one. It answers from there until anything goes wrong.
//! When its turn comes, the stream reads up to that line for real. If it arrives between cases and in that
//! state, the answers stand; otherwise the stream answers the block itself. A wrong guess costs only time.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::Context;
use niblick_text::Lines;

use super::source::{Block, LARGE_BLOCK, Source};
use super::stream::Stream;
use super::{Answered, Input, Sink};
use crate::common::Status;
use crate::progress::Meter;
use crate::turns::Turns;

/// Work that is worth starting threads for. A fuzzer's short inputs must reach the threads too.
const WORTH_SHARING: Duration = Duration::from_micros(if cfg!(fuzzing) { 0 } else { 500 });
/// Blocks grow while they take less than this, and shrink when they take ten times as long.
const QUICK_BLOCK: Duration = Duration::from_millis(5);
const SMALL_BLOCK: usize = if cfg!(fuzzing) { 16 } else { 256 };
/// What all threads together may hold of the input, and again of the output.
const MEMORY: usize = 6 << 20;
/// How many lines into a block the first case is looked for.
const GUESSES: usize = 48;

struct Crew<R, S> {
    /// The source, and the turn of its next block.
    source: Mutex<(Source, u64)>,
    turns: Turns<(Stream, R)>,
    quota: AtomicUsize,
    in_long_case: AtomicBool,
    meter: Meter,
    step: S,
}

/// One thread's share of the memory, and the reader's state when the thread last had its turn.
struct Hand<R> {
    block: Block,
    /// `None` for a thread that works alone, and has no need to guess.
    answers: Option<Sink>,
    max_quota: usize,
    overflowed: bool,
    reader: R,
}

/// Whole lines of a block that were answered ahead of their turn.
struct Ahead<R> {
    bytes: std::ops::Range<usize>,
    lines: usize,
    reader: R,
}

enum Worked {
    For(Duration),
    /// With the status on the thread that had the last block.
    Done(Option<Status>),
}

pub fn answer<R, S>(input: Input, reader: R, step: S) -> anyhow::Result<Status>
where
    R: Clone + PartialEq + Send + 'static,
    S: Fn(&mut R, &mut Lines, &mut Sink) -> Answered + Send + Sync + 'static,
{
    let Input { source, stream, progress, common } = input;
    let crew = Arc::new(Crew {
        source: Mutex::new((source, 0)),
        turns: Turns::new((stream, reader.clone())),
        quota: AtomicUsize::new(SMALL_BLOCK),
        in_long_case: AtomicBool::new(false),
        meter: progress.clone(),
        step,
    });
    let mut alone =
        Hand { block: Block::default(), answers: None, overflowed: false, max_quota: LARGE_BLOCK, reader };
    let (mut worked, mut threads) = (Duration::ZERO, None);
    while worked < WORTH_SHARING || *threads.get_or_insert_with(|| common.threads()) == 1 {
        match crew.work(&mut alone)? {
            Worked::For(time) => worked += time,
            Worked::Done(status) => return Ok(status.unwrap_or(Status::Done)),
        }
    }

    // The threads are not joined: after an error one of them may be waiting on a pipe for good.
    let (threads, (report, reports)) = (threads.unwrap_or(1), mpsc::channel());
    for _ in 0..threads {
        let (crew, report, share) = (Arc::clone(&crew), report.clone(), MEMORY / threads);
        let (answers, reader) = (Some(Sink::holding(share)), alone.reader.clone());
        let mut hand = Hand {
            block: Block::default(),
            answers,
            overflowed: false,
            max_quota: share.min(LARGE_BLOCK),
            reader,
        };
        let work = move || loop {
            match crew.work(&mut hand) {
                Ok(Worked::For(_)) => {}
                Ok(Worked::Done(None)) => return,
                Ok(Worked::Done(Some(status))) => return drop(report.send(Ok(status))),
                Err(error) => return drop(report.send(Err(error))),
            }
        };
        std::thread::Builder::new().spawn(work).context("cannot start a thread; try fewer --threads")?;
    }
    drop(report);
    reports.recv().context("a thread ended without an answer")?
}

impl<R, S> Crew<R, S>
where
    R: Clone + PartialEq,
    S: Fn(&mut R, &mut Lines, &mut Sink) -> Answered,
{
    /// Reads one block, answers it, and writes the answers when their turn comes.
    fn work(&self, hand: &mut Hand<R>) -> anyhow::Result<Worked> {
        let quota = self.quota.load(Relaxed).min(hand.max_quota);
        let (turn, read) = {
            let (source, next) = &mut *self.source.lock().unwrap_or_else(PoisonError::into_inner);
            if source.has_ended() {
                return Ok(Worked::Done(None));
            }
            *next += 1;
            let read = source.read(&mut hand.block, quota, &self.meter);
            if self.in_long_case.load(Relaxed) {
                source.look_ahead(&mut hand.block);
            }
            (*next - 1, read)
        };
        let start = Instant::now();
        hand.overflowed = false;
        let ahead = (read.is_ok() && !hand.block.is_followed()).then(|| self.work_ahead(hand)).flatten();
        let status = self.turns.take(turn, |(stream, reader)| {
            read?;
            self.hand_in(hand, ahead, stream, reader)?;
            self.in_long_case.store(stream.is_in_long_case(), Relaxed);
            anyhow::Ok(stream.status())
        })?;
        self.meter.add(hand.block.bytes_read());

        // Answers that do not fit are worked out in turn, so a block that has too many is too large as well.
        let time = start.elapsed();
        if hand.overflowed || time > 10 * QUICK_BLOCK && !self.in_long_case.load(Relaxed) {
            self.quota.store((quota / 2).max(16), Relaxed);
        } else if time < QUICK_BLOCK {
            self.quota.store((quota * 2).min(LARGE_BLOCK), Relaxed);
        }
        Ok(if status.is_none() || hand.block.is_last() { Worked::Done(status) } else { Worked::For(time) })
    }

    fn work_ahead(&self, hand: &mut Hand<R>) -> Option<Ahead<R>> {
        let (text, answers) = (hand.block.text(), hand.answers.as_mut()?);
        let starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text).map(|end| end + 1));
        starts.take(if hand.block.is_overlong() { 0 } else { GUESSES }).find_map(|start| {
            answers.buffer().clear();
            let (mut lines, mut reader, mut cases) =
                (Lines::part(&text[start..], 0, false), hand.reader.clone(), 0);
            let (mut ahead, mut written) = (None, 0);
            while !lines.rest().is_empty()
                && let Ok(more) = (self.step)(&mut reader, &mut lines, answers)
            {
                cases += more;
                if cases > 0 && lines.offset_in_line() == 0 {
                    let bytes = start..text.len() - lines.rest().len();
                    ahead = Some(Ahead { bytes, lines: lines.number(), reader: reader.clone() });
                    written = answers.buffer().len();
                }
            }
            // An answer too long to hold would be too long from the next line too.
            hand.overflowed = answers.is_full();
            answers.buffer().truncate(written);
            (ahead.is_some() || hand.overflowed).then_some(ahead)
        })?
    }

    fn hand_in(
        &self,
        hand: &mut Hand<R>,
        ahead: Option<Ahead<R>>,
        stream: &mut Stream,
        reader: &mut R,
    ) -> anyhow::Result<()> {
        let mut done = 0;
        if let (Some(ahead), Some(answers)) = (ahead, &mut hand.answers) {
            done = ahead.bytes.start;
            let lead_in = &hand.block.text()[..done];
            stream.feed_text(lead_in, false, &mut |lines, out| (self.step)(reader, lines, out))?;
            if stream.is_between_cases() && *reader == hand.reader {
                stream.adopt(ahead.lines, answers.buffer())?;
                (done, *reader) = (ahead.bytes.end, ahead.reader);
            }
        }
        stream.feed(&hand.block, done, &mut |lines, out| (self.step)(reader, lines, out))?;
        hand.reader = reader.clone();
        Ok(())
    }
}
