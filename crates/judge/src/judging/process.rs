//! A real program, as the referee's loop sees it.

use std::sync::atomic::Ordering::Relaxed;

use niblick_referee::{Argument, Call, Data, End, Error, Execution, Program, Start, Usage, clip};
use niblick_run::{self as run, Limits};

use super::function::{Convention, Function};

/// How many of the first cases start cold, in case an answer is right only when it starts warm.
const COLD_CASES: usize = 3;

/// The same, for an answer whose output may depend on a hash seed or on addresses. Each cold start draws new ones, so an answer that
/// is right with half of the seeds gets through once in a million runs.
const SEEDED_COLD_CASES: usize = 20;

pub(crate) struct Process {
    pub program: run::Program,
    pub limits: Limits,
    /// Whether it never starts warm.
    pub cold: bool,
    /// Whether the input's lines follow as arguments, in place of standard input.
    pub input_as_arguments: bool,
    /// The function that it calls, if it is a driver.
    pub function: Option<Box<Function>>,
}

impl Process {
    /// Says how it is called, should it be a function.
    pub fn call_by(&mut self, convention: Convention) {
        if let Some(function) = &mut self.function {
            function.convention = convention;
        }
    }

    /// The limits on one call.
    pub fn limits(&self, call: &Call) -> Limits {
        Limits {
            wall: call.timeout.map_or(self.limits.wall, |brief| brief.min(self.limits.wall)),
            ..self.limits
        }
    }

    /// What became of a run within these limits, in the referee's terms.
    pub fn result(
        &self,
        result: Result<run::Execution, run::Error>,
        limits: &Limits,
    ) -> Result<Execution, Error> {
        let run = match result {
            Ok(run) => run,
            Err(run::Error::Stopped) => return Err(Error::Stopped),
            Err(error) => return Err(crate::Error::from(error).into()),
        };
        let stderr = self.program.without_folder(&run.stderr);
        Ok(Execution {
            stdout: match run.stdout {
                run::Output::Bytes(bytes) => bytes.into(),
                run::Output::File(path) => Data::file(path),
            },
            end: match run.end {
                run::End::Status(0) => End::Success,
                run::End::Status(status) => End::Status(status),
                run::End::Signal(number) => End::Signal(signal(number)),
                run::End::Timeout => End::Timeout(limits.wall),
                run::End::ProcessorTimeout => End::ProcessorTimeout(limits.processor.unwrap_or_default()),
                run::End::MemoryLimit => End::MemoryLimit(limits.memory.unwrap_or_default()),
                run::End::OutputLimit => End::OutputLimit(limits.output),
                run::End::DiskLimit => End::DiskLimit(run::DISK_LIMIT),
                run::End::ProcessLimit => End::ProcessLimit(run::PROCESS_LIMIT, run::THREAD_LIMIT),
                run::End::Sanitizer => End::Sanitizer(sanitizer_message(&stderr)),
            },
            stderr,
            start: if run.warm { Start::Warm } else { Start::Cold },
            usage: Usage { wall: run.wall, processor: run.processor, memory: run.memory },
            files: run.files,
        })
    }
}

impl Program for Process {
    fn run(&self, call: &Call) -> Result<Execution, Error> {
        if let Some(function) = &self.function {
            let limits = self.limits(call);
            let alone = call.cold.then_some(&self.program);
            let result = function
                .call(&function.request(call.input)?, alone, &limits, &mut || call.stop.load(Relaxed));
            return function.conclude(self.result(result, &limits)?, call.cold);
        }
        let lines = if self.input_as_arguments { call.input.text()? } else { String::new() };
        let mut arguments = run_arguments(call.arguments);
        arguments.extend(lines.lines().map(run::Argument::Text));
        let input = if self.input_as_arguments { run::Input::Bytes(&[]) } else { input(call.input) };
        let limits = self.limits(call);
        let order = run::Call { input, arguments: &arguments, limits, cold: call.cold || self.cold };
        self.result(self.program.run(&order, &mut || call.stop.load(Relaxed)), &limits)
    }

    fn start(&self) -> Start {
        match self.function {
            Some(_) => Start::Shared,
            None if self.program.starts_warm() && !self.cold => Start::Warm,
            None => Start::Cold,
        }
    }

    fn cold_cases(&self) -> usize {
        match self.start() {
            _ if self.program.uses_random_layout() => SEEDED_COLD_CASES,
            Start::Warm => COLD_CASES,
            Start::Cold | Start::Shared => 0,
        }
    }

    fn announce(&self, input: &Data) {
        self.function.iter().for_each(|function| function.announce(input));
    }

    fn withdraw(&self) {
        self.function.iter().for_each(|function| function.withdraw());
    }
}

pub(crate) fn run_arguments(arguments: &[Argument]) -> Vec<run::Argument<'_>> {
    let convert = arguments.iter().map(|argument| match argument {
        Argument::Text(text) => run::Argument::Text(text),
        Argument::File(data) => run::Argument::File(input(data)),
        Argument::Folder => run::Argument::Folder,
        Argument::Files(folder) => run::Argument::Files(folder),
    });
    convert.collect()
}

fn input(data: &Data) -> run::Input<'_> {
    match data {
        Data::Bytes(bytes) => run::Input::Bytes(bytes),
        Data::File(path) => run::Input::File((**path).as_ref()),
    }
}

/// The line of a sanitizer's report that has the error and its place.
fn sanitizer_message(report: &str) -> String {
    let line = report.lines().find(|line| line.contains("runtime error: "));
    let summary = || report.lines().find_map(|line| line.strip_prefix("SUMMARY: "));
    clip(line.or_else(summary).unwrap_or("see its standard error").trim(), 300)
}

/// The signals that end faulty programs, whose numbers are the same on every Unix.
fn signal(number: i32) -> String {
    match number {
        4 => "an illegal instruction (SIGILL)".into(),
        6 => "an abort (SIGABRT)".into(),
        8 => "an arithmetic fault (SIGFPE)".into(),
        9 => "SIGKILL".into(),
        11 => "a segmentation fault (SIGSEGV)".into(),
        _ => format!("signal {number}"),
    }
}
