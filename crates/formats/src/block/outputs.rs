//! Gives the outputs of a block their meaning: what is a remark, and what a choice.

use super::draft::{Draft, Layout, Refusal};
use super::prose::{
    find_named_text, find_remark, has_word, is_phrase, is_placeholder, is_wordy, names_nothing, waives, words,
};
use super::test::Expected;
use super::text::{Text, is_in_thousands, is_literals, mask, most, quote, without_names};
use super::truth;
use crate::literal::{self, Literal, Number};

/// Words that lead up to an output.
const VERBS: [&str; 6] = ["yields", "gives", "returns", "prints", "outputs", "becomes"];

/// Skips the tests that have words such as `undefined behaviour` where the others have values.
pub(super) fn skip_waived(layout: &mut Layout) {
    let is_waived = |draft: &Draft| {
        !is_literals(&draft.output)
            && waives(&draft.output[..find_remark(&draft.output).map_or(draft.output.len(), |(at, _)| at)])
    };
    if most(&layout.drafts, |draft| !is_wordy(&draft.output) || is_value(&draft.output) || is_waived(draft)) {
        let waived = layout.drafts.extract_if(.., |draft| is_waived(draft));
        layout.skipped.extend(waived.map(|draft| draft.output.line()));
    }
}

pub(super) fn read(drafts: &[Draft], notes: &mut Vec<String>) -> Result<Vec<Expected>, Refusal> {
    let outputs = without_marks(without_framing(without_remarks(drafts, notes))?, drafts);
    let is_decision = outputs.iter().any(|output| truth::word(output).is_some() && !is_literals(output));
    let are_integers =
        outputs.iter().all(|output| is_in_thousands(output) || Number::parse(output).is_some());
    let style = Style::of(&outputs);
    // If every output lost a name or something in brackets, no other test shows that this was right.
    let is_cut = |(output, draft): (&Text, &Draft)| {
        let whole = draft.output.without_backticks();
        output.len() < whole.len()
            && (whole.ends_with(')') && !whole.contains("  ") || whole.ends_with(&**output))
    };
    let allows_whole = outputs.iter().zip(drafts).all(is_cut);
    let expected = |(output, draft): (&Text, &Draft)| {
        if let Some(truth) = truth::word(output).filter(|_| is_decision) {
            return Ok(Expected::Truth(truth));
        }
        if let Some(choices) = sides(output) {
            return Ok(Expected::Outputs(choices));
        }
        let mut choices = style.choices(output, draft);
        for choice in &choices {
            style.check(&output.with(choice))?;
        }
        if choices.len() > 1 && choices.iter().any(|choice| is_dots(choice)) {
            return Err(output
                .error(0, "these choices are cut short: write them out, or use a checker")
                .into());
        }
        if is_placeholder(output) {
            choices = vec![String::new()];
        } else if (style.are_literals || choices.len() > 1)
            && choices.iter().any(|choice| names_nothing(choice))
        {
            choices.insert(0, String::new());
        } else if are_integers && output.contains(',') {
            choices.push(output.replace(',', ""));
        } else if let Some(list) = unwrapped(output) {
            choices.insert(0, list.into());
        }
        if allows_whole {
            choices.push(draft.output.to_string());
        }
        Ok(Expected::Outputs(choices))
    };
    outputs.iter().zip(drafts).map(expected).collect()
}

/// Takes off what stands around every output: a name or a verb before it, or a comma after it.
fn without_framing(mut outputs: Vec<Text>) -> Result<Vec<Text>, Refusal> {
    let is_remark = |output: &&Text| {
        (output.starts_with("# ") || output.starts_with("//")) && is_wordy(output) && has_word(output)
    };
    if let Some(remark) = outputs.iter().find(is_remark) {
        return Err(remark.error(0, "expected an output before this remark").into());
    }
    // In `4 [1, 2, 4]` the list may be there only to explain the number.
    let has_list = |output: &Text| {
        output.split_once(" [").is_some_and(|(number, _)| Number::parse(number.trim()).is_some())
            && count(output) == Some(2)
    };
    if outputs.iter().all(has_list) {
        let message =
            "cannot tell whether the list is a remark: put `//` before it, or a comma if it is output";
        return Err(outputs[0].error(0, message).into());
    }
    let has_words = |output: &Text| {
        output
            .split_once(": ")
            .is_some_and(|(value, words)| is_literals(value) && is_wordy(words) && words.contains(' '))
    };
    if outputs.iter().all(has_words) {
        let message =
            "cannot tell whether the words are a remark: put `//` before them, or the output in quotes";
        return Err(outputs[0].error(0, message).into());
    }
    let unnamed: Vec<Text> = outputs.iter().map(|output| without_names(output).after(0)).collect();
    let had_name = |(value, output): (&Text, &Text)| is_literals(value) && value.len() < output.trim().len();
    if unnamed.iter().zip(&outputs).all(had_name) {
        outputs = unnamed;
    }
    if let [others @ .., _] = &outputs[..]
        && !others.is_empty()
        && others.iter().all(|output| output.ends_with([',', ';']) && is_literals(output))
    {
        outputs = outputs.iter().map(|output| output.with(output.trim_end_matches([',', ';']))).collect();
    }
    let after_verb = |output: &Text| {
        let (verb, _) = output.split_once(' ')?;
        VERBS.contains(&&*verb.to_lowercase()).then(|| output.after(verb.len()))
    };
    let Some(values) = outputs.iter().map(after_verb).collect::<Option<Vec<_>>>() else { return Ok(outputs) };
    match values.iter().find(|value| !is_value(&value.with(value.trim_end_matches('.')))) {
        Some(value) => {
            Err(value.error(0, "cannot tell which of these words are the output: put it in quotes").into())
        }
        None => Ok(values),
    }
}

