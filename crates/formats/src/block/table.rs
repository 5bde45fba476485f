//! Blocks with a test a line: arrows, columns and tables.

use super::draft::{Draft, Layout, Refusal, Remedy};
use super::prose::is_phrase;
use super::rows::{self, Row};
use super::separator::{Separator, gaps, two_readings};
use super::sift::{self, Kinds};
use super::text::{Text, most};
use super::{cells, header, labels, truth};
use crate::literal::Number;

pub(super) fn read(lines: &[Text], given: Option<&str>, is_text: bool) -> Result<Layout, Refusal> {
    let mut layout = Layout::default();
    let mut rows = rows::gather(lines, &mut layout);

    let separator =
        given.filter(|given| !given.is_empty()).map_or_else(|| cells::choose(&rows), Separator::Given);
    layout.notes.push(format!("apart by {}", separator.name()));
    cells::cut(&mut rows, separator)?;

    let mut rows = cells::join_broken(rows);
    let kinds = Kinds::of(&rows, is_text);
    let header = sift::take_headers(&mut rows, kinds, &mut layout)?;
    sift::drop_prose(&mut rows, kinds, separator, &mut layout)?;
    if given.is_none() {
        cells::refuse_rivals(&rows, separator)?;
    }
    let Some(first) = rows.first() else { return Ok(layout) };
    if rows.len() == 1 && header.is_none() && given.is_none() && separator != Separator::Arrow {
        let message =
            format!("one line cannot show that its input and output are apart by {}", separator.name());
        return Err(Refusal::with(first.text.error(0, message), Remedy::Separator));
    }
    let width = header.as_ref().filter(|header| header.len() > 2).map_or(first.cells.len(), Vec::len);
    let (inputs, output) = match &header {
        Some(header) if header.len() == width && (width == 2 || separator != Separator::Arrow) => {
            header::roles(header)?
        }
        _ if width == 2 || given.is_some() || rows.iter().all(ends_in_truth) => {
            ((0..width - 1).collect(), width - 1)
        }
        _ => {
            let places = separator.find(&first.text);
            return Err(match &places[usize::from(separator == Separator::Bar && places.len() > width)..] {
                [left, right, ..] => two_readings(&first.text, left, right),
                _ => first.text.error(0, format!("expected {width} columns, as in the header")).into(),
            });
        }
    };
    // Padding alone may have made the first gap of `7   12 <` the wider.
    let has_third = |row: &Row| {
        let words: Vec<_> = row.cells[output].split_whitespace().collect();
        matches!(words[..], [second, third] if Number::parse(second).is_some() && !third.starts_with('('))
    };
    if separator == Separator::Spaces
        && header.is_none()
        && rows.iter().all(|row| row.cells.len() == 2 && has_third(row))
        && let [.., left, right] = &gaps(&first.text).collect::<Vec<_>>()[..]
    {
        return Err(two_readings(&first.text, left, right));
    }
    // Any long line of prose has a space somewhere in the gutter.
    let is_spread = |row: &Row| row.text.trim().contains("  ");
    if separator == Separator::Spaces
        && most(&rows, is_spread)
        && let Some(Row { text, .. }) =
            rows.iter().find(|row| !is_spread(row) && row.cells.last().is_some_and(|cell| is_phrase(cell)))
    {
        return Err(text
            .error(
                0,
                "cannot tell whether this line is prose or a test: start prose with `#`, or widen the gap",
            )
            .into());
    }
    let is_label = |row: &&Row| {
        ["output", "result"].iter().any(|name| row.cells[0].to_lowercase().starts_with(name))
            && separator == Separator::Sign(": ")
    };
    if let Some(Row { text, .. }) = rows.iter().find(is_label) {
        return Err(text.error(0, "expected `Input:` and `Output:` as labels, with no other words").into());
    }
    for Row { text, cells, .. } in rows {
        // A last column of remarks may be left empty.
        if cells.len() > width || cells.len() <= inputs.iter().fold(output, |last, &column| last.max(column))
        {
            return Err(text
                .error(text.indent(), format!("expected {width} columns, found {}", cells.len()))
                .into());
        }
        let inputs = inputs.iter().map(|&column| cells[column].clone()).collect();
        layout.drafts.push(Draft { inputs, output: cells[output].clone() });
    }
    labels::strip(&mut layout.drafts);
    if given.is_none() {
        refuse_stray_sign(&layout.drafts)?;
    }
    Ok(layout)
}

/// A sign beside every separator is likely a part of it.
fn refuse_stray_sign(drafts: &[Draft]) -> Result<(), Refusal> {
    let ends: [fn(&Draft) -> Option<&str>; 2] = [
        |draft| Some(draft.output.split_once(' ')?.0),
        |draft| Some(draft.inputs.last()?.rsplit_once(' ')?.1),
    ];
    let is_sign = |word: &&str| {
        word.eq_ignore_ascii_case("output")
            || !word.is_empty() && word.chars().all(|c| ":=<>~-#|/".contains(c))
    };
    for end in ends {
        if let [first, _, ..] = drafts
            && let Some(sign) = end(first).filter(is_sign)
            && drafts.iter().all(|draft| end(draft) == Some(sign))
        {
            let message = format!("cannot tell whether `{sign}` is part of each test or of the separator");
            return Err(Refusal::with(first.output.error(0, message), Remedy::Separator));
        }
    }
    Ok(())
}

/// Whether the last cell, and no other, says true or false.
fn ends_in_truth(row: &Row) -> bool {
    row.cells.iter().position(|cell| truth::word(cell).is_some()) == Some(row.cells.len() - 1)
}
