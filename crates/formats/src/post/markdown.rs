//! An answer as it is posted: a heading, the code and a link.

use niblick_text::Error;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::heading::Heading;
use super::link::{Link, Site};

/// A posted answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Post {
    /// Its first heading. What that leaves out is taken from the link, or from the code's fence.
    pub heading: Heading,
    /// The block of code that the link also has, or else the first block, or else the link's code.
    pub code: String,
    /// Its first link to a site that runs code.
    pub link: Option<Link>,
}

impl From<Link> for Post {
    fn from(link: Link) -> Self {
        let heading =
            Heading { language: link.language.clone(), flags: link.flags.clone(), ..Heading::default() };
        Self { heading, code: link.code.clone(), link: Some(link) }
    }
}

impl Post {
    /// Reads a post's Markdown. If it has several answers, each under its own score, this is the first.
    pub fn parse(markdown: &str) -> Result<Self, Error> {
        let markdown = normalized(markdown);
        let parts = Parts::of(&markdown);
        let parse = |(offset, url): &(usize, String)| {
            Link::parse(url).map_err(|error| Error::at_offset(&markdown, *offset, error))
        };
        let link = parts.link.as_ref().map(parse).transpose()?;
        let linked = link.as_ref().map(|link| &link.code);
        let code =
            parts.blocks.iter().find(|&block| Some(block) == linked).or(parts.blocks.first()).or(linked);
        let Some(code) = code.cloned() else {
            return Err(Error::new(
                1,
                1,
                "expected a post with a block of code, or a link to Try It Online or Attempt This Online",
            ));
        };
        let mut heading = parts.heading.unwrap_or_default();
        if heading.language.is_empty() {
            heading.language = link.as_ref().map_or(parts.fence, |link| link.language.clone());
        }
        if let Some(link) = link.as_ref().filter(|link| !link.flags.is_empty()) {
            heading.flags.clone_from(&link.flags);
        }
        Ok(Self { heading, code, link })
    }
}

/// The site's older Markdown allowed a heading with no space after its `#`.
fn normalized(markdown: &str) -> String {
    let markdown = markdown.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let start = markdown.len() - markdown.trim_start_matches('\n').trim_start_matches('#').len();
    let (marks, rest) = markdown.split_at(start);
    if marks.ends_with('#') && !rest.starts_with(' ') { format!("{marks} {rest}") } else { markdown }
}

#[derive(Default)]
struct Parts {
    heading: Option<Heading>,
    blocks: Vec<String>,
    /// The language on the first fence.
    fence: String,
    link: Option<(usize, String)>,
}

impl Parts {
    fn of(markdown: &str) -> Self {
        let mut parts = Self::default();
        let (mut text, mut struck) = (String::new(), String::new());
        let mut is_struck = false;
        let mut is_first = true;
        for (event, range) in Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    if let (CodeBlockKind::Fenced(name), []) = (kind, &parts.blocks[..]) {
                        parts.fence = name.trim_start_matches("lang-").into();
                    }
                    text.clear();
                }
                Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::HtmlBlock) => {
                    (text, struck) = Default::default()
                }
                Event::Start(Tag::Link { dest_url, .. }) => parts.note_link(range.start, &dest_url),
                Event::Start(Tag::Strikethrough) => is_struck = true,
                Event::End(TagEnd::Strikethrough) => is_struck = false,
                Event::InlineHtml(tag) => {
                    match &*tag.to_lowercase() {
                        "<s>" | "<strike>" | "<del>" | "<sup>" => is_struck = true,
                        "</s>" | "</strike>" | "</del>" | "</sup>" => is_struck = false,
                        _ => parts.note_links(range.start, &tag),
                    }
                    text.push(' ');
                }
                Event::Text(part) | Event::Code(part) | Event::Html(part) if !is_struck => {
                    text.push_str(&part)
                }
                Event::Text(part) => struck += &format!("{part} "),
                Event::SoftBreak | Event::HardBreak => text.push('\n'),
                Event::End(TagEnd::CodeBlock) => {
                    parts.blocks.push(text.strip_suffix('\n').unwrap_or(&text).into())
                }
                Event::End(TagEnd::HtmlBlock) => parts.blocks.extend(preformatted(&text)),
                Event::End(end @ (TagEnd::Heading(_) | TagEnd::Paragraph)) => {
                    let heading = Heading::parse(text.lines().next().unwrap_or_default(), &struck);
                    let is_heading = end != TagEnd::Paragraph;
                    let has_unit = text.contains("byte") || text.contains("char");
                    if is_heading && has_unit && heading.claim.is_some() && !parts.blocks.is_empty() {
                        break;
                    }
                    // A first line in bold, or with no markup at all, serves as a heading if it has a score.
                    if parts.heading.is_none()
                        && parts.blocks.is_empty()
                        && (is_heading || is_first && has_unit && heading.claim.is_some())
                    {
                        parts.heading = Some(heading);
                    }
                    parts.note_links(range.start, &markdown[range]);
                    is_first = false;
                    is_struck = false;
                }
                _ => {}
            }
        }
        parts
    }

    fn note_link(&mut self, offset: usize, url: &str) {
        if self.link.is_none() && Site::of(url).is_some() {
            self.link = Some((offset, url.into()));
        }
    }

    /// Finds a link that is written bare, or in HTML.
    fn note_links(&mut self, offset: usize, text: &str) {
        for word in text.split(|c: char| c.is_whitespace() || "\"<>()".contains(c)) {
            self.note_link(offset, word.trim_end_matches(['.', ',']));
        }
    }
}

/// The code in `<pre><code>`, which the sites write for code that has unprintable characters.
fn preformatted(html: &str) -> Option<String> {
    let inside = html.split_once("<pre")?.1.split_once('>')?.1.split_once("</pre>")?.0;
    let inside = inside.trim_start_matches("<code>").trim_end_matches("</code>");
    let mut pieces = inside.strip_suffix('\n').unwrap_or(inside).split('&');
    let mut code = pieces.next()?.to_owned();
    for piece in pieces {
        match piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))) {
            Some((character, rest)) => code.extend([character].into_iter().chain(rest.chars())),
            None => code.extend(["&", piece]),
        }
    }
    Some(code)
}

fn entity(name: &str) -> Option<char> {
    match name {
        "lt" => Some('<'),
        "gt" => Some('>'),
        "amp" => Some('&'),
        "quot" => Some('"'),
        _ => match name.strip_prefix("#x") {
            Some(hex) => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
            None => char::from_u32(name.strip_prefix('#')?.parse().ok()?),
        },
    }
}
