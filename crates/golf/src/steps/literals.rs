//! Other spellings of numbers, strings and imports.

use super::{Edits, Kind, Steps};
use crate::Language;
use crate::tree::{Place, Tree};

pub(super) fn propose(steps: &Steps, place: Place, edits: &mut Edits) {
    let (tree, is_python) = (place.tree, steps.language == Language::Python);
    let mut texts = Vec::new();
    let integer = |index: usize| tree.children[index].text.parse::<i32>().ok().map(i64::from);
    match (tree.kind, &tree.children[..]) {
        ("number", _) if tree.text.len() > 2 => texts = numbers(&tree.text, is_python),
        ("binary_operator" | "binary_expression", [_, sign, _]) => {
            let value = integer(0).zip(integer(2)).and_then(|(left, right)| match &*sign.text {
                "+" => Some(left + right),
                "-" => Some(left - right),
                "*" => Some(left * right),
                _ => None,
            });
            texts.extend(value.map(|value| value.to_string()));
        }
        ("call" | "call_expression", [function, arguments]) if arguments.kind == "arguments" => {
            if let [argument] = &arguments.children[..]
                && let Some(text) = plain_string(argument)
            {
                if let (Ok(letter), "ord") = (text.parse::<char>(), &*function.text) {
                    texts.push(u32::from(letter).to_string());
                } else if !is_python && !text.contains(['`', '$']) {
                    edits.add(
                        "Call with a template",
                        Kind::Idiom,
                        place,
                        tree.spliced(1, 1, [template(text)]),
                    );
                }
            }
        }
        ("list" | "tuple" | "set" | "array", items @ [_, _, ..]) => {
            let strings: Option<Vec<&str>> = items.iter().map(plain_string).collect();
            if let Some(strings) = strings {
                texts.push(format!("\"{}\"", strings.concat()));
                texts.push(format!(
                    "\"{}\".split{}",
                    strings.join(" "),
                    if is_python { "()" } else { "` `" }
                ));
                // Two words may take turns, letter by letter.
                if let ([one, other], "subscript", true) = (&strings[..], place.parent.kind, is_python) {
                    let turns =
                        one.chars().map(Some).chain([None]).zip(other.chars().map(Some).chain([None]));
                    let mixed = String::from_iter(turns.flat_map(|(one, other)| [one, other]).flatten());
                    let index = steps.syntax.print(&place.parent.children[2]);
                    let whole =
                        Place { tree: place.parent, path: &place.path[..place.path.len() - 1], ..place };
                    add_parsed(steps, &format!("\"{mixed}\"[{index}::2]"), whole, edits);
                }
            }
            let digits: Option<String> =
                items.iter().map(|it| it.text.parse::<char>().ok().filter(char::is_ascii_digit)).collect();
            texts.extend(digits.map(|digits| format!("\"{digits}\"")));
        }
        ("block", statements) if is_python && place.path.is_empty() => {
            imports(steps, place, statements, edits)
        }
        _ => {}
    }
    texts.iter().for_each(|text| add_parsed(steps, text, place, edits));
}

fn add_parsed(steps: &Steps, text: &str, place: Place, edits: &mut Edits) {
    let parsed = match text.strip_prefix('"') {
        _ if text.bytes().all(|it| it.is_ascii_digit()) => Some(Tree::number(text)),
        Some(rest) if rest.find('"') == Some(rest.len() - 1) => Some(Tree::leaf("string", text)),
        _ => steps.parse(text).ok().and_then(|block| block.children.first().cloned()),
    };
    parsed.into_iter().for_each(|new| edits.add("Spell a value more briefly", Kind::Idiom, place, new));
}

/// The text of a string that has no escapes.
fn plain_string(tree: &Tree) -> Option<&str> {
    let inner = tree.text.strip_prefix('"')?.strip_suffix('"')?;
    Some(inner).filter(|inner| tree.kind == "string" && !inner.contains(['"', '\\']))
}

fn template(text: &str) -> Tree {
    let inner = (!text.is_empty()).then(|| Tree::leaf("raw", text));
    Tree::node(
        "template_string",
        [Tree::token("`")].into_iter().chain(inner).chain([Tree::token("`")]).collect(),
    )
}

fn numbers(text: &str, is_python: bool) -> Vec<String> {
    let Ok(value) = text.replace('_', "").parse::<f64>() else { return Vec::new() };
    let mut texts = vec![format!("{value:e}"), value.to_string().trim_start_matches('0').into()];
    if is_python && value.fract() == 0.0 && value > 0.0 {
        texts.push(format!("{value}."));
        texts.extend(
            [(10, value.log10()), (2, value.log2())]
                .iter()
                .filter(|it| it.1.fract() == 0.0)
                .map(|(base, power)| format!("{base}**{power}")),
        );
    }
    texts.retain(|other| !other.is_empty() && other.len() < text.len());
    texts
}

/// Python's `import a` and `from a import b`, as `from a import*`.
fn imports(steps: &Steps, place: Place, statements: &[Tree], edits: &mut Edits) {
    for (index, statement) in statements.iter().enumerate().filter(|(_, it)| it.kind.starts_with("import")) {
        let module = &statement.children[1];
        let Ok(all) = steps.parse(&format!("from {} import*", module.text)) else { continue };
        let bare = place.tree.spliced(index, 1, [all]).mapped(&mut |tree| {
            (tree.kind == "attribute" && tree.children[0] == *module).then(|| Tree::name(tree.text_at(2)))
        });
        edits.add("Import everything", Kind::Idiom, place, bare);
    }
}
