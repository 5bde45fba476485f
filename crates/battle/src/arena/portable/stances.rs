//! The rules as tables for the portable kernel, and the blows of a step.

use super::BATCH;
use super::line::{LANES, Line, Man, POINT, Slot, kind};
use crate::rules::Stance;
use crate::{Roster, Rules};

/// The most that a unit's damage and a side's auras may add up to, so that the blows of 201 fit an `i32`.
const LARGEST: i64 = 1 << 15;

/// How many bits a kind takes in a table's key: under simple rules, and under any.
const FEW: u32 = 3;
const MANY: u32 = 5;

/// By the kinds of three warriors in a row: a figure of the middle one, times [`POINT`]. The length is no power of
/// two, so that the tables do not compete in the cache.
type Table = [i32; (1 << (3 * MANY)) + 256];

/// Each side's blows, and then each side's shields.
type Tables = [Table; 4];

pub(super) struct Stances {
    rules: Rules,
    /// By letter: a warrior at full health.
    pub fresh: [[Man; 256]; 2],
    /// Rules that are not basic do without.
    tables: Option<Box<Tables>>,
    /// Whether the rosters are small and the reach is 1, as in the classic rules.
    is_simple: bool,
    /// For rules that are not basic: the stances along each wall.
    walls: [Vec<Stance>; 2],
}

impl Stances {
    pub fn new(rules: &Rules) -> Option<Stances> {
        let rosters = rules.rosters();
        let fits = |roster: &Roster| {
            let auras = roster.auras.iter().map(|aura| i64::from(aura.damage.abs().max(aura.shield.abs())));
            auras.sum::<i64>() + roster.units.iter().map(|unit| i64::from(unit.damage)).max().unwrap_or(0)
                <= LARGEST
        };
        rosters.iter().all(fits).then_some(())?;
        let is_simple = rules.reach() == 1 && rosters.iter().all(|roster| roster.units.len() < 1 << FEW);
        let fresh = |roster: &Roster| {
            let mut fresh = [0; 256];
            for (unit, kind) in roster.units.iter().zip(1..) {
                fresh[usize::from(unit.letter)] = (Man::from(unit.health) - 1) * POINT + kind;
            }
            fresh
        };
        Some(Stances {
            rules: rules.clone(),
            fresh: rosters.each_ref().map(fresh),
            tables: rules.is_basic().then(|| tables(rosters, if is_simple { FEW } else { MANY })).flatten(),
            is_simple,
            walls: Default::default(),
        })
    }

    /// Works out the damage along some fronts of so many pairs.
    pub fn strike(&mut self, slots: &mut [Slot; BATCH], active: &[u8], pairs: u8, line: &mut Line) {
        let reach = self.rules.reach();
        match &self.tables {
            Some(tables) if self.is_simple => strike::<true>(tables, reach, slots, active, pairs, line),
            Some(tables) => strike::<false>(tables, reach, slots, active, pairs, line),
            None => active
                .iter()
                .for_each(|&index| self.strike_by_any_rules(&mut slots[usize::from(index)], pairs, line)),
        }
    }

    #[inline(never)]
    fn strike_by_any_rules(&mut self, slot: &mut Slot, pairs: u8, line: &mut Line) {
        let rosters = self.rules.rosters();
        let fronts = slot.centre(pairs);
        let pairs = usize::from(pairs);
        let walls = [0, 1].map(|side| &line.men[slot.walls[side].into()..][..slot.lengths[side].into()]);
        let starts = walls.map(|wall| (wall.len() - pairs) / 2);
        for side in 0..2 {
            stances(&rosters[side], walls[side], &mut self.walls[side]);
        }
        for (side, enemy) in [(0, 1), (1, 0)] {
            let ours = &walls[side][starts[side]..][..pairs];
            let unit = |man: Man| rosters[side].of_kind(kind(man));
            let from_wing = |index: usize, distance: usize, target: Man| {
                let reach = self.rules.reach_of(rosters[enemy].of_kind(kind(walls[enemy][index])));
                self.walls[enemy][index].blow_at(unit(target)) * i64::from(distance < reach)
            };
            let wings = [starts[enemy], walls[enemy].len() - pairs - starts[enemy]];
            let [left, right] = wings.map(|wing| 0..wing.min(self.rules.longest_reach()));
            let mut flank: i64 =
                left.map(|distance| from_wing(starts[enemy] - 1 - distance, distance, ours[0])).sum();
            let right_flank: i64 = right
                .map(|distance| from_wing(starts[enemy] + pairs + distance, distance, ours[pairs - 1]))
                .sum();
            let damage = &mut line.damage[fronts[side]..][..pairs + LANES];
            let stances = self.walls[side][starts[side]..].iter().zip(&self.walls[enemy][starts[enemy]..]);
            for (index, (&man, (our, their))) in ours.iter().zip(stances).enumerate() {
                flank += if index + 1 == pairs { right_flank } else { 0 };
                damage[index] = scaled(our.takes(their.blow_at(unit(man)) + flank));
                flank = 0;
            }
            damage[pairs..].copy_from_slice(&[0; LANES]);
        }
    }
}