/// `[1, 2]` for `set([1, 2])`, as an interpreter prints it.
fn unwrapped(output: &str) -> Option<&str> {
    let (name, list) = output.strip_suffix(')')?.split_once('(')?;
    (["set", "list", "tuple", "array"].contains(&name) && count(list) == Some(1)).then_some(list)
}

fn count(text: &str) -> Option<usize> {
    literal::parse_all(text).ok().map(|items| items.len())
}

fn without_remarks(drafts: &[Draft], notes: &mut Vec<String>) -> Vec<Text> {
    let found: Vec<_> = drafts
        .iter()
        .map(|draft| find_remark(&draft.output).filter(|&(at, _)| !draft.output[at..].contains('\n')))
        .collect();
    let head = |draft: &Draft, at: usize| {
        draft.output.slice(0..draft.output[..at].trim_end().len()).without_backticks()
    };
    let plain: Vec<&Text> = drafts
        .iter()
        .zip(&found)
        .filter(|(_, found)| found.is_none())
        .map(|(draft, _)| &draft.output)
        .collect();
    let are_single = !plain.is_empty() && plain.iter().all(|output| count(output) == Some(1));
    let are_values = plain.is_empty() || most(&plain, |output| is_value(&output.without_backticks()));
    let marks_in_plain: Vec<char> =
        "/#<←-;(*".chars().filter(|&mark| plain.iter().any(|output| output.contains(mark))).collect();

    let has_value_before_remark = drafts
        .iter()
        .zip(&found)
        .any(|(draft, found)| found.is_some_and(|(at, _)| count(&head(draft, at)) == Some(1)));

    let mut outputs = Vec::new();
    let mut remarks = 0;
    for (draft, found) in drafts.iter().zip(found) {
        let output = &draft.output;
        if let Some((at, "(")) = found
            && output[at..].starts_with("(or ")
            && output[at + 4..].split(' ').count() <= head(draft, at).split(' ').count()
        {
            outputs.push(output.with(format!(
                "{} {}",
                &*head(draft, at),
                output[at + 1..].trim_end_matches([')', '.'])
            )));
            continue;
        }
        let is_remark = |&(at, mark): &(usize, &str)| {
            let head = head(draft, at);
            if is_literals(output) {
                // `2 (1.5)` is a remark among numbers, and `(1, 2) (3, 4)` is never one.
                let is_lone = literal::parse(output[at + 1..].trim_end_matches(')')).is_ok()
                    || truth::word(&head).is_some();
                return (are_single || plain.is_empty() && is_lone)
                    && count(&head) == Some(1)
                    && !head.ends_with([')', ',']);
            }
            let is_in_input = draft.inputs.iter().any(|input| match mark {
                "(" => input.starts_with('(') || input.contains(" ("),
                _ => mask(input).contains(mark) || !is_literals(input) && input.contains(mark),
            });
            let is_in_outputs = mark.trim().len() == 1 && mark.starts_with(&marks_in_plain[..]);
            let is_set_off = output[..at].ends_with("  ")
                || mark == "//"
                || mark == "<-"
                || mark == "(" && is_phrase(&output[at..]);
            let is_shown = !is_in_outputs && (!plain.is_empty() || has_value_before_remark);
            let ends_in_sign = head.ends_with(['+', '-', '*', '/', '^', '|', '&', '=']);
            let is_words = has_word(&output[at..]) && !output.contains('\n');
            are_values && is_value(&head) && (!["<=", "* "].contains(&mark) || is_words)
                || !is_in_input
                    && is_set_off
                    && output[at..].contains(char::is_alphabetic)
                    && !output.contains('\n')
                || !is_in_input
                    && is_shown
                    && !ends_in_sign
                    && (is_words || mark == "(" && !output[..at].trim().contains([' ', '\n']))
        };
        let remark = found.filter(is_remark);
        remarks += usize::from(remark.is_some());
        outputs.push(remark.map_or_else(|| output.without_backticks(), |(at, _)| head(draft, at)));
    }
    if remarks == 0 && plain.is_empty() {
        notes.push("nothing is a remark, since every output has the like".into());
    }
    if remarks > 0 {
        notes.push(format!("{remarks} {} left out", if remarks == 1 { "remark" } else { "remarks" }));
    }
    outputs
}

