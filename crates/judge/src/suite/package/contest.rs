//! One answer on a package's tests.

use std::time::Duration;

use niblick_referee::{
    self as referee, Call, Data, Execution, Fault, Findings, Policy, Problem, Program, Search, Stop, Test,
};
use niblick_run::Limits;

use super::Package;
use super::data::PackageTest;
use super::expectations::Expectation;
use super::interaction::interact;
use super::programs::build_all;
use super::validation::{OutputValidators, arguments};
use crate::judging::{Host, Process, Style};
use crate::{Answer, Error, Report, Verdict};

/// The most characters of an output that a report keeps.
const OUTPUT_KEPT: usize = 64 << 10;

/// The processor time that a submission gets while it is helping to set the limit.
pub(super) const PROVISIONAL: Duration = Duration::from_secs(30);

/// A package as a problem.
pub(super) struct Tests<'a> {
    package: &'a Package,
    validators: &'a OutputValidators,
    answer: &'a Process,
    /// Whether a failure leaves no need for the later tests.
    is_decisive: &'a (dyn Fn(&str, Verdict) -> bool + Sync),
}

/// Judges programs on one package.
pub(super) struct Contest<'a> {
    pub package: &'a Package,
    pub validators: OutputValidators,
}

impl<'a> Contest<'a> {
    pub fn new(package: &'a Package, host: &mut Host) -> Result<Self, Error> {
        Ok(Self { package, validators: OutputValidators::build(package, host)? })
    }

    pub fn has_own_validator(&self) -> bool {
        matches!(self.validators, OutputValidators::Own(_))
    }

    /// The limits on an answer that has this much processor time. Only the user's wall time holds without any.
    pub fn limits(&self, processor: Option<Duration>, host: &Host) -> Limits {
        let options = host.options;
        let metadata = &self.package.metadata;
        let usual = options.limits();
        let longest = self.package.tests.iter().map(|test| test.test.expected.size()).max().unwrap_or(0);
        // An answer that sleeps or waits takes no processor time.
        let wall = processor.map(|time| 2 * time + Duration::from_secs(1));
        Limits {
            wall: options.timeout.or(wall).unwrap_or(usual.wall),
            processor,
            memory: if options.megabytes.is_some() { usual.memory } else { Some(metadata.memory) },
            output: metadata.output.unwrap_or(usual.output.max(2 * longest)),
        }
    }

