//! The rules as tables for shuffles to look up.

use std::array::from_fn;

use super::vector::*;
use super::{Bout, Slot, Stretch};
use crate::Rules;
use crate::rules::{Aura, Letters, Roster, Unit};

/// A byte for each of up to 32 keys and each side.
type Table = [Vector; 2];

/// Up to four auras of each side, one bit each, so that a set of them can index a shuffle.
struct Auras {
    /// By kind: the auras that he gives, and those that he takes.
    gives: Table,
    takes: Table,
    /// By set of auras: their sums.
    damage: Vector,
    shield: Vector,
}

pub(super) struct Tables {
    pub reach: u8,
    pub close_ranks: bool,
    /// Whether the reach is 1 and one shuffle serves for all kinds and one for all auras, as in the classic
    /// rules. The kernel has a copy without loops and checks for that.
    pub is_simple: bool,
    /// Whether a roster has more kinds than one shuffle looks up.
    many_kinds: bool,
    /// By letter, from `@`.
    kinds: Table,
    /// By kind.
    health: Table,
    damage: Table,
    auras: Vec<Auras>,
    /// For each side, by the low four bits of a byte: bit 0 if it is a letter of the roster with 4 as its
    /// high bits, and bit 1 if with 5.
    #[cfg(feature = "reader")]
    letters: [Vector; 2],
}

impl Tables {
    /// Sums of blows saturate at 255. That is exact as long as 255, less any shield, still kills anybody.
    pub fn new(rules: &Rules) -> Option<Tables> {
        let fits = |roster: &Roster| {
            roster.units.iter().all(|unit| unit.health <= 127)
                && roster.auras.iter().map(|aura| u64::from(aura.shield)).sum::<u64>() <= 128
        };
        let rosters = rules.rosters();
        let groups = rosters[0].auras.len().max(rosters[1].auras.len()).div_ceil(4).max(1);
        let many_kinds = rosters.iter().any(|roster| roster.units.len() > 15);
        // Beyond some dozens of auras, the portable engine's table of stances is quicker.
        (rosters.iter().all(fits) && groups <= 16).then(|| Tables {
            reach: rules.reach() as u8,
            close_ranks: rules.close_ranks(),
            is_simple: rules.reach() == 1 && groups == 1 && !many_kinds,
            many_kinds,
            kinds: table(rules, |roster, key| roster.kind(b'@' + key).into()),
            health: by_kind(rules, |_, unit| unit.health.into()),
            damage: by_kind(rules, |_, unit| unit.damage.into()),
            auras: (0..groups).map(|group| Auras::new(rules, group)).collect(),
            #[cfg(feature = "reader")]
            letters: rosters.each_ref().map(|roster| {
                let known = |letter: usize| u8::from(roster.kind(letter as u8) != 0);
                vector([from_fn(|low| known(0x40 + low) | known(0x50 + low) << 1); 2])
            }),
        })
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn look_up<const SIMPLE: bool>(&self, table: &Table, kinds: Vector) -> Vector {
        if !SIMPLE && self.many_kinds { gather(table, kinds) } else { shuffle(table[0], kinds) }
    }

    /// Lines up two walls of at most `N` registers.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn muster<const N: usize>(&self, slot: &mut Slot, text: &[u8], bout: &Bout) {
        let lengths = [bout.lengths[0] as u8, bout.lengths[1] as u8];
        let mut kinds = row::<N>(|index| {
            let letters = load(
                &sixteen(text, bout.starts[0] + 16 * index),
                &sixteen(text, bout.starts[1] + 16 * index),
            );
            and(gather(&self.kinds, sub(letters, splat(0x40))), greater(splat_halves(lengths), places(index)))
        });
        if !self.close_ranks {
            let width = lengths[0].max(lengths[1]);
            let starts = splat_halves([(width - lengths[0]) / 2, (width - lengths[1]) / 2]);
            kinds = row(|index| gather(&kinds, sub(places(index), starts)));
        }
        (slot.rounds, slot.steady, slot.lengths) = (0, -1, lengths);
        for (stretch, kinds) in slot.stretches.iter_mut().zip(kinds) {
            *stretch = Stretch { kinds, health: self.look_up::<false>(&self.health, kinds), ..*stretch };
        }
    }

    /// Each warrior's blow and shield, auras included.
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn stances<const N: usize, const SIMPLE: bool>(&self, slot: &Slot) -> ([Vector; N], [Vector; N]) {
        let kinds = row::<N>(|index| slot.stretches[index].kinds);
        let (mut blows, mut shields) =
            (row::<N>(|index| self.look_up::<SIMPLE>(&self.damage, kinds[index])), [ZERO; N]);
        for auras in if SIMPLE { &self.auras[..1] } else { &self.auras } {
            let given = row::<N>(|index| self.look_up::<SIMPLE>(&auras.gives, kinds[index]));
            for index in 0..N {
                let beside = or(left_of(&given, index), right_of(&given, index));
                let acting = and(beside, self.look_up::<SIMPLE>(&auras.takes, kinds[index]));
                blows[index] = add_saturating(blows[index], shuffle(auras.damage, acting));
                shields[index] = add(shields[index], shuffle(auras.shield, acting));
            }
        }
        (blows, shields)
    }

    /// For each side, a bit for each byte that is not one of its letters.
    #[cfg(feature = "reader")]
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn strangers(&self, text: &[u8; 64]) -> [u64; 2] {
        let (quarters, mut strangers) = (text.as_chunks().0, [0; 2]);
        for half in 0..2 {
            let bytes = vector([quarters[2 * half], quarters[2 * half + 1]]);
            let high = and(bytes, splat(!0x0f));
            let bit = or(and(equal(high, splat(0x40)), splat(1)), and(equal(high, splat(0x50)), splat(2)));
            for (strangers, &letters) in strangers.iter_mut().zip(&self.letters) {
                *strangers |=
                    u64::from(bits(equal(and(shuffle(letters, bytes), bit), ZERO)) as u32) << (32 * half);
            }
        }
        strangers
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
        let sum = |figure: fn(&Aura) -> u16| {
            table(rules, |roster, set| {
                members(roster, group)
                    .filter(|(_, bit)| set & bit != 0)
                    .map(|(aura, _)| u32::from(figure(aura)))
                    .sum()
            })[0]
        };
        Auras {
            gives: set(|aura| aura.from),
            takes: set(|aura| aura.to),
            damage: sum(|aura| aura.damage),
            shield: sum(|aura| aura.shield),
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

/// Sixteen bytes of a text, with zeros past its end.
#[inline]
fn sixteen(text: &[u8], start: usize) -> [u8; 16] {
    #[cold]
    fn padded(text: &[u8], start: usize) -> [u8; 16] {
        from_fn(|offset| text.get(start + offset).copied().unwrap_or(0))
    }
    text.get(start..start + 16).and_then(<[u8]>::first_chunk).copied().unwrap_or_else(|| padded(text, start))
}
