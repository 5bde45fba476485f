//! Compares outputs by value, as the tests of a code-golf question mean them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use niblick_base::{Call, Data, End, Error, Execution, Reply, Stop, Verdict, clip};
use niblick_formats::Test;
use niblick_formats::block::{Block, Expected, truth_word};
use niblick_formats::literal::{self, Literal};

use crate::program::value;
use crate::{Comparison, Dialect, Fault, Grader, Hint, Program, Report, listed};

/// The grader for a block's own tests, and for new inputs like them.
pub struct Literals {
    block: Arc<Block>,
    comparison: literal::Comparison,
    /// For decimals that a reference gives, whose last places mean nothing.
    approximate: literal::Comparison,
    /// Whether only the truth of an output counts.
    decides: bool,
    ignores_case: bool,
}

impl Literals {
    /// The grader for a block, as the user wants outputs compared.
    pub fn new(block: Arc<Block>, wanted: Comparison) -> Self {
        let usual = literal::Comparison::default();
        let (comparison, tolerance) = match wanted {
            Comparison::Exact => (usual.exact(true), None),
            Comparison::Loose { tolerance, unordered, .. } => {
                (usual.tolerance(tolerance).unordered(unordered), tolerance.or(Some(last_place(&block))))
            }
        };
        let comparison = block.fit(comparison);
        let has_truth = block.tests().iter().all(|test| matches!(test.expected(), Expected::Truth(_)));
        let decides = has_truth || wanted != Comparison::Exact && block.is_decision();
        let ignores_case = matches!(wanted, Comparison::Loose { ignore_case: true, .. });
        Self { approximate: comparison.tolerance(tolerance), block, comparison, decides, ignores_case }
    }

    /// What a test expects, and how that is compared.
    fn wanted(&self, test: &Test, expected: &Data) -> Result<(Expected, literal::Comparison), Error> {
        let (expected, comparison) = match test.index {
            Some(index) => (self.block.tests()[index].expected().clone(), self.comparison),
            None => {
                let text = expected.text()?;
                let comparison = if text.contains('.') { self.approximate } else { self.comparison };
                (Expected::Outputs(vec![text]), comparison)
            }
        };
        Ok((self.truth(&expected).map_or(expected, Expected::Truth), comparison))
    }

    fn truth(&self, expected: &Expected) -> Option<bool> {
        listed::truth(&self.block, expected).filter(|_| self.decides)
    }

    fn check_output(
        &self,
        expected: &Expected,
        comparison: literal::Comparison,
        program: &Program,
        run: &Execution,
    ) -> Result<Option<Fault>, Error> {
        let note_spelling = |text: &str| {
            let is_spelled = |output: &String| comparison.exact(true).accepts(output, text);
            if !program.habits.respells.load(Relaxed) && !expected.outputs().iter().any(is_spelled) {
                program.habits.respells.store(true, Relaxed);
            }
        };
        // A function's value is its output, or else what it prints.
        let returned = run.reply.as_ref().map(|reply| (reply, value(reply)));
        if let Some((reply, value)) = &returned {
            let value = value.as_ref().unwrap_or(&Literal::Null);
            if expected
                .outputs()
                .iter()
                .any(|output| accepts_value(comparison, output, value, reply, program))
            {
                if let Literal::String(text) = value {
                    note_spelling(text);
                }
                return Ok(None);
            }
        }
        let printed = printed(run)?;
        let has_printed = !printed.trim().is_empty();
        let may_count = has_printed || returned.as_ref().is_none_or(|(_, value)| value.is_none());
        if may_count && expected.outputs().iter().any(|output| comparison.accepts(output, &printed)) {
            note_spelling(&printed);
            program.habits.prints.fetch_or(has_printed, Relaxed);
            return Ok(None);
        }
        Ok(Some(match returned {
            // Its value is what counts, unless it is known to answer by printing.
            Some((_, Some(value))) if value != Literal::Null && !(has_printed && prints(program, &value)) => {
                mismatch("returned", &value.to_string(), expected)
            }
            Some(_) if !has_printed => mismatch("returned", "nothing", expected),
            _ => mismatch("printed", printed.trim_end(), expected),
        }))
    }

