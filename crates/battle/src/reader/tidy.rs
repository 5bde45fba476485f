//! The fast path for tidy lines: two runs of letters in one case, and a gap between them, as in `MMJ FFE`.
//!
//! It takes only what it is sure of. The text is copied to the batch as it stands, and a [`Bout`] says where each
//! battle's walls lie in it.

use std::array::from_fn;

use niblick_text::Lines;

use super::table::Table;
use crate::arena::{BATCH, Batch, Bout};
use crate::vector::{Bytes, Isa, Job, Vector};
use crate::{Battle, Roster, Rules, Unit};

/// What may separate the walls. Those with a comma come first.
const GAPS: [&[u8]; 6] = [b", ", b",", b" vs ", b" ", b"\t", b";"];
/// What a lower-case letter has more than its capital.
const LOWER: u8 = b'a' - b'A';

/// What the fast path needs to know of some rules.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Tidy {
    isa: Option<Isa>,
    /// For each side, by the low four bits of a byte: the capitals from `@` to `O`, and from `P` on. For one that is not
    /// in the roster, the entry has other low bits.
    letters: [[Bytes; 2]; 2],
    /// Whether the letters tell a comma between two walls from one between two warriors.
    has_commas: bool,
    /// The runs of letters that may be `vs`, or the name of a side or a unit.
    reserved: Vec<Vec<u8>>,
}

impl Tidy {
    pub fn new(rules: &Rules) -> Tidy {
        let rosters = rules.rosters();
        let table = |roster: &Roster, first: u8| {
            let entry = |letter: u8| if roster.kind(letter) != 0 { letter } else { letter ^ 1 };
            Bytes([from_fn(|place| entry(first + place as u8)); 2])
        };
        let sides = rosters.iter().flat_map(|roster| roster.name().split(|c: char| !c.is_alphabetic()));
        let units = rosters.iter().flat_map(Roster::units).filter_map(Unit::name).map(str::trim);
        let plurals = units.clone().map(|name| format!("{name}s"));
        let words = sides.chain(units).chain(["vs"]).map(String::from).chain(plurals);
        let is_spelled =
            |word: &Vec<u8>| rosters.iter().any(|roster| word.iter().all(|&letter| roster.kind(letter) != 0));
        Tidy {
            isa: Isa::detect(),
            letters: rosters.each_ref().map(|roster| b"@P".map(|first| table(roster, first))),
            has_commas: !rosters[0].shares_letters(&rosters[1]),
            reserved: words
                .map(|word| word.to_lowercase().to_uppercase().into())
                .filter(is_spelled)
                .collect(),
        }
    }

    /// Takes whole lines while the batch has room and they have the case and the gap of the first.
    pub fn take(&self, table: Option<Table>, lines: &mut Lines, batch: &mut Batch) {
        let text = lines.rest();
        let mut scan =
            Scan { tidy: self, text, case: text.first().map_or(0, |byte| byte & LOWER), gap: &[], at: 0 };
        let after_run = &text[scan.run(0, text)..];
        let is_allowed = |gap: &[u8]| match table {
            Some(table) => gap == table.plain_separator().as_slice(),
            None => self.has_commas || gap[0] != b',',
        };
        let Some(gap) = GAPS.into_iter().find(|gap| after_run.starts_with(gap) && is_allowed(gap)) else {
            return;
        };
        scan.gap = gap;

        let (offset, before) = (batch.text.len(), batch.count());
        while batch.count() < BATCH && offset + scan.at < Batch::MAX_LETTERS {
            if let Some(isa) = self.isa {
                isa.run(ShortLines { scan: &mut scan, offset, bouts: &mut batch.bouts });
            }
            let Some(bout) = (batch.count() < BATCH).then(|| scan.line(offset)).flatten() else { break };
            batch.bouts.push(bout);
        }
        batch.text.extend(text[..scan.at].iter().map(|byte| byte & !LOWER));
        lines.skip_lines(batch.count() - before, scan.at);
    }
}

