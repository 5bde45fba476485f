//! Which player a person means by a name.

use crate::board;
use crate::position::{Position, Representation};
use crate::refusal::Refusal;

/// The colours that the letters of board text stand for.
const COLOR_NAMES: [(char, &str); 12] = [
    ('R', "red"),
    ('B', "blue"),
    ('O', "orange"),
    ('W', "white"),
    ('G', "green"),
    ('Y', "yellow"),
    ('P', "purple"),
    ('C', "cyan"),
    ('M', "magenta"),
    ('K', "black"),
    ('N', "brown"),
    ('L', "lime"),
];

impl Position {
    /// A player's name as this position spells it. Case does not matter unless it tells two players apart.
    ///
    /// On board text a player is any letter, or the colour of a letter that has a piece: `Red` is `R`. On a map of
    /// the position's own, any name may be a player without pieces.
    pub fn player(&self, name: &str) -> Result<String, Refusal> {
        let found = match &self.form {
            Representation::Own(named) => Some(find(&named.players, name).unwrap_or(name).to_owned()),
            Representation::Island(charted) => match (&charted.colors, name.parse()) {
                (Some(colors), _) => find(colors, name).map(String::from),
                (None, Ok(letter)) => Some(char::from(board::letter(letter)?).into()),
                (None, Err(_)) => {
                    let color = COLOR_NAMES.iter().find(|(_, color)| color.eq_ignore_ascii_case(name));
                    color
                        .map(|&(letter, _)| letter)
                        .filter(|&letter| charted.board.has(letter))
                        .map(String::from)
                }
            },
        };
        found.ok_or_else(|| Refusal::NoSuchPlayer(name.to_owned()))
    }
}

/// The player with this name, or else the only one who has it in another case.
fn find<'a>(players: &'a [String], name: &str) -> Option<&'a str> {
    let folded = |name: &str| name.to_lowercase();
    let mut alike = players.iter().filter(|player| folded(player) == folded(name));
    let exact = players.iter().find(|player| *player == name);
    exact.or_else(|| alike.next().filter(|_| alike.next().is_none())).map(String::as_str)
}
