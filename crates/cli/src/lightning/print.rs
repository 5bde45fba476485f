//! Printing many bolts: threads grow batches in any order, and write them in turn.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use niblick_lightning::Bolts;
use niblick_stream::TicketLock;

use crate::common::Common;
use crate::output::Stdout;
use crate::progress::Progress;

/// Roughly the text of one batch. A thread holds one, so these two bound the memory.
const BATCH_BYTES: usize = 512 << 10;
const MAX_THREADS: usize = 16;

pub fn bolts(bolts: &Bolts, count: u64, common: &Common) -> io::Result<()> {
    // Rows lengthen with depth, as the bolt drifts from its margin.
    let bolt_bytes = bolts.depth().saturating_mul(8 + bolts.depth() / 32);
    let size = (BATCH_BYTES / bolt_bytes).max(1) as u64;
    let batches = count.div_ceil(size);
    let job = Job { bolts, count, size, json: common.json, progress: Progress::new("bolts", Some(count)) };

    // A bolt too large for a batch is nearly all spaces: the time goes into writing, which cannot be shared.
    let threads = if batches < 2 || bolt_bytes > BATCH_BYTES { 1 } else { common.threads().min(MAX_THREADS) };
    let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    let Some(Ok(pool)) = pool else {
        return (0..batches).try_for_each(|batch| job.write(batch, Stdout));
    };
    let next = AtomicU64::new(0);
    let stdout = TicketLock::new(Stdout);
    let work = || {
        let mut text = Vec::new();
        for batch in
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&batch| batch < batches)
        {
            text.clear();
            job.write(batch, &mut text)?;
            if stdout.with(batch, |out| out.write_all(&text))?.is_none() {
                break;
            }
        }
        Ok(())
    };
    pool.broadcast(|_| work()).into_iter().collect()
}

struct Job<'a> {
    bolts: &'a Bolts,
    count: u64,
    /// The bolts in a batch.
    size: u64,
    json: bool,
    progress: Progress,
}

impl Job<'_> {
    fn write(&self, batch: u64, out: impl Write) -> io::Result<()> {
        let start = batch * self.size;
        let numbers = start..self.count.min(start.saturating_add(self.size));
        self.progress.set(start);
        if self.json { self.bolts.write_json(numbers, out) } else { self.bolts.write_text(numbers, out) }
    }
}
