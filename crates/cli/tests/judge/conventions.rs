//! The ways in which a golfed answer may take its input and give its output.

use serde_json::{Value, json};

use crate::{Desk, judge};

/// The report on a source, which starts with its extension and a space.
fn on(block: &str, source: &str, options: &[&str]) -> Value {
    let (desk, (extension, code)) = (Desk::new(), source.split_once(' ').unwrap());
    judge(
        &[&[&*desk.file("tests.txt", block), &desk.file(&format!("a.{extension}"), code)], options].concat(),
    )
}

/// Each source passes under its convention.
#[track_caller]
fn all_pass(block: &str, options: &[&str], answers: &[(&str, &str)]) {
    for (source, convention) in answers {
        let report = on(block, source, options);
        let found = report["convention"].as_str().unwrap_or("plain");
        assert_eq!((&report["verdict"], found), (&json!("pass"), *convention), "{source}: {report}");
    }
}

const REPEAT: &str = "'ab', 2 -> 'abab'\n'c', 3 -> 'ccc'\n'xyz', 1 -> 'xyz'";
const DIGIT_SUM: &str = "19 -> 10\n305 -> 8\n7 -> 7";
const SORT: &str = "[3 1 2] -> [1 2 3]\n[5 4] -> [4 5]\n[9 7 8 7] -> [7 7 8 9]";
const EVEN: &str = "2 -> true\n3 -> false\n10 -> true\n7 -> false";
const SQUARES: &str = "0 -> 0\n1 -> 1\n2 -> 4\n3 -> 9\n7 -> 49";

#[test]
fn inputs_come_in_any_order_and_form() {
    all_pass(
        REPEAT,
        &[],
        &[
            ("py lambda n,s:n//1*s", "order=2,1"),
            ("js n=>s=>s.repeat(n)", "order=2,1"),
            ("js (s,n)=>s.join``.repeat(n)", "chars=1"),
            ("rb ->n,s{s.join*n}", "order=2,1 chars=1"),
            ("py n=int(input());print(input()*n)", "order=2,1"),
            ("py s,n=eval(input());print(s*n)", "quoted one-line"),
            ("sh for((i=0;i<$2;i++)){ printf $1;}", "arguments"),
        ],
    );
    all_pass(DIGIT_SUM, &[], &[("py sum", "digits=1"), ("py lambda s:sum(map(int,s+''))", "string=1")]);
    all_pass("12 -> 21\n345 -> 543", &[], &[("js d=>d.reverse()", "digits=1 output-digits")]);
    all_pass("(7, 2) -> 5\n(9, 1) -> 8", &[], &[("py lambda b,a:a-b", "spread order=2,1")]);
}

#[test]
fn a_program_reads_its_own_languages_literals() {
    all_pass(
        SORT,
        &[],
        &[
            ("py print(sorted(eval(input())))", "literals"),
            ("py print(sorted(map(int,input().split())))", "words"),
        ],
    );
    all_pass("0xFF -> 256\n0x10 -> 17", &[], &[("py print(int(input())+1)", "literals")]);
}

#[test]
fn an_output_may_be_in_an_argument_or_the_status() {
    let sorters =
        ["py list.sort", "js l=>{l.sort()}", "rb ->l{l.sort!;0}", "pl sub{@{$_[0]}=sort@{$_[0]};0}"];
    all_pass(SORT, &[], &sorters.map(|source| (source, "in-place=1")));
    all_pass(EVEN, &[], &[("sh read n;exit $((n%2))", "status"), ("py 1/(int(input())%2)", "exit-code")]);
    assert_eq!(on(EVEN, "sh true", &[])["verdict"], "wrong");
}

#[test]
fn a_convention_may_not_do_the_questions_work() {
    for (block, source) in [
        ("12 -> [1, 2]\n305 -> [3, 0, 5]", "py lambda n:n"),
        ("1, 2 -> [2, 1]\n3, 4 -> [4, 3]", "py lambda a,b:[a,b]"),
        ("[1] -> [1]\n[2, 3] -> [2, 3]", "py lambda l:0"),
    ] {
        assert_eq!(on(block, source, &[])["verdict"], "wrong", "{source}");
    }
}

