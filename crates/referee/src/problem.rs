//! What the referee needs to know about a problem.

use crate::{Call, Data, Error, Execution, Oracle, Program, Stop, Verdict};

/// A built-in puzzle, a block of tests, a package or a stress run.
///
/// Methods that take a [`Stop`] run on the workers' threads, and may run programs.
pub trait Problem: Sync {
    /// What an input is made from.
    type Case: Clone + Send + Sync;

    /// How its answers are judged.
    fn policy(&self) -> Policy;

    /// The cases, in order. They may be asked for again, and must then be the same.
    fn cases(&self) -> impl Iterator<Item = Self::Case>;

    /// Finishes a case that takes work to make, as by running a generator. `None` drops it.
    fn complete(&self, case: Self::Case, _stop: &Stop) -> Result<Option<Self::Case>, Error> {
        Ok(Some(case))
    }

    /// What the answer reads.
    fn input(&self, case: &Self::Case) -> Data;

    /// What a listed test is called. Reports have an entry for each case that has a name.
    fn name(&self, _case: &Self::Case) -> Option<String> {
        None
    }

    /// The right output. `None` drops a case whose input is invalid, or has no output that can be trusted.
    fn expected(&self, case: &Self::Case, input: &Data, stop: &Stop) -> Result<Option<Data>, Error>;

    /// What is wrong with an output, if anything.
    fn check(&self, test: &Test<Self::Case>, output: &Data, stop: &Stop) -> Result<Option<Fault>, Error>;

    /// Runs the answer, and checks its output unless its end has settled the verdict. An interactive problem
    /// does both at once.
    fn attempt(
        &self,
        test: &Test<Self::Case>,
        answer: &dyn Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        let run = answer.run(call)?;
        let counts = run.end.has_answer(self.policy().status_matters);
        let fault = if counts { self.check(test, &run.stdout, call.stop)? } else { None };
        Ok((run, fault))
    }

    /// Whether a failure leaves no need for the later cases, under [`Search::EveryCase`].
    fn is_decisive(&self, _case: &Self::Case, _verdict: Verdict) -> bool {
        false
    }

    /// Offers the oracle simpler and simpler forms of a failing case, until it takes none.
    fn shrink(&self, _case: Self::Case, _oracle: &mut dyn Oracle<Self::Case>) {}

    /// A new judge of all the right outputs together, if the problem needs one.
    fn audit(&self) -> Option<Box<dyn Audit<Self::Case> + '_>> {
        None
    }
}

/// How a problem's answers are judged.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Which cases run.
    pub search: Search,
    /// Whether a failure is shrunk, and run again to see whether it repeats.
    pub shrinks: bool,
    /// Whether a failing exit status is a crash even after a right output.
    pub status_matters: bool,
    /// Whether a right answer may print something else each time, so that no run can confirm another.
    pub random: bool,
}

/// Which cases run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// All of them, whatever fails.
    EveryCase,
    /// Those up to the first failure.
    FirstFailure,
    /// Those up to the first failure, but for any whose input has come before.
    DistinctInputs,
}

/// A case that is ready to judge.
#[derive(Clone, Debug)]
pub struct Test<C> {
    /// What it was made from.
    pub case: C,
    /// What the answer reads.
    pub input: Data,
    /// The right output.
    pub expected: Data,
}

/// What is wrong with one output. Reasons are clauses without a capital or a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is an answer, but not the right one.
    Wrong {
        /// The same for every spelling of this answer. An answer whose meaning changes is flaky.
        meaning: String,
        /// Why it is wrong.
        reason: String,
    },
    /// It does not have the form of an answer. After an error that is a crash, and after a timeout it says why.
    Unreadable(String),
}

/// Judges all the right outputs together.
pub trait Audit<C> {
    /// Takes one more, in the order of the cases.
    fn record(&mut self, case: &C, output: &Data) -> Result<(), Error>;

    /// What they show.
    fn conclude(&self) -> Conclusion;
}

/// What an [`Audit`] found. The default is a pass with nothing to add.
#[derive(Clone, Debug, Default)]
pub struct Conclusion {
    /// The verdict and its reason, if the outputs do not fit together.
    pub objection: Option<(Verdict, String)>,
    /// The law that they fit.
    pub law: Option<&'static str>,
    /// Sentences that help to read the result.
    pub hint: Option<String>,
}
