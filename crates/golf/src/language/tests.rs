use super::Language::{self, JavaScript, Python};
use super::Parser;
use crate::parser::parse;

#[track_caller]
fn assert_prints(language: Language, cases: &[(&str, &str)]) {
    let (syntax, parser) = (language.syntax(), Parser { language, parse });
    for (source, short) in cases {
        let tree = parser.parse(source).unwrap();
        assert_eq!(syntax.print(&tree), *short);
        assert_eq!(syntax.print(&parser.parse(short).unwrap()), *short);
    }
}

#[test]
fn python_loses_only_what_it_does_not_need() {
    assert_prints(
        Python,
        &[
            (
                "def f(a: int, b: str = 'x') -> int:\n    # why\n    return (a, b)\n",
                "def f(a,b=\"x\"):return a,b",
            ),
            ("x = (a - (b - c)) * (-d) ** (-e)", "x=(a-(b-c))*(-d)**-e"),
            ("(a < b) < c; (a if b else c) if d else e", "(a<b)<c;(a if b else c)if d else e"),
            ("y = 1 if 0 or x else (z := 2)", "y=1if 0 or x else(z:=2)"),
            (
                "sum((x for x in (1, 2)), 0) + sum((x for x in l))",
                "sum((x for x in(1,2)),0)+sum(x for x in l)",
            ),
            (
                "if a:\n  b\n  c\nelif d:\n  for e in f:\n    g\nelse:\n  ()\nh",
                "if a:b;c\nelif d:\n for e in f:g\nelse:()\nh",
            ),
            (
                "print(f'{a + 1!r:>3} b {{', m[1, 2], l[::-1], (1,))",
                "print(f'{a+1!r:>3} b {{',m[1,2],l[::-1],(1,))",
            ),
            (
                "@cache\ndef f():\n  try:\n    x\n  except E as e:\n    pass",
                "@cache\ndef f():\n try:x\n except E as e:pass",
            ),
            ("from a import (b, c)\nx not in y; (1).real", "from a import(b,c);x not in y;1 .real"),
        ],
    );
}

#[test]
fn javascript_loses_only_what_it_does_not_need() {
    assert_prints(
        JavaScript,
        &[
            ("const f = (a) => { return (a + +a) - (-1); };", "let f=a=>{return a+ +a- -1}"),
            ("for (let i = 0; i < 9; i++) { a(); b(); } c()", "for(let i=0;i<9;i++)a(),b();c()"),
            ("if (a) { if (b) c } else { d }\nfor (;;) {}", "if(a){if(b)c}else d;for(;;);"),
            (
                "f = () => ({a, b: 1}); (-a) ** b; (a, b).c; (a ?? b) || c",
                "f=()=>({a,b:1});(-a)**b;(a,b).c;(a??b)||c",
            ),
            ("[, a] = `x ${b + 1} y`; (new A).b; /a/ in c", "[,a]=`x ${b+1} y`;(new A).b;/a/ in c"),
            (
                "do { a } while (b); switch (c) { case 1: d; break; default: e }",
                "do a;while(b);switch(c){case 1:d;break;default:e}",
            ),
            (
                "function f(...a) { for (const x of a) yield_(x) }\nf()",
                "function f(...a){for(let x of a)yield_(x)}f()",
            ),
        ],
    );
}

#[test]
fn an_error_has_its_place() {
    assert_eq!(Python.check("a = 1\nb = = 2", parse).unwrap_err().line(), 2);
    assert_eq!(JavaScript.check("a\n\nf(1", parse).unwrap_err().line(), 3);
    assert!(Python.check(&format!("{}1", "-".repeat(5000)), parse).unwrap_err().message().contains("deeply"));
    assert!(Python.check(&"a\n".repeat(40_000), parse).unwrap_err().message().contains("64 KiB"));
}
