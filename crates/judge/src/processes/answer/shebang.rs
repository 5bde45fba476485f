//! The `#!` line at the top of a source.

use niblick_run::Language;

/// A first line that names an interpreter.
#[derive(Debug, Default)]
pub(super) struct Shebang {
    /// Its bytes, with its end. 0 if there is no such line.
    pub length: usize,
    /// The interpreter and its arguments, without any `env` before them.
    pub words: Vec<String>,
}

impl Shebang {
    pub fn of(text: &[u8]) -> Self {
        // The line ends wherever some language would see the next begin, so that no code can hide in it.
        const ENDS: [&str; 5] = ["\r\n", "\n", "\r", "\u{2028}", "\u{2029}"];
        let Some(rest) = text.strip_prefix(b"#!") else { return Self::default() };
        let end_at =
            |at: usize| Some((at, ENDS.iter().find(|end| rest[at..].starts_with(end.as_bytes()))?.len()));
        let (at, end) = (0..rest.len()).find_map(end_at).unwrap_or((rest.len(), 0));
        let line = String::from_utf8_lossy(&rest[..at]);

        let mut words: Vec<String> = line.split_whitespace().map(String::from).collect();
        // In Rust `#![` opens an attribute, and in golfing languages `#!` may start anything.
        let is_path =
            |word: &String| word.chars().all(|c| c.is_ascii_alphanumeric() || "/\\:._+-@".contains(c));
        if !words.first().is_none_or(is_path) {
            return Self::default();
        }
        if words.first().is_some_and(|first| first.rsplit('/').next() == Some("env")) {
            let own =
                words[1..].iter().take_while(|word| word.starts_with('-') || word.contains('=')).count();
            words.drain(..=own);
        }
        Self { length: 2 + at + end, words }
    }

    pub fn interpreter(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    /// What follows the interpreter and any subcommand.
    pub fn flags(&self) -> &[String] {
        let start = self.words.iter().position(|word| word.starts_with(['-', '+']));
        &self.words[start.unwrap_or(self.words.len())..]
    }
}

/// Whether flags hold code, such as `-e print` or `-M5.010;say`. Those are scored.
pub(super) fn carry_code(flags: &[String], language: Option<&Language>) -> bool {
    let code_flags = language.map_or(&[][..], |language| &language.code_flags);
    flags.iter().any(|word| {
        // A flag may be bundled with others, as `-e` is in `-lne`. What follows `-M`, `-I` and the like is a name,
        // not a bundle.
        let in_list = |flag: &String| {
            let letters = word
                .strip_prefix('-')
                .filter(|letters| !letters.starts_with(['-', 'M', 'm', 'I', 'F', 'r', 'W', 'X']));
            flag.len() == 2
                && letters.is_some_and(|letters| !letters.contains('=') && letters.contains(&flag[1..]))
        };
        // A flag and one character, as in `-F;`, is too short to be code.
        let has_syntax = word.len() > 3 && word.contains(|c| ";(){}$`\"'".contains(c));
        has_syntax || code_flags.iter().any(|flag| word.starts_with(flag) || in_list(flag))
    })
}
