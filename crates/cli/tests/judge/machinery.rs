//! The referee's caches, forks, limits and files never change a verdict.

use std::process::{Command, Stdio};

use crate::support::{Execution, own_folders};
use crate::{Desk, NIBLICK, judge, passes, referee, signal, wait_until};

/// A desk with a folder `test` of equal tests.
fn desk_with_tests(count: usize, input: &str, output: &str) -> Desk {
    let desk = Desk::new();
    for number in 0..count {
        desk.file(&format!("test/{number}.in"), input);
        desk.file(&format!("test/{number}.out"), output);
    }
    desk
}

#[test]
fn a_header_on_a_search_path_is_watched() {
    let source = "#include <v.h>\nmain(){putchar(V);return 0;}";
    for options in [&[][..], &["--no-sandbox"]] {
        for (first_line, variable) in [("", "CPATH"), ("#!cc -Iearly -I late\n", "UNUSED")] {
            let desk = desk_with_tests(1, "", "V");
            let list = format!("{}:{}", desk.path("early"), desk.path("late"));
            let variables = [(variable, &*list), ("XDG_CACHE_HOME", &desk.path("cache"))];
            desk.file("a.c", &format!("{first_line}{source}"));
            desk.file("early/other.h", "");
            let status_with = |name: &str, text: &str| {
                desk.file(name, text);
                desk.judge(&variables, &[&["test", "a.c"], options].concat()).status
            };
            assert_eq!(status_with("late/v.h", "#define V 86"), 0);
            assert_eq!(std::fs::read_dir(desk.path("cache/niblick/programs")).unwrap().count(), 1);
            assert_eq!(status_with("late/v.h", "#define V 83"), 1);
            // The compiler has read no such file, but it has looked for one.
            assert_eq!(status_with("early/v.h", "#define V 86"), 0);
        }
    }
}

#[test]
fn an_answer_that_depends_on_the_hash_seed_meets_many_seeds() {
    // Each notes its seed, and names what makes a set.
    for (name, text) in [
        ("a.py", "print(hash('a'),file=open(LOG,'a'));print(min(set(input().split())))"),
        ("f.py", "lambda*s:print(hash('a'),file=open(LOG,'a'))or'ab'"),
    ] {
        let desk = desk_with_tests(30, "ab cd", "ab");
        let source = desk.file(name, &text.replace("LOG", &format!("'{}'", desk.path("seeds"))));
        assert_eq!(judge(&[&desk.path("test"), &source, "--no-sandbox"])["verdict"], "pass");
        let seeds: std::collections::HashSet<_> = desk.read("seeds").lines().map(String::from).collect();
        assert!((21..30).contains(&seeds.len()), "{name}: {}", seeds.len());
    }
    let desk = desk_with_tests(30, "ab cd", "ab");
    let source = desk.file("a.py", "print(next(iter(set(input().split()))))");
    assert_ne!(judge(&[&desk.path("test"), &source])["verdict"], "pass");
}

#[test]
fn a_sanitizers_finding_is_a_crash_with_its_message_and_line() {
    let desk = desk_with_tests(1, "", "V");
    let code =
        "#include <cstdio>\nint g[4];\nint main(int n,char**){puts(\"V\");fflush(0);volatile int x=g[4+n];}";
    for (sanitizer, message) in
        [("undefined", "index 5 out of bounds"), ("address", "global-buffer-overflow")]
    {
        let source = desk.file("a.cpp", &format!("#!/usr/bin/g++ -fsanitize={sanitizer}\n{code}"));
        // The second of each comes from the cache.
        for challenge in
            [&[&*desk.path("test")][..], &["battle", "--cases", "1", "--shrink-time", "0"]].repeat(2)
        {
            let report = judge(&[challenge, &[&source]].concat());
            let reason = report["reason"].as_str().unwrap_or_default();
            assert!(
                report["verdict"] == "crash" && reason.contains(message) && reason.contains(" a.cpp:4"),
                "{report}"
            );
        }
    }
    let leak =
        "#!/usr/bin/g++ -fsanitize=address,undefined\n#include <cstdio>\nint main(){new int;puts(\"V\");}";
    assert_eq!(judge(&[&desk.path("test"), &desk.file("a.cpp", leak)])["verdict"], "pass");
}

