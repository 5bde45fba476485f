//! Files of battles, as people write them.
//!
//! The [`Reader`] takes a battle at a time, in whichever form comes next:
//!
//! | Module | Reads |
//! |---|---|
//! | [`json`] | An object with a key for each side |
//! | [`table`] | The rows under a header that names both sides |
//! | [`row`] | Any other line: two walls, or one that the next line completes |
//! | [`title`] | Whether a line that is no battle may be skipped |
//!
//! [`tidy`] is a fast path for lines such as `MMJ FFE`. It finds no errors, and tests hold it equal to the rest.

mod json;
mod row;
mod split;
mod table;
mod tidy;
mod title;

use std::sync::Arc;

use niblick_text::{Line, Lines, List, Stop};

use self::row::{Row, Shape};
use self::table::{Csv, Fit, Table};
use self::tidy::Tidy;
use crate::arena::Batch;
use crate::{Battle, Error, Rules, Side, wall};

type Walls = [String; 2];

/// Reads battles from a stream, for the command line. This is not part of the stable API.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reader {
    rules: Rules,
    tidy: Arc<Tidy>,
    state: State,
    list: List,
    /// What the last header said, until a battle comes in another form.
    table: Option<Table>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// Above the first battle, where a title may stand.
    Top,
    Between,
    /// After a bad battle, until a line starts another. The remaining lines of the bad one are skipped.
    Lost(Leftover),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Leftover {
    Nothing,
    SecondWall,
    Json,
}

/// A bad battle, or one that has not all arrived.
struct Miss(Stop, Leftover);

impl<T: Into<Stop>> From<T> for Miss {
    fn from(stop: T) -> Miss {
        Miss(stop.into(), Leftover::Nothing)
    }
}

impl Reader {
    /// A reader at the top of a file.
    pub fn new(rules: &Rules) -> Reader {
        let tidy = Arc::new(Tidy::new(rules));
        Reader { rules: rules.clone(), tidy, state: State::Top, list: List::default(), table: None }
    }

    /// Reads one battle, or gives `None` after passing over lines that hold none. This is the plain twin of
    /// [`read_batch`](Self::read_batch).
    ///
    /// # Errors
    ///
    /// A bad battle, after which the reader can go on to the next, or one that has not all arrived.
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Battle>, Stop> {
        Ok(self.next(lines, &mut Csv::default())?.map(|walls| Battle::of_letters(&self.rules, walls)))
    }

    /// Fills a batch with the battles that [`read`](Self::read) would give, up to the next bad one or the end of
    /// what has arrived. It may stay empty.
    ///
    /// # Errors
    ///
    /// As for `read`, if there is nothing to take before the error.
    pub fn read_batch(&mut self, lines: &mut Lines, batch: &mut Batch) -> Result<(), Stop> {
        let left = lines.rest().len();
        let mut csv = Csv::default();
        batch.clear();
        loop {
            if self.state == State::Between && self.list == List::default() && lines.offset_in_line() == 0 {
                self.tidy.take(self.table, lines, batch);
            }
            let is_first = lines.rest().len() == left;
            if !is_first && (batch.is_full() || lines.rest().is_empty()) {
                return Ok(());
            }
            let before = (self.state, self.table, self.list, lines.clone());
            match self.next(lines, &mut csv) {
                Ok(Some(walls)) => batch.push(walls.each_ref().map(String::as_bytes)),
                Ok(None) => {}
                Err(stop) if is_first => return Err(stop),
                Err(_) => {
                    (self.state, self.table, self.list, *lines) = before;
                    return Ok(());
                }
            }
            if batch.is_full() || lines.rest().is_empty() {
                return Ok(());
            }
        }
    }

    fn next(&mut self, lines: &mut Lines, csv: &mut Csv) -> Result<Option<Walls>, Stop> {
        let taken = self.take(lines, csv);
        match taken {
            Ok(Some(_)) => self.state = State::Between,
            Err(Miss(Stop::Bad(_), leftover)) => self.state = State::Lost(leftover),
            _ => {}
        }
        taken.map_err(|Miss(stop, _)| stop)
    }

