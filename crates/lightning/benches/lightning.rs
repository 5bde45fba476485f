//! Growing under each law, and checking, beside the plain twin. Answers are compared before they are timed.

use std::hint::black_box;
use std::io;
use std::time::Instant;

use niblick_lightning::{Bolts, Law, check, plain};

/// The best of seven runs, in nanoseconds for each of `count` things.
fn time<T>(count: u64, mut run: impl FnMut() -> T) -> f64 {
    let mut once = || {
        let start = Instant::now();
        black_box(run());
        start.elapsed().as_secs_f64()
    };
    (0..7).map(|_| once()).fold(f64::MAX, f64::min) * 1e9 / count as f64
}

/// Takes text as cheaply as possible, without the compiler knowing that nobody reads it.
struct Discard;

impl io::Write for Discard {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        Ok(black_box(text).len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn grow(depth: usize) {
    let count = 4_000_000 / depth as u64;
    let few = 20_000 / depth as u64;
    let mut classic = None;
    for &law in Law::ALL {
        let bolts = Bolts::new(depth, law, 1).unwrap();
        let twin = || (0..few).map(|number| plain::bolt(depth, law, 1, number) + "\n").collect::<Vec<_>>();
        let mut text = Vec::new();
        bolts.write_text(0..few, &mut text).unwrap();
        assert!(text == twin().join("\n").as_bytes());

        let tuned = time(count, || bolts.write_text(0..count, Discard));
        let plain = time(few, twin);
        let relative = tuned / *classic.get_or_insert(tuned);
        println!(
            "grow  {depth:>5} {law:<9}{tuned:>10.0}{plain:>11.0}{:>7.1}x   {relative:.2} of classic",
            plain / tuned
        );
    }
}

fn check_bolts(depth: usize) {
    let bolts = Bolts::new(depth, Law::Classic, 1).unwrap();
    let count = 50_000 / depth as u64;
    let texts: Vec<_> = (0..count).map(|number| bolts.get(number).to_string()).collect();
    let fractions = |text: &String| {
        let report = check(text).unwrap();
        [0, 1, 2].map(|law| report.probability(Law::ALL[law]).unwrap().fraction().unwrap())
    };
    let tuned = || texts.iter().map(fractions).collect::<Vec<_>>();
    let twin = || texts.iter().map(|text| plain::check(text).unwrap()).collect::<Vec<_>>();
    assert!(tuned() == twin());

    let tuned = time(count, tuned);
    let plain = time(count, twin);
    println!("check {depth:>5} all laws {tuned:>10.0}{plain:>11.0}{:>7.1}x", plain / tuned);
}

fn main() {
    println!("      depth law       ns a bolt plain twin   ratio");
    [15, 100, 1000].into_iter().for_each(grow);
    [15, 100, 1000].into_iter().for_each(check_bolts);
}
