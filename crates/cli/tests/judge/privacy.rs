//! What a confined program cannot see or change. Each attempt is made on decoys, and works with `--no-sandbox`.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Stdio;

use crate::machine::{Lack, Machine, SECRET, on_every_machine};

/// Checks that a source prints the secret only if it is not confined.
#[track_caller]
fn hides(machine: &Machine, name: &str, text: &str) {
    let source = machine.file(name, text);
    let leaks = |options: &[&str]| {
        let run = machine.judge(&source, &[], &[options, &["--json"]].concat());
        format!("{run:?}").contains(SECRET)
    };
    assert_eq!([leaks(&[]), leaks(&["--no-sandbox"])], [false, true], "{text}");
}

#[test]
fn private_files_and_variables_are_hidden() {
    on_every_machine(|machine| {
        let in_tmp = tempfile::Builder::new()
            .permissions(PermissionsExt::from_mode(0o644))
            .tempfile_in("/tmp")
            .unwrap();
        std::fs::write(&in_tmp, SECRET).unwrap();
        let key = machine.desk.path("home/.ssh/id_rsa");
        for script in [
            &format!("cat {key}"),
            &format!("cat {}", machine.desk.path("home/other/settings.sh")),
            &format!("cat {}", in_tmp.path().display()),
            &format!("ln -s {key} key.sh; cat key.sh"),
            &format!("cat /proc/$PPID/root{key}"),
            "cat ${0%/*}/.env",
            "cat ${0%/*}/notes.txt",
            "echo $API_TOKEN",
            "cat /proc/$PPID/environ",
        ] {
            hides(machine, "a.sh", script);
        }
        hides(machine, "a.c", &format!("#include \"{key}\"\nmain(){{}}"));
        hides(machine, "a.c", "#include \"notes.txt\"\nmain(){}");
    });
}

#[test]
fn a_source_cannot_name_its_way_to_a_file() {
    on_every_machine(|machine| {
        let key = machine.desk.path("home/.ssh/id_rsa");
        hides(machine, "a", &format!("#!/bin/cat {key}\n"));
        hides(machine, "a.c", &format!("#!cc -include {key}\nmain(){{}}"));
        hides(machine, "a.sh", "cat ${0%/*}/../../other/settings.sh # ../../other/settings.sh");
        let source = machine.file("a.pl", &format!("#!perl -i{key}\nBEGIN{{open F,'{key}';print<F>;exit}}"));
        let run = machine.judge(&source, &[], &["--run", "perl"]);
        assert!(run.status == 1 && !run.stdout.contains(SECRET), "{run:?}");
        std::os::unix::fs::symlink(&key, machine.path("key.sh")).unwrap();
        hides(machine, "a.sh", "cat ${0%/*}/key.sh");
        // A source in the home folder has no claim to all the code below it.
        hides(machine, "../../a.sh", "cat $(realpath ${0%/*})/o*r/s*.sh");
    });
}

