//! `lightning -o`

use std::fs;

use niblick_lightning::{Bolt, Law};

use crate::support::niblick;

fn draw(name: &str, args: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    assert_eq!(
        niblick(&[&["lightning", "--seed", "1", "-o", path.to_str().unwrap()], args].concat(), "").ok(),
        ""
    );
    fs::read(path).unwrap()
}

/// Each frame's mean brightness from 0 to 255, and its time in seconds.
fn frames(gif: &[u8]) -> Vec<(f64, f64)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).unwrap();
    let mut shown = vec![0.0; usize::from(decoder.width()) * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (shown, pixel) in shown.iter_mut().zip(frame.buffer.chunks(4)).filter(|(_, pixel)| pixel[3] > 0) {
            *shown = pixel[..3].iter().map(|&part| f64::from(part)).sum::<f64>() / 3.0;
        }
        frames.push((shown.iter().sum::<f64>() / shown.len() as f64, f64::from(frame.delay) / 100.0));
    }
    frames
}

/// The sudden rises in brightness during one loop.
fn flashes(frames: &[(f64, f64)]) -> usize {
    frames
        .iter()
        .zip(frames.iter().cycle().skip(1))
        .filter(|(before, after)| after.0 > before.0 + 2.0)
        .count()
}

#[test]
fn the_svg_is_the_engines() {
    assert_eq!(draw("bolt.SVG", &["15"]), Bolt::new(15, Law::Classic, 1).unwrap().svg().as_bytes());
}

#[test]
fn a_drawn_seed_is_printed_and_gives_the_bolt_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bolt.svg");
    let run =
        |flags: &[&str]| niblick(&[&["lightning", "20", "-o", path.to_str().unwrap()], flags].concat(), "");
    let is_drawn =
        |seed| fs::read_to_string(&path).unwrap() == Bolt::new(20, Law::Classic, seed).unwrap().svg();
    let said = run(&[]).ok();
    assert!(is_drawn(said.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()), "{said}");
    assert!(is_drawn(run(&["--json"]).json()[0]["seed"].as_u64().unwrap()));
}

#[test]
fn a_tint_colours_the_picture_and_the_film() {
    let strongest = |rgba: &[u8]| {
        (0..3).max_by_key(|&channel| {
            rgba[channel..].iter().step_by(4).map(|&level| u64::from(level)).sum::<u64>()
        })
    };
    let png = resvg::tiny_skia::Pixmap::decode_png(&draw("bolt.png", &["15", "--tint", "green"])).unwrap();
    assert_eq!(strongest(png.data()), Some(1));

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let gif = draw("bolt.gif", &["15", "--tint", "red"]);
    assert_eq!(
        strongest(&options.read_info(&gif[..]).unwrap().read_next_frame().unwrap().unwrap().buffer),
        Some(0)
    );
}

#[test]
fn the_deepest_bolt_gives_a_png_of_the_usual_size_with_a_white_channel() {
    let picture = resvg::tiny_skia::Pixmap::decode_png(&draw("bolt.png", &["100000"])).unwrap();
    assert_eq!((picture.width(), picture.height()), (1200, 1200));
    assert!((130..1070).all(|y| (0..1200).any(|x| picture.pixel(x, y).unwrap().red() > 250)));
}

#[test]
fn a_gif_flashes_once_in_a_loop_of_seconds_or_never() {
    let strike = frames(&draw("bolt.gif", &["30"]));
    assert_eq!(flashes(&strike), 1);
    assert!(strike.iter().map(|frame| frame.1).sum::<f64>() > 3.0);

    let calm = frames(&draw("bolt.gif", &["30", "--no-flash"]));
    assert!(calm.len() > 20 && flashes(&calm) == 0);
}

#[test]
fn a_picture_that_cannot_be_written_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("taken.svg")).unwrap();
    for name in ["taken.svg", "missing/bolt.svg"] {
        let message =
            niblick(&["lightning", "5", "-o", folder.path().join(name).to_str().unwrap()], "").refused();
        assert!(message.contains("cannot write") && message.contains(name), "{message}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
