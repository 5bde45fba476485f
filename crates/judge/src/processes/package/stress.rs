//! A stress run that takes its references, validators and grader from a package.

use niblick_base::{End, Error, Verdict};
use niblick_referee::{Grader, Host, Program, References, Report, Stress, StressProblem, run_cancellable};

use super::Contest;
use super::validation::InputValidators;

/// An input is dropped if the references disagree on it. More than a few would add little but time.
const MOST_REFERENCES: usize = 3;

/// When one test is shrunk, the others up to this size help to learn its shape.
const MOST_HELPING_BYTES: u64 = 64 << 10;

impl Contest {
    /// Adds the package's validators to a stress run, and its accepted submissions if there are no other references.
    /// The flags of the test at `like` apply to new inputs.
    pub fn prepare_stress(
        &self,
        mut stress: Stress,
        mut references: Vec<Program>,
        like: usize,
        host: &mut dyn Host,
    ) -> Result<StressProblem, Error> {
        let validators = InputValidators::build(self, like, host)?;
        if stress.validators.is_empty() {
            stress.unchecked.extend(validators.missing.iter().map(|clause| format!("New {clause}.")));
        }
        stress.trusts_validators = !validators.is_empty() || references.is_empty();
        if !validators.is_empty() {
            stress.validators.push(Box::new(validators));
        }
        stress.trusts_references = references.is_empty();
        if references.is_empty() {
            references = self.references(host)?;
        }
        let grader = self.grader(like);
        stress.prepare(
            References::new(references, grader.clone(), self.builder.options.timeout.is_some()),
            grader,
            host,
        )
    }

    /// Judges an answer by a stress run that has been prepared.
    pub fn stress(
        &self,
        problem: &StressProblem,
        answer: &mut Program,
        host: &mut dyn Host,
    ) -> Result<Report, Error> {
        answer.limits = self.limits(self.package.metadata.time_limit);
        let mut report = problem.judge(answer, host)?;
        report.set_details(self.details(None));
        Ok(report)
    }

    /// A few accepted submissions that build here and pass the smallest test. Those that start quickly come first.
    fn references(&self, host: &mut dyn Host) -> Result<Vec<Program>, Error> {
        let mut names = self.package.accepted()?;
        if names.is_empty() {
            return Ok(Vec::new());
        }
        names.sort_by_key(|name| {
            let extension = name.rsplit('.').next().unwrap_or_default();
            ["c", "cc", "cpp", "rs", "py"].iter().position(|&quick| quick == extension).unwrap_or(usize::MAX)
        });
        let smallest =
            self.tests.all.iter().min_by_key(|test| test.input.size()).cloned().unwrap_or_default();
        for names in names.chunks(MOST_REFERENCES) {
            let mut references = Vec::new();
            for mut reference in self.submissions(names, host)?.into_iter().flatten() {
                reference.limits = self.limits(None);
                let attempt = |stop: &_| {
                    self.grader(0).attempt(&smallest, &reference, &reference.call_for(&smallest, stop))
                };
                let (run, fault) = run_cancellable(host, attempt)?;
                references.extend((run.end == End::Success && fault.is_none()).then_some(reference));
            }
            if !references.is_empty() {
                return Ok(references);
            }
        }
        Err(Error::Problem("the package has no accepted submission that runs here".into()))
    }

    /// Replaces the counterexample in a report on the package's tests by a smaller one, if one can be found.
    pub(super) fn shrink(
        &self,
        answer: &mut Program,
        report: &mut Report,
        count: usize,
        host: &mut dyn Host,
    ) -> Result<(), Error> {
        let (tests, settings) = (&self.tests.all, host.settings());
        let size = |&index: &usize| tests[index].input.size();
        // A test that passes a limit mostly does so by its size.
        let has_fault =
            |&index: &usize| matches!(report.tests()[index].verdict, Verdict::Wrong | Verdict::Crash);
        let Some(failing) = (0..report.tests().len()).filter(has_fault).min_by_key(size) else {
            return Ok(());
        };
        if settings.shrink_time.is_zero()
            || settings.ends_at_failure
            || self.package.metadata.is_interactive
            || self.package.needs_more_than_inputs().is_some()
        {
            return Ok(());
        }
        if self.package.accepted()?.is_empty() {
            report.add_note("The test was not shrunk: the package has no accepted submission.".into());
            return Ok(());
        }
        let helping = (0..tests.len()).filter(|index| *index != failing && size(index) <= MOST_HELPING_BYTES);
        let samples =
            Vec::from_iter([failing].into_iter().chain(helping).map(|index| tests[index].clone())).into();
        let stress = Stress { samples, count, seed: self.seed, is_within_samples: true, ..Stress::default() };
        match self
            .prepare_stress(stress, Vec::new(), failing, host)
            .and_then(|it| self.stress(&it, answer, host))
        {
            Ok(shrunk) => report.take_shrunk(shrunk, size(&failing)),
            // Shrinking is an extra, so its failure leaves the verdict as it is.
            Err(Error::Problem(reason)) => {
                report.add_note(format!(
                    "The test was not shrunk: {}.",
                    reason.lines().next().unwrap_or_default()
                ));
            }
            Err(Error::Interrupted) if settings.report_when_stopped => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
