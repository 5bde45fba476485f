//! Runs of a roster's letters, in either case.

#[cfg(target_arch = "x86_64")]
mod avx2;

use crate::Roster;
use crate::arena::Batch;

/// The letters of one roster.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Letters {
    /// By byte.
    known: [bool; 256],
    #[cfg(target_arch = "x86_64")]
    vectors: Option<avx2::Letters>,
}

/// A letter in upper case. No other byte becomes a letter.
#[inline(always)]
pub(super) fn capital(letter: u8) -> u8 {
    letter & !0x20
}

impl Letters {
    pub fn new(roster: &Roster) -> Letters {
        let known = std::array::from_fn(|byte| roster.kind(capital(byte as u8)) != 0);
        Letters {
            known,
            #[cfg(target_arch = "x86_64")]
            vectors: avx2::Letters::new(&known),
        }
    }

    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        self.known[usize::from(byte)]
    }

    /// Adds the letters that start a text to a wall, as capitals, and tells how many they are.
    #[inline(always)]
    pub fn copy_run(&self, text: &[u8], wall: &mut Vec<u8>) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let (Some(vectors), Some(start)) = (&self.vectors, text.first_chunk())
            && let length @ ..32 = vectors.run(start)
        {
            // A copy of fixed size has no branch on the length.
            wall.extend_from_slice(&start.map(capital));
            wall.truncate(wall.len() - start.len() + length);
            return length;
        }
        self.copy_one_by_one(text, wall)
    }

    /// Fills a batch from the lines that start a text and are a short run of these letters, a gap and a short run of
    /// the `second`. The gap is the first of `gaps` that the first line has. Tells how many lines it took, and their
    /// length. Without vectors it takes none.
    #[cfg(target_arch = "x86_64")]
    pub fn take_tidy_lines(
        &self,
        gaps: &[&[u8]],
        second: &Letters,
        text: &[u8],
        batch: &mut Batch,
    ) -> (usize, usize) {
        let run = text.iter().take(32).take_while(|&&byte| self.contains(byte)).count();
        let Some(gap) = gaps.iter().find(|gap| text[run..].starts_with(gap)) else { return (0, 0) };
        let (Some(first), Some(second)) = (&self.vectors, &second.vectors) else { return (0, 0) };
        let before = batch.count();
        let length = first.tidy_lines(gap, second, text, batch.text.len(), &mut batch.bouts);
        batch.text.extend(text[..length].iter().copied().map(capital));
        (batch.count() - before, length)
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn take_tidy_lines(&self, _: &[&[u8]], _: &Letters, _: &[u8], _: &mut Batch) -> (usize, usize) {
        (0, 0)
    }

    fn copy_one_by_one(&self, text: &[u8], wall: &mut Vec<u8>) -> usize {
        let length = text.iter().take_while(|&&byte| self.contains(byte)).count();
        wall.extend(text[..length].iter().copied().map(capital));
        length
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample::Sampler;

    #[test]
    fn a_run_ends_at_every_byte_that_is_no_letter_of_the_roster() {
        for rules in (0..20).map(|seed| Sampler::new(seed).rules(9)) {
            let roster = &rules.rosters()[0];
            let letters = Letters::new(roster);
            let first = roster.units()[0].letter;
            for (byte, place) in (0..=u8::MAX).zip((0..34).cycle()) {
                let mut text = [first.to_ascii_lowercase(); 40];
                text[place] = byte;
                let length = if roster.unit(byte.to_ascii_uppercase().into()).is_some() { 40 } else { place };
                for copy in [Letters::copy_run, Letters::copy_one_by_one] {
                    let mut wall = Vec::new();
                    assert_eq!(copy(&letters, &text, &mut wall), length);
                    assert_eq!(wall, text[..length].to_ascii_uppercase());
                }
            }
        }
    }
}
