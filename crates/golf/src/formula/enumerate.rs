//! Makes every expression in order of length.
//!
//! An expression's values on the first `N` rows are one vector. The `Bank` keeps the expressions of each length, without
//! those whose vector it has already. Those of the next length are then all the pairs of kept ones, with an operator.
//!
//! Most of the work would go into the last length, so that is never made. Each expression is instead asked what other
//! operand would complete it to the goal. For `+`, `-` and `^` the answer is one vector, which is looked up. For the other
//! operators, most expressions have no answer at all, as when `a%b` would need a value above `b`.
//!
//! Once the bank has used its memory, longer expressions are built on the stack, one operator at a time.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use niblick_base::lock;
use rustc_hash::FxHashMap;

use super::operator::{ATOM, Operator, specialize};
use super::{Formula, Goal, Limits, Target};

/// About how many pairs a thread takes at a time.
const CHUNK: usize = 1 << 15;

/// The bytes that the bank needs for an expression besides its values, with the room for its tables to grow.
const OVERHEAD: usize = 64;

type Values<const N: usize> = [i32; N];

/// Code that is worth compiling for each kind of vector instructions.
pub(super) trait Work: Sized {
    type Output;

    /// It must be inlined.
    fn run(self) -> Self::Output;

    fn run_quickly(self) -> Self::Output {
        #[cfg(target_arch = "x86_64")]
        return super::avx2::try_run(self).unwrap_or_else(Self::run);
        #[cfg(not(target_arch = "x86_64"))]
        self.run()
    }
}

/// How a kept expression is made. Operands are indices into the bank.
#[derive(Clone, Copy)]
enum Recipe {
    Number(i32),
    Input(u32),
    Brackets(u32),
    Operation(Operator, u32, u32),
}

#[derive(Clone, Copy)]
struct Kept<const N: usize> {
    values: Values<N>,
    recipe: Recipe,
    precedence: u8,
    bytes: u8,
}

/// An expression that may be too long to keep.
#[derive(Clone, Copy)]
struct Partial<'a, const N: usize> {
    values: &'a Values<N>,
    precedence: u8,
    bytes: usize,
    origin: Origin<'a, N>,
}

#[derive(Clone, Copy)]
enum Origin<'a, const N: usize> {
    Kept(usize),
    /// An operator on a partial expression and a kept one, and whether the first is on the left.
    Operation(Operator, &'a Partial<'a, N>, usize, bool),
}

struct Bank<'a, const N: usize> {
    goal: &'a Goal,
    outputs: Values<N>,
    kept: Vec<Kept<N>>,
    /// By length, the indices of the kept expressions. Those that bind most tightly come first.
    lengths: Vec<Range<usize>>,
    /// By the hash of some values: the last expression that has them, which binds most tightly.
    by_values: FxHashMap<u64, (u32, u8)>,
    /// The same for the first such expression, which is the shortest, where that is another.
    shortest: FxHashMap<u64, u32>,
    found: Mutex<Option<Formula>>,
    is_over: AtomicBool,
    work: AtomicU64,
}

