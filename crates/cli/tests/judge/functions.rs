//! Functions as answers.

use serde_json::{Value, json};

use crate::support::niblick;
use crate::{Desk, judge};

fn call(block: &str, name: &str, source: &str, options: &[&str]) -> Value {
    let desk = Desk::new();
    judge(&[&[&*desk.file("tests.txt", block), &desk.file(name, source)], options].concat())
}

/// Each source, with its extension, passes the block.
#[track_caller]
fn all_pass(block: &str, sources: &[(&str, &str)]) {
    let reports = sources
        .iter()
        .map(|(end, source)| (source, call(block, &format!("a.{end}"), source, &["--function"])));
    let failures: Vec<_> = reports
        .filter(|(_, report)| report["verdict"] != "pass")
        .map(|it| format!("{}: {}", it.0, it.1))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_function_takes_the_arguments_in_its_own_way() {
    all_pass(
        "12, 18 -> 30\n-1, 0.5 -> -0.5",
        &[
            ("py", "lambda a,b:a+b"),
            ("py", "lambda a:lambda b:a+b"),
            ("py", "lambda a,c=0:lambda b:a+b"),
            ("py", "lambda l:l[0]+l[1]"),
            ("py", "sum"),
            ("py", "add\nfrom operator import*"),
            ("py", "from operator import add"),
            ("py", "import math;g=lambda l:math.fsum(l)\ndef f(*l):print(g(l))"),
            ("js", "(a,b)=>a+b"),
            ("js", "a=>b=>a+b"),
            ("js", "f=(a,b,u=require('util'))=>+u.format(a+b,'let if=1'.slice(9))"),
            ("js", "([a,b])=>a+b"),
            ("js", "function(a,b){return a+b}"),
            ("js", "g=x=>x;function f(a,b){console.log(g(a)+b)}"),
            ("js", "const f=(a,b,c=0)=>a+b+c"),
            ("js", "(a,b)=>+u.format(a)+b;u=require('util')"),
            ("rb", "->a,b{a+b}"),
            ("rb", "f=->a{->b{a+b}}"),
            ("rb", "->l{l.sum}\nrequire'set'"),
            ("rb", "def f(a,b)puts a+b end"),
            ("rb", "proc{_1+_2}"),
            ("pl", "sub{$_[0]+pop}"),
            ("pl", "sub g{pop}sub f{say g(@_)+shift}"),
            ("pl", "sub{my$a=pop;sub{$a+pop}}"),
        ],
    );
    all_pass(
        "1 2 3 -> 3\n7 -> 7",
        &[
            ("py", "max"),
            ("py", "lambda*l:l[-1]"),
            ("js", "l=>l.pop()"),
            ("js", "Math.max"),
            ("rb", ":max"),
            ("pl", "sub{pop}"),
        ],
    );
    all_pass(
        "(1, 2) -> 3\n(3, 4) -> 7",
        &[("py", "lambda a,b:a+b"), ("js", "(a,b)=>a+b"), ("rb", "->a,b{a+b}")],
    );
    all_pass("ab, 2 -> abab\nc, 1 -> c", &[("py", "lambda s,n:s*n")]);
}

#[test]
fn values_come_back_whole() {
    let same = [("py", "lambda x:x"), ("js", "x=>x"), ("rb", "->x{x}"), ("pl", "sub{[@{+pop}]}")];
    let value = r#"["é\"\\\n$#{}'", [], [-1.5e-7], 123456789012345678901234567890]"#;
    all_pass(&format!("{value} -> {value}"), &same);
    all_pass(
        "1 -> [0]\n3 -> [0, 1, 2]\n0 -> []",
        &[
            ("py", "range"),
            ("py", "def f(n):yield from range(n)"),
            ("js", "function*f(n){for(i=0;i<n;)yield i++}"),
            ("js", "n=>Array(n).keys()"),
            ("rb", "->n{n.times}"),
            ("pl", "sub{0..$_[0]-1}"),
        ],
    );
    all_pass("64 -> 18446744073709551616", &[("js", "n=>2n**n")]);
}

#[test]
fn the_language_says_what_is_truthy() {
    let block = "Truthy\n[1]\nFalsy\n[]";
    all_pass(
        block,
        &[
            ("py", "lambda l:l"),
            ("js", "l=>l[0]"),
            ("rb", "->l{l[0]&&0}"),
            ("pl", "sub{@_}"),
            ("py", "lambda l:print(len(l))"),
        ],
    );
    assert_eq!(call(block, "a.js", "l=>l", &[])["failures"], json!([4]));
}

#[test]
fn a_source_that_only_defines_a_function_needs_no_flag() {
    for (name, source) in [
        ("a.py", "lambda n:n"),
        ("a.js", "f=n=>n"),
        ("a.py", "f=lambda:1\n_=print(f())"),
        ("a.js", "f=_=>1;console.log(1);f"),
    ] {
        assert_eq!(call("1 -> 1", name, source, &[])["verdict"], "pass", "{source}");
    }
    let wrapped =
        call("1 -> 2", "a.py", "lambda n:n\n", &["--header-text", "print((", "--footer-text", ")(2))"]);
    assert_eq!((&wrapped["verdict"], &wrapped["bytes"]), (&json!("pass"), &json!(10)));
}

#[test]
fn a_function_must_be_reusable() {
    let report = call("1 -> [1]\n2 -> [2]", "a.py", "def f(n,l=[]):l+=n,;return l", &[]);
    assert_eq!((&report["verdict"], &report["failures"]), (&json!("wrong"), &json!([2])));
    assert!(report["reason"].as_str().unwrap().contains("reusable"), "{report}");
}

#[test]
fn the_calls_go_on_after_a_hang_or_a_crash() {
    let source = "import os\ndef f(n):\n while n==2:0\n n==3 and os.abort()\n return n";
    let report = call("1 -> 1\n2 -> 2\n3 -> 3\n4 -> 4", "a.py", source, &["--timeout", "1"]);
    assert_eq!((&report["verdict"], &report["failures"]), (&json!("timeout"), &json!([2, 3])));
}

#[test]
fn an_error_has_the_line_of_the_source_and_nothing_of_the_driver() {
    for (name, source, place) in [
        ("a.py", "def f(n):\n return n/0", "\"a.py\", line 2"),
        ("a.py", "\nlambda n:", "\"a.py\", line 2"),
        ("a.js", "n=>\nn.a.b", "a.js:2"),
        ("a.rb", "->n{\nn/0}", "a.rb:2"),
        ("a.pl", "sub{\npop()/0}", "a.pl line 2"),
    ] {
        let report = call("1 -> []", name, source, &["--function", "--header-text", "\n\n"]);
        let stderr = report["counterexample"]["stderr"].as_str().unwrap();
        assert!(
            report["verdict"] == "crash" && stderr.contains(place) && !stderr.contains("driver"),
            "{report}"
        );
    }
}

#[test]
fn what_cannot_be_called_is_refused() {
    let desk = Desk::new();
    for (name, source, message) in
        [("a.py", "x=1", "a.py defines no function"), ("a.sh", "f(){}", "any other needs a footer")]
    {
        let error = niblick(&["judge", "battle", &desk.file(name, source), "--function"], "").refused();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_built_in_challenges_take_functions() {
    let desk = Desk::new();
    let example =
        |name| std::fs::read_to_string(crate::support::root().join("examples/answers").join(name)).unwrap();
    let battle = example("battle.py")
        .replace(
            "a,b=[[(t,0)for t in input()]for _ in\"ab\"]\nwhile",
            "def f(*w):\n a,b=[[(t,0)for t in x]for x in w]\n while",
        )
        .replace("print(", " return(");
    assert_eq!(judge(&["battle", &desk.file("a.py", &battle), "--cases", "50"])["verdict"], "pass");

    let first = niblick(&["cases", "road", "--count", "1"], "").json().remove(0);
    let words: Vec<_> = first["expected"].as_str().unwrap().split(' ').collect();
    let road = format!("b=>b+'\\n'=={}&&{words:?}", first["input"]);
    assert_eq!(judge(&["road", &desk.file("a.js", &road), "--cases", "1"])["verdict"], "pass");

    let straight = desk.file("a.rb", "->n{(0...n).map{|i|' '*i+'\\\\'}}");
    assert_eq!(judge(&["lightning", &straight, "--function", "--cases", "100"])["verdict"], "biased");
}

#[test]
fn a_variadic_function_gets_the_items_of_a_lone_list() {
    all_pass(
        "[1, 2] -> 2\n[5, 3, 1] -> 5",
        &[
            ("py", "lambda*a:a[0]if len(a)>2 else a[1]"),
            ("js", "Math.max"),
            ("js", "(...a)=>Math.max(...a)"),
            ("rb", "->*a{a.max}"),
        ],
    );
}

#[test]
fn a_function_may_return_a_dictionary() {
    all_pass(
        r#""baa" -> {"a":2,"b":1}"#,
        &[
            ("py", "lambda s:{c:s.count(c)for c in s}"),
            ("js", "s=>[...s].map(c=>o[c]=-~o[c],o={})&&o"),
            ("rb", "->s{s.chars.tally}"),
        ],
    );
    assert_eq!(
        call(r#""baa" -> {"a":2,"b":1}"#, "a.py", "lambda s:{c:1for c in s}", &[])["verdict"],
        "wrong"
    );
}

#[test]
fn a_function_is_called_even_if_programs_get_arguments() {
    assert_eq!(call("3 -> 6", "a.py", "lambda n:n*2", &["--input", "args"])["verdict"], "pass");
}

#[test]
fn a_report_says_what_it_took_on_trust_and_what_to_try() {
    for (block, source, words) in [
        ("1000 -> 1,000", "lambda n:'1 000'", "--exact"),
        ("Truthy\n2\nFalsy\n4", "print('b' if input() == '2' else 'a')", "`b` for truthy"),
        ("[3, 9, 8] -> {3, 8, 9}", "lambda a:a", "--unordered"),
    ] {
        let report = call(block, "a.py", source, &[]).to_string();
        assert!(report.contains(words), "{report}");
    }
    assert!(!call("1 -> 'a'", "a.py", "lambda n:'a'", &[]).to_string().contains("--exact"));
}
