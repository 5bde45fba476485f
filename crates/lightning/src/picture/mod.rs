//! A glowing bolt on a night sky, as SVG.
//!
//! The scene is one stack of layers (`scene.svg`). A [`Phase`] sets how strongly each layer shows, and the
//! animation (`strike.css`) moves between the phases.

mod scenery;
mod shape;
mod tint;

use self::shape::{SIDE, Shape};
pub use self::tint::Tint;
use crate::Bolt;

/// How far the glow reaches from the bolt. Blurring no more than that saves time and memory.
const GLOW: f32 = 80.0;

/// A moment of a strike. Blend the pictures of the phases to make a film of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The dark sky, with no bolt.
    Night,
    /// The faint leader has crept down every branch.
    Leader,
    /// The return stroke lights the main channel and the sky.
    Stroke,
    /// The sky is dark again and the branches are gone, but the channel still glows.
    Afterglow,
}

impl Bolt {
    /// The bolt on a night sky, 600 pixels square, with the main channel brighter than the branches.
    ///
    /// A deep bolt is widened, and loses the branches that are too short to see.
    pub fn svg(&self) -> String {
        self.svg_at(Phase::Stroke)
    }

    /// Like [`svg`](Self::svg), at another moment of the strike.
    pub fn svg_at(&self, phase: Phase) -> String {
        self.tinted_svg(phase, Tint::default())
    }

    /// Like [`svg_at`](Self::svg_at), in another colour.
    pub fn tinted_svg(&self, phase: Phase, tint: Tint) -> String {
        self.scene(phase, tint, false)
    }

    /// Like [`svg`](Self::svg), but a browser first plays the strike, once and with a single flash. It does
    /// not if the reader prefers reduced motion.
    pub fn animated_svg(&self) -> String {
        self.scene(Phase::Stroke, Tint::default(), true)
    }

    fn scene(&self, phase: Phase, tint: Tint, animated: bool) -> String {
        let shape = Shape::new(self);
        // Names are shared by all the pictures in a web page, so each bolt and tint has its own.
        let id = format!("bolt{:08x}", shape.fingerprint ^ tint as u32);
        let style = format!("<style>\n{}</style>\n", include_str!("strike.css"));
        let [flash, leader, branches, channel] = match phase {
            Phase::Night => ["0", "0", "0", "0"],
            Phase::Leader => ["0", "1", "0", "0"],
            Phase::Stroke => ["1", "0", "1", "1"],
            Phase::Afterglow => ["0", "0", "0", ".8"],
        };
        format!(
            include_str!("scene.svg"),
            id = id,
            class = if animated { "bolt bolt-strike" } else { "bolt" },
            style = if animated { &style } else { "" },
            depth = self.depth(),
            flash = flash,
            leader = leader,
            branches = branches,
            channel = channel,
            channel_path = shape.channel,
            branches_path = shape.branches,
            cloud_x = shape.cloud_x as i32,
            ground_x = shape.ground_x as i32,
            glow_x = (shape.left - GLOW) as i32,
            glow_width = (SIDE - 2.0 * (shape.left - GLOW)) as i32,
            weather = shape.fingerprint % 1000,
            rain = scenery::rain(shape.fingerprint),
            hills = scenery::hills(shape.fingerprint),
            forest = scenery::forest(shape.fingerprint, shape.ground_x),
            zenith = tint.shade(0x04050d),
            sky = tint.shade(0x090c1f),
            horizon = tint.shade(0x151936),
            cloud = tint.shade(0x23284a),
            air_inner = tint.shade(0x5c58d6),
            air_middle = tint.shade(0x413fa8),
            edge = tint.shade(0x34348c),
            light_inner = tint.shade(0xdcdaff),
            light_middle = tint.shade(0x9692f0),
            light_outer = tint.shade(0x5a58bd),
            drops = tint.shade(0xb4b6ff),
            land = tint.shade(0x090b1d),
            leader_line = tint.shade(0x8d8be6),
            branch_glow = tint.shade(0x7570ff),
            branch_fill = tint.shade(0xc6c4ff),
            branch_line = tint.shade(0xb0adff),
            far_glow = tint.shade(0x716bff),
            near_glow = tint.shade(0xb9b6ff),
            trees = tint.shade(0x020308),
        )
    }
}
