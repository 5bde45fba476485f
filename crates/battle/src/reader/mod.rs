//! Files of battles, as people write them.

mod batches;
mod json;
mod letters;
mod quick;
mod row;
mod split;
mod table;

use std::sync::Arc;

use niblick_text::{Lines, List, Stop};

use self::quick::Quick;
use self::row::{Row, Shape};
use self::table::Table;
use crate::arena::Batch;
use crate::{Battle, Error, Rules, Side};

/// Reads battles from a stream, for the command line. This is not part of the stable API.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reader {
    rules: Rules,
    quick: Arc<Quick>,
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
    /// After a bad battle, until a line starts another. What is left of the bad one may still come.
    Lost(Leftover),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Leftover {
    Nothing,
    SecondWall,
    Json,
}

/// A bad battle, or none yet.
struct Miss(Stop, Leftover);

impl<T: Into<Stop>> From<T> for Miss {
    fn from(stop: T) -> Miss {
        Miss(stop.into(), Leftover::Nothing)
    }
}

impl Reader {
    /// A reader at the top of a file.
    pub fn new(rules: &Rules) -> Reader {
        Reader {
            rules: rules.clone(),
            quick: Arc::new(Quick::new(rules)),
            state: State::Top,
            list: List::default(),
            table: None,
        }
    }

    /// Reads one battle, or gives `None` after passing over lines that hold none. This is the plain twin of
    /// [`read_batch`](Self::read_batch).
    ///
    /// # Errors
    ///
    /// A bad battle, after which the reader can go on to the next, or one that has not all arrived.
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Battle>, Stop> {
        let mut batch = Batch::default();
        self.read_into(lines, &mut batch, false)?;
        Ok(batch.battles(&self.rules).next())
    }

    /// Adds at most one battle to a batch.
    fn read_into(&mut self, lines: &mut Lines, batch: &mut Batch, quickly: bool) -> Result<(), Stop> {
        let count = batch.count();
        match self.take(lines, batch, quickly) {
            Ok(()) => {
                if batch.count() > count {
                    self.state = State::Between;
                }
                Ok(())
            }
            Err(Miss(Stop::Starved, _)) => Err(Stop::Starved),
            Err(Miss(bad, leftover)) => {
                self.state = State::Lost(leftover);
                Err(bad)
            }
        }
    }

    fn take(&mut self, lines: &mut Lines, batch: &mut Batch, quickly: bool) -> Result<(), Miss> {
        if !lines.skip_blank() {
            return Ok(self.list.check_closed(lines)?);
        }
        if self.list.take_mark(lines)? {
            return Ok(());
        }
        let is_json = self.list.is_open() || lines.peek()?.and_then(|line| line.first()) == Some(b'{');
        if !is_json {
            if let Some(walls) = self.walls_in_text(lines)? {
                batch.push(walls.each_ref().map(String::as_bytes));
            }
            return Ok(());
        }
        if quickly && self.quick.take_json(lines, batch) {
            self.list.pass_case();
        } else {
            let json = self.list.take_case(lines).map_err(|stop| Miss(stop, Leftover::Json))?;
            batch.push(json::walls(&self.rules, &json)?.each_ref().map(String::as_bytes));
        }
        self.table = None;
        Ok(())
    }

