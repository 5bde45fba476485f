//! Tests whose parts have labels, such as `Input:` and `Output:`.

use super::draft::{Draft, Layout, Refusal};
use super::prose::{
    find_remark, has_word, is_comment, is_fence, is_heading, is_phrase, is_rule, is_sentence, is_wordy,
};
use super::separator::Separator;
use super::text::{Text, is_literals, most};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Input,
    Output,
    Explanation,
}

/// A label at the start of a text, where its value starts, and whether a colon or the line's end sets it off.
fn label(text: &str) -> Option<(Label, usize, bool)> {
    const MARKUP: [char; 7] = [' ', '\t', '*', '_', '#', '[', ']'];
    fn word(text: &str) -> (String, &str) {
        let text = text.trim_start_matches(MARKUP);
        let end = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
        (text[..end].to_ascii_lowercase(), &text[end..])
    }
    let (mut name, mut rest) = word(text);
    if ["sample", "example", "test", "expected", "possible", "valid"].contains(&&*name) {
        (name, rest) = word(rest);
    }
    let label = match &*name {
        "input" | "inputs" | "in" | "i" | "stdin" | "given" => Label::Input,
        "output" | "outputs" | "ouput" | "out" | "o" | "stdout" | "result" | "returns" => Label::Output,
        "explanation" | "note" | "reason" | "process" | "steps" | "working" => Label::Explanation,
        _ => return None,
    };
    if label != Label::Explanation && ["string", "text", "list", "array", "number"].contains(&&*word(rest).0)
    {
        rest = word(rest).1;
    }
    // `Input (a list):` is a label, but `Output (two leading spaces):` says more than its value shows.
    let aside = rest.strip_prefix(" (").and_then(|rest| rest.split_once(')'));
    if let Some((aside, after)) = aside
        && after.starts_with(':')
        && !aside.contains("space")
    {
        rest = after;
    }
    let tail = rest.trim_start_matches(|c: char| MARKUP.contains(&c) && c != '[' || c.is_ascii_digit());
    let value = [":", "=>", "->", "=", "→"].iter().find_map(|mark| tail.strip_prefix(mark));
    let value = value.map(|value| {
        value.strip_prefix("**").filter(|_| text.trim_start().starts_with("**")).unwrap_or(value)
    });
    let is_alone = tail.is_empty() && name.len() > 3;
    match value {
        Some(value) => Some((label, text.len() - value.len(), true)),
        None if is_alone => Some((label, text.len(), true)),
        None => (name.len() > 4 && rest.starts_with([' ', '\t'])).then_some((
            label,
            text.len() - rest.len(),
            false,
        )),
    }
}

/// The input and the output of a line that has both labels, and whether both are set off.
fn pair(line: &Text) -> Option<(Text, Text, bool)> {
    let (Label::Input, start, is_set_off) = label(line)? else { return None };
    let starts = line[start..].match_indices(['O', 'o', 'E', 'R']).map(|(at, _)| start + at);
    starts.filter(|&at| line[..at].ends_with([' ', '\t', '*'])).find_map(|at| {
        let end = line.floor_char_boundary(at + 40);
        let (_, length, _) =
            label(&line[at..end]).filter(|found| found.0 == Label::Output && found.2 == is_set_off)?;
        let input = line[start..at].trim_end_matches('*').trim_end();
        let input = ["->", "=>", "→", ",", ";", "|", "."]
            .iter()
            .find_map(|mark| input.strip_suffix(mark))
            .unwrap_or(input);
        let input = line.cut(start..start + input.len());
        let output = line.after(at + length);
        (!input.is_empty() && !output.is_empty()).then_some((input, output, is_set_off))
    })
}

/// What follows a word at the start of a text, and any colon or dash after it.
fn after_word(text: &Text, word: &str) -> Option<Text> {
    let text = text.after(0);
    let rest = text.get(word.len()..).filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t', ':']))?;
    let rest = rest.trim_start();
    let value = [":", "= ", "- "].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
    text[..word.len()].eq_ignore_ascii_case(word).then(|| text.after(text.len() - value.len()))
}

