//! What a drawing must show.

use niblick_road::{Island, Position, Refusal, sample};

use crate::file;

#[test]
fn every_road_of_a_longest_trail_is_marked() {
    for (island, hexagons) in [(Island::Base, 19), (Island::Extended, 30)] {
        let board = sample::board(island, 6, 3);
        let position = Position::from(board.clone());
        let (sketch, svg) = (position.sketch().unwrap().to_string(), position.svg().unwrap());
        for (player, length) in board.lengths().iter() {
            let in_key = usize::from(player == 'R');
            assert_eq!(sketch.matches(&format!("={player}=")).count(), length as usize + in_key, "{sketch}");
        }
        assert_eq!(
            svg.matches(r#"r="11""#).count() as u32,
            board.lengths().iter().map(|(_, n)| n).sum::<u32>()
        );
        assert_eq!(svg.matches("v-60z").count(), 3 * hexagons);
    }
}

#[test]
fn names_stay_text() {
    let export: Position =
        file("catanatron/game-3001.json").replace("\"RED\"", r#""<a>&\u001b[""#).parse().unwrap();
    let (sketch, svg) = (export.sketch().unwrap().to_string(), export.svg().unwrap());
    assert!(sketch.contains(r"<a>&\u{1b}[") && svg.contains(r"&lt;a&gt;&amp;\u{1b}["));
    assert!(!sketch.contains('\x1b') && !svg.contains('\x1b') && !svg.contains("<a>"));
}

#[test]
fn other_maps_cannot_be_drawn() {
    let at_sea = file("catanatron/game-3001.json").replace("[25, 26]", "[25, 90]");
    for text in [
        r#"{"roads": {"red": [[1, 2]]}}"#,
        r#"{"nodes": {}, "edges": [{"id": [0, 1], "color": "RED"}]}"#,
        &at_sea,
    ] {
        assert_eq!(text.parse::<Position>().unwrap().svg(), Err(Refusal::NoCoordinates));
    }
}
