//! Growing a bolt: a row is one random word, masked.
//!
//! The laws speak of tips that choose in turn, but nothing needs to be done in turn. A free tip's four moves
//! are two fair coins, one for `/` and one for `\`, and a blocked tip's two moves are the same coins with the
//! first ignored. So toss a coin for every stroke that hangs from a tip, all in one word (see [`block`]):
//!
//! ```text
//! tips' strokes   01 11 10      /\/\
//! random word     10 11 11
//! both            00 11 10       \/\     two strokes meet at the middle corner
//! classic         00 10 10       \ \     the left tip chose first
//! ```
//!
//! The laws differ only where two strokes meet: `classic` keeps the `\`, `mirrored` keeps the `/`, and
//! `uniform` tosses that corner's two coins again, which leaves its three legal states equally likely. If
//! the row comes out empty, the last tip draws one of its three other moves, or `uniform` starts the row over.
//!
//! Up to depth 31 a row fits one word, and many bolts grow side by side.
//!
//! [`block`]: crate::block

use crate::{
    Law,
    block::{Block, SLASHES, add},
    random::Random,
};

/// The deepest bolt whose rows each fit one block.
pub(crate) const SHALLOW: usize = 31;

/// The strokes that may hang from the first tip.
const FIRST_REACH: u64 = 0b0110 << 60;

/// How many shallow bolts grow side by side.
pub(crate) const BUNCH: usize = 128;

/// Grows at most [`BUNCH`] bolts no deeper than [`SHALLOW`], and returns the bits of each row of each.
///
/// One toss in six must be repeated, and a branch on that would be mispredicted. So all the bolts toss for a row, those
/// that need another toss are listed without a branch, and then the list is processed.
#[inline(always)]
pub(crate) fn shallow(law: Law, randoms: &mut [Random], rows: &mut [[u64; BUNCH]]) {
    let mut reach = [FIRST_REACH; BUNCH];
    let mut unsettled = [0; BUNCH];
    for row in rows {
        // Short loops, most of which compilers turn into vectors.
        for ((bits, random), reach) in row.iter_mut().zip(&mut *randoms).zip(&reach) {
            *bits = part(law, random.word() & reach);
        }
        let mut count = 0;
        for (bolt, &bits) in row[..randoms.len()].iter().enumerate() {
            unsettled[count % BUNCH] = bolt as u8;
            count += usize::from(is_unsettled(law, bits));
        }
        while count > 0 {
            for index in 0..std::mem::take(&mut count).min(BUNCH) {
                let bolt = usize::from(unsettled[index]) % BUNCH;
                row[bolt] = retoss(law, &mut randoms[bolt], reach[bolt], row[bolt]);
                unsettled[count % BUNCH] = bolt as u8;
                count += usize::from(law == Law::Uniform && is_unsettled(law, row[bolt]));
            }
        }
        for (reach, &bits) in reach.iter_mut().zip(&*row) {
            *reach = reach_below(bits);
        }
    }
}

/// Grows a bolt of any depth into `blocks`.
pub(crate) fn deep(law: Law, mut random: Random, depth: usize, blocks: &mut Vec<Block>) {
    blocks.clear();
    let mut reach = vec![Block { row: 1, index: 0, bits: FIRST_REACH }];
    while reach[0].row as usize <= depth {
        let mut start = blocks.len();
        if let [mut only] = reach[..] {
            // A bolt is thin at any depth, so it stays within one block for many rows on end.
            loop {
                let bits = narrow_row(law, &mut random, only.bits);
                blocks.push(Block { bits, ..only });
                if spills(bits) || only.row as usize == depth {
                    break;
                }
                only = Block { row: only.row + 1, bits: reach_below(bits), ..only };
            }
            start = blocks.len() - 1;
        } else {
            wide_row(law, &mut random, &reach, blocks);
        }
        reach.clear();
        for &Block { row, index, bits } in &blocks[start..] {
            add(&mut reach, Block { row: row + 1, index, bits: reach_below(bits) });
            if spills(bits) {
                reach.push(Block { row: row + 1, index: index + 1, bits: 1 << 63 });
            }
        }
    }
}

/// Chooses a row whose reach is one block.
#[inline(always)]
fn narrow_row(law: Law, random: &mut Random, reach: u64) -> u64 {
    let mut bits = part(law, random.word() & reach);
    while is_unsettled(law, bits) {
        bits = retoss(law, random, reach, bits);
    }
    bits
}

/// Whether a row is empty, or has strokes that meet. Only `uniform` leaves those.
#[inline(always)]
fn is_unsettled(law: Law, bits: u64) -> bool {
    (bits == 0) | (law == Law::Uniform) & (meetings(bits) != 0)
}

/// One more try at an unsettled row whose reach is one block.
#[inline(always)]
fn retoss(law: Law, random: &mut Random, reach: u64, bits: u64) -> u64 {
    match law {
        Law::Classic => random.one_of_three() << reach.trailing_zeros(),
        Law::Mirrored => random.one_of_three() << (62 - reach.leading_zeros()),
        Law::Uniform => {
            let again = if bits == 0 { reach } else { meetings(bits) * 0b11 };
            bits & !again | again & random.word()
        }
    }
}

/// Chooses a row whose reach is several blocks.
fn wide_row(law: Law, random: &mut Random, reach: &[Block], blocks: &mut Vec<Block>) {
    let start = blocks.len();
    let first = reach[0];
    let last = reach[reach.len() - 1];
    while blocks.len() == start {
        let tossed = reach.iter().map(|&block| Block { bits: toss(law, random, block.bits), ..block });
        blocks.extend(tossed.filter(|block| block.bits != 0));
        match law {
            Law::Classic if blocks.len() == start => force(random, last.row, last.end() - 1, blocks),
            Law::Mirrored if blocks.len() == start => force(random, first.row, first.first() + 1, blocks),
            _ => {}
        }
    }
}

/// Chooses among the strokes in `reach`, so that no two meet.
#[inline(always)]
fn toss(law: Law, random: &mut Random, reach: u64) -> u64 {
    let mut bits = part(law, random.word() & reach);
    while meetings(bits) != 0 {
        bits = retoss(Law::Uniform, random, reach, bits);
    }
    bits
}

/// Parts the strokes that meet, unless the law is `uniform`, which has to toss for them again.
#[inline(always)]
fn part(law: Law, bits: u64) -> u64 {
    match law {
        Law::Classic => bits ^ meetings(bits),
        Law::Mirrored => bits ^ (meetings(bits) << 1),
        Law::Uniform => bits,
    }
}

/// The `/` of each corner at which two strokes meet.
#[inline(always)]
fn meetings(bits: u64) -> u64 {
    bits & (bits >> 1) & SLASHES
}

/// The strokes that may hang from the tips that `bits` leave, as far as the end of the block.
#[inline(always)]
fn reach_below(bits: u64) -> u64 {
    let tips = (bits | (bits >> 1)) & SLASHES;
    tips | (tips >> 1)
}

/// Whether `bits` leave a tip on the block's last corner, whose `\` falls in the next block.
#[inline(always)]
fn spills(bits: u64) -> bool {
    bits & 0b11 != 0
}

/// Moves the tip at `x`, which may not end. Its two strokes may lie in different blocks.
fn force(random: &mut Random, row: u32, x: i32, blocks: &mut Vec<Block>) {
    let choice = random.one_of_three();
    for (bit, column) in [(0b10, x - 1), (0b01, x)] {
        if choice & bit != 0 {
            add(blocks, Block::of_stroke(row, column));
        }
    }
}
