//! The lines of a block that may be tests.

use super::draft::Layout;
use super::prose::{self, is_comment, is_heading, is_sentence};
use super::separator::Separator;
use super::text::{Text, mask};
use super::{header, truth};

/// A line that may be a test, or several lines where a list runs on.
pub(super) struct Row {
    pub text: Text,
    /// Whether it stands directly below the row before.
    pub follows: bool,
    /// Whether a rule of dashes stands below it.
    pub underlined: bool,
    /// Its cells, if it has a separator.
    pub cells: Vec<Text>,
}

/// The lines that are not blank, fences, rules or a legend, without the marks of a list.
pub(super) fn gather(lines: &[Text], layout: &mut Layout) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut follows = false;
    let mut open = 0;
    for line in lines {
        let is_frame =
            prose::is_fence(line) || prose::is_rule(line) || rows.is_empty() && prose::is_legend(line);
        match rows.last_mut() {
            Some(last) if is_frame => last.underlined |= follows && !prose::is_fence(line),
            _ if is_frame || line.is_empty() => {}
            Some(last) if follows && open > 0 && runs_on(&last.text, line) => {
                last.text.push_line(line);
                open += open_brackets(line);
            }
            _ => {
                open = open_brackets(line);
                rows.push(Row { text: line.clone(), follows, underlined: false, cells: Vec::new() });
            }
        }
        if is_frame {
            layout.skip(line);
        }
        follows = !is_frame && !line.is_empty();
    }
    remove_bullets(&mut rows);
    rows
}

fn open_brackets(line: &str) -> isize {
    mask(line)
        .bytes()
        .map(|byte| isize::from(b"([{".contains(&byte)) - isize::from(b")]}".contains(&byte)))
        .sum()
}

/// Whether a line goes on with the list that is open above it.
fn runs_on(above: &str, line: &str) -> bool {
    let has_arrow = |text: &str| !Separator::Arrow.find_anywhere(text).is_empty();
    let last = above.rsplit('\n').next().unwrap_or(above);
    let is_broken = last.ends_with(',')
        || last.ends_with('[') && line.starts_with(' ')
        || line.trim().starts_with(']') && above.contains('\n')
        || last.ends_with(']') && line.starts_with(' ') && line.trim().starts_with('[');
    is_broken && !(has_arrow(last) && has_arrow(line))
}

fn remove_bullets(rows: &mut [Row]) {
    let bullet = |count: usize, line: &str| {
        let bullets =
            ["- ".into(), "* ".into(), "• ".into(), "> ".into(), format!("{count}. "), format!("{count}) ")];
        bullets.into_iter().find(|bullet| line.trim_start().starts_with(bullet)).map(|bullet| bullet.len())
    };
    let is_words =
        |line: &str| is_heading(line) || is_sentence(line) || is_comment(line) || header::names_output(line);
    let mut found = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        match bullet(found.len() + 1, &row.text) {
            Some(length) => found.push((index, row.text.indent() + length)),
            None if is_words(&row.text) || truth::heading(&row.text).is_some() => {}
            None => return,
        }
    }
    if found.len() > 1 {
        for (index, start) in found {
            rows[index].text = rows[index].text.after(start);
        }
    }
}
