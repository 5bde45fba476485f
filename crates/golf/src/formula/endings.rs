//! The last two or three bytes of a formula: one operator with a short operand, such as `%7` or `n-`.
//!
//! Nearly all expressions that a search makes have room for no more than that. A table says for each row and each small value
//! which endings turn it into that row's output. So an expression is tried with hundreds of endings by a few loads and ANDs.

use super::operator::Operator;

/// The rows that have a table, and how far from 0 its values go.
pub(super) const ROWS: usize = 8;
const RANGE: i32 = 128;

/// The values in range, and one entry for all others.
const ENTRIES: usize = 2 * RANGE as usize + 1;

#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub operator: Operator,
    /// Whether the rest of the formula is on the left.
    pub is_left: bool,
    /// The least precedence that the rest needs.
    pub precedence: u8,
    /// The operand's index in the bank, and its values.
    pub operand: usize,
    pub values: [i32; ROWS],
}

impl Ending {
    #[inline(always)]
    pub fn gives(&self, value: i32, row: usize) -> Option<i32> {
        let (left, right) = if self.is_left { (value, self.values[row]) } else { (self.values[row], value) };
        self.operator.apply(left, right)
    }

    /// Whether it might turn some value outside the table's range into this one.
    fn may_give(&self, output: i32, row: usize) -> bool {
        use Operator::*;
        let (operator, known) = (self.operator, self.values[row]);
        let is_small = |value: i32| value.unsigned_abs() < RANGE as u32 / 2;
        let may = match (operator, self.is_left) {
            _ if !is_small(output) || !is_small(known) => true,
            (Add | Subtract | BitXor, _) => false,
            (Multiply | BitOr, _) => known <= 0,
            (ShiftLeft | Power, true) => known == 0,
            (Modulo | Remainder | FloorDivide | Divide | ShiftLeft | ShiftRight | Power, false) => {
                output == known || output.abs() <= 1
            }
            _ => true,
        };
        may && !operator.rules_out(known, !self.is_left, output)
    }
}

/// Up to `64 * W` endings of one length. A set of them is a bit for each.
pub(super) struct Endings<const W: usize> {
    all: Vec<Ending>,
    by_precedence: Vec<[u64; W]>,
    /// By row, and then by value.
    by_value: Vec<[u64; W]>,
}

impl<const W: usize> Endings<W> {
    /// `is_right` tells whether a value is a row's output. `outputs` are the only such values, if there are no others.
    pub fn new(
        all: Vec<Ending>,
        is_right: impl Fn(i32, usize) -> bool,
        outputs: Option<&[i32]>,
    ) -> Option<Self> {
        (all.len() <= 64 * W).then_some(())?;
        let set = |has: &dyn Fn(&Ending) -> bool| {
            let mut bits = [0; W];
            all.iter()
                .enumerate()
                .for_each(|(at, ending)| bits[at / 64] |= u64::from(has(ending)) << (at % 64));
            bits
        };
        let mut by_value = Vec::with_capacity(ROWS * ENTRIES);
        for row in 0..ROWS {
            let small = |value| set(&|ending| ending.gives(value, row).is_some_and(|it| is_right(it, row)));
            by_value.extend((-RANGE..RANGE).map(small));
            by_value.push(set(&|ending| outputs.is_none_or(|outputs| ending.may_give(outputs[row], row))));
        }
        let is_possible = |ending: &Ending| {
            let rules_out = |(known, output)| ending.operator.rules_out(known, !ending.is_left, output);
            !ending.values.into_iter().zip(outputs.unwrap_or_default().iter().copied()).any(rules_out)
        };
        let fitting = |own| set(&|ending| own >= ending.precedence && is_possible(ending));
        let by_precedence = (0..=super::ATOM).map(fitting).collect();
        Some(Self { all, by_precedence, by_value })
    }

    /// Whether any ending can complete an expression that binds so tightly.
    pub fn can_follow(&self, precedence: u8) -> bool {
        self.by_precedence[usize::from(precedence)] != [0; W]
    }

    /// Visits every ending that completes an expression with these values, and perhaps a few others.
    #[inline(always)]
    pub fn visit(&self, values: &[i32], precedence: u8, mut visit: impl FnMut(&Ending)) {
        let mut set = self.by_precedence[usize::from(precedence)];
        for (value, table) in values[..ROWS].iter().zip(self.by_value.chunks_exact(ENTRIES)) {
            let allowed = &table[(value.wrapping_add(RANGE) as u32 as usize).min(ENTRIES - 1)];
            set = std::array::from_fn(|word| set[word] & allowed[word]);
        }
        if set.iter().fold(0, |all, word| all | word) == 0 {
            return;
        }
        for (word, mut bits) in set.into_iter().enumerate() {
            while bits != 0 {
                visit(&self.all[64 * word + bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
    }
}

#[test]
fn no_ending_is_ruled_out_for_a_large_value_that_it_completes() {
    let mut random = fastrand::Rng::with_seed(1);
    for &operator in
        [crate::Language::Python, crate::Language::JavaScript].into_iter().flat_map(Operator::all)
    {
        for _ in 0..if operator.is_unary() { 0 } else { 20_000 } {
            let values = [random.i32(-70..70); ROWS];
            let ending = Ending { operator, is_left: random.bool(), precedence: 0, operand: 0, values };
            let value = RANGE + (random.i32(0..1 << 30) >> random.u32(..31));
            let value = if random.bool() { value } else { !value };
            let output = ending.gives(value, 0);
            assert!(
                output.is_none_or(|output| ending.may_give(output, 0)),
                "{value} {operator:?} {}",
                values[0]
            );
        }
    }
}
