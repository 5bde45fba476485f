//! `niblick score`.

use std::io::Write;
use std::path::PathBuf;

use clap::ValueHint;
use niblick_judge::{CodePage, Source};
use serde_json::json;

use super::{options, words};
use crate::common::{Common, Status};
use crate::output::Stdout;

const EXAMPLES: &str = "Examples:
  niblick score examples/answers/battle.vy
  niblick score examples/answers/lightning.pl --markdown
  niblick score examples/golf/post.md --json";

/// Count the bytes of a source, a post or a link
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Args {
    /// A source file, a Markdown post, or a link to Try It Online or Attempt This Online
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// The language, if the extension does not give it
    #[arg(long, value_name = "NAME")]
    lang: Option<String>,
    /// Score each character as one byte of this code page [default: the language's own, or UTF-8]
    #[arg(long, value_name = "PAGE", value_parser = options::code_page(), ignore_case = true)]
    code_page: Option<CodePage>,
    /// Count characters
    #[arg(long, conflicts_with_all = ["code_page", "markdown"])]
    chars: bool,
    /// Print the usual post, with the language, score and code
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

/// What is printed.
#[derive(Clone, Copy)]
pub enum Format {
    Bytes,
    Characters,
    Post,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let mut source = options::open(&args.file)?;
    let mut page = args.code_page;
    if let Some(name) = &args.lang {
        // A language with a code page can be scored even if it cannot be run.
        page = page.or(CodePage::of_language(name));
        source = source.clone().language(name).or_else(|error| page.map(|_| source).ok_or(error))?;
    }
    let source = page.into_iter().fold(source, Source::code_page);
    let form = if args.chars {
        Format::Characters
    } else if args.markdown {
        Format::Post
    } else {
        Format::Bytes
    };
    print(&source, form, common)
}

pub fn print(source: &Source, form: Format, common: &Common) -> anyhow::Result<Status> {
    let bytes = source.score()?;
    let output = match form {
        _ if common.json => {
            let mut score = json!({ "bytes": bytes });
            if let Format::Characters = form {
                score["chars"] = source.characters()?.into();
            }
            if let Some(claimed) = source.claimed() {
                score["claimed"] = claimed.into();
            }
            format!("{score}\n").into_bytes()
        }
        Format::Post => words::post(source.post()?),
        Format::Bytes => (words::count(bytes, "byte") + "\n").into_bytes(),
        Format::Characters => (words::count(source.characters()?, "character") + "\n").into_bytes(),
    };
    Stdout.write_all(&output)?;
    for remark in source.remarks()? {
        writeln!(anstream::stderr(), "{}", words::note(&remark))?;
    }
    Ok(Status::Done)
}
