//! A stress run as a problem for the referee's loop, and what its report may claim.

use niblick_referee::{
    Call, Data, Error, Execution, Fault, Findings, Oracle, Policy, Problem, Program, Search, Stop, Test,
};

use super::arguments::{Form, Spelling};
use super::case::{Case, Provenance, SAVED_PREFIX};
use super::contestant::Contestant;
use super::jury::{Jury, problem, shown};
use super::maker::Maker;
use super::settings::Stress;
use crate::judging::Options;
use crate::{Report, StressReport};

/// The most characters of an output that a report keeps.
const OUTPUT_KEPT: usize = 64 << 10;

/// The search ends when this many inputs in a row are too large for the references.
const MOST_SKIPPED: usize = 2000;

pub(super) struct StressProblem<'a> {
    stress: &'a Stress,
    answer: &'a dyn Contestant,
    jury: &'a Jury<'a>,
    maker: Maker,
    notes: Vec<String>,
    options: &'a Options,
}

impl<'a> StressProblem<'a> {
    pub fn new(
        stress: &'a Stress,
        answer: &'a dyn Contestant,
        jury: &'a Jury<'a>,
        maker: Maker,
        mut notes: Vec<String>,
        options: &'a Options,
    ) -> Self {
        if let Some(shape) = maker.inputs().filter(|_| !maker.guesses()).and_then(|given| given.shape()) {
            let misfit = stress
                .samples
                .all
                .iter()
                .find(|sample| sample.text.text().is_ok_and(|text| !shape.fits(&text)));
            notes.extend(misfit.map(|sample| format!("The sample {} does not fit the shape.", sample.name)));
        }
        Self { stress, answer, jury, maker, notes, options }
    }

    pub fn report(&self, findings: &Findings<Case>, stop: &Stop) -> Result<Report, Error> {
        let failure = findings.smallest.as_ref().map(|failure| &failure.test);
        match failure {
            Some(test) if self.written(&test.case).is_none() => {
                self.jury.confirm(&test.case, &test.expected, stop)?
            }
            Some(_) => {}
            None => self.check_pass(findings)?,
        }
        let is_guess = match failure {
            Some(test) => {
                matches!(test.case.provenance, Provenance::Made)
                    && (self.maker.guesses() || self.maker.guess.get().is_some())
            }
            None => self.maker.guesses(),
        };
        let inputs = self.maker.guess.get().filter(|_| is_guess).or(self.maker.inputs());
        let mut report = Report::new(self, findings, self.options.seed, OUTPUT_KEPT)?;
        report.notes.extend(self.notes.iter().cloned());
        for (at, reason) in &self.jury.record().lost_samples {
            report.notes.push(format!("{} was dropped: {reason}.", self.stress.samples.all[*at].name));
        }
        let saved = failure.and_then(|test| self.saved(&test.case)).filter(|_| !self.jury.has_validators());
        report.notes.extend(saved.map(|name| {
            format!("This input is {name}, which an earlier run saved. Remove it if it is not valid.")
        }));
        report.stress = Some(StressReport {
            checked: self.jury.has_validators() || !is_guess && saved.is_none(),
            learned: is_guess,
            shape: inputs.and_then(|inputs| inputs.shape()).map(ToString::to_string),
            dropped: findings.dropped,
            test: failure.map(|test| (test.input.clone(), test.expected.clone())),
            arguments: failure.and_then(|test| self.arguments(&test.case)),
        });
        Ok(report)
    }

    /// Refuses to call a run a pass if it has shown nothing.
    fn check_pass(&self, findings: &Findings<Case>) -> Result<(), Error> {
        let record = self.jury.record().clone();
        let failed = findings.dropped.saturating_sub(record.invalid);
        let samples = self.stress.samples.count();
        let has_new = findings.cases > samples || findings.cases > 0 && self.options.count <= samples;
        let message = match record.mishap {
            Some((input, reason)) if failed > findings.cases || !has_new => format!(
                "{failed} of {} inputs had no right output to compare with, so the run shows little; on this one, \
                 {reason}:\n{}",
                failed + findings.cases,
                shown(&input)?
            ),
            _ if has_new => return Ok(()),
            _ if record.invalid > 0 => format!("the validator refused all {} new inputs", findings.dropped),
            _ if self.maker.guesses() => "no input could be made that differs from the samples".into(),
            _ => "no new input could be made: the shape's bounds and conditions may contradict each other"
                .into(),
        };
        Err(problem(message))
    }

    /// The output that a sample came with.
    fn written(&self, case: &Case) -> Option<&Data> {
        let Provenance::Sample(at) = case.provenance else { return None };
        self.stress.samples.all[at].expected.as_ref()
    }

    /// The name of a sample that `--save` wrote, which may have been a guess.
    fn saved(&self, case: &Case) -> Option<&str> {
        let Provenance::Sample(at) = case.provenance else { return None };
        let name = &self.stress.samples.all[at].name;
        name.rsplit(['/', '\\']).next()?.starts_with(SAVED_PREFIX).then_some(name)
    }

    /// The input as the block of tests would write it.
    fn arguments(&self, case: &Case) -> Option<Vec<String>> {
        let block = self.stress.samples.block()?;
        let text = case.text.text().ok()?;
        match Form::of(block) {
            Form::Text => Some(vec![text.trim_end_matches('\n').into()]),
            form => {
                Some(form.arguments(&text)?.iter().map(|value| Spelling::of(block).write(value)).collect())
            }
        }
    }
}

impl Problem for StressProblem<'_> {
    type Case = Case;

    fn policy(&self) -> Policy {
        let status_matters = self.answer.status_matters();
        Policy { search: Search::DistinctInputs, shrinks: true, status_matters, random: false }
    }

    fn cases(&self) -> impl Iterator<Item = Case> {
        let samples = self.stress.samples.all.iter().enumerate();
        let samples = samples
            .map(|(at, sample)| Case { text: sample.text.clone(), provenance: Provenance::Sample(at) });
        let mut made = self.maker.cases(self.options.seed);
        let feasible =
            move || made.by_ref().take(MOST_SKIPPED).find(|case| !self.jury.is_too_large(case.text.size()));
        let more = self.options.count.saturating_sub(self.stress.samples.count());
        samples.chain(std::iter::from_fn(feasible).take(more))
    }

    fn complete(&self, case: Case, stop: &Stop) -> Result<Option<Case>, Error> {
        match (&case.provenance, &self.maker.generator) {
            (Provenance::Order(order), Some(generator)) => generator.run(order, stop),
            _ => Ok(Some(case)),
        }
    }

    fn input(&self, case: &Case) -> Data {
        self.answer.input(case)
    }

    fn expected(&self, case: &Case, _: &Data, stop: &Stop) -> Result<Option<Data>, Error> {
        match self.written(case) {
            Some(expected) => Ok(Some(expected.clone())),
            None => self.jury.expected(case, stop),
        }
    }

    fn check(&self, test: &Test<Case>, output: &Data, stop: &Stop) -> Result<Option<Fault>, Error> {
        self.answer.check(
            &test.case,
            &test.expected,
            &Execution { stdout: output.clone(), ..Execution::default() },
            stop,
        )
    }

    fn attempt(
        &self,
        test: &Test<Case>,
        _: &dyn Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        self.answer.attempt(&test.case, &test.expected, call)
    }

    fn shrink(&self, case: Case, oracle: &mut dyn Oracle<Case>) {
        self.maker.shrink(case, oracle);
    }
}
