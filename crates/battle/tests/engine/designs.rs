//! The rules that a game's designer adds, each worked out by hand, and the builder.

use niblick_battle::sample::Sampler;
use niblick_battle::{AuraBuilder, Battle, Fighter, Round, Rules, Side, SideBuilder, UnitBuilder};

const ROSTER: &str = r#"
units = [
    { letter = "K", name = "Knight", health = 20, damage = 3, cost = 4, armor = 2 },
    { letter = "A", name = "Archer", health = 9, damage = 3, cost = 2, reach = 3 },
    { letter = "P", name = "Pike man", health = 9, damage = 1 },
    { letter = "E", name = "Ape", health = 9, damage = 0 },
]
auras = [{ from = "E", to = "AE", radius = 2 }]
"#;

fn roster(changes: &str) -> Rules {
    let mut rules = Rules::from_toml(ROSTER).unwrap();
    changes.split_whitespace().for_each(|change| rules.set(change).unwrap());
    rules
}

fn first_round(changes: &str, red: &str, blue: &str) -> Round {
    Battle::new(&roster(changes), red, blue).unwrap().trace().next().unwrap()
}

fn each<T>(round: &Round, side: Side, figure: fn(&Fighter) -> T) -> Vec<T> {
    round.wall(side).iter().map(figure).collect()
}

#[test]
fn armor_comes_off_each_blow_before_the_shield() {
    let round = first_round("", "APA", "K");
    assert_eq!(each(&round, Side::First, Fighter::damage), [1, 0, 1]);
    assert_eq!(each(&round, Side::First, Fighter::blocked), [2, 1, 2]);
    assert_eq!(each(&round, Side::Second, Fighter::lost), [2]);
    let shielded = first_round("A.armor=2 auras.1.shield=1", "AAAA", "AE");
    assert_eq!(each(&shielded, Side::Second, Fighter::lost), [1, 6]);
}

#[test]
fn a_units_reach_replaces_that_of_the_rules() {
    let targets =
        |changes| each(&first_round(changes, "AAPPPPPPA", "E"), Side::First, |him| him.target().is_some());
    assert_eq!(targets(""), [false, true, false, true, true, true, false, false, false]);
    assert_eq!(targets("reach=2 A.reach=0"), [false, false, true, true, true, true, true, false, false]);
}

#[test]
fn an_aura_covers_its_radius_and_gaps_count() {
    let round = first_round("auras.1.damage=2", "AAAEPA", "P");
    assert_eq!(each(&round, Side::First, Fighter::bonus), [0, 2, 2, 0, 0, 2]);
    let rules = roster("auras.1.damage=2 close_ranks=false P.health=1 K.armor=0 K.damage=1");
    let second = Battle::new(&rules, "APPEPA", "KKKKKK").unwrap().trace().nth(1).unwrap();
    assert_eq!(each(&second, Side::First, Fighter::bonus), [0, 0, 0, 0, 0, 2]);
}

#[test]
fn negative_auras_heal_nobody_and_hurt_only_those_who_are_hit() {
    let round = first_round("auras.1.damage=-5 auras.1.shield=-2", "AEA", "PEE");
    assert_eq!(each(&round, Side::First, Fighter::damage), [0, 0, 0]);
    assert_eq!(each(&round, Side::First, Fighter::lost), [3, 0, 0]);
    let archer = round.wall(Side::First)[0];
    assert_eq!((archer.bonus(), archer.shield()), (-5, -2));
    let json = serde_json::to_value(archer).unwrap();
    assert_eq!((&json["bonus"], &json["shield"]), (&(-5).into(), &(-2).into()));
}

#[test]
fn drawings_mark_armor_and_negative_auras() {
    for (change, mark, key) in [("damage", "A-", "an aura weakens"), ("shield", "A!", "an aura exposes")] {
        let battle = Battle::new(&roster(&format!("auras.1.{change}=-1")), "AEP", "PPK").unwrap();
        let text = battle.trace().next().unwrap().to_string();
        assert!(text.contains(mark) && text.contains("20]") && text.contains("0↓"), "{text}");
        assert!(battle.rules().extra_marks().concat().contains(key) && battle.svg().contains(key));
        assert!(battle.svg().contains("K Knight 20/3, armor 2") && battle.svg().contains("9/3, reach 3"));
    }
}

