//! Clouds, rain, ground and bolts, painted as light on cells.

use super::canvas::Canvas;
use super::weather::{Strike, Weather};

/// One drop for this many cells.
const CELLS_A_DROP: usize = 36;

/// Nothing but a main channel is brighter than this.
const BACKDROP: f32 = 0.7;

pub struct Scene {
    width: usize,
    /// The row at which bolts leave the cloud, and the row of the ground.
    ceiling: usize,
    ground: usize,
    /// How thick the cloud is in each cell of the top rows, from 0 to 1.
    clouds: Vec<f32>,
    seed: u64,
}

impl Scene {
    pub fn new((width, height): (usize, usize), seed: u64) -> Self {
        let cloud_rows = height / 4;
        let cloud = |cell: usize| {
            let (x, y) = ((cell % width) as f32, (cell / width) as f32);
            let billows = 0.65 * noise(seed, x / 19.0, y / 3.2) + 0.35 * noise(!seed, x / 6.0, y / 1.3);
            (1.3 * billows + 0.2 - 1.25 * y / cloud_rows as f32).clamp(0.0, 1.0)
        };
        Self {
            width,
            ceiling: height / 12,
            ground: height - 1,
            clouds: (0..width * cloud_rows).map(cloud).collect(),
            seed,
        }
    }

    /// The columns and rows that a bolt may take.
    pub fn air(&self) -> (usize, usize) {
        (self.width, self.ground + 1 - self.ceiling)
    }

    pub fn paint(&self, weather: &Weather, canvas: &mut Canvas) {
        let flashes: Vec<_> = weather.strikes().iter().filter(|strike| strike.flash() > 0.0).collect();
        let light = |x, y| flashes.iter().map(|strike| self.light(strike, x, y)).sum::<f32>();
        canvas.clear();
        let rows = if flashes.is_empty() { self.clouds.len() / self.width } else { self.ground + 1 };
        for (x, y) in (0..rows).flat_map(|y| (0..self.width).map(move |x| (x, y))) {
            let cloud = self.clouds.get(y * self.width + x).copied().unwrap_or(0.0);
            let light = light(x, y);
            canvas.sky(x, y, 0.17 * cloud + light * (0.55 + 0.4 * cloud));
            canvas.cloud(x, y, cloud, (0.12 + 1.2 * light).min(BACKDROP));
        }
        for x in 0..self.width {
            let tuft = b"___________.,.,"[(hash(self.seed, x as u64, u64::MAX) % 15) as usize];
            canvas.put(x, self.ground, tuft, (0.19 + 1.2 * light(x, self.ground)).min(BACKDROP));
        }
        self.rain(weather.time(), canvas, light);
        for (stroke, light) in weather.strikes().iter().flat_map(Strike::lit) {
            canvas.put(stroke.column, self.ceiling + stroke.row, stroke.glyph, light);
        }
    }

    /// The light that a strike throws on a cell: a halo on the channel, a glow in the cloud, and a little on all.
    fn light(&self, strike: &Strike, x: usize, y: usize) -> f32 {
        let channel = strike.channel();
        let row = y.saturating_sub(self.ceiling).min(channel.len() - 1);
        // A cell is about twice as high as it is wide.
        let distance = |row: usize| {
            let (dx, dy) =
                (x.abs_diff(channel[row].column) as f32, 2.0 * y.abs_diff(self.ceiling + row) as f32);
            dx * dx + dy * dy
        };
        let glow = |row: usize, radius: f32| 1.0 / (1.0 + distance(row) / (radius * radius));
        strike.flash() * (0.08 + 0.3 * glow(row, 2.5) + 0.16 * glow(row, 16.0) + 0.42 * glow(0, 22.0))
    }

    /// Each drop falls again and again at its own speed, each time in a new column.
    fn rain(&self, time: f64, canvas: &mut Canvas, light: impl Fn(usize, usize) -> f32) {
        let top = 2 * self.ceiling;
        let splash = 2;
        let height = (self.ground - top + splash) as f64;
        for drop in 0..(self.width * self.ground).div_ceil(CELLS_A_DROP) as u64 {
            let nearness = unit(hash(self.seed, drop, 0));
            let fallen =
                time * f64::from(13.0 + 19.0 * nearness) / height + f64::from(unit(hash(self.seed, drop, 1)));
            let x = (hash(!self.seed, drop, fallen as u64) % self.width as u64) as usize;
            let y = (top + (fallen.fract() * height) as usize).min(self.ground);
            let glyph = match nearness {
                _ if y == self.ground => b'.',
                0.75.. => b'|',
                0.4.. => b':',
                _ => b'\'',
            };
            canvas.put(x, y, glyph, (0.11 + 0.13 * nearness + 0.6 * light(x, y)).min(BACKDROP));
        }
    }
}

fn hash(seed: u64, a: u64, b: u64) -> u64 {
    [a, b].iter().fold(seed, |hash, part| {
        fastrand::Rng::with_seed(hash ^ part.wrapping_mul(0x9E37_79B9_7F4A_7C15)).u64(..)
    })
}

fn unit(hash: u64) -> f32 {
    hash as f32 / u64::MAX as f32
}

/// Random heights at whole coordinates, with smooth slopes between them.
fn noise(seed: u64, x: f32, y: f32) -> f32 {
    let between = |from: f32, to: f32, share: f32| from + (to - from) * share * share * (3.0 - 2.0 * share);
    let at = |right: u64, down: u64| unit(hash(seed, x as u64 + right, y as u64 + down));
    between(between(at(0, 0), at(1, 0), x.fract()), between(at(0, 1), at(1, 1), x.fract()), y.fract())
}
