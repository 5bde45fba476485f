//! The row that names the columns.

use niblick_text::Error;

use super::candidate::{Candidate, Entry};
use super::text::{Text, call, is_literals, quote};
use super::words::{is_among, mentions, words};

const INPUTS: &str =
    "input inputs in i n s x string text word number list array argument arguments args before";
const OUTPUTS: &str = "output outputs out o result results expected answer ans return returns after";
const REMARKS: &str =
    "explanation description calculation working note notes comment comments remark remarks why reason";

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An argument.
    Input,
    /// The output, or a part of it.
    Output,
    /// Another output that is allowed.
    Alternative,
    /// Anything else.
    Remark,
}

/// Whether a cell is a short name with one of the words in it.
fn is_named(cell: &str, names: &str) -> bool {
    let words = if cell.len() < 80 { words(cell) } else { Vec::new() };
    // Any value may hold a short word, so that counts only if it stands alone.
    let is_bare = cell.chars().filter(|&c| !c.is_alphabetic() && !" *`".contains(c)).count() <= 2;
    let is_name = |word: &String| {
        is_among(word, names) && (word.len() > 3 || (word.len() == 3 || is_bare) && words.len() == 1)
    };
    let is_quoted =
        cell.starts_with(['"', '\'']) && !matches!(&words[..], [word] if is_among(word, "input output"));
    words.len() <= 6 && !is_quoted && words.iter().any(is_name)
}

pub(super) fn names_input(cell: &Text) -> bool {
    is_named(cell, INPUTS) && !names_output(cell)
}

pub(super) fn names_output(cell: &Text) -> bool {
    is_named(cell, OUTPUTS)
        || call(cell).is_some_and(|(name, inside)| name.len() == 1 && names_input(&inside))
}

/// Whether the cells are the usual words of a header, which no test would be by chance.
pub(super) fn is_usual(cells: &[Text]) -> bool {
    cells.iter().any(names_input) && cells.iter().any(|cell| names_output(cell) && cell.len() > 2)
}

/// The role of each column, from its name.
pub(super) fn roles(names: &[Text]) -> Result<Vec<Role>, Error> {
    if let [first, second] = names {
        let is_reversed = names_output(first) && names_input(second) && first.len() > 2;
        return Ok(if is_reversed {
            vec![Role::Output, Role::Input]
        } else {
            vec![Role::Input, Role::Output]
        });
    }
    let is_remark = |name: &Text| is_named(name, REMARKS) || &**name == "#";
    // Beside a column called `output`, a result is a step of the working. The same goes for `input`.
    let [says_input, says_output] =
        ["input inputs", "output outputs"].map(|word| move |name: &Text| mentions(name, word));
    // `Output 1` and `Output 2` may be two parts, or two outputs of which either is right.
    let is_unclear = |name: &Text| {
        says_output(name)
            && names.iter().find(|it| says_output(it)).is_some_and(|first| !first.eq_ignore_ascii_case(name))
    };
    let is_output = |name: &Text| {
        if names.iter().any(says_output) {
            says_output(name)
        } else {
            names_output(name)
                || call(&names[0]).is_none() && call(name).is_some_and(|(function, _)| function.len() <= 3)
        }
    };
    let is_variable =
        |name: &Text| name.replace('_', "").chars().count() <= 2 && name.starts_with(char::is_alphabetic);
    let named = names.iter().position(is_output);
    let output = named.or(names.iter().rposition(|name| !is_remark(name))).unwrap_or(0);
    let role = |(column, name): (usize, &Text)| {
        let is_formula = name.starts_with(char::is_numeric)
            || !name.contains(char::is_alphabetic)
            || name.contains(['+', '^', '²', '!', '×']);
        let is_input = match named {
            _ if names.iter().any(says_input) => says_input(name),
            _ if is_formula => false,
            Some(_) => true,
            None => is_variable(name) || names_input(name) || column == 0,
        };
        match name {
            _ if column > output && mentions(name, "alternative alternate alt also or") => Ok(Role::Alternative),
            _ if is_output(name) && !is_unclear(name) || column == output && !is_variable(name) => Ok(Role::Output),
            _ if is_remark(name) || column > output && output > 0 && !names_input(name) && !is_unclear(name) => Ok(Role::Remark),
            _ if is_input && column != output && !is_unclear(name) => Ok(Role::Input),
            _ => Err(name.error(0, format!(
                "cannot tell whether the column {} is an input or an output: head each column `input`, `output`, `alternative` or `note`",
                quote(name)
            ))),
        }
    };
    names.iter().enumerate().map(role).collect()
}

/// Adds the test that a row of a table holds. Remarks and alternatives at its end may be missing.
pub(super) fn add_row(candidate: &mut Candidate, roles: &[Role], cells: Vec<Text>) {
    let is_needed = |role: &Role| matches!(role, Role::Input | Role::Output);
    let of = |wanted| cells.iter().zip(roles).filter(move |(_, role)| **role == wanted).map(|(cell, _)| cell);
    let fits = roles.get(cells.len()..).is_some_and(|missing| !missing.iter().any(is_needed));
    let (true, Some(_), Some(first)) = (fits, of(Role::Input).next(), of(Role::Output).next()) else {
        let message =
            format!("expected {} columns with an input and an output, found {}", roles.len(), cells.len());
        return candidate.fail(&cells[0], message);
    };
    let mut output = first.to_string();
    for part in of(Role::Output).skip(1) {
        output.extend([if is_literals(first) && is_literals(part) { ", " } else { "\n" }, part]);
    }
    of(Role::Alternative).filter(|it| !it.is_empty()).for_each(|choice| output.extend([" or ", choice]));
    candidate.entries.push(Entry { inputs: of(Role::Input).cloned().collect(), output: first.with(output) });
}
