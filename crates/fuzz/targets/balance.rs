//! What a designer types: a file of armies, and on each of its lines a change to the rules or a range to sweep.
#![no_main]

use niblick_battle::{Armies, Effort, Rules, Sweep};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let effort = Effort::default().budget(1);
    let shared = Rules::from_toml(include_str!("../../../examples/skirmish.toml")).unwrap();
    for (mut rules, walls) in [(Rules::classic(), ["J", "E"]), (shared, ["K", "O"])] {
        // Counts make long walls, whose battles take too long.
        let is_short = !text.contains(|c: char| c.is_ascii_digit());
        if let Some(armies) = Armies::read(&rules, text).ok().filter(|_| is_short)
            && let Ok(table) = armies.table(effort)
        {
            assert!(table.scores().iter().flatten().all(|score| (0.0..=1.0).contains(score)));
        }

        let mut ranges = text.lines();
        let first = Sweep::new(&rules, ranges.next().unwrap_or_default());
        if let Ok(sweep) = first.and_then(|sweep| ranges.try_fold(sweep, Sweep::and)) {
            assert!(sweep.odds(walls[0], walls[1], None, effort).unwrap().is_complete());
        }

        for change in text.lines() {
            let before = rules.clone();
            match rules.set(change) {
                Ok(()) => assert_eq!(Rules::from_toml(&rules.to_toml()).as_ref(), Ok(&rules)),
                Err(_) => assert_eq!(rules, before, "a refused change has changed the rules"),
            }
        }
    }
});
