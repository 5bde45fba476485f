//! The user's own generator. One in Python runs under a driver that records and replays its random draws.

use niblick_referee::{Argument, Call, Data, End, Error, Stop, clip};
#[cfg(feature = "processes")]
use niblick_run::Recipe;

use super::case::{Case, Draw, Order, Provenance};
use super::jury::{confirmed, problem};
use crate::Answer;
#[cfg(feature = "processes")]
use crate::judging::HELPER_LIMITS;
use crate::judging::{Host, Process};

/// The driver prints the draws between two of these.
const MARK: &str = "\0draws\0";

pub(super) struct Generator {
    process: Process,
    /// The source's name beside the driver, if it has one.
    driven: Option<String>,
}

/// The seed of the case at some place in a run. It is small enough for any language's `int`.
pub(super) fn order(seed: u64, place: usize) -> Order {
    let seed = (seed.wrapping_add(place as u64) % (1 << 31)) as u32;
    Order { seed, replay: Vec::new(), filler: 0, rival: None }
}

impl Generator {
    #[cfg(not(feature = "processes"))]
    pub fn build(generator: &Answer, host: &mut Host) -> Result<Self, crate::Error> {
        Ok(Self { process: host.build_helper(generator, "generator")?, driven: None })
    }

    #[cfg(feature = "processes")]
    pub fn build(generator: &Answer, host: &mut Host) -> Result<Self, crate::Error> {
        let options = host.options;
        let confined = options.confines(generator);
        let cold = options.cold;
        let mut driver = None;
        if let Answer::Source(source) = generator {
            driver = source.with_recipe(|recipe| {
                if !recipe.language.is_some_and(|language| ["python", "pypy"].contains(&&*language.name)) {
                    return Ok(None);
                }
                let file = recipe.name.to_string_lossy().into_owned();
                let files = vec![(recipe.name, recipe.text)];
                let text = include_str!("replay.py").into();
                let recipe = Recipe { name: "niblick_replay.py".into(), text, files, confined, ..recipe };
                Ok(Some((host.build_recipe(&recipe)?, file)))
            })?;
        }
        Ok(match driver {
            Some((program, file)) => Self {
                process: Process {
                    program,
                    limits: HELPER_LIMITS,
                    cold,
                    input_as_arguments: false,
                    function: None,
                },
                driven: Some(file),
            },
            None => Self { process: host.build_helper(generator, "generator")?, driven: None },
        })
    }

    /// `None` if draws that were put in its way made it fail, or gave nothing simpler.
    pub fn run(&self, order: &Order, stop: &Stop) -> Result<Option<Case>, Error> {
        let Some((bytes, rival)) = &order.rival else { return self.generate(order, stop).map(Some) };
        let words = [order.filler.into()].into_iter().chain(order.replay.iter().copied());
        let replay: String = words.map(|word| format!("{word} ")).collect();
        let Ok((text, draws)) = self.call(order, &replay.into(), stop)? else { return Ok(None) };
        let is_simpler = (text.size(), draws.len(), &draws[..]) < (*bytes, rival.len(), &rival[..]);
        Ok(is_simpler.then(|| Case { text, provenance: Provenance::Generated(order.seed, draws.into()) }))
    }

    fn generate(&self, order: &Order, stop: &Stop) -> Result<Case, Error> {
        let (text, draws) = self.call(order, &Data::default(), stop)?.map_err(problem)?;
        Ok(Case { text, provenance: Provenance::Generated(order.seed, draws.into()) })
    }

    /// Its output and its draws, or else how it failed.
    fn call(
        &self,
        order: &Order,
        replay: &Data,
        stop: &Stop,
    ) -> Result<Result<(Data, Vec<Draw>), String>, Error> {
        let words = self.driven.iter().cloned().chain([order.seed.to_string()]);
        let arguments: Vec<Argument> = words.map(Argument::Text).collect();
        let is_replay = order.rival.is_some();
        let timeout = is_replay.then_some(std::time::Duration::from_secs(5));
        let call = Call { arguments: &arguments, timeout, ..Call::new(replay, stop) };
        let run = confirmed(&self.process, call, |run| run.end == End::Success || is_replay)?;
        if run.end != End::Success {
            let message = format!(
                "the generator {}, given the seed {}\n{}",
                run.end,
                order.seed,
                clip(&run.stderr, 2000)
            );
            return Ok(Err(message.trim_end().into()));
        }
        if self.driven.is_none() {
            return Ok(Ok((run.stdout, Vec::new())));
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
    pub fn probe(&self, seed: u64, learns: bool, stop: &Stop) -> Result<Vec<String>, Error> {
        const MOST_OUTPUTS: usize = 60;
        const MOST_BYTES: usize = 2 << 20;
        let first = self.generate(&order(seed, 0), stop)?;
        let mut outputs = vec![first.text.text()?];
        if self.generate(&order(seed, 0), stop)?.text.text()? != outputs[0] {
            return Err(problem(
                "the generator ignores its seed: it printed two different inputs for one seed, so no run could be \
                 repeated; seed its random numbers with its first argument"
                    .into(),
            ));
        }
        let learns =
            learns || matches!(&first.provenance, Provenance::Generated(_, draws) if draws.is_empty());
        let varies = |outputs: &[String]| outputs.iter().any(|output| *output != outputs[0]);
        while outputs.len() < MOST_OUTPUTS
            && (!varies(&outputs) || learns && outputs.iter().map(String::len).sum::<usize>() < MOST_BYTES)
        {
            outputs.push(self.generate(&order(seed, outputs.len()), stop)?.text.text()?);
        }
        if !varies(&outputs) {
            let printed = if outputs[0].trim().is_empty() { "nothing" } else { "the same input" };
            return Err(problem(format!(
                "the generator ignores its seed: it printed {printed} for {MOST_OUTPUTS} seeds; seed its random \
                 numbers with its first argument"
            )));
        }
        Ok(if learns { outputs } else { Vec::new() })
    }
}
