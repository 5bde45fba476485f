//! Who has the card.

/// The holder after a move, given every player's length and the holder before it.
#[inline]
pub fn award<P: PartialEq>(
    lengths: impl Iterator<Item = (P, u32)>,
    holder: Option<P>,
    minimum: u32,
) -> Option<P> {
    let mut longest = 0;
    let mut winner = None;
    for (player, length) in lengths {
        if length > longest || length == longest && Some(&player) == holder.as_ref() {
            longest = length;
            winner = Some(player);
        } else if length == longest && winner != holder {
            winner = None;
        }
    }
    winner.filter(|_| longest >= minimum.max(1))
}
