//! `niblick golf`. Each search here ends by running out of ideas, long before its time.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{Desk, NIBLICK, signal, support, wait_until};

const SUMS: &str = "[1, 2, 3] -> 2\n[4, 6, 7, 10] -> 20\n[] -> 0\n[5] -> 0";

const PYTHON: &str = "def sum_of_even(numbers):
    total = 0
    for number in numbers:
        if number % 2 == 0:
            total = total + number
    return total
";

/// Shortens the file `name`, and checks what holds for every result.
#[track_caller]
fn golf(desk: &Desk, name: &str, options: &str) -> Value {
    let original = desk.read(name);
    let result = desk.report(format!("golf t {name} --time 600 -o out.{name} {options}").trim());
    let saved: i64 =
        result["steps"].as_array().unwrap().iter().map(|step| step["saved"].as_i64().unwrap()).sum();
    assert_eq!(result["before"].as_i64().unwrap() - saved, result["after"], "{result}");
    assert_eq!(desk.read(&format!("out.{name}")).trim_end(), result["code"]);
    assert!(desk.read(name) == original && result["new_inputs"].is_u64(), "{result}");
    result
}

#[test]
fn a_function_and_a_program_get_shorter_and_stay_right() {
    let javascript = "function sumOfEven(numbers) {
  let total = 0;
  for (const number of numbers) {
    if (number % 2 === 0) total += number;
  }
  return total;
}";
    let program = format!("{PYTHON}\nprint(sum_of_even(eval(input())))");
    for (name, source, most) in [("a.py", PYTHON, 38), ("a.js", javascript, 40), ("b.py", &program, 50)] {
        let desk = Desk::with(&[
            ("t", SUMS),
            (name, source),
            ("unseen", "[-8, 3, 1000, 2] -> 994\n[0, 12, 12] -> 24"),
        ]);
        let result = golf(&desk, name, "");
        assert!(result["after"].as_u64().unwrap() <= most, "{result}");
        desk.niblick(&format!("judge unseen out.{name}")).ok();
    }
}

#[test]
fn code_that_no_input_reaches_is_kept() {
    let source = "def f(n):\n    if hash(n * 7) == 7777777:\n        return 'rare'\n    return n + n\n";
    let desk = Desk::with(&[("t", "1 -> 2\n4 -> 8"), ("a.py", source), ("shape", "0..99")]);
    let result = golf(&desk, "a.py", "--shape shape");
    let code = result["code"].as_str().unwrap();
    assert!(
        result["unreached"] == 1 && code.contains("hash(n*7)==7777777") && code.contains("rare"),
        "{result}"
    );
}

#[test]
fn a_table_becomes_a_formula_and_the_convention_stays() {
    let source = "lambda k, n: k + [0, 1, 4, 2, 2, 4, 1, 0][n]";
    let desk = Desk::with(&[
        ("t", "2, 10 -> 14\n3, 20 -> 22\n7, 1 -> 1"),
        ("a.py", source),
        ("shape", "0..7\n0..30"),
    ]);
    let result = golf(&desk, "a.py", "--shape shape");
    assert!(result["after"].as_u64().unwrap() <= "lambda k,n:k+n*n%7".len() as u64, "{result}");
    assert_eq!(desk.report("judge t out.a.py")["convention"], "order=2,1");
}

#[test]
fn without_an_answer_the_search_is_for_a_formula() {
    let desk = Desk::with(&[("t", "1 -> 2\n2 -> 5\n3 -> 10\n9 -> 82"), ("words", "a -> b\nc -> d")]);
    let run = desk.niblick("golf t --lang javascript --time 600");
    assert!(
        ["n=>n*n+1\n", "n=>1+n*n\n"].contains(&&*run.stdout) && run.stderr.contains("nothing else"),
        "{run:?}"
    );
    assert!(desk.niblick("golf words --lang python").refused().contains("integers"));
}

