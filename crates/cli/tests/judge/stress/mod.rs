//! `niblick stress` and `niblick shape`.

#[cfg(target_os = "linux")]
mod alone;
mod contests;
mod range;
mod statements;

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{self, Execution};
use crate::{Desk, signal, wait_until};

const LARGEST: &str = "input()\nprint(max(map(int, input().split())))\n";
/// It compares the numbers as text.
const WRONG: &str = "input()\nprint(max(input().split()))\n";

/// A problem as `oj download` leaves it, with a wrong answer and a right one.
fn problem() -> Desk {
    let desk = Desk::new();
    for (name, text) in [
        ("test/sample-1.in", "3\n5 70 60\n"),
        ("test/sample-1.out", "70\n"),
        ("test/sample-2.in", "4\n2 2 9 4\n"),
        ("test/sample-2.out", "9\n"),
        ("a.py", WRONG),
        ("brute.py", LARGEST),
    ] {
        desk.file(name, text);
    }
    desk
}

impl Desk {
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_niblick"));
        command.args(line.split(' ')).envs(support::own_folders()).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Execution {
        self.command(line).output().unwrap().into()
    }

    /// The JSON report of `niblick stress`, whose status must agree with it.
    #[track_caller]
    fn stress(&self, arguments: &str) -> Value {
        let run = self.run(&format!("stress --json --seed 1 {arguments}"));
        let report = run.json().pop().unwrap_or_else(|| panic!("{run:?}"));
        assert_eq!(run.status, i32::from(report["verdict"] != "pass"), "{run:?}");
        report
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let message = self.run(&format!("stress --seed 1 {arguments}")).refused();
        assert!(message.contains(cause), "{message}");
    }
}

#[track_caller]
fn input(report: &Value) -> &str {
    report["counterexample"]["input"].as_str().unwrap_or_else(|| panic!("{report}"))
}

#[test]
fn the_samples_beside_an_answer_are_enough() {
    let desk = problem();
    let report = desk.stress("a.py brute.py --threads 1 --save test");
    assert_eq!(input(&report), "2\n10 2\n");
    assert_eq!((&report["checked"], &report["shape"]), (&false.into(), &"n=1..4\nlist(n, 1..70)\n".into()));
    assert_eq!(
        (desk.read("test/stress-1.in"), desk.read("test/stress-1.out")),
        ("2\n10 2\n".into(), "10\n".into())
    );

    let again = desk.stress("a.py brute.py --threads 3 --save test");
    assert_eq!((input(&again), &again["checked"]), ("2\n10 2\n", &false.into()));
    assert_eq!(desk.read("test/stress-2.in"), "");
}

#[test]
fn samples_are_found_as_other_tools_keep_them() {
    let cph = r#"{"tests": [{"input": "2\n5 70\n", "output": "70\n"}]}"#;
    for files in [
        &[(".cph/.a.py_1f.prob", cph), (".cph/.b.py_2e.prob", "")],
        &[("a1.in", "2\r\n5 70"), ("b1.in", "x")],
    ] {
        let desk = Desk::new();
        for (name, text) in files.iter().chain(&[("a.py", LARGEST)]) {
            desk.file(name, text);
        }
        assert_eq!(desk.stress("a.py a.py --cases 5")["shape"], "n=1..2\nlist(n, 1..70)\n");
    }
}

#[test]
fn a_printed_shape_is_edited_and_used() {
    let desk = problem();
    desk.file("shape.txt", &desk.run("shape test").ok().replace("1..70", "-9..0"));
    let report = desk.stress("a.py brute.py --shape shape.txt");
    assert_eq!((input(&report), &report["checked"]), ("2\n-1 -2\n", &true.into()));
    assert_eq!(report["notes"][0], "The sample sample-1 does not fit the shape.");

    desk.file("shape.txt", "n=1..4\nlist(m, 1..9)\n");
    desk.refuses("a.py brute.py --shape shape.txt", "shape.txt:2:6");
    desk.file("shape.txt", "list(1e9, 1..9)\n");
    desk.refuses("a.py brute.py --shape shape.txt", "256 MiB");
    desk.file("shape.txt", "distinct(3, 1..2)\n");
    desk.refuses("a.py brute.py --shape shape.txt", "no new input could be made");
}

