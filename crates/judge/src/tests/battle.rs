use super::{assert_caught, judge, seeds, shrunk};
use crate::{Challenge, Referee, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mutant {
    None,
    SkaldsStack,
    KnightsStack,
    KnightAndEarlStack,
    PriestsStack,
    SkaldInspiresSkald,
    EarlInspiresNobody,
    KnightInspiresFyrd,
    PriestShieldsNoPriest,
    PriestShieldsHimself,
    PriestShieldsFromEachBlow,
    PriestHeals,
    PriestLetsOneThrough,
    PriestMissesDiagonals,
    AurasWrapAround(u8),
    AuraOnlyToTheRight(u8),
    AuraReachesTwo(u8),
    AurasFixedAtTheStart,
    NoAuraFromIdleWing,
    NoBonusOnDiagonals,
    EmptyPlaceBesideSkaldStrikes,
    OddWarriorOnTheLeft,
    OddVikingOnTheLeft,
    OddSaxonOnTheLeft,
    WallsAlignedLeft,
    NoDiagonals,
    NoDiagonalOnTheRight,
    WholeWingStrikes,
    DiagonalWrapsAround,
    LoneEnemyTakesOneDiagonal,
    DiagonalReplacesBlow,
    VikingsStrikeFirst,
    DeathOnlyBelowZero,
    OneDeathARound,
    RemovalSkipsTheNext,
    GivesUpAfter(u32),
    HoldsOnly(usize),
    Health(u8, i32),
    Damage(u8, i32),
}

const MISREADINGS: &[Mutant] = {
    use Mutant::*;
    &[
        SkaldsStack,
        KnightsStack,
        KnightAndEarlStack,
        PriestsStack,
        SkaldInspiresSkald,
        EarlInspiresNobody,
        KnightInspiresFyrd,
        PriestShieldsNoPriest,
        PriestShieldsHimself,
        PriestShieldsFromEachBlow,
        PriestHeals,
        PriestLetsOneThrough,
        PriestMissesDiagonals,
        AurasFixedAtTheStart,
        NoAuraFromIdleWing,
        NoBonusOnDiagonals,
        EmptyPlaceBesideSkaldStrikes,
        OddWarriorOnTheLeft,
        OddVikingOnTheLeft,
        OddSaxonOnTheLeft,
        WallsAlignedLeft,
        NoDiagonals,
        NoDiagonalOnTheRight,
        WholeWingStrikes,
        DiagonalWrapsAround,
        LoneEnemyTakesOneDiagonal,
        DiagonalReplacesBlow,
        VikingsStrikeFirst,
        DeathOnlyBelowZero,
        OneDeathARound,
        RemovalSkipsTheNext,
    ]
};

#[derive(Clone, Copy)]
struct Warrior {
    unit: u8,
    health: i32,
    /// His first neighbours.
    friends: [u8; 2],
}

impl Mutant {
    fn answer(self, input: &str) -> String {
        let mut walls: Vec<_> = input.lines().map(|line| self.muster(line.as_bytes())).collect();
        for round in 0.. {
            let health =
                |walls: &[Vec<Warrior>]| walls.iter().flatten().map(|w| w.health).collect::<Vec<_>>();
            let before = health(&walls);
            let saxons = self.struck(&walls[1], &walls[0]);
            let attackers = if self == Self::VikingsStrikeFirst { &saxons } else { &walls[1] };
            walls = vec![self.struck(&walls[0], attackers), saxons];
            match (walls[0].is_empty(), walls[1].is_empty()) {
                (true, true) => return "Draw.".into(),
                (true, _) => return "Saxon victory.".into(),
                (_, true) => return "Viking victory.".into(),
                _ if health(&walls) == before || self == Self::GivesUpAfter(round) || round > 2000 => break,
                _ => {}
            }
        }
        "Stalemate.".into()
    }

    fn muster(self, units: &[u8]) -> Vec<Warrior> {
        let at = |index: usize| units.get(index).copied().unwrap_or(0);
        let warrior = |(index, &unit): (usize, &u8)| {
            let health = [15, 6, 10, 8, 8, 20, 10, 8, 5, 15][kind(unit)];
            let change = if let Self::Health(of, change) = self { change * i32::from(of == unit) } else { 0 };
            Warrior { unit, health: health + change, friends: [at(index.wrapping_sub(1)), at(index + 1)] }
        };
        let most = if let Self::HoldsOnly(most) = self { most } else { usize::MAX };
        units.iter().enumerate().map(warrior).take(most).collect()
    }

    /// How many of a warrior's neighbours are this unit.
    fn beside(self, wall: &[Warrior], index: usize, unit: u8, enemies: usize) -> i32 {
        let offsets: &[isize] = match self {
            Self::AurasFixedAtTheStart => return wall[index].friends.contains(&unit).into(),
            Self::AuraOnlyToTheRight(of) if of == unit => &[-1],
            Self::AuraReachesTwo(of) if of == unit => &[-2, -1, 1, 2],
            _ => &[-1, 1],
        };
        let wing = wall.len().saturating_sub(enemies) / 2;
        let counts = |&&offset: &&isize| {
            let wraps = self == Self::AurasWrapAround(unit) && index == 0 && offset < 0;
            let other = if wraps { wall.len() - 1 } else { index.wrapping_add_signed(offset) };
            wall.get(other).is_some_and(|friend| friend.unit == unit)
                && (self != Self::NoAuraFromIdleWing
                    || (wing.saturating_sub(1)..=wing + enemies).contains(&other))
        };
        offsets.iter().filter(counts).count() as i32
    }

    fn blow(self, wall: &[Warrior], index: usize, enemies: usize, diagonal: bool) -> i32 {
        let (unit, beside) = (wall[index].unit, |unit| self.beside(wall, index, unit, enemies));
        let bonus = match (unit, self) {
            (_, Self::NoBonusOnDiagonals) if diagonal => 0,
            (b'W', Self::KnightsStack) => beside(b'K').max(beside(b'E')),
            (b'W', Self::KnightAndEarlStack) => beside(b'K').min(1) + beside(b'E').min(1),
            (b'W', Self::EarlInspiresNobody) | (b'F', Self::KnightInspiresFyrd) => beside(b'K').min(1),
            (b'W', _) => (beside(b'K') + beside(b'E')).min(1),
            (b'S', _) if self != Self::SkaldInspiresSkald => 0,
            (_, Self::SkaldsStack) => beside(b'S'),
            _ => beside(b'S').min(1),
        };
        let change = if let Self::Damage(of, change) = self { change * i32::from(of == unit) } else { 0 };
        [2, 3, 2, 1, 0, 1, 2, 2, 1, 0][kind(unit)] + change + bonus
    }

    /// The blows that land on each of `length` defenders, and whether each is diagonal.
    fn blows(self, length: usize, attackers: &[Warrior]) -> Vec<Vec<(i32, bool)>> {
        let last = length as isize - 1;
        let surplus = attackers.len() as isize - length as isize;
        let vikings_longer = attackers.first().is_some_and(|w| kind(w.unit) < 5) == (surplus > 0);
        let shift = match self {
            Self::WallsAlignedLeft => 0,
            Self::OddWarriorOnTheLeft => surplus - surplus / 2,
            Self::OddVikingOnTheLeft if vikings_longer => surplus - surplus / 2,
            Self::OddSaxonOnTheLeft if !vikings_longer => surplus - surplus / 2,
            _ => surplus / 2,
        };
        let mut blows = vec![Vec::new(); length];
        for index in 0..attackers.len() {
            let ahead = index as isize - shift;
            let mut target = ahead.clamp(0, last);
            match (ahead - target, self) {
                (0, _) | (_, Self::WholeWingStrikes) => {}
                (_, Self::NoDiagonals) | (1, Self::NoDiagonalOnTheRight) => continue,
                (1, Self::LoneEnemyTakesOneDiagonal) if length == 1 && shift > 0 => continue,
                (-1, Self::DiagonalWrapsAround) => target = last,
                (1, Self::DiagonalReplacesBlow) => blows[target as usize].clear(),
                (-1 | 1, _) => {}
                _ => continue,
            }
            blows[target as usize]
                .push((self.blow(attackers, index, length, ahead != target), ahead != target));
            if self == Self::EmptyPlaceBesideSkaldStrikes && attackers[index].unit == b'S' {
                let places = [(index == 0, ahead - 1), (index + 1 == attackers.len(), ahead + 1)];
                let empty =
                    places.into_iter().filter(|&(at_end, place)| at_end && (0..=last).contains(&place));
                empty.for_each(|(_, place)| blows[place as usize].push((1, false)));
            }
        }
        blows
    }

    /// A wall after the enemy's blows, without its dead.
    fn struck(self, wall: &[Warrior], attackers: &[Warrior]) -> Vec<Warrior> {
        let mut survivors = Vec::new();
        let mut deaths = 0;
        let mut just_died = false;
        for (index, blows) in self.blows(wall.len(), attackers).into_iter().enumerate() {
            let mut warrior = wall[index];
            let priests = self.beside(wall, index, b'P', attackers.len());
            let shield = match (warrior.unit, self) {
                (_, Self::PriestsStack) => priests,
                (b'P', Self::PriestShieldsNoPriest) => 0,
                (b'P', Self::PriestShieldsHimself) => 1,
                _ => priests.min(1),
            };
            let total: i32 = blows.iter().map(|blow| blow.0).sum();
            warrior.health -= match self {
                Self::PriestShieldsFromEachBlow => blows.iter().map(|blow| (blow.0 - shield).max(0)).sum(),
                Self::PriestMissesDiagonals => {
                    blows.iter().map(|blow| (blow.0 - shield * i32::from(!blow.1)).max(0)).sum()
                }
                Self::PriestHeals => total - shield,
                Self::PriestLetsOneThrough => (total - shield).max(total.min(1)),
                _ => (total - shield).max(0),
            };
            just_died = match self {
                Self::DeathOnlyBelowZero => warrior.health < 0,
                Self::OneDeathARound if deaths > 0 => false,
                Self::RemovalSkipsTheNext if just_died => false,
                _ => warrior.health <= 0,
            };
            deaths += usize::from(just_died);
            survivors.extend((!just_died).then_some(warrior));
        }
        survivors
    }
}

fn kind(unit: u8) -> usize {
    b"JBCMSEKWFP".iter().position(|&letter| letter == unit).unwrap()
}

fn keeps_promises(input: &str) -> bool {
    let lengths: Vec<_> = input.lines().map(str::len).collect();
    (lengths[0] == lengths[1] || lengths[0] * lengths[1] % 2 == 1)
        && Mutant::None.answer(input).contains("victory")
}

#[test]
fn the_rules_pass_and_the_cases_keep_the_promises() {
    let report = judge(&Referee::new(Challenge::Battle, 1), |input| {
        assert!(keeps_promises(input), "{input}");
        Mutant::None.answer(input)
    });
    assert_eq!((report.verdict(), report.cases()), (Verdict::Pass, 1000));
}

#[test]
fn beyond_has_draws_stalemates_and_any_lengths() {
    let mut draws = 0;
    let mut stalemates = 0;
    let mut uneven = 0;
    let report = judge(
        &Referee::new(crate::BuiltIn::Battle { beyond: true, verdicts: None }, 1).count(400),
        |input| {
            let answer = Mutant::None.answer(input);
            draws += usize::from(answer == "Draw.");
            stalemates += usize::from(answer == "Stalemate.");
            uneven += input.len() % 2;
            answer
        },
    );
    assert_eq!(report.verdict(), Verdict::Pass);
    assert!(draws.min(stalemates).min(uneven) >= 5, "{draws} {stalemates} {uneven}");
}

#[test]
fn every_misreading_is_caught() {
    use Mutant::*;
    let mut mutants = [MISREADINGS, &[GivesUpAfter(60), HoldsOnly(32)]].concat();
    mutants
        .extend(b"SKEP".iter().flat_map(|&u| [AurasWrapAround(u), AuraOnlyToTheRight(u), AuraReachesTwo(u)]));
    mutants.extend(b"JBCMSEKWFP".iter().flat_map(|&u| [Health(u, -1), Health(u, 1), Damage(u, 1)]));
    mutants.extend(b"JBCMEKWF".iter().map(|&unit| Damage(unit, -1)));
    assert_caught(Challenge::Battle, &mutants, |mutant, input| mutant.answer(input));
}

#[test]
fn a_failure_shrinks_to_a_handful_of_warriors_within_the_promises() {
    for (seed, mutant) in seeds(1).flat_map(|seed| MISREADINGS.iter().map(move |mutant| (seed, mutant))) {
        let input = shrunk(&Referee::new(Challenge::Battle, seed), |input| {
            assert!(keeps_promises(input), "{input}");
            mutant.answer(input)
        });
        println!("{mutant:?}: {} warriors", input.len() - 2);
        assert!(input.len() - 2 <= 14, "{mutant:?} on seed {seed}: {input}");
    }
}

/// Of all battles of three against three, this fault shows in only a few, and no step leads to them.
#[test]
fn a_rare_fault_is_found_among_the_closest_small_battles() {
    for seed in seeds(4) {
        let answer = |input: &str| Mutant::EmptyPlaceBesideSkaldStrikes.answer(input);
        let input = shrunk(&Referee::new(Challenge::Battle, seed), answer);
        assert!(input.lines().all(|wall| wall.len() <= 3), "seed {seed}: {input}");
    }
}
