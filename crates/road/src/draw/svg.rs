//! The island as a picture.

use std::fmt::{self, Write};

use niblick_text::{clip, escape_xml};

use super::scene::{Piece, Player, Scene, is_light};
use crate::island::{Cell, Chart, Island};
use crate::position::Position;
use crate::refusal::Refusal;

/// A hexagon's side, and half its width.
const SIDE: f32 = 60.0;
const HALF: f32 = 52.0;
const SEA: f32 = 44.0;
const LEGEND_ROW: f32 = 40.0;
const INK: &str = "#20242c";
/// Board text has no terrain, so the land is pale enough for any piece to stand out.
const LAND: [&str; 3] = ["#e9dfbd", "#dbe0b6", "#e6d4b0"];
/// The outlines of pieces, each from the point that it stands on.
const HOUSE: &str = "m0-17l14 12v18h-28v-18z";
const SHIELD: &str = "m-14-11h28v14q0 11-14 17q-14-6-14-17z";
const BOAT: &str = "m-17-8h34l-7 17h-20zm14 0v-19l15 15h-15z";

type Point = (f32, f32);

impl Island {
    /// The middle of a cell in the coordinates of [`Position::svg`], for a page that lets people click on it.
    pub fn point(self, cell: Cell) -> Option<(f32, f32)> {
        let chart = self.chart();
        let at = chart.at(cell)?;
        Some(if cell.is_corner() { point(chart, at) } else { along(chart, at, 0.5) })
    }
}

impl Position {
    /// Draws the island as SVG, with the roads of each longest trail numbered, and a legend.
    pub fn svg(&self) -> Result<String, Refusal> {
        let mut svg = String::new();
        // Writing to a string cannot fail.
        let _ = draw(&mut svg, &Scene::new(self)?);
        Ok(svg)
    }
}

fn point(chart: &Chart, corner: usize) -> Point {
    let (x, y) = chart.place(corner);
    (SEA + HALF * x as f32, SEA + SIDE / 2.0 * y as f32)
}

/// The point that lies `share` of the way along a side.
fn along(chart: &Chart, side: usize, share: f32) -> Point {
    let [(x1, y1), (x2, y2)] = chart.ends(side).map(|end| point(chart, end));
    (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn text_on(player: &Player) -> &'static str {
    if is_light(player.color) { INK } else { "#fff" }
}

fn draw(svg: &mut String, scene: &Scene) -> fmt::Result {
    let chart = scene.chart;
    let corners = chart.corners().map(|corner| point(chart, corner));
    let (width, shore) = corners.fold((0.0_f32, 0.0_f32), |(w, h), (x, y)| (w.max(x + SEA), h.max(y + SEA)));
    let has_long_names = scene.players.iter().any(Player::has_long_name);
    let columns = if has_long_names { 2 } else { 3 };
    let rows = scene.players.len().div_ceil(columns).max(2_usize.div_ceil(columns));
    let height = shore + LEGEND_ROW * rows as f32 + 50.0;
    let lengths: Vec<_> =
        scene.players.iter().map(|player| format!("{} {}", player.name, player.trail.len())).collect();
    let title = if lengths.is_empty() { "an empty island".into() } else { escape_xml(&lengths.join(", ")) };
    write!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round"><title>Longest Road: {title}</title><rect width="{width}" height="{height}" fill="#fbf8f0"/><rect width="{width}" height="{shore}" fill="#7db8d8"/>"##
    )?;
    land(svg, chart)?;
    roads(svg, scene)?;
    for corner in chart.corners() {
        let Some((player, piece)) = scene.piece_at(corner) else { continue };
        figure(svg, point(chart, corner), if piece == Piece::Knight { SHIELD } else { HOUSE }, player)?;
    }
    for (index, player) in scene.players.iter().enumerate() {
        let x = 34.0 + (width - 40.0) / columns as f32 * (index % columns) as f32;
        legend_entry(svg, (x, shore + 30.0 + LEGEND_ROW * (index / columns) as f32), player)?;
    }
    let card = if scene.players.iter().any(|player| player.has_card) { "" } else { " Nobody has the card." };
    let y = height - 16.0;
    writeln!(
        svg,
        r##"<text x="20" y="{y}" font-size="13" fill="#565b66">The numbers count each player's longest trail.{card}</text></svg>"##
    )
}

