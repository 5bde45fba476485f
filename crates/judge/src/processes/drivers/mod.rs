//! Drivers: our own programs, which load a source and call it.

use niblick_formats::literal::Literal;
use niblick_formats::post::language_name;
use niblick_referee::Dialect;
use niblick_run::{Language, Recipe};

use super::answer::Solution;

/// The name and the text of the program that records and replays the random draws of a Python generator.
pub(super) const REPLAY: (&str, &str) = ("niblick_replay.py", include_str!("replay.py"));

/// The file that Python's driver loads in place of a `class Solution`, and that calls its method.
pub(super) const PYTHON_SOLUTION: &str = "niblick_solution.py";

/// The dialect of a language whose functions can be called.
pub(super) fn dialect(language: &Language) -> Option<Dialect> {
    match &*language_name(&language.name) {
        "python" | "python2" | "pypy" => Some(Dialect::Python),
        "javascript" => Some(Dialect::JavaScript),
        "ruby" => Some(Dialect::Ruby),
        "perl" => Some(Dialect::Perl),
        _ => None,
    }
}

/// The name and the text of the program that calls a function.
pub(super) fn caller(dialect: Dialect) -> (&'static str, &'static str) {
    match dialect {
        Dialect::Python => ("niblick_driver.py", include_str!("driver.py")),
        Dialect::JavaScript => {
            ("niblick_driver.cjs", concat!(include_str!("caller.cjs"), include_str!("driver.cjs")))
        }
        Dialect::Ruby => ("niblick_driver.rb", include_str!("driver.rb")),
        Dialect::Perl => ("niblick_driver.pl", include_str!("driver.pl")),
    }
}

/// The recipe of the driver for a source's `class Solution`.
pub(super) fn for_solution<'a>(solution: &Solution, source: Recipe<'a>) -> Recipe<'a> {
    let Solution { method, parameters, arguments, .. } = solution;
    let file = Literal::String(source.name.to_string_lossy().into());
    let mut files = vec![(source.name, source.text)];
    let (name, text) = if solution.is_python {
        let caller = format!("{}\nanswer = Caller({file}, \"{method}\").call\n", include_str!("solution.py"));
        files.push((PYTHON_SOLUTION.into(), caller.into()));
        let (name, text) = self::caller(Dialect::Python);
        (name, text.into())
    } else {
        let types =
            |start: &str| Vec::from_iter((0..*parameters).map(|it| format!("{start}{it}"))).join(", ");
        let mut macros = vec![
            format!("SOURCE {file}"),
            format!("METHOD {method}"),
            format!("ARGUMENTS {arguments}"),
            format!("TYPES {}", types("A")),
            format!("CLASSES {}", types("class A")),
        ];
        macros.extend(solution.own_nodes.iter().map(|node| format!("HAS_{node}")));
        let macros = String::from_iter(macros.iter().map(|it| format!("#define NIBLICK_{it}\n")));
        // The header comes first, so that it is precompiled.
        ("niblick_driver.cpp", format!("#include <bits/stdc++.h>\n{macros}{}", include_str!("solution.cpp")))
    };
    Recipe { name: name.into(), text: text.into(), files, optimize: true, ..source }
}

/// Whether it is worth asking the driver if this code is a function. A program that reads its input is
/// spared that start, and is never run without a case.
pub(super) fn may_be_function(dialect: Dialect, code: &str) -> bool {
    let (signs, readers): (&[&str], &[&str]) = match dialect {
        Dialect::Python => (&["lambda", "def ", "import"], &["input(", "stdin", "open(0", "argv"]),
        Dialect::JavaScript => (&["=>", "function"], &["stdin", "Sync(", "readline", "argv"]),
        Dialect::Ruby => (&["->", "def ", "proc", "lambda"], &["gets", "$<", "ARG", "STDIN", "$stdin"]),
        Dialect::Perl => (&["sub"], &["<>", "STDIN", "ARGV"]),
    };
    let is_name =
        code.trim().chars().all(|c| c.is_alphanumeric() || "._".contains(c)) && !code.trim().is_empty();
    (is_name || signs.iter().any(|sign| code.contains(sign)))
        && !readers.iter().any(|word| code.contains(word))
}
