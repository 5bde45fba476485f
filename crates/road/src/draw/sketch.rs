//! The island in characters.

use std::fmt;

use niblick_text::escape_terminal;

use super::notes::Notes;
use super::scene::{Piece, Player, Scene, is_light};
use crate::advice::Advice;
use crate::position::Position;
use crate::refusal::Refusal;

/// The columns in half a hexagon.
const STEP: usize = 4;
/// The columns for the numbers of lines.
const GUTTER: usize = 3;
const KEY: [&str; 3] = ["=R=  on R's longest trail", " r   another road", "[R]  building"];
/// Lines of the key that show only where the island has such a piece.
const MORE_KEY: [(Piece, &str); 3] = [
    (Piece::Ship, "~R~  a ship on that trail"),
    (Piece::Ship, "~r~  another ship"),
    (Piece::Knight, "(R)  knight"),
];

/// A position drawn in characters. It displays as plain text, and its [`spans`](Self::spans) carry colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch(Vec<Span>);

/// A run of a [`Sketch`] in one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    text: String,
    ink: Ink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ink {
    Plain,
    /// An empty cell, or its number.
    Island,
    Piece([u8; 3]),
    Advice,
}

impl Position {
    /// Draws the island in characters, with the longest trails marked and a legend.
    pub fn sketch(&self) -> Result<Sketch, Refusal> {
        Ok(Sketch::new(&Scene::new(self)?, &Notes::default()))
    }

    /// Like [`sketch`](Self::sketch), with the lines and columns of board text, or with the position's own
    /// numbers for corners. Any `advice` on this position is marked too.
    pub fn numbered_sketch(&self, advice: Option<&Advice>) -> Result<Sketch, Refusal> {
        let scene = Scene::new(self)?;
        let notes = Notes::numbers(&scene);
        Ok(Sketch::new(
            &scene,
            &match advice {
                Some(advice) => notes.with_advice(&scene, advice),
                None => notes,
            },
        ))
    }
}

impl Sketch {
    fn new(scene: &Scene, notes: &Notes) -> Self {
        let left = if notes.has_lines { GUTTER } else { 0 };
        let mut rows = island(scene, notes, left);
        let legend = legend(scene, notes);
        let margin = left + STEP * (scene.chart.row - 1) + 7;
        rows.resize(rows.len().max(legend.len() + 1), Vec::new());
        for (row, entry) in rows[1..].iter_mut().zip(legend) {
            row.extend(entry.into_iter().map(|span| (margin, span)));
        }

        let mut spans = Vec::new();
        for mut row in rows {
            row.sort_by_key(|&(column, _)| column);
            let mut written = 0;
            for (column, span) in row {
                spans.push(Span::plain(" ".repeat(column.saturating_sub(written))));
                written = written.max(column) + span.text.chars().count();
                spans.push(span);
            }
            spans.push(Span::plain("\n"));
        }
        spans.retain(|span| !span.text.is_empty());
        Self(spans)
    }

    /// The whole text in order, line ends included.
    pub fn spans(&self) -> &[Span] {
        &self.0
    }
}

/// For each row, its spans and the columns at which they start. The island starts at column `left`.
fn island(scene: &Scene, notes: &Notes, left: usize) -> Vec<Vec<(usize, Span)>> {
    let chart = scene.chart;
    // A slanting side and an upright one each get one row between their corners.
    let place = |corner| {
        let (x, y) = chart.place(corner);
        (left + STEP * x + 1, y / 3 * 4 + y % 3 * 2)
    };
    let mut rows = vec![Vec::new(); 2 * chart.widths.len() + 1];
    if notes.has_lines {
        rows[0].push((0, Span::island("line")));
        for line in 1..=chart.widths.len() {
            rows[2 * line - 1].push((0, Span::island(&format!("{line:2}"))));
        }
    }
    let mut put = |(x, y): (usize, usize), span: Span| {
        rows[y].push((x - (span.text.chars().count() / 2).min(1), span));
    };
    let empty = |at: usize, text: &str| match notes.advice.get(&at) {
        Some(mark) => Span { ink: Ink::Advice, ..Span::plain(mark) },
        None => Span::island(text),
    };
    for corner in chart.corners() {
        let span = match scene.piece_at(corner) {
            Some((player, Piece::Knight)) => Span::of(player, format!("({})", player.initial)),
            Some((player, _)) => Span::of(player, format!("[{}]", player.initial)),
            None => empty(corner, notes.numbers.get(&corner).map_or("·", String::as_str)),
        };
        put(place(corner), span);
    }
    for side in chart.sides() {
        let [(x1, y1), (x2, y2)] = chart.ends(side).map(place);
        let span = match scene.piece_at(side) {
            Some((player, piece)) => {
                let on_trail = player.trail.contains(&side);
                let letter = if on_trail { player.initial } else { player.initial.to_ascii_lowercase() };
                let mark = match piece {
                    Piece::Ship => "~",
                    _ if on_trail => "=",
                    _ => "",
                };
                Span::of(player, format!("{mark}{letter}{mark}"))
            }
            None if x1 == x2 => empty(side, "|"),
            None => empty(side, if y1 < y2 { "\\" } else { "/" }),
        };
        put(((x1 + x2) / 2, (y1 + y2) / 2), span);
        if notes.has_lines && x1 == x2 {
            put((x1 + 2, (y1 + y2) / 2), Span::island(&chart.cell(side).column().to_string()));
        }
    }
    rows
}

fn legend(scene: &Scene, notes: &Notes) -> Vec<Vec<Span>> {
    let entry = |player: &Player| {
        let name = if player.has_long_name() {
            format!("  {}", escape_terminal(&player.name))
        } else {
            String::new()
        };
        let card = if player.has_card { "  has the card" } else { "" };
        let text = format!(" {:2}{name}{card}", player.trail.len());
        vec![Span::of(player, format!(" {} ", player.initial)), Span::plain(text)]
    };
    let more = MORE_KEY.iter().filter(|&&(piece, _)| scene.has(piece)).map(|(_, line)| line);
    let key = KEY.iter().chain(more).chain(&notes.key).map(|&line| vec![Span::plain(line)]);
    scene.players.iter().map(entry).chain([Vec::new()]).chain(key).collect()
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

impl Span {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ink: Ink::Plain }
    }

    fn island(text: &str) -> Self {
        Self { ink: Ink::Island, ..Self::plain(text) }
    }

    fn of(player: &Player, text: String) -> Self {
        Self { ink: Ink::Piece(player.color), ..Self::plain(text) }
    }

    /// The characters.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// For a piece: its player's colour as red, green and blue, and a colour for text on that.
    pub fn colors(&self) -> Option<([u8; 3], [u8; 3])> {
        let Ink::Piece(color) = self.ink else { return None };
        Some((color, if is_light(color) { [0; 3] } else { [255; 3] }))
    }

    /// Whether this is an empty corner or side, or the number of a cell, which may be drawn faintly.
    pub fn is_empty_cell(&self) -> bool {
        self.ink == Ink::Island
    }

    /// Whether this marks a cell that advice names, which should stand out.
    pub fn is_advice(&self) -> bool {
        self.ink == Ink::Advice
    }
}
