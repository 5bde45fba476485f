//! Rules files, and changes to one figure.

use niblick_battle::sample::Sampler;
use niblick_battle::{Battle, Rules, Side};

use crate::{changed, shared_letters};

#[test]
fn a_key_left_out_keeps_its_classic_value() {
    assert_eq!(Rules::from_toml("").unwrap(), Rules::classic());
    assert_eq!(Rules::from_toml("reach = 0").unwrap(), changed("reach=0"));
    assert_eq!(Rules::from_toml("close_ranks = false").unwrap(), changed("close_ranks=false"));
    assert_eq!((shared_letters().reach(), shared_letters().close_ranks()), (1, true));
    assert_eq!(Battle::new(&shared_letters(), "AA", "A").unwrap().fight().verdict(), "cats victory.");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_or_pasted() {
    let plain = Rules::CLASSIC_TOML.replace("reach = 1", "reach = 2");
    let saved = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace(' ', "\u{a0}"),
        plain.to_lowercase(),
    ];
    for text in saved.into_iter().chain([format!("\u{feff}{plain}"), format!("```toml\n{plain}```\n")]) {
        let rules = Rules::from_toml(&text).unwrap();
        assert_eq!(rules.to_toml().to_lowercase(), changed("reach=2").to_toml().to_lowercase());
    }
}

#[test]
fn written_rules_read_back() {
    let mut sampler = Sampler::new(8);
    let odd_names =
        Rules::from_toml(&Rules::CLASSIC_TOML.replace("Jarl", r#"\"Jä\\rl\u001b\n\u00a0"#)).unwrap();
    for rules in (0..30).map(|_| sampler.full_rules(10_000)).chain([Rules::classic(), odd_names]) {
        assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules);
    }
}

#[test]
fn a_bad_file_gets_an_error_at_its_place() {
    // What to replace, with what, the text that the caret is under, and a part of the message.
    let faults = [
        ("reach = 1", "raech = 1", "raech", "unknown key `raech`"),
        ("reach = 1", "reach = 101", "101", "from 0 to 100"),
        ("reach = 1", "reach = -1", "-1", "from 0 to 100"),
        ("reach = 1", "reach = 1.5", "1.5", "a whole number"),
        ("reach = 1", "reach = 1\nreach = 2", "reach = 2", "duplicate"),
        ("close_ranks = true", "close_ranks = 'yes'", "'yes'", "`true` or `false`"),
        ("adjective = \"Saxon\"", "reach = 2", "reach = 2", "above the first `[[sides]]`"),
        ("health = 6", "helth = 6", "helth", "unknown key `helth`"),
        ("health = 6", "health = 0", "0, damage", "from 1 to 10000"),
        ("health = 6", "health = 99999999999999999999", "999", "from 1 to 10000"),
        ("health = 6, ", "", "{ letter = \"B\"", "the key `health`"),
        ("shield = 1", "shield = 10001", "10001", "from -10000 to 10000"),
        ("to = \"W\"", "to = \"WJ\"", "\"WJ\"", "`J` is not in the roster of the saxons"),
        ("from = \"P\"", "from = \"\"", "\"\", to", "cannot be empty"),
        ("letter = \"B\"", "letter = \"BB\"", "\"BB\"", "one letter from A to Z"),
        ("letter = \"B\"", "letter = 'J'", "'J'", "already has a unit"),
        ("\"saxons\"", "'vikings'", "'vikings'", "different names"),
        ("\"saxons\"", "'draw'", "'draw'", "an outcome"),
        ("\"saxons\"", "'stalemate'", "'stalemate'", "an outcome"),
        ("shield = 1 },\n]", "shield = 1 },\n]\n[[ sides ]]", "[[ sides ]]", "two sides, found 3"),
    ];
    for (good, bad, under_caret, message) in faults {
        let text = Rules::CLASSIC_TOML.replacen(good, bad, 1);
        let error = Rules::from_toml(&text).unwrap_err();
        let line = text.lines().nth(error.line() - 1).unwrap();
        assert!(
            line[error.column() - 1..].starts_with(under_caret) && error.message().contains(message),
            "{bad}: {error}"
        );
    }
    for text in [
        "sides = []",
        "sides = 1",
        "[[sides]]\nname='a'\nunits=[]\n[[sides]]",
        &format!("a = {}", "[".repeat(100_000)),
    ] {
        assert!(Rules::from_toml(text).is_err());
    }
}

#[test]
fn a_change_equals_the_same_change_to_the_file() {
    for (change, old, new) in [
        ("J.health=14", "Jarl\", health = 15", "Jarl\", health = 14"),
        ("p.DAMAGE=4", "health = 15, damage = 0", "health = 15, damage = 4"),
        ("Saxons.F.health=1", "health = 5", "health = 1"),
        ("saxons.auras.2.shield=3", "shield = 1", "shield = 3"),
        ("vikings.auras.1.damage=0", "\"JBCM\", damage = 1", "\"JBCM\", damage = 0"),
    ] {
        assert_eq!(changed(change), Rules::from_toml(&Rules::CLASSIC_TOML.replace(old, new)).unwrap());
    }
    let mut rules = shared_letters();
    rules.set(" big dogs.A.health = 7 ").unwrap();
    assert_eq!(Side::BOTH.map(|side| rules.roster(side).unit('A').unwrap().health()), [5, 7]);
}

#[test]
fn a_bad_change_says_why_and_changes_nothing() {
    for (change, message) in [
        ("reach", "`=`"),
        ("reach=101", "from 0 to 100"),
        ("reach=", "found nothing"),
        ("close_ranks=2", "`true` or `false`"),
        ("J.health=0", "from 1 to 10000"),
        ("J.speed=1", "unknown key `J.speed`"),
        ("X.health=1", "no unit `X`"),
        ("é.health=1", "no unit `é`"),
        ("saxons.J.health=1", "no unit `J`"),
        ("danes.J.health=1", "no side `danes`"),
        ("vikings.auras.2.damage=1", "no aura `2`"),
    ] {
        let mut rules = Rules::classic();
        let error = rules.set(change).unwrap_err();
        assert!(error.message().contains(message) && rules == Rules::classic(), "{change}: {error}");
    }
    assert!(
        shared_letters()
            .set("A.health=1")
            .unwrap_err()
            .message()
            .contains("`cats.A.health` or `big dogs.A.health`")
    );
}
