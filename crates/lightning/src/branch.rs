//! A bolt as a tree: the channel that reaches the ground, and the branches that die.

use crate::{Bolt, Tip};

/// A line of strokes, one in each row, from a fork down to a tip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    top: usize,
    corners: Vec<usize>,
}

impl Branch {
    /// The row of its first stroke, from 0.
    pub fn top(&self) -> usize {
        self.top
    }

    /// The corners that it passes, as [`Tip::x`] counts them: one more than its strokes. A step to a lower
    /// one is a `/`.
    pub fn corners(&self) -> &[usize] {
        &self.corners
    }
}

impl Bolt {
    /// Every stroke once, in branches. The first is the main channel, which runs from top to bottom: at
    /// each fork a branch takes the side that lives longer, or the left one if neither does.
    ///
    /// ```
    /// use niblick_lightning::Bolt;
    ///
    /// let branches = "/\\\n /".parse::<Bolt>()?.branches();
    /// assert_eq!(branches[0].corners(), [1, 2, 1]);
    /// assert_eq!(branches[1].corners(), [1, 0]);
    /// # Ok::<(), niblick_lightning::Error>(())
    /// ```
    pub fn branches(&self) -> Vec<Branch> {
        let mut rows: Vec<Vec<Tip>> = self.moves().collect();
        let mut branches = Vec::new();
        let mut climbing = Vec::<Vec<usize>>::new();
        let finished = |top, mut corners: Vec<usize>| {
            corners.reverse();
            Branch { top, corners }
        };
        // Climb from the ground, with the longest line under each tip. At a fork the shorter one is finished.
        while let Some(tips) = rows.pop() {
            let mut below = std::mem::take(&mut climbing).into_iter();
            for tip in tips {
                let mut line = |to: usize| {
                    let mut corners = below.next().unwrap_or_else(|| vec![to]);
                    corners.push(tip.x());
                    corners
                };
                let left = tip.choice().goes_left().then(|| line(tip.x() - 1));
                let right = tip.choice().goes_right().then(|| line(tip.x() + 1));
                climbing.push(match (left, right) {
                    (Some(left), Some(right)) => {
                        let (long, short) =
                            if left.len() >= right.len() { (left, right) } else { (right, left) };
                        branches.push(finished(rows.len(), short));
                        long
                    }
                    (left, right) => left.or(right).unwrap_or_else(|| vec![tip.x()]),
                });
            }
        }
        branches.extend(climbing.pop().map(|channel| finished(0, channel)));
        branches.reverse();
        branches
    }
}
