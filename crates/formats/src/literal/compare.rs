use std::cmp::Ordering;

use super::number::{Number, Precision};
use super::parse::{Item, groups, parse_all, parse_with_words};
use super::value::Literal;

/// The error allowed in a whole number that stands among decimals, and so was worked out as they were.
const WHOLE_TOLERANCE: f64 = 1e-9;

/// When an output counts as the expected one: if the texts are equal, or the values that they spell.
///
/// ```
/// let comparison = niblick_formats::literal::Comparison::default();
/// assert!(comparison.accepts("[1, 0.33]", "1\n0.3333\n"));
/// assert!(!comparison.accepts("[1, 0.33]", "(0.33, 1)"));
/// assert!(comparison.unordered(true).accepts("[1, 0.33]", "(0.33, 1)"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    exact: bool,
    tolerance: Option<f64>,
    unordered: bool,
    /// Other tests expect decimals.
    among_decimals: bool,
    /// How many digits those have. Without it each decimal is taken alone.
    precision: Option<Precision>,
    /// Tests write their outputs in braces, so a set may come back in any order.
    among_sets: bool,
    /// Other tests expect lists without brackets, so a lone value is a list of one.
    among_lists: bool,
    /// Every test expects a boolean, which many languages can only give as 1 or 0.
    among_booleans: bool,
}

impl Comparison {
    /// Compares only the texts. Line ends, trailing spaces and trailing blank lines still do not matter.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Allows each number this absolute or relative error, however many places the test prints.
    pub fn tolerance(self, tolerance: Option<f64>) -> Self {
        Self { tolerance, ..self }
    }

    /// Lets the items of the outermost list, or the lines or words of a text, come in any order.
    pub fn unordered(self, unordered: bool) -> Self {
        Self { unordered, ..self }
    }

