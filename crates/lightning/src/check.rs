//! Whether a text is a bolt, and how likely.

use niblick_text::{Error, Line, Lines};

use crate::{Law, MAX_DEPTH, Probability, depth::too_deep, probability::Tally, tips::Tips};

/// Checks the one bolt in `text`, which may have any indentation, comments and code fences.
///
/// A bolt that breaks the rules is no error here: it gives a [`Report`] that says so.
///
/// # Errors
///
/// The text holds no bolt or several, a tab, or more than [`MAX_DEPTH`] rows.
pub fn check(text: &str) -> Result<Report, Error> {
    let mut lines = Lines::new(text);
    let mut checker = Checker::new();
    while let Some(line) = lines.next_line()? {
        if let Some(report) = checker.push(&line)? {
            return match lines.next_content()? {
                Some(line) => {
                    Err(line.error_at(0, "expected one bolt, but another starts after a blank line"))
                }
                None => Ok(report),
            };
        }
    }
    checker.finish().ok_or_else(|| Error::new(1, 1, "expected a bolt, but the text holds none"))
}

/// Checks any number of bolts a line at a time, keeping only the tips of the last row. It serves the command
/// line, and is not part of the stable API.
///
/// ```
/// use niblick_lightning::Checker;
/// use niblick_text::Lines;
///
/// let mut lines = Lines::new(" /\n/\\\n\n/ /  # two roots");
/// let (mut checker, mut reports) = (Checker::new(), Vec::new());
/// while let Some(line) = lines.next_line()? {
///     reports.extend(checker.push(&line)?);
/// }
/// reports.extend(checker.finish());
/// assert_eq!(reports[0].depth(), Some(2));
/// assert_eq!(reports[1].error().unwrap().line(), 4);
/// # Ok::<(), niblick_lightning::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Checker {
    depth: usize,
    tips: Tips,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Legal([Tally; Law::ALL.len()]),
    Illegal(Error),
    /// The bolt was bad input, and gets no report.
    Refused,
}

impl Default for State {
    fn default() -> Self {
        Self::Legal(std::array::from_fn(|i| Tally::new(Law::ALL[i])))
    }
}

impl Checker {
    /// A checker that has seen no line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next line, and gives a report if it ends a bolt: a blank line or a code fence does.
    ///
    /// # Errors
    ///
    /// The line holds a tab, whose width nobody knows, or lies beyond [`MAX_DEPTH`]. The rest of that bolt
    /// is then skipped, and it gets no report.
    pub fn push(&mut self, line: &Line) -> Result<Option<Report>, Error> {
        if line.is_blank() {
            let comment = line.raw().contains(&b'#');
            return Ok(if comment { None } else { self.finish() });
        }
        if !matches!(self.state, State::Refused) {
            self.push_row(line).inspect_err(|_| self.state = State::Refused)?;
        }
        Ok(None)
    }

    /// The first character at fault in the bolt being read, as soon as there is one.
    pub fn error(&self) -> Option<&Error> {
        if let State::Illegal(error) = &self.state { Some(error) } else { None }
    }

    /// Ends the bolt being read, if there is one. Call this at the end of the text.
    pub fn finish(&mut self) -> Option<Report> {
        self.tips.clear();
        match (std::mem::take(&mut self.depth), std::mem::take(&mut self.state)) {
            (0, _) | (_, State::Refused) => None,
            (depth, State::Legal(tallies)) => Some(Report(Ok((depth, tallies.map(Tally::finish))))),
            (_, State::Illegal(error)) => Some(Report(Err(error))),
        }
    }

    fn push_row(&mut self, line: &Line) -> Result<(), Error> {
        if self.depth == MAX_DEPTH {
            return Err(too_deep(line.number()));
        }
        self.depth += 1;
        if let Some(column) = tab_column(line) {
            let message = "expected spaces, not a tab: indentation is part of a bolt";
            return Err(Error::new(line.number(), column, message));
        }
        if let State::Legal(tallies) = &mut self.state {
            // Joining files leaves a byte-order mark, which takes no room, before a first row.
            let indent = line.column(0) - 1 - usize::from(line.raw().starts_with("\u{feff}".as_bytes()));
            let marks = (indent..).zip(line.chars().map(|(_, mark)| mark)).filter(|&(_, mark)| mark != ' ');
            match self.tips.read(marks) {
                Ok(tips) => tallies.iter_mut().for_each(|tally| tally.add_row(tips)),
                Err(fault) => {
                    self.state = State::Illegal(fault.error(line.number(), "; a comment starts with `#`"))
                }
            }
        }
        Ok(())
    }
}

/// The column of a tab that moves some of the line's content. One after the content does no harm.
fn tab_column(line: &Line) -> Option<usize> {
    let raw = line.raw();
    let tab = raw.contains(&b'\t').then(|| raw.iter().position(|&byte| byte == b'\t'))??;
    let column = String::from_utf8_lossy(&raw[..tab]).chars().count() + 1;
    (column < line.column(line.content().len())).then_some(column)
}

/// The verdict on a bolt: its depth and probabilities, or the first character at fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Report(Result<(usize, [Probability; Law::ALL.len()]), Error>);

impl Report {
    /// Whether the bolt is legal.
    pub fn valid(&self) -> bool {
        self.0.is_ok()
    }

    /// The number of rows, if the bolt is legal.
    pub fn depth(&self) -> Option<usize> {
        self.0.as_ref().ok().map(|&(depth, _)| depth)
    }

    /// How likely `law` is to give the bolt, if it is legal.
    pub fn probability(&self, law: Law) -> Option<&Probability> {
        self.0.as_ref().ok().map(|(_, probabilities)| &probabilities[law as usize])
    }

    /// The first character at fault and why, if the bolt is not legal.
    pub fn error(&self) -> Option<&Error> {
        self.0.as_ref().err()
    }
}
