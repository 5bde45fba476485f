//! Comparing an output with the right one word by word, as contest judges do. Neither is held in memory.

use std::io::{self, BufRead};

use niblick_base::{Data, clip, trim_lines};

use crate::{Fault, Hint};

/// How words are compared. The default is the default output validator of problem packages.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Words {
    /// Whether `YES` differs from `yes`.
    pub case_sensitive: bool,
    /// Whether the white space between words must be the same too.
    pub space_sensitive: bool,
    /// Whether two integers must be equal, whatever the tolerance.
    pub exact_integers: bool,
    /// How far a number may be from the right one.
    pub absolute_tolerance: Option<f64>,
    /// How far a number may be from the right one, as a share of that.
    pub relative_tolerance: Option<f64>,
}

impl Words {
    /// What is wrong with the output, if anything.
    pub fn compare(&self, expected: &Data, output: &Data) -> io::Result<Option<Fault>> {
        let mut expected = Reader::new(expected.reader()?);
        let mut output = Reader::new(output.reader()?);
        loop {
            expected.advance()?;
            output.advance()?;
            let line = output.line;
            let reason = match (&expected.word[..], &output.word[..]) {
                _ if self.space_sensitive && expected.space != output.space => {
                    format!("the white space before line {line}'s {} is not as expected", place(&output.word))
                }
                ([], []) => return Ok(None),
                (wanted, []) if output.count == 0 => {
                    return Ok(Some(Fault::Unreadable(format!("expected `{}`", show(wanted)))));
                }
                (wanted, []) => format!("the output ends where `{}` should come", show(wanted)),
                ([], extra) => {
                    format!("line {line} goes on with `{}` after the end of the answer", show(extra))
                }
                (wanted, found) if self.accepts(wanted, found) => continue,
                (wanted, found) => {
                    let hint = self.is_nearly(wanted, found).then_some(Hint::NearlyEqual);
                    let remark = match hint {
                        Some(_) => ", which is nearly the same number",
                        None if wanted.eq_ignore_ascii_case(found) => ", which differs only in case",
                        None => "",
                    };
                    let reason =
                        format!("line {line} has `{}` in place of `{}`{remark}", show(found), show(wanted));
                    return Ok(Some(Fault::Wrong { meaning: String::new(), reason, hint }));
                }
            };
            return Ok(Some(wrong(reason)));
        }
    }

    /// The same, but the lines may come in any order, or the words if the right output has one line.
    pub fn compare_unordered(&self, expected: &Data, output: &Data) -> io::Result<Option<Fault>> {
        let [expected, output] = [expected.text()?, output.text()?];
        let by_lines = expected.trim().contains(['\n', '\r']);
        let [expected, output] = [&expected, &output].map(|text| self.sorted(text, by_lines));
        let is_same = |wanted: &[&str], found: &[&str]| {
            wanted.len() == found.len()
                && wanted.iter().zip(found).all(|(a, b)| self.accepts(a.as_bytes(), b.as_bytes()))
        };
        let same = expected.iter().zip(&output).take_while(|(wanted, found)| is_same(wanted, found)).count();
        let show = |item: &[&str]| clip(&item.join(" "), 60);
        Ok(match (expected.get(same), output.get(same)) {
            (None, None) => None,
            (Some(wanted), None) if same == 0 => {
                Some(Fault::Unreadable(format!("expected `{}`", show(wanted))))
            }
            (Some(wanted), found) if found.is_none_or(|found| self.order(wanted, found).is_lt()) => {
                Some(wrong(format!("the output has too few of `{}`", show(wanted))))
            }
            (_, found) => found.map(|found| wrong(format!("the output has too many of `{}`", show(found)))),
        })
    }

    /// What the problem may allow that would make a wrong output right.
    pub(super) fn hint(&self, expected: &str, output: &str) -> Option<Hint> {
        let texts = [expected, output].map(Data::from);
        let any_case = Self { case_sensitive: false, ..*self };
        let is_right = |fault: io::Result<Option<Fault>>| matches!(fault, Ok(None));
        if is_right(self.compare(&texts[0], &texts[1])) {
            // The texts were cut short before their difference.
            None
        } else if is_right(any_case.compare(&texts[0], &texts[1])) {
            Some(Hint::OtherCase)
        } else if is_right(self.compare_unordered(&texts[0], &texts[1])) {
            Some(Hint::OtherOrder)
        } else if is_right(any_case.compare_unordered(&texts[0], &texts[1])) {
            Some(Hint::OtherCase)
        } else {
            is_other_witness(expected, output).then_some(Hint::OtherAnswer)
        }
    }

