//! Benchmarks against textbook programs. `scripts/bench` builds and runs them, and `docs/speed.md` has the method.

mod battle;
mod forms;
mod formula;
mod games;
mod maps;
mod race;
mod road;
mod textbook;
mod timing;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.first().map(String::as_str) {
        Some("textbook") => textbook::main(&args[1..]),
        Some("race") => race::race(),
        Some("threads") => race::threads(),
        Some("scale") => race::scale(),
        Some("road") => road::library(),
        Some("maps") => maps::arrays(),
        Some("battle") => battle::library(),
        Some("formula") => formula::search(),
        Some("forms") => {
            forms::road();
            forms::battle();
        }
        _ => {
            eprintln!("usage: niblick-bench race | threads | forms | scale | road | maps | battle | formula");
            std::process::exit(2);
        }
    }
}
