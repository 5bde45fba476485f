//! Whatever turns an input into an output: an answer, a reference, a generator, a validator or a checker.
//!
//! An [`Executable`] only runs. A [`Program`] wraps one with its limits and the way in which it takes a test.

mod function;
mod protocol;
mod signature;

use std::any::Any;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use niblick_base::{Argument, Call, Data, Error, Execution, Limits, Start, Stop};
use niblick_formats::Test;
use niblick_formats::literal::Syntax;

pub use self::function::{Dialect, Function, Loaded, Trace};
pub(crate) use self::protocol::{Request, value};
pub(crate) use self::signature::parts;
pub use self::signature::{Listing, Passing, Signature};
use crate::Convention;
use crate::convention::Adapter;

/// A process, or what stands for one. Several threads may run it at once.
pub trait Executable: Any + Send + Sync {
    /// Runs it once. Whatever the program itself does is an [`Execution`], and no error.
    fn run(&self, call: &Call) -> Result<Execution, Error>;

    /// How it starts when a call need not be cold.
    fn start(&self) -> Start {
        Start::Cold
    }

    /// How many of the first cases must also pass in a new process, in case it is right only in one that is forked or
    /// shared.
    fn cold_cases(&self) -> usize {
        0
    }

    /// Tells a [`Start::Shared`] one of an input that it will probably get, in order, so that it can work ahead.
    fn announce(&self, _input: &[u8]) {}

    /// Takes back every announcement whose run has not come.
    fn withdraw(&self) {}

    /// Ends the process of a [`Start::Shared`] one, so that the next run has a new one.
    fn restart(&self) {}
}

/// A Rust function from an input to an output.
impl<F: Fn(&str) -> String + Send + Sync + 'static> Executable for F {
    fn run(&self, call: &Call) -> Result<Execution, Error> {
        Ok(Execution { stdout: self(&call.input.text()?).into(), ..Execution::default() })
    }
}

/// An executable with its limits and the way in which it takes a test.
pub struct Program {
    /// What runs.
    pub executable: Box<dyn Executable>,
    /// What each run may take.
    pub limits: Limits,
    /// Whether the input's lines follow as arguments, in place of standard input.
    pub input_as_arguments: bool,
    /// The function that the executable calls, if that is a driver.
    pub function: Option<Function>,
    /// How its language writes literals.
    pub syntax: Syntax,
    /// Whether its numbers are doubles, as in JavaScript without BigInt.
    pub has_doubles: bool,
    pub(crate) adapter: Adapter,
    pub(crate) habits: Habits,
}

/// What a grader of literals has learned about one program's outputs.
#[derive(Default)]
pub(crate) struct Habits {
    /// What it prints for the first falsy test and for the first truthy one, once that is needed.
    pub decisions: OnceLock<[Option<String>; 2]>,
    /// Whether some text was accepted only for its value.
    pub respells: AtomicBool,
    /// Whether a function was right by what it printed, and not by what it returned.
    pub prints: AtomicBool,
}

impl Program {
    /// A program that reads standard input.
    pub fn new(executable: impl Executable, limits: Limits) -> Self {
        Self {
            executable: Box::new(executable),
            limits,
            input_as_arguments: false,
            function: None,
            syntax: Syntax::JavaScript,
            has_doubles: false,
            adapter: Adapter::default(),
            habits: Habits::default(),
        }
    }

    /// Its executable, if that is of this type.
    pub fn executable_as<T: Executable>(&self) -> Option<&T> {
        (&*self.executable as &dyn Any).downcast_ref()
    }

    /// A call with no arguments, which may start warm.
    pub fn call<'a>(&self, input: &'a Data, stop: &'a Stop) -> Call<'a> {
        Call { input, arguments: &[], limits: self.limits, cold: false, stop }
    }

    /// The call for a test.
    pub fn call_for<'a>(&self, test: &'a Test, stop: &'a Stop) -> Call<'a> {
        Call { arguments: &test.arguments, ..self.call(self.input(test), stop) }
    }

    /// The convention under which it is run.
    pub fn convention(&self) -> &Convention {
        &self.adapter.convention
    }

    /// The form of a test's input that [`run`](Self::run) takes.
    pub fn input<'a>(&self, test: &'a Test) -> &'a Data {
        test.literals
            .as_ref()
            .filter(|_| self.function.is_some() || self.adapter.needs_values())
            .unwrap_or(&test.input)
    }

    /// What it reads for an input, and its arguments, if it is no function.
    pub fn feed(&self, input: &Data) -> Result<(Data, Vec<String>), Error> {
        let text = self.adapter.text(input, self.syntax)?;
        Ok(match self.input_as_arguments || self.adapter.uses_arguments() {
            true => (Data::default(), text.text()?.lines().map(String::from).collect()),
            false => (text, Vec::new()),
        })
    }

    /// What its driver gets for an input, if it is a function.
    pub fn request(&self, input: &Data) -> Result<Option<Vec<u8>>, Error> {
        self.function
            .as_ref()
            .map(|function| Ok(function.request(input, &self.adapter)?.encode()))
            .transpose()
    }

    /// Runs it on an input, under its convention.
    pub fn run(&self, call: &Call) -> Result<Execution, Error> {
        self.adapter.run(self, call)
    }

    /// The same, but its output stays as it is.
    pub fn run_once(&self, call: &Call) -> Result<Execution, Error> {
        if let Some((function, request)) = self.function.as_ref().zip(self.request(call.input)?) {
            return function.conclude(self.executable.run(&Call { input: &request.into(), ..*call })?, call);
        }
        let (input, words) = self.feed(call.input)?;
        let arguments =
            Vec::from_iter(call.arguments.iter().cloned().chain(words.into_iter().map(Argument::Text)));
        self.executable.run(&Call { input: &input, arguments: &arguments, ..*call })
    }

    /// Whether a new test has a number that it cannot hold, in its input or in this output.
    pub(crate) fn cannot_hold(&self, test: &Test, output: Option<&Data>) -> bool {
        let Some(literals) = test.literals.as_ref().filter(|_| self.has_doubles && test.name.is_none())
        else {
            return false;
        };
        let is_large = |word: &str| word.parse::<f64>().is_ok_and(|number| number >= 2f64.powi(53));
        let mut texts = [literals].into_iter().chain(output).flat_map(Data::text);
        texts.any(|text| text.split(|c: char| !c.is_ascii_digit() && !".e+".contains(c)).any(is_large))
    }

    /// Runs it. If the run was a fork and its result is not acceptable, runs it again in a new process.
    pub fn run_confirmed(
        &self,
        call: &Call,
        mut is_fine: impl FnMut(&Execution) -> Result<bool, Error>,
    ) -> Result<Execution, Error> {
        let run = self.run(call)?;
        if run.start == Start::Warm && !is_fine(&run)? {
            self.run(&Call { cold: true, ..*call })
        } else {
            Ok(run)
        }
    }

    /// Tells a function of a test that it will probably get.
    pub(crate) fn announce(&self, test: &Test) {
        if let Ok(Some(request)) = self.request(self.input(test)) {
            self.executable.announce(&request);
        }
    }
}

/// Whether a JavaScript source keeps to doubles, and so cannot be exact beyond 2⁵³.
pub fn has_doubles(code: &str) -> bool {
    !code.contains("BigInt")
        && !code.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'n')
}
