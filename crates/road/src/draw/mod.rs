//! Pictures of a position: what they show, and in which colours.

mod sketch;
mod svg;

pub use self::sketch::{Sketch, Span};
use crate::{Board, Position, Refusal};

/// A player's colour goes by their initial. The box's six come first.
const COLORS: [(char, [u8; 3]); 12] = [
    ('R', [0xd6, 0x2f, 0x2f]),
    ('B', [0x24, 0x63, 0xd1]),
    ('O', [0xf5, 0x8f, 0x1e]),
    ('W', [0xfa, 0xfa, 0xf5]),
    ('G', [0x23, 0x82, 0x41]),
    ('Y', [0xf7, 0xd7, 0x2b]),
    ('P', [0x86, 0x42, 0xbd]),
    ('C', [0x35, 0xc4, 0xd6]),
    ('M', [0xc9, 0x2f, 0x94]),
    ('K', [0x2e, 0x30, 0x38]),
    ('N', [0x80, 0x52, 0x2c]),
    ('L', [0xa5, 0xd6, 0x3f]),
];

/// A board with its players, the longest first.
struct Scene<'a> {
    board: &'a Board,
    players: Vec<Player>,
}

struct Player {
    letter: u8,
    name: String,
    /// The capital that marks the player's pieces.
    initial: char,
    color: [u8; 3],
    /// The sides of the longest trail, in order.
    trail: Vec<usize>,
    path: Vec<usize>,
    has_card: bool,
}

impl<'a> Scene<'a> {
    fn new(position: &'a Position) -> Result<Self, Refusal> {
        let charted = position.charted()?;
        let (board, lengths) = (&charted.board, charted.lengths(&charted.board));
        let award = position.award(lengths.iter().map(|(name, &length)| (name, length)));
        let mut players: Vec<Player> = Vec::new();
        for (letter, path) in board.paths() {
            let name = charted.name(letter);
            let capitals = name.chars().map(|c| c.to_ascii_uppercase()).filter(char::is_ascii_uppercase);
            let is_free = |initial: &char| players.iter().all(|player| player.initial != *initial);
            let initial = capitals.chain('A'..='Z').find(is_free).unwrap_or('?');
            let trail =
                path.windows(2).filter_map(|ends| board.chart().side_between(ends[0], ends[1])).collect();
            let has_card = award.as_ref() == Some(&name);
            players.push(Player { letter, name, initial, color: [0; 3], trail, path, has_card });
        }

        // A letter that names no colour takes one that nobody else has, while there are any.
        let initials: Vec<char> = players.iter().map(|player| player.initial).collect();
        let mut spare =
            COLORS.iter().filter(|(initial, _)| !initials.contains(initial)).chain(COLORS.iter().cycle());
        for player in &mut players {
            let own = COLORS.iter().find(|(initial, _)| *initial == player.initial);
            player.color = own.or_else(|| spare.next()).map_or([0; 3], |&(_, color)| color);
        }
        players.sort_by_key(|player| (std::cmp::Reverse(player.trail.len()), !player.has_card));
        Ok(Self { board, players })
    }

    fn player_at(&self, at: usize) -> Option<&Player> {
        self.players.iter().find(|player| Some(player.letter) == self.board.owner(at))
    }
}

/// Whether dark text reads better on a colour than light text.
fn is_light([red, green, blue]: [u8; 3]) -> bool {
    299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) > 140_000
}
