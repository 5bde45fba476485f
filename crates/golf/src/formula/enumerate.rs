//! Makes every expression in order of length.
//!
//! An expression's values on the first `N` rows are one vector. The `Bank` keeps the expressions of each length, without
//! those whose vector it has already. Those of the next length are then all the pairs of kept ones, with an operator.
//!
//! Most of the work would go into the last length, so that is never made. Each expression is instead asked what other
//! operand would complete it to the goal. For `+`, `-` and `^` the answer is one vector, which is looked up. For the other
//! operators, most expressions have no answer at all, as when `a%b` would need a value above `b`.
//!
//! The bank stops four bytes short of the formula, or where it has used its memory. Longer expressions are built on the stack,
//! one operator at a time, and `Endings` finishes them.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use niblick_base::lock;
use rustc_hash::FxHashMap;

use super::bank::{Bank, Kept, Recipe};
use super::endings::{Ending, Endings, ROWS};
use super::lanes::{Values, Work, apply, hash, is_same};
use super::operator::{Operator, SIGN, specialize};
use super::{Formula, Goal, Limits, Target};

/// From this length on, the tables of endings save more than they cost.
const FIRST_WITH_ENDINGS: usize = 8;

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
        ends: vec![Default::default()],
        endings: (None, None),
        found: Mutex::default(),
        is_over: AtomicBool::new(false),
        work: AtomicU64::new(0),
    };
    let mut has_room = true;
    for bytes in 1..=limits.bytes.min(u8::MAX.into()) {
        if bytes == FIRST_WITH_ENDINGS {
            bank.endings = (bank.endings(2), bank.endings(3));
        }
        // The longest operand of an expression is two bytes shorter, and the first lengths cost nothing.
        let on_stack = if bank.endings.1.is_some() { 4 } else { 2 };
        while has_room && bank.lengths.len() <= bytes.saturating_sub(on_stack).max(bytes.min(3)) {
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
    fn endings<const W: usize>(&self, bytes: usize) -> Option<Endings<W>> {
        let (language, mut all) = (self.goal.language, Vec::new());
        for &operator in Operator::all(language).iter().filter(|operator| !operator.is_unary()) {
            for is_left in [true, false].into_iter().take(if operator.is_mirrored() { 1 } else { 2 }) {
                let needed = operator.operands(language);
                let ending = |operand: usize| Ending {
                    operator,
                    is_left,
                    precedence: needed[usize::from(!is_left)],
                    operand,
                    values: std::array::from_fn(|row| self.kept[operand].values[row]),
                };
                all.extend(
                    self.operands(bytes - operator.sign().len(), needed[usize::from(is_left)]).map(ending),
                );
            }
        }
        let is_right = |value, lane| self.goal.is_output(value, lane % self.goal.outputs.len());
        Endings::new(all, is_right, (self.goal.target == Target::Values).then_some(&self.outputs))
    }

    /// Tries the formulas of so many bytes that start from an expression on the stack. Gives the work that this took.
    #[inline(always)]
    fn go_on(&self, partial: &Partial<N>, bytes: usize) -> u64 {
        if partial.bytes == bytes {
            if self.is_goal(partial.values) {
                self.offer(self.partial_formula(partial.origin));
            }
            return 0;
        }
        // Two bytes have no room for brackets, so only an ending can follow an operation that binds loosely.
        if partial.bytes + 2 == bytes && partial.precedence < SIGN && self.finish(partial, bytes) {
            return 0;
        }
        if partial.bytes + 3 == bytes && partial.precedence < SIGN && self.finish(partial, bytes) {
            // Three bytes also have room for a sign and brackets.
            for &operator in Operator::all(self.goal.language).iter().filter(|operator| operator.is_unary()) {
                if operator.apply(partial.values[0], 0).is_some_and(|value| self.goal.is_output(value, 0))
                    && apply(operator, partial.values, partial.values)
                        .is_some_and(|values| self.is_goal(&values))
                {
                    self.offer(self.partial_formula(Origin::Operation(operator, partial, 0, true)));
                }
            }
            return 0;
        }
        let is_new =
            self.by_values.get(&hash(partial.values)).is_none_or(|&(_, other)| other < partial.precedence);
        if is_new && !self.is_over.load(Relaxed) {
            Step { bank: self, partial, bytes }.run_quickly()
        } else {
            0
        }
    }

    /// False if an operation's first rows already show that no ending of so many bytes completes it.
    #[inline(always)]
    fn may_finish(
        &self,
        operator: Operator,
        precedence: u8,
        operands: [&Values<N>; 2],
        bytes: usize,
    ) -> bool {
        let ([Some(left), Some(right)], (Some(endings), _), 2) =
            (operands.map(|it| it.first_chunk::<ROWS>()), &self.endings, bytes)
        else {
            return true;
        };
        let Some(values) = specialize!(operator, OPERATOR => apply(OPERATOR, left, right)) else {
            return false;
        };
        let mut may = false;
        endings.visit(&values, precedence, |ending| {
            may |= (0..2)
                .all(|row| ending.gives(values[row], row).is_some_and(|it| self.goal.is_output(it, row)));
        });
        may
    }

    /// Tries each ending that brings an expression to exactly so many bytes. False if there is no table of those.
    #[inline(always)]
    fn finish(&self, partial: &Partial<N>, bytes: usize) -> bool {
        let check = |&Ending { operator, is_left, operand, .. }: &Ending| {
            let other = &self.kept[operand].values;
            let (left, right) = if is_left { (partial.values, other) } else { (other, partial.values) };
            let is_right = |lane: usize| {
                operator.apply(left[lane], right[lane]).is_some_and(|value| self.goal.is_output(value, lane))
            };
            if (0..N.min(self.goal.outputs.len())).all(is_right) {
                self.offer(self.partial_formula(Origin::Operation(operator, partial, operand, is_left)));
            }
        };
        match (bytes - partial.bytes, &self.endings) {
            (2, (Some(endings), _)) => endings.visit(partial.values, partial.precedence, check),
            (3, (_, Some(endings))) => endings.visit(partial.values, partial.precedence, check),
            _ => return false,
        }
        true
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
            Target::Values => is_same(values, &self.outputs),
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
            // A lookup in the large table costs as much as a scan of the few shortest operands.
            if rest > 1 && operator.solve(0, is_left, 0).is_some() {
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
            if !self.goal.is_output(operator.apply_to_lane(left[0], right[0]).0, 0) {
                continue;
            }
            if apply(operator, left, right).is_some_and(|values| self.is_goal(&values)) {
                offer(index);
            }
        }
        others.len() as u64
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
            let Kept { values, precedence, bytes: own, recipe, .. } = &bank.kept[index];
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
        let is_finished = partial.bytes < bytes && bank.finish(partial, bytes);
        for &operator in Operator::all(language) {
            if is_finished && !operator.is_unary() {
                continue;
            }
            let (needed, precedence) = (operator.operands(language), operator.precedence(language));
            for is_left in [true, false].into_iter().take(if operator.is_unary() { 1 } else { 2 }) {
                let start = partial.bytes
                    + operator.sign().len()
                    + if partial.precedence < needed[usize::from(!is_left)] { 2 } else { 0 };
                if start > bytes {
                    continue;
                }
                if !operator.is_unary() {
                    work +=
                        specialize!(operator, OPERATOR => bank.complete(partial, OPERATOR, is_left, bytes));
                }
                // An expression that the bank has room for is kept, and starts from there. One more operator needs two bytes,
                // since a sign alone before an operation would need brackets.
                let shortest = bank.lengths.len().saturating_sub(start);
                let other_lengths = match operator.is_unary() {
                    true => shortest..1,
                    false => shortest.max(1)..(bytes - start).saturating_sub(2).min(partial.bytes) + 1,
                };
                // An operand of two bytes needs no brackets on either side, so one order of a mirrored operator is enough.
                for other_bytes in
                    other_lengths.filter(|&other| is_left || other > 2 || !operator.is_mirrored())
                {
                    let is_dead_end =
                        |endings: &Endings<4>| precedence < SIGN && !endings.can_follow(precedence);
                    if start + other_bytes + 2 == bytes && bank.endings.0.as_ref().is_some_and(is_dead_end) {
                        continue;
                    }
                    let others = if other_bytes == 0 {
                        0..1
                    } else {
                        bank.operands(other_bytes, needed[usize::from(is_left)])
                    };
                    work += others.len() as u64;
                    for other in others {
                        let theirs = &bank.kept[other].values;
                        let (left, right) =
                            if is_left { (partial.values, theirs) } else { (theirs, partial.values) };
                        if N > ROWS
                            && precedence < SIGN
                            && !bank.may_finish(
                                operator,
                                precedence,
                                [left, right],
                                bytes - start - other_bytes,
                            )
                        {
                            continue;
                        }
                        let values = specialize!(operator, OPERATOR => apply(OPERATOR, left, right));
                        let Some(values) = values.filter(|values| !is_same(values, partial.values)) else {
                            continue;
                        };
                        let origin = Origin::Operation(operator, partial, other, is_left);
                        work += bank.go_on(
                            &Partial { values: &values, precedence, bytes: start + other_bytes, origin },
                            bytes,
                        );
                    }
                }
            }
        }
        work
    }
}
