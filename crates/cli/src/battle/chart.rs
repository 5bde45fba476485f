//! Bars and heat maps in text.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use niblick_battle::Ink;
use niblick_text::{clip, escape_terminal};
use unicode_width::UnicodeWidthStr;

use super::trace::Pen;
use super::words::percent;

/// The columns of a bar that stands for every battle.
const BAR: usize = 30;
/// The most characters of a name that are shown.
const NAME: usize = 32;

pub struct Bar {
    pub label: String,
    pub ink: Ink,
    pub share: f64,
    /// Goes in brackets after the share.
    pub detail: Option<String>,
}

pub fn bars(out: &mut dyn Write, pen: Pen, bars: &[Bar]) -> io::Result<()> {
    let labels = padded(bars.iter().map(|bar| bar.label.as_str()));
    for (label, Bar { ink, share, detail, .. }) in labels.iter().zip(bars) {
        // In eighths of a column. Any share above none shows.
        let eighths = ((share * 8.0 * BAR as f64).round() as usize).max(usize::from(*share > 0.0));
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        let rest = pen.paint(Ink::Faint, &"·".repeat(BAR.saturating_sub(bar.chars().count())));
        let detail = detail.as_ref().map_or(String::new(), |detail| format!("  ({detail})"));
        writeln!(out, "{label}  {}{rest} {:>7}{detail}", pen.paint(*ink, &bar), percent(*share))?;
    }
    Ok(())
}

/// Labels that are safe to show, cut short if long, and all of one width.
fn padded<'a>(labels: impl Iterator<Item = &'a str>) -> Vec<String> {
    let labels: Vec<String> = labels.map(|label| escape_terminal(&clip(label, NAME)).into_owned()).collect();
    let width = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    labels.into_iter().map(|label| format!("{label}{}", " ".repeat(width - label.width()))).collect()
}

/// Shares in whole percent, under short headings. Columns too many for the line go on below.
pub struct Grid<'a> {
    pub corner: &'a str,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub shares: &'a [Vec<f64>],
    /// The background for a share.
    pub shade: fn(f64) -> Style,
}

impl Grid<'_> {
    pub fn write(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()> {
        let labels = padded([self.corner].into_iter().chain(self.rows.iter().map(String::as_str)));
        let size = self.columns.iter().map(|heading| heading.width()).fold(3, usize::max);
        let per_line = (pen.width.saturating_sub(labels[0].width() + 1) / (size + 2)).max(1);
        for (block, headings) in self.columns.chunks(per_line).enumerate() {
            let headings: Vec<_> = headings.iter().map(|heading| format!("{heading:>size$}")).collect();
            let gap = if block > 0 { "\n" } else { "" };
            writeln!(
                out,
                "{gap}{}",
                pen.paint(Ink::Title, &format!("{}  {}", labels[0], headings.join("  ")))
            )?;
            for (label, shares) in labels[1..].iter().zip(self.shares) {
                let cell =
                    |&share: &f64| pen.styled((self.shade)(share), &format!(" {:>size$.0} ", 100.0 * share));
                let cells: String = shares.iter().skip(block * per_line).take(per_line).map(cell).collect();
                writeln!(out, "{label} {}", cells.trim_end())?;
            }
        }
        Ok(())
    }
}

/// From the second side's blue at a score of 0, through white, to the first side's red.
pub fn by_side(score: f64) -> Style {
    shade(&[25, 68, 110, 153, 255, 224, 217, 174, 124], score)
}

/// From white at a share of 0 to green.
pub fn by_size(share: f64) -> Style {
    shade(&[255, 194, 151, 114, 71, 28], share)
}

fn shade(colors: &[u8], share: f64) -> Style {
    let color = colors[(share * (colors.len() - 1) as f64).round() as usize];
    let is_dark = matches!(color, 25 | 28 | 124);
    Ansi256Color(if is_dark { 231 } else { 16 }).on(Ansi256Color(color))
}
