//! Sentences, as tokens and the comparisons among them.

use std::ops::Range;

use super::formula::{Chain, chains};
use super::token::{Kind, Token};

/// A longer sentence is cut, so that no search within one takes long.
const MOST_TOKENS: usize = 300;

/// The section that a sentence is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Input,
    Constraints,
    Legend,
}

#[derive(Clone, Debug)]
pub(super) struct Sentence {
    pub origin: Origin,
    pub text: String,
    pub tokens: Vec<Token>,
    pub chains: Vec<Chain>,
}

impl Sentence {
    /// Whether the token at an index is one of these words.
    pub fn is(&self, at: usize, words: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(words))
    }

    /// Whether some token in a range is one of these words.
    pub fn has(&self, range: Range<usize>, words: &str) -> bool {
        (range.start..range.end.min(self.tokens.len())).any(|at| self.is(at, words))
    }

    /// Whether one of these words is among the `reach` tokens before an index.
    pub fn follows(&self, at: usize, reach: usize, words: &str) -> bool {
        self.has(at.saturating_sub(reach)..at, words)
    }

    /// Where a phrase ends, if it starts at an index. Each of its words may be several, with `|` between them.
    pub fn phrase(&self, at: usize, phrase: &str) -> Option<usize> {
        phrase.split(' ').try_fold(at, |at, words| {
            let token = self.tokens.get(at)?;
            words.split('|').any(|word| word == token.word).then_some(at + 1)
        })
    }

    pub fn chain_at(&self, at: usize) -> Option<&Chain> {
        self.chains.iter().find(|chain| chain.tokens.contains(&at))
    }

    /// The text of some tokens.
    pub fn quote(&self, tokens: Range<usize>) -> &str {
        &self.text[self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end]
    }
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let pattern = regex!(concat!(
        r#"("""|"[^"\n]{0,40}"|'[^'\n]{1,20}')"#,
        r"|(\w+[-']th\b|[A-Za-z]{2,}(?:-[A-Za-z]{3,})+|[A-Za-z][A-Za-z0-9]*(?:_\{[^{}\n]{1,20}\}|_[A-Za-z0-9]+)*(?:'[a-z]*)?)",
        r"|(\d{1,3}(?:[ ,]\d{3}\b)+|\d+(?:\.\d+)?(?:[eE]\d{1,2}\b)?)",
        r"|<=|>=|!=|\.\.\.?|--+|\n\n|\S",
    ));
    let token = |found: regex_lite::Captures| {
        let (whole, span) = (&found[0], found.get(0).map_or(0..0, |it| it.range()));
        let (kind, text) = match () {
            () if found.get(1).is_some() => (Kind::Quoted, whole[1..whole.len() - 1].to_owned()),
            () if found.get(2).is_some() => (Kind::Word, whole.replace(' ', "")),
            () if found.get(3).is_some() => (Kind::Number, whole.replace([' ', ','], "")),
            () if whole.starts_with("..") => (Kind::Sign, "...".into()),
            () if whole.starts_with("--") => (Kind::Sign, "--".into()),
            () => (Kind::Sign, whole.into()),
        };
        Token {
            word: if kind == Kind::Quoted { String::new() } else { text.to_lowercase() },
            kind,
            text,
            span,
        }
    };
    pattern.captures_iter(text).map(token).collect()
}

/// The sentences of a section. A line break ends one only where the lines are a list of constraints.
pub(super) fn split(text: &str, origin: Origin) -> Vec<Sentence> {
    let mut joined = String::new();
    let mut last = "";
    for line in text.lines().map(str::trim) {
        let is_formula = |line: &str| regex!(r"^[-|\w^* ]{1,14}(<|>|=|!=)").is_match(line);
        let is_item =
            origin == Origin::Constraints && !regex!(r"^(and|or|of|the|that|is|are|to|in) ").is_match(line);
        let is_new =
            line.is_empty() || is_item || is_formula(line) && (is_formula(last) || last.ends_with(':'));
        joined += if is_new { "\n\n" } else { " " };
        joined += line;
        last = line;
    }
    let all = tokens(&joined);
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, token) in all.iter().enumerate() {
        let is_spaced =
            joined[token.span.end..].chars().next().is_none_or(|c| c.is_whitespace() || c.is_uppercase());
        let is_abbreviation = at >= 3 && all[at - 2].is(".") && all[at - 1].is("e g");
        let is_stop = token.is(". ! ?") && is_spaced && !is_abbreviation;
        if is_stop || token.text == "\n\n" || at + 1 == all.len() || at - start >= MOST_TOKENS {
            let own = &all[start..at + usize::from(token.text != "\n\n")];
            if let (Some(first), Some(last)) = (own.first(), own.last()) {
                let offset = first.span.start;
                let shift = |token: &Token| Token {
                    span: token.span.start - offset..token.span.end - offset,
                    ..token.clone()
                };
                let tokens: Vec<Token> = own.iter().map(shift).collect();
                sentences.push(Sentence {
                    origin,
                    text: joined[offset..last.span.end].into(),
                    chains: chains(&tokens),
                    tokens,
                });
            }
            start = at + 1;
        }
    }
    sentences
}