#[test]
fn a_validator_guards_every_input() {
    let desk = problem();
    desk.file("valid.sh", "read n; read a b c rest; [ \"$n\" -ge 3 ] && exit 42; exit 43\n");
    desk.file(
        "a.py",
        &format!("import sys\n{}", WRONG.replace("input()\n", "int(input()) > 2 or sys.exit(1)\n")),
    );
    let report = desk.stress("a.py brute.py --validator valid.sh");
    assert_eq!((&report["verdict"], &report["checked"]), (&"wrong".into(), &true.into()));
    assert!(input(&report).starts_with("3\n"), "{report}");

    desk.file("valid.sh", "exit 43\n");
    desk.refuses("a.py brute.py --validator valid.sh", "the validator refuses the sample");
}

#[test]
fn inputs_without_a_trusted_output_are_dropped() {
    let desk = problem();
    desk.file("picky.py", &LARGEST.replace("input()\n", "assert input() != '1'\n"));
    for references in ["picky.py", "brute.py --reference a.py"] {
        let report = desk.stress(&format!("brute.py {references} --cases 200"));
        let [cases, dropped] = ["cases", "dropped"].map(|field| report[field].as_u64().unwrap());
        assert!(report["verdict"] == "pass" && dropped > 0 && cases + dropped <= 200, "{report}");
    }
    desk.file("one.in", "1\n5\n");
    let report = desk.stress("brute.py picky.py --like one.in --like test --cases 9");
    assert!(
        report["notes"][0].as_str().unwrap().starts_with("one.in was dropped: the reference"),
        "{report}"
    );

    desk.file(
        "picky.sh",
        "read n; read a rest; case $a$rest in '570 60') echo 70;; '22 9 4') echo 9;; *) exit 3;; esac\n",
    );
    desk.refuses("brute.py picky.sh --cases 20", "the reference ended with status 3");
}

#[test]
fn what_is_not_the_answers_fault_has_its_own_message() {
    let desk = problem();
    desk.file("other/a.py", WRONG);
    desk.refuses("other/a.py brute.py", "there is no sample");
    desk.refuses("a.py brute.py --like missing.in", "cannot read missing.in");
    desk.file("first.sh", "read n; read a rest; echo $a\n");
    desk.refuses("a.py first.sh", "the reference fails the sample sample-");
    for (generator, cause) in [
        ("1 / 0", "the generator ended with status 1"),
        ("print(1); print(5)", "ignores its seed: it printed the same input"),
        ("import os; print(1); print(os.urandom(8).hex())", "ignores its seed: it printed two different"),
    ] {
        desk.file("gen.py", generator);
        desk.refuses("a.py brute.py --gen gen.py", cause);
    }
}

#[test]
fn a_large_failing_input_is_shrunk() {
    let desk = problem();
    let numbers: Vec<String> = (0..30_000).map(|at| (1000 + at * 7 % 8000).to_string()).collect();
    desk.file("big.in", &format!("30001\n{} 10000\n", numbers.join(" ")));
    let report = desk.stress("a.py brute.py --like big.in");
    assert_eq!((input(&report), &report["cases"]), ("2\n10 2\n", &1.into()));
}

#[test]
fn a_python_generator_keeps_its_promises_while_it_shrinks() {
    let desk = problem();
    let generator = "import sys\nfrom random import *\nseed(int(sys.argv[1]))\nn = randint(3, 60)\n\
        print(n)\nprint(*[3 * randint(-400, 400) for _ in range(n)])\n";
    desk.file("gen.py", generator);
    let report = desk.stress("a.py brute.py --gen gen.py");
    let numbers: Vec<i64> = input(&report).split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(
        numbers[0] == 3 && numbers.iter().all(|number| number % 3 == 0 && number.abs() < 200),
        "{report}"
    );
    assert_eq!(report["checked"], true);
}