#[inline(always)]
fn hash<const N: usize>(values: &Values<N>) -> u64 {
    let mix = |hash: u64, pair: &[i32]| {
        let product = u128::from(hash ^ (u64::from(pair[0] as u32) << 32 | u64::from(pair[1] as u32)))
            * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    values.chunks_exact(2).fold(0x2545_f491_4f6c_dd1d, mix)
}

#[inline(always)]
fn apply<const N: usize>(operator: Operator, left: &Values<N>, right: &Values<N>) -> Option<Values<N>> {
    let (mut values, mut is_valid) = ([0; N], true);
    for lane in 0..N {
        let (value, is_lane_valid) = operator.apply_to_lane(left[lane], right[lane]);
        (values[lane], is_valid) = (value, is_valid & is_lane_valid);
        if operator == Operator::Power && !is_valid {
            return None;
        }
    }
    is_valid.then_some(values)
}

pub(super) fn search<const N: usize>(
    goal: &Goal,
    limits: &Limits,
    goes_on: &mut dyn FnMut() -> bool,
) -> Option<Formula> {
    let lanes = |values: &[i32]| std::array::from_fn(|lane| values[lane % values.len()]);
    let mut bank = Bank::<N> {
        goal,
        outputs: lanes(&goal.outputs),
        kept: Vec::new(),
        lengths: vec![0..0; 1],
        by_values: FxHashMap::default(),
        shortest: FxHashMap::default(),
        found: Mutex::default(),
        is_over: AtomicBool::new(false),
        work: AtomicU64::new(0),
    };
    let mut has_room = true;
    for bytes in 1..=limits.bytes.min(u8::MAX.into()) {
        // The longest operand of an expression is two bytes shorter, and the first lengths cost nothing.
        while has_room && bank.lengths.len() <= bytes.saturating_sub(2).max(bytes.min(3)) {
            let length = bank.lengths.len();
            let numbers = (0..=limits.greatest_number)
                .filter(|it| it.to_string().len() == length)
                .map(|it| ([it; N], Recipe::Number(it)));
            let inputs = (0..).zip(&goal.inputs).filter(|(_, input)| input.text.len() == length);
            let atoms =
                inputs.map(|(index, input)| (lanes(&input.values), Recipe::Input(index))).chain(numbers);
            has_room = bank.grow(atoms.collect(), limits, goes_on);
        }
        let chunks = Vec::from_iter(
            (0..bank.kept.len()).step_by(64).map(|start| start..(start + 64).min(bank.kept.len())),
        );
        bank.in_parallel(&chunks, limits, goes_on, |range| {
            Extension { bank: &bank, range: range.clone(), bytes }.run_quickly()
        });
        if let Some(index) = goal.inputs.iter().position(|input| input.text.len() == bytes) {
            bank.offer(Formula::Input(index));
        }
        if bank.is_over.load(Relaxed) {
            break;
        }
    }
    lock(&bank.found).take()
}

impl<const N: usize> Bank<'_, N> {
    /// The kept expressions of a length that bind at least so tightly.
    #[inline(always)]
    fn operands(&self, bytes: usize, precedence: u8) -> Range<usize> {
        let all = self.lengths.get(bytes).cloned().unwrap_or_default();
        all.start..all.start + self.kept[all].partition_point(|it| it.precedence >= precedence)
    }

    /// Does a job for each item, and gives the results in order. It stops when the search is over.
    fn in_parallel<I: Sync, T: Send>(
        &self,
        items: &[I],
        limits: &Limits,
        goes_on: &mut dyn FnMut() -> bool,
        job: impl Fn(&I) -> T + Sync,
    ) -> Vec<T> {
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let work = |goes_on: &mut dyn FnMut() -> bool| {
            while !self.is_over.load(Relaxed) {
                let index = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(index) else { break };
                let result = job(item);
                lock(&results).push((index, result));
                self.is_over.fetch_or(self.work.load(Relaxed) > limits.work || !goes_on(), Relaxed);
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..limits.threads.min(items.len() / 4) {
                scope.spawn(|| work(&mut || true));
            }
            work(goes_on);
        });
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Keeps the expressions of the next length. False if they do not fit in memory, or if the search is over.
    fn grow(
        &mut self,
        atoms: Vec<(Values<N>, Recipe)>,
        limits: &Limits,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> bool {
        let (bytes, start, language) = (self.lengths.len(), self.kept.len(), self.goal.language);
        let room = limits.memory / (size_of::<Kept<N>>() + OVERHEAD);
        let last = self.lengths[bytes - 1].len();
        if bytes > 3 && start + 8 * last > room {
            return false;
        }
        let bracketed = self
            .operands(bytes.saturating_sub(2), 0)
            .map(|index| (self.kept[index].values, Recipe::Brackets(index as u32)));
        for (values, recipe) in atoms.into_iter().chain(Vec::from_iter(bracketed)) {
            self.keep(Kept { values, recipe, precedence: ATOM, bytes: bytes as u8 });
        }
        for &operator in Operator::all(language) {
            let ([for_left, for_right], rest) =
                (operator.operands(language), bytes.saturating_sub(operator.sign().len()));
            let mut chunks = Vec::new();
            for left_bytes in if operator.is_unary() { rest..rest + 1 } else { 1..rest } {
                let lefts = self.operands(left_bytes, for_left);
                let rights =
                    if operator.is_unary() { 0..1 } else { self.operands(rest - left_bytes, for_right) };
                for rights in
                    rights.clone().step_by(CHUNK).map(|start| start..(start + CHUNK).min(rights.end))
                {
                    let step = (CHUNK / rights.len()).max(1);
                    chunks.extend(
                        lefts
                            .clone()
                            .step_by(step)
                            .map(|start| (start..(start + step).min(lefts.end), rights.clone())),
                    );
                }
            }
            for chunks in chunks.chunks(16 * limits.threads) {
                let pairs = |(lefts, rights): &(Range<usize>, Range<usize>)| {
                    Pairs { bank: self, operator, lefts: lefts.clone(), rights: rights.clone() }.run_quickly()
                };
                for new in self.in_parallel(chunks, limits, goes_on, pairs).into_iter().flatten() {
                    self.keep(new);
                }
                if self.is_over.load(Relaxed) || self.kept.len() > room {
                    // A part of a length still serves as operands, but the length is not complete.
                    return false;
                }
            }
        }
        self.lengths.push(start..self.kept.len());
        true
    }

    /// Keeps an expression, unless one with its values binds as tightly.
    fn keep(&mut self, new: Kept<N>) {
        let key = hash(&new.values);
        let old = self.by_values.get(&key).copied();
        if old.is_none_or(|(_, precedence)| precedence < new.precedence) {
            if let Some((index, _)) = old {
                self.shortest.entry(key).or_insert(index);
            }
            self.by_values.insert(key, (self.kept.len() as u32, new.precedence));
            self.kept.push(new);
        }
    }

    fn formula(&self, index: usize) -> Formula {
        match self.kept[index].recipe {
            Recipe::Number(number) => Formula::Number(number),
            Recipe::Input(input) => Formula::Input(input as usize),
            Recipe::Brackets(inner) => self.formula(inner as usize),
            Recipe::Operation(operator, left, right) => {
                let operands = [left, right].into_iter().take(if operator.is_unary() { 1 } else { 2 });
                Formula::Operation(operator, operands.map(|index| self.formula(index as usize)).collect())
            }
        }
    }

    fn partial_formula(&self, origin: Origin<N>) -> Formula {
        match origin {
            Origin::Kept(index) => self.formula(index),
            Origin::Operation(operator, inner, ..) if operator.is_unary() => {
                Formula::Operation(operator, vec![self.partial_formula(inner.origin)])
            }
            Origin::Operation(operator, inner, other, is_left) => {
                let mut operands = vec![self.partial_formula(inner.origin)];
                operands.insert(usize::from(is_left), self.formula(other));
                Formula::Operation(operator, operands)
            }
        }
    }

    /// Ends the search with a formula, if that is right on all the rows.
    #[cold]
    fn offer(&self, formula: Formula) {
        self.work.fetch_add(100, Relaxed);
        if self.goal.is_met_by(&formula) {
            lock(&self.found).get_or_insert(formula);
            self.is_over.store(true, Relaxed);
        }
    }

    #[inline(always)]
    fn is_goal(&self, values: &Values<N>) -> bool {
        match self.goal.target {
            Target::Values => *values == self.outputs,
            Target::Truths => {
                (0..N).fold(true, |all, lane| all & (i32::from(values[lane] != 0) == self.outputs[lane]))
            }
        }
    }

    /// Tries each way to reach the goal from an expression, with one more operator and exactly so many bytes in all.
    #[inline(always)]
    fn complete(&self, partial: &Partial<N>, operator: Operator, is_left: bool, bytes: usize) -> u64 {
        let needed = operator.operands(self.goal.language);
        let own_bytes =
            partial.bytes + if partial.precedence < needed[usize::from(!is_left)] { 2 } else { 0 };
        let Some(rest) = bytes.checked_sub(own_bytes + operator.sign().len()) else { return 0 };
        let (known, for_other) = (partial.values, needed[usize::from(is_left)]);
        let offer =
            |other| self.offer(self.partial_formula(Origin::Operation(operator, partial, other, is_left)));
        // Of two kept operands, the longer one looks for the shorter, so that each pair is tried once.
        if rest == 0 || rest > own_bytes || rest >= self.lengths.len() {
            return 0;
        }
        if self.goal.target == Target::Values {
            if operator.solve(0, is_left, 0).is_some() {
                let wanted: Values<N> = std::array::from_fn(|lane| {
                    operator.solve(known[lane], is_left, self.outputs[lane]).unwrap_or(0)
                });
                let key = hash(&wanted);
                let Some(&(tightest, _)) = self.by_values.get(&key) else { return 1 };
                let fits = |it: &Kept<N>| {
                    usize::from(it.bytes) + if it.precedence < for_other { 2 } else { 0 } <= rest
                };
                let mut others = [tightest]
                    .into_iter()
                    .chain(self.shortest.get(&key).copied())
                    .map(|index| index as usize);
                others.find(|&index| fits(&self.kept[index])).into_iter().for_each(offer);
                return 1;
            } else if (0..N.min(4)).any(|lane| operator.rules_out(known[lane], is_left, self.outputs[lane])) {
                return 1;
            }
        }
        let others = self.operands(rest, for_other);
        for (index, other) in others.clone().zip(&self.kept[others.clone()]) {
            let (left, right) = if is_left { (known, &other.values) } else { (&other.values, known) };
            if (N > 8 || operator == Operator::Power)
                && !self.goal.is_output(operator.apply_to_lane(left[0], right[0]).0, 0)
            {
                continue;
            }
            if apply(operator, left, right).is_some_and(|values| self.is_goal(&values)) {
                offer(index);
            }
        }
        others.len() as u64
    }
}

/// Makes the new expressions of some pairs of operands.
struct Pairs<'a, const N: usize> {
    bank: &'a Bank<'a, N>,
    operator: Operator,
    lefts: Range<usize>,
    rights: Range<usize>,
}

impl<const N: usize> Work for Pairs<'_, N> {
    type Output = Vec<Kept<N>>;

    #[inline(always)]
    fn run(self) -> Vec<Kept<N>> {
        let Self { bank, operator, lefts, rights } = self;
        let (precedence, bytes) = (operator.precedence(bank.goal.language), bank.lengths.len() as u8);
        bank.work.fetch_add(4 * (lefts.len() * rights.len()) as u64, Relaxed);
        let mut new = Vec::new();
        specialize!(operator, OPERATOR => for left in lefts {
            for right in rights.clone() {
                let Some(values) = apply(OPERATOR, &bank.kept[left].values, &bank.kept[right].values) else { continue };
                if bank.by_values.get(&hash(&values)).is_none_or(|&(_, other)| other < precedence) {
                    new.push(Kept { values, recipe: Recipe::Operation(OPERATOR, left as u32, right as u32), precedence, bytes });
                }
            }
        });
        new
    }
}

