//! Rounds in text and in SVG.

use niblick_battle::{Battle, Rules};

use crate::{changed, classic};

#[test]
fn a_round_shows_health_blows_and_auras() {
    let expected = "\
Round 1        M   J+  S
               5  12   6
               1↓  3↓
           1↗  2↑  3↑  2↑
           5   7   5  10  15
           F   W   W+  K#  P
";
    assert_eq!(classic("MJS", "FWWKP").trace().next().unwrap().to_string(), expected);
}

#[test]
fn gaps_and_long_blows_show() {
    let battle = Battle::new(&changed("close_ranks=false reach=2 B.damage=5"), "BBB", "FFE").unwrap();
    let expected = "\
Round 2    B    B    B
           5    5    4
           5↘2  5↘   5↓
                     1↑
                     0
           ·    ·    E
";
    assert_eq!(battle.trace().nth(1).unwrap().to_string(), expected);
}

#[test]
fn a_wide_front_wraps_and_an_idle_wing_is_counted() {
    let text = format!("{:60}", classic("100M", "100W").trace().next().unwrap());
    assert!(text.lines().all(|line| line.chars().count() <= 60));
    assert_eq!((text.matches('M').count(), text.matches("2↑").count()), (100, 100));

    let text = classic("100000S", "E").trace().next().unwrap().to_string();
    assert_eq!(text.matches('S').count(), 15);
    assert!(text.contains("49992 more to the left, 49993 more to the right"), "{text}");
}

#[test]
fn a_picture_has_every_round_and_keeps_names_as_text() {
    let rules =
        Rules::from_toml(&Rules::CLASSIC_TOML.replace("Viking", "<b>&").replace("Jarl", r"<i>\u0007"))
            .unwrap();
    let svg = Battle::new(&rules, "J", "E").unwrap().svg();
    assert!(
        svg.contains("&lt;b&gt;&amp; victory after 10 rounds")
            && !svg.contains("<i>")
            && !svg.contains('\u{7}')
    );
    assert_eq!((svg.matches(">Round ").count(), svg.matches("marker-end").count()), (10, 20));
    assert_eq!(classic("J", "E").trace().next().unwrap().svg().matches("marker-end").count(), 2);
}

#[test]
fn a_picture_of_a_huge_battle_is_bounded_and_says_so() {
    let svg = classic("2000S", "500P E 500P").svg();
    assert!(
        svg.len() < 5 << 20 && svg.contains("Only the first 60 rounds") && svg.contains("more to the left")
    );
}