#[test]
fn a_python_generator_gives_what_it_gives_from_a_shell() {
    let desk = Desk::new();
    let generator = "import random, sys\nrandom.seed(int(sys.argv[1]))\na = list(range(9))\nrandom.shuffle(a)\n\
        own = random.Random(5)\nout = open(1, 'w')\n\
        print(a, random.random(), random.getrandbits(70), random.sample(a, 3), own.randint(-9, 9), file=out)\n";
    desk.file("gen.py", generator);
    desk.file("echo.sh", "cat\n");
    desk.file("no.sh", "echo no\n");
    let report = desk.stress("no.sh echo.sh --gen gen.py --shrink-time 0");
    let direct = Command::new("python3").args([&desk.path("gen.py"), "1"]).output().unwrap();
    assert_eq!(input(&report).as_bytes(), direct.stdout);
}

#[test]
fn another_generator_shrinks_through_a_learned_shape() {
    let desk = problem();
    desk.file(
        "gen.sh",
        "RANDOM=$1; echo 6; for i in 1 2 3 4 5; do printf '%s ' $((RANDOM % 20 + 5)); done; echo 7\n",
    );
    let tight = desk.stress("a.py brute.py --gen gen.sh");
    assert_eq!((input(&tight).len(), &tight["shape"]), (15, &"n=6\nlist(n, 5..24)\n".into()), "{tight}");
    let report = desk.stress("a.py brute.py --gen gen.sh --loose");
    assert_eq!((input(&report), &report["checked"]), ("2\n10 2\n", &false.into()));
}

#[test]
fn a_block_of_tests_serves_functions_and_programs() {
    let desk = Desk::new();
    let tests = "```\n[3,1,2], 'ab' -> 3\n[5], 'b' -> 5\n[20,40], 'abba' -> 40\n```\n";
    desk.file("tests.txt", tests);
    desk.file("golfed.py", "lambda l,s:max(l,key=str)");
    desk.file("program.py", "line = input()\nassert ' ' not in line\nprint(max(eval(line)))\n");
    let report = desk.stress("golfed.py program.py --like tests.txt --save tests.txt");
    assert_eq!(input(&report), "[10, 2], \"a\"\n");
    assert_eq!(desk.read("tests.txt"), tests.replace("40\n", "40\n[10,2], \"a\" -> 10\n"));

    desk.file("tests.txt", "Truthy\n4\n18\n\nFalsy\n7\n");
    desk.file("even.py", "def even(n):\n    return n % 2 == 0\n");
    desk.file("words.py", "print('odd' if int(input()) % 2 else 'even')\n");
    desk.file("golfed.py", "lambda n:n%2<1<n-2");
    assert_eq!(desk.stress("words.py even.py --like tests.txt --cases 60")["cases"], 60);
    assert_eq!(input(&desk.stress("golfed.py words.py --like tests.txt --save tests.txt")), "2\n");
    assert_eq!(desk.read("tests.txt"), "Truthy\n4\n18\n2\n\nFalsy\n7\n");
}

#[test]
fn a_time_replaces_the_count() {
    let desk = problem();
    assert_eq!(desk.stress("brute.py brute.py --time 3")["verdict"], "pass");
}

#[test]
fn an_interrupted_run_reports_its_smallest_failure() {
    let desk = problem();
    let hangs = format!("read n; [ $n -ge 3 ] || {{ echo x >{}; sleep 600; }}; echo 0\n", desk.path("mark"));
    desk.file("a.sh", &hangs);
    let mut command = desk.command("stress a.sh brute.py --no-sandbox --timeout 600 --threads 1");
    let referee = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("it shrinks", || !desk.read("mark").is_empty());
    signal("INT", &referee);
    let report = String::from_utf8(referee.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.starts_with("WRONG") && report.contains("Shrinking was interrupted"), "{report}");
}

