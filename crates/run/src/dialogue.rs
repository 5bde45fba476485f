//! An answer and an interactor, each reading what the other writes.

use std::collections::VecDeque;
use std::io::{self, PipeWriter, Write};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use niblick_base::{Call, Context, End, Error, Execution, Stop, lock};

use crate::Program;
use crate::process::Relay;

/// How long the interactor gets to reject a failed answer's output, before its input is closed.
const LAST_WORD: Duration = Duration::from_millis(100);

/// How many bytes are kept of each end of a transcript.
const KEPT: usize = 8 << 10;

/// What two programs did.
#[derive(Debug)]
pub struct Dialogue {
    /// The answer's run, unless the interactor's end made it needless.
    pub answer: Option<Execution>,
    /// The interactor's run.
    pub interactor: Execution,
    /// Whether the interactor ended before its input was closed.
    pub interactor_ended_first: bool,
    /// The lines of both, with `>` before the answer's and `<` before the interactor's. The middle of a long one
    /// is left out.
    pub transcript: Vec<u8>,
}

/// Runs both. The answer is killed if the interactor ends in a way that is not among `accepted`.
///
/// The interactor's input is closed only when the answer has ended, so it is always clear which of them ended first.
pub fn converse(
    answer: (&Program, &Call),
    interactor: (&Program, &Call),
    accepted: &[End],
) -> Result<Dialogue, Error> {
    let (answer_input, to_answer) = io::pipe().context("cannot make a pipe")?;
    let (interactor_input, to_interactor) = io::pipe().context("cannot make a pipe")?;
    let held_open = to_interactor.try_clone().context("cannot make a pipe")?;
    let transcript = Arc::new(Mutex::new(Transcript::default()));
    let answer_link = (answer_input.into(), relay(b'>', to_interactor, &transcript));
    let interactor_link = (interactor_input.into(), relay(b'<', to_answer, &transcript));
    let rejected = Stop::default();
    let stop = answer.1.stop;

    thread::scope(|scope| {
        let judging = scope.spawn(|| {
            let run = interactor.0.run_cold(interactor.1, Some(interactor_link), &[stop]);
            rejected.store(!run.as_ref().is_ok_and(|run| accepted.contains(&run.end)), SeqCst);
            run
        });
        let run = answer.0.run_cold(answer.1, Some(answer_link), &[stop, &rejected]);
        let failed = Instant::now();
        while run.as_ref().is_ok_and(|run| run.end != End::Success)
            && failed.elapsed() < LAST_WORD
            && !judging.is_finished()
        {
            thread::sleep(Duration::from_millis(2));
        }
        let interactor_ended_first = judging.is_finished() || rejected.load(SeqCst);
        drop(held_open);
        let interactor = judging.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        let answer = match run {
            Err(Error::Interrupted) if !stop.load(SeqCst) => None,
            run => Some(run?),
        };
        Ok(Dialogue { answer, interactor, interactor_ended_first, transcript: lock(&transcript).finish() })
    })
}

/// Passes one side's words on, and notes them.
fn relay(mark: u8, pipe: PipeWriter, transcript: &Arc<Mutex<Transcript>>) -> Relay {
    let transcript = Arc::clone(transcript);
    let mut pipe = Some(pipe);
    Box::new(move |bytes| {
        lock(&transcript).add(mark, bytes);
        // Nobody is blamed for writing to a side that has gone.
        pipe.take_if(|pipe| bytes.is_empty() || pipe.write_all(bytes).is_err());
    })
}

#[derive(Default)]
struct Transcript {
    start: Vec<u8>,
    end: VecDeque<u8>,
    has_gap: bool,
    /// The mark of the side whose line is unfinished.
    speaker: Option<u8>,
}

impl Transcript {
    fn add(&mut self, mark: u8, bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.speaker {
                Some(speaker) if speaker == mark => {}
                Some(_) => self.push(&[b'\n', mark, b' ']),
                None => self.push(&[mark, b' ']),
            }
            self.push(line);
            self.speaker = (!line.ends_with(b"\n")).then_some(mark);
        }
    }

    fn push(&mut self, bytes: &[u8]) {
        let (early, late) = bytes.split_at(bytes.len().min(KEPT - self.start.len()));
        self.start.extend(early);
        self.end.extend(late);
        if self.end.len() > KEPT {
            self.end.drain(..self.end.len() - KEPT);
            self.has_gap = true;
        }
    }

    fn finish(&mut self) -> Vec<u8> {
        let gap = if self.has_gap { "…\n…" } else { "" };
        [&self.start, gap.as_bytes(), self.end.make_contiguous()].concat()
    }
}
