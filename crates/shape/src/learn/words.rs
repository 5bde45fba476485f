//! Finds what a column of words is: keywords, words of an alphabet, or codes with several parts.

use std::collections::BTreeSet;

use super::column::{Cell, Learner, integers};
use super::evidence::{Property, Stance};
use crate::expr::Range;
use crate::mutate::split;
use crate::rule::{Item, Word};

/// The most words that are kept as a choice, and as favourites.
const MOST_KEYWORDS: usize = 8;
const MOST_FAVOURITES: usize = 12;

/// The different texts, the plainest first.
pub(super) fn different<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let ordered: BTreeSet<(usize, &str)> = texts.map(|text| (text.len(), text)).collect();
    ordered.into_iter().map(|(_, text)| text.into()).collect()
}

/// A time of day or a square of a chessboard, if all the words are one.
pub(crate) fn familiar_code(texts: &[impl AsRef<str>]) -> Option<Item> {
    let letter = |first: char, last: char| {
        Item::Word(Word {
            length: Range::between(1, 1),
            alphabet: (first..=last).collect(),
            favourites: Vec::new(),
            quoted: false,
        })
    };
    let all = |is_it: fn(&[u8]) -> bool| {
        !texts.is_empty() && texts.iter().all(|text| is_it(text.as_ref().as_bytes()))
    };
    if all(|text| matches!(text, [b'0'..=b'2', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']) && text < b"24")
    {
        let hours = Item::Choice((0..24).map(|hour| format!("{hour:02}")).collect());
        Some(Item::Join(vec![hours, Item::Choice(vec![":".into()]), letter('0', '5'), letter('0', '9')]))
    } else {
        all(|text| matches!(text, [b'a'..=b'h', b'1'..=b'8']))
            .then(|| Item::Join(vec![letter('a', 'h'), letter('1', '8')]))
    }
}

fn class(letter: char) -> (bool, bool) {
    (letter.is_alphanumeric(), letter.is_ascii_digit())
}

impl Learner<'_> {
    pub fn word(&mut self, cells: &[Cell]) -> Item {
        let texts: Vec<&str> = cells.iter().map(|cell| cell.text).collect();
        let options = different(texts.iter().copied());
        let is_short = options.iter().all(|option| (1..=12).contains(&option.len()));
        // Words of their own seldom come twice, and a program spells out the keywords that it knows.
        let is_quoted = |option: &String| self.words.contains(option);
        let is_word = |option: &String| option.len() >= 3 && option.chars().all(char::is_alphabetic);
        let are_keywords = options.iter().all(is_word)
            && (texts.len() > options.len()
                || 2 * options.iter().filter(|it| is_quoted(it)).count() >= options.len());
        let recur = are_keywords
            || texts.len() >= 2 * options.len()
            || options.iter().all(|option| option.len() == 1);
        let may_be_commands = self.stance != Stance::Likely
            && (self.depth > 0 || options.len() > 1 && options.iter().all(is_word));
        let code = familiar_code(&texts).or_else(|| self.positions(&texts)).or_else(|| self.code(cells));
        if let Some(code) = code.filter(|_| options.len() > 1) {
            code
        } else if is_short && options.len() <= MOST_KEYWORDS && (recur && texts.len() > 1 || may_be_commands)
        {
            Item::Choice(options)
        } else {
            Item::Word(self.letters(&texts, None))
        }
    }

    /// Words such as `2S`, `KH` and `F#3`, whose first and last letters are of two classes, with perhaps a third between.
    fn positions(&self, texts: &[&str]) -> Option<Item> {
        let words = Vec::from_iter(texts.iter().map(|text| Vec::from_iter(text.chars())));
        let mut classes = [BTreeSet::new(), BTreeSet::new(), BTreeSet::new()];
        for word in &words {
            let ([first, last] | [first, _, last]) = word[..] else { return None };
            classes[0].insert(first);
            classes[1].extend(word.get(1).filter(|_| word.len() == 3));
            classes[2].insert(last);
        }
        let letters = BTreeSet::from_iter(classes.iter().flatten()).len();
        let are_apart = letters == classes.iter().map(BTreeSet::len).sum::<usize>();
        let is_number = classes[1].iter().any(char::is_ascii_digit);
        (are_apart && !is_number && self.stance.believes(Property::Classes { words: words.len(), letters }))
            .then_some(())?;
        let fewest = i64::from(words.iter().all(|word| word.len() == 3));
        let part = |(alphabet, fewest): (BTreeSet<char>, i64)| {
            let word = Word {
                length: Range::between(fewest, 1),
                alphabet: Vec::from_iter(alphabet),
                favourites: Vec::new(),
                quoted: false,
            };
            (!word.alphabet.is_empty()).then_some(Item::Word(word))
        };
        Some(Item::Join(classes.into_iter().zip([1, fewest, 1]).filter_map(part).collect()))
    }

    /// Words such as `12:30`, `e4` and `+cheese`, which all have the same kinds of parts.
    fn code(&mut self, cells: &[Cell]) -> Option<Item> {
        let words: Vec<Vec<&str>> = cells
            .iter()
            .map(|cell| (cell.text.len() <= 40).then(|| split(cell.text).collect()))
            .collect::<Option<_>>()?;
        let classes =
            |parts: &[&str]| parts.iter().filter_map(|part| part.chars().next().map(class)).collect();
        let pattern: Vec<(bool, bool)> = classes(words.first()?);
        let is_code =
            (2..=8).contains(&pattern.len()) && pattern.iter().any(|(is_alphanumeric, _)| *is_alphanumeric);
        if !is_code || words.iter().any(|parts| classes(parts) != pattern) {
            return None;
        }
        let part = |at: usize| {
            let cells: Vec<Cell> =
                cells.iter().zip(&words).map(|(cell, parts)| Cell { text: parts[at], ..*cell }).collect();
            let texts: Vec<&str> = cells.iter().map(|cell| cell.text).collect();
            match (pattern[at], integers(&cells)) {
                // Two digits everywhere may be a fixed width, which a smaller number would break.
                (_, Some(_)) if texts.iter().any(|text| text.len() != 2) => self.item(&cells),
                ((true, false), _) => Item::Word(self.letters(&texts, None)),
                _ => Item::Choice(different(texts.into_iter())),
            }
        };
        Some(Item::Join((0..pattern.len()).map(part).collect()))
    }

    /// A word of the letters seen. Without a `length`, it has one like those seen.
    pub fn letters(&self, texts: &[&str], length: Option<Range>) -> Word {
        let mut alphabet: BTreeSet<char> = BTreeSet::new();
        texts.iter().for_each(|text| alphabet.extend(text.chars()));
        let mut is_language = false;
        for (run, enough) in [('a'..='z', 7), ('A'..='Z', 7), ('0'..='9', 6)] {
            if alphabet.range(run.clone()).count() >= enough {
                is_language |= run.start().is_alphabetic();
                alphabet.extend(run.filter(|_| self.stance != Stance::Tight));
            }
        }
        if alphabet.iter().all(char::is_ascii_whitespace) {
            alphabet.insert('a');
        }
        let mut favourites = Vec::new();
        if is_language || alphabet.contains(&' ') {
            let fits =
                |word: &&str| (2..=40).contains(&word.len()) && word.chars().all(|c| alphabet.contains(&c));
            let known = self.words.iter().map(String::as_str).filter(fits).take(MOST_FAVOURITES / 2);
            for word in known.chain(texts.iter().copied().filter(fits)) {
                if favourites.len() < MOST_FAVOURITES && !favourites.iter().any(|other| other == word) {
                    favourites.push(word.to_owned());
                }
            }
        }
        let length = length.unwrap_or_else(|| {
            let lengths = || texts.iter().map(|text| text.chars().count());
            let is_fixed =
                lengths().min() == lengths().max() && (texts.len() > 2 || self.stance != Stance::Likely);
            let longest = lengths().max().unwrap_or(0) as i64;
            if is_fixed && texts.len() > 1 {
                Range::between(longest, longest)
            } else {
                self.free_length(lengths())
            }
        });
        Word { length, alphabet: alphabet.into_iter().collect(), favourites, quoted: false }
    }
}
