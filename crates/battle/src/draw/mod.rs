//! Pictures of rounds, in text and in SVG.

mod svg;
mod text;

use std::ops::Range;

pub use text::Ink;

use crate::{Round, Side};

/// An idle wing is drawn whole up to this length. Of a longer one, half as many are drawn and the rest counted.
const WING: usize = 12;

impl Round {
    /// The number of places on the field.
    fn width(&self) -> usize {
        self.wall(Side::First).len().max(self.wall(Side::Second).len())
    }

    /// The places worth drawing: the front, and a little of each idle wing.
    fn view(&self) -> Range<usize> {
        let (width, reach) = (self.width(), self.rules.reach());
        let short = self.wall(Side::First).len().min(self.wall(Side::Second).len());
        let start = (width - short) / 2;
        let hidden = |wing: usize| if wing > reach + WING { wing - reach - WING / 2 } else { 0 };
        hidden(start)..width - hidden(width - short - start)
    }

    /// A side's fighters in some places.
    fn within(&self, side: Side, places: &Range<usize>) -> &[crate::Fighter] {
        let wall = self.wall(side);
        let index = |place| wall.partition_point(|fighter| fighter.place < place);
        &wall[index(places.start)..index(places.end)]
    }

    /// How many places to the right a fighter's blow goes, if it has any force.
    fn aim(&self, side: Side, fighter: &crate::Fighter) -> Option<isize> {
        let target = fighter.target.filter(|_| fighter.damage() > 0)?;
        Some(self.wall(side.enemy())[target].place as isize - fighter.place as isize)
    }

    fn title(&self) -> String {
        if self.number() == 0 { "Start".into() } else { format!("Round {}", self.number()) }
    }
}
