//! JSON positions as programs write them, in one pass over the bytes.
//!
//! This reader gives up at anything unusual or wrong: an escape, a comment, an unknown key, a piece that does not
//! fit. The [full reader](super::json) then takes the case from its start, and has the words for any fault.

use std::hint::select_unpredictable;

use super::gather::Gathered;
use super::numbering::Numbering;
use crate::board::Board;
use crate::corner::Corner;
use crate::junctions::{Occupant, Way};
use crate::layout::Layout;
use crate::position::{Charted, Position, Representation};
use crate::print::write_leaders;
use crate::tally::{MAX_PLAYERS, Tally};

/// A longer case is left to the full reader, which knows the limits.
const MAX_BYTES: usize = 1 << 16;
/// Room for so many corners is made at once.
const USUAL_CORNERS: u32 = 54;

/// In the order of the full reader.
#[derive(Clone, Copy, PartialEq)]
enum Key {
    Map,
    Roads,
    Ships,
    Buildings,
    Knights,
    Holder,
    Board,
}

/// Where each key's value starts.
type Starts = [Option<(usize, Key)>; Key::Board as usize + 1];

/// The position that `text` starts with, and its size in bytes.
pub fn position(text: &[u8]) -> Option<(Position, usize)> {
    let mut reader = Quick::<Layout>::new(text);
    let starts = reader.object()?;
    let size = reader.at;
    // The order of the pieces decides which trails are found, so they are read again if it is not the usual one.
    let of_pieces = starts[..Key::Holder as usize].iter().flatten();
    if !of_pieces.clone().is_sorted_by_key(|&(start, _)| start) {
        reader = Quick::new(text);
        for (start, key) in starts.into_iter().flatten() {
            reader.at = start;
            reader.value(key)?;
        }
    }
    let mut position = match reader.board {
        Some(_) if of_pieces.count() > 0 => return None,
        Some(board) => Position::new(Representation::Island(Charted { board, colors: None })),
        None => {
            let corners = reader.corners.take_names();
            reader.store.junctions.0.truncate(corners.len());
            let players = reader.players.into_iter().map(String::from).collect();
            Position::from_layout(reader.store, players, corners)
        }
    };
    if let Some(holder) = reader.holder {
        position.own_holder = Some(holder.map(|name| position.spelling(&name)).transpose().ok()?);
    }
    Some((position, size))
}

/// Writes the answer for the position that `text` starts with, and gives its size in bytes. It gives up at a map or
/// a board too, and then writes nothing.
pub fn answer(text: &[u8], out: &mut Vec<u8>) -> Option<usize> {
    let mut reader = Quick::<Tally>::new(text);
    reader.object()?;
    write_leaders(out, reader.players.iter().copied().zip(reader.store.lengths()?));
    Some(reader.at)
}

/// What the pieces are read into. Each method gives `None` to give up.
trait Store {
    /// Whether corners must be numbered in order, for a list of their names.
    const KEEPS_NAMES: bool;

    fn empty() -> Self;
    /// Gets ready for a key's value.
    fn start(&mut self, key: Key) -> Option<()>;
    fn add_side(&mut self, ends: [u32; 2]) -> Option<()>;
    fn lay(&mut self, player: u32, way: Way, ends: [u32; 2]) -> Option<()>;
    fn occupy(&mut self, corner: u32, occupant: Occupant) -> Option<()>;
}

impl Store for Layout {
    const KEEPS_NAMES: bool = true;

    fn empty() -> Self {
        Self::unreserved()
    }

    fn start(&mut self, key: Key) -> Option<()> {
        match key {
            Key::Holder | Key::Board => {}
            Key::Map => self.start_map(),
            _ => _ = self.junctions.get_mut(USUAL_CORNERS),
        }
        Some(())
    }

    fn add_side(&mut self, ends: [u32; 2]) -> Option<()> {
        self.add_side(ends).ok()
    }

    #[inline(always)]
    fn lay(&mut self, player: u32, way: Way, ends: [u32; 2]) -> Option<()> {
        self.lay(player, way, ends).ok()
    }

    #[inline(always)]
    fn occupy(&mut self, corner: u32, occupant: Occupant) -> Option<()> {
        self.occupy(corner, occupant).ok()
    }
}

impl Store for Tally {
    const KEEPS_NAMES: bool = false;

    fn empty() -> Self {
        Self::default()
    }

    fn start(&mut self, key: Key) -> Option<()> {
        (!matches!(key, Key::Map | Key::Board)).then(|| self.reserve())
    }

    fn add_side(&mut self, _: [u32; 2]) -> Option<()> {
        None
    }

    #[inline(always)]
    fn lay(&mut self, player: u32, way: Way, ends: [u32; 2]) -> Option<()> {
        self.lay(player, way, ends)
    }

