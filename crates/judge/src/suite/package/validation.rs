//! A package's validators, of inputs and of outputs.

use std::path::Path;

use niblick_referee::words::Words;
use niblick_referee::{Argument, Call, Data, End, Execution, Fault, Program, Start, Stop, clip};

use super::data::PackageTest;
use super::programs::{Builder, build_all};
use super::{Package, files};
use crate::Error;
use crate::judging::{Checker, Host, Process};

/// A validator's exit statuses.
pub(super) const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;

pub(super) struct Validator {
    pub name: String,
    pub process: Process,
}

/// Runs a validator. Only a cold start may reject.
fn ask(validator: &Validator, call: Call) -> Result<Execution, niblick_referee::Error> {
    let run = validator.process.run(&call)?;
    if run.end == End::Status(ACCEPTED) || run.start == Start::Cold {
        return Ok(run);
    }
    validator.process.run(&Call { cold: true, ..call })
}

/// Whether an output is right.
pub(super) enum OutputValidators {
    Default,
    Own(Vec<Validator>),
    /// The user has asked for another comparison.
    Users(Checker),
}

impl OutputValidators {
    pub fn build(package: &Package, host: &mut Host) -> Result<Self, Error> {
        let options = host.options;
        if options.exact || options.unordered || options.tolerance.is_some() || options.checker.is_some() {
            if package.metadata.is_interactive {
                return Err(Error::Usage(
                    "in an interactive problem only the interactor decides what is right".into(),
                ));
            }
            return Checker::new(host).map(Self::Users);
        }
        if !package.metadata.has_validator {
            package.tests.iter().try_for_each(|test| default_validator(package, test).map(drop))?;
            return Ok(Self::Default);
        }
        let mut paths = package.programs(&["output_validators"])?;
        // The newer format has one validator, whose folder this is. Drafts of it put a folder inside.
        let folder = package.root.join("output_validator");
        match &files::list(&folder)?[..] {
            [] => {}
            [only] if only.is_dir() => paths = vec![only.clone()],
            _ => paths = vec![folder],
        }
        if paths.is_empty() {
            return Err(Error::Problem(format!(
                "{} asks for its own output validator, and has none",
                package.root.display()
            )));
        }
        let built = build_all(package, host, &paths, |builder, path, stop| {
            Ok(Validator { name: files::name(path), process: builder.validator(path, stop)? })
        });
        built?.into_iter().collect::<Result<_, _>>().map(Self::Own)
    }

    /// What is wrong with an output, by the flags of `like`.
    pub fn check(
        &self,
        package: &Package,
        like: &PackageTest,
        [input, expected, output]: [&Data; 3],
        stop: &Stop,
    ) -> Result<Option<Fault>, niblick_referee::Error> {
        match self {
            Self::Default => Ok(default_validator(package, like)?.compare(expected, output)?),
            Self::Users(checker) => checker.check(input, expected, output, stop),
            Self::Own(validators) => {
                for validator in validators {
                    let arguments = arguments(package, like, validator, input, expected);
                    let run = ask(validator, Call { arguments: &arguments, ..Call::new(output, stop) })?;
                    if let Some(fault) = decision(validator, &run, &like.test.name)? {
                        return Ok(Some(fault));
                    }
                }
                Ok(None)
            }
        }
    }
}

/// What an output validator is called with.
pub(super) fn arguments(
    package: &Package,
    like: &PackageTest,
    validator: &Validator,
    input: &Data,
    expected: &Data,
) -> Vec<Argument> {
    let flags =
        like.output_validator_flags(&validator.name, &package.metadata).into_iter().map(Argument::Text);
    [Argument::File(input.clone()), Argument::File(expected.clone()), Argument::Folder]
        .into_iter()
        .chain(flags)
        .collect()
}

/// What an output validator's run means.
pub(super) fn decision(validator: &Validator, run: &Execution, test: &str) -> Result<Option<Fault>, Error> {
    let file = |wanted: &str| {
        let (_, text) =
            run.files.iter().find(|(name, text)| name == wanted && !text.trim_ascii().is_empty())?;
        Some(String::from_utf8_lossy(text).into_owned())
    };
    let said = file("judgemessage.txt").or(file("teammessage.txt")).unwrap_or(run.stderr.clone());
    match &run.end {
        End::Status(ACCEPTED) => Ok(None),
        End::Status(REJECTED) => {
            // Interactors log the whole dialogue, and give their reason last.
            let lines: Vec<_> = said.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
            let reason = match &lines[..] {
                [] => "the validator refused the output".into(),
                [.., last] if lines.len() > 4 => format!("the validator says: {}", clip(last, 300)),
                _ => format!("the validator says: {}", clip(&lines.join(" "), 300)),
            };
            Ok(Some(Fault::Wrong { meaning: String::new(), reason }))
        }
        end => {
            let said = file("judgeerror.txt").unwrap_or(run.stderr.clone());
            let fault = format!(
                "the package's output validator `{}` {end} on {test}, and not with 42 or 43",
                validator.name
            );
            Err(Error::Problem(format!("{fault}\n{}", clip(&said, 2000)).trim_end().into()))
        }
    }
}

