//! Follows a layout, or the start of one, through a sample.

use super::{Aspect, Column, Part, Slot, Structure};
use crate::decimal;
use crate::expr::Expr;
use crate::statement::fields::{Field, Type};

/// A layout as a flat list, which can grow at its end.
#[derive(Clone, Debug)]
pub(super) enum Step {
    Slot(Slot),
    EndLine,
    Either(Vec<(String, Vec<Slot>)>),
    Begin(Option<Expr>),
    End,
}

/// The steps as parts, up to the end of their repeat.
pub(super) fn parts<'a>(steps: &mut impl Iterator<Item = &'a Step>) -> Vec<Part> {
    let (mut parts, mut line) = (Vec::new(), Vec::new());
    while let Some(step) = steps.next() {
        match step {
            Step::Slot(slot) => line.push(slot.clone()),
            Step::EndLine => parts.push(Part::Line(std::mem::take(&mut line))),
            Step::Either(branches) => parts.push(Part::Either(branches.clone())),
            Step::Begin(count) => parts.push(Part::Repeat(count.clone(), self::parts(steps))),
            Step::End => break,
        }
    }
    parts
}

/// The lines of a sample, each with its words.
pub(super) struct Sample<'a>(Vec<(&'a str, Vec<&'a str>)>);

impl<'a> Sample<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(
            text.trim_ascii_end()
                .lines()
                .map(|line| (line, line.split_ascii_whitespace().collect()))
                .collect(),
        )
    }
}

pub(super) struct Matcher<'a> {
    pub fields: &'a [Field],
    /// Where to note what each field holds, if that is wanted.
    pub columns: Option<&'a mut [Column]>,
    /// How many more words and steps may be looked at.
    pub fuel: &'a mut usize,
}

/// A place in a sample.
struct Cursor<'a> {
    lines: &'a [(&'a str, Vec<&'a str>)],
    line: usize,
    word: usize,
    values: Vec<i64>,
}

impl<'a> Cursor<'a> {
    /// An empty list or word may be missing at the very end.
    fn rest(&self) -> &'a [&'a str] {
        self.lines.get(self.line).map_or(&[], |(_, words)| &words[self.word..])
    }

    fn end_line(&mut self) -> Option<()> {
        (self.rest().is_empty() && self.line <= self.lines.len())
            .then(|| (self.line, self.word) = (self.line + 1, 0))
    }
}

impl Matcher<'_> {
    /// `None` if the steps do not fit, and else whether they take in the whole sample.
    pub fn follow(&mut self, steps: &[Step], sample: &Sample) -> Option<bool> {
        let values = vec![0; Aspect::COUNT * self.fields.len()];
        let mut cursor = Cursor { lines: &sample.0, line: 0, word: 0, values };
        // For each open repeat: its step, how many rows it has had, and how many it is to have.
        let mut open: Vec<(usize, usize, Option<i64>)> = Vec::new();
        let mut at = 0;
        while let Some(step) = steps.get(at) {
            *self.fuel = self.fuel.checked_sub(1)?;
            match step {
                Step::Slot(slot) => self.slot(slot, &mut cursor)?,
                Step::EndLine => cursor.end_line()?,
                Step::Either(branches) => {
                    let (_, slots) =
                        branches.iter().find(|(key, _)| cursor.rest().first() == Some(&&**key))?;
                    cursor.word += 1;
                    slots.iter().try_for_each(|slot| self.slot(slot, &mut cursor))?;
                    cursor.end_line()?;
                }
                Step::Begin(count) => match count.as_ref().map(|count| count.value(&cursor.values)) {
                    Some(0) => match end_of(steps, at) {
                        Some(end) => at = end,
                        None => return Some(false),
                    },
                    Some(count)
                        if count < 0
                            || count > (sample.0.len() + 1 - cursor.line.min(sample.0.len())) as i64 =>
                    {
                        return None;
                    }
                    count => open.push((at, 0, count)),
                },
                Step::End => {
                    let (begin, rows, count) = open.pop()?;
                    if count.map_or(cursor.line < sample.0.len(), |count| (rows as i64 + 1) < count) {
                        open.push((begin, rows + 1, count));
                        at = begin;
                    } else if let (None, Some(columns), Some(Step::Slot(first))) =
                        (count, &mut self.columns, steps.get(begin + 1))
                    {
                        columns[first.field].lengths[1].push(rows + 1);
                    }
                }
            }
            at += 1;
        }
        Some(open.is_empty() && cursor.line >= sample.0.len())
    }

    fn slot(&mut self, slot: &Slot, cursor: &mut Cursor) -> Option<()> {
        let rest = cursor.rest();
        let count = match &slot.form {
            Structure::List(Some(length)) => usize::try_from(length.value(&cursor.values)).ok()?,
            Structure::List(None) | Structure::Text => rest.len().max(1),
            Structure::Word(length)
                if rest.first()?.chars().count() as i64 != length.value(&cursor.values) =>
            {
                return None;
            }
            _ => 1,
        };
        let words = rest.get(..count)?;
        *self.fuel = self.fuel.checked_sub(count)?;
        let is_integer = |word: &&str| decimal::prefix(word, false) == *word;
        (self.fields[slot.field].kind != Type::Integer
            || words.iter().all(is_integer) && slot.form != Structure::Text)
            .then_some(())?;
        cursor.values[Aspect::Value.of(slot.field)] =
            words.last().and_then(|word| word.parse().ok()).unwrap_or(-1);
        if let Some(columns) = &mut self.columns {
            let column = &mut columns[slot.field];
            if slot.form == Structure::Text {
                let line = cursor.lines[cursor.line].0;
                column
                    .texts
                    .push(line[words[0].as_ptr().addr() - line.as_ptr().addr()..].trim_ascii_end().into());
            } else {
                column.texts.extend(words.iter().map(|word| word.to_string()));
            }
            column.lengths[0].push(count);
        }
        cursor.word += count;
        Some(())
    }
}

/// The step that ends the repeat which begins at an index.
fn end_of(steps: &[Step], begin: usize) -> Option<usize> {
    let mut depth = 0;
    (begin..steps.len()).find(|&at| {
        depth += i32::from(matches!(steps[at], Step::Begin(_))) - i32::from(matches!(steps[at], Step::End));
        depth == 0
    })
}
