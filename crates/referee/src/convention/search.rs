//! Finds the convention under which an answer passes a block of tests.
//!
//! The candidates come simplest first, and each is dropped at its first failures, so most cost one call.

use std::collections::HashSet;
use std::time::Duration;

use niblick_base::{Call, End, Error, Limits, Stop};
use niblick_formats::Test;
use niblick_formats::block::Block;
use niblick_formats::literal::{self, Literal};

use super::adapter::count;
use super::{Adapter, Convention, Encoding, Freedom, Layout, Notation, Output};
use crate::program::{Habits, parts};
use crate::spelling::Spelling;
use crate::{Dialect, Grader, Hint, Host, Listing, Passing, Program, Tests, listed, run_cancellable};

/// The most departures in a searched convention, and the most inputs for which every order is tried.
const MOST_DEPARTURES: usize = 3;
const MOST_REORDERED: usize = 4;

/// The most candidates for a function, and for a program, whose every call starts a process.
const FUNCTION_CANDIDATES: usize = 400;
const PROGRAM_CANDIDATES: usize = 40;

/// A wrong answer is shown under a convention only if that fails fewer tests than this, and than half of them.
const MOST_FAILURES: usize = 5;

/// An answer may hang on an input that it does not expect. So a call gets only this long until its convention has
/// passed a test, and the search ends after this many calls have exceeded a limit.
pub(crate) const TRIAL_TIME: Duration = Duration::from_secs(3);
const MOST_WAITS: usize = 4;

/// Which conventions an answer may use. The default allows those of Code Golf Stack Exchange.
#[derive(Clone, Debug, Default)]
pub struct Conventions {
    /// The one that the user has stated. No other is then tried.
    pub stated: Option<Convention>,
    /// What the question allows besides.
    pub allowed: Vec<Freedom>,
}

impl Conventions {
    /// Gives a program the stated convention, or else the one under which it does best on some tests. If it is right only
    /// under one that is not allowed, the hint names that.
    pub fn settle(
        &self,
        program: &mut Program,
        tests: &Tests,
        grader: &dyn Grader,
        host: &mut dyn Host,
    ) -> Result<Option<Hint>, Error> {
        let Some(block) = &tests.block else {
            let refusal = || Error::Usage("a convention is for a block of tests".into());
            return self
                .stated
                .as_ref()
                .filter(|it| it.departures() > 0)
                .map_or(Ok(None), |_| Err(refusal()));
        };
        let facts = Facts::of(block, program);
        program.adapter = Adapter {
            convention: Convention::default(),
            passing: listed::signature(block).input,
            spelling: Spelling::of(block),
        };
        if let Some(stated) = &self.stated {
            facts.check(stated)?;
            program.adapter.convention = stated.clone();
            return Ok(None);
        }
        // LeetCode calls a method in one way.
        if program.function.as_ref().is_some_and(|function| function.signature.output == Listing::Json) {
            return Ok(None);
        }
        run_cancellable(host, |stop| {
            let mut search = Search {
                program,
                block,
                tests: tests.all.iter().collect(),
                grader,
                stop,
                stalled: Vec::new(),
            };
            let result = search.best(&facts, &self.allowed);
            search.program.executable.restart();
            result
        })
    }
}

/// What decides which conventions make sense for a block and an answer.
struct Facts {
    /// For each input, its values in the tests.
    inputs: Vec<Vec<Literal>>,
    /// The same for the items of a lone list that is always as long, and whether they are a tuple.
    items: Option<(Vec<Vec<Literal>>, bool)>,
    /// The expected outputs that are literals, if all are.
    outputs: Option<Vec<Literal>>,
    has_both_truths: bool,
    dialect: Option<Dialect>,
}

fn columns(rows: &[Vec<Literal>]) -> Vec<Vec<Literal>> {
    (0..rows[0].len()).map(|at| rows.iter().filter_map(|row| row.get(at).cloned()).collect()).collect()
}

