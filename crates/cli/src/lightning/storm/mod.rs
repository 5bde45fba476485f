//! `niblick lightning storm`
//!
//! [`weather`] says which strikes are in the air at a time, [`scene`] paints them with the clouds and the
//! rain, [`palette`] turns light into the terminal's colours, and [`canvas`] writes the cells that changed.

mod canvas;
mod palette;
mod scene;
mod weather;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::ensure;
use niblick_lightning::Tint;

use self::canvas::Canvas;
use self::palette::{Colors, Palette};
use self::scene::Scene;
use self::weather::Weather;
use super::chance::Chance;
use crate::common::{self, Common, Status};
use crate::screen::{Event, Screen};

const FRAME: Duration = Duration::from_millis(33);

/// Fill the terminal with rain and live strikes, until any key is pressed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = number_in(0.0..=1e9))]
    duration: Option<f64>,
    /// Never light the sky, and let each bolt brighten gently
    #[arg(long)]
    no_flash: bool,
    /// How fast the rain falls and the bolts grow and fade, from 0.1 to 10
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = number_in(0.1..=10.0))]
    speed: f64,
    /// The mean pause between strikes; it is never under half a second
    #[arg(long, value_name = "SECONDS", default_value_t = 2.0, value_parser = number_in(0.0..=3600.0))]
    interval: f64,
    /// The colour of the light
    #[arg(long, default_value = Tint::default().name(), value_parser = super::tint::parser())]
    tint: Tint,
    /// The colours that the terminal has [default: `true` if COLORTERM says so, else `16`]
    #[arg(long, value_enum, value_name = "COLORS")]
    palette: Option<Colors>,
    #[command(flatten)]
    chance: Chance,
}

const EXAMPLES: &str = "Examples:
  niblick lightning storm
  niblick lightning storm --tint amber --interval 0.5 --duration 10
  niblick lightning storm --no-flash --speed 0.5";

fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    ensure!(
        Screen::is_available(),
        "a storm needs a terminal; to print a bolt, use `niblick lightning DEPTH`"
    );
    let colors = if common.color() { args.palette.unwrap_or_else(Colors::detect) } else { Colors::None };
    let palette = Palette::new(colors, args.tint);
    let seed = common::seed(args.chance.seed)?;
    let mut weather = Weather::new(args.chance.law, seed, args.speed, args.interval, !args.no_flash);
    let duration = args.duration.map_or(Duration::MAX, Duration::from_secs_f64);

    let screen = Screen::take()?;
    let start = Instant::now();
    'window: loop {
        let mut canvas = Canvas::new(screen.size(), &palette);
        let scene = Scene::new(canvas.size(), seed);
        weather.resize(scene.air());
        loop {
            let now = start.elapsed();
            if now >= duration {
                return Ok(Status::Done);
            }
            weather.advance(now.as_secs_f64());
            scene.paint(&weather, &mut canvas);
            screen.draw(canvas.changes())?;
            match screen.wait(FRAME)? {
                Some(Event::Key(_)) => return Ok(Status::Done),
                Some(Event::Resize) => continue 'window,
                None => {}
            }
        }
    }
}
