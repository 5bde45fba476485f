//! One question, asked again for each value of a figure or two.

use std::iter::StepBy;
use std::ops::{ControlFlow, RangeInclusive};

use super::count::Matchup;
use super::effort::Effort;
use super::odds::Odds;
use super::pool::Pool;
use crate::rules::Setting;
use crate::words::{grouped, quoted};
use crate::{Battle, Error, Progress, Rules, Side};

/// Rules in which one figure or two run through ranges.
///
/// ```
/// use niblick_battle::{Effort, Rules, Side, Sweep};
///
/// let sweep = Sweep::new(&Rules::classic(), "J.health=8..12")?;
/// let swept = sweep.odds("J", "E", None, Effort::default())?;
/// let scores: Vec<f64> = swept.rows().map(|row| row.result().score(Side::First)).collect();
/// assert_eq!(scores, [0.0, 0.0, 0.5, 1.0, 1.0]);
/// assert_eq!(swept.tipping_points(), [[9, 11]]);
/// # Ok::<(), niblick_battle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub(super) rules: Rules,
    pub(super) axes: Vec<Axis>,
    /// The figure that each axis changes.
    settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub key: String,
    pub values: Vec<i32>,
}

impl Sweep {
    /// The most values in a range, and the most pairs of values in a grid.
    pub const MAX_VALUES: usize = 10_000;

    /// A sweep of one figure: `K.health=10..30` has both ends, and `K.health=10..30:5` goes in steps of 5. The
    /// keys are those of [`Rules::set`].
    ///
    /// # Errors
    ///
    /// An unknown key, an empty range, an end that the figure cannot take, or more than
    /// [`Sweep::MAX_VALUES`] values.
    pub fn new(rules: &Rules, range: &str) -> Result<Sweep, Error> {
        Sweep { rules: rules.clone(), axes: Vec::new(), settings: Vec::new() }.and(range)
    }

    /// Adds a second range, which makes a grid.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), and a third range or a second for the same figure.
    pub fn and(mut self, range: &str) -> Result<Sweep, Error> {
        if self.axes.len() == 2 {
            return Err(Error::new(1, 1, "too many ranges: the limit is two, which make a grid"));
        }
        let (axis, setting) = Axis::read(&self.rules, range)?;
        let count = self.len() * axis.values.len();
        if count > Sweep::MAX_VALUES {
            let message =
                format!("{} values are too many to sweep: the limit is 10,000", grouped(count as u64));
            return Err(Error::at_offset(range, range.find('=').map_or(0, |at| at + 1), message));
        }
        self.axes.push(axis);
        self.settings.push(setting);
        if let [first, second] = &self.axes[..]
            && let [low, high, ..] = first.values[..]
            && self.rules_at(&[low, second.values[0]]) == self.rules_at(&[high, second.values[0]])
        {
            return Err(Error::new(1, 1, format!("{} already has a range", quoted(&first.key))));
        }
        Ok(self)
    }

    pub(super) fn len(&self) -> usize {
        rows_of(&self.axes)
    }

    /// The rules for each value or pair of values, in the order of the rows.
    pub(super) fn variants(&self) -> impl Iterator<Item = Rules> {
        (0..self.len()).map(|index| self.rules_at(&values_at(&self.axes, index)))
    }

    fn rules_at(&self, values: &[i32]) -> Rules {
        let mut rules = self.rules.clone();
        self.settings.iter().zip(values).for_each(|(setting, &value)| rules.assign(setting, value));
        rules
    }

    /// The odds between two walls for each value. The side to `keep`, if any, is not shuffled.
    ///
    /// The budget is for each value. By default they share 20,000,000 battles, but each gets from 1,000 to
    /// 5,000,000. Samples have the same shuffles for every value, so that chance does not roughen the curve.
    ///
    /// # Errors
    ///
    /// As for [`Battle::new`].
    pub fn odds(
        &self,
        first: &str,
        second: &str,
        keep: Option<Side>,
        effort: Effort,
    ) -> Result<Swept<Odds>, Error> {
        Ok(self
            .odds_with(first, second, keep, effort, |_| ControlFlow::Continue(()))?
            .expect("nothing stops the sweep"))
    }

