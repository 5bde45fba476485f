//! Folders of tests, and the JSON of browser extensions.

use serde_json::json;

use crate::{Desk, judge};

/// A folder `test` with these inputs and outputs.
fn folder(tests: &[(&str, &str, &str)]) -> Desk {
    let desk = Desk::new();
    for (name, input, output) in tests {
        desk.file(&format!("test/{name}.in"), input);
        desk.file(&format!("test/{name}.out"), output);
    }
    desk
}

#[test]
fn every_test_runs_and_the_smallest_failure_is_the_counterexample() {
    let desk =
        folder(&[("t10", "b\n", "c\n"), ("t2", "a x\ny\n", "a x\nz\n"), ("deep/t1", "a  b\n", "a\nb")]);
    let report = judge(&[&desk.path("test"), "--junit", &desk.path("report.xml"), "--", "cat"]);
    assert_eq!(
        (&report["passed"], &report["failed"], &report["failures"]),
        (&json!(1), &json!(2), &json!(["t2", "t10"]))
    );
    assert_eq!(report["counterexample"]["input"], "b\n");
    assert!(desk.read("report.xml").contains(r#"tests="3" failures="2""#), "{}", desk.read("report.xml"));

    let text = desk.judge(&[], &["test", "--", "cat"]).stdout;
    assert!(
        text.contains("t10  wrong") && text.contains("Output    a x\n          y\n          ^\n"),
        "{text}"
    );
}

#[test]
fn a_failing_status_is_a_crash_even_after_the_right_output() {
    let desk = folder(&[("1", "", "ok")]);
    assert_eq!(judge(&[&desk.path("test"), "--", "sh", "-c", "echo ok; exit 1"])["verdict"], "crash");
}

#[test]
fn an_input_without_an_output_is_named() {
    let desk = folder(&[("1", "", "")]);
    desk.file("test/2.in", "");
    assert!(desk.judge(&[], &["test", "--", "cat"]).refused().contains("test/2.in has no expected output"));
}

#[test]
fn tests_read_alike_however_they_were_saved() {
    let desk =
        folder(&[("crlf", "a\r\nb\r\n", "4\r\n"), ("mark", "\u{feff}a\nb", "\u{feff}4"), ("wide", "", "4")]);
    let wide: Vec<u8> = "\u{feff}a\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(desk.path("test/wide.in"), wide).unwrap();
    desk.judge(&[], &["test", "--", "wc", "-c"]).ok();
}

#[test]
fn the_json_of_browser_extensions_is_read() {
    let desk = Desk::new();
    let saved = r#"{"name": "A", "tests": [{"input": "1\n", "output": "1\n", "id": 7}, {"input": "2", "output": "3"}]}"#;
    for path in [
        desk.file("a.json", saved),
        desk.file(".cph/.a.cpp_1f.prob", saved),
        desk.path(".cph"),
        desk.path(""),
    ] {
        assert_eq!(judge(&[&path, "--", "cat"])["failures"], json!(["test 2"]), "{path}");
    }
    desk.file("bad.json", "{\"tests\": [\n{\"input\": 1}]}");
    assert!(desk.judge(&[], &["bad.json", "--", "cat"]).refused().contains("bad.json:2:"));
}

#[test]
fn large_inputs_and_outputs_pass_through() {
    let large = "123456789\n".repeat(2_000_000);
    let desk = folder(&[("large", &large, &large)]);
    desk.judge(&[], &["test", "--", "cat"]).ok();
    assert_eq!(
        judge(&[&desk.path("test"), "--", "sed", "$s/9/0/"])["reason"],
        "line 2000000 has `123456780` in place of `123456789`"
    );
}

#[test]
fn options_change_what_is_right() {
    let desk = folder(&[("1", "", "0.5 1\n2\n")]);
    for (output, option, verdicts) in [
        ("0.5000001 1 2", &["--tolerance", "1e-6"][..], ["wrong", "pass"]),
        ("2\n0.5 1", &["--unordered"], ["wrong", "pass"]),
        ("0.5 1 2", &["--exact"], ["pass", "wrong"]),
    ] {
        let verdict = |option: &[&str]| {
            judge(&[&[&*desk.path("test")], option, &["--", "echo", output]].concat())["verdict"].clone()
        };
        assert_eq!([verdict(&[]), verdict(option)], verdicts, "{option:?}");
    }
    assert!(
        judge(&[&desk.path("test"), "--", "echo", "0.50 1 2"])["hint"]
            .as_str()
            .unwrap()
            .contains("--tolerance")
    );
}

#[test]
fn case_may_be_ignored_and_the_report_names_the_option_that_would_help() {
    let desk = folder(&[("1", "", "YES\n1 4\n")]);
    let block = desk.file("tests.txt", "1 -> ODD\n3 -> ODD\n");
    for (tests, output) in [(&desk.path("test"), "Yes\n1 4"), (&block, "Odd")] {
        assert!(judge(&[tests, "--", "echo", output])["hint"].as_str().unwrap().contains("--ignore-case"));
        assert_eq!(judge(&[tests, "--ignore-case", "--", "echo", output])["verdict"], "pass");
        assert_eq!(judge(&[tests, "--ignore-case", "--", "echo", "no"])["verdict"], "wrong");
    }
    for (output, option) in [("1 4\nYES", "--unordered"), ("YES\n2 3", "--checker")] {
        assert!(
            judge(&[&desk.path("test"), "--", "echo", output])["hint"].as_str().unwrap().contains(option)
        );
    }
}

#[test]
fn a_tolerance_is_small_and_is_not_for_integers() {
    let desk = folder(&[("1", "", "100000000")]);
    let run = |tolerance| desk.judge(&[], &["test", "--tolerance", tolerance, "--", "echo", "100000007"]);
    assert!(run("1e6").refused().contains("less than 1, such as 1e-6"));
    assert_eq!(run("1e-6").status, 1);
}

#[test]
fn a_file_that_is_of_no_test_gets_a_warning() {
    let desk = folder(&[("1", "a", "a")]);
    desk.file("test/a.out", "");
    assert_eq!(desk.judge(&[], &["test", "--", "cat"]).stderr, "");
    for name in ["test/2.in.txt", "test/3.ans", "test/add.in.2"] {
        desk.file(name, "b");
        assert!(desk.judge(&[], &["test", "--", "cat"]).stderr.contains(&format!("{name} is ignored")));
    }
    desk.file("a.prob", r#"{"tests": [{"input": "a", "output": ""}]}"#);
    assert!(desk.judge(&[], &["a.prob", "--", "cat"]).stderr.contains("test 1 of a.prob expects no output"));
}

#[test]
fn arguments_in_the_wrong_order_are_pointed_out() {
    let desk = folder(&[("1", "a", "a")]);
    desk.file("a.py", "print(input())");
    desk.file("tests.txt", "1 -> 1");
    for tests in ["test", "tests.txt"] {
        assert!(desk.judge(&[], &["a.py", tests]).refused().contains("name the tests first"));
    }
    assert!(desk.judge(&[], &["test/1.in", "a.py"]).refused().contains("name its folder"));
}

#[test]
fn c_is_compiled_as_for_an_online_judge() {
    let desk = folder(&[("1", "a", "a")]);
    let source = "#include <stdio.h>\nint main(){\n#ifndef ONLINE_JUDGE\nfreopen(\"in\",\"r\",stdin);\n#endif\nputchar(getchar());}";
    for name in ["a.c", "a.cpp"] {
        assert_eq!(judge(&[&desk.path("test"), &desk.file(name, source)])["verdict"], "pass");
    }
}

#[test]
fn the_folders_of_other_tools_are_read() {
    for [input, output] in [
        ["in_#.txt", "out_#.txt"],
        ["a_input#.txt", "a_output#.txt"],
        ["0#", "0#.a"],
        ["input/input0#.txt", "output/output0#.txt"],
        ["in/#.txt", "out/#.txt"],
        ["in/example_#.in", "out/example_#.out"],
        ["x.in.#", "x.out.#"],
        ["I.#", "O.#"],
    ] {
        let name = |pattern: &str, number| format!("t/{}", pattern.replace('#', number));
        let desk = Desk::with(&[("t/a.cpp", ""), (&name(input, "1"), "1"), (&name(output, "1"), "1")]);
        desk.file(&name(input, "2"), "2");
        assert!(desk.niblick("judge t -- cat").refused().contains("has no expected output"), "{input}");
        desk.file(&name(output, "2"), "3");
        let report = desk.report("judge t -- cat");
        assert_eq!(
            (&report["passed"], &report["counterexample"]["expected"]),
            (&json!(1), &json!("3")),
            "{input}"
        );
    }
}

#[test]
fn scratch_files_and_the_tests_of_other_sources_are_left_out_with_a_warning() {
    let desk = Desk::with(&[("a.sh", "cat"), ("b.sh", ""), ("input.txt", "1"), ("output.txt", "old")]);
    assert_eq!(desk.report("judge . a.sh")["failures"], json!(["input.txt"]));
    for (name, text) in [("a_input0", "1"), ("a_output0", "1"), ("b_input0", "1"), ("b_output0", "2")] {
        desk.file(&format!("{name}.txt"), text);
    }
    let run = desk.niblick("judge . a.sh");
    assert!(
        run.status == 0
            && run.stderr.contains("input.txt is ignored")
            && run.stderr.contains("1 of the tests"),
        "{run:?}"
    );
}

#[test]
fn sources_get_the_language_versions_and_settings_of_a_judge() {
    let desk = folder(&[("1", "", "1")]);
    for (name, source) in [
        (
            "A.java",
            "class A{public static void main(String[]a){System.out.println(Boolean.getBoolean(\"ONLINE_JUDGE\")?1:0);}}",
        ),
        ("gen.rs", "fn main(){let gen=1;print!(\"{gen}\")}"),
        ("chain.rs", "fn main(){if let Some(n)=Some(1)&&n>0{print!(\"{n}\")}}"),
        (
            "new.cpp",
            "#include <string>\n#include <cstdio>\nint main(){printf(\"%d\",std::string(\"ab\").contains('a'));}",
        ),
        (
            "old.cpp",
            "#include <cstdio>\nint&f(int&&n){return n;}\nint main(){int n=1;printf(\"%d\",f((int&&)n));}",
        ),
    ] {
        desk.file(name, source);
        assert_eq!(desk.report(&format!("judge test {name}"))["verdict"], "pass", "{name}");
    }
    desk.file("broken.rs", "fn main(){let gen=missing;}");
    let error = desk.niblick("judge test broken.rs").refused();
    assert!(error.contains("`missing`") && !error.contains("reserved"), "{error}");
}
