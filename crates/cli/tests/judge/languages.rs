//! The table of languages, `#!` lines, and the cache of compiled programs.

use serde_json::json;

use crate::support::niblick;
use crate::{Desk, judge, passes};

#[test]
fn flags_in_a_shebang_are_obeyed() {
    let desk = Desk::new();
    for (name, text) in [
        ("a.py", "#!/usr/bin/python3 -O\nprint('VS'[__debug__])"),
        ("a.pl", "#!/usr/bin/perl -nM5.010\nsay'V'if/M/"),
        ("a.sh", "#!/bin/sh -f\necho /* | tr '*' V | tr -d /"),
        ("a.js", "#!/usr/bin/env -S node --expose-gc\ngc();console.log('V')"),
        ("a.c", "#!gcc -O1\n#if __OPTIMIZE__\nmain(){puts(\"V\");}\n#endif"),
    ] {
        passes(&desk.file(name, text), &[]);
    }
    passes(&desk.path("a.py"), &["--run", "python3 -S"]);
}

#[test]
fn a_shebang_gives_the_language_of_a_file_without_an_extension() {
    let desk = Desk::new();
    passes(&desk.file("known", "#!/usr/bin/env python3\nprint('V')"), &[]);
    passes(&desk.file("unknown", "#!/usr/bin/env -S tail -1\nV"), &[]);
}

#[test]
fn code_after_a_carriage_return_in_a_shebang_is_scored() {
    let desk = Desk::new();
    let report = judge(&["battle", &desk.file("a.py", "#!\rprint(\"V\")"), "--cases", "1"]);
    assert_eq!((&report["verdict"], &report["bytes"]), (&json!("pass"), &json!(10)));
}

#[test]
fn a_java_source_that_does_not_compile_is_not_wrong() {
    let desk = Desk::new();
    let source = desk.file("A.java", "class A{");
    for options in [&[][..], &["--run", "java", "--shrink-time", "0"]] {
        let error = niblick(&[&["judge", "battle", &source], options].concat(), "").refused();
        assert!(error.contains("does not compile\nA.java:1"), "{error}");
    }
}

#[test]
fn status_127_after_the_first_case_is_a_crash_for_any_number_of_threads() {
    let desk = Desk::new();
    let source = desk.file("a.sh", "read v; [ $v = MMMBBCJCBBMMM ] && echo V || no-such-command");
    for threads in ["1", "2", "3"] {
        let report = judge(&["battle", &source, "--run", "bash", "--threads", threads]);
        assert_eq!((&report["verdict"], &report["cases"]), (&json!("crash"), &json!(2)));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_user_extends_the_table() {
    let desk = Desk::new();
    let settings = [("XDG_CONFIG_HOME", &*desk.path("settings"))];
    desk.file(
        "settings/niblick/languages.toml",
        "[[language]]\nname='cat'\ntitle='Cat'\nextensions=['cat']\nrun='cat'",
    );
    desk.file("a.cat", "V");
    let run = desk.judge(&settings, &["battle", "a.cat", "--cases", "1", "--markdown"]);
    assert_eq!((run.status, run.stdout.lines().next()), (0, Some("# Cat, 1 byte")));

    desk.file("settings/niblick/languages.toml", "[[language]]\nname='cat'\nrun=cat");
    let error = desk.judge(&settings, &["battle", "a.cat"]).refused();
    assert!(error.contains("languages.toml") && error.contains("line 3"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_source_is_compiled_again_only_when_it_or_what_it_includes_has_changed() {
    let desk = Desk::new();
    let real = std::env::var("PATH").unwrap();
    desk.script(
        "bin/c++",
        &format!("#!/bin/sh\necho >> '{}'; PATH='{real}' exec c++ \"$@\"", desk.path("starts")),
    );
    let path = format!("{}:{real}", desk.path("bin"));
    let variables = [("PATH", &*path), ("XDG_CACHE_HOME", &desk.path("cache"))];
    let judge = || {
        let status = desk.judge(&variables, &["battle", "a.cpp", "--cases", "1", "--no-sandbox"]).status;
        (status, desk.read("starts").len())
    };
    desk.file("a.cpp", "#include <cstdio>\n#include \"v.h\"\nint main(){int b=V;putchar(b);}");
    desk.file("v.h", "#define V 86");
    assert_eq!([judge(), judge()], [(0, 1), (0, 1)]);
    desk.file("b.cpp", "another program");
    assert_eq!(judge(), (0, 1));
    desk.file("v.h", "#define V 83");
    assert_eq!(judge(), (1, 2));
    std::fs::remove_dir_all(desk.path("cache")).unwrap();
    assert_eq!(judge(), (1, 3));
}

#[cfg(target_os = "linux")]
#[test]
fn an_answer_cannot_write_to_the_cache() {
    let desk = Desk::new();
    let cache = desk.path("cache");
    let script =
        format!("for f in {cache}/niblick/*/ {cache}/niblick/programs/*/build/; do echo > $f/spoilt; done");
    desk.file("a.c", &format!("main(){{system(\"{script}\");puts(\"V\");}}"));
    let spoilt = |options: &[&str]| {
        desk.judge(&[("XDG_CACHE_HOME", &cache)], &[&["battle", "a.c", "--cases", "1"], options].concat())
            .ok();
        walkdir::WalkDir::new(&cache).into_iter().any(|entry| entry.unwrap().file_name() == "spoilt")
    };
    assert_eq!([spoilt(&[]), spoilt(&["--no-sandbox"])], [false, true]);
}

#[test]
fn c_is_optimised_for_a_folder_and_not_for_golf() {
    let desk = Desk::new();
    let source =
        desk.file("a.c", "main(){\n#if __OPTIMIZE__\nputs(\"fast\");\n#else\nputs(\"V\");\n#endif\n}");
    passes(&source, &[]);
    desk.file("test/1.in", "");
    desk.file("test/1.out", "fast");
    assert_eq!(judge(&[&desk.path("test"), &source])["verdict"], "pass");
}
