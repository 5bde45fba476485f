//! The layouts with a test a line: arrows, columns and tables.

use std::collections::BTreeMap;
use std::ops::Range;

use super::candidate::{Candidate, Refusal, Remedy};
use super::header::{self, Role};
use super::line::{Kind, Line};
use super::separator::{Separator, is_sign};
use super::text::{Text, arrows, is_literals, most};
use super::words::{is_among, is_phrase, is_placeholder, mentions, truth_word};
use super::{Options, inputs, outputs};

/// No table of tests has more.
const MAX_COLUMNS: usize = 32;

/// Where a line with several separators is cut.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    First,
    Last,
    Every,
}

/// A line with the places of the separator. It has none if it is no test.
struct Row<'a> {
    line: &'a Line,
    places: Vec<Range<usize>>,
}

impl Row<'_> {
    /// Whether the last cell, and no other, says true or false.
    fn ends_in_truth(&self) -> bool {
        let cells = self.cells(Cut::Every);
        cells.iter().position(|cell| truth_word(cell).is_some()) == Some(cells.len() - 1)
            && arrows(self.line).is_empty()
    }

    fn cells(&self, cut: Cut) -> Vec<Text> {
        let mut places = &self.places[..];
        // A table may have bars around it.
        let is_bar = |place: &Range<usize>| matches!(&self.line[place.clone()], "|" | "│" | "║");
        let (mut start, mut end) = (0, self.line.len());
        if let [first, rest @ ..] = places
            && is_bar(first)
            && first.start == self.line.indent()
            && !rest.is_empty()
        {
            (start, places) = (first.end, rest);
        }
        if let [rest @ .., last] = places
            && is_bar(last)
            && last.end == end
            && !rest.is_empty()
        {
            (end, places) = (last.start, rest);
        }
        let places = match cut {
            Cut::First => &places[..1],
            Cut::Last => &places[places.len() - 1..],
            Cut::Every => &places[..places.len().min(MAX_COLUMNS)],
        };
        let shifted: Vec<_> = places.iter().map(|place| place.start - start..place.end - start).collect();
        let cells = self.line.slice(start..end).split_around(&shifted);
        cells
            .into_iter()
            .map(|cell| if is_bar(&places[0]) { cell.with(cell.replace("\\|", "|")) } else { cell })
            .collect()
    }
}

pub(super) fn propose<'a>(lines: &'a [Line], separator: Separator, options: &Options) -> Vec<Candidate<'a>> {
    let is_weak = separator.weakness() > 2;
    let places = |line: &Line| if line.is_frame() { Vec::new() } else { separator.find(line) };
    let mut rows: Vec<_> = lines.iter().map(|line| Row { line, places: places(line) }).collect();
    let others = rows.iter().filter(|row| row.places.is_empty() && !row.line.is_prose()).count();
    let found = rows.iter().filter(|row| !row.places.is_empty()).count();
    if found == 0 || separator.weakness() > 0 && 3 * found < others {
        return Vec::new();
    }
    align(&mut rows, separator);
    let cuts: &[Cut] = match separator {
        Separator::Given("|" | "\t") => &[Cut::Every],
        Separator::Given(_) => &[Cut::Last],
        _ if rows.iter().all(|row| row.places.len() < 2) => &[Cut::First],
        _ if rows.iter().filter(|row| !row.places.is_empty()).all(Row::ends_in_truth) => &[Cut::Last],
        _ => &[Cut::First, Cut::Last],
    };
    let candidates = cuts.iter().filter_map(|&cut| {
        let mut table = Table::new(&rows, separator, cut, options);
        let (has_header, are_values) = (table.read_header(), table.are_values);
        let needs_header = match separator {
            // Three lines of two numbers could only be tests.
            Separator::Comma => {
                !table.decides()
                    && (found < 3
                        || are_values != [true; 2]
                        || cuts.len() > 1
                        || !lines.iter().all(|line| line.is_prose() || !line.contains(['[', '(', '"'])))
            }
            Separator::Sign(sign) if sign.starts_with(',') => are_values != [true; 2],
            Separator::Bar => are_values == [false; 2] && !lines.iter().any(|line| line.contains(" | ")),
            // Any prose has spaces.
            Separator::Space => {
                are_values == [false; 2]
                    || table.cells.iter().flatten().any(|cell| {
                        cell.matches(' ').count() > 1 && !outputs::is_value(cell) && !inputs::is_value(cell)
                    })
            }
            _ => separator.weakness() > 4 && are_values != [true; 2],
        };
        let candidate = table.read();
        if is_weak
            && candidate.entries.iter().any(|entry| is_among(&entry.inputs[0], "Input Output input output"))
        {
            return None;
        }
        let is_shown =
            has_header || !needs_header && (candidate.entries.len() > 1 || separator.weakness() == 0);
        (is_shown && (!is_weak || candidate.entries.len() > candidate.unread)).then_some(candidate)
    });
    candidates.collect()
}

