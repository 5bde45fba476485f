use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use niblick_shape::{Inputs, Shape};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{SHAPES, shape, shrink};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Text that is often nearly an input: short lines of small numbers, with a few words and signs.
fn sample() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        8 => "[0-4]",
        2 => "-?[0-9]{1,3}(\\.[0-9])?",
        2 => "[ab#.é:\"\\\\0]{1,4}",
        1 => "-?922337203685477580[78]",
    ];
    let line = prop::collection::vec(word, 0..4).prop_map(|words| words.join(" ") + "\n");
    prop::collection::vec(line, 1..6).prop_map(|lines| lines.concat())
}

/// A learned shape parses its samples and its own inputs, and reads back from its text.
fn check_learned(inputs: &Inputs, samples: &[String]) {
    let Some(learned) = inputs.shape() else { return };
    let reread = shape(&learned.to_string());
    assert_eq!(reread.to_string(), learned.to_string());
    for input in samples.iter().cloned().chain(learned.inputs(1).take(5)) {
        assert!(reread.fits(&input), "{learned}does not fit {input:?}");
    }
}

#[test]
fn a_shape_of_lines_with_tabs_reads_back() {
    let samples = ["a few\twords here\nand then some more of them\nthe\tend\n".to_owned()];
    let inputs = Inputs::learn(samples.to_vec(), &[]);
    assert!(inputs.shape().unwrap().to_string().contains("\\t"));
    check_learned(&inputs, &samples);
}

#[test]
fn a_shape_is_learned_from_most_inputs_of_another() {
    let mut learned = 0;
    for (seed, text) in (0..).zip(SHAPES.repeat(3)) {
        let samples: Vec<String> = shape(text).inputs(seed).skip(10).take(1 + seed as usize % 3).collect();
        let inputs = Inputs::learn(samples.clone(), &[]);
        check_learned(&inputs, &samples);
        learned += usize::from(inputs.shape().is_some());
    }
    assert!(10 * learned >= 8 * 3 * SHAPES.len(), "{learned}");
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn what_a_shape_generates_and_shrinks_to_it_also_parses(which in 0..SHAPES.len(), seed: u64, place in 0..60usize) {
        let shape = shape(SHAPES[which]);
        let input = shape.inputs(seed).nth(place).unwrap();
        prop_assert!(shape.fits(&input));
        let (small, _) = shrink(&shape.clone().into(), &input, |candidate| {
            assert!(shape.fits(candidate), "{candidate:?}");
            BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, candidate)) % 4 == 0
        });
        prop_assert!(shape.fits(&small) && small.len() <= input.len());
    }

    #[test]
    fn a_shape_learned_from_anything_parses_its_samples(samples in prop::collection::vec(sample(), 1..3)) {
        let mut inputs = Inputs::learn(samples.clone(), &[]);
        check_learned(&inputs, &samples);
        inputs.explore(1).take(60).for_each(drop);
        shrink(&inputs, &samples[0], |candidate| candidate.len() % 2 == 0);
        inputs.widen(&mut |input| input.len() % 3 > 0);
        check_learned(&inputs, &samples);
    }

    #[test]
    fn a_shape_of_arguments_parses_its_samples(seed: u64, count in 1..6usize) {
        let samples: Vec<String> = shape(SHAPES[9]).inputs(seed).skip(10).take(count).collect();
        let inputs = Inputs::learn_arguments(samples.clone(), &[]);
        prop_assert!(inputs.shape().is_some());
        check_learned(&inputs, &samples);
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn a_damaged_shape_is_refused_or_works(which in 0..SHAPES.len(), at: prop::sample::Index, lost in 0..4usize, typed in "[-0-9n(),.=\"é\n \\[]{0,2}") {
        let letters: Vec<char> = SHAPES[which].chars().collect();
        let at = at.index(letters.len());
        let text = String::from_iter(&letters[..at]) + &typed + &String::from_iter(letters.iter().skip(at + lost));
        if let Ok(damaged) = text.parse::<Shape>() {
            prop_assert_eq!(shape(&damaged.to_string()).to_string(), damaged.to_string());
            damaged.fits("2\n1 2\n");
        }
    }
}
