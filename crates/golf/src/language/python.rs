//! Python 3.

use super::{Syntax, Writer, is_word, items, string};
use crate::tree::{Place, Tree};

pub(super) struct Python;

const LAMBDA: u8 = 3;
const OR: u8 = 5;
const BIT_OR: u8 = 9;
const UNARY: u8 = 15;
const ATOM: u8 = 18;

impl Syntax for Python {
    fn rules(&self) -> &'static str {
        include_str!("python.rules")
    }

    /// A rule is on one line, with `:{ ` and ` }` around a block.
    fn expand(&self, side: &str) -> String {
        let (mut source, mut depth) = (String::new(), 0);
        for line in side.replace(":{ ", ":;").replace(" }", ";}").split(';').map(str::trim) {
            depth -= usize::from(line.starts_with('}'));
            source += &format!("{:depth$}{}\n", "", line.trim_start_matches(['}', ' ']));
            depth += usize::from(line.ends_with(':'));
        }
        source
    }

    fn leaf(&self, kind: &'static str, text: &str) -> Option<Tree> {
        let is_formatted =
            || text.split(['"', '\'']).next().is_some_and(|prefix| prefix.contains(['f', 'F']));
        match kind {
            "string" if !is_formatted() => Some(string(text)),
            "string_content" | "string_end" | "format_specifier" | "type_conversion" => {
                Some(Tree::leaf("raw", text))
            }
            "integer" | "float" => Some(Tree::number(text)),
            "dotted_name" if !text.contains('.') => Some(Tree::name(text)),
            _ => None,
        }
    }

    fn node(&self, kind: &'static str, mut children: Vec<Tree>) -> Tree {
        let has_comma = children.iter().any(|child| child.is(","));
        let without_types = |children: &mut Vec<Tree>| {
            while let Some(at) = children.iter().position(|child| child.kind == "type") {
                children.drain(at.saturating_sub(1)..=at);
            }
        };
        let property = |child: &Tree| Tree::leaf("property", &child.text);
        // The grammar reads `*f(x)` as a call of `*f`.
        if let ("call" | "subscript" | "attribute" | "binary_operator", Some(first)) =
            (kind, children.first().cloned())
            && first.kind == "list_splat"
        {
            children[0] = first.children[1].clone();
            return first.spliced(1, 1, [self.node(kind, children)]);
        }
        match kind {
            "module" | "block" => {
                // A string among other statements is only a comment.
                let is_alone = children.len() == 1;
                children.retain(|child| is_alone || child.kind != "string");
                Tree::node("block", items(children))
            }
            "parenthesized_expression" | "expression_statement" | "tuple_pattern"
                if !has_comma && children.len() != 2 =>
            {
                items(children).pop().unwrap_or_else(|| Tree::node("tuple", Vec::new()))
            }
            "expression_statement"
            | "expression_list"
            | "pattern_list"
            | "tuple"
            | "tuple_pattern"
            | "tuple_expression" => Tree::node("tuple", items(children)),
            "list" | "list_pattern" => Tree::node("list", items(children)),
            "set" | "dictionary" => Tree::node(kind, items(children)),
            "argument_list" => Tree::node("arguments", items(children)),
            "parameters" | "lambda_parameters" => Tree::node("parameters", items(children)),
            "list_splat_pattern" => Tree::node("list_splat", children),
            "generator_expression" => Tree::node("generator", items(children)),
            "list_comprehension" => Tree::node("list", vec![Tree::node("generator", items(children))]),
            "set_comprehension" => Tree::node("set", vec![Tree::node("generator", items(children))]),
            "dictionary_comprehension" => {
                Tree::node("dictionary", vec![Tree::node("generator", items(children))])
            }
            "call" if children[1].kind == "generator" => {
                children[1] = Tree::node("arguments", vec![children[1].clone()]);
                Tree::node(kind, children)
            }
            "subscript" if has_comma => {
                let indices = Tree::node("tuple", items(children.split_off(1)));
                Tree::node(kind, vec![children.remove(0), Tree::token("["), indices, Tree::token("]")])
            }
            "attribute" | "keyword_argument" => {
                let at = if kind == "attribute" { 2 } else { 0 };
                children[at] = property(&children[at]);
                Tree::node(kind, children)
            }
            "lambda" if children.len() == 3 => {
                children.insert(1, Tree::node("parameters", Vec::new()));
                Tree::node(kind, children)
            }
            "typed_parameter" => children.remove(0),
            "typed_default_parameter" | "function_definition" | "assignment" if children.len() > 3 => {
                without_types(&mut children);
                Tree::node(
                    if kind == "typed_default_parameter" { "default_parameter" } else { kind },
                    children,
                )
            }
            "string" => Tree::node("formatted", children),
            // Each `elif` becomes an `if` within an `else`.
            "if_statement" => {
                while let Some(at) = children.iter().rposition(|child| child.kind == "elif_clause") {
                    let mut inner = [&children[at].children[..], &children[at + 1..]].concat();
                    inner[0] = Tree::token("if");
                    let block = Tree::node("block", vec![Tree::node(kind, inner)]);
                    children.splice(
                        at..,
                        [Tree::node("else_clause", vec![Tree::token("else"), Tree::token(":"), block])],
                    );
                }
                Tree::node(kind, children)
            }
            _ => Tree::node(kind, children),
        }
    }

    fn precedence(&self, tree: &Tree) -> Option<u8> {
        Some(match tree.kind {
            "identifier"
            | "number"
            | "string"
            | "call"
            | "subscript"
            | "attribute"
            | "list"
            | "set"
            | "dictionary"
            | "true"
            | "false"
            | "none"
            | "formatted"
            | "concatenated_string"
            | "list_splat"
            | "hole" => ATOM,
            "binary_operator" => match tree.text_at(1) {
                "|" => BIT_OR,
                "^" => 10,
                "&" => 11,
                "<<" | ">>" => 12,
                "+" | "-" => 13,
                "**" => 16,
                _ => 14,
            },
            "unary_operator" => UNARY,
            "comparison_operator" => 8,
            "not_operator" => 7,
            "boolean_operator" => OR + u8::from(tree.text_at(1) == "and"),
            "conditional_expression" => 4,
            "lambda" => LAMBDA,
            "tuple" | "named_expression" | "generator" | "yield" => 0,
            "await" => 17,
            _ => return None,
        })
    }

    fn binds(&self, Place { parent, index, .. }: Place) -> bool {
        match parent.kind {
            "assignment" | "named_expression" | "default_parameter" | "as_pattern_target" => index == 0,
            "for_statement" | "for_in_clause" | "function_definition" | "class_definition" => index == 1,
            "parameters" => parent.children[index].kind != "default_parameter",
            _ => false,
        }
    }

    fn condition<'a>(&self, Place { tree, parent, index, .. }: Place<'a>) -> Option<&'a Tree> {
        match (parent.kind, index) {
            ("if_statement" | "while_statement", 3 | 4) => parent.children.get(1),
            ("conditional_expression", 0 | 4) => parent.children.get(2),
            ("boolean_operator", 2) => parent.children.first(),
            ("try_statement", _) if tree.kind == "except_clause" => Some(tree),
            _ => None,
        }
    }

    fn needs_space(&self, left: &str, right: &str) -> bool {
        let is_number = left.starts_with(|c: char| c.is_ascii_digit() || c == '.') && left != ".";
        if is_number {
            // A keyword may follow a number directly, unless it could go on with that number.
            let is_safe =
                ["if", "else", "for", "in", "and", "or"].contains(&right) && !left.contains(['x', 'X']);
            return right.starts_with(is_word) && (!is_safe || left == "0" && right == "or")
                || right == "." && !left.contains('.');
        }
        left.ends_with(is_word) && right.starts_with(is_word)
    }

    fn write(&self, source: &Tree, out: &mut Writer) {
        lines(source, 0, out);
    }
}

