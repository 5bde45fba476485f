//! Advice against trying every run of roads.

use std::collections::HashSet;

use fastrand::Rng;
use niblick_road::{Board, Cell, Corner, Island, Move, Position, Refusal, Side, plain, sample};

use crate::model::{Model, any_map};
use crate::{board, cell, file, json};

fn legal_roads(board: &Board, player: char) -> Vec<Cell> {
    let island = board.island();
    let is_own = |cell| board.get(cell) == Some(player);
    let reached = |end| is_own(end) || board.get(end).is_none() && island.sides_at(end).any(is_own);
    let in_hand = island.cells().filter(|&cell| !cell.is_corner() && is_own(cell)).count() < 15;
    let is_legal = |&side: &Cell| {
        board.get(side).is_none() && island.ends(side).is_some_and(|ends| ends.into_iter().any(reached))
    };
    island.cells().filter(|_| in_hand).filter(is_legal).collect()
}

fn with(board: &Board, side: Cell, player: char) -> Board {
    let mut board = board.clone();
    board.set(side, Some(player)).unwrap();
    board
}

fn has_card(board: &Board, player: char) -> bool {
    board.lengths().longest() >= 5 && board.lengths().leaders().eq([player])
}

/// The advised run, after checking that it is legal and wins.
fn run(board: &Board, player: char) -> Option<usize> {
    let advice = Position::from(board.clone()).advise(&player.to_string()).unwrap();
    let sides = advice.to_award()?.sides();
    let end = sides.iter().fold(board.clone(), |board, side| {
        let side = cell(&json(side));
        assert!(legal_roads(&board, player).contains(&side), "{side} on {board:?}");
        with(&board, side, player)
    });
    assert!(has_card(&end, player), "{end:?}");
    Some(sides.len())
}

#[test]
fn no_shorter_run_wins() {
    const DEPTH: usize = 4;
    let mut depths = HashSet::new();
    for seed in 0..150 {
        let start = sample::board([Island::Base, Island::Extended][seed as usize % 2], 4, seed);
        let mut boards = HashSet::from([start.clone()]);
        let fewest = (0..=DEPTH).find(|&depth| {
            if depth > 0 {
                let next =
                    |board| legal_roads(board, 'R').into_iter().map(move |side| with(board, side, 'R'));
                boards = boards.iter().flat_map(next).collect();
            }
            boards.iter().any(|board| has_card(board, 'R'))
        });
        assert_eq!(run(&start, 'R').filter(|&roads| roads <= DEPTH), fewest, "{start:?}");
        depths.insert(fewest);
    }
    assert_eq!(depths.len(), DEPTH + 2);
}

#[test]
fn a_corridor_is_joined_in_its_middle() {
    // Red's one way out leads to the middle of the top zigzag, and each half of that is too short.
    let fence: &[_] = &[(2, 1), (2, 4), (3, 6), (3, 8), (2, 3)];
    let board = board(&[('R', &[(3, 7)]), ('B', fence)]);
    assert_eq!(run(&board, 'R'), Some(5));
    let board = with(&with(&board, Cell::new(1, 11), 'O'), Cell::new(1, 13), 'W');
    assert_eq!(run(&board, 'R'), Some(6));
    assert_eq!(run(&with(&board, Cell::new(1, 3), 'O'), 'R'), None);
}

#[test]
fn a_tied_holder_needs_no_road() {
    let row = |line| [2, 4, 6, 8, 10].map(|column| (line, column));
    let tie = Position::from(board(&[('R', &row(1)), ('B', &row(11))]));
    let roads = |position: Position| position.advise("r").unwrap().to_award().map(|run| run.roads());
    assert_eq!(roads(tie.clone()), Some(1));
    assert_eq!(roads(tie.clone().with_holder("R").unwrap()), Some(0));
    assert_eq!(roads(tie.clone().with_holder("R").unwrap().with_minimum(8)), Some(3));
    assert_eq!(roads(tie.with_minimum(u32::MAX)), None);
}

#[test]
fn an_export_is_advised_in_its_own_names() {
    let export: Position = file("catanatron/game-3001.json").parse().unwrap();
    let advice = export.advise("blue").unwrap();
    assert_eq!(advice.player(), "BLUE");
    assert!(advice.builds().iter().any(|build| build.side() == Side::Nodes(24, 25)));
    assert_eq!(export.advise("PINK").unwrap_err().to_string(), "there is no player `PINK`");
}

/// Where player 0 may build a road, and the pieces after it.
fn roads_on(map: &[(u8, u8)], model: &Model) -> Vec<((u8, u8), Model)> {
    let roads = || model.pieces.iter().filter(|(player, piece)| *player == 0 && !piece.ship);
    let reached = |at| {
        model.buildings.contains(&(0, at))
            || model.owner(at).is_none_or(|owner| owner == 0)
                && roads().any(|(_, road)| road.ends.contains(&at))
    };
    let sites = map.iter().filter(|&&(a, b)| roads().count() < 15 && (reached(a) || reached(b)));
    sites.filter_map(|&(a, b)| Some(((a, b), model.after(Move::BuildRoad(0, a, b))?))).collect()
}

