//! Gives the outputs of a block their meaning: what is a remark, what a choice, and what a decision.

use std::collections::BTreeSet;

use super::candidate::{Entry, Refusal, Remedy};
use super::inputs::{is_in_thousands, list_of_phrases, refuse_commas, without_prefix};
use super::separator::{Separator, is_sign};
use super::test::{Expected, Test};
use super::text::{Text, arrows, find_remark, is_literals, mask, most, quote, take_names};
use super::words::{
    find_named_text, has_word, is_among, is_jargon, is_phrase, is_placeholder, is_wordy, mentions,
    names_nothing, negated, truth_word, waives,
};
use crate::literal::{self, Literal, Number};

/// Whether a cell is literals, a choice of them, or a word for a decision or for nothing, but for any remark.
pub(super) fn is_value(cell: &Text) -> bool {
    is_literals(cell) || {
        let cell = without_prefix(cell, "output").unwrap_or(cell.clone());
        let head = cell.before(find_remark(&cell).map_or(cell.len(), |(at, _)| at)).without_backticks();
        is_plain_value(&head) || sides(&head).is_some() || head.split(' ').next().is_some_and(is_jargon)
    }
}

fn is_plain_value(text: &Text) -> bool {
    let is_value = |part: &&str| {
        literal::expected_value(part).is_some() && !part.is_empty()
            || truth_word(part).is_some()
            || is_placeholder(part)
    };
    choices(text.trim_end_matches('.')).iter().all(is_value) || is_literals(&take_names(text).1)
}

/// The tests that have words such as `undefined behaviour` where the others have values, and those others.
pub(super) fn split_waived(entries: &[Entry]) -> (Vec<&Entry>, Vec<&Entry>) {
    let is_waived = |entry: &Entry| {
        !is_value(&entry.output)
            && waives(&entry.output[..find_remark(&entry.output).map_or(entry.output.len(), |(at, _)| at)])
    };
    let are_values = most(entries.iter().filter(|entry| !is_waived(entry)), |entry| {
        is_value(&entry.output) || !is_wordy(&entry.output)
    });
    entries.iter().partition(|entry| are_values && is_waived(entry))
}

pub(super) fn read(entries: &[&Entry], notes: &mut Vec<String>) -> Result<Vec<Expected>, Refusal> {
    let written: Vec<_> = entries.iter().map(|entry| entry.output.without_backticks()).collect();
    let (whole, had_names) = without_frame(written.clone());
    // What follows the word of a decision can only explain it.
    let word = |output: &Text| output.before(output.find([' ', '\t']).unwrap_or(output.len()));
    let is_explained = |output: &Text| {
        truth_word(&word(output)).is_some()
            && !output.contains('\n')
            && !mentions(&output[word(output).len()..], "or true false yes no")
    };
    let is_set_off =
        |output: &Text| is_jargon(&word(output)) || output[word(output).len()..].starts_with("  ");
    let whole = if whole.iter().all(is_explained) && whole.iter().any(is_set_off) {
        whole.iter().map(word).collect()
    } else {
        whole
    };
    let (outputs, are_unsure) = without_remarks(&whole, entries, notes);
    refuse_common_part(&outputs)?;
    refuse_commas(&outputs, false)?;
    let words: BTreeSet<&str> =
        outputs.iter().map(|output| &**output).filter(|output| has_word(output)).collect();
    for output in &outputs {
        if let Some((word, _)) = output.split_once(". ").filter(|(word, _)| words.contains(word)) {
            return Err(output
                .error(word.len(), "the rest may be a remark: a remark starts with `//`")
                .into());
        }
    }
    let plain = || outputs.iter().filter(|output| !output.is_empty() && choices(output).len() == 1);
    let style = Style {
        are_values: most(outputs.iter().filter(|output| !output.is_empty()), is_plain_value),
        are_single: plain().next().is_some()
            && plain().all(|output| count(output).is_none_or(|count| count == 1)),
        may_be_empty: plain()
            .any(|output| !matches!(literal::parse(output), Ok(Literal::Number(_) | Literal::Bool(_))))
            && !plain().all(|output| output.starts_with('[')),
        are_integers: outputs.iter().all(|output| is_in_thousands(output)),
        longest: plain().map(|output| output.split_whitespace().count()).max().unwrap_or(1),
    };
    let is_decision = outputs.iter().any(|output| is_jargon(output));
    let expected = |(at, output): (usize, &Text)| {
        if let Some(truth) = truth_word(output).filter(|_| is_decision) {
            return Ok(Expected::Truth(truth));
        }
        let mut allowed = style.allowed(output, entries[at])?;
        allowed.extend((are_unsure[at] || had_names).then(|| written[at].to_string()));
        Ok(Expected::Outputs(allowed))
    };
    outputs.iter().enumerate().map(expected).collect()
}

