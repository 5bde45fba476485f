//! Shapes, written and learned: each reads back from its text, and parses its samples and its own inputs.
#![no_main]

use niblick_shape::{Inputs, Shape};

fn examine(shape: &Shape) {
    let printed = shape.to_string();
    assert_eq!(printed.parse::<Shape>().map(|again| again.to_string()), Ok(printed));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(shape) = text.parse::<Shape>() {
        examine(&shape);
        shape.fits(text);
    } else if text.len() < 200 {
        let samples: Vec<String> = text.split('%').map(String::from).collect();
        let inputs = Inputs::learn(samples.clone(), &[]);
        let Some(shape) = inputs.shape() else { return };
        examine(shape);
        for input in samples.into_iter().chain(shape.inputs(1).take(3)) {
            assert!(shape.fits(&input), "{shape}does not fit {input:?}");
        }
    }
});
