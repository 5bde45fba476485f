//! The layouts in which a mark starts each input, each output or both: `Input:` and `Output:`, a prompt, or `n = 3`.

use super::candidate::{Candidate, Entry};
use super::line::{Kind, Line};
use super::separator::Separator;
use super::text::{Text, arrows, call, find_remark, is_literals, take_names};
use super::words::{has_word, is_among, is_phrase, is_wordy, mentions};
use super::{header, inputs, outputs};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Input,
    Output,
    Explanation,
}

/// A label, with what stands beside it and the lines below it.
struct Section<'a> {
    label: Label,
    line: &'a Line,
    beside: Text,
    below: &'a [Line],
}

/// The label that starts a line, what stands beside it, and whether a colon or the line's end sets it off.
fn label(line: &Text) -> Option<(Label, Text, bool)> {
    const MARKUP: [char; 7] = [' ', '\t', '*', '_', '#', '[', ']'];
    fn word(text: &str) -> (String, &str) {
        let text = text.trim_start_matches(MARKUP);
        let end = text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len());
        (text[..end].to_ascii_lowercase(), &text[end..])
    }
    let start = line
        .trim_start()
        .split_once(' ')
        .filter(|(number, _)| numbers_test(number))
        .map_or(&**line, |it| it.1);
    let (mut name, mut rest) = word(start);
    if is_among(&name, "sample example test expected possible valid") && !word(rest).0.is_empty() {
        (name, rest) = word(rest);
    }
    let label = [
        (Label::Input, "input inputs in i stdin given"),
        (Label::Output, "output outputs ouput out o stdout result returns expected answer ans gives yields"),
        (Label::Explanation, "explanation note notes reason process steps working constraints follow"),
    ];
    let (label, _) = label.into_iter().find(|(_, names)| is_among(&name, names))?;
    rest = rest.strip_prefix("-up").or(rest.strip_prefix(" up")).unwrap_or(rest);
    if is_among(&word(rest).0, "string text list array number") && word(rest).1.starts_with(':') {
        rest = word(rest).1;
    }
    // `Input (a list):` is a label, but `Output (two leading spaces):` says more than its value shows.
    let aside = rest.strip_prefix(" (").and_then(|rest| rest.split_once(')'));
    rest = aside
        .filter(|(aside, after)| {
            (after.starts_with(':') || after.is_empty() && is_phrase(aside)) && !aside.contains("space")
        })
        .map_or(rest, |it| it.1);
    let tail = rest.trim_start_matches(|c: char| MARKUP.contains(&c) && c != '[' || c.is_ascii_digit());
    let marks: &[&str] = if name.len() > 1 { &[":", "=>", "->", "=", "→", "- "] } else { &[":"] };
    let value = marks.iter().find_map(|mark| {
        tail.strip_prefix(mark)
            .filter(|_| mark.starts_with(':') || !rest[..rest.len() - tail.len()].contains(char::is_numeric))
    });
    let value = value.map(|value| {
        value.strip_prefix("**").filter(|_| line.trim_start().starts_with("**")).unwrap_or(value)
    });
    let beside = |value: &str| line.after(line.len() - value.len());
    match value {
        Some(value) => Some((label, beside(value), true)),
        None if rest.trim_matches(MARKUP).is_empty() => (name.len() > 3).then(|| (label, beside(""), true)),
        None => (name.len() > 1 && rest.starts_with([' ', '\t'])).then(|| (label, beside(rest), false)),
    }
}

