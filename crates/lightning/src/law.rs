//! The three ways to choose a bolt's next row.

use std::{fmt, str::FromStr};

/// How likely each legal next row is. Every law can give every legal bolt.
///
/// ```
/// use niblick_lightning::Law;
///
/// assert_eq!("uniform".parse(), Ok(Law::Uniform));
/// assert_eq!(Law::default().name(), "classic");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Law {
    /// Tips choose from left to right, each move at 1/4. A tip whose left neighbour just took the corner
    /// between them ends or goes right, at 1/2 each. The last tip, when all the others have just ended, may
    /// not end: 1/3 each.
    #[default]
    Classic,
    /// The classic law from right to left.
    Mirrored,
    /// Every legal next row is equally likely.
    Uniform,
}

impl Law {
    /// Every law, the default first.
    pub const ALL: &[Law] = &[Law::Classic, Law::Mirrored, Law::Uniform];

    /// The name in lower case, as on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Law::Classic => "classic",
            Law::Mirrored => "mirrored",
            Law::Uniform => "uniform",
        }
    }
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Law {
    type Err = UnknownLaw;

    fn from_str(name: &str) -> Result<Self, UnknownLaw> {
        let law = Law::ALL.iter().find(|law| law.name().eq_ignore_ascii_case(name));
        law.copied().ok_or_else(|| UnknownLaw(name.to_owned()))
    }
}

/// A name that is no [`Law`]'s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLaw(String);

impl fmt::Display for UnknownLaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown law {:?}: expected classic, mirrored or uniform", self.0)
    }
}

impl std::error::Error for UnknownLaw {}