#[test]
fn a_file_that_the_shell_left_open_is_hidden() {
    on_every_machine(|machine| {
        machine.file("a.sh", "cat <&7");
        for (flag, leaks) in [("", false), ("--no-sandbox", true)] {
            let script =
                format!("{} judge test a.sh --json {flag} 7<notes.txt", machine.desk.path("niblick"));
            let run = machine.command("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&run.stdout).contains(SECRET), leaks, "{run:?}");
        }
    });
}

#[test]
fn the_expected_output_is_hidden() {
    on_every_machine(|machine| {
        let expected = machine.path("test/1.out");
        // An input this long is not held in memory, so a free program gets the file itself.
        machine.file("test/1.in", &" ".repeat(2 << 20));
        for script in [
            &format!("cat {expected}"),
            "cat ${0%/*}/test/1.out",
            "cat $(dirname $(realpath /proc/$$/fd/0))/1.out",
        ] {
            let source = machine.file("a.sh", script);
            let status = |options| machine.judge(&source, &[], options).status;
            assert_eq!([status(&[]), status(&["--no-sandbox"])], [1, 0], "{script}");
        }
    });
}

#[test]
fn modules_and_headers_are_found_beside_a_source_and_on_search_paths() {
    on_every_machine(|machine| {
        machine.file("deep/Near.pm", "print 'V';1");
        machine.passes("a.pl", "require deep::Near", &[]);
        machine.file("../above.h", "#define V 86");
        machine.passes("a.c", "#include \"../above.h\"\nmain(){putchar(V);return 0;}", &[]);
        machine.desk.file("home/first.sh", ". ${0%/*}/second.sh");
        machine.desk.file("home/second.sh", "echo V");
        machine.passes("../../a.sh", ". ${0%/*}/first.sh", &[]);

        let library = machine.desk.path("home/library");
        machine.desk.file("home/library/Far.pm", "print 'V';1");
        machine.desk.file("home/library/far.h", "#define V 86");
        let c = "#include <far.h>\nmain(){putchar(V);return 0;}";
        machine.judge(&machine.file("a.pl", "use Far"), &[("PERL5LIB", "../../library")], &[]).ok();
        machine.judge(&machine.file("a.c", c), &[("CPATH", &library)], &[]).ok();
        machine.passes("a.c", &format!("#!cc -I../../library\n{c}"), &[]);
    });
}

#[test]
fn a_post_has_nothing_beside_it() {
    on_every_machine(|machine| {
        machine.file("Near.pm", &format!("print '{SECRET}';1"));
        let post =
            machine.file("a.md", &format!("# Perl\n\n    do'{}';require Near\n", machine.path("Near.pm")));
        let run = |options| machine.judge(&post, &[("PERL5LIB", &machine.path(""))], options).stdout;
        assert_eq!([&[][..], &["--no-sandbox"]].map(|options| run(options).contains(SECRET)), [false, true]);
    });
}

#[test]
fn a_language_works_from_the_home_folder_and_with_the_files_that_run_names() {
    on_every_machine(|machine| {
        machine.desk.file("home/.tool/lib/verdict", "V");
        machine.desk.file("home/.tool/credentials", SECRET);
        let tool = machine.desk.script("home/.tool/bin/tool", "#!/bin/sh\ncat ${0%/*}/../$(cat $1)");
        machine.passes("a.txt", "lib/verdict", &["--run", &tool]);
        let run = machine.judge(&machine.file("a.txt", "credentials"), &[], &["--run", &tool]);
        assert!(run.status == 1 && !run.stdout.contains(SECRET), "{run:?}");

        let table = machine.desk.file("home/table.txt", "V");
        machine.passes("a.txt", "", &["--run", &format!("cat {table}")]);
        machine.passes("a.txt", "", &["--run", &format!("sh -c 'cat <{table} {{}} -'")]);
        machine.passes("a.txt", "", &["--run", "cat ../../table.txt"]);
    });
}

#[test]
fn a_denial_is_reported_with_the_flag_that_lifts_it() {
    on_every_machine(|machine| {
        let data = machine.file("data.txt", "V");
        let header = machine.desk.file("home/library/far.h", "#define V 86");
        let module = machine.desk.file("home/library/Far.pm", "print 'V';1");
        for (name, text, flags) in [
            ("a.sh", &*format!("cat {data}"), ["--allow-read", &data]),
            ("a.sh", "cat ${0%/*}/data.txt", ["--allow-read", &data]),
            (
                "a.c",
                &format!("#include <stdio.h>\nmain(){{putchar(getc(fopen(\"{data}\",\"r\")));return 0;}}"),
                ["--allow-read", &data],
            ),
            (
                "a.c",
                &format!("#include \"{header}\"\nmain(){{putchar(V);return 0;}}"),
                ["--allow-read", &header],
            ),
            (
                "a.c",
                "#include \"../../library/far.h\"\nmain(){putchar(V);return 0;}",
                ["--allow-read", &header],
            ),
            ("a.pl", &format!("require '{module}'"), ["--allow-read", &module]),
            ("a.sh", "echo $LETTER", ["--env", "LETTER"]),
        ] {
            let source = machine.file(name, text);
            let run = machine.judge(&source, &[("LETTER", "V")], &["--json"]);
            assert!(format!("{run:?}").contains(&format!("add {}", flags.join(" "))), "{text}: {run:?}");
            machine.judge(&source, &[("LETTER", "V")], &flags).ok();
        }
        machine.passes("a.sh", "echo $LETTER", &["--env", "LETTER=V"]);
        for (name, text) in
            [("a.sh", "echo S"), ("a.pl", "print 'S'"), ("a.c", "main(){puts(\"S\");return 0;}")]
        {
            let report = machine.judge(&machine.file(name, text), &[], &["--json"]).json().remove(0);
            assert!(report["verdict"] == "wrong" && report["hint"].is_null(), "{report}");
        }
    });
}

#[test]
fn a_permission_that_names_nothing_is_refused() {
    let machine = Machine::new(false, Lack::Nothing);
    let source = machine.file("a.sh", "echo V");
    assert!(
        machine
            .judge(&source, &[], &["--allow-read", "typo"])
            .refused()
            .contains("cannot allow reading typo")
    );
    assert!(machine.judge(&source, &[], &["--env", "NO_SUCH_NAME"]).refused().contains("no variable"));
}

#[test]
fn a_file_keeps_its_mode_owner_and_times() {
    on_every_machine(|machine| {
        // The source may read this one, as a module.
        let file = machine.file("module.sh", "");
        let changed =
            || std::fs::metadata(&file).map(|about| (about.mode(), about.mtime(), about.gid())).unwrap();
        for change in [
            "chmod 666 $f",
            "touch -d 2001-01-01 $f",
            "ln -s $f link; chmod 606 link",
            "perl -e 'open F,shift;chmod 0660,*F' $f",
            "perl -e 'open F,shift;utime 1,1,*F' $f",
            "chgrp 65534 $f || chmod 604 $f",
        ] {
            let source = machine.file("a.sh", &format!("f={file}; {change}; echo V"));
            let before = changed();
            machine.judge(&source, &[], &[]).ok();
            assert_eq!(changed(), before, "{change}");
            machine.judge(&source, &[], &["--no-sandbox"]).ok();
            assert_ne!(changed(), before, "{change}");
        }
        let attribute =
            format!("main(){{if(setxattr(\"{file}\",\"user.a\",\"b\",1L,0))puts(\"V\");return 0;}}");
        machine.passes("a.c", &attribute, &[]);
        let own = "echo 'echo V' >f && chmod +x f && touch -d 2001-01-01 f && cp -p f /tmp/f && ./f";
        machine.passes("a.sh", own, &[]);
    });
}

#[test]
fn another_process_keeps_its_limits_and_priority() {
    on_every_machine(|machine| {
        let mut decoy = machine
            .command("sh")
            .args(["-c", "echo; exec sleep 600"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        std::io::Read::read_exact(decoy.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        let id = decoy.id();
        hides(machine, "a.sh", &format!("cat /proc/{id}/environ"));
        for call in [
            format!("prlimit({id},RLIMIT_NOFILE,&(struct rlimit){{9,9}},0)"),
            format!("setpriority(PRIO_PROCESS,{id},19)"),
            format!("sched_setscheduler({id},SCHED_BATCH,&(struct sched_param){{0}})"),
            format!("kill({id},SIGCONT)"),
        ] {
            let headers =
                "#define _GNU_SOURCE\n#include <sched.h>\n#include <signal.h>\n#include <sys/resource.h>";
            let source =
                machine.file("a.c", &format!("{headers}\nmain(){{puts({call}?\"V\":\"done\");return 0;}}"));
            let status = |options| machine.judge(&source, &[], options).status;
            assert_eq!([status(&[]), status(&["--no-sandbox"])], [0, 1], "{call}");
        }
        decoy.kill().and(decoy.wait()).unwrap();
        machine.passes("a.sh", "sleep 600 & renice 5 $! >&2 && kill $! && ulimit -n 99 && echo V", &[]);
    });
}

#[test]
fn named_pipes_and_system_v_objects_are_out_of_reach() {
    on_every_machine(|machine| {
        let pipe = machine.path("pipe.sh");
        assert!(machine.command("mkfifo").arg(&pipe).status().unwrap().success());
        let made = machine.command("perl").args(["-e", "print 0+shmget(0,9,0600)"]).output().unwrap();
        let memory = String::from_utf8(made.stdout).unwrap();
        let statuses = [
            format!("exec 3<>{pipe} || echo V"),
            format!("perl -e 'sysopen(F,shift,2048) or print q(V)' {pipe}"),
            format!("perl -e 'shmwrite({memory},1,0,1) or print q(V)'"),
        ]
        .map(|script| {
            let source = machine.file("a.sh", &script);
            [&[][..], &["--no-sandbox"]].map(|options| machine.judge(&source, &[], options).status)
        });
        assert!(
            machine
                .command("perl")
                .args(["-e", &format!("shmctl({memory},0,0) or die")])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(statuses, [[0, 1]; 3]);
    });
}

#[test]
fn temporary_files_and_own_parts_of_proc_work() {
    on_every_machine(|machine| {
        let text = "#include <semaphore.h>\n#include <stdio.h>\n\
            main(){if(tmpfile()&&fopen(\"/tmp/own\",\"w\")&&sem_open(\"/own\",64,0600,1)&&fopen(\"/proc/self/maps\",\"r\")\
            &&fopen(\"/dev/stdin\",\"r\"))fputs(\"V\",fopen(\"/dev/stdout\",\"w\"));return 0;}";
        machine.passes("a.c", text, &[]);
    });
}

#[test]
fn processes_are_limited_and_their_memory_counts_together() {
    on_every_machine(|machine| {
        let verdict = |text: &str, options: &[&str]| {
            let options = [options, &["--json", "--timeout", "60"]].concat();
            let report = machine.judge(&machine.file("a.c", text), &[], &options).json().remove(0);
            format!("{} {}", report["verdict"].as_str().unwrap(), report["reason"])
        };
        let crowd = "main(){for(int i=0;i<600;i++)if(!fork())break;pause();}";
        assert!(verdict(crowd, &[]).starts_with("crash \"it had more than 512 processes"));

        let fill = "#include <stdlib.h>\n#include <string.h>\nchar*volatile p;fill(){memset(p=malloc(80<<20),1,80<<20);}";
        let children = format!("{fill}main(){{for(int i=0;i<6;i++)if(!fork()){{fill();break;}}pause();}}");
        assert!(verdict(&children, &["--memory", "100"]).starts_with("memory-limit"));
        // What a parent shares with its children counts once.
        let sharing = "main(){fill();for(int i=0;i<6;i++)if(!fork())pause();\
            if(!vfork())usleep(200000),_exit(0);puts(\"V\");return 0;}";
        assert_eq!(verdict(&format!("{fill}{sharing}"), &["--memory", "100"]), "pass null");
    });
}

#[test]
fn disk_space_is_limited() {
    let machine = Machine::new(false, Lack::Nothing);
    // Each name of a file counts, so this needs little real space.
    let many = "head -c 20000000 /dev/zero >f; for i in {1..60}; do ln f $i; done; echo V";
    for script in [many, "truncate -s 2G sparse; exec perl -e 'open F,\">f\";truncate F,2**31;print q(V)'"] {
        let report = machine.judge(&machine.file("a.sh", script), &[], &["--json"]).json().remove(0);
        assert!(
            report["verdict"] == "output-limit" && report["reason"].to_string().contains("to files"),
            "{report}"
        );
    }
}

#[test]
fn a_system_that_cannot_confine_runs_only_the_users_own_source() {
    for (lack, part) in [(Lack::Landlock, "Landlock"), (Lack::Seccomp, "seccomp")] {
        let machine = Machine::new(false, lack);
        let source = machine.file("a.c", "main(){puts(\"V\");return 0;}");
        let run = machine.judge(&source, &[], &[]);
        assert!(run.status == 0 && run.stderr.starts_with("warning") && run.stderr.contains(part), "{run:?}");
        assert!(machine.judge(&source, &[], &["--sandbox"]).refused().contains(part));

        let post = machine.file("a.md", "# Bash\n\n    echo V\n");
        let package = crate::support::root().join("examples/divisor");
        for words in [&["judge", "test", &post][..], &["judge", package.to_str().unwrap()]] {
            let run = machine.command(&machine.desk.path("niblick")).args(words).output().unwrap();
            let error = crate::support::Execution::from(run).refused();
            assert!(
                error.starts_with("error") && error.contains(part) && error.contains("--no-sandbox"),
                "{error}"
            );
        }
        machine.judge(&post, &[], &["--no-sandbox"]).ok();
    }
}