#[test]
fn a_checker_decides_and_junit_has_its_verdict() {
    let desk = problem();
    desk.file("any.sh", "exit 0");
    desk.file("same.sh", "cmp -s $2 $3");
    for (checker, verdict) in [("any.sh", "pass"), ("same.sh", "wrong")] {
        let report = desk.stress(&format!("a.py brute.py --cases 40 --checker {checker} --junit out.xml"));
        assert_eq!(report["verdict"], verdict);
        assert_eq!(desk.read("out.xml").contains("<failure"), verdict == "wrong");
    }
}

#[test]
fn watching_stresses_again_when_the_answer_or_the_reference_changes() {
    let desk = problem();
    let log = |name| std::fs::File::create(desk.path(name)).unwrap();
    let mut command = desk.command("stress a.py brute.py --watch --json --cases 40 --seed 1");
    let mut referee = command.stdout(log("reports")).stderr(log("messages")).spawn().unwrap();
    let save = |name, text| std::fs::rename(desk.file("draft", text), desk.path(name)).unwrap();
    let verdict = |run| {
        wait_until("it has reported", || desk.read("reports").matches('\n').count() > run);
        serde_json::from_str::<Value>(desk.read("reports").lines().nth(run).unwrap()).unwrap()["verdict"]
            .take()
    };

    let first = verdict(0);
    save("a.py", LARGEST);
    let mended = verdict(1);
    save("brute.py", WRONG);
    let misled = verdict(2);
    signal("INT", &referee);
    referee.wait().unwrap();
    assert_eq!([first, mended, misled], ["wrong", "pass", "wrong"]);
}

#[test]
fn a_saved_guess_stays_unchecked() {
    let desk = problem();
    desk.file("a.py", "input()\na = sorted(map(int, input().split()))\nprint(max(a[-2], a[-1]))\n");
    assert!(desk.run("stress a.py brute.py --seed 1 --save test").stderr.contains("It is unchecked"));
    let report = desk.stress("a.py brute.py");
    assert!(report["checked"] == false && report["notes"].to_string().contains("stress-1"), "{report}");
}

#[test]
fn the_reference_fills_in_an_empty_output() {
    let desk = problem();
    desk.file("test/sample-2.out", "");
    assert_eq!(desk.stress("brute.py brute.py --cases 10")["verdict"], "pass");
}

#[test]
fn stress_grades_a_function_as_judge_does() {
    let desk = Desk::new();
    desk.file("tests.txt", "1 -> [1, 2]\n2 -> [2, 4]\n30 -> [30, 60]\n");
    desk.file("noisy.js", "n=>(console.log('debug',n),[n,n*2])");
    desk.file("printing.py", "lambda n:[print(i)for i in(n,n*2)]");
    desk.file("plain.py", "lambda n:[n,n+n]");
    desk.file("strings.pl", "sub{map\"$_\",$_[0],2*$_[0]}");
    for pair in ["plain.py noisy.js", "plain.py printing.py", "strings.pl plain.py --function"] {
        assert_eq!(desk.stress(&format!("{pair} --like tests.txt --cases 40"))["verdict"], "pass", "{pair}");
    }
}

#[test]
fn a_python_generator_that_rewinds_its_state_keeps_its_promises() {
    let desk = problem();
    let generator = "import random, sys\nrandom.seed(int(sys.argv[1]))\nstate = random.getstate()\n\
        draw = lambda: [random.randint(1, 500) for _ in range(3)]\na = draw()\nrandom.setstate(state)\n\
        print(6)\nprint(*a, *draw())\n";
    desk.file("gen.py", generator);
    let report = desk.stress("a.py brute.py --gen gen.py");
    let numbers = Vec::from_iter(input(&report).split_whitespace().skip(1));
    assert!(numbers[..3] == numbers[3..] && numbers.contains(&"1"), "{report}");
}
