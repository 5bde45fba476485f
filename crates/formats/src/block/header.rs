//! The row that names the columns.

use niblick_text::Error;

use super::prose::words;
use super::text::{Text, quote};

const INPUTS: [&str; 16] = [
    "input",
    "inputs",
    "in",
    "i",
    "n",
    "s",
    "x",
    "string",
    "text",
    "word",
    "number",
    "list",
    "array",
    "argument",
    "arguments",
    "args",
];
const OUTPUTS: [&str; 12] = [
    "output", "outputs", "out", "o", "result", "results", "expected", "answer", "ans", "return", "returns",
    "f",
];
const REMARKS: [&str; 12] = [
    "explanation",
    "description",
    "calculation",
    "working",
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
    "why",
    "reason",
];

/// Whether a cell is a short name with one of the words in it.
fn is_named(cell: &str, names: &[&str]) -> bool {
    let words = words(cell);
    // A name of one or two letters, such as `s` or `o`, counts only if it stands alone, since any value may contain
    // it.
    let is_bare = cell.chars().filter(|&c| !c.is_alphabetic() && !" *`".contains(c)).count() <= 2;
    let is_name = |word: &String| {
        names.contains(&word.as_str())
            && (word.len() > 3 || (word.len() == 3 || is_bare) && words.iter().all(|other| other == word))
    };
    words.len() <= 6
        && (!cell.starts_with(['"', '\''])
            || matches!(&words[..], [word] if word == "input" || word == "output"))
        && words.iter().any(is_name)
}

pub(super) fn names_input(cell: &str) -> bool {
    is_named(cell, &INPUTS)
}

pub(super) fn names_output(cell: &str) -> bool {
    is_named(cell, &OUTPUTS) && !cell.eq_ignore_ascii_case("f") || cell.starts_with("f(")
}

/// Whether the cells are the usual words of a header, which no test would be by chance.
pub(super) fn is_usual(cells: &[Text]) -> bool {
    let is_long = |cell: &Text| cell.len() > 2;
    cells.iter().any(|cell| names_input(cell) && !names_output(cell))
        && cells.iter().any(|cell| names_output(cell) && is_long(cell))
        || matches!(cells, [before, after] if words(before) == ["before"] && words(after) == ["after"])
}

/// Which columns hold the inputs, and which the output. The others hold remarks.
pub(super) fn roles(header: &[Text]) -> Result<(Vec<usize>, usize), Error> {
    let is_data = |&column: &usize| {
        header.len() == 2 || !is_named(&header[column], &REMARKS) && &*header[column] != "#"
    };
    let mut columns: Vec<usize> = (0..header.len()).filter(is_data).collect();
    let mut named: Vec<usize> =
        columns.iter().copied().filter(|&column| names_output(&header[column])).collect();
    // Beside a column called "output", a result is a step of the working.
    let says_output = |&column: &usize| words(&header[column]).iter().any(|word| word.starts_with("output"));
    if named.iter().any(says_output) {
        named.retain(says_output);
    }
    let unclear = |column: usize| {
        let name = quote(&header[column]);
        header[column].error(0, format!("cannot tell whether the column {name} is an input or an output: remove it, or head the columns `input` and `output`"))
    };
    let is_variable = |&column: &usize| header[column].chars().count() <= 3 || names_input(&header[column]);
    let output = match (&named[..], &columns[..]) {
        (_, [] | [_]) => return Err(unclear(0)),
        ([output], _) => *output,
        (_, [_, last]) => *last,
        ([], [inputs @ .., last]) if inputs.iter().all(is_variable) => *last,
        _ => return Err(unclear(columns[1])),
    };
    if header[output].contains(" | ") {
        return Err(header[output].error(0, "expected `or` between the outputs that a test allows"));
    }
    columns.retain(|&column| column != output);
    if columns[0] < output && named.len() == 1 {
        columns.retain(|&column| column < output || names_input(&header[column]));
    }
    // Beside a column called "input", a column may as well be a step of the working.
    let says_input = |&column: &usize| words(&header[column]).iter().any(|word| word.starts_with("input"));
    let is_doubtful =
        |column: &usize| !says_input(column) && (*column > output || columns.iter().any(says_input));
    // So may `2n` beside `n`.
    let is_formula = |column: &usize| {
        let name = &header[*column];
        *column > 0
            && (name.starts_with(char::is_numeric) && name.len() < 3
                || name.contains(['+', '^', '²', '!', '×']))
    };
    match columns
        .iter()
        .copied()
        .find(|column| is_doubtful(column) || columns.len() > 1 && is_formula(column))
    {
        Some(column) if columns.len() > 1 => Err(unclear(column)),
        Some(_) if !is_usual(header) => Ok((vec![output], columns[0])),
        _ => Ok((columns, output)),
    }
}
