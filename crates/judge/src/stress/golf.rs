//! Stress from a block of tests, where inputs are literals and outputs are compared by value.

use niblick_referee::block::{Block, Test};
use niblick_referee::literal::{self, Comparison, Literal};
use niblick_referee::{Call, Data, End, Error, Execution, Fault, Program, Stop, clip};

use super::arguments::{Form, Spelling, written};
use super::case::{Case, Provenance};
use super::contestant::Contestant;
use crate::dialect::Dialect;
use crate::judging::{Checker, Function, Host, Process};
use crate::suite::block;

/// A function or a program that is judged as on a block of tests.
pub(super) struct Golfer<'a> {
    process: Process,
    block: &'a Block,
    form: Form,
    spelling: Spelling,
    comparison: Comparison,
    /// For decimals that a reference prints, whose last places mean nothing.
    approximate: Comparison,
    checker: Option<&'a Checker>,
    /// If only an output's truth counts: what a program prints for the first falsy and the first truthy test.
    decisions: Option<[Option<String>; 2]>,
}

impl<'a> Golfer<'a> {
    pub fn new(
        mut process: Process,
        block: &'a Block,
        checker: &'a Checker,
        host: &mut Host,
    ) -> Result<Self, crate::Error> {
        let convention = block::convention(block);
        process.call_by(convention);
        let comparison = block::comparison(block, host);
        let options = host.options;
        let checker = options.checker.as_ref().map(|_| checker);
        let tolerance = options.tolerance.or((!options.exact).then(|| tolerance(block)));
        let decides = convention.decides && checker.is_none() && !options.exact;
        let mut decisions = [None, None];
        for (truth, decision) in ["false", "true"].iter().zip(&mut decisions) {
            let test = block.tests().iter().find(|test| written(test.expected()).eq_ignore_ascii_case(truth));
            if let Some(test) = test.filter(|_| decides && process.function.is_none()) {
                let input = block::input(test, &process);
                let printed =
                    host.patiently(|stop| Ok(process.run(&Call::new(&input, stop))?.stdout.text()?))?;
                *decision = Some(printed.trim().to_owned());
            }
        }
        Ok(Self {
            process,
            block,
            form: Form::of(block),
            spelling: Spelling::of(block),
            approximate: comparison.tolerance(tolerance),
            comparison,
            checker,
            decisions: decides.then_some(decisions),
        })
    }

    fn test(&self, case: &Case) -> Option<&Test> {
        if let Provenance::Sample(at) = case.provenance { self.block.tests().get(at) } else { None }
    }

    fn arguments(&self, case: &Case) -> Option<Vec<Literal>> {
        self.form.arguments(&case.text.text().ok()?)
    }

    /// What a program reads.
    fn stdin(&self, case: &Case) -> Data {
        match self.test(case) {
            Some(test) => test.input().into(),
            None => self.spelling.lines(&self.arguments(case).unwrap_or_default()).into(),
        }
    }

    /// What it returned, if it is a function, and what it printed.
    fn outcome(run: &Execution) -> Result<(Option<Literal>, String), Error> {
        Ok(match Function::reply(run) {
            Some(reply) => (reply.value.filter(|value| *value != Literal::Null), reply.printed),
            None => (None, run.stdout.text()?),
        })
    }

    fn decision(&self, run: &Execution, spellings: &[Option<String>; 2]) -> Result<Option<bool>, Error> {
        let (value, printed) = Self::outcome(run)?;
        let printed = printed.trim();
        if let Some(reply) = Function::reply(run)
            && (matches!(value, Some(Literal::Bool(_))) || printed.is_empty())
        {
            return Ok((run.end == End::Success).then_some(reply.is_truthy));
        }
        let spells = |truth: bool| spellings[usize::from(truth)].as_deref() == Some(printed);
        Ok(match &*printed.to_lowercase() {
            "1" | "true" | "truthy" => Some(true),
            "0" | "false" | "falsy" | "falsey" => Some(false),
            _ => (spells(true) != spells(false)).then(|| spells(true)),
        })
    }

