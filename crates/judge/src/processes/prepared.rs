//! Judging answers, once or many times.

use std::ops::ControlFlow;

use niblick_base::Error;
use niblick_referee::{Host, Program, Progress, Report};

use super::executable::Process;
use super::package::Contest;
use super::suite::Judge;
use super::{Answer, Builder, Stress, Style, Submission, Suite, Verification, diagnosis, sanitizers};
use crate::referee::Subject;
use crate::{Case, Referee};

/// A problem that the user has given.
#[derive(Clone, Debug)]
pub(crate) enum Given {
    Suite(Box<Suite>),
    Stress(Box<Stress>),
}

impl Given {
    pub fn cases(&self) -> Result<Box<dyn Iterator<Item = Case>>, Error> {
        let Self::Suite(suite) = self else {
            return Err(Error::Usage("a stress run has no cases until it runs".into()));
        };
        let mut cases = Vec::new();
        for test in suite.tests.all.iter() {
            let expected = test.expected.clone().unwrap_or_default().text()?;
            // The spaces at the end of a pasted output may count.
            let expected = if suite.tests.block.is_some() { expected.strip_suffix('\n') } else { None }
                .unwrap_or(expected.trim_end());
            let types =
                suite.tests.block.as_ref().zip(test.index).map(|(block, index)| block.tests()[index].types());
            cases.push(Case {
                input: test.input.text()?,
                expected: expected.into(),
                types: types.unwrap_or_default(),
            });
        }
        Ok(Box::new(cases.into_iter()))
    }
}

/// A problem that judges many answers, each up to its first failure.
///
/// Its checker, validators and references are built once, and the references' outputs are kept.
pub struct Prepared {
    builder: Builder,
    style: Style,
    judge: Box<Judge>,
}

impl Prepared {
    /// Runs an answer up to its first failure, which is not shrunk. `progress` is as for [`Referee::judge`].
    pub fn judge(
        &self,
        answer: &Answer,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        let mut host = self.builder.options.host(progress);
        host.settings.ends_at_failure = true;
        let program = self.builder.solution(answer, self.style.clone(), &mut host);
        conclude(program, |program| (self.judge)(program, &mut host), answer, &self.builder)
    }
}

impl Referee {
    /// A referee for somebody else's tests. The seed matters only if a failure is shrunk.
    pub fn with_suite(suite: Suite, seed: u64) -> Self {
        Self::of(Subject::Given(Given::Suite(suite.into())), seed)
    }

    /// A referee that looks for an input on which an answer differs from the references.
    pub fn with_stress(stress: Stress, seed: u64) -> Self {
        Self::of(Subject::Given(Given::Stress(stress.into())), seed)
    }

