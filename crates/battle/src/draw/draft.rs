//! The charts of blind drafts.

use super::answers::method;
use super::canvas::{SIDES, short};
use super::chart::{self, Bar, Caption, Series};
use crate::words::{brief, grouped};
use crate::{Equilibrium, Side, Swept, Unit};

/// The palette of Okabe and Ito, which colour-blind readers can distinguish.
const PALETTE: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#26221c", "#8a7f2a"];
/// The most armies of a mix that get a bar each.
const MAX_ARMIES: usize = 8;

fn name(unit: &Unit) -> String {
    unit.name().map_or(unit.letter().into(), |name| format!("{} ({})", short(name), unit.letter()))
}

impl Equilibrium {
    /// Bars for each unit's share of the points, and for the armies that are picked most.
    pub fn svg(&self) -> String {
        let mut groups = Vec::new();
        for &side in self.distinct_sides() {
            let colour = SIDES[side as usize];
            let owner = match self.distinct_sides() {
                [_] => String::new(),
                _ => format!(" for {}", short(self.rules.roster(side).name())),
            };
            let unit = |(unit, share): (&Unit, f64)| Bar {
                label: format!("{}, cost {}", name(unit), unit.cost()),
                colour,
                share,
                interval: None,
            };
            groups.push((
                format!("Units{owner}: share of points"),
                self.units(side).into_iter().map(unit).collect(),
            ));
            let army = |label, share| Bar { label, colour: "#a39c8f", share, interval: None };
            let mut armies: Vec<Bar> =
                self.mix(side).take(MAX_ARMIES).map(|(wall, share)| army(brief(wall), share)).collect();
            if let Some(others @ 1..) = self.mix(side).len().checked_sub(MAX_ARMIES) {
                armies.push(army(
                    format!("{others} more"),
                    self.mix(side).skip(MAX_ARMIES).map(|(_, share)| share).sum(),
                ));
            }
            groups.push((format!("Armies{owner}: how often each is picked"), armies));
        }
        let name = |side: Side| short(self.rules.roster(side).name());
        let subtitle = match (self.distinct_sides(), self.hopeless_side()) {
            ([_], _) => "What each side picks when both draft at their best".into(),
            (_, Some(side)) => format!("No army has a chance for {}, so the shares say little", name(side)),
            _ => format!(
                "When both sides draft at their best, the score for {} is {}",
                name(Side::First),
                chart::percent(self.value())
            ),
        };
        let settled = if self.is_converged() { "" } else { " Not converged." };
        chart::bars(&groups).with(Caption {
            title: self.title(),
            subtitle,
            note: format!("{} Gap {:.4}.{settled}", method(self.battles(), self.seed()), self.gap()),
        })
    }

    fn title(&self) -> String {
        format!(
            "A blind draft for {} point{}",
            grouped(self.points().into()),
            if self.points() == 1 { "" } else { "s" }
        )
    }
}

impl Swept<Equilibrium> {
    /// A line for each unit's share of its side's points.
    pub fn svg(&self) -> String {
        let sides = self
            .results
            .iter()
            .map(Equilibrium::distinct_sides)
            .max_by_key(|sides| sides.len())
            .unwrap_or_default();
        let first = &self.results[0];
        let mut series = Vec::new();
        for &side in sides {
            let roster = first.rules.roster(side);
            let owner = if sides.len() > 1 { format!(", {}", short(roster.name())) } else { String::new() };
            for ((index, unit), colour) in roster.units().iter().enumerate().zip(PALETTE.into_iter().cycle())
            {
                let points = self.results.iter().map(|result| (result.units(side)[index].1, None)).collect();
                series.push(Series {
                    label: name(unit) + &owner,
                    colour,
                    is_dashed: side == Side::Second,
                    points,
                });
            }
        }
        let gap = self.results.iter().map(Equilibrium::gap).fold(0.0, f64::max);
        let settled =
            if self.results.iter().all(Equilibrium::is_converged) { "" } else { " Not all converged." };
        let method = method(
            self.results.iter().map(Equilibrium::battles).sum(),
            self.results.iter().find_map(Equilibrium::seed),
        );
        let title = match self.results.last().map(Equilibrium::points) {
            Some(last) if last != first.points() => {
                format!(
                    "Blind drafts for {} to {} points",
                    grouped(first.points().into()),
                    grouped(last.into())
                )
            }
            _ => first.title(),
        };
        chart::lines(&self.axes[0].key, &self.axes[0].values, &series, &[], false).with(Caption {
            title,
            subtitle: "Each unit's share of the points when both sides draft at their best".into(),
            note: format!("{method} The widest gap is {gap:.4}.{settled}"),
        })
    }
}
