//! `Game` against a fresh computation.

use niblick_road::plain::{self, Piece};
use niblick_road::{Game, Island, Move, Refusal, sample};
use proptest::prelude::*;

use crate::seeded;

/// The pieces as lists, with the lengths and the card worked out anew after every move.
#[derive(Clone, Default)]
struct Model {
    moves: Vec<Move<u8, u8>>,
    players: Vec<u8>,
    pieces: Vec<(u8, Piece<u8>)>,
    buildings: Vec<(u8, u8)>,
    holder: Option<u8>,
}

impl Model {
    fn after(&self, played: Move<u8, u8>, minimum: u32) -> Option<Self> {
        let mut next = self.clone();
        let on =
            |a, b| self.pieces.iter().position(|(_, piece)| piece.ends == [a, b] || piece.ends == [b, a]);
        let is_full = |at| self.pieces.iter().filter(|(_, piece)| piece.ends.contains(&at)).count() == 3;
        let player = match played {
            Move::BuildRoad(player, a, b) | Move::BuildShip(player, a, b) => {
                (a != b && on(a, b).is_none() && !is_full(a) && !is_full(b)).then_some(())?;
                next.pieces
                    .push((player, Piece { ends: [a, b], ship: matches!(played, Move::BuildShip(..)) }));
                player
            }
            Move::RemoveShip(player, a, b) => {
                let (owner, piece) = next.pieces.remove(on(a, b)?);
                (owner == player && piece.ship).then_some(player)?
            }
            Move::BuildSettlement(player, at) => {
                next.buildings.push((player, at));
                self.owner(at).is_none_or(|owner| owner == player).then_some(player)?
            }
            _ => unreachable!(),
        };
        next.players.extend((!self.players.contains(&player)).then_some(player));
        next.moves.push(played);
        next.holder = plain::award(&next.lengths(), self.holder, minimum);
        Some(next)
    }

    fn owner(&self, corner: u8) -> Option<u8> {
        self.buildings.iter().find(|&&(_, at)| at == corner).map(|&(owner, _)| owner)
    }

    fn length(&self, player: u8) -> u32 {
        let own = self.pieces.iter().filter(|(owner, _)| *owner == player).map(|(_, piece)| piece.clone());
        plain::length(&own.collect::<Vec<_>>(), &|&at| self.owner(at).map(|owner| owner == player))
    }

    fn lengths(&self) -> Vec<(u8, u32)> {
        self.players.iter().map(|&player| (player, self.length(player))).collect()
    }
}

/// A move, or `None` for an undo. Corners are near each other, so that rings and refusals are common.
fn steps() -> impl Strategy<Value = Option<Move<u8, u8>>> {
    (0..20, prop_oneof![3 => Just(0_u8), 2 => 1..3_u8], 0..18_u8, 0..4_u8).prop_map(
        |(kind, player, a, step)| {
            let b = (a + step) % 18;
            match kind {
                0..8 => Some(Move::BuildRoad(player, a, b)),
                8..11 => Some(Move::BuildShip(player, b, a)),
                11..16 => Some(Move::RemoveShip(player, a, b)),
                16..18 => Some(Move::BuildSettlement(player, a)),
                _ => None,
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_moves_and_undos_equal_a_fresh_computation(steps in prop::collection::vec(steps(), 0..160), minimum in 0..5_u32) {
        let (mut game, mut models) = (Game::with_minimum(minimum), vec![Model::default()]);
        for step in steps {
            if let Some(played) = step {
                let next = models.last().unwrap().after(played, minimum);
                if let Move::BuildRoad(player, a, b) = played {
                    prop_assert_eq!(game.length_with_road(player, a, b).ok(), next.as_ref().map(|next| next.length(player)));
                }
                prop_assert_eq!(game.play(played).is_ok(), next.is_some());
                models.extend(next);
            } else {
                game = game.clone();
                prop_assert_eq!(game.undo(), models.len() > 1);
                models.truncate(models.len().max(2) - 1);
            }
            let model = models.last().unwrap();
            prop_assert_eq!(game.lengths().map(|(&player, length)| (player, length)).collect::<Vec<_>>(), model.lengths());
            prop_assert_eq!(game.holder().copied(), model.holder);
            prop_assert_eq!(game.path(0).len().saturating_sub(1), model.length(0) as usize);
            prop_assert_eq!(format!("{:?}", game.moves().collect::<Vec<_>>()), format!("{:?}", model.moves));
        }
    }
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
    (100..169).for_each(|at| game.build_ship('R', at, at + 1).unwrap());
    assert_eq!(game.build_road('R', 1, 2), Err(Refusal::TooManyRoads));
    assert_eq!(game.lengths().collect::<Vec<_>>(), [(&'R', 69)]);
}

#[test]
fn a_whole_game_allocates_nothing() {
    let moves = sample::moves(Island::Extended, 6, 1);
    let (mut game, mut copy) = (Game::new(), Game::new());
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
