//! Problem packages.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::terminal::Terminal;
use crate::{Desk, judge};

const DOUBLE: &str = "read n; echo $((2 * n))";

/// A package `p` whose answer doubles a number, with these files besides.
fn package(yaml: &str, files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.file("p/problem.yaml", yaml);
    for (name, number) in [("sample/1", 1), ("secret/a", 20), ("secret/big/b", 300)] {
        desk.file(&format!("p/data/{name}.in"), &format!("{number}\n"));
        desk.file(&format!("p/data/{name}.ans"), &format!("{}\n", 2 * number));
    }
    desk.file("p/input_validators/positive.sh", "read n; ((n > 0)) && exit 42; echo not positive");
    for (name, text) in files {
        desk.file(&format!("p/{name}"), text);
    }
    desk
}

/// The report on a shell script.
#[track_caller]
fn answer(desk: &Desk, script: &str) -> Value {
    judge(&[&desk.path("p"), "--no-shrink", "--", "bash", "-c", script])
}

/// The status, and each submission's name, verdict and whether that was expected.
fn verify(desk: &Desk) -> (i32, Vec<String>) {
    let run = desk.judge(&[], &["p", "--json"]);
    let row = |it: &Value| format!("{} {} {}", it["submission"], it["verdict"], it["ok"]).replace('"', "");
    (run.status, run.json().iter().map(row).collect())
}

#[test]
fn the_default_validator_takes_the_flags_of_the_problem_and_of_each_group() {
    let desk = package(
        "validator_flags: float_absolute_tolerance 0.5",
        &[("data/secret/big/testdata.yaml", "output_validator_flags: float_relative_tolerance 0.1")],
    );
    assert_eq!(answer(&desk, "read n; echo $((2 * n)).4")["verdict"], "pass");
    assert_eq!(answer(&desk, "read n; echo $((2 * n + 1))")["failures"], json!(["sample/1", "secret/a"]));
    desk.file("p/problem.yaml", "validator_flags: float_tolerance");
    assert!(desk.judge(&[], &["p", "--", "cat"]).refused().contains("no number after `float_tolerance`"));
}

#[test]
fn a_test_may_have_arguments_and_files_of_its_own() {
    let files = [
        ("data/secret/test_group.yaml", "args: ['{{two}}']"),
        ("data/sample/1.yaml", "args: [7]"),
        ("data/sample/1.files/factor", "2"),
        ("include/bash/lib.sh", "two={{two}}"),
        (
            "submissions/accepted/main.sh",
            ". ./lib.sh; read n; [ -e factor ] && set $(cat factor); echo $(($1 * n * 2 / two))",
        ),
    ];
    let desk = package("problem_format_version: 2025-09\nconstants: {two: 2}", &files);
    assert_eq!(verify(&desk), (0, vec!["accepted/main.sh pass true".into()]));
}

#[test]
fn its_own_validator_decides_and_its_crash_is_the_packages_fault() {
    let main = "#include \"v.h\"\nint main(int c,char**v){return check(v[3]);}";
    let check = "#include <stdio.h>\n#include <string.h>\nint check(char*folder){int n=0;char p[999];scanf(\"%d\",&n);\
        if(n%2)fputs(\"odd\\n\",fopen(strcat(strcpy(p,folder),\"judgemessage.txt\"),\"w\"));return n?42+n%2:0;}";
    let files = [
        ("output_validators/even/main.c", main),
        ("output_validators/even/v.c", check),
        ("output_validators/even/v.h", "int check(char*);"),
    ];
    let desk = package("validation: custom", &files);
    assert_eq!(answer(&desk, "echo 8")["verdict"], "pass");
    assert_eq!(answer(&desk, "echo 7")["reason"], "the validator says: odd");
    assert!(
        desk.judge(&[], &["p", "--", "echo", "0"])
            .refused()
            .contains("output validator `even` ended with status 0")
    );
}

