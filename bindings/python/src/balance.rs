//! The questions that balance a game. Each gives its JSON and its picture.

use niblick_battle::{Armies, Draft, Sweep};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::battle::{Battle, Effort, Rules, named_side};
use crate::error::{bad_text, bad_value};
use crate::{argument, wait};

type Any<'py> = Bound<'py, PyAny>;
type Drawn<'py> = PyResult<(Any<'py>, String)>;

#[pyclass(module = "niblick._engine", frozen)]
pub struct Balance {
    rules: niblick_battle::Rules,
    effort: niblick_battle::Effort,
}

#[pymethods]
impl Balance {
    #[new]
    fn new(rules: &Rules, effort: &Effort) -> Self {
        Self { rules: rules.0.clone(), effort: effort.0 }
    }

    /// The table of the armies of a file's text, and of some that are each a name and a wall.
    fn table<'py>(&self, py: Python<'py>, text: &str, named: Vec<(String, String)>) -> Drawn<'py> {
        let mut armies = Armies::read(&self.rules, text).map_err(|error| bad_text(&error, text))?;
        for (name, wall) in named {
            armies.add(&name, &wall).map_err(|error| bad_text(&error, &wall))?;
        }
        let table = wait::stoppable(py, |go_on| armies.table_with(self.effort, |_| go_on()).transpose())?;
        let table = table.map_err(bad_value)?;
        Ok((pythonize(py, &table)?, table.svg()))
    }

    fn sweep<'py>(
        &self,
        py: Python<'py>,
        first: &str,
        second: &str,
        ranges: Vec<String>,
        keep: Option<&Any>,
    ) -> Drawn<'py> {
        Battle::read(&self.rules, [first, second])?;
        let sweep = self.ranges(&ranges)?;
        let keep = named_side(&self.rules, "keep", keep)?;
        let swept = wait::stoppable(py, |go_on| {
            sweep.odds_with(first, second, keep, self.effort, |_| go_on()).transpose()
        })?;
        let swept = swept.map_err(bad_value)?;
        Ok((pythonize(py, &swept)?, swept.svg()))
    }

    fn arrange_shuffled<'py>(&self, py: Python<'py>, battle: &Battle, side: Option<&Any>) -> Drawn<'py> {
        let side = named_side(&self.rules, "side", side)?.unwrap_or_default();
        let ranking =
            wait::stoppable(py, |go_on| battle.0.arrange_shuffled_with(side, self.effort, |_| go_on()))?;
        Ok((pythonize(py, &ranking)?, ranking.svg()))
    }

    fn draft_against<'py>(&self, points: &Any<'py>, wall: &str, side: Option<&Any>) -> Drawn<'py> {
        let py = points.py();
        let draft = Draft::new(&self.rules, self::points(points)?);
        let side = named_side(&self.rules, "side", side)?.unwrap_or_default();
        self.rules.wall(side.enemy(), wall).map_err(|error| bad_text(&error, wall))?;
        let ranking = wait::stoppable(py, |go_on| {
            draft.against_with(side, wall, self.effort, |_| go_on()).transpose()
        })?;
        let ranking = ranking.map_err(bad_value)?;
        Ok((pythonize(py, &ranking)?, ranking.svg()))
    }

    fn draft<'py>(&self, points: &Any<'py>) -> Drawn<'py> {
        let py = points.py();
        let draft = Draft::new(&self.rules, self::points(points)?);
        let found =
            wait::stoppable(py, |go_on| draft.equilibrium_with(self.effort, |_| go_on()).transpose())?;
        let found = found.map_err(bad_value)?;
        Ok((pythonize(py, &found)?, found.svg()))
    }

    /// Also gives each row's picture.
    fn sweep_draft<'py>(
        &self,
        points: &Any<'py>,
        ranges: Vec<String>,
    ) -> PyResult<(Any<'py>, String, Vec<String>)> {
        let py = points.py();
        let points = self::points(points)?;
        let sweep = self.ranges(&ranges)?;
        let swept =
            wait::stoppable(py, |go_on| sweep.equilibria_with(points, self.effort, |_| go_on()).transpose())?;
        let swept = swept.map_err(bad_value)?;
        Ok((pythonize(py, &swept)?, swept.svg(), swept.rows().map(|row| row.result().svg()).collect()))
    }
}

impl Balance {
    fn ranges(&self, ranges: &[String]) -> PyResult<Sweep> {
        let (first, rest) = ranges
            .split_first()
            .ok_or_else(|| bad_value("a sweep needs a range, such as \"K.health=10..30\""))?;
        let sweep = Sweep::new(&self.rules, first).map_err(|error| bad_text(&error, first))?;
        rest.iter().try_fold(sweep, |sweep, range| sweep.and(range).map_err(|error| bad_text(&error, range)))
    }
}

fn points(value: &Any) -> PyResult<u32> {
    argument::whole("points", value, 0..=u32::MAX)
}
