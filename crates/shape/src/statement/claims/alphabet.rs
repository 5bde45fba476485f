//! Claims on the letters of a word, and on the few values that a field may take.

use std::ops::Range;

use super::{Claim, Reader};
use crate::expr::{Condition, Expr};
use crate::statement::bounds::HIGH;
use crate::statement::fields::Type;
use crate::statement::layout::{Aspect, Content};
use crate::statement::sentence::Sentence;
use crate::statement::token::Kind;

/// Signs by their names.
const SIGNS: [(&str, char); 9] = [
    ("period periods dot dots", '.'),
    ("comma commas", ','),
    ("underscore underscores", '_'),
    ("hyphen hyphens", '-'),
    ("asterisk asterisks", '*'),
    ("colon colons", ':'),
    ("question", '?'),
    ("exclamation", '!'),
    ("space spaces", ' '),
];

impl Reader<'_> {
    pub(super) fn alphabet(&mut self) {
        let sentence = self.sentence();
        // What follows the start of another field is about that one.
        let starts = self
            .slots
            .iter()
            .map(|it| self.layout.fields[it.slot.field].place)
            .filter(|place| place.0 == self.index);
        let mut cuts = Vec::from_iter(starts.map(|place| place.1).skip(1).chain([0, sentence.tokens.len()]));
        cuts.sort_unstable();
        cuts.dedup();
        for part in cuts.windows(2).map(|cuts| cuts[0]..cuts[1]) {
            if !self.options(part.clone()) {
                self.letters(part);
            }
        }
        if let Some(at) = (0..sentence.tokens.len()).find(|&at| {
            sentence.phrase(at, "leading zero|zeros|zeroes").or(sentence.phrase(at, "first digit")).is_some()
        }) && let Some(negation) = (0..sentence.tokens.len()).find(|&at| sentence.is(at, "no not without"))
        {
            let tokens = negation.min(at)..negation.max(at + 1) + 1;
            self.mark(tokens.start..(tokens.end + 1).min(sentence.tokens.len()));
            for field in self.subjects(at, &|field| self.content(field) == Content::Text) {
                self.add(Claim::NoLeadingZero(field), tokens.clone());
            }
        }
    }

    /// Keywords or numbers that are listed, as in `either "left" or "right"`.
    fn options(&mut self, part: Range<usize>) -> bool {
        let sentence = self.sentence();
        let of_kind =
            |kind| {
                Vec::from_iter(part.clone().filter(|&at| {
                    sentence.tokens[at].kind == kind && sentence.chain_at(at).is_none() && at > 0
                }))
            };
        let is_listed = |at: &usize| {
            sentence.follows(*at, 1, "either or , { is equals be of ( and")
                && !sentence.is(at + 1, "to - ...")
                && !sentence.follows(*at, 3, "between")
        };
        let numbers = Vec::from_iter(of_kind(Kind::Number).into_iter().filter(is_listed));
        for (places, content) in [(of_kind(Kind::Quoted), Content::Text), (numbers, Content::Integer)] {
            let mut options = Vec::from_iter(places.iter().map(|&at| sentence.tokens[at].text.clone()));
            if content == Content::Integer && is_binary(sentence, part.clone()) {
                options = vec!["0".into(), "1".into()];
            }
            options.sort_by_key(|option| (option.len(), option.clone()));
            options.dedup();
            let is_keyword = |option: &String| !option.is_empty() && !option.contains([' ', '\t']);
            let is_choice = content == Content::Integer || options.iter().any(|option| option.len() > 1);
            let suits = |field: usize| {
                let has_all = self.layout.columns[field].texts.iter().all(|text| options.contains(text));
                self.content(field) == content
                    && has_all
                    && (content == Content::Text || self.lacks(Aspect::Value.of(field), HIGH))
            };
            let start = places.first().copied().unwrap_or(part.end - 1);
            let fields = if options.len() > 1 && is_choice && options.iter().all(is_keyword) {
                self.subjects(start, &suits)
            } else {
                Vec::new()
            };
            for &field in &fields {
                self.one_of(field, options.clone(), start..places.last().map_or(part.end, |last| last + 1));
            }
            if !fields.is_empty() {
                part.filter(|&at| sentence.is(at, "equal equals")).for_each(|at| self.mark(at..at + 1));
                return content == Content::Text;
            }
        }
        false
    }

    /// Integers that follow each other are a range, which later bounds can use.
    pub(super) fn one_of(&mut self, field: usize, options: Vec<String>, tokens: Range<usize>) {
        let mut numbers: Vec<i64> = options.iter().filter_map(|option| option.parse().ok()).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let is_range =
            self.content(field) == Content::Integer && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        match numbers.first().zip(numbers.last()).filter(|_| is_range) {
            Some((&low, &high)) => [(">=", low), ("<=", high)].into_iter().for_each(|(sign, bound)| {
                let comparison =
                    Condition { left: Expr::Name(Aspect::Value.of(field)), sign, right: Expr::Number(bound) };
                self.add(Claim::Compare(comparison), tokens.clone());
            }),
            None => self.add(Claim::OneOf(field, options), tokens),
        }
    }

    fn letters(&mut self, part: Range<usize>) {
        let Some((letters, tokens)) = letters(self.sentence(), part) else { return };
        let is_text = |field: usize| self.content(field) == Content::Text;
        let has_letters = |field: usize| {
            self.claims.facts.iter().any(|it| matches!(it.claim, Claim::Letters(other, _) if other == field))
        };
        let mut fields = self.named(tokens.start, &is_text);
        if fields.is_empty() {
            fields = self.introduced(&|field| is_text(field) && !has_letters(field));
        }
        if fields.is_empty() {
            fields.extend(self.introduced(&is_text).pop());
        }
        for field in fields {
            self.add(Claim::Letters(field, letters.clone()), tokens.clone());
        }
        // Digits with spaces between them are integers.
        let digits = Vec::from_iter(letters.iter().filter(|it| it.is_ascii_digit()).map(char::to_string));
        for field in self.introduced(&|field| {
            self.layout.fields[field].kind == Type::Letters && self.content(field) == Content::Integer
        }) {
            if digits.len() > 1 && self.lacks(Aspect::Value.of(field), HIGH) {
                self.one_of(field, digits.clone(), tokens.clone());
            }
        }
    }
}

