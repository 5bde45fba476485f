//! The endless series of bolts that a seed gives.

use std::{
    io::{self, Write},
    ops::Range,
};

use crate::{
    Bolt, DepthError, Law, MAX_DEPTH, block, grow,
    print::{self, Page, Portable, Printer},
    random::Random,
};

/// The bolts of one depth, law and seed, numbered from 0.
///
/// Each depends on its number and not on the ones before it, so threads can share the work in any way. They
/// are the same on every platform and in every release.
///
/// ```
/// use niblick_lightning::{Bolts, Law};
///
/// let bolts = Bolts::new(15, Law::Uniform, 7)?;
/// let mut text = Vec::new();
/// bolts.write_text(0..2, &mut text)?;
/// assert_eq!(text, format!("{}\n\n{}\n", bolts.get(0), bolts.get(1)).as_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bolts {
    depth: usize,
    law: Law,
    seed: u64,
}

impl Bolt {
    /// The first of a seed's [`Bolts`]. Fails unless `depth` is from 1 to [`MAX_DEPTH`].
    pub fn new(depth: usize, law: Law, seed: u64) -> Result<Self, DepthError> {
        Ok(Bolts::new(depth, law, seed)?.get(0))
    }
}

impl Bolts {
    /// Fails unless `depth` is from 1 to [`MAX_DEPTH`].
    pub fn new(depth: usize, law: Law, seed: u64) -> Result<Self, DepthError> {
        if (1..=MAX_DEPTH).contains(&depth) { Ok(Self { depth, law, seed }) } else { Err(DepthError(depth)) }
    }

    /// The number of rows in each bolt.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The bolt with this number.
    pub fn get(&self, number: u64) -> Bolt {
        let mut blocks = Vec::with_capacity(self.depth);
        grow::deep(self.law, Random::new(self.seed, number), self.depth, &mut blocks);
        Bolt::from_blocks(blocks)
    }

    /// Writes the bolts with these numbers, in little memory at any depth. `out` needs no buffer.
    ///
    /// A blank line comes before each bolt but number 0, so the texts of consecutive ranges join up.
    pub fn write_text(&self, numbers: Range<u64>, mut out: impl Write) -> io::Result<()> {
        if self.depth <= grow::SHALLOW {
            self.write_shallow(numbers, &mut out)
        } else {
            self.write_deep::<false>(numbers, &mut out)
        }
    }

    /// Like [`write_text`](Self::write_text), but each bolt is a line of JSON: `{"rows":["\\","/\\"]}`.
    pub fn write_json(&self, numbers: Range<u64>, mut out: impl Write) -> io::Result<()> {
        self.write_deep::<true>(numbers, &mut out)
    }

    fn write_shallow(&self, numbers: Range<u64>, out: &mut dyn Write) -> io::Result<()> {
        #[cfg(target_arch = "x86_64")]
        if let Some(written) =
            self.write_with_avx512(&numbers, out).or_else(|| self.write_with_avx2(&numbers, out))
        {
            return written;
        }
        self.write_bunches(&numbers, Portable, out)
    }

    #[cfg(target_arch = "x86_64")]
    fn write_with_avx512(&self, numbers: &Range<u64>, out: &mut dyn Write) -> Option<io::Result<()>> {
        crate::avx512::run(
            #[inline(always)]
            |printer| self.write_bunches(numbers, printer, out),
        )
    }

    #[cfg(target_arch = "x86_64")]
    fn write_with_avx2(&self, numbers: &Range<u64>, out: &mut dyn Write) -> Option<io::Result<()>> {
        crate::avx2::run(
            #[inline(always)]
            || self.write_bunches(numbers, Portable, out),
        )
    }

    #[inline(always)]
    fn write_bunches(
        &self,
        numbers: &Range<u64>,
        mut printer: impl Printer,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut page = Page::new(print::SHALLOW_ROOM, out);
        let mut randoms = Vec::with_capacity(grow::BUNCH);
        let mut rows = vec![[0; grow::BUNCH]; self.depth];
        for first in numbers.clone().step_by(grow::BUNCH) {
            randoms.clear();
            randoms
                .extend((first..numbers.end).take(grow::BUNCH).map(|number| Random::new(self.seed, number)));
            // Each law gets a loop of its own, with no test of the law inside.
            match self.law {
                Law::Classic => grow::shallow(Law::Classic, &mut randoms, &mut rows),
                Law::Mirrored => grow::shallow(Law::Mirrored, &mut randoms, &mut rows),
                Law::Uniform => grow::shallow(Law::Uniform, &mut randoms, &mut rows),
            }
            let columns = print::columns(&rows);
            printer.prepare(&rows, &columns);
            for (bolt, &columns) in columns.iter().enumerate().take(randoms.len()) {
                if first > 0 || bolt > 0 {
                    page.push(b"\n");
                }
                page.print(
                    #[inline(always)]
                    |room| printer.print(&rows, bolt, columns, room),
                )?;
            }
        }
        page.flush()
    }

    fn write_deep<const JSON: bool>(&self, numbers: Range<u64>, out: &mut dyn Write) -> io::Result<()> {
        let (font, [open, between, close]): (_, [&[u8]; 3]) = match JSON {
            true => (&print::JSON, [br#"{"rows":[""#, br#"",""#, b"\"]}\n"]),
            false => (&print::TEXT, [b"\n"; 3]),
        };
        let mut page = Page::new(print::room(2 * self.depth), out);
        let mut blocks = Vec::new();
        for number in numbers {
            grow::deep(self.law, Random::new(self.seed, number), self.depth, &mut blocks);
            let margin = block::margin(&blocks);
            if JSON || number > 0 {
                page.push(open);
            }
            for row in block::rows(&blocks) {
                if row[0].row > 1 {
                    page.push(between);
                }
                page.print(|room| print::row(row, margin, font, room))?;
            }
            page.push(close);
        }
        page.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_writes_what_the_plain_twin_does() {
        let numbers = 0..grow::BUNCH as u64 + 9;
        for (&law, depth) in Law::ALL.iter().cycle().zip(1..=grow::SHALLOW) {
            let bolts = Bolts::new(depth, law, 4).unwrap();
            let twin: Vec<_> =
                numbers.clone().map(|number| crate::plain::bolt(depth, law, 4, number) + "\n").collect();
            let check = |path: &str, write: &dyn Fn(&mut dyn Write) -> Option<io::Result<()>>| {
                let mut text = Vec::new();
                match write(&mut text) {
                    Some(_) => assert!(text == twin.join("\n").as_bytes(), "{path}: {law} at depth {depth}"),
                    // The test runner would hide what `eprintln!` prints.
                    None if depth == 1 => {
                        writeln!(io::stderr(), "warning: without {path}, its path is not tested").unwrap()
                    }
                    None => {}
                }
            };
            check("portable", &|out| Some(bolts.write_bunches(&numbers, Portable, out)));
            #[cfg(target_arch = "x86_64")]
            check("AVX2", &|out| bolts.write_with_avx2(&numbers, out));
            #[cfg(target_arch = "x86_64")]
            check("AVX-512", &|out| bolts.write_with_avx512(&numbers, out));
        }
    }
}
