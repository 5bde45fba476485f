//! Reading many battles at a time.

use niblick_text::{Lines, List, Stop};

use super::{Reader, State};
use crate::arena::{BATCH, Batch};

/// A batch takes no more battles once it has this many warriors.
const WARRIORS: usize = 64 << 10;

impl Reader {
    /// Fills a batch with the battles that [`read`](Self::read) would give, up to the next bad one or the end of
    /// what has arrived. It may stay empty.
    ///
    /// # Errors
    ///
    /// As for `read`, if there is nothing to take before the error.
    pub fn read_batch(&mut self, lines: &mut Lines, batch: &mut Batch) -> Result<(), Stop> {
        let wants_more = |batch: &Batch| batch.count() < BATCH && batch.text.len() < WARRIORS;
        let left = lines.rest().len();
        batch.clear();
        loop {
            if self.state == State::Between && self.list == List::default() && lines.offset_in_line() == 0 {
                self.quick.take_lines(self.table, lines, batch, wants_more);
            }
            if lines.rest().len() == left {
                self.read_into(lines, batch, true)?;
            } else if wants_more(batch) && lines.skip_blank() {
                let before = (self.state, self.table, self.list, lines.clone());
                if self.read_into(lines, batch, true).is_err() {
                    (self.state, self.table, self.list, *lines) = before;
                    return Ok(());
                }
            }
            if !wants_more(batch) || lines.rest().is_empty() {
                return Ok(());
            }
        }
    }
}
