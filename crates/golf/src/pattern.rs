//! Patterns: pieces of source with holes.
//!
//! A name of one or two capital letters is a hole. Its first letter says what it stands for.
//!
//! | Hole | Stands for |
//! |---|---|
//! | `A` to `E`, `H` | An expression |
//! | `F`, `I`, `X`, `Y`, `Z` | A variable |
//! | `N`, `M`; `L` | A number; a string |
//! | `G` | What is inside the brackets of a comprehension |
//! | `P`, `S`, `T` | Anything, such as a statement or the name of a method |
//! | `V`, `W` | In a replacement, a new variable |
//! | `EE` | One or more expressions in a row |
//! | Any other two letters | Any number of items. `if CC` stands for further clauses of a comprehension |

use crate::language::Syntax;
use crate::tree::Tree;

/// What each hole stands for.
#[derive(Clone, Default)]
pub(crate) struct Bindings<'a>(Vec<(&'a str, &'a [Tree])>);

/// A piece of source as a pattern.
pub(crate) fn with_holes(tree: &Tree) -> Tree {
    let is_hole = |tree: &Tree| {
        matches!(tree.kind, "identifier" | "property")
            && tree.text.len() <= 2
            && tree.text.bytes().all(|it| it.is_ascii_uppercase())
    };
    tree.mapped(&mut |tree| match tree.kind {
        "if_clause" if tree.text_at(1) == "CC" => Some(Tree::leaf("hole", "CC")),
        _ => is_hole(tree).then(|| Tree::leaf("hole", &tree.text)),
    })
}

impl<'a> Bindings<'a> {
    /// Matches a pattern with a tree.
    pub fn of(syntax: &dyn Syntax, pattern: &'a Tree, tree: &'a Tree) -> Option<Self> {
        Self::of_start(syntax, std::slice::from_ref(pattern), std::slice::from_ref(tree))
            .map(|(bindings, _)| bindings)
    }

    /// Matches some patterns with the first of some trees, and tells how many those are.
    pub fn of_start(syntax: &dyn Syntax, patterns: &'a [Tree], trees: &'a [Tree]) -> Option<(Self, usize)> {
        let mut bindings = Self::default();
        let left = bindings.take(syntax, patterns, trees, false)?;
        Some((bindings, trees.len() - left))
    }

    /// Binds the holes of some patterns. Gives the number of trees that are left over, which must be 0 if `is_whole`.
    fn take(
        &mut self,
        syntax: &dyn Syntax,
        patterns: &'a [Tree],
        trees: &'a [Tree],
        is_whole: bool,
    ) -> Option<usize> {
        let Some((pattern, later)) = patterns.split_first() else {
            return (!is_whole || trees.is_empty()).then_some(trees.len());
        };
        if pattern.kind != "hole" {
            let (tree, rest) =
                trees.split_first().filter(|(it, _)| it.kind == pattern.kind && it.text == pattern.text)?;
            self.take(syntax, &pattern.children, &tree.children, true)?;
            return self.take(syntax, later, rest, is_whole);
        }
        if let Some(bound) = self.get(&pattern.text) {
            return self.take(syntax, later, trees.strip_prefix(bound)?, is_whole);
        }
        let fits = |tree: &&Tree| match &*pattern.text {
            "A" | "B" | "C" | "D" | "E" | "H" | "EE" => syntax.precedence(tree).is_some(),
            "F" | "I" | "X" | "Y" | "Z" => tree.is_name(),
            "N" | "M" => tree.kind == "number",
            "L" => tree.kind == "string",
            "G" => tree.kind == "generator",
            _ => true,
        };
        let is_many = pattern.text.len() == 2;
        let most = trees.iter().take(if is_many { usize::MAX } else { 1 }).take_while(fits).count();
        let before = self.0.len();
        (usize::from(!is_many || &*pattern.text == "EE")..=most).rev().find_map(|count| {
            self.0.truncate(before);
            self.0.push((&pattern.text, &trees[..count]));
            self.take(syntax, later, &trees[count..], is_whole)
        })
    }

    pub fn get(&self, hole: &str) -> Option<&'a [Tree]> {
        self.0.iter().find(|(name, _)| *name == hole).map(|(_, trees)| *trees)
    }

    /// What a hole of one letter stands for.
    pub fn one(&self, hole: &str) -> Option<&'a Tree> {
        self.get(hole)?.first()
    }

    pub fn with(mut self, hole: &'a str, trees: &'a [Tree]) -> Self {
        self.0.insert(0, (hole, trees));
        self
    }

    /// A pattern with its holes filled.
    pub fn fill(&self, pattern: &Tree) -> Tree {
        if pattern.children.is_empty() {
            let bound = self.get(&pattern.text).filter(|_| pattern.kind == "hole");
            return bound.map_or_else(|| pattern.clone(), |trees| Tree::node("sequence", trees.into()));
        }
        let mut children = Vec::new();
        for child in &pattern.children {
            match self.get(&child.text).filter(|_| child.kind == "hole" && &*child.text != "EE") {
                Some(trees) => children.extend_from_slice(trees),
                None => children.push(self.fill(child)),
            }
        }
        Tree::node(pattern.kind, children)
    }
}
