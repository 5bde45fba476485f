//! Verdicts, faults and probabilities.

use niblick_lightning::{Bolt, Checker, Law, MAX_DEPTH, check, plain};
use niblick_text::Lines;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

fn fractions(text: &str) -> Option<[String; 3]> {
    let report = check(text).unwrap();
    report
        .valid()
        .then(|| [0, 1, 2].map(|law| report.probability(Law::ALL[law]).unwrap().fraction().unwrap()))
}

/// A bolt in which every corner is a tip: the widest there is.
fn full(depth: usize) -> String {
    (1..=depth).map(|row| format!("{}{}\\\n", " ".repeat(depth - row), "/ ".repeat(row).trim_end())).collect()
}

#[test]
fn the_known_cases_agree() {
    let cases = include_str!("../cases/bolts.jsonl");
    assert_eq!(cases.lines().count(), 6);
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let report = json!(check(case["bolt"].as_str().unwrap()).unwrap());
        assert_eq!(report["probability"], case["probability"], "{line}");
        assert_eq!(report["valid"], !case["probability"].is_null());
    }
}

#[test]
fn the_first_character_at_fault_is_named() {
    for (text, line, column, why) in [
        ("/\\\n\\/", 2, 2, "never merge"),
        ("\\/", 1, 2, "no tip at its top right"),
        ("/ /", 1, 3, "no tip at its top right"),
        ("\\\n  \\\nx", 2, 3, "no tip at its top left"),
        (" /\n \\\n |", 3, 2, "found `|`; a comment starts with `#`"),
        ("/\\\n /\u{1b}", 2, 3, "found `\\u{1b}`"),
        ("/\\\n/", 2, 1, "hangs from nothing"),
    ] {
        let report = check(text).unwrap();
        let error = report.error().unwrap();
        assert_eq!((error.line(), error.column()), (line, column), "{text}");
        assert!(error.message().contains(why), "{error}");
        assert!(error.to_string().starts_with(&text.parse::<Bolt>().unwrap_err().to_string()));
    }
}

#[test]
fn parsing_forgives_only_margins_and_line_ends() {
    assert_eq!("    /\\  \r\n     /\r\n\r\n  \n".parse::<Bolt>().unwrap().to_string(), "/\\\n /");
    for text in ["", "\n/", "/\n\n\\", "\t/", "/ # left", "\u{a0}/"] {
        assert!(text.parse::<Bolt>().is_err(), "{text:?}");
    }
}

#[test]
fn a_tab_is_bad_input_even_below_a_fault() {
    let error = check("/ /\n \t/").unwrap_err();
    assert_eq!((error.line(), error.column()), (2, 2));
}

#[test]
fn wide_rows_are_exact() {
    let text = full(90);
    assert_eq!(Some(plain::check(&text).unwrap()), fractions(&text));
    assert_eq!(text.parse::<Bolt>().unwrap().to_string(), text.trim_end());
    for &law in Law::ALL {
        let probability = text.parse::<Bolt>().unwrap().probability(law);
        let digits = &probability.fraction().unwrap()[2..];
        let log10 = format!("0.{digits}").parse::<f64>().unwrap().log10() + digits.len() as f64;
        assert!((probability.log2() + log10 / 2f64.log10()).abs() < 1e-8, "{law}");
    }
}

#[test]
fn beyond_depth_1000_only_the_logarithm_is_given() {
    let zigzag = |depth: usize| json!(check(&["/\n", "\\\n"].repeat(depth)[..depth].concat()).unwrap());
    assert!(zigzag(1000)["probability"]["classic"].is_string());
    let deeper = zigzag(1001);
    assert_eq!(deeper.get("probability"), Some(&Value::Null));
    assert!((deeper["log2"]["uniform"].as_f64().unwrap() + 1001.0 * 3f64.log2()).abs() < 1e-9);
}

#[test]
fn a_probability_with_no_fraction_displays_to_three_figures() {
    let shown =
        |pairs: usize| "/\n\\\n".repeat(pairs).parse::<Bolt>().unwrap().probability(Law::Classic).to_string();
    assert_eq!([shown(2), shown(1000)], ["1/81", "about 5.72e-955"]);
}

#[test]
fn depth_has_a_limit() {
    let deepest = "/\n\\\n".repeat(MAX_DEPTH / 2);
    assert_eq!(check(&deepest).unwrap().depth(), Some(MAX_DEPTH));
    let deeper = deepest + "/";
    for error in [check(&deeper).unwrap_err(), deeper.parse::<Bolt>().unwrap_err()] {
        assert!(error.line() == MAX_DEPTH + 1 && error.message().contains("100,000"));
    }
}

#[test]
fn text_as_people_save_it_changes_nothing() {
    let expected = check(" /\n/\\\n /").unwrap();
    for text in [
        "\r\n   /  \r\n  /\\\r\n   /\r\n\r\n",
        " /\r/\\\r /",
        "# A bolt\n```text\n / # left\n# and then\n/\\\t\n /\t# done\n```\n",
        "\u{feff}\u{a0}/\n/\\\u{a0}\n\u{a0}/",
    ] {
        assert_eq!(check(text).as_ref(), Ok(&expected), "{text:?}");
    }
}

#[test]
fn check_takes_exactly_one_bolt() {
    assert_eq!(check("/\n\n \\").unwrap_err().line(), 3);
    assert!(check("# nothing\n").is_err());
}

#[test]
fn a_checker_starts_afresh_after_each_bolt() {
    let mut lines = Lines::new("/ /\n\n\n   /\n\n\t/\n\t\\\n\n\\\n\n");
    let mut checker = Checker::new();
    let verdicts: Vec<_> = std::iter::from_fn(|| lines.next_line().unwrap())
        .filter_map(|line| checker.push(&line).transpose())
        .map(|report| report.map(|report| report.valid()).map_err(|error| error.line()))
        .collect();
    assert_eq!(verdicts, [Ok(false), Ok(true), Err(6), Ok(true)]);
    assert_eq!(checker.finish(), None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn checking_equals_the_plain_twin(
        depth in 1..60usize,
        seed: u64,
        indent in 0..40usize,
        (place, mark) in (any::<prop::sample::Index>(), prop::sample::select(&["/", "\\", " /", "/\\", "x"][..])),
    ) {
        let bolt = Bolt::new(depth, Law::Uniform, seed).unwrap();
        let mut text: String = bolt.rows().map(|row| format!("{:indent$}{row}\n", "")).collect();
        prop_assert_eq!(fractions(&text), Some(plain::check(&text).unwrap()));

        let place = place.index(text.len());
        text.replace_range(place..=place, mark);
        prop_assert_eq!(fractions(&text), plain::check(&text));
    }
}
