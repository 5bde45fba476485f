//! Where results go: standard output, and files that are written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

/// Standard output, unbuffered, with errors that say what failed. It steps around a progress bar.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = crate::progress::suspend(|| {
            let mut stdout = io::stdout().lock();
            stdout.write_all(bytes).and_then(|()| stdout.flush())
        });
        written.map_err(failed)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A write error on standard output, which keeps its kind so that a closed pipe can be told apart.
pub fn failed(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

/// Runs `print` on buffered standard output, and flushes it.
pub fn print<T>(print: impl FnOnce(&mut io::BufWriter<Stdout>) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let mut out = io::BufWriter::with_capacity(1 << 16, Stdout);
    let value = print(&mut out)?;
    out.flush()?;
    Ok(value)
}

/// Writes one line of `--json` output.
pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Writes the whole file, or leaves what was there untouched.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Write through a link, and into a device or a named pipe, rather than replace it.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Checked first so that the error names the folder and not the draft.
    fs::metadata(folder)?;
    let mut draft =
        tempfile::Builder::new().prefix(".niblick-").make_in(folder, |draft| fs::File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
