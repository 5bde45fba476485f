//! Words for messages and pictures.

use niblick_text::clip;

/// The user's text for a message, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    if text.is_empty() { "nothing".into() } else { format!("`{}`", clip(text, 40)) }
}

/// Whether two words differ at most in upper and lower case.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    if let (Some(first), Some(second)) = (a.bytes().next(), b.bytes().next())
        && (first | second).is_ascii()
        && !first.eq_ignore_ascii_case(&second)
    {
        return false;
    }
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// A number with its thousands apart: `180,180`.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// A wall for a heading or a label: runs of three or more as counts, and cut short if it is still long.
pub(crate) fn brief(wall: &str) -> String {
    let run = |run: &[u8]| match run.len() {
        short @ ..3 => char::from(run[0]).to_string().repeat(short),
        long => format!("{long}{}", char::from(run[0])),
    };
    if wall.len() <= 16 {
        return wall.into();
    }
    clip(&wall.as_bytes().chunk_by(u8::eq).take(25).map(run).collect::<String>(), 24)
}
