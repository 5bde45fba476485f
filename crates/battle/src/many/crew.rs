//! Shares numbered jobs among threads, while the caller's thread reports progress.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Plan;
use crate::arena::Bout;
use crate::report::Tally;
use crate::{Arena, Battle, Progress};

/// One thread's means to fight reorderings of a battle.
pub(super) struct Hand<'a> {
    arena: Arena,
    /// Both walls of each battle of the batch, one after another.
    text: Vec<u8>,
    bouts: Vec<Bout>,
    lengths: [usize; 2],
    /// Hears how many more battles are done.
    report: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl<'a> Hand<'a> {
    fn new(battle: &Battle, plan: Plan, report: &'a mut dyn FnMut(u64) -> ControlFlow<()>) -> Self {
        let lengths = battle.letters().map(<[u8]>::len);
        let starts = (0..plan.batch).map(|index| index * (lengths[0] + lengths[1]));
        let bouts = starts.map(|start| Bout { starts: [start, start + lengths[0]], lengths }).collect();
        let text = battle.letters().concat().repeat(plan.batch);
        Hand { arena: Arena::new(battle.rules()), text, bouts, lengths, report }
    }

    /// Fights `count` battles, at most a batch. `order` may reorder the walls of each, which start as they
    /// were in the last batch, and `take` gets each one's walls and tally.
    pub fn fight(
        &mut self,
        count: usize,
        mut order: impl FnMut([&mut [u8]; 2]),
        mut take: impl FnMut([&[u8]; 2], Tally),
    ) -> ControlFlow<()> {
        for walls in self.text.chunks_exact_mut(self.lengths[0] + self.lengths[1]).take(count) {
            order(walls.split_at_mut(self.lengths[0]).into());
        }
        let tallies = self.arena.fight(&self.text, &self.bouts[..count], &mut |_| (self.report)(0))?;
        self.bouts.iter().zip(tallies).for_each(|(bout, &tally)| take(bout.walls(&self.text), tally));
        (self.report)(count as u64)
    }
}

/// Runs the jobs `0..jobs`, which fight `total` battles in all, and gives what each thread gathered.
pub(super) fn share<T: Default + Send>(
    battle: &Battle,
    plan: Plan,
    (jobs, total): (u64, u64),
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    job: impl Fn(u64, &mut Hand, &mut T) -> ControlFlow<()> + Sync,
) -> Vec<T> {
    let next = AtomicU64::new(0);
    let work = |report: &mut dyn FnMut(u64) -> ControlFlow<()>| {
        let (mut hand, mut gathered) = (Hand::new(battle, plan, report), T::default());
        let mut numbers =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < jobs);
        let _ = numbers.try_for_each(|number| job(number, &mut hand, &mut gathered));
        gathered
    };
    let mut done = 0;
    let mut report = |more| {
        done += more;
        progress(Progress { done, total })
    };
    let threads = jobs.min(plan.threads as u64);
    let gathered = if cfg!(feature = "threads") && threads > 1 {
        on_threads(threads, plan.quiet, &work, &mut report)
    } else {
        Vec::new()
    };
    if gathered.is_empty() { vec![work(&mut report)] } else { gathered }
}

/// Runs `work` on up to so many threads. Gives nothing if none could be started.
///
/// A thread saves up `quiet` battles for each report, so that the caller's seldom takes a core from it.
fn on_threads<T: Send>(
    threads: u64,
    quiet: u64,
    work: &(impl Fn(&mut dyn FnMut(u64) -> ControlFlow<()>) -> T + Sync),
    report: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> Vec<T> {
    let stopped = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let (sender, reports) = std::sync::mpsc::channel();
        let start = |_| {
            let (sender, stopped, mut unreported) = (sender.clone(), &stopped, 0);
            std::thread::Builder::new().spawn_scoped(scope, move || {
                let gathered = work(&mut |more| {
                    unreported += more;
                    // A report of nothing comes from the middle of a long battle.
                    if unreported >= quiet || more == 0 {
                        let _ = sender.send(std::mem::take(&mut unreported));
                    }
                    if stopped.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
                let _ = sender.send(unreported);
                gathered
            })
        };
        let workers: Vec<_> = (0..threads).map(start).filter_map(Result::ok).collect();
        drop(sender);
        stopped.store(reports.iter().try_for_each(report).is_break(), Relaxed);
        let joined = workers.into_iter().map(|worker| worker.join());
        joined.map(|gathered| gathered.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    })
}
