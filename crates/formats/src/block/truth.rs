//! The words for a decision.

use std::collections::HashMap;

use super::prose::{is_phrase, words};
use super::text::Text;

fn meaning(word: &str) -> Option<bool> {
    match word {
        "truthy" | "truey" | "true" => Some(true),
        "falsy" | "falsey" | "false" => Some(false),
        _ => None,
    }
}

/// What an output such as `truthy` or `False` says.
pub(super) fn word(output: &str) -> Option<bool> {
    let output = output.trim_matches(['(', ')', '<', '>', '*']).to_lowercase();
    // What follows `truthy` can only be a remark, but `true` may start a sentence or a list.
    let first = output.split(' ').next().filter(|first| first.ends_with('y') && !output.contains(" or "));
    meaning(first.unwrap_or(&output))
}

/// What a heading such as `Truthy:` or `## Falsy test cases` says of the inputs below it.
pub(super) fn heading(line: &str) -> Option<bool> {
    const FILLERS: &str = "a all are be case cases example examples expected following for give here some input inputs instances must output \
        outputs result results return returns should test testcases tests that the these value values";
    let line = line
        .split_once(" (")
        .filter(|(_, rest)| rest.trim_end_matches(':').ends_with(')'))
        .map_or(line, |(start, _)| start);
    // A sentence that leads up to the inputs.
    if is_phrase(line) && line.ends_with(':') {
        let words = words(line);
        let mut meanings = words.iter().filter(|word| word.ends_with('y')).filter_map(|word| meaning(word));
        let is_hedged =
            words.iter().any(|word| ["not", "non", "if", "otherwise", "using"].contains(&&**word));
        if let Some(first) = meanings.next().filter(|_| !is_hedged) {
            return words
                .iter()
                .filter_map(|word| meaning(word))
                .all(|other| other == first)
                .then_some(first);
        }
    }
    if line.len() > 80
        || !line.chars().all(|c| c.is_alphabetic() || " \t#*_:/-=`".contains(c))
        || line.trim().contains("  ")
    {
        return None;
    }
    let mut words = words(line);
    words.retain(|word| !FILLERS.split(' ').any(|filler| filler == word));
    let is_jargon = |word: &&String| meaning(word).is_some() && word.ends_with('y');
    let is_plain = |word: &String| meaning(word).is_none() && !["not", "non", "if"].contains(&&**word);
    match (&words[..], words.iter().find(is_jargon)) {
        ([word], _) if meaning(word).is_some() => meaning(word),
        ([word] | [word, _], _)
            if word.ends_with("valid")
                && word.len() <= 7
                && line.contains(char::is_uppercase)
                && !line.contains(['-', '=', '\t']) =>
        {
            Some(word == "valid")
        }
        // Only a heading would say `truthy` in so few words.
        ([_, _] | [_, _, _], Some(word))
            if line.contains(char::is_uppercase)
                && words.iter().all(|other| other == word || is_plain(other))
                && !line.contains(['\t', '-', '='])
                && !line.trim_end_matches([':', '*']).contains(':') =>
        {
            meaning(word)
        }
        _ => None,
    }
}

/// The numbers of the lines of two headings such as `Prime` and `Not prime`.
pub(super) fn opposites(lines: &[Text]) -> Option<[usize; 2]> {
    let is_title = |line: &&Text| {
        let title = line.trim_matches([' ', '#', '*', ':']);
        (title.starts_with(char::is_uppercase) || line.ends_with(':'))
            && !title.contains("  ")
            && title.chars().all(|c| c.is_alphabetic() || " -".contains(c))
    };
    let mut titles = HashMap::new();
    lines.iter().filter(is_title).find_map(|line| {
        let words = words(line);
        if ["not", "non"].contains(&words.first()?.as_str()) {
            return Some([*titles.get(&words[1..])?, line.line()]);
        }
        titles.entry(words).or_insert(line.line());
        None
    })
}
