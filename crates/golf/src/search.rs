//! The search for a shorter source.
//!
//! A *descent* is greedy: it takes the shortest edit that the guard accepts, until there is none. A *detour* applies a
//! few random idioms, even if they add bytes, and then descends again. Between rounds of detours the search looks for
//! formulas. Aliases come last, and then the result is checked on new inputs. If it fails one, the search returns to an
//! earlier result.

use std::rc::Rc;

use niblick_base::Error;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::formula::Limits;
use crate::original::{Original, runnable};
use crate::pattern::Bindings;
use crate::probes::{self, Branches};
use crate::steps::{Edit, Edits, Kind, Steps};
use crate::tree::{Place, Tree};
use crate::{Depth, Guard};

/// A round ends after this many detours in a row gain nothing, and the search after this many such rounds.
const IDLE_DETOURS: usize = 60;
const IDLE_ROUNDS: usize = 4;

const STATEMENT_COSTS: [usize; 3] = [12, 3, 6];

/// The part of the time after which the result is finished and checked.
const FINISHING: f64 = 0.85;

/// The part of the time that a last descent may take, however late it starts.
const OVERTIME: f64 = 0.25;

/// How often a result may fail on new inputs before the search gives back one with idioms alone.
const MOST_REFUTATIONS: usize = 5;

/// The work for one formula in the first round. Each later round has four times as much.
const FORMULA_WORK: u64 = 2_000_000;

/// The shortest source that was found.
#[derive(Clone, Debug, Default)]
pub struct Golfed {
    /// Its text. It is the original if nothing shorter is right.
    pub code: String,
    /// The kinds of step that led to it, in the order of their first use.
    pub steps: Vec<Step>,
    /// How many of the original's branches no input reached. They are left as they are.
    pub unreached: usize,
    /// Whether it passed a search with a new seed after its last change.
    pub is_confirmed: bool,
    /// How many candidates the guard was asked about.
    pub candidates: usize,
}

/// One kind of step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// What it does.
    pub name: &'static str,
    /// The bytes that it saved in all. It is negative if it only made way for others.
    pub saved: isize,
}

/// A source that the guard has accepted, at least in a quick check.
#[derive(Clone)]
struct State {
    tree: Tree,
    bytes: usize,
    /// How it came about, unless it is the original.
    origin: Option<Rc<Origin>>,
}

struct Origin {
    before: State,
    /// The name and the key of the edit.
    name: &'static str,
    key: u64,
}

/// A chain may be too long for the recursion of a usual drop.
impl Drop for Origin {
    fn drop(&mut self) {
        let mut next = self.before.origin.take();
        while let Some(mut origin) = next.and_then(Rc::into_inner) {
            next = origin.before.origin.take();
        }
    }
}

impl State {
    fn after(&self, name: &'static str, key: u64, tree: Tree, bytes: usize) -> Self {
        Self { tree, bytes, origin: Some(Rc::new(Origin { before: self.clone(), name, key })) }
    }

    /// Every source on the way here, from the original on.
    fn history(&self) -> Vec<&Self> {
        let mut states =
            Vec::from_iter(std::iter::successors(Some(self), |state| Some(&state.origin.as_ref()?.before)));
        states.reverse();
        states
    }

    fn steps(&self) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        for state in self.history() {
            let Some(Origin { before, name, .. }) = state.origin.as_deref() else { continue };
            let saved = before.bytes as isize - state.bytes as isize;
            match steps.iter_mut().find(|step| step.name == *name) {
                Some(step) => step.saved += saved,
                None => steps.push(Step { name, saved }),
            }
        }
        steps.retain(|step| step.saved != 0);
        steps
    }
}

