//! Rows of bytes that span several vectors, with the first wall in their low halves and the second in the high.

use crate::vector::{Bytes, Vector};

pub const PLACES: Bytes = Bytes([[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 2]);

/// A row of `N` vectors of type `V`, made one by one. Unlike `array::from_fn`, it has no closure to inline.
macro_rules! row {
    (|$index:ident| $vector:expr) => {{
        let mut row = [V::zero(); N];
        for $index in 0..N {
            row[$index] = $vector;
        }
        row
    }};
}
pub(super) use row;

/// The places that vector `index` of a row holds.
#[inline(always)]
pub fn places<V: Vector>(index: usize) -> V {
    V::load(&PLACES).add(V::splat(16 * index as u8))
}

/// The bytes of a row at these places, and 0 for a place outside it.
#[inline(always)]
pub fn gather<V: Vector, const N: usize>(row: &[V; N], places: V) -> V {
    let mut found = V::zero();
    for (index, bytes) in row.iter().enumerate() {
        found = found.or(bytes.pick(places.sub(V::splat(16 * index as u8))));
    }
    found
}

/// For each place in vector `index` of a row, the byte to its left.
#[inline(always)]
pub fn left_of<V: Vector, const N: usize>(row: &[V; N], index: usize) -> V {
    row[index].left_neighbors(if index > 0 { row[index - 1] } else { V::zero() })
}

/// For each place in vector `index` of a row, the byte to its right.
#[inline(always)]
pub fn right_of<V: Vector, const N: usize>(row: &[V; N], index: usize) -> V {
    row[index].right_neighbors(if index + 1 < N { row[index + 1] } else { V::zero() })
}