/// Tries the expressions of one length that start from some kept ones.
struct Extension<'a, const N: usize> {
    bank: &'a Bank<'a, N>,
    range: Range<usize>,
    bytes: usize,
}

impl<const N: usize> Work for Extension<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run(self) {
        let Self { bank, range, bytes } = self;
        for index in range {
            let Kept { values, precedence, bytes: own, recipe } = &bank.kept[index];
            let partial = Partial {
                values,
                precedence: *precedence,
                bytes: usize::from(*own),
                origin: Origin::Kept(index),
            };
            if partial.bytes == bytes && bank.is_goal(values) {
                bank.offer(bank.formula(index));
            } else if !matches!(recipe, Recipe::Brackets(_)) {
                bank.work.fetch_add(Step { bank, partial: &partial, bytes }.run_quickly(), Relaxed);
            }
        }
    }
}

/// Adds one operator to an expression, in every way. Gives the work that this took.
struct Step<'a, const N: usize> {
    bank: &'a Bank<'a, N>,
    partial: &'a Partial<'a, N>,
    /// The length of the whole formula.
    bytes: usize,
}

impl<const N: usize> Work for Step<'_, N> {
    type Output = u64;

    #[inline(always)]
    fn run(self) -> u64 {
        let Self { bank, partial, bytes } = self;
        let language = bank.goal.language;
        let mut work = 0;
        for &operator in Operator::all(language) {
            let (needed, precedence) = (operator.operands(language), operator.precedence(language));
            for is_left in [true, false].into_iter().take(if operator.is_unary() { 1 } else { 2 }) {
                let start = partial.bytes
                    + operator.sign().len()
                    + if partial.precedence < needed[usize::from(!is_left)] { 2 } else { 0 };
                if start > bytes {
                    continue;
                }
                let visit = |values: Option<Values<N>>, other, own: usize| {
                    let Some(values) = values.filter(|values| values != partial.values) else { return 1 };
                    let next = Partial {
                        values: &values,
                        precedence,
                        bytes: own,
                        origin: Origin::Operation(operator, partial, other, is_left),
                    };
                    if own == bytes && bank.is_goal(&values) {
                        bank.offer(bank.partial_formula(next.origin));
                    }
                    let is_new =
                        || bank.by_values.get(&hash(&values)).is_none_or(|&(_, other)| other < precedence);
                    1 + if own < bytes && is_new() && !bank.is_over.load(Relaxed) {
                        Step { bank, partial: &next, bytes }.run_quickly()
                    } else {
                        0
                    }
                };
                if operator.is_unary() {
                    if start >= bank.lengths.len() {
                        work += visit(apply(operator, partial.values, partial.values), 0, start);
                    }
                    continue;
                }
                specialize!(operator, OPERATOR => {
                    work += bank.complete(partial, OPERATOR, is_left, bytes);
                    // An expression that the bank has room for is kept, and starts from there. One more operator needs two
                    // bytes, since a sign alone before an operation would need brackets.
                    let shortest = bank.lengths.len().saturating_sub(start).max(1);
                    for other_bytes in shortest..=(bytes - start).saturating_sub(2).min(partial.bytes) {
                        for other in bank.operands(other_bytes, needed[usize::from(is_left)]) {
                            let theirs = &bank.kept[other].values;
                            let values = if is_left { apply(OPERATOR, partial.values, theirs) } else { apply(OPERATOR, theirs, partial.values) };
                            work += visit(values, other, start + other_bytes);
                        }
                    }
                });
            }
        }
        work
    }
}
