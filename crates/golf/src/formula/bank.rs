//! The expressions that a search keeps: those of each length, without any whose values a shorter one has.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use niblick_base::lock;
use rustc_hash::FxHashMap;

use super::endings::Endings;
use super::lanes::{Values, Work, apply, hash};
use super::operator::{ATOM, Operator, specialize};
use super::{Formula, Goal, Limits};

/// About how many pairs a thread takes at a time.
const CHUNK: usize = 1 << 15;

/// The bytes that the bank needs for an expression besides its values, with the room for its tables to grow.
const OVERHEAD: usize = 64;

/// How a kept expression is made. Operands are indices into the bank.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    Number(i32),
    Input(u32),
    Brackets(u32),
    Operation(Operator, u32, u32),
}

#[derive(Clone, Copy)]
pub(super) struct Kept<const N: usize> {
    pub values: Values<N>,
    pub recipe: Recipe,
    pub precedence: u8,
    pub bytes: u8,
    /// Whether it has no input. Two such are never joined, since a number is seldom longer.
    pub is_constant: bool,
}

pub(super) struct Bank<'a, const N: usize> {
    pub goal: &'a Goal,
    pub outputs: Values<N>,
    pub kept: Vec<Kept<N>>,
    /// By length, the indices of the kept expressions. Those that bind most tightly come first.
    pub lengths: Vec<Range<usize>>,
    /// By the hash of some values: the last expression that has them, which binds most tightly.
    pub by_values: FxHashMap<u64, (u32, u8)>,
    /// The same for the first such expression, which is the shortest, where that is another.
    pub shortest: FxHashMap<u64, u32>,
    /// By length and precedence, the end of the kept expressions that bind at least so tightly.
    pub ends: Vec<[usize; ATOM as usize + 1]>,
    /// The endings of two bytes and of three.
    pub endings: (Option<Endings<4>>, Option<Endings<16>>),
    pub found: Mutex<Option<Formula>>,
    pub is_over: AtomicBool,
    pub work: AtomicU64,
}

impl<const N: usize> Bank<'_, N> {
    /// The kept expressions of a length that bind at least so tightly.
    #[inline(always)]
    pub fn operands(&self, bytes: usize, precedence: u8) -> Range<usize> {
        self.lengths.get(bytes).map_or(0..0, |all| all.start..self.ends[bytes][usize::from(precedence)])
    }

    /// Does a job for each item, and gives the results in order. It stops when the search is over.
    pub fn in_parallel<I: Sync, T: Send>(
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
    pub fn grow(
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
            let is_constant = match recipe {
                Recipe::Brackets(inner) => self.kept[inner as usize].is_constant,
                recipe => matches!(recipe, Recipe::Number(_)),
            };
            self.keep(Kept { values, recipe, precedence: ATOM, bytes: bytes as u8, is_constant });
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
        let end = |least: usize| {
            start + self.kept[start..].partition_point(|it| usize::from(it.precedence) >= least)
        };
        self.ends.push(std::array::from_fn(end));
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

    pub fn formula(&self, index: usize) -> Formula {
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
                if !OPERATOR.is_unary() && bank.kept[left].is_constant && bank.kept[right].is_constant {
                    continue;
                }
                let is_constant = OPERATOR.is_unary() && bank.kept[left].is_constant;
                let Some(values) = apply(OPERATOR, &bank.kept[left].values, &bank.kept[right].values) else { continue };
                if bank.by_values.get(&hash(&values)).is_none_or(|&(_, other)| other < precedence) {
                    new.push(Kept { values, recipe: Recipe::Operation(OPERATOR, left as u32, right as u32), precedence, bytes, is_constant });
                }
            }
        });
        new
    }
}
