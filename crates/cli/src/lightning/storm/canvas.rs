//! The window's cells, and the least that must be written to show them.

use std::io::Write;

use super::palette::{Palette, step};

/// A larger window is not filled, so that a nonsensical size costs nothing.
const MAX_SIZE: (usize, usize) = (2000, 500);

/// A character, with its steps in the palette.
#[derive(Clone, Copy, PartialEq)]
struct Cell {
    glyph: u8,
    ink: u8,
    sky: u8,
}

const BLANK: Cell = Cell { glyph: b' ', ink: 0, sky: 0 };
const UNKNOWN: Cell = Cell { glyph: 0, ..BLANK };

pub struct Canvas<'a> {
    palette: &'a Palette,
    width: usize,
    cells: Vec<Cell>,
    shown: Vec<Cell>,
    frame: Vec<u8>,
}

impl<'a> Canvas<'a> {
    pub fn new((width, height): (usize, usize), palette: &'a Palette) -> Self {
        let (width, height) = (width.min(MAX_SIZE.0), height.min(MAX_SIZE.1));
        let cells = vec![BLANK; width * height];
        let shown = vec![UNKNOWN; width * height];
        Self { palette, width, cells, shown, frame: Vec::new() }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }

    pub fn clear(&mut self) {
        self.cells.fill(BLANK);
    }

    /// Sets the light behind a cell.
    pub fn sky(&mut self, x: usize, y: usize, light: f32) {
        self.cells[y * self.width + x].sky = step(&self.palette.skies, light);
    }

    /// Draws a cloud in characters, where the sky's own shades cannot.
    pub fn cloud(&mut self, x: usize, y: usize, thickness: f32, light: f32) {
        let contour = b"  .-~-.  .~ "[(thickness * 11.5) as usize];
        if contour != b' ' && !self.palette.shades_clouds() {
            self.put(x, y, contour, light);
        }
    }

    /// Sets a character, if the cell is in the window.
    pub fn put(&mut self, x: usize, y: usize, glyph: u8, light: f32) {
        if let Some(cell) = self.cells.get_mut(y * self.width + x).filter(|_| x < self.width) {
            cell.glyph = glyph;
            cell.ink = step(&self.palette.inks, light);
        }
    }

    /// What to write so that the terminal, which shows the last frame, shows this one.
    pub fn changes(&mut self) -> &[u8] {
        self.frame.clear();
        let mut cursor = None;
        let mut ink = None;
        let mut sky = None;
        for (at, (&cell, shown)) in self.cells.iter().zip(&mut self.shown).enumerate() {
            if std::mem::replace(shown, cell) == cell {
                continue;
            }
            let (x, y) = (at % self.width, at / self.width);
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                let _ = write!(self.frame, "\x1b[{};{}H", y + 1, x + 1);
            }
            if sky.replace(cell.sky) != Some(cell.sky) {
                self.frame.extend_from_slice(self.palette.skies[usize::from(cell.sky)].as_bytes());
            }
            if cell.glyph != b' ' && ink.replace(cell.ink) != Some(cell.ink) {
                self.frame.extend_from_slice(self.palette.inks[usize::from(cell.ink)].as_bytes());
            }
            self.frame.push(cell.glyph);
        }
        &self.frame
    }
}

#[cfg(test)]
mod tests {
    use niblick_lightning::Tint;

    use super::super::palette::Colors;
    use super::*;

    #[test]
    fn only_what_changed_is_written() {
        let palette = Palette::new(Colors::None, Tint::default());
        let mut canvas = Canvas::new((3, 2), &palette);
        assert_eq!(canvas.changes(), b"\x1b[1;1H   \x1b[2;1H   ");
        for expected in ["\x1b[2;2H\x1b[22m\x1b[1m/\\", ""] {
            canvas.clear();
            for (x, y, glyph) in [(1, 1, b'/'), (2, 1, b'\\'), (3, 0, b'!'), (0, 2, b'!')] {
                canvas.put(x, y, glyph, 1.0);
            }
            assert_eq!(canvas.changes(), expected.as_bytes());
        }
    }
}
