//! Every army that some points can buy.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use crate::many::count::Wall;
use crate::words::grouped;
use crate::{Refusal, Roster, Unit};

const MAX_ARMIES: usize = 100_000;
const MAX_WARRIORS: usize = 1000;

pub(super) struct Army {
    /// In the order of the roster.
    pub letters: Vec<u8>,
    pub cost: u32,
    pub orders: u64,
}

impl Army {
    pub fn wall(&self) -> Wall<'_> {
        Wall { letters: &self.letters, is_shuffled: true, orders: self.orders }
    }
}

/// Refuses points that buy nothing, or more than the limits allow.
pub(super) fn check(roster: &Roster, points: u32) -> Result<(), Refusal> {
    let name = roster.name();
    let cheapest = roster.units().iter().map(Unit::cost).min().unwrap_or(1);
    let refuse = |what: String| {
        let buy = if points == 1 { "point buys" } else { "points buy" };
        Err(Refusal::new(format!("{} {buy} the {name} {what}", grouped(points.into()))))
    };
    if points < cheapest {
        return refuse(format!("no unit: their cheapest costs {cheapest}"));
    }
    if (points / cheapest) as usize > MAX_WARRIORS {
        return refuse("too many warriors: the limit is 1,000 in a drafted army".into());
    }
    let mut armies = 0;
    let counted = visit(roster.units(), points, &mut Vec::new(), &mut |_, _| {
        armies += 1;
        if armies > MAX_ARMIES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if counted.is_break() {
        return refuse(
            "too many different armies: the limit is 100,000, so lower the points or raise the costs".into(),
        );
    }
    Ok(())
}

/// The armies, the most expensive first, so that an interrupted search has tried the likeliest.
pub(super) fn all(roster: &Roster, points: u32) -> Result<Vec<Army>, Refusal> {
    check(roster, points)?;
    let mut armies = Vec::new();
    let _ = visit(roster.units(), points, &mut Vec::new(), &mut |letters, left| {
        armies.push(Army {
            letters: letters.to_vec(),
            cost: points - left,
            orders: Wall::new(letters, true).orders,
        });
        ControlFlow::Continue(())
    });
    armies.sort_by_key(|army| Reverse(army.cost));
    Ok(armies)
}

/// Shows `each` every army that `units` add to a wall for at most `points`, with the points left.
fn visit(
    units: &[Unit],
    points: u32,
    wall: &mut Vec<u8>,
    each: &mut impl FnMut(&[u8], u32) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let length = wall.len();
    for (index, unit) in units.iter().enumerate() {
        for count in 1..=points / unit.cost() {
            wall.push(unit.letter);
            let left = points - count * unit.cost();
            each(wall, left)?;
            visit(&units[index + 1..], left, wall, each)?;
        }
        wall.truncate(length);
    }
    ControlFlow::Continue(())
}

/// The longest wall, by which to plan.
pub(super) fn longest(armies: &[Army]) -> &[u8] {
    armies.iter().map(|army| army.letters.as_slice()).max_by_key(|letters| letters.len()).unwrap_or_default()
}

/// How many orders they have together, or [`u64::MAX`] for too many to count.
pub(super) fn orders(armies: &[Army]) -> u64 {
    armies.iter().fold(0, |sum, army| sum.saturating_add(army.orders))
}
