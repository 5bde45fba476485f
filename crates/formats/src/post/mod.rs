//! Posts, links and scores.

mod code_page;
mod heading;
mod language;
mod link;
mod markdown;
mod runner;
mod write;

pub use code_page::CodePage;
pub use heading::{Claim, Heading};
pub use language::language_name;
pub use link::{Link, LinkError, Site};
pub use markdown::Post;
pub use runner::Feed;
pub use write::{Title, without_final_newline, without_mark, write};

#[cfg(test)]
mod tests;
