use std::time::Instant;

/// The shortest of some runs of each job, taken in turns so that all meet the same noise.
pub fn fastest<const N: usize>(runs: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut seconds = [f64::INFINITY; N];
    for _ in 0..runs {
        for (job, best) in jobs.iter_mut().zip(&mut seconds) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    seconds
}
