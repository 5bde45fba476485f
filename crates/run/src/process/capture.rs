//! Keeping what a process writes, in flat memory.

use std::io::{self, Write};
use std::path::Path;

use niblick_base::Data;
use tempfile::NamedTempFile;

/// Output beyond this goes to a file.
const IN_MEMORY: usize = 1 << 20;

/// How much is kept of each end of a stream that only a report will show.
const EXCERPT: usize = 32 << 10;

/// The bytes that have come through a pipe and belong to no run yet.
#[derive(Default)]
pub(super) struct Stream {
    bytes: Vec<u8>,
    /// How many of them have been passed on.
    start: usize,
}

impl Stream {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.start));
        self.bytes.extend(bytes);
    }

    pub fn size(&self) -> u64 {
        (self.bytes.len() - self.start) as u64
    }

    /// Passes on what comes before the marker, and returns the rest of the marker's line once it is all here.
    pub fn pass_on(&mut self, marker: Option<&[u8]>, capture: &mut Capture) -> io::Result<Option<Vec<u8>>> {
        let bytes = &self.bytes[self.start..];
        let marker_length = marker.map_or(0, <[u8]>::len);
        let found = marker.and_then(|marker| memchr::memmem::find(bytes, marker));
        // The last few bytes may be the start of a marker.
        let sure = found.unwrap_or(bytes.len().saturating_sub(marker_length));
        capture.write(&bytes[..sure])?;
        self.start += sure;
        let after = found.map_or(&[][..], |at| &bytes[at + marker_length..]);
        let line = memchr::memchr(b'\n', after).map(|end| after[..end].to_vec());
        self.start += line.as_ref().map_or(0, |line| marker_length + line.len() + 1);
        Ok(line)
    }
}

/// One stream of one run.
pub(super) struct Capture<'a> {
    size: u64,
    bytes: Vec<u8>,
    /// Where a long stream goes. Without a folder it loses its middle.
    folder: Option<&'a Path>,
    file: Option<NamedTempFile>,
}

impl<'a> Capture<'a> {
    pub fn whole(folder: &'a Path) -> Self {
        Self { folder: Some(folder), ..Self::excerpt() }
    }

    pub fn excerpt() -> Self {
        Self { size: 0, bytes: Vec::new(), folder: None, file: None }
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// The start of a stream that is kept as an excerpt.
    pub fn start(&self) -> &[u8] {
        &self.bytes
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.size += bytes.len() as u64;
        self.bytes.extend(bytes);
        if self.bytes.len() <= IN_MEMORY {
            return Ok(());
        }
        let Some(folder) = self.folder else {
            self.bytes.drain(EXCERPT..self.bytes.len() - EXCERPT);
            return Ok(());
        };
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(NamedTempFile::new_in(folder)?),
        };
        file.write_all(&self.bytes)?;
        self.bytes.clear();
        Ok(())
    }

    pub fn finish(self) -> io::Result<Data> {
        let Some(mut file) = self.file else { return Ok(self.bytes.into()) };
        file.write_all(&self.bytes)?;
        Ok(Data::file(file.into_temp_path()))
    }

    /// Some languages name an error first and some last, so it is the middle that goes.
    pub fn into_excerpt(mut self) -> Vec<u8> {
        if self.size > 2 * EXCERPT as u64 {
            self.bytes.splice(EXCERPT..self.bytes.len() - EXCERPT, "\n…\n".bytes());
        }
        self.bytes
    }
}

#[test]
fn replies_are_told_apart_however_the_pipe_cuts_them() {
    let text = b"one<MARK>0 1\n<MARK>\n<MAtwo\n<MARK>3\n";
    for size in 1..=text.len() {
        let mut stream = Stream::default();
        let mut capture = Capture::excerpt();
        let mut replies = Vec::new();
        for part in text.chunks(size) {
            stream.push(part);
            while let Some(line) = stream.pass_on(Some(b"<MARK>"), &mut capture).unwrap() {
                replies.push(
                    [std::mem::replace(&mut capture, Capture::excerpt()).into_excerpt(), line].join(&b'|'),
                );
            }
        }
        assert_eq!(replies, [&b"one|0 1"[..], b"|", b"<MAtwo\n|3"], "{size}");
    }
}
