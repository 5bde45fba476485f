//! Finds a block's separator, and cuts its rows into cells.

use std::collections::HashMap;
use std::ops::Range;

use super::draft::Refusal;
use super::prose::{self, is_heading, is_placeholder, is_prose, is_sentence, is_wordy};
use super::rows::Row;
use super::separator::{SIGNS, Separator, gaps, split, two_readings};
use super::text::{Text, is_literals, mask, most};
use super::{columns, header, truth};

/// The first separator that most of the lines have.
pub(super) fn choose(rows: &[Row]) -> Separator<'static> {
    let body = || rows.iter().map(|row| &row.text).filter(|line| !is_prose(line));
    let count =
        |separator: Separator| rows.iter().filter(|row| !separator.find(&row.text).is_empty()).count();
    let is_common = |&separator: &Separator| {
        let has_none = |line: &&Text| separator.find(line).is_empty() && !is_wordy(line);
        count(separator) >= body().filter(has_none).count().max(1) && 3 * count(separator) >= body().count()
    };
    // A sign must divide every line in one place, and give no input two outputs.
    let fits = |&sign: &Separator| {
        let mut outputs = HashMap::new();
        let divides = |line: &Text| match &sign.find(&format!("{} ", &**line))[..] {
            [at] if is_wordy(&line[..at.start]) && line[..at.start].split_whitespace().count() > 5 => false,
            [at] => {
                let output = line.get(at.end..).unwrap_or_default().trim().to_owned();
                *outputs.entry(line[..at.start].trim().to_owned()).or_insert(output.clone()) == output
            }
            [] => is_wordy(line) && !line.trim().contains("  "),
            _ => false,
        };
        body().all(divides) && count(sign) > 1 && is_common(&sign)
    };
    let heads_csv = |line: &Text, sign: &str| {
        line.rsplit_once(sign).is_some_and(|(_, last)| {
            header::names_output(last)
                && !last.trim().contains(' ')
                && last.trim().len() > 3
                && Separator::Spaces.find(line).iter().all(|gap| line[..gap.start].ends_with(sign))
        })
    };
    // Commas part columns too under a header of variables, or before a decision.
    let is_csv = || {
        let is_variable = |name: &str| name.trim().len() <= 3 && name.trim().starts_with(char::is_alphabetic);
        let is_header =
            |line: &Text| line.split(',').all(is_variable) && body().skip(1).all(|line| !is_wordy(line));
        let decides =
            |line: &Text| line.rsplit_once(',').is_some_and(|(_, last)| truth::word(last.trim()).is_some());
        let commas = |line: &Text| mask(line).matches(',').count();
        let first = body().next().map_or(0, commas);
        first > 0
            && body().all(|line| commas(line) == first)
            && (body().take(1).all(is_header) || body().all(decides))
    };
    let has_arrow = |row: &Row| !Separator::Arrow.find_anywhere(&row.text).is_empty();
    let is_spaced = || most(body(), |line| !Separator::Spaces.find(line).is_empty());
    // A table's header has its bars too.
    let is_headed_without_bars = body().next().is_some_and(|line| {
        Separator::Bar.find(line).is_empty()
            && header::is_usual(&names(line, false))
            && most(body(), |line| Separator::Bar.find(line).len() > 1 && !line.contains(" | "))
    });
    [Separator::Arrow, Separator::Tab, Separator::Bar]
        .into_iter()
        .filter(|&separator| separator != Separator::Bar || !is_headed_without_bars)
        .find(is_common)
        .or_else(|| SIGNS.into_iter().find(fits))
        .or_else(|| {
            [",", ";", ":"]
                .into_iter()
                .find(|sign| body().next().is_some_and(|line| heads_csv(line, sign)))
                .map(Separator::Sign)
        })
        .or_else(|| is_csv().then_some(Separator::Sign(",")))
        .unwrap_or(if rows.iter().any(has_arrow) && !is_spaced() {
            Separator::Arrow
        } else {
            Separator::Spaces
        })
}

