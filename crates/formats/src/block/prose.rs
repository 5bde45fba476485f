//! Telling a question's own words from its tests.

use super::text::mask;

/// The runs of letters, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-+ ".contains(c));
    ["```", "~~~"].iter().any(|fence| line.starts_with(fence) && is_name(line.trim_start_matches(['`', '~'])))
}

/// A rule of dashes, a table's border, or the dots that stand for more tests.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=_*─━═—–".contains(c);
    let is_joint = |c: char| "+|: \t".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().filter(|&c| is_stroke(c)).count() >= 2 && line.chars().all(|c| is_stroke(c) || is_joint(c))
        || matches!(line.trim(), "|" | "etc" | "etc.")
        || !line.is_empty() && line.split_whitespace().all(|dots| matches!(dots, "..." | "…" | "⋮"))
}

/// Whether a line starts with a word, and has more words than anything else.
pub(super) fn is_wordy(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '#', '*', '_', '/', '(', '>', '-']);
    let is_word = |token: &&str| {
        let letters = token.trim_matches(|c: char| ".,:;!?()*_".contains(c));
        !letters.is_empty() && letters.chars().all(|c| c.is_alphabetic() || "-'’/".contains(c))
    };
    let tokens = line.split_whitespace();
    line.starts_with(char::is_alphabetic) && 2 * tokens.clone().filter(is_word).count() > tokens.count()
}

/// Whether a text is mostly words, and more of them than a name or a value would have.
pub(super) fn is_phrase(text: &str) -> bool {
    is_wordy(text) && text.split_whitespace().count() > 3
}

/// Whether a line says how the tests below it are written.
pub(super) fn is_legend(line: &str) -> bool {
    let aside = line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let line = line.trim_start_matches([' ', '(', '#', '*']).to_lowercase();
    aside.is_some_and(|aside| {
        (aside.starts_with(char::is_uppercase) && is_phrase(aside)
            || aside.contains("-indexed")
            || aside.ends_with(" indexing"))
            && !aside.contains(')')
    }) || line.starts_with("format: ")
        || line.starts_with(char::is_alphabetic) && line.contains("the format ")
        || line.contains(" input and output")
}

/// Whether a line is a note, or only points elsewhere.
pub(super) fn is_reference(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '(']);
    ["OEIS ", "Note: ", "Notes: ", "Note that ", "NB "].iter().any(|start| line.starts_with(start))
        || (line.starts_with("http://") || line.starts_with("https://")) && !line.contains(' ')
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let after = line.strip_prefix("//").or(line.strip_prefix('#').map(|rest| rest.trim_start_matches('#')));
    after.is_some_and(|after| {
        after.starts_with(' ') && !after.starts_with("  ") && after.contains(char::is_alphanumeric)
    }) || line.starts_with("<!--") && line.ends_with("-->")
}

/// A title such as `Test cases` or `Example 2`, or words that end in a colon.
pub(super) fn is_heading(line: &str) -> bool {
    const NOUNS: [&str; 9] =
        ["test", "tests", "testcase", "testcases", "case", "cases", "example", "examples", "samples"];
    const MODIFIERS: [&str; 9] = ["some", "more", "edge", "sample", "larger", "extra", "and", "a", "few"];
    let words = words(line);
    let is_among = |list: &[&str], word: &String| list.contains(&word.as_str());
    let is_title = words.iter().any(|word| is_among(&NOUNS, word))
        && words.iter().all(|word| is_among(&NOUNS, word) || is_among(&MODIFIERS, word))
        && (line.contains(char::is_uppercase) || line.contains(char::is_numeric) && words[0] != "test")
        && line.chars().all(|c| c.is_alphanumeric() || " #*_:./".contains(c))
        && !line.trim().contains("  ");
    is_title
        || line.trim_end_matches([':', ')']).ends_with("-indexed") && !line.contains(' ')
        || line.trim_end_matches(['*', '_']).ends_with(':')
            && is_wordy(line.trim_start_matches(|c: char| c.is_ascii_digit() || "#(). ".contains(c)))
}

