use std::fmt;

/// A number, kept as its digits so that none is lost. `==` compares how two are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number(String);

/// The most significant digits that printing a double gives.
const DOUBLE_DIGITS: usize = 17;

/// The relative error that a few steps of floating-point arithmetic leave.
const NOISE: f64 = 1e-14;

/// The error allowed in an exact decimal, which a program may have worked out in many steps.
const SHORT_NOISE: f64 = 1e-9;

/// How many digits the decimals among some numbers have. It tells whether they were rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Precision {
    /// The most places after the point.
    places: usize,
    /// The most significant digits.
    digits: usize,
    /// Whether all are halves, quarters, eighths and so on, written without padding. Rounding seldom gives only those.
    are_binary: bool,
}

impl Precision {
    pub fn of<'a>(numbers: impl IntoIterator<Item = &'a Number>) -> Self {
        let mut precision = Self { are_binary: true, ..Self::default() };
        for number in numbers {
            let Some(parts) = Parts::of(number.magnitude()).filter(|it| !it.fraction.is_empty()) else {
                continue;
            };
            let digits = [parts.whole, parts.fraction].concat().trim_start_matches('0').len();
            // A number with an exponent is rounded, however short it is.
            let places = if parts.exponent == 0 { parts.fraction.len() } else { parts.fraction.len().max(2) };
            let is_padded = places > 1 && parts.fraction.ends_with('0');
            precision.places = precision.places.max(places);
            precision.digits = precision.digits.max(digits);
            precision.are_binary &=
                parts.exponent == 0 && !is_padded && places < 10 && (number.to_f64() * 512.0).fract() == 0.0;
        }
        precision
    }

    fn is_exact(self) -> bool {
        self.are_binary || self.places == 1 && self.digits <= 3
    }
}

