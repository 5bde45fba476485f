//! LeetCode's `class Solution`: whether a source is one, and which of its methods is the answer.

use std::ops::RangeInclusive;

use niblick_base::Error;
use niblick_run::Recipe;

use super::code::{Code, words};

/// A source whose class has a method that takes a test's arguments.
#[derive(Debug)]
pub(crate) struct Solution {
    pub is_python: bool,
    pub method: String,
    /// How many parameters the method has. Some may have defaults.
    pub parameters: usize,
    /// How many arguments it is given.
    pub arguments: usize,
    /// Those of the site's classes of nodes that the source defines itself.
    pub own_nodes: Vec<&'static str>,
}

struct Method<'a> {
    name: &'a str,
    is_public: bool,
    /// How many arguments it takes.
    arity: RangeInclusive<usize>,
    body: &'a str,
}

impl Solution {
    /// `None` if the source has no such class, or is a program that reads its own input. `arguments` is how many the
    /// tests have, if that is known.
    pub fn find(recipe: &Recipe, arguments: Option<usize>) -> Result<Option<Self>, Error> {
        let is_python = match recipe.language.map(|language| &*language.name) {
            Some("python" | "pypy") => true,
            Some("c++") => false,
            _ => return Ok(None),
        };
        let code = Code::of(&recipe.text, recipe.language);
        let bare = &code.bare;
        let Some(class) = class(bare, "Solution") else { return Ok(None) };
        if code.reads_input() && (is_python || code.has_main()) {
            return Ok(None);
        }
        let methods = if is_python { python_methods(class) } else { cpp_methods(class) };

        // The answer is the method that fits the tests, and that no other uses.
        let rank = |method: &Method| {
            let others = || methods.iter().filter(|other| other.name != method.name);
            let call = format!("{}(", method.name);
            (
                arguments.is_some_and(|count| !method.arity.contains(&count)),
                others()
                    .any(|other| other.body.match_indices(&call).any(|(at, _)| starts_word(other.body, at))),
                others().any(|other| words(other.body).any(|word| word == method.name)),
            )
        };
        let mut candidates = Vec::from_iter(methods.iter().filter(|it| it.is_public && *it.arity.end() > 0));
        candidates.sort_by_cached_key(|method| (rank(method), *method.arity.start()));
        let file = recipe.name.display();
        let Some(&best) = candidates.first() else {
            return Err(Error::Usage(format!(
                "the class Solution of {file} has no public method with a parameter"
            )));
        };
        let name = best.name;
        if let Some(count) = arguments.filter(|count| !best.arity.contains(count)) {
            let takes = best.arity.start();
            return Err(Error::Usage(format!(
                "the tests have {count} arguments, and `{name}` in {file} takes {takes}"
            )));
        }
        if let Some(other) = candidates.iter().find(|other| other.name != name && rank(other) == rank(best)) {
            let remedy = if is_python { "start the other's name with `_`" } else { "make the other private" };
            return Err(Error::Usage(format!(
                "either `{name}` or `{}` in {file} could be the answer: {remedy}",
                other.name
            )));
        }
        Ok(Some(Self {
            is_python,
            method: name.into(),
            parameters: *best.arity.end(),
            arguments: arguments.unwrap_or(*best.arity.start()),
            own_nodes: ["ListNode", "TreeNode"]
                .into_iter()
                .filter(|node| self::class(bare, node).is_some())
                .collect(),
        }))
    }
}

fn starts_word(code: &str, at: usize) -> bool {
    !code[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_')
}

/// The code from the keyword of the last class that has this name.
fn class<'a>(code: &'a str, name: &str) -> Option<&'a str> {
    code.rmatch_indices(name).find_map(|(at, _)| {
        let before = code[..at].strip_suffix(char::is_whitespace)?.trim_end();
        let start = before.strip_suffix("class").or(before.strip_suffix("struct"))?.len();
        let after = code[at + name.len()..].trim_start();
        (after.starts_with(['{', ':', '(']) || after.starts_with("final")).then(|| &code[start..])
    })
}

/// What lies between the bracket that starts some code and its partner.
fn bracketed(code: &str) -> &str {
    let mut depth = 0;
    let end = code.find(|letter| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        depth == 0
    });
    code.get(1..end.unwrap_or(code.len())).unwrap_or_default()
}

