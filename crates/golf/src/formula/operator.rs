//! The operators of each language, on integers of 32 bits.

use crate::Language::{self, JavaScript, Python};

/// The precedence of a number, of an input and of anything in brackets.
pub(super) const ATOM: u8 = 20;

/// The precedence of the unary operators.
pub(super) const SIGN: u8 = 13;

/// Where the languages differ in what a sign does, each has an operator of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Negate,
    Invert,
    Not,
    Power,
    Multiply,
    /// Python's `//` and `%`, which round down.
    FloorDivide,
    Modulo,
    /// JavaScript's `/`, where its result is whole, and its `%`, which rounds towards 0.
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    /// JavaScript's shifts, which take their counts modulo 32.
    WrappingShiftLeft,
    WrappingShiftRight,
    Less,
    LessOrEqual,
    Greater,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
}

use Operator::*;

/// Runs code in which `$constant` is the operator as a constant, so that the compiler makes a loop for each.
macro_rules! specialize {
    ($operator:expr, $constant:ident => $body:expr) => {
        specialize!(@ $operator, $constant, $body, Negate Invert Not Power Multiply FloorDivide Modulo Divide Remainder Add Subtract
            ShiftLeft ShiftRight WrappingShiftLeft WrappingShiftRight Less LessOrEqual Greater Equal NotEqual BitAnd BitXor BitOr And Or)
    };
    (@ $operator:expr, $constant:ident, $body:expr, $($name:ident)*) => {
        match $operator {
            $(Operator::$name => {
                const $constant: Operator = Operator::$name;
                $body
            })*
        }
    };
}
pub(super) use specialize;

