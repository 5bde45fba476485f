//! Shrinks an input through its shape, so that counts stay true and every promise is kept.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::search::{Search, Slices};
use crate::Oracle;
use crate::dice::Dice;
use crate::edit::{Cut, Edit, Pointers};
use crate::read::{Leaf, Reading};
use crate::rule::{Effect, Shape};
use crate::write::write;

/// Passes that try pairs of values keep to inputs with at most so many.
const FEW_LEAVES: usize = 40;

/// Two values can take turns to creep down by 1, which would never end.
const MOST_PAIR_CHANGES: usize = 12;

/// The smallest failure that was found, or `None` if the input does not fit.
pub(crate) fn shrink_by_shape(shape: &Shape, input: &str, oracle: &mut dyn Oracle<String>) -> Option<String> {
    let mut shrinker = Shrinker {
        shape,
        effects: shape.effects(),
        current: Current::new(shape.read(input)?).into(),
        search: Search::new(input.into(), oracle),
        steps: 0,
        pair_changes: 0,
    };
    let passes: [&dyn Fn(&mut Shrinker); 3] = [
        &|shrinker| {
            shrinker.remove_slices(false);
            shrinker.simplify_columns();
            shrinker.remove_slices(false);
            shrinker.lower_equal_values();
            shrinker.lower_each_value();
        },
        &|shrinker| shrinker.remove_slices(true),
        &|shrinker| shrinker.change_pairs(),
    ];
    // A costlier pass runs only when the cheaper ones are stuck.
    while passes.iter().any(|pass| {
        let before = shrinker.steps;
        pass(&mut shrinker);
        shrinker.steps > before
    }) {}
    Some(shrinker.search.best)
}

/// The smallest failure, and what its leaves do.
struct Current {
    reading: Reading,
    /// The leaves that govern a series.
    counts: BTreeSet<usize>,
    /// For each leaf that others count up to, the positions that they point at.
    targets: BTreeMap<usize, BTreeSet<i64>>,
    /// The leaves that positions can be removed from, in the order in which to try them.
    axes: Vec<usize>,
}

impl Current {
    fn new(reading: Reading) -> Self {
        let counts = reading.root.counts();
        let mut targets = BTreeMap::<usize, BTreeSet<i64>>::new();
        for leaf in &reading.leaves {
            if let Some((to, first)) = leaf.index {
                targets.entry(to as usize).or_default().insert(leaf.value - i64::from(first));
            }
        }
        // Positions go more easily once few rows are left to point at them.
        let mut axes: Vec<usize> =
            counts.iter().copied().filter(|count| !targets.contains_key(count)).collect();
        axes.extend(targets.keys());
        Self { reading, counts, targets, axes }
    }

    fn edit(&self) -> Edit<'_> {
        Edit::new(&self.reading)
    }

    /// The leaves that are plain values, with their places.
    fn values(&self) -> impl Iterator<Item = (usize, &Leaf)> + Clone {
        self.reading.leaves.iter().enumerate().filter(|(at, _)| !self.counts.contains(at))
    }

    /// The plain values that share a key, in the order of their first members.
    fn groups<K: Eq + std::hash::Hash>(&self, key: impl Fn(&Leaf) -> K) -> Vec<Vec<usize>> {
        let mut groups = HashMap::<K, Vec<usize>>::new();
        self.values().for_each(|(at, leaf)| groups.entry(key(leaf)).or_default().push(at));
        let mut groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
        groups.sort_unstable();
        groups
    }
}

struct Shrinker<'a> {
    shape: &'a Shape,
    effects: Vec<Effect>,
    current: Rc<Current>,
    search: Search<'a>,
    /// How many candidates have been taken.
    steps: usize,
    pair_changes: usize,
}

