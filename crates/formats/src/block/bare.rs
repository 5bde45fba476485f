//! Inputs of bare text that may not mean what they say.

use niblick_text::Error;

use super::draft::{Refusal, Remedy};
use super::prose::{find_named_text, find_remark, has_word, is_phrase, is_placeholder, is_wordy};
use super::separator::gaps;
use super::text::{Text, call, is_literals, mask, most, quote};

pub(super) fn refuse_doubtful(cells: &[Text]) -> Result<(), Refusal> {
    let doubts = [spelled, remark, choice, template, operator, function];
    match doubts.into_iter().find_map(|doubt| doubt(cells)) {
        Some(error) => Err(Refusal::with(error, Remedy::Text)),
        None => Ok(()),
    }
}

/// Bare text has no escapes, such as `\n`, `(space)` or `<the whole alphabet, twice>`.
fn spelled(cells: &[Text]) -> Option<Error> {
    let are_escapes =
        cells.iter().all(|cell| cell.split('\\').skip(1).all(|rest| rest.starts_with(['n', 't', 'x'])));
    let is_set_off = |cell: &&Text| cell.starts_with(['(', '<']) && cell.ends_with([')', '>']);
    let is_alone = cells.len() > 2 && cells.iter().filter(is_set_off).count() == 1;
    cells.iter().filter(|cell| !is_placeholder(cell)).find_map(|cell| {
        let describes = is_alone && is_set_off(&cell) && is_phrase(&cell[1..cell.len() - 1]);
        let escape = cell.find('\\').filter(|_| are_escapes);
        let at = find_named_text(cell).or(escape).or(describes.then_some(0))?;
        Some(cell.error(at, "this may stand for another text: write the inputs as quoted strings"))
    })
}

/// Words in brackets or after `//`, where the inputs are not made of words.
fn remark(cells: &[Text]) -> Option<Error> {
    let found = cells.iter().filter(|cell| !cell.contains('\n')).find_map(|cell| {
        let (at, mark) = find_remark(cell)?;
        let words = cell[at + mark.len()..].trim();
        let is_remark = ["(", "//", "<-", "#"].contains(&mark) && is_wordy(words) && has_word(words);
        (is_remark && words.contains(' '))
            .then(|| cell.error(at, "this may be a remark: put it after the output"))
    });
    let has_marks = |cell: &Text| find_remark(cell).is_some() || is_phrase(cell);
    found.filter(|_| !most(cells, has_marks))
}

/// `3:05 or 03:05`.
fn choice(cells: &[Text]) -> Option<Error> {
    let is_choice = |cell: &&Text| match cell.split(' ').collect::<Vec<_>>()[..] {
        [one, "or", _] => one.contains(char::is_numeric) && !is_literals(one),
        _ => false,
    };
    let cell = cells.iter().find(is_choice)?;
    Some(cell.error(0, "this may be one input or two: give each input a test of its own"))
}

/// Numbers among words that never change, as in `3 apples and 4 pears`.
fn template(cells: &[Text]) -> Option<Error> {
    fn words(cell: &Text) -> Vec<&str> {
        let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_alphabetic);
        cell.split([' ', ',', ':']).filter(is_word).map(|word| word.trim_end_matches('s')).collect()
    }
    let first = words(&cells[0]);
    let word = first.first()?;
    let fits = |cell: &Text| cell.contains(char::is_numeric) && words(cell) == first;
    (cells.len() > 2 && cells.iter().all(fits)).then(|| in_every(&cells[0], word))
}

/// `f(2^10)`, where every input has the same `f`.
fn function(cells: &[Text]) -> Option<Error> {
    let (name, _) = call(&cells[0])?;
    let is_common = cells.len() > 1 && cells.iter().all(|cell| call(cell).is_some_and(|call| call.0 == name));
    is_common.then(|| cells[0].error(0, format!("expected literals in every call of {}", quote(name))))
}

/// `"a" + "b"`, where every input has the same `+`.
fn operator(cells: &[Text]) -> Option<Error> {
    fn sign(cell: &Text) -> Option<&str> {
        let [left, right] = &gaps(&mask(cell)).collect::<Vec<_>>()[..] else { return None };
        (is_literals(&cell[..left.start]) && is_literals(&cell[right.end..]))
            .then(|| &cell[left.end..right.start])
    }
    let first = sign(&cells[0])?;
    (cells.len() > 1 && cells.iter().all(|cell| sign(cell) == Some(first)))
        .then(|| in_every(&cells[0], first))
}

fn in_every(first: &Text, part: &str) -> Error {
    first.error(
        0,
        format!("every input has {}, which may be no part of it: leave only the values", quote(part)),
    )
}
