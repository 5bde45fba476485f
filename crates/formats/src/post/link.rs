//! Links to Try It Online and Attempt This Online, which hold a whole program.
//!
//! Both are base64 of raw DEFLATE. Try It Online separates these fields by the byte 0xFF: the language, header, code,
//! footer, input and arguments. Each list of flags follows a 0xFE, with its name first, and the page's settings follow
//! a 0xF5. Attempt This Online has a MessagePack array of strings.

use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use niblick_text::MAX_BYTES;

use super::language::on_attempt_this_online;
use super::runner::{self, Feed};

/// A site that runs code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Site {
    /// `tio.run`.
    TryItOnline,
    /// `ato.pxeger.com`.
    AttemptThisOnline,
}

impl Site {
    /// The site that a link leads to, if it is one that holds code.
    pub fn of(url: &str) -> Option<Self> {
        let url = url.trim().trim_start_matches("https://").trim_start_matches("http://");
        match url.split_once('/')? {
            ("tio.run", page) if page.matches('#').count() + page.matches("%23").count() > 1 => {
                Some(Self::TryItOnline)
            }
            ("tio.run", page) if page.starts_with("nexus/") && page.contains('#') => Some(Self::TryItOnline),
            ("ato.pxeger.com" | "staging.ato.pxeger.com", page)
                if page.starts_with("run?")
                    && ["?0=", "?1=", "&0=", "&1="].iter().any(|key| page.contains(key)) =>
            {
                Some(Self::AttemptThisOnline)
            }
            _ => None,
        }
    }
}

/// What a link holds. A site runs the header, the code and the footer with a newline between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The site's own name for the language.
    pub language: String,
    /// The flags for the interpreter or the compiler.
    pub flags: Vec<String>,
    /// Code before the answer, which is not scored.
    pub header: String,
    /// The answer.
    pub code: String,
    /// Code after the answer, which is not scored.
    pub footer: String,
    /// The standard input.
    pub input: String,
    /// The command-line arguments.
    pub arguments: Vec<String>,
    /// A script that runs the code in place of the site's own. We never run one.
    pub runner: Option<String>,
}

/// Why a link cannot be read or made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    /// It leads to neither site, or holds no code.
    Foreign,
    /// It was cut short or changed.
    Damaged,
    /// It inflates past 16 MiB.
    TooLarge,
    /// It holds something that niblick cannot run, which is named.
    Unsupported(String),
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Foreign => f.write_str("expected a link to code on Try It Online or Attempt This Online"),
            Self::Damaged => f.write_str("the link is damaged: copy all of it again"),
            Self::TooLarge => f.write_str("the link inflates past the limit of 16 MiB"),
            Self::Unsupported(what) => write!(f, "a link with {what} is not supported"),
        }
    }
}

impl std::error::Error for LinkError {}

impl Link {
    /// Reads a link. Nothing is fetched.
    pub fn parse(url: &str) -> Result<Self, LinkError> {
        let site = Site::of(url).ok_or(LinkError::Foreign)?;
        let url = url.trim().replace("%23", "#");
        match site {
            Site::TryItOnline => Self::from_try_it_online(&url),
            Site::AttemptThisOnline => Self::from_attempt_this_online(&url),
        }
    }

    fn from_try_it_online(url: &str) -> Result<Self, LinkError> {
        let url = url.replacen("/nexus/", "/#", 1);
        let parts: Vec<&str> = url.split('#').collect();
        let (language, data) = match parts[..] {
            [_, language, data] if !data.contains("code=") => (language, data),
            _ => return Err(LinkError::Unsupported("Try It Online's format of before 2017".into())),
        };
        let state = inflate(data)?;
        let mut lists =
            state.split(|&byte| byte == 0xf5).next().unwrap_or_default().split(|&byte| byte == 0xfe);
        let fields = |list: &[u8]| list.split(|&byte| byte == 0xff).map(text).collect::<Result<Vec<_>, _>>();
        let mut main = fields(lists.next().unwrap_or_default())?;
        if !language.is_empty() {
            main.insert(0, language.into());
        }
        let [language, header, code, footer, input] =
            main.first_chunk().cloned().ok_or(LinkError::Damaged)?;
        let (mut flags, mut arguments) = (Vec::new(), main.split_off(5));
        // The site's oldest links to Perl have its flags among the arguments.
        if language == "perl" {
            flags = std::mem::take(&mut arguments);
        }
        for list in lists {
            flags.extend(fields(list)?.into_iter().skip(1).filter(|flag| !flag.is_empty()));
        }
        Ok(Self { language, flags, header, code, footer, input, arguments, runner: None })
    }

