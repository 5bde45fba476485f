//! SplitMix64 (Steele, Lea and Flood, 2014). Every seed's bolts depend on its words, so they can never change.

const STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// The random words of one bolt.
#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

impl Random {
    /// The state is a counter, so any bolt of a seed can start without the ones before it.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        Self(Self(mix(seed).wrapping_add(index.wrapping_mul(STEP))).word())
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(STEP);
        mix(self.0)
    }

    /// 1, 2 or 3, with no bias: three divides the number of words that are not zero.
    #[inline]
    pub fn one_of_three(&mut self) -> u64 {
        loop {
            let word = self.word();
            if word != 0 {
                return word % 3 + 1;
            }
        }
    }

    /// A number between `-limit` and `limit`, for drawing.
    pub fn within(&mut self, limit: f32) -> f32 {
        self.word() as i64 as f32 / i64::MAX as f32 * limit
    }
}

#[inline]
fn mix(z: u64) -> u64 {
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        let mut random = Random(0);
        assert_eq!([random.word(), random.word()], [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
    }

    #[test]
    fn a_zero_word_is_drawn_again() {
        let mut random = Random(STEP.wrapping_neg());
        assert_eq!(random.clone().word(), 0);
        random.one_of_three();
        assert_eq!(random.word(), 0x6E78_9E6A_A1B9_65F4);
    }
}
