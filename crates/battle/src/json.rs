//! The results as serde data: the JSON of the command line, Python and JavaScript.

use serde::ser::{Serialize, SerializeMap, SerializeStruct, Serializer};

use crate::{
    Arrangement, Battle, Contender, Fighter, Odds, Outcome, Ranking, Report, Roster, Round, Rules, Side,
    SweepRow, Swept, Table, Trace, Unit, Warrior,
};

/// A map with a key for each side.
struct BySide<'a, T>(&'a Rules, [T; 2]);

impl<T: Serialize> Serialize for BySide<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.rosters().iter().map(|roster| roster.name()).zip(&self.1))
    }
}

/// A map with a key for each outcome.
struct ByOutcome<'a, F>(&'a Rules, F);

impl<T: Serialize, F: Fn(Outcome) -> T> Serialize for ByOutcome<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(Outcome::ALL.len()))?;
        Outcome::ALL
            .iter()
            .try_for_each(|&outcome| map.serialize_entry(self.0.name(outcome), &self.1(outcome)))?;
        map.end()
    }
}

impl Serialize for Warrior {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Warrior", 2)?;
        fields.serialize_field("unit", &self.unit())?;
        fields.serialize_field("health", &self.health())?;
        fields.end()
    }
}

impl Serialize for Fighter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Fighter", 8 + usize::from(self.blocked() > 0))?;
        fields.serialize_field("unit", &self.unit())?;
        fields.serialize_field("health", &self.health())?;
        fields.serialize_field("place", &self.place())?;
        fields.serialize_field("target", &self.target())?;
        fields.serialize_field("damage", &self.damage())?;
        fields.serialize_field("bonus", &self.bonus())?;
        fields.serialize_field("shield", &self.shield())?;
        fields.serialize_field("lost", &self.lost())?;
        if self.blocked() > 0 {
            fields.serialize_field("blocked", &self.blocked())?;
        }
        fields.end()
    }
}

impl Serialize for Round {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BySide(&self.rules, Side::BOTH.map(|side| self.wall(side))).serialize(serializer)
    }
}

/// The rounds still to come, fought as they are written.
impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.clone())
    }
}

struct Traced<'a>(&'a Report, Option<Trace>);

impl Serialize for Traced<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Traced(report, trace) = self;
        let mut fields = serializer.serialize_struct("Report", 3 + usize::from(trace.is_some()))?;
        fields.serialize_field("outcome", report.rules.name(report.outcome()))?;
        fields.serialize_field("rounds", &report.rounds())?;
        fields.serialize_field(
            "survivors",
            &BySide(&report.rules, Side::BOTH.map(|side| report.survivors(side))),
        )?;
        if let Some(trace) = trace {
            fields.serialize_field("trace", trace)?;
        }
        fields.end()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Traced(self, None).serialize(serializer)
    }
}

impl Report {
    /// This report with one more field, `trace`: the rounds of its battle, fought as they are written.
    ///
    /// A trace has an entry for every warrior in every round. Before collecting one in memory, look at
    /// [`rounds`](Self::rounds) and the walls' lengths.
    pub fn with_trace(&self, battle: &Battle) -> impl Serialize + use<'_> {
        Traced(self, Some(battle.trace()))
    }
}

impl Serialize for Arrangement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields =
            serializer.serialize_struct("Arrangement", 6 + usize::from(self.seed().is_some()))?;
        fields.serialize_field("wall", self.wall())?;
        fields.serialize_field("outcome", self.battle().rules().name(self.outcome()))?;
        fields.serialize_field("margin", &self.margin())?;
        fields.serialize_field("rounds", &self.rounds())?;
        fields.serialize_field("tried", &self.tried())?;
        fields.serialize_field("proven", &self.is_proven())?;
        if let Some(seed) = self.seed() {
            fields.serialize_field("seed", &seed)?;
        }
        fields.end()
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Odds", if self.is_exact() { 3 } else { 5 })?;
        fields.serialize_field("exact", &self.is_exact())?;
        fields.serialize_field("battles", &self.battles())?;
        fields.serialize_field("shares", &ByOutcome(&self.rules, |outcome| self.share(outcome)))?;
        if let Some(seed) = self.seed() {
            fields.serialize_field("intervals", &ByOutcome(&self.rules, |outcome| self.interval(outcome)))?;
            fields.serialize_field("seed", &seed)?;
        }
        fields.end()
    }
}

#[derive(serde::Serialize)]
struct Leader<'a> {
    wall: &'a str,
    cost: u32,
    score: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    interval: Option<[f64; 2]>,
}

impl<'a> From<&'a Contender> for Leader<'a> {
    fn from(leader: &'a Contender) -> Self {
        Leader {
            wall: leader.wall(),
            cost: leader.cost(),
            score: leader.score(),
            interval: leader.interval(),
        }
    }
}

impl Serialize for Ranking {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let best = self.best();
        let runners_up: Vec<Leader> = self.leaders()[1..].iter().map(Leader::from).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("wall", best.wall())?;
        map.serialize_entry("cost", &best.cost())?;
        map.serialize_entry("score", &best.score())?;
        map.serialize_entry("tried", &self.tried())?;
        map.serialize_entry("proven", &self.is_proven())?;
        map.serialize_entry("exact", &best.interval().is_none())?;
        map.serialize_entry("battles", &self.battles())?;
        map.serialize_entry("runners_up", &runners_up)?;
        optional(&mut map, "interval", best.interval())?;
        optional(&mut map, "seed", self.seed())?;
        map.end()
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("rows", self.rows())?;
        map.serialize_entry("columns", self.columns())?;
        map.serialize_entry("scores", self.scores())?;
        map.serialize_entry("exact", &self.is_exact())?;
        map.serialize_entry("battles", &self.battles())?;
        optional(&mut map, "margin_of_error", self.margin_of_error())?;
        optional(&mut map, "seed", self.seed())?;
        map.end()
    }
}