    fn take(&mut self, lines: &mut Lines, csv: &mut Csv) -> Result<Option<Walls>, Miss> {
        let Some(line) = lines.peek().ok().flatten() else {
            return Ok(self.list.check_closed(lines).map(|()| None)?);
        };
        if line.is_blank() {
            return self.take_blank(lines, csv);
        }
        let is_wall = self.list == List::default() && matches!(lines.rest(), [b'[', b'A'..=b'Z' | b'"', ..]);
        if !is_wall && self.list.take_mark(lines)? {
            return Ok(None);
        }
        if !self.list.is_open() && line.first() != Some(b'{') {
            return self.take_text(lines, csv);
        }
        let walls = match (!self.list.is_open()).then(|| json::take_line(&self.rules, lines)).flatten() {
            Some(walls) => walls,
            None => {
                let json = self.list.take_case(lines).map_err(|stop| Miss(stop, Leftover::Json))?;
                json::walls(&self.rules, &json)?
            }
        };
        self.table = None;
        Ok(Some(walls))
    }

    /// Takes a blank line or a comment. A `#` without a space after it may instead start an id or a column's name.
    fn take_blank(&mut self, lines: &mut Lines, csv: &mut Csv) -> Result<Option<Walls>, Miss> {
        let text = table::peek_line(lines)?;
        let text = text.trim_start();
        let is_comment = !text.starts_with('#')
            || text.trim_start_matches('#').chars().next().is_none_or(|c| c == ' ')
            || self.list.is_open()
            || lines.offset_in_line() > 0;
        let mut after_row = lines.clone();
        let line = match lines.next_line() {
            Ok(Some(line)) if !is_comment => line,
            Err(_) if is_comment => {
                // Only the start of a long comment has arrived. This makes the stream drop the rest.
                lines.skip_blank();
                return Ok(None);
            }
            other => return Ok(other.map(|_| None)?),
        };
        if let Some(header) = Table::of_header(&self.rules, &line, text, csv)?
            && title::is_header(&self.rules, text, self.state == State::Top)
        {
            self.table = Some(header);
            return Ok(None);
        }
        if let Some(table) = self.table.as_mut().filter(|table| table.may_have_ids())
            && let fit @ (Fit::Battle(_) | Fit::Bad { is_whole: true, .. }) =
                table.read(&self.rules, &mut after_row, csv)?
        {
            *lines = after_row;
            return Ok(fit.into_walls()?);
        }
        self.refuse_numbered(&line, text)?;
        Ok(None)
    }

    /// Refuses to skip a line whose comment starts with a number and may be a battle, as in `Battle #1: MMJ vs FFE`.
    fn refuse_numbered(&self, line: &Line, text: &str) -> Result<(), Error> {
        let comment = text.find('#').map_or("", |at| &text[at..]);
        if wall::starts_with_id(comment) && title::has_walls(&self.rules, comment) {
            let message = "this may be a numbered battle or a comment: write a number as `1.`, put a space after a \
                           comment's `#`, or give the table a header that names both sides";
            return Err(line.error_at(0, message));
        }
        Ok(())
    }

    fn take_text(&mut self, lines: &mut Lines, csv: &mut Csv) -> Result<Option<Walls>, Miss> {
        let start = lines.clone();
        let Some(line) = lines.next_line()? else { return Ok(None) };
        if self.state == State::Lost(Leftover::Json)
            && matches!(line.first(), Some(b'"' | b'[' | b']' | b'}' | b','))
        {
            return Ok(None);
        }
        let mut after_row = start.clone();
        let fit =
            self.table.as_mut().map(|table| table.read(&self.rules, &mut after_row, csv)).transpose()?;
        if let Some(fit @ (Fit::Battle(_) | Fit::Empty)) = fit {
            *lines = after_row;
            return Ok(fit.into_walls()?);
        }
        let row = Row::new(&self.rules, &line);
        let pair = row.pair();
        if !matches!(pair, Some(Ok(_))) && !matches!(row.shape, Shape::Labelled(..)) {
            let text = table::peek_line(&mut start.clone())?;
            if let Some(header) = Table::of_header(&self.rules, &line, &text, csv)? {
                let is_expected = self.table.map_or(self.state == State::Top, |last| last.is_like(header));
                if title::is_header(&self.rules, row.text(), is_expected && !text.contains('#')) {
                    self.table = Some(header);
                    return Ok(None);
                }
            }
        }
        if let Some(Fit::Bad { error, may_be_other, lacks_cell, .. }) = fit
            && match row.shape {
                Shape::Ambiguous(_) => true,
                Shape::One(_) => !may_be_other || lacks_cell,
                _ => !may_be_other,
            }
        {
            *lines = after_row;
            return Err(error.into());
        }
        if !matches!(pair, Some(Ok(_))) && self.passes_over(&row, lines)? {
            self.refuse_numbered(&line, &table::peek_line(&mut start.clone())?)?;
            if matches!((&row.shape, self.state), (Shape::One(_), State::Lost(Leftover::SecondWall))) {
                self.state = State::Lost(Leftover::Nothing);
            }
            return Ok(None);
        }
        let walls = match pair {
            Some(walls) => walls?,
            None => self.two_lines(&row, lines)?,
        };
        self.table = None;
        Ok(Some(walls))
    }

