//! The tips for a mistyped or missing command, of any puzzle.

use crate::support::niblick;

fn error(line: &str) -> String {
    niblick(&line.split(' ').collect::<Vec<_>>(), "").refused()
}

#[test]
fn a_mistyped_or_missing_command_gets_one_tip() {
    for (line, tip) in [
        ("battle sweep", "--set J.health=8..12"),
        ("battle sweep J E --set J.health=8..12", "`niblick battle odds J E"),
        ("battle fight J E", "`niblick battle MMJ FFE`"),
        ("battle odd BJM KEF", "mean `niblick battle odds`"),
        ("battle --set reach=0 arange BJM KEF --for saxons", "mean `niblick battle arrange`"),
        ("--threads 1 battle tabel examples/armies.txt", "mean `niblick battle table`"),
        ("battle Rules", "mean `niblick battle rules`"),
        ("battle trace J E", "mean `niblick battle --trace`"),
        ("battle --points 10", "option of `niblick battle draft`"),
        ("battle J E --keep=saxons", "option of `niblick battle odds`"),
        ("battle examples/armies.txt --rules examples/skirmish.toml", "`niblick battle table`"),
        ("battle xyzzy", "is `arrange`, `odds`, `table`, `draft` or `rules`"),
        ("road advice examples/board.txt", "mean `niblick road advise`"),
        ("road replya", "mean `niblick road replay`"),
        ("road examples/board.txt -p R", "option of `niblick road advise`"),
        ("road storm", "mean `niblick lightning storm`"),
        ("lightning strom", "mean `niblick lightning storm`"),
        ("lightning chek bolts.txt", "mean `niblick lightning check`"),
        ("draft --points 10", "mean `niblick battle draft`"),
        ("storm", "mean `niblick lightning storm`"),
        ("lightening 15", "mean `niblick lightning`"),
        ("light 15", "mean `niblick lightning`"),
        ("jugde road answer.py", "mean `niblick judge`"),
        ("MMJ FFE", "`niblick battle MMJ`"),
        ("15", "`niblick lightning 15`"),
        ("examples/board.txt", "a command of `niblick` is `road`, `battle`,"),
    ] {
        let error = error(line);
        assert!(error.contains(tip) && error.matches("tip:").count() == 1, "{line}: {error}");
    }
}

#[test]
fn other_errors_get_no_tip() {
    for line in [
        "battle MMX FFE",
        "battle mmj ffx",
        "battle missing.txt",
        "battle odds odd E",
        "lightning 0",
        "road README.md",
    ] {
        assert!(!error(line).contains("tip:"), "{line}");
    }
}
