//! What one run of the referee needs of the machine: a folder, programs, threads and a clock.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use niblick_referee::{Findings, Observer, Problem, Program, Settings, Stop};
use niblick_run::{Limits, Recipe, Workspace};

use super::function::{Function, Loaded};
use super::{Options, Process, Style};
use crate::answer::Reading;
use crate::{Answer, Error, Progress, Source};

/// The limits on a checker, a validator or a generator.
pub(crate) const HELPER_LIMITS: Limits =
    Limits { wall: Duration::from_secs(60), processor: None, memory: Some(2 << 30), output: 256 << 20 };

pub(crate) struct Host<'a> {
    pub options: &'a Options,
    pub workspace: Workspace,
    start: Instant,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Host<'a> {
    pub fn new(
        options: &'a Options,
        progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        for path in &options.permissions.readable {
            path.metadata()
                .map_err(|cause| Error::io(format!("cannot allow reading {}", path.display()), cause))?;
        }
        Ok(Self {
            options,
            workspace: Workspace::new(options.permissions.clone())?,
            start: Instant::now(),
            progress,
        })
    }

    /// Builds an answer or a reference, with the user's limits and way of passing the input.
    pub fn build_answer(&mut self, answer: &Answer, style: Style) -> Result<Process, Error> {
        let options = self.options;
        if let Answer::Source(source) = answer
            && let Some(function) = self.build_function(source, options.confines(answer))?
        {
            return Ok(function);
        }
        let mut process = self.build(answer, style, options.limits())?;
        process.input_as_arguments = options.input_as_arguments;
        Ok(process)
    }

    /// Builds a checker, a validator or a generator. `role` says which, should it not compile.
    pub fn build_helper(&mut self, program: &Answer, role: &str) -> Result<Process, Error> {
        self.build(program, Style::Contest, HELPER_LIMITS).map_err(|error| match error {
            Error::Compilation { messages } => {
                Error::Problem(format!("the {role} does not compile\n{messages}"))
            }
            error => error,
        })
    }

    fn build(&mut self, program: &Answer, style: Style, limits: Limits) -> Result<Process, Error> {
        let confined = self.options.confines(program);
        let program = match program {
            Answer::Command(words) if words.is_empty() => {
                return Err(Error::Usage("the command is empty".into()));
            }
            Answer::Command(words) => self.workspace.command(words.clone(), confined)?,
            Answer::Source(source) => source.with_recipe(|recipe| {
                self.build_recipe(&Recipe { confined, optimize: style == Style::Contest, ..recipe })
            })?,
        };
        Ok(Process { program, limits, cold: self.options.cold, input_as_arguments: false, function: None })
    }

    /// The source as a function, if it is said to be one or turns out to be.
    fn build_function(&mut self, source: &Source, confined: bool) -> Result<Option<Process>, Error> {
        let options = self.options;
        let readings = source.as_function()?;
        let last = readings.len().saturating_sub(1);
        for (number, Reading { dialect, text, offset }) in readings.into_iter().enumerate() {
            let (name, driver) = dialect.driver();
            let (program, file) = source.with_recipe(|recipe| {
                let file = recipe.name.to_string_lossy().into_owned();
                let files = vec![(recipe.name, text)];
                Ok((
                    self.build_recipe(&Recipe {
                        name: name.into(),
                        text: driver.into(),
                        files,
                        confined,
                        ..recipe
                    })?,
                    file,
                ))
            })?;
            let limits = options.limits();
            let mut function = Function::new(&program, dialect, &file, offset, !source.is_function);
            let loaded = function.load(&limits, &mut || (self.progress)(Progress::default()).is_break())?;
            let must_serve = source.is_function && number == last;
            if loaded == Loaded::Nothing && must_serve {
                return Err(Error::Usage(format!("{} defines no function", source.path.display())));
            }
            if loaded == Loaded::Function || must_serve {
                let function = Some(Box::new(function));
                return Ok(Some(Process {
                    program,
                    limits,
                    cold: false,
                    input_as_arguments: false,
                    function,
                }));
            }
        }
        Ok(None)
    }

    pub fn build_recipe(&mut self, recipe: &Recipe) -> Result<niblick_run::Program, Error> {
        if recipe.is_posted {
            self.options.require_confinement("a post or a link")?;
        }
        Ok(self.workspace.build(recipe, &mut || (self.progress)(Progress::default()).is_break())?)
    }

    /// Does work that runs programs, and stops it if the caller asks.
    pub fn patiently<T: Send>(
        &mut self,
        work: impl FnOnce(&Stop) -> Result<T, niblick_referee::Error> + Send,
    ) -> Result<T, Error> {
        let stop = &Stop::default();
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(move || sender.send(work(stop)));
            loop {
                match results.recv_timeout(Duration::from_millis(50)) {
                    Ok(result) => return Ok(result?),
                    Err(RecvTimeoutError::Timeout) if (self.progress)(Progress::default()).is_continue() => {}
                    Err(RecvTimeoutError::Timeout) => stop.store(true, Relaxed),
                    Err(RecvTimeoutError::Disconnected) => return Err(Error::Interrupted),
                }
            }
        })
    }

    pub fn settings(&self) -> Settings {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Settings { threads: self.options.threads.unwrap_or_else(cores).max(1), ..self.options.settings }
    }

    pub fn judge<P: Problem>(
        &mut self,
        problem: &P,
        answer: &dyn Program,
    ) -> Result<Findings<P::Case>, Error> {
        Ok(niblick_referee::judge(problem, answer, self.settings(), self)?)
    }
}

impl Observer for Host<'_> {
    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        (self.progress)(progress)
    }
}
