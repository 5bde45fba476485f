/// The roads in a set of them.
pub fn roads(mut mask: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let road = (mask != 0).then(|| mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        road
    })
}
