//! The strike as a looping GIF, blended from the engine's pictures of its phases.
//!
//! The whole scene is lit in one hue, so a pixel is kept as its brightness alone. That is also its place in
//! the palette, which needs no search and no dithering.

use gif::{Encoder, Frame, Repeat};
use niblick_lightning::{Bolt, Phase, Tint};

use crate::picture;

/// The film's size, against the SVG's.
const SCALE: f32 = 0.75;

/// The levels of brightness. The place after them in the palette stands for "as in the frame before".
const LEVELS: usize = 128;
const UNCHANGED: u8 = LEVELS as u8;

const LEADER_STEPS: usize = 18;

type Picture = Vec<u8>;

/// A loop lasts about four seconds and flashes once, or not at all.
pub fn gif(bolt: &Bolt, tint: Tint, flash: bool) -> anyhow::Result<Vec<u8>> {
    let mut palette = Palette([[0; 4]; LEVELS + 1]);
    let mut shoot =
        |phase| anyhow::Ok(palette.index(picture::render(&bolt.tinted_svg(phase, tint), SCALE)?.data()));
    let night = shoot(Phase::Night)?;
    let leader = shoot(Phase::Leader)?;
    let stroke = shoot(Phase::Stroke)?;
    let afterglow = shoot(Phase::Afterglow)?;
    let side = night.len().isqrt();

    // Each frame with its time in hundredths of a second. Some viewers show only the first, so the loop
    // starts at its best.
    let mut frames = Vec::new();
    if flash {
        frames.push((stroke.clone(), 45));
        frames.extend(fade(&stroke, &afterglow, 5, 8));
    } else {
        frames.push((afterglow.clone(), 80));
    }
    frames.extend(fade(&afterglow, &night, 8, 9));
    frames.push((night.clone(), 70));
    frames.extend((1..=LEADER_STEPS).map(|step| (creep(&night, &leader, side, step), 6)));
    if !flash {
        frames.extend(fade(&leader, &afterglow, 8, 9));
    }
    encode(&frames, side as u16, &palette.colors())
}

/// Frames from just after `from` up to `to`.
fn fade(from: &[u8], to: &[u8], steps: u16, time: u16) -> impl Iterator<Item = (Picture, u16)> {
    (1..=steps).map(move |step| {
        let share = 1.0 - (1.0 - f32::from(step) / f32::from(steps)).powf(1.5);
        (from.iter().zip(to).map(|(&from, &to)| blend(from, to, share)).collect(), time)
    })
}

/// The leader part of the way down, brightest at its front.
fn creep(night: &[u8], leader: &[u8], side: usize, step: usize) -> Picture {
    let front = 0.1 + 0.82 * step as f32 / LEADER_STEPS as f32;
    let pixels = night.iter().zip(leader).enumerate().map(|(at, (&night, &leader))| {
        let behind = front - (at / side) as f32 / side as f32;
        blend(night, leader, if behind < 0.0 { 0.0 } else { (1.7 - 9.0 * behind).max(0.8) })
    });
    pixels.collect()
}

fn blend(from: u8, to: u8, share: f32) -> u8 {
    ((f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8).min(UNCHANGED - 1)
}

/// For each level, the sums of the red, green and blue of the pixels that have it, and their number.
struct Palette([[u32; 4]; LEVELS + 1]);

impl Palette {
    fn index(&mut self, rgba: &[u8]) -> Picture {
        let pixels = rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| {
            let pixel = [red, green, blue, 1].map(u32::from);
            let level = (pixel[0] + pixel[1] + pixel[2]) as usize * LEVELS / (3 * 256);
            self.0[level].iter_mut().zip(pixel).for_each(|(sum, part)| *sum += part);
            level as u8
        });
        pixels.collect()
    }

    /// The mean colour of each level. A level that no pixel has takes the colour of the one below.
    fn colors(&self) -> Vec<u8> {
        let colors = self.0.iter().scan([0; 3], |color, &[red, green, blue, count]| {
            if count > 0 {
                *color = [red, green, blue].map(|sum| (sum / count) as u8);
            }
            Some(*color)
        });
        colors.flatten().collect()
    }
}

fn encode(frames: &[(Picture, u16)], side: u16, palette: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut encoder = Encoder::new(Vec::new(), side, side, palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = &vec![UNCHANGED; frames[0].0.len()];
    for (picture, delay) in frames {
        let changes = picture.iter().zip(shown).map(|(&new, &old)| if new == old { UNCHANGED } else { new });
        let mut frame = Frame::from_indexed_pixels(side, side, changes.collect::<Vec<_>>(), Some(UNCHANGED));
        frame.delay = *delay;
        encoder.write_frame(&frame)?;
        shown = picture;
    }
    Ok(encoder.into_inner()?)
}
