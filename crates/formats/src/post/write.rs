//! The usual form of a post: a heading with the language, its flags and the score, and then the code.

use super::language::home_page;

/// What a heading says besides the score.
#[derive(Default)]
pub struct Title<'a> {
    /// The language.
    pub language: &'a str,
    /// Its flags.
    pub flags: &'a [String],
    /// The scores that this one replaces, oldest first.
    pub earlier: &'a [usize],
}

/// The post. The code keeps every byte.
pub fn write(title: &Title, score: usize, code: &[u8]) -> Vec<u8> {
    let longest_run = code.split(|&byte| byte != b'`').map(<[u8]>::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    let name = escape(title.language);
    let name = home_page(title.language).map_or_else(|| name.clone(), |page| format!("[{name}]({page})"));
    let flags: String = title.flags.iter().map(|flag| format!(" {}", escape(flag))).collect();
    let earlier: String = title.earlier.iter().map(|score| format!("<s>{score}</s> ")).collect();
    let plural = if score == 1 { "" } else { "s" };
    let top = format!("# {name}{flags}, {earlier}{score} byte{plural}\n\n{fence}\n");
    [top.as_bytes(), code, b"\n", fence.as_bytes(), b"\n"].concat()
}

/// The text as Markdown that shows it, on one line.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in niblick_text::escape_terminal(text).chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '$' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// The code without the line end that an editor adds.
pub fn without_final_newline(code: &[u8]) -> &[u8] {
    code.strip_suffix(b"\r\n").or(code.strip_suffix(b"\n")).unwrap_or(code)
}

/// The editor's byte-order mark is no part of the code, and would break it in the middle of a program.
pub fn without_mark(text: Vec<u8>) -> Vec<u8> {
    text.strip_prefix("\u{feff}".as_bytes()).map_or_else(|| text.clone(), <[u8]>::to_vec)
}
