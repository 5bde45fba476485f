use crate::support::niblick;
use crate::{Desk, judge};

#[test]
fn the_listed_cases_are_the_judged_ones_with_the_engines_answers() {
    for (challenge, beyond) in [("road", &[][..]), ("battle", &[]), ("battle", &["--beyond"])] {
        let cases =
            niblick(&[&["cases", challenge, "--count", "30", "--seed", "1"], beyond].concat(), "").json();
        let all = |key| {
            cases
                .iter()
                .map(|case| case[key].as_str().unwrap().trim_end().to_owned() + "\n")
                .collect::<String>()
        };
        assert_eq!(cases.len(), 30);
        assert_eq!(niblick(&[challenge], all("input")).ok(), all("expected"));

        let desk = Desk::new();
        let answer = [
            "--",
            "bash",
            "-c",
            "tee -a \"$0\" | \"$1\" \"$2\"",
            &desk.path("seen"),
            env!("CARGO_BIN_EXE_niblick"),
            challenge,
        ];
        let report = judge(&[&[challenge, "--cases", "30", "--threads", "1"], beyond, &answer].concat());
        assert_eq!(report["verdict"], "pass");
        assert_eq!(desk.read("seen"), all("input"));
    }
}

#[test]
fn cases_are_written_as_pairs_of_files() {
    let desk = Desk::new();
    assert_eq!(niblick(&["cases", "battle", "--count", "6", "--out", &desk.path("new/test")], "").ok(), "");
    assert_eq!(std::fs::read_dir(desk.path("new/test")).unwrap().count(), 12);
    assert_eq!(
        [desk.read("new/test/0006.in"), desk.read("new/test/0006.ans")],
        ["J\nE\n", "Viking victory.\n"]
    );
}

#[test]
fn runs_without_a_seed_differ() {
    let cases = || niblick(&["cases", "road", "--count", "20"], "").ok();
    assert_ne!(cases(), cases());
}
