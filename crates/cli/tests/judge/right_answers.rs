//! An answer that works from a shell works here.

use std::process::Command;

use crate::{Desk, first_battle, judge, passes};

#[test]
fn its_stack_may_grow_to_the_memory_limit() {
    let deep =
        "int f(int n){volatile char a[1000];a[0]=1;return n?f(n-1)+a[0]:0;}main(){f(100000);puts(\"V\");}";
    passes(&Desk::new().file("a.c", deep), &[]);
}

#[test]
fn memory_counts_when_it_is_used() {
    let desk = Desk::new();
    passes(&desk.file("a.c", "int a[1<<28];main(){a[1<<27]=86;putchar(a[1<<27]);}"), &[]);
    let source = desk.file("b.c", "#include <stdio.h>\nint main(){puts(\"V\");}");
    let built = Command::new("cc").args(["-fsanitize=address", &source, "-o", &desk.path("b")]).status();
    assert!(built.unwrap().success());
    assert_eq!(judge(&["battle", "--cases", "1", "--sandbox", "--", &desk.path("b")])["verdict"], "pass");
}

#[test]
fn it_has_temporary_files_and_shared_memory() {
    let desk = Desk::new();
    let pool = "import multiprocessing as m\nif __name__=='__main__':print(*m.Pool(2).map(str.upper,'v'))";
    passes(&desk.file("a.py", pool), &[]);
    let file = "#include <stdio.h>\nmain(){FILE*f=tmpfile();fputc(86,f);rewind(f);putchar(fgetc(f));}";
    passes(&desk.file("a.c", file), &[]);
}

#[test]
fn java_compiles_and_has_its_temporary_files() {
    let desk = Desk::new();
    let text = "public class Main{public static void main(String[]a)throws Exception{\
        java.io.File.createTempFile(\"abc\",null);System.out.print(\"V\");}}";
    passes(&desk.file("my answer.java", text), &[]);
    passes(&desk.file("Main.java", text), &["--run", "sh -c 'javac -d . {} && java Main'"]);
}

#[test]
fn go_runs_though_a_file_has_its_subcommand_for_a_name() {
    let desk = Desk::new();
    desk.file("run", "");
    // Go itself is large, so this stands in for it. It wants what Go does: its word, and a cache that it can write.
    desk.script("bin/go", "#!/bin/sh\n[ $1 = run ] && mkdir -p $GOCACHE/ab && cat $2");
    desk.file("a.go", "V");
    desk.judge(&[], &["battle", "a.go", "--cases", "1", "--run", "bin/go run {}"]).ok();
}

#[test]
fn its_input_is_a_regular_file() {
    let maps = "import mmap,os\nprint(chr(mmap.mmap(0,os.fstat(0).st_size,prot=mmap.PROT_READ)[0]+9))";
    passes(&Desk::new().file("a.py", maps), &[]);
    assert_eq!(
        first_battle(&["--sandbox"], "cat /dev/stdin /dev/stdin | grep -c M | tr 2 V")["verdict"],
        "pass"
    );
}

#[test]
fn it_finds_the_files_beside_it() {
    let sources: [&[(&str, &str)]; 9] = [
        &[
            ("a.py", "from lib import v;print(v)"),
            ("lib.py", "from deep.er import v"),
            ("deep/er.py", "v='V'"),
        ],
        &[
            ("a.js", "console.log(require('../lib')+require('dep'))"),
            ("../lib.js", "module.exports='V'"),
            ("../node_modules/dep.js", "module.exports=''"),
        ],
        &[
            ("a.js", "import v from './lib.js';console.log(v)"),
            ("lib.js", "export default 'V'"),
            ("package.json", r#"{"type":"module"}"#),
        ],
        &[("a.pl", "use Lib;require './more.pl';v()"), ("Lib.pm", "sub v{print $v}1"), ("more.pl", "$v='V'")],
        &[("a.sh", ". ./lib.sh;v"), ("lib.sh", "v(){ echo V;}")],
        &[
            ("a.c", "#include \"my lib/v.h\"\nmain(){puts(V);}"),
            ("my lib/v.h", "#include \"../../w.h\""),
            ("../w.h", "#define V \"V\""),
        ],
        &[
            ("a.rs", "mod lib;fn main(){print!(\"{}\",lib::deep::V)}"),
            ("lib.rs", "pub mod deep;"),
            ("lib/deep.rs", "pub const V:char='V';"),
        ],
        &[
            ("A.java", "class A{public static void main(String[]a){System.out.print(Lib.v);}}"),
            ("Lib.java", "class Lib{static char v='V';}"),
        ],
        // The usual way to try a program at home must not hide the case.
        &[("a.py", "import os;print('VS'[os.path.exists('input.txt')])"), ("input.txt", "")],
    ];
    for files in sources {
        let desk = Desk::new();
        let paths: Vec<_> =
            files.iter().map(|(name, text)| desk.file(&format!("here/{name}"), text)).collect();
        passes(&paths[0], &[]);
    }
}

#[test]
fn variables_that_force_colour_are_dropped() {
    let desk = Desk::new();
    desk.file("a.js", "console.log(1)");
    desk.judge(&[("FORCE_COLOR", "1")], &["battle", "a.js", "--cases", "1", "--verdicts", "1,0"]).ok();
}

#[test]
fn it_gets_the_interpreter_that_the_users_folder_selects() {
    let desk = Desk::new();
    // As a version manager does, it looks for the file here and above.
    let shim = "#!/bin/sh\nwhile [ ! -e .python-version ] && [ $PWD != / ]; do cd ..; done\nexec $(cat .python-version) \"$@\"";
    desk.script("shims/python3", shim);
    let chosen = desk.script("versions/3/bin/python3", "#!/bin/sh\n[ $1 = -S ] && echo $0 || echo V");
    desk.file(".python-version", &chosen);
    desk.file("a.py", "print('S')");
    let path = format!("{}:{}", desk.path("shims"), std::env::var("PATH").unwrap());
    for options in [&[][..], &["--run", "python3"], &["--run", "sh -c 'python3 {}'"]] {
        desk.judge(&[("PATH", &path)], &[&["battle", "a.py", "--cases", "1"], options].concat()).ok();
    }
}

#[test]
fn time_spent_waiting_for_a_processor_is_not_counted() {
    // On one core, beside three spinning shells, its 0.4 s of work last longer than the limit.
    let core = "$(taskset -pc $$ | sed 's/.*[ ,-]//')";
    let busy = format!(
        "for i in 1 2 3; do taskset -c {core} sh -c 'while :; do :; done' & done; trap 'kill $(jobs -p)' EXIT"
    );
    let answer = "perl -e '1 until (times)[0] + (times)[1] >= 0.4; print q(V)'";
    let script = format!("{busy}; taskset -c {core} \"$0\" judge battle --cases 1 --timeout 0.8 -- {answer}");
    let run =
        Command::new("setsid").args(["-w", "bash", "-c", &script, env!("CARGO_BIN_EXE_niblick")]).output();
    assert!(run.as_ref().unwrap().status.success(), "{run:?}");
}

#[test]
fn golfed_c_compiles() {
    passes(&Desk::new().file("a.c", "f(a,b){return;}g();*p;main(c){f(1);p=8;putchar(86);}"), &[]);
}
