//! From what a user names to a program that is ready to run.

use std::sync::Arc;
use std::time::Duration;

use niblick_base::{Context, Error, Limits, Stop};
use niblick_formats::files::companion::Rules;
use niblick_formats::files::package::Package;
use niblick_referee::{
    Dialect, Function, Host, Listing, Loaded, Passing, Program, Signature, has_doubles, run_cancellable,
};
use niblick_run::{Recipe, Workspace};

use super::answer::{NamedFiles, Reading, Solution};
use super::executable::{Driver, Process};
use super::link::footer::syntax;
use super::package::as_submission;
use super::{Answer, Options, Source, drivers};

/// The limits on a checker, a validator or a generator.
const HELPER_LIMITS: Limits =
    Limits { wall: Duration::from_secs(60), memory: Some(2 << 30), output: 256 << 20, ..Limits::USUAL };

/// How an answer is compiled, and how it is called if it is a function.
#[derive(Clone, Default)]
pub(super) struct Style {
    /// Whether it is compiled as contest judges do it. Golfed code relies on not being optimised.
    pub optimize: bool,
    /// Whether it also runs with sanitizers, if its language has any.
    pub sanitize: bool,
    pub signature: Signature,
    /// How many arguments the tests have, if they are a block.
    pub arguments: Option<usize>,
    /// The rules of a contest problem at which an answer may use files in place of its standard streams.
    pub rules: Option<Rules>,
    /// The package to which it is a submission.
    pub package: Option<Arc<Package>>,
}

/// Builds programs with the user's options, in one temporary folder. It is cheap to clone.
#[derive(Clone)]
pub(super) struct Builder {
    pub options: Options,
    pub workspace: Workspace,
}

impl Builder {
    pub fn new(options: &Options) -> Result<Self, Error> {
        if options.sandbox == Some(true)
            && let missing @ [_, ..] = &niblick_run::missing_confinement()[..]
        {
            return Err(Error::Usage(format!("the answer cannot be confined: {}", missing.join("; "))));
        }
        for path in &options.permissions.readable {
            path.metadata().context(format_args!("cannot allow reading {}", path.display()))?;
        }
        Ok(Self { options: options.clone(), workspace: Workspace::new(options.permissions.clone())? })
    }

    /// An answer or a reference, with the user's limits and way of passing the input.
    pub fn solution(&self, answer: &Answer, style: Style, host: &mut dyn Host) -> Result<Program, Error> {
        let mut program = self.function_or_program(answer, style, host)?;
        if let Answer::Source(source) = answer
            && let Some(dialect) = source.dialect()
        {
            program.syntax = syntax(dialect);
            program.has_doubles =
                dialect == Dialect::JavaScript && has_doubles(&String::from_utf8_lossy(&source.whole_text()));
        }
        Ok(program)
    }

    fn function_or_program(
        &self,
        answer: &Answer,
        style: Style,
        host: &mut dyn Host,
    ) -> Result<Program, Error> {
        let has_sanitizers = matches!(answer, Answer::Source(source) if source.has_sanitizers());
        if style.sanitize && self.options.sanitize && !has_sanitizers {
            return Err(Error::Usage("sanitizers are for a source in C or C++ that niblick compiles".into()));
        }
        run_cancellable(host, |stop| {
            // A package may have a driver of its own for a source that only defines functions.
            if let Answer::Source(source) = answer
                && (style.package.is_none() || source.is_function)
                && let Some(function) = self.function(source, &style, stop)?
            {
                return Ok(function);
            }
            let build = |sanitize| match (answer, &style.package) {
                (Answer::Source(source), Some(package)) => source.with_recipe(|recipe| {
                    self.compile(Recipe { sanitize, ..as_submission(package, recipe)? }, stop)
                }),
                _ => self.build(answer, style.optimize, sanitize, stop),
            };
            let mut process = Process::new(build(false)?, self.options.cold);
            if style.sanitize && has_sanitizers {
                process.sanitized = Some(match build(true) {
                    Err(Error::Compilation { messages }) if !self.options.sanitize => {
                        Err(messages.lines().next().unwrap_or_default().into())
                    }
                    built => Ok(built?),
                });
            }
            if let (Answer::Source(source), Some(rules)) = (answer, &style.rules) {
                process.files = source.with_recipe(|recipe| Ok(NamedFiles::new(rules, &recipe)))?;
            }
            let mut program = Program::new(process, self.options.limits());
            program.input_as_arguments = self.options.input_as_arguments;
            Ok(program)
        })
    }

    /// A checker or a validator. `name` says which, should it not compile.
    pub fn helper(&self, helper: &Answer, name: &str, host: &mut dyn Host) -> Result<Program, Error> {
        let built = run_cancellable(host, |stop| self.build(helper, true, false, stop));
        Ok(self.program(built.map_err(|error| error.of_helper(name))?, HELPER_LIMITS))
    }