    /// Whether a line is no battle and no error: a title, a rule of dashes, or what is left of a bad battle.
    fn passes_over(&self, row: &Row, lines: &Lines) -> Result<bool, Stop> {
        let is_title = || title::is_title(&self.rules, row.text());
        Ok(match (&row.shape, self.state) {
            (Shape::Name(Side::Second), State::Top) => false,
            (Shape::Filler | Shape::Name(_), _) | (Shape::Labelled(Side::Second, _), State::Lost(_)) => true,
            (_, State::Between) | (Shape::Labelled(..) | Shape::Reversed, _) => false,
            (Shape::One(_), State::Lost(Leftover::SecondWall)) => !row.starts_battle() && !row.is_table_row(),
            // One word above a second wall, or above another word, may be a mistyped first wall.
            (Shape::One(_), _) => {
                is_title() && !self.next_row(&mut lines.clone())?.is_some_and(|next| next.may_end_battle())
            }
            _ => is_title(),
        })
    }

    /// Reads a battle that has a wall a line. If the second line starts another battle, it is left.
    fn two_lines(&self, first: &Row, lines: &mut Lines) -> Result<Walls, Miss> {
        let (Shape::One(range) | Shape::Labelled(Side::First, range)) = &first.shape else {
            return Err(first.misshapen().into());
        };
        let leftover = || if first.is_table_row() { Leftover::Nothing } else { Leftover::SecondWall };
        let wall = first.lone_wall(Side::First, range).map_err(|error| Miss(error.into(), leftover()))?;
        let name = self.rules.roster(Side::Second).name();
        let missing =
            || first.error_at_end(format!("expected the wall of the {name}, on this line or the next"));
        let mut ahead = lines.clone();
        let second =
            self.next_row(&mut ahead)?.filter(|row| !row.text().starts_with('{')).ok_or_else(missing)?;
        let walls =
            match &second.shape {
                Shape::One(other) if second.starts_battle() => {
                    return Err(second.lone_wall(Side::Second, other).err().unwrap_or_else(missing).into());
                }
                Shape::One(_) if first.ends_with_tab() && second.starts_with_tab() => Err(first
                    .error_at_end(format!("the cell of the {name} is empty: expected a wall after the tab"))),
                Shape::One(other) | Shape::Labelled(Side::Second, other) => second
                    .lone_wall(Side::Second, other)
                    .and_then(|other_wall| row::join([(first, range), (&second, other)], [wall, other_wall])),
                Shape::Many(_) | Shape::Ambiguous(_) => Err(second.misshapen()),
                _ => return Err(missing().into()),
            };
        *lines = ahead;
        Ok(walls?)
    }

    /// The next line that could be a second wall.
    fn next_row<'a, 't: 'a>(&'a self, lines: &mut Lines<'t>) -> Result<Option<Row<'a>>, Stop> {
        while let Some(line) = lines.next_content()? {
            let row = Row::new(&self.rules, &line);
            if !matches!(row.shape, Shape::Filler | Shape::Name(Side::Second)) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

impl Rules {
    /// The battles of a whole file. A bad one gives its error, and reading goes on at the next.
    ///
    /// ```
    /// let rules = niblick_battle::Rules::classic();
    /// let file = "MMJ vs FFE\nV: [J]\nS: [E]\n{\"vikings\": \"3B\", \"saxons\": [\"K\"]}";
    /// let battles: Vec<String> = rules.battles(file).map(|battle| battle.unwrap().to_string()).collect();
    /// assert_eq!(battles, ["MMJ FFE", "J E", "BBB K"]);
    /// ```
    pub fn battles<'a>(&self, text: &'a str) -> impl Iterator<Item = Result<Battle, Error>> + use<'a> {
        let mut reader = Reader::new(self);
        let mut lines = Lines::new(text);
        let mut batch = Batch::default();
        let mut ended = false;
        let step = move || {
            let last = lines.rest().is_empty();
            (!std::mem::replace(&mut ended, last)).then(|| match reader.read_batch(&mut lines, &mut batch) {
                Ok(()) => batch.battles(&reader.rules).map(Ok).collect(),
                Err(stop) => vec![Err(stop.into())],
            })
        };
        std::iter::from_fn(step).flatten()
    }
}
