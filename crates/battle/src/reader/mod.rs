//! Files of battles, as people write them.

mod json;
mod row;
mod split;
mod tidy;

use niblick_text::{Lines, Stop};

use self::row::{Row, Shape};
use self::tidy::Tidy;
use crate::{Battle, Error, Rules, Side};

/// Reads battles from a stream, for the command line. This is not part of the stable API.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reader {
    rules: Rules,
    tidy: Tidy,
    state: State,
    /// Whether the `[` of a JSON list of battles is open.
    in_list: bool,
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
        Reader { rules: rules.clone(), tidy: Tidy::new(rules), state: State::Top, in_list: false }
    }

    /// Reads one battle, or gives `None` after passing over lines that hold none.
    ///
    /// # Errors
    ///
    /// A bad battle, after which the reader can go on to the next, or one that has not all arrived.
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Battle>, Stop> {
        match self.walls(lines) {
            Ok(None) => Ok(None),
            Ok(Some(walls)) => {
                self.state = State::Between;
                Ok(Some(Battle::of_letters(&self.rules, walls)))
            }
            Err(Miss(Stop::Starved, _)) => Err(Stop::Starved),
            Err(Miss(bad, leftover)) => {
                self.state = State::Lost(leftover);
                Err(bad)
            }
        }
    }

    fn walls(&mut self, lines: &mut Lines) -> Result<Option<[String; 2]>, Miss> {
        if let Some(walls) = self.take_tidy(lines) {
            return Ok(Some(walls));
        }
        if !lines.skip_blank() {
            let unclosed = lines.ended() && std::mem::take(&mut self.in_list) && self.state == State::Between;
            return if unclosed {
                Err(lines.error_at_end("expected `]` to close the list").into())
            } else {
                Ok(None)
            };
        }
        if self.take_list_mark(lines)? {
            return Ok(None);
        }
        let first = lines.peek()?.and_then(|line| line.first());
        if first == Some(b'{') {
            return json::walls(&self.rules, lines).map(Some).map_err(|stop| Miss(stop, Leftover::Json));
        }
        let Some(line) = lines.next_line()? else { return Ok(None) };
        if self.state == State::Lost(Leftover::Json)
            && matches!(first, Some(b'"' | b'[' | b']' | b'}' | b','))
        {
            return Ok(None);
        }
        let row = Row::new(&self.rules, &line);
        if self.passes_over(&row, lines)? {
            if matches!((&row.shape, self.state), (Shape::One(_), State::Lost(Leftover::SecondWall))) {
                self.state = State::Lost(Leftover::Nothing);
            }
            return Ok(None);
        }
        self.battle_from(&row, lines).map(Some)
    }

    /// Takes a bracket or comma of a JSON list of battles.
    fn take_list_mark(&mut self, lines: &mut Lines) -> Result<bool, Stop> {
        let mut ahead = lines.clone();
        if self.in_list {
            self.in_list = self.state == State::Lost(Leftover::Json) || !lines.take_mark(b']');
            return Ok(!self.in_list || lines.take_mark(b','));
        }
        if ahead.take_mark(b'[') {
            ahead.skip_blank();
            self.in_list = ahead.peek()?.and_then(|line| line.first()) == Some(b'{') && lines.take_mark(b'[');
        }
        Ok(self.in_list)
    }

    /// Whether a line is no battle and no error: a title, a header, or what is left of a bad battle.
    fn passes_over(&self, row: &Row, lines: &Lines) -> Result<bool, Stop> {
        Ok(match (&row.shape, self.state) {
            (Shape::Name(Side::Second), State::Top) => false,
            (Shape::Filler | Shape::Name(_), _) | (Shape::Labelled(Side::Second, _), State::Lost(_)) => true,
            (Shape::One(wall), State::Lost(Leftover::SecondWall)) if !row.is_only_first(wall) => true,
            (_, State::Between) => false,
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
                let bad = |error| Miss(row.hint(error).into(), Leftover::SecondWall);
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
        let (mut reader, mut lines, mut ended) = (Reader::new(self), Lines::new(text), false);
        let step = move || {
            let last = lines.rest().is_empty();
            (!std::mem::replace(&mut ended, last))
                .then(|| reader.read(&mut lines).map_err(Error::from).transpose())
        };
        std::iter::from_fn(step).flatten()
    }
}
