//! The strikes in the air, and how bright each part of them is.

use niblick_lightning::{Bolt, Law};

/// The least time from one return stroke to the next leader, in real seconds at any speed. There is one
/// leader at a time, so no second holds more than two flashes.
const LEAST_PAUSE: f64 = 0.5;

/// At normal speed, the seconds that the leader takes to reach the ground, and that each part takes to fade.
const CREEP: f32 = 1.1;
const SKY_FADE: f32 = 0.55;
const BRANCH_FADE: f32 = 1.1;
const CHANNEL_FADE: f32 = 2.0;

/// How long a bolt takes to brighten when it may not flash, in real seconds.
const SWELL: f32 = 0.6;

/// The brightness of the leader behind its front.
const LEADER: f32 = 0.36;

const CANDIDATES: usize = 8;

pub struct Weather {
    law: Law,
    random: fastrand::Rng,
    speed: f64,
    interval: f64,
    flash: bool,
    /// The columns and rows that a bolt may take.
    air: (usize, usize),
    /// Real seconds.
    now: f64,
    next_leader: f64,
    strikes: Vec<Strike>,
}

pub struct Strike {
    /// Those of the main channel come first, one for each row.
    strokes: Vec<Stroke>,
    depth: usize,
    /// Seconds at normal speed since the return stroke, so negative while the leader creeps.
    age: f32,
    /// How far the return stroke has come on, from 0 to 1.
    swell: f32,
    flash: bool,
}

pub struct Stroke {
    pub column: usize,
    pub row: usize,
    pub glyph: u8,
    /// The strokes from here to the end of the branch.
    left: usize,
}

impl Weather {
    pub fn new(law: Law, seed: u64, speed: f64, interval: f64, flash: bool) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self {
            law,
            random,
            speed,
            interval,
            flash,
            air: (1, 1),
            now: 0.0,
            next_leader: 0.3,
            strikes: Vec::new(),
        }
    }

    /// Forgets the strikes, which no longer fit.
    pub fn resize(&mut self, air: (usize, usize)) {
        self.air = air;
        self.strikes.clear();
    }

    /// Moves on to `now`, in real seconds.
    pub fn advance(&mut self, now: f64) {
        let passed = now - std::mem::replace(&mut self.now, now);
        for strike in &mut self.strikes {
            let creeping = strike.age < 0.0;
            strike.advance(passed as f32, self.speed as f32);
            if creeping && strike.age >= 0.0 {
                let spare = (self.interval - LEAST_PAUSE).max(0.0);
                self.next_leader = now + LEAST_PAUSE + 2.0 * spare * self.random.f64();
            }
        }
        self.strikes.retain(|strike| strike.age < CHANNEL_FADE);
        if now >= self.next_leader && self.strikes.iter().all(|strike| strike.age >= 0.0) {
            let bolt = self.bolt();
            let spare = self.air.0.saturating_sub(bolt.width());
            self.strikes.push(Strike::new(
                &bolt,
                self.random.usize(spare / 12..=spare - spare / 12),
                self.flash,
            ));
        }
    }

    /// Most bolts are nearly bare, so the storm shows the most branched of a few.
    fn bolt(&mut self) -> Bolt {
        let bolts = (0..CANDIDATES).flat_map(|_| Bolt::new(self.air.1, self.law, self.random.u64(..)));
        let tips = |bolt: &Bolt| bolt.moves().map(|tips| tips.len()).sum::<usize>();
        bolts.max_by_key(tips).expect("a window's height is a depth")
    }

    /// Seconds at normal speed.
    pub fn time(&self) -> f64 {
        self.now * self.speed
    }

    pub fn strikes(&self) -> &[Strike] {
        &self.strikes
    }
}

impl Strike {
    fn new(bolt: &Bolt, margin: usize, flash: bool) -> Self {
        let mut strokes = Vec::new();
        for branch in bolt.branches() {
            strokes.extend(branch.corners().windows(2).enumerate().map(|(step, pair)| Stroke {
                column: margin + pair[0].min(pair[1]),
                row: branch.top() + step,
                glyph: if pair[1] < pair[0] { b'/' } else { b'\\' },
                left: branch.corners().len() - 1 - step,
            }));
        }
        Self { strokes, depth: bolt.depth(), age: -CREEP, swell: if flash { 1.0 } else { 0.0 }, flash }
    }

