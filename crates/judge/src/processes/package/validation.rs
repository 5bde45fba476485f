//! A package's validators, of inputs and of outputs.

use std::path::Path;
use std::sync::Arc;

use niblick_base::{Argument, Call, Data, End, Error, Execution, Limits, Stop, clip};
use niblick_formats::Test;
use niblick_formats::files::package::{self as files, Package, PackageTest};
use niblick_referee::{Decision, Fault, Grader, Host, Program, Words};

use super::Contest;
use super::programs::{Programs, build_all};
use crate::processes::Builder;
use crate::processes::interaction::interact;

pub(super) struct Validator {
    pub name: String,
    pub program: Program,
}

impl Validator {
    fn run(&self, input: &Data, arguments: &[Argument], stop: &Stop) -> Result<Execution, Error> {
        let call = Call { arguments, ..self.program.call(input, stop) };
        self.program.run_confirmed(&call, |run| Ok(run.end == Decision::ACCEPTED))
    }
}

/// Whether an output is right.
pub(super) enum OutputValidators {
    Default,
    Own(Vec<Validator>),
    /// The user has asked for another grader.
    Users(Arc<dyn Grader>),
}

impl OutputValidators {
    pub fn build(package: &Package, builder: &Builder, host: &mut dyn Host) -> Result<Self, Error> {
        if !package.metadata.has_validator {
            package.tests.iter().try_for_each(|test| default_validator(package, test).map(drop))?;
            return Ok(Self::Default);
        }
        let mut paths = package.programs(&["output_validators"])?;
        // The newer format has one validator, whose folder this is. Drafts of it put a folder inside.
        match &package.programs(&["output_validator"])?[..] {
            [] => {}
            [only] if only.is_dir() => paths = vec![only.clone()],
            _ => paths = vec![package.root.join("output_validator")],
        }
        if paths.is_empty() {
            return Err(Error::Problem(format!(
                "{} asks for its own output validator, and has none",
                package.root.display()
            )));
        }
        let built = build_all(&paths, host, |path, stop| {
            Ok(Validator {
                name: files::name(path),
                program: Programs { package, builder }.validator(path, stop)?,
            })
        });
        built?.into_iter().collect::<Result<_, _>>().map(Self::Own)
    }
}

/// A package's output validators, or its interactor, as a grader.
pub(super) struct PackageGrader {
    pub package: Arc<Package>,
    pub validators: Arc<OutputValidators>,
    /// The index of the test whose flags apply to new inputs.
    pub like: usize,
}

impl PackageGrader {
    fn flags_of(&self, test: &Test) -> &PackageTest {
        &self.package.tests[test.index.unwrap_or(self.like)]
    }

    /// What an output validator is called with.
    fn arguments(&self, validator: &Validator, test: &Test, expected: &Data) -> Vec<Argument> {
        let flags = self.flags_of(test).output_validator_flags(&validator.name, &self.package.metadata);
        let files = [Argument::File(test.input.clone()), Argument::File(expected.clone()), Argument::Folder];
        files.into_iter().chain(flags.into_iter().map(Argument::Text)).collect()
    }

    /// The validators' decision, unless one crashes on a generated input. Validators are not tested on such small
    /// inputs, so that is no error.
    fn decide(
        &self,
        test: &Test,
        expected: &Data,
        program: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Option<Fault>>, Error> {
        let ask = |validator| {
            let judged =
                Validator::run(validator, &run.stdout, &self.arguments(validator, test, expected), stop)?;
            decision(validator, &judged, &test.title())
        };
        let decision = match &*self.validators {
            OutputValidators::Default => {
                Ok(default_validator(&self.package, self.flags_of(test))?.compare(expected, &run.stdout)?)
            }
            OutputValidators::Users(grader) => grader.check(test, expected, program, run, stop),
            OutputValidators::Own(validators) => {
                validators.iter().find_map(|it| ask(it).transpose()).transpose()
            }
        };
        match decision {
            Err(Error::Problem(_)) if test.index.is_none() => Ok(None),
            decision => decision.map(Some),
        }
    }
}

impl Grader for PackageGrader {
    fn check(
        &self,
        test: &Test,
        expected: &Data,
        program: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        Ok(self.decide(test, expected, program, run, stop)?.flatten())
    }

    fn is_interactive(&self) -> bool {
        self.package.metadata.is_interactive
    }

