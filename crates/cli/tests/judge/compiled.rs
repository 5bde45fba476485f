//! A fork of a compiled program must behave as a new process, and a precompiled header as the real one.

use crate::{Desk, judge};

/// A desk with 30 tests, whose input and output are their number.
fn echo_tests() -> Desk {
    let desk = Desk::new();
    for number in 0..30 {
        desk.file(&format!("test/{number}.in"), &format!("{number}\n"));
        desk.file(&format!("test/{number}.out"), &format!("{number}\n"));
    }
    desk
}

/// Judges C++ that sets `n` to the input. It is wrong on the last tests unless they are forks, since a new process
/// leads its own session.
#[track_caller]
fn passes_as_forks(definitions: &str, statements: &str, options: &[&str]) {
    let desk = echo_tests();
    let headers =
        ["cstdio", "cstdlib", "thread", "unistd.h"].map(|name| format!("#include <{name}>\n")).concat();
    let main =
        format!("int main(int c,char**v){{{statements};printf(\"%d\",n>24&&getsid(0)==getpid()?-1:n);}}");
    let source = desk.file("a.cpp", &format!("{headers}int n;{definitions}\n{main}"));
    let report = judge(&[&[&desk.path("test"), &source, "--threads", "1"], options].concat());
    assert_eq!(report["verdict"], "pass", "{report}");
}

#[test]
fn each_fork_starts_from_a_fresh_state() {
    let statements = r#"scanf("%d",&n);n+=runs++ + c-1 + !!getenv("LD_PRELOAD") + !access("left",0) + !access("/tmp/left",0);
        fopen("left","w");fopen("/tmp/left","w")"#;
    passes_as_forks("int runs;", statements, &[]);
}

#[test]
fn a_constructor_may_read_the_input_and_start_threads() {
    passes_as_forks(r#"std::thread reader([]{scanf("%d",&n);});"#, "reader.join()", &[]);
}

#[test]
fn a_fork_gets_its_arguments_and_leaves_no_process() {
    passes_as_forks(
        "",
        r#"n=atoi(v[1])+c-2;if(!fork()){setsid();sleep(1);puts("late");pause();}"#,
        &["--input", "args"],
    );
}

#[test]
fn a_program_that_cannot_be_forked_starts_cold() {
    let desk = echo_tests();
    for flag in ["-static", "-fsanitize=address"] {
        let text = format!("#!cc {flag}\nmain(c){{while((c=getchar())>0)putchar(c);return 0;}}");
        assert_eq!(judge(&[&desk.path("test"), &desk.file("a.c", &text)])["verdict"], "pass", "{flag}");
    }
}

#[test]
fn a_seed_from_an_address_differs_between_cases() {
    let desk = echo_tests();
    let source = desk
        .file("a.c", r#"main(n){srand((long)&n>>4);scanf("%d",&n);printf("%d",rand()%4?-1:n);return 0;}"#);
    let report = judge(&[&desk.path("test"), &source]);
    assert!(report["failed"].as_u64().unwrap() > 0, "{report}");
    let bolt = r#"main(n,x,r){srand((long)&n>>4);scanf("%d",&n);for(x=n;n--;x+=2*r-1)r=rand()&1,printf("%*c\n",x+r,r?92:47);}"#;
    assert_eq!(judge(&["lightning", &desk.file("b.c", bolt), "--law", "any", "--cases", "60"])["law"], "any");
}

#[test]
fn the_standard_header_is_precompiled_once_and_watched() {
    let desk = echo_tests();
    let variables = [("XDG_CACHE_HOME", &*desk.path("cache")), ("CPATH", &desk.path("include"))];
    let header =
        |offset| desk.file("include/bits/stdc++.h", &format!("#include <cstdio>\n#define OFFSET {offset}"));
    let status = |name: &str, includes: usize| {
        let main = r#"int main(){int n;scanf("%d",&n);printf("%d",n+OFFSET);}"#;
        desk.file(name, &format!("// {name}\n{}{main}", "#include <bits/stdc++.h>\n".repeat(includes)));
        desk.judge(&variables, &["test", name]).status
    };
    header(0);
    assert_eq!([status("a.cpp", 1), status("other/b.cpp", 1)], [0, 0]);
    let files = walkdir::WalkDir::new(desk.path("cache")).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files.collect();
    assert_eq!(files.iter().filter(|path| path.ends_with("stdc++.h.gch")).count(), 1);
    // Only the header's own compiler has read the files that it includes.
    let manifests = files.iter().filter(|path| path.ends_with("manifest")).flat_map(std::fs::read_to_string);
    assert_eq!(manifests.filter(|text| text.contains("/cstdio\0")).count(), 1);
    assert_eq!(status("twice.cpp", 2), 0);
    header(1);
    assert_eq!(status("a.cpp", 1), 1);
}