/// A cursor over tidy lines.
struct Scan<'a> {
    tidy: &'a Tidy,
    text: &'a [u8],
    /// [`LOWER`], or 0 for capitals.
    case: u8,
    gap: &'a [u8],
    at: usize,
}

impl Scan<'_> {
    /// How many of a side's letters start a text.
    fn run(&self, side: usize, text: &[u8]) -> usize {
        let is_letter = |capital: u8| {
            self.tidy.letters[side].iter().any(|table| table.0[0][usize::from(capital % 16)] == capital)
        };
        text.iter().take_while(|byte| is_letter(byte.wrapping_sub(self.case))).count()
    }

    /// Takes one line, for a copy of the text at `offset`.
    fn line(&mut self, offset: usize) -> Option<Bout> {
        let rest = &self.text[self.at..];
        let first = self.run(0, rest);
        let rest = rest[first..].strip_prefix(self.gap)?;
        let second = self.run(1, rest);
        let rest = rest[second..].strip_prefix(b"\n").or(rest[second..].strip_prefix(b"\r\n"))?;
        self.accept([first, second], self.text.len() - rest.len(), offset)
    }

    /// Moves on to the `next` line, if the runs of these lengths are surely walls.
    #[inline(always)]
    fn accept(&mut self, lengths: [usize; 2], next: usize, offset: usize) -> Option<Bout> {
        let bout = Bout { starts: [self.at, self.at + lengths[0] + self.gap.len()], lengths };
        let is_reserved =
            |word: &Vec<u8>| bout.walls(self.text).iter().any(|wall| wall.eq_ignore_ascii_case(word));
        if lengths.contains(&0)
            || bout.width() > Battle::MAX_WARRIORS
            || !self.tidy.reserved.is_empty() && self.tidy.reserved.iter().any(is_reserved)
        {
            return None;
        }
        self.at = next;
        Some(Bout { starts: bout.starts.map(|start| offset + start), lengths })
    }
}

/// Takes lines as [`Scan::line`] does, while their walls have at most 32 warriors. No branch depends on their lengths.
struct ShortLines<'a, 'b> {
    scan: &'a mut Scan<'b>,
    offset: usize,
    bouts: &'a mut Vec<Bout>,
}

impl Job for ShortLines<'_, '_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let ShortLines { scan, offset, bouts } = self;
        let width = scan.gap.len().clamp(1, 4);
        // The first `width` of four bytes, as one number.
        let start = |bytes: [u8; 4]| u32::from_le_bytes(bytes) << (32 - 8 * width);
        let gap = start(from_fn(|index| scan.gap.get(index).copied().unwrap_or(0)));
        while bouts.len() < BATCH
            && let Some(line) = scan.text[scan.at..].first_chunk::<96>()
        {
            // The line's end is found by itself, so that the next line need not wait for the runs.
            let [near, far] = [V::at(line, 0).equal(V::splat(b'\n')), V::at(line, 32).equal(V::splat(b'\n'))];
            let end = (u64::from(near.bits()) | u64::from(far.bits()) << 32).trailing_zeros() as usize;
            let first = run(&scan.tidy.letters[0], V::at(line, 0).sub(V::splat(scan.case)));
            let second = run(&scan.tidy.letters[1], V::at(line, first + width).sub(V::splat(scan.case)));
            let has_gap = line[first..].first_chunk().is_some_and(|&bytes| start(bytes) == gap);
            let length = first + width + second;
            if !has_gap || length + usize::from(line[length] == b'\r') != end || end == 64 {
                return;
            }
            let Some(bout) = scan.accept([first, second], scan.at + end + 1, offset) else { return };
            bouts.push(bout);
        }
    }
}

/// How many of a side's letters start some capitals.
#[inline(always)]
fn run<V: Vector>([low, high]: &[Bytes; 2], capitals: V) -> usize {
    let keys = capitals.and(V::splat(15));
    let found = V::load(low).shuffle(keys).equal(capitals).or(V::load(high).shuffle(keys).equal(capitals));
    found.bits().trailing_ones() as usize
}
