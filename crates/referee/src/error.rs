/// Why judging ended without a verdict.
#[derive(Debug)]
pub enum Error {
    /// The work was told to stop.
    Stopped,
    /// A program or a problem failed the referee, for a reason that its maker knows how to show.
    Failed(Box<dyn std::error::Error + Send + Sync>),
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        Self::Failed(Box::new(error))
    }
}
