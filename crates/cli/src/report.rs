//! Errors as the user sees them.

use std::fmt;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use niblick_text::{Error, Lines, escape_terminal};

use crate::common::Status;

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 44;

/// Bad text with what it takes to show it: the file's name, and the line with a caret.
#[derive(Debug)]
pub struct BadText {
    name: String,
    error: Error,
    /// What is shown of the line, before the caret and from it on.
    excerpt: (String, String),
}

impl BadText {
    /// An error in a whole text, such as an argument or a rules file.
    pub fn new(name: impl fmt::Display, text: impl AsRef<[u8]>, error: Error) -> Self {
        Self::within(name, Lines::new(text.as_ref()), error)
    }

    /// An error on one of `lines`.
    pub fn within(name: impl fmt::Display, mut lines: Lines, error: Error) -> Self {
        let line = std::iter::from_fn(|| lines.next_line().ok()?).find(|line| line.number() == error.line());
        let excerpt = line.map(|line| excerpt(&String::from_utf8_lossy(line.raw()), error.column()));
        Self {
            name: escape_terminal(&name.to_string()).into_owned(),
            error,
            excerpt: excerpt.unwrap_or_default(),
        }
    }

    pub fn error(&self) -> &Error {
        &self.error
    }

    /// Writes the report to standard error.
    pub fn show(&self) {
        let (name, line) = (&self.name, self.error.line());
        let (before, after) = &self.excerpt;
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

/// The part of a line around a column, escaped: what comes before the column, and from it on.
pub fn excerpt(line: &str, column: usize) -> (String, String) {
    let offset = |chars: usize| line.char_indices().nth(chars).map_or(line.len(), |(at, _)| at);
    let caret = column.saturating_sub(1);
    let (start, middle, end) =
        (offset(caret.saturating_sub(CONTEXT)), offset(caret), offset(caret + CONTEXT));
    let shown = |part: &str| escape_terminal(&part.replace('\t', " ")).into_owned();
    let dots = |cut: bool| if cut { "…" } else { "" };
    (
        format!("{}{}", dots(start > 0), shown(&line[start..middle])),
        format!("{}{}", shown(&line[middle..end]), dots(end < line.len())),
    )
}

fn show(text: &str) {
    // With standard error gone there is nobody left to tell.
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
