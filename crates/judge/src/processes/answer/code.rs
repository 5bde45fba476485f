//! A source without its comments, for the few things that we look for in its text.

use niblick_run::Language;

/// The parts of a source.
pub(super) struct Code {
    /// Its text, with a space for each byte of a comment or a string. Line ends stay.
    pub bare: String,
    /// The place in `bare` and the text of each string.
    pub strings: Vec<(usize, String)>,
}

impl Code {
    /// Comments start with `#` in scripts, and are those of C in any other language.
    pub fn of(text: &[u8], language: Option<&Language>) -> Self {
        let is_script =
            |it: &Language| it.compile.is_empty() && !["javascript", "typescript"].contains(&&*it.name);
        Self::new(&String::from_utf8_lossy(text), language.is_some_and(is_script))
    }

    fn new(text: &str, has_hash_comments: bool) -> Self {
        let comments: &[_] = if has_hash_comments { &[("#", "\n")] } else { &[("//", "\n"), ("/*", "*/")] };
        let quotes = ["\"\"\"", "'''", "\"", "'"];
        let mut code = Self { bare: String::new(), strings: Vec::new() };
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            // C++ writes a million as 1'000'000.
            let is_in_number = first == '\'' && code.bare.ends_with(|c: char| c.is_ascii_digit());
            let length = if let Some((start, end)) =
                comments.iter().find(|(start, _)| rest.starts_with(start))
            {
                rest[start.len()..].find(end).map_or(rest.len(), |at| start.len() + at + end.len())
            } else if let Some(quote) = quotes.iter().find(|quote| rest.starts_with(*quote) && !is_in_number)
            {
                let string = quoted(&rest[quote.len()..], quote);
                code.strings.push((code.bare.len(), string.into()));
                let end = quote.len() + string.len();
                if rest[end..].starts_with(quote) { end + quote.len() } else { end }
            } else {
                code.bare.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            };
            code.bare.extend(rest[..length].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
            rest = &rest[length..];
        }
        code
    }

    /// Whether it has a function `main`.
    pub fn has_main(&self) -> bool {
        words(&self.bare).any(|word| word == "main")
    }

    /// Whether it reads standard input or its arguments, in any of the usual ways.
    pub fn reads_input(&self) -> bool {
        const READERS: [&str; 10] = [
            "stdin",
            "STDIN",
            "cin",
            "scanf",
            "getchar",
            "getchar_unlocked",
            "gets",
            "argv",
            "ARGV",
            "fileinput",
        ];
        let calls = self.bare.replace(' ', "");
        words(&self.bare).any(|word| READERS.contains(&word))
            || ["input(", "open(0", "read(0", "Sync(0"].iter().any(|call| calls.contains(call))
    }
}

/// The text up to a closing quote. One quotation mark reaches no further than its line.
fn quoted<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut is_escaped = false;
    let end = text.char_indices().find(|&(at, letter)| {
        let ends = !is_escaped && (text[at..].starts_with(quote) || letter == '\n' && quote.len() == 1);
        is_escaped = !is_escaped && letter == '\\';
        ends
    });
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

/// The names, keywords and numbers in some code.
pub(super) fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

#[test]
fn comments_and_strings_leave_their_room() {
    let code = Code::new("a(\"b\\\"//\", 1'0, '\"'); // \"é\n/* c\n*/d\"", false);
    assert_eq!(code.bare, "a(       , 1'0,    );       \n    \n  d ");
    assert_eq!(code.strings, [(2, "b\\\"//".into()), (16, "\"".into()), (37, String::new())]);
    assert_eq!(Code::new("a // 2 # b", true).bare, "a // 2    ");
}
