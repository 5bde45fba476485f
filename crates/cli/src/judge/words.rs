//! Pieces of text that every report uses.

use std::ffi::OsString;
use std::io::IsTerminal;

use niblick_text::escape_terminal;

/// Where sentences are wrapped.
const PAGE: usize = 78;

/// The width of a label such as `Input`, with the space after it.
pub const LABEL: usize = 10;

pub fn note(text: &str) -> String {
    wrap(&escape_terminal(text))
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Words as a POSIX shell reads them.
pub fn quoted(words: &[OsString]) -> String {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(|word| &**word)).unwrap_or_default()
}

/// Prints a post. A file or a pipe gets its exact bytes. A terminal gets control characters escaped.
pub fn post(markdown: Vec<u8>) -> Vec<u8> {
    if !std::io::stdout().is_terminal() {
        return markdown;
    }
    let line = |line: &str| line.split('\t').map(escape_terminal).collect::<Vec<_>>().join("\t") + "\n";
    String::from_utf8_lossy(&markdown).lines().map(line).collect::<String>().into_bytes()
}

pub fn wrap(text: &str) -> String {
    wrapped(text, PAGE)
}

fn wrapped(text: &str, width: usize) -> String {
    let options =
        textwrap::Options::new(width).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

/// A text from outside as lines that fit beside a label.
pub fn wrap_beside_label(text: &str) -> Vec<String> {
    wrapped(&escape_terminal(text), PAGE - LABEL).lines().map(String::from).collect()
}
