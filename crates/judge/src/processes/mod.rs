//! The referee on real files and processes.
//!
//! A [`Builder`] turns each [`Answer`] into a program. A [`Suite`] or a [`Stress`] says what it is judged on, and
//! becomes a [`Prepared`] problem. `diagnosis` then looks for causes outside the answer.

mod answer;
mod builder;
mod diagnosis;
mod drivers;
mod executable;
mod golf;
mod interaction;
mod link;
mod options;
mod package;
mod prepared;
mod samples;
mod sanitizers;
mod save;
mod stress;
mod suite;

pub use self::answer::{Answer, Source};
use self::builder::{Builder, Style};
pub use self::golf::Golf;
pub(crate) use self::options::Options;
pub use self::package::{Submission, Verification};
pub(crate) use self::prepared::Given;
pub use self::prepared::Prepared;
pub use self::samples::Samples;
pub use self::save::save;
pub use self::stress::Stress;
pub use self::suite::{Grading, Suite};