    fn sorted<'a>(&self, text: &'a str, by_lines: bool) -> Vec<Vec<&'a str>> {
        let items =
            text.split(|c: char| if by_lines { c == '\n' || c == '\r' } else { c.is_ascii_whitespace() });
        let mut items: Vec<Vec<_>> = items.map(|item| item.split_ascii_whitespace().collect()).collect();
        items.retain(|words| !words.is_empty());
        items.sort_by(|a, b| self.order(a, b));
        items
    }

    /// Numbers go by their values, so that those within a tolerance meet.
    fn order(&self, first: &[&str], second: &[&str]) -> std::cmp::Ordering {
        let value = |word: &str| number(word.as_bytes()).unwrap_or(f64::INFINITY);
        let fold = |byte: u8| if self.case_sensitive { byte } else { byte.to_ascii_lowercase() };
        let order = |(a, b): (&&str, &&str)| {
            value(a).total_cmp(&value(b)).then_with(|| a.bytes().map(fold).cmp(b.bytes().map(fold)))
        };
        let difference = first.iter().zip(second).map(order).find(|order| order.is_ne());
        difference.unwrap_or(first.len().cmp(&second.len()))
    }

    fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    fn accepts(&self, wanted: &[u8], found: &[u8]) -> bool {
        if wanted == found {
            return true;
        }
        if self.exact_integers
            && self.has_tolerance()
            && let Some((wanted, found)) = integer(wanted).zip(integer(found))
        {
            return wanted == found;
        }
        let Some(wanted) = number(wanted).filter(|_| self.has_tolerance()) else {
            return !self.case_sensitive && wanted.eq_ignore_ascii_case(found);
        };
        let tolerances = [self.absolute_tolerance, self.relative_tolerance.map(|share| share * wanted.abs())];
        number(found)
            .is_some_and(|found| tolerances.into_iter().flatten().any(|most| (found - wanted).abs() <= most))
    }

    /// Whether two decimals are so close that the problem may well allow the difference.
    fn is_nearly(&self, wanted: &[u8], found: &[u8]) -> bool {
        let is_close = |(wanted, found): (f64, f64)| (found - wanted).abs() <= 1e-4 * wanted.abs().max(1.0);
        (wanted.contains(&b'.') || found.contains(&b'.'))
            && !self.has_tolerance()
            && number(wanted).zip(number(found)).is_some_and(is_close)
    }
}

/// What is wrong with an output whose lines must be exactly the right ones, but for trailing spaces.
pub(super) fn compare_lines(expected: &Data, output: &Data) -> io::Result<Option<Fault>> {
    let [expected, output] = [expected.text()?, output.text()?].map(|text| trim_lines(&text));
    let same = expected.lines().zip(output.lines()).take_while(|(wanted, found)| wanted == found).count();
    let [wanted, found] = [&expected, &output].map(|text| text.lines().nth(same).map(|line| clip(line, 60)));
    let line = same + 1;
    Ok(match (wanted, found) {
        (None, None) => None,
        (Some(wanted), None) if same == 0 => Some(Fault::Unreadable(format!("expected `{wanted}`"))),
        (Some(wanted), None) => Some(wrong(format!("the output ends where `{wanted}` should come"))),
        (None, Some(_)) => Some(wrong(format!("line {line} comes after the end of the answer"))),
        (Some(wanted), Some(found)) => {
            Some(wrong(format!("line {line} is `{found}` in place of `{wanted}`")))
        }
    })
}

fn wrong(reason: String) -> Fault {
    Fault::wrong("", reason)
}

/// The value of a finite number in decimal.
fn number(word: &[u8]) -> Option<f64> {
    super::decision::number(str::from_utf8(word).ok()?)
}

/// Whether an integer is negative, and its digits without leading zeros.
fn integer(word: &[u8]) -> Option<(bool, &[u8])> {
    let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
    let significant = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
        .then(|| (word[0] == b'-' && !significant.is_empty(), significant))
}

/// Whether two outputs agree on every line of one word, such as `YES` or a count, and differ only in the lists after
/// those. A problem that asks for "any such list" has answers like that.
fn is_other_witness(expected: &str, output: &str) -> bool {
    let [expected, output] = [expected, output]
        .map(|text| Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_ascii_whitespace()))));
    let is_alike = |(wanted, found): (&Vec<&str>, &Vec<&str>)| {
        wanted == found || wanted.len() > 1 && wanted.len() == found.len()
    };
    expected.len() == output.len()
        && expected.first().is_some_and(|first| first.len() == 1)
        && expected.iter().zip(&output).all(is_alike)
}

fn show(word: &[u8]) -> String {
    clip(&String::from_utf8_lossy(&word[..word.len().min(250)]), 60)
}

fn place(word: &[u8]) -> String {
    if word.is_empty() { "end".into() } else { format!("`{}`", show(word)) }
}

/// Words, each with the white space before it. After the last the word is empty.
struct Reader<R> {
    source: R,
    space: Vec<u8>,
    word: Vec<u8>,
    /// The word's line, from 1.
    line: usize,
    /// How many words there have been.
    count: usize,
}

impl<R: BufRead> Reader<R> {
    fn new(source: R) -> Self {
        Self { source, space: Vec::new(), word: Vec::new(), line: 1, count: 0 }
    }

