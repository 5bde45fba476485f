//! Benchmarks against textbook programs. `scripts/bench` builds and runs them, and `docs/speed.md` has the method.

mod battle;
mod forms;
mod games;
mod maps;
mod race;
mod road;
mod textbook;

use std::time::Instant;

/// The shortest of some runs of each job, taken turn and turn about so that all meet the same noise.
fn fastest<const N: usize>(runs: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut seconds = [f64::INFINITY; N];
    for _ in 0..runs {
        for (job, best) in jobs.iter_mut().zip(&mut seconds) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    seconds
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.first().map(String::as_str) {
        Some("textbook") => textbook::main(&args[1..]),
        Some("race") => race::race(),
        Some("scale") => race::scale(),
        Some("road") => road::library(),
        Some("maps") => maps::arrays(),
        Some("battle") => battle::library(),
        Some("forms") => {
            forms::road();
            forms::battle();
        }
        _ => {
            eprintln!("usage: niblick-bench race | forms | scale | road | maps | battle");
            std::process::exit(2);
        }
    }
}
