//! Peeling one player at a time in ordinary registers: for ARM and WebAssembly, and for the extended island.

use super::{Joints, Peeled, Word};
use crate::board::EMPTY;
use crate::island::{Kind, MAX_TEXT};
use crate::{Island, Lengths, MAX_ROADS};

pub fn lengths(island: Island, text: &[u8]) -> Option<Lengths> {
    match island {
        Island::Base => lengths_in::<u64>(text),
        Island::Extended => lengths_in::<u128>(text),
    }
}

fn lengths_in<W: Word>(text: &[u8]) -> Option<Lengths> {
    let chart = W::ISLAND.chart();
    let mut padded = chart.empty;
    padded[..chart.size].copy_from_slice(text.get(..chart.size)?);

    // Each letter's corners, roads east and roads south.
    let mut pieces = [[W::NONE; 4]; 32];
    let (mut letters, mut tidy) = (0_u32, true);
    for (word, mut differing) in differences(&padded, &chart.empty, chart.size).into_iter().enumerate() {
        while differing != 0 {
            let at = 64 * word + differing.trailing_zeros() as usize;
            differing &= differing - 1;
            let (letter, spot) = (padded[at], &chart.spots[at]);
            tidy &= letter.is_ascii_uppercase() & (chart.empty[at] == EMPTY);
            letters |= 1 << (letter % 32);
            let bits = &mut pieces[usize::from(letter % 32)][spot.kind as usize];
            *bits = *bits | W::from(true) << spot.bit.into();
        }
    }
    if !tidy {
        return None;
    }

    let players = crate::lengths::letters(letters).map(|letter| (letter, pieces[usize::from(letter % 32)]));
    let buildings = players.clone().fold(W::NONE, |all, (_, own)| all | own[Kind::Corner as usize]);
    let mut lengths = Lengths::default();
    for (letter, [own, east, south, _]) in players {
        if W::ISLAND != Island::Base && (east.count() + south.count()) as usize > MAX_ROADS {
            return None;
        }
        let ends = Joints::of_roads(east, south);
        let joints = ends.without(ends.only_at(buildings ^ own));
        let length = match peel(joints) {
            Peeled { length, core } if core.east == W::NONE => u8::from(east | south != W::NONE) + length,
            Peeled { core, .. } => super::with_rings(text, letter, joints, core, open_rings),
        };
        lengths.add(letter, true, length);
    }
    Some(lengths)
}

/// A bit for each of the first `size` bytes that differs, found eight bytes at a time.
#[inline(always)]
fn differences(a: &[u8; MAX_TEXT], b: &[u8; MAX_TEXT], size: usize) -> [u64; 4] {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let mut bits = [0; 4];
    for (index, (a, b)) in a.as_chunks().0.iter().zip(b.as_chunks().0).take(size.div_ceil(8)).enumerate() {
        let difference = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        let high_bits = (((difference & LOW) + LOW) | difference) & !LOW;
        bits[index / 8] |= high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (index % 8 * 8);
    }
    bits
}

#[inline(always)]
fn peel<W: Word>(mut joints: Joints<W>) -> Peeled<W> {
    let mut length = 0;
    loop {
        let (passed, core) = joints.peeled();
        let left = core.east | core.upright != W::NONE;
        length += u8::from(passed != W::NONE) + u8::from(left);
        if !left || core == joints {
            return Peeled { length, core };
        }
        joints = core;
    }
}

fn open_rings<W: Word>(joints: Joints<W>, core: Joints<W>) -> u8 {
    super::open_rings(joints, core, |choices| choices.map(peel), open_rings)
}
