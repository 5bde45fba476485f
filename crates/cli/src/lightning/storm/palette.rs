//! Light, from 0 to 1, in the colours that the terminal has.

use anstyle::{AnsiColor, Color, RgbColor, Style};
use niblick_lightning::Tint;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum Colors {
    True,
    #[value(name = "16")]
    Sixteen,
    /// Chosen by `--color never` or NO_COLOR.
    #[value(skip)]
    None,
}

impl Colors {
    pub fn detect() -> Self {
        let says_so =
            std::env::var_os("COLORTERM").is_some_and(|value| value == "truecolor" || value == "24bit");
        if says_so { Self::True } else { Self::Sixteen }
    }
}

/// The nearest of the sixteen colours.
fn ansi(tint: Tint) -> AnsiColor {
    match tint {
        Tint::Violet => AnsiColor::Magenta,
        Tint::Cyan => AnsiColor::Cyan,
        Tint::Green => AnsiColor::Green,
        Tint::Amber => AnsiColor::Yellow,
        Tint::Red => AnsiColor::Red,
        _ => AnsiColor::Blue,
    }
}

/// The escape sequences for characters and for the sky behind them, each from dark to bright in even steps.
pub struct Palette {
    pub inks: Vec<String>,
    pub skies: Vec<String>,
}

impl Palette {
    pub fn new(colors: Colors, tint: Tint) -> Self {
        let (rgb, ansi) = (tint.rgb().map(f32::from), ansi(tint));
        let ink = |color: Color| Style::new().fg_color(Some(color));
        let sky = |color: Color| Style::new().bg_color(Some(color));
        let (inks, skies): (Vec<Style>, Vec<Style>) = match colors {
            Colors::True => (
                steps(32).map(|light| (ink(glow(rgb, light)), light)).map(bold_if_bright).collect(),
                steps(64).map(|light| sky(glow(rgb, 0.62 * light))).collect(),
            ),
            Colors::Sixteen => {
                let grey = AnsiColor::BrightBlack;
                let bright = ansi.bright(true);
                let inks = [grey, ansi, bright, bright, AnsiColor::BrightWhite];
                let inks = inks.map(|color| ink(color.into())).into_iter().zip(steps(5));
                (inks.map(bold_if_bright).collect(), vec![sky(AnsiColor::Black.into())])
            }
            Colors::None => (
                vec![Style::new().dimmed(), Style::new(), Style::new(), Style::new().bold()],
                vec![Style::new()],
            ),
        };
        // Each ink starts by switching off bold and dim, which the one before may have left on.
        let inks = inks.iter().map(|style| format!("\x1b[22m{style}")).collect();
        Self { inks, skies: skies.iter().map(Style::to_string).collect() }
    }

    /// Whether the sky has shades enough to show clouds. If not, they are drawn in characters.
    pub fn shades_clouds(&self) -> bool {
        self.skies.len() > 1
    }
}

/// Which of a palette's steps shows this much light.
pub fn step(steps: &[String], light: f32) -> u8 {
    ((light * steps.len() as f32) as u8).min(steps.len() as u8 - 1)
}

fn steps(count: u8) -> impl Iterator<Item = f32> {
    (0..count).map(move |step| f32::from(step) / f32::from(count - 1))
}

fn bold_if_bright((style, light): (Style, f32)) -> Style {
    if light > 0.8 { style.bold() } else { style }
}

/// From the night, through the tint, to white.
fn glow(tint: [f32; 3], light: f32) -> Color {
    const NIGHT: [f32; 3] = [6.0, 7.0, 16.0];
    let (from, to, share) =
        if light < 0.5 { (NIGHT, tint, 2.0 * light) } else { (tint, [255.0; 3], 2.0 * light - 1.0) };
    let [red, green, blue] = std::array::from_fn(|i| (from[i] + (to[i] - from[i]) * share) as u8);
    RgbColor(red, green, blue).into()
}
