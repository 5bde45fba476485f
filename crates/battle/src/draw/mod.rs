//! Pictures: of rounds in text and in SVG, and charts of what many battles show.

mod answers;
mod canvas;
mod chart;
#[cfg(feature = "draft")]
mod draft;
mod svg;
mod text;

use std::ops::Range;

pub use text::Ink;

use crate::{Fighter, Round, Rules, Side, Unit};

/// An idle wing is drawn whole up to this length. Of a longer one, half as many are drawn and the rest counted.
const WING: usize = 12;

/// Which of the rarer marks some rules can call for.
struct Extras {
    armor: bool,
    weakens: bool,
    exposes: bool,
}

impl Rules {
    fn extras(&self) -> Extras {
        let auras = || self.rosters().iter().flat_map(|roster| &roster.auras);
        Extras {
            armor: self.rosters().iter().flat_map(|roster| &roster.units).any(|unit| unit.armor > 0),
            weakens: auras().any(|aura| aura.damage < 0),
            exposes: auras().any(|aura| aura.shield < 0),
        }
    }
}

impl Round {
    fn unit(&self, side: Side, fighter: &Fighter) -> &Unit {
        self.rules.roster(side).of_letter(fighter.letter)
    }

    /// The number of places on the field.
    fn width(&self) -> usize {
        self.wall(Side::First).len().max(self.wall(Side::Second).len())
    }

    /// The places worth drawing: the front, and a little of each idle wing.
    fn view(&self) -> Range<usize> {
        let width = self.width();
        let reach = self.rules.longest_reach();
        let short = self.wall(Side::First).len().min(self.wall(Side::Second).len());
        let start = (width - short) / 2;
        let hidden = |wing: usize| if wing > reach + WING { wing - reach - WING / 2 } else { 0 };
        hidden(start)..width - hidden(width - short - start)
    }

    /// A side's fighters in some places.
    fn within(&self, side: Side, places: &Range<usize>) -> &[Fighter] {
        let wall = self.wall(side);
        let index = |place| wall.partition_point(|fighter| fighter.place < place);
        &wall[index(places.start)..index(places.end)]
    }

    /// How many places to the right a fighter's blow goes, if it has any force.
    fn aim(&self, side: Side, fighter: &Fighter) -> Option<isize> {
        let target = fighter.target.filter(|_| fighter.blow() > 0)?;
        Some(self.wall(side.enemy())[target].place as isize - fighter.place as isize)
    }

    fn title(&self) -> String {
        if self.number() == 0 { "Start".into() } else { format!("Round {}", self.number()) }
    }
}
