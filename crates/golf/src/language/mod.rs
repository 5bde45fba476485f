//! The languages: how a source becomes a tree, and a tree the shortest text.

mod javascript;
mod python;
#[cfg(test)]
mod tests;
mod writer;

use niblick_text::Error;

pub(crate) use self::writer::Writer;
use crate::tree::{Place, Tree};

/// The most bytes in a source, and the most levels in its tree.
const MOST_BYTES: usize = 64 << 10;
const MOST_DEPTH: usize = 200;

/// A language whose sources can be shortened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Language {
    Python,
    JavaScript,
}

/// All that is particular to one language.
pub(crate) trait Syntax {
    fn grammar(&self) -> tree_sitter::Language;

    /// Its table of rules. `steps/rules.rs` has the format.
    fn rules(&self) -> &'static str;

    /// One side of a rule as a source.
    fn expand(&self, side: &str) -> String {
        side.into()
    }

    /// The leaf for a node of the grammar, if its parts do not matter.
    fn leaf(&self, kind: &'static str, text: &str) -> Option<Tree>;

    /// The tree for any other node, whose children are trees already.
    fn node(&self, kind: &'static str, children: Vec<Tree>) -> Tree;

    /// How tightly an expression binds. Anything else has none.
    fn precedence(&self, tree: &Tree) -> Option<u8>;

    /// Whether the variables in a place get their values there.
    fn binds(&self, place: Place) -> bool;

    /// The child that decides whether the one in a place runs, if any does.
    fn condition<'a>(&self, place: Place<'a>) -> Option<&'a Tree>;

    /// Whether two tokens would run together.
    fn needs_space(&self, left: &str, right: &str) -> bool;

    fn write(&self, source: &Tree, out: &mut Writer);
}

impl Language {
    pub(crate) fn syntax(self) -> &'static dyn Syntax {
        match self {
            Self::Python => &python::Python,
            Self::JavaScript => &javascript::JavaScript,
        }
    }

    /// Tells where a source cannot be parsed.
    pub fn check(self, source: &str) -> Result<(), Error> {
        Parser::new(self.syntax()).parse(source).map(drop)
    }
}

impl dyn Syntax + '_ {
    /// The shortest text of a block, or of any other tree.
    pub fn print(&self, tree: &Tree) -> String {
        let mut writer = Writer::new(self);
        self.write(&Tree::node("block", vec![tree.clone()]), &mut writer);
        writer.finish()
    }
}

pub(crate) struct Parser {
    syntax: &'static dyn Syntax,
    parser: tree_sitter::Parser,
}

impl Parser {
    pub fn new(syntax: &'static dyn Syntax) -> Self {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&syntax.grammar()).expect("the grammar is for this version of tree-sitter");
        Self { syntax, parser }
    }

    /// A source as a block.
    pub fn parse(&mut self, source: &str) -> Result<Tree, Error> {
        let parsed = (source.len() <= MOST_BYTES).then(|| self.parser.parse(source, None)).flatten();
        let parsed = parsed.ok_or_else(|| {
            Error::at_offset(
                source,
                source.floor_char_boundary(MOST_BYTES),
                "a source to shorten has at most 64 KiB",
            )
        })?;
        Ok(Tree::node("block", vec![self.convert(parsed.root_node(), source, 0)?]))
    }

    fn convert(&self, node: tree_sitter::Node, source: &str, depth: usize) -> Result<Tree, Error> {
        let refuse = |message| Err(Error::at_offset(source, node.start_byte(), message));
        let text = &source[node.byte_range()];
        if node.is_error() || node.is_missing() {
            return refuse("this cannot be parsed");
        } else if depth > MOST_DEPTH {
            return refuse("this is nested too deeply");
        } else if !node.is_named() {
            return Ok(Tree::token(node.kind()));
        } else if let Some(leaf) = self.syntax.leaf(node.kind(), text) {
            return Ok(leaf);
        }
        let mut cursor = node.walk();
        let children = node.children(&mut cursor).filter(|child| !child.is_extra() || child.is_error());
        let children: Vec<Tree> =
            children.map(|child| self.convert(child, source, depth + 1)).collect::<Result<_, _>>()?;
        Ok(match children.is_empty() && depth > 0 && !text.trim().is_empty() {
            true => Tree::leaf(node.kind(), text),
            false => self.syntax.node(node.kind(), children),
        })
    }
}

/// Some children without their tokens.
fn items(mut children: Vec<Tree>) -> Vec<Tree> {
    children.retain(|child| child.kind != "token");
    children
}

/// A string in double quotes, if its text is the same in those.
fn string(text: &str) -> Tree {
    let inner = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    match inner.filter(|inner| !inner.contains(['"', '\''])) {
        Some(inner) => Tree::leaf("string", &format!("\"{inner}\"")),
        None => Tree::leaf("string", text),
    }
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}
