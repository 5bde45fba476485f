//! Runs a program under a convention, and gives its output in the form of the tests.

use std::time::Duration;

use niblick_base::{Call, Data, End, Error, Execution, Limits, Reply};
use niblick_formats::literal::{self, Literal, Number, Syntax};

use super::{Convention, Encoding, Layout, Notation, Output};
use crate::program::{Request, value};
use crate::spelling::Spelling;
use crate::{Passing, Program, Signature};

/// The most terms of a sequence that are asked for.
const MOST_TERMS: usize = 10_000;

/// What a program that prints an endless sequence may take. It is then stopped, and judged by what it has printed.
const ENDLESS_TIME: Duration = Duration::from_secs(2);
const ENDLESS_BYTES: u64 = 1 << 18;

/// A convention, with what it needs to know of a block of tests. The default changes nothing.
#[derive(Clone, Default)]
pub(crate) struct Adapter {
    pub convention: Convention,
    pub passing: Passing,
    pub spelling: Spelling,
}

impl Adapter {
    /// Whether a program's input is written anew from a test's values.
    pub fn needs_values(&self) -> bool {
        let Convention { output, .. } = self.convention;
        output.is_some_and(Output::is_sequence)
            || self.convention.departures() > usize::from(output.is_some())
    }

    /// Whether a program's lines are its arguments.
    pub fn uses_arguments(&self) -> bool {
        self.convention.layout == Some(Layout::Arguments)
    }

    /// A test's values in the answer's order and forms.
    fn arguments(&self, mut values: Vec<Literal>) -> Vec<(Literal, Option<Encoding>)> {
        let Convention { spreads, order, forms, .. } = &self.convention;
        if let ([Literal::List(items)], true) = (&mut values[..], spreads) {
            values = std::mem::take(items);
        }
        let indices =
            if order.len() == values.len() { order.clone() } else { Vec::from_iter(0..values.len()) };
        let changed = |index: usize| {
            let form = forms.get(&index).copied();
            (form.map_or_else(|| values[index].clone(), |form| form.apply(&values[index])), form)
        };
        indices.into_iter().map(changed).collect()
    }

    /// Changes a request to a function. One in C gets the lengths of its lists too.
    pub fn adapt(&self, mut request: Request, has_lengths: bool) -> Request {
        if self.convention == Convention::default() && !has_lengths {
            return request;
        }
        let arguments = self.arguments(std::mem::take(&mut request.arguments));
        let wanted = self.convention.in_place();
        for (place, (value, form)) in arguments.into_iter().enumerate() {
            let lengths =
                if has_lengths && form != Some(Encoding::NoLength) { lengths(&value) } else { Vec::new() };
            let (before, after) = if form == Some(Encoding::LengthFirst) {
                (lengths, Vec::new())
            } else {
                (Vec::new(), lengths)
            };
            request.arguments.extend(before);
            request.in_place =
                request.in_place.or((wanted == Some(place)).then_some(request.arguments.len()));
            request.arguments.extend([value].into_iter().chain(after));
        }
        request.in_place = request.in_place.or(wanted.map(|_| request.arguments.len()));
        if self.needs_values() {
            request.parts = match &request.arguments[..] {
                [Literal::List(items)] if request.varies => items.clone(),
                _ => Vec::new(),
            };
        }
        if self.convention.is_endless() {
            request.take = Some(count(&std::mem::take(&mut request.arguments)).unwrap_or(1));
        }
        request
    }

    fn values(&self, input: &Data) -> Result<Vec<Literal>, Error> {
        Ok(Signature { input: self.passing, ..Signature::default() }.request(&input.text()?).arguments)
    }