    fn advance(&mut self, seconds: f32, speed: f32) {
        if self.age < 0.0 {
            // However long the frame, the return stroke is seen at its brightest.
            self.age = (self.age + seconds * speed).min(0.0);
        } else if self.swell < 1.0 {
            self.swell = (self.swell + seconds / SWELL).min(1.0);
        } else {
            self.age += seconds * speed;
        }
    }

    pub fn channel(&self) -> &[Stroke] {
        &self.strokes[..self.depth]
    }

    /// How brightly it lights the sky, from 0 to 1.
    pub fn flash(&self) -> f32 {
        if self.flash && self.age >= 0.0 { self.left_of(SKY_FADE).powi(2) } else { 0.0 }
    }

    /// The strokes that show, with their brightness from 0 to 1.
    pub fn lit(&self) -> impl Iterator<Item = (&Stroke, f32)> {
        let lights =
            self.strokes.iter().enumerate().map(|(i, stroke)| (stroke, self.light(stroke, i < self.depth)));
        lights.filter(|&(_, light)| light > 0.04)
    }

    fn light(&self, stroke: &Stroke, on_channel: bool) -> f32 {
        if self.age < 0.0 {
            // A real leader comes down in steps.
            let progress = 1.0 + self.age / CREEP;
            let front = (progress + 0.018 * (progress * 44.0).sin()) * self.depth as f32;
            let behind = front - stroke.row as f32;
            return if behind < 0.0 { 0.0 } else { (0.7 - 0.1 * behind).max(LEADER) };
        }
        let lit = if on_channel {
            (1.25 * self.left_of(CHANNEL_FADE)).min(1.0)
        } else {
            // A branch is dimmer toward its tip, and so fades from there.
            let strength = 0.5 + 0.025 * stroke.left.min(8) as f32;
            strength - 0.7 * (1.0 - self.left_of(BRANCH_FADE))
        };
        LEADER + (lit - LEADER) * self.swell
    }

    /// The share of a fade that is still to come.
    fn left_of(&self, fade: f32) -> f32 {
        (1.0 - self.age / fade).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times in a minute's storm at which `light` starts to rise.
    fn rises(mut weather: Weather, resize_every: usize, light: impl Fn(&Strike) -> f32) -> Vec<f64> {
        let mut rises = Vec::new();
        let mut before = 0.0;
        let mut rising = false;
        for frame in 0..6000 {
            if frame % resize_every == 0 {
                weather.resize((80, 20));
            }
            weather.advance(frame as f64 / 100.0);
            let light: f32 = weather.strikes().iter().map(&light).sum();
            if light > before && !rising {
                rises.push(weather.now);
            }
            rising = light > before;
            before = light;
        }
        rises
    }

    #[test]
    fn no_second_holds_three_flashes_at_any_speed() {
        for speed in [0.1, 1.0, 3.0, 10.0] {
            for resize_every in [23, usize::MAX].into_iter().filter(|&every| speed == 10.0 || every > 23) {
                let flashes =
                    rises(Weather::new(Law::Classic, 1, speed, 0.0, true), resize_every, Strike::flash);
                assert!(flashes.len() >= 5, "at speed {speed}");
                assert!(flashes.windows(3).all(|three| three[2] - three[0] > 1.0), "at speed {speed}");
            }
        }
    }

    #[test]
    fn without_flashes_bolts_still_strike() {
        let weather = || Weather::new(Law::Classic, 1, 10.0, 0.0, false);
        assert_eq!(rises(weather(), usize::MAX, Strike::flash), [0.0; 0]);
        let brightest = |strike: &Strike| strike.lit().filter(|&(_, light)| light > 0.9).count() as f32;
        assert!(rises(weather(), usize::MAX, brightest).len() > 50);
    }

    #[test]
    fn the_leader_creeps_then_the_channel_outshines_and_outlasts_the_branches() {
        let mut strike = Strike::new(&"/\\\n /\n/\\".parse().unwrap(), 0, true);
        let mut lights_after = |seconds| {
            strike.advance(seconds, 1.0);
            strike.lit().map(|(_, light)| light).collect::<Vec<_>>()
        };
        assert_eq!([lights_after(0.1).len(), lights_after(0.4).len()], [2, 3]);
        let stroke = lights_after(CREEP);
        assert!(stroke[..3] == [1.0; 3] && stroke[3..].iter().all(|&light| light < 0.6) && stroke.len() == 5);
        assert_eq!([lights_after(BRANCH_FADE).len(), lights_after(CHANNEL_FADE).len()], [3, 0]);
    }
}
