//! The lines of a block, and what each looks like by itself.

use std::ops::{Deref, Range};

use niblick_text::{Error, Lines, MAX_BYTES};

use super::text::{Text, arrows, mask};
use super::words::{is_among, is_wordy, words};

/// What a line looks like. Only a layout can tell whether words are prose or a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Blank,
    /// The fence of a block of code.
    Fence,
    /// Dashes, a table's border, or the dots that stand for more tests.
    Rule,
    /// `// why` or `# why`.
    Comment,
    /// A title such as `Example 2`, or words that end in a colon.
    Heading,
    /// A sentence, an aside in brackets, or a web address.
    Sentence,
    /// More words than anything else.
    Words,
    Data,
}

/// A line, or several where a list runs on.
pub(super) struct Line {
    pub text: Text,
    /// The text with its values hidden.
    pub masked: String,
    pub kind: Kind,
}

impl Deref for Line {
    type Target = Text;

    fn deref(&self) -> &Text {
        &self.text
    }
}

impl Line {
    fn new(text: Text) -> Self {
        Self { masked: mask(&text), kind: kind(text.trim()), text }
    }

    /// Whether it is blank, a fence or a rule.
    pub fn is_frame(&self) -> bool {
        self.kind <= Kind::Rule
    }

    /// Whether it is prose, unless it has a plain sign of being a test.
    pub fn is_prose(&self) -> bool {
        self.kind <= Kind::Sentence || self.kind == Kind::Words && self.split_whitespace().nth(3).is_some()
    }

    pub fn numbers(&self) -> Range<usize> {
        self.line()..self.line() + self.lines().count()
    }
}

/// The lines without trailing spaces or bullets, and with the odd spaces of web pages made plain.
pub(super) fn read(block: &str) -> Result<Vec<Line>, Error> {
    let mut cursor = Lines::new(block);
    let mut texts: Vec<Text> = Vec::new();
    let mut open = 0;
    while let Some(line) = cursor.next_line()? {
        if line.raw().len() > MAX_BYTES {
            return Err(Error::new(line.number(), 1, "a line may take at most 16 MiB"));
        }
        let text =
            String::from_utf8_lossy(line.raw()).replace('\u{a0}', " ").replace(['\u{feff}', '\u{200b}'], "");
        let text = text.trim_end();
        match texts.last_mut() {
            Some(above) if open > 0 && runs_on(above, text) => above.push_line(text),
            _ => {
                open = 0;
                texts.push(Text::new(line.number(), text));
            }
        }
        open += mask(text)
            .bytes()
            .map(|c| isize::from(b"([{".contains(&c)) - isize::from(b")]}".contains(&c)))
            .sum::<isize>();
    }
    let mut lines: Vec<Line> = texts.into_iter().map(Line::new).collect();
    remove_bullets(&mut lines);
    Ok(lines)
}

/// Whether a line goes on with the list that is open above it.
fn runs_on(above: &str, line: &str) -> bool {
    let last = above.rsplit('\n').next().unwrap_or(above);
    let start = line.trim_start();
    let is_broken = last.ends_with(',')
        || last.ends_with(['[', '{']) && line.starts_with([' ', '\t', '[', '"'])
        || start.starts_with([']', '}', ',']) && last.contains(|c: char| c.is_alphanumeric())
        || last.ends_with(']') && line.starts_with(' ') && start.starts_with('[');
    is_broken && !start.is_empty() && (arrows(last).is_empty() || arrows(line).is_empty())
}

/// Takes off `- ` or `1. `, if every line of values has it.
fn remove_bullets(lines: &mut [Line]) {
    let mut found = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_frame()) {
        let numbers = [". ", ") "].map(|end| format!("{}{end}", found.len() + 1));
        let mut bullets = ["- ", "* ", "• ", &numbers[0], &numbers[1]].into_iter();
        match bullets.find(|bullet| line.trim_start().starts_with(bullet)) {
            Some(bullet) => found.push((index, line.indent() + bullet.len())),
            None if line.kind == Kind::Data && (line.contains(char::is_numeric) || !found.is_empty()) => {
                return;
            }
            None if line.kind == Kind::Words && !line.is_prose() && line.contains(':') => return,
            None => {}
        }
    }
    for &(index, start) in found.iter().filter(|_| found.len() > 1) {
        lines[index] = Line::new(lines[index].after(start).without_backticks());
    }
}

fn kind(line: &str) -> Kind {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-+ ".contains(c));
    let is_stroke = |c: char| "-=_*─━═—–".contains(c);
    let is_joint = |c: char| "+|: \t".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    let comment = line.strip_prefix("//").or(line.strip_prefix('#').map(|rest| rest.trim_start_matches('#')));
    if line.is_empty() {
        Kind::Blank
    } else if (line.starts_with("```") || line.starts_with("~~~"))
        && is_name(line.trim_start_matches(['`', '~']))
    {
        Kind::Fence
    } else if line.chars().all(|c| is_stroke(c) || is_joint(c)) && line.matches(is_stroke).count() >= 2
        || line.split_whitespace().all(|word| is_among(word, "| // ... … ⋮ etc etc."))
    {
        Kind::Rule
    } else if comment.is_some_and(|rest| {
        rest.starts_with(' ') && !rest.starts_with("  ") && rest.contains(char::is_alphanumeric)
    }) || line.starts_with("<!--") && line.ends_with("-->")
    {
        Kind::Comment
    } else if !line.contains(char::is_alphabetic) {
        Kind::Data
    } else if is_heading(line) {
        Kind::Heading
    } else if is_sentence(line) {
        Kind::Sentence
    } else if is_wordy(line) {
        Kind::Words
    } else {
        Kind::Data
    }
}

fn is_heading(line: &str) -> bool {
    const NOUNS: &str = "test tests testcase testcases case cases example examples samples";
    let is_title = || {
        let words = words(line);
        words.iter().any(|word| is_among(word, NOUNS))
            && words.iter().all(|word| {
                is_among(word, NOUNS) || is_among(word, "some more edge sample larger extra and a few")
            })
            && (line.contains(char::is_uppercase) || line.contains(char::is_numeric) && words[0] != "test")
            && !line.contains("  ")
    };
    line.chars().all(|c| c.is_alphanumeric() || " #*_:./".contains(c)) && is_title()
        || line.trim_end_matches([':', ')']).ends_with("-indexed") && !line.contains(' ')
        || line.trim_end_matches(['*', '_']).ends_with(':')
            && is_wordy(line.trim_start_matches(|c: char| c.is_ascii_digit() || "#(). ".contains(c)))
}

fn is_sentence(line: &str) -> bool {
    let inner = line.trim_matches(['*', '_', '(', ')']);
    let count = inner.split_whitespace().count();
    let is_aside = line.starts_with('(') && line.ends_with(')') && !inner.contains(')') && count >= 3;
    let has_stop = inner.starts_with(char::is_uppercase) && inner.ends_with(['.', '!', '?']) && count >= 3;
    (is_aside || has_stop)
        && !line.contains("   ")
        && is_wordy(inner.trim_start_matches(|c: char| c.is_numeric() || c == ' '))
        || inner.starts_with("OEIS ")
        || (inner.starts_with("http://") || inner.starts_with("https://")) && count == 1
}
