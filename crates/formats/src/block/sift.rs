//! Takes headers and prose out from among the rows of a table.

use super::draft::{Layout, Refusal, Remedy};
use super::prose::{
    find_remark, is_comment, is_heading, is_placeholder, is_reference, is_sentence, is_wordy,
};
use super::rows::Row;
use super::separator::{Separator, split, two_readings};
use super::text::{Text, call, is_literals, most, quote, without_caption, without_names};
use super::{header, truth};

/// Whether most inputs are literals, and whether most outputs are.
#[derive(Clone, Copy)]
pub(super) struct Kinds {
    literal_inputs: bool,
    literal_outputs: bool,
}

impl Kinds {
    /// The first row has no say if there are others, since it may be a header.
    pub fn of(rows: &[Row], is_text: bool) -> Self {
        let cut: Vec<_> = rows.iter().filter(|row| !row.cells.is_empty() && !is_comment(&row.text)).collect();
        let voters = &cut[usize::from(cut.len() > 1)..];

        Self {
            literal_inputs: !is_text && most(voters, |row| holds_literals(&row.cells[0])),
            literal_outputs: most(voters, |row| row.cells[1..].iter().any(holds_literals)),
        }
    }
}

/// Removes the headers, and gives the one that stands over the first test.
pub(super) fn take_headers(
    rows: &mut Vec<Row>,
    kinds: Kinds,
    layout: &mut Layout,
) -> Result<Option<Vec<Text>>, Refusal> {
    let is_ruled = rows.iter().filter(|row| row.underlined && !row.cells.is_empty()).count() > 2;
    let has_one_word = rows.iter().filter(|row| row.cells.last().is_some_and(is_name)).count() == 1;
    let inputs: Vec<_> = rows.iter().filter_map(|row| row.cells.first()).skip(1).collect();
    let others_have_digits = inputs.len() > 2 && inputs.iter().all(|input| input.contains(char::is_numeric));
    let mut header = None;
    let mut is_first = true;
    for row in std::mem::take(rows) {
        let [input, .., output] = &row.cells[..] else {
            rows.push(row);
            continue;
        };
        let are_names = row.cells.iter().all(is_name);
        let is_named = header::names_output(output) && output.len() > 3
            || kinds.literal_outputs && (header::names_input(input) || header::names_output(output));
        let is_underlined = row.underlined && !is_ruled;
        let stands_out = kinds.literal_inputs || is_underlined || header.is_none() && is_named;
        let is_repeated = header.as_ref().and_then(|header: &Vec<Text>| header.last()).is_some_and(|name| {
            **name == **output && (header::names_output(name) || are_names && kinds.literal_inputs)
        });
        // A second header, which describes the columns, may follow only one that says just `Input` and `Output`.
        let is_expected = is_first && header.as_deref().is_none_or(header::is_usual);
        if is_repeated
            || header::is_usual(&row.cells) && (are_names || is_first)
            || is_expected && are_names && stands_out
            || is_expected && is_underlined && !row.text.contains(char::is_numeric)
            || is_first && **output == *"\"output\""
        {
            layout.skip(&row.text);
            header = if is_first { Some(row.cells) } else { header };
            continue;
        }
        let is_lone_word = has_one_word
            && kinds.literal_outputs
            && truth::word(output).is_none()
            && find_remark(output).is_none();
        let are_titles = [input, output].iter().all(|cell| {
            header::names_input(cell)
                && cell.starts_with(char::is_uppercase)
                && cell.len() < 25
                && cell.len() > 1
        });
        let is_odd = are_names
            && !input.contains(char::is_numeric)
            && (is_lone_word || are_titles || others_have_digits && !output.contains(char::is_numeric));
        if is_first && header.is_none() && is_odd && !is_comment(&row.text) {
            let message =
                "cannot tell whether this is a header or a test: remove a header, or move a test down";
            return Err(input.error(0, message).into());
        }
        is_first &= is_comment(&row.text);
        rows.push(row);
    }
    Ok(header)
}

fn is_name(cell: &Text) -> bool {
    &**cell == "#" || cell.contains(char::is_alphabetic) && !holds_literals(cell) && !is_placeholder(cell)
}

