//! Files of bolts, and the bolts of a seed.
#![no_main]

use niblick_lightning::{Bolts, Checker, Law, check, plain};
use niblick_text::Lines;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut checker = Checker::new();
    let mut lines = Lines::new(bytes);
    while let Ok(Some(line)) = lines.next_line() {
        let _ = checker.push(&line);
    }
    checker.finish();

    // The plain twin knows only strokes, spaces and line ends.
    let text: String =
        bytes.iter().map(|byte| if b"/\\\n".contains(byte) { char::from(*byte) } else { ' ' }).collect();
    if text.lines().all(|row| !row.trim().is_empty()) && text.lines().count() < 60 {
        assert_eq!(fractions(&text), plain::check(&text).map(Vec::from));
    }

    if let Some((seed, &[depth, law, ..])) = bytes.split_first_chunk() {
        let seed = u64::from_le_bytes(*seed);
        let depth = 1 + usize::from(depth);
        let law = Law::ALL[usize::from(law) % 3];
        assert_eq!(
            Bolts::new(depth, law, seed).unwrap().get(0).to_string().trim_end(),
            plain::bolt(depth, law, seed, 0).trim_end()
        );
    }
});

fn fractions(text: &str) -> Option<Vec<String>> {
    let report = check(text).ok()?;
    Law::ALL.iter().map(|&law| report.probability(law)?.fraction()).collect()
}