#[test]
fn what_cannot_be_shortened_is_refused() {
    let desk = Desk::with(&[
        ("t", SUMS),
        ("wrong.py", "sum"),
        ("bad.py", "lambda l:\n (1 +* 2"),
        ("a.rb", "1"),
        ("a.py", PYTHON),
    ]);
    let run = desk.niblick("golf t wrong.py");
    assert!(run.status == 1 && run.stdout.is_empty() && run.stderr.starts_with("WRONG"), "{run:?}");
    for (arguments, cause) in
        [("bad.py", "bad.py:"), ("a.rb", "only Python 3 and JavaScript"), ("a.py -o ./a.py", "overwritten")]
    {
        let error = desk.niblick(&format!("golf t {arguments}")).refused();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(desk.read("a.py"), PYTHON);
}

#[test]
fn an_interrupted_search_prints_the_best_so_far() {
    let desk = Desk::with(&[("t", SUMS)]);
    // Only a candidate has lost the comment, and so has a shorter first line.
    let mark = format!(
        "# a comment\nimport sys\nm = sys._getframe().f_lineno < 3 and open({:?}, 'w').write('x')\n",
        desk.path("mark")
    );
    desk.file("a.py", &(mark + PYTHON));
    let mut command = Command::new(NIBLICK);
    command
        .args(["golf", "t", "a.py", "--time", "600", "--no-sandbox"])
        .envs(support::own_folders())
        .current_dir(desk.0.path());
    let search = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("a candidate has run", || desk.0.path().join("mark").exists());
    signal("INT", &search);
    let code = String::from_utf8(search.wait_with_output().unwrap().stdout).unwrap();
    assert!(!code.is_empty() && !code.contains("comment"), "{code}");
}

#[test]
#[cfg(target_os = "linux")]
fn candidates_run_confined() {
    let desk = Desk::with(&[("t", "1 -> 1\n2 -> 2")]);
    let source = format!(
        "def f(n):\n    try:\n        open({:?}, 'w')\n    except OSError:\n        pass\n    return n\n",
        desk.path("mark")
    );
    desk.file("a.py", &source);
    assert_eq!(golf(&desk, "a.py", "--within-samples")["code"], "lambda n:n");
    assert!(!desk.0.path().join("mark").exists());
}

#[test]
fn an_empty_list_and_an_empty_generator_are_no_way_to_save_bytes() {
    let source = "def f(l):\n    if len(l) == 0:\n        return False\n    return any(x > 2 for x in l) or l[0] == 0\n";
    let tests = "[1, 3] -> true\n[1, 2] -> false\n[0, 2, 2] -> true\n[2] -> false\n[4, 1, 0] -> true";
    let desk = Desk::with(&[("t", tests), ("a.py", source), ("unseen", "[] -> false\n[9] -> true")]);
    golf(&desk, "a.py", "");
    desk.niblick("judge unseen out.a.py").ok();
    desk.file("lazy.py", "lambda l:(1for x in l if x>2)");
    assert_eq!(desk.niblick("judge unseen lazy.py").status, 1);
}

#[test]
fn a_word_that_only_the_source_has_is_tried() {
    let source = "lambda s: sum({'one': 1, 'two': 2, 'seven': 7}[word] for word in s.split())";
    let desk =
        Desk::with(&[("t", "'one two' -> 3\n'two' -> 2"), ("a.py", source), ("unseen", "'seven one' -> 8")]);
    golf(&desk, "a.py", "");
    desk.niblick("judge unseen out.a.py").ok();
}

#[test]
fn a_letter_that_only_the_source_has_is_tried() {
    let source = "s => [...s].filter(c => c == 'Q' || c == 'b').length";
    let desk =
        Desk::with(&[("t", "'abc' -> 1\n'bb' -> 2\n'ca' -> 0"), ("a.js", source), ("unseen", "'aQbQ' -> 3")]);
    golf(&desk, "a.js", "");
    desk.niblick("judge unseen out.a.js").ok();
}
