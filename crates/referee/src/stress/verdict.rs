//! Turns a stress run's findings into a report, and refuses a pass that rests on too few inputs.

use std::time::Duration;

use niblick_base::{Data, End, Error, Stop, Verdict};
use niblick_formats::Test;
use niblick_shape::{Inputs, Shape};

use super::case::{Case, Provenance};
use super::cases::{LARGE_BYTES, StressCases};
use super::{Basis, Origin, SAVED_PREFIX, StressReport};
use crate::references::shown;
use crate::{
    Cases, Counterexample, Dropped, Failure, Findings, Host, Outcome, Problem, Program, Report, Search,
    Shrinking, run_cancellable,
};

/// Fewer new inputs than this show little, unless they are all that there are.
const LEAST_INPUTS: usize = 20;

/// How often an input that took too long is halved, to see how time grows.
const HALVINGS: usize = 5;

/// Takes some tests, and gives the output of each that has one, from which the search learns. `None` ends the search.
pub type Visit<'a> = dyn FnMut(&[Test]) -> Result<Option<Vec<Option<Data>>>, Error> + 'a;

/// A stress run that is ready to judge any number of answers.
pub struct StressProblem {
    pub(super) problem: Problem<StressCases>,
    /// What was noticed about the samples and the statement.
    pub(super) notes: Vec<String>,
}

impl StressProblem {
    /// Looks for an input on which the answer fails, and shrinks it.
    pub fn judge(&self, answer: &Program, host: &mut dyn Host) -> Result<Report, Error> {
        let Problem { cases, references, .. } = &self.problem;
        let findings = self.problem.find(answer, host)?;
        let failure = findings.smallest.as_ref();
        match failure.zip(references.as_ref()) {
            None if findings.verdict == Verdict::Pass => self.check_pass(&findings)?,
            Some((failure, references))
                if failure.verdict == Verdict::Wrong
                    && cases.stress.several_outputs.is_none()
                    && cases.sample(&failure.case).is_none_or(|it| it.expected.is_none()) =>
            {
                match findings.shrinking {
                    // The caller has asked to stop, and waits for this failure.
                    Some(Shrinking::Interrupted) => references.confirm(&failure.test, &Stop::default())?,
                    _ => run_cancellable(host, |stop| references.confirm(&failure.test, stop))?,
                }
            }
            _ => {}
        }
        let mut report = self.problem.report(&findings, answer)?;
        report.notes.extend(self.notes.iter().cloned());
        report.notes.extend(
            findings.drops.named.iter().map(|(name, reason)| format!("{name} was dropped: {reason}.")),
        );

        if findings.drops.inexact > 0 {
            report.notes.push("Inputs that need integers beyond 2^53 were dropped, since JavaScript's numbers cannot hold them.".into());
        }

        let StressCases { stress, maker, .. } = cases;
        let (inputs, basis) = maker.provenance(stress, failure.map(|failure| &failure.case));
        let has_validators = !stress.validators.is_empty();
        // A sample that an earlier run saved may have been a guess.
        let name = failure.and_then(|failure| cases.sample(&failure.case)).map(|sample| sample.title());
        let is_saved =
            |name: &String| name.rsplit(['/', '\\']).next().is_some_and(|it| it.starts_with(SAVED_PREFIX));
        let saved = name.filter(|name| is_saved(name) && !has_validators);
        let unchecked = if basis == Basis::User { &[][..] } else { &stress.unchecked };
        let is_guarded = has_validators && unchecked.is_empty();
        let described = maker.described().filter(|_| basis == Basis::Statement && !is_guarded);
        let (unread, guesses) =
            described.map(|it| (it.unread.clone(), it.guesses.clone())).unwrap_or_default();
        let is_guess =
            basis == Basis::Examples && !has_validators && !matches!(stress.origin, Origin::Generator(_));
        let excesses_of =
            |failure: Option<&Failure<Case>>| match inputs.as_ref().zip(failure).filter(|_| is_guess) {
                Some((inputs, failure)) => failure.case.text.text().map(|text| inputs.excesses(&text)),
                None => Ok(Vec::new()),
            };
        let excesses = excesses_of(failure)?;
        let alternative = findings.alternative.as_ref().filter(|_| !excesses.is_empty());
        let is_lead =
            !excesses_of(alternative.or(failure))?.is_empty() || failure.is_some() && !unread.is_empty();
        let growth = match inputs.as_ref().zip(failure) {
            Some((inputs, failure)) => self.growth(inputs, failure, answer, host)?,
            None => Vec::new(),
        };
        report.stress = Some(StressReport {
            is_checked: match basis {
                Basis::User => saved.is_none(),
                Basis::Statement => unread.is_empty() && guesses.is_empty(),
                Basis::Examples => is_guarded,
            },
            is_lead,
            basis,
            shape: inputs.and_then(|inputs| inputs.shape().map(Shape::to_string)),
            unread,
            guesses,
            excesses,
            alternative: alternative.map(|it| Counterexample::new(it, answer, cases.policy())).transpose()?,
            growth,
            coverage: findings.coverage.clone(),
            checks_outputs: stress.has_references || self.problem.grader.is_interactive(),
            dropped: findings.drops.invalid + findings.drops.inexact + findings.drops.unanswered,
            test: failure.map(|it| (answer.input(&it.test).clone(), it.test.expected.clone())),
            arguments: failure.and_then(|failure| cases.written(&failure.case)),
        });
        let remark =
            |name| format!("This input is {name}, which an earlier run saved. Remove it if it is not valid.");
        report.notes.extend(saved.map(remark).into_iter().chain(unchecked.iter().cloned()));
        Ok(report)
    }