/// A line with a capital letter, a few words and a full stop.
pub(super) fn is_sentence(line: &str) -> bool {
    let line = line.trim().trim_matches(['*', '_', '(', ')']);
    line.starts_with(char::is_uppercase)
        && line.ends_with(['.', '!', '?'])
        && line.split_whitespace().count() >= 3
        && is_wordy(line)
}

/// Whether a text stands for an empty one, as `(empty)` and `<empty string>` do.
pub(super) fn is_placeholder(text: &str) -> bool {
    let is_set_off =
        text.starts_with(['(', '<', '[', '*', '_', '{']) && text.ends_with([')', '>', ']', '*', '_', '}']);
    is_set_off && text.split(" or ").next().is_some_and(names_nothing) && !text.contains("> <")
}

/// Whether the words of a text are `empty`, `no output` or the like.
pub(super) fn names_nothing(text: &str) -> bool {
    let words = if text.len() < 30 && !text.contains(['"', '\'']) { words(text) } else { Vec::new() };
    let words: Vec<_> =
        words.iter().map(String::as_str).skip_while(|&word| word == "the" || word == "an").collect();
    matches!(words[..], ["empty" | "nothing" | "blank"] | ["empty" | "blank", _] | ["no", "input" | "output"])
}

/// Where a text names a part of itself in place of showing it, as `(space)` and `<empty string>` do.
pub(super) fn find_named_text(text: &str) -> Option<usize> {
    const NAMES: [&str; 6] = ["space", "newline", "tab", "null byte", "empty string", "empty"];
    let is_name = |rest: &str| {
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(' ');
        let after = NAMES.iter().find_map(|name| rest.strip_prefix(name));
        after.is_some_and(|after| after.trim_start_matches('s').starts_with([')', '>', ']', '}']))
    };
    text.match_indices(['(', '<', '[', '{']).map(|(at, _)| at).find(|at| is_name(&text[at + 1..]))
}

/// Where something that may be a remark starts, and the mark that opens it.
pub(super) fn find_remark(text: &str) -> Option<(usize, &'static str)> {
    const MARKS: [&str; 11] = ["* ", "//", "#", "/*", "<-", "←", "<=", "-- ", "; ", "(", "because "];
    let masked = mask(text);
    let bracket =
        masked.strip_suffix('.').unwrap_or(&masked).strip_suffix(')').and_then(|rest| rest.rfind('('));
    let indent = text.len() - text.trim_start().len();
    let mut starts = masked.match_indices([' ', '\t']).map(|(at, _)| at + 1).filter(|&at| at > indent);
    starts.find_map(|at| {
        let mark = MARKS.into_iter().find(|mark| masked[at..].starts_with(mark))?;
        (mark != "(" || bracket == Some(at)).then_some((at, mark))
    })
}

/// Whether a text has a word of three letters, as a remark does and a formula seldom.
pub(super) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= 3)
}

/// Whether a line is prose whatever the tests around it are.
pub(super) fn is_prose(line: &str) -> bool {
    is_heading(line)
        || is_comment(line)
        || (is_sentence(line) || is_reference(line)) && !line.trim().contains("   ")
}

/// Whether an output says that the test is free to go any way, or that it is given elsewhere.
pub(super) fn waives(output: &str) -> bool {
    const PHRASES: [&str; 11] = [
        "not specified",
        "undefined behavio",
        "behavior undefined",
        "behaviour undefined",
        "not need to",
        "n't need to",
        "not have to",
        "n't have to",
        "don't care",
        "pastebin",
        "omitted",
    ];
    let output = output.to_lowercase();
    let first = output.trim_start_matches(['(', '<']).split([' ', ')', '>']).next();
    PHRASES.iter().any(|phrase| output.contains(phrase))
        || matches!(first, Some("irrelevant" | "unspecified" | "anything" | "whatever"))
}