    fn from_attempt_this_online(url: &str) -> Result<Self, LinkError> {
        let query = url.split(['?', '#']).nth(1).unwrap_or_default();
        let data = |version| query.split('&').find_map(|pair| pair.strip_prefix(version));
        let packed = inflate(data("1=").or(data("0=")).ok_or(LinkError::Damaged)?)?;
        // The array's first byte has its length, which is checked before any memory is spent on it.
        let fields: Vec<Option<String>> = match packed.first() {
            Some(0x99 | 0x9b | 0x9c) => rmp_serde::from_slice(&packed).map_err(|_| LinkError::Damaged)?,
            _ => return Err(LinkError::Damaged),
        };
        let mut fields: Vec<String> = fields.into_iter().map(Option::unwrap_or_default).collect();
        // The first version had no flags and no arguments.
        if fields.len() == 9 {
            fields.insert(7, String::new());
            fields.insert(1, String::new());
        }
        let part = |at: usize| match &*fields[at + 1] {
            "base64" => text(&decode(&fields[at])?),
            _ => Ok(fields[at].clone()),
        };
        let words = |list: &str| -> Result<Vec<String>, LinkError> {
            let words: Vec<serde_json::Value> = if list.is_empty() {
                Vec::new()
            } else {
                serde_json::from_str(list).map_err(|_| LinkError::Damaged)?
            };
            Ok(words.iter().map(|word| word.as_str().map_or_else(|| word.to_string(), Into::into)).collect())
        };
        let runner = fields.get(11).filter(|encoding| !encoding.is_empty()).map(|_| fields[1].clone());
        let flags = runner.as_deref().map_or(Some(&*fields[1]), runner::flags);
        let language = data("L=").or(data("l=")).filter(|name| !name.is_empty());
        Ok(Self {
            language: language.unwrap_or(&fields[0]).into(),
            flags: words(flags.ok_or_else(|| LinkError::Unsupported("a custom runner".into()))?)?,
            arguments: words(&fields[8])?,
            runner,
            header: part(2)?,
            code: part(4)?,
            footer: part(6)?,
            input: part(9)?,
        })
    }

    /// Has a program run on each of some tests, or on the first if we cannot script its language. `shows_status` prints
    /// each exit status in place of the output.
    pub fn feed(&mut self, feeds: &[Feed], shows_status: bool) {
        let language = on_attempt_this_online(&self.language).filter(|_| feeds.len() > 1);
        self.runner = language.and_then(|language| runner::write(language, &self.flags, feeds, shows_status));
        if let (None, Some(first)) = (&self.runner, feeds.first()) {
            (self.input, self.arguments) = (first.input.clone(), first.arguments.clone());
        }
    }

    /// The link to Attempt This Online, or nothing if that site lacks the language.
    pub fn to_attempt_this_online(&self) -> Option<String> {
        const UTF_8: &str = "utf-8";
        let language = on_attempt_this_online(&self.language)?;
        let list = |words: &[String]| {
            if words.is_empty() { Some(String::new()) } else { serde_json::to_string(words).ok() }
        };
        let (flags, arguments) = (self.runner.clone().or_else(|| list(&self.flags))?, list(&self.arguments)?);
        let encoding = if ["vyxal", "jelly", "05ab1e"].contains(&language) { "sbcs" } else { UTF_8 };
        let mut fields = vec![
            language,
            &flags,
            &self.header,
            UTF_8,
            &self.code,
            encoding,
            &self.footer,
            UTF_8,
            &arguments,
            &self.input,
            UTF_8,
        ];
        fields.extend(self.runner.as_ref().map(|_| UTF_8));
        let data = compress_to_vec(&rmp_serde::to_vec(&fields[..]).ok()?, 9);
        Some(format!("https://ato.pxeger.com/run?1={}", BASE64_URL_SAFE_NO_PAD.encode(data)))
    }
}

/// Reads base64 in any of the alphabets that the sites have used, with or without a browser's escapes.
fn decode(data: &str) -> Result<Vec<u8>, LinkError> {
    let escapes =
        [("%40", "@"), ("%2B", "+"), ("%2F", "/"), ("%3D", "="), ("@", "-"), ("+", "-"), ("/", "_")];
    let data = escapes.iter().fold(data.to_owned(), |data, (from, to)| data.replace(from, to));
    BASE64_URL_SAFE_NO_PAD.decode(data.trim_end_matches('=')).map_err(|_| LinkError::Damaged)
}

fn inflate(data: &str) -> Result<Vec<u8>, LinkError> {
    decompress_to_vec_with_limit(&decode(data)?, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })
}

fn text(bytes: &[u8]) -> Result<String, LinkError> {
    String::from_utf8(bytes.into()).map_err(|_| LinkError::Unsupported("text that is not UTF-8".into()))
}
