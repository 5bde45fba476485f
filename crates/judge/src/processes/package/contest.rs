//! One answer on a package's tests.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use niblick_base::{Error, Limits, Verdict};
use niblick_formats::Test;
use niblick_formats::files::package::{Expectation, Package};
use niblick_referee::{Details, Hint, Host, Listed, Problem, Program, Report, TestResult, Tests};

use super::validation::{OutputValidators, PackageGrader};
use crate::processes::executable::Process;
use crate::processes::suite::longest_output;
use crate::processes::{Builder, Grading, Suite};

/// The processor time that a submission gets while it is helping to set the limit.
pub(super) const PROVISIONAL: Duration = Duration::from_secs(30);

/// Judges programs on one package.
pub(in crate::processes) struct Contest {
    pub(super) package: Arc<Package>,
    pub(super) tests: Tests,
    pub(super) builder: Builder,
    pub(super) seed: u64,
    validators: Arc<OutputValidators>,
    /// The time limit that the submissions set, once they have been run.
    measured_limit: OnceLock<Option<Duration>>,
}

impl Contest {
    /// Builds the output validators of a suite, if it is a package.
    pub fn of(
        suite: &Suite,
        seed: u64,
        builder: &Builder,
        host: &mut dyn Host,
    ) -> Result<Option<Self>, Error> {
        let Some(package) = suite.package.clone() else { return Ok(None) };
        builder.require_confinement("a package")?;
        let validators = match suite.grading {
            None => OutputValidators::build(&package, builder, host)?,
            Some(_) if package.metadata.is_interactive => {
                return Err(Error::Usage(
                    "in an interactive problem only the interactor decides what is right".into(),
                ));
            }
            Some(Grading::Interactor { .. }) => {
                return Err(Error::Usage(
                    "this package is not interactive, so it takes no interactor".into(),
                ));
            }
            Some(_) => OutputValidators::Users(suite.grader(builder, host)?),
        };
        let (tests, builder) = (suite.tests.clone(), builder.clone());
        Ok(Some(Self {
            package,
            tests,
            builder,
            seed,
            validators: validators.into(),
            measured_limit: OnceLock::new(),
        }))
    }

    /// Its grader. The flags of the test at `like` apply to new inputs.
    pub(super) fn grader(&self, like: usize) -> Arc<PackageGrader> {
        Arc::new(PackageGrader {
            package: Arc::clone(&self.package),
            validators: Arc::clone(&self.validators),
            like,
        })
    }

    pub(super) fn details(&self, time_limit: Option<Duration>) -> Details {
        let has_own_validator = matches!(*self.validators, OutputValidators::Own(_));
        Details::Package {
            time_limit,
            is_interactive: self.package.metadata.is_interactive,
            has_own_validator,
        }
    }

    /// The limits on an answer that has this much processor time. Only the user's wall time holds without any.
    pub(super) fn limits(&self, processor: Option<Duration>) -> Limits {
        let metadata = &self.package.metadata;
        let limits = self.builder.options.limits_with(processor, Some(metadata.memory));
        let output = metadata.output.unwrap_or(limits.output.max(2 * longest_output(&self.tests)));
        Limits { output, counted: metadata.counted_output(), ..limits }
    }

    /// Judges a program on some of the tests with this much processor time, until a failure is decisive.
    pub(super) fn run(
        &self,
        program: &mut Program,
        tests: &[Test],
        processor: Option<Duration>,
        is_decisive: impl Fn(&Test, Verdict) -> bool + Sync,
        host: &mut dyn Host,
    ) -> Result<Report, Error> {
        program.limits = self.limits(processor);
        let cases = Listed { tests: tests.into(), seed: self.seed, is_decisive };
        Problem::new(cases, self.grader(0)).judge(program, host)
    }

    /// Judges a submission until its expectation is settled.
    pub(super) fn run_submission(
        &self,
        submission: &mut Program,
        tests: &[Test],
        expectation: &Expectation,
        processor: Option<Duration>,
        host: &mut dyn Host,
    ) -> Result<Vec<TestResult>, Error> {
        let is_decisive = |test: &Test, verdict| expectation.is_settled_by(&test.title(), verdict);
        Ok(self.run(submission, tests, processor, is_decisive, host)?.tests().into())
    }

    /// The time limit that the submissions set, if any of them can be run.
    fn measure_limit(&self, host: &mut dyn Host) -> Result<Option<Duration>, Error> {
        if let Some(&known) = self.measured_limit.get() {
            return Ok(known);
        }
        let Package { expectations, metadata, .. } = &*self.package;
        let mut names = self.package.submissions()?;
        names.retain(|name| !expectations.of(name).lower_bound(&self.tests.all).is_empty());
        let mut slowest = None;
        for (name, submission) in names.iter().zip(self.submissions(&names, host)?) {
            let Ok(mut submission) = submission else { continue };
            let expectation = &expectations.of(name);
            let tests = &expectation.lower_bound(&self.tests.all);
            let results =
                self.run_submission(&mut submission, tests, expectation, Some(PROVISIONAL), host)?;
            slowest = slowest.max(slowest_in_time(&results));
        }
        Ok(*self.measured_limit.get_or_init(|| slowest.map(|slowest| metadata.limit_from(slowest))))
    }

    /// Judges an answer on the tests, and shrinks a failure with up to `count` new inputs.
    pub fn judge(&self, answer: &mut Program, count: usize, host: &mut dyn Host) -> Result<Report, Error> {
        let metadata = &self.package.metadata;
        // Measuring the submissions takes long, so first try the least limit that they could set.
        let mut time_limit = metadata.time_limit;
        let needs_limit = move |verdict| time_limit.is_none() && verdict == Verdict::Timeout;
        let first_limit = time_limit.or(Some(metadata.time_resolution));
        let mut report =
            self.run(answer, &self.tests.all, first_limit, |_, verdict| needs_limit(verdict), host)?;
        if report.tests().iter().any(|test| needs_limit(test.verdict)) {
            time_limit = self.measure_limit(host)?;
            report = self.run(answer, &self.tests.all, time_limit, |_, _| false, host)?;
        }
        let is_python = answer.executable_as().is_some_and(|process: &Process| process.program.is_python());
        if report.verdict() == Verdict::Timeout && is_python && !metadata.is_interactive {
            report.set_hint(Hint::SlowPython);
        }
        let has_written =
            report.first_failure().is_some_and(|it| it.stderr().contains("Read-only file system"));
        if has_written && !metadata.allows_file_writing {
            report.set_hint(Hint::NoFileWriting);
        }
        report.set_details(self.details(time_limit));
        self.shrink(answer, &mut report, count, host)?;
        Ok(report)
    }
}

/// The longest that a test took without running out of time.
pub(super) fn slowest_in_time(results: &[TestResult]) -> Option<Duration> {
    results.iter().filter(|test| test.verdict != Verdict::Timeout).map(|test| test.time).max()
}
