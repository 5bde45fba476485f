//! Interprets the exit status and the messages of a checker or an interactor.

use niblick_base::{End, Error, Execution, clip};

/// What languages and shells say when a program has an error of its own. Most then end with the status of a refusal,
/// and an answer must not be blamed for that.
const CRASHES: [&str; 17] = [
    // Python
    "Traceback (most recent call last)",
    "  File \"",
    ": can't open file",
    // Node.js
    "\nNode.js v",
    // The JVM
    "Exception in thread \"",
    "Could not find or load main class",
    // Rust and Go
    " panicked at ",
    "\ngoroutine ",
    // Ruby
    "Error)\n",
    // Perl
    "Can't open perl script",
    "Can't locate ",
    // Lua
    "\nstack traceback:",
    // The shells, and the tools that they run
    ": syntax error",
    ": Syntax error",
    ": command not found",
    ": No such file or directory",
    ": Permission denied",
];

/// What a checker or an interactor made of an output.
#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    /// It is right.
    Accepted,
    /// It is wrong, for this reason if one was given.
    Refused(Option<String>),
    /// It gets these points, as from testlib's `quitp` and `_pc`. That alone does not tell whether it is right.
    Points(f64),
    /// The program itself failed.
    Broken,
}

impl Decision {
    /// The status with which a validator of a problem package accepts an output.
    pub const ACCEPTED: End = End::Status(42);
    /// The status with which it refuses one.
    pub const REFUSED: End = End::Status(43);

    /// Reads a run's status and messages. `printed` is its standard output, unless that went to the answer.
    pub fn of(run: &Execution, printed: &str) -> Self {
        let said = format!("{}\n{printed}", run.stderr);
        let last_line = || said.trim().lines().last().map(|line| clip(line.trim(), 200));
        let number_after = |words| {
            let rest = run.stderr.lines().rev().find_map(|line: &str| line.strip_prefix(words))?;
            number(rest.split([' ', ')']).next()?)
        };
        let points = number_after("points ").filter(|_| run.end == End::Status(7));
        match (&run.end, points.or_else(|| number_after("partially correct ("))) {
            (End::Success | End::Status(_), Some(points)) => Self::Points(points),
            (End::Success | &Self::ACCEPTED, _) => Self::Accepted,
            (&Self::REFUSED, _) => Self::Refused(Self::feedback(run).or_else(last_line)),
            // 3 is testlib's status for a fault of its own, and shells have 126 and more.
            (End::Status(1..=2 | 4..=125), _) => match failed_assertion(&run.stderr) {
                Some(line) => Self::Refused(Some(clip(line, 200))),
                None if CRASHES.iter().any(|words| run.stderr.contains(words)) => Self::Broken,
                None => Self::Refused(last_line()),
            },
            _ => Self::Broken,
        }
    }

    /// What a validator of a problem package wrote to its feedback folder, or else to standard error.
    pub fn feedback(run: &Execution) -> Option<String> {
        let file = run.file("judgemessage.txt").or(run.file("teammessage.txt"));
        let said = String::from_utf8_lossy(file.unwrap_or(run.stderr.as_bytes()));
        match &Vec::from_iter(said.lines().map(str::trim).filter(|line| !line.is_empty()))[..] {
            [] => None,
            // Interactors log the whole dialogue, and give their reason last.
            [_, _, _, _, .., last] => Some(clip(last, 300)),
            lines => Some(clip(&lines.join(" "), 300)),
        }
    }

    /// The reason in a report. `who` is such as `the checker`.
    pub fn reason(who: &str, message: Option<String>) -> String {
        message
            .map_or_else(|| format!("{who} refused the output"), |message| format!("{who} says: {message}"))
    }

    /// The error for a run that decided nothing, with its messages below the sentence.
    pub fn error(sentence: &str, run: &Execution) -> Error {
        let said = run.file("judgeerror.txt").map_or(run.stderr.as_str().into(), String::from_utf8_lossy);
        Error::Problem(format!("{sentence}\n{}", clip(said.trim(), 2000)).trim_end().into())
    }
}

/// The value of a finite number.
pub(super) fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The line that names a program's error, if that error is a failed assertion. A checker may refuse an output so.
fn failed_assertion(stderr: &str) -> Option<&str> {
    // Python prints the errors that led to the last one before it.
    let last_error = stderr.rsplit("Traceback (most recent call last)").next()?;
    let before = std::iter::once("").chain(last_error.lines());
    let is_assertion = |(line, before): &(&str, &str)| {
        line.starts_with("AssertionError")
            || line.starts_with("Exception in thread") && line.contains("\" java.lang.AssertionError")
            || line.starts_with("assertion ") && before.contains(" panicked at ")
    };
    last_error.lines().zip(before).find(is_assertion).map(|(line, _)| line.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_assertion_refuses_only_where_it_is_the_error() {
        let python = "Traceback (most recent call last):\n  File \"a.py\", line 1\n";
        for (stderr, refuses) in [
            (format!("{python}    assert a\nAssertionError"), true),
            (format!("{python}    f(b) # an assertion follows\nNameError: f"), false),
            (format!("{python}    raise AssertionErrors\nValueError: assertion failed"), false),
            (format!("{python}AssertionError\n\nDuring handling:\n\n{python}KeyError: 1"), false),
            ("thread 'main' panicked at a.rs:1:1:\nassertion failed: a".into(), true),
            ("thread 'main' panicked at a.rs:1:1:\nno assertion here".into(), false),
            ("Exception in thread \"main\" java.lang.AssertionError: a".into(), true),
        ] {
            let run = Execution { end: End::Status(1), stderr, ..Execution::default() };
            assert_eq!(Decision::of(&run, "") != Decision::Broken, refuses, "{}", run.stderr);
        }
    }
}
