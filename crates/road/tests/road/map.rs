//! `Map` against the plain twin, and the builder.

use fastrand::Rng;
use niblick_road::plain::Piece;
use niblick_road::{Island, Map, Owner, PositionBuilder, Refusal};

use crate::model::{Model, any_map, sides_of};

fn lengths<T: Owner + TryFrom<i8>>(map: &Map<u8>, owners: [&[i8]; 2], players: usize) -> Vec<u32> {
    let convert =
        |owners: &[i8]| owners.iter().map(|&owner| T::try_from(owner).ok().unwrap()).collect::<Vec<_>>();
    let mut lengths = vec![99; owners[0].len() / map.sides().len() * players];
    map.lengths(&convert(owners[0]), &convert(owners[1]), players, &mut lengths).unwrap();
    lengths
}

#[test]
fn states_on_any_map_agree_with_the_plain_twin() {
    for seed in 0..450 {
        let (mut rng, (sides, island)) = (Rng::with_seed(seed), any_map(seed));
        let map = Map::new(sides.clone()).unwrap();
        assert_eq!(map.island(), island);
        assert!(map.corners().is_sorted() && map.sides().map(|(&a, &b)| (a, b)).eq(sides.clone()));

        let players = [1, 2, 3, 4, 6, 31, 32, 127][rng.usize(..8)];
        let mut side_owners = Vec::new();
        let mut corner_owners = Vec::new();
        let mut expected = Vec::new();
        for _ in 0..3 {
            let playing: Vec<u8> = (0..rng.usize(1..6)).map(|_| rng.u8(..players)).collect();
            let mut model = Model::default();
            let roads = rng.u8(..56);
            let buildings = rng.u8(..25);
            let mut owner = |share| rng.choice(&playing).copied().filter(|_| rng.u8(..100) < share);
            for &(a, b) in &sides {
                let owner = owner(roads);
                model.pieces.extend(owner.map(|player| (player, Piece { ends: [a, b], ship: false })));
                side_owners.push(owner.map_or(-1, |player| player as i8));
            }
            for &corner in map.corners() {
                let owner = owner(buildings);
                model.buildings.extend(owner.map(|player| (player, corner)));
                corner_owners.push(owner.map_or(-1, |player| player as i8));
            }
            expected.extend((0..players).map(|player| model.length(player)));
        }
        for lengths in [lengths::<i8>, lengths::<i16>, lengths::<i64>] {
            assert_eq!(
                lengths(&map, [&side_owners, &corner_owners], players.into()),
                expected,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_map_with_an_island_s_counts_is_not_taken_for_one() {
    let island = sides_of(Island::Base);
    for (first, second) in (0..72).flat_map(|first| [(first, (first + 17) % 72), (first, (first + 40) % 72)])
    {
        let mut sides = island.clone();
        sides[first].1 = island[second].1;
        sides[second].1 = island[first].1;
        assert_eq!(Map::new(sides).ok().and_then(|map| map.island()), None);
    }
}

#[test]
fn a_bad_map_or_state_names_its_cause() {
    let error = |sides: &[(u8, u8)]| Map::new(sides.to_vec()).unwrap_err().to_string();
    assert_eq!(error(&[]), "a map needs at least one side");
    assert_eq!(error(&[(1, 2), (2, 1)]), "the map's side at index 1 is listed twice");

    for sides in [sides_of(Island::Base), sides_of(Island::Extended), vec![(0, 1), (1, 2)]] {
        let map = Map::new(sides.clone()).unwrap();
        let empty = [vec![-1_i32; 2 * sides.len()], vec![-1; 2 * map.corners().len()]];
        for (array, what) in [(0, "side"), (1, "corner")] {
            let size = empty[array].len() / 2;
            for (index, bad) in (0..size).zip([4, -2, 127, 255, 256, -256, i32::MAX].into_iter().cycle()) {
                let mut owners = empty.clone();
                owners[array][size + index] = bad;
                let error = map.lengths(&owners[0], &owners[1], 4, &mut [0; 8]).unwrap_err().to_string();
                assert!(
                    error.starts_with(&format!("state 1: the owner of {what} {index} is {bad}: ")),
                    "{error}"
                );
            }
        }
        let unsigned = vec![u8::MAX; sides.len()];
        let wrapped = map.lengths(&unsigned, &empty[1][..map.corners().len()], 4, &mut [0; 4]);
        assert!(matches!(wrapped, Err(Refusal::BadOwner { state: 0, .. })));
        for (skipped, players, room) in [(1, 4, 8), (0, 4, 4), (0, 0, 0), (0, 128, 256)] {
            let found = map.lengths(&empty[0][skipped..], &empty[1], players, &mut vec![0; room]);
            assert!(matches!(found, Err(Refusal::BadShape { .. })));
        }
    }
    let paved =
        Map::new(sides_of(Island::Extended)).unwrap().lengths(&[0_i8; 109], &[-1_i8; 80], 1, &mut [0]);
    assert!(paved.unwrap_err().to_string().contains("at most 72"));
}

#[test]
fn an_island_s_states_allocate_nothing() {
    let map = Map::new(sides_of(Island::Base)).unwrap();
    let sides: Vec<i32> = (0..72).map(|side| side % 5 - 1).collect();
    let used = allocation_counter::measure(|| map.lengths(&sides, &[-1; 54], 4, &mut [0; 4]).unwrap());
    assert_eq!(used.count_total, 0);
}

#[test]
fn a_refused_piece_leaves_the_builder_as_it_was() {
    let mut builder = PositionBuilder::on_map([("a", "b"), ("b", "c")]).unwrap();
    builder.road("red", "a", "b").unwrap();
    assert_eq!(builder.road("blue", "a", "c").err(), Some(Refusal::OffMap));
    assert_eq!(builder.ship("white", "b", "a").err(), Some(Refusal::SideTaken));
    builder.knight("green", "b").unwrap().road("red", "c", "b").unwrap();
    assert_eq!(Vec::from_iter(builder.build().lengths()), [("green".into(), 0), ("red".into(), 1)]);
}
