//! Turns CRLF and CR into LF.

const CHUNK: usize = 64;

/// Remembers a CR at the end of one read, whose LF may start the next. The CR ends its line at once, so that a
/// pipe need not wait.
#[derive(Default)]
pub struct LineEnds {
    after_cr: bool,
    padded: Vec<u8>,
    normalized: Vec<u8>,
}

impl LineEnds {
    /// Mends the next bytes of a text in place, and gives how many they now are.
    pub fn normalize(&mut self, bytes: &mut [u8]) -> usize {
        let Some(&last) = bytes.last() else { return 0 };
        let was_after_cr = std::mem::replace(&mut self.after_cr, last == b'\r');
        let first = usize::from(was_after_cr && bytes[0] == b'\n');
        if first == 0 && memchr::memchr(b'\r', bytes).is_none() {
            return bytes.len();
        }
        let normalized = self.without_crs_before_lfs(&bytes[first..]);
        for (byte, &kept) in bytes.iter_mut().zip(normalized) {
            *byte = if kept == b'\r' { b'\n' } else { kept };
        }
        normalized.len()
    }

    /// Lines are short, so a call to copy each would take most of the time. Instead a whole chunk is copied from
    /// the start of each line, and the next line overwrites what was too much.
    fn without_crs_before_lfs(&mut self, text: &[u8]) -> &[u8] {
        let Self { padded, normalized, .. } = self;
        padded.clear();
        padded.extend_from_slice(text);
        padded.resize(text.len() + 2 * CHUNK, 0);
        normalized.resize(normalized.len().max(padded.len()), 0);
        let mut length = 0;
        for start in (0..text.len()).step_by(CHUNK) {
            let window = &padded[start..start + 2 * CHUNK];
            let mut crs = crs_before_lfs(window);
            let mut from = 0;
            loop {
                let end = crs.trailing_zeros() as usize;
                normalized[length..length + CHUNK].copy_from_slice(&window[from..from + CHUNK]);
                length += end - from;
                if crs == 0 {
                    break;
                }
                crs &= crs - 1;
                from = end + 1;
            }
        }
        let padding = text.len().next_multiple_of(CHUNK) - text.len();
        &normalized[..length - padding]
    }
}

/// A bit for each byte of the first chunk that is a CR before an LF.
#[inline]
fn crs_before_lfs(window: &[u8]) -> u64 {
    let flags: [u8; CHUNK] =
        std::array::from_fn(|at| u8::from((window[at] == b'\r') & (window[at + 1] == b'\n')));
    // The product has the lowest bit of each of eight bytes in its highest byte.
    let gathered = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, flags| bits << 8 | gathered(flags))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_in_any_pieces_is_mended_as_by_replacing() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let kinds = rng.usize(2..30);
            let text: String = (0..rng.usize(..400))
                .map(|_| ["\r", "\n", "\r\n", "a", "b"][rng.usize(..kinds).min(4)])
                .collect();
            let mut line_ends = LineEnds::default();
            let mut normalized = Vec::new();
            for piece in text.clone().into_bytes().chunks_mut(rng.usize(1..300)) {
                let length = line_ends.normalize(piece);
                normalized.extend_from_slice(&piece[..length]);
            }
            assert_eq!(normalized, text.replace("\r\n", "\n").replace('\r', "\n").as_bytes());
        }
    }
}
