//! Lines in pairs: an input above its output.

use super::draft::{Draft, Layout};
use super::prose::{is_comment, is_heading, is_phrase, is_reference};
use super::rows::{Row, gather};
use super::separator::{SIGNS, Separator, gaps};
use super::sift::holds_literals;
use super::text::{Text, is_literals, mask};
use super::{header, labels, truth};
use crate::literal::{self, Literal};

/// Reads the block, if something shows where each pair starts and its lines cannot be tests by themselves.
pub(super) fn read(lines: &[Text]) -> Option<Layout> {
    let mut layout = Layout::new("each output below its input");
    let rows = gather(lines, &mut layout);
    let are_literals = 3 * rows.iter().filter(|row| holds_literals(&row.text)).count() > 2 * rows.len();
    let is_prose = |line: &Text| is_heading(line) || are_literals && (is_phrase(line) || is_reference(line));
    let (mut headings, mut body): (Vec<_>, Vec<_>) = rows.iter().partition(|row| is_prose(&row.text));
    headings.extend(body.drain(..body.iter().take_while(|row| is_comment(&row.text)).count()));
    // A last line of words has no pair.
    let is_odd = body.len() % 2 == 1;
    headings.extend(body.pop_if(|row| is_odd && is_phrase(&row.text)));
    let (mut pairs @ [_, ..], []) = body.as_chunks::<2>() else { return None };
    if let [[input, output], tests @ ..] = pairs
        && header::is_usual(&[input.text.clone(), output.text.clone()])
        && !input.text.contains([':', '='])
    {
        [input, output].iter().for_each(|row| layout.skip(&row.text));
        pairs = tests;
    }
    let mark = |side: usize, marks: &[&'static str]| {
        let starts_all = |mark: &&str| pairs.iter().all(|pair| pair[side].text.starts_with(mark));
        marks.iter().copied().find(starts_all).unwrap_or_default()
    };
    let prompt = mark(0, &["> ", ">>> ", ">>", "$ ", "Input:"]);
    let reply = mark(1, &["> ", "Output:", "Output =", "output =", "ans ="]);
    let cut = |[input, output]: &[&Row; 2]| Draft {
        inputs: vec![input.text.after(prompt.len())],
        output: output.text.after(reply.len()),
    };
    layout.drafts = pairs.iter().map(cut).collect();
    labels::strip(&mut layout.drafts);

    let alternates = |[input, output]: &[&Row; 2]| {
        let is_scalar =
            |line: &Text| matches!(literal::parse(line), Ok(Literal::Number(_) | Literal::Bool(_)));
        holds_literals(&input.text)
            && !is_scalar(&input.text)
            && (is_scalar(&output.text)
                || input.text.contains('=') && !is_literals(&input.text) && is_literals(&output.text))
    };
    let is_set_off =
        prompt != reply || pairs.iter().skip(1).all(|[input, output]| !input.follows && output.follows);
    let are_apart =
        pairs.len() > 1 && is_set_off || pairs.iter().all(|pair| alternates(pair) && pair[1].follows);
    let divides =
        |separator: Separator| layout.drafts.iter().all(|draft| !separator.find(&draft.output).is_empty());
    let has_arrow = |line: &Text| !Separator::Arrow.find(line).is_empty();
    let width = |line: &Text| gaps(&mask(line)).count();
    let is_grid = |draft: &Draft| width(&draft.output) > 0 && width(&draft.output) == width(&draft.inputs[0]);
    let is_other_form =
        [Separator::Tab, Separator::Bar, Separator::Spaces].into_iter().chain(SIGNS).any(divides)
            || layout.drafts.iter().all(is_grid)
            || layout
                .drafts
                .iter()
                .all(|draft| header::names_output(draft.output.split(' ').next().unwrap_or_default()))
            || layout.drafts.iter().any(|Draft { inputs, output }| {
                has_arrow(&inputs[0])
                    || has_arrow(output)
                    || is_comment(&inputs[0])
                    || inputs[0].starts_with("<- ")
                    || truth::heading(&inputs[0]).is_some()
            });
    headings.iter().for_each(|row| layout.skip(&row.text));
    let is_headed = headings.iter().any(|row| truth::heading(&row.text).is_some());
    (are_apart && !is_other_form && !is_headed).then_some(layout)
}
