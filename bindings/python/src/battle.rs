//! Shield Wall's rules and battles.

use std::num::NonZero;
use std::thread;

use niblick_battle::{Report, Side};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::error::{bad_text, bad_value};
use crate::{argument, wait};

type Any<'py> = Bound<'py, PyAny>;

/// A battle of up to this many warriors takes microseconds.
const SHORT: usize = 64;
const MAX_THREADS: usize = 1024;

#[pyclass(module = "niblick._engine", frozen, eq)]
#[derive(PartialEq)]
pub struct Rules(pub niblick_battle::Rules);

#[pymethods]
impl Rules {
    #[new]
    fn new() -> Self {
        Self(niblick_battle::Rules::classic())
    }

    #[staticmethod]
    fn from_toml(text: &Any) -> PyResult<Self> {
        let text = argument::text("text", text)?;
        niblick_battle::Rules::from_toml(&text).map(Self).map_err(|error| bad_text(&error, &text))
    }

    fn with_change(&self, change: &Any) -> PyResult<Self> {
        let mut rules = self.0.clone();
        let change = argument::text("a change", change)?;
        rules.set(&change).map_err(|error| bad_text(&error, &change))?;
        Ok(Self(rules))
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Ok(pythonize(py, &self.0)?)
    }
}

#[pyclass(module = "niblick._engine", frozen)]
pub struct Battle(pub niblick_battle::Battle);

#[pymethods]
impl Battle {
    #[new]
    fn new(first: &str, second: &str, rules: &Rules) -> PyResult<Self> {
        Self::read(&rules.0, [first, second])
    }

    #[getter]
    fn warriors(&self) -> usize {
        Side::BOTH.iter().map(|&side| self.0.wall(side).len()).sum()
    }

    /// The report, and its verdict.
    fn fight<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, String)> {
        let report = self.report(py)?;
        Ok((pythonize(py, &report)?, report.verdict().into()))
    }

    fn trace(&self) -> Trace {
        Trace(self.0.trace())
    }

    fn svg(&self, py: Python) -> PyResult<String> {
        let battle = self.0.clone();
        wait::bounded(py, self.warriors() > SHORT, move || battle.svg())
    }

    fn arrange<'py>(&self, py: Python<'py>, side: Option<&Any>, effort: &Effort) -> PyResult<Any<'py>> {
        let side = named_side(self.0.rules(), "side", side)?.unwrap_or_default();
        Ok(pythonize(py, &wait::stoppable(py, |go_on| self.0.arrange_with(side, effort.0, |_| go_on()))?)?)
    }

    fn odds<'py>(&self, py: Python<'py>, keep: Option<&Any>, effort: &Effort) -> PyResult<Any<'py>> {
        let keep = named_side(self.0.rules(), "keep", keep)?;
        let odds = wait::stoppable(py, |go_on| match keep {
            Some(side) => self.0.odds_keeping_with(side, effort.0, |_| go_on()),
            None => self.0.odds_with(effort.0, |_| go_on()),
        });
        Ok(pythonize(py, &odds?)?)
    }
}

impl Battle {
    pub fn read(rules: &niblick_battle::Rules, walls: [&str; 2]) -> PyResult<Self> {
        let battle = niblick_battle::Battle::read(rules, walls);
        battle.map(Self).map_err(|(side, error)| bad_text(&error, walls[side as usize]))
    }

    fn report(&self, py: Python) -> PyResult<Report> {
        if self.warriors() <= SHORT {
            return Ok(self.0.fight());
        }
        wait::stoppable(py, |go_on| self.0.fight_with(|_| go_on()))
    }
}

/// The side that the argument `what` names, if it is given.
pub fn named_side(rules: &niblick_battle::Rules, what: &str, name: Option<&Any>) -> PyResult<Option<Side>> {
    let Some(name) = name else { return Ok(None) };
    let name = &*argument::text(what, name)?;
    rules.side(name).map(Some).ok_or_else(|| {
        let [first, second] = Side::BOTH.map(|side| rules.roster(side).name());
        bad_value(format!("{what} must be {first:?} or {second:?}, not {name:?}"))
    })
}

#[pyclass(module = "niblick._engine", frozen)]
pub struct Effort(pub niblick_battle::Effort);

#[pymethods]
impl Effort {
    #[new]
    fn new(budget: Option<&Any>, seed: &Any, threads: Option<&Any>) -> PyResult<Self> {
        let threads = match threads {
            Some(threads) => argument::whole("threads", threads, 1..=MAX_THREADS)?,
            None => thread::available_parallelism().map_or(1, NonZero::get),
        };
        let effort = niblick_battle::Effort::default().seed(argument::seed(seed)?).threads(threads);
        let budget = budget.map(|budget| argument::whole("budget", budget, 1..=u64::MAX)).transpose()?;
        Ok(Self(budget.map_or(effort, |budget| effort.budget(budget))))
    }
}

/// The rounds one at a time, so that Python can take a signal between any two.
#[pyclass(module = "niblick._engine")]
pub struct Trace(niblick_battle::Trace);

#[pymethods]
impl Trace {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        Ok(self.0.next().map(|round| pythonize(py, &round)).transpose()?)
    }
}
