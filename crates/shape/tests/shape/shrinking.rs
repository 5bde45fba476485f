use niblick_shape::Inputs;
use niblick_shape::Oracle;

use crate::{learn, rows, shape, shrink};

fn line(values: impl Iterator<Item = i64>) -> String {
    values.map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_megabyte_with_a_small_cause_shrinks_in_under_300_runs() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut values: Vec<i64> = (0..110_000).map(|_| rng.i64(1..1_000_000_000)).collect();
    values[31_337] = -123_456;
    values[90_001] = 1_000_000_000;
    let input = format!("{}\n{}\n", values.len(), line(values.into_iter()));
    assert!(input.len() > 1 << 20);
    let fails = |input: &str| input.find('-').is_some_and(|at| input[at..].contains("1000000000"));
    let (small, runs) = shrink(&learn(&[&input]), &input, fails);
    assert_eq!(small, "2\n-1 1000000000\n");
    assert!(runs < 300, "{runs}");
}

#[test]
fn a_large_tree_stays_a_tree() {
    let edges =
        (2..=5000).map(|child| format!("{} {child} {}\n", child / 2, if child == 3333 { 99 } else { 7 }));
    let input = format!("5000\n{}", edges.collect::<String>());
    let tree = shape("n=2..5000\ntree(n) 1..99");
    let (small, runs) = shrink(&learn(&[&input]), &input, |input| {
        assert!(tree.fits(input), "{input}");
        input.lines().count() > 3 && input.contains(" 99\n")
    });
    assert_eq!(small, "4\n1 2 1\n1 3 1\n1 4 99\n");
    assert!(runs < 300, "{runs}");
}

#[test]
fn one_slice_goes_from_all_that_a_count_governs() {
    let inputs = Inputs::from(shape("n=1..9 q=1..9\nlist(n, 0..99)\nword(n, \"a-z\")\nrepeat(q):\n  1..n"));
    let (small, _) = shrink(&inputs, "6 3\n10 20 30 77 50 60\nabcxef\n1\n4\n6\n", |input| {
        let rows = rows(input);
        let word = input.lines().nth(2).unwrap().as_bytes();
        rows[3..].iter().map(|row| row[0] as usize - 1).any(|at| rows[1][at] == 77 && word[at] == b'x')
    });
    assert_eq!(small, "1 1\n77\nx\n1\n");
}

#[test]
fn values_go_towards_zero_and_not_to_the_lower_bound() {
    let inputs = Inputs::from(shape("-1e9..1e9 -1e9..1e9 -1e9..-5 real(-9..9, 0..3)"));
    let (small, _) = shrink(&inputs, "-123456 -98765 -777 -7.125\n", |input| rows(input)[0][1] < -4321);
    assert_eq!(small, "0 -4322 -5 0\n");
}

#[test]
fn equal_values_go_down_with_their_sum() {
    let inputs = Inputs::from(shape("1..99\n1..99 1..99 1..99"));
    let fails = |input: &str| matches!(rows(input).concat()[..], [sum, a, b, c] if a == b && b + c == sum);
    assert_eq!(shrink(&inputs, "9\n8 8 1\n", fails).0, "2\n1 1 1\n");
}

#[test]
fn an_input_that_fits_no_shape_loses_lines_words_and_characters() {
    let fails = |input: &str| input.contains("ll") && rows(input).concat().iter().any(|&number| number > 40);
    assert_eq!(shrink(&learn(&[]), "one 2\nsay hello é 3\nthen\n9000 x\n", fails).0, "ll\n41\n");
}

#[test]
fn shrinking_stops_when_the_oracle_does() {
    struct OutOfTime(usize);
    impl Oracle<String> for OutOfTime {
        fn first_failing(&mut self, _: &mut dyn Iterator<Item = String>) -> Option<String> {
            self.0 += 1;
            None
        }
    }
    for inputs in [learn(&[]), learn(&["3\n5 6 7\n"])] {
        let mut oracle = OutOfTime(0);
        assert_eq!(inputs.shrink("3\n5 6 7\n", &mut oracle), "3\n5 6 7\n");
        assert_eq!(oracle.0, 1);
    }
}
