//! Gives the inputs of a block their values.

use super::bare;
use super::draft::{Draft, Refusal, Remedy};
use super::prose::{find_remark, has_word, is_placeholder, names_nothing};
use super::test::Input;
use super::text::{Text, call, is_in_thousands, is_literals, most, quote, without_caption, without_names};
use crate::literal::{self, Item, Literal, Number, ParseError};

pub(super) fn read(drafts: &[Draft], is_text: bool, notes: &mut Vec<String>) -> Result<Vec<Input>, Refusal> {
    let start = |draft: &Draft| {
        let written: Vec<&str> = draft.inputs.iter().map(|cell| &**cell).collect();
        Input { line: draft.inputs[0].line(), written: written.join(", "), ..Input::default() }
    };
    let mut inputs: Vec<Input> = drafts.iter().map(start).collect();
    for column in 0..drafts[0].inputs.len() {
        let cells: Vec<Text> = drafts.iter().map(|draft| draft.inputs[column].without_backticks()).collect();
        let cells = if is_text { cells } else { without_command(cells) };
        let literals = if is_text { None } else { as_literals(&cells, notes)? };
        if !is_text && literals.is_none() {
            bare::refuse_doubtful(&cells)?;
        }
        let note = if literals.is_some() { "inputs are literals" } else { "inputs are text" };
        if !notes.iter().any(|known| known == note) {
            notes.push(note.into());
        }
        let mut rows = literals.unwrap_or_else(|| as_text(&cells));
        if drafts[0].inputs.len() > 1 && rows.iter().any(|row| row.len() != rows[0].len()) {
            rows = rows.into_iter().map(|row| vec![as_list(row)]).collect();
        }
        for (input, values) in inputs.iter_mut().zip(rows) {
            for Value { line, literal } in values {
                input.stdin.extend([&line, "\n"]);
                input.arguments.push(literal);
            }
        }
    }
    Ok(inputs)
}

/// One argument, and the line that a program gets for it.
struct Value {
    line: String,
    literal: Literal,
}

/// A cell beside others, with a varying number of values.
fn as_list(values: Vec<Value>) -> Value {
    let (lines, literals): (Vec<_>, _) = values.into_iter().map(|value| (value.line, value.literal)).unzip();
    Value { line: lines.join(" "), literal: Literal::List(literals) }
}

/// Lists such as `[N, E, 3]`, if all the inputs are.
fn as_lists_of_words(cells: &[Text]) -> Result<Option<Vec<Vec<Value>>>, Refusal> {
    let value = |cell: &Text| {
        let is_plain =
            cell.starts_with('[') && cell.chars().all(|c| c.is_alphanumeric() || "[], .-".contains(c));
        let [item] = &literal::parse_with_words(cell).ok().filter(|_| is_plain)?[..] else { return None };
        Some(vec![Value { line: cell.to_string(), literal: item.value.clone() }])
    };
    let lists =
        cells.iter().map(value).collect::<Option<_>>().filter(|_| most(cells, |cell| cell.contains(',')));
    let has_phrase = |cell: &&Text| cell.split(['[', ']', ',']).any(|item| item.trim().contains(' '));
    match cells.iter().find(has_phrase).filter(|_| lists.is_some()) {
        Some(cell) => Err(Refusal::with(
            cell.error(0, "expected quotes around the items that have spaces"),
            Remedy::Text,
        )),
        None => Ok(lists),
    }
}

fn as_text(cells: &[Text]) -> Vec<Vec<Value>> {
    let is_empty = |cell: &Text| is_placeholder(cell) || matches!(&**cell, "\"\"" | "''");
    // Where quotes are rare, they are there to show an empty text or its outer spaces.
    let shows_spaces = |text: &String| text.trim() != text;
    let value = |cell: &Text| {
        let text = match literal::parse(cell) {
            Ok(Literal::String(text)) if shows_spaces(&text) => text,
            _ if is_empty(cell) => String::new(),
            _ => cell.to_string(),
        };
        vec![Value { line: text.clone(), literal: Literal::String(text) }]
    };
    cells.iter().map(value).collect()
}

/// The values of a column, unless it is bare text.
fn as_literals(cells: &[Text], notes: &mut Vec<String>) -> Result<Option<Vec<Vec<Value>>>, Refusal> {
    let has_colons = cells.iter().all(|cell| cell.ends_with(':'));
    let plain =
        |cell: &Text| without_remark(&without_caption(&cell.slice(0..cell.len() - usize::from(has_colons))));
    let cells: Vec<Text> = cells.iter().map(plain).collect();
    let cells: Vec<Text> = without_calls(&cells).unwrap_or(cells).iter().map(without_names).collect();
    let parsed: Vec<Result<Vec<Item>, ParseError>> =
        cells.iter().map(|cell| literal::parse_all(cell)).collect();
    let is_empty = |cell: &Text| cell.is_empty() || names_nothing(cell);
    let filled = || cells.iter().zip(&parsed).filter(|(cell, _)| !is_empty(cell));
    let mut errors = filled().filter_map(|(cell, items)| Some((cell, items.as_ref().err()?)));
    if let Some((cell, error)) = errors.clone().find(|(_, error)| error.is_too_deep()) {
        return Err(Refusal::with(cell.error(error.offset(), error), Remedy::Text));
    }
    let are_brackets = cells.iter().all(|cell| cell.chars().all(|c| "()[]{}<>".contains(c)));
    match errors.next() {
        _ if !most(filled(), |(_, items)| items.is_ok()) => return as_lists_of_words(&cells),
        Some(_) if are_brackets => return Ok(None),
        Some((cell, error)) => {
            let message = format!("{error}, since most of the inputs are literals");
            return Err(Refusal::with(cell.error(error.offset(), message), Remedy::Text));
        }
        None => refuse_thousands(&cells)?,
    }
    let mut rows: Vec<Vec<Value>> =
        cells.iter().zip(parsed).map(|(cell, items)| values(cell, &items.unwrap_or_default())).collect();
    keep_zeros(&mut rows, notes);
    fill_empty(&mut rows, &cells)?;
    Ok(Some(rows))
}

