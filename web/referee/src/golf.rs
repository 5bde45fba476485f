//! Shortens a function, with a worker of the sandbox to run the candidates and the page's parser to read them.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use niblick_base::{End, Error};
use niblick_formats::post::without_final_newline;
use niblick_golf::Language;
use niblick_golf::parser::{MOST_DEPTH, Node};
use niblick_judge::golf::{Check, GolfHost, Question, Server, Task};
use niblick_referee::{Convention, Host, Progress, References, Report, Settings, Visit};
use serde_json::{Value, json};

use crate::driver::Worker;
use crate::page::{self, Message};
use crate::trial::{ANSWER, Kind, Problem, Trial, source};

const TIME: Duration = Duration::from_secs(10);

/// Shortens an answer that the page has just seen pass.
pub fn shorten(trial: &Trial) -> Result<Value, Error> {
    let code = source(ANSWER, &trial.code)?;
    let code = &code[..without_final_newline(code.as_bytes()).len()];
    Language::JavaScript
        .check(code, parse)
        .map_err(|error| Error::bad_text(ANSWER.as_ref(), code.into(), error))?;
    let problem = trial.read()?;
    let mut program = problem.load(ANSWER, code)?;
    let question = match &problem.kind {
        Kind::BuiltIn(challenge) => Question::BuiltIn(challenge),
        Kind::Tests(block) => {
            block.conventions.settle(&mut program, &block.tests, &*block.grader, &mut Quiet::default())?;
            Question::Tests(&block.tests)
        }
    };
    let language = Language::JavaScript;
    let task = Task { language, parse, code, program: &program, question, seed: problem.seed, time: TIME };
    let host = Workers { trial, code, convention: program.convention(), start: page::now() };
    let result =
        task.shorten(&host, &mut |it| page::progress("shortening", it.candidates, Some(it.score)))?;
    let steps: Value =
        result.steps.iter().map(|step| json!({ "name": step.name, "saved": step.saved })).collect();
    Ok(json!({
        "code": result.code, "before": code.len(), "after": result.code.len(), "steps": steps,
        "checks": result.checks(), "shape": result.shape,
    }))
}

/// Has the page parse a source. Its places count UTF-16 units.
fn parse(_: Language, source: &str) -> Vec<Node> {
    let units = source.char_indices().flat_map(|(at, letter)| std::iter::repeat_n(at, letter.len_utf16()));
    let offsets = Vec::from_iter(units.chain([source.len()]));
    let nodes: Vec<(String, usize, [usize; 2], [bool; 3])> =
        page::ask(&Message::Parse { source, depth: MOST_DEPTH });
    let node =
        |(kind, depth, [start, end], [is_named, is_extra, is_error]): (String, _, [usize; 2], [bool; 3])| {
            Node {
                kind: interned(kind),
                depth,
                span: offsets[start]..offsets[end],
                is_named,
                is_extra,
                is_error,
            }
        };
    nodes.into_iter().map(node).collect()
}

fn interned(kind: String) -> &'static str {
    thread_local!(static KINDS: RefCell<HashSet<&'static str>> = RefCell::default());
    KINDS.with_borrow_mut(|kinds| {
        let kind = kinds.get(&*kind).copied().unwrap_or_else(|| kind.leak());
        kinds.insert(kind);
        kind
    })
}

struct Workers<'a> {
    trial: &'a Trial,
    /// The original, and its convention.
    code: &'a str,
    convention: &'a Convention,
    start: Duration,
}

impl GolfHost for Workers<'_> {
    const NEEDS_TICKS: bool = true;

    fn elapsed(&self) -> Duration {
        page::now().saturating_sub(self.start)
    }

    fn threads(&self) -> usize {
        1
    }

    fn servers(&self) -> Result<Vec<Box<dyn Server>>, Error> {
        Ok(vec![Box::new(Screen(None))])
    }

    fn explore(&self, seed: u64, visit: &mut Visit) -> Result<Option<String>, Error> {
        let Kind::Tests(block) = self.trial.read()?.kind else { return Ok(None) };
        let references = References::new(Vec::new(), block.grader.clone(), false);
        let search = block.search(Some(self.code), seed, usize::MAX)?;
        search.prepare(references, block.grader, &mut Quiet::default())?.explore(visit)
    }

    fn judge(&self, check: &Check) -> Result<Report, Error> {
        let (mut problem, host): (Problem, _) = (self.trial.read()?, &mut Quiet(check.settings));
        (problem.seed, problem.count, problem.timeout) = (check.seed, check.count, check.timeout);
        if let Kind::Tests(block) = &mut problem.kind {
            block.conventions.stated = Some(self.convention.clone());
        }
        match &problem.kind {
            Kind::Tests(block) if check.is_stress => problem.stress(block, check.code, Some(self.code), host),
            _ => problem.judge(check.code, host),
        }
    }
}

struct Screen(Option<Worker>);

impl Server for Screen {
    fn ask(&mut self, request: &str, limit: Duration) -> Result<Option<Vec<u8>>, Error> {
        let worker = self.0.get_or_insert_with(|| Worker(page::ask(&Message::StartScreen)));
        let run = worker.call(request, limit)?;
        Ok(Some(run.stdout.bytes()?.to_vec()).filter(|_| run.end == End::Success))
    }

    fn end(&mut self) {
        self.0 = None;
    }
}

/// The host of a run that the visitor does not see, and that Stop does not end.
#[derive(Default)]
struct Quiet(Settings);

impl Host for Quiet {
    fn settings(&self) -> Settings {
        self.0
    }

    fn now(&self) -> Duration {
        page::now()
    }

    fn progress(&mut self, _: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}
