//! An answer or a reference, with the rules by which it gets an input and its output counts.

use niblick_referee::{Call, Data, Error, Execution, Fault, Program, Stop};

use super::case::Case;
use crate::judging::{Checker, Process};

pub(crate) trait Contestant: Sync {
    fn program(&self) -> &dyn Program;

    /// What it is given.
    fn input(&self, case: &Case) -> Data {
        case.text.clone()
    }

    /// Whether a failing exit status is a crash even after a right output.
    fn status_matters(&self) -> bool {
        true
    }

    /// What is wrong with the output of a run that has ended by itself.
    fn check(
        &self,
        case: &Case,
        expected: &Data,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error>;

    /// A reference's output as what is expected of others, unless it cannot serve as that.
    fn expectation(&self, case: &Case, run: &Execution, stop: &Stop) -> Result<Option<Data>, Error>;

    /// Runs it, and checks its output unless its end has settled the verdict.
    fn attempt(
        &self,
        case: &Case,
        expected: &Data,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        let run = self.program().run(call)?;
        let counts = run.end.has_answer(self.status_matters());
        let fault = if counts { self.check(case, expected, &run, call.stop)? } else { None };
        Ok((run, fault))
    }
}

/// One that is judged as on a folder of tests.
pub(super) struct Plain<'a> {
    pub process: Process,
    pub checker: &'a Checker,
}

impl Contestant for Plain<'_> {
    fn program(&self) -> &dyn Program {
        &self.process
    }

    fn check(
        &self,
        case: &Case,
        expected: &Data,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        self.checker.check(&case.text, expected, &run.stdout, stop)
    }

    fn expectation(&self, case: &Case, run: &Execution, stop: &Stop) -> Result<Option<Data>, Error> {
        let is_refused = matches!(self.checker, Checker::Program(_))
            && self.check(case, &run.stdout, run, stop)?.is_some();
        Ok((!is_refused).then(|| run.stdout.clone()))
    }
}
