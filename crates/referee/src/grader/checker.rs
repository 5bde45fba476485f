//! A program that decides, which is called as testlib's checkers are.

use niblick_base::{Argument, Call, Data, End, Error, Execution, Stop, clip};
use niblick_formats::Test;

use crate::{Fault, Grader, Program};

/// What languages say when a program has an error of its own. Most then end with the status of a refusal, and an
/// answer must not be blamed for that.
const CRASHES: [&str; 14] = [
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
    // The shells
    ": syntax error",
    ": Syntax error",
];

/// A checker may refuse an output by an assertion.
const ASSERTIONS: [&str; 2] = ["AssertionError", "assertion "];

/// It gets the paths of the input, the output and the expected output, and ends with status 0 for right.
pub struct Checker {
    /// The checker itself.
    pub program: Program,
    /// Whether an answer's failing exit status is a crash even after a right output.
    pub status_matters: bool,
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
        ask(&self.program, [&test.input, &run.stdout, expected], stop)
    }

    fn status_matters(&self) -> bool {
        self.status_matters
    }
}

fn ask(checker: &Program, files: [&Data; 3], stop: &Stop) -> Result<Option<Fault>, Error> {
    let arguments = files.map(|data| Argument::File(data.clone()));
    let nothing = Data::default();
    let call = Call { arguments: &arguments, ..checker.call(&nothing, stop) };
    let run = checker.run_confirmed(&call, |run| Ok(run.end == End::Success))?;
    let said = format!("{}\n{}", run.stderr, run.stdout.excerpt(1000)?);
    let said = said.trim();
    let is_crash = CRASHES.iter().any(|words| run.stderr.contains(words))
        && !ASSERTIONS.iter().any(|words| run.stderr.contains(words));
    match run.end {
        End::Success => Ok(None),
        // 3 is testlib's status for a fault of its own, and shells have 126 and more.
        End::Status(1..=2 | 4..=125) if !is_crash => {
            let assertion = said.lines().rfind(|line| ASSERTIONS.iter().any(|words| line.contains(words)));
            let reason = match assertion.or(said.lines().last()) {
                Some(line) => format!("the checker says: {}", clip(line.trim(), 200)),
                None => "the checker refused the output".into(),
            };
            Ok(Some(Fault::wrong("", reason)))
        }
        end => {
            let output = files[1].excerpt(200)?;
            let message =
                format!("the checker {end}, on the output `{}`\n{}", output.trim_end(), clip(said, 2000));
            Err(Error::Problem(message.trim_end().into()))
        }
    }
}