    /// A generator. One in Python gets the driver that records and replays its random draws.
    pub fn generator(&self, generator: &Answer, host: &mut dyn Host) -> Result<Program, Error> {
        let is_python =
            |recipe: &Recipe| recipe.language.is_some_and(|it| ["python", "pypy"].contains(&&*it.name));
        let source = match generator {
            Answer::Source(source) if source.with_recipe(|recipe| Ok(is_python(&recipe)))? => source,
            _ => return self.helper(generator, "the generator", host),
        };
        let (program, file) =
            run_cancellable(host, |stop| self.driver(drivers::REPLAY, source, source.whole_text(), stop))?;
        Ok(Program::new(
            Process { first_argument: Some(file), ..Process::new(program, self.options.cold) },
            HELPER_LIMITS,
        ))
    }

    pub fn program(&self, program: niblick_run::Program, limits: Limits) -> Program {
        Program::new(Process::new(program, self.options.cold), limits)
    }

    /// Refuses to run a stranger's code where it cannot be confined, unless the user has asked for that.
    pub fn require_confinement(&self, what: &'static str) -> Result<(), Error> {
        let missing =
            if self.options.sandbox == Some(false) { Vec::new() } else { niblick_run::missing_confinement() };
        if missing.is_empty() { Ok(()) } else { Err(Error::CannotConfine { what, missing }) }
    }

    fn build(
        &self,
        answer: &Answer,
        optimize: bool,
        sanitize: bool,
        stop: &Stop,
    ) -> Result<niblick_run::Program, Error> {
        match answer {
            Answer::Command(words) if words.is_empty() => Err(Error::Usage("the command is empty".into())),
            Answer::Command(words) => self.workspace.command(words.clone(), self.options.confines(answer)),
            Answer::Source(source) => {
                source.with_recipe(|recipe| self.compile(Recipe { optimize, sanitize, ..recipe }, stop))
            }
        }
    }

    pub fn compile(&self, recipe: Recipe, stop: &Stop) -> Result<niblick_run::Program, Error> {
        if recipe.is_posted {
            self.require_confinement("a post or a link")?;
        }
        self.workspace.build(&Recipe { confined: self.options.sandbox != Some(false), ..recipe }, stop)
    }

    /// A driver with a source's text beside it, and the name of that file.
    fn driver(
        &self,
        (name, driver): (&str, &str),
        source: &Source,
        text: Vec<u8>,
        stop: &Stop,
    ) -> Result<(niblick_run::Program, String), Error> {
        source.with_recipe(|recipe| {
            let file = recipe.name.to_string_lossy().into_owned();
            let files = vec![(recipe.name, text)];
            Ok((
                self.compile(Recipe { name: name.into(), text: driver.into(), files, ..recipe }, stop)?,
                file,
            ))
        })
    }

    /// A `class Solution` as a function.
    fn method(
        &self,
        source: &Source,
        solution: &Solution,
        style: &Style,
        stop: &Stop,
    ) -> Result<Program, Error> {
        let driver = source.with_recipe(|recipe| {
            self.compile(Recipe { sanitize: style.sanitize, ..drivers::for_solution(solution, recipe) }, stop)
        })?;
        let mut program =
            Program::new(Driver::new(driver, drivers::PYTHON_SOLUTION, false), self.options.limits());
        program.function = Some(Function {
            // The driver for C++ gives its values as Python's does.
            dialect: Dialect::Python,
            signature: Signature { input: Passing::Literals, output: Listing::Json, ..style.signature },
            name: format!("Solution().{}", solution.method),
            file: source.path.display().to_string(),
            offset: 0,
            has_others: false,
        });
        // This starts its process, so that the first test is not charged for that.
        program.load(stop)?;
        Ok(program)
    }

    /// The source as a function, if it is said to be one or turns out to be.
    fn function(&self, source: &Source, style: &Style, stop: &Stop) -> Result<Option<Program>, Error> {
        if let Some(solution) = source.as_solution(style.arguments)? {
            return self.method(source, &solution, style, stop).map(Some);
        }
        let signature = style.signature;
        if let Some((function, text)) =
            source.as_c_function()?.filter(|_| source.is_function || !style.optimize)
        {
            let driver = source.with_recipe(|recipe| {
                self.compile(
                    Recipe { sanitize: style.sanitize, ..drivers::for_c_function(&function, text, recipe) },
                    stop,
                )
            })?;
            let (file, has_others) = (source.path.display().to_string(), function.count > 1);
            let mut program = Program::new(Driver::new(driver, &file, false), self.options.limits());
            program.function = Some(Function {
                dialect: Dialect::C,
                signature,
                name: function.name,
                has_others,
                file,
                offset: 0,
            });
            return Ok(Some(program));
        }
        let mut readings = source.as_function()?.into_iter().peekable();
        while let Some(Reading { dialect, text, offset }) = readings.next() {
            let (driver, file) = self.driver(drivers::caller(dialect), source, text, stop)?;
            let mut program =
                Program::new(Driver::new(driver, &file, !source.is_function), self.options.limits());
            let must_serve = source.is_function && readings.peek().is_none();
            let (name, has_others) = match program.load(stop)? {
                Loaded::Function(name, has_others) => (name, has_others),
                Loaded::Nothing if must_serve => {
                    return Err(Error::Usage(format!("{} defines no function", source.path.display())));
                }
                Loaded::Unclear(name) if must_serve => (name, false),
                _ => continue,
            };
            program.function = Some(Function { dialect, signature, name, has_others, file, offset });
            return Ok(Some(program));
        }
        Ok(None)
    }
}