struct Search<'a> {
    steps: Steps,
    guard: &'a mut dyn Guard,
    random: fastrand::Rng,
    /// The name of the source's function, if it is one.
    answer: Option<Tree>,
    has_ticks: bool,
    /// The results that have passed on all the inputs. Each is shorter than the one before.
    results: Vec<State>,
    /// The parts that every candidate must keep, since no input tests them.
    kept: Vec<Tree>,
    /// Whether it is known which parts those are.
    may_cut: bool,
    /// What a descent charges for each statement, besides its bytes. Such a descent leads to long expressions, which may
    /// then shrink further than the statements could.
    statement_cost: usize,
    /// The keys of the edits that were wrong, and with each statement cost of those that saved nothing.
    wrong: FxHashSet<u64>,
    useless: FxHashSet<(u64, usize)>,
    /// The keys of the edits that passed a quick check and failed a full one. They are never tried again.
    banned: FxHashSet<u64>,
    /// The keys of the sources that the guard has accepted.
    visited: FxHashSet<u64>,
    /// For the key of each expression, the most work that has gone into a formula for it.
    formula_work: FxHashMap<u64, u64>,
    candidates: usize,
}

/// Makes a source as short as it can in the guard's time.
pub fn shorten(original: &Original, guard: &mut dyn Guard, seed: u64) -> Result<Golfed, Error> {
    let steps = original.steps();
    let (tree, answer) = original.tree(&steps)?;
    let unchanged = State { tree: tree.clone(), bytes: original.code.len(), origin: None };
    let mut search = Search {
        steps,
        guard,
        random: fastrand::Rng::with_seed(seed),
        answer,
        has_ticks: original.has_ticks,
        results: Vec::new(),
        kept: Vec::new(),
        may_cut: false,
        statement_cost: 0,
        wrong: FxHashSet::default(),
        useless: FxHashSet::default(),
        banned: FxHashSet::default(),
        visited: FxHashSet::default(),
        formula_work: FxHashMap::default(),
        candidates: 0,
    };
    let mut golfed = Golfed { code: original.code.into(), ..Golfed::default() };
    if search.start(&unchanged)? {
        golfed.unreached = search.find_unreached()?;
        golfed.is_confirmed = search.run()?;
        while let Some(state) = search.results.pop().filter(|state| state.bytes < original.code.len()) {
            let code = search.finished(&state.tree);
            if search.guard.confirm(&code)? {
                golfed.steps = state.steps();
                golfed.code = code;
                break;
            }
        }
    }
    Ok(Golfed { candidates: search.candidates, ..golfed })
}

