//! Shield Wall's rules and battles.

use std::num::NonZero;
use std::thread;

use niblick_battle::{Effort, Report, Side};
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
pub struct Rules(niblick_battle::Rules);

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
        let (mut rules, change) = (self.0.clone(), argument::text("a change", change)?);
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
pub struct Battle(niblick_battle::Battle);

#[pymethods]
impl Battle {
    #[new]
    fn new(first: &str, second: &str, rules: &Rules) -> PyResult<Self> {
        niblick_battle::Battle::new(&rules.0, first, second).map(Self).map_err(|error| {
            bad_text(&error, if rules.0.wall(Side::First, first).is_err() { first } else { second })
        })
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

    fn arrange<'py>(
        &self,
        side: Option<&Any>,
        budget: Option<&Any>,
        seed: &Any<'py>,
        threads: Option<&Any>,
    ) -> PyResult<Any<'py>> {
        let side = side.map_or(Ok(Side::First), |name| self.side(&argument::text("side", name)?))?;
        let (py, effort) = (seed.py(), effort(budget, seed, threads)?);
        Ok(pythonize(py, &wait::stoppable(py, |go_on| self.0.arrange_with(side, effort, |_| go_on()))?)?)
    }

    fn odds<'py>(&self, budget: Option<&Any>, seed: &Any<'py>, threads: Option<&Any>) -> PyResult<Any<'py>> {
        let (py, effort) = (seed.py(), effort(budget, seed, threads)?);
        Ok(pythonize(py, &wait::stoppable(py, |go_on| self.0.odds_with(effort, |_| go_on()))?)?)
    }
}

impl Battle {
    fn report(&self, py: Python) -> PyResult<Report> {
        if self.warriors() <= SHORT {
            return Ok(self.0.fight());
        }
        wait::stoppable(py, |go_on| self.0.fight_with(|_| go_on()))
    }

    fn side(&self, name: &str) -> PyResult<Side> {
        self.0.rules().side(name).ok_or_else(|| {
            let [first, second] = Side::BOTH.map(|side| self.0.rules().roster(side).name());
            bad_value(format!("side must be {first:?} or {second:?}, not {name:?}"))
        })
    }
}

fn effort(budget: Option<&Any>, seed: &Any, threads: Option<&Any>) -> PyResult<Effort> {
    let threads = match threads {
        Some(threads) => argument::whole("threads", threads, 1..=MAX_THREADS)?,
        None => thread::available_parallelism().map_or(1, NonZero::get),
    };
    let effort = Effort::default().seed(argument::seed(seed)?).threads(threads);
    budget.map_or(Ok(effort), |budget| Ok(effort.budget(argument::whole("budget", budget, 1..=u64::MAX)?)))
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
