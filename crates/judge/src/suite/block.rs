//! A block of tests as a problem: every test runs, and outputs are compared by value.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use niblick_referee::block::{self, Block, Expected, Remedy};
use niblick_referee::literal::{self, Comparison, Literal};
use niblick_referee::{
    Call, Data, End, Error, Execution, Fault, Policy, Problem, Program, Search, Stop, Test, clip,
};

use crate::dialect::Dialect;
use crate::judging::{Checker, Convention, Function, Host, Passing, Process, Reply, Style, parts};
use crate::{Answer, Case, Report, Verdict};

/// The most characters of an output that a report keeps.
const OUTPUT_KEPT: usize = 64 << 10;

const BY_VALUE: &str =
    "Some outputs have the right value in another spelling. If the spelling counts, give --exact.";

const OTHER_ORDER: &str = "The items are right, in another order. If any order will do, give --unordered.";

const MAP_INPUTS: &str = "The inputs are dictionaries, which a function gets as text. To pass them as values, call \
    it from a --footer that reads them.";

pub(super) fn read(path: &Path, text: String, options: &block::Options) -> Result<Block, crate::Error> {
    Block::read(&text, options).map_err(|refusal| crate::Error::BadText {
        name: path.display().to_string(),
        error: refusal.error().clone(),
        hint: match refusal.remedy() {
            Some(Remedy::Separator) => {
                Some("--separator TEXT names what stands between an input and its output.")
            }
            Some(Remedy::Text) => Some("--text takes every input as bare text."),
            _ => None,
        },
        text,
    })
}

pub(crate) fn case(test: &block::Test) -> Case {
    Case { input: test.input().into(), expected: test.expected().example() }
}

/// How a block was read, in a sentence.
pub(super) fn reading(block: &Block) -> String {
    const LISTED: usize = 8;
    let skipped = block.skipped();
    let mut lines: Vec<_> = skipped.iter().take(LISTED).map(usize::to_string).collect();
    lines.extend((skipped.len() > LISTED).then(|| "…".into()));
    let skipped = match skipped.len() {
        0 => String::new(),
        1 => format!(" Skipped 1 line ({}).", lines[0]),
        count => format!(" Skipped {count} lines ({}).", lines.join(", ")),
    };
    format!("Tests read: {}.{skipped}", block.notes().join("; "))
}

/// How a block's inputs are passed to a function.
pub(crate) fn convention(block: &Block) -> Convention {
    let tests = block.tests();
    let all_alike =
        |count: &dyn Fn(&block::Test) -> usize| tests.iter().all(|test| count(test) == count(&tests[0]));
    let input = if !all_alike(&|test| test.arguments().len()) {
        Passing::Varying
    } else if all_alike(&|test| parts(test.arguments()).len()) {
        Passing::Divisible
    } else {
        Passing::Literals
    };
    let is_boolean = |output: &String| matches!(literal::parse(output), Ok(Literal::Bool(_)));
    let decides = tests.iter().all(|test| test.expected().outputs().iter().all(is_boolean));
    Convention { input, decides, ..Convention::default() }
}

/// What an answer is given for a test: a function its arguments as literals, and a program its standard input.
pub(crate) fn input(test: &block::Test, answer: &Process) -> Data {
    if answer.function.is_none() {
        return test.input().to_owned().into();
    }
    (test.arguments().iter().map(Literal::to_string).collect::<Vec<_>>().join(", ") + "\n").into()
}

/// When an output is one that a block expects, by the user's options.
pub(crate) fn comparison(block: &Block, host: &Host) -> Comparison {
    let options = host.options;
    block.fit(
        Comparison::default().exact(options.exact).tolerance(options.tolerance).unordered(options.unordered),
    )
}

pub(super) fn judge(block: &Block, answer: &Answer, host: &mut Host) -> Result<Report, crate::Error> {
    let mut program = host.build_answer(answer, Style::Golf)?;
    program.call_by(convention(block));
    let problem = Tests {
        block,
        answer: &program,
        comparison: comparison(block, host),
        checker: host.options.checker.is_some().then(|| Checker::new(host)).transpose()?,
        spellings: Mutex::default(),
        is_respelled: AtomicBool::default(),
    };
    let mut report = Report::new(&problem, &host.judge(&problem, &program)?, host.options.seed, OUTPUT_KEPT)?;
    report.skipped = Some(block.skipped().len());
    report.notes.push(reading(block));
    if report.verdict == Verdict::Pass {
        report.notes.extend(problem.leniency());
    }
    let report = report.of_function(program.function.is_some());
    Ok(Report { hint: problem.hint(&report).map(String::from).or(report.hint.clone()), ..report })
}

