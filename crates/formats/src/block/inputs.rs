//! Gives the inputs of a block their values, so that all the tests have the same type.

use std::mem::discriminant;
use std::ops::Range;

use super::candidate::{Entry, Refusal, Remedy};
use super::separator::Separator;
use super::test::Input;
use super::text::{Text, call, find_remark, is_literals, mask, most, quote, take_names};
use super::words::{
    find_named_text, has_word, is_among, is_phrase, is_placeholder, is_wordy, names_nothing, words,
};
use crate::literal::{self, Item, Literal, Number};

/// One argument, and the line that a program gets for it.
struct Value {
    line: String,
    literal: Literal,
    is_text: bool,
}

/// The arguments that one column gives each test.
type Column = Vec<Vec<Value>>;

fn ambiguous<T>(cell: &Text, at: usize, message: impl std::fmt::Display) -> Result<T, Refusal> {
    Err(Refusal::with(cell.error(at, message), Remedy::Text))
}

/// Whether a cell is literals, once what may stand around them is taken off.
pub(super) fn is_value(cell: &Text) -> bool {
    let unwrapped = || {
        let cell = without_remark(&without_lead(cell).unwrap_or(cell.clone()).without_backticks());
        take_names(&call(&cell).map_or(cell.clone(), |call| call.1)).1
    };
    is_literals(cell) || is_literals(&unwrapped())
}

