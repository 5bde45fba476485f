//! A link to Attempt This Online that runs an answer on its tests.

pub(super) mod footer;

use std::ops::ControlFlow;

use niblick_base::{Data, Error, Stop};
use niblick_formats::post::{Feed, Link};
use niblick_referee::{Convention, Conventions, Program};

use super::{Answer, Builder, Source};
use crate::referee::Subject;
use crate::{BuiltIn, Referee};

/// The most characters in a link. A post may have 30,000.
const MOST_CHARACTERS: usize = 20_000;

/// The most tests in a link, of a block and of any other kind.
const BLOCK_TESTS: usize = 1000;
const OTHER_TESTS: usize = 3;

/// The depth of the bolt that a link asks for.
const DEPTH: &str = "20\n";

impl Referee {
    /// A link to Attempt This Online that runs a source on as many tests as a post has room for. The convention is the
    /// one in the source's report.
    ///
    /// A function is run here, to see how it takes its arguments. It is an error if the site lacks the language.
    pub fn link(&self, source: &Source, convention: &Convention) -> Result<String, Error> {
        let host = &mut self.options.host(|_| ControlFlow::Continue(()));
        let mut program =
            Builder::new(&self.options)?.solution(&Answer::Source(source.clone()), self.style(), host)?;
        let mut cases: Vec<(Data, String)> =
            match (self.suite().filter(|it| it.tests.block.is_some()), &self.subject) {
                (Some(suite), _) => {
                    let conventions = Conventions { stated: Some(convention.clone()), allowed: Vec::new() };
                    conventions.settle(
                        &mut program,
                        &suite.tests,
                        &*suite.tests.grader(Default::default(), None),
                        host,
                    )?;
                    let inputs = suite.tests.all.iter().map(|test| program.input(test).clone());
                    inputs.zip(self.cases()?.map(|case| case.expected)).take(BLOCK_TESTS).collect()
                }
                (_, Subject::BuiltIn(BuiltIn::Lightning(_))) => vec![(DEPTH.into(), String::new())],
                _ => self.cases()?.take(OTHER_TESTS).map(|case| (case.input.into(), case.expected)).collect(),
            };
        loop {
            let url = link(source, &program, &cases)?.to_attempt_this_online();
            let url = url.ok_or_else(|| {
                Error::Usage(format!("Attempt This Online cannot run {}", source.path.display()))
            })?;
            if url.len() <= MOST_CHARACTERS || cases.len() <= 1 {
                return Ok(url);
            }
            cases.truncate(cases.len() / 2);
        }
    }
}

/// Each case has its input and its expected output.
fn link(source: &Source, program: &Program, cases: &[(Data, String)]) -> Result<Link, Error> {
    let (mut link, convention) = (source.link(program.function.is_some())?, program.convention());
    let Some(function) = &program.function else {
        let mut feeds = Vec::new();
        for (input, _) in cases.iter().take(if convention.is_endless() { 1 } else { usize::MAX }) {
            let (input, arguments) = program.feed(input)?;
            feeds.push(Feed { input: input.text()?, arguments });
        }
        link.feed(&feeds, convention.uses_status());
        return Ok(link);
    };
    let mut traces = Vec::new();
    for (input, expected) in cases {
        // A call that fails cannot be traced, and is left out of the footer.
        traces.extend(program.trace(input, &Stop::default())?.map(|trace| (trace, expected.clone())));
    }
    match source.as_c_function()? {
        Some((function, _)) => footer::add_main(&mut link, &function, &traces),
        None => footer::add_calls(&mut link, function, &traces, convention.is_endless()),
    }
    Ok(link)
}