    /// The truth of a run's output. A program prints 1 or 0, true or false, or any two outputs that it keeps to.
    fn decision(&self, program: &Program, run: &Execution, stop: &Stop) -> Result<Decision, Error> {
        let printed = printed(run)?;
        let printed = printed.trim();
        // The return value of `print` is not an answer.
        if let Some(reply) = &run.reply
            && (printed.is_empty() || matches!(value(reply), Some(Literal::Bool(_))))
        {
            let value = value(reply).filter(|value| *value != Literal::Null);
            // The tests' own words mean what they say, although both are truthy strings.
            let is_word = |text: &String| {
                self.block.tests().iter().any(|test| test.expected().example().eq_ignore_ascii_case(text))
            };
            let word = if let Some(Literal::String(text)) = &value
                && is_word(text)
            {
                self.block.truth(text)
            } else {
                None
            };
            return Ok(Decision::Returned(word.unwrap_or(reply.is_truthy), value));
        }
        let digit = ["0", "1"].iter().position(|digit| *digit == printed).map(|digit| digit == 1);
        Ok(
            match digit.or_else(|| self.block.truth(printed)).or_else(|| truth_word(&printed.to_lowercase()))
            {
                Some(truth) => Decision::Printed(truth, printed.into()),
                None => Decision::Own(printed.into(), self.own_words(program, stop)?.clone()),
            },
        )
    }

    /// What a program prints for the first falsy test and for the first truthy one.
    fn own_words<'a>(&self, program: &'a Program, stop: &Stop) -> Result<&'a [Option<String>; 2], Error> {
        if let Some(known) = program.habits.decisions.get() {
            return Ok(known);
        }
        let printed = |truth| -> Result<Option<String>, Error> {
            let index = self.block.tests().iter().position(|test| self.truth(test.expected()) == Some(truth));
            let Some(test) = index.map(|index| listed::test(&self.block, index)) else { return Ok(None) };
            let run = program.run(&Call { cold: true, ..program.call_for(&test, stop) })?;
            Ok(Some(run.stdout.text()?.trim().to_owned()).filter(|_| run.end.has_answer(false)))
        };
        let words = [printed(false)?, printed(true)?];
        Ok(program.habits.decisions.get_or_init(|| words))
    }
}

/// An output of which only the truth counts.
enum Decision {
    /// A function's value, if it has one.
    Returned(bool, Option<Literal>),
    /// A usual word for true or false.
    Printed(bool, String),
    /// Some other text, and what the program prints for the first falsy and the first truthy test.
    Own(String, [Option<String>; 2]),
}

impl Decision {
    fn fault(&self, truth: bool, swaps: bool) -> Option<Fault> {
        let name = listed::truth_name(truth);
        let (text, reason) = match self {
            Self::Returned(own, _) | Self::Printed(own, _) if (*own != swaps) == truth => return None,
            Self::Returned(_, value) => {
                let shown = value.as_ref().map_or("nothing".into(), Literal::to_string);
                return Some(mismatch("returned", &shown, &Expected::Truth(truth != swaps)));
            }
            Self::Printed(_, text) => (text, format!("for a {name} input")),
            Self::Own(text, words) => match [truth, !truth].map(|truth| words[usize::from(truth)].as_ref()) {
                [_, Some(other)] if other == text => (text, "for truthy and falsy inputs alike".into()),
                [Some(own), _] if own != text => {
                    (text, format!("for this {name} input, but {} for the first", show(own)))
                }
                _ => return None,
            },
        };
        Some(if text.is_empty() {
            nothing()
        } else {
            Fault::wrong(text, format!("it printed {} {reason}", show(text)))
        })
    }
}

