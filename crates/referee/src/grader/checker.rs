//! A program that decides whether an output is right.
//!
//! Each judge calls its checkers in its own way, and a file does not say for which it was written. A [`Checker`] calls
//! it as testlib does, and tries another [`Style`] only where the result shows that it may be one of those.

use std::sync::OnceLock;

use niblick_base::{Argument, Call, Data, End, Error, Execution, Stop, clip};
use niblick_formats::Test;

use super::decision::{Decision, number};
use crate::{Fault, Grader, Program};

const WHO: &str = "the checker";

/// The usual points for a right output.
const FULL_POINTS: [f64; 2] = [1.0, 100.0];

/// How a checker gets the input, the answer's output and the expected output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// `input output expected`
    Testlib,
    /// `input expected feedback/ < output`. It ends with 42 or 43.
    Kattis,
    /// `input expected output`. It prints points from 0 to 1.
    Cms,
    /// `input output`
    Cph,
}

/// A checker of testlib, Kattis, CMS or CPH.
pub struct Checker {
    program: Program,
    /// Its style, once that is sure.
    style: OnceLock<Style>,
    /// Whether an answer's failing exit status is a crash even after a right output.
    pub(crate) status_matters: bool,
}

impl Checker {
    /// A checker whose style is still to be found.
    pub fn new(program: Program) -> Self {
        Self { program, style: OnceLock::new(), status_matters: true }
    }

    /// A checker that gets only the input and the output, as in CPH.
    pub fn of_cph(program: Program) -> Self {
        Self { style: Style::Cph.into(), ..Self::new(program) }
    }

    /// What is wrong with an output, if anything.
    pub fn fault(
        &self,
        input: &Data,
        output: &Data,
        expected: &Data,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        let question = Question { checker: self, input, output, expected, stop };
        let reply = match self.style.get() {
            Some(&style) if style != Style::Testlib => question.ask(style, output)?,
            _ => question.find_style()?,
        };
        Ok(question.conclude(reply)?.map(|reason| Fault::wrong("", reason)))
    }
}

impl Grader for Checker {
    fn check(
        &self,
        test: &Test,
        expected: &Data,
        _: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        self.fault(&test.input, &run.stdout, expected, stop)
    }

    fn status_matters(&self) -> bool {
        self.status_matters
    }
}

/// One output to be checked.
struct Question<'a> {
    checker: &'a Checker,
    input: &'a Data,
    output: &'a Data,
    expected: &'a Data,
    stop: &'a Stop,
}

/// One run of the checker.
struct Reply {
    style: Style,
    run: Execution,
    decision: Decision,
    /// Whether the decision is a number that it printed.
    has_printed_points: bool,
}

