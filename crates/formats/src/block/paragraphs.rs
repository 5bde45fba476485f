//! Tests of several lines each, apart by blank lines.

use super::draft::{Draft, Layout};
use super::prose::{is_fence, is_heading, is_phrase, is_sentence};
use super::separator::Separator;
use super::text::{Text, is_literals, most, without_names};
use super::{header, truth};
use crate::literal::Number;

/// Reads the block, if every paragraph shows in the same way where its input ends.
pub(super) fn read(lines: &[Text]) -> Option<Layout> {
    let mut layout = Layout::new("a test a paragraph");
    let mut paragraphs = Vec::new();
    for paragraph in lines.split(|line| line.is_empty() || is_fence(line)) {
        match paragraph {
            [] => {}
            [line] if is_heading(line) || is_sentence(line) => layout.skip(line),
            [_] => return None,
            _ => paragraphs.push(paragraph),
        }
    }
    lines.iter().filter(|line| is_fence(line)).for_each(|line| layout.skip(line));
    let has_prose = paragraphs.iter().copied().flatten().any(|line| is_phrase(line));
    if paragraphs.len() < 2 || has_prose {
        return None;
    }
    let cut =
        |cut: fn(&[Text]) -> Option<Draft>| paragraphs.iter().map(|lines| cut(lines)).collect::<Option<_>>();
    // A number above the last line may be output too.
    let is_clear = |lines: &&[Text]| !lines[1..lines.len() - 1].last().is_some_and(|line| is_scalar(line));
    let are_rows = paragraphs.iter().all(is_clear) && !most(&paragraphs, |lines| is_scalar(&lines[0]));
    layout.drafts = cut(at_arrow)
        .or_else(|| cut(above_result))
        .or_else(|| cut(below_title))
        .or_else(|| cut(above_scalar).filter(|_| are_rows))?;
    Some(layout)
}

fn draft(input: &[Text], output: &[Text]) -> Option<Draft> {
    let join = |lines: &[Text]| {
        let (first, rest) = lines.split_first()?;
        let mut text = if rest.is_empty() { first.after(0) } else { first.clone() };
        rest.iter().for_each(|line| text.push_line(line));
        Some(text)
    };
    Some(Draft { inputs: vec![join(input)?], output: join(output)? })
}

fn has_arrow(line: &Text) -> bool {
    !Separator::Arrow.find(line).is_empty()
}

/// An arrow has a line to itself, or starts the last.
fn at_arrow(lines: &[Text]) -> Option<Draft> {
    let (input, [line, below @ ..]) = lines.split_at(lines.iter().position(has_arrow)?) else { return None };
    let arrow =
        Separator::Arrow.find(line).into_iter().next().filter(|arrow| arrow.start == line.indent())?;
    match (line.after(arrow.end), below) {
        (beside, _) if beside.is_empty() && !below.iter().any(has_arrow) => draft(input, below),
        (beside, []) => draft(input, &[beside]),
        _ => None,
    }
}

/// Lines such as `n: 3` stand above one such as `Result: 9`.
fn above_result(lines: &[Text]) -> Option<Draft> {
    let (last, input) = lines.split_last()?;
    let (name, _) = last
        .split_once([':', '='])
        .filter(|(name, _)| header::names_output(name) && name.trim().len() > 2)?;
    let is_named = |line: &Text| !is_literals(line) && is_literals(&without_names(line));
    draft(input, &[last.after(name.len() + 1)]).filter(|_| input.iter().all(is_named))
}

/// The first line is like `n = 3`, `3:` or `Input: 3`, and no other is.
fn below_title(lines: &[Text]) -> Option<Draft> {
    let (title, output) = lines.split_first()?;
    let input = without_names(&title.cut(0..title.trim_end_matches(':').len())).after(0);
    let is_title = is_literals(&input) && input.len() < title.trim().len();
    draft(&[input], output)
        .filter(|_| is_title && !output.iter().any(|line| line.contains(['=', ':']) || has_arrow(line)))
}

/// The last line is a lone number or decision.
fn above_scalar(lines: &[Text]) -> Option<Draft> {
    let (input, output) = lines.split_at(lines.len() - 1);
    draft(input, output).filter(|_| is_scalar(&output[0]) && !input.iter().any(has_arrow))
}

fn is_scalar(line: &str) -> bool {
    Number::parse(line.trim()).is_some() || truth::word(line.trim()).is_some()
}
