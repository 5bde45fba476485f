//! The rules as tables for shuffles to look up.

use std::array::from_fn;

use super::row::{gather, places, row};
use super::slot::{FOR_EVER, Slot};
use crate::Rules;
use crate::arena::Bout;
use crate::rules::{Aura, Letters, Roster, Unit};
use crate::vector::{Bytes, Vector};

/// A byte for each of up to 32 keys and each side.
pub(super) type Table = [Bytes; 2];

/// Up to four auras of each side, one bit each, so that a set of them can index a shuffle.
struct Auras {
    /// By kind: the auras that he gives, and those that he takes.
    gives: Table,
    takes: Table,
    /// By set of auras: the sums of their positive figures, and of their negative ones without the sign.
    damage: Bytes,
    shield: Bytes,
    weakness: Bytes,
    exposure: Bytes,
    /// For each distance from 2 on: the auras whose radius covers it.
    wide: Vec<Bytes>,
}

/// How much of the rules a step has to allow for. The kernel has a copy of its steps for each level.
pub(super) type Level = u8;
/// A reach of 1, and one shuffle serves for all kinds and one for all auras, as in the classic rules.
pub(super) const SIMPLE: Level = 0;
/// Any [basic](Rules::is_basic) rules.
pub(super) const BASIC: Level = 1;
pub(super) const FULL: Level = 2;

/// What the table of health has for a *giant*: a unit with more health than the kernel takes.
const GIANT: u8 = u8::MAX;

/// How some warriors fight in one step, auras included. Below the [`FULL`] level nobody has exposure or armor.
#[derive(Clone, Copy)]
pub(super) struct Stance<V> {
    pub blow: V,
    pub shield: V,
    /// What negative shields add to the blows at one who is hit.
    pub exposure: V,
    pub armor: V,
    pub reach: V,
}

impl<V: Vector> Stance<V> {
    /// What is left of one blow at each of them.
    #[inline(always)]
    pub fn past_armor<const LEVEL: Level>(&self, blows: V) -> V {
        if LEVEL == FULL { blows.saturating_sub(self.armor) } else { blows }
    }

    /// What they lose in a round in which they take these blows. Holding it to the health also drops the blows at
    /// places where nobody stands.
    #[inline(always)]
    pub fn loss<const LEVEL: Level>(&self, taken: V, health: V) -> V {
        let taken =
            if LEVEL == FULL { taken.saturating_add(self.exposure.and_not(taken.is_zero())) } else { taken };
        taken.saturating_sub(self.shield).min(health)
    }
}

/// Sixteen places of both walls, and the warriors around them.
pub(super) trait Surroundings<V> {
    /// A distance that no two warriors of a wall exceed.
    const WIDTH: u8;
    fn kinds(&self) -> V;
    /// For each place, a table's entries for the warriors so far to its left and its right, ORed.
    fn around<const LEVEL: Level>(&self, tables: &Tables, table: &Table, distance: u8) -> V;
}

pub(super) struct Tables {
    /// A reach that no unit exceeds.
    pub reach: u8,
    pub close_ranks: bool,
    pub level: Level,
    /// Whether a roster has more kinds than one shuffle looks up.
    many_kinds: bool,
    /// By letter, from `@`.
    kinds: Table,
    /// By kind.
    health: Table,
    damage: Table,
    armor: Table,
    reaches: Table,
    /// The first four auras of each side, and any more.
    auras: Auras,
    more_auras: Vec<Auras>,
}