pub(super) fn propose(lines: &[Line]) -> Vec<Candidate<'_>> {
    let is_header = |line: &Line, beside: &Text| {
        header::names_output(beside) && beside.len() < 20 && !is_literals(beside)
            || !Separator::Label.find(line).is_empty()
    };
    let found = Vec::from_iter(lines.iter().map(|line| {
        label(line).filter(|(label, beside, _)| *label != Label::Input || !is_header(line, beside))
    }));
    let has_colons = |wanted| {
        found
            .iter()
            .flatten()
            .any(|(label, beside, is_set_off)| *label == wanted && *is_set_off && !beside.is_empty())
    };
    let has_colons = [Label::Input, Label::Output].map(has_colons);
    let has_input = found.iter().flatten().any(|(label, ..)| *label == Label::Input);
    // `Input 1` numbers a test if the value stands below it.
    let is_numbered =
        found.iter().zip(lines).filter(|(_, line)| !line.is_empty()).collect::<Vec<_>>().windows(2).any(
            |pair| matches!(pair, [(Some((Label::Input, beside, false)), _), (None, _)] if is_number(beside)),
        );
    let labels = Vec::from_iter(found.into_iter().zip(lines).map(|(found, line)| {
        match found? {
            (label, beside, true) => Some((label, beside)),
            (label, beside, _) if is_numbered && is_number(&beside) => Some((label, beside.with(""))),
            (Label::Explanation, ..) => None,
            (label, beside, _) => (outputs::is_value(&beside)
                || has_input && !has_colons[label as usize] && !line.is_prose())
            .then_some((label, beside)),
        }
    }));
    let has = |wanted| labels.iter().flatten().any(|(label, _)| *label == wanted);
    if has(Label::Input) && has(Label::Output) {
        let candidate = between_labels(sections(lines, labels));
        // `Input` directly above `Output`, once, is a header.
        return if matches!(&candidate.entries[..], [only] if only.inputs[0].is_empty()) {
            Vec::new()
        } else {
            vec![candidate]
        };
    }
    let marked =
        |mark: &dyn Fn(&Line) -> Option<(Label, Text)>| sections(lines, lines.iter().map(mark).collect());
    let prompt = |prompts: &'static [&str], label| {
        move |line: &Line| {
            let prompt = prompts.iter().find(|prompt| line.trim_start().starts_with(**prompt))?;
            Some((label, line.after(line.indent() + prompt.len())))
        }
    };
    let read = if has(Label::Input) { below_titles } else { above_marks };
    let mut candidates = Vec::from_iter(read(sections(lines, labels)));
    candidates.extend(below_titles(marked(&prompt(&[">>>", ">>", "> ", "$ "], Label::Input))));
    candidates.extend(above_marks(marked(&prompt(&["> "], Label::Output))));
    candidates.extend(below_titles(marked(&|line| {
        let is_title =
            line.ends_with(':') || !take_names(line).0.is_empty() || call(&line.after(0)).is_some();
        (is_title && inputs::is_value(&line.after(0))).then(|| (Label::Input, line.after(0)))
    })));
    candidates
}

/// The lines above the first label, and the sections.
type Sections<'a> = (&'a [Line], Vec<Section<'a>>);

fn sections(lines: &[Line], labels: Vec<Option<(Label, Text)>>) -> Sections<'_> {
    let mut starts: Vec<(usize, Label, Text)> = Vec::new();
    let (mut is_fenced, mut awaits_value) = (false, false);
    for (at, (line, label)) in lines.iter().zip(labels).enumerate().filter(|(_, (line, _))| !line.is_empty())
    {
        // A fence that opens just below a label holds its value, whatever that looks like.
        is_fenced = if line.kind == Kind::Fence { awaits_value } else { is_fenced };
        awaits_value = !is_fenced && label.as_ref().is_some_and(|(_, beside)| beside.is_empty());
        starts.extend(label.filter(|_| !is_fenced).map(|(label, beside)| (at, label, beside)));
    }
    let ends: Vec<usize> = starts.iter().map(|start| start.0).chain([lines.len()]).collect();
    let section = |((at, label, beside), &end): ((usize, Label, Text), &usize)| Section {
        label,
        line: &lines[at],
        beside,
        below: &lines[at + 1..end],
    };
    (&lines[..ends[0]], starts.into_iter().zip(&ends[1..]).map(section).collect())
}

