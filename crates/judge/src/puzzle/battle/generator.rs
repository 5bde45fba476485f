//! Generates battles in which a small mistake changes the winner.
//!
//! An answer prints only the winner, and most battles are won so clearly that a wrong rule still gives the right side.
//! So the generated battles are very close. Some depend on one number or letter of the rules. The others contain a
//! fixed pattern of neighbours or an overhanging flank, and the rest of both walls is changed until one point of damage
//! there decides the winner.

use std::collections::HashMap;
use std::iter;

use fastrand::Rng;
use niblick_battle::sample::Sampler;
use niblick_battle::{Battle, Outcome, Report, Rules, Side};

use super::mutant::{Aura, Mutant, Quirk, auras};
use super::promises::{classic, keeps_promises};
use crate::puzzle::random::Below;

/// How many changes are tried to make a battle as wanted.
const STEPS: usize = 150;

/// Any margin up to this is as close as another, which leaves the search room to wander.
const CLOSE: i64 = 8;

/// Where warriors who give an aura (`g`) can stand from those who take it (`t`). A taker `+` might wrongly gain
/// a point there, and a taker `-` lose one. `?` is anyone, `^` and `$` are the ends of the wall, and `*` is all
/// that lies between. Of the ways to misread an aura, most show only at an end.
const PATTERNS: [&str; 17] = [
    "g+g", "^g-", "^+*g$", "^+g", "-g$", "g-", "^g*+$", "^-g", "g?+", "g+$", "g+g", "g-$", "-g", "^g-",
    "-g$", "+?g", "^+g*gt$",
];

/// A wall whose pattern is fixed, and whose other places are open.
type Plan = Vec<Option<char>>;

pub(super) struct Generator {
    rng: Rng,
    sampler: Sampler,
    beyond: bool,
    rules: Rules,
    mutants: Vec<Mutant>,
    quirks: HashMap<(Quirk, char), Rules>,
}

impl Generator {
    pub fn new(seed: u64, beyond: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let rules = Rules::classic();
        Self {
            sampler: Sampler::new(rng.u64(..)),
            rng,
            beyond,
            rules,
            mutants: Mutant::all(),
            quirks: HashMap::new(),
        }
    }

    /// The aimed battle of this number, or a realistic one. They start small, so that failures do.
    pub fn battle(&mut self, number: Option<usize>) -> Option<Battle> {
        let Some(number) = number else {
            let mut battles = iter::repeat_with(|| self.sampler.battle(&self.rules));
            return battles.find(|battle| self.beyond || keeps_promises(battle));
        };
        let longest = [3, 5, 5, 5, 6, 7, 7, 9, 13][number / 100];
        match number % 40 {
            1 if number >= 400 => self.long_fight(),
            11 | 31 if number >= 400 => self.turning_on_figure(number, 50),
            21 | 39 if self.beyond => self.undecided(longest),
            _ if number.is_multiple_of(8) => self.turning_on_figure(number / 8, longest.max(5)),
            _ if number % 4 == 2 => self.turning_on_flank(number / 4, longest),
            _ => self.turning_on_pattern(number, longest),
        }
    }

    fn turning_on_figure(&mut self, number: usize, longest: usize) -> Option<Battle> {
        let plans = self.lengths(longest).map(|length| vec![None; length]);
        self.turning_on(&self.mutants[number % self.mutants.len()].clone(), &plans)
    }

    fn turning_on_pattern(&mut self, number: usize, longest: usize) -> Option<Battle> {
        let (side, aura) = [(Side::First, 0), (Side::Second, 0), (Side::Second, 1)][number % 3];
        let pattern = PATTERNS[number % PATTERNS.len()];
        let mut plans = self.lengths(longest).map(|length| vec![None; length]);
        let (place, gains) = self.stamp(&mut plans[side as usize], pattern, &auras(side)[aura])?;
        self.turning_on_warrior(
            plans,
            side,
            place,
            if gains { Quirk::Gains(aura) } else { Quirk::Misses(aura) },
        )
    }

    /// Where the longer wall overhangs, blows go diagonally and auras meet empty places. The battle turns on the
    /// first warrior past the shorter wall, or on the last one in it, who is often one that gives an aura.
    fn turning_on_flank(&mut self, number: usize, longest: usize) -> Option<Battle> {
        let short = Side::BOTH[number % 2];
        let wing = 1 + self.rng.below(3) / 2;
        let length = (longest - 1 - self.rng.below(longest / 2 + 1)) | 1;
        let mut plans =
            Side::BOTH.map(|side| vec![None; if side == short { length } else { length + 2 * wing }]);
        let (last, past) = if self.rng.bool() { (0, wing - 1) } else { (length - 1, wing + length) };
        if self.rng.below(4) > 0 {
            let givers: Vec<_> = auras(short).iter().flat_map(|aura| aura.from.chars()).collect();
            plans[short as usize][last] = Some(givers[self.rng.below(givers.len())]);
        }
        match number / 2 % 5 {
            0 | 1 => self.turning_on_warrior(plans, short.enemy(), past, Quirk::Frail),
            2 => self.turning_on_warrior(plans, short.enemy(), past, Quirk::Hardy),
            3 => self.turning_on_warrior(plans, short, last, Quirk::Frail),
            _ => self.turning_on_warrior(plans, short, last, Quirk::Hardy),
        }
    }