impl Tables {
    /// `None` if the rules have too many auras, or nothing but giants on a side.
    pub fn new(rules: &Rules) -> Option<Tables> {
        let rosters = rules.rosters();
        // Sums of blows saturate at 255. That is exact as long as 255, less all that can come off it, still kills.
        let is_giant = |roster: &Roster, unit: &Unit| {
            let enemy = &rosters[usize::from(std::ptr::eq(roster, &rosters[0]))];
            let armor = roster.units.iter().map(|unit| i64::from(unit.armor)).max().unwrap_or(0);
            let shields: i64 = roster.auras.iter().map(|aura| i64::from(aura.shield.max(0))).sum();
            let weakness: i64 = enemy.auras.iter().map(|aura| i64::from(-aura.damage.min(0))).sum();
            u32::from(unit.health) > FOR_EVER || i64::from(unit.health) + armor + shields + weakness > 255
        };
        let fits = rosters.iter().all(|roster| roster.units.iter().any(|unit| !is_giant(roster, unit)));
        let groups = rosters[0].auras.len().max(rosters[1].auras.len()).div_ceil(4).max(1);
        let many_kinds = rosters.iter().any(|roster| roster.units.len() > 15);
        // Beyond some dozens of auras, the portable engine's table of stances is quicker.
        (fits && groups <= 16).then(|| Tables {
            reach: rules.longest_reach() as u8,
            close_ranks: rules.close_ranks(),
            level: match rules.is_basic() {
                true if rules.reach() == 1 && groups == 1 && !many_kinds => SIMPLE,
                true => BASIC,
                false => FULL,
            },
            many_kinds,
            kinds: table(rules, |roster, key| roster.kind(b'@' + key).into()),
            health: by_kind(
                rules,
                |roster, unit| if is_giant(roster, unit) { GIANT.into() } else { unit.health.into() },
            ),
            damage: by_kind(rules, |_, unit| unit.damage.into()),
            armor: by_kind(rules, |_, unit| unit.armor.into()),
            reaches: by_kind(rules, |_, unit| rules.reach_of(unit) as u32),
            auras: Auras::new(rules, 0),
            more_auras: (1..groups).map(|group| Auras::new(rules, group)).collect(),
        })
    }

    #[inline(always)]
    pub fn look_up<V: Vector, const LEVEL: Level>(&self, table: &Table, kinds: V) -> V {
        if LEVEL != SIMPLE && self.many_kinds {
            gather(&[V::load(&table[0]), V::load(&table[1])], kinds)
        } else {
            V::load(&table[0]).shuffle(kinds)
        }
    }

    /// The kinds and the health of the warriors with these letters, of whom each wall has `count`.
    #[inline(always)]
    pub fn recruit<V: Vector>(&self, letters: V, count: V) -> (V, V) {
        let table = [V::load(&self.kinds[0]), V::load(&self.kinds[1])];
        let kinds = gather(&table, letters.sub(V::splat(b'@'))).and(count.greater(places(0)));
        (kinds, self.look_up::<V, BASIC>(&self.health, kinds))
    }

    /// Lines up two walls of at most `N` vectors, and tells whether they are free of giants.
    #[inline(always)]
    pub fn muster<V: Vector, const N: usize>(&self, slot: &mut Slot, text: &[u8], bout: &Bout) -> bool {
        let lengths = [bout.lengths[0] as u8, bout.lengths[1] as u8];
        let (first, second) = (&text[bout.starts[0]..], &text[bout.starts[1]..]);
        let padded_walls;
        let walls = match (first.as_chunks().0.first_chunk::<N>(), second.as_chunks().0.first_chunk::<N>()) {
            (Some(first), Some(second)) => [first, second],
            _ => {
                padded_walls = [first, second].map(padded);
                padded_walls.each_ref()
            }
        };
        let [mut kinds, mut health] = [[V::zero(); N]; 2];
        for index in 0..N {
            let count = V::splat_halves(lengths).sub(V::splat(16 * index as u8));
            (kinds[index], health[index]) =
                self.recruit(V::from_halves(&walls[0][index], &walls[1][index]), count);
        }
        if !self.close_ranks {
            let width = lengths[0].max(lengths[1]);
            let starts = V::splat_halves([(width - lengths[0]) / 2, (width - lengths[1]) / 2]);
            kinds = row!(|index| gather(&kinds, places::<V>(index).sub(starts)));
            health = row!(|index| gather(&health, places::<V>(index).sub(starts)));
        }
        slot.rounds = 0;
        slot.steady = u8::MAX;
        slot.lengths = lengths;
        let mut giants = V::zero();
        for (index, stretch) in slot.stretches[..N].iter_mut().enumerate() {
            stretch.kinds = kinds[index].store();
            stretch.health = health[index].store();
            giants = giants.or(giants_among(health[index]));
        }
        giants.bits() == 0
    }