impl Facts {
    fn of(block: &Block, program: &Program) -> Self {
        let (tests, passing) = (block.tests(), listed::signature(block).input);
        let rows = Vec::from_iter(tests.iter().map(|test| match passing {
            Passing::Varying => vec![Literal::List(test.arguments().into())],
            _ => test.arguments().into(),
        }));
        let is_divisible = passing == Passing::Divisible
            && rows
                .iter()
                .all(|row| matches!(&row[..], [Literal::List(items)] if (2..=8).contains(&items.len())));
        let is_tuple = tests.iter().all(|test| test.written().starts_with('('));
        let has = |truth| tests.iter().any(|test| listed::truth(block, test.expected()) == Some(truth));
        Self {
            inputs: columns(&rows),
            items: is_divisible
                .then(|| (columns(&Vec::from_iter(rows.iter().map(|row| parts(row)))), is_tuple)),
            outputs: tests.iter().map(|test| list_or_literal(test.expected().outputs().first()?)).collect(),
            has_both_truths: has(true) && has(false),
            dialect: program.function.as_ref().map(|function| function.dialect),
        }
    }

    /// Refuses a convention that cannot apply.
    fn check(&self, convention: &Convention) -> Result<(), Error> {
        let inputs = match &self.items {
            Some((items, _)) if convention.spreads => items.len(),
            _ => self.inputs.len(),
        };
        let is_for_program =
            convention.notation.is_some() || convention.layout.is_some() || convention.uses_status();
        let reason = if ![0, inputs].contains(&convention.order.len())
            || convention.forms.keys().any(|&index| index >= inputs)
        {
            format!("each test has {inputs} input{}", if inputs == 1 { "" } else { "s" })
        } else if is_for_program && self.dialect.is_some() {
            "the answer is a function".into()
        } else if convention.in_place().is_some_and(|place| self.dialect.is_none() || place > inputs) {
            "the answer has no such argument".into()
        } else {
            return Ok(());
        };
        Err(Error::Usage(format!("the convention `{convention}` does not fit: {reason}")))
    }

    /// Every convention that may fit, simplest first.
    fn candidates(&self) -> Vec<Convention> {
        let mut all = self.with_inputs(Convention::default(), &self.inputs, true);
        if let Some((items, is_tuple)) = &self.items {
            all.extend(self.with_inputs(
                Convention { spreads: true, ..Convention::default() },
                items,
                *is_tuple,
            ));
        }
        // An endless answer exceeds a limit under every other convention, which would end the search.
        all.sort_by_key(|it| (it.departures() > 0, !it.is_endless(), it.departures(), it.forms.len()));
        all
    }

    fn with_inputs(&self, start: Convention, inputs: &[Vec<Literal>], may_reorder: bool) -> Vec<Convention> {
        let mut all = vec![start];
        vary(&mut all, &if may_reorder { orders(inputs.len()) } else { Vec::new() }, |it, order| {
            it.order = order
        });
        for (index, values) in inputs.iter().enumerate().take(2 * MOST_REORDERED) {
            let changes = |form: &Encoding| values.iter().any(|value| form.apply(value) != *value);
            let usual = [
                Encoding::Characters,
                Encoding::Text,
                Encoding::Digits,
                Encoding::PlusOne,
                Encoding::MinusOne,
            ];
            let mut forms = Vec::from_iter(usual.into_iter().filter(changes));
            if self.dialect == Some(Dialect::C) && matches!(values[0], Literal::List(_)) {
                forms.extend([Encoding::LengthFirst, Encoding::NoLength]);
            }
            vary(&mut all, &forms, |it, form| it.forms.extend([(index, form)]));
        }
        if self.dialect.is_none() {
            vary(&mut all, &[Notation::Literals, Notation::Words, Notation::Quoted], |it, new| {
                it.notation = Some(new)
            });
            vary(&mut all, &[Layout::OneLine, Layout::Arguments], |it, layout| it.layout = Some(layout));
        }
        vary(&mut all, &self.outputs(inputs), |it, output| it.output = Some(output));
        // An endless answer takes no input, so only the index of its first term can vary.
        all.retain(|it| {
            !it.is_endless()
                || it.departures() == 1 + usize::from(it.forms.get(&0) == Some(&Encoding::PlusOne))
        });
        all
    }

