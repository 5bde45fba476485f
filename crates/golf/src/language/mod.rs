//! The languages: how a source becomes a tree, and a tree the shortest text.

mod javascript;
mod python;
#[cfg(test)]
mod tests;
mod writer;

use std::iter::Peekable;
use std::vec::IntoIter;

use niblick_text::Error;

pub(crate) use self::writer::Writer;
use crate::parser::{MOST_DEPTH, Node, Parse};
use crate::tree::{Place, Tree};

/// The most bytes in a source.
const MOST_BYTES: usize = 64 << 10;

/// A language whose sources can be shortened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Language {
    Python,
    JavaScript,
}

/// All that is particular to one language.
pub(crate) trait Syntax {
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
    pub fn check(self, source: &str, parse: Parse) -> Result<(), Error> {
        Parser { language: self, parse }.parse(source).map(drop)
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

/// Turns sources into trees.
#[derive(Clone, Copy)]
pub(crate) struct Parser {
    pub language: Language,
    pub parse: Parse,
}

impl Parser {
    /// A source as a block.
    pub fn parse(&self, source: &str) -> Result<Tree, Error> {
        if source.len() > MOST_BYTES {
            let end = source.floor_char_boundary(MOST_BYTES);
            return Err(Error::at_offset(source, end, "a source to shorten has at most 64 KiB"));
        }
        let mut nodes = (self.parse)(self.language, source).into_iter().peekable();
        let root = nodes.next().map(|root| self.convert(&root, &mut nodes, source)).transpose()?;
        Ok(Tree::node("block", Vec::from_iter(root)))
    }

    /// The tree of a node, whose descendants are the next of `rest`.
    fn convert(&self, node: &Node, rest: &mut Peekable<IntoIter<Node>>, source: &str) -> Result<Tree, Error> {
        let refuse = |message| Err(Error::at_offset(source, node.span.start, message));
        let (syntax, text) = (self.language.syntax(), &source[node.span.clone()]);
        if node.is_error {
            return refuse("this cannot be parsed");
        } else if node.depth >= MOST_DEPTH {
            return refuse("this is nested too deeply");
        }
        let leaf = if node.is_named { syntax.leaf(node.kind, text) } else { Some(Tree::token(node.kind)) };
        let mut children = Vec::new();
        while let Some(child) = rest.next_if(|next| next.depth > node.depth) {
            let tree = self.convert(&child, rest, source)?;
            children.extend((!child.is_extra).then_some(tree));
        }
        Ok(match leaf {
            Some(leaf) => leaf,
            None if children.is_empty() && node.depth > 0 && !text.trim().is_empty() => {
                Tree::leaf(node.kind, text)
            }
            None => syntax.node(node.kind, children),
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
