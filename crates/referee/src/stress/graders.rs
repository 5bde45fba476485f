//! Graders for the stress runs in which a difference from a reference cannot decide.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use niblick_base::{Call, Data, End, Error, Execution, Stop};
use niblick_formats::Test;
use niblick_shape::Inputs;

use crate::{Fault, Grader, Program, Report};

/// For a problem that allows several outputs and has no checker. Any output passes that has the form of an answer.
pub(super) struct Lenient(pub Arc<dyn Grader>);

impl Grader for Lenient {
    fn check(
        &self,
        test: &Test,
        expected: &Data,
        program: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        Ok(self
            .0
            .check(test, expected, program, run, stop)?
            .filter(|fault| !matches!(fault, Fault::Wrong { .. })))
    }

    fn status_matters(&self) -> bool {
        self.0.status_matters()
    }

    fn expectation(
        &self,
        test: &Test,
        reference: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Data>, Error> {
        self.0.expectation(test, reference, run, stop)
    }
}

/// One input in so many is run a second time.
const REPEATED: u64 = 4;

/// An input of more tests than this is not run test by test.
const MOST_TESTS: usize = 6;

/// For a run without references. An answer must print the same each time, and the same for each test of an input as
/// for that test alone.
pub(super) struct Consistency {
    grader: Arc<dyn Grader>,
    inputs: Option<Inputs>,
    /// Whether some sample has shown that tests are independent, and whether some has shown that they are not, as when
    /// the output numbers them.
    are_independent: AtomicBool,
    are_dependent: AtomicBool,
    /// Whether the answer has passed a sample although it ended by an error, as golfed programs may. Unless it has, an
    /// error on a new input is a crash.
    ends_by_error: AtomicBool,
}

impl Consistency {
    pub fn new(grader: Arc<dyn Grader>, inputs: Option<Inputs>) -> Self {
        Self {
            grader,
            inputs,
            are_independent: false.into(),
            are_dependent: false.into(),
            ends_by_error: false.into(),
        }
    }

    /// How a run's output differs from the outputs for its tests one by one. `None` if the input has no such tests.
    fn leak(
        &self,
        test: &Test,
        program: &Program,
        call: &Call,
        run: &Execution,
    ) -> Result<Option<Option<String>>, Error> {
        let input = test.input.text()?;
        let tests = self.inputs.as_ref().and_then(|inputs| inputs.split(&input));
        let Some(tests) =
            tests.filter(|tests| tests.len() > 1 && (tests.len() <= MOST_TESTS || test.name.is_some()))
        else {
            return Ok(None);
        };
        let mut alone = String::new();
        for input in tests {
            let run = program.run(&Call { input: &input.into(), ..*call })?;
            if run.end != End::Success {
                return Ok(None);
            }
            alone += run.stdout.text()?.trim_end();
            alone.push('\n');
        }
        Ok(Some(self.grader.check(test, &alone.into(), program, run, call.stop)?.map(Fault::into_reason)))
    }
}

impl Grader for Consistency {
    fn check(
        &self,
        test: &Test,
        expected: &Data,
        program: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        self.grader.check(test, expected, program, run, stop)
    }

    fn status_matters(&self) -> bool {
        self.grader.status_matters() || !self.ends_by_error.load(Relaxed)
    }

    fn attempt(
        &self,
        test: &Test,
        program: &Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        let (run, fault) = self.grader.attempt(test, program, call)?;
        if fault.is_some() || run.end != End::Success {
            let is_right = fault.is_none() && test.expected.is_some() && run.end.has_answer(false);
            self.ends_by_error.fetch_or(is_right, Relaxed);
            return Ok((run, fault));
        }
        if test.name.is_some() {
            // The answer is right on this sample, so a difference is the problem's own.
            if let Some(leak) =
                test.expected.as_ref().map(|_| self.leak(test, program, call, &run)).transpose()?.flatten()
            {
                if leak.is_some() { &self.are_dependent } else { &self.are_independent }.store(true, Relaxed);
            }
            return Ok((run, None));
        }
        if call.cold || test.input.key().is_multiple_of(REPEATED) {
            let again = program.run(&Call { cold: true, ..*call })?;
            if let Some(first) =
                self.grader.expectation(test, program, &run, call.stop)?.filter(|_| again.end == End::Success)
                && let Some(fault) = self.grader.check(test, &first, program, &again, call.stop)?
            {
                let reason =
                    format!("its output changes between runs: the second time, {}", fault.into_reason());
                return Ok((run, Some(Fault::Unrepeatable(reason))));
            }
        }
        let splits = self.are_independent.load(Relaxed) && !self.are_dependent.load(Relaxed);
        let leak = if splits { self.leak(test, program, call, &run)?.flatten() } else { None };
        let fault = |reason| {
            Fault::wrong(
                "",
                format!(
                    "it keeps state from one test to the next: {reason}, which it prints for that test alone"
                ),
            )
        };
        Ok((run, leak.map(fault)))
    }

    fn annotate(&self, answer: &Program, report: &mut Report) {
        self.grader.annotate(answer, report);
    }
}
