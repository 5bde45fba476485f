//! Links that are made, run as Attempt This Online runs them.

use std::process::Command;

use niblick_formats::post::Link;

use crate::Desk;

/// What the site prints for the link of a passing answer, as words.
#[track_caller]
fn on_the_site(block: &str, name: &str, source: &str, options: &str) -> String {
    let desk = Desk::with(&[("t", block), (name, source), ("footer.py", "k=2"), ("context/empty", "")]);
    let run = desk.niblick(format!("judge t {name} --markdown --link {options}").trim());
    assert_eq!(run.status, 0, "{run:?}");
    let link = Link::parse(run.stdout.rsplit_once("](").unwrap().1.trim_end_matches([')', '\n'])).unwrap();
    let parts = [&*link.header, &link.code, &link.footer];
    desk.file("code", &Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n"));
    let flags = link.flags.join(" ");
    let script = link.runner.clone().unwrap_or_else(|| match &*link.language {
        // The site's linker keeps a library that is named before the source.
        "c_gcc" => format!("gcc -Wl,--no-as-needed {flags} -xc /ATO/code -o /ATO/exe && /ATO/exe"),
        interpreter => format!("{interpreter} {flags} /ATO/code"),
    });
    let script =
        script.replace("/ATO/", &desk.path("")).replace("python ", "python3 ").replace("gcc ", "cc ");
    let output = Command::new("bash").args(["-c", &script]).output().unwrap();
    assert!(output.stderr.is_empty(), "{link:?}\n{}", String::from_utf8_lossy(&output.stderr));

    desk.file("post.md", &run.stdout);
    let again = desk
        .report(format!("judge t post.md {}", if options.contains("--allow") { options } else { "" }).trim());
    assert!(again["verdict"] == "pass" || options.contains("--footer"), "{again}");
    let printed = String::from_utf8(output.stdout).unwrap().replace(['"', '\\', '[', ']', ','], " ");
    Vec::from_iter(printed.split_whitespace()).join(" ")
}

#[test]
fn a_function_is_called_on_every_test() {
    for (name, source) in [
        ("a.py", "lambda n:lambda s:n*s"),
        ("a.py", "import operator as o\nlambda l:o.mul(*l)"),
        ("a.js", "f=(n,s)=>s.repeat(n)"),
        ("a.js", "k=1;n=>s=>s.repeat(n*k)"),
        ("a.js", "(s,n)=>print(s.repeat(n))"),
        ("a.rb", "def f(n,s)s*n end"),
        ("a.pl", "sub{pop()x pop}"),
        ("a.pl", "sub f{say pop()x pop}"),
        ("a.c", "f(s,n)char*s;{for(n=sqrt(n*n);n--;)printf(s);}"),
        ("a.c", "void f(int n,char*s,char*o){for(;n--;)strcat(o,s);}"),
    ] {
        assert_eq!(
            on_the_site("1, 'ab' -> 'ab'\n2, \"'$#\" -> \"'$#'$#\"", name, source, ""),
            "ab '$#'$#",
            "{source}"
        );
    }
}

#[test]
fn a_function_keeps_its_convention() {
    for (name, source) in [
        ("a.py", "list.sort"),
        ("a.py", "lambda l:iter(sorted(l))"),
        ("a.js", "l=>{l.sort()}"),
        ("a.rb", "->l{l.sort!;0}"),
        ("a.pl", "sub{[sort@{+pop}]}"),
        ("a.c", "g(int*a,int*b){return*a-*b;}f(a,n)int*a;{qsort(a,n,4,g);}"),
    ] {
        assert_eq!(
            on_the_site("[3, 1, 2] -> [1, 2, 3]\n[5, 4] -> [4, 5]", name, source, ""),
            "1 2 3 4 5",
            "{source}"
        );
    }
    let endless = on_the_site(
        "1 -> 1\n3 -> 9",
        "a.js",
        "function*f(){for(i=1;;)yield i*i++}",
        "--allow sequence --memory 150",
    );
    assert!(endless.starts_with("1 4 9 16 "), "{endless}");
}

#[test]
fn a_footer_that_the_run_used_is_kept() {
    assert_eq!(on_the_site("1 -> 2\n4 -> 8", "a.py", "lambda n:n*k", "--function --footer footer.py"), "2 8");
}

#[test]
fn a_program_runs_on_every_test() {
    for (name, source) in [
        ("a.py", "print(sum(eval(input()))**2)"),
        ("a.pl", "#!perl -pl\ns/\\d+/$s+=$&/ge;$_=$s*$s"),
        ("a.c", "s;main(n){for(;~scanf(\"%d\",&n);)s+=n;printf(\"%.f\",pow(s,s*0.+2));}"),
    ] {
        assert_eq!(on_the_site("[1 2] -> 9\n[4 0 1] -> 25", name, source, ""), "9 25", "{source}");
    }
    assert_eq!(on_the_site("2 -> true\n3 -> false", "a.sh", "exit $(($1%2))", ""), "status 0 status 1");
}