    fn attempt(
        &self,
        test: &Test,
        program: &Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        let expected = &test.expected.clone().unwrap_or_default();
        if let OutputValidators::Own(validators) = &*self.validators
            && let (true, Some(interactor)) = (self.is_interactive(), validators.first())
        {
            let arguments = self.arguments(interactor, test, expected);
            let decide = |run: &Execution| decision(interactor, run, &test.title());
            return interact(program, call, &interactor.program, &arguments, &[Decision::ACCEPTED], decide);
        }
        let run = program.run(call)?;
        let fault = if run.end == End::Success {
            self.check(test, expected, program, &run, call.stop)?
        } else {
            None
        };
        Ok((run, fault))
    }

    fn expectation(
        &self,
        test: &Test,
        reference: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Data>, Error> {
        Ok((self.decide(test, &run.stdout, reference, run, stop)? == Some(None)).then(|| run.stdout.clone()))
    }
}

/// What an output validator's run means.
fn decision(validator: &Validator, run: &Execution, test: &str) -> Result<Option<Fault>, Error> {
    match &run.end {
        &Decision::ACCEPTED => Ok(None),
        &Decision::REFUSED => {
            Ok(Some(Fault::wrong("", Decision::reason("the validator", Decision::feedback(run)))))
        }
        end => {
            let name = &validator.name;
            let sentence =
                format!("the package's output validator `{name}` {end} on {test}, and not with 42 or 43");
            Err(Decision::error(&sentence, run))
        }
    }
}

/// The format's default output validator, with a test's flags.
fn default_validator(package: &Package, test: &PackageTest) -> Result<Words, Error> {
    let flags = test.output_validator_flags("default", &package.metadata);
    let unfit = |why: String| Error::Problem(format!("the validator flags of {} {why}", test.test.title()));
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
    validators: Vec<Validator>,
    /// A sentence for each one that cannot be run.
    pub missing: Vec<String>,
    /// Index of the test whose validator flags apply to generated inputs.
    like: PackageTest,
}

impl niblick_referee::Validator for InputValidators {
    fn objection(&self, input: &Data, stop: &Stop) -> Result<Option<String>, Error> {
        self.check(&self.like, input, stop)
    }
}

impl InputValidators {
    pub fn build(contest: &Contest, like: usize, host: &mut dyn Host) -> Result<Self, Error> {
        let (package, programs) = (&contest.package, contest.programs());
        let paths = package.programs(&["input_validators", "input_format_validators"])?;
        let built = build_all(&paths, host, |path, stop| match is_grammar(&files::name(path)) {
            true => grammar(programs, path, stop),
            false => programs.validator(path, stop),
        })?;
        let mut all = Self { validators: Vec::new(), missing: Vec::new(), like: package.tests[like].clone() };
        for (name, program) in paths.iter().map(|path| files::name(path)).zip(built) {
            match program {
                Ok(program) => all.validators.push(Validator { name, program }),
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

    pub fn is_empty(&self) -> bool {
        self.validators.is_empty()
    }

    /// Why an input is not valid, by the flags of `like`.
    pub fn check(&self, like: &PackageTest, input: &Data, stop: &Stop) -> Result<Option<String>, Error> {
        for validator in &self.validators {
            let name = &validator.name;
            let arguments = if is_grammar(name) { Vec::new() } else { like.input_validator_arguments(name) };
            let run = validator.run(input, &arguments, stop)?;
            if run.end != Decision::ACCEPTED {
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
fn grammar(programs: Programs, path: &Path, stop: &Stop) -> Result<Program, Error> {
    let text = programs.package.files_of(path)?.into_values().next().unwrap_or_default();
    let converter = programs.builder.workspace.command(vec!["pyctd".into()], programs.is_confined())?;
    let arguments = &[
        Argument::File(text.into()),
        Argument::Text("--convert".into()),
        Argument::Text("/dev/stdout".into()),
    ];
    let limits = Limits { wall: programs.package.metadata.validation_time, ..Limits::default() };
    let run = converter.run(&Call { input: &Data::default(), arguments, limits, cold: true, stop })?;
    match run.end {
        End::Success => programs.python(&files::name(path), run.stdout.bytes()?.into(), stop),
        // As a version manager's script does for a program that it lacks.
        End::Status(127) => Err(Error::CannotRun { program: "pyctd".into(), reason: String::new() }),
        _ => Err(Error::Problem(format!(
            "checktestdata cannot read {}: {}",
            path.display(),
            clip(run.stderr.trim(), 2000)
        ))),
    }
}