/// A few winding lines of roads and ships, with buildings and knights along them.
fn scattered(map: &[(u8, u8)], rng: &mut Rng) -> Model {
    let mut model = Model::default();
    for player in [0, 1, 0, 2] {
        let mut at = map[rng.usize(..map.len())].0;
        let mut sails = rng.bool();
        for _ in 0..rng.usize(2..7) {
            let onward = map.iter().filter(|&&(a, b)| (a == at || b == at) && model.on(a, b).is_none());
            let Some(&(a, b)) = rng.choice(onward.collect::<Vec<_>>()) else { break };
            let way = if sails { Move::BuildShip(player, a, b) } else { Move::BuildRoad(player, a, b) };
            let figure = [Move::BuildSettlement(player, at), Move::PlaceKnight(rng.u8(..2), at)];
            for change in [way].into_iter().chain(figure.get(rng.usize(..7)).copied()) {
                model = model.after(change).unwrap_or(model);
            }
            at ^= a ^ b;
            sails ^= rng.u8(..4) == 0;
        }
    }
    model
}

#[test]
fn advice_on_any_map_equals_trying_everything() {
    const DEPTH: usize = 3;
    let number = |corner: &Corner| corner.to_string().parse::<u8>().unwrap();
    let side = |[a, b]: &[Corner; 2]| (number(a), number(b));
    let wins = |model: &Model| plain::award(&model.lengths(), None, 5) == Some(0);
    let mut depths = HashSet::new();
    let mut cuts_seen = 0;
    for seed in 0..400 {
        let (map, _) = any_map(seed);
        let model = scattered(&map, &mut Rng::with_seed(seed));
        let advice = model.position(&map).advise("0").unwrap();

        let mut builds: Vec<_> =
            roads_on(&map, &model).iter().map(|(side, next)| (*side, next.length(0))).collect();
        builds.sort_by_key(|&(_, length)| std::cmp::Reverse(length));
        assert!(
            advice.builds().iter().map(|build| (side(build.corners()), build.length())).eq(builds),
            "{seed}"
        );

        let is_cut = |&at: &u8| {
            let beside = |&(_, other): &(u8, u8)| map.contains(&(at, other)) || map.contains(&(other, at));
            let touches = model.pieces.iter().any(|(player, piece)| *player == 0 && piece.ends.contains(&at));
            let shortens = |next: Model| (1..3).any(|other| next.length(other) < model.length(other));
            touches
                && !model.buildings.iter().any(beside)
                && model.after(Move::BuildSettlement(0, at)).is_some_and(shortens)
        };
        let cuts: HashSet<_> = advice.cuts().iter().map(|cut| number(cut.corner())).collect();
        assert_eq!(cuts, (0..=255).filter(is_cut).collect(), "{seed}");
        cuts_seen += cuts.len();

        let mut models = vec![model.clone()];
        let fewest = (0..=DEPTH).find(|&depth| {
            if depth > 0 {
                models =
                    models.iter().flat_map(|model| roads_on(&map, model)).map(|(_, next)| next).collect();
            }
            models.iter().any(wins)
        });
        assert_eq!(
            advice.to_award().map(|run| run.roads()).filter(|&roads| roads <= DEPTH),
            fewest,
            "{seed}"
        );
        let build =
            |model: Model, ends| roads_on(&map, &model).into_iter().find(|(site, _)| *site == side(ends));
        let end = advice
            .to_award()
            .map(|run| run.corners().iter().fold(model, |model, ends| build(model, ends).unwrap().1));
        assert!(end.as_ref().is_none_or(wins), "{seed}");
        depths.insert(fewest);
    }
    assert!(depths.len() == DEPTH + 2 && cuts_seen > 5, "{depths:?} {cuts_seen}");
}

#[test]
fn a_map_is_advised_in_its_own_names() {
    let text = r#"{"map": [[[0, 0], [1, 0]], ["x", [1, 0]]], "roads": {"red": [[[1, 0], [0, 0]]]}}"#;
    let position = text.parse::<Position>().unwrap().with_minimum(2);
    let advice = position.advise("red").unwrap();
    assert_eq!(advice.builds()[0].side(), Side::Index(1));
    assert_eq!(json(&advice.builds()), serde_json::json!([{"side": ["x", [1, 0]], "length": 2}]));
    assert_eq!(json(&advice.to_award()), serde_json::json!({"roads": 1, "sides": [["x", [1, 0]]]}));
    assert_eq!(position.advise("rod"), Err(Refusal::NoSuchPlayer("rod".into())));

    let line: Vec<_> = (0..16).map(|at| [at, at + 1]).collect();
    let fleet: Position =
        serde_json::json!({"map": line, "ships": {"red": line}}).to_string().parse().unwrap();
    assert_eq!(fleet.advise("red"), Err(Refusal::TooManyShips));
}