    /// A sentence for each protection that this answer would have, but that this system lacks.
    pub fn missing_protections(&self, answer: &Answer) -> Vec<&'static str> {
        let is_refused = matches!(answer, Answer::Source(source) if source.is_posted())
            || self.suite().is_some_and(|suite| suite.package.is_some());
        let runs_anyway = self.options.confines(answer) && !is_refused;
        let mut missing = if runs_anyway { niblick_run::missing_confinement() } else { Vec::new() };
        missing.extend(niblick_run::missing_limits());
        missing
    }

    /// Runs the answer on the cases, and shrinks its first failure.
    ///
    /// `progress` is called many times a second, and may stop the run. However the run ends, its processes
    /// and files are gone when this returns.
    pub fn judge(
        &self,
        answer: &Answer,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        if let Answer::Source(source) = answer {
            source.score()?;
        }
        let (builder, host) = (&Builder::new(&self.options)?, &mut self.options.host(progress));
        // The answer comes first, since it is the likeliest not to compile.
        let program = builder.solution(answer, self.style(), host);
        let mut report =
            conclude(program, |program| self.build(builder, host)?(program, host), answer, builder)?;
        sanitizers::explain(&mut report, answer, self.style(), builder, host);
        Ok(report)
    }

    /// Builds all that does not depend on the answer. `progress` is as for [`judge`](Self::judge).
    pub fn prepare(&self, progress: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Prepared, Error> {
        let builder = Builder::new(&self.options)?;
        let judge = self.build(&builder, &mut self.options.host(progress));
        Ok(Prepared {
            judge: judge.map_err(|it| diagnosis::explain_error(it, &builder))?,
            style: self.style(),
            builder,
        })
    }

    /// Judges a problem package's own submissions, each against the verdict that its folder names, and checks its
    /// inputs. `progress` is as for [`judge`](Self::judge).
    pub fn verify(&self, progress: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Verification, Error> {
        self.verify_each(|_| {}, progress)
    }

    /// The names of the submissions that [`verify`](Self::verify) judges, in order.
    pub fn submissions(&self) -> Result<Vec<String>, Error> {
        self.suite()
            .and_then(|suite| suite.package.as_ref())
            .map_or(Ok(Vec::new()), |package| package.submissions())
    }

    /// As [`verify`](Self::verify), and `on_submission` gets each submission's result when it is known, in order.
    pub fn verify_each(
        &self,
        mut on_submission: impl FnMut(&Submission),
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Verification, Error> {
        let Subject::Given(Given::Suite(suite)) = &self.subject else {
            return Err(Error::Usage("only a problem package has submissions of its own".into()));
        };
        suite.refuse_scoring()?;
        let (builder, host) = (&Builder::new(&self.options)?, &mut self.options.host(progress));
        let refusal =
            || Error::Usage(format!("{} is no problem package, so it needs an answer", suite.path.display()));
        let contest =
            Contest::of(suite, self.seed, builder, host).and_then(|contest| contest.ok_or_else(refusal));
        contest
            .and_then(|contest| contest.verify(&mut on_submission, host))
            .map_err(|error| diagnosis::explain_error(error, builder))
    }

    /// The shape that a stress run learns from its samples and validators, as the text of a shape's file. It is
    /// `None` if they fit no shape. `progress` is as for [`judge`](Self::judge).
    pub fn shape(&self, progress: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Option<String>, Error> {
        let Subject::Given(Given::Stress(stress)) = &self.subject else {
            return Err(Error::Usage("only a stress run learns a shape".into()));
        };
        let (builder, host) = (&Builder::new(&self.options)?, &mut self.options.host(progress));
        stress
            .build(builder, host)
            .and_then(|it| it.learn(host))
            .map_err(|it| diagnosis::explain_error(it, builder))
    }

    /// The user's tests or samples.
    pub(super) fn suite(&self) -> Option<&Suite> {
        match &self.subject {
            Subject::BuiltIn(_) => None,
            Subject::Given(Given::Suite(suite)) => Some(suite),
            Subject::Given(Given::Stress(stress)) => Some(&stress.suite),
        }
    }

    /// How the answer is built and called.
    pub(super) fn style(&self) -> Style {
        let style = match &self.subject {
            Subject::BuiltIn(challenge) => Style { signature: challenge.signature(), ..Style::default() },
            Subject::Given(Given::Suite(suite)) => suite.style(),
            Subject::Given(Given::Stress(stress)) => {
                Style { sanitize: !stress.has_references(), ..stress.suite.style() }
            }
        };
        Style { sanitize: style.sanitize || self.options.sanitize, ..style }
    }

    fn build(&self, builder: &Builder, host: &mut dyn Host) -> Result<Box<Judge>, Error> {
        let Self { seed, count, .. } = *self;
        match self.subject.clone() {
            Subject::BuiltIn(challenge) => {
                Ok(Box::new(move |answer, host| challenge.judge(answer, seed, count, host)))
            }
            Subject::Given(Given::Suite(suite)) => suite.prepare(seed, count, builder, host),
            Subject::Given(Given::Stress(stress)) => stress.prepare(seed, count, builder, host),
        }
    }
}

/// Judges an answer's program, adds its score to the report, and looks for causes of a failure that lie outside it.
fn conclude(
    program: Result<Program, Error>,
    judge: impl FnOnce(&mut Program) -> Result<Report, Error>,
    answer: &Answer,
    builder: &Builder,
) -> Result<Report, Error> {
    let explained = program.and_then(|mut program| {
        let mut report = judge(&mut program)?;
        program.executable_as().into_iter().flat_map(Process::notes).for_each(|note| report.add_note(note));
        if let Answer::Source(source) = answer {
            report.set_score(source.score()?, source.claimed(), source.remarks()?);
        }
        diagnosis::explain(report, answer, builder)
    });
    explained.map_err(|error| diagnosis::explain_error(error, builder))
}
