//! Steps when ranks close.
//!
//! Everybody in the shorter wall has an enemy straight ahead, so only those pairs can be hurt. The longer
//! wall's overhang adds its blows, as far as they reach, to the two ends of the shorter:
//!
//! ```text
//!             M  J  M
//!           / |  |  | \
//!    F  F  F  W  E  W  F  F  F
//!    wing  ----front----  wing
//! ```

use super::ranks::{Man, Outlives, Ranks, men, stance};
use crate::Rules;
use crate::rules::Roster;

/// How much of the right wing may stay with the front, so that short walls are never split.
const SLACK: usize = 32;

/// A wall with an empty place past each end. It is split after the front like the gap buffer of a text editor, so that
/// removing the dead moves neither wing.
#[derive(Default)]
struct Wall {
    /// From the left end to a little past the front.
    near: Vec<Man>,
    /// The rest, from the right end inwards.
    far: Vec<Man>,
}

impl Wall {
    fn len(&self) -> usize {
        self.near.len() + self.far.len() - 2
    }

    /// Moves the split so that `near` holds the first `count` warriors and one more neighbour each way.
    #[inline]
    fn expose(&mut self, count: usize) {
        let needed = count + 2;
        if !(needed..=needed + SLACK).contains(&self.near.len()) {
            self.split_at(needed);
        }
    }

    #[cold]
    fn split_at(&mut self, near: usize) {
        if let Some(missing) = near.checked_sub(self.near.len()) {
            self.near.extend(self.far.drain(self.far.len() - missing..).rev());
        } else {
            self.far.extend(self.near.drain(near..).rev());
        }
    }

    /// The blows of `count` warriors from index `first`, all added up.
    #[inline]
    fn blows(&self, roster: &Roster, first: usize, count: usize) -> i64 {
        let mut stance = roster.walk(self.near[first].kind, self.near[first + 1].kind);
        self.near[first + 2..][..count].iter().map(|right| stance(right.kind).blow).sum()
    }

    /// Takes `rounds` rounds of loss from the warrior at index `first` on, and closes the ranks.
    fn bleed(&mut self, first: usize, rounds: u16) {
        let men = &mut self.near[first + 1..];
        let mut living = 0;
        for index in 0..men.len() {
            let mut man = men[index];
            let lives = man.bleed(rounds);
            men[living] = Man { loss: 0.0, ..man };
            living += usize::from(lives);
        }
        self.near.truncate(first + 1 + living);
    }
}

/// Where the walls meet in one step.
struct Front<'a> {
    pairs: usize,
    /// The index in the longer wall at which the shorter starts.
    start: usize,
    /// How many of each wing may be within reach.
    left: usize,
    right: usize,
    short_roster: &'a Roster,
    long_roster: &'a Roster,
}