#[test]
fn opposite_outputs_make_a_decision_in_any_layout() {
    all_pass("ab -> true\nba -> false", &[], &[("py lambda s:re.match('a',s)\nimport re", "plain")]);
    for block in ["2 -> yes\n3 -> no", "2 -> prime\n4 -> not prime"] {
        let words = Vec::from_iter(block.lines().map(|line| &line[5..]));
        let own = format!("py lambda n:[{:?},{:?}][n>2]", words[0], words[1]);
        all_pass(block, &[], &[("py lambda n:n<3", "plain"), (&own, "plain")]);
        assert_eq!(on(block, &own.replace('>', "<="), &[])["verdict"], "wrong", "{block}");
    }
}

#[test]
fn a_freedom_needs_its_flag_and_the_report_names_that() {
    let lists = "1 -> [1]\n3 -> [1, 4, 9]\n4 -> [1, 4, 9, 16]";
    for (block, source, freedom, convention) in [
        (SQUARES, "py lambda n:~-n*~-n", "index", "plus-one=1"),
        ("'ab', 'b' -> 2\n'ab', 'a' -> 1", "py str.find", "index", "output-minus-one"),
        (EVEN, "py lambda n:n%2", "swap", "swapped"),
        (EVEN, "py print(['no','yes'][int(input())%2])", "swap", "swapped"),
        (SQUARES, "py lambda n:[i*i for i in range(n)]", "sequence", "plus-one=1 first-terms"),
        (SQUARES, "js function*f(){for(i=0;;)yield i*i++}", "sequence", "plus-one=1 endless"),
        (SQUARES, "py i=0\nwhile 1:print(i*i,' '*999);i+=1", "sequence", "plus-one=1 endless"),
        (lists, "rb ->n{n*n}", "sequence", "nth-term"),
        (lists, "rb ->{(1..).lazy.map{_1**2}}", "sequence", "endless-list"),
    ] {
        let report = on(block, source, &["--memory", "150"]);
        let hint = report["hint"].as_str().unwrap_or_default();
        assert!(
            report["verdict"] != "pass" && hint.ends_with(&format!("--allow {freedom}.")),
            "{source}: {report}"
        );
        all_pass(block, &["--allow", freedom, "--memory", "150"], &[(source, convention)]);
    }
    let only_the_last = on(SQUARES, "py lambda n:[0]*n+[n*n]", &["--allow", "sequence"]);
    assert_eq!(only_the_last["verdict"], "wrong");
}

#[test]
fn a_wrong_answer_is_shown_under_the_convention_that_it_uses() {
    let report = on(REPEAT, "py lambda n,s:min(n,2)*s", &[]);
    assert_eq!((&report["convention"], &report["failures"]), (&json!("order=2,1"), &json!([2])));
    assert_eq!(on(REPEAT, "py lambda n,s:'ccc'", &[])["convention"], Value::Null);
}

