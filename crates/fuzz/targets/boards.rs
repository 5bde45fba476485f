//! Files of boards and JSON positions.
#![no_main]

use niblick_road::{Position, Reader, plain};
use niblick_text::Lines;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut reader = Reader::new(bytes.len().is_multiple_of(8));
    let mut lines = Lines::new(bytes);
    while !lines.rest().is_empty() {
        let left = lines.rest().len();
        let before = reader.clone();
        let mut answers = Vec::new();
        reader.clone().write_answers(&mut lines.clone(), &mut answers);
        let position = reader.read(&mut lines).ok().flatten().map(|(position, _)| position);
        assert!(lines.rest().len() < left || reader != before, "the reader is stuck");
        let answer = |position: &Position| format!("{}\n", position.solve());
        assert!(
            answers.is_empty()
                || position.as_ref().is_some_and(|own| answers.starts_with(answer(own).as_bytes()))
        );
        position.iter().for_each(examine);
    }
});

fn examine(position: &Position) {
    let solution = position.solve();
    assert!(solution.players().values().map(|trail| trail.length()).eq(position.lengths().into_values()));
    let mut printed = Vec::new();
    position.write_answer(&mut printed);
    position.write_json(&mut printed).unwrap();
    assert_eq!(printed, format!("{solution}\n{}\n", serde_json::to_string(&solution).unwrap()).as_bytes());
    if let Some(board) = position.board() {
        assert_eq!(board.to_string().parse().as_ref(), Ok(board));
        // The plain twin takes too long beyond this.
        if solution.longest() < 24 {
            assert_eq!(board.lengths(), plain::lengths(board));
        }
    }
    assert_eq!(position.svg().is_ok(), position.sketch().is_ok());
    if let Some(player) = solution.leaders().first() {
        assert_eq!(position.advise(player).is_ok(), position.svg().is_ok());
    }
}
