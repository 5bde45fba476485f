//! The rules as tables for shuffles to look up.

use std::array::from_fn;

use super::slot::{Slot, Stretch};
use super::vector::*;
use crate::Rules;
use crate::arena::Bout;
use crate::rules::{Aura, Letters, Roster, Unit};

/// A byte for each of up to 32 keys and each side.
type Table = [Vector; 2];

/// Up to four auras of each side, one bit each, so that a set of them can index a shuffle.
struct Auras {
    /// By kind: the auras that he gives, and those that he takes.
    gives: Table,
    takes: Table,
    /// By set of auras: the sums of their positive figures, and of their negative ones without the sign.
    damage: Vector,
    shield: Vector,
    weakness: Vector,
    exposure: Vector,
    /// For each distance from 2 on: the auras whose radius covers it.
    wide: Vec<Vector>,
}

/// How much of the rules a step has to allow for. The kernel has a copy of its steps for each level.
pub(super) type Level = u8;
/// A reach of 1, and one shuffle serves for all kinds and one for all auras, as in the classic rules.
pub(super) const SIMPLE: Level = 0;
/// Any [basic](Rules::is_basic) rules.
pub(super) const BASIC: Level = 1;
pub(super) const FULL: Level = 2;

/// How the warriors fight in one step, auras included. Below the [`FULL`] level only the first two are set.
pub(super) struct Stances<const N: usize> {
    pub blows: [Vector; N],
    pub shields: [Vector; N],
    /// What negative shields add to the blows at one who is hit.
    pub exposure: [Vector; N],
    pub armor: [Vector; N],
    pub reach: [Vector; N],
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
    auras: Vec<Auras>,
    /// Each side's units that have too much health for a signed byte.
    pub giants: [Letters; 2],
}

