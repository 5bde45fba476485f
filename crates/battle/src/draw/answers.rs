//! The chart for each answer that takes many battles.

use super::canvas::{FAINT, SIDES, short};
use super::chart::{self, Bar, Caption, Edge, Series};
use crate::words::{brief, grouped};
use crate::{Contender, Odds, Outcome, Ranking, Rules, Side, Swept, Table};

/// A heat map has at most so many rows and columns.
const MAX_CELLS: usize = 150;
const SCORE: &str = "wins, plus half of draws and stalemates";

pub(super) fn method(battles: u64, seed: Option<u64>) -> String {
    let battles = format!("{} battle{}", grouped(battles), if battles == 1 { "" } else { "s" });
    seed.map_or(format!("Exact: {battles}."), |seed| format!("Sampled: {battles}, seed {seed}."))
}

fn names(rules: &Rules) -> [&str; 2] {
    Side::BOTH.map(|side| rules.roster(side).name())
}

/// A heat map of the first rows and columns, and a sentence if that leaves some out.
fn heat_map(rules: &Rules, mut edges: [Edge; 2], scores: &[Vec<f64>], caption: Caption) -> String {
    let is_cut = edges.iter().any(|edge| edge.labels.len() > MAX_CELLS);
    edges.iter_mut().for_each(|edge| edge.labels.truncate(MAX_CELLS));
    let more = if is_cut {
        format!(" Only the first {MAX_CELLS} rows and columns are drawn.")
    } else {
        String::new()
    };
    chart::heat_map(&edges[0], &edges[1], scores, names(rules))
        .with(Caption { note: caption.note + &more, ..caption })
}

impl Odds {
    /// A bar for each outcome's share, with its interval.
    pub fn svg(&self) -> String {
        let bar = |&outcome: &Outcome| Bar {
            label: short(self.rules.verdict(outcome).trim_end_matches('.')),
            colour: if let Outcome::Victory(side) = outcome { SIDES[side as usize] } else { FAINT },
            share: self.share(outcome),
            interval: self.interval(outcome),
        };
        chart::bars(&[(String::new(), Outcome::ALL.iter().map(bar).collect())]).with(Caption {
            title: self.title(),
            subtitle: format!("Each outcome's share, {}", self.shuffled()),
            note: method(self.battles(), self.seed()),
        })
    }

    fn title(&self) -> String {
        format!("{} against {}", self.walls[0], self.walls[1])
    }

    fn shuffled(&self) -> String {
        let only =
            |kept: Side| format!("with only {} shuffled", short(self.rules.roster(kept.enemy()).name()));
        self.kept.map_or("with both walls shuffled".into(), only)
    }
}

impl Swept<Odds> {
    /// A line chart of the first side's score, with its interval, or for two ranges a heat map.
    pub fn svg(&self) -> String {
        let odds = &self.results[0];
        let name = short(odds.rules.roster(Side::First).name());
        let caption = |more: String| Caption {
            title: odds.title(),
            subtitle: format!("The score for {name} ({SCORE}), {}", odds.shuffled()),
            note: method(self.results.iter().map(Odds::battles).sum(), odds.seed()) + &more,
        };
        if let [slow, fast] = &self.axes[..] {
            let scores: Vec<Vec<f64>> = self
                .results
                .chunks(fast.values.len())
                .map(|row| row.iter().map(|odds| odds.score(Side::First)).collect())
                .collect();
            let edges = [slow, fast].map(|axis| Edge {
                title: short(&axis.key),
                labels: axis.values.iter().map(i32::to_string).collect(),
            });
            return heat_map(&odds.rules, edges, &scores, caption(String::new()));
        }
        let points = self
            .results
            .iter()
            .map(|odds| (odds.score(Side::First), odds.score_interval(Side::First)))
            .collect();
        let series = Series { label: name.clone(), colour: SIDES[0], is_dashed: false, points };
        let band = if odds.is_exact() { "" } else { " The band is the 95% interval." };
        let tips = self.tipping_points();
        let tip = match tips[..] {
            [] => String::new(),
            [[from, to]] => format!(" The balance tips between {from} and {to}."),
            _ => " The balance tips where the chart is shaded.".into(),
        };
        chart::lines(&self.axes[0].key, &self.axes[0].values, &[series], &tips, true)
            .with(caption(format!("{band}{tip}")))
    }
}

impl Table {
    /// A heat map of the scores, of the first 150 rows and columns at most.
    pub fn svg(&self) -> String {
        let edge = |side: usize, armies: &[String]| Edge {
            title: short(names(&self.rules)[side]),
            labels: armies.iter().map(|name| short(name)).collect(),
        };
        let error = |error: f64| {
            format!(" Each is within {:.1} points, with 95% confidence.", (1000.0 * error).ceil() / 10.0)
        };
        let caption = Caption {
            title: "Which army beats which".into(),
            subtitle: format!("The row's score in percent: {SCORE}"),
            note: method(self.battles(), self.seed()) + &self.margin_of_error().map_or(String::new(), error),
        };
        heat_map(&self.rules, [edge(0, self.rows()), edge(1, self.columns())], self.scores(), caption)
    }
}

impl Ranking {
    /// A bar for each leader's score, with its interval.
    pub fn svg(&self) -> String {
        let bar = |leader: &Contender| Bar {
            label: brief(leader.wall())
                + &if self.is_of_armies { format!(", cost {}", leader.cost()) } else { String::new() },
            colour: SIDES[self.side() as usize],
            share: leader.score(),
            interval: leader.interval(),
        };
        let walls = if self.is_of_armies { "armies" } else { "orders" };
        let proof = if self.is_proven() { "Proven" } else { "Not proven" };
        chart::bars(&[(String::new(), self.leaders().iter().map(bar).collect())]).with(Caption {
            title: format!("The best {walls} against {}", self.enemy),
            subtitle: format!("The score for {}: {SCORE}", short(self.rules.roster(self.side()).name())),
            note: format!(
                "{proof}, of {} tried. {}",
                grouped(self.tried()),
                method(self.battles(), self.seed())
            ),
        })
    }
}
