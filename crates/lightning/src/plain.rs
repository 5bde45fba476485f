//! The plain twin: the rules and the manual's order of draws, a character at a time.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;

use crate::Law;

/// The characters of a row by column, where the bolt's first tip is at 0.
type Row = BTreeMap<i64, char>;

/// The text of bolt `number` of `seed`.
pub fn bolt(depth: usize, law: Law, seed: u64, number: u64) -> String {
    const G: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |z: u64| {
        let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    };
    let mut state = mix(mix(seed).wrapping_add(G.wrapping_mul(number.wrapping_add(1))));
    let mut word = || {
        state = state.wrapping_add(G);
        mix(state)
    };

    let mut tips = BTreeSet::from([0]);
    let mut rows = Vec::new();
    for r in 1..=depth as i64 {
        let row = next_row(law, r, &tips, &mut word);
        tips = row.iter().map(|(&column, &mark)| if mark == '/' { column } else { column + 1 }).collect();
        rows.push(row);
    }

    let margin = rows.iter().flat_map(Row::keys).copied().min().unwrap_or(0);
    let text = |row: &Row| {
        row.iter().fold(String::new(), |text, (column, mark)| {
            format!("{text}{}{mark}", " ".repeat((column - margin) as usize - text.len()))
        })
    };
    rows.iter().map(text).collect::<Vec<_>>().join("\n")
}

fn next_row(law: Law, r: i64, tips: &BTreeSet<i64>, word: &mut impl FnMut() -> u64) -> Row {
    let possible: Row = tips.iter().flat_map(|&x| [(x - 1, '/'), (x, '\\')]).collect();
    let block = |column: i64| (column + r + 1) / 64;
    let heads = |word: u64, column: i64| word >> (63 - (column + r + 1) % 64) & 1 == 1;
    let meetings = |row: &Row| -> Vec<i64> {
        row.keys().copied().filter(|c| row[c] == '\\' && row.get(&(c + 1)) == Some(&'/')).collect()
    };

    let mut row = Row::new();
    for this in possible.keys().map(|&column| block(column)).collect::<BTreeSet<_>>() {
        let coins = word();
        row.extend(possible.iter().filter(|&(&column, _)| block(column) == this && heads(coins, column)));
        while !meetings(&row).is_empty() {
            let coins = if law == Law::Uniform { word() } else { 0 };
            for left in meetings(&row) {
                row.retain(|&column, _| match law {
                    Law::Classic => column != left + 1,
                    Law::Mirrored => column != left,
                    Law::Uniform => column != left && column != left + 1 || heads(coins, column),
                });
            }
        }
    }
    let forced = match law {
        _ if !row.is_empty() => return row,
        Law::Classic => tips.last(),
        Law::Mirrored => tips.first(),
        Law::Uniform => return next_row(law, r, tips, word),
    };
    let x = *forced.expect("a row leaves a tip");
    match std::iter::repeat_with(word).find(|&word| word != 0).map(|word| word % 3) {
        Some(0) => Row::from([(x, '\\')]),
        Some(1) => Row::from([(x - 1, '/')]),
        _ => Row::from([(x - 1, '/'), (x, '\\')]),
    }
}

/// The exact probability of the bolt in `text` under each of [`Law::ALL`], or `None` if it is not legal.
pub fn check(text: &str) -> Option<[String; 3]> {
    let first = text.find(['/', '\\'])? as i64;
    let mut tips = vec![if text.trim_start().starts_with('/') { first + 1 } else { first }];
    let mut denominators = [1u8; 3].map(BigUint::from);
    for row in text.lines() {
        let at = |column: i64| usize::try_from(column).ok().and_then(|column| row.as_bytes().get(column));
        let moves: Vec<_> =
            tips.iter().map(|&x| (x, at(x - 1) == Some(&b'/'), at(x) == Some(&b'\\'))).collect();
        let below =
            moves.iter().flat_map(|&(x, left, right)| [left.then_some(x - 1), right.then_some(x + 1)]);
        let below: Vec<i64> = below.flatten().collect();
        if below.is_empty() || below.len() != row.replace(' ', "").len() || row.contains("\\/") {
            return None;
        }
        let mirrored: Vec<_> = moves.iter().rev().map(|&(x, left, right)| (-x, right, left)).collect();
        denominators[0] *= choices_in_turn(&moves);
        denominators[1] *= choices_in_turn(&mirrored);
        denominators[2] *= legal_rows(&tips);
        tips = below;
    }
    Some(denominators.map(|denominator| format!("1/{denominator}")))
}

/// The product of the numbers of moves that the tips chose among, from left to right.
fn choices_in_turn(moves: &[(i64, bool, bool)]) -> BigUint {
    let choices = |i: usize| match moves[..i].last() {
        Some(&(x, _, true)) if x + 2 == moves[i].0 => 2u8,
        _ if i + 1 == moves.len() && moves[..i].iter().all(|&(_, left, right)| !left && !right) => 3,
        _ => 4,
    };
    (0..moves.len()).map(choices).product()
}

fn legal_rows(tips: &[i64]) -> BigUint {
    let corners: BTreeSet<i64> = tips.iter().flat_map(|x| [x - 1, x + 1]).collect();
    let states = |x: &i64| 1 + u8::from(tips.contains(&(x - 1))) + u8::from(tips.contains(&(x + 1)));
    corners.iter().map(states).product::<BigUint>() - 1u8
}
