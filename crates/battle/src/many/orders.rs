//! The distinct orders of a wall, numbered alphabetically.

use fastrand::Rng;

/// How many of each letter a wall has.
#[derive(Clone, Copy)]
pub(super) struct Orders {
    letters: [u64; 26],
    pub count: u64,
}

impl Orders {
    /// `None` if there are too many to count.
    pub fn of(wall: &[u8]) -> Option<Orders> {
        let mut orders = Orders { letters: [0; 26], count: 1 };
        for (&letter, length) in wall.iter().zip(1..) {
            let alike = &mut orders.letters[usize::from(letter - b'A')];
            *alike += 1;
            orders.count = (u128::from(orders.count) * length / u128::from(*alike)).try_into().ok()?;
        }
        Some(orders)
    }

    /// Writes the order with this number, from 0.
    pub fn write(mut self, mut number: u64, wall: &mut [u8]) {
        let lengths = (1..=wall.len() as u128).rev();
        for (place, length) in wall.iter_mut().zip(lengths) {
            for (alike, letter) in self.letters.iter_mut().zip(b'A'..).filter(|(alike, _)| **alike > 0) {
                let starting_so = (u128::from(self.count) * u128::from(*alike) / length) as u64;
                if number < starting_so {
                    *place = letter;
                    *alike -= 1;
                    self.count = starting_so;
                    break;
                }
                number -= starting_so;
            }
        }
    }
}

/// Steps to the next order. From the last it goes round to the first, and gives `false`.
pub(super) fn advance(wall: &mut [u8]) -> bool {
    let Some(pivot) = wall.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        wall.reverse();
        return false;
    };
    let next = wall.iter().rposition(|&letter| letter > wall[pivot]).unwrap_or(pivot);
    wall.swap(pivot, next);
    wall[pivot + 1..].reverse();
    true
}

/// A number below `bound`, drawn the same way whatever the width of a pointer.
#[inline]
pub(super) fn below(bound: usize, rng: &mut Rng) -> usize {
    rng.u32(..bound as u32) as usize
}

/// Makes every order equally likely.
pub(super) fn shuffle(wall: &mut [u8], rng: &mut Rng) {
    for place in 1..wall.len() {
        wall.swap(place, below(place + 1, rng));
    }
}

/// Swaps two unlike warriors, moves one to the other's place, or turns the stretch between them round.
pub(super) fn change(wall: &mut [u8], rng: &mut Rng) {
    let one = below(wall.len(), rng);
    let from = below(wall.len(), rng);
    let unlike = (from..wall.len()).chain(0..from).find(|&other| wall[other] != wall[one]).unwrap_or(one);
    let stretch = &mut wall[one.min(unlike)..=one.max(unlike)];
    match below(6, rng) {
        0 => stretch.rotate_left(1),
        1 => stretch.rotate_right(1),
        2 => stretch.reverse(),
        _ => stretch.swap(0, stretch.len() - 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbering_and_stepping_visit_the_same_orders_alphabetically() {
        let orders = Orders::of(b"MBMJBM").unwrap();
        assert_eq!(orders.count, 60);
        let mut stepped = *b"BBJMMM";
        let mut numbered = [0; 6];
        for number in 0..60 {
            orders.write(number, &mut numbered);
            assert_eq!(stepped, numbered);
            assert_eq!(advance(&mut stepped), number < 59);
            assert_eq!(stepped > numbered, number < 59);
        }
        assert_eq!(&stepped, b"BBJMMM");
    }

    #[test]
    fn counts_stop_at_what_a_word_holds() {
        assert_eq!(Orders::of(b"ABCDEFGHIJKLMNOPQRST").unwrap().count, 2_432_902_008_176_640_000);
        assert!(Orders::of(b"ABCDEFGHIJKLMNOPQRSTU").is_none());
    }
}
