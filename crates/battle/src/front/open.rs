//! Steps when the dead leave gaps.
//!
//! Nobody moves, so a warrior with no living enemy within the longest reach is out of the battle for good, and a step
//! walks only the lists of those still engaged. Both lists are in order, so one pass finds everybody's
//! nearest enemies whatever the reach.
//!
//! A warrior between two equally near enemies strikes the weaker, and the other may overtake that one
//! before anybody dies. A step therefore also ends when such a choice would change.

use super::ranks::{Man, Outlives, Ranks, men, stance};
use crate::{Roster, Rules};

#[derive(Default)]
struct Wall {
    /// Indexed by place on the field, with an empty place past each end.
    men: Vec<Man>,
    /// The places of the wall's two ends.
    ends: [usize; 2],
    /// The places of the living who had an enemy within the longest reach in the last step, from left to right.
    engaged: Vec<usize>,
    /// By place: the blows aimed there in this step. Under basic rules the shield is already taken off.
    damage: Vec<i64>,
    /// The choices that the enemy made between two of this wall in this step.
    choices: Vec<Choice>,
}

struct Choice {
    struck: usize,
    spared: usize,
    /// How much more than the struck one the spared one can lose, and still be spared.
    lead: u16,
}

impl Wall {
    /// The nearest within reach of `place` to the left and not to the left, where `self.engaged[next]` is the
    /// first not to the left.
    #[inline]
    fn nearest(&self, place: usize, next: usize, reach: usize) -> [Option<usize>; 2] {
        let at =
            |index: usize| self.engaged.get(index).copied().filter(|other| other.abs_diff(place) <= reach);
        [at(next.wrapping_sub(1)), at(next)]
    }

    /// Which of the [nearest](Self::nearest) a warrior at `place` strikes.
    #[inline]
    fn target(&mut self, place: usize, next: usize, reach: usize) -> Option<usize> {
        match self.nearest(place, next, reach).into() {
            (Some(left), Some(right)) if place - left == right - place => Some(self.choose(left, right)),
            (Some(left), Some(right)) => Some(if place - left < right - place { left } else { right }),
            (left, right) => left.or(right),
        }
    }

    fn choose(&mut self, left: usize, right: usize) -> usize {
        let from_end = |place: usize| (place - self.ends[0]).min(self.ends[1] - place);
        let (on_a_tie, other) = if from_end(left) <= from_end(right) { (left, right) } else { (right, left) };
        let (tied_health, other_health) = (self.men[on_a_tie].health as u16, self.men[other].health as u16);
        let choice = match other_health.checked_sub(tied_health) {
            Some(lead) => Choice { struck: on_a_tie, spared: other, lead },
            None => Choice { struck: other, spared: on_a_tie, lead: tied_health - other_health - 1 },
        };
        let struck = choice.struck;
        self.choices.push(choice);
        struck
    }

    /// Aims this wall's blows, and lets go of those who have nobody left to strike or to be struck by.
    fn aim<const BASIC: bool>(&mut self, enemy: &mut Wall, rules: &Rules, side: usize) {
        let (roster, enemy_roster) = (&rules.rosters()[side], &rules.rosters()[1 - side]);
        let longest = rules.longest_reach();
        let men = &self.men;
        let mut next = 0;
        enemy.choices.clear();
        self.engaged.retain(|&place| {
            while enemy.engaged.get(next).is_some_and(|&other| other < place) {
                next += 1;
            }
            let reach = if BASIC { longest } else { rules.reach_of(roster.of_kind(men[place].kind)) };
            let Some(target) = enemy.target(place, next, reach) else {
                return !BASIC && enemy.nearest(place, next, longest) != [None, None];
            };
            let stance = stance::<BASIC>(roster, men, place);
            if BASIC {
                enemy.damage[target] += stance.blow;
                self.damage[place] -= stance.shield;
            } else {
                enemy.damage[target] += stance.blow_at(enemy_roster.of_kind(enemy.men[target].kind));
            }
            true
        });
    }

    /// Turns the damage into losses.
    fn suffer<const BASIC: bool>(&mut self, roster: &Roster) -> Outlives {
        let suffer = |&place: &usize| {
            let blows = std::mem::take(&mut self.damage[place]);
            let damage = if BASIC { blows } else { stance::<false>(roster, &self.men, place).takes(blows) };
            self.men[place].suffer(damage)
        };
        self.engaged.iter().map(suffer).fold(Outlives::FOR_EVER, Outlives::min)
    }

    /// For how many rounds all the choices hold.
    fn choices_hold(&self) -> u16 {
        let holds = |choice: &Choice| {
            let closing =
                (self.men[choice.spared].loss as u16).saturating_sub(self.men[choice.struck].loss as u16);
            choice.lead.checked_div(closing).map(|rounds| rounds + 1)
        };
        self.choices.iter().filter_map(holds).min().unwrap_or(u16::MAX)
    }

    fn bleed(&mut self, rounds: u16) {
        self.engaged.retain(|&place| {
            let man = &mut self.men[place];
            let lives = man.bleed(rounds);
            man.kind *= u8::from(lives);
            lives
        });
    }
}

#[derive(Default)]
pub(super) struct Open {
    walls: [Wall; 2],
}

impl Ranks for Open {
    fn muster(&mut self, rules: &Rules, walls: [&[u8]; 2]) {
        let width = walls[0].len().max(walls[1].len());
        for (side, wall) in self.walls.iter_mut().enumerate() {
            let first = 1 + (width - walls[side].len()) / 2;
            let last = first + walls[side].len() - 1;
            wall.men.clear();
            wall.men.resize(first, Man::default());
            wall.men.extend(men(rules, side, walls[side]));
            wall.men.resize(width + 2, Man::default());
            wall.ends = [first, last];
            wall.engaged.clear();
            wall.engaged.extend(first..=last);
            wall.damage.clear();
            wall.damage.resize(width + 2, 0);
        }
    }

    fn step<const BASIC: bool>(&mut self, rules: &Rules) -> Option<u16> {
        let [a, b] = &mut self.walls;
        a.aim::<BASIC>(b, rules, 0);
        b.aim::<BASIC>(a, rules, 1);
        let soonest = a.suffer::<BASIC>(&rules.rosters()[0]).min(b.suffer::<BASIC>(&rules.rosters()[1]));
        let rounds = soonest.fatal_round()?.min(a.choices_hold()).min(b.choices_hold());
        a.bleed(rounds);
        b.bleed(rounds);
        Some(rounds)
    }

    fn front(&self) -> usize {
        self.walls[0].engaged.len() + self.walls[1].engaged.len()
    }

    fn living(&self, side: usize) -> impl Iterator<Item = &Man> {
        self.walls[side].men.iter().filter(|man| man.kind != 0)
    }
}
