//! The ranges of values that some inputs have, and shapes that keep to them or go beyond them.

use std::collections::HashMap;
use std::fmt;

use crate::decimal;
use crate::expr::{Expr, Operator, Range};
use crate::language::short;
use crate::read::{length_site, site};
use crate::rule::{Item, Part, Rule, Shape};
use crate::widen::range_of;

/// A length in a shape that goes beyond its samples stays at or below this, unless a sample is longer.
const MOST_GUESSED_LENGTH: i64 = 100;

/// The least and the greatest value that some inputs have in one place of a shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The name that the shape gives the place, or else words such as `a length`.
    pub name: String,
    /// The least value.
    pub least: i64,
    /// The greatest value.
    pub most: i64,
    /// The decimal places. The values are in units of the last.
    pub places: u32,
}

impl Extent {
    fn text(&self, units: i64) -> String {
        if self.places == 0 { short(units) } else { decimal::format(units, (0, self.places)) }
    }
}

/// The values alone, such as `1 to 2e5`.
impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [least, most] = [self.least, self.most].map(|units| self.text(units));
        if least == most { f.write_str(&least) } else { write!(f, "{least} to {most}") }
    }
}

/// A value that lies outside what the samples have in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excess {
    value: i64,
    samples: Extent,
}

/// A clause, such as `n is 1, and the samples have 3 to 5`.
impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { value, samples } = self;
        write!(f, "{} is {}, and the samples have {samples}", samples.name, samples.text(*value))
    }
}

/// Gathers the extents of the numbers and lengths in inputs of one shape.
pub(super) struct Ranges {
    shape: Shape,
    /// By site: the index of the part in a walk, and its name.
    parts: HashMap<usize, (usize, String)>,
    /// By the index of the part: the extent, and how many values it has had.
    seen: HashMap<usize, (Extent, usize)>,
}

impl Ranges {
    pub fn new<'a>(shape: &Shape, inputs: impl IntoIterator<Item = &'a str>) -> Self {
        let mut shape = shape.clone();
        let names = shape.names.clone();
        let mut parts = HashMap::new();
        let mut index = 0;
        shape.walk(&mut |part| {
            let named = match part {
                Part::Item(item @ (Item::Integer(..) | Item::Real(_))) => {
                    let name =
                        if let Item::Integer(Some(name), _) = *item { &*names[name] } else { "a value" };
                    Some((site::<Item>(item), name))
                }
                Part::Rule(Rule::Let(name, range)) => Some((site::<Range>(range), &*names[*name])),
                other => other
                    .length_mut()
                    .filter(|it| it.exact().is_none())
                    .map(|it| (length_site(it), "a length")),
            };
            parts.extend(named.map(|(site, name)| (site, (index, name.to_owned()))));
            index += 1;
        });
        let mut ranges = Self { shape, parts, seen: HashMap::new() };
        inputs.into_iter().for_each(|input| ranges.add(input));
        ranges
    }

    pub fn add(&mut self, input: &str) {
        let Some(reading) = self.shape.read(input) else { return };
        for leaves in reading.leaves.chunk_by(|one, other| one.site == other.site) {
            let Some((index, name)) = self.parts.get(&leaves[0].site) else { continue };
            let (value, places) = (leaves[0].value, leaves[0].unit.map_or(0, i64::ilog10));
            let new = || (Extent { name: name.clone(), least: value, most: value, places }, 0);
            let (extent, count) = self.seen.entry(*index).or_insert_with(new);
            for leaf in leaves {
                (extent.least, extent.most) = (extent.least.min(leaf.value), extent.most.max(leaf.value));
            }
            *count += leaves.len();
        }
    }

    fn in_order(&self) -> Vec<(usize, &Extent)> {
        let mut extents = Vec::from_iter(self.seen.iter().map(|(index, (extent, _))| (*index, extent)));
        extents.sort_by_key(|(index, _)| *index);
        extents
    }

    /// In the order of the shape.
    pub fn extents(&self) -> Vec<Extent> {
        self.in_order().into_iter().map(|(_, extent)| extent.clone()).collect()
    }

    /// The values of an input that lie outside these ranges.
    pub fn excesses(&self, input: &str) -> Vec<Excess> {
        let own = Self::new(&self.shape, [input]);
        let excess = |(index, own): (usize, &Extent)| {
            let (samples, _) = self.seen.get(&index)?;
            let value =
                [own.most, own.least].into_iter().find(|it| !(samples.least..=samples.most).contains(it))?;
            Some(Excess { value, samples: samples.clone() })
        };
        own.in_order().into_iter().filter_map(excess).collect()
    }

    /// The shape, with its bounds moved from these ranges as far as `reach` says.
    pub fn stretched(&self, reach: Reach) -> Shape {
        let mut shape = self.shape.clone();
        let effects = shape.effects();
        let (mut index, mut fixed_until) = (0, 0);
        shape.walk(&mut |part| {
            index += 1;
            // The parts of a code such as `12:30` have ranges of their own, which samples show as well as anything.
            if let Part::Item(Item::Join(items)) = &part {
                fixed_until = index + items.len();
            }
            let Some((extent, count)) = self.seen.get(&(index - 1)).filter(|_| index > fixed_until) else {
                return;
            };
            // A column that has had many values, and all of them small, holds flags or kinds.
            let is_flag = *count >= 6 && extent.least >= 0 && extent.most <= 2;
            if let Part::Item(Item::Real(real)) = part {
                let unit = decimal::unit(real.places.1);
                real.low = reach.low(real.low, extent.least, unit);
                real.high = real.high.max(reach.top.min(1000).saturating_mul(unit));
            } else if let Some((range, is_length)) = range_of(part, &effects).filter(|_| !is_flag) {
                let top = if is_length { reach.top.min(MOST_GUESSED_LENGTH) } else { reach.top };
                let floor = if is_length { reach.floor.min(Floor::One) } else { reach.floor };
                if let Expr::Number(low) = &mut range.low {
                    *low = Reach { top, floor }.low(*low, extent.least, 1);
                }
                match &mut range.high {
                    Expr::Number(high) => *high = top.max(*high),
                    Expr::Binary(Operator::Min, bound, _) if top > extent.most => {
                        range.high = (**bound).clone()
                    }
                    _ => {}
                }
            }
        });
        shape
    }
}

/// How far beyond its samples a learned shape goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reach {
    /// Values may go up to this, if the samples' are lower.
    pub top: i64,
    pub floor: Floor,
}

/// How low a value may go that is positive in the samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Floor {
    Samples,
    One,
    Zero,
    Negative,
}

impl Reach {
    /// The lower bound, from the learned one and the least value of the samples.
    fn low(self, learned: i64, least: i64, unit: i64) -> i64 {
        match self.floor {
            Floor::Samples => least,
            _ if least < 0 => learned.min(self.top.saturating_mul(-unit)),
            Floor::One => learned,
            Floor::Zero => learned.min(0),
            Floor::Negative => self.top.saturating_mul(-unit),
        }
    }
}