/// Sets off the labels of `Input 3` above `Output 9`, if all are so. Elsewhere that 3 numbers a test.
pub(super) fn add_colons(lines: &mut [Text]) {
    let filled: Vec<&Text> = lines.iter().filter(|line| !line.is_empty()).collect();
    let value = |at: usize| after_word(filled[at], "input").or_else(|| after_word(filled[at], "given"));
    let mut inputs = (0..filled.len()).filter_map(|at| Some((at, value(at)?))).peekable();
    let is_bare = |(at, value): (usize, Text)| {
        !value.is_empty()
            && !filled[at].contains([':', '='])
            && filled.get(at + 1).is_some_and(|below| after_word(below, "output").is_some())
    };
    if inputs.peek().is_none() || !inputs.all(is_bare) {
        return;
    }
    for line in lines {
        for word in ["input", "given", "output"] {
            if let Some(value) = after_word(line, word) {
                let padding = " ".repeat((line.len() - value.len()).saturating_sub(word.len() + 1));
                *line = line.with(format!("{word}:{padding}{}", &*value));
            }
        }
    }
}

/// Takes off the labels that all the tests of another layout have, as in `3 gives output 9`.
pub(super) fn strip(drafts: &mut [Draft]) {
    let strip = |cells: Vec<&mut Text>, word| {
        let values: Option<Vec<_>> = cells.iter().map(|cell| after_word(cell, word)).collect();
        cells.into_iter().zip(values.into_iter().flatten()).for_each(|(cell, value)| *cell = value);
    };
    strip(drafts.iter_mut().map(|draft| &mut draft.inputs[0]).collect(), "input");
    strip(drafts.iter_mut().map(|draft| &mut draft.output).collect(), "output");
}

pub(super) fn are_in(lines: &[Text]) -> bool {
    let values = |wanted| {
        let value = move |line: &Text| {
            label(line).filter(|found| found.0 == wanted && found.2).map(|found| line.after(found.1))
        };
        lines.iter().filter_map(value).collect::<Vec<_>>()
    };
    let (inputs, outputs) = (values(Label::Input), values(Label::Output));
    // A question may say in words what goes in and comes out, above tests of another form.
    let describes =
        |values: &[Text]| matches!(values, [only] if is_wordy(only) && only.split(' ').count() > 2);
    let has_arrows = lines.iter().any(|line| line.contains("->") || line.contains("=>"));
    // `i -> j` and `o -> p` are tests.
    let is_plain = |line: &Text| {
        label(line).is_some_and(|(_, start, is_set_off)| {
            is_set_off && (start > 6 || line[..start].ends_with(':') || start == line.len())
        })
    };
    let pairs: Vec<_> = lines.iter().filter_map(pair).collect();
    // `Input` directly above `Output`, once, is a header for pairs of lines.
    let is_header = matches!((&inputs[..], &outputs[..]), ([input], [output]) if input.is_empty() && output.is_empty() && input.line() + 1 == output.line());
    let is_description = describes(&inputs) && has_arrows || is_header;
    let has_both = !inputs.is_empty() && !outputs.is_empty();
    has_both && lines.iter().any(is_plain) && !is_description
        || pairs.iter().any(|pair| pair.2)
        || pairs.len() > 1 && most(&pairs, |pair| !is_wordy(&pair.0))
}

/// A label, with what stands beside it and the lines below it.
struct Section<'a> {
    label: Label,
    beside: Text,
    below: Vec<&'a Text>,
}

pub(super) fn read(lines: &[Text]) -> Result<Layout, Refusal> {
    let mut layout = Layout::new("labelled");
    let mut sections: Vec<Section> = Vec::new();
    let mut is_fenced = false;
    let is_title =
        |line: &Text| is_wordy(line) && (is_sentence(line) || Separator::Arrow.find(line).is_empty());
    for line in lines {
        let section = |label, beside| Section { label, beside, below: Vec::new() };
        if let Some((input, output, _)) = pair(line) {
            sections.extend([section(Label::Input, input), section(Label::Output, output)]);
        } else if let Some((label, start, is_set_off)) = label(line).filter(|_| !is_fenced)
            && (is_set_off || label != Label::Explanation && is_literals(&line[start..]))
        {
            sections.push(section(label, line.after(start)));
        } else if let Some(last) = sections.last_mut() {
            // A fence that opens just below a label holds its value, whatever that looks like.
            let is_first = last.beside.is_empty() && last.below.iter().all(|line| line.is_empty());
            is_fenced = if is_fence(line) { is_first } else { is_fenced };
            last.below.push(line);
        } else if is_frame(line) || is_title(line) || is_number(line) || is_comment(line) {
            layout.skip(line);
        } else {
            return Err(line.error(line.indent(), "expected `Input:` before this line").into());
        }
    }
    let [input_margin, output_margin] = [Label::Input, Label::Output].map(|label| margin(&sections, label));
    // Spaces before every output are part of the picture, unless there are enough to be Markdown's.
    let output_margin = if output_margin >= 4 { output_margin } else { output_margin.min(input_margin) };
    let mut before_labels = lines.iter().take_while(|line| label(line).is_none());
    let is_numbered =
        before_labels.find(|line| !line.is_empty() && !is_heading(line)).is_some_and(|line| is_number(line));

    let mut input: Option<Text> = None;
    for section in &sections {
        if section.label == Label::Explanation {
            layout.skipped.push(section.beside.line());
            section.below.iter().for_each(|line| layout.skip(line));
            continue;
        }
        let margin = if section.label == Label::Input { input_margin } else { output_margin };
        let value = value(section, margin, is_numbered, &mut layout)?;
        match (section.label, input.take()) {
            (Label::Input, None) => input = Some(value),
            (Label::Input, Some(input)) => {
                return Err(input.error(0, "expected `Output:` after this input").into());
            }
            (_, Some(input)) => layout.drafts.push(Draft { inputs: vec![input], output: value }),
            (_, None) => return Err(section.beside.error(0, "expected `Input:` before this output").into()),
        }
    }
    if !lines.iter().any(|line| is_fence(line)) {
        split_lists(&mut layout, lines)?;
    }
    match input {
        Some(input) => Err(input.error(0, "expected `Output:` after this input").into()),
        None => Ok(layout),
    }
}

