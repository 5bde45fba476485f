//! What an editor adds to a source, and is no part of its code.

pub(crate) fn without_final_newline(code: &[u8]) -> &[u8] {
    code.strip_suffix(b"\r\n").or(code.strip_suffix(b"\n")).unwrap_or(code)
}

/// The editor's byte-order mark is no part of the code, and would break it in the middle of a program.
pub(crate) fn without_mark(text: Vec<u8>) -> Vec<u8> {
    text.strip_prefix("\u{feff}".as_bytes()).map_or_else(|| text.clone(), <[u8]>::to_vec)
}
