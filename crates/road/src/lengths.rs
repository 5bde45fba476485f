use std::fmt;

/// The length of each player with a piece on a [`Board`](crate::Board).
///
/// It displays as the challenge's answer: `B 13`, `B O 13` for a tie, or `0` without roads.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Lengths {
    /// Indexed, like the two masks, by a letter's low five bits.
    by_letter: [u8; 32],
    players: u32,
    pub(crate) leaders: u32,
    longest: u8,
}

pub(crate) fn letters(mut mask: u32) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let letter = (mask != 0).then(|| b'@' + mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        letter
    })
}

impl Lengths {
    /// Records a player. One that is not `present` must have length 0. No branch here depends on the board.
    #[inline]
    pub(crate) fn add(&mut self, letter: u8, present: bool, length: u8) {
        let bit = u32::from(present) << (letter % 32);
        self.by_letter[usize::from(letter % 32)] = length;
        self.players |= bit;
        let kept = self.leaders * u32::from(length <= self.longest);
        self.leaders = kept | (bit * u32::from(length >= self.longest.max(1)));
        self.longest = self.longest.max(length);
    }

    /// A player's length, which is 0 for anyone without a road.
    pub fn get(&self, player: char) -> u32 {
        if player.is_ascii_alphabetic() { self.by_letter[player as usize % 32].into() } else { 0 }
    }

    /// Each player with a piece on the board and their length, in alphabetical order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (char, u32)> + use<> {
        let by_letter = self.by_letter;
        letters(self.players).map(move |letter| (letter.into(), by_letter[usize::from(letter % 32)].into()))
    }

    /// The greatest length.
    #[inline]
    pub fn longest(&self) -> u32 {
        self.longest.into()
    }

    /// The players with the greatest length, in alphabetical order. There are none at length 0.
    #[inline]
    pub fn leaders(&self) -> impl Iterator<Item = char> + use<> {
        letters(self.leaders).map(char::from)
    }
}

impl fmt::Display for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.leaders().try_for_each(|leader| write!(f, "{leader} "))?;
        write!(f, "{}", self.longest)
    }
}

impl fmt::Debug for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Lengths {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