#[test]
fn the_memory_limit_is_that_of_javas_heap() {
    let desk = Desk::new();
    let source = |ints| {
        let main = format!("int[]a=new int[{ints}];java.util.Arrays.fill(a,1);System.out.println('V');");
        desk.file("A.java", &format!("class A{{public static void main(String[]w){{{main}}}}}"))
    };
    passes(&source(25_000_000), &["--memory", "256"]);
    passes(&source(4_000_000), &["--memory", "32"]);
    let report =
        judge(&["battle", &source(70_000_000), "--cases", "1", "--memory", "256", "--shrink-time", "0"]);
    assert_eq!(report["verdict"], "memory-limit");
}

#[test]
fn a_shells_limit_on_virtual_memory_fails_no_answer() {
    let desk = desk_with_tests(1, "", "5");
    let judge = |name, text| -> Execution {
        let mut command = Command::new("bash");
        command.args(["-c", "ulimit -v 4000000; exec \"$@\"", "-", NIBLICK, "judge"]).envs(own_folders());
        command.args([desk.path("test"), desk.file(name, text)]).output().unwrap().into()
    };
    judge("a.js", "console.log(5)").ok();
    judge("a.py", "import threading as t,time\nfor _ in range(8):t.Thread(target=time.sleep,args=[.1]).start()\nprint(5)").ok();
    // This reserves terabytes, so it cannot run from that shell either.
    let error = judge("a.c", "#!cc -fsanitize=address\nmain(){puts(\"5\");return 0;}").refused();
    assert!(error.contains("ulimit -v"), "{error}");
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_system_calls_of_32_bit_programs_work_and_are_confined() {
    let desk = Desk::new();
    let decoy = desk.file("decoy", "");
    // The calls are `chmod` and `write`.
    let source = format!(
        "#!cc -no-pie\ncall(long n,long a,long b,long c){{asm volatile(\"int $0x80\":\"+a\"(n):\"b\"(a),\"c\"(b),\"d\"(c));}}\
         main(){{call(15,\"{decoy}\",0777,0);call(4,1,\"V\",1);}}"
    );
    let source = desk.file("a.c", &source);
    let is_changed = |options| {
        passes(&source, options);
        std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(&decoy).unwrap()) & 0o777 == 0o777
    };
    assert_eq!([is_changed(&[]), is_changed(&["--no-sandbox"])], [false, true]);
}

#[test]
fn a_killed_run_leaves_no_passing_report_and_the_next_removes_its_folder() {
    let desk = Desk::new();
    let temporary = Desk::new();
    let judge = |script: &str| {
        let junit = desk.path("report.xml");
        let mut command = referee(&[
            "battle",
            "--cases",
            "1",
            "--timeout",
            "600",
            "--junit",
            &junit,
            "--",
            "sh",
            "-c",
            script,
        ]);
        command.env("TMPDIR", temporary.path("")).stdout(Stdio::null()).spawn().unwrap()
    };
    let folders = || std::fs::read_dir(temporary.path("")).unwrap().count();
    temporary.file("niblick-notes/mine", "");
    assert!(judge("echo V").wait().unwrap().success());

    let mut killed = judge(&format!("echo > {}; exec sleep 600", desk.path("started")));
    wait_until("the answer runs", || !desk.read("started").is_empty());
    assert!(desk.read("report.xml").contains("the run has not finished"));
    // The folder of a run that is alive stays.
    assert!(judge("echo V").wait().unwrap().success());
    assert_eq!(folders(), 2);
    signal("KILL", &killed);
    killed.wait().unwrap();
    assert!(judge("echo V").wait().unwrap().success());
    assert_eq!(folders(), 1);
}

#[test]
fn a_save_that_cannot_be_written_changes_nothing() {
    let desk = desk_with_tests(1, "1\n", "1\n");
    desk.file("generate.sh", "echo $(($1+1000))");
    desk.file("answer.sh", "read n; echo $((n<1000))");
    desk.file("reference.sh", "read n; ((n<1000)) && echo 1 || printf x%09000d");
    let block = String::from_iter((1..100).map(|number| format!("{number} -> 1\n")));
    desk.file("tests.txt", &block);
    for target in ["test", "tests.txt"] {
        // No file can grow past 8 KiB, as if the disk were full.
        let script = "trap '' XFSZ; ulimit -f 8; exec \"$@\"";
        let mut command = Command::new("bash");
        command.args([
            "-c",
            script,
            "-",
            NIBLICK,
            "stress",
            "answer.sh",
            "reference.sh",
            "--gen",
            "generate.sh",
        ]);
        let run = command
            .args(["--shrink-time", "0", "--save", target])
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&run.stderr).contains("File too large"), "{run:?}");
    }
    assert_eq!(["test", ""].map(|folder| std::fs::read_dir(desk.path(folder)).unwrap().count()), [2, 5]);
    assert_eq!(desk.read("tests.txt"), block);
}
