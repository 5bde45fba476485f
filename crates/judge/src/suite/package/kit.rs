//! What a package lends to a search for inputs that it does not have.

use niblick_referee::{Call, Data, End, Fault, Program, Stop};
use niblick_run::Limits;

use super::Package;
use super::contest::Contest;
use super::programs::build_all;
use super::validation::InputValidators;
use crate::Error;
use crate::judging::{Host, Process};

/// An input is dropped if the references disagree on it. More than a few would add little but time.
const MOST_REFERENCES: usize = 3;

pub(crate) struct Kit<'a> {
    contest: Contest<'a>,
    validators: InputValidators,
}

impl Package {
    /// Why a new input would not make a test, if it would not.
    pub fn needs_more_than_inputs(&self) -> Option<&'static str> {
        if self.metadata.is_interactive {
            return Some("it is interactive");
        }
        self.tests
            .iter()
            .any(|test| !test.arguments().is_empty())
            .then_some("its tests have arguments or files")
    }
}

impl<'a> Kit<'a> {
    pub fn new(package: &'a Package, host: &mut Host) -> Result<Self, Error> {
        Ok(Self { contest: Contest::new(package, host)?, validators: InputValidators::build(package, host)? })
    }

    pub fn limits(&self, host: &Host) -> Limits {
        self.contest.limits(self.contest.package.metadata.time_limit, host)
    }

    /// A few accepted submissions that build here and pass the smallest test. Those that start quickly come first.
    pub fn references(&self, host: &mut Host) -> Result<Vec<Process>, Error> {
        let package = self.contest.package;
        let mut names = package.submissions()?;
        names.retain(|name| name.starts_with("accepted/"));
        names.sort_by_key(|name| {
            let extension = name.rsplit('.').next().unwrap_or_default();
            ["c", "cc", "cpp", "rs", "py"].iter().position(|&quick| quick == extension).unwrap_or(usize::MAX)
        });
        let smallest =
            (0..package.tests.len()).min_by_key(|&at| package.tests[at].test.input.size()).unwrap_or(0);
        let test = &package.tests[smallest].test;
        for names in names.chunks(MOST_REFERENCES) {
            let mut references = Vec::new();
            let built =
                build_all(package, host, names, |builder, name, stop| builder.submission(name, stop))?;
            for mut reference in built.into_iter().flatten() {
                reference.limits = self.contest.limits(None, host);
                let passes = host.patiently(|stop| {
                    let run = reference.run(&Call::new(&test.input, stop))?;
                    let files = [&test.input, &test.expected, &run.stdout];
                    Ok(run.end == End::Success && self.check(smallest, files, stop)?.is_none())
                })?;
                references.extend(passes.then_some(reference));
            }
            if !references.is_empty() {
                return Ok(references);
            }
        }
        Ok(Vec::new())
    }

    /// What is wrong with an output, by the flags of the test at `like`. The files are the input, the expected
    /// output and the output.
    pub fn check(
        &self,
        like: usize,
        files: [&Data; 3],
        stop: &Stop,
    ) -> Result<Option<Fault>, niblick_referee::Error> {
        let package = self.contest.package;
        self.contest.validators.check(package, &package.tests[like], files, stop)
    }

    /// Why an input is not valid, by the flags of the test at `like`.
    pub fn objection(
        &self,
        like: usize,
        input: &Data,
        stop: &Stop,
    ) -> Result<Option<String>, niblick_referee::Error> {
        self.validators.objection(&self.contest.package.tests[like], input, stop)
    }

    pub fn has_own_output_validator(&self) -> bool {
        self.contest.has_own_validator()
    }

    pub fn has_validators(&self) -> bool {
        !self.validators.validators.is_empty()
    }

    /// A sentence for each input validator that cannot be run, or for the lack of any.
    pub fn unchecked(&self) -> &[String] {
        &self.validators.missing
    }
}