fn is_compound(statement: &Tree) -> bool {
    statement.kind == "decorated_definition" || statement.children.iter().any(|child| child.kind == "block")
}

fn new_line(depth: usize, out: &mut Writer) {
    if !out.is_empty() {
        out.raw(&format!("\n{:depth$}", ""));
    }
}

/// Writes a block on lines of its own. Simple statements share one.
fn lines(block: &Tree, depth: usize, out: &mut Writer) {
    for (index, statement) in block.children.iter().enumerate() {
        if index > 0 && !is_compound(statement) && !is_compound(&block.children[index - 1]) {
            out.token(";");
        } else {
            new_line(depth, out);
        }
        child(block, index, depth, out);
    }
}

fn body(block: &Tree, depth: usize, out: &mut Writer) {
    match &block.children[..] {
        [] => out.token("0"),
        statements if statements.iter().any(|it| is_compound(it) || it.kind == "case_clause") => {
            lines(block, depth + 1, out)
        }
        _ => list(block, ";", depth, out),
    }
}

fn list(tree: &Tree, separator: &str, depth: usize, out: &mut Writer) {
    for index in 0..tree.children.len() {
        out.token(if index > 0 { separator } else { "" });
        child(tree, index, depth, out);
    }
}

fn needs_brackets(parent: &Tree, index: usize) -> bool {
    let tree = &parent.children[index];
    let Some(own) = Python.precedence(tree) else { return false };
    let is_item = matches!(parent.kind, "arguments" | "list" | "set");
    let is_statement = matches!(parent.kind, "block" | "assignment" | "augmented_assignment");
    match (tree.kind, parent.kind, index) {
        ("tuple", ..) if tree.children.is_empty() => true,
        ("tuple", "return_statement" | "for_statement" | "delete_statement" | "yield", _)
        | ("tuple", "for_in_clause", 1)
        | ("tuple" | "named_expression", "subscript", 2)
        | ("named_expression", "if_statement" | "while_statement" | "generator", _) => false,
        ("tuple" | "yield", ..) => !is_statement,
        ("named_expression", ..) => !is_item,
        ("generator", ..) => !((is_item || parent.kind == "dictionary") && parent.children.len() == 1),
        (_, "binary_operator", _) if parent.text_at(1) == "**" => own < if index == 0 { 17 } else { UNARY },
        (_, "binary_operator" | "comparison_operator", _) => {
            let outer = Python.precedence(parent).unwrap_or(0);
            own < outer || own == outer && (index > 0 || parent.kind == "comparison_operator")
        }
        (_, "unary_operator" | "not_operator" | "boolean_operator" | "await", _) => {
            Some(own) < Python.precedence(parent)
        }
        (_, "call" | "attribute" | "subscript", 0) => own < ATOM,
        (_, "conditional_expression", 0 | 2) | (_, "for_in_clause" | "if_clause", _) => own < OR,
        (_, "list_splat" | "dictionary_splat", _) => own < BIT_OR,
        (_, "interpolation", _) => own <= LAMBDA,
        _ => false,
    }
}

