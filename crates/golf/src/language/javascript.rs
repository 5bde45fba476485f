//! JavaScript, as Node.js runs a script.

use super::{Syntax, Writer, is_word, items, string};
use crate::tree::{Place, Tree};

pub(super) struct JavaScript;

const ASSIGNMENT: u8 = 2;
const OR: u8 = 4;
const UNARY: u8 = 15;
const ATOM: u8 = 18;

impl Syntax for JavaScript {
    fn rules(&self) -> &'static str {
        include_str!("javascript.rules")
    }

    fn leaf(&self, kind: &'static str, text: &str) -> Option<Tree> {
        match kind {
            "string" => Some(string(text)),
            "regex" => Some(Tree::leaf(kind, text)),
            "string_fragment" | "escape_sequence" => Some(Tree::leaf("raw", text)),
            "property_identifier" => Some(Tree::leaf("property", text)),
            "shorthand_property_identifier" | "shorthand_property_identifier_pattern" => Some(Tree::node(
                "pair",
                vec![Tree::leaf("property", text), Tree::token(":"), Tree::name(text)],
            )),
            "empty_statement" | "hash_bang_line" => Some(Tree::leaf("empty", "")),
            "optional_chain" => Some(Tree::token("?.")),
            _ => None,
        }
    }

    fn node(&self, kind: &'static str, mut children: Vec<Tree>) -> Tree {
        children.retain(|child| !child.is(";"));
        let block = |statements: Vec<Tree>| {
            Tree::node("block", statements.into_iter().filter(|it| it.kind != "empty").collect())
        };
        // A `let` may be changed, but a right program does not notice that.
        children.iter_mut().filter(|child| child.is("const")).for_each(|child| *child = Tree::token("let"));
        let mut make_block = |at: usize| children[at] = block(vec![children[at].clone()]);
        match kind {
            "if_statement" | "while_statement" => make_block(2),
            "else_clause" | "do_statement" => make_block(1),
            "for_statement" | "for_in_statement" => {
                let body = block(Vec::from_iter(children.pop()));
                children.push(body);
            }
            _ => {}
        }
        match kind {
            "program" | "statement_block" => return block(items(children)),
            "expression_statement" | "parenthesized_expression" | "sequence_expression" => {
                return Tree::node("sequence", items(children));
            }
            "array" | "array_pattern" => {
                // A comma with no item before it leaves a gap.
                let is_gap = |pair: &[Tree]| pair[0].kind == "token" && pair[1].is(",");
                let item =
                    |pair: &[Tree]| if is_gap(pair) { Tree::leaf("empty", "") } else { pair[1].clone() };
                return Tree::node("array", items(children.windows(2).map(item).collect()));
            }
            "object" | "object_pattern" => return Tree::node("object", items(children)),
            "arguments" => return Tree::node(kind, items(children)),
            "formal_parameters" => return Tree::node("parameters", items(children)),
            "rest_pattern" => return Tree::node("spread_element", children),
            "pair_pattern" => return Tree::node("pair", children),
            "variable_declarator" | "assignment_pattern" if children.len() == 3 => {
                return Tree::node("assignment_expression", children);
            }
            "variable_declarator" => return children.remove(0),
            "lexical_declaration" | "variable_declaration" => {
                let variables = Tree::node("variables", items(children.split_off(1)));
                return Tree::node("declaration", vec![children.remove(0), variables]);
            }
            "if_statement" | "while_statement" | "switch_statement" | "with_statement" | "do_statement" => {
                let at = if kind == "do_statement" { 3 } else { 1 };
                children.splice(at..=at, [Tree::token("("), children[at].clone(), Tree::token(")")]);
            }
            "for_statement" => {
                children = items(children);
                children.splice(2..2, (children.len() == 3).then(|| Tree::leaf("empty", "")));
            }
            "switch_case" | "switch_default" => {
                let statements = children
                    .split_off(children.iter().position(|child| child.is(":")).map_or(0, |at| at + 1));
                children.push(block(statements));
            }
            "arrow_function" => {
                let at = children.len() - 3;
                if children[at].is_name() {
                    children[at] = Tree::node("parameters", vec![children[at].clone()]);
                }
            }
            _ => {}
        }
        Tree::node(kind, children)
    }

    fn precedence(&self, tree: &Tree) -> Option<u8> {
        Some(match tree.kind {
            "identifier"
            | "number"
            | "string"
            | "call_expression"
            | "member_expression"
            | "subscript_expression"
            | "array"
            | "object"
            | "true"
            | "false"
            | "null"
            | "undefined"
            | "regex"
            | "template_string"
            | "this"
            | "function_expression"
            | "hole" => ATOM,
            "binary_expression" => match tree.text_at(1) {
                "??" => OR - 1,
                "||" => OR,
                "&&" => 5,
                "|" => 6,
                "^" => 7,
                "&" => 8,
                "==" | "!=" | "===" | "!==" => 9,
                "<<" | ">>" | ">>>" => 11,
                "+" | "-" => 12,
                "*" | "/" | "%" => 13,
                "**" => 14,
                _ => 10,
            },
            "unary_expression" | "await_expression" => UNARY,
            "update_expression" => 16,
            "new_expression" => ATOM - u8::from(tree.children.len() == 2),
            "assignment_expression"
            | "augmented_assignment_expression"
            | "ternary_expression"
            | "arrow_function"
            | "yield_expression" => ASSIGNMENT,
            "sequence" => 0,
            _ => return None,
        })
    }

    fn binds(&self, Place { tree, parent, index, .. }: Place) -> bool {
        match parent.kind {
            "assignment_expression" => index == 0,
            "parameters" | "variables" => tree.kind != "assignment_expression",
            "function_declaration"
            | "generator_function_declaration"
            | "class_declaration"
            | "catch_clause" => tree.is_name(),
            "for_in_statement" => ["of", "in"].contains(&parent.text_at(index + 1)),
            _ => false,
        }
    }

    fn condition<'a>(&self, Place { tree, parent, index, .. }: Place<'a>) -> Option<&'a Tree> {
        match (parent.kind, index) {
            ("if_statement" | "while_statement", 4 | 5) => parent.children.get(2),
            ("for_statement", 3) => parent.children.get(1),
            ("ternary_expression", 2 | 4) => parent.children.first(),
            ("binary_expression", 2) if ["&&", "||", "??"].contains(&parent.text_at(1)) => {
                parent.children.first()
            }
            _ => matches!(tree.kind, "catch_clause" | "switch_case" | "switch_default").then_some(tree),
        }
    }

    fn needs_space(&self, left: &str, right: &str) -> bool {
        let is_regex = left.len() > 2 && left.starts_with('/');
        (left.ends_with(is_word) || is_regex) && right.starts_with(is_word)
            || ["+", "-", "/"].contains(&left) && right.starts_with(left)
            || right == "." && !left.is_empty() && left.bytes().all(|it| it.is_ascii_digit())
    }

    fn write(&self, source: &Tree, out: &mut Writer) {
        statements(source, out);
    }
}

