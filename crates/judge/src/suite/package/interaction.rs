//! One test of an interactive problem.

use niblick_referee::{Argument, Call, End, Error, Execution, Fault};
use niblick_run::{self as run, Limits};

use super::validation::{ACCEPTED, Validator, decision};
use crate::judging::{Process, run_arguments};

/// The answer's run, whose output is the dialogue, and what is wrong with it. Whichever side fails first decides.
pub(super) fn interact(
    answer: &Process,
    call: &Call,
    interactor: &Validator,
    arguments: &[Argument],
    test: &str,
) -> Result<(Execution, Option<Fault>), Error> {
    let limits = answer.limits(call);
    // The interactor waits for as long as the answer thinks.
    let own = interactor.process.limits;
    let patient =
        Limits { wall: own.wall + 10 * limits.wall, processor: Some(own.wall), output: u64::MAX, ..own };
    let [answer_arguments, interactor_arguments] = [call.arguments, arguments].map(run_arguments);
    let order =
        |arguments, limits| run::Call { input: run::Input::Bytes(&[]), arguments, limits, cold: true };
    let dialogue = run::converse(
        (&answer.program, &order(&answer_arguments, limits)),
        (&interactor.process.program, &order(&interactor_arguments, patient)),
        run::End::Status(ACCEPTED),
        call.stop,
    );
    let dialogue = match dialogue {
        Ok(dialogue) => dialogue,
        Err(error) => return answer.result(Err(error), &limits).map(|run| (run, None)),
    };

    let reading =
        [dialogue.answer.as_ref().is_some_and(|run| run.was_reading), dialogue.interactor.was_reading];
    let judged = interactor.process.result(Ok(dialogue.interactor), &patient)?;
    let run = dialogue.answer.map(|run| answer.result(Ok(run), &limits)).transpose()?.unwrap_or_default();
    let run = Execution { stdout: dialogue.transcript.into(), ..run };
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
