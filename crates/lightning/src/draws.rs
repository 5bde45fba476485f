//! A row as a series of draws, one for each tip, with the chances that a law gives its moves.
//!
//! The referee tests a law on these. They multiply to the [`Probability`](crate::Probability), which counts a whole row
//! at once to be exact and quick.

use crate::{Law, Move, Tip};

pub const MOVES: [Move; 4] = [Move::End, Move::Left, Move::Right, Move::Split];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Situation {
    Free,
    /// The tip before it took the corner between them.
    Blocked,
    /// It is the last to move, and all the others ended.
    Last,
}

impl Situation {
    pub const ALL: [Self; 3] = [Self::Free, Self::Blocked, Self::Last];
}

pub struct Draw {
    /// The tip's place in its row, from the left.
    pub index: usize,
    pub situation: Situation,
    /// The move of the tip before it.
    pub after: Option<Move>,
    /// The chance of each of [`MOVES`], given the tips and the draws before this one.
    pub chances: [f64; 4],
}

/// The draws of a row: from right to left under the mirrored law, and otherwise from left to right.
pub fn draws(law: Law, tips: &[Tip]) -> impl Iterator<Item = Draw> {
    let mirrored = law == Law::Mirrored;
    let index = move |turn: usize| if mirrored { tips.len() - 1 - turn } else { turn };
    let back = if mirrored { Move::goes_right } else { Move::goes_left };
    let forward = if mirrored { Move::goes_left } else { Move::goes_right };
    let beside_next = move |turn: usize| {
        turn + 1 < tips.len() && tips[index(turn)].x().abs_diff(tips[index(turn + 1)].x()) == 2
    };

    // The ways in which the tips after each can move. Taking a shared corner leaves half of them.
    let mut ways = vec![1.0; tips.len()];
    for turn in (1..tips.len()).rev() {
        ways[turn - 1] = ways[turn] * if beside_next(turn) { 3.0 } else { 4.0 };
    }

    let mut all_ended = true;
    (0..tips.len()).map(move |turn| {
        let after = turn.checked_sub(1).map(|before| tips[index(before)].choice());
        let situation = match after {
            Some(after) if forward(after) && beside_next(turn - 1) => Situation::Blocked,
            _ if all_ended && turn + 1 == tips.len() => Situation::Last,
            _ => Situation::Free,
        };
        let weights = MOVES.map(|choice| match (situation, choice) {
            (Situation::Blocked, _) if back(choice) => 0.0,
            (Situation::Last, Move::End) => 0.0,
            _ if law != Law::Uniform => 1.0,
            // A move is as likely as the legal rows that it leaves are many, and the empty row is not legal.
            (_, Move::End) if all_ended => ways[turn] - 1.0,
            _ if forward(choice) && beside_next(turn) => ways[turn] / 2.0,
            _ => ways[turn],
        });
        all_ended &= tips[index(turn)].choice() == Move::End;
        let total: f64 = weights.iter().sum();
        Draw { index: index(turn), situation, after, chances: weights.map(|weight| weight / total) }
    })
}
