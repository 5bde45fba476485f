//! What a tree-sitter grammar makes of a source. The grammars are C, so a browser loads its own build of them.

use std::ops::Range;

use crate::Language;

/// A parser gives no nodes below this depth.
pub const MOST_DEPTH: usize = 200;

/// Gives a source's nodes, each before its children.
pub type Parse = fn(Language, &str) -> Vec<Node>;

/// A node of a concrete syntax tree.
#[derive(Clone, Debug)]
pub struct Node {
    /// The grammar's name for it.
    pub kind: &'static str,
    /// How many nodes are above it.
    pub depth: usize,
    /// Its place in the source, in bytes.
    pub span: Range<usize>,
    /// Whether it is more than a keyword or a sign.
    pub is_named: bool,
    /// Whether it may stand anywhere, as a comment may.
    pub is_extra: bool,
    /// Whether it is a syntax error, or something that is missing.
    pub is_error: bool,
}

/// Parses with the grammars that are built in.
#[cfg(feature = "grammars")]
pub fn parse(language: Language, source: &str) -> Vec<Node> {
    let grammar = match language {
        Language::Python => tree_sitter_python::LANGUAGE,
        Language::JavaScript => tree_sitter_javascript::LANGUAGE,
    };
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&grammar.into()).expect("the grammar is for this version of tree-sitter");
    let tree = parser.parse(source, None).expect("nothing cancels the parser");
    let (mut cursor, mut depth, mut nodes) = (tree.walk(), 0, Vec::new());
    loop {
        let node = cursor.node();
        nodes.push(Node {
            kind: node.kind(),
            depth,
            span: node.byte_range(),
            is_named: node.is_named(),
            is_extra: node.is_extra(),
            is_error: node.is_error() || node.is_missing(),
        });
        if depth < MOST_DEPTH && cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return nodes;
            }
            depth -= 1;
        }
    }
}