fn optional<M: SerializeMap>(map: &mut M, key: &str, value: Option<impl Serialize>) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}

/// Pairs as a map, in their order.
struct Pairs<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<T> SweepRow<'_, T> {
    fn changes(&self) -> Pairs<&str, i32> {
        Pairs(self.axes.iter().map(|axis| axis.key.as_str()).zip(self.values().iter().copied()).collect())
    }
}

impl Serialize for SweepRow<'_, Odds> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Fields<'a, V> {
            value: V,
            set: Pairs<&'a str, i32>,
            score: f64,
            #[serde(skip_serializing_if = "Option::is_none")]
            interval: Option<[f64; 2]>,
            #[serde(flatten)]
            odds: &'a Odds,
        }

        let set = self.changes();
        let odds = self.result();
        let score = odds.score(Side::First);
        let interval = odds.score_interval(Side::First);
        match self.values() {
            [value] => Fields { value, set, score, interval, odds }.serialize(serializer),
            value => Fields { value, set, score, interval, odds }.serialize(serializer),
        }
    }
}

impl Serialize for Swept<Odds> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Swept", 2)?;
        fields.serialize_field("rows", &self.rows().collect::<Vec<_>>())?;
        fields.serialize_field("tipping_points", &self.tipping_points())?;
        fields.end()
    }
}

#[cfg(feature = "draft")]
mod draft {
    use super::*;
    use crate::{Equilibrium, Unused};

    #[derive(serde::Serialize)]
    struct Pick<'a> {
        wall: &'a str,
        share: f64,
    }

    impl Serialize for Unused {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut fields = serializer.serialize_struct("Unused", 3)?;
            fields.serialize_field("wall", self.wall())?;
            fields.serialize_field("score", &self.score())?;
            fields.serialize_field("shortfall", &self.shortfall())?;
            fields.end()
        }
    }

    fn entries<M: SerializeMap>(found: &Equilibrium, map: &mut M) -> Result<(), M::Error> {
        let mixes: [Vec<Pick>; 2] =
            Side::BOTH.map(|side| found.mix(side).map(|(wall, share)| Pick { wall, share }).collect());
        let units = Side::BOTH.map(|side| {
            Pairs(found.units(side).into_iter().map(|(unit, share)| (unit.letter(), share)).collect())
        });
        let unused =
            Side::BOTH.map(|side| Pairs(found.unused(side).iter().map(|each| (each.unit(), each)).collect()));
        map.serialize_entry("value", &found.value())?;
        map.serialize_entry("gap", &found.gap())?;
        map.serialize_entry("mix", &BySide(found.rules(), mixes))?;
        map.serialize_entry("units", &BySide(found.rules(), units))?;
        map.serialize_entry("unused", &BySide(found.rules(), unused))?;
        map.serialize_entry("gap_bound", &found.gap_bound())?;
        map.serialize_entry("converged", &found.is_converged())?;
        map.serialize_entry("exact", &found.is_exact())?;
        map.serialize_entry("armies", &BySide(found.rules(), Side::BOTH.map(|side| found.armies(side))))?;
        map.serialize_entry("battles", &found.battles())?;
        optional(map, "seed", found.seed())
    }

    impl Serialize for Equilibrium {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = serializer.serialize_map(None)?;
            entries(self, &mut map)?;
            map.end()
        }
    }

    impl Serialize for Swept<Equilibrium> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map([("rows", self.rows().collect::<Vec<_>>())])
        }
    }

    impl Serialize for SweepRow<'_, Equilibrium> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = serializer.serialize_map(None)?;
            map.serialize_entry("set", &self.changes())?;
            entries(self.result(), &mut map)?;
            map.end()
        }
    }
}

/// With the keys of a rules file.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Rules", 3)?;
        fields.serialize_field("reach", &self.reach())?;
        fields.serialize_field("close_ranks", &self.close_ranks())?;
        fields.serialize_field("sides", self.rosters().as_slice())?;
        fields.end()
    }
}

impl Serialize for Roster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Aura {
            from: String,
            to: String,
            damage: i16,
            shield: i16,
            radius: u16,
        }

        let auras = self.auras.iter().map(|aura| Aura {
            from: self.spell(aura.from),
            to: self.spell(aura.to),
            damage: aura.damage,
            shield: aura.shield,
            radius: aura.radius,
        });
        let mut fields = serializer.serialize_struct("Roster", 4)?;
        fields.serialize_field("name", self.name())?;
        fields.serialize_field("adjective", self.adjective())?;
        fields.serialize_field("units", self.units())?;
        fields.serialize_field("auras", &auras.collect::<Vec<_>>())?;
        fields.end()
    }
}

impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Unit", 7)?;
        fields.serialize_field("letter", &self.letter())?;
        fields.serialize_field("name", &self.name())?;
        fields.serialize_field("health", &self.health())?;
        fields.serialize_field("damage", &self.damage())?;
        fields.serialize_field("cost", &self.cost())?;
        fields.serialize_field("armor", &self.armor())?;
        fields.serialize_field("reach", &self.reach())?;
        fields.end()
    }
}
