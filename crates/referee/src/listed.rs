//! Tests that somebody has written down.

use std::sync::Arc;

use niblick_base::{Error, Verdict};
use niblick_formats::block::{self, Block, Expected};
use niblick_formats::literal::Literal;
use niblick_formats::{Test, TestName};

use crate::convention::TRIAL_TIME;
use crate::program::parts;
use crate::{
    Cases, Checker, Comparison, Conventions, Details, Extent, Grader, Host, Literals, Passing, Policy,
    Problem, Program, Report, Search, Signature, Tokens,
};

/// Some tests, and the block that they were pasted in, if they were. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Tests {
    /// The tests, in their order.
    pub all: Arc<[Test]>,
    /// Their block, which says how functions are called and outputs compared.
    pub block: Option<Arc<Block>>,
}

impl From<Vec<Test>> for Tests {
    fn from(tests: Vec<Test>) -> Self {
        Self { all: tests.into(), block: None }
    }
}

impl Tests {
    /// Reads a pasted block. `name` is what an error calls it.
    pub fn of_block(name: &str, text: &str, options: &block::Options) -> Result<Self, Error> {
        let block = Block::read(text, options).map_err(|refusal| Error::BadText {
            name: name.into(),
            text: text.into(),
            error: refusal.error().clone(),
            remedy: refusal.remedy(),
        })?;
        Ok(Self {
            all: (0..block.tests().len()).map(|index| test(&block, index)).collect(),
            block: Some(block.into()),
        })
    }

    /// How a function is called.
    pub fn signature(&self) -> Signature {
        self.block.as_deref().map(signature).unwrap_or_default()
    }

    /// The grader that compares outputs so, or that asks this checker.
    pub fn grader(&self, comparison: Comparison, checker: Option<Checker>) -> Arc<dyn Grader> {
        match (checker, &self.block) {
            (Some(mut checker), block) => {
                checker.status_matters = block.is_none();
                Arc::new(checker)
            }
            (None, Some(block)) => Arc::new(Literals::new(Arc::clone(block), comparison)),
            (None, None) => Arc::new(Tokens::from(comparison)),
        }
    }

    /// How a block was read, in a sentence or two.
    pub fn reading(&self) -> Option<String> {
        const LISTED: usize = 8;
        let block = self.block.as_ref()?;
        let skipped = block.skipped();
        let mut lines: Vec<_> = skipped.iter().take(LISTED).map(usize::to_string).collect();
        lines.extend((skipped.len() > LISTED).then(|| "…".into()));
        let skipped = match skipped.len() {
            0 => String::new(),
            1 => format!(" Skipped 1 line ({}).", lines[0]),
            count => format!(" Skipped {count} lines ({}).", lines.join(", ")),
        };
        Some(format!("Tests read: {}.{skipped}", block.notes().join("; ")))
    }

    /// Runs an answer on every test. If it fails a block, it is judged under the convention that fits it best.
    pub fn judge(
        &self,
        answer: &mut Program,
        grader: &Arc<dyn Grader>,
        conventions: &Conventions,
        seed: u64,
        host: &mut dyn Host,
    ) -> Result<Report, Error> {
        let problem = Problem::new(Listed::all(self, seed), Arc::clone(grader));
        let mut pass = None;
        if self.block.is_some() && conventions.stated.is_none() {
            // Most answers pass the plain call at once. If one does not, its other failures are not waited for.
            let cases = Listed { tests: Arc::clone(&self.all), seed, is_decisive: |_: &Test, _| true };
            let wall = answer.limits.wall;
            answer.limits.wall = wall.min(TRIAL_TIME);
            let result = Problem::new(cases, Arc::clone(grader)).judge(answer, host);
            answer.limits.wall = wall;
            pass = match result {
                // A function's types may fit the arguments only under another convention.
                Err(Error::Problem(_)) => None,
                result => Some(result?).filter(|report| report.verdict() == Verdict::Pass),
            };
        }
        let mut report = match pass {
            Some(report) => report,
            None => {
                let hint = conventions.settle(answer, self, &**grader, host)?;
                let mut report = problem.judge(answer, host)?;
                hint.filter(|_| report.verdict() != Verdict::Pass)
                    .into_iter()
                    .for_each(|hint| report.set_hint(hint));
                report
            }
        };
        if let (Some(block), Some(reading)) = (&self.block, self.reading()) {
            report.set_details(Details::Block { skipped: block.skipped().len() });
            report.notes.push(reading);
        }
        Ok(report)
    }
}

/// One test of a block.
pub(crate) fn test(block: &Block, index: usize) -> Test {
    let test = &block.tests()[index];
    Test {
        name: Some(TestName::Line(test.line())),
        index: Some(index),
        input: test.input().into(),
        literals: Some(literals(test.arguments()).into()),
        arguments: Vec::new(),
        expected: Some((test.expected().example() + "\n").into()),
    }
}

/// A function's arguments as one line.
pub(crate) fn literals(arguments: &[Literal]) -> String {
    arguments.iter().map(Literal::to_string).collect::<Vec<_>>().join(", ") + "\n"
}

pub(crate) fn truth_name(truth: bool) -> &'static str {
    if truth { "truthy" } else { "falsy" }
}

/// How a block's inputs are passed to a function.
pub(crate) fn signature(block: &Block) -> Signature {
    let tests = block.tests();
    let all_alike =
        |count: &dyn Fn(&block::Test) -> usize| tests.iter().all(|test| count(test) == count(&tests[0]));
    let input = if !all_alike(&|test| test.arguments().len()) {
        Passing::Varying
    } else if all_alike(&|test| parts(test.arguments()).len()) {
        Passing::Divisible
    } else {
        Passing::Literals
    };
    Signature { input, decides: block.is_decision(), ..Signature::default() }
}

/// Whether an expected output is truthy, if the block is a decision.
pub(crate) fn truth(block: &Block, expected: &Expected) -> Option<bool> {
    match (expected, expected.outputs()) {
        (Expected::Truth(truth), _) => Some(*truth),
        (_, [only]) => block.truth(only),
        _ => None,
    }
}

/// Listed tests as a source of cases. Every one runs, unless a failure is decisive.
pub struct Listed<F = fn(&Test, Verdict) -> bool> {
    /// The tests.
    pub tests: Arc<[Test]>,
    /// The seed that the report names.
    pub seed: u64,
    /// Whether a failure leaves no need for the later tests.
    pub is_decisive: F,
}

impl Listed {
    /// Every one of these tests.
    pub fn all(tests: &Tests, seed: u64) -> Self {
        Self { tests: Arc::clone(&tests.all), seed, is_decisive: |_, _| false }
    }
}

impl<F: Fn(&Test, Verdict) -> bool + Sync> Cases for Listed<F> {
    /// The test's index.
    type Case = usize;

    fn policy(&self) -> Policy {
        Policy::new(Extent::EveryCase, self.seed)
    }

    fn search(&self) -> impl Search<usize> {
        Vec::from_iter(0..self.tests.len())
    }

    fn test(&self, &index: &usize) -> Test {
        self.tests[index].clone()
    }

    fn is_decisive(&self, test: &Test, verdict: Verdict) -> bool {
        (self.is_decisive)(test, verdict)
    }
}