impl Shrinker<'_> {
    /// Mends each edit, takes the first that fails, and gives its label.
    fn first<'d, T>(&mut self, drafts: impl Iterator<Item = (T, Edit<'d>)>) -> Option<T> {
        let label = self.search.first(drafts.filter_map(|(label, edit)| {
            let text = write(self.shape, &self.effects, Some(&edit), &mut Dice::default())?;
            self.shape.fits(&text).then_some((label, text))
        }))?;
        self.current = Current::new(self.shape.read(&self.search.best)?).into();
        self.steps += 1;
        Some(label)
    }

    fn remove_slices(&mut self, thorough: bool) {
        let mut axis = 0;
        while axis < self.current.axes.len() && !self.search.out_of_time {
            self.remove_unused_positions(axis);
            let mut slices = None;
            while let Some(next) = self.remove_slice(axis, slices, thorough) {
                slices = Some(next);
            }
            axis += 1;
        }
    }

    fn remove_slice(&mut self, axis: usize, slices: Option<Slices>, thorough: bool) -> Option<Slices> {
        let current = self.current.clone();
        let count = *current.axes.get(axis)?;
        let Leaf { value: length, low, .. } = current.reading.leaves[count];
        // A count far above the input's size is only a bound. It has no rows to remove, and shrinks like any value.
        if length <= low.min(1) || length > 2 * current.reading.leaves.len() as i64 {
            return None;
        }
        let ways = match current.targets.contains_key(&count) {
            true => &[Pointers::Merge, Pointers::Drop, Pointers::Stay][..],
            false => &[Pointers::Stay],
        };
        let slices = slices.unwrap_or(Slices::new(length, thorough)).remaining(length);
        self.first(slices.flat_map(|(next, slice)| {
            let cut = Cut::from_iter([slice]);
            let current = &current;
            ways.iter().filter_map(move |&way| Some((next, current.edit().cut(count, cut.clone(), way)?)))
        }))
    }

    /// Removes at once all the positions that nothing points at, such as vertices without an edge.
    fn remove_unused_positions(&mut self, axis: usize) {
        let current = self.current.clone();
        let Some((&count, used)) = current.targets.get_key_value(&current.axes[axis]) else { return };
        let length = current.reading.leaves[count].value;
        let used = used.iter().copied().filter(|position| (0..length).contains(position));
        let starts = std::iter::once(0).chain(used.clone().map(|position| position + 1));
        let cut: Cut = starts.zip(used.chain([length])).map(|(start, end)| start..end).collect();
        self.first(
            [cut].into_iter().filter_map(|cut| Some(((), current.edit().cut(count, cut, Pointers::Drop)?))),
        );
    }

    /// Changes all the values of one item at once: to the plainest, to their ranks, or by one amount.
    fn simplify_columns(&mut self) {
        let mut at = 0;
        while !self.search.out_of_time {
            let current = self.current.clone();
            let leaves = &current.reading.leaves;
            let columns = current.groups(|leaf| leaf.site);
            let drafts = columns.iter().enumerate().skip(at).flat_map(|(at, column)| {
                let values = BTreeSet::from_iter(column.iter().map(|&leaf| leaves[leaf].value));
                let values = Vec::from_iter(values);
                let current = &current;
                (0..if leaves[column[0]].unit.is_some() { 4 } else { 2 }).map(move |way| {
                    let change = |&leaf: &usize| {
                        let Leaf { value, unit, .. } = leaves[leaf];
                        let rank = values.partition_point(|&other| other < value) as i64;
                        let steps = match way {
                            0 => 0,
                            1 => rank.saturating_mul(unit.unwrap_or(1)),
                            2 => value.saturating_sub(values[0]),
                            _ => return (leaf, value / 2),
                        };
                        (leaf, leaves[column[0]].plainest().saturating_add(steps))
                    };
                    (at, current.edit().with(column.iter().map(change)))
                })
            });
            match self.first(drafts) {
                Some(changed) => at = changed,
                None => return,
            }
        }
    }

    /// A failure often needs values to be equal, and then none of them can be lowered alone.
    fn lower_equal_values(&mut self) {
        let groups = self.current.groups(|leaf| (leaf.value, leaf.unit));
        groups.iter().for_each(|group| self.lower(group));
    }

    fn lower_each_value(&mut self) {
        let mut at = 0;
        while at < self.current.reading.leaves.len() {
            if !self.current.counts.contains(&at) {
                self.lower(&[at]);
            }
            at += 1;
        }
    }

    /// Moves leaves of one value towards 0 together: first to a few likely values, and then by bisection.
    fn lower(&mut self, leaves: &[usize]) {
        let Some(&leaf) = self.current.reading.leaves.get(leaves[0]) else { return };
        let plainest = leaf.plainest();
        if leaf.value == plainest || self.search.out_of_time {
            return;
        }
        let Some(unit) = leaf.unit else {
            // Letters and keywords have no size to bisect.
            self.set(leaves, 0..3);
            return;
        };
        let sign = if leaf.value < plainest { -1 } else { 1 };
        let whole = plainest / unit * unit;
        let near =
            (1..=3).flat_map(|steps| [steps, sign * steps]).map(|steps| whole.saturating_add(steps * unit));
        let likely = [plainest].into_iter().chain(near);
        if self.set(leaves, likely).is_some() {
            return;
        }
        let mut failing = self.set(leaves, [leaf.value.saturating_abs()].into_iter()).unwrap_or(leaf.value);
        // The number of digits comes first, since a value's size is seldom what matters.
        let powers = (0..19).map(|digits| failing.signum() * 10i64.pow(digits));
        let powers: Vec<i64> =
            powers.filter(|power| (plainest.min(failing)..plainest.max(failing)).contains(power)).collect();
        let mut passing = plainest;
        if let Some(&largest) = powers.last() {
            match self.set(leaves, [largest].into_iter()) {
                Some(_) => failing = self.set(leaves, powers.into_iter()).unwrap_or(largest),
                None => passing = largest,
            }
        }
        if unit > 1 {
            let rounded = (1..=unit.ilog10()).rev().map(|places| failing - failing % 10i64.pow(places));
            failing = self.set(leaves, rounded).unwrap_or(failing);
        }
        loop {
            // The midpoints that a bisection would try if each one passed, so that they can be run in parallel.
            let halve = |&from: &i64| (from.abs_diff(failing) > 1).then(|| from.midpoint(failing));
            let midpoints: Vec<i64> = std::iter::successors(Some(passing), halve).collect();
            let Some(found) = self.set(leaves, midpoints[1..].iter().copied()) else { break };
            passing =
                midpoints.into_iter().take_while(|&midpoint| midpoint != found).last().unwrap_or(passing);
            failing = found;
        }
        // Bisection is misled by a failure that depends on a remainder.
        let small = (4..=12).map(|steps| whole.saturating_add(sign * steps * unit));
        self.set(leaves, small.chain([failing - 2 * sign]));
    }

    /// Gives the leaves the first of the values that fails.
    fn set(&mut self, leaves: &[usize], values: impl Iterator<Item = i64>) -> Option<i64> {
        let current = self.current.clone();
        let leaf = current.reading.leaves.get(*leaves.last()?).and(current.reading.leaves.get(leaves[0]))?;
        let values = values.filter(|&value| value != leaf.value && (leaf.low..=leaf.high).contains(&value));
        self.first(values.map(|value| (value, current.edit().with(leaves.iter().map(|&at| (at, value))))))
    }

    /// Changes two things at once, where neither change alone still fails.
    fn change_pairs(&mut self) {
        let current = self.current.clone();
        self.pair_changes += 1;
        if current.reading.leaves.len() > FEW_LEAVES || self.pair_changes > MOST_PAIR_CHANGES {
            return;
        }
        let values = current.values().filter(|(_, leaf)| leaf.unit.is_some() || leaf.high < 4);
        let pairs = values.clone().flat_map(|one| {
            values.clone().filter(move |other| other.0 > one.0).take(4).map(move |other| (one, other))
        });
        let changes = pairs.flat_map(|((first, one), (second, other))| {
            let excess = one.value.saturating_sub(one.plainest());
            let step = excess.signum() * one.unit.unwrap_or(1);
            let room = other.high.saturating_sub(other.value).clamp(0, excess.max(0));
            let amounts = [excess, room, excess / 2, step].into_iter().filter(|&amount| amount != 0);
            // The same difference, the same sum, the same ratio, and the other order.
            let moved = amounts.flat_map(|amount| {
                [amount, -amount].map(|by| (one.value - amount, other.value.saturating_sub(by)))
            });
            let others = [(one.value / 2, other.value / 2), (other.value, one.value)];
            moved.chain(others).map(move |(one, other)| [(first, one), (second, other)])
        });
        let changed = changes.map(|changes| current.edit().with(changes));
        // A sequence can often lose an item if a value goes down too, as when it was a sum or a position.
        let removals = current.counts.iter().flat_map(|&count| {
            let length = current.reading.leaves[count].value.min(FEW_LEAVES as i64 / 4);
            (0..length).map(move |at| (count, Cut::from_iter(std::iter::once(at..at + 1))))
        });
        let shortened = removals.flat_map(|(count, cut)| {
            let current = &current;
            values.clone().filter(|(_, leaf)| leaf.value > leaf.plainest()).filter_map(move |(at, leaf)| {
                current.edit().with([(at, leaf.value - 1)]).cut(count, cut.clone(), Pointers::Stay)
            })
        });
        // Equal values go down together, and take with them one that may be their sum with something.
        let leaves = &current.reading.leaves;
        let groups = current.groups(|leaf| (leaf.value, leaf.unit));
        let lowered = groups.iter().flat_map(|group| {
            let excess = leaves[group[0]].value.saturating_sub(leaves[group[0]].plainest());
            let current = &current;
            values.clone().filter(move |(at, _)| excess != 0 && !group.contains(at)).map(move |(other, _)| {
                let all = group.iter().copied().chain([other]);
                current.edit().with(all.map(|at| (at, leaves[at].value.saturating_sub(excess))))
            })
        });
        let drafts = shortened.take(FEW_LEAVES).chain(lowered.take(FEW_LEAVES)).chain(changed);
        self.first(drafts.map(|edit| ((), edit)));
    }
}
