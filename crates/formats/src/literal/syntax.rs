//! Writes a value as a literal of a programming language.

use super::{Literal, Number};

/// A language in which values can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Syntax {
    Python,
    JavaScript,
    Ruby,
    Perl,
}

impl Syntax {
    /// An expression on one line that has this value.
    ///
    /// ```
    /// use niblick_formats::literal::{Syntax, parse};
    ///
    /// let value = parse("[0xFF true {a: null}]").unwrap();
    /// assert_eq!(Syntax::Python.write(&value), r#"[255, True, {"a": None}]"#);
    /// assert_eq!(Syntax::Perl.write(&value), r#"[255, 1, {"a" => undef}]"#);
    /// ```
    pub fn write(self, value: &Literal) -> String {
        self.expression(value, false)
    }

    /// The same, but in JavaScript every integer is a BigInt.
    pub fn write_with_big_integers(self, value: &Literal) -> String {
        self.expression(value, true)
    }

    fn expression(self, value: &Literal, is_big: bool) -> String {
        let write = |value| self.expression(value, is_big);
        let list = |items: &[Literal]| {
            items.iter().map(|item| self.expression(item, is_big)).collect::<Vec<_>>().join(", ")
        };
        match (value, self) {
            (Literal::Null, _) => self.pick(["None", "null", "nil", "undef"]).into(),
            (Literal::Bool(true), _) => self.pick(["True", "true", "true", "1"]).into(),
            (Literal::Bool(false), _) => self.pick(["False", "false", "false", "0"]).into(),
            (Literal::Number(number), _) => self.number(number, is_big),
            (Literal::String(text), _) => self.string(text),
            (Literal::List(items), _) | (Literal::Set(items), Self::Perl) => format!("[{}]", list(items)),
            (Literal::Set(items), Self::Python) if items.is_empty() => "set()".into(),
            (Literal::Set(items), Self::Python) => format!("{{{}}}", list(items)),
            (Literal::Set(items), Self::JavaScript) => format!("new Set([{}])", list(items)),
            (Literal::Set(items), Self::Ruby) => format!("Set[{}]", list(items)),
            (Literal::Dictionary(entries), _) => {
                let key = |key| {
                    if self == Self::JavaScript { self.string(&Literal::unquoted(key)) } else { write(key) }
                };
                let sign = self.pick([": ", ": ", " => ", " => "]);
                let entries: Vec<_> =
                    entries.iter().map(|entry| key(&entry.0) + sign + &write(&entry.1)).collect();
                format!("{{{}}}", entries.join(", "))
            }
        }
    }

    fn pick(self, spellings: [&'static str; 4]) -> &'static str {
        spellings[self as usize]
    }

    fn number(self, number: &Number, is_big: bool) -> String {
        let digits = number.as_str().trim_start_matches('-');
        let sign = &number.as_str()[..number.as_str().len() - digits.len()];
        let digits = match digits {
            "Infinity" => self.pick(["1e999", "Infinity", "Float::INFINITY", "9**9**9"]).into(),
            "NaN" => self.pick(["float('nan')", "NaN", "Float::NAN", "(9**9**9/9**9**9)"]).into(),
            // Ruby has neither `.5` nor `5.`.
            _ if !number.is_integer() && number.to_f64().is_finite() => {
                format!("{:?}", number.to_f64().abs())
            }
            _ => Some(digits.trim_start_matches('0')).filter(|it| !it.is_empty()).unwrap_or("0").into(),
        };
        match self {
            Self::JavaScript if number.is_integer() && (is_big || !number.fits_double()) => {
                format!("{sign}{digits}n")
            }
            Self::Perl if number.is_integer() && digits.len() > 18 => format!("\"{sign}{digits}\""),
            _ => format!("{sign}{digits}"),
        }
    }

    fn string(self, text: &str) -> String {
        let interpolates = self.pick(["", "", "#", "$@"]);
        let mut string = String::from('"');
        for c in text.chars() {
            match c {
                '\n' => string += "\\n",
                _ if c.is_ascii_control() => string += &format!("\\x{:02x}", u32::from(c)),
                _ if matches!(c, '"' | '\\') || interpolates.contains(c) => string.extend(['\\', c]),
                _ => string.push(c),
            }
        }
        string + "\""
    }
}