    /// What a program reads for a test.
    pub fn text(&self, input: &Data, syntax: Syntax) -> Result<Data, Error> {
        let Convention { notation, layout, .. } = self.convention;
        if !self.needs_values() {
            return Ok(input.clone());
        } else if self.convention.is_endless() {
            return Ok(Data::default());
        }
        let write = |(value, _): &(Literal, _)| match (value, notation) {
            (_, Some(Notation::Quoted)) => syntax.write(value),
            (Literal::String(text), _) => text.clone(),
            (_, Some(Notation::Literals)) => syntax.write(value),
            (_, Some(Notation::Words)) => words(value),
            (_, None) => self.spelling.write(value),
        };
        let separator = match (layout, notation) {
            (Some(Layout::OneLine), Some(Notation::Literals | Notation::Quoted)) => ",",
            (Some(Layout::OneLine), _) => " ",
            _ => "\n",
        };
        let texts = Vec::from_iter(self.arguments(self.values(input)?).iter().map(write));
        Ok((texts.join(separator) + "\n").into())
    }

    /// Runs a program on a test.
    pub fn run(&self, program: &Program, call: &Call) -> Result<Execution, Error> {
        let run = match self.convention.output {
            Some(output) if output.is_sequence() => return self.sequence(output, program, call),
            _ => program.run_once(call)?,
        };
        Ok(match self.convention.output {
            Some(output @ (Output::Status | Output::ExitCode)) if run.end.has_answer(false) => {
                let truth = (run.end == End::Success) == (output == Output::Status);
                with_output(Execution { end: End::Success, ..run }, &Literal::Bool(truth))
            }
            Some(kind) => output(&run).and_then(|value| kind.revert(&value)).iter().fold(run, with_output),
            None => run,
        })
    }

    /// The outputs of answers that only give back their inputs: all of them as a list, and then each alone.
    pub(super) fn echoes(&self, input: &Data) -> Result<Vec<Literal>, Error> {
        let each = Vec::from_iter(self.arguments(self.values(input)?).into_iter().map(|(value, _)| value));
        let reverted =
            |value: Literal| self.convention.output.and_then(|kind| kind.revert(&value)).unwrap_or(value);
        let is_sequence = self.convention.output.is_some_and(Output::is_sequence);
        Ok([Literal::List(each.clone())]
            .into_iter()
            .chain(each)
            .filter(|_| !is_sequence)
            .map(reverted)
            .collect())
    }

    fn sequence(&self, output: Output, program: &Program, call: &Call) -> Result<Execution, Error> {
        let values = self.values(call.input)?;
        let at = |n: usize| program.run_once(&Call { input: &format!("{n}\n").into(), ..*call });
        let given = Vec::from_iter(self.arguments(values.clone()).into_iter().map(|(value, _)| value));
        let Some(n) = count(&values) else { return program.run_once(call) };
        match output {
            Output::NthTerm => {
                let (mut last, mut all) = (Execution::default(), Vec::new());
                for place in 1..=n {
                    last = at(place)?;
                    let Some(term) = self::output(&last) else { return Ok(last) };
                    all.push(term);
                }
                Ok(with_output(last, &Literal::List(all)))
            }
            Output::FirstTerms => {
                let run = program.run_once(call)?;
                let all = terms(&run);
                // The test has only the last term. The others must at least be what it gives for the input before.
                Ok(match all.split_last() {
                    Some((last, earlier))
                        if earlier.is_empty() || n == 0 || terms(&at(n - 1)?) == earlier =>
                    {
                        with_output(run, last)
                    }
                    _ => run,
                })
            }
            _ => {
                let limits =
                    Limits { wall: call.limits.wall.min(ENDLESS_TIME), output: ENDLESS_BYTES, ..call.limits };
                let run = program.run_once(&Call {
                    limits: if program.function.is_some() { call.limits } else { limits },
                    ..*call
                })?;
                let mut all = terms(&run);
                // The last term of a program that was stopped may be cut short.
                all.truncate(all.len().saturating_sub(usize::from(!run.end.is_exit())));
                let wanted = count(&given).and_then(|count| all.get(..count));
                let wanted = wanted.and_then(|all| {
                    if output == Output::Endless {
                        all.last().cloned()
                    } else {
                        Some(Literal::List(all.into()))
                    }
                });
                Ok(wanted
                    .iter()
                    .fold(run, |run, value| with_output(Execution { end: End::Success, ..run }, value)))
            }
        }
    }
}

