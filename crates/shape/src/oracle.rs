/// What a shrinker asks whether a case still fails.
///
/// No candidate runs twice, so passes need not remember what they have offered.
pub trait Oracle<C> {
    /// The first of the candidates that is valid and fails as the original did, which becomes the case to
    /// report. Each must be simpler than the last one that was returned.
    ///
    /// A few candidates beyond that one may be drawn, to run in parallel. Once time has run out, none is drawn.
    fn first_failing(&mut self, candidates: &mut dyn Iterator<Item = C>) -> Option<C>;

    /// Asks for the case that is now the smallest to be reported too, if a smaller one follows.
    fn keep(&mut self) {}
}
