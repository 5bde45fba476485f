//! Shrinks an input that fits no shape: it loses lines, words and characters, and its numbers get smaller.

use std::ops::Range;

use super::search::{Search, Slices};
use crate::Oracle;
use crate::decimal;

pub(crate) fn shrink_text(input: String, oracle: &mut dyn Oracle<String>) -> String {
    let mut search = Search::new(input, oracle);
    for thorough in [false, true] {
        loop {
            let before = search.best.clone();
            for split in [lines, words, characters] {
                remove_pieces(&mut search, split, thorough);
            }
            lower_numbers(&mut search);
            if search.best == before {
                break;
            }
        }
    }
    search.best
}

fn spans<'a>(pieces: impl Iterator<Item = &'a str>) -> Vec<Range<usize>> {
    pieces.scan(0, |end, piece| Some(std::mem::replace(end, *end + piece.len())..*end)).collect()
}

fn lines(text: &str) -> Vec<Range<usize>> {
    spans(text.split_inclusive('\n'))
}

fn words(text: &str) -> Vec<Range<usize>> {
    spans(text.split_inclusive([' ', '\n']))
}

fn characters(text: &str) -> Vec<Range<usize>> {
    spans(text.split_inclusive(|_| true))
}

fn remove_pieces(search: &mut Search, split: fn(&str) -> Vec<Range<usize>>, thorough: bool) {
    let mut slices = Slices::new(split(&search.best).len() as i64, thorough);
    loop {
        let text = search.best.clone();
        let pieces = split(&text);
        let candidates = slices.remaining(pieces.len() as i64).filter_map(|(next, slice)| {
            let before = &text[..pieces[slice.start as usize].start];
            let (gone, after) =
                text[before.len()..].split_at(pieces[slice.end as usize - 1].end - before.len());
            // What is left of a line keeps its end, and an input keeps something to read.
            let ends_line = gone.ends_with('\n') && !before.is_empty() && !before.ends_with('\n');
            let rest =
                if ends_line { [before.trim_end_matches(' '), "\n", after] } else { [before, "", after] };
            rest.iter().any(|part| !part.trim().is_empty()).then(|| (next, rest.concat()))
        });
        match search.first(candidates) {
            Some(next) => slices = next,
            None => return,
        }
    }
}

fn lower_numbers(search: &mut Search) {
    let mut at = 0;
    while let Some(offset) =
        search.best[at..].find(|c: char| c.is_ascii_digit()).filter(|_| !search.out_of_time)
    {
        let text = search.best.clone();
        let start = at + offset;
        let digits = decimal::prefix(&text[start..], false);
        let value = decimal::parse(digits, 0).unwrap_or(0);
        let steps = (1..63).map(|halvings| value - (value >> halvings));
        let lower = [1, 2].into_iter().chain(steps).filter(|&lower| lower < value);
        let candidates =
            lower.map(|lower| ((), format!("{}{lower}{}", &text[..start], &text[start + digits.len()..])));
        at = if search.first(candidates).is_some() { start } else { start + digits.len() };
    }
}
