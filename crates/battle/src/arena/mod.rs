//! Many battles at once.
//!
//! Small battles go to the vector kernel where the processor has one and the rules fit it, and all others
//! to the portable engine. Both give the same tallies.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::ControlFlow;

#[cfg(target_arch = "x86_64")]
use self::avx2::Kernel;
use crate::front::Field;
use crate::report::Tally;
use crate::{Battle, Outcome, Progress, Rules};

/// How many battles are in flight together: enough to hide the latency of a step, and few enough for the
/// nearest caches.
pub(crate) const BATCH: usize = 128;

/// The longest wall that counts as small.
pub(crate) const SMALL: usize = 64;

/// Where a battle's two walls of letters lie in a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bout {
    pub starts: [usize; 2],
    pub lengths: [usize; 2],
}

impl Bout {
    /// Copies the battles' walls into one text.
    fn lay_out(battles: &[Battle]) -> (Vec<u8>, Vec<Bout>) {
        let mut text = Vec::new();
        let copy = |walls: [&[u8]; 2]| {
            let starts = [text.len(), text.len() + walls[0].len()];
            walls.iter().for_each(|wall| text.extend_from_slice(wall));
            Bout { starts, lengths: walls.map(<[u8]>::len) }
        };
        let bouts = battles.iter().map(Battle::letters).map(copy).collect();
        (text, bouts)
    }

    #[inline]
    pub fn walls(self, text: &[u8]) -> [&[u8]; 2] {
        [0, 1].map(|side| &text[self.starts[side]..][..self.lengths[side]])
    }

    #[inline]
    pub fn is_small(self) -> bool {
        self.lengths[0].max(self.lengths[1]) <= SMALL
    }
}

/// Fights many battles under one set of rules, several times faster than one by one. Keep it between
/// batches, since it holds tables and memory.
///
/// ```
/// use niblick_battle::{Arena, Battle, Outcome, Rules, Side};
///
/// let rules = Rules::classic();
/// let battles = [Battle::new(&rules, "J", "E")?, Battle::new(&rules, "C", "K")?];
/// assert_eq!(Arena::new(&rules).outcomes(&battles), [Outcome::Victory(Side::First), Outcome::Draw]);
/// # Ok::<(), niblick_battle::Error>(())
/// ```
pub struct Arena {
    rules: Rules,
    kernel: Option<Kernel>,
    field: Field,
    tallies: Vec<Tally>,
}

impl Arena {
    /// An arena that uses the processor's vector instructions where it can.
    pub fn new(rules: &Rules) -> Arena {
        Arena { kernel: Kernel::new(rules), ..Arena::portable(rules) }
    }

    /// An arena without vector instructions, for tests and benchmarks.
    #[doc(hidden)]
    pub fn portable(rules: &Rules) -> Arena {
        Arena { rules: rules.clone(), kernel: None, field: Field::default(), tallies: Vec::new() }
    }

    /// The rules that it was made for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The outcome of each battle. One under other rules than the arena's is fought by its own, but slower.
    pub fn outcomes(&mut self, battles: &[Battle]) -> Vec<Outcome> {
        let mut outcomes = Vec::with_capacity(battles.len());
        for battles in battles.chunks(BATCH) {
            if battles.iter().all(|battle| *battle.rules() == self.rules) {
                let (text, bouts) = Bout::lay_out(battles);
                outcomes.extend(self.fight_all(&text, &bouts).iter().map(|tally| tally.outcome()));
            } else {
                outcomes.extend(battles.iter().map(|battle| battle.fight().outcome()));
            }
        }
        outcomes
    }

    pub(crate) fn fight_all(&mut self, text: &[u8], bouts: &[Bout]) -> &[Tally] {
        self.fight(text, bouts, &mut |_| ControlFlow::Continue(())).continue_value().unwrap_or_default()
    }

    /// Fights at most [`BATCH`] battles. `progress` hears only from one that takes long by itself.
    pub(crate) fn fight(
        &mut self,
        text: &[u8],
        bouts: &[Bout],
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> ControlFlow<(), &[Tally]> {
        self.tallies.clear();
        match &mut self.kernel {
            Some(kernel) if bouts.iter().all(|bout| bout.is_small()) => {
                kernel.fight(text, bouts, &mut self.tallies)
            }
            _ => {
                for bout in bouts {
                    self.tallies.push(self.field.fight(&self.rules, bout.walls(text), progress)?);
                }
            }
        }
        ControlFlow::Continue(&self.tallies)
    }

    /// How many letters of the first roster start the text, and how many of the second follow one byte
    /// later, if the kernel can tell at a glance.
    #[cfg(feature = "reader")]
    #[inline]
    pub(crate) fn letters(&self, text: &[u8]) -> Option<[usize; 2]> {
        self.kernel.as_ref()?.letters(text)
    }
}

impl fmt::Debug for Arena {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Arena").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// Other processors have no kernel.
#[cfg(not(target_arch = "x86_64"))]
enum Kernel {}

#[cfg(not(target_arch = "x86_64"))]
impl Kernel {
    fn new(_: &Rules) -> Option<Kernel> {
        None
    }

    fn fight(&mut self, _: &[u8], _: &[Bout], _: &mut Vec<Tally>) {
        match *self {}
    }

    #[cfg(feature = "reader")]
    fn letters(&self, _: &[u8]) -> Option<[usize; 2]> {
        match *self {}
    }
}
