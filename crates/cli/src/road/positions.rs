//! Reading positions, for the commands that answer them.

use niblick_road::{DEFAULT_MINIMUM, Position, Reader, Refusal};
use niblick_text::{Line, Lines, Stop, escape_terminal};

use crate::common::Common;
use crate::input::{Cases, Command, Input};

/// The arguments of a command that reads positions.
#[derive(clap::Args, Clone, Default, PartialEq)]
pub struct Positions {
    #[command(flatten)]
    pub cases: Cases,
    /// Who had the card before, for positions that do not say
    #[arg(long, value_name = "PLAYER")]
    pub holder: Option<String>,
    /// The length that the card needs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MINIMUM)]
    pub minimum: u32,
    /// Refuse a position that breaks the challenge's promises about pieces
    #[arg(long)]
    pub strict: bool,
}

impl Positions {
    pub fn open(&self, command: Command, common: &Common) -> anyhow::Result<(Input, Reader)> {
        Ok((self.cases.open(command, "a board or a JSON position", common)?, Reader::new(self.strict)))
    }

    pub fn next<'a>(
        &self,
        reader: &mut Reader,
        lines: &mut Lines<'a>,
    ) -> Result<Option<(Position, Line<'a>)>, Stop> {
        let Some((mut position, line)) = reader.read(lines)? else { return Ok(None) };
        if let Some(holder) = &self.holder {
            let set = position.set_holder(holder);
            set.map_err(|refusal| line.error_at(0, format!("--holder: {}", explain(&refusal, &position))))?;
        }
        Ok(Some((position.with_minimum(self.minimum), line)))
    }
}

/// A refusal in words, with the position's players if it is about a name.
pub fn explain(refusal: &Refusal, position: &Position) -> String {
    const MAX_LISTED: usize = 26;

    let Refusal::NoSuchPlayer(_) = refusal else { return refusal.to_string() };
    let lengths = position.lengths();
    let names = lengths.keys().take(MAX_LISTED).map(|name| format!("`{}`", escape_terminal(name)));
    let names = names.collect::<Vec<_>>().join(", ");
    match lengths.len() {
        0 => format!("{refusal}: nobody has a piece"),
        1 => format!("{refusal}: the only player is {names}"),
        2..=MAX_LISTED => format!("{refusal}: the players are {names}"),
        _ => format!("{refusal}: the first players are {names}"),
    }
}

/// Places a refusal at the start of its case.
pub fn at<'a>(line: &'a Line) -> impl FnOnce(Refusal) -> niblick_text::Error + 'a {
    |refusal| line.error_at(0, refusal)
}
