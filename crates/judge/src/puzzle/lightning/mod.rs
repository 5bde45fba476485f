//! Lightning: every bolt must be legal, and all of them together must fit a law.

mod audit;
mod draws;

use std::collections::HashSet;

use niblick_lightning::{Bolt, Error, Law, Move};

use self::audit::Audit;
use super::{Bias, Fault, Puzzle};
use crate::Randomness;

/// Two bolts are twins if they agree for this many rows. Under every law a row has a chance of at most a
/// third, so a given pair are twins by luck less than once in 10^14.
const TWIN_ROWS: usize = 30;

/// How many bolts are searched for twins. Among millions, a generator with a 32-bit seed would have some.
const TWIN_SAMPLE: usize = 1000;

/// A few twins are forgiven for the same reason.
const TWINS_FORGIVEN: usize = 2;

const OTHER_ORDERS: &str = "The challenge also lets a bolt be built in other orders. If this one is, \
    --law any asks only for legal bolts that vary.";

pub(crate) struct Lightning {
    /// One for each law that the answer may follow.
    audits: Vec<Audit>,
    tops: HashSet<Vec<Move>>,
    twins: usize,
}

impl Lightning {
    pub fn new(randomness: Randomness) -> Self {
        let laws = match &randomness {
            Randomness::SomeLaw => Law::ALL,
            Randomness::Law(law) => std::slice::from_ref(law),
            Randomness::Any => &[],
        };
        Self { audits: laws.iter().map(|&law| Audit::new(law)).collect(), tops: HashSet::new(), twins: 0 }
    }

    fn record(&mut self, bolt: &Bolt) {
        let rows: Vec<_> = bolt.moves().collect();
        self.audits.iter_mut().for_each(|audit| audit.add(&rows));
        if rows.len() >= TWIN_ROWS && self.tops.len() + self.twins < TWIN_SAMPLE {
            let top = rows[..TWIN_ROWS].iter().flatten().map(|tip| tip.choice()).collect();
            self.twins += usize::from(!self.tops.insert(top));
        }
    }
}

impl Puzzle for Lightning {
    /// The depth.
    type Case = usize;

    const RANDOM: bool = true;
    const HANDFUL: usize = usize::MAX;
    const OUTPUT_KEPT: usize = 200_000;

    fn cases(&self, seed: u64) -> Box<dyn Iterator<Item = usize>> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let depth = move |number: usize| match number % 50 {
            0 => 100,
            24 => rng.u8(1..=5),
            49 => rng.u8(6..50),
            _ => rng.u8(50..=100),
        };
        Box::new([15, 1, 2].into_iter().chain((0..).map(depth)).map(usize::from))
    }

    fn input(depth: &usize) -> String {
        format!("{depth}\n")
    }

    fn expected(depth: &usize) -> String {
        format!("a legal bolt of depth {depth}")
    }

    fn check(&mut self, &depth: &usize, output: &str) -> Result<(), Fault> {
        let wrong = |meaning: &str, reason| Fault::Wrong { meaning: meaning.into(), reason };
        let bolt: Bolt = output.parse().map_err(|error: Error| match output.contains(['/', '\\']) {
            true => wrong("an illegal bolt", format!("the bolt is illegal at {error}")),
            false => Fault::Unreadable("expected rows of `/`, `\\` and spaces".into()),
        })?;
        let reason = || format!("the bolt's depth is {}, not {depth}", bolt.depth());
        match bolt.depth().cmp(&depth) {
            // With an error as its end, this is a crash on the way down.
            std::cmp::Ordering::Less => return Err(Fault::Unreadable(reason())),
            std::cmp::Ordering::Greater => return Err(wrong("a deeper bolt", reason())),
            std::cmp::Ordering::Equal => self.record(&bolt),
        }
        Ok(())
    }

    fn conclude(&self) -> Result<Option<&'static str>, Bias> {
        if self.twins > TWINS_FORGIVEN {
            let (twins, bolts) = (self.twins, self.twins + self.tops.len());
            return Err(Bias {
                reason: format!(
                    "it repeats its bolts: {twins} of {bolts} began with the same {TWIN_ROWS} rows as an earlier one"
                ),
                hint: Some("Many cases start in each second, so neither a fixed seed nor the clock will do."),
            });
        }
        let mut audits: Vec<_> = self.audits.iter().collect();
        audits.sort_by(|a, b| b.log_likelihood().total_cmp(&a.log_likelihood()));
        let Some(nearest) = audits.first() else { return Ok(Some("any")) };
        let Some(objection) = nearest.objection() else { return Ok(Some(nearest.law().name())) };
        if let Some(other) = audits.iter().find(|audit| audit.objection().is_none()) {
            return Ok(Some(other.law().name()));
        }
        let reason = match audits.len() {
            1 => format!("it does not fit the {} law: {objection}", nearest.law()),
            _ => format!("it fits no law, and is nearest to {}: {objection}", nearest.law()),
        };
        Err(Bias { reason, hint: Some(OTHER_ORDERS) })
    }

    fn size(&depth: &usize) -> usize {
        depth
    }

    fn smaller(&self, &depth: &usize) -> Vec<usize> {
        let ladder = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, depth - 1];
        ladder.into_iter().filter(|rung| (1..depth).contains(rung)).collect()
    }
}
