//! The referee's calls that run real processes.

use std::ops::ControlFlow;

use super::{Subject, diagnosis};
use crate::judging::Host;
use crate::{Answer, Error, Progress, Referee, Report, Verification};

impl Referee {
    /// A sentence for each protection that this answer would have, but that this system lacks.
    pub fn missing_protections(&self, answer: &Answer) -> Vec<&'static str> {
        let is_refused = matches!(answer, Answer::Source(source) if source.is_posted())
            || matches!(&self.subject, Subject::Suite(suite) if suite.package().is_some());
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
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        self.check()?;
        self.options.check(matches!(self.subject, Subject::Puzzle(_)))?;
        let bytes = match answer {
            Answer::Source(source) => Some(source.score()?),
            Answer::Command(_) => None,
        };
        let mut host = Host::new(&self.options, &mut progress)?;
        let mut report =
            self.judge_subject(answer, &mut host).map_err(|it| diagnosis::explain_error(it, &host))?;
        if let Subject::Suite(suite) = &self.subject
            && let Some(package) = suite.package()
        {
            crate::stress::shrink_test(package, answer, &mut report, &mut host)?;
        }
        if let Answer::Source(source) = answer {
            report.notes.splice(..0, source.remarks()?);
            report.claimed = source.claimed();
        }
        let report = diagnosis::explain(Report { bytes, ..report }, answer, &host);
        report.map_err(|error| diagnosis::explain_error(error, &host))
    }

    /// Judges a problem package's own submissions, each against the verdict that its folder names, and checks its
    /// inputs. `progress` is as for [`judge`](Self::judge).
    pub fn verify(
        &self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Verification, Error> {
        self.check()?;
        self.options.check(false)?;
        let Subject::Suite(suite) = &self.subject else {
            return Err(Error::Usage("only a problem package has submissions of its own".into()));
        };
        let mut host = Host::new(&self.options, &mut progress)?;
        let mut verification =
            suite.verify(&mut host).map_err(|error| diagnosis::explain_error(error, &host))?;
        if !verification.passed() {
            verification.hint = diagnosis::denials(&host);
        }
        Ok(verification)
    }

    /// The shape that a stress run learns from its samples and validators, as the text of a shape's file. It is
    /// `None` if they fit no shape. `progress` is as for [`judge`](Self::judge).
    pub fn shape(
        &self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<String>, Error> {
        let Subject::Stress(stress) = &self.subject else {
            return Err(Error::Usage("only a stress run learns a shape".into()));
        };
        let mut host = Host::new(&self.options, &mut progress)?;
        stress.learn(&mut host).map_err(|error| diagnosis::explain_error(error, &host))
    }
}
