//! Shield Wall: the answer names the winner.

mod generator;
mod mutant;
mod promises;

use std::collections::BTreeSet;

use niblick_battle::{Battle, Outcome, Rules, Side};
use niblick_referee::{Fault, Hint};

use self::generator::Generator;
use self::promises::classic;
use super::{Puzzle, series, unless_equal};

/// The challenge's worked example, and then its tests.
const PUBLISHED: [[&str; 2]; 8] = [
    ["MMMBBCJCBBMMM", "FFFWWKEKWWFFF"],
    ["MMBCBCJCBCBMM", "FFWKWKEKWKWFF"],
    ["MMMMMMMMMM", "WWWWWWWWWW"],
    ["BCMBCMMCBMCBM", "WFWFEEEFWFW"],
    ["BBBJBBB", "WWWWKKKEKKKWWWW"],
    ["J", "E"],
    ["CCCCBBMMMMJJJMMMMBBCCCC", "KKKKKKKKKKWEWKKKKKKKKKK"],
    ["MMSCBJBCSMM", "FKPWKEKWPKF"],
];

/// Each side's plainest unit, which a shrunk wall has wherever the unit makes no difference.
const PLAIN: [&str; 2] = ["M", "F"];

/// The most leaps that are tried from one battle: the closest.
const LEAPS: usize = 300;

/// Enough for every battle of three against three that is won with one point of health left.
const CLOSE_CALLS: usize = 400;

pub(crate) struct ShieldWall {
    beyond: bool,
    verdicts: Option<[String; 2]>,
}

impl ShieldWall {
    pub fn new(beyond: bool, verdicts: Option<[String; 2]>) -> Self {
        Self { beyond, verdicts }
    }

    fn read(&self, output: &str, rules: &Rules) -> Option<Outcome> {
        if let Some(side) = self.verdicts.iter().flatten().position(|word| word == output) {
            return Some(Outcome::Victory(Side::BOTH[side]));
        }
        Outcome::ALL.iter().copied().find(|&outcome| {
            let name = rules.name(outcome);
            let initial = if matches!(outcome, Outcome::Victory(_)) { &name[..1] } else { name };
            [rules.verdict(outcome), name, initial].iter().any(|word| word.eq_ignore_ascii_case(output))
        })
    }
}

impl Puzzle for ShieldWall {
    type Case = Battle;

    const HANDFUL: usize = 6;
    const FORM_HINT: Option<Hint> = Some(Hint::OwnVerdicts);

    fn cases(&self, seed: u64) -> Box<dyn Iterator<Item = Battle>> {
        let published = PUBLISHED.iter().filter_map(|walls| classic(walls, false)).collect();
        let mut generator = Generator::new(seed, self.beyond);
        series::<Self>(published, move |number| generator.battle(number))
    }

    fn input(battle: &Battle) -> String {
        format!("{}\n{}\n", battle.wall(Side::First), battle.wall(Side::Second))
    }

    fn expected(battle: &Battle) -> String {
        battle.fight().verdict().into()
    }

    fn check(&self, _: &str, expected: &str, output: &str) -> Result<(), Fault> {
        let rules = &Rules::classic();
        let Some(outcome) = self.read(output, rules) else {
            return Err(Fault::Unreadable(match &self.verdicts {
                Some([vikings, saxons]) => format!("expected `{vikings}` or `{saxons}`"),
                None => "expected a verdict, such as `Viking victory.`, `vikings` or `V`".into(),
            }));
        };
        unless_equal(rules.verdict(outcome).into(), expected)
    }

    fn size(battle: &Battle) -> usize {
        battle.wall(Side::First).len() + battle.wall(Side::Second).len()
    }

    fn smaller(&self, battle: &Battle) -> Vec<Battle> {
        let [vikings, saxons] = Side::BOTH.map(|side| battle.wall(side));
        let mut steps = Vec::new();
        // Bold steps first: a stretch of the front, or a wall cut down to its middle.
        for width in [1, 2, 3, 5, vikings.len().min(saxons.len()) / 2] {
            let front = vikings.len().min(saxons.len());
            let stretch =
                |wall: &str, start: usize| wall[(wall.len() - front) / 2 + start..][..width].to_owned();
            let starts = 0..(front + 1).saturating_sub(width);
            steps.extend(starts.map(|start| [stretch(vikings, start), stretch(saxons, start)]));
        }
        steps.extend(changes(vikings, 0).map(|wall| [wall, saxons.into()]));
        steps.extend(changes(saxons, 1).map(|wall| [vikings.into(), wall]));
        // Removing a single warrior mostly breaks the challenge's promises about lengths, so each wall loses one.
        steps.extend(
            without_one(vikings)
                .flat_map(|first| without_one(saxons).map(move |second| [first.clone(), second])),
        );
        steps.iter().filter_map(|walls| classic(walls, self.beyond)).collect()
    }

