//! Files of battles, under the rules that stand before a `%`, if any.
#![no_main]

use niblick_battle::{Arena, Reader, Rules, Side, plain};
use niblick_text::Lines;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (rules, battles) = bytes.split_at(bytes.iter().position(|&byte| byte == b'%').unwrap_or(0));
    let Ok(rules) = Rules::from_toml(&String::from_utf8_lossy(rules)) else { return };
    assert_eq!(Rules::from_toml(&rules.to_toml()).as_ref(), Ok(&rules));

    let (mut reader, mut lines, mut arena) = (Reader::new(&rules), Lines::new(battles), Arena::new(&rules));
    while !lines.rest().is_empty() {
        let (left, mut tidy) = (lines.rest().len(), None);
        if lines.offset_in_line() == 0 {
            reader
                .clone()
                .fight_tidy(&mut lines.clone(), &mut arena, |outcome| _ = tidy.get_or_insert(outcome));
        }
        let battle = reader.read(&mut lines).ok().flatten();
        assert!(lines.rest().len() < left, "the reader is stuck");
        assert!(tidy.is_none() || tidy == battle.as_ref().map(|battle| battle.fight().outcome()));

        // The plain twin takes too long beyond this.
        let short = battle.filter(|battle| Side::BOTH.iter().all(|&side| battle.wall(side).len() < 80));
        if let Some((report, battle)) =
            short.map(|battle| (battle.fight(), battle)).filter(|(report, _)| report.rounds() < 500)
        {
            assert_eq!(report, plain::fight(&battle));
            assert_eq!(arena.outcomes(&[battle]), [report.outcome()]);
        }
    }
});
