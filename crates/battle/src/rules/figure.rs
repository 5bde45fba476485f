//! The figures of the rules, and the values that each may take.

use crate::words::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Figure {
    pub key: &'static str,
    least: i64,
    most: i64,
}

pub(super) const HEALTH: Figure = Figure { key: "health", least: 1, most: 10_000 };
pub(super) const DAMAGE: Figure = Figure { key: "damage", least: 0, most: 10_000 };
pub(super) const COST: Figure = Figure { key: "cost", least: 1, most: 10_000 };
pub(super) const ARMOR: Figure = Figure { key: "armor", least: 0, most: 10_000 };
pub(super) const REACH: Figure = Figure { key: "reach", least: 0, most: 100 };
pub(super) const BONUS: Figure = Figure { key: "damage", least: -10_000, most: 10_000 };
pub(super) const SHIELD: Figure = Figure { key: "shield", least: -10_000, most: 10_000 };
pub(super) const RADIUS: Figure = Figure { key: "radius", least: 1, most: 100 };

impl Figure {
    pub fn check<T: TryFrom<i64>>(self, value: i64) -> Result<T, String> {
        self.accept(Some(value), &value.to_string())
    }

    pub fn parse<T: TryFrom<i64>>(self, text: &str) -> Result<T, String> {
        self.accept(text.parse().ok(), text)
    }

    /// Checks the value, if there is one, that was `written` so.
    pub fn accept<T: TryFrom<i64>>(self, value: Option<i64>, written: &str) -> Result<T, String> {
        let Figure { key, least, most } = self;
        let value = value.filter(|value| (least..=most).contains(value));
        value.and_then(|value| value.try_into().ok()).ok_or_else(|| {
            format!("expected a whole number from {least} to {most} for `{key}`, found {}", quoted(written))
        })
    }
}