/// One pair of labels may stand over a list of inputs and a list of their outputs.
fn split_lists(layout: &mut Layout, lines: &[Text]) -> Result<(), Refusal> {
    let [Draft { inputs, output }] = &layout.drafts[..] else { return Ok(()) };
    let [inputs, outputs] = [&inputs[0], output].map(Text::split_lines);
    let is_plural = lines.iter().any(|line| {
        label(line).is_some_and(|(_, start, _)| line[..start].to_lowercase().contains("outputs"))
    });
    match inputs.len() {
        count if count != outputs.len() => {}
        _ if is_plural => {
            layout.drafts = inputs
                .into_iter()
                .zip(outputs)
                .map(|(input, output)| Draft { inputs: vec![input], output })
                .collect();
        }
        0..=2 => {}
        _ => {
            let message = "this may be one test or one a line: put one test's values in fences, or label many `Outputs:`";
            return Err(inputs[0].error(0, message).into());
        }
    }
    Ok(())
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The indentation that all the values below a kind of label share.
fn margin(sections: &[Section], label: Label) -> usize {
    let is_fenced = |section: &Section| {
        section.below.iter().find(|line| !line.is_empty()).is_some_and(|line| is_fence(line))
    };
    let below = sections
        .iter()
        .filter(|section| section.label == label && section.beside.is_empty() && !is_fenced(section));
    let lines = below.flat_map(|section| &section.below).filter(|line| !is_frame(line) && !is_sentence(line));
    lines.map(|line| indent(line)).min().unwrap_or(0)
}

fn is_number(line: &str) -> bool {
    let digits = line.trim().trim_start_matches('#').trim_end_matches(['.', ')', ':']);
    !digits.is_empty() && digits.len() < 4 && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a line is of those that stand around tests.
fn is_frame(line: &str) -> bool {
    line.is_empty() || is_fence(line) || is_rule(line) || is_heading(line)
}

fn value(
    section: &Section,
    mut margin: usize,
    is_numbered: bool,
    layout: &mut Layout,
) -> Result<Text, Refusal> {
    let beside = &section.beside;
    let mut rest = &section.below[..];
    if beside.is_empty() {
        rest = &rest[rest.iter().take_while(|line| line.is_empty()).count()..];
    }
    let mut lines: Vec<&Text>;
    if let [fence, inside @ ..] = rest
        && beside.is_empty()
        && is_fence(fence)
    {
        layout.skip(fence);
        margin = fence.indent();
        lines = inside.iter().copied().take_while(|line| !is_fence(line)).collect();
        rest = &inside[lines.len()..];
    } else {
        // The first paragraph is the value's, up to any words that follow whole literals.
        let start = if beside.is_empty() { rest.first().map_or("", |line| line) } else { beside };
        let ends = |line: &Text| {
            line.is_empty()
                || is_fence(line)
                || is_rule(line) && beside.contains(char::is_alphanumeric)
                || is_literals(start)
                    && section.label == Label::Output
                    && (is_rule(line) || is_heading(line) || is_sentence(line) || is_comment(line))
        };
        let mut end = rest.iter().take_while(|line| !ends(line)).count();
        let is_after = |line: &Text| {
            is_frame(line)
                || is_numbered && is_number(line)
                || is_comment(line) && is_wordy(line)
                || is_sentence(line) && !is_wordy(start)
        };
        if beside.is_empty() {
            end = rest.iter().rposition(|line| !is_after(line)).map_or(end, |last| end.max(last + 1));
        }
        // The next test's title may stand directly below an output.
        let is_title = |line: &Text| {
            is_heading(line) && (end > 1 || !beside.is_empty() || line.ends_with(':'))
                || is_numbered && is_number(line) && (end > 1 || !beside.is_empty())
        };
        if section.label == Label::Output && rest[..end].last().is_some_and(|line| is_title(line)) {
            end -= 1;
        }
        lines = rest[..end].to_vec();
        rest = &rest[end..];
        if let Some(line) = stray_line(section.label, beside, &lines) {
            let message = "cannot tell whether all of this line is part of the value: remove what is not, or put the value in a fence";
            return Err(line.error(line.indent(), message).into());
        }
    }
    if let Some(dots) = rest.first().filter(|line| lines.len() > 1 && matches!(line.trim(), "..." | "…")) {
        return Err(dots
            .error(0, "this value is cut short by `...`: write it out, or remove the test")
            .into());
    }
    for line in rest {
        if !(is_frame(line)
            || is_wordy(line) && line.trim().contains(' ')
            || is_comment(line)
            || is_numbered && is_number(line))
        {
            return Err(line
                .error(line.indent(), "expected a label, such as `Input:`, before this line")
                .into());
        }
        layout.skip(line);
    }
    let has_label = |line: &&&Text| line.split_once(": ").is_some_and(|(name, _)| is_wordy(name));
    if let Some(line) = lines.iter().find(has_label).filter(|_| !beside.is_empty() && !beside.contains(": "))
    {
        return Err(line.error(0, "expected `Input:`, `Output:` or `Explanation:` as a label").into());
    }
    let hanging = beside.column() - 1;
    let is_hanging =
        lines.iter().all(|line| line.bytes().take_while(|&byte| byte == b' ').count() >= hanging);
    let margin = if beside.is_empty() {
        margin
    } else if is_hanging {
        hanging
    } else {
        0
    };
    let unindent = |line: &Text| line.slice(margin.min(indent(line))..line.len());
    let mut value =
        if beside.is_empty() && !lines.is_empty() { unindent(lines.remove(0)) } else { beside.clone() };
    lines.iter().for_each(|line| value.push_line(&unindent(line)));
    Ok(value)
}

/// A line of a value that may as well be the question's own words.
fn stray_line<'a>(label: Label, beside: &'a Text, below: &[&'a Text]) -> Option<&'a Text> {
    let lines: Vec<&Text> =
        [beside].into_iter().filter(|line| !line.is_empty()).chain(below.iter().copied()).collect();
    let (&last, above) = lines.split_last()?;
    // A second label on the line means that tests stand side by side.
    if beside.to_lowercase().starts_with("input:") {
        return Some(beside);
    }
    let leads_on =
        |line: &&Text| is_phrase(line) && (line.ends_with(':') || line.trim_start().starts_with("or "));
    if let Some(line) = lines.iter().copied().find(leads_on).filter(|_| !above.is_empty()) {
        return Some(line);
    }
    if label == Label::Input {
        let is_working = |line: &&Text| is_literals(lines[0]) && line.contains(" -> ") && !is_literals(line);
        let is_aside = |line: &&Text| line.starts_with('(') && is_phrase(line) && !is_phrase(lines[0]);
        return lines.iter().copied().find(|line| is_working(line) || is_aside(line));
    }
    let is_words = |line: &&Text| is_wordy(line) && has_word(line) && line.trim().contains(' ');
    let has_remark = |line: &&Text| {
        find_remark(line).is_some_and(|(at, mark)| match mark {
            "//" | "<-" => has_word(&line[at..]),
            _ => mark == "(" && line[..at].ends_with("  ") && is_literals(&line[..at]),
        })
    };
    let stands_out = above.iter().all(|line| !has_word(line))
        || is_phrase(last) && (last.starts_with("Note") || !above.iter().any(is_words));
    let after_blank = lines.iter().copied().skip_while(|line| !line.is_empty()).find(is_words);
    let found = after_blank.or(Some(last).filter(|last| is_words(last) && stands_out));
    found.or_else(|| lines.iter().copied().find(has_remark)).filter(|_| !above.is_empty())
}
