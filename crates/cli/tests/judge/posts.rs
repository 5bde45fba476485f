//! Posts, links and scores.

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
fn a_new_post_strikes_out_the_score_that_it_replaces() {
    let desk = Desk::with(&[("post.md", "# Python 3, ~~9~~ <s>7</s> 5 bytes\n\n    abs\n")]);
    let post = desk.niblick("score post.md --markdown").stdout;
    assert!(
        post.starts_with("# [Python 3](https://docs.python.org/3/), <s>9</s> <s>7</s> <s>5</s> 3 bytes\n"),
        "{post}"
    );
    desk.file("post.md", &post);
    assert_eq!(desk.niblick("score post.md --markdown").ok(), post);
}

#[test]
fn a_link_in_an_unknown_language_is_not_run() {
    let desk = Desk::with(&[("t", "1 -> 1")]);
    for language in ["javascript-v8", "javascript-spidermonkey", "python1", "es", "j_uby"] {
        let url = link("python", ["", "print(1)", ""]).replace('?', &format!("?L={language}&"));
        let error = desk.niblick(&format!("judge t {url}")).refused();
        assert!(error.contains(&format!("cannot run the language `{language}`")), "{error}");
    }
}

#[test]
fn flags_go_where_their_language_wants_them() {
    let desk = Desk::with(&[("t", "[1, 2, 4] -> 7"), ("post.md", "# Vyxal s, 1 byte\n\n    ?\n")]);
    desk.niblick("judge t post.md").ok();
    let java = "class A{public static void main(String[]a){System.out.print(System.getProperty(\"k\"));}}";
    desk.file("post.md", &format!("# Java -Dk=7 -Xmx99m\n\n    {java}\n"));
    desk.niblick("judge t post.md").ok();
}

#[test]
fn no_newline_is_added_to_posted_code() {
    let desk = Desk::with(&[
        ("t", "1 -> 2"),
        ("post.md", "# Vyxal\n\n    »ab\n"),
        ("a.vy", "»ab\n"),
        ("b.vy", "»ab»"),
    ]);
    let output = |name| desk.report(&format!("judge t {name} --exact"))["counterexample"]["actual"].take();
    assert_eq!([output("post.md"), output("a.vy")], [output("b.vy"), output("b.vy")]);
}

#[test]
fn a_score_says_what_line_ends_add() {
    let run = Desk::with(&[("a.py", "a\r\nb\r\nc\r\n")]).niblick("score a.py");
    assert_eq!(
        (&*run.stdout, &*run.stderr),
        ("7 bytes\n", "Its line ends are CRLF, which adds 2 to the score. Save it with LF.\n")
    );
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