    /// Like [`odds`](Self::odds), but every few milliseconds `progress` receives how many battles are done. If it
    /// stops the work, the result has the rows that were finished, or is `None` without any.
    ///
    /// # Errors
    ///
    /// As for [`Battle::new`].
    pub fn odds_with(
        &self,
        first: &str,
        second: &str,
        keep: Option<Side>,
        effort: Effort,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Swept<Odds>>, Error> {
        let battle = Battle::new(&self.rules, first, second)?;
        let Some((plan, walls)) = battle.plan_odds(keep, effort, &mut progress) else { return Ok(None) };
        let matchup = Matchup::new(walls, plan.for_each_of(self.len()).budget);
        let mut pool = Pool::new(plan, matchup.battles.saturating_mul(self.len() as u64), &mut progress);
        let results = self.variants().map_while(|rules| {
            pool.streams = 0;
            let count = pool.count(&rules, &[matchup])[0];
            Odds::of(&battle, keep, &matchup, count, plan.seed)
                .filter(|odds| odds.battles() == matchup.battles)
        });
        Ok(Swept::new(&self.axes, results.collect()))
    }
}

impl Axis {
    fn read(rules: &Rules, text: &str) -> Result<(Axis, Setting), Error> {
        let expected = || error_in(text, text, "expected a key, `=` and a range, as in `J.health=10..30`");
        let (key, range) =
            text.split_once('=').filter(|(_, range)| range.contains("..")).ok_or_else(expected)?;
        let setting = rules.setting(key)?;
        let check = |end: &str| setting.parse(end).map(drop).map_err(|message| error_in(text, end, &message));
        Ok((Axis { key: key.trim().into(), values: read_range(text, range, check)?.collect() }, setting))
    }
}

/// The values of a range such as `10..30` or `10..30:5`, which is a part of `text`. Both ends must pass `check`.
pub(super) fn read_range(
    text: &str,
    range: &str,
    check: impl Fn(&str) -> Result<(), Error>,
) -> Result<StepBy<RangeInclusive<i32>>, Error> {
    let error = |part: &str, message: &str| error_in(text, part, message);
    let (ends, step) = range.split_once(':').map_or((range, None), |(ends, step)| (ends, Some(step)));
    let (low, high) =
        ends.split_once("..").ok_or_else(|| error(range, "expected a range, as in `10..30`"))?;
    let end = |end: &str| {
        check(end)?;
        end.trim().parse::<i32>().map_err(|_| error(end, "expected a whole number at each end of a range"))
    };
    let (first, last) = (end(low)?, end(high.strip_prefix('=').unwrap_or(high))?);
    if first > last {
        return Err(error(
            range,
            &format!("the range is empty: expected the smaller end first, `{last}..{first}`"),
        ));
    }
    let step = step.map_or(Ok(1), |step| {
        step.trim()
            .parse()
            .ok()
            .filter(|&step| step > 0)
            .ok_or_else(|| error(step, "expected a step of at least 1"))
    })?;
    Ok((first..=last).step_by(step))
}

/// An error at a part of a text.
fn error_in(text: &str, part: &str, message: &str) -> Error {
    Error::at_offset(text, part.as_ptr().addr() - text.as_ptr().addr(), message)
}

fn rows_of(axes: &[Axis]) -> usize {
    axes.iter().map(|axis| axis.values.len()).product()
}

/// The values of the row with this index. The last range runs fastest.
fn values_at(axes: &[Axis], index: usize) -> Vec<i32> {
    match axes {
        [slow, fast] => vec![slow.values[index / fast.values.len()], fast.values[index % fast.values.len()]],
        _ => axes.iter().map(|axis| axis.values[index]).collect(),
    }
}

/// The answers of a [`Sweep`]: a row for each value, or for each pair with the second running fastest.
#[derive(Clone, Debug, PartialEq)]
pub struct Swept<T> {
    pub(crate) axes: Vec<Axis>,
    pub(crate) results: Vec<T>,
    is_complete: bool,
}

/// One row of a [`Swept`].
#[derive(Clone, Debug, PartialEq)]
pub struct SweepRow<'a, T> {
    pub(crate) axes: &'a [Axis],
    values: Vec<i32>,
    result: &'a T,
}

impl<T> Swept<T> {
    /// `None` without any result.
    pub(super) fn new(axes: &[Axis], results: Vec<T>) -> Option<Swept<T>> {
        (!results.is_empty()).then(|| Swept {
            is_complete: results.len() == rows_of(axes),
            axes: axes.to_vec(),
            results,
        })
    }

    /// The key of each range.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &str> {
        self.axes.iter().map(|axis| axis.key.as_str())
    }

    /// The rows, of which there is at least one.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = SweepRow<'_, T>> + Clone {
        let row =
            |(index, result)| SweepRow { axes: &self.axes, values: values_at(&self.axes, index), result };
        self.results.iter().enumerate().map(row)
    }

    /// Whether it has every row. It lacks some only if it was stopped.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl<'a, T> SweepRow<'a, T> {
    /// The value of each range.
    pub fn values(&self) -> &[i32] {
        &self.values
    }

    /// The answer under the rules with those values.
    pub fn result(&self) -> &'a T {
        self.result
    }
}

impl Swept<Odds> {
    /// Where the balance tips as one figure rises: each time, the last value at which one side is ahead and the
    /// next at which the other is. A sampled side is ahead only if its whole interval is. A grid has none.
    pub fn tipping_points(&self) -> Vec<[i32; 2]> {
        let [axis] = &self.axes[..] else { return Vec::new() };
        let leader = |odds: &Odds| {
            Side::BOTH
                .into_iter()
                .find(|&side| odds.score_interval(side).map_or(odds.score(side), |[low, _]| low) > 0.5)
        };
        let leads =
            axis.values.iter().zip(&self.results).filter_map(|(&value, odds)| Some((value, leader(odds)?)));
        let leads: Vec<(i32, Side)> = leads.collect();
        leads.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| [pair[0].0, pair[1].0]).collect()
    }
}