/// An output in lower case, without its quotes or its full stop.
pub(super) fn plain_word(output: &str) -> String {
    output.trim().trim_matches(['"', '\'']).trim_end_matches(['.', '!']).to_lowercase()
}

/// The outputs that stand for false and for true, if the tests have no others. Usual words are left empty.
pub(super) fn decision(tests: &[Test]) -> Option<[String; 2]> {
    let mut words = BTreeSet::new();
    for test in tests {
        words.extend(test.expected().outputs().first().map(|output| plain_word(output)));
        if words.len() > 2 {
            return None;
        }
    }
    let is_usual = words.iter().all(|word| truth_word(word).is_some());
    match Vec::from_iter(words.iter().map(String::as_str))[..] {
        _ if is_usual => Some(Default::default()),
        [one, two] => [[one, two], [two, one]]
            .into_iter()
            .find(|[no, yes]| negated(no) == Some(yes) || no.replacen(" not ", " ", 1) == *yes)
            .map(|words| words.map(Into::into)),
        _ => None,
    }
}

fn count(text: &str) -> Option<usize> {
    literal::parse_all(text).ok().map(|items| items.len())
}

/// Takes off what stands around every output: a label or a name before it, or a comma after it. Tells whether there
/// were names.
fn without_frame(mut outputs: Vec<Text>) -> (Vec<Text>, bool) {
    let unlabelled =
        |output| ["output", "out", "result"].iter().find_map(|label| without_prefix(output, label));
    outputs = outputs.iter().map(unlabelled).collect::<Option<_>>().unwrap_or(outputs.clone());
    let unnamed =
        |output| Some(take_names(output)).filter(|(names, value)| !names.is_empty() && is_literals(value));
    let values: Option<Vec<_>> = outputs.iter().map(|output| Some(unnamed(output)?.1.after(0))).collect();
    let had_names = values.is_some();
    outputs = values.unwrap_or(outputs);
    if let [others @ .., _] = &outputs[..]
        && !others.is_empty()
        && others.iter().all(|output| output.ends_with([',', ';']) && is_literals(output))
    {
        outputs = outputs.iter().map(|output| output.with(output.trim_end_matches([',', ';']))).collect();
    }
    (outputs, had_names)
}

