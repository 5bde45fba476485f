//! Formulas that stand for a table of small values, with one large constant.

use super::operator::Operator::{self, *};
use super::{Formula, Goal, Limits};
use crate::Language;

/// Longer tables have no such formula, but by a rare chance.
const MOST_ROWS: usize = 31;

fn operation(left: Formula, operator: Operator, right: Formula) -> Formula {
    Formula::Operation(operator, vec![left, right])
}

/// The shortest table that meets the goal, perhaps with the least output added to it.
pub(super) fn search(goal: &Goal, limits: &Limits) -> Option<Formula> {
    let least = goal.outputs.iter().copied().min().filter(|&least| least > 1);
    let lowered = least.and_then(|least| {
        let outputs = goal.outputs.iter().map(|output| output - least).collect();
        let table = plain(&Goal { outputs, ..goal.clone() }, limits)?;
        Some(operation(table, Add, Formula::Number(least)))
    });
    plain(goal, limits).into_iter().chain(lowered).min_by_key(|formula| goal.write(formula).len())
}

/// The shortest of `K>>n*b&m`, `K%n%m` and `n*K%p%m` that meets the goal.
fn plain(goal: &Goal, limits: &Limits) -> Option<Formula> {
    let greatest = goal.outputs.iter().copied().max().filter(|it| (1..1000).contains(it))?;
    if goal.outputs.len() > MOST_ROWS || goal.outputs.iter().any(|&output| output < 0) {
        return None;
    }
    let (modulo, shift) = if goal.language == Language::Python {
        (Modulo, ShiftRight)
    } else {
        (Remainder, WrappingShiftRight)
    };
    let tries = (limits.work / 8).min(20_000_000) as i32;
    let mut found = Vec::new();
    for (index, input) in goal
        .inputs
        .iter()
        .enumerate()
        .filter(|(_, input)| input.values.iter().all(|it| (0..1 << 20).contains(it)))
    {
        let (n, number) = (|| Formula::Input(index), Formula::Number);
        let rows = || input.values.iter().copied().zip(goal.outputs.iter().copied());

        let bits = greatest.ilog2() as i32 + 1;
        let packed = rows().try_fold(0, |all, (n, output)| Some(all | ShiftLeft.apply(output, n * bits)?));
        let count = if bits == 1 { n() } else { operation(n(), Multiply, number(bits)) };
        found.extend(packed.map(|packed| {
            operation(operation(number(packed), shift, count), BitAnd, number((1 << bits) - 1))
        }));

        for m in greatest + 1..=greatest + 3 {
            let by_input = (1..tries / 3)
                .take_while(|_| !input.values.contains(&0))
                .find(|k| rows().all(|(n, output)| k % n % m == output));
            found.extend(by_input.map(|k| operation(operation(number(k), modulo, n()), modulo, number(m))));
            let mut pairs = (m + 1..2048).flat_map(|p| (1..p).map(move |k| (k, p))).take(tries as usize / 3);
            let by_product = pairs.find(|(k, p)| rows().all(|(n, output)| n * k % p % m == output));
            let product = |(k, p)| {
                operation(
                    operation(operation(n(), Multiply, number(k)), modulo, number(p)),
                    modulo,
                    number(m),
                )
            };
            found.extend(by_product.map(product));
        }
    }
    found
        .into_iter()
        .filter(|formula| goal.is_met_by(formula))
        .min_by_key(|formula| goal.write(formula).len())
}
