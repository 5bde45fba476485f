//! What golfers paste: blocks of tests with their tables, literals, posts and links.
#![no_main]

use niblick_formats::block::{Block, Options};
use niblick_formats::literal::{self, Comparison};
use niblick_formats::post::{Link, Post};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(block) = Block::read(text, &Options::default()) {
        let comparison = block.fit(Comparison::default());
        for test in block.tests() {
            for output in test.expected().outputs() {
                assert!(comparison.accepts(output, output), "{output:?} is not right for itself");
            }
        }
    }
    if let Ok(value) = literal::parse(text) {
        let printed = value.to_string();
        assert_eq!(literal::parse(&printed).map(|again| again.to_string()), Ok(printed));
    }
    if let Some((expected, output)) = text.split_once('\n') {
        Comparison::default().unordered(true).tolerance(Some(1e-6)).accepts(expected, output);
    }
    let _ = Post::parse(text);
    for site in ["https://tio.run/##", "https://ato.pxeger.com/run?1="] {
        let _ = Link::parse(&format!("{site}{text}")).map(|link| link.to_attempt_this_online());
    }
});