fn is_number(text: &str) -> bool {
    let digits = text.trim().trim_start_matches('#').trim_end_matches(['.', ')', ':']);
    (1..4).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a line is `1.`, `2)`, `3:` or `#4`.
fn numbers_test(line: &str) -> bool {
    is_number(line) && !line.trim().bytes().all(|byte| byte.is_ascii_digit())
}

fn between_labels<'a>((above, sections): Sections<'a>) -> Candidate<'a> {
    let mut candidate = Candidate::new("inputs and outputs have labels", 0);
    above.iter().for_each(|line| {
        if numbers_test(line) {
            candidate.skip(line)
        } else {
            candidate.pass(line, "expected `Input:` before this line")
        }
    });
    let [input_margin, output_margin] = [Label::Input, Label::Output].map(|label| margin(&sections, label));
    // Spaces before every output are part of the picture, unless there are enough to be Markdown's.
    let output_margin = if output_margin >= 4 { output_margin } else { output_margin.min(input_margin) };
    let mut inputs: Vec<Text> = Vec::new();
    for section in &sections {
        if section.label == Label::Explanation {
            [section.line].into_iter().chain(section.below).for_each(|line| candidate.skip_marked(line));
            continue;
        }
        let value = value(
            section,
            if section.label == Label::Input { input_margin } else { output_margin },
            &mut candidate,
        );
        // `Input 2:` may follow `Input 1:` in one test.
        let is_next =
            section.line.to_lowercase().replace(' ', "").starts_with(&format!("input{}", inputs.len() + 1));
        let width = candidate.entries.first().map_or(inputs.len(), |entry| entry.inputs.len());
        match section.label {
            Label::Input if inputs.is_empty() || is_next => inputs.push(value),
            Label::Input => candidate
                .fail(&std::mem::replace(&mut inputs, vec![value])[0], "expected `Output:` after this input"),
            _ if inputs.len() == width.max(1) => {
                candidate.entries.push(Entry { inputs: std::mem::take(&mut inputs), output: value })
            }
            _ => candidate.fail(&value, "expected `Input:` before this output"),
        }
    }
    inputs.first().inspect(|lone| candidate.fail(lone, "expected `Output:` after this input"));
    if let [inputs, outputs, ..] = &sections[..]
        && candidate.entries.len() == 1
    {
        split_lists(&mut candidate, inputs, outputs);
    }
    candidate
}

/// One pair of labels may stand over a list of inputs and a list of their outputs, or over words that describe them.
fn split_lists(candidate: &mut Candidate, above: &Section, below: &Section) {
    let entry = &candidate.entries[0];
    let [inputs, outputs] = [(above, &entry.inputs[0]), (below, &entry.output)].map(|(section, value)| {
        let inside = value.line()..value.line() + value.lines().count();
        Vec::from_iter(section.below.iter().filter(|line| inside.contains(&line.line()) && !line.is_empty()))
    });
    if above.beside.split(' ').count() > 2
        && mentions(above.beside.split(' ').next().unwrap_or_default(), "a an the two")
    {
        candidate.note_ambiguity(&above.beside, "this may describe the input: put a real one in quotes");
    }
    if inputs.len() != outputs.len()
        || inputs.len() < 2
        || !above.beside.is_empty()
        || above.below.iter().any(|line| line.kind == Kind::Fence)
    {
        return;
    }
    let is_grid = inputs.iter().all(|line| {
        !line.contains(['[', '"', '(']) && line.trim().len() > 1 && line.len() == inputs[0].len()
    }) || inputs.iter().all(|line| {
        line.trim().contains(' ')
            && Separator::Space.find(line).len() == Separator::Space.find(inputs[0]).len().max(1)
    });
    let has_colon = below.line.contains(':');
    if mentions(below.line, "outputs") || !has_colon && !is_grid {
        candidate.form = "a list of inputs stands above a list of outputs".into();
        candidate.entries.clear();
        inputs
            .iter()
            .zip(outputs)
            .for_each(|(input, output)| candidate.push(input.after(0), output.after(0)));
    } else if inputs.len() > 2 || !has_colon {
        candidate.note_ambiguity(
            inputs[0],
            "this may be one test or one a line: put one test's values in fences, or label many `Outputs:`",
        );
    }
}

