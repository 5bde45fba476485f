//! The bytes of an input or an output.

use std::borrow::Cow;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use niblick_text::clip;

/// Bytes in memory, or in a file that may be too large to hold. It is cheap to clone.
#[derive(Clone)]
pub enum Data {
    /// In memory.
    Bytes(Arc<[u8]>),
    /// In a file. A temporary one lasts as long as the last clone.
    File(Arc<dyn AsRef<Path> + Send + Sync + RefUnwindSafe>),
}

impl Data {
    /// The bytes of a file, which is opened only when they are needed.
    pub fn file(path: impl AsRef<Path> + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self::File(Arc::new(path))
    }

    /// The file, unless the bytes are in memory.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Bytes(_) => None,
            Self::File(path) => Some((**path).as_ref()),
        }
    }

    /// The number of bytes, or 0 for a file that has gone.
    pub fn size(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::File(path) => fs::metadata(&**path).map_or(0, |about| about.len()),
        }
    }

    /// Reads the bytes a part at a time.
    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(match self {
            Self::Bytes(bytes) => Box::new(&bytes[..]),
            Self::File(path) => Box::new(BufReader::with_capacity(1 << 16, File::open(&**path)?)),
        })
    }

    /// All the bytes.
    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::File(path) => fs::read(&**path).map(Cow::Owned),
        }
    }

    /// All the bytes as text, with U+FFFD for those that are not UTF-8.
    pub fn text(&self) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes()?).into_owned())
    }

    /// The first `most` characters, and then a mark if there are more.
    pub fn excerpt(&self, most: usize) -> io::Result<String> {
        let mut start = Vec::new();
        self.reader()?.take(4 * (most as u64 + 1)).read_to_end(&mut start)?;
        Ok(clip(&String::from_utf8_lossy(&start), most))
    }

    /// A hash of the bytes, for detecting duplicate inputs.
    pub fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        match self {
            Self::Bytes(bytes) => bytes.hash(&mut hasher),
            Self::File(_) => self.path().hash(&mut hasher),
        }
        hasher.finish()
    }
}

impl Default for Data {
    fn default() -> Self {
        Self::Bytes(Arc::default())
    }
}

impl From<Vec<u8>> for Data {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}

impl From<String> for Data {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::Bytes(text.as_bytes().into())
    }
}

impl std::fmt::Debug for Data {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Bytes(bytes) => String::from_utf8_lossy(bytes).fmt(f),
            Self::File(path) => (**path).as_ref().fmt(f),
        }
    }
}

/// Output without what never matters: the kind of line end, trailing spaces and trailing blank lines.
pub fn trim_lines(output: &str) -> String {
    let mut trimmed = String::with_capacity(output.len());
    for line in output.lines().flat_map(|line| line.split('\r')) {
        trimmed.extend([line.trim_end_matches([' ', '\t']), "\n"]);
    }
    trimmed.truncate(trimmed.trim_end_matches('\n').len());
    trimmed
}
