//! The quick way through lines like `MMJ FFE`, which are fought where they lie in the text.

use niblick_text::Lines;

use super::{Reader, State};
use crate::arena::{BATCH, Bout, SMALL};
use crate::{Arena, Outcome, Roster, Rules};

/// Which lines are tidy under some rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tidy {
    /// Whether a lone comma parts two walls.
    commas: bool,
    /// Those of `vs` and the sides' names that spell a wall, and must not be read as one.
    reserved: Vec<Vec<u8>>,
}

impl Tidy {
    pub fn new(rules: &Rules) -> Tidy {
        let [first, second] = rules.rosters();
        let words = ["vs", first.name(), second.name()].map(|word| word.to_ascii_uppercase().into_bytes());
        let is_wall =
            |word: &Vec<u8>| [first, second].iter().any(|roster| letters(roster, word) == word.len());
        Tidy { commas: !first.shares_letters(second), reserved: words.into_iter().filter(is_wall).collect() }
    }

    /// The line at `start`, if it is tidy, given the lengths of the runs of each side's letters in it.
    #[inline]
    fn line(&self, text: &[u8], start: usize, lengths: [usize; 2]) -> Option<Bout> {
        let bout = Bout { starts: [start, start + lengths[0] + 1], lengths };
        let is_gap = |byte| matches!(byte, b' ' | b'\t' | b';') || self.commas && byte == b',';
        let tidy = *text.get(end(bout) - 1)? == b'\n'
            && is_gap(text[start + lengths[0]])
            && lengths[0].min(lengths[1]) > 0
            && bout.is_small()
            && !self.reserved.iter().any(|word| bout.walls(text).contains(&word.as_slice()));
        tidy.then_some(bout)
    }
}

/// Where the next line starts.
#[inline]
fn end(bout: Bout) -> usize {
    bout.starts[1] + bout.lengths[1] + 1
}

/// How many of a roster's letters start the text, counting no further than it takes to be too many.
fn letters(roster: &Roster, text: &[u8]) -> usize {
    text.iter().take(SMALL + 1).take_while(|&&letter| roster.kind(letter) != 0).count()
}

/// The runs of each side's letters at the start of a text, with one byte between them.
fn runs(rules: &Rules, text: &[u8]) -> [usize; 2] {
    let first = letters(&rules.rosters()[0], text);
    [first, letters(&rules.rosters()[1], text.get(first + 1..).unwrap_or_default())]
}

impl Reader {
    /// Reads and fights a batch of *tidy* lines, and gives each outcome to `each`. Tells how many there were.
    ///
    /// A tidy line is two short walls of capital letters with one separator between them and a line feed
    /// after. When the next line is of any other form, or the arena has other rules, this gives 0 and
    /// [`read`](Self::read) is the way on. Both read a tidy line alike.
    pub fn fight_tidy(
        &mut self,
        lines: &mut Lines,
        arena: &mut Arena,
        mut each: impl FnMut(Outcome),
    ) -> usize {
        let text = lines.rest();
        if !text.first().is_some_and(u8::is_ascii_uppercase) || *arena.rules() != self.rules {
            return 0;
        }
        let (mut bouts, mut start) = (Vec::with_capacity(BATCH), 0);
        while bouts.len() < BATCH {
            let lengths = arena.letters(&text[start..]).unwrap_or_else(|| runs(&self.rules, &text[start..]));
            let Some(bout) = self.tidy.line(text, start, lengths) else { break };
            bouts.push(bout);
            start = end(bout);
        }
        if !bouts.is_empty() {
            arena.fight_all(text, &bouts).iter().for_each(|tally| each(tally.outcome()));
            lines.skip_lines(bouts.len(), start);
            self.state = State::Between;
        }
        bouts.len()
    }

    /// Takes the next line's walls, if it is tidy.
    pub(super) fn take_tidy(&self, lines: &mut Lines) -> Option<[String; 2]> {
        let text = lines.rest();
        let bout = self.tidy.line(text, 0, runs(&self.rules, text))?;
        lines.skip_lines(1, end(bout));
        Some(bout.walls(text).map(|wall| String::from_utf8_lossy(wall).into_owned()))
    }
}
