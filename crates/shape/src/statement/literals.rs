//! The layout of a function's arguments, which the examples name: `nums = [2,7], target = 9`.

use niblick_formats::literal::{self, Literal};

use super::fields::{Field, MOST_FIELDS, Type};
use super::layout::{Column, Layout, Part, Slot, Structure};

/// `block` has the examples as the statement writes them, and each sample their values, one a line.
pub(super) fn layout(block: &str, samples: &[&str]) -> Option<Layout> {
    let first = regex!(r#""(?:\\.|[^"])*""#).replace_all(block.lines().next()?, "");
    let mut layout = Layout::default();
    for (at, name) in regex!(r"(\w+) = ").captures_iter(&first).enumerate().take(MOST_FIELDS) {
        let mut field = Field { name: name[1].into(), base: name[1].into(), ..Field::default() };
        let mut column = Column::default();
        let mut depth = 0;
        for sample in samples {
            gather(&literal::parse(sample.lines().nth(at)?).ok()?, 0, &mut depth, &mut field, &mut column)?;
        }
        layout.parts.push(Part::Line(vec![Slot { field: at, form: Structure::Literal(depth) }]));
        layout.fields.push(field);
        layout.columns.push(column);
    }
    Some(layout)
}

/// Notes the values and lengths in a literal that lies within `level` lists. `None` if they nest too deep.
fn gather(
    value: &Literal,
    level: usize,
    depth: &mut usize,
    field: &mut Field,
    column: &mut Column,
) -> Option<()> {
    match value {
        Literal::List(items) => {
            *depth = (*depth).max(level + 1);
            column.lengths.get_mut(level)?.push(items.len());
            return items.iter().try_for_each(|item| gather(item, level + 1, depth, field, column));
        }
        Literal::String(text) => {
            field.kind = Type::Text;
            column.texts.push(text.clone());
        }
        other => column.texts.push(other.to_string()),
    }
    Some(())
}