fn tables(rosters: &[Roster; 2], bits: u32) -> Option<Box<Tables>> {
    let mut tables: Box<Tables> = vec![[0; _]; 4].try_into().ok()?;
    for (side, roster) in rosters.iter().enumerate() {
        let kinds = || 0..=roster.units.len() as u8;
        for (left, middle) in kinds().flat_map(|left| kinds().map(move |middle| (left, middle))) {
            for right in kinds() {
                let Stance { blow, shield } = roster.walk(left, middle)(right);
                let key =
                    [left, middle, right].into_iter().fold(0, |key, kind| key << bits | usize::from(kind));
                tables[side][key] = scaled(blow);
                tables[2 + side][key] = scaled(shield);
            }
        }
    }
    Some(tables)
}

/// The same as [`Stances::strike_by_any_rules`] for basic ones, where blows simply add up.
#[inline(never)]
fn strike<const SIMPLE: bool>(
    tables: &Tables,
    reach: usize,
    slots: &mut [Slot; BATCH],
    active: &[u8],
    pairs: u8,
    line: &mut Line,
) {
    let men = &*line.men;
    let damage = &mut *line.damage;
    let bits = if SIMPLE { FEW } else { MANY };
    let then = |key: usize, man: Man| ((key << bits) + usize::from(kind(man))) % (1 << (3 * bits));
    // The key of the three around a place.
    let around = |place: u16| {
        men[usize::from(place.wrapping_sub(1))..][..3].iter().fold(0, |key, &man| then(key, man))
    };
    for &index in active {
        let slot = &mut slots[usize::from(index) % BATCH];
        let [first, second] = slot.centre(pairs);
        let pairs = usize::from(pairs);
        let mut keys = slot.fronts.map(|front| {
            let before = usize::from(front.wrapping_sub(1));
            then(kind(men[before]).into(), men[before + 1])
        });
        for offset in 0..pairs {
            keys = [then(keys[0], men[first + offset + 1]), then(keys[1], men[second + offset + 1])];
            damage[first + offset] = tables[1][keys[1]] - tables[2][keys[0]];
            damage[second + offset] = tables[0][keys[0]] - tables[3][keys[1]];
        }
        damage[first + pairs..][..LANES].copy_from_slice(&[0; LANES]);
        damage[second + pairs..][..LANES].copy_from_slice(&[0; LANES]);

        // Nobody strikes for a wing that is too short, so the usual reach needs no branch on the walls.
        let long = usize::from(slot.lengths[1] > slot.lengths[0]);
        let theirs = slot.fronts[long];
        let ours = usize::from(slot.fronts[1 - long]);
        let blows = &tables[long];
        let wing = (slot.lengths[long] - pairs as u16).div_ceil(2);
        for distance in 0..if SIMPLE { 1 } else { wing.min(reach as u16) } {
            damage[ours] += blows[around(theirs - 1 - distance)];
            damage[ours + pairs - 1] += blows[around(theirs + pairs as u16 + distance)];
        }
    }
}

#[inline]
fn scaled(figure: i64) -> i32 {
    (figure * i64::from(POINT)) as i32
}

/// The stance of each warrior of a wall, with every aura.
#[inline]
fn stances(roster: &Roster, wall: &[Man], stances: &mut Vec<Stance>) {
    let mut walk = roster.walk(0, kind(wall[0]));
    stances.clear();
    stances.extend(wall[1..].iter().map(|&right| walk(kind(right))));
    stances.push(walk(0));
    for aura in &roster.wide_auras {
        let letter = |man: Man| roster.of_kind(kind(man)).letter;
        let source =
            |index: usize| wall.get(index).map_or(0, |&man| i32::from(aura.from.contains(letter(man))));
        let radius = usize::from(aura.radius);
        // The sources in a window that slides along the wall.
        let mut sources: i32 = (0..radius.min(wall.len())).map(source).sum();
        for (index, (&man, stance)) in wall.iter().zip(&mut *stances).enumerate() {
            sources += source(index + radius) - source(index.wrapping_sub(radius + 1));
            let acts = i64::from((sources > source(index)) & aura.to.contains(letter(man)));
            stance.blow += acts * i64::from(aura.damage);
            stance.shield += acts * i64::from(aura.shield);
        }
    }
}