/// Chooses among a line's possible separators by comparing it with the other lines.
fn align(rows: &mut [Row], separator: Separator) {
    let mut usual: BTreeMap<(usize, String), usize> = BTreeMap::new();
    // Arrows are alike if they are written alike, and gaps if they end in the same column.
    let style = |line: &Line, place: &Range<usize>| match separator {
        Separator::Arrow => (usize::from(line[..place.start].ends_with(' ')), line[place.clone()].to_owned()),
        _ => (line[..line.floor_char_boundary(place.end.min(1000))].chars().count(), String::new()),
    };
    for Row { line, places } in rows.iter() {
        if let [only] = &places[..] {
            *usual.entry(style(line, only)).or_default() += 1;
        }
    }
    let Some((usual, _)) = usual.into_iter().max_by_key(|(_, count)| *count) else { return };
    for Row { line, places } in rows.iter_mut().filter(|row| !row.line.is_frame()) {
        let mut others = match separator {
            Separator::Arrow if places.len() > 1 => places.clone(),
            // A wide value leaves one space, and an editor may have turned a tab into spaces.
            Separator::Tab | Separator::Spaces if places.is_empty() && !line.is_prose() => {
                Some(Separator::Spaces.find(line))
                    .filter(|it| !it.is_empty())
                    .unwrap_or(Separator::Space.find(line))
            }
            _ => continue,
        };
        if others.len() > 1 || line.kind != Kind::Data {
            others.retain(|place| style(line, place) == usual);
        }
        if !others.is_empty() {
            *places = others;
        }
    }
}

/// The rows on their way to a candidate.
struct Table<'a, 'r> {
    rows: &'r [Row<'a>],
    separator: Separator<'r>,
    cut: Cut,
    /// The cells of each row. There are none if it is no test.
    cells: Vec<Vec<Text>>,
    /// Whether most inputs are values, and whether most outputs are.
    are_values: [bool; 2],
    roles: Vec<Role>,
    candidate: Candidate<'a>,
}

