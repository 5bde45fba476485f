//! A folder of tests as a problem: every test runs, as at a contest.

use niblick_referee::{Data, Error, Fault, Policy, Problem, Search, Stop, Test};

use super::FileTest;
use crate::judging::{Checker, Host, Style};
use crate::{Answer, Report};

/// The most characters of an output that a report keeps.
const OUTPUT_KEPT: usize = 64 << 10;

struct Folder<'a> {
    tests: &'a [FileTest],
    checker: Checker,
}

pub(super) fn judge(tests: &[FileTest], answer: &Answer, host: &mut Host) -> Result<Report, crate::Error> {
    let mut program = host.build_answer(answer, Style::Contest)?;
    let longest = tests.iter().map(|test| test.expected.size()).max().unwrap_or(0);
    program.limits.output = program.limits.output.max(2 * longest);
    let problem = Folder { tests, checker: Checker::new(host)? };
    Report::new(&problem, &host.judge(&problem, &program)?, host.options.seed, OUTPUT_KEPT)
}

impl<'a> Problem for Folder<'a> {
    type Case = &'a FileTest;

    fn policy(&self) -> Policy {
        Policy { search: Search::EveryCase, shrinks: false, status_matters: true, random: false }
    }

    fn cases(&self) -> impl Iterator<Item = &'a FileTest> {
        self.tests.iter()
    }

    fn input(&self, test: &&FileTest) -> Data {
        test.input.clone()
    }

    fn name(&self, test: &&FileTest) -> Option<String> {
        Some(test.name.clone())
    }

    fn expected(&self, test: &&FileTest, _: &Data, _: &Stop) -> Result<Option<Data>, Error> {
        Ok(Some(test.expected.clone()))
    }

    fn check(&self, test: &Test<&FileTest>, output: &Data, stop: &Stop) -> Result<Option<Fault>, Error> {
        self.checker.check(&test.input, &test.expected, output, stop)
    }
}