/// What is inside the brackets, if all the inputs are calls of one function, such as `f(1, 2)`.
fn without_calls(cells: &[Text]) -> Option<Vec<Text>> {
    let (name, _) = call(&cells[0])?;
    cells.iter().map(|cell| call(cell).filter(|call| call.0 == name).map(|call| call.1)).collect()
}

/// Without the `f` or `./program` that stands before every input.
fn without_command(cells: Vec<Text>) -> Vec<Text> {
    let command = cells[0].split(' ').next().unwrap_or_default();
    let is_command = command == "f" || command.strip_prefix("./").is_some_and(has_word);
    let arguments =
        |cell: &Text| cell.strip_prefix(command)?.starts_with(' ').then(|| cell.after(command.len()));
    let found = cells.iter().map(arguments).collect::<Option<_>>().filter(|_| is_command && cells.len() > 1);
    found.unwrap_or(cells)
}

/// `1000` for `1000 (10^3)` or `1000 // the largest`.
fn without_remark(cell: &Text) -> Text {
    let Some((at, mark)) = find_remark(cell).filter(|_| !is_literals(cell)) else { return cell.clone() };
    let head = cell.cut(0..at);
    let is_remark = match mark {
        "(" => is_literals(&head) && !head.ends_with([',', ')']),
        "#" | "//" | "<-" => !cell.contains('\n') && (has_word(&cell[at..]) || cell[..at].ends_with("  ")),
        _ => false,
    };
    if is_remark { head } else { cell.clone() }
}

/// `1,000` among plain numbers may be one number or two.
fn refuse_thousands(cells: &[Text]) -> Result<(), Refusal> {
    let is_grouped = |cell: &&Text| cell.contains(',');
    if cells.iter().all(|cell| is_in_thousands(cell))
        && (!cells.iter().all(|cell| is_grouped(&cell)) || cells.iter().any(|cell| cell.contains(",0")))
        && let Some(cell) = cells.iter().find(is_grouped)
    {
        let message = format!(
            "{} may be one number or several: remove its commas, or put a space after them",
            quote(cell)
        );
        return Err(cell.error(0, message).into());
    }
    Ok(())
}

fn values(cell: &Text, items: &[Item]) -> Vec<Value> {
    let value = |items: &[Item]| {
        let written = &cell[items[0].span.start..items[items.len() - 1].span.end];
        let literal = match items {
            [only] => only.value.clone(),
            _ => Literal::List(items.iter().map(|item| item.value.clone()).collect()),
        };
        let line = match &literal {
            Literal::String(text) => text.clone(),
            _ if written.contains(['"', '\'']) => {
                written.lines().map(str::trim).collect::<Vec<_>>().join(" ")
            }
            _ => written.lines().map(str::trim).collect::<Vec<_>>().join(" ").replace('−', "-"),
        };
        Value { line, literal }
    };
    match &literal::groups(cell, items)[..] {
        [_] => items.chunks(1).map(value).collect(),
        groups => groups.iter().map(|items| value(items)).collect(),
    }
}

/// An empty input is an empty string among strings, and an empty list among lists.
fn fill_empty(rows: &mut [Vec<Value>], cells: &[Text]) -> Result<(), Refusal> {
    let Some(example) = rows.iter().find(|row| !row.is_empty()) else { return Ok(()) };
    let varies = rows.iter().any(|row| !row.is_empty() && row.len() != example.len());
    let filler = match &example[..] {
        _ if varies => return Ok(()),
        [Value { literal: Literal::String(_), .. }] => Some(("", Literal::String(String::new()))),
        [Value { literal: Literal::List(_), .. }] => Some(("[]", Literal::List(Vec::new()))),
        _ => None,
    };
    for (row, cell) in rows.iter_mut().zip(cells).filter(|(row, _)| row.is_empty()) {
        let Some((line, literal)) = filler.clone().filter(|(line, _)| line.is_empty() || !cell.is_empty())
        else {
            return Err(Refusal::with(cell.error(0, "expected an input"), Remedy::Text));
        };
        row.push(Value { line: line.into(), literal });
    }
    Ok(())
}

/// A number would lose the zeros of `007`, so an argument that ever has them is a string in every test.
fn keep_zeros(rows: &mut [Vec<Value>], notes: &mut Vec<String>) {
    fn quote_numbers(literal: &mut Literal) {
        match literal {
            Literal::Number(number) => *literal = Literal::String(number.to_string()),
            Literal::List(items) => items.iter_mut().for_each(quote_numbers),
            _ => {}
        }
    }
    let is_regular = rows.iter().all(|row| row.len() == rows[0].len());
    let kind = |position| if is_regular { position } else { 0 };
    let mut padded = std::collections::HashSet::new();
    for (position, value) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        if value.literal.any_number(Number::is_padded) && padded.insert(kind(position)) && padded.len() == 1 {
            notes.push(format!("digits are strings, as in {}", quote(&value.line)));
        }
    }
    for (position, value) in rows.iter_mut().flat_map(|row| row.iter_mut().enumerate()) {
        if padded.contains(&kind(position)) {
            quote_numbers(&mut value.literal);
        }
    }
}
