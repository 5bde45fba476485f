//! Rounds in SVG: a card for each, with the first side's round shields above and the second's square ones
//! below. Shapes and marks carry all the meaning, and colour only helps.

use std::ops::Range;

use super::canvas::{self, FAINT, INK, PAPER, SIDES, label, short};
use crate::{Battle, Fighter, Report, Round, Side, Unit};

/// A picture has at most so many rounds, and a card so many places.
const MAX_ROUNDS: usize = 60;
const MAX_PLACES: usize = 64;

const PITCH: f32 = 46.0;
const CARD_HEIGHT: f32 = 206.0;
/// From the middle of a card to the middle of a wall.
const WALL: f32 = 46.0;
const SPACING: f32 = 14.0;
/// Cards go side by side as long as they fit in this.
const ROW_WIDTH: f32 = 1400.0;
const LINE: f32 = 21.0;

const FALLEN: &str = "#cfc9bd";
const BONUS: &str = "#f5b81f";
const SHIELD: &str = "#8fdcc0";
const WEAKNESS: &str = "#cdb8f0";
const EXPOSURE: &str = "#ffb1a3";
const ARMOR: &str = r##"stroke="#3c4248" stroke-width="3.5""##;

impl Battle {
    /// The battle as a picture: the line-up, a card for each round, and the survivors.
    ///
    /// It shows the first 60 rounds and the middle 64 places at most, and says so where there are more.
    pub fn svg(&self) -> String {
        let report = self.fight();
        let mut trace = self.trace();
        let mut cards = vec![Card::new(&trace.standing())];
        cards.extend(trace.by_ref().take(MAX_ROUNDS).map(|round| Card::new(&round)));
        if (1..=MAX_ROUNDS as u64).contains(&report.rounds()) {
            cards.push(Card { title: "Survivors".into(), ..Card::new(&trace.standing()) });
        }

        let card_width = cards.iter().map(|card| card.width).fold(0.0, f32::max);
        let rows = cards.len().div_ceil(((ROW_WIDTH / (card_width + SPACING)) as usize).clamp(1, 4));
        let columns = cards.len().div_ceil(rows);
        let width = (columns as f32 * (card_width + SPACING) + SPACING).max(640.0);
        let (mut body, top) = self.heading(&report, width);
        for (index, card) in cards.iter().enumerate() {
            let x = SPACING + (index % columns) as f32 * (card_width + SPACING);
            body += &card.at(x, top + (index / columns) as f32 * (CARD_HEIGHT + SPACING), card_width);
        }
        let height = top + rows as f32 * (CARD_HEIGHT + SPACING);
        let paper = format!(r#"<rect width="{width}" height="{height}" fill="{PAPER}"/>"#);
        document(width, height, &summary(&report), &(paper + &body))
    }

    /// The result, the rosters and the key to the marks, and where they end.
    fn heading(&self, report: &Report, width: f32) -> (String, f32) {
        let x = SPACING + 6.0;
        let mut svg =
            label(x, 38.0, &format!(r#"font-size="22" font-weight="bold" fill="{INK}""#), &summary(report));
        let mut y = 44.0;
        for side in Side::BOTH {
            let roster = self.rules().roster(side);
            let units =
                roster.units().iter().filter(|unit| self.wall(side).contains(unit.letter())).map(|unit| {
                    let name = unit.name().map_or(String::new(), |name| format!(" {}", short(name)));
                    let armor =
                        if unit.armor > 0 { format!(", armor {}", unit.armor) } else { String::new() };
                    let reach = unit.reach.map_or(String::new(), |reach| format!(", reach {reach}"));
                    format!("{}{name} {}/{}{armor}{reach}", unit.letter(), unit.health(), unit.damage())
                });
            let start = format!("{} ({})", short(roster.name()), ["above", "below"][side as usize]);
            for line in wrap(start, units, ((width - 2.0 * x) / 7.4) as usize) {
                y += LINE;
                svg += &label(x, y, &format!(r#"font-size="13" fill="{}""#, SIDES[side as usize]), &line);
            }
        }
        y += LINE + 2.0;
        let faint = format!(r#"font-size="12" fill="{FAINT}""#);
        svg += &label(x, y, &faint, "Units: health/damage");
        svg +=
            &(badge(x + 166.0, y - 4.0, BONUS, "+1") + &label(x + 181.0, y, &faint, "an aura adds damage"));
        svg += &(badge(x + 340.0, y - 4.0, SHIELD, "−1") + &label(x + 355.0, y, &faint, "an aura shields"));
        let extras = self.rules().extras();
        if extras.armor || extras.weakens || extras.exposes {
            y += LINE;
        }
        if extras.armor {
            svg += &format!(r#"<circle cx="{}" cy="{}" r="5" fill="none" {ARMOR}/>"#, x + 7.0, y - 4.0);
            svg += &label(x + 20.0, y, &faint, "armor blunts blows");
        }
        if extras.weakens {
            svg += &(badge(x + 166.0, y - 4.0, WEAKNESS, "−1")
                + &label(x + 181.0, y, &faint, "an aura weakens"));
        }
        if extras.exposes {
            svg += &(badge(x + 340.0, y - 4.0, EXPOSURE, "+1")
                + &label(x + 355.0, y, &faint, "an aura exposes"));
        }
        if report.rounds() > MAX_ROUNDS as u64 {
            y += LINE;
            svg += &label(x, y, &faint, &format!("Only the first {MAX_ROUNDS} rounds are drawn."));
        }
        (svg, y + SPACING + 2.0)
    }
}

impl Round {
    /// This round alone as a picture, of the middle 64 places at most.
    pub fn svg(&self) -> String {
        let card = Card::new(self);
        document(card.width + 2.0, CARD_HEIGHT + 2.0, &card.title, &card.at(1.0, 1.0, card.width))
    }
}

/// One round, drawn around the origin.
struct Card {
    title: String,
    note: String,
    width: f32,
    walls: String,
}

impl Card {
    fn new(round: &Round) -> Card {
        let view = middle(round.view());
        let centre = (view.start + view.end) as f32 / 2.0 - 0.5;
        let mut walls = String::new();
        for side in Side::BOTH {
            for fighter in round.within(side, &view) {
                let x = (fighter.place as f32 - centre) * PITCH;
                let aim = round.aim(side, fighter);
                let seen = aim.filter(|&aim| view.contains(&fighter.place.wrapping_add_signed(aim)));
                let unit = round.unit(side, fighter);
                let blow = seen.map_or(String::new(), |aim| blow(side, fighter.damage(), aim));
                walls +=
                    &format!("<g transform=\"translate({x})\">{blow}{}</g>\n", warrior(side, fighter, unit));
            }
        }
        let note = if view.len() < round.width() { round.hidden(&view) } else { String::new() };
        let width = (view.len() as f32 * PITCH + 24.0).max(150.0 + 6.5 * note.len() as f32);
        Card { title: round.title(), note, width, walls }
    }

    fn at(&self, x: f32, y: f32, width: f32) -> String {
        let title =
            label(12.0, 21.0, &format!(r#"font-size="13" font-weight="bold" fill="{INK}""#), &self.title);
        let note = label(
            width - 12.0,
            21.0,
            &format!(r#"font-size="11" text-anchor="end" fill="{FAINT}""#),
            &self.note,
        );
        format!(
            "<g transform=\"translate({x} {y})\">\
             <rect width=\"{width}\" height=\"{CARD_HEIGHT}\" rx=\"10\" fill=\"#fff\" stroke=\"#ddd6c8\"/>{title}{note}\n\
             <g transform=\"translate({} {})\" text-anchor=\"middle\">\n{}</g></g>\n",
            width / 2.0,
            CARD_HEIGHT / 2.0 + 10.0,
            self.walls
        )
    }
}

fn middle(view: Range<usize>) -> Range<usize> {
    let start = view.start + view.len().saturating_sub(MAX_PLACES) / 2;
    start..view.end.min(start + MAX_PLACES)
}

/// -1 for the wall above, and 1 for the one below.
fn outwards(side: Side) -> f32 {
    [-1.0, 1.0][side as usize]
}

/// His shield with his letter and auras, and behind him his health as a bar and a figure.
fn warrior(side: Side, fighter: &Fighter, unit: &Unit) -> String {
    let full_health = unit.health();
    let colour = SIDES[side as usize];
    let y = outwards(side) * WALL;
    let shield = |paint: &str| {
        format!(
            r#"<rect x="-15" y="{}" width="30" height="30" rx="{}" {paint}/>"#,
            y - 15.0,
            [15, 6][side as usize]
        )
    };
    if fighter.is_gap() {
        return shield(&format!(r#"fill="none" stroke="{FALLEN}" stroke-dasharray="3 3""#));
    }
    let (fill, letter, figure) =
        if fighter.health > 0 { (colour, "#fff", INK) } else { (FALLEN, FAINT, FAINT) };
    let rim = if unit.armor > 0 && fighter.health > 0 { format!(" {ARMOR}") } else { String::new() };
    let mut svg = shield(&format!(r#"fill="{fill}"{rim}"#));
    svg += &label(
        0.0,
        y + 5.5,
        &format!(r#"font-size="15" font-weight="bold" fill="{letter}""#),
        &fighter.unit().to_string(),
    );
    if fighter.health == 0 {
        svg += &format!(r#"<path d="M-13 {} l26 -26" stroke="{FAINT}" stroke-width="1.5"/>"#, y + 13.0);
    }

    let bar = |health: u32, paint: &str| {
        let y = y + outwards(side) * 22.0 - 2.0;
        let width = 30.0 * health as f32 / full_health as f32;
        format!(r#"<rect x="-15" y="{y}" width="{width:.1}" height="4" {paint}/>"#)
    };
    svg += &bar(full_health, r##"fill="#e9e4d9""##);
    svg += &bar(fighter.before.into(), &format!(r#"fill="{colour}" opacity=".3""#));
    svg += &bar(fighter.health(), &format!(r#"fill="{colour}""#));
    let style = format!(r#"font-size="12" fill="{figure}""#);
    svg += &label(0.0, y + outwards(side) * 33.0 + 4.5, &style, &fighter.health.to_string());

    // The upper badge is the change to what he deals, and the lower to what he takes.
    let changes =
        [(fighter.bonus, [BONUS, WEAKNESS], y - 10.0), (-fighter.shield, [EXPOSURE, SHIELD], y + 10.0)];
    for (change, [more, less], y) in changes {
        match change {
            0 => {}
            1.. => svg += &badge(18.0, y, more, &format!("+{change}")),
            _ => svg += &badge(18.0, y, less, &format!("−{}", -change)),
        }
    }
    svg
}

/// An arrow to the enemy `aim` places to the right. Straight blows keep to their side's lane, and slanting
/// ones land on the near corner, so that two warriors' blows at each other both show.
fn blow(side: Side, damage: u64, aim: isize) -> String {
    let colour = SIDES[side as usize];
    let out = outwards(side);
    let lane = if aim == 0 { out * 7.0 } else { 0.0 };
    let end = out * (WALL - 18.0);
    let across = aim as f32 * PITCH - 18.0 * aim.signum() as f32;
    // The figure covers the arrow's tail.
    let along = 6.0 / (across.abs() + 2.0 * end.abs());
    let x = lane + along * across;
    let y = end - along * 2.0 * end;
    let figure = damage.to_string();
    let style =
        format!(r#"font-size="{}" font-weight="bold" fill="{colour}""#, if damage < 100 { 11 } else { 8 });
    format!(
        "<path d=\"M{lane} {end}l{across} {}\" stroke=\"{colour}\" stroke-width=\"1.5\" \
         marker-end=\"url(#niblick-blow-{})\"/><circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"7\" fill=\"#fff\"/>{}",
        -2.0 * end,
        side as usize,
        label(x, y + 4.0, &style, &figure)
    )
}

fn badge(x: f32, y: f32, fill: &str, text: &str) -> String {
    let width = 7.0 + 6.0 * text.chars().count() as f32;
    let style = format!(r#"font-size="9" font-weight="bold" text-anchor="middle" fill="{INK}""#);
    format!(
        r##"<rect x="{}" y="{}" width="{width}" height="13" rx="6.5" fill="{fill}" stroke="#fff"/>{}"##,
        x - width / 2.0,
        y - 6.5,
        label(x, y + 3.3, &style, text)
    )
}

fn summary(report: &Report) -> String {
    let verdict = report.verdict().trim_end_matches('.');
    let rounds = report.rounds();
    format!("{} after {rounds} round{}", short(verdict), if rounds == 1 { "" } else { "s" })
}

/// Lists items after `start`, in lines of at most `width` characters.
fn wrap(start: String, items: impl Iterator<Item = String>, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = start;
    let mut joint = ": ";
    for item in items {
        line += std::mem::replace(&mut joint, " · ");
        if line.chars().count() + item.chars().count() > width {
            lines.push(std::mem::take(&mut line));
        }
        line += &item;
    }
    lines.push(line);
    lines
}

fn document(width: f32, height: f32, title: &str, body: &str) -> String {
    let heads = [0, 1].map(|side| {
        format!(
            "<marker id=\"niblick-blow-{side}\" markerWidth=\"5\" markerHeight=\"5\" refX=\"4\" refY=\"2.5\" \
             orient=\"auto\"><path d=\"M0 0L5 2.5L0 5z\" fill=\"{}\"/></marker>",
            SIDES[side]
        )
    });
    canvas::document(width, height, title, &format!("<defs>{}</defs>\n{body}", heads.concat()))
}
