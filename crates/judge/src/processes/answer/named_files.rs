//! The files from which an answer reads and to which it writes, as with `freopen("cow.in")`.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use niblick_base::{Argument, Call, Error, Execution};
use niblick_formats::files::companion::{Rules, is_file_name};
use niblick_formats::files::names::{Pairing, Role, role};
use niblick_run::Recipe;

use super::code::{Code, words};

/// The most names that are taken from a source, of inputs and of outputs.
const MOST_NAMES: usize = 8;

/// The files that stand for a program's standard streams.
#[derive(Debug, Default)]
pub(crate) struct NamedFiles {
    inputs: Vec<String>,
    /// Each with whether it counts even if the program also prints. Any other may be a log.
    outputs: Vec<(String, bool)>,
    /// The output's name, if the problem states it.
    stated: Option<String>,
    /// The first file that has stood for the output.
    used: OnceLock<String>,
}

impl NamedFiles {
    /// The files that the problem names, or else those that the source does.
    pub fn new(rules: &Rules, recipe: &Recipe) -> Self {
        let names = names_in(recipe);
        let pairs = Pairing::of(names.iter().map(String::as_str)).tests;
        let is_paired = |name: &str| pairs.iter().any(|&(_, output)| output == Some(name));
        let (inputs, outputs): (Vec<_>, Vec<_>) =
            names.iter().cloned().partition(|it| role(it) == Some(Role::Input));
        let mut outputs = Vec::from_iter(outputs.into_iter().map(|name| (name.clone(), is_paired(&name))));
        outputs.sort_by_key(|&(_, is_paired)| !is_paired);
        let stated = rules.output_file().map(String::from);
        Self {
            inputs: rules.input_file().map_or(inputs, |name| vec![name.into()]),
            outputs: stated.clone().map_or(outputs, |name| vec![(name, true)]),
            stated,
            used: OnceLock::new(),
        }
    }

    /// Makes a run with the input in its files too, and takes its output from the file that it wrote, if any.
    pub fn run(
        &self,
        call: &Call,
        run: impl FnOnce(&Call) -> Result<Execution, Error>,
    ) -> Result<Execution, Error> {
        let inputs = self.inputs.iter().map(|name| Argument::InputFile(name.clone(), call.input.clone()));
        let outputs = self.outputs.iter().filter(|(name, _)| !self.inputs.contains(name));
        let outputs = outputs.map(|(name, _)| Argument::OutputFile(name.clone()));
        let arguments = &Vec::from_iter(call.arguments.iter().cloned().chain(inputs).chain(outputs));
        let mut run = run(&Call { arguments, ..*call })?;
        for (name, is_sure) in &self.outputs {
            if let Some(bytes) = run.file(name)
                && (*is_sure || run.stdout.excerpt(100)?.trim().is_empty())
            {
                self.used.get_or_init(|| name.clone());
                run = Execution { stdout: bytes.to_vec().into(), files: Vec::new(), ..run };
                break;
            }
        }
        Ok(run)
    }

    /// A sentence on where the output came from, if the judge may look for it elsewhere.
    pub fn note(&self) -> Option<String> {
        match (self.used.get(), &self.stated) {
            (Some(name), None) => Some(format!("Its output was read from the file {name}.")),
            (None, Some(name)) => Some(format!(
                "The problem reads the output from {name}. The answer wrote nothing there, so what it printed was judged."
            )),
            _ => None,
        }
    }
}

