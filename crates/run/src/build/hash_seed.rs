//! Python and Perl hash strings with a seed that each new process draws, and that its forks share.

use crate::Language;

/// What makes a set, or runs code that we cannot see. Dictionaries keep their order, but their views combine as sets.
const PYTHON: [&str; 7] = ["set", "hash", "{", "keys", "items", "exec", "eval"];

/// Modules that give a program nothing in an order that depends on the seed.
const PLAIN_MODULES: &str = "array bisect collections decimal fractions functools heapq io itertools math operator os \
    random re string sys";

const PERL: [&str; 7] = ["%", "keys", "values", "each", "eval", "use", "require"];

/// Whether a source's output may depend on that seed. A needless `true` costs only time.
pub(super) fn may_matter(language: &Language, text: &str) -> bool {
    let has_any = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    let is_plain = |module| PLAIN_MODULES.split_whitespace().any(|plain| plain == module);
    language.name == "perl" && has_any(&PERL)
        || language.warm && (has_any(&PYTHON) || !imported(text).all(is_plain))
}

/// The words of each Python `import` statement that may name a module.
fn imported(text: &str) -> impl Iterator<Item = &str> {
    let statements = text.split(['\n', ';']).filter_map(|statement| statement.split_once("import"));
    let names =
        statements.map(|(before, after)| before.split_once("from").map_or(after, |(_, module)| module));
    names.flat_map(|names| names.split(',')).map(|name| name.split_whitespace().next().unwrap_or_default())
}

#[test]
fn only_a_source_without_sets_and_unknown_modules_is_free_of_the_seed() {
    let python = Language { warm: true, ..Language::default() };
    for (text, matters) in [
        ("import sys,math as m\nfrom itertools import*;print(1)", false),
        ("print(*{*input()})", true),
        ("print(*d.keys()&e)", true),
        ("import sys,library", true),
        ("from library import f", true),
        ("__import__('library')", true),
    ] {
        assert_eq!(may_matter(&python, text), matters, "{text}");
    }
}
