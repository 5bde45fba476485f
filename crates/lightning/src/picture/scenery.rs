//! Rain, hills and trees, as path data. Each bolt gets its own.

use super::shape::{SIDE, polygon};
use crate::random::Random;

pub(super) fn rain(seed: u32) -> String {
    let mut random = Random::new(seed.into(), 0);
    let mut drop = || {
        let (x, y) = (330.0 + random.within(330.0), 380.0 + random.within(230.0));
        let length = 4 + random.within(2.9) as i32;
        format!("M{} {}l-{length} {}", x as i32, y as i32, 6 * length)
    };
    (0..170).map(|_| drop()).collect()
}

pub(super) fn hills(seed: u32) -> String {
    let mut random = Random::new(seed.into(), 1);
    let mut height = 0.0;
    let mut slope = 0.0;
    skyline((0..=80).map(|step| {
        slope = 0.8 * slope - 0.03 * height + random.within(2.2);
        height += slope;
        (step as f32 * SIDE / 80.0, 552.0 + f32::min(height, 20.0))
    }))
}

/// Firs, which are low around the strike and tall toward the sides.
pub(super) fn forest(seed: u32, clearing: f32) -> String {
    let mut random = Random::new(seed.into(), 2);
    let mut path = skyline([(0.0, 596.0), (clearing, 580.0), (SIDE, 596.0)].into_iter());
    let mut x = 0.0;
    while x < SIDE {
        let away = ((x - clearing).abs() / 320.0).min(1.0);
        let height = (9.0 + 52.0 * away * away) * (1.0 + random.within(0.4));
        if away > 0.08 {
            path += &fir(x, 585.0 + 14.0 * away, height);
        }
        x += height * (0.33 + random.within(0.2));
    }
    path
}

fn fir(x: f32, foot: f32, height: f32) -> String {
    const OUTLINE: [(f32, f32); 8] = [
        (0.24, 0.0),
        (0.11, 0.28),
        (0.19, 0.26),
        (0.07, 0.52),
        (0.14, 0.5),
        (0.03, 0.76),
        (0.08, 0.74),
        (0.0, 1.0),
    ];
    let up = OUTLINE.iter().map(|&(out, up)| (-out, up));
    let down = OUTLINE.iter().rev().skip(1).copied();
    polygon(up.chain(down).map(|(out, up)| (x + out * height, foot - up * height)))
}

fn skyline(points: impl Iterator<Item = (f32, f32)>) -> String {
    polygon(points.chain([(SIDE, SIDE), (0.0, SIDE)]))
}
