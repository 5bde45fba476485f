//! Runs code that is compiled again for AVX2, where the processor has that.

#![allow(unsafe_code)]

use super::lanes::Work;

#[target_feature(enable = "avx2,bmi2")]
fn run<W: Work>(work: W) -> W::Output {
    work.run()
}

/// Does the work with AVX2, or gives it back.
pub(super) fn try_run<W: Work>(work: W) -> Result<W::Output, W> {
    if !is_x86_feature_detected!("avx2") || !is_x86_feature_detected!("bmi2") {
        return Err(work);
    }
    // SAFETY: the processor has just said that it has these features.
    Ok(unsafe { run(work) })
}
