//! Longest Road: the answer names the leaders and their length.

mod draft;
mod generator;
mod map;

use niblick_referee::Fault;

use self::draft::{DraftBoard, EMPTY};
use self::generator::Generator;
use self::map::MAP;
use super::{Puzzle, series, unless_equal};

const PUBLISHED: &str = "\
________RR_R_
__R_
__RR_R_RRR_____R_
B___R
_B_________B__OO_OOR_
B__B_R
BB_BBB_____B____RR_R_
OBB_O
OO__BB_BB__OOO_OO
O_O_
_O_OOO_O_____
";

/// The letters that a shrunk board has wherever the letter makes no difference.
const PLAIN: &[u8] = b"RBOWGY";

pub(crate) struct Road {
    beyond: bool,
}

impl Road {
    pub fn new(beyond: bool) -> Self {
        Self { beyond }
    }
}

impl Puzzle for Road {
    type Case = DraftBoard;

    const HANDFUL: usize = 8;

    fn cases(&self, seed: u64) -> Box<dyn Iterator<Item = DraftBoard>> {
        let mut generator = Generator::new(seed, self.beyond);
        series::<Self>(vec![DraftBoard::of(PUBLISHED)], move |number| generator.board(number))
    }

    fn input(board: &DraftBoard) -> String {
        board.text()
    }

    fn expected(board: &DraftBoard) -> String {
        board.answer()
    }

    fn check(&self, _: &str, expected: &str, output: &str) -> Result<(), Fault> {
        let form = "expected the leaders and then the length, such as `B 13` or `B O 13`";
        unless_equal(read(output).ok_or_else(|| Fault::Unreadable(form.into()))?, expected)
    }

    fn size(board: &DraftBoard) -> usize {
        board.pieces().count()
    }

    fn smaller(&self, board: &DraftBoard) -> Vec<DraftBoard> {
        let (pieces, players): (Vec<_>, _) = (board.pieces().collect(), board.players());
        let (top, bottom) = pieces.split_at(pieces.len() / 2);
        let first_road = MAP.sides.iter().map(|side| side.cell).find(|&cell| board[cell] != EMPTY);

        let mut steps = vec![
            board.without(|cell| Some(cell) != first_road),
            board.without(|cell| top.contains(&cell)),
            board.without(|cell| bottom.contains(&cell)),
        ];
        steps.extend(players.iter().map(|&player| board.without(|cell| board[cell] == player)));
        steps.extend(players.iter().map(|&player| board.without(|cell| board[cell] != player)));
        steps.extend(pieces.iter().map(|&piece| board.without(|cell| cell == piece)));
        // A tie, or a lead of one, lasts only if the players lose a road each.
        let ends: Vec<_> = players.iter().map(|&player| board.loose_ends(player)).collect();
        for turn in 0..16 {
            let pick = |(player, ends): (usize, &Vec<usize>)| {
                ends.get((turn >> player) % ends.len().max(1)).copied()
            };
            let trimmed: Vec<_> = ends.iter().enumerate().filter_map(pick).collect();
            steps.push(board.without(|cell| trimmed.contains(&cell)));
        }
        steps.iter_mut().for_each(DraftBoard::repair);
        steps.retain(|step| Self::size(step) < pieces.len());

        if let Some(plain) = PLAIN.iter().position(|letter| !players.contains(letter)) {
            let others = players.iter().filter(|player| !PLAIN[..plain].contains(player));
            steps.extend(others.map(|&player| board.renamed(player, PLAIN[plain])));
        }
        steps.retain(|step| step.keeps_promises(self.beyond));
        steps
    }

    /// One player with up to three roads in every shape, and two players who tie or nearly do.
    fn close_calls(&self) -> Vec<DraftBoard> {
        let grow = |boards: Vec<DraftBoard>, player: u8, start: usize| -> Vec<DraftBoard> {
            boards.iter().flat_map(|board| board.with_one_more_road(player, start)).collect()
        };
        let with =
            |boards, player, start, roads| (0..roads).fold(boards, |boards, _| grow(boards, player, start));
        let empty = || vec![DraftBoard::empty()];
        let (middle, last) = (MAP.corners.len() / 2, MAP.corners.len() - 1);
        let mut boards: Vec<_> = (1..=3).flat_map(|roads| with(empty(), PLAIN[0], middle, roads)).collect();
        for [first, second] in [[PLAIN[0], PLAIN[1]], [PLAIN[1], PLAIN[0]]] {
            for roads in [[1, 1], [1, 2], [2, 1], [2, 2]] {
                boards.extend(with(with(empty(), first, 0, roads[0]), second, last, roads[1]).pop());
            }
        }
        boards.iter_mut().for_each(DraftBoard::repair);
        boards
    }
}

/// An answer as `niblick road` would print it.
fn read(output: &str) -> Option<String> {
    let apart = |character: char| character.is_whitespace() || character == '_';
    let leaders = output.trim_end_matches(|character: char| character.is_ascii_digit());
    let length = &output[leaders.len()..];
    let mut letters: Vec<_> = leaders.chars().filter(|&character| !apart(character)).collect();
    let well_formed = !length.is_empty()
        && !output.starts_with(apart)
        && (leaders.is_empty() || leaders.ends_with(apart))
        && letters.iter().all(char::is_ascii_uppercase);
    letters.sort_unstable();
    well_formed.then(|| letters.iter().flat_map(|&letter| [letter, ' ']).chain(length.chars()).collect())
}

#[test]
fn an_answer_is_read_in_its_listed_forms_and_no_others() {
    for form in ["B O 13", "O B 13", "OB 13", "B_O_13", "O\nB\n13", "B \t_O  13"] {
        assert_eq!(read(form).as_deref(), Some("B O 13"), "{form:?}");
    }
    assert_eq!(read("0").as_deref(), Some("0"));
    assert_eq!(read("B B 013").as_deref(), Some("B B 013"));
    for form in ["", "B", "B13", "13 B", "b 13", " B 13", "B 13_", "B,O 13", "B -13", "B 13.0", "('B', 13)"] {
        assert_eq!(read(form), None, "{form:?}");
    }
}
