//! An input section that draws the input, as AtCoder's do:
//!
//! ```text
//! N M
//! A_1 B_1
//! :
//! A_M B_M
//! ```

use super::fields::{Field, INTRODUCED, MOST_FIELDS, Type, split_name};
use super::formula::{Term, amount};
use super::sentence::tokens;
use super::token::Kind;
use crate::expr::Operator;

/// The lines of the diagrams in an input section, and its other text.
pub(super) fn split(input: &str) -> (Vec<String>, String) {
    let (mut diagram, mut prose) = (Vec::new(), String::new());
    let mut is_announced = false;
    for line in input.lines().map(str::trim) {
        let is_drawn = |line: &str| {
            tokens(line).iter().all(|it| {
                it.is(": ... . ,")
                    || it.kind == Kind::Number
                    || it.is_short_name()
                    || it.may_be_name() && it.text.len() <= 8
            }) && !line.ends_with(|c: char| c == ':' && line.len() > 5 && line.contains(char::is_alphabetic))
        };
        if is_announced && is_drawn(line) {
            diagram.extend((!line.is_empty()).then(|| line.to_owned()));
        } else {
            is_announced =
                regex!(r"(?i)(following|below) (format|form)s?\s*[:.]?$|as follows:$").is_match(line);
            prose += if is_announced && line.len() < 90 && !line.contains('<') { "" } else { line };
            prose.push('\n');
        }
    }
    // Other statements draw only one kind of line, such as a query, among their prose.
    if diagram.is_empty() || regex!(r"(?i)\bfirst line\b").is_match(&prose) {
        (Vec::new(), input.into())
    } else {
        (diagram, prose)
    }
}

/// How many there are from one subscript to another.
fn count(first: &str, last: &str) -> Option<Term> {
    let (last, _) = amount(&tokens(last), 0)?;
    Some(match first {
        "0" => last.with(Operator::Add, Term::Integer(1)),
        "2" => last.with(Operator::Subtract, Term::Integer(1)),
        _ => last,
    })
}

/// The row and the column of a subscript such as `H,W`, `1W` or `N-1`.
fn indices(subscript: &str) -> (&str, &str) {
    match subscript.split_once(',') {
        Some(both) => both,
        None if regex!(r"^[1A-Z][1A-Z]$").is_match(subscript) => subscript.split_at(1),
        None => (subscript, subscript),
    }
}

pub(super) fn fields(diagram: &[String]) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    let mut tests = Vec::new();
    for line in diagram {
        // Names without spaces between them are the letters of a word.
        let is_joined = regex!(r"\}[A-Za-z]|_\w[A-Za-z]_").is_match(line);
        let all = tokens(&regex!(r"(\}|_\w)([A-Za-z]_)").replace_all(line, "$1 $2"));
        let names = Vec::from_iter(
            all.iter().filter(|it| it.kind == Kind::Word).map(|it| (split_name(&it.text), &*it.text)),
        );
        let key = all.first().filter(|it| it.kind == Kind::Number).map(|it| it.text.clone());
        let is_list = all.iter().any(|it| it.is("... ."));
        let Some(&((base, subscript), _)) = names.first() else { continue };
        // Lines such as `case_T` and `query_Q` stand for what a later diagram shows.
        if regex!(r"(?i)^(case|test|testcase|query)$").is_match(base) {
            tests = Vec::from_iter(count("1", subscript));
            continue;
        }
        let is_same = |field: &Field| {
            field.base == base && field.is_indexed && !subscript.is_empty() && field.key == key
        };
        if let Some(first) = fields.iter_mut().find(|field| is_same(field)) {
            let from = indices(split_name(&first.name).1).0.to_owned();
            first.rows.truncate(usize::from(first.starts_test));
            first.rows.extend(count(&from, indices(subscript).0));
            continue;
        }
        let start = fields.len();
        for (at, &((base, subscript), name)) in names.iter().enumerate() {
            let alike =
                || names.iter().filter(|((other, subscript), _)| *other == base && !subscript.is_empty());
            let is_series = is_list && alike().count() > 1 && !subscript.is_empty();
            if is_series
                && names[..at].iter().any(|((other, subscript), _)| *other == base && !subscript.is_empty())
            {
                continue;
            }
            let mut field =
                Field { certainty: INTRODUCED, key: key.clone(), starts_line: at == 0, ..Field::default() };
            field.set_name(name);
            let recurs = diagram.iter().filter(|other| other.contains(&format!("{base}_"))).count() > 1;
            field.is_indexed = !subscript.is_empty() && (is_series || recurs);
            field.length = alike()
                .next_back()
                .filter(|_| is_series)
                .and_then(|((_, last), _)| count(indices(subscript).1, indices(last).1));
            field.kind = if is_joined && is_series { Type::Letters } else { Type::Unknown };
            fields.push(field);
        }
        if let Some(first) = fields.get_mut(start).filter(|_| !tests.is_empty()) {
            (first.starts_test, first.rows) = (key.is_none(), std::mem::take(&mut tests));
        }
    }
    fields.truncate(MOST_FIELDS);
    for field in fields.iter_mut().filter(|field| field.is_indexed) {
        field.name = format!("{}_i", field.base);
    }
    fields
}