#[test]
fn scripts_build_and_run_confined_and_nothing_is_written_into_the_package() {
    let desk = package(
        "problem_format_version: 2023-07-draft",
        &[("submissions/accepted/a.py", "print(int(input())*2)")],
    );
    let escape = format!("echo > '{}' || echo > '{}'", desk.path("p/left"), desk.path("left"));
    desk.file(
        "p/output_validator/build",
        &format!("{escape}\necho 'cmp -s - $2 && exit 42; exit 43' > check"),
    );
    desk.file("p/output_validator/run", &format!("#!/bin/sh\n{escape}\n. $(dirname $0)/check"));
    let files = || walkdir::WalkDir::new(desk.path("")).into_iter().count();
    let before = files();
    assert_eq!(verify(&desk), (0, vec!["accepted/a.py pass true".into()]));
    assert_eq!(answer(&desk, "echo 0")["verdict"], "wrong");
    assert_eq!(files(), before);
}

#[test]
fn every_submission_is_held_to_its_folder() {
    let files = [
        ("submissions/accepted/a.sh", DOUBLE),
        ("submissions/accepted/prolog.pl", "main :- write(2)."),
        ("submissions/accepted/folder/__main__.py", "from twice import f;print(f(int(input())))"),
        ("submissions/accepted/folder/twice.py", "f=lambda n:2*n"),
        ("submissions/run_time_error/a.sh", "exit 1"),
        ("submissions/time_limit_exceeded/a.sh", "while :; do :; done"),
        ("submissions/wrong_answer/a.sh", "echo 2"),
    ];
    let desk = package("limits: {time_limit: 0.5}", &files);
    let rows = [
        "accepted/a.sh pass true",
        "accepted/folder pass true",
        "accepted/prolog.pl not-run null",
        "run_time_error/a.sh crash true",
        "time_limit_exceeded/a.sh timeout true",
        "wrong_answer/a.sh wrong true",
    ];
    assert_eq!(verify(&desk), (0, rows.map(String::from).into()));

    std::fs::remove_dir_all(desk.path("p/submissions/time_limit_exceeded")).unwrap();
    desk.file("p/submissions/wrong_answer/right.sh", DOUBLE);
    desk.file("p/submissions/accepted/broken.c", "int main( {");
    let run = desk.judge(&[], &["p", "--junit", "report.xml"]);
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains("right.sh: expected wrong, but it passed every test")
            && run.stdout.contains("compile-error"),
        "{run:?}"
    );
    let xml = desk.read("report.xml");
    assert!(xml.contains(r#"failures="2""#) && xml.contains("<skipped"), "{xml}");
}

#[test]
fn submissions_yaml_changes_what_is_expected() {
    let rules = "odd/*.{sh,py}:\n  sample: {permitted: [AC]}\n  secret/big: {required: [WA]}";
    let files = [
        ("submissions/submissions.yaml", rules),
        ("submissions/odd/a.sh", "echo 2"),
        ("submissions/odd/b.sh", "echo 40"),
        ("submissions/wrong_answer/c.sh", "read n; echo 0; ((n < 300))"),
    ];
    let rows = ["odd/a.sh wrong true", "odd/b.sh wrong false", "wrong_answer/c.sh crash false"];
    assert_eq!(
        verify(&package("problem_format_version: 2025-09", &files)),
        (1, rows.map(String::from).into())
    );
}

#[test]
fn an_invalid_input_fails_the_package() {
    let desk = package("", &[("data/secret/zero.in", "0\n"), ("data/secret/zero.ans", "0\n")]);
    let run = desk.judge(&[], &["p"]);
    assert!(
        run.status == 1
            && run.stdout.contains(
                "\n\nsecret/zero is invalid: positive.sh ended with status 0, and not with 42: not\npositive"
            ),
        "{run:?}"
    );
}

#[test]
fn a_grammar_is_checked_by_checktestdata_or_said_to_be_unchecked() {
    let desk = package("", &[("input_validators/small.ctd", "INT(1, 99) NEWLINE")]);
    let run = desk.judge(&[], &["p"]);
    assert!(run.status == 1 && run.stdout.contains("secret/big/b is invalid: small.ctd"), "{run:?}");

    desk.script("bin/bash", "#!/bin/sh\nexit 42");
    let run = desk.judge(&[("PATH", &desk.path("bin"))], &["p"]);
    assert!(
        run.status == 0
            && run.stderr.contains("unchecked")
            && run.stderr.contains("pip install checktestdata"),
        "{run:?}"
    );
}

#[test]
fn the_accepted_submissions_set_a_limit_in_processor_time() {
    let busy = |seconds| format!("perl -e '1 until (times)[0] + (times)[1] >= {seconds}'");
    let slow = format!("read n; ((n == 1)) && {}; echo $((2 * n))", busy(0.1));
    let desk = package(
        "limits: {time_multiplier: 4, time_resolution: 0.1}",
        &[("submissions/accepted/a.sh", &slow)],
    );
    let report = answer(&desk, &slow.replace("0.1", "0.25"));
    assert!(report["verdict"] == "pass" && report["time_limit"].as_f64().unwrap() >= 0.4, "{report}");
    assert_eq!(answer(&desk, &slow.replace("0.1", "600"))["failures"], json!(["sample/1"]));

    desk.file("p/problem.yaml", "limits: {time_limit: 0.2}");
    assert_eq!(answer(&desk, &format!("sleep 0.3; {DOUBLE}"))["verdict"], "pass");
}

/// The answer must guess the input, and hears `more`, `less` or `yes`.
fn guessing() -> Desk {
    let interactor = "read n < $1; echo go
        for try in {1..10}; do
          read guess || exit 43
          ((guess == n)) && echo yes && exit 42
          ((guess < n)) && echo more || echo less
        done
        echo too many guesses > $3judgemessage.txt; exit 43";
    package(
        "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.2}",
        &[("output_validator/a.sh", interactor)],
    )
}

#[test]
fn in_a_dialogue_the_side_that_fails_first_decides() {
    let desk = guessing();
    let search = "l=0 h=512; read r; until [ $r = yes ]; do m=$(((l + h) / 2)); echo $m; read r; [ $r = more ] && l=$m || h=$m; done";
    assert_eq!(answer(&desk, search)["verdict"], "pass");
    assert_eq!(answer(&desk, &format!("{search}; exit 1"))["verdict"], "crash");
    assert_eq!(answer(&desk, "exit 1")["verdict"], "crash");
    assert_eq!(answer(&desk, "true")["verdict"], "wrong");
    let stubborn = answer(&desk, "while read r; do echo 0; done; exit 1");
    assert_eq!(stubborn["reason"], "the validator says: too many guesses");
    assert!(
        stubborn["counterexample"]["actual"].as_str().unwrap().starts_with("< go\n> 0\n< more\n"),
        "{stubborn}"
    );
}

#[test]
fn a_deadlock_ends_at_the_limit_and_the_report_says_who_was_waiting() {
    let desk = guessing();
    std::fs::remove_dir_all(desk.path("p/data/secret")).unwrap();
    for (script, waiting) in
        [("read a; read b", "each waiting for the other"), ("sleep 600", "the interactor was waiting")]
    {
        let report = judge(&[&desk.path("p"), "--timeout", "0.6", "--", "bash", "-c", script]);
        assert!(
            report["verdict"] == "timeout" && report["reason"].as_str().unwrap().contains(waiting),
            "{report}"
        );
    }
}

#[test]
fn a_bad_package_is_refused_with_its_cause() {
    for (yaml, cause) in [
        ("name: A\nlimits:\n  memory: much\n", "problem.yaml:3:11"),
        ("name: [A\n", "problem.yaml:1:"),
        ("type: scoring", "a scoring problem"),
        ("validation: custom score", "a scoring problem"),
        ("type: [interactive, multi-pass]", "a multi-pass problem"),
        ("type: submit-answer", "a submit-answer problem"),
        ("problem_format_version: 2031-01", "`2031-01`"),
        ("limits: {time_limit: -1}", "expected a limit"),
        ("validation: custom", "has none"),
    ] {
        let error = package(yaml, &[]).judge(&[], &["p", "--", "cat"]).refused();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_unknown_key_is_a_warning() {
    let run = package("\u{feff}nmae: A\r\n", &[]).judge(&[], &["p", "--", "bash", "-c", DOUBLE]);
    assert!(run.status == 0 && run.stderr.starts_with("warning") && run.stderr.contains("`nmae`"), "{run:?}");
}

#[test]
fn a_link_may_not_lead_out_of_the_package() {
    let desk = package("", &[("data/secret/z.ans", "2")]);
    let link = |target: &str| {
        let _ = std::fs::remove_file(desk.path("p/data/secret/z.in"));
        std::os::unix::fs::symlink(target, desk.path("p/data/secret/z.in")).unwrap();
        desk.judge(&[], &["p", "--", "bash", "-c", DOUBLE])
    };
    link("../sample/1.in").ok();
    assert!(
        link(&desk.file("private", "1")).refused().contains("z.in is a link that leads out of the package")
    );
}

/// A package that asks for the sum of a list, with one long test.
fn sums() -> Desk {
    let desk = Desk::new();
    desk.file("p/problem.yaml", "limits: {time_limit: 10}");
    let long: Vec<u64> = (0..20_000).map(|at| 100 + at * 7919 % 800).chain([950]).collect();
    for (name, numbers) in
        [("sample/1", &[200, 300, 400][..]), ("sample/2", &[555, 111]), ("secret/long", &long)]
    {
        let words: Vec<_> = numbers.iter().map(u64::to_string).collect();
        desk.file(&format!("p/data/{name}.in"), &format!("{}\n{}\n", words.len(), words.join(" ")));
        desk.file(&format!("p/data/{name}.ans"), &numbers.iter().sum::<u64>().to_string());
    }
    let valid =
        "n,*a=map(int,open(0).read().split())\nexit(42+(not 2<=n==len(a) or min(a)<100 or max(a)>999))";
    desk.file("p/input_validators/valid.py", valid);
    desk.file("p/submissions/accepted/crashes_here.c", "main(){return 1;}");
    desk.file(
        "p/submissions/accepted/sum.c",
        "main(){int n,s=0;for(scanf(\"%*d\");scanf(\"%d\",&n)>0;)s+=n;printf(\"%d\",s);}",
    );
    desk
}

/// An answer that leaves out the numbers for which this holds.
fn leaves_out(desk: &Desk, condition: &str) -> String {
    desk.file("a.pl", &format!("<>;$s+={condition}?0:$_ for split' ',<>;print$s+0"))
}

#[test]
fn a_long_failing_test_is_shrunk_to_a_valid_input() {
    let desk = sums();
    let answer = leaves_out(&desk, "$_>900");
    let report = judge(&[&desk.path("p"), &answer]);
    let input = report["counterexample"]["input"].as_str().unwrap();
    assert!(["2\n100 901\n", "2\n901 100\n"].contains(&input), "{report}");
    assert_eq!((&report["failures"], &report["checked"]), (&json!(["secret/long"]), &json!(true)));
    assert_eq!(judge(&[&desk.path("p"), &answer, "--no-shrink"])["counterexample"]["name"], "secret/long");
    assert_eq!(judge(&[&desk.path("p"), &answer, "--shrink-time", "0.000001"])["shrinking"], "out-of-time");

    std::fs::remove_dir_all(desk.path("p/input_validators")).unwrap();
    assert!(desk.judge(&[], &["p", "a.pl"]).stdout.contains("inputs are unchecked"));
}

#[test]
fn stress_takes_all_that_it_needs_from_a_package() {
    let desk = sums();
    let answer = leaves_out(&desk, "($_==$p,$p=$_)[0]");
    assert_eq!(judge(&[&desk.path("p"), &answer])["verdict"], "pass");
    let run = crate::niblick(&["stress", &answer, "--like", &desk.path("p"), "--json", "--seed", "1"], "");
    let report = run.json().pop().unwrap_or_else(|| panic!("{run:?}"));
    let input = report["counterexample"]["input"].as_str().unwrap_or_default();
    assert!(input == "2\n100 100\n" && report["checked"] == true, "{report}");
}

#[test]
fn an_input_on_which_the_output_validator_crashes_is_passed_over() {
    let desk = sums();
    desk.file("p/problem.yaml", "validation: custom\nlimits: {time_limit: 10}");
    let check = "read n < $1; read own; read right < $2; ((n > 2)) || [[ $1 = *.in ]] || exit 1; exit $((42 + (own != right)))";
    desk.file("p/output_validators/check.sh", check);
    let report = judge(&[&desk.path("p"), &leaves_out(&desk, "$_>900")]);
    assert!(report["counterexample"]["input"].as_str().unwrap().starts_with("3\n"), "{report}");
}

#[test]
fn a_difference_is_marked_only_where_it_is_the_fault() {
    let desk = sums();
    desk.file("a.sh", "echo 1 2");
    let is_marked = || desk.judge(&[], &["p", "a.sh", "--no-shrink"]).stdout.contains('^');
    assert!(is_marked());
    desk.file("p/problem.yaml", "validation: custom\nlimits: {time_limit: 10}");
    desk.file("p/output_validators/check.sh", "exit 43");
    assert!(!is_marked());
}

#[test]
fn a_part_in_the_wrong_place_gets_a_warning() {
    for (name, warning) in [
        ("submissions/acepted/a.sh", "acepted/a.sh names no verdict"),
        ("submissions/a.sh", "a.sh is ignored"),
        ("data/secrets/1.in", "secrets is ignored"),
        ("data/secret/lone.ans", "lone.ans is ignored"),
        ("output_validators/a.sh", "lacks `validation: custom`"),
    ] {
        let run = package("", &[(name, DOUBLE)]).judge(&[], &["p"]);
        assert!(run.stderr.contains(warning) && run.stderr.lines().count() == 1, "{run:?}");
    }
}

const NEW: &str = "problem_format_version: 2025-09\n";

#[test]
fn the_users_answer_gets_the_included_files() {
    let files = [
        ("include/python3/__main__.py", "from a import f\nprint(f(int(input())))"),
        ("include/c/grader.c", "int f(int);int main(){int n;scanf(\"%d\",&n);printf(\"%d\",f(n));}"),
        ("include/default/lib.sh", "two=2 # for main"),
    ];
    let desk = package("", &files);
    for (name, text, verdict) in [
        ("a.py", "def f(n):return 2*n", "pass"),
        ("a.py", "if __name__=='__main__':print(2*int(input()))\ndef f(n):return n", "wrong"),
        ("a.c", "int f(int n){return 2*n;}", "pass"),
        ("a.sh", ". ./lib.sh; read n; echo $((two * n))", "pass"),
    ] {
        desk.file(name, text);
        assert_eq!(desk.report(&format!("judge p {name} --no-shrink"))["verdict"], verdict, "{text}");
    }
    desk.file("grader.c", "");
    assert!(desk.niblick("judge p grader.c").refused().contains("would replace yours"));
}

/// A shell script that takes this much processor time on the input 1, and never ends on 300.
fn slow_then_endless(seconds: f64) -> String {
    let busy = format!("perl -e '1 until (times)[0] + (times)[1] >= {seconds}'");
    format!("read n; ((n == 1)) && {busy}; while ((n == 300)); do :; done; echo $((2 * n))")
}

#[test]
fn a_group_on_which_a_submission_must_pass_sets_the_time_limit() {
    let yaml = format!("{NEW}limits: {{time_resolution: 0.25}}");
    let files = [("submissions/accepted/a.sh", DOUBLE), ("submissions/odd/a.sh", &slow_then_endless(0.3))];
    let desk = package(&yaml, &files);
    desk.file("a.sh", &slow_then_endless(0.0));
    let limit = |rules: &str| {
        desk.file(
            "p/submissions/submissions.yaml",
            &format!("odd: {{sample: {{permitted: [AC], {rules}}}}}"),
        );
        desk.report("judge p a.sh")["time_limit"].as_f64().unwrap()
    };
    assert!(limit("use_for_time_limit: false") < 0.6 && limit("") >= 0.6);
    assert_eq!(verify(&desk), (0, vec!["accepted/a.sh pass true".into(), "odd/a.sh timeout true".into()]));
}

#[test]
fn a_submission_that_must_run_out_of_time_needs_a_margin() {
    let yaml = format!("{NEW}limits: {{time_limit: 0.1, time_multipliers: {{time_limit_to_tle: 100}}}}");
    let desk = package(
        &yaml,
        &[("submissions/time_limit_exceeded/a.sh", &slow_then_endless(0.3).replace("300", "0"))],
    );
    let run = desk.niblick("judge p");
    assert!(
        run.status == 1 && run.stdout.replace('\n', " ").contains("must take 100 times the time limit"),
        "{run:?}"
    );
    desk.file("p/submissions/submissions.yaml", "time_limit_exceeded: {use_for_time_limit: false}");
    desk.niblick("judge p").ok();
}

#[test]
fn invalid_names_and_documents_are_no_part_of_a_package() {
    let files = [
        ("data/secret/1 (copy).in", "-1"),
        ("data/secret/1 (copy).ans", "0"),
        ("input_validators/README.md", "Checks the input"),
        ("output_validators/README", "Checks the output"),
        ("output_validators/check.sh", "exit 42"),
        ("submissions/accepted/README.md", "Ours"),
        ("submissions/accepted/a.sh", DOUBLE),
    ];
    let run = package("validation: custom", &files).niblick("judge p");
    assert!(run.status == 0 && run.stdout.contains("1 submission as expected, 3 tests"), "{run:?}");
    assert!(run.stderr.contains("1 (copy).in is ignored") && run.stderr.lines().count() == 1, "{run:?}");
}

#[test]
fn a_validator_with_a_run_script_finds_its_own_files_and_the_tests() {
    let files = [
        ("input_validators/v/build", "echo 'exit 42' > accept; chmod +x accept"),
        ("input_validators/v/run", "read n; [ $n = 1 -a -e extra -o $n != 1 -a ! -e extra ] && ./accept"),
        ("data/sample/1.files/extra", ""),
    ];
    package(NEW, &files).niblick("judge p").ok();
}

#[test]
fn a_submission_finds_its_own_files_and_writes_only_where_that_is_allowed() {
    let reads = "main(){int n;scanf(\"%d\",&n);printf(\"%d\",access(\"a.c\",4)?0:2*n);}";
    let desk = package(NEW, &[("submissions/accepted/a.c", reads)]);
    desk.niblick("judge p").ok();
    desk.file("a.sh", &format!("set -e; test -e a.sh; mktemp >&2; {DOUBLE}"));
    assert_eq!(desk.report("judge p a.sh")["verdict"], "pass");

    desk.file("w.sh", &format!("set -e; test ! -e note; echo > note; {DOUBLE}"));
    assert_eq!(desk.report("judge p w.sh --no-shrink")["verdict"], "crash");
    for yaml in ["", &format!("{NEW}allow_file_writing: true")] {
        desk.file("p/problem.yaml", yaml);
        assert_eq!(desk.report("judge p w.sh")["verdict"], "pass", "{yaml}");
    }
}

#[test]
fn the_output_limit_counts_what_the_format_says() {
    let writing = format!("{NEW}allow_file_writing: true\n");
    let spaces = |kilobytes| format!("printf '%{kilobytes}000s' ''");
    for (yaml, script, verdict) in [
        ("", format!("{} >&2", spaces(1500)), "pass"),
        ("", spaces(1500), "output-limit"),
        (NEW, spaces(600), "pass"),
        (NEW, format!("{0}; {0} >&2", spaces(600)), "output-limit"),
        (&writing, spaces(600), "pass"),
        (&writing, format!("{0}; {0} > file", spaces(600)), "output-limit"),
    ] {
        let given = " ".repeat(600_000);
        let desk = package(
            &format!("{yaml}limits: {{output: 1, time_limit: 9}}"),
            &[("include/default/given", &given)],
        );
        desk.file("a.sh", &format!("{script}; {DOUBLE}"));
        assert_eq!(desk.report("judge p a.sh")["verdict"], verdict, "{yaml} {script}");
    }
}

#[test]
fn tests_come_in_the_order_of_their_names() {
    let files = ["1-b.in", "1-b.ans", "1.in", "1.ans"].map(|name| format!("data/sample/{name}"));
    let desk = package("", &files.each_ref().map(|name| (&**name, "1")));
    assert_eq!(
        answer(&desk, "echo")["failures"],
        json!(["sample/1", "sample/1-b", "secret/a", "secret/big/b"])
    );
}

#[test]
fn every_c_plus_plus_file_is_compiled_and_gmp_is_linked() {
    let main = "#include <cstdio>\nint f(int);int main(){int n;scanf(\"%d\",&n);printf(\"%d\",f(n));}";
    let files = [
        ("submissions/accepted/a/main.C", main),
        ("submissions/accepted/a/f.C", "int gmp();int f(int n){return gmp()*n;}"),
        ("submissions/submissions.yaml", "accepted/a: {language: cppgmp}"),
    ];
    let desk = package(NEW, &files);
    // A stand-in for the library, which need not be installed.
    desk.file("lib/gmp.cpp", "int gmp(){return 2;}");
    let build = "c++ -c gmp.cpp && ar rc libgmp.a gmp.o && ar rc libgmpxx.a";
    assert!(Command::new("sh").args(["-c", build]).current_dir(desk.path("lib")).status().unwrap().success());
    let table = format!("[[language]]\nname = 'c++'\noptimize = '-L{}'", desk.path("lib"));
    desk.file("niblick/languages.toml", &table);
    desk.judge(&[("XDG_CONFIG_HOME", &desk.path(""))], &["p", "--allow-read", "lib"]).ok();
}

#[test]
fn a_link_may_lead_within_the_repository_or_to_what_is_allowed() {
    let desk = package("", &[("input_validators/v/v.c", "#include \"shared.h\"")]);
    let link = |target: &str| {
        let _ = std::fs::remove_file(desk.path("p/input_validators/v/shared.h"));
        desk.file(target, "int main(){return 42;}");
        std::os::unix::fs::symlink(format!("../../../{target}"), desk.path("p/input_validators/v/shared.h"))
            .unwrap();
    };
    link("shared.h");
    assert!(desk.niblick("judge p").refused().contains("add --allow-read"));
    desk.niblick("judge p --allow-read shared.h").ok();
    desk.file(".git/HEAD", "");
    desk.niblick("judge p").ok();
    link(".git/config");
    assert!(desk.niblick("judge p").refused().contains("leads out of the package"));
}

/// A package whose second submission never ends.
fn endless() -> Desk {
    let files = [("submissions/accepted/a.sh", DOUBLE), ("submissions/accepted/b.sh", "sleep 600")];
    package("limits: {time_limit: 600}", &files)
}

#[test]
fn each_submissions_line_is_printed_when_it_is_judged() {
    let desk = endless();
    for option in ["--json", "--color=never"] {
        let mut process = crate::referee(&[&desk.path("p"), option]).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next();
        crate::signal("TERM", &process);
        process.wait().unwrap();
        assert!(line.unwrap().unwrap().contains("accepted/a.sh"));
    }
}

#[test]
fn a_terminal_shows_how_many_submissions_are_judged() {
    let desk = endless();
    let command = pty_process::blocking::Command::new(crate::NIBLICK).args(["judge", &desk.path("p")]);
    let mut terminal = Terminal::run(command.envs(crate::support::own_folders()), 100, 30);
    terminal.wait_for(|screen| screen.contents().contains("1 of 2 submissions, 0 of 3 tests done"));
    assert!(terminal.screen().contents().starts_with("✓ accepted/a.sh"));
}
