//! The laws against every bolt there is, up to a small depth.

use std::collections::HashMap;

use niblick_lightning::{Bolt, Bolts, Law, Move};
use num_bigint::BigUint;

/// Every legal bolt, found by trying every set of strokes under every bolt one row shorter.
fn every_bolt(depth: usize) -> Vec<Bolt> {
    let mut texts = vec![String::new()];
    for row in 1..=depth {
        let strokes = |set: u32| -> String {
            (0..2 * row).map(|i| if set >> i & 1 == 1 { ['/', '\\'][i % 2] } else { ' ' }).collect()
        };
        let rows: Vec<_> = (1..1 << (2 * row)).map(|set| " ".repeat(depth - row) + &strokes(set)).collect();
        let rows: Vec<_> = rows.into_iter().filter(|row| !row.contains("\\/")).collect();
        texts = (texts.iter().flat_map(|above| rows.iter().map(move |row| format!("{above}{row}\n"))))
            .filter(|text| text.parse::<Bolt>().is_ok())
            .collect();
    }
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

fn text_of(bolts: &Bolts, count: u64) -> String {
    let mut text = Vec::new();
    bolts.write_text(0..count, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn the_bolts_are_as_many_as_they_should_be() {
    assert_eq!([1, 2, 3, 4, 5].map(|depth| every_bolt(depth).len()), [3, 17, 175, 3_497, 146_415]);
}

#[test]
fn the_exact_probabilities_sum_to_one() {
    for depth in 1..=4 {
        let bolts = every_bolt(depth);
        for &law in Law::ALL {
            let (mut above, mut below) = (BigUint::ZERO, BigUint::from(1u8));
            for bolt in &bolts {
                let denominator =
                    BigUint::from_bytes_le(&bolt.probability(law).denominator_le_bytes().unwrap());
                if &below % &denominator != BigUint::ZERO {
                    above *= &denominator;
                    below *= &denominator;
                }
                above += &below / denominator;
            }
            assert_eq!(above, below, "{law} at depth {depth}");
        }
    }
}

/// How many standard deviations Pearson's statistic lies above its mean, for `(seen, expected)` counts.
fn misfit(counts: impl Iterator<Item = (f64, f64)>) -> f64 {
    let terms: Vec<f64> = counts.map(|(seen, expected)| (seen - expected).powi(2) / expected).collect();
    let freedom = terms.len() as f64 - 1.0;
    (terms.iter().sum::<f64>() - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn samples_fit_their_own_law_and_no_other() {
    const COUNT: u64 = 300_000;
    for depth in 1..=4 {
        let bolts = every_bolt(depth);
        for &drawn in Law::ALL {
            let text = text_of(&Bolts::new(depth, drawn, depth as u64).unwrap(), COUNT);
            let mut seen = HashMap::new();
            text.trim_end().split("\n\n").for_each(|bolt| *seen.entry(bolt).or_insert(0.0) += 1.0);
            let seen: Vec<f64> =
                bolts.iter().map(|bolt| *seen.get(&*bolt.to_string()).unwrap_or(&0.0)).collect();
            assert_eq!(seen.iter().sum::<f64>(), COUNT as f64, "only legal bolts come out");
            for &law in Law::ALL {
                let expected = bolts.iter().map(|bolt| COUNT as f64 * bolt.probability(law).log2().exp2());
                let misfit = misfit(seen.iter().copied().zip(expected));
                // The laws agree on the first row.
                let fits = law == drawn || depth == 1;
                assert!(
                    if fits { misfit < 4.0 } else { misfit > 50.0 },
                    "{drawn} as {law}, {depth}: {misfit}"
                );
            }
        }
    }
}

#[test]
fn deep_rows_follow_the_law_too() {
    for &law in Law::ALL {
        let mut seen: HashMap<[Move; 2], (f64, f64)> = HashMap::new();
        for tips in Bolt::new(100_000, law, 5).unwrap().moves() {
            if let [left, right] = tips[..]
                && left.x() + 2 == right.x()
            {
                seen.entry([left.choice(), right.choice()]).or_default().0 += 1.0;
            }
        }
        // Two neighbours are what the second row of a bolt has after a split, whose chance is 1/3.
        let total: f64 = seen.values().map(|counts| counts.0).sum();
        for bolt in every_bolt(2) {
            if let [left, right] = bolt.moves().last().unwrap()[..] {
                let expected = total * 3.0 * bolt.probability(law).log2().exp2();
                seen.get_mut(&[left.choice(), right.choice()]).unwrap().1 = expected;
            }
        }
        assert!(total > 10_000.0 && misfit(seen.into_values()) < 4.0, "{law}");
    }
}
