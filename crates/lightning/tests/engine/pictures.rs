//! Branches, and the SVG made from them.

use niblick_lightning::{Bolt, Law, MAX_DEPTH, Phase};

#[test]
fn the_branches_are_the_bolt_and_the_first_reaches_the_ground() {
    for seed in 0..300 {
        let bolt = Bolt::new(1 + seed as usize % 70, Law::ALL[seed as usize % 3], seed).unwrap();
        let branches = bolt.branches();
        assert_eq!((branches[0].top(), branches[0].corners().len()), (0, bolt.depth() + 1));

        let mut rows = vec![vec![' '; bolt.width()]; bolt.depth()];
        for branch in &branches {
            for (row, pair) in rows[branch.top()..].iter_mut().zip(branch.corners().windows(2)) {
                let stroke = if pair[1] < pair[0] { '/' } else { '\\' };
                assert_eq!(std::mem::replace(&mut row[pair[0].min(pair[1])], stroke), ' ');
            }
        }
        assert!(rows.iter().map(|row| String::from_iter(row).trim_end().to_owned()).eq(bolt.rows()));
    }
}

#[test]
fn any_depth_gives_a_small_picture_with_the_bolt_inside() {
    for depth in [1, 2, 15, 200, 1000, MAX_DEPTH] {
        for &law in Law::ALL {
            let svg = Bolt::new(depth, law, 1).unwrap().svg();
            assert!(svg.len() < 100_000 && !svg.contains("NaN"), "{law} at depth {depth}");
            let channel = svg.split("-channel\" d=\"M").nth(1).unwrap().split(" Z").next().unwrap();
            assert!(channel.split(' ').all(|number| (0.0..640.0).contains(&number.parse::<f32>().unwrap())));
        }
    }
}

#[test]
fn only_the_animated_picture_moves_and_only_if_motion_is_welcome() {
    let bolt = Bolt::new(15, Law::Classic, 1).unwrap();
    assert_eq!(bolt.svg(), bolt.svg_at(Phase::Stroke));
    assert!(!bolt.svg().contains("animation") && !bolt.svg().contains("bolt-strike"));
    let animated = bolt.animated_svg();
    let (before, after) = animated.split_once("prefers-reduced-motion: no-preference").unwrap();
    assert!(!before.contains("animation") && after.contains("animation") && !after.contains("infinite"));
}

#[test]
fn two_bolts_in_one_page_share_no_names() {
    let ids = |seed| -> Vec<String> {
        let svg = Bolt::new(15, Law::Classic, seed).unwrap().svg();
        svg.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
    };
    assert!(!ids(1).is_empty() && ids(1).iter().all(|id| !ids(2).contains(id)));
}
