//! What a stress run adds to a report.

use std::time::Duration;

use niblick_base::Data;
use niblick_shape::{Excess, Extent};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Counterexample;

/// How a stress run made its inputs, and how far they can be trusted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StressReport {
    /// Whether the counterexample (after a pass: the inputs) is known to be valid. It is if it is a sample, or comes
    /// from a validator, a generator, a given shape or a fully read statement.
    pub is_checked: bool,
    /// Whether the failure only suggests a fault. Either each input that shows it goes beyond the samples' values and
    /// nothing says that it may, or the statement has a sentence that the input may not obey.
    pub is_lead: bool,
    /// What the counterexample, or after a pass the inputs, came from.
    pub basis: Basis,
    /// The shape that was used, if any, as the text of a shape's file.
    pub shape: Option<String>,
    /// The statement's sentences on the input that the shape may not obey.
    pub unread: Vec<String>,
    /// What the statement does not say and the samples had to, such as `the upper bound of k`.
    pub guesses: Vec<String>,
    /// The counterexample's values that go beyond the samples', if nothing vouches for it.
    pub excesses: Vec<Excess>,
    /// A failure that is not smaller than the samples, if the counterexample is.
    pub alternative: Option<Counterexample>,
    /// For a large input that took too long: the bytes and the processor time of smaller ones like it, smallest first.
    pub growth: Vec<(u64, Duration)>,
    /// What the inputs that passed have covered.
    pub coverage: Coverage,
    /// Whether the outputs for new inputs were checked, by references or by an interactor.
    pub checks_outputs: bool,
    /// How many inputs were invalid, or had no right output that could be trusted.
    pub dropped: usize,
    /// The counterexample's whole input, and its expected output if that is known.
    pub test: Option<(Data, Option<Data>)>,
    /// Its input's literals, as the block of tests would write them.
    pub arguments: Option<Vec<String>>,
}

/// What an input of a stress run came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The user: it is a sample, or their shape or generator made it.
    User,
    /// A shape that was read from the statement.
    Statement,
    /// What was learned from examples.
    Examples,
}

/// What some inputs that passed have covered.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Coverage {
    /// The least and the greatest value in each place of the shape, among the inputs whose output was checked.
    pub extents: Vec<Extent>,
    /// The bytes of the largest of those inputs.
    pub most_bytes: u64,
    /// How many inputs were too large for the references, and so showed only time, memory and crashes.
    pub unanswered: usize,
    /// The bytes of the largest of those.
    pub most_unanswered_bytes: u64,
    /// Whether the inputs were all that the shape has.
    pub is_exhaustive: bool,
    /// If several outputs are allowed: how many differed from the references', and the smallest such input.
    pub(super) differences: Option<(usize, Data)>,
}

impl StressReport {
    /// The power of the input's size with which time grows, if the times are long enough to tell.
    pub fn growth_exponent(&self) -> Option<f64> {
        let mut measurable = self.growth.iter().filter(|(_, time)| time.as_millis() >= 20);
        let (small, large) = (measurable.next()?, measurable.next_back()?);
        Some(large.1.div_duration_f64(small.1).ln() / (large.0 as f64 / small.0 as f64).ln())
    }

    pub(crate) fn serialize_entries<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("checked", &self.is_checked)?;
        map.serialize_entry("learned", &(self.basis == Basis::Examples))?;
        map.serialize_entry("shape", &self.shape)?;
        map.serialize_entry("dropped", &self.dropped)?;
        map.serialize_entry("outputs_checked", &self.checks_outputs)?;
        map.serialize_entry("lead", &self.is_lead)?;
        map.serialize_entry("beyond", &Vec::from_iter(self.excesses.iter().map(Excess::to_string)))?;
        map.serialize_entry("alternative", &self.alternative)?;
        map.serialize_entry("unread", &self.unread)?;
        map.serialize_entry("guesses", &self.guesses)?;
        map.serialize_entry(
            "growth",
            &Vec::from_iter(self.growth.iter().map(|(bytes, time)| (bytes, time.as_secs_f64()))),
        )?;
        map.serialize_entry("covered", &Vec::from_iter(self.coverage.extents.iter().map(JsonExtent)))?;
        map.serialize_entry("largest", &self.coverage.most_bytes)?;
        map.serialize_entry("unanswered", &self.coverage.unanswered)?;
        map.serialize_entry("exhaustive", &self.coverage.is_exhaustive)
    }
}

struct JsonExtent<'a>(&'a Extent);

impl Serialize for JsonExtent<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Extent { name, least, most, places } = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", name)?;
        for (key, units) in [("least", least), ("most", most)] {
            match places {
                0 => map.serialize_entry(key, units)?,
                _ => map.serialize_entry(key, &(*units as f64 / 10f64.powi(*places as i32)))?,
            }
        }
        map.end()
    }
}
