//! `--statement`, for `niblick stress` and `niblick shape`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, ensure};
use clap::ValueHint;
use niblick_judge::{Samples, Stress, read_text};

#[derive(clap::Args)]
pub struct StatementOption {
    /// The problem's statement, as text, Markdown, HTML or LaTeX; - reads a paste. It gives the inputs' shape, the limits
    /// and any examples
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub statement: Option<PathBuf>,
    /// A paste can be read only once, and `--watch` needs it again.
    #[arg(skip)]
    paste: OnceLock<String>,
}

impl StatementOption {
    /// A stress run with the statement. Its samples are those that the user has named and the statement's examples,
    /// or else those that `usual` finds.
    pub fn stress(
        &self,
        named: Samples,
        usual: impl FnOnce() -> anyhow::Result<Samples>,
    ) -> anyhow::Result<Stress> {
        let text = self.statement.as_deref().map(|path| self.read(path)).transpose()?;
        let with = |samples| match &text {
            Some((name, text)) => Stress::new(samples).statement(name, text),
            None => Ok(Stress::new(samples)),
        };
        let stress = with(named)?;
        Ok(if stress.sample_count() > 0 { stress } else { with(usual()?)? })
    }

    /// The statement's name and its text.
    fn read(&self, path: &Path) -> anyhow::Result<(String, String)> {
        if path != "-" {
            let is_pdf = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdf"));
            ensure!(!is_pdf, "{} is a PDF: copy its text, and paste it with --statement -", path.display());
            return Ok((path.display().to_string(), read_text(path)?));
        }
        if self.paste.get().is_none() {
            if io::stdin().is_terminal() {
                writeln!(anstream::stderr(), "Paste the statement, and then press Enter and Ctrl-D.")?;
            }
            let paste = String::from_utf8(crate::input::read_whole(path)?);
            let _ = self.paste.set(paste.ok().context("the statement is not UTF-8: save it as that")?);
        }
        Ok(("the statement".into(), self.paste.get().cloned().unwrap_or_default()))
    }
}
