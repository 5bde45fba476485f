//! Inputs in groups, under `Truthy` and `Falsy`.

use super::draft::{Draft, Layout, Refusal, Remedy};
use super::prose::{find_remark, has_word, is_comment, is_heading, is_sentence, is_wordy};
use super::rows::{Row, gather};
use super::separator::Separator;
use super::text::{Text, is_literals, mask, most, quote};
use super::truth;
use crate::literal;

/// What each line says of the inputs below it, if it is a heading.
fn headings(lines: &[Text]) -> impl Fn(&Text) -> Option<bool> {
    // Over tests that have outputs, `Prime` and `Not prime` are mere titles.
    let has_output = |line: &Text| !Separator::Arrow.find(line).is_empty();
    let opposites = truth::opposites(lines).filter(|_| !lines.iter().any(has_output));
    move |line| match opposites {
        Some([yes, no]) if [yes, no].contains(&line.line()) => Some(line.line() == yes),
        _ => truth::heading(line),
    }
}

/// Whether there are groups, and their lines do not give outputs of their own.
pub(super) fn are_in(lines: &[Text]) -> bool {
    let states_truth = |line: &Text| {
        let line = &line[..find_remark(line).map_or(line.len(), |(at, _)| at)];
        let last = line.trim_end().rsplit([' ', '\t', '>']).next().unwrap_or_default();
        let is_bit = matches!(last, "0" | "1") && !Separator::Arrow.find(line).is_empty();
        last.len() < line.trim().len() && (truth::word(last).is_some() || is_bit)
    };
    let heading = headings(lines);
    let (headings, others): (Vec<_>, Vec<_>) =
        lines.iter().filter(|line| !line.is_empty()).partition(|line| heading(line).is_some());
    // `Invalid:` alone, or over arrows, heads tests of another form.
    let is_validity = |line: &&Text| line.to_lowercase().contains("valid");
    let is_title = headings.iter().all(is_validity)
        && (headings.len() < 2 || most(&others, |line| !Separator::Arrow.find(line).is_empty()));
    !is_title && !most(others.into_iter().filter(|line| !is_heading(line)), states_truth)
}

pub(super) fn read(lines: &[Text], is_text: bool) -> Result<Layout, Refusal> {
    let mut layout = Layout::new("in truthy and falsy groups");
    let rows = gather(lines, &mut layout);
    let heading = headings(lines);
    let is_input = |row: &&Row| heading(&row.text).is_none() && !is_heading(&row.text);
    let head =
        |line: &Text| line.cut(0..find_remark(line).map_or(line.len(), |(at, _)| at)).without_backticks();
    let are_literals = !is_text && most(rows.iter().filter(is_input), |row| is_literals(&head(&row.text)));
    let heads = rows.iter().filter(is_input).map(|row| head(&row.text));
    let are_phrases = most(heads, |head| is_wordy(&head) && head.contains(' '));
    let is_prose = |line: &str| match are_literals {
        true => is_comment(line) || is_wordy(line) && line.trim().contains(' ') || is_heading(line),
        false => {
            !are_phrases
                && (is_sentence(line)
                    || line.contains(' ') && is_heading(line)
                    || is_comment(line) && is_wordy(line))
        }
    };

    let mut groups: Vec<(&Text, bool, Vec<&Row>)> = Vec::new();
    for row in &rows {
        let line = &row.text;
        match (heading(line), groups.last_mut()) {
            (Some(truth), _) => groups.push((line, truth, Vec::new())),
            (None, None)
                if is_wordy(line) && line.trim().contains(' ') || is_comment(line) || is_heading(line) =>
            {
                layout.skip(line)
            }
            (None, None) => {
                return Err(line
                    .error(line.indent(), "expected `Truthy` or `Falsy` above this input")
                    .into());
            }
            (None, Some(_)) if is_prose(line) => layout.skip(line),
            (None, Some((_, _, inputs))) => inputs.push(row),
        }
    }
    if let Some((heading, ..)) = groups.iter().find(|(_, _, inputs)| inputs.is_empty()) {
        return Err(heading.error(heading.indent(), "expected inputs below this heading").into());
    }
    let inputs: Vec<&[&Row]> = groups.iter().map(|(_, _, inputs)| &inputs[..]).collect();
    if !is_text && !inputs.is_empty() {
        refuse_other_layouts(&inputs)?;
    }
    let is_remark = |line: &Text| match find_remark(line) {
        _ if is_text => false,
        Some(_) if are_literals => !is_literals(line),
        Some((at, mark)) => {
            has_word(&line[at..]) && (mark == "//" || line[..at].ends_with("  ") || !are_phrases)
        }
        None => false,
    };
    for (_, truth, rows) in groups {
        for Row { text, .. } in rows {
            let input = if is_remark(text) { head(text) } else { text.after(0) };
            layout.drafts.push(Draft {
                inputs: vec![input],
                output: text.with(if truth { "truthy" } else { "falsy" }),
            });
        }
    }
    Ok(layout)
}

/// Refuses groups in which a line may be something other than one input.
fn refuse_other_layouts(groups: &[&[&Row]]) -> Result<(), Refusal> {
    let first = &groups[0][0].text;
    let lines = || groups.iter().copied().flatten().map(|row| &row.text);
    let refuse = |line: &Text, at, message: &str| Err(Refusal::with(line.error(at, message), Remedy::Text));

    let is_long_list = |line: &Text| {
        literal::parse_all(line).is_ok_and(|items| items.len() > 3) || mask(line).matches(',').count() > 2
    };
    if lines().count() <= groups.len() + usize::from(first.contains(char::is_alphabetic))
        && lines().all(is_long_list)
    {
        return refuse(first, 0, "this may be one input or many: put each input on a line of its own");
    }

    let paragraphs: Vec<&[&Row]> =
        groups.iter().flat_map(|rows| rows.chunk_by(|_, below| below.follows)).collect();
    let is_grid = |rows: &&[&Row]| {
        rows.len() > 1
            && !rows
                .iter()
                .all(|row| literal::parse(&row.text).is_ok_and(|_| row.text.contains(['[', '"', '('])))
    };
    if paragraphs.len() > groups.len() + 1 && most(&paragraphs, is_grid) {
        return Err(first.error(0, "an input may be a line or a paragraph here: remove the blank lines, or write each test with `Input:` and `Output:`").into());
    }

    for separator in [Separator::Arrow, Separator::Sign(" = "), Separator::Spaces, Separator::Tab] {
        let tail = |line: &Text| {
            let end = find_remark(line).map_or(line.len(), |(at, _)| at);
            separator.find(&line[..end]).into_iter().find(|_| !is_literals(&line[..end]))
        };
        if most(lines(), |line| tail(line).is_some())
            && let Some((line, at)) = lines().find_map(|line| Some((line, tail(line)?)))
        {
            let message = format!(
                "{} may be part of the input, an output or a remark: a remark starts with `//`",
                quote(&line[at.end..])
            );
            return refuse(line, at.end, &message);
        }
    }
    Ok(())
}
