//! What a statement says of the fields of one layout.
//!
//! `comparisons` are read first, since they are the least ambiguous. `phrases` then give bounds in words to the fields
//! that still lack them, `alphabet` finds letters and keywords, and `properties` order, distinctness and graphs. Each
//! marks the tokens that it has read. A sentence whose other tokens still promise something is unread.

mod alphabet;
mod comparisons;
mod phrases;
mod properties;

use std::collections::HashSet;
use std::ops::Range;

use super::fields::{MENTIONED, compared_names, is_advice, is_name};
use super::layout::{Aspect, Content, Layout, Placed};
use super::sentence::{Origin, Sentence};
use crate::expr::{Condition, Expr, Name};
use crate::rule::{GraphOption, Order};

/// The most facts of one statement.
const MOST_FACTS: usize = 150;

/// Words that restrict an input, unless they have been read as part of a claim.
const RESTRICTIVE: &str = "least most exist exists less greater larger smaller exceed exceeds never none neither cannot valid \
    correct proper prime primes divisible distinct different unique once sorted ascending descending increasing decreasing \
    non-decreasing non-increasing odd even lucky always must unless except permutation";

/// Words that do so only in a promise.
const RESTRICTIVE_IN_PROMISE: &str = "exactly no not same equal equals connected possible such";

/// Each number is a field.
#[derive(Clone, Debug)]
pub(super) enum Claim {
    Compare(Condition),
    /// A bound on a real: its side, its value, and whether that is excluded.
    Real(usize, usize, f64, bool),
    Places(usize, u32),
    /// An integer of up to so many digits, which may be too many for 64 bits.
    Digits(usize, i64),
    OneOf(usize, Vec<String>),
    Letters(usize, Vec<char>),
    NoLeadingZero(usize),
    Order(usize, Order),
    /// No two rows agree in all these fields.
    DistinctRows(Vec<usize>),
    /// A bound on the sum of a term over all the rows.
    Sum(Expr, i64),
    /// The rows that start with this field are edges. A tree has no options of its own.
    Graph(usize, Option<Vec<GraphOption>>),
}

impl Claim {
    pub fn fields(&self) -> Vec<usize> {
        let mut fields = Vec::new();
        let mut note = |expr: &Expr| expr.each_name(&mut |name| fields.push(name / Aspect::COUNT));
        match self {
            Self::Compare(Condition { left, right, .. }) => [left, right].into_iter().for_each(note),
            Self::Sum(term, _) => note(term),
            Self::DistinctRows(all) => fields.extend(all),
            Self::Real(field, ..)
            | Self::Places(field, _)
            | Self::Digits(field, _)
            | Self::OneOf(field, _)
            | Self::Letters(field, _)
            | Self::NoLeadingZero(field)
            | Self::Order(field, _)
            | Self::Graph(field, _) => fields.push(*field),
        }
        fields
    }
}

#[derive(Clone, Debug)]
pub(super) struct Fact {
    pub claim: Claim,
    /// The sentence that is unread if the shape does not use this. It is `None` for one of several alternatives.
    pub sentence: Option<usize>,
    /// The words that it is from.
    pub source: String,
}

#[derive(Default)]
pub(super) struct Claims {
    pub facts: Vec<Fact>,
    /// Names of lengths, as in `n = |s|`.
    pub aliases: Vec<(String, Name)>,
    /// The sentences that promise more than the facts hold.
    pub unread: Vec<usize>,
    /// The sentences whose promise a graph keeps.
    pub on_graph: Vec<usize>,
}

impl Claims {
    pub fn of(layout: &Layout, sentences: &[Sentence]) -> Self {
        let mut reader = Reader {
            layout,
            slots: layout.slots(),
            sentences,
            compared: compared_names(sentences),
            index: 0,
            read: sentences.iter().map(|sentence| vec![false; sentence.tokens.len()]).collect(),
            claims: Self::default(),
        };
        type Pass = fn(&mut Reader);
        let passes: [(Pass, bool); 10] = [
            (|reader| reader.aliases(), false),
            (|reader| reader.comparisons(), false),
            (|reader| reader.phrases(), false),
            (|reader| reader.signs(), false),
            (|reader| reader.comparisons(), true),
            (|reader| reader.alphabet(), false),
            (|reader| reader.numbering(), false),
            (|reader| reader.numbering(), true),
            (|reader| reader.properties(), false),
            (|reader| reader.legend_properties(), true),
        ];
        for (pass, is_for_legend) in passes {
            for (index, sentence) in sentences.iter().enumerate() {
                if (sentence.origin == Origin::Legend) == is_for_legend && !is_advice(sentence) {
                    reader.index = index;
                    pass(&mut reader);
                }
            }
        }
        reader.graphs();
        reader.claims.unread = (0..sentences.len()).filter(|&index| reader.is_unread(index)).collect();
        reader.claims
    }
}

struct Reader<'a> {
    layout: &'a Layout,
    slots: Vec<Placed<'a>>,
    sentences: &'a [Sentence],
    compared: HashSet<&'a str>,
    /// The sentence at hand.
    index: usize,
    /// For each token of each sentence, whether a claim has taken it.
    read: Vec<Vec<bool>>,
    claims: Claims,
}

