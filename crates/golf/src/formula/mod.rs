//! Finds the shortest arithmetic expression that has given values.
//!
//! `enumerate` makes every expression in order of length, on a few of the rows at once. Of expressions with the same values
//! there it keeps one, so that the count grows about six times with each byte and not twenty. `tables` tries a few fixed
//! forms with constants that are too large to enumerate. Whatever either finds is checked on all the rows by `Formula`,
//! which is the plain statement of each language's arithmetic.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bank;
mod endings;
mod enumerate;
mod lanes;
mod operator;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use self::operator::{ATOM, Operator};
use crate::Language;

/// What a formula can read.
#[derive(Clone, Debug)]
pub struct Input {
    /// How it is written, such as `n` or `len(s)`.
    pub text: String,
    /// Its value in each row.
    pub values: Vec<i32>,
}

/// What counts of a formula's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// All of it.
    Values,
    /// Only whether it is 0.
    Truths,
}

/// The values that a formula must have.
#[derive(Clone, Debug)]
pub struct Goal {
    language: Language,
    inputs: Vec<Input>,
    outputs: Vec<i32>,
    target: Target,
}

/// How far a search goes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The length of the longest formula.
    pub bytes: usize,
    /// The greatest number that is enumerated.
    pub greatest_number: i32,
    /// About how many expressions it may try.
    pub work: u64,
    /// About how many bytes of memory it may take.
    pub memory: usize,
    /// How many threads it uses.
    pub threads: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { bytes: 40, greatest_number: 99, work: u64::MAX, memory: 512 << 20, threads: 1 }
    }
}

impl Goal {
    /// A goal with an output for each row of the inputs. `None` if there are no rows, or if two rows have the same inputs
    /// and different outputs.
    pub fn new(
        language: Language,
        mut inputs: Vec<Input>,
        outputs: Vec<i32>,
        target: Target,
    ) -> Option<Self> {
        let outputs = outputs
            .into_iter()
            .map(|output| if target == Target::Truths { i32::from(output != 0) } else { output });
        let (mut seen, mut rows) = (HashMap::new(), Vec::new());
        for (row, output) in outputs.enumerate() {
            match seen.insert(Vec::from_iter(inputs.iter().map(|input| input.values[row])), output) {
                Some(other) if other != output => return None,
                Some(_) => {}
                None => rows.push((row, output)),
            }
        }
        // The search looks at the first rows, so those get as many different outputs as there are.
        fastrand::Rng::with_seed(1).shuffle(&mut rows);
        let mut counts = HashMap::new();
        rows.sort_by_cached_key(|&(_, output)| {
            *counts.entry(output).and_modify(|count| *count += 1).or_insert(0)
        });
        for input in &mut inputs {
            input.values = rows.iter().map(|&(row, _)| input.values[row]).collect();
        }
        let outputs = Vec::from_iter(rows.into_iter().map(|(_, output)| output));
        (!outputs.is_empty()).then_some(Self { language, inputs, outputs, target })
    }

    /// The shortest formula that is found within the limits, or before `goes_on` says no.
    pub fn search(&self, limits: &Limits, goes_on: &mut dyn FnMut() -> bool) -> Option<String> {
        let table = tables::search(self, limits)
            .map(|formula| self.write(&formula))
            .filter(|text| text.len() <= limits.bytes);
        let limits = &Limits { bytes: table.as_ref().map_or(limits.bytes, |text| text.len() - 1), ..*limits };
        self.enumerate(limits, goes_on).or(table)
    }

    /// The same, but only among the formulas that can be enumerated. Those have no operator between two constants.
    pub fn enumerate(&self, limits: &Limits, goes_on: &mut dyn FnMut() -> bool) -> Option<String> {
        let formula = match self.outputs.len() {
            ..=8 => enumerate::search::<8>(self, limits, goes_on),
            9..=16 => enumerate::search::<16>(self, limits, goes_on),
            _ => enumerate::search::<32>(self, limits, goes_on),
        };
        formula.map(|formula| self.write(&formula))
    }

    fn is_output(&self, value: i32, row: usize) -> bool {
        self.outputs[row] == if self.target == Target::Truths { i32::from(value != 0) } else { value }
    }

    fn is_met_by(&self, formula: &Formula) -> bool {
        (0..self.outputs.len())
            .all(|row| self.value(formula, row).is_some_and(|value| self.is_output(value, row)))
    }

    /// `None` if a step fails, or gives anything but an integer of 32 bits.
    fn value(&self, formula: &Formula, row: usize) -> Option<i32> {
        match formula {
            Formula::Number(number) => Some(*number),
            Formula::Input(index) => Some(self.inputs[*index].values[row]),
            Formula::Operation(operator, operands) => {
                let mut values = operands.iter().map(|operand| self.value(operand, row));
                let left = values.next()??;
                operator.apply(left, values.next().unwrap_or(Some(0))?)
            }
        }
    }

    fn write(&self, formula: &Formula) -> String {
        let (operator, operands) = match formula {
            Formula::Number(number) => return number.to_string(),
            Formula::Input(index) => return self.inputs[*index].text.clone(),
            Formula::Operation(operator, operands) => (operator, operands),
        };
        let operand = |(operand, least): (&Formula, u8)| {
            let own = if let Formula::Operation(inner, _) = operand {
                inner.precedence(self.language)
            } else {
                ATOM
            };
            if own < least { format!("({})", self.write(operand)) } else { self.write(operand) }
        };
        let mut texts = Vec::from_iter(operands.iter().zip(operator.operands(self.language)).map(operand));
        let (right, sign) = (texts.pop().unwrap_or_default(), operator.sign());
        let space = if sign == "-" && right.starts_with('-') && self.language == Language::JavaScript {
            " "
        } else {
            ""
        };
        format!("{}{sign}{space}{right}", texts.concat())
    }
}

#[derive(Clone, Debug)]
enum Formula {
    Number(i32),
    Input(usize),
    /// With one operand or two.
    Operation(Operator, Vec<Formula>),
}
