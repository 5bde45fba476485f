//! A seed's bolts: the tuned paths against the plain twin, and bolts that must never change.

use niblick_lightning::{Bolt, Bolts, Law, MAX_DEPTH, plain};
use proptest::{prelude::*, test_runner::RngSeed};

fn text(bolts: &Bolts, numbers: std::ops::Range<u64>) -> String {
    let mut text = Vec::new();
    bolts.write_text(numbers, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_path_equals_the_plain_twin(
        depth in prop_oneof![1..=40usize, 28..=34usize, 41..400usize],
        law in prop::sample::select(Law::ALL),
        seed: u64,
        number in 1..u64::MAX,
    ) {
        let bolts = Bolts::new(depth, law, seed).unwrap();
        let (bolt, expected) = (bolts.get(number), plain::bolt(depth, law, seed, number));
        prop_assert_eq!(&bolt.to_string(), &expected);
        prop_assert_eq!(text(&bolts, number..number + 1), format!("\n{expected}\n"));
        prop_assert_eq!((bolt.depth(), Some(bolt.width())), (depth, expected.lines().map(str::len).max()));

        let mut json = Vec::new();
        bolts.write_json(number..number + 1, &mut json).unwrap();
        let rows = serde_json::json!({ "rows": expected.lines().collect::<Vec<_>>() });
        prop_assert_eq!(String::from_utf8(json).unwrap(), format!("{rows}\n"));
        prop_assert_eq!(serde_json::to_value(&bolt).unwrap(), rows);
        prop_assert_eq!(expected.parse::<Bolt>().unwrap(), bolt);
    }
}

#[test]
fn the_widest_shallow_bolts_are_printed_whole() {
    for &law in Law::ALL {
        let bolts = Bolts::new(31, law, 2).unwrap();
        let each: Vec<_> = (0..20_000).map(|number| bolts.get(number)).collect();
        assert!(each.iter().any(|bolt| bolt.width() > 28));
        assert!(
            text(&bolts, 0..20_000)
                == each.iter().map(|bolt| format!("{bolt}\n")).collect::<Vec<_>>().join("\n")
        );
    }
}

#[test]
fn ranges_join_up() {
    for depth in [15, 60] {
        let bolts = Bolts::new(depth, Law::Classic, 3).unwrap();
        assert!(
            text(&bolts, 0..2000)
                == [0..1, 1..1, 1..777, 777..2000].map(|range| text(&bolts, range)).concat()
        );
    }
}

#[test]
fn a_depth_out_of_range_names_the_limit() {
    for depth in [0, MAX_DEPTH + 1, usize::MAX] {
        assert!(Bolt::new(depth, Law::Classic, 0).unwrap_err().to_string().contains("100,000"));
    }
}

// The pinned values below come from a separate program that follows the manual. They may never change.

#[test]
fn the_first_bolts_of_seed_1_are_pinned() {
    for (law, expected) in [
        (Law::Classic, "   /\n  /\\\n / /\n/\\ \\\n /  \\\n/\\  /\n\\  /\n/ /\\"),
        (Law::Mirrored, "   /\n  /\\\n / /\n/ /\\\n /  \\\n/\\  /\n / /\n/ /\\"),
        (Law::Uniform, "   /\n  /\\\n / /\n/ /\\\n / /\\\n    /\n    \\\n     \\"),
    ] {
        assert_eq!(Bolt::new(8, law, 1).unwrap().to_string(), expected);
    }
}

#[test]
fn many_deep_and_wide_bolts_are_pinned() {
    let fnv1a = |text: String| {
        text.bytes()
            .fold(0xcbf29ce484222325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3))
    };
    for (depth, seed, numbers, expected) in [
        (15, 0, 0..1000, [0xc79e6f59ccb12493, 0xc7eacd48b1e84af5, 0xd1144f3923090b1b]),
        (31, 1, 0..300, [0xdb30a3fc3a374b11, 0x6179af3224578178, 0xdb90d782ef50c247]),
        (32, 1, 0..300, [0x11aa1ee34055a6d0, 0x6f9c993fae86a0c4, 0x058008885ef1949b]),
        (
            200,
            u64::MAX,
            u64::MAX - 50..u64::MAX,
            [0x0d6877bfbfa0895c, 0x1ff48b7ba62b56de, 0x0a5a6552214904d7],
        ),
        (10000, 2, 0..1, [0x146e104f448e835a, 0x2121f6fe2c8ab91f, 0x54058cce73bddfff]),
    ] {
        let hashes =
            Law::ALL.iter().map(|&law| fnv1a(text(&Bolts::new(depth, law, seed).unwrap(), numbers.clone())));
        assert_eq!(hashes.collect::<Vec<_>>(), expected, "depth {depth}");
    }
}