    fn walls_in_text(&mut self, lines: &mut Lines) -> Result<Option<[String; 2]>, Miss> {
        let mut after_row = lines.clone();
        let text = lines.rest();
        let Some(line) = lines.next_line()? else { return Ok(None) };
        if self.state == State::Lost(Leftover::Json)
            && matches!(line.first(), Some(b'"' | b'[' | b']' | b'}' | b','))
        {
            return Ok(None);
        }
        let misfit = match self.table.map(|table| table.read(&self.rules, &mut after_row)).transpose()? {
            Some(Ok(walls)) => {
                *lines = after_row;
                return Ok(Some(walls));
            }
            other => other.and_then(Result::err),
        };
        let row = Row::new(&self.rules, &line);
        let unread = &text[..text.len() - lines.rest().len()];
        if let Some(table) = Table::of_header(&self.rules, &line, unread, row.is_plain_header())?
            && row.may_be_header(self.table.map_or(self.state == State::Top, |last| last == table), unread)
        {
            self.table = Some(table);
            return Ok(None);
        }
        if let Some(misfit) = misfit {
            if unread.iter().all(|byte| b"|>-:=,;\" \t\r\n".contains(byte)) {
                return Ok(None);
            }
            if !misfit.may_be_other || misfit.lacks_cell && matches!(row.shape, Shape::One(_)) {
                *lines = after_row;
                return Err(misfit.error.into());
            }
        }
        if self.passes_over(&row, lines)? {
            if matches!((&row.shape, self.state), (Shape::One(_), State::Lost(Leftover::SecondWall))) {
                self.state = State::Lost(Leftover::Nothing);
            }
            return Ok(None);
        }
        let walls = self.battle_from(&row, lines)?;
        self.table = None;
        Ok(Some(walls))
    }

    /// Whether a line is no battle and no error: a title, a header, or what is left of a bad battle.
    fn passes_over(&self, row: &Row, lines: &Lines) -> Result<bool, Stop> {
        Ok(match (&row.shape, self.state) {
            (Shape::Name(Side::Second), State::Top) => false,
            (Shape::Filler | Shape::Name(_), _) | (Shape::Labelled(Side::Second, _), State::Lost(_)) => true,
            (_, State::Between) => false,
            _ if row.is_table_row() => false,
            (Shape::One(wall), State::Lost(Leftover::SecondWall)) if !row.is_only_first(wall) => true,
            // One word above a second wall may be a mistyped first wall.
            (Shape::One(_), _) if row.is_title() => !self.next_row(&mut lines.clone())?.is_some_and(
                |next| matches!(&next.shape, Shape::One(wall) if next.wall(Side::Second, wall).is_ok()),
            ),
            _ => row.is_title(),
        })
    }

    fn battle_from(&self, row: &Row, lines: &mut Lines) -> Result<[String; 2], Miss> {
        match &row.shape {
            Shape::Two([first, second]) => {
                let wall = |side, range| row.wall(side, range).map_err(|error| row.hint(error));
                Ok([wall(Side::First, first)?, wall(Side::Second, second)?])
            }
            Shape::One(wall) | Shape::Labelled(Side::First, wall) => {
                let leftover = || if row.is_table_row() { Leftover::Nothing } else { Leftover::SecondWall };
                let bad = |error| Miss(row.hint(error).into(), leftover());
                Ok([row.wall(Side::First, wall).map_err(bad)?, self.second_wall(row, lines)?])
            }
            _ => Err(row.misshapen().into()),
        }
    }

    /// Reads the wall that stands on a line of its own below `first`. A line that starts a battle is left.
    fn second_wall(&self, first: &Row, lines: &mut Lines) -> Result<String, Stop> {
        let missing = || {
            let name = self.rules.roster(Side::Second).name();
            first.error_at_end(format!("expected the wall of the {name}, on this line or the next")).into()
        };
        let mut ahead = lines.clone();
        let row = self.next_row(&mut ahead)?.filter(|row| !row.is_json()).ok_or_else(missing)?;
        let wall = match &row.shape {
            Shape::One(wall) if row.is_only_first(wall) => return Ok(row.wall(Side::Second, wall)?),
            Shape::One(_)
                if first.ends_with_tab && row.starts_with_tab && matches!(first.shape, Shape::One(_)) =>
            {
                let name = self.rules.roster(Side::Second).name();
                Err(first
                    .error_at_end(format!("the cell of the {name} is empty: expected a wall after the tab")))
            }
            Shape::One(wall) | Shape::Labelled(Side::Second, wall) => {
                row.wall(Side::Second, wall).map_err(|error| row.hint(error))
            }
            Shape::Many(_) | Shape::Ambiguous(_) => Err(row.misshapen()),
            _ => return Err(missing()),
        };
        *lines = ahead;
        Ok(wall?)
    }

    /// The next line that could be a second wall.
    fn next_row(&self, lines: &mut Lines) -> Result<Option<Row<'_>>, Stop> {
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
