//! Every back end against the plain twin.

use std::io::{self, Write};
use std::sync::Once;

use fastrand::Rng;

use super::*;
use crate::{Board, Cell, plain, sample};

/// What each back end that this processor has makes of a text.
fn back_ends(island: Island, text: &[u8]) -> [Option<Lengths>; 2] {
    static NOTICE: Once = Once::new();
    #[cfg(target_arch = "x86_64")]
    let [has_avx512, has_avx2] = kernels().map(|kernel| kernel.is_some());
    #[cfg(not(target_arch = "x86_64"))]
    let [has_avx512, has_avx2] = [false; 2];
    // The test runner would hide what `eprintln!` prints.
    NOTICE.call_once(|| {
        for (name, _) in [("AVX2", has_avx2), ("AVX-512", has_avx512)].iter().filter(|(_, has)| !has) {
            writeln!(io::stderr(), "warning: without {name}, its path is not tested").unwrap();
        }
    });
    [portable::lengths(island, text), lengths(island, text)]
}

fn check(board: &Board) {
    let expected = plain::lengths(board);
    let text = board.to_string();
    for found in
        [text.to_lowercase(), text].iter().flat_map(|text| back_ends(board.island(), text.as_bytes()))
    {
        assert_eq!(found, Some(expected), "{board:?}");
    }

    // The same board as arrays, in which `A` is player 0.
    let chart = board.chart();
    let cells: [Vec<_>; 2] = [chart.sides().collect(), chart.corners().collect()];
    let [sides, corners] = cells.clone().map(|cells| cells.iter().map(|&at| chart.spots[at]).collect());
    let wiring = Wiring::new(board.island(), sides, corners);
    let owner = |&at: &usize| board.owner(at).map_or(-1, |letter| (letter - b'A') as i8);
    let [sides, corners] = cells.map(|cells| cells.iter().map(owner).collect::<Vec<_>>());
    let highest = sides.iter().chain(&corners).copied().max().unwrap();
    for back_end in [Wiring::lengths, Wiring::portable_lengths] {
        let mut found = [99; 26];
        assert_eq!(back_end(&wiring, &sides, &corners, &mut found), Some(()));
        assert!(('A'..='Z').map(|player| expected.get(player)).eq(found), "{board:?}");
        assert!(highest < 1 || back_end(&wiring, &sides, &corners, &mut found[..highest as usize]).is_none());
    }
}

/// Checks the boards one by one, and those of the base island in batches of many sizes.
fn check_all(boards: impl Iterator<Item = Board>) {
    let boards: Vec<_> = boards.collect();
    boards.iter().for_each(check);
    #[cfg(target_arch = "x86_64")]
    for kernel in kernels().into_iter().flatten() {
        let mut rng = Rng::with_seed(1);
        let mut batch = batch::Batch::default();
        let [mut found, mut expected] = [Vec::new(), Vec::new()];
        for board in boards.iter().filter(|board| board.island() == Island::Base) {
            let text = if rng.bool() { board.to_string() } else { board.to_string().to_lowercase() };
            assert_eq!((kernel.push)(&mut batch, text.as_bytes()), Some(()));
            board.lengths().write_answer(&mut expected);
            if rng.u8(..40) == 0 {
                (kernel.count)(&mut batch);
                batch.write_answers(&mut found);
                assert_eq!(str::from_utf8(&found), str::from_utf8(&expected));
                found.clear();
                expected.clear();
            }
        }
    }
}

#[test]
fn played_games_agree() {
    let island = |seed| [Island::Base, Island::Extended][seed as usize % 2];
    check_all((0..3000).map(|seed| sample::board(island(seed), 2 + seed as usize % 5, seed)));
}

#[test]
fn scattered_pieces_of_any_letters_agree() {
    let mut rng = Rng::with_seed(1);
    check_all((0..4000).map(|round| {
        let mut board = Board::new([Island::Base, Island::Extended][round % 2]);
        let players: Vec<char> = (0..rng.usize(1..=[2, 3, 26][round % 3])).map(|_| rng.uppercase()).collect();
        let roads = rng.u8(..68);
        let buildings = rng.u8(..20);
        for cell in board.island().cells() {
            if rng.u8(..100) < if cell.is_corner() { buildings } else { roads } {
                board.set(cell, rng.choice(&players).copied()).ok();
            }
        }
        board
    }));
}

#[test]
fn every_network_on_three_hexagons_agrees() {
    let hexagons =
        [(1, [2, 4, 6, 8].as_slice()), (2, &[1, 2, 3]), (3, &[4, 6, 8, 10]), (4, &[2, 3]), (5, &[8, 10])];
    let sides: Vec<_> =
        hexagons.iter().flat_map(|&(line, all)| all.iter().map(move |&at| Cell::new(line, at))).collect();
    check_all((0..1_u32 << sides.len()).map(|chosen| {
        let mut board = Board::new(Island::Base);
        (0..)
            .zip(&sides)
            .for_each(|(bit, &side)| board.set(side, (chosen >> bit & 1 == 1).then_some('R')).unwrap());
        board
    }));
}

#[test]
fn a_stray_byte_anywhere_makes_text_untidy() {
    for island in [Island::Base, Island::Extended] {
        let tidy = sample::board(island, 4, 7).to_string().into_bytes();
        for (at, byte) in (0..tidy.len()).flat_map(|at| (0..=255_u8).map(move |byte| (at, byte))) {
            let mut text = tidy.clone();
            text[at] = byte;
            let fits =
                if tidy[at] == b'\n' { byte == b'\n' } else { byte == b'_' || byte.is_ascii_alphabetic() };
            assert_eq!(back_ends(island, &text).map(|found| found.is_some()), [fits; 2], "{byte} at {at}");
            #[cfg(target_arch = "x86_64")]
            for kernel in kernels().into_iter().flatten().filter(|_| island == Island::Base) {
                assert_eq!(
                    (kernel.push)(&mut batch::Batch::default(), &text).is_some(),
                    fits,
                    "{byte} at {at}"
                );
            }
        }
        assert_eq!(back_ends(island, &tidy[1..]), [None; 2]);
    }
}
