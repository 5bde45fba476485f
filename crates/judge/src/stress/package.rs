//! A stress run that takes its references, validators and checker from a problem package.

use niblick_referee::{Data, Execution, Fault, Program, Stop};

use super::case::{Case, Provenance};
use super::contestant::Contestant;
use super::jury::Jury;
use super::samples::Samples;
use super::settings::Stress;
use crate::judging::{Host, Process, Style};
use crate::suite::{Kit, Package};
use crate::{Answer, Error, Report, Verdict};

/// When one test is shrunk, the others up to this size help to learn its shape.
const MOST_HELPING_BYTES: u64 = 64 << 10;

struct Entrant<'a> {
    process: Process,
    kit: &'a Kit<'a>,
    /// The place in the package of each sample.
    samples: &'a [usize],
    /// That of the test whose flags hold for new inputs.
    like: usize,
}

impl Contestant for Entrant<'_> {
    fn program(&self) -> &dyn Program {
        &self.process
    }

    fn check(
        &self,
        case: &Case,
        expected: &Data,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, niblick_referee::Error> {
        if let Provenance::Sample(at) = case.provenance {
            return self.kit.check(self.samples[at], [&case.text, expected, &run.stdout], stop);
        }
        Ok(self.ask(case, expected, run, stop)?.flatten())
    }

    fn expectation(
        &self,
        case: &Case,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Data>, niblick_referee::Error> {
        Ok((self.ask(case, &run.stdout, run, stop)? == Some(None)).then(|| run.stdout.clone()))
    }
}

impl Entrant<'_> {
    /// The validator's decision on a new input, unless it crashes. It was never tried on inputs so small, so
    /// that blames nobody.
    fn ask(
        &self,
        case: &Case,
        expected: &Data,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Option<Fault>>, niblick_referee::Error> {
        match self.kit.check(self.like, [&case.text, expected, &run.stdout], stop) {
            Err(niblick_referee::Error::Failed(error))
                if matches!(error.downcast_ref(), Some(Error::Problem(_))) =>
            {
                Ok(None)
            }
            decision => decision.map(Some),
        }
    }
}

impl Stress {
    /// Searches with all of a package's tests as the samples. Groups come in the order of their hardness, so the
    /// last test's flags allow the most.
    pub(super) fn judge_by_package(
        &self,
        package: &Package,
        answer: &Answer,
        host: &mut Host,
    ) -> Result<Report, Error> {
        if let Some(reason) = package.needs_more_than_inputs() {
            return Err(Error::Usage(format!("no new tests can be made for this package: {reason}")));
        }
        let all: Vec<_> = (0..package.tests.len()).collect();
        self.search_package(package, &all, all.len() - 1, answer, host)
    }

    fn search_package(
        &self,
        package: &Package,
        samples: &[usize],
        like: usize,
        answer: &Answer,
        host: &mut Host,
    ) -> Result<Report, Error> {
        let mut process = host.build_answer(answer, Style::Contest)?;
        let kit = &Kit::new(package, host)?;
        process.limits = kit.limits(host);
        let mut references = self.build_references(Style::Contest, host)?;
        if references.is_empty() {
            references = kit.references(host)?;
        }
        if references.is_empty() {
            return Err(Error::Problem("the package has no accepted submission that runs here".into()));
        }
        let enter = |process| Entrant { process, kit, samples, like };
        let references =
            references.into_iter().map(|process| Box::new(enter(process)) as Box<dyn Contestant>);
        let mut jury = Jury::new(references.collect(), self.build_validators(host)?, host.options.timeout);
        if kit.has_validators() {
            jury.guard = Some(Box::new(move |input, stop| kit.objection(like, input, stop)));
        }
        let mut report = self.search(&enter(process), &jury, host)?;
        report.has_own_validator = kit.has_own_output_validator();
        if let Some(stress) =
            report.stress.as_mut().filter(|stress| stress.learned && self.validators.is_empty())
        {
            stress.checked &= kit.unchecked().is_empty();
            report.notes.extend(kit.unchecked().iter().map(|clause| format!("New {clause}.")));
        }
        Ok(report)
    }
}

/// Replaces the counterexample in a report on a package's tests by a smaller one, if one can be found.
pub(crate) fn shrink_test(
    package: &Package,
    answer: &Answer,
    report: &mut Report,
    host: &mut Host,
) -> Result<(), Error> {
    // A test that passes a limit mostly does so by its size.
    let has_fault = |at: &usize| matches!(report.tests[*at].verdict(), Verdict::Wrong | Verdict::Crash);
    let size = |at: &usize| package.tests[*at].test.input.size();
    let Some(failing) = (0..report.tests.len()).filter(has_fault).min_by_key(size) else { return Ok(()) };
    if host.settings().shrink_time.is_zero() || package.needs_more_than_inputs().is_some() {
        return Ok(());
    }
    let helping = (0..package.tests.len()).filter(|at| *at != failing && size(at) <= MOST_HELPING_BYTES);
    let samples: Vec<_> = std::iter::once(failing).chain(helping).collect();
    let stress = Stress::new(Samples::of_tests(samples.iter().map(|&at| package.tests[at].test.clone())));
    let shrunk = match stress.search_package(package, &samples, failing, answer, host) {
        Ok(shrunk) => shrunk,
        // Shrinking is an extra, so its failure leaves the verdict as it is.
        Err(Error::Problem(reason)) => {
            report
                .notes
                .push(format!("The test was not shrunk: {}.", reason.lines().next().unwrap_or_default()));
            return Ok(());
        }
        Err(Error::Interrupted) if host.settings().report_when_stopped => return Ok(()),
        Err(error) => return Err(error),
    };
    if let Some(smaller) = shrunk
        .counterexample
        .filter(|smaller| (smaller.input.len() as u64) < size(&failing) && !smaller.input.ends_with('…'))
    {
        report.counterexample = Some(smaller);
        report.shrinking = shrunk.shrinking;
        report.stress = shrunk.stress;
        report.notes.extend(shrunk.notes);
    } else {
        report.shrinking = shrunk.shrinking.filter(|&end| end != crate::Shrinking::Finished);
    }
    Ok(())
}
