//! The user's own generator. One in Python runs under a driver that records and replays its random draws.

use std::time::Duration;

use niblick_base::{Argument, Call, Data, End, Error, Limits, Stop, clip};

use super::case::{Case, Draw, Order, Provenance};
use crate::Program;

/// The driver prints the draws between two of these.
const MARK: &str = "\0draws\0";

/// Draws that are not its own may send a generator into an endless loop.
const REPLAY_TIME: Duration = Duration::from_secs(5);

/// The seed of the case at some place in a run. It is small enough for any language's `int`.
pub(super) fn order(seed: u64, place: usize) -> Order {
    let seed = (seed.wrapping_add(place as u64) % (1 << 31)) as u32;
    Order { seed, replay: Vec::new(), filler: 0, rival: None }
}

/// `None` if the generator failed on the replayed draws, or gave no simpler input.
pub(super) fn run(generator: &Program, order: &Order, stop: &Stop) -> Result<Option<Case>, Error> {
    let Some((bytes, rival)) = &order.rival else { return generate(generator, order, stop).map(Some) };
    let words = [order.filler.into()].into_iter().chain(order.replay.iter().copied());
    let replay: String = words.map(|word| format!("{word} ")).collect();
    let Ok((text, draws)) = call(generator, order, &replay.into(), stop)? else { return Ok(None) };
    let is_simpler = (text.size(), draws.len(), &draws[..]) < (*bytes, rival.len(), &rival[..]);
    Ok(is_simpler.then(|| Case { text, provenance: Provenance::Generated(order.seed, draws.into()) }))
}

fn generate(generator: &Program, order: &Order, stop: &Stop) -> Result<Case, Error> {
    let (text, draws) = call(generator, order, &Data::default(), stop)?.map_err(Error::Problem)?;
    Ok(Case { text, provenance: Provenance::Generated(order.seed, draws.into()) })
}

/// Its output and its draws, or else how it failed.
fn call(
    generator: &Program,
    order: &Order,
    replay: &Data,
    stop: &Stop,
) -> Result<Result<(Data, Vec<Draw>), String>, Error> {
    let is_replay = order.rival.is_some();
    let limits =
        Limits { wall: if is_replay { REPLAY_TIME } else { generator.limits.wall }, ..generator.limits };
    let call =
        Call { arguments: &[Argument::Text(order.seed.to_string())], limits, ..generator.call(replay, stop) };
    let run = generator.run_confirmed(&call, |run| Ok(run.end == End::Success || is_replay))?;
    if run.end != End::Success {
        let message =
            format!("the generator {}, given the seed {}\n{}", run.end, order.seed, clip(&run.stderr, 2000));
        return Ok(Err(message.trim_end().into()));
    }
    let output = run.stdout.text()?;
    let [before, record, after] = output.splitn(3, MARK).collect::<Vec<_>>()[..] else {
        return Ok(Ok((run.stdout, Vec::new())));
    };
    let numbers: Vec<u64> = record.split(' ').filter_map(|word| word.parse().ok()).collect();
    let draws = numbers.as_chunks().0.iter().map(|&[value, most]| Draw { value, most });
    Ok(Ok(([before, after].concat().into(), draws.collect())))
}

/// Refuses a generator that ignores its seed. Gives its first outputs, and many if a shape must be learned.
pub(super) fn probe(generator: &Program, seed: u64, learns: bool, stop: &Stop) -> Result<Vec<String>, Error> {
    const MOST_OUTPUTS: usize = 60;
    const MOST_BYTES: usize = 2 << 20;
    let first = generate(generator, &order(seed, 0), stop)?;
    let mut outputs = vec![first.text.text()?];
    if generate(generator, &order(seed, 0), stop)?.text.text()? != outputs[0] {
        return Err(Error::Problem(
            "the generator ignores its seed: it printed two different inputs for one seed, so no run could be \
             repeated; seed its random numbers with its first argument"
                .into(),
        ));
    }
    let learns = learns || matches!(&first.provenance, Provenance::Generated(_, draws) if draws.is_empty());
    let varies = |outputs: &[String]| outputs.iter().any(|output| *output != outputs[0]);
    while outputs.len() < MOST_OUTPUTS
        && (!varies(&outputs) || learns && outputs.iter().map(String::len).sum::<usize>() < MOST_BYTES)
    {
        outputs.push(generate(generator, &order(seed, outputs.len()), stop)?.text.text()?);
    }
    if !varies(&outputs) {
        let printed = if outputs[0].trim().is_empty() { "nothing" } else { "the same input" };
        return Err(Error::Problem(format!(
            "the generator ignores its seed: it printed {printed} for {MOST_OUTPUTS} seeds; seed its random \
             numbers with its first argument"
        )));
    }
    Ok(if learns { outputs } else { Vec::new() })
}
