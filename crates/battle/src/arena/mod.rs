//! Many battles at once.
//!
//! Each battle of a batch goes to the quickest engine that can take it, and all give the same results:
//!
//! | Engine | Takes |
//! |---|---|
//! | The vector kernel | Moderate walls with figures that fit in a byte, where the processor has the instructions |
//! | The portable kernel | Moderate walls whose ranks close |
//! | [`Field`] | Any battle, one at a time |

mod batch;
mod kernel;
mod portable;
mod queue;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::ControlFlow;

pub use self::batch::Batch;
pub(crate) use self::batch::{BATCH, Bout, SMALL};
use self::kernel::Kernel;
use self::portable::Portable;
use crate::front::Field;
use crate::report::Tally;
use crate::vector::Isa;
use crate::{Battle, Outcome, Progress, Report, Rules, Warrior};

/// Where a battle is fought that the vector kernel does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Engine {
    Portable,
    Field,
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
    /// Made when a battle first needs it.
    portable: Option<Option<Box<Portable>>>,
    field: Field,
    /// The battles of the last batch that the vector kernel did not take, in order.
    others: Vec<(u8, Engine)>,
    tallies: Vec<Tally>,
}

impl Arena {
    /// An arena that uses the processor's vector instructions where it can.
    pub fn new(rules: &Rules) -> Arena {
        Arena { kernel: Isa::detect().and_then(|isa| Kernel::new(rules, isa)), ..Arena::portable(rules) }
    }

    /// An arena without vector instructions, for tests and benchmarks.
    #[doc(hidden)]
    pub fn portable(rules: &Rules) -> Arena {
        Arena {
            rules: rules.clone(),
            kernel: None,
            portable: None,
            field: Field::default(),
            others: Vec::new(),
            tallies: Vec::new(),
        }
    }

    /// The rules that it was made for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The outcome of each battle. One under other rules than the arena's is fought by its own, but slower.
    pub fn outcomes(&mut self, battles: &[Battle]) -> Vec<Outcome> {
        let mut outcomes = Vec::with_capacity(battles.len());
        let mut batch = Batch::default();
        for battles in battles.chunks(BATCH) {
            if battles.iter().all(|battle| *battle.rules() == self.rules) {
                batch.clear();
                battles.iter().for_each(|battle| batch.push(battle.letters()));
                outcomes.extend(self.batch_outcomes(&batch));
            } else {
                outcomes.extend(battles.iter().map(|battle| battle.fight().outcome()));
            }
        }
        outcomes
    }

    /// The outcomes of a batch that was read by the arena's rules.
    #[doc(hidden)]
    pub fn batch_outcomes(&mut self, batch: &Batch) -> impl ExactSizeIterator<Item = Outcome> {
        self.fight_all(batch).iter().map(|tally| tally.outcome())
    }

    /// Gives `each` the reports of a batch that was read by the arena's rules, until it fails.
    #[doc(hidden)]
    pub fn batch_reports<E>(
        &mut self,
        batch: &Batch,
        mut each: impl FnMut(&Report) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_kernels(batch);
        let mut report = Report::new(&self.rules, 0, Default::default());
        let mut others = self.others.iter().peekable();
        for (bout, index) in batch.bouts.iter().zip(0..=u8::MAX) {
            let engine = others.next_if(|(other, _)| *other == index).map(|other| other.1);
            match (engine, &self.kernel, &self.portable) {
                (None, Some(kernel), _) => {
                    let rounds = self.tallies[usize::from(index)].rounds;
                    refill(&mut report, rounds, |side| kernel.living(index, side, *bout));
                }
                (Some(Engine::Portable), _, Some(Some(portable))) => {
                    refill(&mut report, portable.rounds(index).into(), |side| portable.living(index, side));
                }
                _ => {
                    let walls = bout.walls(&batch.text);
                    let tally = self.field.fight(&self.rules, walls, &mut |_| ControlFlow::Continue(()));
                    report = self.field.report(&self.rules, tally.continue_value().unwrap_or_default());
                }
            }
            each(&report)?;
        }
        Ok(())
    }

    pub(crate) fn fight_all(&mut self, batch: &Batch) -> &[Tally] {
        self.fight(batch, &mut |_| ControlFlow::Continue(())).continue_value().unwrap_or_default()
    }

    /// Fights at most [`BATCH`] battles. `progress` is called only during a single battle that takes long.
    pub(crate) fn fight(
        &mut self,
        batch: &Batch,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> ControlFlow<(), &[Tally]> {
        self.run_kernels(batch);
        for &(index, engine) in &self.others {
            let walls = || batch.bouts[usize::from(index)].walls(&batch.text);
            self.tallies[usize::from(index)] = match (engine, &self.portable) {
                (Engine::Portable, Some(Some(portable))) => portable.tally(index),
                _ => self.field.fight(&self.rules, walls(), progress)?,
            };
        }
        ControlFlow::Continue(&self.tallies)
    }

    /// Fights all that the two kernels can take, and leaves the vector kernel's tallies.
    fn run_kernels(&mut self, batch: &Batch) {
        self.others.clear();
        self.tallies.clear();
        let mut leave = |index| self.others.push((index, Engine::Field));
        match &mut self.kernel {
            Some(kernel) => kernel.fight(batch, &mut self.tallies, &mut leave),
            None => {
                (0..batch.count() as u8).for_each(leave);
                self.tallies.resize(batch.count(), Tally::default());
            }
        }
        if !self.others.is_empty() {
            self.run_portable(batch);
        }
    }

    fn run_portable(&mut self, batch: &Batch) {
        let Some(portable) = self.portable.get_or_insert_with(|| Portable::new(&self.rules).map(Box::new))
        else {
            return;
        };
        portable.clear();
        for (index, engine) in &mut self.others {
            let bout = batch.bouts[usize::from(*index)];
            if portable.takes(bout) {
                portable.muster(*index, &batch.text, bout);
                *engine = Engine::Portable;
            }
        }
        portable.fight();
    }
}

/// Makes a report another battle's, in the memory that it has. `living` gives a side's kinds and health.
#[inline]
fn refill<I: Iterator<Item = (u8, u32)>>(report: &mut Report, rounds: u64, living: impl Fn(usize) -> I) {
    report.rounds = rounds;
    for (side, (survivors, roster)) in report.survivors.iter_mut().zip(report.rules.rosters()).enumerate() {
        let warrior = |(kind, health)| Warrior { letter: roster.of_kind(kind).letter, health: health as u16 };
        survivors.clear();
        survivors.extend(living(side).map(warrior));
    }
}

impl fmt::Debug for Arena {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Arena").field("rules", &self.rules).finish_non_exhaustive()
    }
}