    fn is_right(&self, case: &Case, expected: &str, run: &Execution) -> Result<bool, Error> {
        if let Some(spellings) = &self.decisions {
            return Ok(self.decision(run, spellings)? == Some(expected.eq_ignore_ascii_case("true")));
        }
        let (value, printed) = Self::outcome(run)?;
        let accepts = |comparison: &Comparison, expected: &str| {
            let returns = |value: &Literal| {
                // Perl returns a list of one as its item, and does not tell 1 from "1".
                comparison.accepts_value(expected, value)
                    || self.is_perl() && comparison.accepts(expected, &value.unquoted().replace('"', ""))
            };
            value.as_ref().is_some_and(returns)
                || (value.is_none() || !printed.trim().is_empty()) && comparison.accepts(expected, &printed)
        };
        Ok(match self.test(case).map(|test| test.expected().outputs()) {
            Some(outputs @ [_, ..]) => outputs.iter().any(|output| accepts(&self.comparison, output)),
            _ => accepts(if expected.contains('.') { &self.approximate } else { &self.comparison }, expected),
        })
    }

    /// Whether the block's outputs are strings in quotes, whose every character counts.
    fn block_quotes(&self) -> bool {
        let first = self.block.tests().first().map(|test| literal::parse(&written(test.expected())));
        matches!(first, Some(Ok(Literal::String(_))))
    }

    fn is_perl(&self) -> bool {
        self.process.function.as_ref().is_some_and(|function| function.dialect == Dialect::Perl)
    }
}

/// One unit of the last decimal place that the block's outputs print.
fn tolerance(block: &Block) -> f64 {
    let outputs = block.tests().iter().flat_map(|test| test.expected().outputs());
    let decimals = outputs.flat_map(|output| output.split('.').skip(1));
    let places = decimals.map(|after| after.bytes().take_while(u8::is_ascii_digit).count()).max();
    0.1f64.powi(places.filter(|&places| places >= 2).map_or(9, |places| places.min(9) as i32))
}

impl Contestant for Golfer<'_> {
    fn program(&self) -> &dyn Program {
        &self.process
    }

    fn input(&self, case: &Case) -> Data {
        if self.process.function.is_none() {
            return self.stdin(case);
        }
        let arguments: Vec<String> = self.arguments(case).iter().flatten().map(Literal::to_string).collect();
        (arguments.join(", ") + "\n").into()
    }

    fn status_matters(&self) -> bool {
        false
    }

    fn check(
        &self,
        case: &Case,
        expected: &Data,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        if let Some(checker) = self.checker {
            return checker.check(&self.stdin(case), expected, &run.stdout, stop);
        }
        let (expected, output) = (expected.text()?, run.stdout.text()?);
        if self.is_right(case, &expected, run)? {
            return Ok(None);
        }
        let show = |text: &str| {
            if text.trim().is_empty() { "nothing".into() } else { format!("`{}`", clip(text.trim(), 40)) }
        };
        let reason = format!("it gave {} in place of {}", show(&output), show(&expected));
        // Golfed code often ends by an error, which is the cause only where the output is wrong.
        Ok(Some(if run.end == End::Success {
            Fault::Wrong { meaning: output, reason }
        } else {
            Fault::Unreadable(reason)
        }))
    }

    fn expectation(&self, case: &Case, run: &Execution, stop: &Stop) -> Result<Option<Data>, Error> {
        let expected: Data = match (&self.decisions, Self::outcome(run)?) {
            (Some(spellings), _) => match self.decision(run, spellings)? {
                Some(truth) => truth.to_string().into(),
                None => return Ok(None),
            },
            // A reference that gives nothing back has met an input that it was not written for.
            (_, (None, printed)) if printed.is_empty() => return Ok(None),
            (_, (Some(text @ Literal::String(_)), _)) if self.checker.is_none() && self.block_quotes() => {
                text.to_string().into()
            }
            _ => run.stdout.clone(),
        };
        let is_sound = self.arguments(case).is_some() && self.check(case, &expected, run, stop)?.is_none();
        Ok(is_sound.then_some(expected))
    }
}
