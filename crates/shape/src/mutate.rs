//! New inputs from a few changes to a sample.

use super::decimal;
use super::dice::Dice;
use super::edit::{Cut, Edit, Pointers};
use super::read::Reading;

/// Changes some values, and may cut a slice or add a row. The shape then fixes whatever depends on them.
pub(super) fn mutate_values<'a>(reading: &'a Reading, dice: &mut Dice) -> Option<Edit<'a>> {
    let mut edit = Edit::new(reading);
    let leaves = &reading.leaves;
    let counts = Vec::from_iter(reading.root.counts());
    for _ in 0..dice.between(1, 3).min(leaves.len() as i64) {
        let (at, other) = (dice.below(leaves.len()), dice.below(leaves.len()));
        let leaf = leaves[at];
        if !counts.contains(&at) {
            let value = match dice.below(5) {
                0 | 1 => leaf.value.saturating_add(dice.between(-2, 2)),
                2 if leaves[other].unit == leaf.unit => leaves[other].value,
                _ if leaf.unit.is_none() => dice.between(leaf.low, leaf.high),
                _ => dice.number(leaf.low, leaf.high),
            };
            edit.values[at] = value.clamp(leaf.low, leaf.high);
        }
    }
    if counts.is_empty() || dice.one_in(2) {
        return Some(edit);
    }
    let count = *dice.pick(&counts);
    let length = leaves[count].value;
    if dice.one_in(2) {
        return Some(edit.with([(count, length.saturating_add(1))]));
    }
    let start = dice.between(0, length.max(0));
    let slice = start..dice.between(start, length.max(0));
    edit.cut(count, Cut::from_iter([slice]), Pointers::Merge)
}

/// For samples that fit no shape: replaces some words by others like them, and keeps every line and space.
pub(super) fn mutate_words(samples: &[&str], dice: &mut Dice) -> String {
    let sample = dice.pick(samples);
    let mut pieces: Vec<String> = split(sample).map(String::from).collect();
    let words: Vec<usize> =
        (0..pieces.len()).filter(|&at| pieces[at].starts_with(char::is_alphanumeric)).collect();
    let others: Vec<&str> = split(dice.pick::<&str>(samples)).chain(split(sample)).collect();
    let numbers = others.iter().filter_map(|word| decimal::parse(word, 0));
    let (low, high) = (numbers.clone().min().unwrap_or(0).min(1), numbers.max().unwrap_or(0));
    for _ in 0..dice.between(1, 4).min(words.len() as i64) {
        let word = &mut pieces[*dice.pick(&words)];
        if decimal::parse(word, 0).is_some() {
            *word = dice.number(low, high).to_string();
            continue;
        }
        let alike: Vec<&str> = others.iter().copied().filter(|other| class(other) == class(word)).collect();
        let other = *dice.pick(&alike);
        let mut letters: Vec<char> = word.chars().collect();
        let at = dice.below(letters.len());
        letters[at] = *dice.pick(&other.chars().collect::<Vec<_>>());
        *word = if dice.one_in(2) { other.into() } else { letters.into_iter().collect() };
    }
    if words.is_empty() || dice.one_in(4) {
        // Signs such as brackets and a grid's cells change places.
        let signs: Vec<usize> = (0..pieces.len()).filter(|&at| class(&pieces[at]) == Class::Sign).collect();
        if !signs.is_empty() {
            pieces.swap(*dice.pick(&signs), *dice.pick(&signs));
        }
    }
    pieces.concat()
}

#[derive(PartialEq, Eq)]
enum Class {
    Digits,
    Letters,
    Space,
    Sign,
}

fn class(piece: &str) -> Class {
    match piece.chars().next() {
        Some('0'..='9') => Class::Digits,
        Some(letter) if letter.is_alphanumeric() => Class::Letters,
        Some(sign) if !sign.is_whitespace() => Class::Sign,
        _ => Class::Space,
    }
}

/// Runs of digits, of letters and of spaces, and single signs.
pub(super) fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let kind = class(text);
        let mut ends = text.char_indices().skip(1).map(|(at, _)| at);
        let end = ends.find(|&at| kind == Class::Sign || class(&text[at..]) != kind).unwrap_or(text.len());
        let (piece, rest) = text.split_at(end);
        text = rest;
        (!piece.is_empty()).then_some(piece)
    })
}
