//! Probes: calls that are put into a source, to learn what happens when it runs.

use crate::formula::{Goal, Input, Target};
use crate::pattern::Bindings;
use crate::steps::Steps;
use crate::tree::{Path, Place, Tree};
use crate::{Language, Observations};

/// The shortest and the longest expression for which a formula is looked for.
const FORMULA_BYTES: std::ops::RangeInclusive<usize> = 5..=200;

/// The most inputs of a formula.
const MOST_INPUTS: usize = 4;

fn probe(steps: &Steps, id: usize, value: &Tree, readings: &[Tree]) -> Tree {
    let getter = |reading: &Tree| {
        Bindings::default().with("A", std::slice::from_ref(reading)).fill(steps.form("getter"))
    };
    let arguments = Vec::from_iter(
        [Tree::number(&id.to_string()), value.clone()].into_iter().chain(readings.iter().map(getter)),
    );
    Bindings::default()
        .with("F", &[Tree::name("niblick_probe")])
        .with("AA", &arguments)
        .fill(steps.form("call"))
}

/// The parts of a source that run only under a condition.
pub(crate) struct Branches {
    /// Each with its condition.
    all: Vec<(Path, Tree)>,
    /// The source with a probe in each, whose id is its index.
    pub probed: Tree,
}

impl Branches {
    pub fn of(steps: &Steps, source: &Tree) -> Self {
        let mut all = Vec::new();
        source.walk(&mut |place| {
            if let Some(condition) = steps.syntax.condition(place).filter(|_| !place.path.is_empty()) {
                // A clause, such as `else`, ends with its block.
                let last =
                    place.tree.children.len().checked_sub(1).filter(|_| {
                        place.tree.kind != "block" && steps.syntax.precedence(place.tree).is_none()
                    });
                all.push((place.path.iter().copied().chain(last).collect::<Path>(), condition.clone()));
            }
        });
        // Inner branches come later, and must get their probes before the paths to them change.
        let probed = all.iter().enumerate().rev().fold(source.clone(), |source, (id, (path, _))| {
            let branch = source.at(path);
            let new = match branch.kind {
                "block" => branch.spliced(0, 0, [probe(steps, id, &Tree::number("0"), &[])]),
                _ => probe(steps, id, branch, &[]),
            };
            source.replaced(path, &new)
        });
        Self { all, probed }
    }

    /// How many branches never ran, and the parts of the source that make up those and their conditions.
    pub fn unreached(&self, source: &Tree, observations: &Observations) -> (usize, Vec<Tree>) {
        let unreached = Vec::from_iter(
            (0..).zip(&self.all).filter(|(id, _)| !observations.contains_key(id)).map(|it| it.1),
        );
        let parts = unreached.iter().flat_map(|(path, condition)| {
            let branch = source.at(path);
            let statements =
                if branch.kind == "block" { &branch.children[..] } else { std::slice::from_ref(branch) };
            // A `return` may go, as long as its value stays.
            let core = |it: &Tree| {
                it.children.get(1).filter(|_| it.kind == "return_statement").unwrap_or(it).clone()
            };
            statements.iter().map(core).chain([condition.clone()]).filter(|part| part.kind != "empty")
        });
        let is_outermost = |path: &Path| {
            !unreached.iter().any(|(other, _)| other.len() < path.len() && path.starts_with(other))
        };
        (unreached.iter().filter(|(path, _)| is_outermost(path)).count(), parts.collect())
    }
}

/// An expression that a formula might replace.
pub(crate) struct Site {
    pub path: Path,
    pub bytes: usize,
    /// What a formula there could read: its variables, their lengths, and its items of lists.
    readings: Vec<Tree>,
    /// Whether only its truth counts.
    is_condition: bool,
}

/// The sites of a source, and the source with a probe at each, whose id is its index.
pub(crate) fn sites(steps: &Steps, source: &Tree) -> (Vec<Site>, Tree) {
    let mut sites = Vec::new();
    source.walk(&mut |place| {
        let Place { tree, parent, index, .. } = place;
        let is_operation = ["operator", "binary", "unary", "conditional", "ternary", "subscript", "call"]
            .iter()
            .any(|it| tree.kind.contains(it));
        let is_changed = index == 0 && parent.kind.starts_with("augmented")
            || matches!(parent.kind, "update_expression" | "delete_statement");
        let is_callee = index == 0 && parent.kind.starts_with("call");
        if !is_operation
            || is_changed
            || is_callee
            || parent.kind == "block"
            || is_in_target(steps, source, place.path)
        {
            return;
        }
        let bytes = steps.syntax.print(tree).len();
        if FORMULA_BYTES.contains(&bytes) {
            let is_condition = parent.kind == "if_clause"
                || (0..parent.children.len()).any(|index| {
                    let branch = Place { tree: &parent.children[index], index, ..place };
                    !parent.kind.starts_with("b")
                        && steps.syntax.condition(branch).is_some_and(|it| std::ptr::eq(it, tree))
                });
            sites.push(Site {
                path: place.path.into(),
                bytes,
                readings: readings(steps, tree),
                is_condition,
            });
        }
    });
    let probed = sites.iter().enumerate().rev().fold(source.clone(), |source, (id, site)| {
        source.replaced(&site.path, &probe(steps, id, source.at(&site.path), &site.readings))
    });
    (sites, probed)
}

/// Whether a path leads to what an assignment sets, or to one of several things that it sets.
fn is_in_target(steps: &Steps, source: &Tree, path: &[usize]) -> bool {
    let Some((&index, outer)) = path.split_last() else { return false };
    let parent = source.at(outer);
    steps.syntax.binds(Place { tree: source.at(path), path, parent, index })
        || matches!(parent.kind, "tuple" | "list" | "array") && is_in_target(steps, source, outer)
}

fn readings(steps: &Steps, expression: &Tree) -> Vec<Tree> {
    let names = Vec::from_iter(expression.names().into_iter().filter(|name| name.text.len() == 1));
    let of_name = |form: &Tree| {
        Vec::from_iter(names.chunks(1).map(|name| Bindings::default().with("X", name).fill(form)))
    };
    let mut readings = Vec::from_iter(steps.forms("readings").iter().flat_map(of_name));
    expression.walk(&mut |Place { tree, path, .. }| {
        let is_item = tree.kind.starts_with("subscript")
            && tree.children[0].is_name()
            && tree.children[2].children.is_empty();
        readings
            .extend(Some(tree).filter(|it| is_item && !path.is_empty() && !readings.contains(*it)).cloned());
    });
    readings
}

impl Site {
    /// What a formula must do to replace it, given the rows that its probe recorded.
    pub fn goal(&self, steps: &Steps, language: Language, rows: &[Vec<Option<i32>>]) -> Option<Goal> {
        let column = |index: usize| {
            rows.iter().map(|row| row.get(index).copied().flatten()).collect::<Option<Vec<i32>>>()
        };
        let input =
            |(index, reading)| Some(Input { text: steps.syntax.print(reading), values: column(index + 2)? });
        let mut inputs = Vec::from_iter(self.readings.iter().enumerate().filter_map(input));
        inputs.retain(|input| input.text.len() < self.bytes);
        inputs.sort_by_key(|input| input.text.len());
        inputs.truncate(MOST_INPUTS);
        let target = if self.is_condition { Target::Truths } else { Target::Values };
        Goal::new(language, inputs, column(usize::from(!self.is_condition))?, target)
    }
}
