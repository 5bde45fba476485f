//! From comparisons to a range for each value, in terms of the values before it.
//!
//! In `1 <= l <= r <= n`, `l` is read before `r`. So `r` gets the range `l..n`, and `l` inherits the bound `n`.

use crate::expr::{Condition, Expr, Name, Operator};

/// The two sides of a range, as indices.
pub(super) const LOW: usize = 0;
pub(super) const HIGH: usize = 1;

/// How often bounds are passed on from one value to another.
const ROUNDS: usize = 6;

pub(super) struct Bounds {
    /// For each name and side, the expressions that bound it.
    limits: Vec<[Vec<Expr>; 2]>,
    /// For each name and side, the number that bounds it.
    numbers: Vec<[Option<i64>; 2]>,
}

impl Bounds {
    pub fn new(names: usize, comparisons: &[&Condition]) -> Self {
        let mut bounds = Self { limits: Vec::new(), numbers: vec![[None; 2]; names] };
        // A factor can be divided out only once it is known to be positive.
        for _ in 0..2 {
            bounds.limits = vec![Default::default(); names];
            for comparison in comparisons {
                for name in names_of(comparison) {
                    for (side, limit) in bounds.solve(comparison, name).into_iter().flatten() {
                        bounds.limits[name][side].push(limit);
                    }
                }
            }
            bounds.settle();
        }
        bounds
    }

    fn settle(&mut self) {
        for _ in 0..ROUNDS {
            for name in 0..self.limits.len() {
                for side in [LOW, HIGH] {
                    let known = self.limits[name][side].iter().filter_map(|limit| self.extreme(limit, side));
                    let known = known.chain(self.numbers[name][side]);
                    self.numbers[name][side] = if side == LOW { known.max() } else { known.min() };
                }
            }
        }
    }

    pub fn number(&self, name: Name, side: usize) -> Option<i64> {
        self.numbers[name][side]
    }

    /// Gives a side that has no bound this one.
    pub fn assume(&mut self, name: Name, side: usize, number: i64) {
        self.numbers[name][side] = Some(number);
        self.settle();
    }

    /// The bounds that a comparison puts on a name, if it can be solved for it.
    pub fn solve(&self, comparison: &Condition, name: Name) -> Option<Vec<(usize, Expr)>> {
        let Condition { left, sign, right } = comparison;
        let (own, other, sign) = match (occurrences(left, name), occurrences(right, name)) {
            (1, 0) => (left, right, *sign),
            (0, 1) => (right, left, mirrored(sign)),
            _ => return None,
        };
        let sides: &[(usize, i64)] = match sign {
            "<=" => &[(HIGH, 0)],
            "<" => &[(HIGH, -1)],
            ">=" => &[(LOW, 0)],
            ">" => &[(LOW, 1)],
            "==" => &[(LOW, 0), (HIGH, 0)],
            _ => return None,
        };
        sides
            .iter()
            .map(|&(side, step)| self.isolate(own, name, side, shifted(other.clone(), step)))
            .collect()
    }

    /// Moves all but the name from one side of a comparison to its bound.
    fn isolate(&self, own: &Expr, name: Name, side: usize, bound: Expr) -> Option<(usize, Expr)> {
        let Expr::Binary(operator, left, right) = own else { return Some((side, bound)) };
        let is_left = occurrences(left, name) == 1;
        let (inner, other) = if is_left { (left, (**right).clone()) } else { (right, (**left).clone()) };
        let is_positive = self.extreme(&other, LOW).is_some_and(|least| least > 0);
        let (side, bound) = match (operator, other) {
            (Operator::Add, Expr::Number(amount)) => (side, shifted(bound, amount.checked_neg()?)),
            (Operator::Add, other) => (side, bound.with(Operator::Subtract, other)),
            (Operator::Subtract, Expr::Number(amount)) if is_left => (side, shifted(bound, amount)),
            (Operator::Subtract, other) if is_left => (side, other.with(Operator::Add, bound)),
            (Operator::Subtract, other) => (1 - side, other.with(Operator::Subtract, bound)),
            (Operator::Multiply, other) if is_positive && side == HIGH => {
                (side, bound.with(Operator::Divide, other))
            }
            (Operator::Multiply, other) if is_positive => {
                (side, shifted(bound, -1).with(Operator::Divide, other).plus(1))
            }
            (Operator::Min, _) if side == LOW => (side, bound),
            (Operator::Max, _) if side == HIGH => (side, bound),
            _ => return None,
        };
        self.isolate(inner, name, side, bound)
    }