/// Gives each row its cells.
pub(super) fn cut(rows: &mut [Row], separator: Separator) -> Result<(), Refusal> {
    if separator == Separator::Spaces {
        return cut_columns(rows);
    }
    let arrow = main_arrow(rows);
    for row in rows {
        let mut line = row.text.after(0);
        let mut places = separator.find(&line);
        if places.is_empty() && !matches!(separator, Separator::Sign(_)) {
            line = line.without_backticks();
            places = separator.find(&line);
        }
        if places.is_empty()
            && matches!(separator, Separator::Arrow | Separator::Given(_))
            && !line.contains('\n')
        {
            places = separator.find_anywhere(&line).into_iter().filter(|_| !is_literals(&line)).collect();
        }
        match separator {
            Separator::Arrow if places.len() > 1 => {
                narrow(&mut places, |at| Some(&line[at.clone()]) == arrow.as_deref());
                narrow(&mut places, |at| line[..at.start].ends_with(' ') && line[at.end..].starts_with(' '));
            }
            // An editor may have turned some of the tabs into spaces.
            Separator::Tab if places.is_empty() && !is_prose(&line) => {
                places = Separator::Spaces.find(&line);
                if places.is_empty() && is_literals(&line) {
                    places = gaps(&mask(&line)).collect();
                }
            }
            Separator::Sign(_) if places.is_empty() => {
                line = row.text.clone();
                places = separator.find(&line);
            }
            Separator::Given(text) if !["|", "\t"].contains(&text) => {
                drop(places.drain(..places.len().max(1) - 1))
            }
            _ => {}
        }
        if places.is_empty() {
            continue;
        }
        row.cells = split(&line, &places)?;
        if matches!(separator, Separator::Bar | Separator::Given("|")) {
            remove_borders(&mut row.cells);
        }
    }
    Ok(())
}

/// Keeps the places that pass a test, if any does.
fn narrow(places: &mut Vec<Range<usize>>, test: impl Fn(&Range<usize>) -> bool) {
    if places.iter().any(&test) {
        places.retain(test);
    }
}

/// The arrow of the lines that have only one, if they agree.
fn main_arrow(rows: &[Row]) -> Option<String> {
    let mut lone = rows.iter().filter_map(|row| match &Separator::Arrow.find(&row.text)[..] {
        [only] => Some(&row.text[only.clone()]),
        _ => None,
    });
    let first = lone.next()?;
    lone.all(|arrow| arrow == first).then(|| first.into())
}

fn remove_borders(cells: &mut Vec<Text>) {
    if cells.len() > 2 && cells[cells.len() - 1].is_empty() && (cells.len() > 3 || !cells[0].is_empty()) {
        cells.pop();
    }
    if cells.len() > 2 && cells[0].is_empty() {
        cells.remove(0);
    }
    for cell in cells {
        *cell = cell.with(cell.replace("\\|", "|"));
    }
}

fn cut_columns(rows: &mut [Row]) -> Result<(), Refusal> {
    let are_values =
        !most(rows.iter().filter(|row| !is_prose(&row.text)), |row| starts_with_letter(&row.text));
    if cut_words(rows)? {
        return Ok(());
    }
    let mut body: Vec<&mut Row> = Vec::new();
    let mut header = Vec::new();
    for row in rows {
        let line = &row.text;
        let is_words = are_values && is_wordy(line) && Separator::Spaces.find(line).is_empty();
        // A header seldom lines up with its columns, so it is cut by itself.
        let names = names(line, are_values);
        let is_usual = header::is_usual(&names);
        let is_unlike_tests = are_values
            && starts_with_letter(line)
            && !names.iter().any(|name| is_literals(name) || is_placeholder(name));
        let ends_in_output = names.last().is_some_and(|name| header::names_output(name));
        let is_prose_too = is_sentence(line)
            || is_heading(line) && !is_usual && !(ends_in_output && line.contains("  "))
            || is_words && names.len() > 2 && !ends_in_output;
        if body.is_empty()
            && names.len() > 1
            && !is_prose_too
            && (row.underlined || is_usual || is_unlike_tests)
        {
            header = names.iter().map(Text::column).collect();
            row.cells = names;
        } else if names.len() == 2 && is_usual {
            row.cells = names;
        } else if !is_prose(line) && !is_words {
            body.push(row);
        }
    }
    let places = columns::places(&body.iter().map(|row| &row.text).collect::<Vec<_>>(), &header)?;
    for (row, places) in body.into_iter().zip(places).filter(|(_, places)| !places.is_empty()) {
        row.cells = split(&row.text, &places)?;
    }
    Ok(())
}