fn child(parent: &Tree, index: usize, depth: usize, out: &mut Writer) {
    let tree = &parent.children[index];
    let [open, close] = match tree.kind {
        _ if needs_brackets(parent, index) => ["(", ")"],
        "arguments" => ["(", ")"],
        "parameters" if parent.kind != "lambda" => ["(", ")"],
        "list" => ["[", "]"],
        "set" | "dictionary" => ["{", "}"],
        _ => ["", ""],
    };
    out.token(open);
    match tree.kind {
        "raw" => out.raw(&tree.text),
        _ if tree.children.is_empty() && tree.kind != "block" => out.token(&tree.text),
        "block" => body(tree, depth, out),
        "arguments" | "parameters" | "list" | "set" | "dictionary" => list(tree, ",", depth, out),
        "tuple" => {
            list(tree, ",", depth, out);
            out.token(if tree.children.len() == 1 { "," } else { "" });
        }
        "else_clause" | "except_clause" | "finally_clause" => {
            new_line(depth, out);
            match &tree.children[tree.children.len() - 1].children[..] {
                [inner] if inner.kind == "if_statement" && parent.kind == inner.kind => {
                    out.token("elif");
                    (1..inner.children.len()).for_each(|index| child(inner, index, depth, out));
                }
                _ => list(tree, "", depth, out),
            }
        }
        _ => list(tree, "", depth, out),
    }
    out.token(close);
    if tree.kind == "decorator" {
        new_line(depth, out);
    }
}