/// `name` is what a header calls the inputs.
pub(super) fn read(
    entries: &[&Entry],
    name: Option<&Text>,
    is_text: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Input>, Refusal> {
    let start = |entry: &&Entry| {
        let written = Vec::from_iter(entry.inputs.iter().map(|cell| &**cell)).join(", ");
        Input { line: entry.inputs[0].line(), written, is_text: true, ..Input::default() }
    };
    let mut inputs: Vec<Input> = entries.iter().map(start).collect();
    let width = entries[0].inputs.len();
    for index in 0..width {
        let mut cells: Vec<Text> =
            entries.iter().map(|entry| entry.inputs[index].without_backticks()).collect();
        let command = cells[0]
            .split(' ')
            .next()
            .filter(|first| *first == "f" || first.starts_with("./"))
            .map(str::to_owned);
        let rest = |cell: &Text| {
            command.as_ref().map_or_else(|| without_lead(cell), |command| without_prefix(cell, command))
        };
        cells = cells.iter().map(rest).collect::<Option<_>>().unwrap_or(cells);
        let column = if is_text { as_text(&cells) } else { column(&cells, name, width > 1, notes)? };
        for (input, values) in inputs.iter_mut().zip(column) {
            for Value { line, literal, is_text } in values {
                input.stdin.extend([&line, "\n"]);
                input.arguments.push(literal);
                input.is_text &= is_text;
            }
        }
    }
    let count = inputs[0].arguments.len();
    let types = |index: usize| Literal::type_name(inputs.iter().map(|input| &input.arguments[index]));
    notes.insert(
        1,
        match inputs.iter().all(|input| input.arguments.len() == count) {
            true if count == 1 && inputs[0].is_text => "the input is text".into(),
            true if count <= 6 => {
                format!("the input is ({})", Vec::from_iter((0..count).map(types)).join(", "))
            }
            _ => format!(
                "the input is ({}, …)",
                Literal::type_name(inputs.iter().flat_map(|input| &input.arguments))
            ),
        },
    );
    Ok(inputs)
}

/// What follows `Input:`, or the words that lead up to literals, as in `Given a = 1 and b = 2`.
fn without_lead(cell: &Text) -> Option<Text> {
    let leads =
        ["given the input", "given input", "given", "for the input", "for input", "for", "if the input is"];
    without_prefix(cell, "input").or(without_prefix(cell, "in").filter(|_| cell.starts_with("In:"))).or_else(
        || {
            let rest = leads.iter().find_map(|lead| without_prefix(cell, lead))?;
            Some(rest.with(rest.replace(" and ", ", ")))
                .filter(|rest| !rest.contains(['"', '\'']) && is_literals(&take_names(rest).1))
                .or(is_literals(&rest).then_some(rest))
        },
    )
}

/// What follows a word at the start of a cell, and any colon after it.
pub(super) fn without_prefix(cell: &Text, word: &str) -> Option<Text> {
    let start = cell.trim_start_matches('*');
    let rest = start.get(word.len()..).filter(|rest| rest.starts_with([' ', '\t', ':']))?.trim_start();
    let value = [":**", ":", "= ", "- "].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
    start[..word.len()].eq_ignore_ascii_case(word).then(|| cell.after(cell.len() - value.len()))
}

/// `1000` for `1000 (10^3)`, `(the largest) 1000`, `1000 // why` or `1000:`.
fn without_remark(cell: &Text) -> Text {
    let caption = cell
        .strip_prefix('(')
        .and_then(|rest| rest.split_once(") "))
        .filter(|(words, _)| has_word(words) && is_wordy(words) && !is_literals(words));
    let start = caption.map_or(0, |(_, rest)| cell.len() - rest.len());
    let is_remark = |&(at, mark): &(usize, &str)| match mark {
        "(" => {
            (!is_literals(cell) || Number::parse(cell[at..].trim_matches(['(', ')'])).is_some())
                && !cell[..at].trim_end().ends_with([',', ')'])
        }
        "#" | "//" | "<-" => {
            !cell[at..].contains('\n') && (has_word(&cell[at..]) || cell[..at].ends_with("  "))
        }
        _ => false,
    };
    let end = find_remark(cell)
        .filter(is_remark)
        .map_or(cell.strip_suffix(':').filter(|it| !it.ends_with(' ')).unwrap_or(cell).len(), |(at, _)| at);
    cell.slice(start.min(end)..end)
}

/// The values of a column. `is_single` says that it gives one argument, whatever it holds.
fn column(
    cells: &[Text],
    name: Option<&Text>,
    is_single: bool,
    notes: &mut Vec<String>,
) -> Result<Column, Refusal> {
    let mut plain: Vec<Text> = cells.iter().map(without_remark).collect();
    let calls: Option<Vec<_>> = plain.iter().map(call).collect();
    let function = calls.filter(|calls| calls.iter().all(|call| call.0 == calls[0].0 && call.0 != "set"));
    let is_call = function.is_some() && cells.len() > 1;
    plain = function.map(|calls| calls.into_iter().map(|call| call.1).collect()).unwrap_or(plain.clone());
    if plain.iter().all(|cell| is_in_thousands(cell))
        && plain.iter().any(|cell| cell.contains(",000"))
        && plain.iter().any(|cell| cell.contains(|c| ('2'..='9').contains(&c)))
    {
        plain = plain.iter().map(|cell| cell.with(cell.replace(',', ""))).collect();
    }
    let (names, plain): (Vec<_>, Vec<_>) = plain.iter().map(take_names).unzip();
    let parsed: Vec<_> = plain.iter().map(|cell| literal::parse_all(cell)).collect();
    let filled = || {
        plain
            .iter()
            .zip(&parsed)
            .filter(|(cell, _)| !cell.is_empty() && !names_nothing(cell) && cell.trim() != "ε")
    };
    let mut errors = filled().filter_map(|(cell, items)| Some((cell, items.as_ref().err()?)));
    if let Some((cell, error)) = errors.clone().find(|(_, error)| error.is_too_deep()) {
        return ambiguous(cell, error.offset(), error);
    }
    let are_brackets = cells.iter().all(|cell| cell.chars().all(|c| "()[]{}<>".contains(c)));
    // Digits among other letters and digits are a code, such as a number in base 16.
    let are_codes = cells.iter().all(|cell| cell.chars().all(char::is_alphanumeric))
        && errors.clone().any(|(cell, _)| cell.contains(char::is_numeric));
    // So are numbers among many texts that are written almost like them, such as `1.2.3`.
    let are_near_numbers = 5 * errors.clone().count() > cells.len().max(5)
        && cells.iter().all(|cell| {
            cell.contains(char::is_numeric) && !cell.contains([',', '[', '(', '"', '^', '*', '!', '/', ' '])
        });
    match errors.next() {
        Some(_) if are_brackets || are_codes || are_near_numbers => Ok(as_text(cells)),
        Some((cell, error)) if is_call => ambiguous(cell, error.offset(), format!("{error} in every call")),
        _ if !most(filled(), |(_, items)| items.is_ok()) => as_words(cells, name, notes),
        Some((cell, error)) => {
            ambiguous(cell, error.offset(), format!("{error}, since most of the inputs are literals"))
        }
        None => {
            let first = names.iter().find(|names| !names.is_empty());
            let differs = |names: &Vec<&str>| {
                first.is_some_and(|first| {
                    first.len() == names.len()
                        && first.iter().zip(names).any(|(one, two)| !one.eq_ignore_ascii_case(two))
                })
            };
            if let Some(index) = names.iter().position(differs) {
                return ambiguous(
                    &cells[index],
                    0,
                    "this input has other names than the first, or another order",
                );
            }
            refuse_commas(&plain, true)?;
            let items: Vec<_> = parsed.into_iter().map(Result::unwrap_or_default).collect();
            let mut column = arrange(&plain, &items, is_single);
            keep_zeros(&mut column, notes);
            fill_empty(&mut column, &plain)?;
            refuse_other_types(&column, cells, name)?;
            Ok(column)
        }
    }
}

/// `1,000` or `0,5` among plain numbers may be one number or two.
pub(super) fn refuse_commas(cells: &[Text], may_be_thousands: bool) -> Result<(), Refusal> {
    let are_decimals = cells.iter().all(|cell| {
        cell.matches(',').count() < 2
            && cell.trim_start_matches('-').chars().all(|c| c.is_ascii_digit() || c == ',')
    });
    let is_padded =
        |cell: &Text| cell.split_once(",0").is_some_and(|(_, rest)| rest.starts_with(char::is_numeric));
    let is_bits = cells.iter().all(|cell| cell.chars().all(|c| "01,".contains(c)))
        && !cells.iter().any(|cell| cell.contains(",000"));
    let is_shown = cells.iter().any(|cell| !cell.contains(',') || is_padded(cell)) && !is_bits;
    match cells.iter().find(|cell| cell.contains(',')) {
        Some(cell) if is_shown && (if cells.iter().all(|cell| is_in_thousands(cell)) { may_be_thousands } else { are_decimals }) => {
            Err(cell.error(0, format!("{} may be one number or several: write a number without commas, or put a space after them", quote(cell))).into())
        }
        _ => Ok(()),
    }
}

/// Whether a text is a whole number with commas between its thousands, if it has any.
pub(super) fn is_in_thousands(text: &str) -> bool {
    let mut groups = text.trim_start_matches('-').split(',');
    let are_digits =
        groups.clone().all(|group| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit()));
    are_digits
        && (!text.contains(',')
            || groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|it| it.len() == 3))
}