/// Removes the lines of prose. Any other line without a separator is an error.
pub(super) fn drop_prose(
    rows: &mut Vec<Row>,
    kinds: Kinds,
    separator: Separator,
    layout: &mut Layout,
) -> Result<(), Refusal> {
    let inputs = || rows.iter().filter_map(|row| row.cells.first());
    let has_phrases = inputs().any(|input| input.contains(' '));
    let has_sentences = inputs().any(|input| is_sentence(input));
    let last_test = rows.iter().rposition(|row| !row.cells.is_empty()).unwrap_or(rows.len());
    let mut keep = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let line = &row.text;
        let above = index
            .checked_sub(1)
            .map(|index| &rows[index])
            .filter(|above| row.follows && !above.cells.is_empty());
        let touches_test = above.is_some()
            || rows.get(index + 1).is_some_and(|below| below.follows && !below.cells.is_empty());
        let may_be_output =
            !kinds.literal_outputs && above.is_some_and(|above| line.indent() > above.text.indent());
        let may_be_input = !kinds.literal_inputs
            && match is_sentence(line) {
                true => has_sentences && touches_test,
                false => line.split_whitespace().count() < 3 || has_phrases && touches_test,
            };
        let is_skipped = match &row.cells[..] {
            [] => {
                is_heading(line)
                    || is_comment(line)
                    || header::is_usual(&split(line, &Separator::Spaces.find(line)).unwrap_or_default())
                    || truth::heading(line).is_some()
                    || is_reference(line) && !may_be_output && (kinds.literal_inputs || index > last_test)
                    || is_wordy(line) && !may_be_input && !may_be_output
            }
            [input, .., output] if kinds.literal_inputs => {
                is_comment(line)
                    || is_heading(line) && kinds.literal_outputs
                    || is_wordy(line)
                        && line.split_whitespace().count() > 5
                        && !holds_literals(input)
                        && !holds_literals(output)
            }
            _ => false,
        };
        match &row.cells[..] {
            _ if is_skipped => layout.skip(line),
            [] => {
                let message = format!("expected an input and an output, apart by {}", separator.name());
                let error = line.error(line.indent(), message);
                return Err(if inputs().next().is_none() {
                    let message = format!("expected a test such as `[1, 2] -> 3`, found {}", quote(line));
                    Refusal::with(line.error(line.indent(), message), Remedy::Separator)
                } else {
                    error.into()
                });
            }
            [_, _, _, ..] if separator == Separator::Arrow => {
                let mut arrows = separator.find(line);
                if arrows.len() < 2 {
                    arrows = separator.find_anywhere(line);
                }
                return Err(two_readings(line, &arrows[0], &arrows[1]));
            }
            _ => {}
        }
        keep.push(!is_skipped);
    }
    // A line of words for each test is more likely a part of it, and `3 11` under words may be one input.
    let is_loose = |row: &&Row| row.cells.is_empty() && !is_comment(&row.text);
    let tests = keep.iter().filter(|&&keep| keep).count();
    let loose: Vec<_> =
        rows[..last_test].iter().skip_while(|row| row.cells.is_empty()).filter(is_loose).collect();
    let is_faint = separator == Separator::Spaces && rows.iter().all(|row| !row.text.trim().contains("  "));
    if let Some(Row { text, .. }) = loose.first()
        && (is_faint || tests > 2 && loose.iter().filter(|row| !is_heading(&row.text)).count() + 1 >= tests)
    {
        let message = "cannot tell whether this line is prose or part of a test: start prose with `#`";
        return Err(Refusal::with(text.error(text.indent(), message), Remedy::Separator));
    }
    let mut keep = keep.into_iter();
    rows.retain(|_| keep.next() == Some(true));
    Ok(())
}

pub(super) fn holds_literals(cell: &Text) -> bool {
    let head = cell.cut(0..find_remark(cell).map_or(cell.len(), |(at, _)| at));
    let head = without_caption(&head).without_backticks();
    is_literals(&without_names(&call(&head).map_or_else(|| head.clone(), |(_, arguments)| arguments)))
}