impl Question<'_> {
    fn ask(&self, style: Style, output: &Data) -> Result<Reply, Error> {
        let [input, file, expected] =
            [self.input, output, self.expected].map(|it| Argument::File(it.clone()));
        let arguments = &match style {
            Style::Testlib => vec![input, file, expected],
            Style::Kattis => vec![input, expected, Argument::Folder],
            Style::Cms => vec![input, expected, file],
            Style::Cph => vec![input, file],
        };
        let (program, nothing) = (&self.checker.program, &Data::default());
        let call = Call {
            arguments,
            ..program.call(if style == Style::Kattis { output } else { nothing }, self.stop)
        };
        let run =
            program.run_confirmed(&call, |run| Ok(matches!(run.end, End::Success | Decision::ACCEPTED)))?;
        let printed = run.stdout.excerpt(1000)?;
        let points = printed.lines().next().and_then(|line| number(line.trim()));
        let points =
            points.filter(|it| (0.0..=1.0).contains(it) && run.end == End::Success && style != Style::Cph);
        let decision = match points {
            _ if style == Style::Kattis && !is_kattis_end(&run) => Decision::Broken,
            Some(points) => Decision::Points(points),
            None => Decision::of(&run, &printed),
        };
        Ok(Reply { style, run, decision, has_printed_points: points.is_some() })
    }

    /// The reply that counts, from a checker that may have any style.
    fn find_style(&self) -> Result<Reply, Error> {
        let style = &self.checker.style;
        let reply = self.ask(Style::Testlib, self.output)?;
        if style.get().is_none()
            && reply.run.end != End::Success
            && reply.run.end.is_exit()
            && let Some(reply) = self.as_kattis()?
        {
            style.get_or_init(|| Style::Kattis);
            return Ok(reply);
        }
        if reply.has_printed_points || reply.decision == Decision::Broken && reply.run.end.is_exit() {
            let other = self.ask(Style::Cms, self.output)?;
            if other.has_printed_points && other.run.stderr.starts_with("translate:") {
                style.get_or_init(|| Style::Cms);
                return Ok(other);
            }
            // A right output gets all the points in either order.
            return Ok(match (&reply.decision, &other.decision) {
                (Decision::Points(own), Decision::Points(points)) if points < own => other,
                (Decision::Broken, Decision::Points(_)) if other.has_printed_points => other,
                (Decision::Points(1.0), Decision::Broken) => other,
                _ => reply,
            });
        }
        // A Kattis validator that gets no output might accept that where the expected output is empty.
        if reply.decision == Decision::Accepted && !self.output.excerpt(100)?.trim().is_empty() {
            style.get_or_init(|| Style::Testlib);
        }
        Ok(reply)
    }

    /// Its reply as a Kattis validator, if it is one: it writes feedback, or its status depends on its standard input.
    fn as_kattis(&self) -> Result<Option<Reply>, Error> {
        let reply = self.ask(Style::Kattis, self.output)?;
        let mut ends = vec![reply.run.end.clone()];
        let mut has_feedback = !reply.run.files.is_empty();
        for other in [self.expected, &Data::default(), &"?\n".into()] {
            let run = self.ask(Style::Kattis, other)?.run;
            has_feedback |= !run.files.is_empty();
            ends.push(run.end);
        }
        let has_status = ends.contains(&Decision::ACCEPTED) || ends.contains(&Decision::REFUSED);
        Ok((has_status && (has_feedback || ends.iter().any(|end| *end != ends[0]))).then_some(reply))
    }

    /// Why the output is wrong, if it is.
    fn conclude(&self, reply: Reply) -> Result<Option<String>, Error> {
        let Reply { style, run, decision, has_printed_points } = reply;
        let on_expected = || self.ask(style, self.expected).map(|reply| reply.decision);
        let trouble = match decision {
            Decision::Accepted => return Ok(None),
            Decision::Points(1.0) if has_printed_points => return Ok(None),
            Decision::Points(points) if self.checker.style.get() == Some(&Style::Cms) => {
                return Ok(Some(format!("{WHO} gave it {points} of 1 point")));
            }
            Decision::Points(points) => match on_expected()? {
                Decision::Points(full) if full > 0.0 && points == full => return Ok(None),
                Decision::Points(full) if points < full && (points == 0.0 || FULL_POINTS.contains(&full)) => {
                    return Ok(Some(format!(
                        "{WHO} gave it {points} points, and the expected output {full}"
                    )));
                }
                Decision::Accepted if points < 100.0 && !FULL_POINTS.contains(&points) => {
                    return Ok(Some(format!("{WHO} gave it only {points} points")));
                }
                _ => format!("gave {points} points, which may or may not be all"),
            },
            Decision::Refused(_)
                if has_tool_error(&run) && matches!(on_expected()?, Decision::Refused(_)) =>
            {
                format!("{}, as it does on the expected output", run.end)
            }
            Decision::Refused(message) => return Ok(Some(Decision::reason(WHO, message))),
            Decision::Broken => run.end.to_string(),
        };
        let output = self.output.excerpt(200)?;
        let sentence = format!("{WHO} {trouble}, on the output `{}`", output.trim_end());
        let stderr = format!("{}\n{}", clip(run.stderr.trim(), 1000), run.stdout.excerpt(1000)?);
        Err(Decision::error(&sentence, &Execution { stderr, ..run }))
    }
}

fn is_kattis_end(run: &Execution) -> bool {
    matches!(run.end, Decision::ACCEPTED | Decision::REFUSED)
}

/// Whether a run's messages have the form in which shells and their tools complain, as in `diff: invalid option`.
fn has_tool_error(run: &Execution) -> bool {
    let is_name = |word: &str| {
        word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "/._-[".contains(c))
    };
    let names = run.stderr.lines().filter_map(|line| Some(line.split_once(": ")?.0));
    !is_kattis_end(run) && names.into_iter().any(|name| is_name(name) || name.ends_with(".sh"))
}
