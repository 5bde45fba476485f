//! The quick way through lines like `MMJ FFE`, which are fought where they lie in the text.

use niblick_text::Lines;

use super::{Reader, State};
use crate::{Arena, Outcome};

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
        let [first, second] = self.rules.rosters();
        let mut bouts = arena.tidy_lines(text, !first.shares_letters(second));

        // Under some rules `VS` or a side's name spells a wall, and must not be read as one.
        for word in ["vs", first.name(), second.name()].map(str::as_bytes) {
            if [first, second]
                .iter()
                .any(|roster| word.iter().all(|letter| roster.kind(letter.to_ascii_uppercase()) != 0))
            {
                let spelt = bouts
                    .iter()
                    .position(|bout| bout.walls(text).iter().any(|wall| wall.eq_ignore_ascii_case(word)));
                bouts.truncate(spelt.unwrap_or(bouts.len()));
            }
        }

        let Some(last) = bouts.last() else { return 0 };
        arena.fight_all(text, &bouts).iter().for_each(|tally| each(tally.outcome()));
        lines.skip_lines(bouts.len(), last.starts[1] + last.lengths[1] + 1);
        self.state = State::Between;
        bouts.len()
    }
}
