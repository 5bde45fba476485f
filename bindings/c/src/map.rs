//! A program's own map, for states that it holds in arrays.

use niblick_road::Map;

use crate::pointers::{free, give, handle, items, result, shared, zeroed};
use crate::status::{NiblickStatus, call};

/// Every side of your board. A map that is one of the two islands runs on their tuned path.
pub struct NiblickMap(Map<i64>);

/// Makes a map of `sides` sides, each listed once. `ends` holds their corners, two for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_map_new(
    ends: *const i64,
    sides: usize,
    map: *mut *mut NiblickMap,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let ends = items(ends, sides.saturating_mul(2), "ends")?;
        let made = Map::new(ends.as_chunks().0.iter().map(|&[a, b]| (a, b)))?;
        result(map, "map")?.write(handle(NiblickMap(made)));
        Ok(())
    })
}

/// Frees a map. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_map_free(map: *mut NiblickMap) {
    // SAFETY: the header's contract.
    unsafe { free(map) }
}

/// Gives the corners in ascending order, which is that of a state's corner owners. It writes `count` with
/// `NIBLICK_NO_ROOM` too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_map_corners(
    map: *const NiblickMap,
    corners: *mut i64,
    room: usize,
    count: *mut usize,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe { give(shared(map, "map")?.0.corners(), corners, room, count) })
}

/// Gives each player's length in each of any number of states, which follow one another in all three arrays.
///
/// A state has an owner for each side, in the order given, and for each corner, in ascending order. An owner is a
/// player's number from 0, or -1 for empty. There are 1 to 127 `players`. Each count is that of its whole array,
/// and `lengths` must not overlap the others. After an error it holds nothing of use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_map_lengths(
    map: *const NiblickMap,
    side_owners: *const i8,
    side_count: usize,
    corner_owners: *const i8,
    corner_count: usize,
    players: usize,
    lengths: *mut u32,
    length_count: usize,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let map = &shared(map, "map")?.0;
        let sides = items(side_owners, side_count, "side_owners")?;
        let corners = items(corner_owners, corner_count, "corner_owners")?;
        Ok(map.lengths(sides, corners, players, zeroed(lengths, length_count, "lengths")?)?)
    })
}