impl Tables {
    /// Sums of blows saturate at 255. That is exact as long as 255, less all that can come off it, still kills
    /// anybody but a giant.
    pub fn new(rules: &Rules) -> Option<Tables> {
        let fits = |roster: &Roster, enemy: &Roster| {
            let armor = roster.units.iter().map(|unit| i64::from(unit.armor)).max().unwrap_or(0);
            let shields: i64 = roster.auras.iter().map(|aura| i64::from(aura.shield.max(0))).sum();
            let weakness: i64 = enemy.auras.iter().map(|aura| i64::from(-aura.damage.min(0))).sum();
            armor + shields + weakness <= 128
        };
        let rosters = rules.rosters();
        let groups = rosters[0].auras.len().max(rosters[1].auras.len()).div_ceil(4).max(1);
        let many_kinds = rosters.iter().any(|roster| roster.units.len() > 15);
        // Beyond some dozens of auras, the portable engine's table of stances is quicker.
        (fits(&rosters[0], &rosters[1]) && fits(&rosters[1], &rosters[0]) && groups <= 16).then(|| Tables {
            reach: rules.longest_reach() as u8,
            close_ranks: rules.close_ranks(),
            level: match rules.is_basic() {
                true if rules.reach() == 1 && groups == 1 && !many_kinds => SIMPLE,
                true => BASIC,
                false => FULL,
            },
            many_kinds,
            kinds: table(rules, |roster, key| roster.kind(b'@' + key).into()),
            health: by_kind(rules, |_, unit| unit.health.into()),
            damage: by_kind(rules, |_, unit| unit.damage.into()),
            armor: by_kind(rules, |_, unit| unit.armor.into()),
            reaches: by_kind(rules, |_, unit| rules.reach_of(unit) as u32),
            auras: (0..groups).map(|group| Auras::new(rules, group)).collect(),
            giants: rosters.each_ref().map(|roster| {
                let mut giants = Letters::default();
                roster
                    .units
                    .iter()
                    .filter(|unit| unit.health > 127)
                    .for_each(|unit| giants.insert(unit.letter));
                giants
            }),
        })
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn look_up<const LEVEL: Level>(&self, table: &Table, kinds: Vector) -> Vector {
        if LEVEL != SIMPLE && self.many_kinds { gather(table, kinds) } else { shuffle(table[0], kinds) }
    }

    /// Lines up two walls of at most `N` registers, and tells whether they are free of giants.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn muster<const N: usize>(&self, slot: &mut Slot, text: &[u8], bout: &Bout) -> bool {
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
        let mut kinds = row::<N>(|index| {
            let kinds = look_up_32(&self.kinds, load(&walls[0][index], &walls[1][index]));
            and(kinds, greater(splat_halves(lengths), places(index)))
        });
        if !self.close_ranks {
            let width = lengths[0].max(lengths[1]);
            let starts = splat_halves([(width - lengths[0]) / 2, (width - lengths[1]) / 2]);
            kinds = row(|index| gather(&kinds, sub(places(index), starts)));
        }
        slot.rounds = 0;
        slot.steady = -1;
        slot.lengths = lengths;
        for (stretch, kinds) in slot.stretches.iter_mut().zip(kinds) {
            *stretch = Stretch { kinds, health: self.look_up::<BASIC>(&self.health, kinds), ..*stretch };
        }
        bits(slot.stretches[..N].iter().fold(ZERO, |all, stretch| or(all, stretch.health))) == 0
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn stances<const N: usize, const LEVEL: Level>(&self, slot: &Slot) -> Stances<N> {
        let kinds = row::<N>(|index| slot.stretches[index].kinds);
        let by_kind = |table: &Table| row::<N>(|index| self.look_up::<LEVEL>(table, kinds[index]));
        let mut blows = by_kind(&self.damage);
        let [mut shields, mut weakness, mut exposure] = [[ZERO; N]; 3];
        for auras in if LEVEL == SIMPLE { &self.auras[..1] } else { &self.auras } {
            let given = by_kind(&auras.gives);
            for index in 0..N {
                let mut near = or(left_of(&given, index), right_of(&given, index));
                if LEVEL == FULL {
                    for (&covering, distance) in auras.wide.iter().zip(2..16 * N as i8) {
                        let place = places(index);
                        let distance = splat(distance);
                        let there =
                            or(gather(&given, sub(place, distance)), gather(&given, add(place, distance)));
                        near = or(near, and(there, covering));
                    }
                }
                let acting = and(near, self.look_up::<LEVEL>(&auras.takes, kinds[index]));
                blows[index] = add_saturating(blows[index], shuffle(auras.damage, acting));
                shields[index] = add(shields[index], shuffle(auras.shield, acting));
                if LEVEL == FULL {
                    weakness[index] = add(weakness[index], shuffle(auras.weakness, acting));
                    exposure[index] = add_saturating(exposure[index], shuffle(auras.exposure, acting));
                }
            }
        }
        if LEVEL != FULL {
            return Stances { blows, shields, exposure, armor: [ZERO; N], reach: [ZERO; N] };
        }
        let blows = row(|index| sub_saturating(blows[index], weakness[index]));
        Stances { blows, shields, exposure, armor: by_kind(&self.armor), reach: by_kind(&self.reaches) }
    }

    /// The blows and the shields of walls of eight places each, at the [`SIMPLE`] level.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn narrow_stances(&self, kinds: Vector) -> (Vector, Vector) {
        let auras = &self.auras[0];
        let acting = and(beside_in_eights(shuffle(auras.gives[0], kinds)), shuffle(auras.takes[0], kinds));
        (
            add_saturating(shuffle(self.damage[0], kinds), shuffle(auras.damage, acting)),
            shuffle(auras.shield, acting),
        )
    }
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
            wide: wide.map(|auras| vector(auras.map(|auras| [auras; 16]))).collect(),
        }
    }
}

fn table(rules: &Rules, entry: impl Fn(&Roster, u8) -> u32) -> Table {
    let half = |roster, first: u8| from_fn(|key| entry(roster, first + key as u8).min(255) as u8);
    [0, 16].map(|first| vector(rules.rosters().each_ref().map(|roster| half(roster, first))))
}

fn by_kind(rules: &Rules, entry: impl Fn(&Roster, &Unit) -> u32) -> Table {
    table(rules, |roster, kind| {
        roster.units.get(usize::from(kind).wrapping_sub(1)).map_or(0, |unit| entry(roster, unit))
    })
}

/// The start of a text that may be too short for `N` registers, with zeros past its end.
#[cold]
fn padded<const N: usize>(text: &[u8]) -> [[u8; 16]; N] {
    let mut padded = [[0; 16]; N];
    let length = text.len().min(16 * N);
    padded.as_flattened_mut()[..length].copy_from_slice(&text[..length]);
    padded
}