/// Takes off the dots of `3.14...`, a full stop after a literal, and a footnote's star where nothing else has a star.
fn without_marks(outputs: Vec<Text>, drafts: &[Draft]) -> Vec<Text> {
    let is_starred =
        |output: &&Text| output.strip_suffix('*').is_some_and(|rest| rest.ends_with(char::is_numeric));
    let mut others =
        drafts.iter().flat_map(|draft| &draft.inputs).chain(outputs.iter().filter(|it| !is_starred(it)));
    let has_footnotes =
        !most(&outputs, |output| is_starred(&output)) && !others.any(|text| text.contains('*'));
    let plain = |output: &Text| match output.strip_suffix("...").or(output.strip_suffix('…')) {
        Some(digits) if Number::parse(digits).is_some_and(|number| !number.is_integer()) => {
            output.with(digits)
        }
        None if !is_literals(output)
            && output.strip_suffix('.').is_some_and(is_literals)
            && output.len() > 1 =>
        {
            output.slice(0..output.len() - 1)
        }
        _ if has_footnotes => output.with(output.trim_end_matches('*')),
        _ => output.clone(),
    };
    outputs.iter().map(plain).collect()
}

/// The outputs that `3/4 = 0.75` or `≈ 0.75` allows: its result, its other sides and the whole.
fn sides(output: &str) -> Option<Vec<String>> {
    let sides: Vec<&str> = output.rsplit(['=', '≈', '~']).map(str::trim).collect();
    let is_sum = |side: &&str| !side.contains(char::is_alphabetic) && !side.ends_with(['<', '>', '!']);
    let is_equation =
        sides.len() > 1 && !output.contains("==") && !output.contains('\n') && sides[1..].iter().all(is_sum);
    let choices = sides.iter().chain([&output]).filter(|side| !side.is_empty()).map(|side| side.to_string());
    (is_equation
        && Number::parse(sides[0]).is_some()
        && (output.contains(" = ")
            || output.contains('≈')
            || output.starts_with('~') && output.contains('.')))
    .then(|| choices.collect())
}

/// The choices of an output in which `or` has a line to itself, or starts every line but the first.
fn choices_by_line(output: &str) -> Option<Vec<String>> {
    let lines: Vec<&str> = output.lines().collect();
    let is_or = |line: &&str| line.trim().eq_ignore_ascii_case("or");
    if lines.iter().any(is_or) {
        return Some(
            lines.split(is_or).map(|lines| lines.join("\n").trim_matches('\n').to_owned()).collect(),
        );
    }
    let [first, rest @ ..] = &lines[..] else { return None };
    let after_or = |line: &&str| {
        let (word, choice) = line.trim().split_once(' ')?;
        is_or(&word).then(|| choice.trim().to_owned())
    };
    let choices = [Some(first.to_string())].into_iter().chain(rest.iter().map(after_or));
    choices.collect::<Option<_>>().filter(|_| !rest.is_empty())
}

/// The parts of `A or B`.
fn parts(text: &str) -> Vec<&str> {
    let masked = mask(text).to_ascii_lowercase();
    let mut start = if masked.starts_with("either ") { "either ".len() } else { 0 };
    let mut parts = Vec::new();
    for (at, or) in masked.match_indices(" or ").chain([(text.len(), "")]) {
        parts.push(text[start.min(at)..at].trim().trim_end_matches(',').trim_matches('`'));
        start = at + or.len();
    }
    parts
}

/// Whether a text is literals, a choice of them, or a word for a decision or for nothing.
fn is_value(text: &Text) -> bool {
    is_literals(&without_names(text))
        || parts(text)
            .iter()
            .all(|part| is_literals(part) || truth::word(part).is_some() || is_placeholder(part))
}