fn statements(block: &Tree, out: &mut Writer) {
    for (index, statement) in block.children.iter().enumerate() {
        child(block, index, out);
        let has_body =
            statement.children.iter().any(|it| matches!(it.kind, "block" | "switch_body" | "class_body"));
        out.needs_semicolon |=
            !has_body || JavaScript.precedence(statement).is_some() || statement.kind == "do_statement";
    }
}

/// Writes a block within a statement or a function, in braces if it needs them.
fn body(parent: &Tree, index: usize, out: &mut Writer) {
    let block = &parent.children[index];
    let may_be_bare = matches!(
        parent.kind,
        "if_statement"
            | "else_clause"
            | "while_statement"
            | "for_statement"
            | "for_in_statement"
            | "do_statement"
    );
    // An `else` would go to an `if` within the block.
    let is_open = |statement: &Tree| {
        statement.kind.ends_with("declaration")
            || parent.children.last().is_some_and(|it| it.kind == "else_clause")
                && statement.children.iter().any(|it| it.kind == "block")
    };
    match &block.children[..] {
        _ if parent.kind.starts_with("switch") => statements(block, out),
        [] if may_be_bare => out.token(";"),
        all if may_be_bare && all.iter().all(|it| JavaScript.precedence(it).is_some()) => {
            list(block, ",", out);
            out.needs_semicolon = true;
        }
        [only] if may_be_bare && !is_open(only) => statements(block, out),
        _ => {
            out.token("{");
            statements(block, out);
            out.token("}");
        }
    }
}