impl<'a> Reader<'a> {
    fn sentence(&self) -> &'a Sentence {
        &self.sentences[self.index]
    }

    fn placed(&self, field: usize) -> &Placed<'a> {
        self.slots.iter().find(|it| it.slot.field == field).unwrap_or(&self.slots[0])
    }

    fn content(&self, field: usize) -> Content {
        self.layout.content(self.placed(field).slot)
    }

    fn mark(&mut self, tokens: Range<usize>) {
        self.read[self.index][tokens].fill(true);
    }

    /// Notes a claim that some tokens of the sentence make.
    fn add(&mut self, claim: Claim, tokens: Range<usize>) {
        let sentence = self.sentence();
        if self.claims.facts.len() < MOST_FACTS {
            let source = sentence.quote(tokens.clone()).into();
            self.claims.facts.push(Fact {
                claim,
                sentence: (sentence.origin != Origin::Legend).then_some(self.index),
                source,
            });
            self.mark(tokens);
        }
    }

    /// The fields that a token names or introduces.
    fn mentioned(&self, at: usize) -> Vec<usize> {
        let sentence = self.sentence();
        let fields = self.slots.iter().map(|it| it.slot.field);
        let introduced = Vec::from_iter(fields.clone().filter(|&field| {
            self.layout.fields[field].place == (self.index, at) && self.layout.fields[field].certainty > 0
        }));
        let token = &sentence.tokens[at];
        if !introduced.is_empty()
            && sentence.origin == Origin::Input
            && self.layout.fields[introduced[0]].place != (0, 0)
        {
            introduced
        } else if is_name(sentence, at, &self.compared) && sentence.chain_at(at).is_none()
            || at == 0 && token.word.is_empty()
            || token.may_be_name()
                && token.text.len() > 2
                && fields.clone().any(|it| self.layout.fields[it].name == token.text)
        {
            self.layout.resolve(&self.slots, &token.text).0
        } else {
            Vec::new()
        }
    }

    /// The suitable fields that the sentence names nearest before a token, or else after it.
    fn named(&self, at: usize, suits: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let sentence = self.sentence();
        let suitable =
            |at: usize| Vec::from_iter(self.mentioned(at).into_iter().filter(|&field| suits(field)));
        let Some(nearest) =
            (0..=at).rev().chain(at + 1..sentence.tokens.len()).find(|&at| !suitable(at).is_empty())
        else {
            return Vec::new();
        };
        let is_in_run = |at: &usize| sentence.is(*at, ", and ...") || !suitable(*at).is_empty();
        let run = (0..nearest)
            .rev()
            .take_while(is_in_run)
            .chain((nearest..sentence.tokens.len()).take_while(is_in_run));
        let mut fields: Vec<usize> = run.flat_map(suitable).collect();
        fields.sort_unstable();
        fields.dedup();
        fields
    }

    /// The suitable fields that have been introduced up to the sentence.
    fn introduced(&self, suits: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let is_known = |field: &usize| self.layout.fields[*field].place.0 <= self.index;
        self.slots.iter().map(|it| it.slot.field).filter(is_known).filter(|&field| suits(field)).collect()
    }

    /// What words at a token speak of: the suitable fields that are named near them, or else all those so far.
    fn subjects(&self, at: usize, suits: &dyn Fn(usize) -> bool) -> Vec<usize> {
        Some(self.named(at, suits))
            .filter(|named| !named.is_empty())
            .unwrap_or_else(|| self.introduced(suits))
    }

    fn is_unread(&self, index: usize) -> bool {
        let (sentence, read) = (&self.sentences[index], &self.read[index]);
        if sentence.origin == Origin::Legend || is_advice(sentence) || is_permission(sentence) {
            return false;
        }
        let introduces = self
            .slots
            .iter()
            .map(|it| &self.layout.fields[it.slot.field])
            .any(|it| it.place.0 == index && it.certainty > MENTIONED);
        let is_promise = sentence.origin == Origin::Constraints
            || sentence.has(0..read.len(), "guaranteed guarantee guarantees assume holds must");
        let is_description = regex!(concat!(
            r"(?i)\b(denot|describ|descript|represent|means|stands? for|indicat|correspond|specif|numbered|indexed|labell?ed|format)",
            r"|\b(is|are) the\b|^(if|otherwise)\b|separated|\bare (all )?integers\b|\bis an integer\b|\b(lines?|test cases) (will )?(follow|contain)|follow \S+ lines|multiple test",
            r"|(consists of|contains) \w+ (lines|test)",
        ));
        let is_description = is_description.is_match(&sentence.text);
        // What follows a dash or `where` says what the values mean.
        let meaning = (0..read.len()).find(|&at| {
            sentence.is(at, "-- - where denoting representing meaning indicating which") && !read[at]
        });
        let end = meaning.filter(|_| !is_promise).unwrap_or(read.len());
        let restricts = |at: usize| {
            let is_plain = sentence.has(at + 1..at + 4, "space spaces quotes line lines whitespace");
            !read[at]
                && (at < end
                    && (sentence.is(at, RESTRICTIVE)
                        || sentence.is(at, RESTRICTIVE_IN_PROMISE) && (is_promise || !introduces))
                    && !is_plain
                    || sentence.chain_at(at).is_some())
        };
        let is_explained = introduces && !is_promise
            || read.contains(&true)
            || is_description && (!is_promise || regex!(r"integer").is_match(&sentence.text));
        !is_explained || (0..read.len()).any(restricts) && (is_promise || !sentence.is(0, "if otherwise"))
    }
}

/// Whether a sentence only allows something.
fn is_permission(sentence: &Sentence) -> bool {
    let allows = regex!(
        r"(?i)\b(can|may|might|could)\b|not necessar|not guaranteed|is possible that|are allowed|(arbitrary|any) order"
    );
    let forbids = regex!(
        r"(?i)\b(can|may|ca) ?(not|only|never)\b|(can|may) (safely )?assume|\bis guaranteed|'s guaranteed|\bno\b|\bonly\b|(can|may) be (either|one of|\W)|reach|\bget\b"
    );
    allows.is_match(&sentence.text) && !forbids.is_match(&sentence.text)
}
