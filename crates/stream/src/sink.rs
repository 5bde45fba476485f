use std::io::{self, Write};

const FLUSH_AT: usize = 64 << 10;

/// Where a step writes its answers: a buffer in front of the output or, for a thread that works ahead, a buffer
/// that may fill up.
pub struct Sink {
    bytes: Vec<u8>,
    capacity: usize,
    /// `None` when the answers must wait for their turn.
    output: Option<Box<dyn Write + Send>>,
}

impl Sink {
    pub(crate) fn new(output: Box<dyn Write + Send>) -> Self {
        Self { bytes: Vec::new(), capacity: FLUSH_AT, output: Some(output) }
    }

    pub(crate) fn holding(capacity: usize) -> Self {
        Self { bytes: Vec::new(), capacity, output: None }
    }

    /// The buffer itself, for answers that are never much longer than their cases.
    #[inline]
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes.len() >= self.capacity
    }

    /// Writes many answers without copying them.
    pub(crate) fn write_through(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.make_room()?;
        self.output.as_mut().map_or(Ok(()), |output| output.write_all(bytes))
    }

    #[cold]
    fn make_room(&mut self) -> io::Result<()> {
        let output = self.output.as_mut().ok_or(io::ErrorKind::StorageFull)?;
        output.write_all(&self.bytes)?;
        self.bytes.clear();
        Ok(())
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
        let Some(output) = &mut self.output else { return Ok(()) };
        output.write_all(&self.bytes)?;
        self.bytes.clear();
        output.flush()
    }
}