/// Makes arguments of the items. If any test has rows, as in `1,2 3,4` or a grid, all are cut into rows in its way.
fn arrange(cells: &[Text], items: &[Vec<Item>], is_single: bool) -> Column {
    let gap = |cell: &Text, left: &Item, right: &Item| {
        let gap = &cell[left.span.end..right.span.start];
        ['\n', ';', ','].into_iter().find(|&sign| gap.contains(sign)).unwrap_or(' ')
    };
    let dividers =
        Vec::from_iter(cells.iter().zip(items).map(
            |(cell, items)| match &literal::groups(cell, items)[..] {
                groups @ [[.., left], [right, ..], ..] if items.len() > groups.len() => {
                    Some(gap(cell, left, right))
                }
                _ => None,
            },
        ));
    let usual = dividers.iter().find_map(|divider| *divider);
    let is_one_list = is_single && items.iter().any(|own| own.len() != items[0].len());
    let rows = Vec::from_iter(cells.iter().zip(items).zip(dividers).map(|((cell, items), own)| {
        let divides = |gap| own.or(usual).map_or(!is_one_list, |divider| divider == gap);
        Vec::from_iter(items.chunk_by(|left, right| !divides(gap(cell, left, right))))
    }));
    let is_regular = rows.iter().all(|own| own.len() == rows[0].len());
    let has_several = |position: usize| {
        rows.iter()
            .flat_map(|own| if is_regular { &own[position..=position] } else { own })
            .any(|row| row.len() > 1)
    };
    let are_lists: Vec<bool> = (0..if is_regular { rows[0].len() } else { 1 }).map(has_several).collect();
    let value = |cell: &Text, position: usize, row: &[Item]| {
        let written = &cell[row[0].span.start..row[row.len() - 1].span.end];
        let literal = match row {
            [only]
                if !are_lists[position.min(are_lists.len() - 1)]
                    || matches!(only.value, Literal::List(_)) =>
            {
                only.value.clone()
            }
            _ => Literal::List(row.iter().map(|item| item.value.clone()).collect()),
        };
        let line = Vec::from_iter(written.lines().map(str::trim)).join(" ");
        let line = match &literal {
            Literal::String(text) => text.clone(),
            _ if written.contains(['"', '\'']) => line,
            _ => line.replace('−', "-"),
        };
        Value { line, literal, is_text: false }
    };
    cells
        .iter()
        .zip(&rows)
        .map(|(cell, rows)| {
            rows.iter().enumerate().map(|(position, row)| value(cell, position, row)).collect()
        })
        .collect()
}

