//! Edits that are right only where the inputs never need what they take away.

use super::{Edits, Kind, Steps};
use crate::tree::{Place, Tree};

/// Each operator, and those that may do in its place.
const OPERATORS: [(&str, &[&str]); 11] = [
    ("==", &["<", ">"]),
    ("!=", &["<", ">"]),
    ("<=", &["<"]),
    (">=", &[">"]),
    ("//", &["/", "%"]),
    ("**", &["*"]),
    ("<<", &["*"]),
    (">>", &["/"]),
    ("+=", &["="]),
    ("not in", &["<", ">", "!="]),
    ("in", &["<", ">"]),
];

pub(super) fn propose(steps: &Steps, place: Place, edits: &mut Edits) {
    let Place { tree, parent, .. } = place;
    let is_expression = |tree: &Tree| steps.syntax.precedence(tree).is_some();
    let mut cut = |name, new| edits.add(name, Kind::Cut, place, new);

    for (index, child) in tree.children.iter().enumerate() {
        let is_optional = match tree.kind {
            "block" | "sequence" | "arguments" | "list" | "array" | "tuple" | "set" => true,
            // Only a parameter that no caller gives may go.
            "parameters" => !child.children.is_empty() || place.path.len() > 3 && index > 0,
            "slice" => child.kind != "token",
            _ => child.kind.ends_with("_clause") && child.kind != "for_in_clause",
        };
        if is_optional && (tree.kind != "sequence" || tree.children.len() > 1) {
            let name = if tree.kind == "block" { "Delete a statement" } else { "Delete a part" };
            cut(name, tree.spliced(index, 1, []));
        }
        if child.kind == "block" && parent.kind == "block" && !is_expression(tree) {
            cut("Delete a condition or a loop", child.clone());
        }
        for (_, others) in
            OPERATORS.iter().filter(|(sign, _)| child.is(sign) && !tree.kind.starts_with("for"))
        {
            others
                .iter()
                .for_each(|other| cut("Change an operator", tree.spliced(index, 1, [Tree::token(other)])));
        }
    }
    if tree.kind == "comparison_operator" && tree.children.len() > 3 {
        [0, tree.children.len() - 2].into_iter().for_each(|at| cut("Delete a part", tree.spliced(at, 2, [])));
    }
    if !is_expression(tree) || tree.is_name() || tree.text.len() == 1 || steps.syntax.binds(place) {
        return;
    }
    // An expression may be no more than one of its parts, or than a constant.
    let mut parts: Vec<Tree> = Vec::new();
    tree.walk(&mut |Place { tree: part, path, .. }| {
        let is_near =
            (1..=3).contains(&path.len()) && is_expression(part) || part.is_name() && part.text.len() == 1;
        parts.extend(Some(part).filter(|part| is_near && !parts.contains(*part)).cloned());
    });
    parts.into_iter().for_each(|part| cut("Delete a part", part));
    let constants: &[&str] = if tree.kind == "number" { &["0", "1", "9", "99"] } else { &["0", "1"] };
    constants.iter().for_each(|constant| cut("Use a constant", Tree::number(constant)));
}
