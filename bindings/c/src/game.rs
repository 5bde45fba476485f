//! A game in progress.

use niblick_road::{Game, Move};

use crate::pointers::{exclusive, free, give, handle, items, result, shared};
use crate::status::{Failure, NIBLICK_NO_MOVE, NIBLICK_OUT_OF_RANGE, NiblickStatus, call, failure};

/// The lengths and the card of a game in progress, on any map. A player is any number from 0, and a corner any
/// integer. A refused move changes nothing. Where pieces may be built is your program's business.
pub struct NiblickGame(Game<i32, i64>);

/// The holder when nobody has the card.
pub const NIBLICK_NOBODY: i32 = -1;

/// A kind of change.
pub type NiblickKind = i32;

/// Builds a road between `a` and `b`.
pub const NIBLICK_BUILD_ROAD: NiblickKind = 0;
/// Builds a ship between `a` and `b`.
pub const NIBLICK_BUILD_SHIP: NiblickKind = 1;
/// Removes the road between `a` and `b`.
pub const NIBLICK_REMOVE_ROAD: NiblickKind = 2;
/// Removes the ship between `a` and `b`.
pub const NIBLICK_REMOVE_SHIP: NiblickKind = 3;
/// Builds a settlement or a city on `a`.
pub const NIBLICK_BUILD_SETTLEMENT: NiblickKind = 4;
/// Puts a knight on `a`.
pub const NIBLICK_PLACE_KNIGHT: NiblickKind = 5;
/// Removes the knight on `a`.
pub const NIBLICK_REMOVE_KNIGHT: NiblickKind = 6;

/// A change to one piece.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NiblickChange {
    /// Such as `NIBLICK_BUILD_ROAD`.
    pub kind: NiblickKind,
    /// Whose piece it is.
    pub player: i32,
    /// The corner, or one end of the side.
    pub a: i64,
    /// The other end of the side. A change on a corner ignores it.
    pub b: i64,
}

impl NiblickChange {
    #[inline]
    fn checked(self) -> Result<Move<i32, i64>, Failure> {
        let Self { kind, player, a, b } = self;
        Move::from_parts(kind as usize, checked(player)?, [a, b])
            .ok_or_else(|| failure(NIBLICK_OUT_OF_RANGE, format_args!("{kind} is no kind of change")))
    }
}

#[inline]
fn checked(player: i32) -> Result<i32, Failure> {
    match player {
        0.. => Ok(player),
        _ => Err(failure(NIBLICK_OUT_OF_RANGE, format_args!("a player is a number from 0, not {player}"))),
    }
}

fn all_checked(changes: &[NiblickChange]) -> Result<impl Iterator<Item = Move<i32, i64>>, Failure> {
    changes.iter().try_for_each(|change| change.checked().map(drop))?;
    Ok(changes.iter().filter_map(|change| change.checked().ok()))
}

#[inline]
unsafe fn play_one(game: *mut NiblickGame, change: NiblickChange) -> NiblickStatus {
    // SAFETY: the caller's promise.
    call(|| Ok(unsafe { exclusive(game, "game") }?.0.play(change.checked()?)?))
}

/// Makes a game without pieces, in which the card needs a length of `minimum`: by the usual rules, 5.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_new(minimum: u32, game: *mut *mut NiblickGame) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        result(game, "game")?.write(handle(NiblickGame(Game::with_minimum(minimum))));
        Ok(())
    })
}

/// Makes a game that starts with these pieces, which cannot be undone. `holder` had the card, and keeps it
/// while among the leaders. It may be `NIBLICK_NOBODY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_from_pieces(
    pieces: *const NiblickChange,
    count: usize,
    holder: i32,
    minimum: u32,
    game: *mut *mut NiblickGame,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let holder = (holder != NIBLICK_NOBODY).then(|| checked(holder)).transpose()?;
        let loaded = Game::from_pieces(all_checked(items(pieces, count, "pieces")?)?, holder, minimum)?;
        result(game, "game")?.write(handle(NiblickGame(loaded)));
        Ok(())
    })
}

/// Makes an independent game with the same moves, which it can undo too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_copy(
    game: *const NiblickGame,
    copy: *mut *mut NiblickGame,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        result(copy, "copy")?.write(handle(NiblickGame(shared(game, "game")?.0.clone())));
        Ok(())
    })
}

/// Frees a game. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_free(game: *mut NiblickGame) {
    // SAFETY: the header's contract.
    unsafe { free(game) }
}

/// Builds a road between two corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_build_road(
    game: *mut NiblickGame,
    player: i32,
    a: i64,
    b: i64,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    unsafe { play_one(game, NiblickChange { kind: NIBLICK_BUILD_ROAD, player, a, b }) }
}

