//! Random ASCII lightning bolts with exact probabilities.