impl Output {
    /// An answer's value in the form of the tests, if it has another.
    fn revert(self, value: &Literal) -> Option<Literal> {
        match self {
            Self::Digits => from_digits(value),
            Self::PlusOne => Some(Encoding::MinusOne.apply(value)),
            Self::MinusOne => Some(Encoding::PlusOne.apply(value)),
            _ => None,
        }
    }
}

impl Encoding {
    /// A value in this form, at any depth. What has no such form stays as it is.
    pub(super) fn apply(self, value: &Literal) -> Literal {
        let shifted =
            |number: &Number, step| integer(number.as_str().parse::<i128>().ok()?.checked_add(step)?);
        let changed = match (value, self) {
            (Literal::List(items), _) => {
                Some(Literal::List(items.iter().map(|item| self.apply(item)).collect()))
            }
            (Literal::String(text), Self::Characters) => {
                Some(Literal::List(text.chars().map(|letter| Literal::String(letter.into())).collect()))
            }
            (Literal::Number(number), Self::Digits) => number
                .as_str()
                .chars()
                .map(|digit| integer(digit.to_digit(10)?))
                .collect::<Option<_>>()
                .map(Literal::List),
            (Literal::Number(number), Self::Text) => Some(Literal::String(number.as_str().into())),
            (Literal::Number(number), Self::PlusOne) => shifted(number, 1),
            (Literal::Number(number), Self::MinusOne) => shifted(number, -1),
            _ => None,
        };
        changed.unwrap_or_else(|| value.clone())
    }
}

fn integer(value: impl ToString) -> Option<Literal> {
    Number::parse(&value.to_string()).map(Literal::Number)
}

/// The number of terms that a lone argument asks for.
pub(super) fn count(arguments: &[Literal]) -> Option<usize> {
    let [Literal::Number(number)] = arguments else { return None };
    number.as_str().parse().ok().filter(|&count| count <= MOST_TERMS)
}

/// The length of a list, and for a matrix of numbers also its width.
fn lengths(value: &Literal) -> Vec<Literal> {
    let Literal::List(items) = value else { return Vec::new() };
    let width = if let Some(Literal::List(row)) = items.first() { Some(row.len()) } else { None };
    [items.len()].into_iter().chain(width).filter_map(integer).collect()
}

fn words(value: &Literal) -> String {
    let Literal::List(items) = value else { return value.unquoted().into() };
    let has_rows = items.iter().any(|item| matches!(item, Literal::List(_)) || item.unquoted().contains(' '));
    Vec::from_iter(items.iter().map(words)).join(if has_rows { "\n" } else { " " })
}

fn from_digits(value: &Literal) -> Option<Literal> {
    let Literal::List(items) = value else { return None };
    let digit = |item: &Literal| Some(item.unquoted().into_owned()).filter(|text| text.len() == 1);
    integer(items.iter().map(digit).collect::<Option<String>>()?)
}

/// What a function returned, or else the values that were printed.
fn output(run: &Execution) -> Option<Literal> {
    let returned = run.reply.as_ref().and_then(value).filter(|value| *value != Literal::Null);
    returned.or_else(|| {
        let printed = run.stdout.text().ok()?;
        let items = literal::parse_with_words(printed.trim_end_matches([',', ' ', '\n'])).ok()?;
        match <[_; 1]>::try_from(Vec::from_iter(items.into_iter().map(|item| item.value))) {
            Ok([only]) => Some(only),
            Err(items) => Some(Literal::List(items)),
        }
    })
}

fn terms(run: &Execution) -> Vec<Literal> {
    match output(run) {
        Some(Literal::List(items)) => items,
        only => Vec::from_iter(only),
    }
}

fn with_output(run: Execution, value: &Literal) -> Execution {
    let reply =
        run.reply.map(|reply| Reply { printed: String::new(), value: Some(value.to_string()), ..reply });
    Execution { stdout: value.unquoted().into_owned().into(), reply, ..run }
}
