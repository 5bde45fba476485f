//! The rules, round by round and warrior by warrior, as they are written down.
//!
//! This is the twin that tests hold the tuned paths equal to. It also makes the trace, which has to visit
//! every warrior in every round anyway.

use crate::rules::{Aura, Roster};
use crate::{Battle, Fighter, Report, Rules, Side, Warrior};

/// Fights a battle the slow and obvious way.
pub fn fight(battle: &Battle) -> Report {
    let mut walls = muster(battle);
    let mut rounds = 0;
    while round(battle.rules(), &mut walls).is_some() {
        rounds += 1;
    }
    walls.iter_mut().for_each(|wall| wall.retain(|warrior| warrior.health > 0));
    Report::new(battle.rules(), rounds, walls)
}

/// Both walls at full health.
pub(crate) fn muster(battle: &Battle) -> [Vec<Warrior>; 2] {
    Side::BOTH.map(|side| {
        let roster = battle.rules().roster(side);
        let warrior = |letter| Warrior { letter, health: roster.of_letter(letter).health };
        battle.wall(side).bytes().map(warrior).collect()
    })
}

/// Plays one round and tells what happened in it, or gives `None` if the battle is over.
pub(crate) fn round(rules: &Rules, walls: &mut [Vec<Warrior>; 2]) -> Option<[Vec<Fighter>; 2]> {
    let width = walls[0].len().max(walls[1].len());
    let start = |side: usize| (width - walls[side].len()) / 2;
    let mut fighters = [0, 1].map(|side| line_up(&rules.rosters()[side], &walls[side], start(side)));

    for (side, enemy) in [(0, 1), (1, 0)] {
        let unit = |side: usize, letter| rules.rosters()[side].of_letter(letter);
        let mut blows = vec![0; walls[enemy].len()];
        for fighter in fighters[side].iter_mut().filter(|fighter| fighter.before > 0) {
            let reach = rules.reach_of(unit(side, fighter.letter));
            fighter.target = target(&walls[enemy], start(enemy), fighter.place, reach);
            if let Some(target) = fighter.target {
                fighter.target_armor = unit(enemy, walls[enemy][target].letter).armor;
                blows[target] += fighter.damage();
            }
        }
        for (fighter, blows) in fighters[enemy].iter_mut().zip(blows).filter(|(_, blows)| *blows > 0) {
            let loss = blows.saturating_add_signed(-fighter.shield);
            fighter.health = fighter.before.saturating_sub(loss.try_into().unwrap_or(u16::MAX));
        }
    }
    if fighters.iter().flatten().all(|fighter| fighter.lost() == 0) {
        return None;
    }

    *walls = fighters.each_ref().map(|fighters| {
        let staying = fighters.iter().filter(|fighter| fighter.health > 0 || !rules.close_ranks());
        staying.map(|fighter| Warrior { letter: fighter.letter, health: fighter.health }).collect()
    });
    Some(fighters)
}

/// A wall before the blows: each warrior in his place, with the auras that act on him.
pub(crate) fn line_up(roster: &Roster, wall: &[Warrior], start: usize) -> Vec<Fighter> {
    let fighter = |(index, &Warrior { letter, health }): (usize, &Warrior)| {
        let has_source = |aura: &Aura| {
            let radius = usize::from(aura.radius);
            (index.saturating_sub(radius)..wall.len().min(index + radius + 1)).any(|other| {
                other != index && wall[other].health > 0 && aura.from.contains(wall[other].letter)
            })
        };
        let auras =
            roster.auras.iter().filter(|aura| health > 0 && aura.to.contains(letter) && has_source(aura));
        Fighter {
            letter,
            place: start + index,
            before: health,
            health,
            target: None,
            target_armor: 0,
            strength: roster.of_letter(letter).damage,
            bonus: auras.clone().map(|aura| i64::from(aura.damage)).sum(),
            shield: auras.map(|aura| i64::from(aura.shield)).sum(),
        }
    };
    wall.iter().enumerate().map(fighter).collect()
}

/// Whom the warrior at `place` strikes in a wall that begins at `start`: the nearest living enemy within
/// reach, then the one with less health, then the one nearer an end of his wall, then the left one.
fn target(wall: &[Warrior], start: usize, place: usize, reach: usize) -> Option<usize> {
    let in_reach =
        place.saturating_sub(reach + start)..(place + reach + 1).saturating_sub(start).min(wall.len());
    in_reach.filter(|&index| wall[index].health > 0).min_by_key(|&index| {
        ((start + index).abs_diff(place), wall[index].health, index.min(wall.len() - 1 - index), index)
    })
}
