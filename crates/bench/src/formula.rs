//! The search for formulas, on goals that other searches can be given too.

use niblick_golf::Language;
use niblick_golf::formula::{Goal, Input, Limits, Target};

use crate::timing::fastest;

/// A goal's name, the values of `n`, the outputs, the greatest length, and the length of the shortest formula.
type Row = (&'static str, &'static [i32], &'static [i32], usize, Option<usize>);

const MONTHS: &[i32] = &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];

const GOALS: [Row; 4] = [
    ("five letters to their places", &[112, 121, 115, 101, 97], &[1, 2, 3, 4, 5], 10, Some(10)),
    ("the first eight primes", &[1, 2, 3, 4, 5, 6, 7, 8], &[2, 3, 5, 7, 11, 13, 17, 19], 11, None),
    ("the days of the months", MONTHS, &[31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], 11, None),
    (
        "the segments of the digits",
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
        &[6, 2, 5, 5, 4, 5, 6, 3, 7, 6],
        12,
        None,
    ),
];

pub fn search() {
    for (name, values, outputs, bytes, shortest) in GOALS {
        let inputs = vec![Input { text: "n".into(), values: values.into() }];
        let goal = Goal::new(Language::Python, inputs, outputs.into(), Target::Values).unwrap();
        let run = |threads| {
            let limits = Limits { bytes, greatest_number: 40, threads, ..Limits::default() };
            assert_eq!(goal.enumerate(&limits, &mut || true).map(|formula| formula.len()), shortest);
        };
        let [one, two] = fastest(3, [&mut || run(1), &mut || run(2)]);
        println!("{name}, up to {bytes} bytes: {one:.3} s on one thread, {two:.3} s on two");
    }
}
