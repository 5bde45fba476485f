//! One test of an interactive problem.

use niblick_base::{Argument, Call, Data, End, Error, Execution, Limits};
use niblick_referee::{Fault, Program};

use super::validation::{ACCEPTED, Validator, decision};
use crate::processes::executable::Process;

/// The answer's run, whose output is the dialogue, and what is wrong with it. Whichever side fails first decides.
pub(super) fn interact(
    answer: &Program,
    call: &Call,
    interactor: &Validator,
    arguments: &[Argument],
    test: &str,
) -> Result<(Execution, Option<Fault>), Error> {
    let [Some(answering), Some(judging)] =
        [answer, &interactor.program].map(Program::executable_as::<Process>)
    else {
        return Err(Error::Usage("a function cannot answer an interactive problem".into()));
    };
    // The interactor waits for as long as the answer thinks.
    let own = interactor.program.limits;
    let limits =
        Limits { wall: own.wall + 10 * call.limits.wall, processor: Some(own.wall), output: u64::MAX, ..own };
    let call = Call { input: &Data::default(), ..*call };
    let patient = Call { arguments, limits, ..call };
    let dialogue = niblick_run::converse(
        (&answering.program, &call),
        (&judging.program, &patient),
        End::Status(ACCEPTED),
    )?;

    let judged = dialogue.interactor;
    let run = Execution { stdout: dialogue.transcript.into(), ..dialogue.answer.unwrap_or_default() };
    let reading = [run.was_reading, judged.was_reading];
    // An interactor that is left alone by a failed answer may do anything.
    let counts = dialogue.interactor_ended_first || run.end == End::Success;
    let fault = if counts { decision(interactor, &judged, test)? } else { None };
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
