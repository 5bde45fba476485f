//! The battle library's two paths beside the textbook program, by the length of the walls.

use niblick_battle::sample::Sampler;
use niblick_battle::{Arena, Battle, Rules};

use crate::textbook;
use crate::timing::fastest;

pub fn library() {
    let rules = Rules::classic();
    let mut sampler = Sampler::new(1);
    println!("ns a battle  textbook         portable            tuned");
    row("1 to 25", &(0..50_000).map(|_| sampler.battle(&rules)).collect::<Vec<_>>());
    for length in [64, 65, 128, 255, 256] {
        row(
            &length.to_string(),
            &(0..2000).map(|_| sampler.battle_of(&rules, length, length)).collect::<Vec<_>>(),
        );
    }
}

fn row(name: &str, battles: &[Battle]) {
    let rules = battles[0].rules();
    let text: String = battles.iter().map(|battle| format!("{battle}\n")).collect();
    let mut expected = Vec::new();
    textbook::battle(&text, &mut expected);
    let [mut portable, mut tuned] = [Arena::portable(rules), Arena::new(rules)];
    for arena in [&mut portable, &mut tuned] {
        let verdicts = arena.outcomes(battles).into_iter().flat_map(|outcome| [rules.verdict(outcome), "\n"]);
        assert!(verdicts.collect::<String>().as_bytes() == expected, "{name}: the answers differ");
    }
    let [textbook, portable, tuned] = fastest(
        7,
        [
            &mut || textbook::battle(&text, &mut expected.as_mut_slice()),
            &mut || drop(portable.outcomes(battles)),
            &mut || drop(tuned.outcomes(battles)),
        ],
    )
    .map(|seconds| seconds / battles.len() as f64 * 1e9);
    println!(
        "{name:11} {textbook:9.0} {portable:9.0} {:5.1}x {tuned:9.0} {:5.1}x",
        textbook / portable,
        textbook / tuned
    );
}
