//! The words that questions use around their tests, and in place of values.

/// The runs of letters, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether a word is in a list that has spaces between its words.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// Whether a text has any word of such a list.
pub(super) fn mentions(text: &str, list: &str) -> bool {
    words(text).iter().any(|word| is_among(word, list))
}

/// Whether a text has more words than anything else, and starts with one unless it is long.
pub(super) fn is_wordy(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t', '#', '*', '_', '/', '(', '>', '-']);
    let is_word = |token: &&str| {
        let letters = token.trim_matches(|c: char| ".,:;!?()*_".contains(c));
        letters.starts_with(char::is_alphabetic)
            && letters.chars().all(|c| c.is_alphabetic() || "-'’/".contains(c))
    };
    let tokens = text.split_whitespace();
    text.starts_with(char::is_alphabetic) && 2 * tokens.clone().filter(is_word).count() > tokens.count()
}

/// Whether a text is mostly words, and more of them than a name or a value would have.
pub(super) fn is_phrase(text: &str) -> bool {
    text.split_whitespace().nth(3).is_some() && is_wordy(text)
}

/// Whether a text has a word of three letters, as a remark does and a formula seldom.
pub(super) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= 3)
}

/// Whether the words of a text are `empty`, `no output` or the like.
pub(super) fn names_nothing(text: &str) -> bool {
    let words = if text.len() < 30 && !text.contains(['"', '\'']) { words(text) } else { Vec::new() };
    let words: Vec<_> =
        words.iter().map(String::as_str).skip_while(|word| is_among(word, "the an")).collect();
    matches!(words[..], ["empty" | "nothing" | "blank"] | ["empty" | "blank", _] | ["no", "input" | "output"])
}

/// Whether a text stands for an empty one, as `(empty)` and `<empty string>` do.
pub(super) fn is_placeholder(text: &str) -> bool {
    let is_set_off =
        text.starts_with(['(', '<', '[', '*', '_', '{']) && text.ends_with([')', '>', ']', '*', '_', '}']);
    is_set_off && text.split(" or ").next().is_some_and(names_nothing) && !text.contains("> <")
}

/// Where a text names a part of itself in place of showing it, as `(space)` and `<any>` do.
pub(super) fn find_named_text(text: &str) -> Option<usize> {
    const NAMES: [&str; 8] =
        ["space", "newline", "tab", "null byte", "empty string", "empty", "anything", "any"];
    let is_name = |rest: &str| {
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(' ');
        let after = NAMES.iter().find_map(|name| rest.strip_prefix(name));
        after.is_some_and(|after| after.trim_start_matches('s').starts_with([')', '>', ']', '}']))
    };
    text.match_indices(['(', '<', '[', '{']).map(|(at, _)| at).find(|at| is_name(&text[at + 1..]))
}

/// Whether an output says that any result is allowed, or that the result is given elsewhere.
pub(super) fn waives(output: &str) -> bool {
    const PHRASES: &str = "not specified|undefined behavio|r undefined|not need to|n't need to|not have to|n't have to|\
        don't care|pastebin|omitted";
    let output = output.to_lowercase();
    let first = output.trim_start_matches(['(', '<']).split([' ', ')', '>']).next().unwrap_or_default();
    PHRASES.split('|').any(|phrase| output.contains(phrase))
        || is_among(first, "irrelevant unspecified anything whatever")
}

/// What a usual word for true or false means, such as `True`, `falsy` or `yes`.
pub fn truth_word(text: &str) -> Option<bool> {
    let word = text.trim_matches(['(', ')', '<', '>', '*', '.', '!']);
    let is_in = |list: &str| list.split(' ').any(|other| other.eq_ignore_ascii_case(word));
    let meanings = [(true, "true truthy truey yes"), (false, "false falsy falsey no")];
    meanings.into_iter().find(|(_, list)| is_in(list)).map(|(truth, _)| truth)
}

/// Whether a text is `truthy` or `falsy`, which no answer is meant to print.
pub(super) fn is_jargon(text: &str) -> bool {
    truth_word(text).is_some() && text.trim_end_matches([')', '>', '*', '.']).ends_with(['y', 'Y'])
}

/// The `x` of `not x`, `non-x` or `unx`, in lower case.
pub(super) fn negated(text: &str) -> Option<&str> {
    let rest = ["not a ", "not an ", "not ", "non-", "non ", "non", "un"]
        .iter()
        .find_map(|it| text.strip_prefix(it));
    rest.or(text.strip_prefix("in").filter(|rest| rest.starts_with("valid") || rest.starts_with("correct")))
}
