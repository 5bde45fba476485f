//! Where a step writes its answers.

use std::io::{self, Write};

use crate::output::Stdout;

const FLUSH_AT: usize = 64 << 10;

/// A buffer in front of standard output, or for a thread that works ahead, a buffer that may fill up.
#[derive(Default)]
pub struct Sink {
    bytes: Vec<u8>,
    /// Set when the answers must wait for their turn.
    capacity: Option<usize>,
}

impl Sink {
    pub(super) fn holding(capacity: usize) -> Self {
        Self { bytes: Vec::new(), capacity: Some(capacity) }
    }

    /// The buffer itself, for answers that are never much longer than their cases.
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() >= self.capacity.unwrap_or(FLUSH_AT)
    }

    #[cold]
    fn make_room(&mut self) -> io::Result<()> {
        match self.capacity {
            Some(_) => Err(io::ErrorKind::StorageFull.into()),
            None => self.flush(),
        }
    }
}

impl Write for Sink {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.is_full() {
            self.make_room()?;
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.capacity.is_none() && !self.bytes.is_empty() {
            Stdout.write_all(&self.bytes)?;
            self.bytes.clear();
        }
        Ok(())
    }
}