/// How many arguments some parameters take, apart from Python's `self`.
fn arity(parameters: &str) -> RangeInclusive<usize> {
    let mut depth = 0;
    let parameters = parameters.split(|letter| {
        depth += i32::from("([{<".contains(letter)) - i32::from(")]}>".contains(letter));
        letter == ',' && depth == 0
    });
    let parameters =
        Vec::from_iter(parameters.filter(|it| !["", "self", "cls", "void"].contains(&it.trim())));
    parameters.iter().filter(|parameter| !parameter.contains('=')).count()..=parameters.len()
}

fn python_methods(class: &str) -> Vec<Method<'_>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = class.split_inclusive('\n');
    let mut at = lines.next().map_or(0, str::len);
    let (mut starts, mut own_indent) = (Vec::new(), None);
    for line in lines.take_while(|line| line.starts_with(char::is_whitespace)) {
        if !line.trim().is_empty()
            && indent(line) == *own_indent.get_or_insert(indent(line))
            && line.trim_start().starts_with("def ")
        {
            starts.push(at);
        }
        at += line.len();
    }
    let ends = starts.iter().skip(1).copied().chain([at]);
    let method = |(&start, end): (&usize, usize)| {
        let body = &class[start..end];
        let (name, open) = (words(body).nth(1)?, body.find('(')?);
        Some(Method { name, is_public: !name.starts_with('_'), arity: arity(bracketed(&body[open..])), body })
    };
    starts.iter().zip(ends).filter_map(method).collect()
}

fn cpp_methods(class: &str) -> Vec<Method<'_>> {
    let mut is_public = class.starts_with("struct");
    let mut rest = class.find('{').map_or("", |open| bracketed(&class[open..]));
    let mut methods = Vec::new();
    while let Some(end) = rest.find([';', '{']) {
        let head = &rest[..end];
        let body = if rest[end..].starts_with('{') { Some(bracketed(&rest[end..])) } else { None };
        rest = rest.get(end + body.map_or(1, |body| body.len() + 2)..).unwrap_or_default();
        let label = words(head).rfind(|word| ["public", "private", "protected"].contains(word));
        is_public = label.map_or(is_public, |label| label == "public");
        let Some((body, open)) = body.zip(head.find('(')) else { continue };
        // A method has a type and a name, as a constructor, an operator and a lambda do not.
        let before = head[..open].trim_end();
        if let Some(name) = words(before).next_back().filter(|name| before.ends_with(name))
            && !["Solution", "operator"].contains(&name)
            && !before.contains('=')
            && words(before).count() > 1
        {
            methods.push(Method { name, is_public, arity: arity(bracketed(&head[open..])), body });
        }
    }
    methods
}

#[test]
fn the_answer_is_the_method_that_fits_and_that_no_other_calls() {
    let find = |language, text: &str| {
        let language = niblick_run::Language::named(language).unwrap();
        match Solution::find(&Recipe { text: text.into(), language, ..Recipe::default() }, Some(1)) {
            Ok(solution) => solution.map_or(String::new(), |it| it.method),
            Err(error) => error.to_string(),
        }
    };
    for (body, expected) in [
        ("public: int g(int f) { return f; } int f(map<int, int>& a) { return g(1); }", "f"),
        ("int g(int a) {} public: Solution() : a{1}, b(2) {} int f(int a, int b = 0) const {}", "f"),
        ("public: static bool less(int a) {} int f(int a) { sort(less); } // int g(int a) {}", "f"),
        ("public: vector<int> v = vector<int>(5); int two(int a, int b) {} int f(int a) {}", "f"),
        ("public: int f(int a) {} int g(int a) {}", "either `f` or `g`"),
        ("public: int f(int a, int b) {}", "the tests have 1 arguments"),
        ("int f(int a) {", "the class Solution of"),
    ] {
        let found = find("c++", &format!("class Solution {{ {body} }};"));
        assert!(found == expected || expected.len() > 1 && found.starts_with(expected), "{body}: {found}");
    }
    let python = "class Solution(object):\r\n  @cache\r\n  def g(self, a):\r\n    def h(b): pass\r\n\r\n  \
                  def f(self, a: Dict[int, int], b={}):\r\n    return self.g(a)\r\ndef k(a): pass";
    assert_eq!(find("python", python), "f");
    assert_eq!(find("python", &format!("{python}\nprint(input())")), "");
    assert_eq!(find("c++", "class Solution { public: int f(int a) {} }; int main() { cin >> a; }"), "");
}
