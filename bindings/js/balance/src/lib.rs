//! The questions that balance a game, as WebAssembly. They are apart from the other engines so that only the
//! programs that ask them carry the linear-programming library.
//!
//! This layer is private to the npm package, whose TypeScript has checked the rules and the sides.
//! A side crosses as its index, and a result as the command line's JSON followed by its picture.

use std::ops::ControlFlow;

use niblick_battle::{Armies, Battle, Draft, Effort, Error, Progress, Refusal, Rules, Side, Sweep};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The caller's side of a question.
    pub type Asker;

    /// Receives the progress, and returns whether to continue.
    #[wasm_bindgen(method)]
    fn report(this: &Asker, done: f64, total: f64) -> bool;
}

/// An error. It is passed to JavaScript as the JSON of an `Error`'s fields.
pub struct Failure(serde_json::Value);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(
            serde_json::json!({ "message": error.to_string(), "line": error.line(), "column": error.column() }),
        )
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(&refusal.to_string())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0.to_string().into()
    }
}

impl Failure {
    fn new(message: &str) -> Self {
        Self(serde_json::json!({ "message": message }))
    }
}

type Answer = Result<Vec<String>, Failure>;

/// What every question has.
#[wasm_bindgen]
pub struct Question {
    rules: Rules,
    effort: Effort,
    is_drawn: bool,
    asker: Asker,
}

#[wasm_bindgen]
impl Question {
    /// `is_drawn` asks for the answer's picture too.
    #[wasm_bindgen(constructor)]
    pub fn new(
        toml: &str,
        is_drawn: bool,
        budget: Option<u64>,
        seed: u64,
        asker: Asker,
    ) -> Result<Question, Failure> {
        let effort = Effort::default().seed(seed);
        let effort = budget.map_or(effort, |budget| effort.budget(budget));
        Ok(Question { rules: Rules::from_toml(toml)?, effort, is_drawn, asker })
    }

    /// The table of the armies of a file's text, and of some walls with their names.
    pub fn table(&self, text: &str, names: Vec<String>, walls: Vec<String>) -> Answer {
        let mut armies = Armies::read(&self.rules, text)?;
        names.iter().zip(&walls).try_for_each(|(name, wall)| armies.add(name, wall))?;
        self.answer(armies.table_with(self.effort, self.listener())?, |table| table.svg())
    }

    /// The odds for each value of the ranges.
    pub fn sweep(&self, first: &str, second: &str, ranges: Vec<String>, keep: Option<usize>) -> Answer {
        let swept =
            self.ranges(&ranges)?.odds_with(first, second, keep.map(side), self.effort, self.listener())?;
        self.answer(swept, |swept| swept.svg())
    }

    /// The best order against a shuffled wall.
    #[wasm_bindgen(js_name = arrangeShuffled)]
    pub fn arrange_shuffled(&self, first: &str, second: &str, arranged: usize) -> Answer {
        let battle = Battle::new(&self.rules, first, second)?;
        self.answer(battle.arrange_shuffled_with(side(arranged), self.effort, self.listener()), |ranking| {
            ranking.svg()
        })
    }

    /// The best army against a wall.
    #[wasm_bindgen(js_name = draftAgainst)]
    pub fn draft_against(&self, points: u32, wall: &str, drafting: usize) -> Answer {
        let draft = Draft::new(&self.rules, points);
        self.answer(draft.against_with(side(drafting), wall, self.effort, self.listener())?, |ranking| {
            ranking.svg()
        })
    }

    /// The equilibrium of the blind draft.
    pub fn draft(&self, points: u32) -> Answer {
        let draft = Draft::new(&self.rules, points);
        self.answer(draft.equilibrium_with(self.effort, self.listener())?, |found| found.svg())
    }

    /// That equilibrium for each value of a range.
    #[wasm_bindgen(js_name = sweepDraft)]
    pub fn sweep_draft(&self, points: u32, ranges: Vec<String>) -> Answer {
        self.answer(self.ranges(&ranges)?.equilibria_with(points, self.effort, self.listener())?, |swept| {
            swept.svg()
        })
    }
}

impl Question {
    fn listener(&self) -> impl FnMut(Progress) -> ControlFlow<()> {
        |progress| match self.asker.report(progress.done() as f64, progress.total() as f64) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    fn ranges(&self, ranges: &[String]) -> Result<Sweep, Failure> {
        let (first, rest) = ranges
            .split_first()
            .ok_or_else(|| Failure::new("expected a range, such as `K.health=10..30`"))?;
        Ok(rest.iter().try_fold(Sweep::new(&self.rules, first)?, |sweep, range| sweep.and(range))?)
    }

    fn answer<T: serde::Serialize>(&self, result: Option<T>, svg: fn(&T) -> String) -> Answer {
        let result = result.ok_or_else(|| Failure::new("stopped before there was any result"))?;
        let json = serde_json::to_string(&result).map_err(|error| Failure::new(&error.to_string()))?;
        Ok([json].into_iter().chain(self.is_drawn.then(|| svg(&result))).collect())
    }
}

fn side(index: usize) -> Side {
    if index == 0 { Side::First } else { Side::Second }
}