#[test]
fn a_convention_can_be_stated_or_forbidden() {
    let reversed = "py lambda n,s:n//1*s";
    assert_eq!(on(REPEAT, reversed, &["--exact"])["verdict"], "crash");
    assert_eq!(on(REPEAT, reversed, &["--convention", "plain"])["verdict"], "crash");
    all_pass(REPEAT, &["--exact", "--convention", "order=2,1"], &[(reversed, "order=2,1")]);
    let desk = Desk::with(&[("t", REPEAT), ("a.py", "max")]);
    for (words, cause) in
        [("order=3,1,2", "each test has 2 inputs"), ("status", "is a function"), ("order=2", "unknown")]
    {
        let error = desk.niblick(&format!("judge t a.py --convention {words}")).refused();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn stress_and_the_post_use_the_convention() {
    let desk = Desk::with(&[
        ("t", DIGIT_SUM),
        ("a.py", "lambda d:sum({*d})"),
        ("b.py", "lambda s:sum(map(int,s+''))"),
    ]);
    let report = desk.report("stress a.py b.py --like t");
    assert_eq!(
        (&report["convention"], &report["counterexample"]["input"]),
        (&json!("digits=1"), &json!("11\n"))
    );
    assert!(
        desk.niblick("judge t a.py --markdown").stdout.ends_with("\nIt takes input 1 as a list of digits.\n")
    );
}

#[test]
fn a_function_in_c_needs_no_main() {
    all_pass(DIGIT_SUM, &[], &[("c f(n){return n?n%10+f(n/10):0;}", "plain")]);
    all_pass(
        REPEAT,
        &[],
        &[
            ("c f(s,n)char*s;{for(;n--;)printf(s);}", "plain"),
            ("c f(n,s)char*s;{for(;n--;)printf(s);}", "order=2,1"),
            ("c void f(char*s,int n,char*o){for(;n--;)strcat(o,s);}", "in-place=3"),
        ],
    );
    let sum = "[1, 2.5] -> 3.5\n[4, 4, 1] -> 9\n[] -> 0";
    all_pass(
        sum,
        &[],
        &[
            ("c double f(double*a,int n){return n?*a+f(a+1,n-1):0;}", "plain"),
            ("c float f(int n,float a[]){return n?*a+f(n-1,a+1):0;}", "length-first=1"),
        ],
    );
    all_pass(SORT, &[], &[("c g(int*a,int*b){return*a-*b;}f(a,n)int*a;{qsort(a,n,4,g);}", "in-place=1")]);
    assert_eq!(on(DIGIT_SUM, "c f(n,s){for(;n;n/=10)s+=n%10;return s;}", &[])["verdict"], "wrong");
    let report = on(DIGIT_SUM, "c s;f(n){for(;n;n/=10)s+=n%10;return s;}", &[]);
    assert!(report["reason"].as_str().unwrap().contains("reusable"), "{report}");
}

#[test]
fn dictionaries_and_sets_are_values() {
    let totals = [
        "py lambda d:sum(d.values())",
        "js d=>Object.values(d).reduce((a,b)=>a+b)",
        "rb ->d{d.values.sum}",
        "pl sub{eval join'+',values%{+pop}}",
    ];
    all_pass("{\"a\": 1, \"b\": 2} -> 3\n{\"c\": 5} -> 5", &[], &totals.map(|source| (source, "plain")));
    let unions = ["py lambda s:s|{1}", "js s=>s.add(1)", "rb ->s{s.add 1}"];
    all_pass(
        "set([3, 2]) -> set([1, 2, 3])\nset([1]) -> set([1])",
        &[],
        &unions.map(|source| (source, "plain")),
    );
}

#[test]
fn the_function_that_no_other_calls_is_the_answer() {
    for source in [
        "py f=lambda n:g(n)+1\ng=lambda n:n*2",
        "js f=n=>g(n)+1;g=n=>n*2",
        "rb def f(n)g(n)+1 end\ndef g(n)n*2 end",
        "pl sub f{g(@_)+1}sub g{2*pop}",
        "c f(n){return g(n)+1;}g(n){return n*2;}",
    ] {
        let report = on("1 -> 3\n5 -> 11", source, &[]);
        assert!(
            report["verdict"] == "pass" && report["notes"][0].as_str().unwrap().contains("f"),
            "{source}: {report}"
        );
    }
}

#[test]
fn a_report_says_what_a_function_really_did() {
    let case = on("1 -> 2", "js n=>(console.log('debug'),n*5)", &[])["counterexample"].take();
    assert_eq!((&case["actual"], &case["log"]), (&json!("5"), &json!("debug")));
    for (source, reason) in [
        ("py def f(n):\n return n//0", "it threw `ZeroDivisionError: "),
        ("js n=>\nn.a.b", "it threw `TypeError: "),
        ("rb ->n{\nn/0}", "it threw `ZeroDivisionError: divided by 0`"),
        ("pl sub{\npop()/0}", "it threw `Illegal division by zero`"),
    ] {
        let report = on("1 -> 2", source, &[]);
        let said = report["reason"].as_str().unwrap();
        assert!(said.starts_with(reason) && said.ends_with(&format!("at a.{}:2", &source[..2])), "{report}");
    }
    let reason = |block: &str, source| on(block, source, &[])["reason"].take();
    assert_eq!(reason("1 -> 'a b'", "py lambda n:'a  b'"), "it returned \"a␣␣b\" in place of `'a b'`");
    let long = reason(&format!("1 -> {}b", "a".repeat(90)), "py print('a'*90+'c')");
    assert!(long.as_str().unwrap().contains("aac` in place of `…a"), "{long}");
    assert_eq!(on("1 -> 0.5\n4 -> 2.0\n0 -> 0.0", "py lambda n:n/2+.04", &[])["verdict"], "wrong");
}

#[test]
fn javascript_is_not_blamed_beyond_its_integers() {
    let desk = Desk::with(&[
        ("t", "2 -> 9\n3 -> 27"),
        ("a.js", "n=>3**n"),
        ("b.py", "lambda n:3**n"),
        ("s", "0..60"),
    ]);
    for pair in ["a.js b.py", "b.py a.js"] {
        let report = desk.report(&format!("stress {pair} --like t --shape s"));
        assert_eq!((&report["verdict"], &report["dropped"]), (&json!("pass"), &json!(27)), "{report}");
        assert!(report["notes"].to_string().contains("2^53"));
    }
}
