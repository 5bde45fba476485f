use fastrand::Rng;

pub(super) trait Below {
    /// A number below `bound`, or 0. It is drawn in 32 bits, so that a seed gives the same cases on every platform.
    fn below(&mut self, bound: usize) -> usize;
}

impl Below for Rng {
    fn below(&mut self, bound: usize) -> usize {
        self.u32(..bound.max(1) as u32) as usize
    }
}
