//! The same cases in every ordinary form, as whole processes on one thread.

use std::collections::BTreeMap;
use std::process::Command;

use niblick_battle::sample::Sampler;
use niblick_battle::{Outcome, Rules, Side};
use niblick_road::{Board, Cell};
use serde_json::{Value, json};

use crate::games;
use crate::race::run;
use crate::timing::fastest;

const CASES: usize = 60_000;

/// A name, how a board is written, and the flags.
type Form = (&'static str, fn(&str) -> String, &'static [&'static str]);

const FORMS: [Form; 9] = [
    ("tidy", str::to_owned, &[]),
    ("lower case", str::to_lowercase, &[]),
    ("--holder", str::to_owned, &["--holder", "R"]),
    ("--strict", str::to_owned, &["--strict"]),
    ("CRLF", |board| board.replace('\n', "\r\n") + "\r", &[]),
    ("indented, with a comment", |board| format!("# a game\n  {}", board.replace('\n', "\n  ")), &[]),
    ("a board in JSON", |board| json!({"board": board, "holder": null}).to_string(), &[]),
    ("a JSON position", position, &[]),
    ("--json", str::to_owned, &["--json"]),
];

/// A board as a JSON position, spaced as Python writes it.
fn position(text: &str) -> String {
    let board: Board = text.parse().unwrap();
    let name = |corner: Cell| corner.line() / 2 * 11 + corner.column() / 2;
    let mut roads = BTreeMap::<_, Vec<_>>::new();
    let mut buildings = BTreeMap::<_, Vec<_>>::new();
    for (cell, player) in board.island().cells().filter_map(|cell| Some((cell, board.get(cell)?))) {
        match board.island().ends(cell) {
            Some(ends) => roads.entry(player).or_default().push(ends.map(name)),
            None => buildings.entry(player).or_default().push(name(cell)),
        }
    }
    let compact = format!(r#"{{"roads":{},"buildings":{}}}"#, json!(roads), json!(buildings));
    compact.replace(',', ", ").replace(':', ": ")
}

/// A name, the file's first line, how a battle's two walls are written, and the flags.
type BattleForm = (&'static str, &'static str, fn(&str, &str) -> String, &'static [&'static str]);

const BATTLE_FORMS: [BattleForm; 11] = [
    ("tidy", "", tidy, &[]),
    ("lower case", "", |v, s| tidy(v, s).to_lowercase(), &[]),
    ("vs", "", |v, s| format!("{v} vs {s}"), &[]),
    ("a numbered list with comments", "", |v, s| format!("12. {v} {s} # a note"), &[]),
    ("bracketed", "", |v, s| format!("[{}] [{}]", listed(v), listed(s)), &[]),
    ("a wall a line", "", |v, s| format!("V: {v}\nS: {s}"), &[]),
    ("CSV", "id,saxons,vikings,notes\n", |v, s| format!("12,{s},{v},a note"), &[]),
    ("JSON", "", |v, s| format!(r#"{{"vikings": "{v}", "saxons": "{s}"}}"#), &[]),
    ("--json", "", tidy, &["--json"]),
    ("an idle unit with 1,000 health", "", tidy, &["--rules", "idle.toml"]),
    ("all figures times 100", "", tidy, &["--rules", "large.toml"]),
];

fn tidy(vikings: &str, saxons: &str) -> String {
    format!("{vikings} {saxons}")
}

fn listed(wall: &str) -> String {
    wall.chars().map(String::from).collect::<Vec<_>>().join(",")
}

/// The classic rules in units a hundredth the size, under which every battle goes the same way.
fn large_rules() -> String {
    let mut rules = Rules::classic();
    let auras = ["vikings.auras.1.damage=100", "saxons.auras.1.damage=100", "saxons.auras.2.shield=100"];
    auras.iter().for_each(|change| rules.set(change).unwrap());
    for unit in Side::BOTH.iter().flat_map(|&side| Rules::classic().roster(side).units().to_vec()) {
        rules.set(&format!("{}.health={}", unit.letter(), 100 * unit.health())).unwrap();
        rules.set(&format!("{}.damage={}", unit.letter(), 100 * unit.damage())).unwrap();
    }
    rules.to_toml()
}

/// A line of output as the plain answer.
fn plain(line: &str) -> String {
    let Ok(Value::Object(result)) = serde_json::from_str(line) else { return line.into() };
    if let Some(name) = result.get("outcome") {
        let rules = Rules::classic();
        let outcome = Outcome::ALL.iter().find(|&&outcome| name == rules.name(outcome));
        return rules.verdict(*outcome.unwrap()).into();
    }
    let leaders = result["leaders"].as_array().unwrap().iter();
    leaders.map(|leader| leader.as_str().unwrap().to_owned() + " ").collect::<String>()
        + &result["longest"].to_string()
}

/// The textbook program on a job's tidy text, to set niblick beside.
struct Baseline {
    job: &'static str,
    folder: tempfile::TempDir,
    textbook: Command,
    expected: Vec<String>,
}

impl Baseline {
    fn new(job: &'static str, tidy: &str) -> Baseline {
        let folder = tempfile::tempdir().unwrap();
        let mut textbook = Command::new(std::env::current_exe().unwrap());
        std::fs::write(folder.path().join("tidy.txt"), tidy).unwrap();
        let expected = answers(textbook.args(["textbook", job, "tidy.txt"]).current_dir(folder.path()));
        assert_eq!(expected.len(), CASES);
        Baseline { job, folder, textbook, expected }
    }

    fn time(&mut self, name: &str, text: &str, flags: &[&str]) {
        std::fs::write(self.folder.path().join("form.txt"), text).unwrap();
        let mut niblick = Command::new(std::env::current_exe().unwrap().with_file_name("niblick"));
        niblick.args([self.job, "form.txt", "--threads", "1"]).args(flags).current_dir(self.folder.path());
        assert!(answers(&mut niblick) == self.expected, "{name}: the answers differ");
        let [textbook, niblick] = fastest(5, [&mut || run(&mut self.textbook), &mut || run(&mut niblick)]);
        println!(
            "{}, {name}: {:.0} ns a case, {:.1}x",
            self.job,
            niblick / CASES as f64 * 1e9,
            textbook / niblick
        );
    }
}

fn answers(command: &mut Command) -> Vec<String> {
    let output = command.stdout(std::process::Stdio::piped()).output().unwrap();
    String::from_utf8(output.stdout).unwrap().lines().map(plain).collect()
}

pub fn road() {
    let boards = games::late_boards();
    let text = |write: fn(&str) -> String| {
        boards.iter().map(|board| write(board) + "\n").collect::<String>().repeat(CASES / boards.len())
    };
    let mut baseline = Baseline::new("road", &text(str::to_owned));
    FORMS.into_iter().for_each(|(name, write, flags)| baseline.time(name, &text(write), flags));
}

pub fn battle() {
    let rules = Rules::classic();
    let mut sampler = Sampler::new(1);
    let battles: Vec<_> = (0..CASES).map(|_| sampler.battle(&rules)).collect();
    let text = |write: fn(&str, &str) -> String| -> String {
        battles
            .iter()
            .map(|battle| write(battle.wall(Side::First), battle.wall(Side::Second)) + "\n")
            .collect()
    };
    let mut baseline = Baseline::new("battle", &text(tidy));
    let idle = Rules::CLASSIC_TOML.replacen(
        "units = [",
        r#"units = [{ letter = "Z", health = 1000, damage = 0 },"#,
        1,
    );
    for (name, rules) in [("idle.toml", idle), ("large.toml", large_rules())] {
        std::fs::write(baseline.folder.path().join(name), rules).unwrap();
    }
    for (name, header, write, flags) in BATTLE_FORMS {
        baseline.time(name, &(header.to_owned() + &text(write)), flags);
    }
}
