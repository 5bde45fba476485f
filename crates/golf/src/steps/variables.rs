//! Edits that move values between variables and the places where they are used.

use rustc_hash::FxHashMap;

use super::{Edits, Kind, Steps};
use crate::pattern::Bindings;
use crate::tree::{Path, Place, Tree};

/// A value is moved to one of the first so many uses of its variable, since the text is not in the order in which it runs.
const FIRST_USES: usize = 3;

/// `answer` is the name of the source's function, if it is one.
pub(super) fn propose(steps: &Steps, source: &Tree, place: Place, answer: Option<&Tree>, edits: &mut Edits) {
    let tree = place.tree;
    let root = Place { tree: source, parent: tree, path: &[], index: 0 };
    if matches!(tree.kind, "block" | "sequence") {
        (0..tree.children.len()).for_each(|index| inline(steps, place, index, answer, edits));
    }
    if place.parent.kind == "parameters"
        && let [name, _, value] = &tree.children[..]
    {
        let without =
            source.replaced(&place.path[..place.path.len() - 1], &place.parent.spliced(place.index, 1, []));
        edits.add("Inline a variable", Kind::Idiom, root, without.substituted(name, value));
        for path in without.find(name).iter().take(FIRST_USES) {
            edits.add(
                "Assign within an expression",
                Kind::Idiom,
                root,
                without.replaced(path, &assigning(steps, name, value)),
            );
        }
    } else if let Some((name, value)) =
        assignment(steps, "inner-assignment", tree).filter(|_| place.parent.kind != "block")
    {
        edits.add(
            "Inline a variable",
            Kind::Idiom,
            root,
            source.replaced(place.path, name).substituted(name, value),
        );
    }
    if let Some(new) = recursion(steps, tree) {
        edits.add("Use recursion", Kind::Idiom, place, new);
    }
    if let Some(new) = by_items(steps, tree) {
        edits.add("Loop over items, not indices", Kind::Idiom, place, new);
    }
    if let ("update_expression", [name, sign]) = (tree.kind, &tree.children[..])
        && name.is_name()
        && matches!(place.parent.kind, "block" | "for_statement" | "sequence")
    {
        // `i++` may join a use of `i`.
        let rest =
            if place.parent.kind == "for_statement" { vec![Tree::leaf("empty", "")] } else { Vec::new() };
        let outer = &place.path[..place.path.len() - 1];
        let without = place.parent.spliced(place.index, 1, rest);
        for (path, parts) in
            without.find(name).iter().flat_map(|path| [(path, [name, sign]), (path, [sign, name])])
        {
            let joined = without.replaced(path, &Tree::node(tree.kind, parts.map(Tree::clone).into()));
            edits.add(
                "Count within an expression",
                Kind::Idiom,
                Place { tree: place.parent, path: outer, ..place },
                joined,
            );
        }
    }
}

/// The variable and the value of a tree in one of the forms of assignment.
fn assignment<'a>(steps: &'a Steps, form: &str, tree: &'a Tree) -> Option<(&'a Tree, &'a Tree)> {
    let bindings = Bindings::of(steps.syntax, steps.form(form), tree)?;
    bindings.one("X").zip(bindings.one("A"))
}

fn filled(steps: &Steps, form: &str, name: &Tree, value: &Tree) -> Tree {
    let bindings =
        Bindings::default().with("X", std::slice::from_ref(name)).with("A", std::slice::from_ref(value));
    bindings.fill(steps.form(form))
}

fn assigning(steps: &Steps, name: &Tree, value: &Tree) -> Tree {
    filled(steps, "inner-assignment", name, value)
}

/// The variable that a statement sets and its new value, also for `x+=1`.
fn effect(steps: &Steps, statement: &Tree) -> Option<(Tree, Tree)> {
    if let Some((name, value)) = assignment(steps, "assignment", statement) {
        return Some((name.clone(), value.clone()));
    }
    let (name, sign, value) = match &statement.children[..] {
        [name, sign, value] if statement.kind.starts_with("augmented") => {
            (name, sign.text.trim_end_matches('='), value.clone())
        }
        [name, sign] | [sign, name] if statement.kind == "update_expression" && name.is_name() => {
            (name, &sign.text[..1], Tree::number("1"))
        }
        _ => return None,
    };
    let operation = steps.form("update").children[2].spliced(0, 3, [name.clone(), Tree::token(sign), value]);
    name.is_name().then(|| (name.clone(), operation))
}

/// Removes the assignment at an index of a block, and puts its value where the variable is used.
fn inline(steps: &Steps, place: Place, index: usize, answer: Option<&Tree>, edits: &mut Edits) {
    let (block, statement) = (place.tree, &place.tree.children[index]);
    let Some((name, value)) = effect(steps, statement).filter(|(name, _)| Some(name) != answer) else {
        return;
    };
    let later = Tree::node("list", block.children[index + 1..].into());
    let with = |later: Tree| block.spliced(index, later.children.len() + 1, later.children.clone());
    let uses = later.find(&name);

    if let Some(function) = Bindings::of(steps.syntax, steps.form("function"), statement) {
        let inlined = block.spliced(index, 1, []).mapped(&mut |tree| applied(steps, &function, tree));
        edits.add("Inline a function", Kind::Idiom, place, inlined.substituted(&name, &value));
    }
    // The value holds up to the next statement that sets the variable.
    let sets =
        |path: &&Path| path.len() == 2 && path[1] == 0 && effect(steps, &later.children[path[0]]).is_some();
    let next = uses.iter().find(sets).map(|path| path[0]);
    let held = uses.iter().filter(|path| next.is_none_or(|next| path[0] <= next && !sets(path)));
    edits.add(
        "Inline a variable",
        Kind::Idiom,
        place,
        with(held.fold(later.clone(), |all, path| all.replaced(path, &value))),
    );
    for path in uses.iter().filter(|path| !sets(path)).take(FIRST_USES) {
        let assigned = if statement.kind.ends_with("expression") {
            statement.clone()
        } else {
            assigning(steps, &name, &value)
        };
        edits.add("Assign within an expression", Kind::Idiom, place, with(later.replaced(path, &assigned)));
    }
}

