//! A forked Python must behave as one that is started anew.

use serde_json::Value;

use crate::{Desk, judge};

/// Judges a Python source on tests whose inputs are 0, 1, 2 and so on.
///
/// The referee would hide a fault of the fork by running the test again from cold. So each run also notes whether it
/// is a fork, and this checks that the right outputs came from forks.
#[track_caller]
fn passes_warm(source: &str, expected: impl Fn(usize) -> String) {
    const TESTS: usize = 23;
    let desk = Desk::new();
    for number in 0..TESTS {
        desk.file(&format!("test/{number}.in"), &format!("{number}\n"));
        desk.file(&format!("test/{number}.out"), &expected(number));
    }
    let note = format!(
        "with open('{}','a') as log:log.write('cw'['-c' in __import__('sys').orig_argv])\n",
        desk.path("starts")
    );
    let source = desk.file("a.py", &(note + source));
    let report = judge(&[&desk.path("test"), &source, "--no-sandbox", "--threads", "1"]);
    let starts = desk.read("starts");
    assert_eq!(report["verdict"], "pass", "{report}");
    assert!(starts.len() == TESTS && starts.starts_with("ccc") && starts.ends_with("www"), "{starts}");
}

fn echoes(source: &str) {
    passes_warm(source, |number| number.to_string());
}

#[test]
fn output_that_comes_late_is_not_lost() {
    echoes(
        "import threading,time\nn=input()\nthreading.Thread(target=lambda:(time.sleep(.02),print(n))).start()",
    );
    echoes("import atexit\natexit.register(print,input())");
    echoes("f=open(1,'w')\nf.write(input())");
    echoes("import sys\nsys.stdout=open(1,'w')\nprint(input())\nexit()");
    echoes("class A:\n def __del__(s):print(s.n)\na=A();a.n=input();a.me=a");
}

#[test]
fn every_way_to_read_the_input_works() {
    echoes("print(*open(0))");
    echoes("import sys\nsys.stdin.read();sys.stdin.seek(0);print(sys.stdin.buffer.read().decode())");
    echoes("import fileinput\nprint(*fileinput.input())");
}

#[test]
fn each_case_has_a_fresh_main_and_fresh_modules() {
    let source = "import math,sys,os\nprint(__name__,sys.argv[1:],sys.path[0]==os.path.dirname(__file__),\
        hasattr(math,'x'),os.listdir())\nmath.x=1;open('left','w')";
    passes_warm(source, |_| "__main__ [] True False []".into());
    echoes(
        "import multiprocessing as m\ndef f(n):return n\nif __name__=='__main__':print(*m.Pool(1).map(f,[input()]))",
    );
}

#[test]
fn recursion_may_go_as_deep_as_in_a_script() {
    let source = "def f(n):\n try:return f(n+1)\n except RecursionError:return n\nprint(f(0)>=997)";
    passes_warm(source, |_| "True".into());
}

#[test]
fn a_process_that_a_fork_leaves_is_gone_before_the_next() {
    let desk = Desk::new();
    let source = format!(
        "import os,subprocess\nf=open('{}','a+');f.seek(0)\nprint(any(os.path.exists('/proc/'+i) for i in f.read().split()))\n\
         print(subprocess.Popen(['setsid','sleep','600']).pid,file=f,flush=True)",
        desk.path("ids")
    );
    passes_warm(&source, |_| "False".into());
}

/// A legal bolt, each of whose rows goes left or right as `coin` falls.
fn bolt(imports: &str, coin: &str) -> Value {
    let source = format!(
        "{imports}\nn=x=int(input())\nfor i in range(n):r={coin};print(' '*(x+r-1)+'/\\\\'[r]);x+=2*r-1"
    );
    judge(&["lightning", &Desk::new().file("a.py", &source), "--law", "any", "--cases", "40"])
}

#[test]
fn each_case_has_fresh_randomness() {
    assert_eq!(bolt("import random", "random.randrange(2)")["law"], "any");
    // Forks share their hash seed. That looks like a bias, which cold starts then clear.
    assert_eq!(bolt("", "hash(str(i))%2")["law"], "any");
    assert_eq!(bolt("import random;random.seed(1)", "random.randrange(2)")["verdict"], "biased");
}

#[test]
fn a_preloaded_numpy_draws_anew_in_each_fork() {
    let desk = Desk::new();
    // NumPy is large, so this stands in for it: it draws its seed when it is imported, and again when told to.
    desk.file("site/numpy/__init__.py", "from . import random");
    desk.file(
        "site/numpy/random.py",
        "import os\ndef seed():\n global state;state=os.urandom(8).hex()\nseed()",
    );
    desk.file(
        "here/a.py",
        &format!("import numpy\nprint(numpy.random.state,file=open('{}','a'))", desk.path("draws")),
    );
    for number in 0..25 {
        desk.file(&format!("test/{number}.in"), "");
        desk.file(&format!("test/{number}.out"), "");
    }
    desk.judge(
        &[("PYTHONPATH", &desk.path("site"))],
        &["test", "here/a.py", "--no-sandbox", "--threads", "1"],
    )
    .ok();
    assert_eq!(desk.read("draws").lines().collect::<std::collections::HashSet<_>>().len(), 25);
}

#[test]
fn only_cold_starts_can_fail_an_answer_and_the_first_cases_are_cold() {
    let desk = Desk::new();
    let right = std::fs::read_to_string(crate::support::root().join("examples/answers/battle.py")).unwrap();
    let verdict = |wrong_when: &str, options: &[&str]| {
        let source = format!("import sys\nif '-c' {wrong_when} sys.orig_argv:exit()\n{right}");
        let args = [&["battle", "--cases", "24", "--shrink-time", "0"], options].concat();
        judge(&[&args[..], &[&desk.file("a.py", &source)]].concat())["verdict"].clone()
    };
    assert_eq!(
        [verdict("in", &[]), verdict("in", &["--cold"]), verdict("not in", &[])],
        ["pass", "pass", "wrong"]
    );
}