    fn outputs(&self, inputs: &[Vec<Literal>]) -> Vec<Output> {
        let mut outputs = Vec::new();
        match self.dialect {
            _ if self.has_both_truths => {
                outputs.extend(
                    self.dialect
                        .is_none()
                        .then_some([Output::Status, Output::ExitCode])
                        .into_iter()
                        .flatten(),
                );
                return [outputs, vec![Output::Swapped]].concat();
            }
            Some(dialect) => {
                let places = inputs.len().min(2 * MOST_REORDERED) + usize::from(dialect == Dialect::C);
                outputs.extend((0..places).map(Output::InPlace));
            }
            None => {}
        }
        let Some(values) = &self.outputs else { return outputs };
        if values.iter().all(|value| matches!(value, Literal::Number(number) if number.is_integer())) {
            outputs.push(Output::Digits);
        }
        if values.iter().any(|value| Encoding::PlusOne.apply(value) != *value) {
            outputs.extend([Output::PlusOne, Output::MinusOne]);
        }
        if let [indices] = inputs {
            let counts = Vec::from_iter(indices.iter().map(|index| count(std::slice::from_ref(index))));
            let length =
                |value: &Literal| Some(if let Literal::List(items) = value { items.len() } else { 1 });
            if values.iter().map(length).eq(counts.iter().copied())
                && values.iter().any(|value| length(value) > Some(1))
            {
                outputs.extend([Output::NthTerm, Output::EndlessList]);
            } else if !counts.contains(&None) {
                outputs.extend([Output::FirstTerms, Output::Endless]);
            }
        }
        outputs
    }
}

/// The value of an expected output. Several make a list.
fn list_or_literal(text: &str) -> Option<Literal> {
    let items =
        || literal::parse_all(text).ok().map(|items| items.into_iter().map(|item| item.value).collect());
    literal::parse(text).ok().or_else(|| items().map(Literal::List))
}

/// Adds each convention again with each of some further departures.
fn vary<T: Clone>(all: &mut Vec<Convention>, options: &[T], set: impl Fn(&mut Convention, T)) {
    for at in 0..all.len() {
        for option in options {
            if all[at].departures() < MOST_DEPARTURES {
                let mut convention = all[at].clone();
                set(&mut convention, option.clone());
                all.push(convention);
            }
        }
    }
}

/// The other orders of some inputs. Of many there is only the reverse.
fn orders(count: usize) -> Vec<Vec<usize>> {
    if count > MOST_REORDERED {
        return vec![(0..count).rev().collect()];
    }
    let inserted = |order: &Vec<usize>, at: usize| [&order[..at], &[order.len()], &order[at..]].concat();
    let longer = |orders: Vec<Vec<usize>>, length| {
        Vec::from_iter(orders.iter().flat_map(|order| (0..=length).rev().map(move |at| inserted(order, at))))
    };
    (0..count).fold(vec![Vec::new()], longer).split_off(1)
}

struct Search<'a> {
    program: &'a mut Program,
    /// Those that have failed lately come first.
    tests: Vec<&'a Test>,
    grader: &'a dyn Grader,
    stop: &'a Stop,
    block: &'a Block,
    /// The input conventions under which the answer has exceeded a limit.
    stalled: Vec<Convention>,
}