    #[inline(always)]
    fn occupy(&mut self, corner: u32, occupant: Occupant) -> Option<()> {
        self.occupy(corner, occupant)
    }
}

struct Quick<'a, S> {
    text: &'a [u8],
    at: usize,
    store: S,
    players: Vec<&'a str>,
    corners: Numbering,
    holder: Option<Option<String>>,
    board: Option<Box<Board>>,
}

impl<'a, S: Store> Quick<'a, S> {
    #[inline(always)]
    fn new(text: &'a [u8]) -> Self {
        Self {
            text: &text[..text.len().min(MAX_BYTES)],
            at: 0,
            store: S::empty(),
            players: Vec::new(),
            corners: Numbering::new(S::KEEPS_NAMES),
            holder: None,
            board: None,
        }
    }

    fn object(&mut self) -> Option<Starts> {
        let mut starts: Starts = [None; _];
        self.list(*b"{}", |reader| {
            let key = reader.known_key().filter(|&key| starts[key as usize].is_none())?;
            starts[key as usize] = Some((reader.at, key));
            reader.value(key)
        })?;
        (!self.corners.is_ambiguous()).then_some(starts)
    }

    fn value(&mut self, key: Key) -> Option<()> {
        self.store.start(key)?;
        match key {
            Key::Map => {
                self.list(*b"[]", |reader| reader.side().and_then(|ends| reader.store.add_side(ends.into())))?
            }
            Key::Roads => self.sides(Way::Road)?,
            Key::Ships => self.sides(Way::Ship)?,
            Key::Buildings => self.occupants(Occupant::Building)?,
            Key::Knights => self.occupants(Occupant::Knight)?,
            Key::Holder => self.holder = Some(self.holder()?),
            Key::Board => self.board = Some(self.board()?),
        }
        Some(())
    }

    /// The next byte that is not a space.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.get(self.at)? {
                b' ' | b'\t' | b'\n' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> Option<()> {
        (*self.text.get(self.at)? == byte || self.peek()? == byte).then(|| self.at += 1)
    }

    /// Reads the items between two brackets.
    #[inline(always)]
    fn list(&mut self, [open, close]: [u8; 2], mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.take(open)?;
        if self.peek()? != close {
            item(self)?;
            while self.take(b',').is_some() {
                item(self)?;
            }
        }
        self.take(close)
    }

