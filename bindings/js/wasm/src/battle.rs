use std::ops::ControlFlow;

use niblick_battle::{Effort, Outcome, Progress, Side};
use wasm_bindgen::prelude::*;

use crate::{Result, json, refused};

/// A trace has an entry for each warrior in each round, and JavaScript holds them all at once.
const MAX_TRACE: u64 = 1_000_000;

#[wasm_bindgen]
extern "C" {
    /// Receives the progress, and returns whether to continue.
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn report(this: &Watcher, done: f64, total: f64) -> bool;
}

impl Watcher {
    fn flow(&self, progress: Progress) -> ControlFlow<()> {
        let go_on = self.report(progress.done() as f64, progress.total() as f64);
        if go_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

#[wasm_bindgen]
pub struct Rules(niblick_battle::Rules);

#[wasm_bindgen]
impl Rules {
    #[wasm_bindgen(constructor)]
    pub fn new(toml: &str) -> Result<Rules> {
        Ok(Self(niblick_battle::Rules::from_toml(toml)?))
    }

    #[wasm_bindgen(js_name = classicToml)]
    pub fn classic_toml() -> String {
        niblick_battle::Rules::CLASSIC_TOML.into()
    }

    #[wasm_bindgen(js_name = tomlWith)]
    pub fn toml_with(&self, changes: Vec<String>) -> Result<String> {
        let mut rules = self.0.clone();
        changes.iter().try_for_each(|change| rules.set(change))?;
        Ok(rules.to_toml())
    }

    pub fn json(&self) -> Result<String> {
        json(&self.0)
    }

    pub fn wall(&self, side: &str, text: &str) -> Result<String> {
        Ok(self.0.wall(named_side(&self.0, side)?, text)?)
    }

    pub fn side(&self, name: &str) -> Result<usize> {
        Ok(named_side(&self.0, name)? as usize)
    }

    pub fn verdict(&self, name: &str) -> Result<String> {
        let outcome = Outcome::ALL.iter().find(|&&outcome| self.0.name(outcome) == name);
        let outcome = outcome.ok_or_else(|| refused(format!("there is no outcome {name:?}")))?;
        Ok(self.0.verdict(*outcome).into())
    }
}

#[wasm_bindgen]
pub struct Battle(niblick_battle::Battle);

#[wasm_bindgen]
impl Battle {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, first: &str, second: &str) -> Result<Battle> {
        Ok(Self(niblick_battle::Battle::new(&rules.0, first, second)?))
    }

    pub fn fight(&self, trace: bool) -> Result<String> {
        let report = self.0.fight();
        if !trace {
            return json(&report);
        }
        let warriors: usize = Side::BOTH.iter().map(|&side| self.0.wall(side).len()).sum();
        if report.rounds() * warriors as u64 > MAX_TRACE {
            return Err(refused(format!(
                "{} rounds of {warriors} warriors are too many to trace: the limit is 1,000,000 for their \
                 product, but `niblick battle --trace` streams any trace",
                report.rounds()
            )));
        }
        json(&report.with_trace(&self.0))
    }

    pub fn svg(&self, round: Option<u32>) -> String {
        let Some(round) = round else { return self.0.svg() };
        let mut trace = self.0.trace();
        let fought = (round as usize).checked_sub(1).and_then(|before| trace.nth(before));
        fought.unwrap_or_else(|| trace.standing()).svg()
    }

    pub fn arrange(
        &self,
        side: Option<String>,
        budget: Option<u64>,
        seed: u64,
        watcher: &Watcher,
    ) -> Result<String> {
        let side = side.map_or(Ok(Side::First), |name| named_side(self.0.rules(), &name))?;
        let best = self.0.arrange_with(side, effort(budget, seed), |progress| watcher.flow(progress));
        json(&best.ok_or_else(|| refused("stopped before any battle was finished"))?)
    }

    pub fn odds(
        &self,
        keep: Option<String>,
        budget: Option<u64>,
        seed: u64,
        watcher: &Watcher,
    ) -> Result<String> {
        let effort = effort(budget, seed);
        let listener = |progress| watcher.flow(progress);
        let odds = match keep {
            Some(name) => self.0.odds_keeping_with(named_side(self.0.rules(), &name)?, effort, listener),
            None => self.0.odds_with(effort, listener),
        };
        json(&odds.ok_or_else(|| refused("stopped before there was a fair sample"))?)
    }
}

fn effort(budget: Option<u64>, seed: u64) -> Effort {
    let effort = Effort::default().seed(seed);
    budget.map_or(effort, |budget| effort.budget(budget))
}

fn named_side(rules: &niblick_battle::Rules, name: &str) -> Result<Side> {
    rules.side(name).ok_or_else(|| {
        let [first, second] = Side::BOTH.map(|side| rules.roster(side).name());
        refused(format!("unknown side {name:?}: expected {first:?} or {second:?}"))
    })
}