impl Search<'_> {
    /// The text that a user gets. A function that nothing calls loses its name.
    fn finished(&self, tree: &Tree) -> String {
        let last = tree
            .children
            .last()
            .and_then(|last| Bindings::of(self.steps.syntax, self.steps.form("assignment"), last));
        let is_unused = |name: &Tree| Some(name) == self.answer.as_ref() && tree.find(name).len() == 1;
        match last.filter(|last| last.one("X").is_some_and(is_unused)).and_then(|last| last.one("A")) {
            Some(value) => {
                self.steps.syntax.print(&tree.spliced(tree.children.len() - 1, 1, [value.clone()]))
            }
            None => self.steps.syntax.print(tree),
        }
    }

    /// The text that the guard gets.
    fn runnable(&self, tree: &Tree) -> String {
        runnable(&self.steps, tree, self.answer.as_ref(), self.has_ticks)
    }

    fn accepts(&mut self, tree: &Tree, depth: Depth) -> Result<bool, Error> {
        self.candidates += 1;
        Ok(self.guard.check(&[self.runnable(tree)], depth)? == [true])
    }

    fn best(&self) -> &State {
        &self.results[self.results.len() - 1]
    }

    fn is_past(&mut self, part: f64) -> bool {
        self.guard.progress(self.best().bytes) >= part
    }

    /// Removes spaces and shortens names. Returns false if the guard rejects even the source without spaces.
    fn start(&mut self, original: &State) -> Result<bool, Error> {
        let bare = original.after(
            "Remove spaces, comments and brackets",
            0,
            original.tree.clone(),
            self.finished(&original.tree).len(),
        );
        // A busy machine may make even the same code look too slow.
        if !self.accepts(&bare.tree, Depth::Full)? && !self.accepts(&bare.tree, Depth::Full)? {
            return Ok(false);
        }
        let (renamed, answer) = self.steps.renamed(&bare.tree, self.answer.as_ref());
        let old_answer = std::mem::replace(&mut self.answer, answer);
        if self.accepts(&renamed, Depth::Full)? {
            self.results.push(bare.after("Shorten names", 0, renamed.clone(), self.finished(&renamed).len()));
        } else {
            self.answer = old_answer;
            self.results.push(bare);
        }
        Ok(true)
    }

    /// Looks for inputs that reach every branch, and keeps the branches that none does. Tells how many those are.
    fn find_unreached(&mut self) -> Result<usize, Error> {
        let source = self.best().tree.clone();
        let branches = Branches::of(&self.steps, &source);
        let mut count = 0;
        for is_last in [false, true] {
            let Some(observations) = self.guard.observe(&self.runnable(&branches.probed))? else {
                return Ok(0);
            };
            (count, self.kept) = branches.unreached(&source, &observations);
            if count == 0 || is_last {
                break;
            }
            self.guard.add_inputs()?;
        }
        self.may_cut = true;
        Ok(count)
    }

    /// Searches until the time is up or nothing is left to try. Tells whether the last result passed on new inputs.
    fn run(&mut self) -> Result<bool, Error> {
        let (mut work, mut rounds) = (FORMULA_WORK, 0);
        for refutations in 0..=MOST_REFUTATIONS {
            if refutations == MOST_REFUTATIONS {
                // New inputs keep refuting the cuts, so continue without cuts.
                self.results.truncate(1);
                self.may_cut = false;
            }
            self.improve(false, 1.0)?;
            let mut idle = 0;
            while idle < IDLE_ROUNDS && !self.is_past(FINISHING) {
                let before = self.best().bytes;
                let cost = STATEMENT_COSTS[rounds % STATEMENT_COSTS.len()];
                rounds += 1;
                let other = self.descend_twice(self.results[0].clone(), cost)?;
                self.offer(&other)?;
                self.take_detours(if other.bytes < before + 10 { other } else { self.best().clone() })?;
                self.find_formulas(work)?;
                if rounds % 2 == 0 {
                    self.wrong.clear();
                }
                self.improve(false, FINISHING)?;
                idle = if self.best().bytes < before { 0 } else { idle + 1 };
                work = (4 * work).min(FORMULA_WORK << 6);
            }
            self.improve(true, 1.0)?;

            match self.guard.add_inputs() {
                Err(Error::Interrupted) => return Ok(false),
                added => added?,
            }
            let mut refuted = None;
            while self.results.len() > 1 && !self.accepts(&self.best().tree.clone(), Depth::Full)? {
                refuted = self.results.pop();
            }
            let Some(refuted) = refuted else { return Ok(true) };
            self.salvage(&refuted)?;
            self.visited.clear();
        }
        Ok(false)
    }

    /// Descends from the best result, until the end of the descent passes on all the inputs.
    fn improve(&mut self, has_aliases: bool, deadline: f64) -> Result<(), Error> {
        // The last descents may go on past the end of the time, since new inputs can refute all the earlier ones.
        let deadline = match self.guard.progress(self.best().bytes) {
            now if deadline >= 1.0 && now.is_finite() => (now + OVERTIME).max(1.0 + OVERTIME),
            _ => deadline,
        };
        loop {
            self.visited.clear();
            let end = self.descend(self.best().clone(), has_aliases, deadline)?;
            if end.bytes >= self.best().bytes || self.offer(&end)? || self.is_past(deadline) {
                return Ok(());
            }
        }
    }

    /// Makes a source the best result, if it is shorter and passes on all the inputs.
    fn offer(&mut self, state: &State) -> Result<bool, Error> {
        if state.bytes >= self.best().bytes {
            return Ok(false);
        }
        let is_right = self.accepts(&state.tree, Depth::Full)?;
        if is_right {
            self.results.push(state.clone());
        } else {
            self.salvage(state)?;
        }
        Ok(is_right)
    }

    /// Bisects the way to a source that has failed, bans the edit that broke it, and keeps what came before. A quick check
    /// may never learn from such a failure, if it is slowness or a variable that an earlier call has set.
    fn salvage(&mut self, failed: &State) -> Result<(), Error> {
        let history = failed.history();
        let is_result = |state: &&State| self.results.iter().any(|result| result.tree == state.tree);
        let (mut right, mut wrong) = (history.iter().rposition(is_result).unwrap_or(0), history.len() - 1);
        while wrong > right + 1 && self.guard.progress(self.best().bytes).is_finite() {
            let middle = right.midpoint(wrong);
            *(if self.accepts(&history[middle].tree, Depth::Full)? { &mut right } else { &mut wrong }) =
                middle;
        }
        self.banned.extend(history[wrong].origin.as_ref().map(|origin| origin.key));
        if history[right].bytes < self.best().bytes {
            self.results.push(history[right].clone());
        }
        Ok(())
    }

    /// The source after an edit, unless that loses a part that must be kept.
    fn edited(&self, state: &State, edit: &Edit) -> Option<(Tree, usize)> {
        let tree = state.tree.replaced(&edit.path, &edit.new);
        let is_allowed = (self.may_cut || edit.kind != Kind::Cut)
            && !self.banned.contains(&edit.key)
            && self.kept.iter().all(|part| tree.contains(part));
        (is_allowed && !self.visited.contains(&tree.key)).then(|| (tree.clone(), self.finished(&tree).len()))
    }

    fn descend(&mut self, mut state: State, has_aliases: bool, deadline: f64) -> Result<State, Error> {
        while !self.is_past(deadline) {
            let edits = self.steps.edits(&state.tree, self.answer.as_ref(), has_aliases);
            match self.shortest_accepted(&state, edits, deadline)? {
                Some(shorter) => state = shorter,
                None => break,
            }
        }
        Ok(state)
    }

    /// Descends with a cost for statements, and then without.
    fn descend_twice(&mut self, state: State, statement_cost: usize) -> Result<State, Error> {
        self.statement_cost = statement_cost;
        self.visited.clear();
        let state = self.descend(state, false, FINISHING);
        self.statement_cost = 0;
        self.visited.clear();
        self.descend(state?, false, FINISHING)
    }

    fn cost(&self, tree: &Tree, bytes: usize) -> usize {
        fn statements(tree: &Tree) -> usize {
            tree.children.iter().map(|child| usize::from(tree.kind == "block") + statements(child)).sum()
        }
        if self.statement_cost == 0 { bytes } else { bytes + self.statement_cost * statements(tree) }
    }

    fn shortest_accepted(
        &mut self,
        state: &State,
        edits: Vec<Edit>,
        deadline: f64,
    ) -> Result<Option<State>, Error> {
        self.visited.insert(state.tree.key);
        let (mut shorter, mut seen) = (Vec::new(), FxHashSet::default());
        let limit = self.cost(&state.tree, state.bytes);
        for edit in edits {
            let is_new =
                !self.wrong.contains(&edit.key) && !self.useless.contains(&(edit.key, self.statement_cost));
            let Some((tree, bytes)) = is_new.then(|| self.edited(state, &edit)).flatten() else { continue };
            if self.cost(&tree, bytes) >= limit {
                self.useless.insert((edit.key, self.statement_cost));
            } else if seen.insert(tree.key) {
                shorter.push((bytes, edit, tree));
            }
        }
        // Among equally short results, prefer an idiom, whose name is more instructive in the report.
        shorter.sort_by_cached_key(|(bytes, edit, tree)| (self.cost(tree, *bytes), edit.kind == Kind::Cut));
        let (mut rest, mut size) = (&shorter[..], 2);
        while !rest.is_empty() && !self.is_past(deadline) {
            let batch;
            (batch, rest) = rest.split_at(size.min(rest.len()));
            size = (2 * size).min(64);
            let verdicts = self
                .guard
                .check(&Vec::from_iter(batch.iter().map(|(.., tree)| self.runnable(tree))), Depth::Quick)?;
            self.candidates += batch.len();
            self.wrong.extend(
                batch
                    .iter()
                    .zip(&verdicts)
                    .filter(|(_, is_right)| !**is_right)
                    .map(|((_, edit, _), _)| edit.key),
            );
            if let Some(((bytes, edit, tree), _)) = batch.iter().zip(verdicts).find(|(_, is_right)| *is_right)
            {
                return Ok(Some(state.after(edit.name, edit.key, tree.clone(), *bytes)));
            }
        }
        Ok(None)
    }

    /// Takes a few idioms at random and descends, again and again. It goes on from any result that is hardly longer.
    fn take_detours(&mut self, mut current: State) -> Result<(), Error> {
        let mut idle = 0;
        while idle < IDLE_DETOURS && !self.is_past(FINISHING) {
            idle += 1;
            let mut state = current.clone();
            for _ in 0..self.random.usize(1..=3) {
                state = self.any_idiom(&state)?.unwrap_or(state);
            }
            let end = match self.random.choice(STATEMENT_COSTS).filter(|_| idle % 10 == 3) {
                Some(cost) => self.descend_twice(state, cost)?,
                None => self.descend(state, false, FINISHING)?,
            };
            if end.bytes < self.best().bytes {
                idle = if self.offer(&end)? { 0 } else { idle };
                current = self.best().clone();
            } else if end.bytes <= current.bytes
                || end.bytes <= (current.bytes + 1).min(self.best().bytes + 4)
            {
                current = end;
            }
        }
        Ok(())
    }

    /// A source that differs by one idiom, and that has not come before.
    fn any_idiom(&mut self, state: &State) -> Result<Option<State>, Error> {
        const TRIES: usize = 12;
        self.visited.insert(state.tree.key);
        let mut edits = self.steps.edits(&state.tree, self.answer.as_ref(), false);
        edits.retain(|edit| edit.kind == Kind::Idiom && !self.wrong.contains(&edit.key));
        self.random.shuffle(&mut edits);
        // Some kinds of idiom match nearly everywhere, so each kind gets the same chance.
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        let mut turn = |edit: &Edit| *counts.entry(edit.name).and_modify(|count| *count += 1).or_default();
        let mut edits =
            Vec::from_iter(edits.into_iter().map(|edit| ((turn(&edit), self.random.u32(..)), edit)));
        edits.sort_by_key(|(order, _)| *order);
        let options = Vec::from_iter(
            edits.iter().filter_map(|(_, edit)| Some((edit, self.edited(state, edit)?))).take(TRIES),
        );
        for (edit, (tree, bytes)) in options {
            if self.accepts(&tree, Depth::Quick)? {
                return Ok(Some(state.after(edit.name, edit.key, tree, bytes)));
            }
            self.wrong.insert(edit.key);
        }
        Ok(None)
    }

    /// Looks for a shorter formula for each expression of the best result, longest first.
    fn find_formulas(&mut self, work: u64) -> Result<(), Error> {
        while self.may_cut && !self.is_past(FINISHING) {
            let state = self.best().clone();
            let (sites, probed) = probes::sites(&self.steps, &state.tree);
            let Some(observations) = self.guard.observe(&self.runnable(&probed))? else { break };
            let mut sites = Vec::from_iter(
                sites.iter().enumerate().filter_map(|(id, site)| Some((site, observations.get(&id)?))),
            );
            sites.sort_by_key(|(site, _)| std::cmp::Reverse(site.bytes));
            for (site, rows) in sites {
                let tree = state.tree.at(&site.path);
                let is_new = self.formula_work.insert(tree.key, work).is_none_or(|done| done < work);
                let Some(goal) = site.goal(&self.steps, self.steps.language, rows).filter(|_| is_new) else {
                    continue;
                };
                let limits = Limits {
                    bytes: site.bytes - 1,
                    work,
                    threads: self.guard.threads(),
                    ..Limits::default()
                };
                let formula = goal.search(&limits, &mut || self.guard.progress(state.bytes) < FINISHING);
                let mut edits = Edits(Vec::new());
                for new in formula
                    .iter()
                    .flat_map(|formula| self.steps.parse(formula))
                    .flat_map(|block| block.children.first().cloned())
                {
                    edits.add(
                        "Use a formula",
                        Kind::Cut,
                        Place { tree, parent: tree, path: &site.path, index: 0 },
                        new,
                    );
                }
                if let Some(shorter) = self.shortest_accepted(&state, edits.0, FINISHING)?
                    && self.offer(&shorter)?
                {
                    break;
                }
            }
            if self.best().bytes == state.bytes {
                break;
            }
        }
        Ok(())
    }
}