/// Removes the remarks from the outputs. For each, also returns whether the removed text may have been part of the
/// output.
fn without_remarks(outputs: &[Text], entries: &[&Entry], notes: &mut Vec<String>) -> (Vec<Text>, Vec<bool>) {
    let found: Vec<_> = outputs
        .iter()
        .map(|output| find_remark(output).filter(|&(at, _)| !output[at..].contains('\n')))
        .collect();
    let plain: Vec<&Text> =
        outputs.iter().zip(&found).filter(|(_, found)| found.is_none()).map(|it| it.0).collect();
    let are_single = plain.iter().all(|output| count(output).is_none_or(|count| count == 1));
    let are_values = most(outputs, is_value);
    let has_stars = plain.iter().any(|output| output.trim_end_matches('*').contains('*'))
        || most(outputs, |it| it.contains('*'));
    let marks_in_plain: Vec<char> =
        "/#<←-;(*".chars().filter(|&mark| plain.iter().any(|output| output.contains(mark))).collect();
    let mut remarks = 0;
    let mut cut = |output: &Text, found: Option<(usize, &str)>, entry: &Entry| {
        let Some((at, mark)) = found else { return (without_mark(output, has_stars), false) };
        let (head, tail) = (output.before(at).without_backticks(), &output[at..]);
        if tail.starts_with("(or ") && tail.split(' ').count() <= head.split(' ').count() + 1 {
            return (output.with(format!("{} {}", &*head, tail[1..].trim_end_matches([')', '.']))), false);
        }
        let is_echoed = entry.inputs.iter().any(|input| {
            !is_literals(input)
                && input.contains(mark)
                && (mark != "(" || input.contains(" (") || input.starts_with('('))
        });
        let is_set_off = output[..at].ends_with("  ") || is_among(mark, "// <-");
        let is_in_others =
            plain.is_empty() || mark.trim().len() == 1 && mark.starts_with(&marks_in_plain[..]);
        let is_remark = match is_literals(output) {
            // `2 (1.5)` is a remark among numbers, and `(1, 2) (3, 4)` is never one.
            true => are_single && count(&head) == Some(1) && !head.ends_with([')', ',']),
            false if are_values && is_value(&head) => !is_among(mark.trim(), "<= *") || has_word(tail),
            false if is_echoed || mark.starts_with(char::is_alphabetic) || output.contains('\n') => false,
            false if is_set_off && tail.contains(char::is_alphabetic) => true,
            false if head.ends_with(['+', '-', '*', '/', '^', '|', '&', '=']) => false,
            false if mark == "(" => has_word(tail) || !head.contains(' '),
            false => has_word(tail) && !is_in_others,
        };
        remarks += usize::from(is_remark);
        let is_unsure =
            is_remark && mark == "(" && is_in_others && !is_set_off && (plain.is_empty() || !are_values);
        (without_mark(if is_remark { &head } else { output }, has_stars), is_unsure)
    };
    let (outputs, are_unsure): (Vec<_>, Vec<_>) = outputs
        .iter()
        .zip(&found)
        .zip(entries)
        .map(|((output, found), entry)| cut(output, *found, entry))
        .unzip();
    if are_unsure.contains(&true) {
        notes.push("an output is right with or without the brackets at its end".into());
    } else if remarks > 0 {
        notes.push(format!("{remarks} {} left out", if remarks == 1 { "remark" } else { "remarks" }));
    }
    (outputs, are_unsure)
}

/// Takes off the dots of `3.14...`, a full stop after a literal, and a footnote's star where little else has a star.
fn without_mark(output: &Text, has_stars: bool) -> Text {
    let is_decimal = |digits: &&str| Number::parse(digits).is_some_and(|number| !number.is_integer());
    let dots = output.strip_suffix("...").or(output.strip_suffix('…')).filter(is_decimal);
    let stop = || output.strip_suffix('.').filter(|value| is_literals(value));
    let star = || output.strip_suffix('*').filter(|value| !has_stars && value.ends_with(char::is_numeric));
    dots.or_else(stop).or_else(star).map_or(output.clone(), |value| output.with(value))
}

/// Refuses outputs that all have a part which may be a remark, another column, or the end of the separator.
fn refuse_common_part(outputs: &[Text]) -> Result<(), Refusal> {
    let first = &outputs[0];
    let sign = first.split(' ').next().unwrap_or_default();
    let is_sign = sign.len() < first.len()
        && (is_sign(sign) && sides(first).is_none()
            || is_among(sign, "is be gives yields returns prints outputs"));
    let has_list = |output: &Text| {
        output.split_once(" [").is_some_and(|(number, _)| Number::parse(number.trim()).is_some())
            && count(output) == Some(2)
    };
    let has_words = |output: &Text| {
        output
            .split_once(": ")
            .is_some_and(|(value, words)| is_literals(value) && is_wordy(words) && words.contains(' '))
    };
    let has_column = |output: &Text| {
        let masked = mask(output);
        Separator::Spaces.find_in(&masked).iter().any(|gap| gap.len() > 2)
            || masked.contains('\t')
            || masked.contains(" | ")
    };
    let all =
        |test: &dyn Fn(&Text) -> bool| outputs.iter().all(|output| test(output) && !output.contains('\n'));
    let message = if is_sign && outputs.len() > 1 && all(&|output| output.split(' ').next() == Some(sign)) {
        let message = format!("cannot tell whether `{sign}` is part of each output or of the separator");
        return Err(Refusal::with(first.error(0, message), Remedy::Separator));
    } else if all(&has_list) {
        "cannot tell whether the list is a remark: put `//` before it, or a comma if it is output"
    } else if all(&has_words) {
        "cannot tell whether the words are a remark: put `//` before them, or the output in quotes"
    } else if outputs.len() > 1 && all(&has_column) {
        "this may be one output or several columns: put `//` before a remark, or a comma between outputs"
    } else {
        return Ok(());
    };
    Err(first.error(0, message).into())
}

