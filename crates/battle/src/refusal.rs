//! Why something cannot be done, where no text is at fault.

use std::fmt;

use niblick_text::escape_terminal;

/// Why rules cannot be built or a question cannot be asked. Bad text gives an [`Error`](crate::Error) instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl Refusal {
    pub(crate) fn new(message: impl fmt::Display) -> Refusal {
        Refusal(escape_terminal(&message.to_string()).into_owned())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