struct Tests<'a> {
    block: &'a Block,
    answer: &'a Process,
    comparison: Comparison,
    checker: Option<Checker>,
    /// What the answer prints for the first falsy test and for the first truthy one, once that is needed.
    spellings: Mutex<Option<[Option<String>; 2]>>,
    /// Whether some text was accepted only for its value.
    is_respelled: AtomicBool,
}

impl<'a> Problem for Tests<'a> {
    type Case = &'a block::Test;

    fn policy(&self) -> Policy {
        Policy { search: Search::EveryCase, shrinks: false, status_matters: false, random: false }
    }

    fn cases(&self) -> impl Iterator<Item = Self::Case> {
        self.block.tests().iter()
    }

    fn input(&self, test: &Self::Case) -> Data {
        input(test, self.answer)
    }

    fn name(&self, test: &Self::Case) -> Option<String> {
        Some(format!("line {}", test.line()))
    }

    fn expected(&self, test: &Self::Case, _: &Data, _: &Stop) -> Result<Option<Data>, Error> {
        let text = match test.expected() {
            Expected::Truth(truth) if self.checker.is_none() => truth_name(*truth).into(),
            expected => expected.example() + "\n",
        };
        Ok(Some(text.into()))
    }

    fn check(&self, test: &Test<Self::Case>, output: &Data, stop: &Stop) -> Result<Option<Fault>, Error> {
        if let Some(checker) = &self.checker {
            return checker.check(&test.case.input().to_owned().into(), &test.expected, output, stop);
        }
        let printed = output.text()?;
        match test.case.expected() {
            Expected::Truth(truth) => self.check_decision(*truth, printed.trim(), stop),
            expected if expected.outputs().iter().any(|it| self.comparison.accepts(it, &printed)) => {
                self.note_spelling(expected, &printed);
                Ok(None)
            }
            expected => Ok(Some(mismatch("printed", printed.trim_end(), expected))),
        }
    }

    fn attempt(
        &self,
        test: &Test<Self::Case>,
        answer: &dyn Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        let run = answer.run(call)?;
        let fault = match Function::reply(&run) {
            _ if !run.end.has_answer(false) => None,
            Some(reply) if run.end != End::Success && reply.printed.is_empty() => Some(nothing()),
            Some(reply) if self.checker.is_none() => self.check_reply(test, &reply, call.stop)?,
            _ => self.check(test, &run.stdout, call.stop)?,
        };
        // Golfed code often ends by an error, which is the cause only where the output is wrong.
        let fault = fault.map(|fault| match fault {
            Fault::Wrong { reason, .. } if run.end != End::Success => Fault::Unreadable(reason),
            fault => fault,
        });
        Ok((run, fault))
    }
}

