//! A function as an answer. One process, a driver in the function's own language, makes all its calls.

use niblick_base::{Call, Data, End, Error, Execution, Start, Stop, clip};
use niblick_formats::literal::Literal;

use super::protocol::{self, NO_FUNCTION, Request};
use super::{Listing, Program, Signature};
use crate::convention::Adapter;

/// The languages whose functions can be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Dialect {
    Python,
    JavaScript,
    Ruby,
    Perl,
    C,
}

/// How a driver's function is called, and what its messages mean.
pub struct Function {
    /// Its language.
    pub dialect: Dialect,
    /// How an input becomes arguments, and a value an output.
    pub signature: Signature,
    /// What the source calls it, or nothing.
    pub name: String,
    /// Whether the source has other functions too.
    pub has_others: bool,
    /// The source's file, as messages name it.
    pub file: String,
    /// How many lines of a header stand above the source.
    pub offset: usize,
}

/// What a driver found in a source.
#[derive(PartialEq, Eq)]
pub enum Loaded {
    /// A function, with the name that the source gives it, if any, and whether the source has others.
    Function(String, bool),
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
        let found = if let Some(Literal::List(found)) = protocol::value(&reply) { found } else { Vec::new() };
        Ok(match (run.end, &found[..]) {
            (End::Status(NO_FUNCTION), _) => Loaded::Nothing,
            (End::Success, [name, _]) if is_noisy => Loaded::Unclear(name.unquoted().into()),
            (End::Success, [name, count]) => {
                Loaded::Function(name.unquoted().into(), count.unquoted() != "1")
            }
            _ => Loaded::Unclear(String::new()),
        })
    }

    /// How its function is applied to an input, unless that fails.
    pub fn trace(&self, input: &Data, stop: &Stop) -> Result<Option<Trace>, Error> {
        let Some(function) = &self.function else { return Ok(None) };
        let request = Request { traces: true, ..function.request(input, &self.adapter)? };
        let in_place = request.in_place;
        let run = self.executable.run(&self.call(&request.encode().into(), stop))?;
        let (reply, _) = protocol::decode(&run.stdout.bytes()?);
        let Some(Literal::List(items)) = protocol::value(&reply) else { return Ok(None) };
        let Some((is_iterator, calls)) = items.split_first() else { return Ok(None) };
        Ok(Some(Trace {
            calls: calls.iter().map(|call| super::parts(std::slice::from_ref(call))).collect(),
            is_iterator: is_iterator.unquoted() == "1",
            in_place,
            prints: !reply.printed.trim().is_empty(),
        }))
    }
}

/// How a function was applied to an input.
pub struct Trace {
    /// The arguments of each call. A curried function takes several calls.
    pub calls: Vec<Vec<Literal>>,
    /// Whether its value makes its items one by one.
    pub is_iterator: bool,
    /// The index, among the arguments of all the calls, of the one that holds the output.
    pub in_place: Option<usize>,
    /// Whether it printed anything.
    pub prints: bool,
}

impl Function {
    pub(super) fn request(&self, input: &Data, adapter: &Adapter) -> Result<Request, Error> {
        Ok(adapter.adapt(self.signature.request(&input.text()?), self.dialect == Dialect::C))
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
        reply.exception = reply.exception.map(|exception| {
            let (line, message) = exception.split_once(' ').unwrap_or_default();
            let line = line.parse::<usize>().ok().filter(|&line| line > self.offset);
            let place = line.map(|line| format!(" at {}:{}", self.file, line - self.offset));
            format!(
                "`{}`{}",
                clip(message.lines().next().unwrap_or_default(), 200),
                place.unwrap_or_default()
            )
        });
        if self.signature.output == Listing::Json {
            // What it prints is only for its author to read.
            stderr.insert_str(0, &clip(&std::mem::take(&mut reply.printed), 32 << 10));
        }
        Ok(Execution {
            stdout: self.signature.output(&reply).into(),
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
