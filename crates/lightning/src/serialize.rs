//! The JSON of the command line.

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{Bolt, Law, MAX_EXACT_DEPTH, Probability, Report};

impl Serialize for Law {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Serialize for Bolt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry("rows", &self.rows().collect::<Vec<_>>())?;
        map.end()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(if self.valid() { 4 } else { 2 }))?;
        map.serialize_entry("valid", &self.valid())?;
        if let Some(depth) = self.depth() {
            let fractions = (depth <= MAX_EXACT_DEPTH).then_some(ByLaw(self, Probability::fraction));
            map.serialize_entry("depth", &depth)?;
            map.serialize_entry("probability", &fractions)?;
            map.serialize_entry("log2", &ByLaw(self, Probability::log2))?;
        } else {
            map.serialize_entry("error", &self.error())?;
        }
        map.end()
    }
}

struct ByLaw<'a, T>(&'a Report, fn(&Probability) -> T);

impl<T: Serialize> Serialize for ByLaw<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Law::ALL.iter().map(|&law| (law, self.0.probability(law).map(self.1))))
    }
}