    /// A string without escapes, which may not be UTF-8.
    #[inline(always)]
    fn quoted(&mut self) -> Option<&'a [u8]> {
        self.take(b'"')?;
        let rest = &self.text[self.at..];
        let size = rest.iter().position(|&byte| byte == b'"' || byte == b'\\' || byte < b' ')?;
        self.at += size + 1;
        (rest[size] == b'"').then(|| &rest[..size])
    }

    fn string(&mut self) -> Option<&'a str> {
        str::from_utf8(self.quoted()?).ok()
    }

    #[inline(always)]
    fn key(&mut self) -> Option<&'a [u8]> {
        let key = self.quoted()?;
        self.take(b':').map(|()| key)
    }

    fn known_key(&mut self) -> Option<Key> {
        Some(match self.key()? {
            b"map" => Key::Map,
            b"roads" => Key::Roads,
            b"ships" => Key::Ships,
            b"buildings" => Key::Buildings,
            b"knights" => Key::Knights,
            b"holder" => Key::Holder,
            b"board" => Key::Board,
            _ => return None,
        })
    }

    fn integer(&mut self) -> Option<i128> {
        let sign = self.take(b'-').map_or(1, |()| -1);
        let rest = &self.text[self.at..];
        let digits = &rest[..rest.iter().position(|byte| !byte.is_ascii_digit())?];
        self.at += digits.len();
        let is_good = matches!(digits, [_] | [b'1'..=b'9', ..]) && digits.len() < 19;
        is_good.then(|| sign * digits.iter().fold(0, |value, digit| 10 * value + i128::from(digit - b'0')))
    }

    #[inline(always)]
    fn corner(&mut self) -> Option<u32> {
        self.peek()?;
        let word = self.word();
        let is_whole = |&(_, size): &(u8, usize)| !((word >> (8 * size)) as u8).is_ascii_digit();
        let Some((corner, size)) = short_integer(word).filter(is_whole) else { return self.other_corner() };
        self.at += size;
        Some(self.corners.of_small(corner))
    }

    /// The next eight bytes, with zeros past the end of the text.
    #[inline(always)]
    fn word(&self) -> u64 {
        let rest = &self.text[self.at..];
        let near_end = || rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        rest.first_chunk().map_or_else(near_end, |bytes| u64::from_le_bytes(*bytes))
    }

    fn other_corner(&mut self) -> Option<u32> {
        let corner = match self.peek()? {
            b'"' => self.string()?.into(),
            b'[' => {
                let mut list = Vec::new();
                self.list(*b"[]", |reader| reader.integer().map(|item| list.push(item)))?;
                Corner::List(Some(list).filter(|list| !list.is_empty())?)
            }
            _ => self.integer()?.into(),
        };
        Some(self.corners.of(corner))
    }

    /// An array would be stored in halves and loaded whole, which stalls the processor.
    #[inline(always)]
    fn side(&mut self) -> Option<(u32, u32)> {
        self.take(b'[')?;
        let Some(([first, second], size)) = short_side(self.word()) else { return self.other_side() };
        self.at += size;
        Some((self.corners.of_small(first), self.corners.of_small(second)))
    }

    fn other_side(&mut self) -> Option<(u32, u32)> {
        let first = self.corner()?;
        self.take(b',')?;
        let second = self.corner()?;
        self.take(b']').map(|()| (first, second))
    }

    fn sides(&mut self, way: Way) -> Option<()> {
        self.pieces(
            #[inline(always)]
            |reader, player| {
                let ends = reader.side()?.into();
                reader.store.lay(player, way, ends)
            },
        )
    }

    fn occupants(&mut self, occupant: impl Fn(u32) -> Occupant) -> Option<()> {
        self.pieces(
            #[inline(always)]
            |reader, player| {
                let corner = reader.corner()?;
                reader.store.occupy(corner, occupant(player))
            },
        )
    }

    /// Places each player's pieces of one kind.
    fn pieces(&mut self, place: impl Fn(&mut Self, u32) -> Option<()>) -> Option<()> {
        let mut names = [&[][..]; MAX_PLAYERS];
        let mut count = 0;
        self.list(*b"{}", |reader| {
            let name =
                reader.key().filter(|name| !names[..count].iter().any(|known| is_same(known, name)))?;
            *names.get_mut(count)? = name;
            count += 1;
            reader.take(b'[')?;
            // A player without a piece gets no number.
            if reader.take(b']').is_some() {
                return str::from_utf8(name).ok().map(drop);
            }
            let player = reader.player(name)?;
            loop {
                place(reader, player)?;
                if reader.take(b',').is_none() {
                    return reader.take(b']');
                }
                if reader.text.get(reader.at) == Some(&b' ') {
                    reader.at += 1;
                }
            }
        })
    }

    fn player(&mut self, name: &'a [u8]) -> Option<u32> {
        let known = self.players.iter().position(|known| is_same(known.as_bytes(), name));
        if known.is_none() {
            self.players.push(str::from_utf8(name).ok().filter(|_| self.players.len() < MAX_PLAYERS)?);
        }
        Some(known.unwrap_or(self.players.len() - 1) as u32)
    }

    fn holder(&mut self) -> Option<Option<String>> {
        match self.peek()? {
            b'"' => Some(Some(self.string()?.to_owned())),
            b'n' if self.text[self.at..].starts_with(b"null") => {
                self.at += "null".len();
                Some(None)
            }
            _ => Some(Some(self.integer()?.to_string())),
        }
    }

    fn board(&mut self) -> Option<Box<Board>> {
        self.take(b'"')?;
        let mut gathered = Gathered::new();
        self.at += gathered.take_string(&self.text[self.at..])?;
        gathered.board().map(Box::new)
    }
}

/// Names are short and mostly differ at once, so a call to compare them would take longer.
#[inline(always)]
fn is_same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b)
}

/// The value of the one or two digits that a word of text starts with, and their count. Which is a toss-up, so both
/// are read without a branch. More digits may follow.
#[inline(always)]
fn short_integer(word: u64) -> Option<(u8, usize)> {
    let [first, second, ..] = word.to_le_bytes().map(|byte| byte.wrapping_sub(b'0'));
    let is_long = second < 10;
    let is_good = (first < 10) & !(is_long & (first == 0));
    let value = select_unpredictable(is_long, second.wrapping_add(first.wrapping_mul(10)), first);
    is_good.then_some((value, 1 + usize::from(is_long)))
}

/// The corners and the size of the rest of a side such as `[12, 3]`, which a word of text starts with.
#[inline(always)]
fn short_side(word: u64) -> Option<([u8; 2], usize)> {
    let byte = |at: usize| (word >> (8 * at)) as u8;
    let (first, comma) = short_integer(word)?;
    let start = comma + if byte(comma + 1) == b' ' { 2 } else { 1 };
    let (second, size) = short_integer(word >> (8 * start))?;
    ((byte(comma) == b',') & (byte(start + size) == b']')).then_some(([first, second], start + size + 1))
}