fn is_binary(sentence: &Sentence, part: Range<usize>) -> bool {
    let is_pair = |at: usize| {
        ["0|zero|zeros|zeroes|0s and|or 1|one|ones|1s", "1|one|ones and|or 0|zero|zeros|zeroes"]
            .iter()
            .any(|it| sentence.phrase(at, it).is_some())
    };
    part.into_iter().any(|at| {
        (is_pair(at) && !sentence.follows(at, 1, "between"))
            || sentence.is(at, "binary") && !sentence.is(at + 1, "tree")
    })
}

/// The letters that a part of a sentence lists, and the tokens that list them.
fn letters(sentence: &Sentence, part: Range<usize>) -> Option<(Vec<char>, Range<usize>)> {
    let tokens = &sentence.tokens;
    let single = |at: usize| {
        let token = tokens.get(at).filter(|it| {
            it.kind == Kind::Quoted || it.kind == Kind::Number && sentence.follows(at, 4, "digit digits")
        })?;
        token.text.parse::<char>().ok()
    };
    let (mut listed, mut classes, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for at in part.clone().filter(|&at| sentence.chain_at(at).is_none()) {
        let before = listed.len() + classes.len();
        let is_excluded = sentence.follows(at, 4, "no not without separated except excluding")
            || sentence.is(at + 1, "separated");
        let has_case = sentence
            .has(part.clone(), "lowercase lower-case lower small uppercase upper-case upper capital large");
        let range_end = [at + 2, at + 4]
            .into_iter()
            .find(|&end| {
                sentence.has(at + 1..end, "- -- ... to through")
                    && (at + 1..end).all(|it| !tokens.get(it).is_none_or(|it| it.word.is_empty()))
            })
            .and_then(single);
        match (single(at), range_end) {
            (Some(first), Some(last)) if first < last && first.is_ascii_alphanumeric() && last.is_ascii() => {
                listed.extend(first..=last)
            }
            _ if is_excluded => {}
            (Some(letter), _)
                if tokens[at].kind == Kind::Quoted && (at > 0 || !sentence.is(1, "consists contains is")) =>
            {
                listed.push(letter)
            }
            _ if tokens[at].kind == Kind::Quoted
                && (sentence.follows(at, 1, "characters signs") || sentence.is(at + 1, "signs")) =>
            {
                listed.extend(tokens[at].text.chars())
            }
            _ if sentence.is(at, "lowercase lower-case lower small")
                && sentence.has(part.clone(), "letter letters characters latin english") =>
            {
                classes.push('a'..='z')
            }
            _ if sentence.is(at, "uppercase upper-case upper capital large")
                && sentence.has(part.clone(), "letter letters characters latin english") =>
            {
                classes.push('A'..='Z')
            }
            _ if sentence.is(at, "latin english") && !has_case => classes.extend(['a'..='z', 'A'..='Z']),
            _ if sentence.is(at, "digit digits") && !sentence.follows(at, 1, "first last") => {
                classes.push('0'..='9')
            }
            _ if sentence.is(at, "parentheses") => listed.extend(['(', ')']),
            _ => listed.extend(
                SIGNS.iter().filter(|(names, _)| sentence.is(at, names) && before > 0).map(|(_, sign)| sign),
            ),
        }
        places.extend((listed.len() + classes.len() > before).then_some(at));
    }
    // As in `ASCII codes from 33 to 126`.
    let codes = Vec::from_iter(
        part.clone()
            .filter(|&at| sentence.has(0..at, "ascii ascii-code ascii-codes"))
            .filter_map(|at| Some((at, tokens[at].word.parse::<u8>().ok()?))),
    );
    if let [(start, first @ 32..127), (end, last @ 32..127)] = codes[..] {
        listed.extend((first..=last).map(char::from));
        places.extend([start, end]);
    }
    if is_binary(sentence, part.clone()) {
        listed.extend(['0', '1']);
        places.extend(part.clone().filter(|&at| sentence.is(at, "binary 0 1 zero zeros zeroes one ones")));
    }
    // In `the uppercase letters "A" and "B"`, the class only describes them.
    classes.retain(|class| !listed.iter().any(|letter| class.contains(letter)));
    listed.extend(classes.into_iter().flatten());
    let (first, last) = (*places.iter().min()?, *places.iter().max()?);
    let end = (last + 1..part.end).take(3).rfind(|&at| sentence.is(at, "letters letter")).unwrap_or(last);
    Some((listed, first..end + 1))
}