/// A number would lose the zeros of `007`, so an argument that ever has them is a string in every test.
fn keep_zeros(column: &mut Column, notes: &mut Vec<String>) {
    fn quote_numbers(literal: &mut Literal) {
        match literal {
            Literal::Number(number) => *literal = Literal::String(number.to_string()),
            Literal::List(items) => items.iter_mut().for_each(quote_numbers),
            _ => {}
        }
    }
    let is_regular = column.iter().all(|row| row.len() == column[0].len());
    let kind = |position| if is_regular { position } else { 0 };
    let mut padded = std::collections::HashSet::new();
    for (position, value) in column.iter().flat_map(|row| row.iter().enumerate()) {
        if value.literal.numbers().iter().any(|it| it.is_padded())
            && padded.insert(kind(position))
            && padded.len() == 1
        {
            notes.push(format!("digits are strings, as in {}", quote(&value.line)));
        }
    }
    let values = column.iter_mut().flat_map(|row| row.iter_mut().enumerate());
    values
        .filter(|(position, _)| padded.contains(&kind(*position)))
        .for_each(|(_, value)| quote_numbers(&mut value.literal));
}

/// An empty input is an empty string among strings and an empty list among lists, and `{}` may be a dictionary.
fn fill_empty(column: &mut Column, cells: &[Text]) -> Result<(), Refusal> {
    let values = || column.iter().flat_map(|row| row.iter().enumerate());
    let dictionaries: std::collections::HashSet<_> =
        values().filter(|(_, it)| matches!(it.literal, Literal::Dictionary(_))).map(|it| it.0).collect();
    let varies = column.iter().any(|row| row.len() > 1)
        && column.iter().filter(|row| !row.is_empty()).any(|row| row.len() == 1)
        || column.iter().filter(|row| row.len() > 1).map(Vec::len).min()
            != column.iter().filter(|row| row.len() > 1).map(Vec::len).max();
    let filler = match column.iter().find(|row| !row.is_empty()).map(Vec::as_slice) {
        Some([Value { literal: Literal::String(_), .. }]) => Some(("", Literal::String(String::new()))),
        Some([Value { literal: Literal::List(_), .. }]) => Some(("[]", Literal::List(Vec::new()))),
        _ => None,
    };
    for (row, cell) in column.iter_mut().zip(cells) {
        for (_, value) in
            row.iter_mut().enumerate().filter(|(at, value)| dictionaries.contains(at) && value.line == "{}")
        {
            value.literal = Literal::Dictionary(Vec::new());
        }
        match filler.clone().filter(|(line, _)| line.is_empty() || !cell.is_empty()) {
            _ if !row.is_empty() || varies => {}
            Some((line, literal)) => row.push(Value { line: line.into(), literal, is_text: false }),
            None => return ambiguous(cell, 0, "expected an input"),
        }
    }
    Ok(())
}

/// Where the number of values varies, they must be alike, and not many inputs with one output.
fn refuse_other_types(column: &Column, cells: &[Text], name: Option<&Text>) -> Result<(), Refusal> {
    let Some(longest) = column
        .iter()
        .position(|row| row.len() > column[0].len())
        .or(column.iter().position(|row| row.len() < column[0].len()).map(|_| 0))
    else {
        return Ok(());
    };
    let is_plural = name.is_some_and(|name| {
        name.ends_with('s')
            && !name.contains([' ', ','])
            && !is_among(&name.to_lowercase(), "args arguments s")
    });
    if is_plural && cells[longest].contains(',') && column.iter().any(|row| row.len() == 1) {
        return Err(cells[longest]
            .error(
                0,
                "this may be one input or many: put a list in brackets, or each input on a line of its own",
            )
            .into());
    }
    let differs = |row: &Vec<Value>| {
        row.iter()
            .zip(&column[longest])
            .any(|(one, two)| discriminant(&one.literal) != discriminant(&two.literal))
    };
    match column.iter().position(differs) {
        Some(index) => ambiguous(
            &cells[index],
            0,
            format!("this input has another type than {}: write them alike", quote(&cells[longest])),
        ),
        None => Ok(()),
    }
}

