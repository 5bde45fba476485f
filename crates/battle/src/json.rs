//! The results as serde data: the JSON of the command line, Python and JavaScript.

use serde::ser::{Serialize, SerializeMap, SerializeStruct, Serializer};

use crate::{
    Arrangement, Battle, Fighter, Odds, Outcome, Report, Roster, Round, Rules, Side, Trace, Unit, Warrior,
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
        let mut fields = serializer.serialize_struct("Fighter", 8)?;
        fields.serialize_field("unit", &self.unit())?;
        fields.serialize_field("health", &self.health())?;
        fields.serialize_field("place", &self.place())?;
        fields.serialize_field("target", &self.target())?;
        fields.serialize_field("damage", &self.damage())?;
        fields.serialize_field("bonus", &self.bonus())?;
        fields.serialize_field("shield", &self.shield())?;
        fields.serialize_field("lost", &self.lost())?;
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
            damage: u16,
            shield: u16,
        }

        let auras = self.auras.iter().map(|aura| Aura {
            from: self.spell(aura.from),
            to: self.spell(aura.to),
            damage: aura.damage,
            shield: aura.shield,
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
        let mut fields = serializer.serialize_struct("Unit", 4)?;
        fields.serialize_field("letter", &self.letter())?;
        fields.serialize_field("name", &self.name())?;
        fields.serialize_field("health", &self.health())?;
        fields.serialize_field("damage", &self.damage())?;
        fields.end()
    }
}
