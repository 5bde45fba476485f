//! How the fields of an input are arranged in lines, lists and rows.
//!
//! A `search` builds layouts step by step, and `matching` follows each through the samples.

mod matching;
mod search;

use super::fields::{Field, Type, split_name};
use crate::decimal;
use crate::expr::{Expr, Name};

/// The numbers that a field gives rise to. Each is a name of the shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aspect {
    Value,
    /// The length of its text.
    Letters,
    /// The length of its list or its rows, where the input does not state it, and that of the lists within.
    Items,
    InnerItems,
}

impl Aspect {
    /// Whether a name stands for a field's value, and not for a length.
    pub fn is_value(name: Name) -> bool {
        name.is_multiple_of(Self::COUNT)
    }

    pub const COUNT: usize = 4;

    pub fn of(self, field: usize) -> Name {
        Self::COUNT * field + self as usize
    }

    /// The aspect for the length of the lists at some depth.
    pub fn items(depth: usize) -> Self {
        if depth == 0 { Self::Items } else { Self::InnerItems }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub fields: Vec<Field>,
    pub parts: Vec<Part>,
    /// For each field, what the samples have in its place.
    pub columns: Vec<Column>,
    /// How far it departs from the statement's hints.
    pub cost: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    pub texts: Vec<String>,
    /// The lengths of its [`Aspect::Items`] and [`Aspect::InnerItems`].
    pub lengths: [Vec<usize>; 2],
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    Line(Vec<Slot>),
    /// So many rows, or else rows up to the end.
    Repeat(Option<Expr>, Vec<Part>),
    /// A line whose first word says which fields follow.
    Either(Vec<(String, Vec<Slot>)>),
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub field: usize,
    pub form: Structure,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Structure {
    Value,
    /// A word of this length.
    Word(Expr),
    /// So many values, or else the rest of the line.
    List(Option<Expr>),
    /// The rest of the line, with its spaces.
    Text,
    /// A literal within so many lists.
    Literal(usize),
}

/// What the values of a field are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Integer,
    Real,
    Text,
}

/// A slot, with what lies around it.
pub(super) struct Placed<'a> {
    pub slot: &'a Slot,
    /// The repeats and alternatives around it, the outermost first. Each is known by its first field.
    pub scope: Vec<usize>,
    /// The slots of its line.
    pub line: &'a [Slot],
    /// The count of the repeat whose only line it is in.
    pub rows: Option<&'a Option<Expr>>,
}

impl Placed<'_> {
    pub fn is_list(&self) -> bool {
        matches!(self.slot.form, Structure::List(_) | Structure::Literal(1..))
    }

    /// Whether an input has a series of it: a list, or a column of rows.
    pub fn is_series(&self) -> bool {
        self.is_list() || self.rows.is_some()
    }
}

impl Layout {
    /// The slots in the order of the input.
    pub fn slots(&self) -> Vec<Placed<'_>> {
        fn walk<'a>(
            parts: &'a [Part],
            scope: &[usize],
            rows: Option<&'a Option<Expr>>,
            all: &mut Vec<Placed<'a>>,
        ) {
            for part in parts {
                let inner = |all: &Vec<Placed>| [scope, &[all.len()]].concat();
                match part {
                    Part::Line(line) => {
                        all.extend(line.iter().map(|slot| Placed { slot, scope: scope.into(), line, rows }))
                    }
                    Part::Repeat(count, body) => {
                        walk(body, &inner(all), (body.len() == 1).then_some(count), all)
                    }
                    Part::Either(branches) => branches.iter().for_each(|(_, line)| {
                        let scope = inner(all);
                        all.extend(line.iter().map(|slot| Placed {
                            slot,
                            scope: scope.clone(),
                            line,
                            rows: None,
                        }));
                    }),
                }
            }
        }
        let mut all = Vec::new();
        walk(&self.parts, &[], None, &mut all);
        all
    }

    pub fn content(&self, slot: &Slot) -> Content {
        let (kind, texts) = (self.fields[slot.field].kind, &self.columns[slot.field].texts);
        let is_number =
            |text: &String| decimal::parse(text, decimal::places(text).min(decimal::MOST_PLACES)).is_some();
        let is_spaced = kind == Type::Letters && matches!(slot.form, Structure::List(_));
        if matches!(slot.form, Structure::Word(_) | Structure::Text)
            || matches!(kind, Type::Text | Type::Letters) && !is_spaced
            || !texts.iter().all(is_number)
        {
            Content::Text
        } else if kind == Type::Real || texts.iter().any(|text| text.contains('.')) {
            Content::Real
        } else {
            Content::Integer
        }
    }

    /// The fields that a name stands for, and its subscript if that is not theirs.
    pub fn resolve<'n>(&self, slots: &[Placed], name: &'n str) -> (Vec<usize>, &'n str) {
        let with = |is_it: &dyn Fn(&Field, &Placed) -> bool| {
            Vec::from_iter(
                slots.iter().filter(|it| is_it(&self.fields[it.slot.field], it)).map(|it| it.slot.field),
            )
        };
        let (base, subscript) = split_name(name);
        let is_repeated = |field: &Field, placed: &Placed| {
            !field.base.is_empty()
                && (placed.is_list()
                    || !placed.scope.is_empty()
                    || self.content(placed.slot) == Content::Text)
        };
        let first = &name[..name.len().min(1)];
        let candidates = [
            (with(&|field, _| field.name == name), ""),
            (with(&|field, placed| field.base == base && is_repeated(field, placed)), subscript),
            // `a_i` may stand for `a_1`, `a_2` and `a_3`, and `an` is `a_n`.
            (with(&|field, _| field.base == base && subscript.contains(['i', 'j'])), ""),
            (
                with(&|field, placed| field.base == first && name.len() == 2 && placed.is_series()),
                &name[first.len()..],
            ),
            (with(&|field, _| field.name.replace('_', "").eq_ignore_ascii_case(&name.replace('_', ""))), ""),
        ];
        candidates.into_iter().find(|(fields, _)| !fields.is_empty()).unwrap_or_default()
    }
}
