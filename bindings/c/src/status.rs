//! Error codes, and the message for the last one.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use niblick_road::Refusal;

/// What a call returns: `NIBLICK_OK` or an error. Later releases may add errors.
pub type NiblickStatus = i32;

/// The call is done.
pub const NIBLICK_OK: NiblickStatus = 0;
/// A pointer is null.
pub const NIBLICK_NULL_POINTER: NiblickStatus = 1;
/// An index, a count, a kind of change or a number of players is out of range.
pub const NIBLICK_OUT_OF_RANGE: NiblickStatus = 2;
/// The room for the results is too small.
pub const NIBLICK_NO_ROOM: NiblickStatus = 3;
/// A road or a ship would run from a corner to itself.
pub const NIBLICK_SAME_CORNER: NiblickStatus = 4;
/// The side has a road or a ship already.
pub const NIBLICK_SIDE_TAKEN: NiblickStatus = 5;
/// Three roads and ships meet at one of the corners already.
pub const NIBLICK_CORNER_FULL: NiblickStatus = 6;
/// The corner has a building or a knight already.
pub const NIBLICK_CORNER_TAKEN: NiblickStatus = 7;
/// The player has 72 roads and ships already.
pub const NIBLICK_TOO_MANY_ROADS: NiblickStatus = 8;
/// The player has no such piece to remove.
pub const NIBLICK_NO_PIECE: NiblickStatus = 9;
/// A map has no sides, a side twice, a side from a corner to itself, or four sides at a corner.
pub const NIBLICK_BAD_MAP: NiblickStatus = 10;
/// An owner in a state is neither a player nor -1, or has more than 72 roads.
pub const NIBLICK_BAD_OWNER: NiblickStatus = 11;
/// There is no move to undo.
pub const NIBLICK_NO_MOVE: NiblickStatus = 12;
/// A bug in niblick. The handle should only be freed.
pub const NIBLICK_BUG: NiblickStatus = 13;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The message for this thread's last error, in English, or "". It lasts until the thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn niblick_last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// An error whose message has been kept.
pub(crate) struct Failure(NiblickStatus);

#[cold]
pub(crate) fn failure(status: NiblickStatus, message: impl Display) -> Failure {
    let _ = MESSAGE.try_with(|last| last.replace(CString::new(message.to_string()).unwrap_or_default()));
    Failure(status)
}

impl From<Refusal> for Failure {
    #[cold]
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::SameCorner => NIBLICK_SAME_CORNER,
            Refusal::SideTaken => NIBLICK_SIDE_TAKEN,
            Refusal::CornerFull => NIBLICK_CORNER_FULL,
            Refusal::CornerTaken | Refusal::CornerOccupied => NIBLICK_CORNER_TAKEN,
            Refusal::TooManyRoads => NIBLICK_TOO_MANY_ROADS,
            Refusal::NoRoad | Refusal::NoShip | Refusal::NoKnight => NIBLICK_NO_PIECE,
            Refusal::EmptyMap | Refusal::BadSide { .. } => NIBLICK_BAD_MAP,
            Refusal::BadShape { .. } => NIBLICK_OUT_OF_RANGE,
            Refusal::BadOwner { .. } => NIBLICK_BAD_OWNER,
            _ => NIBLICK_BUG,
        };
        failure(status, refusal)
    }
}

/// Runs the body of a call, which must not unwind into C.
#[inline]
pub(crate) fn call(body: impl FnOnce() -> Result<(), Failure>) -> NiblickStatus {
    let result = catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|_| Err(failure(NIBLICK_BUG, "a bug in niblick")));
    result.map_or_else(|Failure(status)| status, |()| NIBLICK_OK)
}
