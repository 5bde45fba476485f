//! Move lists, and the running lengths against the board's own.
#![no_main]

use niblick_road::{Board, Cell, Island, Replay};
use niblick_text::Lines;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let island = [Island::Base, Island::Extended][bytes.len() % 2];
    let mut replay = Replay::new(island, 5);
    let mut lines = Lines::new(bytes);
    while !lines.rest().is_empty() {
        let _ = replay.read(&mut lines);
    }

    // Few mutations of text are legal moves, so the bytes are also read as moves directly.
    let mut replay = Replay::new(island, 5);
    let mut board = Board::new(island);
    for pair in bytes.chunks_exact(2).take(64) {
        let player = ['R', 'R', 'R', 'B'][usize::from(pair[0] >> 6)];
        let cell = Cell::new((pair[0] % 16).into(), (pair[1] % 26).into());
        if let Ok(standing) = replay.play(player, cell) {
            board.set(cell, Some(player)).unwrap();
            assert_eq!(*standing.lengths(), board.lengths());
        }
    }
});
