//! Languages, wrapping and scores, and our own entries.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::{niblick, root};
use crate::{Desk, judge};

#[test]
fn our_entries_pass_with_the_scores_that_their_page_gives() {
    let page = fs::read_to_string(root().join("examples/answers/README.md")).unwrap();
    // Without a version manager's script and the site packages, Python starts several times as fast.
    let python = Command::new("python3").args(["-c", "import sys;print(sys.executable)"]).output().unwrap();
    let python = format!("'{}' -S", String::from_utf8(python.stdout).unwrap().trim());
    for challenge in ["road", "battle", "lightning"] {
        for (extension, options) in
            [("rs", &["--cases", "500"][..]), ("py", &["--cases", "150", "--run", &python])]
        {
            let name = format!("{challenge}.{extension}");
            let report = judge(&[&[challenge, &format!("examples/answers/{name}")], options].concat());
            assert_eq!(report["verdict"], "pass", "{name}: {report}");
            assert_eq!(report["law"], json!((challenge == "lightning").then_some("uniform")));
            assert!(
                page.contains(&format!("[{name}]({name}), {} bytes", report["bytes"])),
                "{name}: {report}"
            );
        }
    }
}

#[test]
fn our_entries_in_other_languages_pass_too() {
    let page = fs::read_to_string(root().join("examples/answers/README.md")).unwrap();
    // Vyxal takes a second to start.
    for (challenge, name, cases) in [
        ("lightning", "lightning.js", "1000"),
        ("lightning", "lightning.pl", "300"),
        ("battle", "battle.vy", "4"),
    ] {
        let path = format!("examples/answers/{name}");
        let report = judge(&[challenge, &path, "--cases", cases, "--timeout", "60"]);
        assert_eq!(report["verdict"], "pass", "{name}: {report}");
        assert_eq!(report["law"], json!((challenge == "lightning").then_some("uniform")));
        let score = niblick(&["score", &path], "").ok();
        assert!(page.contains(&format!("[{name}]({name}), {}", score.trim())), "{name}: {score}");
    }
}

#[test]
fn each_language_is_known_by_its_extension() {
    let desk = Desk::new();
    let sources = [
        ("a b.py", "print('VS'[input()[0]!='M'])"),
        ("a.js", "console.log(require('fs').readFileSync(0)[0]==77?'V':'S')"),
        ("a.pl", "#!/usr/bin/perl -n\nprint'V'if/^M/"),
        ("a.sh", "read a;[[ $a = M* ]]&&echo V"),
        ("a.c", "#!/usr/bin/tcc -run\nmain(){putchar(getchar()+9);}"),
        ("my answer.rs", "#![allow(warnings)]\nfn main(){print!(\"V\")}"),
    ];
    for (name, source) in sources {
        let report = judge(&["battle", &desk.file(name, source), "--cases", "1"]);
        assert_eq!(report["verdict"], "pass", "{name}: {report}");
    }
}

#[test]
fn a_function_is_wrapped_in_code_that_is_not_scored() {
    let desk = Desk::new();
    let header = desk.file("header", "import sys");
    let footer = desk.file("footer", "print(f(*sys.argv[1:]))");
    let source = desk.file("a.txt", "f=lambda v,s:int(v>s)\n");
    let wrapping = ["--header", &header, "--footer", &footer, "--input", "args", "--verdicts", "1,0"];
    let report = judge(&[&["battle", &source, "--lang", "python", "--cases", "1"], &wrapping[..]].concat());
    assert_eq!((&report["verdict"], &report["bytes"]), (&json!("pass"), &json!(21)));
}

#[test]
fn the_command_that_runs_a_source_may_name_files_here() {
    let desk = Desk::new();
    let source = desk.file("a.golf", "V");
    let _ = desk.file("interpreter", "cat \"$1\"");
    let run = crate::referee(&["battle", &source, "--cases", "1", "--run", "bash interpreter {}"])
        .current_dir(desk.path(""))
        .output();
    assert!(run.as_ref().unwrap().status.success(), "{run:?}");
}