/// Cuts at every gap, if a header has a word for each value of every line, however they line up.
fn cut_words(rows: &mut [Row]) -> Result<bool, Refusal> {
    let places = |row: &Row| gaps(&mask(&row.text)).collect::<Vec<_>>();
    let mut body: Vec<_> = rows.iter_mut().filter(|row| !is_prose(&row.text)).collect();
    let [first, _, ..] = &body[..] else { return Ok(false) };
    let names = split(&first.text, &places(first)).unwrap_or_default();
    let is_variable =
        |name: &Text| name.len() <= 2 && name.chars().all(char::is_alphanumeric) && starts_with_letter(name);
    let is_header = match &names[..] {
        [_, .., output, aside] if aside.starts_with('(') => header::names_output(output),
        [_, _, _, ..] => names.iter().all(is_variable) && body[1..].iter().all(|row| is_literals(&row.text)),
        _ => false,
    };
    if !is_header || body.iter().any(|row| places(row).len() + 1 != names.len()) {
        return Ok(false);
    }
    for row in &mut body {
        row.cells = split(&row.text, &places(row))?;
    }
    Ok(true)
}

fn starts_with_letter(line: &str) -> bool {
    line.trim_start().starts_with(char::is_alphabetic)
}

/// The names of the columns, if a line were the header. One space parts short names, as in `a b  sum`.
fn names(line: &Text, are_values: bool) -> Vec<Text> {
    let mut places = Separator::Spaces.find(line);
    let are_short = line.split_whitespace().rev().skip(1).all(|name| name.len() <= 2);
    if places.is_empty() || are_short || are_values && !is_wordy(line) {
        places = gaps(&mask(line)).filter(|gap| !line[..gap.start].ends_with(',')).collect();
    }
    let mut names = split(line, &places).unwrap_or_default();
    names.retain(|name| name.contains(char::is_alphanumeric) || &**name == "#");
    names
}

/// Puts together a test whose input stands above its arrow, or whose output stands below.
pub(super) fn join_broken(rows: Vec<Row>) -> Vec<Row> {
    let mut joined: Vec<Row> = Vec::new();
    let mut is_below = false;
    // Where outputs stand beside their arrows, a sentence below a bare one is prose.
    let are_beside = most(rows.iter().filter_map(|row| row.cells.last()), |output| !output.is_empty());
    let mut rows = rows.into_iter().peekable();
    while let Some(mut row) = rows.next() {
        let is_input = rows
            .peek()
            .is_some_and(|next| next.follows && next.cells.first().is_some_and(|input| input.is_empty()));
        let last = joined.last_mut().filter(|_| row.follows);
        match (last, &mut row.cells[..]) {
            (Some(last), [])
                if last.cells.len() == 2
                    && !(are_beside && is_sentence(&row.text))
                    && (is_below && !is_input || last.cells[1].is_empty()) =>
            {
                match is_below {
                    true => last.cells[1].push_line(&row.text),
                    false => last.cells[1] = row.text,
                }
                is_below = true;
                continue;
            }
            (Some(last), [input, _])
                if input.is_empty() && last.cells.is_empty() && !is_heading(&last.text) =>
            {
                *input = last.text.after(0);
                last.cells = row.cells;
            }
            _ => joined.push(row),
        }
        is_below = false;
    }
    joined
}

/// Refuses a block in which another separator divides every line too.
pub(super) fn refuse_rivals(rows: &[Row], separator: Separator) -> Result<(), Refusal> {
    let rivals: &[Separator] = match separator {
        Separator::Arrow => &[Separator::Tab, Separator::Bar, Separator::Spaces],
        Separator::Tab => &[Separator::Bar],
        Separator::Bar | Separator::Sign(_) => &[Separator::Spaces],
        _ => &[],
    };
    for &rival in rivals {
        let places = |row: &Row| {
            let line = &row.text;
            let own = separator.find(line);
            let first = own.iter().find(|at| at.start > line.indent())?.clone();
            let end = prose::find_remark(&line[first.end..]).map_or(line.len(), |(at, _)| first.end + at);
            let touches =
                |at: &Range<usize>| own.iter().any(|own| own.start <= at.end && at.start <= own.end);
            let is_rival = |at: &Range<usize>| match rival {
                Separator::Bar => line[..at.start].ends_with(' ') && line[at.end..].starts_with(' '),
                // Inputs are often padded to line up, and so are the numbers of a list.
                Separator::Spaces => {
                    at.len() > 2
                        && !line[..at.start].ends_with(',')
                        && (separator != Separator::Arrow || at.start > first.end)
                }
                _ => true,
            };
            let other = rival
                .find_anywhere(&mask(line))
                .into_iter()
                .find(|at| at.end < end && is_rival(at) && !touches(at))?;
            Some((first, other))
        };
        if let Some(found) = rows.iter().map(places).collect::<Option<Vec<_>>>()
            && let Some((own, other)) = found.first()
            && (found.len() > 1 || rival != Separator::Spaces)
        {
            return Err(two_readings(&rows[0].text, own, other));
        }
    }
    Ok(())
}
