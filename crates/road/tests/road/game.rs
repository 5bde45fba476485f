//! `Game` against a fresh computation.

use fastrand::Rng;
use niblick_road::{Game, Island, Move, Position, Refusal, plain, sample};

use crate::model::{Change, Model, any_map};

/// A change that is mostly beside the pieces so far, so that trails, rings, cuts and refusals are all common.
fn any_change(rng: &mut Rng, map: &[(u8, u8)], model: &Model) -> Change {
    let player = [0, 0, 0, 1, 1, 2][rng.usize(..6)];
    let near =
        rng.choice(&model.pieces).filter(|_| rng.u8(..10) > 0).map(|(_, piece)| piece.ends[rng.usize(..2)]);
    let sides: Vec<_> = map.iter().filter(|&&(a, b)| near.is_none_or(|at| at == a || at == b)).collect();
    let &(a, b) = rng.choice(sides).unwrap_or(&map[0]);
    match rng.u8(..30) {
        0..13 => Move::BuildRoad(player, a, b),
        13..17 => Move::BuildShip(player, b, a),
        17..19 => Move::RemoveRoad(player, b, a),
        19..22 => Move::RemoveShip(player, a, b),
        22..24 => Move::BuildSettlement(player, a),
        24..26 => Move::PlaceKnight(player, a),
        26..29 => Move::RemoveKnight(player, rng.choice(&model.knights).map_or(a, |&(_, at)| at)),
        _ => Move::BuildRoad(player, a, map[rng.usize(..map.len())].0),
    }
}

#[test]
fn any_moves_and_undos_equal_a_fresh_computation() {
    let mut cards_moved = 0;
    let mut several = 0;
    for seed in 0..300 {
        let (mut rng, (map, _)) = (Rng::with_seed(seed), any_map(seed));
        let minimum = rng.u32(..6);
        let mut game = Game::with_minimum(minimum);
        // After each move: its changes, the pieces and the holder.
        let mut states = vec![(Vec::new(), Model::default(), None)];
        for _ in 0..150 {
            let (_, model, holder) = states.last().unwrap().clone();
            if rng.u8(..8) == 0 {
                game = game.clone();
                assert_eq!(game.undo(), states.len() > 1);
                states.truncate(states.len().max(2) - 1);
            } else {
                let count = [1, 1, 1, 1, 2, 2, 3, 0][rng.usize(..8)];
                let changes: Vec<_> = (0..count).map(|_| any_change(&mut rng, &map, &model)).collect();
                let next = changes.iter().try_fold(model, |model, &change| model.after(change));
                if let [Move::BuildRoad(player, a, b)] = changes[..] {
                    let expected = next.as_ref().map(|next| next.length(player));
                    assert_eq!(game.length_with_road(player, a, b).ok(), expected, "seed {seed}");
                }
                assert_eq!(game.play_all(changes.clone()).is_ok(), next.is_some(), "seed {seed}");
                if let Some(next) = next {
                    let next_holder = plain::award(&next.lengths(), holder, minimum);
                    cards_moved += usize::from(next_holder != holder);
                    several += usize::from(count > 1);
                    states.push((changes, next, next_holder));
                }
            }
            let (_, model, holder) = states.last().unwrap();
            let lengths: Vec<_> = game.lengths().map(|(&player, length)| (player, length)).collect();
            assert_eq!((lengths, game.holder()), (model.lengths(), holder.as_ref()), "seed {seed}");
            let fresh = game.position().unwrap().lengths();
            assert!(
                fresh.iter().all(|(player, &length)| game.length(player.parse().unwrap()) == length),
                "seed {seed}"
            );
            assert_eq!(game.path(0).len().saturating_sub(1), game.length(0) as usize);
        }
        let copied = |change: Move<&u8, &u8>| change.map(|&player| player, |&corner| corner);
        let history = game.history().map(|changes| changes.map(copied).collect::<Vec<_>>());
        assert!(history.eq(states[1..].iter().map(|(changes, ..)| changes.clone())));
        assert!(game.moves().map(copied).eq(states.iter().flat_map(|(changes, ..)| changes.clone())));

        let saved: Position = serde_json::to_string(&game.position().unwrap()).unwrap().parse().unwrap();
        let mut loaded = Game::from_position(&saved.with_minimum(minimum));
        assert!((0..3).all(|player| loaded.length(player.to_string()) == game.length(player)));
        assert_eq!(loaded.holder().cloned(), game.holder().map(u8::to_string));
        assert_eq!((loaded.pieces().count(), loaded.undo()), (game.pieces().count(), false));
    }
    assert!(cards_moved > 300 && several > 500, "{cards_moved} {several}");
}