#[test]
fn an_answer_that_cannot_start_is_refused_and_not_wrong() {
    let desk = Desk::new();
    let broken = desk.file("a.c", "int main( {");
    let unknown = desk.file("a.golf", "V");
    let refusals: [(&[&str], &str); 11] = [
        (&[&broken], "does not compile\na.c:1:"),
        (&[&unknown], "--lang"),
        (&[&unknown, "--lang", "cobol"], "unknown language `cobol`"),
        (
            &[&unknown, "--run", "no-such-interpreter {}"],
            "cannot run `no-such-interpreter`: it was not found",
        ),
        (&[&unknown, "--run", "env no-such-interpreter {}"], "cannot run `env`"),
        (&[&unknown, "--run", "cc {} && ./a.out"], "sh -c"),
        (&["--", "./no-such-program"], "cannot run `./no-such-program`"),
        (&["no-such-file.py"], "cannot read no-such-file.py"),
        (&["--law", "any", "--", "true"], "--law is for lightning"),
        (&["--timeout", "0", "--", "true"], "above 0"),
        (&["--verdicts", "1,1", "--", "true"], "two different words"),
    ];
    for (args, message) in refusals {
        let error = niblick(&[&["judge", "battle"], args].concat(), "").refused();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_first_case_without_an_answer_points_to_the_options() {
    let desk = Desk::new();
    for (source, shown) in [("say 'V'", "syntax error"), ("1", "printed nothing")] {
        let run = niblick(&["judge", "battle", &desk.file("a.pl", source)], "");
        assert_eq!(run.status, 1);
        assert!(
            [shown, "--lang", "--run", "--footer"].iter().all(|word| run.stdout.contains(word)),
            "{run:?}"
        );
    }
}

#[test]
fn a_source_is_scored_without_an_interpreter() {
    let desk = Desk::new();
    let source = desk.file("a.apl", "+/⍳⍵\n");
    let score =
        |options: &[&str]| niblick(&[&["judge", "battle", &source, "--score"], options].concat(), "").ok();
    assert_eq!([score(&[]), niblick(&["score", &source], "").ok()], ["4 bytes\n"; 2]);
    assert_eq!(score(&["--code-page", "apl", "--json"]), "{\"bytes\":4}\n");
    assert_eq!(
        score(&["--code-page", "apl", "--markdown"]),
        "# [APL](https://www.dyalog.com/), 4 bytes\n\n```\n+/⍳⍵\n```\n"
    );
}

#[test]
fn a_post_keeps_code_that_is_not_utf_8() {
    let desk = Desk::new();
    fs::write(desk.path("a.pl"), b"print~\xa9").unwrap();
    let run = crate::referee(&["battle", &desk.path("a.pl"), "--score", "--markdown"]).output().unwrap();
    assert_eq!(run.stdout, b"# [Perl](https://www.perl.org/), 7 bytes\n\n```\nprint~\xa9\n```\n");
}

#[test]
fn the_post_is_alone_on_standard_output() {
    let desk = Desk::new();
    let source = desk.file("a.pl", "say'V'if/M/\n");
    let run =
        niblick(&["judge", "battle", &source, "--run", "perl -nM5.010", "--cases", "1", "--markdown"], "");
    assert_eq!(
        (run.status, run.stdout.as_str()),
        (0, "# [Perl](https://www.perl.org/) -nM5.010, 11 bytes\n\n```\nsay'V'if/M/\n```\n")
    );
    assert!(run.stderr.starts_with("PASS"), "{run:?}");
}

#[test]
fn a_source_that_is_saved_as_utf_16_runs_and_scores_as_utf_8() {
    let desk = Desk::new();
    let text = Vec::from_iter("\u{feff}print('V')\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    std::fs::write(desk.path("a.py"), text).unwrap();
    let report = judge(&["battle", &desk.path("a.py"), "--cases", "1"]);
    assert!(report["verdict"] == "pass" && report["bytes"] == 10, "{report}");
}
