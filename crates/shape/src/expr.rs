//! The arithmetic of bounds, lengths and conditions.

/// A named integer, by its place in the shape's list of names.
pub(super) type Name = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expr {
    Number(i64),
    Name(Name),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Operator {
    /// Results saturate, so a bound that overflows is merely far away. Dividing by 0 gives 0.
    fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div_euclid(right).unwrap_or(0),
            Self::Remainder => left.checked_rem_euclid(right).unwrap_or(0),
            Self::Power if right < 0 => 0,
            Self::Power => left.saturating_pow(right.min(64 + right % 2) as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Expr {
    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, self.into(), right.into())
    }

    pub fn plus(self, amount: i64) -> Self {
        match (self, amount) {
            (same, 0) => same,
            (Self::Number(number), _) => Self::Number(number.saturating_add(amount)),
            (left, 1..) => left.with(Operator::Add, Self::Number(amount)),
            (left, _) => left.with(Operator::Subtract, Self::Number(amount.saturating_neg())),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Number(number) => Self::Number(number.saturating_neg()),
            other => Self::Number(0).with(Operator::Subtract, other),
        }
    }

    pub fn value(&self, values: &[i64]) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => values[*name],
            Self::Binary(operator, left, right) => operator.apply(left.value(values), right.value(values)),
        }
    }

    /// Two numbers that it lies between, given such a pair for each name.
    pub fn span(&self, spans: &[(i64, i64)]) -> (i64, i64) {
        let (operator, left, right) = match self {
            Self::Number(number) => return (*number, *number),
            Self::Name(name) => return spans[*name],
            Self::Binary(operator, left, right) => (*operator, left.span(spans), right.span(spans)),
        };
        // Where the operator is monotonic in each operand, the extremes are at the corners.
        let monotonic = match operator {
            Operator::Divide => right.0 > 0 || right.1 < 0,
            Operator::Remainder => false,
            Operator::Power => left.0 > 0,
            _ => true,
        };
        if !monotonic && (left.0 < left.1 || right.0 < right.1) {
            return (i64::MIN, i64::MAX);
        }
        [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)]
            .map(|(left, right)| operator.apply(left, right))
            .iter()
            .fold((i64::MAX, i64::MIN), |(low, high), &corner| (low.min(corner), high.max(corner)))
    }

    pub fn each_name(&self, visit: &mut impl FnMut(Name)) {
        match self {
            Self::Number(_) => {}
            Self::Name(name) => visit(*name),
            Self::Binary(_, left, right) => {
                left.each_name(visit);
                right.each_name(visit);
            }
        }
    }
}

/// The integers from one bound to the other, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub low: Expr,
    pub high: Expr,
}

impl Range {
    pub fn between(low: i64, high: i64) -> Self {
        Self { low: Expr::Number(low), high: Expr::Number(high) }
    }

    pub fn exactly(expr: Expr) -> Self {
        Self { low: expr.clone(), high: expr }
    }

    /// Its one value, unless it leaves a choice.
    pub fn exact(&self) -> Option<&Expr> {
        (self.low == self.high).then_some(&self.low)
    }

    pub fn bounds(&self, values: &[i64]) -> (i64, i64) {
        (self.low.value(values), self.high.value(values))
    }

    /// How many integers it holds.
    pub fn size(&self) -> Expr {
        match self.low {
            Expr::Number(low) => self.high.clone().plus(1i64.saturating_sub(low)),
            _ => self.high.clone().with(Operator::Subtract, self.low.clone()).plus(1),
        }
    }

    pub fn each_name(&self, visit: &mut impl FnMut(Name)) {
        self.low.each_name(visit);
        if self.exact().is_none() {
            self.high.each_name(visit);
        }
    }
}

/// A comparison after `where`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Condition {
    pub left: Expr,
    /// One of [`Condition::SIGNS`].
    pub sign: &'static str,
    pub right: Expr,
}

impl Condition {
    pub const SIGNS: [&str; 6] = ["<=", ">=", "==", "!=", "<", ">"];

    pub fn holds(&self, values: &[i64]) -> bool {
        let (left, right) = (self.left.value(values), self.right.value(values));
        match self.sign {
            "<=" => left <= right,
            ">=" => left >= right,
            "==" => left == right,
            "!=" => left != right,
            "<" => left < right,
            _ => left > right,
        }
    }
}
