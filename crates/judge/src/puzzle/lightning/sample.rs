//! All of an answer's bolts together: they must vary, and fit a law.

use std::collections::HashSet;

use niblick_base::{Data, Error, Verdict, trim_lines};
use niblick_lightning::{Bolt, Law, Move};
use niblick_referee::{Conclusion, Hint};

use super::evidence::Evidence;
use crate::Randomness;
use crate::puzzle::Audit;

/// Two bolts are twins if they agree for this many rows. Under every law a row has a chance of at most a
/// third, so a given pair are twins by luck less than once in 10^14.
const TWIN_ROWS: usize = 30;

/// How many bolts are searched for twins. Among millions, a generator with a 32-bit seed would have some.
const TWIN_SAMPLE: usize = 1000;

/// A few twins are forgiven for the same reason.
const TWINS_FORGIVEN: usize = 2;

pub(super) struct Sample {
    /// For each law that the answer may follow.
    evidence: Vec<Evidence>,
    /// What straight lines of the same depths would have shown, for each law that they would still fit.
    straight: Vec<Evidence>,
    tops: HashSet<Vec<Move>>,
    twins: usize,
}

impl Sample {
    pub fn new(randomness: Randomness) -> Self {
        let laws = match &randomness {
            Randomness::SomeLaw => Law::ALL,
            Randomness::Law(law) => std::slice::from_ref(law),
            Randomness::Any => &[],
        };
        let none = || laws.iter().map(|&law| Evidence::new(law)).collect();
        Self { evidence: none(), straight: none(), tops: HashSet::new(), twins: 0 }
    }
}

impl Audit<usize> for Sample {
    fn record(&mut self, &depth: &usize, output: &Data) -> Result<(), Error> {
        let bolt = |text: &str| text.parse::<Bolt>().map_err(|error| Error::Problem(error.to_string()));
        let rows: Vec<_> = bolt(&trim_lines(&output.text()?))?.moves().collect();
        self.evidence.iter_mut().for_each(|evidence| evidence.add(&rows));
        if !self.straight.is_empty() {
            let line: String = (1..=depth).map(|row| format!("{:>row$}\n", '\\')).collect();
            let line: Vec<_> = bolt(&line)?.moves().collect();
            self.straight.iter_mut().for_each(|evidence| evidence.add(&line));
            self.straight.retain(|evidence| evidence.objection().is_none());
        }
        if rows.len() >= TWIN_ROWS && self.tops.len() + self.twins < TWIN_SAMPLE {
            let top = rows[..TWIN_ROWS].iter().flatten().map(|tip| tip.choice()).collect();
            self.twins += usize::from(!self.tops.insert(top));
        }
        Ok(())
    }

    fn conclude(&self) -> Conclusion {
        let biased = |reason, hint| Conclusion {
            objection: Some((Verdict::Biased, reason)),
            law: None,
            hint: Some(hint),
        };
        let fits = |law| Conclusion { law: Some(law), ..Conclusion::default() };
        let too_few = Conclusion { hint: Some(Hint::TooFewBolts), ..Conclusion::default() };
        if self.twins > TWINS_FORGIVEN {
            let twins = self.twins;
            let bolts = self.twins + self.tops.len();
            let reason = format!(
                "it repeats its bolts: {twins} of {bolts} began with the same {TWIN_ROWS} rows as an earlier one"
            );
            return biased(reason, Hint::SameSeed);
        }
        let mut laws: Vec<_> = self.evidence.iter().collect();
        laws.sort_by(|a, b| b.log_likelihood().total_cmp(&a.log_likelihood()));
        let Some(nearest) = laws.first() else {
            // With no law to fit, a pass needs enough bolts to have caught an answer that always prints the same one.
            return if self.tops.len() + self.twins > TWINS_FORGIVEN + 1 { fits("any") } else { too_few };
        };
        if let Some(fitting) = laws.iter().find(|evidence| evidence.objection().is_none()) {
            return if self.straight.is_empty() { fits(fitting.law().name()) } else { too_few };
        }
        let objection = nearest.objection().unwrap_or_default();
        let reason = match laws.len() {
            1 => format!("it does not fit the {} law: {objection}", nearest.law()),
            _ => format!("it fits no law, and is nearest to {}: {objection}", nearest.law()),
        };
        biased(reason, Hint::OtherLaw)
    }
}