/// The outputs that `3/4 = 0.75` or `≈ 0.75` allows: its result, its other sides and the whole.
fn sides(output: &str) -> Option<Vec<String>> {
    let is_marked = output.contains(" = ")
        || output.contains('≈')
        || output.starts_with('~') && output.contains(['.', ' ']);
    let sides: Vec<&str> = output.rsplit(['=', '≈', '~']).map(str::trim).filter(|_| is_marked).collect();
    let is_sum = |side: &&str| !side.contains(char::is_alphabetic) && !side.ends_with(['<', '>', '!']);
    let is_equation = Number::parse(sides.first()?).is_some()
        && !output.contains("==")
        && !output.contains('\n')
        && arrows(output).is_empty();
    let choices = sides.iter().chain([&output]).filter(|side| !side.is_empty()).map(|side| side.to_string());
    (is_equation && sides[1..].iter().all(is_sum)).then(|| choices.collect())
}

/// The parts of `A or B`. In an output of several lines, `or` must start a line.
fn choices(text: &str) -> Vec<&str> {
    if !text.contains("or") && !text.contains("OR") {
        return vec![text];
    }
    let masked = mask(text).to_ascii_lowercase();
    let mut start = if masked.starts_with("either ") { "either ".len() } else { 0 };
    let (mut parts, is_tall) = (Vec::new(), text.contains('\n'));
    for (at, _) in masked.match_indices("or") {
        let (before, after) = (&masked[..at], &masked[at + 2..]);
        let is_alone =
            if is_tall { before.trim_end_matches(' ').ends_with('\n') } else { before.ends_with(' ') };
        if is_alone && after.starts_with([' ', '\n']) && at >= start {
            let part = text[start..at].trim_end().trim_end_matches(',');
            parts.push(part.strip_prefix('\n').unwrap_or(part.trim_start()).trim_matches('`'));
            start = at + 2;
        }
    }
    let last = if parts.is_empty() { text } else { &text[start..] };
    parts.push(last.strip_prefix('\n').unwrap_or(if parts.is_empty() {
        last
    } else {
        last.trim_start().trim_matches('`')
    }));
    parts
}

/// What the outputs of a block have in common.
struct Style {
    are_values: bool,
    /// No output is a list without brackets.
    are_single: bool,
    may_be_empty: bool,
    are_integers: bool,
    /// The most words in an output that has no `or`.
    longest: usize,
}