/// Only the inputs are marked, and each has its output below it.
fn below_titles<'a>((above, sections): Sections<'a>) -> Option<Candidate<'a>> {
    let mut candidate = Candidate::new("each output is below its input", 3);
    above.iter().for_each(|line| candidate.pass(line, "expected an input above this line"));
    for section in sections {
        let output = value(
            &Section { label: Label::Output, beside: section.beside.with(""), ..section },
            0,
            &mut candidate,
        );
        if section.label != Label::Input
            || output.is_empty()
            || section.beside.is_empty()
            || !arrows(&output).is_empty()
        {
            candidate.fail(section.line, "expected an input here, and its output below it");
        } else {
            candidate.push(section.beside, output);
        }
    }
    (candidate.entries.len() > candidate.unread.max(1)).then_some(candidate)
}

/// Only the outputs are marked, and each has its input above it.
fn above_marks<'a>((mut above, sections): Sections<'a>) -> Option<Candidate<'a>> {
    let mut candidate = Candidate::new("each output is below its input", 2);
    for Section { label, line, beside, below } in sections {
        let end = above.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        let start =
            above[..end].iter().rposition(|line| line.kind <= Kind::Sentence).map_or(0, |last| last + 1);
        above[..start].iter().for_each(|line| candidate.pass(line, "expected an output below this line"));
        match join(&above[start..end], 0) {
            Some(input) if label == Label::Output && !beside.is_empty() => candidate.push(input, beside),
            _ => candidate.fail(line, "expected an input above this line, and an output in it"),
        }
        above = below;
    }
    above.iter().for_each(|line| candidate.pass(line, "expected an output below this line"));
    (candidate.entries.len() > candidate.unread.max(1)).then_some(candidate)
}

/// Some lines as one text, without a margin.
pub(super) fn join(lines: &[Line], margin: usize) -> Option<Text> {
    let unindent = |line: &Line| {
        line.slice(line.bytes().take(margin).take_while(|byte| b" \t".contains(byte)).count()..line.len())
    };
    let mut text = unindent(lines.first()?);
    lines[1..].iter().for_each(|line| text.push_line(&unindent(line)));
    Some(text)
}

/// The indentation that all the values below a kind of label share.
fn margin(sections: &[Section], label: Label) -> usize {
    let is_indented = |section: &&Section| {
        section.beside.is_empty() && section.below.iter().all(|it| it.kind != Kind::Fence)
    };
    let below = sections.iter().filter(|it| it.label == label).filter(is_indented).flat_map(|it| it.below);
    below.filter(|line| line.kind >= Kind::Words).map(|line| line.indent()).min().unwrap_or(0)
}

/// The value of a section. The lines after it are skipped.
fn value<'a>(section: &Section<'a>, margin: usize, candidate: &mut Candidate<'a>) -> Text {
    let Section { beside, below, .. } = section;
    let below = &below[below.iter().take_while(|line| line.is_empty() && beside.is_empty()).count()..];
    let (inside, after, margin) = match below {
        [fence, rest @ ..] if fence.kind == Kind::Fence && beside.is_empty() => {
            candidate.skip(fence);
            let (inside, after) =
                rest.split_at(rest.iter().take_while(|line| line.kind != Kind::Fence).count());
            (inside, after, fence.indent())
        }
        _ => {
            let (inside, after) = below.split_at(length(section.label, beside, below));
            if let Some(line) = stray_line(section.label, beside, inside) {
                candidate.note_ambiguity(line, "cannot tell whether all of this line is part of the value: remove what is not, or put the value in a fence");
            }
            let hangs = inside.iter().all(|line| line.indent() >= beside.column() - 1);
            (
                inside,
                after,
                if beside.is_empty() { margin } else { usize::from(hangs) * (beside.column() - 1) },
            )
        }
    };
    for line in after {
        if numbers_test(line)
            || line.kind <= Kind::Sentence
            || line.kind == Kind::Words && line.trim().contains(' ')
        {
            candidate.skip(line);
        } else {
            candidate.fail(line, "expected a label, such as `Input:`, before this line");
        }
    }
    match join(inside, margin) {
        Some(lines) if beside.is_empty() => lines,
        Some(lines) => beside.with(format!("{}\n{}", &**beside, &*lines)),
        None => beside.clone(),
    }
}

