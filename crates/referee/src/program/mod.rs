//! Whatever turns an input into an output: an answer, a reference, a generator, a validator or a checker.
//!
//! An [`Executable`] only runs. A [`Program`] wraps one with its limits and the way in which it takes a test.

mod convention;
mod function;
mod protocol;

use std::any::Any;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use niblick_base::{Argument, Call, Data, Error, Execution, Limits, Start, Stop};
use niblick_formats::Test;

pub(crate) use self::convention::parts;
pub use self::convention::{Convention, Listing, Passing};
pub use self::function::{Dialect, Function, Loaded};
pub(crate) use self::protocol::value;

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

    /// What it is given for a test.
    pub fn input<'a>(&self, test: &'a Test) -> &'a Data {
        test.literals.as_ref().filter(|_| self.function.is_some()).unwrap_or(&test.input)
    }

    /// Runs it once.
    pub fn run(&self, call: &Call) -> Result<Execution, Error> {
        if let Some(function) = &self.function {
            let request = function.request(call.input)?.encode().into();
            return function.conclude(self.executable.run(&Call { input: &request, ..*call })?, call);
        }
        if !self.input_as_arguments {
            return self.executable.run(call);
        }
        let mut arguments = call.arguments.to_vec();
        arguments.extend(call.input.text()?.lines().map(|line| Argument::Text(line.into())));
        self.executable.run(&Call { input: &Data::default(), arguments: &arguments, ..*call })
    }

    /// Runs it, and again in a new process if it was forked and its result is not fine.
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
        if let Some(Ok(request)) = self.function.as_ref().map(|function| function.request(self.input(test))) {
            self.executable.announce(&request.encode());
        }
    }
}
