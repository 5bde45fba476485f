//! A function as an answer. One process, a driver in the function's own language, makes all its calls.

use niblick_base::{Call, Data, End, Error, Execution, Start, Stop, clip};
use niblick_formats::literal::Literal;

use super::protocol::{self, NO_FUNCTION, Request};
use super::{Convention, Listing, Program};

/// The languages whose functions can be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Dialect {
    Python,
    JavaScript,
    Ruby,
    Perl,
}

/// How a driver's function is called, and what its messages mean.
pub struct Function {
    /// Its language.
    pub dialect: Dialect,
    /// How an input becomes arguments, and a value an output.
    pub convention: Convention,
    /// What the source calls it, or nothing.
    pub name: String,
    /// The source's file, as messages name it.
    pub file: String,
    /// How many lines of a header stand above the source.
    pub offset: usize,
}

/// What a driver found in a source.
#[derive(PartialEq, Eq)]
pub enum Loaded {
    /// A function, with the name that the source gives it, if any.
    Function(String),
    /// No function.
    Nothing,
    /// It failed or printed, which a source that only defines a function does not. It may have a function of this name.
    Unclear(String),
}

impl Program {
    /// Asks a driver what it finds in its source. This starts the process that will make the calls.
    pub fn load(&self, stop: &Stop) -> Result<Loaded, Error> {
        let run = self.executable.run(&self.call(&"\n".into(), stop))?;
        let (reply, is_noisy) = protocol::decode(&run.stdout.bytes()?);
        Ok(match (run.end, protocol::value(&reply)) {
            (End::Status(NO_FUNCTION), _) => Loaded::Nothing,
            (End::Success, Some(Literal::String(name))) if is_noisy => Loaded::Unclear(name),
            (End::Success, Some(Literal::String(name))) => Loaded::Function(name),
            _ => Loaded::Unclear(String::new()),
        })
    }

    /// The arguments of each call that it takes to apply its function to an input, unless one fails.
    pub fn trace(&self, input: &Data, stop: &Stop) -> Result<Option<Vec<Literal>>, Error> {
        let Some(function) = &self.function else { return Ok(None) };
        let request = Request { traces: true, ..function.request(input)? }.encode().into();
        let run = self.executable.run(&self.call(&request, stop))?;
        Ok(match protocol::value(&protocol::decode(&run.stdout.bytes()?).0) {
            Some(Literal::List(calls)) => Some(calls),
            _ => None,
        })
    }
}

impl Function {
    pub(super) fn request(&self, input: &Data) -> Result<Request, Error> {
        Ok(self.convention.request(&input.text()?))
    }

    /// Puts a driver's reply in the terms of a program's run.
    pub(super) fn conclude(&self, run: Execution, call: &Call) -> Result<Execution, Error> {
        let start = if call.cold { Start::Cold } else { Start::Shared };
        let mut stderr = self.renumber(&run.stderr);
        if matches!(run.end, End::OutputLimit(_)) {
            return Ok(Execution { stdout: Data::default(), stderr, start, ..run });
        }
        let bytes = run.stdout.bytes()?;
        if let Some(reason) = protocol::refusal(&bytes) {
            let input = crate::references::shown(call.input)?;
            return Err(Error::Problem(format!("{} cannot be called with `{input}`: {reason}", self.file)));
        }
        let (mut reply, _) = protocol::decode(&bytes);
        if self.convention.output == Listing::Json {
            // What it prints is only for its author to read.
            stderr.insert_str(0, &clip(&std::mem::take(&mut reply.printed), 32 << 10));
        }
        Ok(Execution {
            stdout: self.convention.output(&reply).into(),
            stderr,
            start,
            reply: Some(reply),
            ..run
        })
    }

    /// Messages with the source's own line numbers, which do not count the header.
    fn renumber(&self, messages: &str) -> String {
        let mut pieces = messages.split(&self.file);
        let mut renumbered = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = ["\", line ", " line ", ":"]
                .iter()
                .find_map(|words| piece.strip_prefix(words))
                .unwrap_or(piece);
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let line =
                rest[..rest.len() - after.len()].parse::<usize>().ok().filter(|&line| line > self.offset);
            renumbered += &self.file;
            renumbered += &match line {
                Some(line) => format!("{}{}{after}", &piece[..piece.len() - rest.len()], line - self.offset),
                None => piece.into(),
            };
        }
        renumbered
    }
}
