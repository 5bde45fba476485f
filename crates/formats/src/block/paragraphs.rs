//! The layouts in which only the order of the lines tells an input from its output.

use super::candidate::Candidate;
use super::labels::join;
use super::line::{Kind, Line};
use super::text::{Text, most};
use super::words::{is_phrase, truth_word};
use super::{groups, header, inputs};
use crate::literal::Number;

/// High enough that `1 2⏎3 4⏎⏎5 6⏎7 8` nearly ties with the layout of one test a line, and so is refused.
const WEAKNESS: usize = 5;

pub(super) fn propose(lines: &[Line]) -> Option<Candidate<'_>> {
    if lines.iter().any(|line| groups::heading(line).is_some() && line.contains(':')) {
        return None;
    }
    let mut candidate = Candidate::new("each output is below its input", WEAKNESS);
    let are_words =
        most(lines.iter().filter(|line| line.kind > Kind::Heading), |line| line.kind != Kind::Data);
    let is_prose =
        |line: &Line| line.kind <= Kind::Heading && line.kind != Kind::Rule || !are_words && line.is_prose();
    lines.iter().filter(|line| is_prose(line)).for_each(|line| candidate.skip(line));
    let mut paragraphs: Vec<&[Line]> = lines.split(is_prose).filter(|it| !it.is_empty()).collect();
    paragraphs.retain(|paragraph| {
        let is_header = matches!(paragraph, [input, output] if header::is_usual(&[input.after(0), output.after(0)]) && !input.contains([':', '=']));
        let is_skipped = is_header || matches!(paragraph, [line] if line.is_prose());
        paragraph.iter().filter(|_| is_skipped).for_each(|line| candidate.skip(line));
        !is_skipped
    });
    // Without blank lines, lists and numbers may take turns.
    let takes_turns = |pair: &[Line]| matches!(pair, [input, output] if inputs::is_value(input) && !is_scalar(input) && is_scalar(output));
    if let [only] = paragraphs[..]
        && only.chunks(2).all(takes_turns)
    {
        paragraphs = only.chunks(2).collect();
    }
    let ends_in_scalar = |lines: &&[Line]| matches!(lines, [.., above, last] if is_scalar(last) && !is_scalar(above) && !is_phrase(above));
    let are_pairs = paragraphs.iter().all(|lines| lines.len() == 2);
    let are_rows = paragraphs.iter().all(ends_in_scalar) && !most(&paragraphs, |lines| is_scalar(&lines[0]));
    if paragraphs.len() < 2 || !are_pairs && !are_rows {
        return None;
    }
    for lines in paragraphs {
        let (output, input) = lines.split_last()?;
        candidate.push(if are_pairs { input[0].after(0) } else { join(input, 0)? }, output.after(0));
    }
    Some(candidate)
}

fn is_scalar(line: &Text) -> bool {
    Number::parse(line.trim()).is_some() || truth_word(line.trim()).is_some()
}
