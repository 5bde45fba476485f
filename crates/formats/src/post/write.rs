//! The usual form of a post: a heading with the language, its flags and the score, and then the code.

/// The post. The code keeps every byte.
pub fn write(title: &str, flags: &[String], score: usize, code: &[u8]) -> Vec<u8> {
    let longest_run = code.split(|&byte| byte != b'`').map(<[u8]>::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    let flags: String = flags.iter().map(|flag| format!(" {}", escape(flag))).collect();
    let plural = if score == 1 { "" } else { "s" };
    let top = format!("# {}{flags}, {score} byte{plural}\n\n{fence}\n", escape(title));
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