    fn advance(&mut self) -> io::Result<()> {
        let is_space = |byte: u8| matches!(byte, b' ' | b'\t'..=b'\r');
        read_while(&mut self.source, &mut self.space, is_space)?;
        read_while(&mut self.source, &mut self.word, |byte| !is_space(byte))?;
        self.line += self.space.iter().filter(|&&byte| byte == b'\n').count();
        self.count += usize::from(!self.word.is_empty());
        Ok(())
    }
}

fn read_while(source: &mut impl BufRead, bytes: &mut Vec<u8>, wanted: impl Fn(u8) -> bool) -> io::Result<()> {
    bytes.clear();
    loop {
        let buffer = source.fill_buf()?;
        let length = buffer.iter().take_while(|&&byte| wanted(byte)).count();
        let goes_on = length == buffer.len() && length > 0;
        bytes.extend(&buffer[..length]);
        source.consume(length);
        if !goes_on {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reason(fault: io::Result<Option<Fault>>) -> String {
        match fault.unwrap() {
            None => "right".into(),
            Some(fault) => fault.into_reason(),
        }
    }

    #[test]
    fn the_first_difference_is_named() {
        let words = Words { case_sensitive: true, ..Words::default() };
        for (expected, output, said) in [
            ("1 2\n3\n", "\x0b1\r\n2 3", "right"),
            ("1\n2 3\n", "1\n2 4\n", "line 2 has `4` in place of `3`"),
            ("1 2", "1", "the output ends where `2` should come"),
            ("1", "1\n\nx", "line 3 goes on with `x` after the end of the answer"),
            ("YES", "yes", "line 1 has `yes` in place of `YES`, which differs only in case"),
            ("0.5", "0.500000", "line 1 has `0.500000` in place of `0.5`, which is nearly the same number"),
            ("100000", "100001", "line 1 has `100001` in place of `100000`"),
            ("1", " ", "expected `1`"),
        ] {
            assert_eq!(reason(words.compare(&expected.into(), &output.into())), said);
        }
    }

    #[test]
    fn a_number_may_be_within_either_tolerance() {
        let words =
            Words { absolute_tolerance: Some(0.01), relative_tolerance: Some(0.001), ..Words::default() };
        for (expected, output, right) in [
            ("0.0314 Yes", "3.2e-2 YES", true),
            ("1000", "+1000.9", true),
            ("1000", "1001.1", false),
            ("1", "nan", false),
            ("1", "0x1", false),
            ("inf", "INF", true),
        ] {
            assert_eq!(words.compare(&expected.into(), &output.into()).unwrap().is_none(), right, "{output}");
        }
    }

    #[test]
    fn two_integers_must_be_equal_if_that_is_asked_for() {
        let loose = Words { relative_tolerance: Some(1e-6), ..Words::default() };
        for (expected, output, rights) in [
            ("100000000", "100000007", [true, false]),
            ("12345678901234567890", "12345678901234567891", [true, false]),
            ("100000000", "100000007.0", [true, true]),
            ("0 7", "-0 +07", [true, true]),
        ] {
            let is_right = |words: Words| words.compare(&expected.into(), &output.into()).unwrap().is_none();
            assert_eq!([loose, Words { exact_integers: true, ..loose }].map(is_right), rights, "{output}");
        }
    }

    #[test]
    fn a_hint_names_what_would_make_the_output_right() {
        for (expected, output, hint) in [
            ("YES\nNO", "Yes\nNo", Some(Hint::OtherCase)),
            ("YES\nNO", "Yes\nYes", None),
            ("1 2 3", "3 1 2", Some(Hint::OtherOrder)),
            ("YES\n1 4", "YES\n2 3", Some(Hint::OtherAnswer)),
            ("2\n1 4", "3\n1 4", None),
            ("1\n2", "1\n3", None),
        ] {
            assert_eq!(
                Words { case_sensitive: true, ..Words::default() }.hint(expected, output),
                hint,
                "{output}"
            );
        }
    }

    #[test]
    fn lines_or_the_words_of_one_line_may_come_in_any_order() {
        for (expected, output, said) in [
            ("1 2\n3 4\n", "3  4\r\n1 2", "right"),
            ("1 2\n3 4\n", "2 1\n3 4", "the output has too few of `1 2`"),
            ("10 9 9", "9\n10\n9", "right"),
            ("10 9", "9 9 10", "the output has too many of `9`"),
        ] {
            assert_eq!(reason(Words::default().compare_unordered(&expected.into(), &output.into())), said);
        }
    }

    #[test]
    fn exact_lines_forgive_only_their_ends() {
        assert_eq!(reason(compare_lines(&"a b\nc\n".into(), &"a b \r\nc\n\n".into())), "right");
        assert_eq!(
            reason(compare_lines(&"a b".into(), &"a  b".into())),
            "line 1 is `a  b` in place of `a b`"
        );
    }
}
