//! Whether an output is right, for a folder of tests or a stress run.

use niblick_referee::words::{Words, compare_lines};
use niblick_referee::{Argument, Call, Data, End, Error, Fault, Program, Stop, clip};

use super::{Host, Process};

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

pub(crate) enum Checker {
    Words(Words),
    Unordered(Words),
    Lines,
    /// A program that is called as testlib's are.
    Program(Process),
}

impl Checker {
    /// The one that the user has asked for, or else a comparison word by word.
    pub fn new(host: &mut Host) -> Result<Self, crate::Error> {
        let options = host.options;
        let words = Words {
            case_sensitive: true,
            space_sensitive: false,
            absolute_tolerance: options.tolerance,
            relative_tolerance: options.tolerance,
        };
        Ok(match &options.checker {
            Some(program) => Self::Program(host.build_helper(program, "checker")?),
            None if options.exact => Self::Lines,
            None if options.unordered => Self::Unordered(words),
            None => Self::Words(words),
        })
    }

    pub fn check(
        &self,
        input: &Data,
        expected: &Data,
        output: &Data,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        match self {
            Self::Words(words) => Ok(words.compare(expected, output)?),
            Self::Unordered(words) => Ok(words.compare_unordered(expected, output)?),
            Self::Lines => Ok(compare_lines(expected, output)?),
            Self::Program(checker) => ask(checker, [input, output, expected], stop),
        }
    }
}

fn ask(checker: &Process, files: [&Data; 3], stop: &Stop) -> Result<Option<Fault>, Error> {
    let arguments = files.map(|data| Argument::File(data.clone()));
    let nothing = Data::default();
    let call = Call { arguments: &arguments, ..Call::new(&nothing, stop) };
    let mut run = checker.run(&call)?;
    if run.end != End::Success && run.start != niblick_referee::Start::Cold {
        run = checker.run(&Call { cold: true, ..call })?;
    }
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
            Ok(Some(Fault::Wrong { meaning: String::new(), reason }))
        }
        end => {
            let output = files[1].excerpt(200)?;
            let message =
                format!("the checker {end}, on the output `{}`\n{}", output.trim_end(), clip(said, 2000));
            Err(crate::Error::Problem(message.trim_end().into()).into())
        }
    }
}