/// How many of the lines below a label belong to its value.
fn length(label: Label, beside: &Text, below: &[Line]) -> usize {
    let first =
        if beside.is_empty() { below.first().map(|line| line.after(0)) } else { Some(beside.clone()) };
    let Some(first) = first else { return 0 };
    let own = usize::from(
        beside.is_empty() && (below[0].kind != Kind::Heading || below[0].chars().all(char::is_alphabetic)),
    );
    let is_value = label == Label::Output && outputs::is_value(&first);
    let is_title = |line: &Line| line.kind == Kind::Heading || numbers_test(line);
    let ends = |line: &Line| match line.kind {
        Kind::Blank | Kind::Fence => true,
        Kind::Rule => is_value && !line.contains(['.', '…']) || beside.contains(char::is_alphanumeric),
        _ => is_value && line.is_prose() && !line.trim_start().starts_with("or "),
    };
    let mut end = own + below[own..].iter().take_while(|line| !ends(line)).count();
    // A value below its label may have blank lines in it.
    let is_after =
        |line: &Line| line.kind <= Kind::Heading || is_title(line) || line.is_prose() && !is_wordy(&first);
    if beside.is_empty() {
        end = below.iter().rposition(|line| !is_after(line)).map_or(end, |last| end.max(last + 1));
    }
    end - usize::from(label == Label::Output && end > own && is_title(&below[end - 1]))
}

/// A line of a value of several lines that may as well be the question's own words.
fn stray_line<'a>(label: Label, beside: &'a Text, below: &'a [Line]) -> Option<&'a Text> {
    let lines: Vec<&Text> =
        [beside].into_iter().filter(|it| !it.is_empty()).chain(below.iter().map(|it| &it.text)).collect();
    let (&first, rest @ [_, ..]) = lines.split_first()? else { return None };
    let is_words = |line: &Text| is_wordy(line) && has_word(line) && line.trim().contains(' ');
    let has_name = |line: &Text| line.split_once([':', '=']).is_some_and(|(name, _)| is_wordy(name));
    let is_stray = |(at, line): &(usize, &&Text)| {
        let has_remark = find_remark(line).is_some_and(|(start, mark)| match mark {
            "//" | "<-" | "#" => has_word(&line[start..]) && is_wordy(line[start + mark.len()..].trim()),
            _ => {
                mark == "("
                    && (line[..start].ends_with("  ") || has_word(&line[start..]))
                    && is_literals(&line[..start])
            }
        });
        let is_choice =
            line.trim_start().to_lowercase().strip_prefix("or ").is_some_and(|rest| !is_phrase(rest));
        let stands_out = is_words(line)
            && !is_choice
            && (*at > 0 && lines[at - 1].is_empty()
                || line.ends_with(':')
                || line.starts_with('(') && !is_phrase(first)
                || label == Label::Output
                    && *at > 0
                    && (!has_word(first)
                        || is_phrase(line) && !is_phrase(first)
                        || *at == rest.len() && !beside.is_empty()));
        has_remark
            || stands_out
            || matches!(line.trim(), "..." | "…") && first.contains(char::is_numeric)
            || *at > 0 && has_name(line) && !has_name(first)
            || is_literals(first) && !is_literals(line) && !arrows(line).is_empty()
    };
    lines.iter().enumerate().find(is_stray).map(|(_, line)| *line)
}