fn list(tree: &Tree, separator: &str, out: &mut Writer) {
    for index in 0..tree.children.len() {
        out.token(if index > 0 { separator } else { "" });
        child(tree, index, out);
    }
}

/// Whether an expression's first token would make it a statement.
fn starts_like_statement(tree: &Tree) -> bool {
    matches!(tree.kind, "object" | "function_expression")
        || !matches!(tree.kind, "array" | "parameters")
            && tree.children.first().is_some_and(starts_like_statement)
}

fn needs_brackets(parent: &Tree, index: usize) -> bool {
    let tree = &parent.children[index];
    let Some(own) = JavaScript.precedence(tree) else { return false };
    match (parent.kind, index) {
        ("block", _) => starts_like_statement(tree),
        ("arrow_function", _) => own < ASSIGNMENT || starts_like_statement(tree),
        ("binary_expression", _) => {
            let (sign, outer) = (parent.text_at(1), JavaScript.precedence(parent).unwrap_or(0));
            match sign {
                "**" => {
                    if index == 0 {
                        own <= UNARY
                    } else {
                        own < outer
                    }
                }
                "??" => own <= 5 && own != outer,
                _ => own < outer || own == outer && index > 0 && sign != "&&" && sign != "||",
            }
        }
        ("unary_expression" | "await_expression", _) => own < UNARY,
        ("call_expression" | "member_expression" | "subscript_expression", 0)
        | ("update_expression" | "new_expression", _) => own < ATOM,
        ("ternary_expression", 0) => own <= ASSIGNMENT,
        (
            "if_statement" | "while_statement" | "do_statement" | "for_statement" | "return_statement"
            | "switch_statement",
            _,
        )
        | ("subscript_expression" | "template_substitution", _) => false,
        _ => own < ASSIGNMENT,
    }
}

fn child(parent: &Tree, index: usize, out: &mut Writer) {
    let tree = &parent.children[index];
    let is_bracketed = needs_brackets(parent, index);
    let [open, close] = match (tree.kind, &tree.children[..]) {
        ("parameters", [only]) if only.is_name() && parent.kind == "arrow_function" => ["", ""],
        ("arguments" | "parameters", _) => ["(", ")"],
        ("array", _) => ["[", "]"],
        ("object", _) => ["{", "}"],
        _ => ["", ""],
    };
    out.token(if is_bracketed { "(" } else { "" });
    out.token(open);
    match (tree.kind, &tree.children[..]) {
        ("raw", _) => out.raw(&tree.text),
        ("block", _) => body(parent, index, out),
        (_, []) => out.token(&tree.text),
        ("pair", [key, _, value]) if key.kind == "property" && value.is_name() && key.text == value.text => {
            out.token(&key.text)
        }
        ("arguments" | "parameters" | "array" | "object" | "variables" | "sequence", items) => {
            list(tree, ",", out);
            out.token(if items.last().is_some_and(|last| last.kind == "empty") { "," } else { "" });
        }
        ("for_statement", _) => {
            out.token("for");
            for (index, before) in ["(", ";", ";", ")"].into_iter().enumerate() {
                out.token(before);
                child(tree, index, out);
            }
        }
        _ => list(tree, "", out),
    }
    out.token(close);
    out.token(if is_bracketed { ")" } else { "" });
}
