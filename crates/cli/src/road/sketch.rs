//! A board in the terminal.

use std::io::Write;

use anstyle::{Ansi256Color, Style};
use niblick_road::Sketch;

pub fn write_sketch(out: &mut impl Write, sketch: &Sketch, color: bool) -> std::io::Result<()> {
    // The nearest of the 216 colours that nearly every terminal has.
    let nearest = |rgb: [u8; 3]| {
        let [red, green, blue] = rgb.map(|level| level.saturating_sub(35) / 40);
        Some(Ansi256Color(16 + 36 * red + 6 * green + blue).into())
    };
    for span in sketch.spans() {
        let style = match span.colors() {
            Some((piece, text)) if color => {
                Style::new().bg_color(nearest(piece)).fg_color(nearest(text)).bold()
            }
            None if color && span.is_empty_cell() => Style::new().dimmed(),
            None if color && span.is_advice() => Style::new().bold(),
            _ => Style::new(),
        };
        write!(out, "{style}{}{style:#}", span.text())?;
    }
    Ok(())
}
