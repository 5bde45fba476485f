//! A game on an island, move by move.

use std::fmt;

use niblick_text::{Line, Lines, Stop};

use crate::{Cell, Error, Game, Island, Lengths, Refusal, board};

/// A [`Game`] whose moves are cells of an island.
///
/// ```
/// use niblick_road::{Cell, Island, Replay};
///
/// let mut replay = Replay::new(Island::Base, 1);
/// replay.play('B', Cell::new(1, 1))?;
/// assert_eq!(replay.play('R', Cell::new(1, 2))?.to_string(), "B 0  R 1  card: R");
/// # Ok::<(), niblick_road::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    island: Island,
    game: Game<u8, u8>,
}

/// The lengths and the card after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Standing {
    lengths: Lengths,
    award: Option<char>,
}

impl Replay {
    /// An empty island, on which the card needs a length of `minimum`.
    pub fn new(island: Island, minimum: u32) -> Self {
        Self { island, game: Game::with_minimum(minimum) }
    }

    /// Builds on a cell that is empty or, for a city, the player's own corner.
    pub fn play(&mut self, player: char, cell: Cell) -> Result<Standing, Refusal> {
        let (chart, letter) = (self.island.chart(), board::letter(player)?);
        let at = chart.at(cell).ok_or(Refusal::NoSuchCell(self.island, cell))?;
        if cell.is_corner() {
            self.game.build_settlement(letter, at as u8)?;
        } else {
            let [a, b] = chart.ends(at);
            self.game.build_road(letter, a as u8, b as u8)?;
        }
        let mut lengths = Lengths::default();
        self.game.lengths().for_each(|(&letter, length)| lengths.add(letter, true, length as u8));
        Ok(Standing { lengths, award: self.game.holder().map(|&letter| letter.into()) })
    }

    /// Plays the next line of a move list, `PLAYER LINE COLUMN`. It gives `None` if no move is waiting.
    #[doc(hidden)]
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Standing>, Stop> {
        if !lines.skip_blank() {
            return Ok(None);
        }
        let Some(line) = lines.next_line()? else { return Ok(None) };
        let (player, cell, cell_at) = parse(&line)?;
        Ok(Some(self.play(player, cell).map_err(|refusal| line.error_at(cell_at, refusal))?))
    }
}

/// A move, and where on the line its cell starts.
fn parse(line: &Line) -> Result<(char, Cell, usize), Error> {
    let mut chars = line.chars().peekable();
    let is_gap = |c: char| matches!(c, ' ' | '\t' | ',' | ';');
    let mut word = || {
        let (at, first) = chars.find(|&(_, c)| !is_gap(c))?;
        let rest = std::iter::from_fn(|| chars.next_if(|&(_, c)| !is_gap(c)).map(|(_, c)| c));
        Some((at, std::iter::once(first).chain(rest).collect::<String>()))
    };
    let mut field = || word().unwrap_or((line.content().len(), String::new()));
    let ((player_at, player), row, column, (extra_at, extra)) = (field(), field(), field(), field());

    let player = player.parse().ok().filter(char::is_ascii_alphabetic).ok_or_else(|| {
        line.error_at(
            player_at,
            "expected a move such as `R 5 19`: a letter, a line and a column; a comment starts with `#`",
        )
    })?;
    let number = |(at, text): &(usize, String), what: &str| {
        text.parse()
            .map_err(|_| line.error_at(*at, format!("expected the {what} as a number, as in `R 5 19`")))
    };
    let cell = Cell::new(number(&row, "line")?, number(&column, "column")?);
    if !extra.is_empty() {
        return Err(line.error_at(extra_at, "expected the move to end here; a comment starts with `#`"));
    }
    Ok((player, cell, row.0))
}

impl Standing {
    /// The lengths of the players who have moved.
    pub fn lengths(&self) -> &Lengths {
        &self.lengths
    }

    /// Who has the card.
    pub fn award(&self) -> Option<char> {
        self.award
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lengths.iter().try_for_each(|(player, length)| write!(f, "{player} {length}  "))?;
        match self.award {
            Some(holder) => write!(f, "card: {holder}"),
            None => write!(f, "card: nobody"),
        }
    }
}
