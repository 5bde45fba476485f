//! Advice that goes with a verdict.

use std::fmt;

use niblick_base::Denial;
use serde::{Serialize, Serializer};

use crate::Convention;

/// Something to try or to know, where a verdict may be due to how the answer was judged.
///
/// It displays as a sentence that names no option, since each caller has its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The very first case gave no answer.
    NeverStarted,
    /// It ran out of memory.
    OutOfMemory,
    /// A number is nearly right, and there is no tolerance.
    NearlyEqual,
    /// The right items came in another order.
    OtherOrder,
    /// The output differs only in the case of its letters.
    OtherCase,
    /// The output has the form of the expected one, and may be another right answer.
    OtherAnswer,
    /// It passed, with some values spelled differently.
    OtherSpelling,
    /// It passes every test under this convention, which only some questions allow.
    OtherConvention(Convention),
    /// A battle answer printed no known verdict.
    OwnVerdicts,
    /// Its bolts are legal, and fit no law.
    OtherLaw,
    /// It repeats its bolts.
    SameSeed,
    /// There were too few bolts to test a law.
    TooFewBolts,
    /// Python ran out of time on a package.
    SlowPython,
    /// It ran out of the time that the statement or Competitive Companion gives.
    StatedTimeLimit,
    /// It tried to write a file, which its package does not allow.
    NoFileWriting,
    /// A shell script has the line ends of Windows.
    WindowsLineEnds,
    /// Confinement kept these from the programs.
    Denied(Vec<Denial>),
    /// Its message shows that confinement refused something else, such as the network.
    Confined,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NeverStarted => "The very first case gave no answer.",
            Self::OutOfMemory => "The problem may allow more memory.",
            Self::NearlyEqual => "The problem may allow a small error.",
            Self::OtherOrder => "The items are right, in another order.",
            Self::OtherCase => "The output differs only in case.",
            Self::OtherAnswer => "The problem may have several right answers.",
            Self::OtherSpelling => "Some outputs have the right value in another spelling.",
            Self::OtherConvention(convention) => {
                return write!(f, "Every test passes if it {}.", convention.clause().unwrap_or_default());
            }
            Self::OwnVerdicts => "The answer may have its own words for the two victories.",
            Self::OtherLaw => "The challenge also lets a bolt be built in other orders.",
            Self::SameSeed => "Many cases start in each second, so neither a fixed seed nor the clock will do.",
            Self::TooFewBolts => {
                "This run is too short to tell the laws from a straight line, so it shows only that these bolts are \
                 legal."
            }
            Self::SlowPython => "Most contests run Python with PyPy, which may be much faster.",
            Self::StatedTimeLimit => "The time limit is the problem's own, and its judge may be faster than this machine.",
            Self::NoFileWriting => "The package does not set `allow_file_writing`, so an answer can only read files.",
            Self::WindowsLineEnds => {
                "The script has the line ends of Windows (CRLF), and the shell takes each carriage return for a part \
                 of the last word. Save it with LF line ends."
            }
            Self::Denied(_) => "The programs run confined, and were denied files or variables.",
            Self::Confined => {
                "The answer was refused something that it asked the system for. It runs confined: it has no network, \
                 and cannot reach your other programs."
            }
        })
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
