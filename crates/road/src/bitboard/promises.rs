//! Whether a board keeps the challenge's promises. Which one it breaks, and where, is for the model to find.

use super::joints::{Owned, Word};
use super::portable::{self, SLOTS};
use crate::island::{Island, Kind};
use crate::lengths::letters;
use crate::limits::{MAX_NETWORKS, PIECES_IN_BOX};

/// Whether `text` starts with a tidy board that keeps them.
pub fn keeps_promises(island: Island, text: &[u8]) -> bool {
    match island {
        Island::Base => keeps_promises_in::<u64>(text),
        Island::Extended => keeps_promises_in::<u128>(text),
    }
}

fn keeps_promises_in<W: Word + Into<u128>>(text: &[u8]) -> bool {
    let mut pieces = [[W::NONE; 4]; SLOTS];
    let mut buildings = 0;
    let Some(present) = portable::read(text, &mut pieces) else { return false };
    for letter in letters(present) {
        let [own, east, south, _] = pieces[usize::from(letter) % SLOTS];
        if (east.count() + south.count()) as usize > PIECES_IN_BOX || !has_good_networks([own, east, south]) {
            return false;
        }
        buildings |= own.into();
    }
    let sides = |kind: Kind| W::ISLAND.chart().cells[kind as usize];
    buildings & (buildings >> 1 & sides(Kind::East) | buildings >> W::ROW & sides(Kind::South)) == 0
}

/// Whether a player's networks are few enough, and each has a building of their own.
fn has_good_networks<W: Word>([own, east, south]: Owned<W>) -> bool {
    let spread =
        |at: W| at | (at & east) << 1 | at >> 1 & east | (at & south) << W::ROW | at >> W::ROW & south;
    let mut unseen = east | east << 1 | south | south << W::ROW;
    for _ in 0..MAX_NETWORKS {
        let mut network = (unseen & own).lowest();
        let mut before = W::NONE;
        while network != before {
            before = spread(spread(network));
            network = spread(before);
        }
        unseen = unseen & !network;
    }
    unseen == W::NONE
}