#[test]
fn a_holder_keeps_the_card_when_a_ship_sails() {
    let mut game = Game::new();
    (0..5).for_each(|at| game.build_ship('R', at, at + 1).unwrap());
    (10..15).for_each(|at| game.build_road('B', at, at + 1).unwrap());
    game.move_ship('R', (4, 5), (4, 6)).unwrap();
    assert_eq!((game.holder(), game.path('R').contains(&6)), (Some(&'R'), true));
    assert_eq!(game.move_ship('R', (4, 6), (10, 11)), Err(Refusal::SideTaken));
    assert!(game.undo() && game.path('R').contains(&5));
}

#[test]
fn a_saved_game_keeps_its_holder_while_they_lead() {
    let line = |player, from: u8| (from..from + 5).map(move |at| Move::BuildRoad(player, at, at + 1));
    let load = |holder| Game::from_pieces(line('R', 0).chain(line('B', 10)), holder, 5).unwrap();
    assert_eq!(
        [None, Some('B'), Some('O')].map(|holder| load(holder).holder().copied()),
        [None, Some('B'), None]
    );
    let mut game = load(Some('B'));
    game.build_road('R', 5, 6).unwrap();
    assert_eq!(game.holder(), Some(&'R'));
    assert_eq!((game.undo(), game.undo(), game.holder()), (true, false, Some(&'B')));
}

#[test]
fn a_refusal_names_its_cause() {
    let mut game = Game::new();
    (1..=3).for_each(|far| game.build_road('R', 0, far).unwrap());
    game.build_settlement('R', 0).unwrap();
    assert_eq!(game.build_road('B', 7, 7), Err(Refusal::SameCorner));
    assert_eq!(game.build_ship('B', 1, 0), Err(Refusal::SideTaken));
    assert_eq!(game.build_road('B', 4, 0), Err(Refusal::CornerFull));
    assert_eq!(game.build_settlement('B', 0), Err(Refusal::CornerTaken));
    assert_eq!(game.remove_ship('R', 0, 1), Err(Refusal::NoShip));
    assert_eq!(game.remove_road('B', 0, 1), Err(Refusal::NoRoad));
    assert_eq!(game.remove_knight('R', 0), Err(Refusal::NoKnight));
    assert_eq!(game.place_knight('R', 0), Err(Refusal::CornerOccupied));
    (100..169).for_each(|at| game.build_ship('R', at, at + 1).unwrap());
    assert_eq!(game.build_road('R', 1, 2), Err(Refusal::TooManyRoads));
    assert_eq!(game.lengths().collect::<Vec<_>>(), [(&'R', 69)]);
}

#[test]
fn a_whole_game_allocates_nothing() {
    let moves = sample::moves(Island::Extended, 6, 1);
    let mut game = Game::new();
    let mut copy = Game::new();
    let used = allocation_counter::measure(|| {
        for &(player, cell) in &moves {
            match Island::Extended.ends(cell) {
                Some([a, b]) => {
                    game.length_with_road(player, a, b).and_then(|_| game.build_road(player, a, b))
                }
                None => game.build_settlement(player, cell),
            }
            .unwrap();
            copy.clone_from(&game);
        }
        while game.undo() {}
    });
    assert_eq!((used.count_total, copy.moves().len()), (0, moves.len()));
}