/// Builds a ship between two corners. It joins a road only at the player's own building.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_build_ship(
    game: *mut NiblickGame,
    player: i32,
    a: i64,
    b: i64,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    unsafe { play_one(game, NiblickChange { kind: NIBLICK_BUILD_SHIP, player, a, b }) }
}

/// Takes one of the player's roads off the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_remove_road(
    game: *mut NiblickGame,
    player: i32,
    a: i64,
    b: i64,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    unsafe { play_one(game, NiblickChange { kind: NIBLICK_REMOVE_ROAD, player, a, b }) }
}

/// Takes one of the player's ships off the map. The card may pass: a ship that sails is `niblick_game_move_ship`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_remove_ship(
    game: *mut NiblickGame,
    player: i32,
    a: i64,
    b: i64,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    unsafe { play_one(game, NiblickChange { kind: NIBLICK_REMOVE_SHIP, player, a, b }) }
}

/// Moves a ship from one side to another, as one move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_move_ship(
    game: *mut NiblickGame,
    player: i32,
    from_a: i64,
    from_b: i64,
    to_a: i64,
    to_b: i64,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        Ok(exclusive(game, "game")?.0.move_ship(checked(player)?, (from_a, from_b), (to_a, to_b))?)
    })
}

/// Builds on a corner that is empty or, for a city, has the player's own building.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_build_settlement(
    game: *mut NiblickGame,
    player: i32,
    corner: i64,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    unsafe { play_one(game, NiblickChange { kind: NIBLICK_BUILD_SETTLEMENT, player, a: corner, b: 0 }) }
}

/// Puts a knight on an empty corner. It stops opponents' trails, but not the player's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_place_knight(
    game: *mut NiblickGame,
    player: i32,
    corner: i64,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    unsafe { play_one(game, NiblickChange { kind: NIBLICK_PLACE_KNIGHT, player, a: corner, b: 0 }) }
}

/// Takes the player's knight off a corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_remove_knight(
    game: *mut NiblickGame,
    player: i32,
    corner: i64,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    unsafe { play_one(game, NiblickChange { kind: NIBLICK_REMOVE_KNIGHT, player, a: corner, b: 0 }) }
}

/// Plays several changes as one move, all or none. The card is decided after the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_play(
    game: *mut NiblickGame,
    changes: *const NiblickChange,
    count: usize,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        Ok(exclusive(game, "game")?.0.play_all(all_checked(items(changes, count, "changes")?)?)?)
    })
}

/// Takes back the last move, with the card. It returns `NIBLICK_NO_MOVE` if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_undo(game: *mut NiblickGame) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let undone = exclusive(game, "game")?.0.undo();
        undone.then_some(()).ok_or_else(|| failure(NIBLICK_NO_MOVE, "there is no move to undo"))
    })
}

/// Gives a player's length, which is 0 for anyone without a road.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_length(
    game: *const NiblickGame,
    player: i32,
    length: *mut u32,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        result(length, "length")?.write(shared(game, "game")?.0.length(checked(player)?));
        Ok(())
    })
}

/// Gives what the player's length would be with one more road.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_length_with_road(
    game: *const NiblickGame,
    player: i32,
    a: i64,
    b: i64,
    length: *mut u32,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        result(length, "length")?.write(shared(game, "game")?.0.length_with_road(checked(player)?, a, b)?);
        Ok(())
    })
}

/// Gives who has the card, or `NIBLICK_NOBODY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_holder(game: *const NiblickGame, holder: *mut i32) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        result(holder, "holder")?.write(shared(game, "game")?.0.holder().copied().unwrap_or(NIBLICK_NOBODY));
        Ok(())
    })
}

/// Gives the corners of one of the player's longest trails, in order: at most 73. It writes `count` with
/// `NIBLICK_NO_ROOM` too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_path(
    game: *const NiblickGame,
    player: i32,
    corners: *mut i64,
    room: usize,
    count: *mut usize,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe { give(&shared(game, "game")?.0.path(checked(player)?), corners, room, count) })
}

/// Gives each piece on the board as the change that places it, for `niblick_game_from_pieces`. It writes `count`
/// with `NIBLICK_NO_ROOM` too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn niblick_game_pieces(
    game: *const NiblickGame,
    pieces: *mut NiblickChange,
    room: usize,
    count: *mut usize,
) -> NiblickStatus {
    // SAFETY: the header's contract.
    call(|| unsafe {
        let parts = shared(game, "game")?.0.pieces().map(Move::into_parts);
        let all = parts.map(|(kind, &player, [&a, &b])| NiblickChange { kind: kind as i32, player, a, b });
        give(&all.collect::<Vec<_>>(), pieces, room, count)
    })
}
