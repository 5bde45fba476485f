//! What a drawing must show.

use niblick_road::{Board, Island, Position, PositionBuilder, Refusal, sample};

use crate::file;
use crate::model::{any_map, sides_of};

#[test]
fn every_road_of_a_longest_trail_is_marked() {
    for (island, hexagons) in [(Island::Base, 19), (Island::Extended, 30)] {
        let board = sample::board(island, 6, 3);
        let position = Position::from(board.clone());
        let sketch = position.sketch().unwrap().to_string();
        let svg = position.svg().unwrap();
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
fn a_piece_is_drawn_where_the_numbers_put_its_cell() {
    for island in [Island::Base, Island::Extended] {
        let rows = |board: Board| -> Vec<String> {
            Position::from(board).numbered_sketch(None).unwrap().to_string().lines().map(Into::into).collect()
        };
        let empty = rows(Board::new(island));
        for cell in island.cells().filter(|cell| cell.is_corner() || cell.line() % 2 == 0) {
            let mut board = Board::new(island);
            board.set(cell, Some('Z')).unwrap();
            let find = |(y, row): (usize, &String)| Some((y, row.find("Z]").or(row.find("Z="))?));
            let (y, x) = rows(board).iter().enumerate().find_map(find).unwrap();
            let column = empty[y][x - 1..].split([' ', '|']).find(|word| !word.is_empty());
            assert_eq!(column, Some(&*cell.column().to_string()));
            let line = 2 * cell.line() - 1;
            assert!(y.abs_diff(line) <= 1 && empty[line].starts_with(&format!("{:2} ", cell.line())));
        }
    }
}

#[test]
fn all_advice_is_marked_once() {
    for seed in 0..40 {
        let position =
            Position::from(sample::board([Island::Base, Island::Extended][seed % 2], 4, seed as u64));
        let advice = position.advise("R").unwrap();
        let run = advice.to_award().map_or(&[][..], |run| run.sides());
        let others = advice.builds().iter().filter(|build| !run.contains(&build.side()));
        let mut expected: Vec<_> =
            others.map(|build| format!("+{}", build.length() - advice.length())).collect();
        expected.extend((1..=run.len()).map(|step| format!("<{step}>")));
        expected.extend(advice.cuts().iter().map(|_| "<!>".into()));
        let sketch = position.numbered_sketch(Some(&advice)).unwrap();
        let mut marks: Vec<_> =
            sketch.spans().iter().filter(|span| span.is_advice()).map(|span| span.text()).collect();
        marks.sort_unstable();
        expected.sort();
        assert_eq!(marks, expected, "{sketch}");
    }
}

#[test]
fn names_stay_text() {
    let export: Position =
        file("catanatron/game-3001.json").replace("\"RED\"", r#""<a>&\u001b[""#).parse().unwrap();
    let sketch = export.sketch().unwrap().to_string();
    let svg = export.svg().unwrap();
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

#[test]
fn a_map_in_reading_order_is_drawn_as_its_board() {
    for island in [Island::Base, Island::Extended] {
        let board = sample::board(island, 4, 5);
        let saved: Position = serde_json::to_string(&Position::from(board.clone())).unwrap().parse().unwrap();
        assert_eq!(saved.sketch().unwrap().to_string(), Position::from(board).sketch().unwrap().to_string());
    }
}

#[test]
fn ships_and_knights_are_drawn_on_an_island_under_any_names() {
    for seed in 0..12 {
        let (map, island) = any_map(seed);
        let mut builder = PositionBuilder::on_map(map.clone()).unwrap();
        builder.ship("white", map[0].0, map[0].1).unwrap().knight("blue", map[0].0).unwrap();
        let sketch = builder.build().sketch().map(|sketch| sketch.to_string());
        let shown = sketch.map(|sketch| sketch.contains("~W~") && sketch.contains("(B)"));
        assert_eq!(shown, island.map(|_| true).ok_or(Refusal::NoIsland));
    }
    let mut builder = PositionBuilder::on_map(sides_of(Island::Base)).unwrap();
    builder.road("<", 0, 1).unwrap();
    assert!(builder.build().svg().unwrap().contains("</tspan> &lt;</text>"));
}

#[test]
fn each_letter_has_its_own_colour_whoever_else_plays() {
    let colour = |letter: char, others: &str| {
        let empty = Board::new(Island::Base).to_string();
        let position: Position = format!("{letter}_{others}{}", &empty[2 + others.len()..]).parse().unwrap();
        let svg = position.svg().unwrap();
        let (before, _) = svg.split_once(&format!(">{letter}</text>")).unwrap();
        before.rsplit_once("<path").unwrap().1.split_once("fill=").unwrap().1[1..8].to_owned()
    };
    let colours: std::collections::HashSet<_> = ('A'..='Z').map(|letter| colour(letter, "")).collect();
    assert_eq!(colours.len(), 26);
    assert_eq!(colour('Q', ""), colour('Q', "R_A_B"));
}
