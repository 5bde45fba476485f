//! What passes between the referee and a driver, within the framing of `niblick_run::Server`.
//!
//! A driver gets the source's name, and `guess` if it should refuse a source that does more than define things. A
//! request is a line of tokens for a stack: `i` and `f` push an integer and a float, `s` a string in hexadecimal,
//! `b` a boolean, `n` null, `l` makes a list of the top so many, `e` a set of them, and `d` a dictionary of so
//! many keys and values in turn. So no test is ever evaluated. It leaves
//! the fields of [`Request`] on the stack. An empty line calls nothing, and asks for the function's name, and how
//! many functions the source has.
//!
//! A reply is what the function printed, and then [`VALUE`], 1 or 0 for its truth, and its value as a literal,
//! if it has one. [`START`] disowns all that came before it. [`UNFIT`] and a reason say that the arguments do not fit
//! the function's types. [`THROWN`], a line of the source or 0, a space and a message say that it threw an exception.

use std::fmt::Write;

use niblick_base::Reply;
use niblick_formats::literal::{self, Literal};

const START: &[u8] = b"\0niblick:start";
const VALUE: &[u8] = b"\0niblick:value";
const THROWN: &[u8] = b"\0niblick:thrown";
const UNFIT: &[u8] = b"\0niblick:unfit";

/// The status of a reply if the source runs, but states no function.
pub(super) const NO_FUNCTION: i32 = 3;

#[derive(Default)]
pub(crate) struct Request {
    pub arguments: Vec<Literal>,
    /// The pieces of a lone argument, for a function that wants them apart.
    pub parts: Vec<Literal>,
    /// Whether other calls have more parts or fewer.
    pub varies: bool,
    /// Whether only the truth of the value counts, so that Perl should ask for a scalar.
    pub decides: bool,
    /// Whether to reply, in place of the value, with whether that is an iterator and the arguments of each call.
    pub traces: bool,
    /// The index of the argument to reply with after the call, in place of the value.
    pub in_place: Option<usize>,
    /// How many items to take from an endless value.
    pub take: Option<usize>,
}

impl Request {
    pub fn encode(self) -> Vec<u8> {
        let flags = [self.varies, self.decides, self.traces].map(Literal::Bool);
        let mut line = String::new();
        for value in [Literal::List(self.arguments), Literal::List(self.parts)].iter().chain(&flags) {
            push(&mut line, value);
        }
        for number in [self.in_place, self.take] {
            line += &number.map_or("n ".into(), |number| format!("i{number} "));
        }
        line.pop();
        (line + "\n").into_bytes()
    }
}

fn push(line: &mut String, value: &Literal) {
    let _ = match value {
        Literal::Number(number) => write!(line, "{}{number}", if number.is_integer() { 'i' } else { 'f' }),
        Literal::Bool(value) => write!(line, "b{}", u8::from(*value)),
        Literal::String(text) => {
            line.push('s');
            text.bytes().try_for_each(|byte| write!(line, "{byte:02x}"))
        }
        Literal::List(items) | Literal::Set(items) => {
            items.iter().for_each(|item| push(line, item));
            write!(line, "{}{}", if matches!(value, Literal::Set(_)) { 'e' } else { 'l' }, items.len())
        }
        Literal::Dictionary(entries) => {
            entries.iter().flat_map(|(key, value)| [key, value]).for_each(|item| push(line, item));
            write!(line, "d{}", 2 * entries.len())
        }
        _ => write!(line, "n"),
    };
    line.push(' ');
}

/// A reply, and whether anything was printed before the call, as the source was loaded.
pub(super) fn decode(bytes: &[u8]) -> (Reply, bool) {
    let (before, bytes) = split_last(bytes, START).unwrap_or((&[], bytes));
    let (bytes, exception) = split_last(bytes, THROWN).map_or((bytes, None), |(bytes, it)| (bytes, Some(it)));
    let (printed, value) = split_last(bytes, VALUE).unwrap_or((bytes, &[]));
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let reply = Reply {
        printed: text(printed),
        value: value.get(1..).map(text),
        is_truthy: value.starts_with(b"1"),
        exception: exception.map(text),
    };
    (reply, !before.is_empty())
}

/// Why the function could not be called, if a reply says so.
pub(super) fn refusal(bytes: &[u8]) -> Option<String> {
    split_last(bytes, UNFIT).map(|(_, reason)| String::from_utf8_lossy(reason).into())
}

/// What a function returned. A value that is no literal counts as its text.
pub(crate) fn value(reply: &Reply) -> Option<Literal> {
    reply.value.as_ref().map(|text| literal::parse(text).unwrap_or_else(|_| Literal::String(text.clone())))
}

fn split_last<'a>(bytes: &'a [u8], mark: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = bytes.windows(mark.len()).rposition(|window| window[0] == 0 && window == mark)?;
    Some((&bytes[..at], &bytes[at + mark.len()..]))
}