fn as_text(cells: &[Text]) -> Column {
    let has_greek = cells.iter().any(|cell| &**cell != "ε" && cell.contains(|c| ('Α'..='ω').contains(&c)));
    let value = |cell: &Text| {
        let text = match literal::parse(cell) {
            // Where quotes are rare, they are there to show an empty text or its outer spaces.
            Ok(Literal::String(text)) if text.is_empty() || text.trim() != text => text,
            _ if is_placeholder(cell) || &**cell == "ε" && !has_greek => String::new(),
            _ => cell.to_string(),
        };
        vec![Value { line: text.clone(), literal: Literal::String(text), is_text: true }]
    };
    cells.iter().map(value).collect()
}

/// The value of `[N, E, 3]` or `[New York, Rome]`.
pub(super) fn list_of_phrases(cell: &str) -> Option<Literal> {
    let inside = cell
        .strip_prefix('[')?
        .strip_suffix(']')
        .filter(|it| it.chars().all(|c| c.is_alphanumeric() || "[], .-".contains(c)))?;
    if inside.split(['[', ']', ',']).any(|item| item.trim().contains(' ')) {
        let items = inside.split(',').map(|item| Literal::String(item.trim().into()));
        return (!inside.contains(['[', ']']) && inside.contains(','))
            .then(|| Literal::List(items.collect()));
    }
    let [item]: [Item; 1] = literal::parse_with_words(cell).ok()?.try_into().ok()?;
    Some(item.value)
}

/// The values of a column that has bare words: lists such as `[N, E]`, several inputs such as `3, abc`, or else text.
fn as_words(cells: &[Text], name: Option<&Text>, notes: &mut Vec<String>) -> Result<Column, Refusal> {
    let list = |cell: &Text| {
        Some(vec![Value { line: cell.to_string(), literal: list_of_phrases(cell)?, is_text: false }])
    };
    if let Some(lists) =
        cells.iter().map(list).collect::<Option<_>>().filter(|_| most(cells, |cell| cell.contains(',')))
    {
        return Ok(lists);
    }
    let Some(fields) = fields(cells, name) else {
        refuse_ambiguous_text(cells)?;
        return Ok(as_text(cells));
    };
    let mut all: Column = cells.iter().map(|_| Vec::new()).collect();
    for field in fields {
        all.iter_mut().zip(column(&field, None, true, notes)?).for_each(|(row, values)| row.extend(values));
    }
    Ok(all)
}

/// The columns of cells that all have as many parts, if a header names those, one of them is always a literal,
/// or commas separate them.
fn fields(cells: &[Text], name: Option<&Text>) -> Option<Vec<Vec<Text>>> {
    let line_ends = |text: &str| Vec::from_iter(text.match_indices('\n').map(|(at, _)| at..at + 1));
    type Finder<'a> = &'a dyn Fn(&str) -> Vec<Range<usize>>;
    let places: [Finder; 4] = [
        &line_ends,
        &|text| Separator::Comma.find_in(text),
        &|text| Separator::Spaces.find_in(text),
        &|text| Separator::Space.find_in(text),
    ];
    places.into_iter().enumerate().find_map(|(index, places)| {
        let count = places(&mask(&cells[0])).len();
        let split = |cell: &Text| {
            Some(places(&mask(cell)))
                .filter(|it| it.len() == count && (1..8).contains(&count))
                .map(|it| cell.split_around(&it))
        };
        let rows: Vec<Vec<Text>> = cells.iter().map(split).collect::<Option<_>>()?;
        let fields: Vec<Vec<Text>> =
            (0..=count).map(|at| rows.iter().map(|row| row[at].clone()).collect()).collect();
        if let [left, sign, right] = &fields[..]
            && cells.len() > 2
            && sign.iter().all(|cell| **cell == *sign[0] && is_among(cell, "+ * x X × | & and vs"))
            && left.iter().chain(right).all(|cell| is_literals(cell))
        {
            return Some(vec![left.clone(), right.clone()]);
        }
        // A number beside a word is often one text, such as a date.
        let is_literal =
            |cell: &Text| literal::parse(cell).is_ok() && (index < 3 || cell.starts_with(['"', '\'', '[']));
        let is_constant = |field: &Vec<Text>| {
            cells.len() > 1 && field.iter().all(|cell| **cell == *field[0]) && !is_literals(&field[0])
        };
        let has_literals = cells.len() > 1 && fields.iter().any(|field| field.iter().all(is_literal));
        let is_named = name.is_some_and(|name| {
            places(&mask(name)).len() == count && (index == 1 || words(name).iter().all(|it| it.len() == 1))
        });
        let are_words = rows.iter().flatten().all(|cell| {
            index != 1
                || is_named
                || !is_phrase(cell)
                    && (!cell.contains(' ') || !cell.contains(char::is_numeric) || is_literals(cell))
        });
        // Free text would not have as many commas in every test.
        let is_regular = index == 1 && cells.len() > 3;
        ((is_regular || (has_literals || is_named) && are_words) && !fields.iter().any(is_constant))
            .then_some(fields)
    })
}

