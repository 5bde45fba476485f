//! A bot that looks a few roads ahead for the card, on its own corner numbers.
//!
//! Run it with `cargo run -p niblick-road --example tree_search`.

use niblick_road::{Game, Refusal};

type Side = (u8, u8);

/// Two hexagons that share the side from 2 to 3.
const SIDES: [Side; 11] =
    [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0), (2, 6), (6, 7), (7, 8), (8, 9), (9, 3)];

/// Roads that win red the card, if `depth` of them are enough. The game is left as it was.
fn plan(game: &mut Game<&str, u8>, own: &mut Vec<Side>, depth: usize) -> Option<Vec<Side>> {
    if game.holder() == Some(&"red") {
        return Some(Vec::new());
    }
    for (a, b) in SIDES {
        let touches = own.iter().any(|&(c, d)| [a, b].contains(&c) || [a, b].contains(&d));
        // The game refuses a side that is taken.
        if depth == 0 || !touches || game.build_road("red", a, b).is_err() {
            continue;
        }
        own.push((a, b));
        let rest = plan(game, own, depth - 1);
        own.pop();
        game.undo();
        if let Some(rest) = rest {
            return Some([vec![(a, b)], rest].concat());
        }
    }
    None
}

fn main() -> Result<(), Refusal> {
    let mut game = Game::new();
    let mut own = vec![(0, 1), (1, 2)];
    for &(a, b) in &own {
        game.build_road("red", a, b)?;
    }
    game.build_road("blue", 5, 0)?;
    game.build_road("blue", 2, 3)?;

    let roads = (0..=5).find_map(|depth| plan(&mut game, &mut own, depth));
    println!("Red has {}, and wins the card with {roads:?}", game.length("red"));
    assert_eq!(roads, Some(vec![(2, 6), (6, 7), (7, 8)]));
    Ok(())
}

#[test]
fn the_example_runs() -> Result<(), Refusal> {
    main()
}
