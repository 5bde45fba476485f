//! The layout of inputs in groups, under `Truthy` and `Falsy`.

use std::collections::HashMap;

use super::candidate::{Candidate, Refusal, Remedy};
use super::line::{Kind, Line};
use super::text::{find_remark, mask, most};
use super::words::{has_word, is_among, is_jargon, mentions, negated, truth_word, words};
use super::{Options, inputs};
use crate::literal;

/// What a heading such as `Truthy:` or `## Falsy test cases` says of the inputs below it.
pub(super) fn heading(line: &Line) -> Option<bool> {
    const FILLERS: &str = "a all are be case cases example examples expected following for give here some input inputs \
        instances must of output outputs result results return returns should test testcases tests that the these value values";
    let title = line.split_once(" (").map_or(&***line, |(title, _)| title).trim();
    let has_colon = line.trim_end_matches('*').ends_with(':');
    let is_plain = title
        .chars()
        .all(|c| c.is_alphabetic() || " #*_:/`".contains(c) || c == '-' && title.starts_with(['T', 'F']))
        && !title.contains("  ");
    if line.kind == Kind::Data && !is_plain
        || line.is_frame()
        || !is_plain && !has_colon
        || mentions(title, "not non if otherwise using")
    {
        return None;
    }
    let mut words = words(title);
    words.retain(|word| !is_among(word, FILLERS));
    let meaning =
        |word: &String| truth_word(word).or(is_among(word, "valid invalid").then(|| word == "valid"));
    let truth = words.iter().find_map(meaning)?;
    let is_marked = has_colon || title.contains(char::is_uppercase);
    let most_words = match words.iter().any(|word| is_jargon(word)) {
        true if has_colon => usize::MAX,
        true => {
            if is_marked {
                3
            } else {
                1
            }
        }
        false if title.starts_with("True - ") || title.starts_with("False - ") => 3,
        false if has_colon || is_marked && words[0].ends_with("valid") => 2,
        false => usize::from(is_marked),
    };
    (words.len() <= most_words && words.iter().filter_map(meaning).all(|other| other == truth))
        .then_some(truth)
}

/// The numbers of the lines of two headings such as `Not prime` and `Prime`.
fn opposites(lines: &[Line]) -> Option<[usize; 2]> {
    let is_title = |line: &&Line| {
        let title = line.trim_matches([' ', '#', '*', ':']);
        let is_marked =
            line.ends_with(':') || title.starts_with(char::is_uppercase) && !title.starts_with("Un");
        is_marked && title.chars().all(|c| c.is_alphabetic() || " -".contains(c)) && !title.contains("  ")
    };
    let titles: HashMap<_, _> =
        lines.iter().rev().filter(is_title).map(|line| (words(line).join(" "), line.line())).collect();
    titles.iter().filter_map(|(title, &no)| Some([no, *titles.get(negated(title)?)?])).min()
}