impl<'a, 'r> Table<'a, 'r> {
    fn new(rows: &'r [Row<'a>], separator: Separator<'r>, cut: Cut, options: &Options) -> Self {
        let is_weak = separator.weakness() > 2;
        let is_prose =
            |row: &Row| row.line.kind <= Kind::Sentence && is_weak && separator != Separator::Spaces;
        let cells: Vec<_> = rows
            .iter()
            .map(|row| if row.places.is_empty() || is_prose(row) { Vec::new() } else { row.cells(cut) })
            .collect();
        let cut_rows = || rows.iter().zip(&cells).filter(|(_, cells)| !cells.is_empty());
        let has_data = cut_rows().any(|(row, _)| row.line.kind == Kind::Data);
        let voters: Vec<_> = cut_rows()
            .filter(|(row, _)| !(is_weak && has_data && row.line.is_prose()))
            .map(|(_, cells)| cells)
            .collect();
        // The first row is ignored if there are others, since it may be a header.
        let voters = &voters[usize::from(voters.len() > 1)..];
        let are_values = [
            !options.text
                && most(voters.iter().filter(|it| !it[0].is_empty()), |cells| inputs::is_value(&cells[0])),
            most(voters, |cells| cells[1..].iter().any(outputs::is_value)),
        ];
        let mut candidate = Candidate::new(
            format!("input and output are separated by {}", separator.name()),
            separator.weakness(),
        );
        candidate.lists_choices = separator == Separator::Arrow;
        Self { rows, separator, cut, cells, are_values, roles: vec![Role::Input, Role::Output], candidate }
    }

    /// Whether the last cell of every test says true or false.
    fn decides(&self) -> bool {
        self.cells.iter().filter_map(|cells| cells.last()).all(|cell| truth_word(cell).is_some())
    }

    /// Whether a row has words where the others have values, in all such columns and in any.
    fn misfits(&self, cells: &[Text]) -> [bool; 2] {
        let fits = [inputs::is_value(&cells[0]), cells[1..].iter().any(outputs::is_value)];
        let columns = || self.are_values.iter().zip(fits).filter(|(are_values, _)| **are_values);
        let any = columns().any(|(_, fits)| !fits);
        [any && columns().all(|(_, fits)| !fits), any]
    }

    /// Takes headers and prose out of the tests. Tells whether a header has the separator of the tests.
    fn read_header(&mut self) -> bool {
        let is_underlined =
            |at: usize| self.rows.get(at + 1).is_some_and(|below| below.line.kind == Kind::Rule);
        let is_ruled =
            (0..self.rows.len()).filter(|&at| !self.cells[at].is_empty() && is_underlined(at)).count() > 1;
        let mut header: Option<usize> = None;
        let mut is_first = true;
        for (at, Row { line, .. }) in self.rows.iter().enumerate() {
            let cells @ [input, .., output] = &self.cells[at][..] else { continue };
            let [all_misfit, any_misfits] = self.misfits(cells);
            let are_words = cells.iter().all(|cell| {
                cell.contains(char::is_alphabetic) && !is_placeholder(cell) && !is_literals(cell)
            });
            let is_named = header::names_output(output) && output.len() > 3
                || all_misfit && (header::names_input(input) || header::names_output(output));
            let starts_with_value = |cell: &Text| {
                cell.trim_start_matches("Input:").split_whitespace().next().is_some_and(is_literals)
            };
            let are_names = are_words
                && !line.contains(char::is_numeric)
                && !inputs::is_value(input)
                && truth_word(output).is_none();
            let is_above_values =
                self.are_values[0] && (all_misfit && !starts_with_value(input) || is_first && are_names);
            let is_header = match header {
                _ if header::is_usual(cells) => is_first || are_words,
                _ if is_first && is_above_values => {
                    line.contains(char::is_alphabetic) && !is_literals(output)
                }
                _ if is_first && is_underlined(at) => !is_ruled && !line.contains(char::is_numeric),
                Some(header) => {
                    let is_repeated =
                        self.rows[header].cells(self.cut).last().is_some_and(|name| **name == **output);
                    is_repeated && (all_misfit || header::names_output(output))
                }
                None => is_first && are_words && is_named,
            };
            let is_legend = (mentions(line, "format") || mentions(line, "input") && mentions(line, "output"))
                && !(inputs::is_value(input) && outputs::is_value(output));
            let may_be_chance =
                self.separator.weakness() > 2 && self.are_values[0] && self.separator != Separator::Spaces
                    || self.separator == Separator::Space;
            let is_prose = match line.kind {
                Kind::Data => false,
                Kind::Comment if any_misfits || is_first && is_phrase(line) => true,
                _ => {
                    is_first && (is_legend || output.is_empty() && line.kind == Kind::Heading)
                        || line.is_prose() && (is_above_values || any_misfits && may_be_chance)
                }
            };
            if is_header || is_prose {
                header = if is_first && is_header { Some(at) } else { header };
                self.cells[at].clear();
                self.candidate.skip(line);
            } else if std::mem::take(&mut is_first) && header.is_none() && are_words && self.stands_out(at) {
                self.candidate.note_ambiguity(
                    line,
                    "cannot tell whether this is a header or a test: remove a header, or move a test down",
                );
            }
        }
        header.is_some_and(|header| self.name_columns(&self.rows[header]))
    }

    /// Whether the first row is unlike the others, as a header with unusual names would be.
    fn stands_out(&self, at: usize) -> bool {
        let (first, others) =
            (&self.cells[at], Vec::from_iter(self.cells[at + 1..].iter().filter(|it| !it.is_empty())));
        let is_title =
            |cell: &Text| header::names_input(cell) && cell.starts_with(char::is_uppercase) && cell.len() > 1;
        let classes = |cells: &[Text]| {
            [char::is_numeric, char::is_lowercase, char::is_uppercase]
                .map(|class| cells.iter().any(|it| it.contains(class)))
        };
        let has_other_letters = others.len() > 2
            && classes(first) != classes(others[0])
            && others.iter().all(|cells| classes(cells) == classes(others[0]));
        let lacks_digits = others.len() > 4
            && !first[0].contains(char::is_numeric)
            && others.iter().all(|it| it[0].contains(char::is_numeric));
        let has_only_word = self.misfits(first)[0] && others.iter().all(|cells| !self.misfits(cells)[1]);
        has_only_word || first.iter().all(is_title) || has_other_letters || lacks_digits
    }

    /// Gives the columns their roles, if the header has as many as the tests.
    fn name_columns(&mut self, header: &Row) -> bool {
        let names = header.cells(Cut::Every);
        let tests =
            || self.rows.iter().zip(&self.cells).filter(|(_, cells)| !cells.is_empty()).map(|(row, _)| row);
        let has_as_many = most(tests(), |row| row.cells(Cut::Every).len() == names.len());
        let is_table = names.len() > 2
            && !names.iter().any(|name| {
                name.split(' ').next().is_some_and(is_sign)
                    || name.contains(" | ")
                    || (name.starts_with(char::is_numeric) && is_literals(name))
            })
            && (has_as_many || matches!(self.separator, Separator::Tab | Separator::Bar | Separator::Spaces));
        if is_table {
            self.cut = Cut::Every;
            for (row, cells) in self.rows.iter().zip(&mut self.cells).filter(|(_, cells)| !cells.is_empty()) {
                *cells = row.cells(Cut::Every);
                // A wide value may leave one space.
                let places = Separator::Space.find(row.line);
                if has_as_many && self.separator == Separator::Spaces && places.len() + 1 == names.len() {
                    *cells = row.line.split_around(&places);
                }
            }
        }
        if is_table || names.len() == 2 {
            // Between two arrows stands a step of the working.
            let steps =
                || [vec![Role::Input], vec![Role::Remark; names.len() - 2], vec![Role::Output]].concat();
            let is_chain = is_table && self.separator == Separator::Arrow;
            let ends_in_output = header::names_output(&names[names.len() - 1]);
            match if is_chain && ends_in_output { Ok(steps()) } else { header::roles(&names) } {
                Ok(roles) => self.roles = roles,
                Err(error) => {
                    self.roles = [vec![Role::Input; names.len() - 1], vec![Role::Output]].concat();
                    self.candidate.ambiguity = Some(error.into());
                }
            }
            self.candidate.input_name =
                Some(names[0].clone()).filter(|_| self.roles == [Role::Input, Role::Output]);
        }
        if has_as_many {
            self.candidate.weakness = if is_table {
                self.candidate.weakness.min(2)
            } else {
                self.candidate.weakness.saturating_sub(1)
            };
        }
        has_as_many && names.len() == 2 || is_table || self.separator.weakness() < 5
    }

    fn read(mut self) -> Candidate<'a> {
        let mut used = vec![false; self.rows.len()];
        if self.separator.weakness() == 0 && self.cut != Cut::Every {
            self.join_broken(&mut used);
        }
        let tests = || self.cells.iter().enumerate().filter(|(_, cells)| !cells.is_empty());
        let span = tests().next().map_or(0, |it| it.0)..tests().next_back().map_or(0, |it| it.0);
        let has_phrases = tests().any(|(_, cells)| is_phrase(&cells[0]));
        if self.cut == Cut::Every
            && self.roles.len() == 2
            && let Some((_, first)) = tests().next()
            && first.len() > 2
        {
            self.roles = [vec![Role::Input; first.len() - 1], vec![Role::Output]].concat();
        }
        let known: Vec<usize> = self.candidate.skipped.iter().map(|line| line.line()).collect();
        let is_test = Vec::from_iter(self.cells.iter().map(|cells| !cells.is_empty()));
        let mut loose = Vec::new();
        for (at, (Row { line, .. }, mut cells)) in self.rows.iter().zip(self.cells).enumerate() {
            if !cells.is_empty() {
                cells.truncate(if self.roles.last() == Some(&Role::Remark) {
                    self.roles.len()
                } else {
                    MAX_COLUMNS + 1
                });
                header::add_row(&mut self.candidate, &self.roles, cells);
                continue;
            }
            if used[at] || known.binary_search(&line.line()).is_ok() {
                continue;
            }
            let is_below_test = at > 0 && is_test[at - 1];
            let touches_test = is_below_test || is_test.get(at + 1) == Some(&true);
            let may_be_output =
                !self.are_values[1] && is_below_test && line.indent() > self.rows[at - 1].line.indent();
            let may_be_input = !self.are_values[0]
                && (span.contains(&at) || is_below_test)
                && (!line.is_prose() || has_phrases && touches_test && at < span.end);
            // A header may have another separator than the tests.
            let is_header = at < span.start
                && !line.contains(char::is_numeric)
                && (mentions(line, "input in") && mentions(line, "output out result")
                    || mentions(line, "output") && line.len() < 40);
            if line.kind <= Kind::Heading
                || is_header
                || line.kind != Kind::Data && !may_be_output && !may_be_input
            {
                self.candidate.skip(line);
                loose.extend(
                    (span.contains(&at) && line.kind > Kind::Comment).then_some((*line, touches_test)),
                );
            } else {
                self.candidate.fail(
                    line,
                    format!("expected an input and an output, separated by {}", self.separator.name()),
                );
            }
        }
        // A line of words for each test is more likely a part of it, and `3 11` under words may be one input.
        let touching = loose.iter().filter(|(line, touches)| *touches && line.kind > Kind::Heading).count();
        let tests = self.candidate.entries.len();
        if let Some((line, _)) = loose.first()
            && (self.candidate.weakness > 5 || tests > 2 && touching + 1 >= tests)
        {
            let error = line.error(
                line.indent(),
                "cannot tell whether this line is prose or part of a test: start prose with `#`",
            );
            self.candidate.ambiguity.get_or_insert(Refusal::with(error, Remedy::Separator));
        }
        self.candidate
    }

    /// Gives a test the lines above its arrow as its input, or those below as its output, if it has none beside it.
    fn join_broken(&mut self, used: &mut [bool]) {
        let are_beside =
            most(self.cells.iter().filter_map(|cells| cells.last()), |output| !output.is_empty());
        let is_free = Vec::from_iter(self.rows.iter().zip(&self.cells).map(|(row, cells)| {
            cells.is_empty()
                && row.places.is_empty()
                && !matches!(row.line.kind, Kind::Blank | Kind::Fence | Kind::Heading)
                && (row.line.kind != Kind::Rule || !are_beside)
        }));
        let mut end = 0;
        for run in is_free.chunk_by(|one, two| one == two) {
            let start = end;
            end += run.len();
            let lacks = |at: usize, side: usize| {
                self.cells.get(at).and_then(|cells| cells.get(side)).is_some_and(|it| it.is_empty())
            };
            let is_output = start > 0
                && lacks(start - 1, 1)
                && !(are_beside && self.rows[start].line.kind == Kind::Sentence);
            let is_input = lacks(end, 0);
            // Text may go on in the column in which it starts.
            if let Some([_, output]) = start.checked_sub(1).map(|above| &mut self.cells[above][..])
                && run[0]
                && !output.is_empty()
                && !outputs::is_value(output)
                && self.rows[start..end].iter().all(|row| {
                    row.line.bytes().take_while(|&c| c == b' ').count() >= output.column() - 1
                        && arrows(row.line).is_empty()
                })
            {
                let margin = output.column() - 1;
                self.rows[start..end].iter().for_each(|row| output.push_line(&row.line[margin..]));
                used[start..end].fill(true);
                continue;
            }
            let middle = match (is_output, is_input) {
                (true, true) if run.len() == 2 => start + 1,
                (true, false) => end,
                (false, true) => start,
                _ => continue,
            };
            for (range, at, side) in [(start..middle, start.wrapping_sub(1), 1), (middle..end, end, 0)] {
                if let (true, [first, rest @ ..]) = (run[0], &self.rows[range.clone()]) {
                    let mut text = if rest.is_empty() && side == 0 {
                        first.line.after(0)
                    } else {
                        first.line.text.clone()
                    };
                    rest.iter().for_each(|row| text.push_line(row.line));
                    if let Some(last) = rest
                        .last()
                        .filter(|row| row.line.starts_with("---") && side == 1 && row.line.kind == Kind::Rule)
                    {
                        self.candidate.note_ambiguity(
                            last.line,
                            "this may be a rule or a part of the output: put a blank line before a rule",
                        );
                    }
                    self.cells[at][side] = text;
                    used[range].fill(true);
                }
            }
        }
        let is_chain =
            |cells: &&Vec<Text>| cells.len() == 2 && cells[0].is_empty() && !arrows(&cells[1]).is_empty();
        if let Some(cells) = self.cells.iter().find(is_chain) {
            self.candidate.note_ambiguity(&cells[1], "expected an input before the arrow");
        }
    }
}