    #[inline(always)]
    pub fn stance<V: Vector, const LEVEL: Level, S: Surroundings<V>>(&self, warriors: &S) -> Stance<V> {
        let kinds = warriors.kinds();
        let mut blow = self.look_up::<V, LEVEL>(&self.damage, kinds);
        let [mut shield, mut weakness, mut exposure] = [V::zero(); 3];
        for group in 0..if LEVEL == SIMPLE { 1 } else { 1 + self.more_auras.len() } {
            let auras = if group == 0 { &self.auras } else { &self.more_auras[group - 1] };
            let mut near = warriors.around::<LEVEL>(self, &auras.gives, 1);
            if LEVEL == FULL {
                for (covering, distance) in auras.wide.iter().zip(2..S::WIDTH) {
                    near = near
                        .or(warriors.around::<LEVEL>(self, &auras.gives, distance).and(V::load(covering)));
                }
            }
            let acting = near.and(self.look_up::<V, LEVEL>(&auras.takes, kinds));
            blow = blow.saturating_add(V::load(&auras.damage).shuffle(acting));
            shield = shield.add(V::load(&auras.shield).shuffle(acting));
            if LEVEL == FULL {
                weakness = weakness.add(V::load(&auras.weakness).shuffle(acting));
                exposure = exposure.saturating_add(V::load(&auras.exposure).shuffle(acting));
            }
        }
        let reach =
            if LEVEL == FULL { self.look_up::<V, LEVEL>(&self.reaches, kinds) } else { V::splat(self.reach) };
        Stance {
            blow: blow.saturating_sub(weakness),
            shield,
            exposure,
            armor: self.armor::<V, LEVEL>(kinds),
            reach,
        }
    }

    #[inline(always)]
    pub fn armor<V: Vector, const LEVEL: Level>(&self, kinds: V) -> V {
        if LEVEL == FULL { self.look_up::<V, LEVEL>(&self.armor, kinds) } else { V::zero() }
    }
}

/// Marks the giants, by the health that [`Tables::recruit`] gave.
#[inline(always)]
pub(super) fn giants_among<V: Vector>(health: V) -> V {
    health.equal(V::splat(GIANT))
}

impl Auras {
    fn new(rules: &Rules, group: usize) -> Auras {
        fn members(roster: &Roster, group: usize) -> impl Iterator<Item = (&Aura, u8)> {
            roster.auras.iter().skip(4 * group).zip([1, 2, 4, 8])
        }
        let set = |letters: fn(&Aura) -> Letters| {
            by_kind(rules, |roster, unit| {
                let his = members(roster, group).filter(|(aura, _)| letters(aura).contains(unit.letter));
                his.map(|(_, bit)| u32::from(bit)).sum()
            })
        };
        let sum = |figure: fn(&Aura) -> i16| {
            table(rules, |roster, set| {
                members(roster, group)
                    .filter(|(_, bit)| set & bit != 0)
                    .map(|(aura, _)| u32::try_from(figure(aura)).unwrap_or(0))
                    .sum()
            })[0]
        };
        let covering = |distance: u16| {
            let auras = |roster| {
                members(roster, group)
                    .filter(|(aura, _)| aura.radius >= distance)
                    .map(|(_, bit)| bit)
                    .sum::<u8>()
            };
            rules.rosters().each_ref().map(auras)
        };
        let wide = (2..).map(covering).take_while(|&auras| auras != [0, 0]);
        Auras {
            gives: set(|aura| aura.from),
            takes: set(|aura| aura.to),
            damage: sum(|aura| aura.damage),
            shield: sum(|aura| aura.shield),
            weakness: sum(|aura| -aura.damage),
            exposure: sum(|aura| -aura.shield),
            wide: wide.map(|auras| Bytes(auras.map(|auras| [auras; 16]))).collect(),
        }
    }
}

fn table(rules: &Rules, entry: impl Fn(&Roster, u8) -> u32) -> Table {
    let half = |roster, first: u8| from_fn(|key| entry(roster, first + key as u8).min(255) as u8);
    [0, 16].map(|first| Bytes(rules.rosters().each_ref().map(|roster| half(roster, first))))
}

fn by_kind(rules: &Rules, entry: impl Fn(&Roster, &Unit) -> u32) -> Table {
    table(rules, |roster, kind| {
        roster.units.get(usize::from(kind).wrapping_sub(1)).map_or(0, |unit| entry(roster, unit))
    })
}

/// The start of a text that may be too short for `N` vectors, with zeros past its end.
#[cold]
fn padded<const N: usize>(text: &[u8]) -> [[u8; 16]; N] {
    let mut padded = [[0; 16]; N];
    let length = text.len().min(16 * N);
    padded.as_flattened_mut()[..length].copy_from_slice(&text[..length]);
    padded
}
