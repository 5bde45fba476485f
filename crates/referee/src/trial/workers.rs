//! Work that is done in parallel and reported in order, so that no result depends on the number of threads.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use niblick_base::{Error, Stop};

use crate::{Host, Progress};

/// How often the progress callback is called while work goes on.
const TICK: Duration = Duration::from_millis(20);

/// Does work that runs programs. Meanwhile it calls the host's progress callback, which may cancel the work.
pub fn run_cancellable<T: Send>(
    host: &mut dyn Host,
    work: impl FnOnce(&Stop) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let stop = &Stop::default();
    if !cfg!(feature = "threads") || host.settings().threads == 0 {
        return work(stop);
    }
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || sender.send(work(stop)));
        loop {
            match results.recv_timeout(TICK) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {
                    _ = stop.fetch_or(host.progress(Progress::default()).is_break(), Relaxed)
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Error::Interrupted),
            }
        }
    })
}

/// Items to work on. Items that were started but never reported are returned again.
pub(super) struct Queue<T, I> {
    drawn: VecDeque<T>,
    rest: I,
}

impl<T, I: Iterator<Item = T>> Queue<T, I> {
    pub fn new(items: I) -> Self {
        Self { drawn: VecDeque::new(), rest: items }
    }

    /// The items that were started but never reported.
    pub fn drawn(&self) -> impl Iterator<Item = &T> {
        self.drawn.iter()
    }
}

pub(super) struct Workers {
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

impl Workers {
    #[cfg(feature = "threads")]
    pub fn new(threads: usize) -> Result<Self, Error> {
        let build = || rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = (threads > 0).then(build).transpose().map_err(std::io::Error::other);
        Ok(Self { pool: niblick_base::Context::context(pool, "cannot start threads")? })
    }

    #[cfg(not(feature = "threads"))]
    pub fn new(_threads: usize) -> Result<Self, Error> {
        Ok(Self {})
    }

    /// Calls `on_result` with each item's result in order, until that breaks. While it waits, it calls
    /// `on_result(None)` periodically.
    ///
    /// Each thread may get `lead` items ahead. No work is still going on when this returns.
    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    pub fn map<T: Clone + Send, R: Send, B>(
        &self,
        queue: &mut Queue<T, impl Iterator<Item = T>>,
        lead: usize,
        work: impl Fn(T, &Stop) -> R + Sync,
        mut on_result: impl FnMut(Option<R>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return in_parallel(pool, queue, lead * pool.current_num_threads(), work, on_result);
        }
        while let Some(item) = queue.drawn.pop_front().or_else(|| queue.rest.next()) {
            on_result(Some(work(item, &Stop::default())))?;
        }
        ControlFlow::Continue(())
    }
}

#[cfg(feature = "threads")]
fn in_parallel<T: Clone + Send, R: Send, B>(
    pool: &rayon::ThreadPool,
    queue: &mut Queue<T, impl Iterator<Item = T>>,
    window: usize,
    work: impl Fn(T, &Stop) -> R + Sync,
    mut on_result: impl FnMut(Option<R>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let stop = &Stop::default();
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        // The results on their way, in the order of `queue.drawn`.
        let mut results: VecDeque<mpsc::Receiver<R>> = VecDeque::new();
        let flow = loop {
            if results.len() == queue.drawn.len() && results.len() < window {
                queue.drawn.extend(queue.rest.next());
            }
            let next = queue.drawn.get(results.len()).cloned();
            // While there is more to hand out, look at the first result but do not wait for it.
            let patience = if next.is_some() { Duration::ZERO } else { TICK };
            if let Some(item) = next {
                let (sender, receiver) = mpsc::sync_channel(1);
                results.push_back(receiver);
                scope.spawn_fifo(move |_| {
                    if !stop.load(Relaxed) {
                        let _ = sender.send(work(item, stop));
                    }
                });
            }
            let result = match results.front().map(|first| first.recv_timeout(patience)) {
                Some(Ok(result)) => Some(result),
                Some(Err(RecvTimeoutError::Timeout)) => None,
                // A worker that has panicked sends nothing. The scope passes the panic on.
                Some(Err(RecvTimeoutError::Disconnected)) | None => break ControlFlow::Continue(()),
            };
            if result.is_some() {
                results.pop_front();
                queue.drawn.pop_front();
            }
            if let ControlFlow::Break(value) = on_result(result) {
                break ControlFlow::Break(value);
            }
        };
        stop.store(true, Relaxed);
        flow
    })
}
