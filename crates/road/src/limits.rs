//! The numbers in the rules, and the limits on input.

/// The most roads and ships that one player may have.
pub const MAX_ROADS: usize = 72;

/// The length that the card needs unless a house rule says otherwise.
pub const DEFAULT_MINIMUM: u32 = 5;

/// The roads, and the ships, that the box holds for each player.
pub const PIECES_IN_BOX: usize = 15;

/// The most networks that the challenge gives one player.
pub const MAX_NETWORKS: usize = 2;