impl Grader for Literals {
    fn check(
        &self,
        test: &Test,
        expected: &Data,
        program: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        let has_failed = run.end != End::Success;
        let fault = match self.wanted(test, expected)? {
            _ if has_failed && run.reply.as_ref().is_some_and(|reply| reply.printed.is_empty()) => {
                Some(nothing())
            }
            (Expected::Truth(truth), _) => {
                self.decision(program, run, stop)?.fault(truth, program.convention().swaps())
            }
            (expected, comparison) => match self.check_output(&expected, comparison, program, run)? {
                Some(fault) if self.ignores_case => {
                    let (expected, run) = in_lower_case(&expected, run)?;
                    self.check_output(&expected, comparison, program, &run)?.and(Some(fault))
                }
                fault => fault,
            },
        };
        // Golfed code often ends by an error, which is the cause only where the output is wrong.
        Ok(fault.map(|fault| match fault {
            Fault::Wrong { reason, .. } if has_failed => Fault::Unreadable(reason),
            fault => fault,
        }))
    }

    fn status_matters(&self) -> bool {
        false
    }

    fn attempt(
        &self,
        test: &Test,
        program: &Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        let mut run = program.run(call)?;
        let expected = test.expected.as_ref().filter(|_| run.end.has_answer(false));
        let fault =
            expected.map(|expected| self.check(test, expected, program, &run, call.stop)).transpose()?;
        // What a function prints beside its value is only a log.
        if let Some(value) = run.reply.as_ref().and_then(value).filter(|value| {
            !printed(&run).is_ok_and(|it| it.is_empty()) && !self.decides && !prints(program, value)
        }) {
            run.stdout = value.unquoted().into_owned().into();
        }
        Ok((run, fault.flatten()))
    }

