//! Which of two orders did better against a wall as it stands.

use std::cmp::{Ordering, Reverse};

use crate::Side;
use crate::report::Tally;

/// The best order that one thread has seen.
#[derive(Default)]
pub(super) struct Best {
    pub order: Option<(Tally, Vec<u8>)>,
    pub tried: u64,
}

impl Best {
    #[inline]
    pub fn consider(&mut self, side: Side, wall: &[u8], tally: Tally) {
        self.tried += 1;
        if self
            .order
            .as_ref()
            .is_none_or(|(best, its_wall)| compare(side, (tally, wall), (*best, its_wall)).is_gt())
        {
            self.order = Some((tally, wall.to_vec()));
        }
    }
}

/// 1 for a win, -1 for a loss, and 0 for a draw or a stalemate.
#[inline]
pub(super) fn standing(side: Side, tally: Tally) -> i64 {
    i64::from(tally.health[side as usize] > 0) - i64::from(tally.health[side.enemy() as usize] > 0)
}

/// Greater is better.
#[inline]
pub(super) fn compare(side: Side, a: (Tally, &[u8]), b: (Tally, &[u8])) -> Ordering {
    let merit = |tally: Tally| (standing(side, tally), tally.margin(side), Reverse(tally.rounds));
    merit(a.0).cmp(&merit(b.0)).then_with(|| b.1.cmp(a.1))
}
