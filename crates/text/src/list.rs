use crate::{Error, Json, Lines, Stop};

/// Follows the brackets and commas of a JSON list of cases, so that the cases can be read one at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct List(State);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Outside,
    BeforeCase,
    AfterCase,
    /// An error has hidden some of the list's marks, so stray ones are forgiven until another list opens.
    Broken,
}

impl List {
    /// Whether the cursor is in a list, where every case is JSON.
    #[inline]
    pub fn is_open(self) -> bool {
        matches!(self.0, State::BeforeCase | State::AfterCase)
    }

    /// Whether a case may come next, without a comma before it.
    #[inline]
    pub fn expects_case(self) -> bool {
        self.0 != State::AfterCase
    }

    /// Takes the list's `[`, `,` or `]` if the next content starts with it, and tells whether it did.
    pub fn take_mark(&mut self, lines: &mut Lines) -> Result<bool, Stop> {
        let Some(line) = lines.peek()? else { return Ok(false) };
        let (mark, next) = match (self.0, line.first()) {
            (State::Outside | State::Broken, Some(b'[')) if opens(lines.clone())? => {
                (b'[', State::BeforeCase)
            }
            (State::AfterCase, Some(b',')) => (b',', State::BeforeCase),
            (State::BeforeCase | State::AfterCase, Some(b']')) => (b']', State::Outside),
            (State::Broken, Some(mark @ (b',' | b']'))) => (mark, State::Broken),
            (State::AfterCase, _) => {
                self.0 = State::Broken;
                return Err(line.error_at(0, "expected `,` or `]` after a case in a list").into());
            }
            _ => return Ok(false),
        };
        self.0 = next;
        Ok(lines.take_mark(mark))
    }

    /// Takes a case as [`Json::take`] does, within a list or not.
    pub fn take_case<'a>(&mut self, lines: &mut Lines<'a>) -> Result<Json<'a>, Stop> {
        let taken = Json::take(lines);
        match taken {
            Ok(_) => self.pass_case(),
            Err(Stop::Bad(_)) if self.is_open() => self.0 = State::Broken,
            Err(_) => {}
        }
        taken
    }

    /// Notes a case that a reader has taken by itself.
    #[inline]
    pub fn pass_case(&mut self) {
        if self.is_open() {
            self.0 = State::AfterCase;
        }
    }

    /// Refuses a list that is still open when the text has ended. The cursor is past all content.
    pub fn check_closed(&mut self, lines: &Lines) -> Result<(), Stop> {
        if lines.ended() && std::mem::take(self).is_open() {
            // The error points at the cursor, since a stream may have dropped the last character that was read.
            let message = "expected `]`: the text ends inside a JSON list";
            return Err(Error::new(lines.number(), lines.column(), message).into());
        }
        Ok(())
    }
}

/// Whether the `[` at the cursor opens a list of cases. A title such as `[Game 1]` and a wall do not.
fn opens(mut lines: Lines) -> Result<bool, Stop> {
    lines.take_mark(b'[');
    lines.skip_blank();
    let first = lines.peek()?.and_then(|line| line.first());
    // Text after `[]` on its line makes that something else, such as an empty wall.
    let is_empty = lines.take_mark(b']') && lines.clone().peek()?.is_none_or(|line| line.is_blank());
    Ok(is_empty || matches!(first, Some(b'{') | None))
}
