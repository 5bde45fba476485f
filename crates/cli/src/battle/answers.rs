//! The lines that answer a file of battles, from parts that are made once.

use std::io::{self, Write};

use niblick_battle::{Outcome, Report, Rules, Side};
use niblick_text::escape_terminal;
use serde_json::json;

use crate::input::Sink;

/// A text that is padded if it is short, so that writing any such is the same copy, with no branch to mispredict.
struct Part {
    bytes: Vec<u8>,
    length: usize,
}

impl Part {
    const PADDED: usize = 48;

    fn new(text: String) -> Part {
        let length = text.len();
        let mut bytes = text.into_bytes();
        bytes.resize(length.max(Self::PADDED), 0);
        Part { bytes, length }
    }

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        match <&[u8; Self::PADDED]>::try_from(self.bytes.as_slice()) {
            Ok(padded) => out.extend_from_slice(padded),
            Err(_) => out.extend_from_slice(&self.bytes),
        }
        out.truncate(end);
    }
}

/// The sink's buffer, once the sink has made room in it.
#[inline]
fn room(out: &mut Sink) -> io::Result<&mut Vec<u8>> {
    out.write_all(&[])?;
    Ok(out.buffer())
}

/// Each outcome's line.
pub struct Verdicts(Vec<Part>);

impl Verdicts {
    pub fn new(rules: &Rules) -> Verdicts {
        let line = |&outcome: &Outcome| Part::new(format!("{}\n", escape_terminal(rules.verdict(outcome))));
        Verdicts(Outcome::ALL.iter().map(line).collect())
    }

    #[inline]
    pub fn write(&self, outcome: Outcome, out: &mut Sink) -> io::Result<()> {
        room(out).map(|out| self.0[outcome.index()].write(out))
    }
}

/// Writes the same JSON as serde does for a [`Report`], several times as fast.
pub struct Reports {
    /// By outcome: all up to the number of rounds.
    heads: Vec<Part>,
    /// What opens each side's list.
    lists: [Part; 2],
}

impl Reports {
    pub fn new(rules: &Rules) -> Reports {
        let head = |&outcome: &Outcome| {
            Part::new(format!(r#"{{"outcome":{},"rounds":"#, json!(rules.name(outcome))))
        };
        let [first, second] = Side::BOTH.map(|side| json!(rules.roster(side).name()));
        Reports {
            heads: Outcome::ALL.iter().map(head).collect(),
            lists: [format!(r#","survivors":{{{first}:["#), format!("],{second}:[")].map(Part::new),
        }
    }

    pub fn write(&self, report: &Report, out: &mut Sink) -> io::Result<()> {
        let out = room(out)?;
        self.heads[report.outcome().index()].write(out);
        write_number(report.rounds(), out);
        for (side, list) in Side::BOTH.into_iter().zip(&self.lists) {
            list.write(out);
            for warrior in report.survivors(side) {
                out.extend_from_slice(br#"{"unit":""#);
                out.push(warrior.unit() as u8);
                out.extend_from_slice(br#"","health":"#);
                write_number(warrior.health().into(), out);
                out.extend_from_slice(b"},");
            }
            out.truncate(out.len() - usize::from(!report.survivors(side).is_empty()));
        }
        out.extend_from_slice(b"]}}\n");
        Ok(())
    }
}

/// Most numbers have one digit or two, and there is no telling which.
#[inline]
fn write_number(number: u64, out: &mut Vec<u8>) {
    if number >= 100 {
        return serde_json::to_writer(out, &number).unwrap_or_default();
    }
    let digits = [b'0' + number as u8 / 10, b'0' + number as u8 % 10];
    let is_short = usize::from(number < 10);
    out.extend_from_slice(&[digits[is_short], digits[1]]);
    out.truncate(out.len() - is_short);
}
