//! Statements: the shape of each fits its examples, and reads back from the text that is printed.
#![no_main]

use niblick_shape::{Shape, Statement};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(statement) = Statement::read(text) else { return };
    let samples: Vec<String> = statement.examples.iter().map(|example| example.input.clone()).collect();
    let Ok(described) = statement.describe(&samples, false) else { return };
    let shape = &described.shape;
    assert_eq!(described.text.parse::<Shape>().map(|again| again.to_string()), Ok(shape.to_string()));
    for sample in samples {
        assert!(shape.fits(sample.trim_start_matches('\u{feff}')), "{shape}does not fit {sample:?}");
    }
});