impl Search<'_> {
    /// Leaves the program with the best allowed convention.
    fn best(&mut self, facts: &Facts, allowed: &[Freedom]) -> Result<Option<Hint>, Error> {
        let mut seen = HashSet::new();
        let mut candidates = facts.candidates();
        // Many conventions give a program the same text.
        candidates.retain(|convention| facts.dialect.is_some() || seen.insert(self.effect(convention)));
        let (usual, others): (Vec<_>, Vec<_>) = candidates
            .into_iter()
            .partition(|it| it.freedoms().iter().all(|freedom| allowed.contains(freedom)));
        let most = if facts.dialect.is_some() { FUNCTION_CANDIDATES } else { PROGRAM_CANDIDATES };

        let plain = Convention::default();
        let usual_bound = MOST_FAILURES.min(self.tests.len().div_ceil(2));
        let failures = self.failures(&plain, usual_bound)?;
        // An answer that is only slow must not be blamed under another convention.
        let (mut best, mut bound) =
            (plain, failures.unwrap_or(if self.stalled.is_empty() { usual_bound } else { 1 }));
        for convention in usual.into_iter().skip(1).take(most) {
            if let Some(failures) = self.failures(&convention, bound)? {
                (best, bound) = (convention, failures);
            }
        }
        let mut hint = None;
        self.stalled.truncate(1);
        for convention in others.into_iter().take(if bound > 0 { most } else { 0 }) {
            // On very few tests some convention fits by chance.
            if convention.departures() < self.tests.len() && self.failures(&convention, 1)?.is_some() {
                hint = Some(Hint::OtherConvention(convention));
                break;
            }
        }
        (self.program.adapter.convention, self.program.habits) = (best, Habits::default());
        Ok(hint)
    }

    /// Whether the program's convention does the question's work, so that giving an input back would pass. Where the
    /// task is to list a number's digits, an answer may not take it as a list of digits.
    fn is_loophole(&self) -> Result<bool, Error> {
        let comparison = self.block.fit(literal::Comparison::default());
        let mut echoes = Vec::from_iter(0..=2 * MOST_REORDERED);
        for (test, Test { literals, .. }) in
            self.tests.iter().filter_map(|&it| Some((&self.block.tests()[it.index?], it)))
        {
            let outputs = self.program.adapter.echoes(&literals.clone().unwrap_or_default())?;
            let is_right = |output: &Literal| {
                test.expected().outputs().iter().any(|it| comparison.accepts_value(it, output))
            };
            echoes.retain(|&index| outputs.get(index).is_some_and(is_right));
            if echoes.is_empty() {
                break;
            }
        }
        Ok(!echoes.is_empty())
    }

    /// What a convention does to a program on the first tests.
    fn effect(&mut self, convention: &Convention) -> (Vec<Option<u64>>, bool, Option<Output>) {
        self.program.adapter.convention = convention.clone();
        let Program { adapter, syntax, .. } = &*self.program;
        let key = |test: &&Test| adapter.text(self.program.input(test), *syntax).ok().map(|text| text.key());
        let sequence = convention.forms.get(&0).filter(|_| convention.is_endless()).map(|&form| form as u64);
        let keys = self.tests.iter().take(20).map(key).chain([sequence]).collect();
        (keys, adapter.uses_arguments(), convention.output)
    }

    /// How many tests fail under a convention, if that is fewer than the bound.
    fn failures(&mut self, convention: &Convention, bound: usize) -> Result<Option<usize>, Error> {
        let input =
            Convention { output: convention.output.filter(|it| it.is_endless()), ..convention.clone() };
        (self.program.adapter.convention, self.program.habits) = (convention.clone(), Habits::default());
        if bound == 0
            || self.stalled.len() >= MOST_WAITS
            || self.stalled.contains(&input)
            || convention.departures() > 0 && self.is_loophole()?
        {
            return Ok(None);
        }
        let (program, mut failures) = (&*self.program, 0);
        for at in 0..self.tests.len() {
            let test = self.tests[at];
            let is_promising = at > failures && convention.departures() > 0;
            let wall = if is_promising { program.limits.wall } else { program.limits.wall.min(TRIAL_TIME) };
            let call =
                Call { limits: Limits { wall, ..program.limits }, ..program.call_for(test, self.stop) };
            match self.grader.attempt(test, program, &call) {
                Ok((run, None)) if run.end.has_answer(self.grader.status_matters()) => continue,
                Ok((run, _))
                    if !run.end.is_exit()
                        && !matches!(run.end, End::OutputLimit(_) if convention.is_endless()) =>
                {
                    self.stalled.push(input);
                    return Ok(None);
                }
                // A checker may refuse to read an output of another form.
                Ok(_) | Err(Error::Problem(_)) => failures += 1,
                Err(error) => return Err(error),
            }
            self.tests[..=at].rotate_right(1);
            if failures == bound {
                return Ok(None);
            }
        }
        Ok(Some(failures))
    }
}