#[test]
fn one_roster_serves_both_sides() {
    let health = |changes| Side::BOTH.map(|side| roster(changes).roster(side).unit('K').unwrap().health());
    assert_eq!(health("K.health=25"), [25, 25]);
    assert_eq!(health("blue.knight.health=7"), [20, 7]);
    assert_eq!(health("blue.K.cost=7 K.health=9"), [9, 9]);
    for rules in [roster(""), roster("red.K.armor=0")] {
        assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap(), rules);
    }
    for sides in ["sides = ['us', 'them']", "[[sides]]\nname = 'us'\n[[sides]]\nname = 'them'"] {
        let rules = Rules::from_toml(&format!("{ROSTER}{sides}")).unwrap();
        assert_eq!(Battle::new(&rules, "P", "K").unwrap().fight().verdict(), "them victory.");
    }
}

#[test]
fn a_bad_roster_gets_an_error_at_its_place() {
    let own =
        "[[sides]]\nname = 'a'\nunits = [{ letter = 'A', health = 1, damage = 1 }]\n[[sides]]\nname = 'b'";
    for (text, line, message) in [
        (ROSTER.replace("cost = 2", "cost = 0"), 4, "from 1 to 10000 for `cost`"),
        (ROSTER.replace("radius = 2", "radius = 0"), 8, "from 1 to 100 for `radius`"),
        (ROSTER.replace("armor = 2", "armor = -1"), 3, "from 0 to 10000 for `armor`"),
        (ROSTER.replace("\"AE\"", "\"AX\""), 8, "`X` is not in the roster of both sides"),
        (format!("{ROSTER}{own}"), 11, "no `units` of its own"),
        (own.into(), 4, "at least one unit"),
        ("\nunits = []".into(), 2, "at least one unit"),
        ("\nauras = [{ from = 'J', to = 'J' }]".into(), 2, "need `units`"),
    ] {
        let error = Rules::from_toml(&text).unwrap_err();
        assert!(error.line() == line && error.message().contains(message), "{error}");
    }
}

#[test]
fn a_wall_may_list_units_by_name() {
    let rules = roster("");
    for (text, wall) in [
        ("Knight, 2 Archer", "KAA"),
        ("[knight, 2 archers, PIKE MAN,]", "KAAP"),
        (r#"["Knight", "2 Pike man", "a"]"#, "KPPA"),
        ("\"Knight, 2A\"", "KAA"),
        ("Ape", "E"),
        ("1 Ape", "E"),
        ("Ape, Knight", "EK"),
    ] {
        assert_eq!(rules.wall(Side::First, text).as_deref(), Ok(wall), "{text}");
    }
    let twins = Rules::from_toml(&ROSTER.replace("Ape", "Archer")).unwrap();
    assert_eq!(twins.wall(Side::First, "Knight, E").unwrap(), "KE");
    for (rules, text, column, message) in [
        (
            &rules,
            "Knight, 2 Archr",
            11,
            "`Archr` is not in the roster of the red: expected Knight (K), Archer (A)",
        ),
        (&rules, "Knigt", 1, "`Knigt` is not in the roster"),
        (&rules, "Knight, Peak", 9, "`Peak` is not in the roster"),
        (&rules, "Knight,, Ape", 8, "expected the name of a unit"),
        (&rules, "0 Knight", 1, "at least 1"),
        (&rules, "Knight, 100000 Archer", 9, "the limit is 100,000"),
        (&twins, "Knight, Archer", 9, "`A` or `E`"),
        (&Rules::classic(), "Jarl, Earl", 7, "the other side's roster"),
    ] {
        let error = rules.wall(Side::First, text).unwrap_err();
        assert!(error.column() == column && error.message().contains(message), "{text}: {error}");
    }
}

#[test]
fn the_builder_makes_what_a_file_does() {
    let built = Rules::builder()
        .unit(UnitBuilder::new('K', 20, 3).name("Knight").cost(4).armor(2))
        .unit(UnitBuilder::new('a', 9, 3).name("Archer").cost(2).reach(3))
        .unit(UnitBuilder::new('P', 9, 1).name("Pike man"))
        .unit(UnitBuilder::new('E', 9, 0).name("Ape"))
        .aura(AuraBuilder::new("E", "EA").radius(2).shield(-1));
    assert_eq!(built.close_ranks(false).build().unwrap(), roster("close_ranks=false auras.1.shield=-1"));
    assert_eq!(Rules::builder().build().unwrap(), Rules::classic());

    let side = |name, health| SideBuilder::new(name).unit(UnitBuilder::new('A', health, 1));
    let refusal = Rules::builder().sides(side("a", 1), side("b", 70_000)).build().unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "sides[1].units[0].health: expected a whole number from 1 to 10000 for `health`, found `70000`"
    );
}

#[test]
fn a_seed_keeps_its_rules() {
    let mut sampler = Sampler::new(1);
    let text: String = (0..50).map(|_| sampler.rules(30).to_toml()).collect();
    let digest = text.bytes().fold(0_u64, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(digest, 3_624_109_597_377_534_754);
}
