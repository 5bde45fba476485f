//! Portable code, compiled once more for newer processors, which toss for four shallow bolts at a time.
#![allow(unsafe_code)]

/// Runs `work`, which must be inlined to gain anything. `None` if the processor lacks the instructions.
#[inline(always)]
pub(crate) fn run<T>(work: impl FnOnce() -> T) -> Option<T> {
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    let is_supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2");
    // SAFETY: the processor has all that `with_avx2` is compiled for.
    is_supported.then(|| unsafe { with_avx2(work) })
}
