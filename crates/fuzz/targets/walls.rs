//! Files of battles, under the rules that stand before a `%`, if any.
#![no_main]

use niblick_battle::{Arena, Batch, Reader, Report, Rules, Side, plain};
use niblick_text::Lines;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let split = bytes.iter().position(|&byte| byte == b'%');
    let (rules, battles) = split.map_or((&[][..], bytes), |at| (&bytes[..at], &bytes[at + 1..]));
    let Ok(rules) = Rules::from_toml(&String::from_utf8_lossy(rules)) else { return };
    assert_eq!(Rules::from_toml(&rules.to_toml()).as_ref(), Ok(&rules));

    let mut reader = Reader::new(&rules);
    let mut lines = Lines::new(battles);
    let mut expected = Vec::new();
    while !lines.rest().is_empty() {
        let left = lines.rest().len();
        let before = reader.clone();
        expected.extend(reader.read(&mut lines).transpose());
        assert!(lines.rest().len() < left || reader != before, "the reader is stuck");
    }

    let mut reader = Reader::new(&rules);
    let mut lines = Lines::new(battles);
    let mut found = Vec::new();
    let mut arenas = [Arena::new(&rules), Arena::portable(&rules)];
    let mut batch = Batch::default();
    while !lines.rest().is_empty() {
        match reader.read_batch(&mut lines, &mut batch) {
            Ok(()) => found.extend(batch.battles(&rules).map(Ok)),
            Err(stop) => found.push(Err(stop)),
        }
        // Longer walls take too long, and so does the plain twin over more rounds.
        if batch.battles(&rules).all(|battle| Side::BOTH.iter().all(|&side| battle.wall(side).len() < 80)) {
            let reports: Vec<Report> = batch.battles(&rules).map(|battle| battle.fight()).collect();
            for (battle, report) in
                batch.battles(&rules).zip(&reports).filter(|(_, report)| report.rounds() < 500)
            {
                assert_eq!(*report, plain::fight(&battle));
            }
            for arena in &mut arenas {
                let mut expected = reports.iter();
                let same = |report: &Report| {
                    if expected.next() == Some(report) { Ok(()) } else { Err(report.clone()) }
                };
                assert_eq!(arena.batch_reports(&batch, same), Ok(()));
                assert!(arena.batch_outcomes(&batch).eq(reports.iter().map(Report::outcome)));
            }
        }
    }
    // A batch may also have met the end of the text, and found a list still open.
    assert_eq!(found[..expected.len().min(found.len())], expected);
    assert!(found[expected.len()..].iter().all(Result::is_err));
});