    /// Takes into account what all the expected outputs of a problem have in common.
    pub fn among<'a>(self, outputs: impl IntoIterator<Item = &'a str>) -> Self {
        let values: Vec<_> = outputs.into_iter().map(|text| (text, expected_value(text))).collect();
        let numbers: Vec<_> = values.iter().flat_map(|(_, value)| value).flat_map(Literal::numbers).collect();
        let is_brackets = |text: &str| text.chars().all(|c| "()[]{}<>".contains(c));
        // Where brackets are the subject, `()` is not `[]`.
        let among_brackets = values.iter().all(|(text, _)| is_brackets(text))
            && values.iter().any(|(_, value)| value.is_none());
        Self {
            exact: self.exact || among_brackets,
            among_decimals: numbers.iter().any(|number| !number.is_integer()),
            precision: Some(Precision::of(numbers)),
            among_sets: values.iter().any(|(text, _)| text.contains('{')),
            among_lists: values
                .iter()
                .any(|(text, value)| is_bare(text) && matches!(value, Some(Literal::List(_)))),
            among_booleans: values.iter().all(|(_, value)| matches!(value, Some(Literal::Bool(_)))),
            ..self
        }
    }

    /// Whether what a program printed is the expected output.
    pub fn accepts(&self, expected: &str, printed: &str) -> bool {
        if self.same_text(expected, printed) {
            return true;
        }
        let Some(expected) = expected_value(expected) else {
            return self.tolerance.is_some() && !self.exact && self.same_words(expected, printed);
        };
        match &expected {
            Literal::String(text) if self.same_text(text, printed) => true,
            _ if self.exact => false,
            _ => readings(printed).into_iter().any(|(value, bare)| self.same_whole(&expected, value, bare)),
        }
    }

    /// Whether what a function returned is the expected output. A text may come as its lines, words or
    /// characters.
    pub fn accepts_value(&self, expected: &str, returned: &Literal) -> bool {
        if self.exact && expected_value(expected).as_ref() == Some(returned) {
            return true;
        }
        if let Literal::Set(_) | Literal::Dictionary(_) = returned
            && !self.exact
            && expected_value(expected).is_some_and(|value| self.same(&value, returned, false))
        {
            return true;
        }
        let (Literal::List(items) | Literal::Set(items)) = returned else {
            return match (expected_value(expected), returned) {
                // Quotes show a string's trailing spaces, so here they count.
                (Some(Literal::String(text)), Literal::String(string)) if !self.unordered => {
                    text == *string || Some(&*text) == string.strip_suffix('\n') || expected == string
                }
                (Some(Literal::List(_)), Literal::Number(_) | Literal::Bool(_) | Literal::Null) => false,
                _ => self.accepts(expected, &returned.unquoted()),
            };
        };
        let returned = &Literal::List(items.clone());
        let spells = |text: &str| spellings(items).iter().any(|spelling| self.same_text(text, spelling));
        if self.exact {
            return self.same_text(expected, &returned.to_string()) || is_bare(expected) && spells(expected);
        }
        match expected_value(expected) {
            Some(Literal::String(text)) => spells(&text),
            Some(value @ (Literal::List(_) | Literal::Set(_)))
                if self.same_whole(&value, returned.clone(), false) =>
            {
                true
            }
            Some(value) if self.among_lists && is_bare(expected) => {
                self.same_whole(&Literal::List(vec![value]), returned.clone(), false) || spells(expected)
            }
            Some(_) => false,
            None => {
                let words = parse_with_words(expected).map(|words| whole(expected, &words));
                spells(expected) || words.is_ok_and(|words| self.same_whole(&words, returned.clone(), true))
            }
        }
    }

    fn same_text(&self, expected: &str, actual: &str) -> bool {
        let expected = lines(expected);
        let actual = lines(actual);
        if !self.unordered {
            return expected == actual;
        }
        match (&expected[..], &actual[..]) {
            ([expected], [actual]) => sorted(words(expected)) == sorted(words(actual)),
            _ => sorted(expected) == sorted(actual),
        }
    }

    /// Text with numbers in it, such as `area: 3.14`.
    fn same_words(&self, expected: &str, actual: &str) -> bool {
        let value = |word: &str| Number::parse(word).map_or(Literal::String(word.into()), Literal::Number);
        let list = |text: &str| Literal::List(text.split_whitespace().map(value).collect());
        self.same_whole(&list(expected), list(actual), false)
    }

    fn same_whole(&self, expected: &Literal, actual: Literal, bare: bool) -> bool {
        match (expected, actual) {
            (Literal::List(expected), Literal::List(actual)) if self.unordered => {
                self.same_unordered(expected, &actual, bare)
            }
            (Literal::Bool(expected), Literal::Number(actual)) if self.among_booleans => {
                actual.as_str() == if *expected { "1" } else { "0" }
            }
            (Literal::List(_) | Literal::Set(_) | Literal::Dictionary(_), actual) => {
                self.same(expected, &actual, bare)
            }
            (_, Literal::List(actual)) => {
                self.among_lists && matches!(&actual[..], [only] if self.same(expected, only, bare))
            }
            (_, actual) => self.same(expected, &actual, bare),
        }
    }

    /// If one side is `bare`, its strings had no quotes, so that `1` may be the string `"1"`.
    fn same(&self, expected: &Literal, actual: &Literal, bare: bool) -> bool {
        match (expected, actual) {
            (Literal::Set(expected), Literal::List(actual) | Literal::Set(actual)) => {
                self.same_unordered(expected, actual, bare)
            }
            (Literal::List(expected), Literal::Set(actual)) if self.among_sets => {
                self.same_unordered(expected, actual, bare)
            }
            (Literal::List(expected), Literal::List(actual) | Literal::Set(actual)) => {
                expected.len() == actual.len()
                    && expected.iter().zip(actual).all(|(expected, actual)| self.same(expected, actual, bare))
            }
            (Literal::Dictionary(expected), Literal::Dictionary(actual)) => {
                self.same_unordered(&pairs(expected), &pairs(actual), bare)
            }
            // `{}` is read as a list.
            (Literal::List(items), Literal::Dictionary(entries)) => items.is_empty() && entries.is_empty(),
            (Literal::List(_), _) | (_, Literal::List(_)) => false,
            (Literal::Number(expected), Literal::Number(actual)) => self.same_number(expected, actual),
            (Literal::Number(expected), Literal::String(actual)) if expected.is_padded() => {
                expected.as_str() == actual
            }
            _ => expected == actual || bare && expected.unquoted() == actual.unquoted(),
        }
    }

    fn same_unordered(&self, expected: &[Literal], actual: &[Literal], bare: bool) -> bool {
        let [expected, actual] = [expected, actual].map(|items| {
            let mut items: Vec<_> = items.iter().collect();
            items.sort_by(|left, right| order(left, right));
            items
        });
        expected.len() == actual.len()
            && expected.into_iter().zip(actual).all(|(expected, actual)| self.same(expected, actual, bare))
    }

    fn same_number(&self, expected: &Number, actual: &Number) -> bool {
        if expected.is_padded() || actual.is_padded() {
            return expected == actual;
        }
        expected.equals(actual)
            || match self.tolerance {
                Some(tolerance) => expected.is_near(actual, tolerance),
                None if expected.is_integer() => {
                    let is_small = expected.to_f64().abs() * WHOLE_TOLERANCE < 0.01;
                    self.among_decimals && is_small && expected.is_near(actual, WHOLE_TOLERANCE)
                }
                None => expected.abbreviates(actual, self.precision.unwrap_or(Precision::of([expected]))),
            }
    }
}

/// The value of an expected output, unless it is bare text. Words in brackets are strings.
pub(crate) fn expected_value(text: &str) -> Option<Literal> {
    let is_collection = |item: &Item| match item.value {
        Literal::List(_) => text.contains(','),
        ref value => matches!(value, Literal::Dictionary(_)),
    };
    let items = parse_all(text)
        .ok()
        .or_else(|| parse_with_words(text).ok().filter(|items| items.iter().all(is_collection)))?;
    Some(whole(text, &items))
}

