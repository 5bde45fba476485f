//! JSON positions as programs write them, in one pass over the bytes.
//!
//! This reader gives up at anything unusual or wrong: an escape, a comment, an unknown key, a piece that does not
//! fit. The [full reader](super::json) then takes the case from its start, and has the words for any fault.

use std::hint::select_unpredictable;

use super::gather::Gathered;
use super::numbering::Numbering;
use crate::board::Board;
use crate::corner::Corner;
use crate::layout::Layout;
use crate::moves::Move;
use crate::position::{Charted, Form, Position};

/// A longer case is left to the full reader, which knows the limits.
const MAX_BYTES: usize = 1 << 16;
const MAX_PLAYERS: usize = 32;
/// Room for so many corners is made at once.
const USUAL_CORNERS: u32 = 54;

/// In the order of the full reader.
#[derive(Clone, Copy)]
enum Key {
    Map,
    Roads,
    Ships,
    Buildings,
    Knights,
    Holder,
    Board,
}

/// The position that `text` starts with, and its size in bytes.
pub fn position(text: &[u8]) -> Option<(Position, usize)> {
    let text = &text[..text.len().min(MAX_BYTES)];
    let mut reader = Quick::new(text);
    let mut starts = [None; Key::Board as usize + 1];
    reader.list(*b"{}", |reader| {
        let key = reader.known_key().filter(|&key| starts[key as usize].is_none())?;
        starts[key as usize] = Some((reader.at, key));
        reader.value(key)
    })?;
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
        Some(board) => Position::new(Form::Island(Charted { board, colors: None })),
        None => {
            let corners = reader.corners.take_names()?;
            reader.layout.junctions.0.truncate(corners.len());
            Position::from_layout(reader.layout, reader.players, corners)
        }
    };
    if let Some(holder) = reader.holder {
        position.own_holder = Some(holder.map(|name| position.spelling(&name)).transpose().ok()?);
    }
    Some((position, size))
}

struct Quick<'a> {
    text: &'a [u8],
    at: usize,
    layout: Layout,
    players: Vec<String>,
    corners: Numbering,
    holder: Option<Option<String>>,
    board: Option<Box<Board>>,
}

impl<'a> Quick<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            at: 0,
            layout: Layout::unreserved(),
            players: Vec::new(),
            corners: Numbering::new(),
            holder: None,
            board: None,
        }
    }

    fn value(&mut self, key: Key) -> Option<()> {
        if !matches!(key, Key::Holder | Key::Board) {
            self.layout.junctions.get_mut(USUAL_CORNERS);
        }
        match key {
            Key::Map => self.map()?,
            Key::Roads => self.pieces(Self::side, |player, [a, b]| Move::BuildRoad(player, a, b))?,
            Key::Ships => self.pieces(Self::side, |player, [a, b]| Move::BuildShip(player, a, b))?,
            Key::Buildings => self.pieces(Self::corner, Move::BuildSettlement)?,
            Key::Knights => self.pieces(Self::corner, Move::PlaceKnight)?,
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
        (self.peek()? == byte).then(|| self.at += 1)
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
        let Some((corner, size)) = short_integer(self.word()) else { return self.other_corner() };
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

    #[inline(always)]
    fn side(&mut self) -> Option<[u32; 2]> {
        self.take(b'[')?;
        let Some(([first, second], size)) = short_side(self.word()) else { return self.other_side() };
        self.at += size;
        Some([self.corners.of_small(first), self.corners.of_small(second)])
    }

    fn other_side(&mut self) -> Option<[u32; 2]> {
        let first = self.corner()?;
        self.take(b',')?;
        let second = self.corner()?;
        self.take(b']').map(|()| [first, second])
    }

    fn map(&mut self) -> Option<()> {
        self.layout.start_map();
        self.list(*b"[]", |reader| reader.side().and_then(|ends| reader.layout.add_side(ends).ok()))
    }

    /// Places each player's pieces of one kind.
    fn pieces<T>(
        &mut self,
        place: impl Fn(&mut Self) -> Option<T>,
        piece: impl Fn(u32, T) -> Move<u32, u32>,
    ) -> Option<()> {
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
                let piece = piece(player, place(reader)?);
                reader.layout.place(piece).ok()?;
                if reader.take(b',').is_none() {
                    return reader.take(b']');
                }
            }
        })
    }

    fn player(&mut self, name: &[u8]) -> Option<u32> {
        let known = self.players.iter().position(|known| is_same(known.as_bytes(), name));
        if known.is_none() {
            self.players.push(str::from_utf8(name).ok()?.to_owned());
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

/// The integer of one or two digits that a word of text starts with, and its size. Which is a toss-up, so both are
/// read without a branch.
#[inline(always)]
fn short_integer(word: u64) -> Option<(u8, usize)> {
    let [first, second, third, ..] = word.to_le_bytes().map(|byte| byte.wrapping_sub(b'0'));
    let is_long = second < 10;
    let is_good = (first < 10) & !(is_long & ((first == 0) | (third < 10)));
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
