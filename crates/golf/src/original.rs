//! The source that a search starts from, and the text in which a guard gets it and its candidates.

use niblick_base::Error;

use crate::Language;
use crate::language::Parser;
use crate::parser::Parse;
use crate::pattern::Bindings;
use crate::steps::Steps;
use crate::tree::Tree;

/// A source to shorten.
pub struct Original<'a> {
    /// Its language.
    pub language: Language,
    /// The parser for it.
    pub parse: Parse,
    /// Its text, which [`Language::check`] accepts.
    pub code: &'a str,
    /// If it is a function: its name, or nothing for an anonymous one.
    pub function: Option<&'a str>,
    /// Whether every loop must call `niblick_tick()`, since the guard has no other way to end one.
    pub has_ticks: bool,
}

impl Original<'_> {
    /// Its text as a [`Guard`](crate::Guard) gets that of a candidate.
    pub fn runnable(&self) -> Result<String, Error> {
        if self.function != Some("") && !self.has_ticks {
            return Ok(with_answer(self.code, self.function));
        }
        let steps = self.steps();
        let (tree, answer) = self.tree(&steps)?;
        Ok(runnable(&steps, &tree, answer.as_ref(), self.has_ticks))
    }

    pub(crate) fn steps(&self) -> Steps {
        Steps::new(Parser { language: self.language, parse: self.parse })
    }

    /// Its tree, in which its function has a name, and that name.
    pub(crate) fn tree(&self, steps: &Steps) -> Result<(Tree, Option<Tree>), Error> {
        let source = steps.parse(self.code).map_err(|error| Error::Usage(error.to_string()))?;
        let is_value = |statement: &Tree| {
            steps.syntax.precedence(statement).is_some() && !statement.kind.starts_with("assignment")
        };
        Ok(match (self.function, source.children.iter().rposition(is_value), source.unused_names().next()) {
            (Some(""), Some(index), Some(name)) => {
                let bindings = Bindings::default()
                    .with("X", std::slice::from_ref(&name))
                    .with("A", &source.children[index..=index]);
                let named = bindings.fill(steps.form("assignment"));
                // An anonymous function is made after the imports below it.
                let rest = source.spliced(index, 1, []);
                (rest.spliced(rest.children.len(), 0, [named]), Some(name))
            }
            _ => (source.clone(), self.function.map(Tree::name)),
        })
    }
}

/// The text that a guard gets for a source whose function is called `answer`.
pub(crate) fn runnable(steps: &Steps, source: &Tree, answer: Option<&Tree>, has_ticks: bool) -> String {
    let source = if has_ticks { &with_ticks(source) } else { source };
    with_answer(&steps.syntax.print(source), answer.map(|name| &*name.text))
}

fn with_answer(code: &str, function: Option<&str>) -> String {
    function.map_or_else(|| code.into(), |name| format!("{code}\nniblick_answer={name}"))
}

fn with_ticks(tree: &Tree) -> Tree {
    let is_loop =
        matches!(tree.kind, "for_statement" | "for_in_statement" | "while_statement" | "do_statement");
    let child = |child: &Tree| match with_ticks(child) {
        body if is_loop && body.kind == "block" => body.spliced(0, 0, [Tree::name("niblick_tick()")]),
        other => other,
    };
    if tree.children.is_empty() {
        tree.clone()
    } else {
        Tree::node(tree.kind, tree.children.iter().map(child).collect())
    }
}