/// Refuses bare text that may not mean what it says.
fn refuse_ambiguous_text(cells: &[Text]) -> Result<(), Refusal> {
    let are_escapes = cells
        .iter()
        .all(|cell| cell.split('\\').skip(1).all(|rest| rest.starts_with(['n', 't', 'r', 'x', 'u', '0'])));
    let is_set_off = |cell: &Text| cell.starts_with(['(', '<', '[']) && cell.ends_with([')', '>', ']']);
    let are_plain = !most(cells, |cell| is_set_off(cell) || find_remark(cell).is_some() || is_phrase(cell));
    let is_string = |cell: &&Text| matches!(literal::parse(cell), Ok(Literal::String(text)) if !text.is_empty() && text.trim() == text);
    let has_quotes = 3 * cells.iter().filter(is_string).count() >= cells.len();
    for cell in cells.iter().filter(|cell| !is_placeholder(cell)) {
        let describes = are_plain
            && is_set_off(cell)
            && is_wordy(&cell[1..cell.len() - 1])
            && has_word(cell)
            && cell.contains(' ');
        if let Some(at) = find_named_text(cell)
            .or(cell.find('\\').filter(|_| are_escapes))
            .or((describes || are_plain && names_nothing(cell) && cell.contains(' ')).then_some(0))
        {
            return ambiguous(
                cell,
                at,
                "this may stand for another text: write the inputs as quoted strings",
            );
        }
        let remark = find_remark(cell).filter(|&(at, mark)| {
            let words = cell[at + mark.len()..].trim();
            are_plain
                && is_among(mark, "( // <- #")
                && is_wordy(words)
                && has_word(words)
                && words.contains(' ')
        });
        if let Some((at, _)) = remark {
            return ambiguous(cell, at, "this may be a remark: put it after the output");
        }
        let first = &cell[..mask(cell).find([' ', '\n']).unwrap_or(cell.len())];
        let rest = cell[first.len()..].trim_start();
        if first.contains(char::is_numeric)
            && !is_literals(first)
            && rest.strip_prefix("or ").is_some_and(|it| !it.contains(' '))
        {
            return ambiguous(cell, 0, "this may be one input or two: give each input a test of its own");
        }
        if first.starts_with(['[', '"'])
            && is_literals(first)
            && (is_wordy(rest) || rest.starts_with("or"))
            && cells.len() < 3
            || has_quotes && is_string(&cell)
        {
            return ambiguous(
                cell,
                0,
                "only a part of the inputs is in quotes or brackets: write all of them as literals",
            );
        }
    }
    // Values among words or signs that never change, as in `3 cats and 4 dogs` or `"a" + "b"`.
    let frame = |cell: &Text| {
        let parts = cell.split_around(
            &Separator::Space.find_in(&mask(&cell[..cell.floor_char_boundary(500)]).replace(',', "_")),
        );
        let (values, words): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|part| is_literals(part.trim_end_matches([':', '.'])));
        Vec::from_iter(
            words
                .iter()
                .filter(|_| !values.is_empty())
                .map(|word| word.trim_end_matches([',', 's']).to_owned()),
        )
    };
    let first = frame(&cells[0]);
    match first.first() {
        Some(word) if cells.len() > 1 && cells.iter().all(|cell| frame(cell) == first) => ambiguous(
            &cells[0],
            0,
            format!("every input has {}, which may be no part of it: leave only the values", quote(word)),
        ),
        _ => Ok(()),
    }
}
