//! Sources for `niblick golf`: any text is refused or shortened, whichever edits the guard accepts.
#![no_main]

use niblick_base::Error;
use niblick_golf::{Depth, Guard, Language, Observations, Original, parser, shorten};

/// Accepts candidates by their length, and ends the search after a few.
struct Arbitrary {
    checked: usize,
}

impl Guard for Arbitrary {
    fn check(&mut self, candidates: &[String], _: Depth) -> Result<Vec<bool>, Error> {
        self.checked += candidates.len();
        Ok(candidates.iter().map(|code| code.len() % 4 != 0).collect())
    }

    fn observe(&mut self, _: &str) -> Result<Option<Observations>, Error> {
        Ok(None)
    }

    fn add_inputs(&mut self) -> Result<(), Error> {
        Ok(())
    }

    fn confirm(&mut self, _: &str) -> Result<bool, Error> {
        Ok(true)
    }

    fn progress(&mut self, _: usize) -> f64 {
        self.checked += 1;
        self.checked as f64 / 12.0
    }

    fn threads(&self) -> usize {
        1
    }
}

libfuzzer_sys::fuzz_target!(|code: &str| {
    // A search costs as much as hundreds of parses, so only some sources get one.
    let is_searched = code.bytes().fold(0, u8::wrapping_add) < 8;
    for language in [Language::Python, Language::JavaScript] {
        if language.check(code, parser::parse).is_ok() && is_searched {
            let function = code.len().is_multiple_of(2).then_some("");
            let original = Original { language, parse: parser::parse, code, function, has_ticks: false };
            if let Ok(golfed) = shorten(&original, &mut Arbitrary { checked: 0 }, 1) {
                assert!(golfed.code.len() <= code.len());
            }
        }
    }
});
