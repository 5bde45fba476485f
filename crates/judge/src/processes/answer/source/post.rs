//! A source that comes from a post or a link, or goes into a link.

use std::path::Path;

use niblick_formats::post::{Claim, Link, Post, Site, language_name};
use niblick_referee::Dialect;
use niblick_run::Language;

use super::{Source, Wrapping, without_final_newline};
use crate::Error;
use crate::processes::answer::posted::Posted;

impl Source {
    /// Reads an answer in any of its forms: a link to Try It Online or Attempt This Online, a file that holds such
    /// a link, a post in a Markdown file, or a source file. Nothing is fetched.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name.as_ref();
        let from_link = |url: &str| {
            let link = Link::parse(url).map_err(|error| Error::Usage(error.to_string()))?;
            Self::from_post(Path::new("answer"), &link.into())
        };
        if let Some(url) = path.to_str().filter(|url| Site::of(url).is_some() || url.starts_with("https://"))
        {
            return from_link(url);
        }
        let source = Self::read(path)?;
        let text = String::from_utf8_lossy(&source.text);
        if Site::of(&text).is_some() && !text.trim().contains(char::is_whitespace) {
            return from_link(&text);
        }
        if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("md") || end == "markdown") {
            return Ok(source);
        }
        let name = path.display().to_string();
        let Ok(text) = String::from_utf8(source.text) else {
            return Err(Error::Usage(format!("{name} is not UTF-8: save it as that")));
        };
        let post = Post::parse(&text).map_err(|error| Error::bad_text(path, text.clone(), error))?;
        Self::from_post(path, &post)
    }

    fn from_post(path: &Path, post: &Post) -> Result<Self, Error> {
        let link = post.link.clone().unwrap_or_default();
        let names = [&post.heading.language, &link.language].map(|name| language_name(name));
        // A heading may say only "Python", while the link names the version.
        let order = if names[0] == "python" && names[1] == "python2" { [1, 0] } else { [0, 1] };
        let known = Language::all()?;
        let named = |name: &String| known.iter().find(|it| it.name == *name || it.aliases.contains(name));
        // What runs a link's code is the link's language, whatever the heading calls it.
        let is_known = link.language.is_empty() || named(&names[1]).is_some();
        let language = order.iter().find_map(|&at| named(&names[at])).filter(|_| is_known);
        let extension = language.and_then(|language| language.extensions.first());
        Ok(Self {
            header: Wrapping::lines(link.header.into()),
            footer: Wrapping::lines(link.footer.into()),
            posted: Some(Posted::of(post)),
            language,
            ..Self::new(extension.map_or(path.into(), |end| path.with_extension(end)), post.code.clone())
        })
    }

    /// The score in its post's heading.
    #[doc(hidden)]
    pub fn claimed(&self) -> Option<usize> {
        match self.posted.as_ref()?.heading.claim? {
            Claim::Bytes(count) | Claim::Characters(count) => Some(count),
            _ => None,
        }
    }

    /// The language that its post or its link names.
    #[doc(hidden)]
    pub fn posted_language(&self) -> Option<&str> {
        Some(&*self.posted.as_ref()?.heading.language).filter(|name| !name.is_empty())
    }

    /// A sentence for each thing that is untrue in its post, or that adds to its score unseen.
    #[doc(hidden)]
    pub fn remarks(&self) -> Result<Vec<String>, Error> {
        let returns = self.code(&self.plan()?).windows(2).filter(|pair| pair == b"\r\n").count();
        let line_ends = (returns > 0)
            .then(|| format!("Its line ends are CRLF, which adds {returns} to the score. Save it with LF."));
        let (score, characters) = (self.score()?, self.characters()?);
        Ok(self.posted.iter().flat_map(|posted| posted.remarks(score, characters)).chain(line_ends).collect())
    }

    /// What a link to a site that runs code holds of it, without any input.
    pub(crate) fn link(&self, is_function: bool) -> Result<Link, Error> {
        let plan = self.plan()?;
        let text = |bytes: &[u8]| {
            String::from_utf8(bytes.into()).map_err(|_| {
                Error::Usage(format!("{} is not UTF-8, so no link can hold it", self.path.display()))
            })
        };
        let mut link = Link::default();
        link.language = self.title(&plan);
        link.flags = self.flags(&plan);
        if let Some(language) = plan.runner.filter(|language| ["c", "c++", "rust"].contains(&&*language.name))
        {
            let is_needed = |flag: &&String| {
                ["-std", "--edition", "-f", "-l", "-w"].iter().any(|start| flag.starts_with(start))
            };
            let needed = Vec::from_iter(
                language.compile.iter().filter(is_needed).filter(|it| !link.flags.contains(it)).cloned(),
            );
            link.flags.splice(..0, needed);
        }
        link.header = text(without_final_newline(&self.header.text))?;
        link.code = text(self.code(&plan))?;
        let is_replaced = is_function && self.posted.as_ref().is_some_and(|posted| posted.has_link_footer);
        link.footer =
            if is_replaced { String::new() } else { text(without_final_newline(&self.footer.text))? };
        // The site puts newlines between the parts, which most languages do not mind.
        let name = plan.runner.map_or("", |language| &language.name);
        let minds = !["javascript", "perl", "c", "c++", "java", "rust"].contains(&name);
        if self.header.is_joined && minds && self.header.text.last().is_some_and(|&last| last != b'\n') {
            if self.dialect() == Some(Dialect::Python) {
                link.header.push('\\');
            } else {
                link.code.insert_str(0, &std::mem::take(&mut link.header));
            }
        }
        if self.footer.is_joined && minds && !link.footer.starts_with(['\n', ')']) {
            link.code += &std::mem::take(&mut link.footer);
        }
        if is_function && !link.footer.is_empty() {
            link.footer.push('\n');
        }
        Ok(link)
    }
}
