//! Inputs that a block has more than once.

use std::collections::HashMap;

use niblick_text::Error;

use super::draft::Refusal;
use super::separator::Separator;
use super::test::{Expected, Test};
use super::text::{Text, quote};
use crate::literal::Comparison;

/// Arrows from one input, each directly below the last, list the outputs that it allows.
pub(super) fn join_neighbours(tests: &mut Vec<Test>, lines: &[Text], notes: &mut Vec<String>) {
    let count = tests.len();
    let mut previous = tests[0].line();
    tests.dedup_by(|below, above| {
        let follows = std::mem::replace(&mut previous, below.line()) + 1 == below.line();
        let repeats = follows
            && below.written() == above.written()
            && !Separator::Arrow.find(&lines[below.line() - 1]).is_empty();
        match (&mut above.expected, &mut below.expected) {
            (Expected::Outputs(outputs), Expected::Outputs(more)) if repeats && outputs != more => {
                outputs.append(more);
                true
            }
            _ => false,
        }
    });
    if tests.len() < count {
        notes.push("an input on several lines allows any of their outputs".into());
    }
}

/// No answer could pass two outputs for one input. Either the block lists variants, such as a sequence from 0
/// and from 1, or it was cut in the wrong places.
pub(super) fn refuse_contradiction(tests: &[Test]) -> Result<(), Refusal> {
    let mut seen = HashMap::new();
    for test in tests {
        let arguments: Vec<_> = test.arguments().iter().map(ToString::to_string).collect();
        let first = *seen.entry(arguments).or_insert(test);
        let allows = |one: &Test, other: &Test| {
            let example = other.expected.example();
            one.expected.outputs().iter().any(|output| Comparison::default().accepts(output, &example))
        };
        if first.expected != test.expected && !allows(first, test) && !allows(test, first) {
            let message = format!(
                "line {} gives the input {} another output: keep one, or join them with `or`",
                first.line(),
                quote(test.written())
            );
            return Err(Error::new(test.line(), 1, message).into());
        }
    }
    Ok(())
}
