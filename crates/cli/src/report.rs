//! Errors as the user sees them.

use std::fmt;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use niblick_stream::BadCase;
use niblick_text::{Error, Excerpt, Lines, escape_terminal};

use crate::common::Status;

/// Bad text with what it takes to show it: the file's name, and the line with a caret.
#[derive(Debug)]
pub struct BadText {
    name: String,
    error: Error,
    excerpt: Excerpt,
}

impl BadText {
    /// An error in a whole text, such as an argument or a rules file.
    pub fn new(name: impl fmt::Display, text: impl AsRef<[u8]>, error: Error) -> Self {
        Self::of_case(name, BadCase::new(Lines::new(text.as_ref()), error))
    }

    /// An error in a stream.
    pub fn of_case(name: impl fmt::Display, BadCase { error, excerpt }: BadCase) -> Self {
        Self { name: escape_terminal(&name.to_string()).into_owned(), error, excerpt }
    }

    /// Writes the report to standard error.
    pub fn show(&self) {
        let name = &self.name;
        let line = self.error.line();
        let Excerpt { before, after } = &self.excerpt;
        let caret = before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8);
        let source = Snippet::source(format!("{before}{after}")).path(name).line_start(line);
        let title = Level::ERROR.primary_title(self.error.message());
        let report = title.element(source.annotation(AnnotationKind::Primary.span(caret)));
        let report = Renderer::styled().term_width(usize::MAX / 2).render(&[report]);
        // The renderer counts columns in the excerpt, which may be cut and escaped.
        let place = |column: usize| format!("{name}:{line}:{column}\n");
        show(&report.replacen(&place(before.chars().count() + 1), &place(self.error.column()), 1));
    }
}

impl fmt::Display for BadText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.name, self.error)
    }
}

impl std::error::Error for BadText {}

pub fn warning(text: &str) -> String {
    let style = anstyle::AnsiColor::BrightYellow.on_default().bold();
    format!("{style}warning{style:#}: {}", escape_terminal(text))
}

fn show(text: &str) {
    // If standard error is closed, the error cannot be reported.
    let _ = crate::progress::suspend(|| writeln!(anstream::stderr(), "{text}"));
}

/// Reports the error that ended a command, and gives the exit status.
pub fn fatal(error: &anyhow::Error) -> Status {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return Status::Done;
    }
    if let Some(bad) = error.downcast_ref::<BadText>() {
        bad.show();
    } else {
        let style = anstyle::AnsiColor::BrightRed.on_default().bold();
        let lines: Vec<_> =
            format!("{error:#}").lines().map(|line| escape_terminal(line).into_owned()).collect();
        show(&format!("{style}error{style:#}: {}", lines.join("\n")));
    }
    Status::Bad
}