impl Tests<'_> {
    fn note_spelling(&self, expected: &Expected, text: &str) {
        let is_spelled = |output: &String| self.comparison.exact(true).accepts(output, text);
        if !self.is_respelled.load(Relaxed) && !expected.outputs().iter().any(is_spelled) {
            self.is_respelled.store(true, Relaxed);
        }
    }

    /// What a pass has taken on trust.
    fn leniency(&self) -> Option<String> {
        match &*self.spellings.lock().unwrap_or_else(PoisonError::into_inner) {
            Some([Some(falsy), Some(truthy)]) => Some(format!(
                "It prints {} for truthy inputs and {} for falsy ones.",
                show(truthy),
                show(falsy)
            )),
            _ => self.is_respelled.load(Relaxed).then(|| BY_VALUE.into()),
        }
    }

    /// What to try, where the fault may lie in how the tests were read.
    fn hint(&self, report: &Report) -> Option<&'static str> {
        let failure = report.first_failure().filter(|_| self.checker.is_none())?;
        if self.answer.function.is_some() && self.cases().any(|test| test.arguments().iter().any(is_map)) {
            return Some(MAP_INPUTS);
        }
        let accepts =
            |comparison: Comparison| comparison.accepts(failure.expected().trim(), failure.actual());
        (accepts(self.comparison.unordered(true)) && !accepts(self.comparison)).then_some(OTHER_ORDER)
    }

    /// A function's value is its output, or else what it prints.
    fn check_reply(
        &self,
        test: &Test<&block::Test>,
        reply: &Reply,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        let expected = test.case.expected();
        let has_printed = !reply.printed.trim().is_empty();
        let value = reply.value.as_ref().unwrap_or(&Literal::Null);
        let is_right = match expected {
            // What `print` returns says nothing.
            Expected::Truth(_) if has_printed && !matches!(value, Literal::Bool(_)) => false,
            Expected::Truth(truth) => reply.is_truthy == *truth,
            _ => expected.outputs().iter().any(|output| self.accepts_value(output, value, reply.is_truthy)),
        };
        if is_right {
            if let (Literal::String(text), false) = (value, matches!(expected, Expected::Truth(_))) {
                self.note_spelling(expected, text);
            }
            return Ok(None);
        }
        let shown = if matches!(value, Literal::Null) { "nothing".into() } else { value.to_string() };
        if has_printed || reply.value.is_none() && !matches!(expected, Expected::Truth(_)) {
            let fault = self.check(test, &reply.printed.clone().into(), stop)?;
            if fault.is_none() || has_printed {
                return Ok(fault);
            }
        }
        Ok(Some(mismatch("returned", &shown, expected)))
    }

    fn accepts_value(&self, expected: &str, value: &Literal, is_truthy: bool) -> bool {
        let accepts = |value: &Literal| self.comparison.accepts_value(expected, value);
        let Some(function) = self.answer.function.as_ref().filter(|it| it.dialect == Dialect::Perl) else {
            return accepts(value);
        };
        // Perl has no booleans, does not tell 1 from "1", and returns a list of one as its item.
        let list = Literal::List(vec![value.clone()]);
        [value, &list].into_iter().any(|value| accepts(value) || accepts(&with_strings(value)))
            || function.convention.decides && accepts(&Literal::Bool(is_truthy))
    }

    /// A program prints 1 or 0, true or false, or any two outputs that it keeps to.
    fn check_decision(&self, truth: bool, printed: &str, stop: &Stop) -> Result<Option<Fault>, Error> {
        let name = truth_name(truth);
        let shown = show(printed);
        let reason = match &*printed.to_lowercase() {
            word @ ("1" | "true" | "truthy" | "0" | "false" | "falsy" | "falsey") => {
                if (word.starts_with(['1', 't'])) == truth {
                    return Ok(None);
                }
                format!("it printed {shown} for a {name} input")
            }
            _ => {
                let spellings = self.spellings(stop)?;
                match [truth, !truth].map(|truth| spellings[usize::from(truth)].as_deref()) {
                    [_, Some(other)] if other == printed => {
                        format!("it printed {shown} for truthy and falsy inputs alike")
                    }
                    [Some(own), _] if own != printed => {
                        format!("it printed {shown} for this {name} input, but {} for the first", show(own))
                    }
                    _ => return Ok(None),
                }
            }
        };
        Ok(Some(if printed.is_empty() {
            nothing()
        } else {
            Fault::Wrong { meaning: printed.into(), reason }
        }))
    }

    fn spellings(&self, stop: &Stop) -> Result<[Option<String>; 2], Error> {
        let mut known = self.spellings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(spellings) = &*known {
            return Ok(spellings.clone());
        }
        let printed = |truth| -> Result<Option<String>, Error> {
            let Some(test) = self.cases().find(|test| *test.expected() == Expected::Truth(truth)) else {
                return Ok(None);
            };
            let run = self.answer.run(&Call { cold: true, ..Call::new(&self.input(&test), stop) })?;
            Ok(Some(run.stdout.text()?.trim().to_owned()).filter(|_| run.end.has_answer(false)))
        };
        Ok(known.insert([printed(false)?, printed(true)?]).clone())
    }
}

/// Whether an argument is the text of a dictionary, or of a list of them.
fn is_map(argument: &Literal) -> bool {
    let Literal::String(text) = argument else { return false };
    text.starts_with(['{', '[']) && literal::parse_maps(text).is_some()
}

fn with_strings(value: &Literal) -> Literal {
    match value {
        Literal::List(items) => Literal::List(items.iter().map(with_strings).collect()),
        value => Literal::String(value.unquoted().into()),
    }
}

fn truth_name(truth: bool) -> &'static str {
    if truth { "truthy" } else { "falsy" }
}

fn nothing() -> Fault {
    Fault::Unreadable("it printed nothing".into())
}

fn show(text: &str) -> String {
    if ["", "nothing"].contains(&text) { "nothing".into() } else { format!("`{}`", clip(text, 40)) }
}

fn mismatch(verb: &str, actual: &str, expected: &Expected) -> Fault {
    let wanted = match expected {
        Expected::Truth(truth) => format!("something {}", truth_name(*truth)),
        _ => expected.outputs().iter().map(|output| show(output)).collect::<Vec<_>>().join(" or "),
    };
    if actual.is_empty() {
        return nothing();
    }
    Fault::Wrong {
        meaning: actual.into(),
        reason: format!("it {verb} {} in place of {wanted}", show(actual)),
    }
}