/// What the outputs of a block have in common.
struct Style {
    are_literals: bool,
    /// No literal output is a list without brackets.
    are_single: bool,
    are_strings: bool,
    /// The most words in an output that has no `or`.
    longest: usize,
}

impl Style {
    fn of(outputs: &[Text]) -> Self {
        let plain = || outputs.iter().filter(|output| parts(output).len() == 1);
        Self {
            are_literals: !most(outputs.iter().filter(|output| !output.is_empty()), |output| {
                !is_value(output)
            }),
            are_single: plain().next().is_some()
                && plain().all(|output| count(output).is_none_or(|count| count <= 1)),
            are_strings: plain().any(|output| matches!(literal::parse(output), Ok(Literal::String(_)))),
            longest: plain().map(|output| output.split_whitespace().count()).max().unwrap_or(1),
        }
    }

    /// The outputs that a test allows.
    fn choices(&self, output: &Text, draft: &Draft) -> Vec<String> {
        if let Some(choices) = choices_by_line(output) {
            return choices;
        }
        let parts = parts(output);
        if parts.len() == 1 || output.contains('\n') {
            return vec![output.to_string()];
        }
        if parts.iter().all(|part| is_literals(part)) {
            // Among single values, `1, 2 or 3` is three choices.
            let apart = |part: &str| match literal::parse_all(part) {
                Ok(items) if self.are_single => {
                    items.into_iter().map(|item| part[item.span].to_owned()).collect()
                }
                _ => vec![part.to_owned()],
            };
            return parts.into_iter().flat_map(apart).collect();
        }
        let is_echoed = draft.inputs.iter().any(|input| words(input).iter().any(|word| word == "or"));
        let is_choice =
            !is_echoed && parts.iter().all(|part| part.split_whitespace().count() <= self.longest);
        let parts = parts.into_iter().filter(|_| is_choice);
        parts
            .chain([&**output].into_iter().filter(|_| !is_choice || self.longest > 1))
            .map(str::to_owned)
            .collect()
    }

    /// Refuses an output that is neither a literal like the others nor plainly a word.
    fn check(&self, output: &Text) -> Result<(), Refusal> {
        if let Some(at) = find_named_text(output).filter(|_| !is_value(output)) {
            return Err(output
                .error(at, "this may stand for another text: write the output as a quoted string")
                .into());
        }
        let error = match literal::parse_all(output) {
            Err(error) if error.is_too_deep() => return Err(output.error(error.offset(), error).into()),
            _ if is_cut_short(output) => {
                return Err(output
                    .error(0, "this output is cut short by `...`: write it out, or remove the test")
                    .into());
            }
            Ok(items) if items.is_empty() && self.are_literals && self.are_single && !self.are_strings => {
                return Err(output.error(0, "expected an output: write an empty one as `\"\"`").into());
            }
            Err(error)
                if (self.are_literals || is_explained(output, error.offset()))
                    && !names_nothing(output)
                    && !output.contains('\n') =>
            {
                error
            }
            _ => return Ok(()),
        };
        let is_words_in_list = literal::expected_value(output).is_some();
        let starts_value =
            output.starts_with(['[', '(', '{', '"']) && output.contains(|c: char| c.is_alphanumeric());
        let tail = &output[error.offset()..];
        let has_tail = error.offset() > 0 && (self.are_single || has_word(tail) && tail.contains(' '));
        // `Does not exist` may be printed, but `between 1 and 2` is not.
        let gives_range =
            has_word(output) && output.contains(char::is_numeric) && output.split(' ').count() > 2;
        let describes = is_phrase(output) || gives_range || output.starts_with("any ");
        if !is_words_in_list && (starts_value || has_tail || describes) {
            let message = format!("{error} in {}: a remark starts with `//`", quote(output));
            return Err(output.error(error.offset().min(output.len()), message).into());
        }
        Ok(())
    }
}

fn is_dots(word: &str) -> bool {
    matches!(word, "..." | "…" | "etc" | "etc.")
}

/// Whether values trail off in dots or `etc.`
fn is_cut_short(output: &str) -> bool {
    output.starts_with(['[', '(', '{']) && output.contains("...") && !is_literals(output)
        || output.starts_with(|c: char| c.is_numeric() || "[({-".contains(c))
            && output.contains(char::is_numeric)
            && !is_literals(output)
            && output.split([' ', ',', '\n']).any(is_dots)
}

/// Whether a list is followed by words, from an offset on.
fn is_explained(output: &str, offset: usize) -> bool {
    let (list, words) = output.split_at(offset);
    list.starts_with('[') && is_literals(list) && is_wordy(words) && words.split(' ').count() > 3
}
