//! Distributes numbered jobs over threads, and reports progress on the caller's thread.

use std::ops::ControlFlow;

use super::effort::Plan;
use crate::arena::{Batch, Bout};
use crate::report::Tally;
use crate::{Arena, Progress, Rules};

/// What a thread keeps from one job to the next.
struct Ground {
    arena: Arena,
    batch: Batch,
}

impl Ground {
    fn new(rules: &Rules) -> Ground {
        Ground { arena: Arena::new(rules), batch: Batch::default() }
    }
}

/// The state that one thread needs to fight battles.
pub(super) struct Worker<'a> {
    ground: &'a mut Ground,
    /// Called with the number of newly finished battles, or with 0 during a long one.
    report: &'a mut dyn FnMut(u64) -> ControlFlow<()>,
}

impl Worker<'_> {
    /// Lines up `count` battles between two walls, and lets `order` reorder each. Up to the plan's batch may be
    /// lined up at a time.
    #[inline]
    pub fn add(&mut self, walls: [&[u8]; 2], count: usize, mut order: impl FnMut([&mut [u8]; 2])) {
        let Batch { text, bouts } = &mut self.ground.batch;
        let lengths = walls.map(<[u8]>::len);
        let start = text.len();
        let size = lengths[0] + lengths[1];
        let end = start + count * size;
        walls.iter().for_each(|wall| text.extend_from_slice(wall));
        while text.len() < end {
            text.extend_from_within(start..text.len().min(start + end - text.len()));
        }
        let starts = (0..count).map(|index| start + index * size);
        bouts.extend(starts.map(|start| Bout { starts: [start, start + lengths[0]], lengths }));
        text[start..end].chunks_exact_mut(size).for_each(|both| order(both.split_at_mut(lengths[0]).into()));
    }

    /// Fights the battles that are lined up, and gives `take` each one's walls and tally in turn.
    #[inline]
    pub fn fight(&mut self, mut take: impl FnMut([&[u8]; 2], Tally)) -> ControlFlow<()> {
        let Ground { arena, batch } = self.ground;
        let tallies = arena.fight(batch, &mut |_| (self.report)(0))?;
        batch.bouts.iter().zip(tallies).for_each(|(bout, &tally)| take(bout.walls(&batch.text), tally));
        let fought = batch.count() as u64;
        batch.clear();
        (self.report)(fought)
    }
}

/// The threads and the progress of one question, which may take many runs of jobs.
pub(super) struct Pool<'a> {
    pub plan: Plan,
    /// How many of the plan's generators the runs so far have used up.
    pub streams: u64,
    meter: Meter<'a>,
    /// Started by the first run that has jobs to share. If that fails, the caller's thread does the work.
    #[cfg(feature = "threads")]
    threads: std::cell::OnceCell<Option<rayon::ThreadPool>>,
}

struct Meter<'a> {
    listener: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    progress: Progress,
    flow: ControlFlow<()>,
}

impl Meter<'_> {
    fn add(&mut self, battles: u64) -> ControlFlow<()> {
        self.progress.done += battles;
        self.flow?;
        self.flow = (self.listener)(self.progress);
        self.flow
    }
}

impl<'a> Pool<'a> {
    /// A pool for up to `total` battles.
    pub fn new(plan: Plan, total: u64, listener: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Pool {
            plan,
            streams: 0,
            meter: Meter { listener, progress: Progress { done: 0, total }, flow: ControlFlow::Continue(()) },
            #[cfg(feature = "threads")]
            threads: Default::default(),
        }
    }

    /// How many battles were fought so far.
    pub fn fought(&self) -> u64 {
        self.meter.progress.done
    }

    /// Whether the listener has asked to stop. No job runs after that.
    pub fn is_stopped(&self) -> bool {
        self.meter.flow.is_break()
    }

    /// Runs the jobs `0..jobs`, and gives what each thread gathered.
    pub fn run<T: Default + Send>(
        &mut self,
        rules: &Rules,
        jobs: u64,
        job: impl Fn(u64, &mut Worker, &mut T) -> ControlFlow<()> + Sync,
    ) -> Vec<T> {
        if jobs == 0 || self.is_stopped() {
            return Vec::new();
        }
        #[cfg(feature = "threads")]
        if let Some(gathered) = self.run_on_threads(rules, jobs, &job) {
            return gathered;
        }
        let mut worker =
            Worker { ground: &mut Ground::new(rules), report: &mut |battles| self.meter.add(battles) };
        let mut gathered = T::default();
        let _ = (0..jobs).try_for_each(|number| job(number, &mut worker, &mut gathered));
        vec![gathered]
    }

    /// `None` if there is no more than one thread to use.
    #[cfg(feature = "threads")]
    fn run_on_threads<T: Default + Send>(
        &mut self,
        rules: &Rules,
        jobs: u64,
        job: &(impl Fn(u64, &mut Worker, &mut T) -> ControlFlow<()> + Sync),
    ) -> Option<Vec<T>> {
        use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

        use rayon::prelude::*;

        let Plan { quiet, batch, threads, .. } = self.plan;
        let threads = self.meter.progress.total.div_ceil(batch as u64).min(threads as u64);
        if jobs.min(threads) < 2 {
            return None;
        }
        let start = || rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build().ok();
        let pool = self.threads.get_or_init(start).as_ref()?;
        // Where jobs are many, a thread takes several at a time, so that threads seldom wait for their turn.
        let stride = (jobs / (64 * threads)).clamp(1, 16);
        let (sender, reports) = std::sync::mpsc::channel();
        let stopped = AtomicBool::new(false);
        let mut gathered = Vec::new();

        let stopped_ref = &stopped;
        let gathered_ref = &mut gathered;
        let work = move |_: &rayon::Scope| {
            let fresh = || (Ground::new(rules), 0, T::default());
            let firsts = (0..jobs).step_by(stride as usize).take_while(|_| !stopped_ref.load(Relaxed));
            let folds =
                firsts.par_bridge().fold(fresh, |(mut ground, mut unreported, mut gathered), first| {
                    // Reports are saved up, so that the caller's thread seldom takes a core from the work.
                    let mut report = |battles| {
                        unreported += battles;
                        if unreported >= quiet || battles == 0 {
                            let _ = sender.send(std::mem::take(&mut unreported));
                        }
                        if stopped_ref.load(Relaxed) {
                            ControlFlow::Break(())
                        } else {
                            ControlFlow::Continue(())
                        }
                    };
                    let mut worker = Worker { ground: &mut ground, report: &mut report };
                    let _ = (first..jobs)
                        .take(stride as usize)
                        .try_for_each(|number| job(number, &mut worker, &mut gathered));
                    (ground, unreported, gathered)
                });
            let folds: Vec<(u64, T)> =
                folds.map(|(_, unreported, gathered)| (unreported, gathered)).collect();
            let _ = sender.send(folds.iter().map(|(unreported, _)| unreported).sum());
            gathered_ref.extend(folds.into_iter().map(|(_, gathered)| gathered));
        };
        pool.in_place_scope(|scope| {
            scope.spawn(work);
            reports.iter().for_each(|battles| stopped.store(self.meter.add(battles).is_break(), Relaxed));
        });
        Some(gathered)
    }
}
