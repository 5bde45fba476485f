use std::borrow::Cow;

/// Characters that command a terminal, reorder the text around them, or are forbidden in XML.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// The text as one line that a terminal shows and does not obey.
///
/// ```
/// assert_eq!(niblick_text::escape_terminal("Zoë\x1b[2J\n"), r"Zoë\u{1b}[2J\n");
/// ```
pub fn escape_terminal(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_unsafe(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped.into()
}

/// At most `most` characters of a text, and then a mark if there were more.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The text as one line of XML or HTML, for an element or a quoted attribute.
///
/// ```
/// assert_eq!(niblick_text::escape_xml("<a b=\"&\">\0"), r"&lt;a b=&quot;&amp;&quot;&gt;\u{0}");
/// ```
pub fn escape_xml(text: &str) -> String {
    [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")]
        .iter()
        .fold(escape_terminal(text).into_owned(), |text, (c, entity)| text.replace(*c, entity))
}
