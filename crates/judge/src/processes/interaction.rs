//! One test of an interactive problem.

use niblick_base::{Argument, Call, Data, End, Error, Execution, Limits, Stop, clip};
use niblick_formats::Test;
use niblick_referee::{Checker, Decision, Details, Fault, Grader, Program, Report, Words};

use super::executable::Process;
use super::sanitizers;

const WHO: &str = "the interactor";

/// The name of the file in which an interactor may leave an output for the checker.
const OUTPUT: &str = "output";

/// An interactor that is called as testlib's are: `input output [expected]`.
pub(super) struct Interactor {
    pub program: Program,
    /// What checks the output that it leaves.
    pub checker: Option<Checker>,
}

impl Interactor {
    fn decide(&self, test: &Test, run: &Execution, stop: &Stop) -> Result<Option<Fault>, Error> {
        let reason = match Decision::of(run, "") {
            Decision::Accepted => return self.check_output(test, run.file(OUTPUT).unwrap_or_default(), stop),
            Decision::Refused(message) => Decision::reason(WHO, message),
            Decision::Points(0.0) => format!("{WHO} gave it 0 points"),
            // Python's `input()` fails so when the answer has ended.
            Decision::Broken if run.stderr.trim_end().ends_with("EOFError: EOF when reading a line") => {
                format!("it ended while {WHO} was waiting for more")
            }
            Decision::Points(points) => {
                let sentence =
                    format!("{WHO} gave {points} points on {}, which may or may not be all", test.title());
                return Err(Decision::error(&sentence, run));
            }
            Decision::Broken => {
                return Err(Decision::error(&format!("{WHO} {} on {}", run.end, test.title()), run));
            }
        };
        Ok(Some(Fault::wrong("", reason)))
    }

    /// Some interactors only write the answer's final output to a file, and leave the verdict to a checker.
    fn check_output(&self, test: &Test, output: &[u8], stop: &Stop) -> Result<Option<Fault>, Error> {
        let (output, expected) = (Data::from(output.to_vec()), test.expected.clone().unwrap_or_default());
        if let Some(checker) = &self.checker {
            return checker.fault(&test.input, &output, &expected, stop);
        }
        let [written, wanted] = [output.excerpt(100)?, expected.excerpt(100)?]
            .map(|text| clip(&Vec::from_iter(text.split_whitespace()).join(" "), 60));
        if written.is_empty() || wanted.is_empty() || Words::default().compare(&expected, &output)?.is_none()
        {
            return Ok(None);
        }
        Err(Error::Problem(format!(
            "on {}, {WHO} wrote `{written}` to its output file, and `{wanted}` is expected: give the problem's checker \
             too, or remove the expected outputs if {WHO} alone decides",
            test.title()
        )))
    }
}

impl Grader for Interactor {
    fn check(
        &self,
        _: &Test,
        _: &Data,
        _: &Program,
        _: &Execution,
        _: &Stop,
    ) -> Result<Option<Fault>, Error> {
        Err(Error::Usage("an interactor cannot check an output after the run".into()))
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn attempt(
        &self,
        test: &Test,
        answer: &Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        let mut arguments = vec![Argument::File(test.input.clone()), Argument::OutputPath(OUTPUT.into())];
        arguments.extend(test.expected.clone().map(Argument::File));
        let accepted = [End::Success, Decision::ACCEPTED];
        interact(answer, call, &self.program, &arguments, &accepted, |run| self.decide(test, run, call.stop))
    }

    fn annotate(&self, _: &Program, report: &mut Report) {
        report.set_details(Details::Dialogue);
    }
}

/// The answer's run, whose output is the dialogue, and what is wrong with it. Whichever side fails first decides.
///
/// The answer is stopped if the interactor ends in a way that is not among `accepted`. `decide` reads the
/// interactor's run.
pub(super) fn interact(
    answer: &Program,
    call: &Call,
    interactor: &Program,
    arguments: &[Argument],
    accepted: &[End],
    decide: impl FnOnce(&Execution) -> Result<Option<Fault>, Error>,
) -> Result<(Execution, Option<Fault>), Error> {
    let [Some(answering), Some(judging)] = [answer, interactor].map(Program::executable_as::<Process>) else {
        return Err(Error::Usage("a function cannot answer an interactive problem".into()));
    };
    // The interactor waits for as long as the answer thinks.
    let own = interactor.limits;
    let limits =
        Limits { wall: own.wall + 10 * call.limits.wall, processor: Some(own.wall), output: u64::MAX, ..own };
    let call = Call { input: &Data::default(), ..*call };
    let converse = |program, call| {
        niblick_run::converse(
            (program, &call),
            (&judging.program, &Call { arguments, limits, ..call }),
            accepted,
        )
    };
    let dialogue = converse(&answering.program, call)?;

    let judged = dialogue.interactor;
    let mut run = Execution { stdout: dialogue.transcript.into(), ..dialogue.answer.unwrap_or_default() };
    if let Some(Ok(sanitized)) = answering.sanitized.as_ref().filter(|_| run.end.is_exit()) {
        run = sanitizers::with_finding(
            run,
            converse(sanitized, sanitizers::call(&call))?.answer.unwrap_or_default(),
        );
    }
    let reading = [run.was_reading, judged.was_reading];
    // After the answer has failed, the interactor's result is meaningless.
    let counts = dialogue.interactor_ended_first || run.end == End::Success;
    let fault = if counts { decide(&judged)? } else { None };
    let waiting = match reading {
        _ if !matches!(run.end, End::Timeout(_)) => None,
        [true, _] if dialogue.interactor_ended_first => {
            Some("it was waiting to read, and the interactor had finished")
        }
        [true, true] => {
            Some("it and the interactor were each waiting for the other; does it flush its output?")
        }
        [true, false] => Some("it was waiting for the interactor"),
        [false, true] if !dialogue.interactor_ended_first => Some("the interactor was waiting for it"),
        [false, _] => None,
    };
    Ok((run, fault.or(waiting.map(|who| Fault::Unreadable(who.into())))))
}