impl Number {
    /// Reads an integer, a decimal with or without an exponent, `Infinity` or `NaN`. The minus sign may be
    /// `-`, `−` or `¯`. An integer of up to 128 bits may be written as `0xFF`, `0o377` or `0b11`.
    pub fn parse(text: &str) -> Option<Self> {
        let (sign, magnitude) = match text.strip_prefix(['-', '−', '¯']) {
            Some(magnitude) => ("-", magnitude),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        let in_base = |(prefix, radix)| {
            let digits = magnitude.strip_prefix(prefix).filter(|digits: &&str| !digits.starts_with('+'))?;
            u128::from_str_radix(digits, radix).ok()
        };
        if let Some(value) = [("0x", 16), ("0X", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(in_base) {
            return Some(Self(format!("{sign}{value}")));
        }
        let magnitude = match magnitude {
            "Infinity" | "infinity" | "Inf" | "inf" | "∞" => "Infinity",
            "NaN" | "nan" => return Some(Self("NaN".into())),
            _ => Parts::of(magnitude).map(|_| magnitude)?,
        };
        Some(Self([sign, magnitude].concat()))
    }

    /// The number as it was written, but in base ten, with `-` for its minus sign and no plus sign.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it is written without a point or an exponent.
    pub fn is_integer(&self) -> bool {
        self.magnitude().bytes().all(|byte| byte.is_ascii_digit())
    }

    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        self.0.parse().unwrap_or(f64::NAN)
    }

    /// Whether a double tells it from the integers next to it, as it does below 2⁵³.
    pub fn fits_double(&self) -> bool {
        !self.is_integer() || self.to_f64().abs() < 2f64.powi(53)
    }

    /// Whether it is an integer with a leading zero, such as `007`, whose value is not all that it says.
    pub(crate) fn is_padded(&self) -> bool {
        self.is_integer() && self.magnitude().len() > 1 && self.magnitude().starts_with('0')
    }

    fn magnitude(&self) -> &str {
        self.0.trim_start_matches('-')
    }

    fn is_negative(&self) -> bool {
        self.0.starts_with('-')
    }

    /// Whether the two have exactly the same value.
    pub(super) fn equals(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (Parts::of(self.magnitude()), Parts::of(other.magnitude())) else {
            return self == other;
        };
        let value = ours.decimal();
        value == theirs.decimal() && (value.digits.is_empty() || self.is_negative() == other.is_negative())
    }

    /// Whether this decimal is `actual` rounded to its own places, or cut off after two or more. A decimal
    /// of one place is taken to have lost its zeros, if the others are longer.
    pub(super) fn abbreviates(&self, actual: &Self, among: Precision) -> bool {
        let (Some(ours), Some(theirs)) = (Parts::of(self.magnitude()), Parts::of(actual.magnitude())) else {
            return false;
        };
        if ours.fraction.is_empty() {
            return false;
        }
        let value = ours.decimal();
        let last_place = ours.last_place();
        let printed_digits = value.digits.len() + (value.exponent - last_place).max(0) as usize;
        if printed_digits > DOUBLE_DIGITS || !self.to_f64().is_finite() {
            let shortened = [false, true].map(|round| theirs.decimal().shorten(last_place, round));
            return self.is_negative() == actual.is_negative() && shortened.contains(&value);
        }
        let expected = self.to_f64();
        let zeros = match ours.fraction.len() {
            1 => among.places.saturating_sub(1).min(among.digits.saturating_sub(printed_digits)),
            _ => 0,
        };
        let unit = if among.is_exact() { 0.0 } else { 10f64.powf(last_place as f64 - zeros as f64) };
        let excess = (actual.to_f64() - expected) * expected.signum();
        let is_rounded = excess.abs() <= unit / 2.0 + NOISE * expected.abs()
            || (among.is_exact() || zeros > 0) && ours.exponent == 0 && self.is_near(actual, SHORT_NOISE);
        is_rounded || ours.fraction.len() >= 2 && (0.0..unit * 0.999).contains(&excess)
    }

    /// Whether `actual` is within a tolerance, which is absolute or relative, whichever allows more.
    pub(super) fn is_near(&self, actual: &Self, tolerance: f64) -> bool {
        let expected = self.to_f64();
        expected.is_finite() && (actual.to_f64() - expected).abs() <= tolerance * expected.abs().max(1.0)
    }
}

impl From<i128> for Number {
    fn from(value: i128) -> Self {
        Self(value.to_string())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A finite number without a sign, as it is written.
struct Parts<'a> {
    whole: &'a str,
    fraction: &'a str,
    exponent: i32,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let mut digits = whole.bytes().chain(fraction.bytes()).peekable();
        let is_valid = digits.peek().is_some() && digits.all(|byte| byte.is_ascii_digit());
        is_valid.then_some(Self { whole, fraction, exponent: exponent.parse().ok()? })
    }

    /// The power of ten of the last digit written.
    fn last_place(&self) -> i64 {
        i64::from(self.exponent) - self.fraction.len() as i64
    }

    fn decimal(&self) -> Decimal {
        Decimal::new(&[self.whole, self.fraction].concat(), self.last_place())
    }
}

/// `digits` times ten to the `exponent`. The digits have no zero at either end, so a value has one form.
#[derive(PartialEq)]
struct Decimal {
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn new(digits: &str, exponent: i64) -> Self {
        let zeros = digits.len() - digits.trim_end_matches('0').len();
        let digits = digits.trim_matches('0').to_owned();
        Self { exponent: if digits.is_empty() { 0 } else { exponent + zeros as i64 }, digits }
    }

    /// Drops the digits below a power of ten.
    fn shorten(self, place: i64, round: bool) -> Self {
        let Ok(dropped) = usize::try_from(place - self.exponent) else { return self };
        let Some(kept) = self.digits.len().checked_sub(dropped) else { return Self::new("", 0) };
        let (kept, rest) = self.digits.split_at(kept);
        if !round || rest < "5" {
            return Self::new(kept, place);
        }
        let mut digits = kept.trim_end_matches('9').to_owned();
        let nines = kept.len() - digits.len();
        let last = digits.pop().map_or(b'0', |digit| digit as u8);
        digits.push(char::from(last + 1));
        Self::new(&digits, place + nines as i64)
    }
}
