//! Numbers as inputs write them. A real is held as an integer, in units of its last decimal place.

/// The most decimal places of a real.
pub(super) const MOST_PLACES: u32 = 15;

pub(super) fn unit(places: u32) -> i64 {
    10i64.pow(places)
}

/// The number that a text starts with: digits, with a minus sign and decimal places if it has them.
pub(super) fn prefix(text: &str, with_places: bool) -> &str {
    let digits_from = |at: usize| at + text.bytes().skip(at).take_while(u8::is_ascii_digit).count();
    let end = digits_from(usize::from(text.starts_with('-')));
    let has_places = with_places && text[end..].starts_with('.') && digits_from(end + 1) > end + 1;
    &text[..if has_places { digits_from(end + 1) } else { end }]
}

pub(super) fn places(text: &str) -> u32 {
    text.split_once('.').map_or(0, |(_, places)| places.len() as u32)
}

/// The value of a number with at most so many places. `007` and `+7` are words, since 7 would not bring them back.
pub(super) fn parse(text: &str, most_places: u32) -> Option<i64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let whole = digits.split('.').next()?;
    if prefix(text, true) != text || whole.is_empty() || whole.len() > 1 && whole.starts_with('0') {
        return None;
    }
    let scale = 10i64.checked_pow(most_places.checked_sub(places(text))?)?;
    let units: i64 = if whole == digits { text.parse() } else { text.replace('.', "").parse() }.ok()?;
    units.checked_mul(scale)
}

/// A number of units, without trailing zeros beyond the fewest places.
pub(super) fn format(units: i64, (fewest, most): (u32, u32)) -> String {
    let digits = format!("{:01$}", units.unsigned_abs(), most as usize + 1);
    let (whole, places) = digits.split_at(digits.len() - most as usize);
    let places = &places[..places.trim_end_matches('0').len().max(fewest as usize)];
    let sign = if units < 0 { "-" } else { "" };
    if places.is_empty() { format!("{sign}{whole}") } else { format!("{sign}{whole}.{places}") }
}