    /// The least or the greatest value of an expression, if that is known.
    pub fn extreme(&self, expr: &Expr, side: usize) -> Option<i64> {
        let (operator, left, right) = match expr {
            Expr::Number(number) => return Some(*number),
            Expr::Name(name) => return self.numbers[*name][side],
            Expr::Binary(operator, left, right) => (*operator, left, right),
        };
        let is_natural = |expr| self.extreme(expr, LOW).is_some_and(|least| least >= 0);
        let right_side =
            if matches!(operator, Operator::Subtract | Operator::Divide) { 1 - side } else { side };
        let both = [self.extreme(left, side), self.extreme(right, right_side)];
        match (operator, both) {
            (Operator::Min, _) if side == HIGH => both.into_iter().flatten().min(),
            (Operator::Max, _) if side == LOW => both.into_iter().flatten().max(),
            (Operator::Remainder, _) | (Operator::Divide, [_, Some(..=0)]) => None,
            (Operator::Multiply | Operator::Divide | Operator::Power, _)
                if !is_natural(left) || !is_natural(right) =>
            {
                None
            }
            (_, [left, right]) => Some(Expr::Number(left?).with(operator, Expr::Number(right?)).value(&[])),
        }
    }

    /// The expressions of visible names that bound a name. A later name passes its own bounds on.
    fn inherited(
        &self,
        name: Name,
        side: usize,
        is_visible: &dyn Fn(Name) -> bool,
        seen: &mut Vec<Name>,
    ) -> Vec<Expr> {
        seen.push(name);
        let mut found = Vec::new();
        for limit in &self.limits[name][side] {
            let mut hidden = 0;
            limit.each_name(&mut |other| hidden += usize::from(!is_visible(other)));
            match offset(limit) {
                _ if hidden == 0 => found.push(limit.clone()),
                (&Expr::Name(other), step) if !seen.contains(&other) => {
                    found.extend(
                        self.inherited(other, side, is_visible, seen).into_iter().map(|it| shifted(it, step)),
                    );
                }
                _ => {}
            }
        }
        found
    }

    /// One side of a name's range, without the bounds that others imply.
    pub fn side(&self, name: Name, side: usize, is_visible: &dyn Fn(Name) -> bool) -> Option<Expr> {
        let is_within = |inner: Option<i64>, outer: Option<i64>| {
            inner
                .zip(outer)
                .is_some_and(|(inner, outer)| if side == LOW { inner >= outer } else { inner <= outer })
        };
        let number = self.numbers[name][side];
        let mut limits: Vec<Expr> = Vec::new();
        for limit in self.inherited(name, side, is_visible, &mut Vec::new()) {
            let is_idle = is_within(number, self.extreme(&limit, 1 - side));
            let is_implied = limits.iter().any(|other| {
                offset(other).0 == offset(&limit).0
                    && is_within(Some(offset(other).1), Some(offset(&limit).1))
            });
            limits.extend((!is_idle && !is_implied).then_some(limit));
        }
        if !limits.iter().any(|limit| is_within(self.extreme(limit, side), number)) {
            limits.extend(number.map(Expr::Number));
        }
        limits.into_iter().reduce(|all, limit| all.with([Operator::Max, Operator::Min][side], limit))
    }
}

/// The names in a comparison, each once.
pub(super) fn names_of(comparison: &Condition) -> Vec<Name> {
    let mut names = Vec::new();
    for side in [&comparison.left, &comparison.right] {
        side.each_name(&mut |name| names.extend(Some(name).filter(|name| !names.contains(name))));
    }
    names
}

/// The sign for the two sides in the other order.
pub(super) fn mirrored(sign: &'static str) -> &'static str {
    match sign {
        "<=" => ">=",
        "<" => ">",
        ">=" => "<=",
        ">" => "<",
        same => same,
    }
}

fn occurrences(expr: &Expr, name: Name) -> usize {
    let mut count = 0;
    expr.each_name(&mut |other| count += usize::from(other == name));
    count
}

/// An expression without a number that is added at its end, and that number.
fn offset(expr: &Expr) -> (&Expr, i64) {
    match expr {
        Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => match **right {
            Expr::Number(amount) => {
                (left, if *operator == Operator::Add { amount } else { amount.saturating_neg() })
            }
            _ => (expr, 0),
        },
        _ => (expr, 0),
    }
}

fn shifted(expr: Expr, step: i64) -> Expr {
    let (rest, amount) = offset(&expr);
    rest.clone().plus(amount.saturating_add(step))
}