/// The strings of a source that look like the name of an input or an output.
fn names_in(recipe: &Recipe) -> Vec<String> {
    let code = Code::of(&recipe.text, recipe.language);
    let left_out = left_out(&code.bare, recipe);
    let strings = code.strings.iter().filter(|(at, _)| !left_out.iter().any(|range| range.contains(at)));
    let strings = Vec::from_iter(strings.map(|(_, string)| string.strip_prefix("./").unwrap_or(string)));

    // A name may be put together, as in `task + ".in"` or `f"{task}.in"`.
    let whole = strings.iter().filter(|it| is_file_name(it) && it.contains('.')).map(|it| it.to_string());
    let ends = strings.iter().filter(|it| !is_file_name(it)).filter_map(|it| Some(it.rsplit_once('.')?.1));
    let ends =
        BTreeSet::from_iter(ends.filter(|end| is_file_name(end) && role(&format!("x.{end}")).is_some()));
    let mut stems = Vec::from_iter(strings.iter().filter(|it| is_file_name(it) && !it.contains('.')));
    // The shortest are modes such as "r".
    stems.sort_by_key(|stem| stem.len() < 3);
    let joined = stems.iter().flat_map(|stem| ends.iter().map(move |end| format!("{stem}.{end}")));

    let mut names = Vec::new();
    for name in whole.chain(joined).filter(|name| role(name).is_some()) {
        if names.len() == 2 * MOST_NAMES {
            break;
        }
        names.extend((!names.contains(&name)).then_some(name));
    }
    names
}

/// The parts of a C or C++ source that `#ifdef` and `#ifndef` leave out. Many templates open files only there, and a
/// compiled program that is given files cannot start warm.
fn left_out(bare: &str, recipe: &Recipe) -> Vec<std::ops::Range<usize>> {
    let flags =
        recipe.language.into_iter().flat_map(|it| it.compile.iter().chain(&it.optimize)).chain(&recipe.flags);
    let flags = Vec::from_iter(flags.map(String::as_str)).join(" ");
    let directives = bare.lines().map(|line| line.trim_start().strip_prefix('#').unwrap_or_default());
    let changed =
        BTreeSet::from_iter(directives.filter_map(|line| match Vec::from_iter(words(line).take(2))[..] {
            ["define" | "undef", name] => Some(name),
            _ => None,
        }));
    // The compiler's own names start with `_`, but for a few in lower case.
    let is_defined = |name: &str| {
        let is_known = !changed.contains(name) && name.starts_with(|c: char| c.is_ascii_uppercase());
        is_known
            .then(|| words(&flags).any(|word| word.strip_prefix('D').unwrap_or(word) == name || word == name))
    };

    // For each open `#if`, whether its present branch is taken, if that is known, and where the branch starts.
    let mut open: Vec<(Option<bool>, usize)> = Vec::new();
    let (mut ranges, mut at) = (Vec::new(), 0);
    for line in bare.split_inclusive('\n') {
        let directive =
            Vec::from_iter(words(line.trim_start().strip_prefix('#').unwrap_or_default()).take(2));
        let closed = matches!(directive[..], ["else" | "elif" | "endif", ..]).then(|| open.pop()).flatten();
        ranges.extend(closed.filter(|(is_taken, _)| *is_taken == Some(false)).map(|(_, start)| start..at));
        match directive[..] {
            ["ifdef", name] => open.push((is_defined(name), at)),
            ["ifndef", name] => open.push((is_defined(name).map(|it| !it), at)),
            ["else", ..] => open.push((closed.and_then(|(is_taken, _)| is_taken).map(|it| !it), at)),
            ["if" | "elif", ..] => open.push((None, at)),
            _ => {}
        }
        at += line.len();
    }
    ranges
}

#[test]
fn the_names_are_those_that_the_compiled_code_may_open() {
    for (language, text, expected) in [
        (
            "c++",
            r#"freopen("cow.in", "r", stdin); ofstream o("./cow.out"); puts("in"); // "x.in""#,
            "cow.in cow.out",
        ),
        ("c++", r#"void f(string s) { g(s + ".in", s + ".out"); } f("cow");"#, "cow.in cow.out"),
        ("c++", "#ifndef ONLINE_JUDGE\nf(\"input.txt\");\n#else\nf(\"cow.in\");\n#endif", "cow.in"),
        ("c++", "#ifdef LOCAL\nf(\"input.txt\");\n#endif", ""),
        ("c++", "#define LOCAL\n#ifdef LOCAL\nf(\"input.txt\");\n#endif", "input.txt"),
        ("python", "n = 'cow'\nopen(f'{n}.in') # 'x.out'\nopen('../y.txt')", "cow.in"),
    ] {
        let language = niblick_run::Language::named(language).unwrap();
        assert_eq!(
            names_in(&Recipe { text: text.into(), language, ..Recipe::default() }).join(" "),
            expected
        );
    }
}