    pub fn run<T>(
        &self,
        answer: &Process,
        is_decisive: &(dyn Fn(&str, Verdict) -> bool + Sync),
        host: &mut Host,
        conclude: impl FnOnce(&Tests, Findings<usize>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let tests = Tests { package: self.package, validators: &self.validators, answer, is_decisive };
        let findings = host.judge(&tests, answer)?;
        conclude(&tests, findings)
    }

    /// Judges a submission until its expectation is settled.
    pub fn run_submission(
        &self,
        submission: &mut Process,
        expectation: &Expectation,
        processor: Option<Duration>,
        host: &mut Host,
    ) -> Result<Findings<usize>, Error> {
        submission.limits = self.limits(processor, host);
        self.run(
            submission,
            &|test, verdict| expectation.is_settled_by(test, verdict),
            host,
            |_, findings| Ok(findings),
        )
    }

    /// The time limit that the submissions set, if any of them can be run.
    fn measure_limit(&self, host: &mut Host) -> Result<Option<Duration>, Error> {
        let package = self.package;
        let mut names = package.submissions()?;
        names.retain(|name| package.expectations.of(name).sets_time_limit);
        let built = build_all(package, host, &names, |builder, name, stop| builder.submission(name, stop))?;
        let mut slowest = None;
        for (name, submission) in names.iter().zip(built) {
            let Ok(mut submission) = submission else { continue };
            let findings = self.run_submission(
                &mut submission,
                &package.expectations.of(name),
                Some(PROVISIONAL),
                host,
            )?;
            slowest = slowest.max(slowest_in_time(&findings));
        }
        Ok(slowest.map(|slowest| package.metadata.limit_from(slowest)))
    }
}

/// The longest that a test took without running out of time.
pub(super) fn slowest_in_time(findings: &Findings<usize>) -> Option<Duration> {
    let in_time = findings.tests.iter().filter(|test| test.verdict != Verdict::Timeout);
    in_time.map(|test| test.usage.processor.unwrap_or(test.usage.wall)).max()
}

pub(crate) fn judge(package: &Package, answer: &Answer, host: &mut Host) -> Result<Report, Error> {
    let mut program = host.build_answer(answer, Style::Contest)?;
    let contest = Contest::new(package, host)?;
    let seed = host.options.seed;
    let describe = |tests: &Tests, findings| Report::new(tests, &findings, seed, OUTPUT_KEPT);

    // Measuring the submissions takes long, so first try the least limit that they could set.
    let mut time_limit = package.metadata.time_limit;
    let needs_limit = move |verdict| time_limit.is_none() && verdict == Verdict::Timeout;
    program.limits = contest.limits(time_limit.or(Some(package.metadata.time_resolution)), host);
    let mut report = contest.run(&program, &|_, verdict| needs_limit(verdict), host, describe)?;
    if report.tests.iter().any(|test| needs_limit(test.verdict())) {
        time_limit = contest.measure_limit(host)?;
        program.limits = contest.limits(time_limit, host);
        report = contest.run(&program, &|_, _| false, host, describe)?;
    }
    let is_python = program.program.is_python();
    if report.verdict == Verdict::Timeout && is_python && !package.metadata.is_interactive {
        report.hint = Some(
            "Most contests run Python with PyPy, which --lang pypy picks. It may be much faster.".into(),
        );
    }
    let has_own_validator = contest.has_own_validator();
    Ok(Report { time_limit, is_dialogue: package.metadata.is_interactive, has_own_validator, ..report })
}

impl Tests<'_> {
    fn test(&self, number: usize) -> &PackageTest {
        &self.package.tests[number]
    }
}

impl Problem for Tests<'_> {
    /// The test's place in the package.
    type Case = usize;

    fn policy(&self) -> Policy {
        Policy { search: Search::EveryCase, shrinks: false, status_matters: true, random: false }
    }

    fn cases(&self) -> impl Iterator<Item = usize> {
        0..self.package.tests.len()
    }

    fn input(&self, &number: &usize) -> Data {
        self.test(number).test.input.clone()
    }

    fn name(&self, &number: &usize) -> Option<String> {
        Some(self.test(number).test.name.clone())
    }

    fn expected(&self, &number: &usize, _: &Data, _: &Stop) -> Result<Option<Data>, referee::Error> {
        Ok(Some(self.test(number).test.expected.clone()))
    }

    fn check(&self, test: &Test<usize>, output: &Data, stop: &Stop) -> Result<Option<Fault>, referee::Error> {
        self.validators.check(self.package, self.test(test.case), [&test.input, &test.expected, output], stop)
    }

    fn attempt(
        &self,
        test: &Test<usize>,
        _: &dyn Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), referee::Error> {
        let like = self.test(test.case);
        let call = Call { arguments: &like.arguments(), ..*call };
        if let OutputValidators::Own(validators) = self.validators
            && let (true, Some(interactor)) = (self.package.metadata.is_interactive, validators.first())
        {
            let arguments = arguments(self.package, like, interactor, &test.input, &test.expected);
            return interact(self.answer, &call, interactor, &arguments, &like.test.name);
        }
        let run = self.answer.run(&call)?;
        let fault =
            if run.end == referee::End::Success { self.check(test, &run.stdout, call.stop)? } else { None };
        Ok((run, fault))
    }

    fn is_decisive(&self, &number: &usize, verdict: Verdict) -> bool {
        (self.is_decisive)(&self.test(number).test.name, verdict)
    }
}