    fn expectation(
        &self,
        test: &Test,
        reference: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Data>, Error> {
        if self.decides {
            let decision = self.decision(reference, run, stop)?;
            let [is_false, is_true] =
                [false, true].map(|truth| decision.fault(truth, reference.convention().swaps()).is_none());
            let mut all = self.block.tests().iter().map(|test| test.expected());
            let word = all
                .find(|it| self.truth(it) == Some(is_true))
                .map_or_else(|| is_true.to_string(), Expected::example);
            return Ok((is_false != is_true).then(|| word.into()));
        }
        let printed = printed(run)?;
        let returned = run.reply.as_ref().and_then(value).filter(|value| *value != Literal::Null);
        let expected: Data =
            match returned.filter(|value| printed.trim().is_empty() || !prints(reference, value)) {
                Some(text @ Literal::String(_)) if quotes(&self.block) => text.to_string().into(),
                Some(value) => value.unquoted().into_owned().into(),
                // A reference that gives nothing back has met an input that it was not written for.
                None if printed.is_empty() => return Ok(None),
                None => printed.into(),
            };
        Ok(self.check(test, &expected, reference, run, stop)?.is_none().then_some(expected))
    }

    fn annotate(&self, answer: &Program, report: &mut Report) {
        let Some(failure) = report.first_failure() else {
            match answer.habits.decisions.get() {
                _ if report.verdict() != Verdict::Pass => {}
                Some([Some(falsy), Some(truthy)]) => {
                    report.add_note(format!(
                        "It prints {} for truthy inputs and {} for falsy ones.",
                        show(truthy),
                        show(falsy)
                    ));
                }
                _ if answer.habits.respells.load(Relaxed) => report.set_hint(Hint::OtherSpelling),
                _ => {}
            }
            return;
        };
        let accepts =
            |comparison: literal::Comparison| comparison.accepts(failure.expected().trim(), failure.actual());
        if accepts(self.comparison.unordered(true)) && !accepts(self.comparison) {
            report.set_hint(Hint::OtherOrder);
        } else if !accepts(self.comparison) {
            let [expected, actual] =
                [failure.expected().trim(), failure.actual()].map(str::to_ascii_lowercase);
            if self.comparison.accepts(&expected, &actual) {
                report.set_hint(Hint::OtherCase);
            }
        }
    }
}

fn in_lower_case(expected: &Expected, run: &Execution) -> Result<(Expected, Execution), Error> {
    let outputs = expected.outputs().iter().map(|output| output.to_ascii_lowercase()).collect();
    let mut run = Execution { stdout: run.stdout.bytes()?.to_ascii_lowercase().into(), ..run.clone() };
    if let Some(reply) = &mut run.reply {
        reply.value.iter_mut().chain([&mut reply.printed]).for_each(|text| text.make_ascii_lowercase());
    }
    Ok((Expected::Outputs(outputs), run))
}

fn printed(run: &Execution) -> Result<String, Error> {
    Ok(run.reply.as_ref().map_or_else(|| run.stdout.text(), |reply| Ok(reply.printed.clone()))?)
}

/// Whether a function's answer is what it printed, and not this return value. Perl's `print` returns 1, and a list of
/// calls to Python's `print` is a list of `None`.
fn prints(program: &Program, value: &Literal) -> bool {
    fn is_nothing(value: &Literal) -> bool {
        matches!(value, Literal::Null)
            || matches!(value, Literal::List(items) if items.iter().all(is_nothing))
    }
    program.habits.prints.load(Relaxed) || is_nothing(value)
}

fn accepts_value(
    comparison: literal::Comparison,
    expected: &str,
    value: &Literal,
    reply: &Reply,
    program: &Program,
) -> bool {
    let accepts = |value: &Literal| comparison.accepts_value(expected, value);
    let Some(function) = program.function.as_ref().filter(|it| it.dialect == Dialect::Perl) else {
        return accepts(value);
    };
    // Perl has no booleans, does not tell 1 from "1", and returns a list of one as its item.
    let list = Literal::List(vec![value.clone()]);
    [value, &list].into_iter().any(|value| accepts(value) || accepts(&with_strings(value)))
        || function.signature.decides && accepts(&Literal::Bool(reply.is_truthy))
}

fn with_strings(value: &Literal) -> Literal {
    match value {
        Literal::List(items) => Literal::List(items.iter().map(with_strings).collect()),
        value => Literal::String(value.unquoted().into()),
    }
}

/// One unit of the last decimal place that the block's outputs print.
fn last_place(block: &Block) -> f64 {
    let outputs = block.tests().iter().flat_map(|test| test.expected().outputs());
    let decimals = outputs.flat_map(|output| output.split('.').skip(1));
    let places = decimals.map(|after| after.bytes().take_while(u8::is_ascii_digit).count()).max();
    0.1f64.powi(places.filter(|&places| places >= 2).map_or(9, |places| places.min(9) as i32))
}

/// Whether the block's outputs are strings in quotes, whose every character counts.
fn quotes(block: &Block) -> bool {
    let first = block.tests().first().and_then(|test| test.expected().outputs().first());
    matches!(first.map(|output| literal::parse(output)), Some(Ok(Literal::String(_))))
}

fn nothing() -> Fault {
    Fault::Unreadable("it printed nothing".into())
}

/// The most characters of an output that a reason quotes.
const QUOTED: usize = 40;

/// A text for a sentence. One whose spaces or backticks would be lost there is written as a literal.
fn show(text: &str) -> String {
    let text = clip(text.trim_end(), QUOTED);
    if ["", "nothing"].contains(&&*text) {
        "nothing".into()
    } else if text.contains('`') || text.contains("  ") || text.starts_with(' ') {
        let literal = if text.starts_with('"') { text } else { Literal::String(text).to_string() };
        literal.replace(' ', "␣")
    } else {
        format!("`{text}`")
    }
}

fn mismatch(verb: &str, actual: &str, expected: &Expected) -> Fault {
    // Long texts are quoted from a little before their first difference.
    let shared =
        |other: &String| actual.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    let skipped = expected
        .outputs()
        .iter()
        .map(shared)
        .min()
        .filter(|&shared| shared + 5 > QUOTED)
        .map(|it| it - QUOTED / 2);
    let show = |text: &str| match skipped {
        Some(skipped) => show(&String::from_iter(['…'].into_iter().chain(text.chars().skip(skipped)))),
        None => show(text),
    };
    let wanted = match expected {
        Expected::Truth(truth) => format!("something {}", listed::truth_name(*truth)),
        _ => expected.outputs().iter().map(|output| show(output)).collect::<Vec<_>>().join(" or "),
    };
    if actual.is_empty() {
        nothing()
    } else {
        Fault::wrong(actual, format!("it {verb} {} in place of {wanted}", show(actual)))
    }
}
