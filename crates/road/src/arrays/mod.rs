//! The tuned paths for arrays of owners on any map. After one quick pass over the arrays, they look only at the
//! sides that have roads.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

use crate::graph::Graph;

/// A map's tables for each path.
#[derive(Clone)]
pub struct Tables {
    portable: portable::Neighbours,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::Sides>,
}

impl Tables {
    pub fn new(graph: &Graph) -> Self {
        Self {
            portable: portable::Neighbours::new(graph),
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::Sides::new(graph),
        }
    }

    /// Writes the length of each player. It gives `None` if an owner is neither one of them nor -1, if one has too
    /// many roads, or if the rings are too many.
    #[inline]
    pub fn lengths(&self, sides: &[i8], corners: &[i8], lengths: &mut [u32]) -> Option<()> {
        #[cfg(target_arch = "x86_64")]
        if self.avx2.as_ref().and_then(|avx2| avx2.lengths(sides, corners, lengths)).is_some() {
            return Some(());
        }
        self.portable.lengths(sides, corners, lengths)
    }
}
