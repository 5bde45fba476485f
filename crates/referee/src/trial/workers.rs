//! Work that is done in parallel and heard of in order, so that no result depends on the number of threads.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use crate::{Error, Stop};

/// Items to work on. Those that were drawn ahead and never heard of come again.
pub(super) struct Queue<T, I> {
    drawn: VecDeque<T>,
    rest: I,
}

impl<T, I: Iterator<Item = T>> Queue<T, I> {
    pub fn new(items: I) -> Self {
        Self { drawn: VecDeque::new(), rest: items }
    }

    /// The items that come again.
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
        Ok(Self { pool: (threads > 0).then(build).transpose()? })
    }

    #[cfg(not(feature = "threads"))]
    pub fn new(_threads: usize) -> Result<Self, Error> {
        Ok(Self {})
    }

    /// Hands each item's result to `hear` in order, until that breaks. It hears `None` while it waits.
    ///
    /// Each thread may get `lead` items ahead. No work is still going on when this returns.
    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    pub fn map<T: Clone + Send, R: Send, B>(
        &self,
        queue: &mut Queue<T, impl Iterator<Item = T>>,
        lead: usize,
        work: impl Fn(T, &Stop) -> R + Sync,
        mut hear: impl FnMut(Option<R>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return in_parallel(pool, queue, lead * pool.current_num_threads(), work, hear);
        }
        while let Some(item) = queue.drawn.pop_front().or_else(|| queue.rest.next()) {
            hear(Some(work(item, &Stop::default())))?;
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
    mut hear: impl FnMut(Option<R>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    use std::sync::atomic::Ordering::Relaxed;
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

    const TICK: std::time::Duration = std::time::Duration::from_millis(20);

    let stop = &Stop::default();
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        // The results on their way, in the order of `queue.drawn`.
        let mut results: VecDeque<Receiver<R>> = VecDeque::new();
        let flow = loop {
            if results.len() == queue.drawn.len() && results.len() < window {
                queue.drawn.extend(queue.rest.next());
            }
            let next = queue.drawn.get(results.len()).cloned();
            // While there is more to hand out, look at the first result but do not wait for it.
            let patience = if next.is_some() { std::time::Duration::ZERO } else { TICK };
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
            if let ControlFlow::Break(value) = hear(result) {
                break ControlFlow::Break(value);
            }
        };
        stop.store(true, Relaxed);
        flow
    })
}