pub(super) fn propose<'a>(lines: &'a [Line], options: &Options) -> Option<Candidate<'a>> {
    let opposites = opposites(lines);
    let meaning = |line: &Line| match opposites {
        Some([no, yes]) if [no, yes].contains(&line.line()) => Some(line.line() == yes),
        _ => heading(line),
    };
    let meanings: Vec<_> = lines.iter().map(meaning).collect();
    let start = meanings.iter().position(Option::is_some)?;
    let has_both = meanings.contains(&Some(true)) && meanings.contains(&Some(false));
    let body = || {
        lines
            .iter()
            .zip(&meanings)
            .skip(start)
            .filter(|(line, meaning)| meaning.is_none() && line.kind > Kind::Heading)
            .map(|it| it.0)
    };
    let are_values = !options.text
        && most(body().filter(|line| line.kind != Kind::Sentence), |line| inputs::is_value(&line.after(0)));
    let are_phrases =
        !are_values && body().filter(|line| line.kind != Kind::Data && line.trim().contains(' ')).count() > 2;

    let mut candidate = Candidate::new("the inputs are in truthy and falsy groups", 0);
    lines[..start]
        .iter()
        .for_each(|line| candidate.pass(line, "expected `Truthy` or `Falsy` above this input"));
    let mut groups: Vec<(&Line, bool, Vec<&Line>)> = Vec::new();
    let mut prose: Option<&Line> = None;
    for (line, meaning) in lines.iter().zip(&meanings).skip(start) {
        let is_prose = match line.kind {
            Kind::Blank | Kind::Fence => true,
            Kind::Rule | Kind::Comment if are_values => true,
            Kind::Data | Kind::Rule => false,
            _ => {
                line.trim().contains(' ') && !are_phrases && (are_values || line.is_prose())
                    || are_values && line.is_prose()
            }
        };
        match (meaning, groups.last_mut()) {
            (None, Some((_, _, inputs))) if !is_prose => {
                inputs.push(line);
                // The words may be a heading of the other group.
                if let Some(words) =
                    prose.take().filter(|it| !has_both || mentions(it, "truthy falsy falsey true false not"))
                {
                    candidate.note_ambiguity(words, "expected `Truthy` or `Falsy` as a heading");
                }
                continue;
            }
            (Some(truth), _) => {
                groups.push((line, *truth, Vec::new()));
                prose = None;
            }
            _ if line.kind > Kind::Comment => prose = Some(line),
            _ => {}
        }
        if meaning.is_some() { candidate.skip_marked(line) } else { candidate.skip(line) }
    }
    for (heading, truth, inputs) in &groups {
        if inputs.is_empty() {
            candidate.fail(heading, "expected inputs below this heading");
        }
        for line in inputs {
            let is_remark = |&(at, mark): &(usize, &str)| {
                has_word(&line[at..]) && (mark == "//" || line[..at].ends_with("  "))
            };
            let end = find_remark(line)
                .filter(is_remark)
                .filter(|_| !options.text)
                .map_or(line.len(), |(at, _)| at);
            candidate.push(line.cut(0..end), line.with(if *truth { "truthy" } else { "falsy" }));
        }
    }
    if !options.text {
        find_ambiguous_lines(&mut candidate, &groups.iter().map(|group| &group.2[..]).collect::<Vec<_>>());
    }
    // A heading for each input is more likely its output.
    (groups.len() < 4 || candidate.entries.len() >= 2 * groups.len() && groups.len() < 8).then_some(candidate)
}

/// Marks groups as ambiguous if a line may hold several inputs, or only a part of one.
fn find_ambiguous_lines(candidate: &mut Candidate, groups: &[&[&Line]]) {
    let is_long_list = |line: &&Line| {
        literal::parse_all(line).is_ok_and(|items| items.len() > 3) || mask(line).matches(',').count() > 2
    };
    let is_list = |lines: &&&[&Line]| {
        !lines.is_empty() && lines.iter().all(is_long_list) && (lines.len() == 1 || lines[0].ends_with(','))
    };
    if let Some(lines) =
        groups.iter().find(is_list).filter(|_| groups.iter().all(|lines| lines.len() < 3 || is_list(&lines)))
    {
        let error = lines[0].error(0, "this may be one input or many: put each input on a line of its own");
        candidate.ambiguity.get_or_insert(Refusal::with(error, Remedy::Text));
    }
    let paragraphs: Vec<_> = groups
        .iter()
        .flat_map(|lines| lines.chunk_by(|above, below| above.numbers().end == below.line()))
        .collect();
    let is_whole = |line: &&Line| literal::parse(line).is_ok() && line.contains(['[', '"', '(']);
    if paragraphs.len() > groups.len()
        && most(&paragraphs, |lines| lines.len() > 1 && !lines.iter().all(is_whole))
    {
        let message = "an input may be a line or a paragraph here: remove the blank lines, or write each test with `Input:` and `Output:`";
        candidate.note_ambiguity(paragraphs[0][0], message);
    }
}
