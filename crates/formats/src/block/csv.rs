//! The layout of CSV under a header, where quotes belong to the file and make no strings.

use super::candidate::Candidate;
use super::header;
use super::line::Line;
use super::text::Text;

pub(super) fn propose(lines: &[Line]) -> Option<Candidate<'_>> {
    let start = lines.iter().position(|line| !line.is_prose())?;
    let end = lines.iter().rposition(|line| !line.is_frame())? + 1;
    let delimiter = *[b',', b';'].iter().find(|&&sign| lines[start].contains(char::from(sign)))?;
    let text: String = lines[start..end].iter().flat_map(|line| [&***line, "\n"]).collect();
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(text.as_bytes());
    let mut rows = reader.records().map(|record| {
        let record = record.ok()?;
        let position = record.position()?;
        // A record's position is that of the blank lines before it.
        let blank = text.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n').count();
        let line = lines[start].line() + position.line() as usize - 1 + blank;
        // After a space a quote is part of the field, so this is no CSV but a list of literals.
        let is_csv = !record.iter().any(|field| field.starts_with(" \""));
        is_csv.then(|| Vec::from_iter(record.iter().map(|field| Text::new(line, field.trim()))))
    });
    let names = rows.next()??;
    let is_name =
        |name: &Text| name.chars().all(|c| c.is_alphanumeric() || " _".contains(c)) && !name.contains("  ");
    if !names.iter().all(is_name)
        || !names
            .iter()
            .any(|name| header::names_output(name) && name.len() > 2 && name.split(' ').count() < 3)
    {
        return None;
    }
    let mut candidate = Candidate::new("the tests are CSV", 0);
    lines[..=start].iter().chain(&lines[end..]).for_each(|line| candidate.skip(line));
    let roles = header::roles(&names).ok()?;
    for cells in rows {
        let cells = cells?;
        if cells.iter().any(|cell| !cell.is_empty()) {
            header::add_row(&mut candidate, &roles, cells);
        }
    }
    Some(candidate)
}
