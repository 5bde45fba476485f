//! Drivers: our own programs, which load a source and call it.

use niblick_formats::literal::Literal;
use niblick_formats::post::language_name;
use niblick_referee::Dialect;
use niblick_run::{Language, Recipe};

use super::answer::{CFunction, CType, Solution};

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
        Dialect::C => ("niblick_driver.c", include_str!("driver.c")),
    }
}

/// The recipe of the driver that tries candidates for a shorter source.
pub(super) fn screen(language: niblick_golf::Language, source: Recipe) -> Recipe {
    let (name, text, files) = match language {
        niblick_golf::Language::Python => (
            "niblick_screen.py",
            include_str!("screen.py"),
            vec![("driver.py".into(), caller(Dialect::Python).1.into())],
        ),
        niblick_golf::Language::JavaScript => (
            "niblick_screen.cjs",
            concat!(
                include_str!("caller.cjs"),
                include_str!("screen.cjs"),
                include_str!("screen-driver.cjs")
            ),
            Vec::new(),
        ),
    };
    Recipe { name: name.into(), text: text.into(), files, ..source }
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

/// The recipe of the driver for a function in C. `text` is its source, without any footer that calls it.
pub(super) fn for_c_function<'a>(function: &CFunction, text: Vec<u8>, mut source: Recipe<'a>) -> Recipe<'a> {
    let CFunction { name, parameters, result, count } = function;
    let row = |CType { base, pointers }: &CType| {
        let base = if base == "void" { "char" } else { base };
        format!(
            "{{sizeof({base}), ({base})0.5 * 2 == 1, ({base})-1 > 0 && sizeof({base}) > 1 || ({base})2 == 1, {pointers}}},"
        )
    };
    let types =
        String::from_iter(parameters.iter().map(row).chain([result.as_ref().map_or("{0}".into(), row)]));
    let argument =
        |(index, kind): (usize, &CType)| format!("*({}*)niblick_arguments[{index}]", kind.written());
    let arguments = Vec::from_iter(parameters.iter().enumerate().map(argument)).join(", ");
    let assignment =
        result.as_ref().map_or(String::new(), |kind| format!("*({}*)niblick_result = ", kind.written()));
    let stub = format!(
        "#include {}\n\
         const int niblick_types[][4] = {{{types}}}, niblick_parameters = {};\n\
         const char niblick_function[] = \"[\\\"{name}\\\", {count}]\";\n\
         void niblick_call(void **niblick_arguments, void *niblick_result) {{ {assignment}{name}({arguments}); }}\n",
        Literal::String(source.name.to_string_lossy().into()),
        parameters.len(),
    );
    let (driver, driver_text) = caller(Dialect::C);
    source.flags.push(format!("{{folder}}/{driver}"));
    let files = vec![(source.name, text), (driver.into(), driver_text.into())];
    Recipe { name: "niblick_stub.c".into(), text: stub.into(), files, ..source }
}

/// Whether it is worth asking the driver if this code is a function. A program that reads its input is
/// spared that start, and is never run without a case.
pub(super) fn may_be_function(dialect: Dialect, code: &str) -> bool {
    let (signs, readers): (&[&str], &[&str]) = match dialect {
        Dialect::Python => (&["lambda", "def ", "import"], &["input(", "stdin", "open(0", "argv"]),
        Dialect::JavaScript => (&["=>", "function"], &["stdin", "Sync(", "readline", "argv"]),
        Dialect::Ruby => (&["->", "def ", "proc", "lambda"], &["gets", "$<", "ARG", "STDIN", "$stdin"]),
        Dialect::Perl => (&["sub{", "sub ", "sub(", "sub\n"], &["<>", "STDIN", "ARGV"]),
        Dialect::C => return false,
    };
    let is_name = matches!(dialect, Dialect::Python | Dialect::JavaScript)
        && code.trim().chars().all(|c| c.is_alphanumeric() || "._".contains(c))
        && !code.trim().is_empty();
    (is_name || signs.iter().any(|sign| code.contains(sign)))
        && !readers.iter().any(|word| code.contains(word))
}