fn land(svg: &mut String, chart: &Chart) -> fmt::Result {
    let outline = format!("l{HALF} {q}v{SIDE}l-{HALF} {q}l-{HALF}-{q}v-{SIDE}z", q = SIDE / 2.0);
    // A hexagon hangs from a corner whose two lower neighbours both have an upright below them.
    let leads_down =
        |corner: usize| chart.around(corner).any(|(_, far)| chart.place(far).1 == chart.place(corner).1 + 2);
    let is_top = |&corner: &usize| {
        let lower = chart.around(corner).filter(|&(_, far)| chart.place(far).1 == chart.place(corner).1 + 1);
        lower.filter(|&(_, far)| leads_down(far)).count() == 2
    };
    let tops: Vec<_> = chart.corners().filter(is_top).collect();
    let hexagon = |&top: &usize| {
        let (x, y) = point(chart, top);
        format!("M{x} {y}{outline}")
    };
    let island: String = tops.iter().map(hexagon).collect();
    write!(
        svg,
        r##"<path d="{island}" stroke="#9ccbe3" stroke-width="56"/><path d="{island}" stroke="#f3ead0" stroke-width="30"/>"##
    )?;
    for (shade, fill) in LAND.iter().enumerate() {
        let tiles: String =
            tops.iter().filter(|&&top| chart.place(top).0 % 3 == shade).map(hexagon).collect();
        write!(svg, r##"<path d="{tiles}" fill="{fill}" stroke="#c3b58c" stroke-width="2.5"/>"##)?;
    }
    Ok(())
}

fn roads(svg: &mut String, scene: &Scene) -> fmt::Result {
    let chart = scene.chart;
    let stroke = |svg: &mut String, path: &str, color: &str, width: f32| {
        write!(svg, r#"<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>"#)
    };
    let line = |side, from, to| {
        let ((x1, y1), (x2, y2)) = (along(chart, side, from), along(chart, side, to));
        format!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}")
    };
    for player in scene.players.iter().rev() {
        let others = scene.sides_of(player).map(|(side, _)| side).filter(|side| !player.trail.contains(side));
        let others: String = others.map(|side| line(side, 0.2, 0.8)).collect();
        // A trail is one unbroken line, which stops short of its two ends so that it joins nothing there.
        let reach = |index: usize, side: usize, end: usize| {
            let corner = chart.ends(side)[end];
            let stops = index == 0 && player.path[0] == corner
                || index + 1 == player.trail.len() && player.path[index + 1] == corner;
            if stops { 0.27 } else { 0.0 }
        };
        let steps = player.trail.iter().enumerate();
        let trail: String =
            steps.map(|(i, &side)| line(side, reach(i, side, 0), 1.0 - reach(i, side, 1))).collect();
        for (path, width) in [(others, 7.0), (trail, 11.0)].iter().filter(|(path, _)| !path.is_empty()) {
            stroke(svg, path, INK, width + 3.5)?;
            stroke(svg, path, &hex(player.color), *width)?;
        }
    }
    for player in &scene.players {
        let fill = hex(player.color);
        let ink = text_on(player);
        for (side, piece) in scene.sides_of(player) {
            // The letter tells players apart without colour.
            let step = player.trail.iter().position(|&at| at == side);
            let (label, radius, size) =
                step.map_or((player.initial.into(), 7.5, 9), |i| ((i + 1).to_string(), 11.0, 12));
            let (x, y) = along(chart, side, 0.5);
            let shape = match piece {
                Piece::Ship => format!(r#"path d="M{x} {y}{BOAT}""#),
                _ => format!(r#"circle cx="{x}" cy="{y}" r="{radius}""#),
            };
            write!(
                svg,
                r#"<{shape} fill="{fill}" stroke="{INK}" stroke-width="1.5"/><text x="{x}" y="{y}" dy=".36em" text-anchor="middle" font-size="{size}" font-weight="bold" fill="{ink}">{label}</text>"#
            )?;
        }
    }
    Ok(())
}

/// A building or a knight.
fn figure(svg: &mut String, (x, y): Point, outline: &str, player: &Player) -> fmt::Result {
    let fill = hex(player.color);
    let ink = text_on(player);
    let initial = player.initial;
    write!(
        svg,
        r#"<path d="M{x} {y}{outline}" fill="{fill}" stroke="{INK}" stroke-width="2"/><text x="{x}" y="{y}" dy="8" text-anchor="middle" font-size="15" font-weight="bold" fill="{ink}">{initial}</text>"#
    )
}

fn legend_entry(svg: &mut String, (x, y): Point, player: &Player) -> fmt::Result {
    figure(svg, (x, y), HOUSE, player)?;
    let length = player.trail.len();
    let name = match player.name.chars().count() {
        _ if !player.has_long_name() => if length == 1 { "road" } else { "roads" }.into(),
        ..=10 => escape_xml(&player.name),
        _ => escape_xml(&clip(&player.name, 9)),
    };
    let (x, y) = (x + 24.0, y + if player.has_card { 0.0 } else { 7.0 });
    write!(
        svg,
        r#"<text x="{x}" y="{y}" font-size="15" fill="{INK}"><tspan font-size="19" font-weight="bold">{length}</tspan> {name}</text>"#
    )?;
    if player.has_card {
        write!(
            svg,
            r##"<text x="{x}" y="{y}" dy="16" font-size="13" font-weight="bold" fill="#8a5d00">★ Longest Road</text>"##
        )?;
    }
    Ok(())
}
