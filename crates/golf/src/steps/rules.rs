//! A language's table of rules.
//!
//! ```text
//! assignment = X=A          a named pattern, or several with `; ` between them, for the steps that are written in Rust
//! [Use a lambda]            what a report calls the rules below
//! A**2 <=> A*A              a rule for both directions
//! list(A) => [*A]           a rule for one
//! ```
//!
//! `OP` stands for each arithmetic operator in turn, and `CMP`, `CMQ` and `CMR` each for each comparison.

use rustc_hash::FxHashMap;

use super::{Edits, Kind};
use crate::language::{Parser, Syntax};
use crate::pattern::{Bindings, with_holes};
use crate::tree::{Place, Tree};

const OPERATORS: [&str; 7] = ["+", "-", "*", "/", "%", "^", "|"];

/// The comparisons are matched by holes, since every combination of them would be too many rules.
const COMPARISONS: [(&str, &str); 3] = [("CMP", "<"), ("CMQ", ">"), ("CMR", "<=")];

struct Rule {
    name: &'static str,
    /// Each is a block.
    pattern: Tree,
    replacement: Tree,
    /// Whether both are one expression, so that it applies outside blocks too.
    is_expression: bool,
}

#[derive(Default)]
pub(super) struct Table {
    forms: FxHashMap<&'static str, Vec<Tree>>,
    /// By the kind of the first node that they match, or `hole` for any.
    rules: FxHashMap<&'static str, Vec<Rule>>,
}

impl Table {
    pub fn read(parser: Parser) -> Self {
        let syntax = parser.language.syntax();
        let parse = |side: &str| {
            let written =
                COMPARISONS.iter().fold(side.to_owned(), |side, (hole, sign)| side.replace(hole, sign));
            let tree = parser
                .parse(&syntax.expand(&written))
                .unwrap_or_else(|error| panic!("the rule `{side}` is valid: {error}"));
            let hole =
                |tree: &Tree| COMPARISONS.iter().find(|(hole, sign)| side.contains(hole) && tree.is(sign));
            with_holes(&tree).mapped(&mut |tree| hole(tree).map(|(name, _)| Tree::leaf("hole", name)))
        };
        let (mut table, mut name) = (Self::default(), "");
        for line in syntax.rules().lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if !line.contains("=>") && line.starts_with('[') {
                name = line.trim_matches(['[', ']']);
                continue;
            }
            let extra = (!syntax.expand("").is_empty()).then_some("//");
            let operators =
                OPERATORS.into_iter().chain(extra).take(if line.contains("OP") { usize::MAX } else { 1 });
            for variant in operators.map(|operator| line.replace("OP", operator)) {
                if name.is_empty() {
                    let (form, _) = line.split_once(" = ").expect("a named pattern has a name");
                    table
                        .forms
                        .entry(form)
                        .or_default()
                        .extend(parse(&variant[form.len() + 3..]).children.iter().cloned());
                    continue;
                }
                let variant = variant + " ";
                let (left, right) =
                    variant.split_once(" <=> ").or(variant.split_once(" => ")).expect("a rule has two sides");
                let sides = [parse(left), parse(right.trim())];
                for [from, to] in
                    [[0, 1], [1, 0]].into_iter().take(1 + usize::from(variant.contains(" <=> ")))
                {
                    table.add(syntax, name, &sides[from], &sides[to]);
                }
            }
        }
        table
    }

    fn add(&mut self, syntax: &dyn Syntax, name: &'static str, pattern: &Tree, replacement: &Tree) {
        let is_expression = |side: &Tree| {
            !side.children.is_empty() && side.children.iter().all(|it| syntax.precedence(it).is_some())
        };
        let is_single = |side: &Tree| side.children.len() == 1 && !matches!(side.text_at(0), "PP" | "SS");
        let rule = |pattern: Tree, is_expression| Rule {
            name,
            pattern,
            replacement: replacement.clone(),
            is_expression,
        };
        let mut insert = |rule: Rule| self.rules.entry(rule.pattern.children[0].kind).or_default().push(rule);
        // In JavaScript, expressions in a row may be statements or a sequence.
        let has_sequences = syntax.expand("").is_empty();
        if is_expression(pattern)
            && is_expression(replacement)
            && (has_sequences || is_single(pattern) && is_single(replacement))
        {
            let whole = Tree::node("sequence", pattern.children.clone());
            insert(rule(Tree::node("list", vec![whole]), true));
            if is_single(pattern) {
                return;
            }
        }
        insert(rule(pattern.clone(), false));
    }

    pub fn forms(&self, name: &str) -> &[Tree] {
        &self.forms[name]
    }

    /// Proposes each rule that matches at a place. `unused` has names for new variables.
    pub fn apply(&self, syntax: &dyn Syntax, place: Place, unused: &[Tree], edits: &mut Edits) {
        let Place { tree, parent, index, path } = place;
        if path.is_empty() || tree.kind == "token" {
            return;
        }
        for rule in [tree.kind, "hole"].into_iter().filter_map(|kind| self.rules.get(kind)).flatten() {
            let trees = &parent.children[index..];
            let matched = Bindings::of_start(syntax, &rule.pattern.children, trees)
                .filter(|_| rule.is_expression || parent.kind == "block");
            let Some((bindings, count)) = matched.filter(|(_, count)| *count > 0) else { continue };
            let bindings = ["V", "W"]
                .into_iter()
                .zip(unused.chunks(1))
                .fold(bindings, |all, (hole, name)| all.with(hole, name));
            let new = bindings.fill(&rule.replacement).children.clone();
            if !rule.is_expression {
                let block = Place { tree: parent, path: &path[..path.len() - 1], ..place };
                edits.add(rule.name, Kind::Idiom, block, parent.spliced(index, count, new));
            } else if !syntax.binds(place) && parent.kind != "parameters" && parent.kind != "variables" {
                edits.add(rule.name, Kind::Idiom, place, Tree::node("sequence", new));
            }
        }
    }
}