    fn turning_on_warrior(
        &mut self,
        mut plans: [Plan; 2],
        side: Side,
        place: usize,
        quirk: Quirk,
    ) -> Option<Battle> {
        let letter = *plans[side as usize][place].get_or_insert_with(|| self.unit(side));
        let rules = self.quirks.entry((quirk, letter)).or_insert_with(|| quirk.rules(side, letter)).clone();
        self.turning_on(&Mutant::Warrior(rules, side, place), &plans)
    }

    /// A small mistake is likelier to change a close battle, so the search prefers a small margin.
    fn turning_on(&mut self, mutant: &Mutant, plans: &[Plan; 2]) -> Option<Battle> {
        let turns = |battle: &Battle, report: &Report| mutant.turns(battle, report.outcome());
        let battle = self.climb(plans, |battle, report| match turns(battle, report) {
            true => i64::MAX,
            false => -(report.margin(Side::First).abs().max(CLOSE)),
        })?;
        turns(&battle, &battle.fight()).then_some(battle)
    }

    /// For answers that give up after some rounds.
    fn long_fight(&mut self) -> Option<Battle> {
        let mut plans =
            [vec![Some('S'); 9 + 2 * self.rng.below(8)], vec![Some('P'); 9 + 2 * self.rng.below(8)]];
        for plan in &mut plans {
            (0..4).for_each(|_| {
                let place = self.rng.below(plan.len());
                plan[place] = None;
            });
        }
        self.climb(&plans, |_, report| report.rounds() as i64)
    }

    /// A draw or a stalemate.
    fn undecided(&mut self, longest: usize) -> Option<Battle> {
        let plans = self.lengths(longest).map(|length| vec![None; length]);
        let wanted = self.rng.below(2);
        self.climb(&plans, |_, report| match report.outcome() {
            outcome if outcome == [Outcome::Draw, Outcome::Stalemate][wanted] => i64::MAX,
            _ => [-report.margin(Side::First).abs(), report.rounds() as i64][wanted],
        })
    }

    /// Fills the open places, then changes one after another and keeps each change that scores no worse. It
    /// stops early at the greatest score.
    fn climb(&mut self, plans: &[Plan; 2], score: impl Fn(&Battle, &Report) -> i64) -> Option<Battle> {
        let mut walls = Side::BOTH.map(|side| {
            plans[side as usize]
                .iter()
                .map(|place| place.unwrap_or_else(|| self.unit(side)))
                .collect::<String>()
        });
        let mut best = None;
        for _ in 0..STEPS {
            let side = self.rng.below(2);
            let place = self.rng.below(plans[side].len());
            let unit = self.unit(Side::BOTH[side]);
            if plans[side][place].is_some() || walls[side][place..].starts_with(unit) {
                continue;
            }
            let mut changed = walls.clone();
            changed[side].replace_range(place..=place, unit.encode_utf8(&mut [0; 4]));
            let battle = Battle::new(&self.rules, &changed[0], &changed[1]).ok()?;
            let report = battle.fight();
            let score = (self.beyond || matches!(report.outcome(), Outcome::Victory(_)))
                .then(|| score(&battle, &report));
            if score >= best {
                walls = changed;
                best = score;
            }
            if best == Some(i64::MAX) {
                break;
            }
        }
        classic(&walls, self.beyond)
    }

    fn lengths(&mut self, longest: usize) -> [usize; 2] {
        let length = longest - self.rng.below(longest / 2 + 1);
        let odd = (length - 1) | 1;
        let mut lengths = match self.rng.below(if longest < 5 { 6 } else { 12 }) {
            0..=3 => [length; 2],
            4..=6 if self.beyond => [length, length + 1 + 2 * self.rng.below(2)],
            4..=7 => [odd, odd + 2],
            8..=10 => [odd, odd + 4],
            _ => [odd, odd + 6],
        };
        lengths.rotate_left(self.rng.below(2));
        lengths
    }

    /// Fixes a pattern in a wall, and returns the place of its marked taker and whether he might gain.
    fn stamp(&mut self, plan: &mut Plan, pattern: &str, aura: &Aura) -> Option<(usize, bool)> {
        let mut marked = None;
        for part in pattern.split('*') {
            let marks = part.trim_matches(['^', '$']);
            let room = plan.len().checked_sub(marks.len())?;
            let start = match part {
                _ if part.starts_with('^') => 0,
                _ if part.ends_with('$') => room,
                _ => self.rng.below(room + 1),
            };
            for (place, mark) in (start..).zip(marks.chars()).filter(|&(_, mark)| mark != '?') {
                let letters = if mark == 'g' { &aura.from } else { &aura.to };
                plan[place] = letters.chars().nth(self.rng.below(letters.len()));
                if matches!(mark, '+' | '-') {
                    marked = Some((place, mark == '+'));
                }
            }
        }
        marked
    }

    fn unit(&mut self, side: Side) -> char {
        let kind = self.rng.below(self.rules.roster(side).units().len());
        self.rules.roster(side).units()[kind].letter()
    }
}