impl Front<'_> {
    /// Works out the losses under any rules.
    fn strike(&self, rules: &Rules, short: &mut Wall, long: &mut Wall) -> Outlives {
        let Front { pairs, start, short_roster, long_roster, .. } = *self;
        let (ours, theirs) = (&mut short.near[..], &mut long.near[..]);
        let from_wing = |index: usize, distance: usize, target: &Man| {
            let reaches = distance <= rules.reach_of(long_roster.of_kind(theirs[index].kind));
            if reaches {
                stance::<false>(long_roster, theirs, index).blow_at(short_roster.of_kind(target.kind))
            } else {
                0
            }
        };
        let mut flank: i64 =
            (1..=self.left).map(|distance| from_wing(start + 1 - distance, distance, &ours[1])).sum();
        let right_flank: i64 = (1..=self.right)
            .map(|distance| from_wing(start + pairs + distance, distance, &ours[pairs]))
            .sum();

        let mut soonest = Outlives::FOR_EVER;
        for index in 1..=pairs {
            let our = stance::<false>(short_roster, ours, index);
            let their = stance::<false>(long_roster, theirs, start + index);
            let our_man = &mut ours[index];
            let their_man = &mut theirs[start + index];
            flank += if index == pairs { right_flank } else { 0 };
            let at_ours = their.blow_at(short_roster.of_kind(our_man.kind)) + flank;
            let at_theirs = our.blow_at(long_roster.of_kind(their_man.kind));
            soonest =
                soonest.min(our_man.suffer(our.takes(at_ours))).min(their_man.suffer(their.takes(at_theirs)));
            flank = 0;
        }
        soonest
    }

    /// The same under basic rules, where one walk along each wall finds the stances and blows simply add up.
    #[inline]
    fn strike_basic(&self, short: &mut Wall, long: &mut Wall) -> Outlives {
        let Front { pairs, start, left, right, short_roster, long_roster } = *self;
        let mut flank = long.blows(long_roster, start - left, left);
        let right_flank = long.blows(long_roster, start + pairs, right);
        let (ours, theirs) = (&mut short.near[..pairs + 2], &mut long.near[start..start + pairs + 2]);
        let mut our_stance = short_roster.walk(ours[0].kind, ours[1].kind);
        let mut their_stance = long_roster.walk(theirs[0].kind, theirs[1].kind);
        let mut soonest = Outlives::FOR_EVER;
        for index in 0..pairs {
            let (our, their) = (our_stance(ours[index + 2].kind), their_stance(theirs[index + 2].kind));
            flank += if index + 1 == pairs { right_flank } else { 0 };
            soonest = soonest.min(ours[index + 1].suffer(their.blow + flank - our.shield));
            soonest = soonest.min(theirs[index + 1].suffer(our.blow - their.shield));
            flank = 0;
        }
        soonest
    }
}

#[derive(Default)]
pub(super) struct Closed {
    walls: [Wall; 2],
    front: usize,
}

impl Ranks for Closed {
    fn muster(&mut self, rules: &Rules, walls: [&[u8]; 2]) {
        // The sentinel at each end of a wall has health, so that closing the ranks does not remove it.
        let nobody = Man { kind: 0, health: 1.0, loss: 0.0 };
        for (side, Wall { near, far }) in self.walls.iter_mut().enumerate() {
            near.clear();
            far.clear();
            near.reserve(walls[side].len() + 2);
            near.push(nobody);
            near.extend(men(rules, side, walls[side]));
            near.push(nobody);
        }
    }

    fn step<const BASIC: bool>(&mut self, rules: &Rules) -> Option<u16> {
        let [a, b] = &mut self.walls;
        let [roster_a, roster_b] = rules.rosters();
        let ((short, short_roster), (long, long_roster)) =
            if a.len() <= b.len() { ((a, roster_a), (b, roster_b)) } else { ((b, roster_b), (a, roster_a)) };
        let pairs = short.len();
        if pairs == 0 {
            return None;
        }
        let start = (long.len() - pairs) / 2;
        let reach = if BASIC { rules.reach() } else { rules.longest_reach() };
        let (left, right) = (start.min(reach), (long.len() - pairs - start).min(reach));
        self.front = 2 * pairs + left + right;
        let radius = if BASIC { None } else { long_roster.wide_auras.iter().map(|aura| aura.radius).max() };
        long.expose(radius.map_or(start + pairs + right, |radius| {
            long.len().min(start + pairs + right + usize::from(radius))
        }));
        short.expose(pairs);

        let front = Front { pairs, start, left, right, short_roster, long_roster };
        let soonest = if BASIC { front.strike_basic(short, long) } else { front.strike(rules, short, long) };
        let rounds = soonest.fatal_round()?;
        short.bleed(0, rounds);
        long.bleed(start, rounds);
        Some(rounds)
    }

    fn front(&self) -> usize {
        self.front
    }

    fn living(&self, side: usize) -> impl Iterator<Item = &Man> {
        let Wall { near, far } = &self.walls[side];
        near.iter().chain(far.iter().rev()).filter(|man| man.kind != 0)
    }
}