    /// Removing warriors makes a battle one-sided, so these candidates also replace one, which may make it close again.
    fn leaps(&self, battle: &Battle) -> Vec<Battle> {
        let mut steps = self.smaller(battle);
        steps.retain(|step| (1..=4).contains(&(Self::size(battle) - Self::size(step))));
        let mut leaps = BTreeSet::new();
        for (step, side) in steps.iter().take(LEAPS).flat_map(|step| Side::BOTH.map(|side| (step, side))) {
            let units = step.rules().roster(side).units();
            for (place, unit) in
                (0..step.wall(side).len()).flat_map(|place| units.iter().map(move |unit| (place, unit)))
            {
                let mut walls = Side::BOTH.map(|side| step.wall(side).to_owned());
                walls[side as usize].replace_range(place..=place, &unit.letter().to_string());
                leaps.extend(
                    classic(&walls, self.beyond).map(|leap| (leap.fight().margin(side).abs(), walls)),
                );
            }
        }
        leaps.iter().take(LEAPS).filter_map(|(_, walls)| classic(walls, self.beyond)).collect()
    }

    /// The closest of all battles of three against three.
    fn close_calls(&self) -> Vec<Battle> {
        let walls = |side| {
            let letters: Vec<_> =
                Rules::classic().roster(side).units().iter().map(|unit| unit.letter()).collect();
            let longer = |walls: Vec<String>, _| {
                walls
                    .iter()
                    .flat_map(|wall| letters.iter().map(move |letter| format!("{wall}{letter}")))
                    .collect()
            };
            (0..Self::HANDFUL / 2).fold(vec![String::new()], longer)
        };
        let [vikings, saxons] = Side::BOTH.map(walls);
        let pairs = vikings.iter().flat_map(|first| saxons.iter().map(move |second| [first, second]));
        let mut battles: Vec<_> = pairs.filter_map(|walls| classic(&walls, false)).collect();
        battles.sort_by_cached_key(|battle| battle.fight().margin(Side::First).abs());
        battles.truncate(CLOSE_CALLS);
        battles
    }
}

/// One wall with one or two warriors fewer, or with one made plain.
fn changes(wall: &str, side: usize) -> impl Iterator<Item = String> {
    let without_two = without_one(wall).flat_map(|wall| without_one(&wall).collect::<Vec<_>>());
    let plainer =
        (0..wall.len()).map(move |index| [&wall[..index], PLAIN[side], &wall[index + 1..]].concat());
    without_two.chain(without_one(wall)).chain(plainer.filter(move |plainer| plainer != wall))
}

fn without_one(wall: &str) -> impl Iterator<Item = String> {
    (0..wall.len()).map(|index| [&wall[..index], &wall[index + 1..]].concat())
}

#[test]
fn a_verdict_is_read_in_its_listed_spellings_and_no_others() {
    let battle = classic(&["J", "E"], false).unwrap();
    let puzzle = ShieldWall::new(false, None);
    for right in ["Viking victory.", "VIKING VICTORY.", "v", "V", "Vikings"] {
        assert_eq!(puzzle.check("", &ShieldWall::expected(&battle), right), Ok(()), "{right}");
    }
    for wrong in ["Saxon victory.", "s", "SAXONS", "Draw.", "stalemate"] {
        assert!(
            matches!(puzzle.check("", &ShieldWall::expected(&battle), wrong), Err(Fault::Wrong { .. })),
            "{wrong}"
        );
    }
    for unreadable in ["", "Viking victory", "viking", " V", "\nV", "V\nV", "d", "1"] {
        assert!(
            matches!(puzzle.check("", &ShieldWall::expected(&battle), unreadable), Err(Fault::Unreadable(_))),
            "{unreadable:?}"
        );
    }
    assert_eq!(
        ShieldWall::new(false, Some(["S".into(), "V".into()])).check("", &ShieldWall::expected(&battle), "S"),
        Ok(())
    );
}