/// A dictionary's entries as lists. Keys count as text, which is all that JavaScript has.
fn pairs(entries: &[(Literal, Literal)]) -> Vec<Literal> {
    let pair = |(key, value): &(Literal, Literal)| {
        Literal::List(vec![Literal::String(key.unquoted().into()), value.clone()])
    };
    entries.iter().map(pair).collect()
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

fn words(line: &str) -> Vec<&str> {
    line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect()
}

fn sorted(mut parts: Vec<&str>) -> Vec<&str> {
    parts.sort_unstable();
    parts
}

fn is_bare(text: &str) -> bool {
    !text.trim_start().starts_with(['[', '(', '{', '⟨'])
}

fn list(items: &[Item]) -> Literal {
    Literal::List(items.iter().map(|item| item.value.clone()).collect())
}

/// A list with one list for each group. A group that is one list needs no further brackets.
fn rows(groups: &[&[Item]]) -> Literal {
    let row = |items: &&[Item]| match items {
        [Item { value: value @ Literal::List(_), .. }] => value.clone(),
        _ => list(items),
    };
    Literal::List(groups.iter().map(row).collect())
}

/// The one value that all the items of a text make.
fn whole(text: &str, items: &[Item]) -> Literal {
    let groups = groups(text, items);
    match items {
        [only] => only.value.clone(),
        _ if groups.len() == 1 || groups.len() == items.len() => list(items),
        _ => rows(&groups),
    }
}

/// The values that a printed text may stand for, each with whether its strings had no quotes.
fn readings(printed: &str) -> Vec<(Literal, bool)> {
    let line_strings = lines(printed).into_iter().map(|line| Literal::String(line.into()));
    let mut readings = vec![(Literal::List(line_strings.collect()), false)];
    if let Ok(mut items) = parse_with_words(printed) {
        if !printed.contains(['"', '\'']) {
            items.iter_mut().for_each(|item| respell(&mut item.value));
        }
        let bare = is_bare(printed) && !printed.contains(['"', '\'']);
        let groups = groups(printed, &items);
        readings.extend([(whole(printed, &items), bare), (rows(&groups), bare)]);
        if items.len() == 1 {
            readings.push((list(&items), bare));
        }
    }
    readings
}

/// Reads numbers as JavaScript (`5n`) and J (`_5`) print them.
fn respell(value: &mut Literal) {
    match value {
        Literal::List(items) => items.iter_mut().for_each(respell),
        Literal::String(word) if word.starts_with('_') || word.ends_with('n') => {
            if let Some(number) = Number::parse(&word.trim_end_matches('n').replace('_', "-")) {
                *value = Literal::Number(number);
            }
        }
        _ => {}
    }
}

/// The texts that a list may spell: its items as lines, as words, or as characters.
fn spellings(items: &[Literal]) -> Vec<String> {
    let characters = |items: &[Literal]| -> Option<String> {
        let is_character = |item: &Literal| matches!(item, Literal::String(c) if c.chars().count() == 1);
        items.iter().all(is_character).then(|| items.iter().map(Literal::unquoted).collect())
    };
    let part = |item: &Literal| match item {
        Literal::List(row) => characters(row),
        _ => Some(item.unquoted().into_owned()),
    };
    let Some(parts) = items.iter().map(part).collect::<Option<Vec<_>>>() else { return Vec::new() };
    [parts.join("\n"), parts.join(" ")].into_iter().chain(characters(items)).collect()
}

/// An order in which values that are nearly equal are neighbours.
fn order(left: &Literal, right: &Literal) -> Ordering {
    let key = |value: &Literal| {
        let text = value.unquoted().into_owned();
        (Number::parse(&text).map_or(f64::INFINITY, |number| number.to_f64() + 0.0), text)
    };
    let in_order = |items: &[Literal]| {
        let mut items = items.to_vec();
        items.sort_by(order);
        Literal::List(items)
    };
    match (left, right) {
        (Literal::Set(items), _) => order(&in_order(items), right),
        (_, Literal::Set(items)) => order(left, &in_order(items)),
        (Literal::List(left), Literal::List(right)) => {
            let mut orders = left.iter().zip(right).map(|(left, right)| order(left, right));
            orders.find(|order| order.is_ne()).unwrap_or(left.len().cmp(&right.len()))
        }
        (Literal::List(_), _) => Ordering::Greater,
        (_, Literal::List(_)) => Ordering::Less,
        _ => {
            let (left, left_text) = key(left);
            let (right, right_text) = key(right);
            // Texts settle the order only where a double cannot, since `1` and `1.0` must tie.
            let is_exact = left.abs() < 2f64.powi(53);
            left.total_cmp(&right)
                .then_with(|| if is_exact { Ordering::Equal } else { left_text.cmp(&right_text) })
        }
    }
}
