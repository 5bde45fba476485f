//! The answers for the boards of a file.

#[cfg(target_arch = "x86_64")]
use super::batch::{Batch, Kernel};
use crate::island::Island;

/// Writes the answers for boards in order. Where there is vector code, those of the base island wait in a batch.
pub struct Queue<'a> {
    out: &'a mut Vec<u8>,
    boards: usize,
    #[cfg(target_arch = "x86_64")]
    batch: Option<(Kernel, Batch)>,
}

impl<'a> Queue<'a> {
    #[inline]
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self {
            out,
            boards: 0,
            #[cfg(target_arch = "x86_64")]
            batch: None,
        }
    }

    /// Adds the board that `text` starts with, if it has [`lengths`](super::lengths).
    #[inline(always)]
    pub fn push(&mut self, island: Island, text: &[u8]) -> Option<()> {
        #[cfg(target_arch = "x86_64")]
        if let (Some((kernel, batch)), Island::Base) = (&mut self.batch, island) {
            (kernel.push)(batch, text)?;
            self.boards += 1;
            if batch.is_full() {
                self.flush();
            }
            return Some(());
        }
        self.push_alone(island, text)
    }

    fn push_alone(&mut self, island: Island, text: &[u8]) -> Option<()> {
        let lengths = super::lengths(island, text)?;
        self.flush();
        lengths.write_answer(self.out);
        self.boards += 1;
        // A few boards are done before a batch would have its memory.
        #[cfg(target_arch = "x86_64")]
        if self.boards == 8 && self.batch.is_none() {
            self.batch =
                super::kernels().into_iter().flatten().next().map(|kernel| (kernel, Batch::default()));
        }
        Some(())
    }

    /// Writes the answers that still wait, and gives the count of all boards.
    #[inline]
    pub fn finish(mut self) -> usize {
        self.flush();
        self.boards
    }

    fn flush(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if let Some((kernel, batch)) = self.batch.as_mut().filter(|(_, batch)| !batch.is_empty()) {
            (kernel.count)(batch);
            batch.write_answers(self.out);
        }
    }
}
