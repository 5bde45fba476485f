//! Peeling one player at a time in ordinary registers, which is what ARM and WebAssembly get.

use super::joints::{self, Joints, Owned, Peeled, Word};
use crate::island::{EMPTY, Island, Kind, MAX_TEXT, Spot};
use crate::lengths::{Lengths, letters};

/// There is a slot for each letter's low five bits, or for each player's number plus one.
pub const SLOTS: usize = 32;

pub fn lengths(island: Island, text: &[u8]) -> Option<Lengths> {
    match island {
        Island::Base => lengths_in::<u64>(text),
        Island::Extended => lengths_in::<u128>(text),
    }
}

/// For each letter on a board, its corners, roads east and roads south, and a word that is unused.
pub type Slots<W> = [[W; 4]; SLOTS];

/// Fills empty slots from tidy text, and gives a bit for each slot that is used.
#[inline(always)]
pub fn read<W: Word>(text: &[u8], pieces: &mut Slots<W>) -> Option<u32> {
    let chart = W::ISLAND.chart();
    let mut padded = chart.empty;
    padded[..chart.size].copy_from_slice(text.get(..chart.size)?);

    let mut present = 0_u32;
    let mut tidy = true;
    for (word, mut differing) in differences(&padded, &chart.empty, chart.size).into_iter().enumerate() {
        while differing != 0 {
            let at = 64 * word + differing.trailing_zeros() as usize;
            differing &= differing - 1;
            let letter = padded[at];
            let spot = &chart.spots[at];
            tidy &= letter.is_ascii_alphabetic() & (chart.empty[at] == EMPTY);
            present |= 1 << (letter % 32);
            let bits = &mut pieces[usize::from(letter % 32)][spot.kind as usize];
            *bits = *bits | W::from(1) << spot.bit.into();
        }
    }
    tidy.then_some(present)
}

fn lengths_in<W: Word>(text: &[u8]) -> Option<Lengths> {
    let mut pieces = [[W::NONE; 4]; SLOTS];
    let present = read(text, &mut pieces)?;
    let players = letters(present).map(|letter| (letter, pieces[usize::from(letter % 32)]));
    let buildings = players.clone().fold(W::NONE, |all, (_, own)| all | own[Kind::Corner as usize]);
    let mut lengths = Lengths::default();
    for (letter, [own, east, south, _]) in players {
        lengths.add(letter, true, length([own, east, south], buildings)?);
    }
    Some(lengths)
}

/// The lengths from arrays of owners, each of which comes with the spots that its items stand for.
pub fn lengths_of_owners(island: Island, arrays: [(&[Spot], &[i8]); 2], lengths: &mut [u32]) -> Option<()> {
    match island {
        Island::Base => lengths_of_owners_in::<u64>(arrays, lengths),
        Island::Extended => lengths_of_owners_in::<u128>(arrays, lengths),
    }
}

fn lengths_of_owners_in<W: Word>(arrays: [(&[Spot], &[i8]); 2], lengths: &mut [u32]) -> Option<()> {
    let mut pieces = [[W::NONE; 4]; SLOTS];
    let mut highest = 0;
    for (spots, owners) in arrays {
        for (spot, owner) in spots.iter().zip(owners) {
            let slot = usize::from(owner.wrapping_add(1) as u8);
            highest = highest.max(slot);
            let bits = &mut pieces[slot % SLOTS][spot.kind as usize];
            *bits = *bits | W::from(1) << spot.bit.into();
        }
    }
    let players = pieces.get(1..=lengths.len()).filter(|_| highest <= lengths.len())?;
    let buildings = players.iter().fold(W::NONE, |all, own| all | own[Kind::Corner as usize]);
    for (found, &[own, east, south, _]) in lengths.iter_mut().zip(players) {
        *found = length([own, east, south], buildings)?.into();
    }
    Some(())
}

/// One player's length among everyone's buildings, or `None` if their roads are too many.
#[inline(always)]
fn length<W: Word>(owned @ [own, east, south]: Owned<W>, buildings: W) -> Option<u8> {
    if !joints::is_within_limit(owned) {
        return None;
    }
    let ends = Joints::of_roads(east, south);
    let joints = ends.without(ends.only_at(buildings ^ own));
    Some(match peel(joints) {
        Peeled { length, core } if core.east == W::NONE => u8::from(east | south != W::NONE) + length,
        Peeled { core, .. } => joints::with_rings(joints, core, open_rings),
    })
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
    joints::open_rings(joints, core, |choices| choices.map(peel), open_rings)
}
