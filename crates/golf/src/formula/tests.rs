use super::*;
use crate::Language::{JavaScript, Python};

fn goal(language: Language, values: &[i32], outputs: &[i32], target: Target) -> Goal {
    Goal::new(language, vec![Input { text: "n".into(), values: values.into() }], outputs.into(), target)
        .unwrap()
}

fn random_formula(random: &mut fastrand::Rng, language: Language, size: usize) -> Formula {
    if size == 0 {
        return if random.bool() { Formula::Input(0) } else { Formula::Number(random.i32(0..10)) };
    }
    let operator = *random.choice(Operator::all(language)).unwrap();
    let left = if operator.is_unary() { size - 1 } else { random.usize(..size) };
    let sizes = [left, size - 1 - left].into_iter().take(if operator.is_unary() { 1 } else { 2 });
    Formula::Operation(operator, sizes.map(|size| random_formula(random, language, size)).collect())
}

fn joins_constants(formula: &Formula) -> bool {
    fn is_constant(formula: &Formula) -> bool {
        match formula {
            Formula::Operation(_, operands) => operands.iter().all(is_constant),
            other => matches!(other, Formula::Number(_)),
        }
    }
    let Formula::Operation(_, operands) = formula else { return false };
    operands.len() == 2 && is_constant(formula) || operands.iter().any(joins_constants)
}

#[test]
fn a_lane_gives_what_the_plain_arithmetic_gives() {
    let mut random = fastrand::Rng::with_seed(1);
    let edges = [
        i32::MIN,
        i32::MIN + 1,
        -65536,
        -32,
        -7,
        -2,
        -1,
        0,
        1,
        2,
        3,
        7,
        30,
        31,
        32,
        33,
        46341,
        65536,
        i32::MAX - 1,
        i32::MAX,
    ];
    let values =
        Vec::from_iter(edges.into_iter().chain((0..200).map(|_| random.i32(..) >> random.u32(..32))));
    for &operator in [Python, JavaScript].into_iter().flat_map(Operator::all) {
        for (&left, &right) in values.iter().flat_map(|left| values.iter().map(move |right| (left, right))) {
            let (value, is_valid) = operator.apply_to_lane(left, right);
            assert_eq!(is_valid.then_some(value), operator.apply(left, right), "{left} {operator:?} {right}");
            if is_valid && !operator.is_unary() {
                assert!(
                    !operator.rules_out(left, true, value) && !operator.rules_out(right, false, value),
                    "{left} {operator:?} {right}"
                );
                assert!(operator.solve(left, true, value).is_none_or(|other| other == right));
                assert!(operator.solve(right, false, value).is_none_or(|other| other == left));
            }
        }
    }
}

#[test]
fn no_formula_is_shorter_than_the_one_that_is_found() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut searches = 0;
    while searches < 300 {
        let language = [Python, JavaScript][searches % 2];
        let values = Vec::from_iter((-2..).take(*random.choice(&[6, 12, 30]).unwrap()));
        let size = random.usize(1..6);
        let formula = random_formula(&mut random, language, size);
        let scratch = goal(language, &values, &values, Target::Values);
        let outputs: Option<Vec<i32>> = (0..values.len()).map(|row| scratch.value(&formula, row)).collect();
        let (Some(outputs), written) = (outputs, scratch.write(&formula)) else { continue };
        // A half are long enough for the tables of endings.
        if written.len() > 9 || searches % 4 < 2 && written.len() < 8 || joins_constants(&formula) {
            continue;
        }
        let target = if searches % 3 == 0 { Target::Truths } else { Target::Values };
        let goal = goal(language, &scratch.inputs[0].values, &outputs, target);
        // With little memory, most lengths are built on the stack.
        let memory = if searches % 5 == 0 { 1 << 18 } else { 1 << 28 };
        let limits = Limits {
            bytes: written.len(),
            greatest_number: 9,
            memory,
            threads: 1 + searches % 2,
            ..Limits::default()
        };
        let found = goal.enumerate(&limits, &mut || true);
        assert!(
            found.as_ref().is_some_and(|found| found.len() <= written.len()),
            "{language:?}: {found:?} for {written}"
        );
        searches += 1;
    }
}

#[test]
fn formulas_have_their_values_in_the_real_languages() {
    let mut random = fastrand::Rng::with_seed(3);
    for (language, program, flag, start) in
        [(Python, "python3", "-c", "n=-3;print("), (JavaScript, "node", "-e", "n=-3;console.log(")]
    {
        let scratch = goal(language, &[-3], &[0], Target::Values);
        let formulas = (0..900).map(|_| random_formula(&mut random, language, 4));
        let valid = formulas.filter_map(|formula| {
            Some((format!("({})+0", scratch.write(&formula)), scratch.value(&formula, 0)?.to_string()))
        });
        let (texts, values): (Vec<_>, Vec<_>) = valid.unzip();
        let output = std::process::Command::new(program)
            .args([flag, &format!("{start}{})", texts.join(","))])
            .env("NO_COLOR", "1")
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout).trim(),
            values.join(" "),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
fn a_table_gets_a_large_constant() {
    let primes = Vec::from_iter((0..20).map(|n| i32::from([2, 3, 5, 7, 11, 13, 17, 19].contains(&n))));
    let limits = Limits { work: 100_000, ..Limits::default() };
    let found = goal(Python, &Vec::from_iter(0..20), &primes, Target::Values).search(&limits, &mut || true);
    assert_eq!(found.as_deref(), Some("665772>>n&1"));
}

#[test]
fn rows_that_contradict_each_other_are_no_goal() {
    let inputs = || vec![Input { text: "n".into(), values: vec![1, 1] }];
    assert!(Goal::new(Python, inputs(), vec![2, 3], Target::Values).is_none());
    assert!(Goal::new(Python, inputs(), vec![2, 3], Target::Truths).is_some());
}