/// The body of a function with its parameters replaced, if a tree is a call of it.
fn applied(steps: &Steps, function: &Bindings, tree: &Tree) -> Option<Tree> {
    let call = Bindings::of(steps.syntax, steps.form("call"), tree)
        .filter(|call| call.one("F") == function.one("F"))?;
    let (parameters, arguments) = (function.get("PP")?, call.get("AA")?);
    let argument = |tree: &Tree| arguments.get(parameters.iter().position(|it| it == tree)?).cloned();
    Some(function.one("A")?.mapped(&mut |tree| argument(tree)))
}

/// A function whose loop only sets its parameters, as one that calls itself.
fn recursion(steps: &Steps, tree: &Tree) -> Option<Tree> {
    let bindings = Bindings::of(steps.syntax, steps.form("loop"), tree)?;
    let names =
        Vec::from_iter(bindings.get("PP")?.iter().map(|it| it.children.first().unwrap_or(it).clone()));
    let mut values: Vec<(Tree, Tree)> = Vec::new();
    for statement in bindings.get("SS")? {
        let effects = match &statement.children[..] {
            [targets, sign, sources]
                if sign.is("=") && targets.children.len() > 1 && targets.kind == sources.kind =>
            {
                targets.children.iter().cloned().zip(sources.children.iter().cloned()).collect()
            }
            _ => vec![effect(steps, statement)?],
        };
        let now = |value: &Tree| {
            value.mapped(&mut |part| values.iter().rfind(|it| it.0 == *part).map(|it| it.1.clone()))
        };
        let effects = Vec::from_iter(effects.into_iter().map(|(name, value)| (name, now(&value))));
        values.extend(effects);
    }
    let last = |name: &Tree| values.iter().rfind(|it| it.0 == *name).map_or(name, |it| &it.1).clone();
    let arguments = Vec::from_iter(names.iter().map(last));
    Some(bindings.with("AA", &arguments).fill(steps.form("recursion")))
}

/// A loop whose variable is an index, with the item in its place: `for i in range(len(l))` and `l[i]`, or `(v,i)=>l[i]`.
fn by_items(steps: &Steps, tree: &Tree) -> Option<Tree> {
    let (index, item) = match tree.kind {
        "arrow_function" => tree.children[0].children.get(1).zip(tree.children[0].children.first())?,
        "for_statement" | "for_in_statement" | "generator" => {
            let head = tree.children.iter().find(|it| it.kind == "for_in_clause").unwrap_or(tree);
            head.children.iter().find(|it| it.is_name()).map(|name| (name, name))?
        }
        _ => return None,
    };
    let mut list = None;
    let mut is_item = |part: &Tree| {
        part.kind.starts_with("subscript")
            && part.children[2] == *index
            && *list.get_or_insert(part.children[0].clone()) == part.children[0]
    };
    let changed = tree.mapped(&mut |part| is_item(part).then(|| item.clone()));
    let list = list?;
    let indices = |part: &Tree| {
        part.kind == "call"
            && steps.syntax.print(part) == format!("range(len({}))", steps.syntax.print(&list))
    };
    Some(changed.mapped(&mut |part| match part {
        _ if tree.kind == "for_in_statement" && part.is("in") => Some(Tree::token("of")),
        _ => indices(part).then(|| list.clone()),
    }))
}

/// Gives a name to a part that is repeated.
pub(super) fn aliases(steps: &Steps, source: &Tree, name: &Tree, edits: &mut Edits) {
    let mut places: FxHashMap<u64, Vec<Path>> = FxHashMap::default();
    source.walk(&mut |place| {
        if steps.syntax.precedence(place.tree).is_some()
            && place.tree.text.len() != 1
            && !steps.syntax.binds(place)
        {
            places.entry(place.tree.key).or_default().push(place.path.into());
        }
    });
    for paths in places.values().filter(|paths| paths.len() > 1) {
        let value = source.at(&paths[0]);
        let named = source.substituted(value, name);
        let mut add = |new| {
            edits.add(
                "Name a repeated part",
                Kind::Alias,
                Place { tree: source, parent: value, path: &[], index: 0 },
                new,
            )
        };
        for path in paths.iter().take(FIRST_USES).chain(paths.last()) {
            add(named.replaced(path, &assigning(steps, name, value)));
        }
        // The assignment may also be a statement of any block around the first use.
        for depth in (0..paths[0].len()).filter(|&depth| source.at(&paths[0][..depth]).kind == "block") {
            let (path, index) = (&paths[0][..depth], paths[0][depth]);
            add(named.replaced(
                path,
                &named.at(path).spliced(index, 0, [filled(steps, "assignment", name, value)]),
            ));
        }
    }
}