impl Style {
    /// The outputs that a test allows.
    fn allowed(&self, output: &Text, entry: &Entry) -> Result<Vec<String>, Refusal> {
        if is_placeholder(output) || &**output == "ε" && !self.are_values {
            return Ok([""].into_iter().chain((&**output == "ε").then_some("ε")).map(Into::into).collect());
        }
        if let Some(sides) = sides(output) {
            return Ok(sides);
        }
        let mut parts = choices(output);
        if parts.len() > 1
            && self.are_single
            && parts.iter().all(|part| is_literals(part))
            && !output.contains('\n')
        {
            // Among single values, `1, 2 or 3` is three choices.
            parts = parts
                .into_iter()
                .flat_map(|part| {
                    literal::parse_all(part).unwrap_or_default().into_iter().map(|item| &part[item.span])
                })
                .collect();
        } else if parts.len() > 1 && !output.contains('\n') && !is_plain_value(output) {
            let is_echoed = entry.inputs.iter().any(|input| mentions(input, "or"));
            let is_choice =
                !is_echoed && parts.iter().all(|part| part.split_whitespace().count() <= self.longest);
            parts.truncate(if is_choice { parts.len() } else { 0 });
            parts.extend((!is_choice || self.longest > 1).then_some(&**output));
        }
        parts.iter().try_for_each(|part| self.check(&output.with(*part), parts.len() > 1))?;
        if (self.are_values || parts.len() > 1) && parts.iter().any(|part| names_nothing(part)) {
            parts.insert(0, "");
        }
        let mut allowed: Vec<String> = parts.into_iter().map(Into::into).collect();
        allowed.extend((self.are_integers && output.contains(',')).then(|| output.replace(',', "")));
        allowed.extend(
            list_of_phrases(output)
                .filter(|list| {
                    output.contains(',')
                        && !is_literals(output)
                        && literal::expected_value(output).as_ref() != Some(list)
                })
                .map(|list| list.to_string()),
        );
        Ok(allowed)
    }

    /// Refuses an output that is neither a literal like the others nor plainly a word.
    fn check(&self, output: &Text, is_choice: bool) -> Result<(), Refusal> {
        let refuse = |at, message: &str| Err(output.error(at, message).into());
        let error = match literal::parse_all(output) {
            Ok(items) if items.is_empty() && !self.may_be_empty => {
                return refuse(0, "expected an output: write an empty one as `\"\"`");
            }
            Err(error) if error.is_too_deep() => return refuse(error.offset(), &error.to_string()),
            Err(error) if !is_placeholder(output) => error,
            _ => return Ok(()),
        };
        let is_described = output.starts_with('<')
            && output.ends_with('>')
            && output.matches('<').count() == 1
            && output.contains(' ')
            && is_wordy(&output[1..output.len() - 1]);
        if let Some(at) = find_named_text(output).or(is_described.then_some(0)) {
            return refuse(at, "this may stand for another text: write the output as a quoted string");
        }
        let has_dots = output.split([' ', ',', '\n', ']', ')']).any(|word| {
            is_among(word, "... … etc etc.") || word.ends_with("...") && word.starts_with(char::is_numeric)
        });
        if has_dots
            && (is_choice
                || output.starts_with(|c: char| c.is_numeric() || "[({-".contains(c))
                    && output.contains(char::is_alphanumeric))
        {
            return refuse(0, "this output is cut short by `...`: write it out, or remove the test");
        }
        if output.starts_with("http") && [".png", ".jpg", ".gif"].iter().any(|end| output.ends_with(end)) {
            return refuse(0, "this may be the address of a picture of the output: put an address in quotes");
        }
        if (output.starts_with("# ") || output.starts_with("//")) && is_wordy(output) && has_word(output) {
            return refuse(0, "expected an output before this remark");
        }
        let (head, tail) = output.split_at(error.offset());
        let is_explained = head.starts_with(['[', '"']) && is_literals(head) && is_phrase(tail);
        let starts_value = output.starts_with(['[', '(', '{', '"']) && output.contains(char::is_alphanumeric);
        let has_tail = !head.is_empty() && (self.are_single || has_word(tail) && tail.contains(' '));
        // `Does not exist` may be printed, but `between 1 and 2` is not.
        let describes = is_phrase(output)
            || output.contains(char::is_numeric) && output.contains(' ') && has_word(output)
            || output.starts_with("any ");
        let is_odd = self.are_values
            && (starts_value || has_tail || describes)
            && !names_nothing(output)
            && !output.contains('\n');
        if (is_explained || is_odd)
            && !(output.starts_with('[')
                && literal::parse_with_words(output).is_ok_and(|items| items.len() == 1))
            && literal::expected_value(output).is_none()
        {
            return refuse(
                error.offset(),
                &format!("{error} in {}: a remark starts with `//`", quote(output)),
            );
        }
        Ok(())
    }
}
