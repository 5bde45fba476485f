//! Where a line breaks into walls.
//!
//! A wall may hold commas and spaces itself, so a line breaks only at the widest kind of gap that it has:
//! `M, J vs F, E` at the `vs`, and `M,J F,E` at the space.

use std::ops::Range;

use crate::wall::closer;

/// What lies between two words, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Comma,
    Space,
    Tab,
    /// `vs` or `;`.
    Versus,
}

/// The first three parts of a line, and the kind of gap between them.
pub(super) fn parts(text: &str) -> (Vec<Range<usize>>, Option<Gap>) {
    let mut words = words(text);
    let Some(mut last) = words.next() else { return (Vec::new(), None) };
    let start = last.start;
    let mut parts = Vec::with_capacity(3);
    parts.push(last.clone());
    let mut widest = None;
    for word in words {
        let gap = Some(gap(&text[last.end..word.start]));
        if gap > widest {
            widest = gap;
            parts.clear();
            parts.push(start..last.end);
        }
        if gap == widest && parts.len() < 3 {
            parts.push(word.clone());
        } else if let Some(part) = parts.last_mut() {
            part.end = word.end;
        }
        last = word;
    }
    (parts, widest)
}

fn gap(between: &str) -> Gap {
    match between {
        _ if between.contains([';', 'v', 'V']) => Gap::Versus,
        _ if between.contains(',') => Gap::Comma,
        _ if between.contains('\t') => Gap::Tab,
        _ => Gap::Space,
    }
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';')
}

/// The words of a line but `vs`. What stands in brackets or quotes is one word.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    // After one mark that is never closed no more are looked for, which keeps the time linear.
    let mut end = 0;
    let mut balanced = true;
    let word = move || {
        let start = end + text[end..].find(|c| !is_separator(c))?;
        let first = text[start..].chars().next()?;
        let inside = start + first.len_utf8();
        let closed = closer(first).filter(|_| balanced).and_then(|closer| {
            let found = text[inside..].find(closer);
            balanced = found.is_some();
            Some(found? + closer.len_utf8())
        });
        let plain = || text[inside..].find(|c| is_separator(c) || c == '[');
        end = closed.or_else(plain).map_or(text.len(), |length| inside + length);
        Some(start..end)
    };
    std::iter::from_fn(word)
        .filter(|word| !["vs", "vs."].iter().any(|vs| text[word.clone()].eq_ignore_ascii_case(vs)))
}