/// The format's default output validator, with a test's flags.
fn default_validator(package: &Package, test: &PackageTest) -> Result<Words, Error> {
    let flags = test.output_validator_flags("default", &package.metadata);
    let unfit = |why: String| Error::Problem(format!("the validator flags of {} {why}", test.test.name));
    let mut words = Words::default();
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let tolerance =
                flags.next().and_then(|text| text.parse().ok()).filter(|&number: &f64| number >= 0.0);
            tolerance.map(Some).ok_or_else(|| unfit(format!("have no number after `{flag}`")))
        };
        match flag.as_str() {
            "case_sensitive" => words.case_sensitive = true,
            "space_change_sensitive" => words.space_sensitive = true,
            "float_absolute_tolerance" => words.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => words.relative_tolerance = tolerance()?,
            "float_tolerance" => {
                words.absolute_tolerance = tolerance()?;
                words.relative_tolerance = words.absolute_tolerance;
            }
            _ => {
                return Err(unfit(format!(
                    "have `{flag}`, which the default output validator does not know"
                )));
            }
        }
    }
    Ok(words)
}

/// Whether an input is valid.
pub(super) struct InputValidators {
    pub validators: Vec<Validator>,
    /// A sentence for each one that cannot be run.
    pub missing: Vec<String>,
}

impl InputValidators {
    pub fn build(package: &Package, host: &mut Host) -> Result<Self, Error> {
        let paths = package.programs(&["input_validators", "input_format_validators"])?;
        let built =
            build_all(package, host, &paths, |builder, path, stop| match is_grammar(&files::name(path)) {
                true => grammar(builder, package, path, stop),
                false => builder.validator(path, stop),
            })?;
        let mut all = Self { validators: Vec::new(), missing: Vec::new() };
        for (name, process) in paths.iter().map(|path| files::name(path)).zip(built) {
            match process {
                Ok(process) => all.validators.push(Validator { name, process }),
                Err(Error::CannotRun { program, .. }) if program == "pyctd" => all.missing.push(format!(
                    "inputs are unchecked by {name}, which needs checktestdata: `pip install checktestdata` gets it"
                )),
                Err(error @ Error::CannotRun { .. }) => all.missing.push(format!("inputs are unchecked by {name}: {error}")),
                Err(error) => return Err(error),
            }
        }
        if paths.is_empty() {
            all.missing.push("inputs are unchecked, as the package has no input validator".into());
        }
        Ok(all)
    }

    /// Why an input is not valid, by the flags of `like`.
    pub fn objection(
        &self,
        like: &PackageTest,
        input: &Data,
        stop: &Stop,
    ) -> Result<Option<String>, niblick_referee::Error> {
        for validator in &self.validators {
            let name = &validator.name;
            let arguments = if is_grammar(name) { Vec::new() } else { like.input_validator_arguments(name) };
            let run = ask(validator, Call { arguments: &arguments, ..Call::new(input, stop) })?;
            if run.end != End::Status(ACCEPTED) {
                let said = format!("{}\n{}", run.stdout.excerpt(2000)?, run.stderr);
                let said = said
                    .lines()
                    .rev()
                    .find(|line| !line.trim().is_empty())
                    .map(|line| format!(": {}", clip(line.trim(), 200)));
                let wanted = if run.end == End::Success { ", and not with 42" } else { "" };
                return Ok(Some(format!("{name} {}{wanted}{}", run.end, said.unwrap_or_default())));
            }
        }
        Ok(None)
    }
}

fn is_grammar(name: &str) -> bool {
    name.ends_with(".ctd")
}

/// A Checktestdata grammar, as the Python program that `pyctd` makes of it.
fn grammar(
    builder: Builder,
    package: &Package,
    path: &Path,
    stop: niblick_run::Stop,
) -> Result<Process, Error> {
    use niblick_run as run;
    let text = files::of_program(path, &package.metadata.constants)?.into_values().next().unwrap_or_default();
    let converter = builder.workspace.command(vec!["pyctd".into()], builder.confined)?;
    let arguments = [
        run::Argument::File(run::Input::Bytes(&text)),
        run::Argument::Text("--convert"),
        run::Argument::Text("/dev/stdout"),
    ];
    let limits = run::Limits { wall: package.metadata.validation_time, ..run::Limits::default() };
    let run = converter
        .run(&run::Call { input: run::Input::Bytes(&[]), arguments: &arguments, limits, cold: true }, stop)?;
    match (run.end, run.stdout) {
        (run::End::Status(0), run::Output::Bytes(python)) => builder.python(&files::name(path), python, stop),
        // As a version manager's script does for a program that it lacks.
        (run::End::Status(127), _) => {
            Err(Error::CannotRun { program: "pyctd".into(), reason: String::new() })
        }
        _ => Err(Error::Problem(format!(
            "checktestdata cannot read {}: {}",
            path.display(),
            clip(String::from_utf8_lossy(&run.stderr).trim(), 2000)
        ))),
    }
}
