//! Each operation of this processor's vectors against its definition.

use std::array::from_fn;
use std::io::{self, Write};

use super::*;

/// The result of an operation on each half, byte by byte.
fn by_byte(byte: impl Fn(usize, usize) -> u8) -> Bytes {
    Bytes(from_fn(|half| from_fn(|place| byte(half, place))))
}

fn by_word(word: impl Fn(usize, usize) -> u16) -> Bytes {
    by_byte(|half, place| word(half, place / 2).to_le_bytes()[place % 2])
}

struct Check(Bytes, Bytes);

impl Job for Check {
    fn run<V: Vector>(self) {
        let (x, y) = (V::load(&self.0), V::from_halves(&self.1.0[0], &self.1.0[1]));
        let Check(Bytes(a), Bytes(b)) = self;
        let bytes = |each: fn(u8, u8) -> u8| by_byte(|half, place| each(a[half][place], b[half][place]));
        let word = |of: [[u8; 16]; 2], half: usize, at: usize| u16::from_le_bytes(of[half].as_chunks().0[at]);
        let words =
            |each: fn(u16, u16) -> u16| by_word(|half, at| each(word(a, half, at), word(b, half, at)));
        let products =
            |from: usize| by_word(|half, at| u16::from(a[half][from + at]) * u16::from(b[half][from + at]));
        let eights =
            |from: [usize; 2]| by_byte(|half, place| [a, b][place / 8][half][from[place / 8] + place % 8]);
        let picked =
            |mask: u8| by_byte(|half, place| *a[half].get(usize::from(b[half][place] & mask)).unwrap_or(&0));
        let in_eight =
            |half: usize, place: usize, other: usize| if other / 8 == place / 8 { a[half][other] } else { 0 };
        let least = |of| (0..16).map(|at| word(of, at / 8, at % 8) >> 8).min().unwrap();
        let quarter = |index: usize| u64::from_le_bytes(a.as_flattened().as_chunks().0[index]);
        let checks = [
            (x.add(y), bytes(u8::wrapping_add)),
            (x.sub(y), bytes(u8::wrapping_sub)),
            (x.saturating_add(y), bytes(u8::saturating_add)),
            (x.saturating_sub(y), bytes(u8::saturating_sub)),
            (x.min(y), bytes(u8::min)),
            (x.and(y), bytes(|a, b| a & b)),
            (x.and_not(y), bytes(|a, b| a & !b)),
            (x.or(y), bytes(|a, b| a | b)),
            (x.equal(y), bytes(|a, b| 255 * u8::from(a == b))),
            (x.greater(y), bytes(|a, b| 255 * u8::from(a as i8 > b as i8))),
            (x.min_words(y), words(u16::min)),
            (x.multiply_words(y), words(u16::wrapping_mul)),
            (x.multiply_first(y), products(0)),
            (x.multiply_second(y), products(8)),
            (x.shuffle(y.and(V::splat(0x8f))), picked(0x8f)),
            (x.pick(y), picked(0xff)),
            (x.left_neighbors(y), by_byte(|half, place| [b[half], a[half]].as_flattened()[place + 15])),
            (x.right_neighbors(y), by_byte(|half, place| [a[half], b[half]].as_flattened()[place + 1])),
            (
                x.neighbors_in_eights(),
                by_byte(|half, place| {
                    in_eight(half, place, place.wrapping_sub(1)) | in_eight(half, place, place + 1)
                }),
            ),
            (x.first_eights(y), eights([0, 0])),
            (x.second_eights(y), eights([8, 8])),
            (x.own_eights(y), eights([0, 8])),
            (x.swap(), Bytes([a[1], a[0]])),
            (x.least(), by_word(|_, _| least(a))),
            (x.least_of_each(y), by_word(|_, at| least([a, b][at / 4]))),
            (V::splat_halves([a[0][0], a[1][0]]), by_byte(|half, _| a[half][0])),
            (V::from_eights([0, 1, 2, 3].map(quarter).each_ref()), Bytes(a)),
        ];
        for (index, (found, expected)) in checks.into_iter().enumerate() {
            assert_eq!(found.store(), expected, "check {index} on {a:?} and {b:?}");
        }
        let keep = [quarter(0) as u32, quarter(2) as u32];
        if let Some([near, far]) = V::compress([x, y], keep) {
            let kept = |half: usize, index: usize| {
                let row = [a[half], b[half]].into_iter().flatten().enumerate();
                row.filter(|(at, _)| keep[half] >> at & 1 == 1).nth(index).map_or(0, |(_, byte)| byte)
            };
            assert_eq!(
                [near.store(), far.store()],
                [0, 16].map(|from| by_byte(|half, place| kept(half, from + place)))
            );
        }
        assert_eq!(x.sums(), a.map(|half| half.iter().map(|&byte| u32::from(byte)).sum::<u32>()));
        assert_eq!(
            x.equal(y).bits(),
            (0..32).map(|at| u32::from(a[at / 16][at % 16] == b[at / 16][at % 16]) << at).sum::<u32>()
        );
    }
}

#[test]
fn every_operation_matches_its_definition() {
    if Isa::detect().is_none() {
        // The test runner would hide what `eprintln!` prints.
        return writeln!(
            io::stderr(),
            "warning: without vector instructions, only the portable path is tested"
        )
        .unwrap();
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for most in [3, 20, 255].repeat(300) {
        let [a, b] = from_fn(|_| Bytes(from_fn(|_| from_fn(|_| rng.u8(..=most)))));
        Isa::all().for_each(|isa| isa.run(Check(a, b)));
    }
}
