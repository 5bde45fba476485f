//! The colour of a picture's light.

/// The colour of the light in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the colour of its name")]
pub enum Tint {
    #[default]
    Indigo,
    Violet,
    Cyan,
    Green,
    Amber,
    Red,
}

impl Tint {
    /// Every tint, the default first.
    pub const ALL: &[Tint] = &[Self::Indigo, Self::Violet, Self::Cyan, Self::Green, Self::Amber, Self::Red];

    /// The name in lower case, as on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Indigo => "indigo",
            Self::Violet => "violet",
            Self::Cyan => "cyan",
            Self::Green => "green",
            Self::Amber => "amber",
            Self::Red => "red",
        }
    }

    /// The light's red, green and blue.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Indigo => [122, 124, 255],
            Self::Violet => [196, 110, 255],
            Self::Cyan => [70, 190, 255],
            Self::Green => [70, 225, 130],
            Self::Amber => [255, 175, 70],
            Self::Red => [255, 85, 85],
        }
    }

    /// A colour `0xRRGGBB` of the indigo scene, turned round the colour wheel to this tint, as `#rrggbb`.
    pub(super) fn shade(self, indigo: u32) -> String {
        let [_, rgb @ ..] = indigo.to_be_bytes();
        let hue = hue(rgb) + (hue(self.rgb()) - hue(Self::Indigo.rgb()));
        let [low, high] = extremes(rgb);
        let [red, green, blue] = [5.0, 3.0, 1.0].map(|start| {
            let sector = (start + hue).rem_euclid(6.0);
            (high - (high - low) * sector.min(4.0 - sector).clamp(0.0, 1.0)).round() as u8
        });
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

fn extremes([red, green, blue]: [u8; 3]) -> [f32; 2] {
    [red.min(green).min(blue), red.max(green).max(blue)].map(f32::from)
}

/// The hue of a colour that is not grey, in sixths of a turn from red.
fn hue(rgb: [u8; 3]) -> f32 {
    let [low, high] = extremes(rgb);
    let top = rgb.iter().position(|&level| f32::from(level) == high).unwrap_or(0);
    2.0 * top as f32 + (f32::from(rgb[(top + 1) % 3]) - f32::from(rgb[(top + 2) % 3])) / (high - low)
}