    /// Hands the valid inputs to `visit` a batch at a time, and gives their shape. No answer is judged.
    pub fn explore(&self, visit: &mut Visit) -> Result<Option<String>, Error> {
        const VARIATIONS_AT_ONCE: usize = 40;
        let (cases, stop) = (&self.problem.cases, &Stop::default());
        let variations = cases.variations(stop)?;
        let (mut search, mut variations) = (cases.search(), variations.chunks(VARIATIONS_AT_ONCE));
        loop {
            let batch = search.next_batch();
            let is_over = match variations.next() {
                Some(tests) => visit(tests)?.is_none(),
                None => batch.is_empty(),
            };
            if is_over {
                break;
            }
            let mut valid = Vec::new();
            for case in batch {
                if let Some(case) = cases.complete(case, stop)?
                    && cases.is_valid(&case, stop)?
                {
                    valid.push(case);
                }
            }
            let tests = Vec::from_iter(valid.iter().map(|case| cases.test(case)));
            let Some(outputs) = visit(&tests)? else { break };
            for ((case, test), expected) in valid.into_iter().zip(tests).zip(outputs) {
                search.record(&match expected {
                    Some(_) => Outcome::Passed(case, Test { expected, ..test }, Default::default()),
                    None => Outcome::Dropped(
                        case,
                        test,
                        Dropped::NoOutput { reason: String::new(), is_too_large: true },
                    ),
                })?;
            }
        }
        Ok(cases.maker.inputs(&cases.stress).and_then(Inputs::shape).map(Shape::to_string))
    }

    /// The bytes and times of ever larger parts of a large input that took too long, up to the first that does too.
    fn growth(
        &self,
        inputs: &Inputs,
        failure: &Failure<Case>,
        answer: &Program,
        host: &mut dyn Host,
    ) -> Result<Vec<(u64, Duration)>, Error> {
        let is_made = matches!(failure.case.provenance, Provenance::Made);
        if failure.verdict != Verdict::Timeout
            || failure.case.text.size() <= LARGE_BYTES
            || !is_made
            || host.settings().ends_at_failure
        {
            return Ok(Vec::new());
        }
        let whole = failure.case.text.text()?;
        let times = run_cancellable(host, |stop| {
            let halves = Vec::from_iter(
                std::iter::successors(inputs.halved(&whole), |half| inputs.halved(half)).take(HALVINGS),
            );
            let mut times = Vec::new();
            for half in halves.into_iter().rev() {
                let test = self.problem.cases.test(&Case::made(half));
                let (run, _) = self.problem.grader.attempt(&test, answer, &answer.call_for(&test, stop))?;
                if run.end != End::Success {
                    break;
                }
                times.push((test.input.size(), run.usage.processor.unwrap_or(run.usage.wall)));
            }
            Ok(times)
        });
        match times {
            Err(Error::Interrupted) if host.settings().report_when_stopped => Ok(Vec::new()),
            times => times,
        }
    }

    /// Returns an error in place of a pass if too few inputs were checked.
    fn check_pass(&self, findings: &Findings<Case>) -> Result<(), Error> {
        let StressCases { stress, maker, .. } = &self.problem.cases;
        let (drops, coverage) = (&findings.drops, &findings.coverage);
        if let Some((sentence, (count, input))) =
            stress.several_outputs.as_ref().zip(coverage.differences.as_ref())
        {
            return Err(Error::NeedsChecker {
                sentence: sentence.clone(),
                cases: findings.cases,
                differences: *count,
                input: shown(input)?,
            });
        }
        let samples = stress.samples.all.len();
        let judged = findings.cases - coverage.unanswered;
        let (new, dropped) = (
            judged.saturating_sub(samples),
            drops.invalid + drops.inexact + drops.unanswered + coverage.unanswered,
        );
        let is_vouched = maker.inputs(stress).is_none_or(Inputs::is_vouched)
            && maker.described().is_none_or(|described| described.guesses.is_empty());
        let is_whole = coverage.is_exhaustive && is_vouched && drops.unanswered + coverage.unanswered == 0;
        let least = LEAST_INPUTS.min(stress.count.saturating_sub(samples).div_ceil(2));
        let is_enough = judged > 0 && (new >= least || is_whole);
        Err(Error::Problem(match &drops.smallest {
            Some((test, reason)) if drops.unanswered - drops.too_large > judged || !is_enough => format!(
                "{} of {} inputs had no right output to compare with, so the run shows little; on this one, \
                 {reason}:\n{}",
                drops.unanswered,
                drops.unanswered + judged,
                shown(&test.input)?
            ),
            _ if is_enough => return Ok(()),
            _ if new == 0 && drops.invalid > 0 => {
                format!("the validator refused all {} new inputs", drops.invalid)
            }
            _ if new == 0
                && dropped == 0
                && matches!(stress.origin, Origin::Shape(_))
                && coverage.extents.is_empty() =>
            {
                "no new input could be made: the shape's bounds and conditions may contradict each other"
                    .into()
            }
            _ => format!(
                "the answer was right on only {new} new inputs, with {dropped} dropped, so the run shows little"
            ),
        }))
    }
}
