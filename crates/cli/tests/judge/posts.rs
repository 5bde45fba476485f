//! Posts, links and scores.

use std::process::Command;

use niblick_formats::post::Link;
use serde_json::json;

use crate::support::niblick;
use crate::{Desk, judge};

const TESTS: &str = "1, 'a' -> 'a'\n2, \"'$#\" -> \"'$#'$#\"";

fn link(language: &str, [header, code, footer]: [&str; 3]) -> String {
    let mut link = Link::default();
    link.language = language.into();
    link.header = header.into();
    link.code = code.into();
    link.footer = footer.into();
    link.to_attempt_this_online().unwrap()
}

#[test]
fn a_link_is_an_answer() {
    let desk = Desk::new();
    let tests = desk.file("tests.txt", TESTS);
    for (language, parts) in [
        ("python", ["f=\\", "lambda n,s:n*s", "print(f(1,'x'));exit(1)"]),
        ("javascript", ["console.log((", "n=>s=>s.repeat(n)", ")(1)('x'))"]),
        ("ruby", ["f=", "->n,s{s*n}", "p f[1,gets]"]),
        ("python", ["n=int(input())", "s=n*input()", "print(s)"]),
    ] {
        let report = judge(&[&tests, &link(language, parts)]);
        assert_eq!(
            (&report["verdict"], &report["bytes"]),
            (&json!("pass"), &json!(parts[1].len())),
            "{report}"
        );
    }
    let damaged = link("python", ["", "print(1)", ""]);
    let error = niblick(&["judge", &tests, &damaged[..damaged.len() - 9]], "").refused();
    assert!(error.contains("the link is damaged"), "{error}");
}

#[test]
fn a_post_has_its_flags_obeyed_and_its_score_checked() {
    let desk = Desk::new();
    let post = desk.file("post.md", "# Perl 5 `-p`, 4 bytes\n\n    $_*=2\n");
    let report = judge(&[&desk.file("tests.txt", "2 -> 4"), &post]);
    assert_eq!(
        [&report["verdict"], &report["bytes"], &report["claimed"]],
        [&json!("pass"), &json!(5), &json!(4)]
    );
    let run = niblick(&["score", &post], "");
    assert_eq!((&*run.stdout, &*run.stderr), ("5 bytes\n", "The post claims 4 bytes, but its code has 5.\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn code_from_a_post_is_confined() {
    let desk = Desk::new();
    let post =
        desk.file("post.md", &format!("# Python\n\n    lambda n:open('{}','w')and n", desk.path("mark")));
    assert_eq!(judge(&[&desk.file("tests.txt", "1 -> 1"), &post])["verdict"], "crash");
    assert!(!desk.0.path().join("mark").exists());
}

#[test]
fn the_link_in_a_post_runs_the_tests() {
    let desk = Desk::new();
    let tests = desk.file("tests.txt", TESTS);
    for (name, source, interpreter) in [
        ("a.py", "lambda n:lambda s:n*s", "python3"),
        ("a.py", "import operator as o\nlambda l:o.mul(*l)", "python3"),
        ("a.js", "f=(n,s)=>s.repeat(n)", "node"),
        ("a.js", "k=1;n=>s=>s.repeat(n*k)", "node"),
        ("a.rb", "def f(n,s)s*n end", "ruby"),
        ("a.pl", "sub{pop()x pop}", "perl"),
    ] {
        let post =
            niblick(&["judge", &tests, &desk.file(name, source), "--function", "--markdown", "--link"], "")
                .stdout;
        let link = Link::parse(post.rsplit_once("](").unwrap().1.trim_end_matches([')', '\n'])).unwrap();
        let whole = desk.file(name, &[&*link.header, &link.code, &link.footer].join("\n"));
        let printed = Command::new(interpreter).arg(whole).output().unwrap().stdout;
        let printed = String::from_utf8(printed).unwrap().replace(['"', '\\'], "");
        assert_eq!(printed, "a\n'$#'$#\n", "{link:?}");
        let again = judge(&[&tests, &desk.file("post.md", &post)]);
        assert_eq!(
            (&again["verdict"], &again["claimed"]),
            (&json!("pass"), &json!(source.len())),
            "{source}"
        );
    }
}

#[test]
fn a_failed_answer_is_not_to_be_posted() {
    let desk = Desk::new();
    let run =
        niblick(&["judge", &desk.file("tests.txt", TESTS), &desk.file("a.py", "max"), "--markdown"], "");
    assert_eq!((run.status, run.stderr.lines().last()), (1, Some("The answer failed, so do not post it.")));
}

#[test]
fn a_language_implies_its_code_page() {
    let desk = Desk::new();
    for (name, text, options, score) in [
        ("a.apl", "⊆⍸⌸⌺⍤⍥⍠⍛\n", &[][..], "8 bytes\n"),
        ("a.jelly", "Ḥ‘", &[], "2 bytes\n"),
        ("a.vy", "`☃`", &[], "5 bytes\n"),
        ("a.txt", "ʒè", &["--lang", "05AB1E"], "2 bytes\n"),
        ("a.txt", "☃é", &["--code-page", "sbcs"], "2 bytes\n"),
        ("a.py", "'é'", &[], "4 bytes\n"),
        ("a.py", "'é'", &["--chars"], "3 characters\n"),
        ("a.md", "# Jelly, 2 bytes\n\n    Ḥ‘", &["--json"], "{\"bytes\":2,\"claimed\":2}\n"),
    ] {
        assert_eq!(
            niblick(&[&["score", &desk.file(name, text)], options].concat(), "").ok(),
            score,
            "{name}"
        );
    }
    let error = niblick(&["score", &desk.file("a.vy", "`☃`"), "--code-page", "vyxal"], "").refused();
    assert!(error.contains("a.vy:1:2: the code page does not hold `☃`"), "{error}");
}