impl Operator {
    /// A language's operators, those that bind most tightly first.
    pub fn all(language: Language) -> &'static [Self] {
        match language {
            Python => &[
                Power,
                Negate,
                Invert,
                Multiply,
                Modulo,
                FloorDivide,
                Add,
                Subtract,
                ShiftLeft,
                ShiftRight,
                BitAnd,
                BitXor,
                BitOr,
                Less,
                Greater,
                LessOrEqual,
                Equal,
                NotEqual,
            ],
            JavaScript => &[
                Negate,
                Invert,
                Not,
                Power,
                Multiply,
                Remainder,
                Divide,
                Add,
                Subtract,
                WrappingShiftLeft,
                WrappingShiftRight,
                Less,
                Greater,
                LessOrEqual,
                Equal,
                NotEqual,
                BitAnd,
                BitXor,
                BitOr,
                And,
                Or,
            ],
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Negate | Subtract => "-",
            Invert => "~",
            Not => "!",
            Power => "**",
            Multiply => "*",
            FloorDivide => "//",
            Divide => "/",
            Modulo | Remainder => "%",
            Add => "+",
            ShiftLeft | WrappingShiftLeft => "<<",
            ShiftRight | WrappingShiftRight => ">>",
            Less => "<",
            LessOrEqual => "<=",
            Greater => ">",
            Equal => "==",
            NotEqual => "!=",
            BitAnd => "&",
            BitXor => "^",
            BitOr => "|",
            And => "&&",
            Or => "||",
        }
    }

    pub fn is_unary(self) -> bool {
        matches!(self, Negate | Invert | Not)
    }

    /// Whether its value is 0 or 1.
    pub fn is_comparison(self) -> bool {
        matches!(self, Less | LessOrEqual | Greater | Equal | NotEqual)
    }

    /// Whether a formula with its operands in the other order can be written with an operator that is as short.
    pub fn is_mirrored(self) -> bool {
        matches!(self, Add | Multiply | BitAnd | BitXor | BitOr | Equal | NotEqual | Less | Greater)
    }

    /// The Boolean operators of Python need spaces, and so are left out.
    pub fn precedence(self, language: Language) -> u8 {
        match (self, language) {
            (Or, _) => 1,
            (And, _) => 2,
            (_, Python) if self.is_comparison() => 3,
            (BitOr, _) => 4,
            (BitXor, _) => 5,
            (BitAnd, _) => 6,
            (Equal | NotEqual, _) => 7,
            (Less | LessOrEqual | Greater, _) => 8,
            (ShiftLeft | ShiftRight | WrappingShiftLeft | WrappingShiftRight, _) => 9,
            (Add | Subtract, _) => 10,
            (Multiply | FloorDivide | Modulo | Divide | Remainder, _) => 11,
            // JavaScript refuses `-a**b`, which Python reads as `-(a**b)`.
            (Power, JavaScript) => 12,
            (Negate | Invert | Not, _) => SIGN,
            (Power, Python) => 14,
        }
    }

    /// The least precedence of each operand that needs no brackets.
    pub fn operands(self, language: Language) -> [u8; 2] {
        let own = self.precedence(language);
        match self {
            Power => [ATOM, 12],
            Negate | Invert | Not => [own, own],
            // Python would chain two comparisons.
            _ if self.is_comparison() && language == Python => [own + 1, own + 1],
            _ => [own, own + 1],
        }
    }

    /// The value, as the language has it. `None` if that is an error, or no integer of 32 bits. A unary operator ignores
    /// `right`.
    pub fn apply(self, left: i32, right: i32) -> Option<i32> {
        let floor = || {
            left.checked_div(right).map(|it| it - i32::from(left % right != 0 && (left < 0) != (right < 0)))
        };
        match self {
            Negate => left.checked_neg(),
            Invert => Some(!left),
            Not => Some((left == 0).into()),
            Power => left.checked_pow(u32::try_from(right).ok()?),
            Multiply => left.checked_mul(right),
            FloorDivide => floor(),
            Modulo => floor().map(|floor| left.wrapping_sub(floor.wrapping_mul(right))),
            Divide => left.checked_div(right).filter(|_| left % right == 0),
            Remainder => left.checked_rem(right),
            Add => left.checked_add(right),
            Subtract => left.checked_sub(right),
            ShiftLeft => {
                i32::try_from(i64::from(left) << u32::try_from(right).ok().filter(|&count| count < 32)?).ok()
            }
            ShiftRight => Some(left >> u32::try_from(right).ok()?.min(31)),
            WrappingShiftLeft => Some(left.wrapping_shl(right as u32)),
            WrappingShiftRight => Some(left.wrapping_shr(right as u32)),
            Less => Some((left < right).into()),
            LessOrEqual => Some((left <= right).into()),
            Greater => Some((left > right).into()),
            Equal => Some((left == right).into()),
            NotEqual => Some((left != right).into()),
            BitAnd => Some(left & right),
            BitXor => Some(left ^ right),
            BitOr => Some(left | right),
            And => Some(if left == 0 { left } else { right }),
            Or => Some(if left == 0 { right } else { left }),
        }
    }

    /// The same without branches, so that a loop of it becomes vector instructions. Tells whether the value is valid.
    #[inline(always)]
    pub fn apply_to_lane(self, left: i32, right: i32) -> (i32, bool) {
        // A double holds the quotient of two such integers closely enough to round it rightly. Adding this constant
        // leaves a whole number in its low bits.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        let whole = |quotient: f64| (quotient + ROUNDER).to_bits() as i32;
        let quotient = || f64::from(left) / f64::from(right);
        let can_divide = (right != 0) & ((left != i32::MIN) | (right != -1));
        let rest = |quotient: i32| left.wrapping_sub(quotient.wrapping_mul(right));
        match self {
            Negate => (left.wrapping_neg(), left != i32::MIN),
            Multiply => {
                let product = f64::from(left) * f64::from(right);
                (
                    left.wrapping_mul(right),
                    (product >= f64::from(i32::MIN)) & (product <= f64::from(i32::MAX)),
                )
            }
            FloorDivide => (whole(quotient().floor()), can_divide),
            Modulo => (rest(whole(quotient().floor())), can_divide),
            Divide => (whole(quotient()), can_divide & (quotient().floor() == quotient())),
            Remainder => (rest(whole(quotient().trunc())), can_divide),
            Add => (
                left.wrapping_add(right),
                (left ^ left.wrapping_add(right)) & (right ^ left.wrapping_add(right)) >= 0,
            ),
            Subtract => (left.wrapping_sub(right), (left ^ right) & (left ^ left.wrapping_sub(right)) >= 0),
            ShiftLeft => {
                let shifted = left.wrapping_shl(right as u32);
                (shifted, ((right as u32) < 32) & (shifted.wrapping_shr(right as u32) == left))
            }
            ShiftRight => (left >> right.clamp(0, 31), right >= 0),
            _ => self.apply(left, right).map_or((0, false), |value| (value, true)),
        }
    }

    /// The one operand that gives a value with the other, if the operator has an inverse. `is_left` is for the known one.
    pub fn solve(self, known: i32, is_left: bool, value: i32) -> Option<i32> {
        match self {
            Add => Some(value.wrapping_sub(known)),
            Subtract if is_left => Some(known.wrapping_sub(value)),
            Subtract => Some(value.wrapping_add(known)),
            BitXor => Some(value ^ known),
            _ => None,
        }
    }

    /// Whether an operand rules out a value, whatever the other operand is.
    #[inline(always)]
    pub fn rules_out(self, known: i32, is_left: bool, value: i32) -> bool {
        match (self, is_left) {
            (BitAnd, _) => value & !known != 0,
            (BitOr, _) => known & !value != 0,
            (Multiply, _) => value.checked_rem(known).map_or(known == 0 && value != 0, |rest| rest != 0),
            (Modulo | Remainder, false) => value.unsigned_abs() >= known.unsigned_abs(),
            (FloorDivide | Divide | ShiftRight | WrappingShiftRight | Remainder, true) => {
                value.unsigned_abs() > known.unsigned_abs()
            }
            (ShiftLeft | ShiftRight | Power, false) => known < 0,
            (ShiftLeft, true) => value.unsigned_abs() < known.unsigned_abs() || known == 0 && value != 0,
            (Power, true) => value != 1 && Multiply.rules_out(known, true, value),
            _ => self.is_comparison() && value as u32 > 1,
        }
    }
}
