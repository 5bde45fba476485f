//! The values that the prose of an input section introduces, in order, with hints at how they are arranged.

use std::collections::HashSet;

use super::formula::{Term, amount};
use super::sentence::{self, Origin, Sentence};
use super::token::{Kind, Token};
use crate::expr::Operator;

/// The most fields of an input.
pub(super) const MOST_FIELDS: usize = 40;

/// More values than this in a row are a list, even if the statement counts them.
const MOST_SEPARATE: i128 = 8;

/// What it costs a layout to leave out a name that is only mentioned, a line that is only announced, a value without a
/// name, and a name that is introduced.
pub(super) const MENTIONED: u32 = 1;
pub(super) const UNDESCRIBED: u32 = 2;
const COUNTED: u32 = 3;
pub(super) const INTRODUCED: u32 = 7;

const NUMBERS: &str = "integer integers number numbers value values element elements";
const TEXTS: &str = "string strings word words name names text";
const LETTERS: &str = "character characters letter letters symbol symbols digit digits";
const VERBS: &str = "contains contain containing consists consist consisting given follow follows followed has have is are be \
    holds with by of includes comes go goes";
const ORDINALS: &str =
    "first second third fourth fifth sixth next last final only single following another one a";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Type {
    #[default]
    Unknown,
    Integer,
    Real,
    Text,
    /// Characters that are counted: a word of that length, or so many with spaces between them.
    Letters,
}

/// One value of an input, or all those of a list or a column.
#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    /// As the statement first writes it. It is empty if it has none.
    pub name: String,
    /// The name without its subscript.
    pub base: String,
    /// Whether its subscript is an index, as in `a_i`.
    pub is_indexed: bool,
    pub kind: Type,
    /// How many of it the statement says there are.
    pub length: Option<Term>,
    /// The counts of the rows or tests that start with it.
    pub rows: Vec<Term>,
    /// Whether it starts a test, which may take many lines.
    pub starts_test: bool,
    pub starts_line: bool,
    /// The first word of its line, if that says which kind of line it is.
    pub key: Option<String>,
    /// What it costs a layout to leave it out.
    pub certainty: u32,
    /// The sentence and the token that introduce it.
    pub place: (usize, usize),
}

impl Field {
    pub fn set_name(&mut self, name: &str) {
        let (base, subscript) = split_name(name);
        self.is_indexed = subscript.contains(['i', 'j', 'k']);
        (self.name, self.base) = (name.into(), base.into());
    }
}

/// A name's base and its subscript, which a copy may have joined: `a_i`, `ai`, `x1`.
pub(super) fn split_name(name: &str) -> (&str, &str) {
    let base = name.split_once('_').map_or_else(
        || {
            let trimmed = name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['i', 'j']);
            &name[..trimmed.len().max(1).min(name.len())]
        },
        |(base, _)| base,
    );
    (base, name[base.len()..].trim_matches(['_', '{', '}']))
}

/// The names that comparisons use, which are thereby known to be names.
pub(super) fn compared_names(sentences: &[Sentence]) -> HashSet<&str> {
    let chains = sentences.iter().filter(|it| it.origin != Origin::Legend).flat_map(|it| &it.chains);
    chains.flat_map(|chain| chain.places.iter().flatten()).flat_map(Term::names).collect()
}

/// Whether the token at an index is a name, and not a word of English.
pub(super) fn is_name(sentence: &Sentence, at: usize, compared: &HashSet<&str>) -> bool {
    let Some(token) = sentence.tokens.get(at) else { return false };
    let next = sentence.tokens.get(at + 1);
    if token.is("a") || token.text == "I" {
        let is_article = next.is_some_and(|it| {
            it.kind == Kind::Quoted
                || it.kind == Kind::Word
                    && !it.is("and is or denotes represents which")
                    && !it.is_short_name()
        });
        return !is_article || sentence.follows(at, 1, "integer integers string number array");
    }
    let is_abbreviation = token.is("i e g")
        && (sentence.phrase(at + 1, ". e|g").is_some()
            || at > 1 && sentence.phrase(at - 2, "i|e .").is_some());
    let is_subscripted =
        token.text.len() != 2 || token.text.ends_with(|c: char| "ij".contains(c) || c.is_ascii_digit());
    !is_abbreviation
        && (token.is_short_name() && is_subscripted || token.may_be_name() && compared.contains(&*token.text))
}

pub(super) fn of_prose(sentences: &[Sentence]) -> Vec<Field> {
    let mut reader = Reader {
        compared: compared_names(sentences),
        fields: Vec::new(),
        line: 0,
        next: Field::default(),
        awaited: None,
    };
    let on_input = || sentences.iter().enumerate().filter(|(_, it)| it.origin == Origin::Input);
    for (index, sentence) in on_input().filter(|(_, it)| !is_advice(it)) {
        let mut at = 0;
        while at < sentence.tokens.len() && reader.fields.len() < MOST_FIELDS {
            reader.next.place = (index, at);
            at = reader.step(sentence, at).max(at + 1);
        }
    }
    reader.end_line();
    let mut fields = reader.fields;
    // In `five integers a_i`, the one name is that of all five.
    for at in 1..fields.len() {
        if fields[at].name.is_empty() && fields[at - 1].is_indexed && fields[at].place == fields[at - 1].place
        {
            let name = fields[at - 1].name.clone();
            fields[at].set_name(&name);
        }
    }
    let has_tests = on_input().any(|(_, it)| {
        regex!(r"(?i)test ?cases|(data|test) ?sets|sets of|number of tests").is_match(&it.text)
    });
    if let [first, rest @ ..] = &mut fields[..]
        && let Some(second) = rest.iter_mut().find(|it| it.certainty > MENTIONED).filter(|_| has_tests)
    {
        if first.name.is_empty() {
            first.set_name("t");
        }
        let tests = Term::Name(first.name.clone());
        second.rows.retain(|rows| *rows != tests);
        second.rows.insert(0, tests);
        second.starts_test = true;
    }
    fields
}

/// Whether a sentence is about how to write a program, and not about the input.
pub(super) fn is_advice(sentence: &Sentence) -> bool {
    regex!(r"%lld|%I64d|specifi(er|cator)|\bcin\b|scanf|(?i:pretests|64.bit|32.bit|fast (input|i/o))")
        .is_match(&sentence.text)
}

/// Whether the words at a token may introduce values. A promise or a remark only speaks of them.
fn is_describing(sentence: &Sentence, at: usize) -> bool {
    !sentence.has(0..at, "guaranteed assume note") && sentence.phrase(0, "in other words").is_none()
}

struct Reader<'a> {
    compared: HashSet<&'a str>,
    fields: Vec<Field>,
    /// The first field of the line that is being described.
    line: usize,
    /// The hints for the next field.
    next: Field,
    /// Where a line has been announced, if nothing in it has yet.
    awaited: Option<(usize, usize)>,
}

impl Reader<'_> {
    fn push(&mut self, kind: Type, certainty: u32) -> &mut Field {
        let hints = Field { place: self.next.place, key: self.next.key.clone(), ..Field::default() };
        // A name that is only mentioned may be no field, so the hints wait for the next one too.
        let mut field =
            if certainty > MENTIONED { std::mem::replace(&mut self.next, hints) } else { self.next.clone() };
        self.awaited.take_if(|_| certainty > MENTIONED);
        (field.kind, field.certainty) = (kind, certainty);
        self.fields.push(field);
        let last = self.fields.len() - 1;
        &mut self.fields[last]
    }

    /// A line of which nothing was understood still holds something.
    fn end_line(&mut self) {
        if let Some(place) = self.awaited {
            self.push(Type::Unknown, UNDESCRIBED).place = place;
        }
        self.line = self.fields.len();
        self.next.key = None;
    }

    /// Reads what starts at a token, and gives the index at which to go on.
    fn step(&mut self, sentence: &Sentence, at: usize) -> usize {
        if let Some(chain) = sentence.chain_at(at) {
            // As in `if t = 1, then it is followed by two integers`.
            if let ([left, right], ["="]) = (&chain.places[..], &chain.signs[..])
                && sentence.follows(at, 1, "if")
                && sentence.has(chain.tokens.end..chain.tokens.end + 8, "followed follow follows")
                && let ([Term::Name(_)], [Term::Integer(key)]) = (&left[..], &right[..])
            {
                self.start_branch(key.to_string());
            }
            for at in chain
                .tokens
                .clone()
                .filter(|&at| sentence.tokens[at].may_be_name() && !sentence.is(at, "min max"))
            {
                let is_direct = sentence.follows(chain.tokens.start, 1, NUMBERS)
                    && chain.signs.len() > 1
                    && at < chain.tokens.end - 1;
                self.name(&sentence.tokens[at].text, is_direct, false);
            }
            return chain.tokens.end;
        }
        let end = self
            .template(sentence, at)
            .or_else(|| self.counted(sentence, at))
            .or_else(|| self.names(sentence, at));
        let skipped = usize::from(sentence.is(at + 1, "input"));
        if end.is_none()
            && sentence.is(at, ORDINALS)
            && sentence.is(at + 1 + skipped, "line")
            && !sentence.follows(at, 1, "per")
        {
            self.start_line(sentence, at);
        }
        end.unwrap_or(at + 1)
    }

    fn start_line(&mut self, sentence: &Sentence, at: usize) {
        let is_ordinal = !sentence.is(at, "a one single");
        if is_ordinal && self.next.rows.is_empty() {
            self.end_line();
        }
        self.line = if is_ordinal { self.fields.len() } else { self.line };
        self.next.starts_line = true;
        self.awaited = self.awaited.or((is_ordinal || self.fields.is_empty()).then_some(self.next.place));
    }

    /// Starts one of the kinds of lines that a repeat has.
    fn start_branch(&mut self, key: String) {
        // The field that was taken for the row's first value is the key.
        if let Some(first) = self.fields.get(self.line).filter(|it| it.key.is_none() && !it.rows.is_empty()) {
            self.next.rows = first.rows.clone();
            self.fields[self.line..].iter_mut().for_each(|field| field.certainty = 0);
        }
        self.line = self.fields.len();
        self.next.starts_line = true;
        self.next.key = Some(key);
    }

    /// A line that is shown, such as `"a_i b_i"` or `1 l r`.
    fn template(&mut self, sentence: &Sentence, at: usize) -> Option<usize> {
        let is_name = |token: &Token| {
            token.is_short_name()
                || token.may_be_name() && (token.text.ends_with('i') || self.compared.contains(&*token.text))
        };
        let (tokens, end) = match sentence.tokens[at].kind {
            Kind::Quoted => (sentence::tokens(&sentence.tokens[at].text), at + 1),
            Kind::Number if at == 0 || sentence.follows(at, 1, ": or , ; form format") => {
                let names = sentence.tokens[at + 1..].iter().take_while(|it| is_name(it)).count();
                let is_product = sentence
                    .tokens
                    .get(at + 1)
                    .is_some_and(|it| it.span.start == sentence.tokens[at].span.end);
                (sentence.tokens[at..=at + names].to_vec(), (!is_product).then_some(at + names + 1)?)
            }
            _ => return None,
        };
        let (first, rest) = tokens.split_first()?;
        let is_spaced = tokens.windows(2).all(|pair| pair[0].span.end < pair[1].span.start);
        (is_spaced && !rest.is_empty() && rest.iter().all(is_name)).then_some(())?;
        let names = if is_name(first) { &tokens[..] } else { rest };
        if names.len() < tokens.len() {
            self.start_branch(first.text.clone());
        }
        names.iter().for_each(|name| self.name(&name.text, true, false));
        Some(end)
    }

    /// A phrase such as `two integers`, `n - 1 lines` or `a non-empty string`.
    fn counted(&mut self, sentence: &Sentence, at: usize) -> Option<usize> {
        let is_definite = sentence.is(at, "the") && sentence.follows(at, 1, "contains");
        let (mut count, mut end) = match amount(&sentence.tokens, at) {
            _ if sentence.is(at, "a an single") || is_definite => (Term::Integer(1), at + 1),
            found => found?,
        };
        if let Some(after) = sentence.phrase(end, "pair of") {
            (count, end) = (Term::Integer(2), after);
        }
        // `a sequence of letters` is one text.
        let letters = (end..end + 3)
            .find_map(|at| sentence.phrase(at, "sequence|set|line of"))
            .filter(|&at| sentence.has(at..at + 4, LETTERS) && amount(&sentence.tokens, at).is_none());
        if let Some(end) = letters.filter(|_| {
            count == Term::Integer(1) && self.fields.len() == self.line && is_describing(sentence, at)
        }) {
            self.push(Type::Text, COUNTED);
            return Some(end);
        }
        let is_adjective = |at: &usize| {
            let is_noun =
                [NUMBERS, TEXTS, LETTERS, "line lines rows"].iter().any(|nouns| sentence.is(*at, nouns));
            let is_compound =
                sentence.is(*at, "integer") && sentence.is(at + 1, "number numbers value values");
            let is_word = sentence.tokens.get(*at).is_some_and(|it| {
                it.kind == Kind::Word && it.text.len() > 3 && !it.is(VERBS) && !it.is("each that from")
            });
            is_compound || !is_noun && is_word
        };
        let noun = end + (end..end + 4).take_while(is_adjective).count();
        let is_plural = sentence.tokens.get(noun)?.word.ends_with('s');
        // `a` is a name before a plural.
        if sentence.is(at, "a") && is_plural && count == Term::Integer(1) {
            count = Term::Name(sentence.tokens[at].text.clone());
        }
        if sentence.is(noun, "lines rows") && !sentence.follows(at, 1, "with and most least") {
            self.awaited.take_if(|_| {
                self.fields.is_empty() || !self.next.rows.is_empty() && count.integer().is_some()
            });
            self.end_line();
            self.next.rows.clear();
            self.next.rows.push(count);
            (self.next.starts_line, self.awaited) = (true, Some(self.next.place));
            return Some(noun + 1);
        }
        let kind = match () {
            () if sentence.has(end..noun, "real floating floating-point fractional") => Type::Real,
            () if sentence.has(end..noun + 1, "integer integers") => Type::Integer,
            () if sentence.is(noun, TEXTS) => Type::Text,
            () if sentence.is(noun, LETTERS) => Type::Letters,
            () if sentence.is(noun, NUMBERS) => Type::Unknown,
            () => return None,
        };
        let own = &self.fields[self.line..];
        let is_copula =
            sentence.follows(at, 1, "is are be") && !own.is_empty() && !sentence.follows(at, 2, "there");
        let describes_text =
            kind == Type::Letters && own.iter().any(|it| matches!(it.kind, Type::Text | Type::Letters));
        let is_description = sentence.follows(at, 1, "-- most least than")
            || sentence.is(noun, "number") && sentence.is(noun + 1, "of");
        let is_announced = sentence.follows(at, 6, VERBS)
            || sentence.follows(at, 1, "and then , :")
            || self.awaited.is_some();
        if !is_describing(sentence, at)
            || is_copula
            || describes_text
            || is_description
            || !is_announced
            || is_plural == (count == Term::Integer(1))
        {
            return None;
        }
        match count.integer() {
            Some(count @ 1..=MOST_SEPARATE) if kind != Type::Letters => {
                (0..count).for_each(|_| _ = self.push(kind, COUNTED))
            }
            _ => self.push(kind, COUNTED + 2).length = Some(count),
        }
        Some(noun + 1)
    }

    /// Names with commas and `and` between them, or a list such as `a_1, a_2, ..., a_n`.
    fn names(&mut self, sentence: &Sentence, start: usize) -> Option<usize> {
        let is_direct = [NUMBERS, TEXTS, LETTERS, "contains : array sequence permutation"]
            .iter()
            .any(|it| sentence.follows(start, 1, it));
        let is_direct = is_direct
            && is_describing(sentence, start)
            && (!sentence.is(start, "i j") || sentence.follows(start, 1, "integers"));
        let is_listed = |at: usize| {
            sentence.chain_at(at).is_none()
                && (is_name(sentence, at, &self.compared)
                    || is_direct
                        && sentence.tokens.get(at).is_some_and(Token::is_short_name)
                        && !sentence.is(at, "a"))
        };
        is_listed(start).then_some(())?;
        let mut names = vec![start];
        let mut at = start + 1;
        loop {
            let gap = (at..).take_while(|&at| sentence.is(at, ", and ...")).count();
            if sentence.has(at..at + gap, "...")
                && sentence.tokens.get(at + gap).is_some_and(|it| it.kind == Kind::Word)
            {
                return Some(self.list(sentence, start, at + gap));
            } else if !is_listed(at + gap) || gap == 0 && !is_direct {
                break;
            }
            names.push(at + gap);
            at += gap + 1;
        }
        let kind = if sentence.follows(start, 1, TEXTS) { Type::Text } else { Type::Unknown };
        let follows_bound = start > 1 && sentence.is(start - 1, "and ,") && sentence.is(start - 2, ")");
        for at in names {
            let before = self.fields.len();
            self.next.place.1 = at;
            self.name(
                &sentence.tokens[at].text,
                is_direct || follows_bound && !sentence.is(at + 1, "is"),
                false,
            );
            self.fields[before..].iter_mut().for_each(|field| field.kind = kind);
        }
        Some(at)
    }

    /// A list from the name at `first` to that at `last`.
    fn list(&mut self, sentence: &Sentence, first: usize, last: usize) -> usize {
        let (base, from) = split_name(&sentence.tokens[first].text);
        let to =
            sentence.tokens[last].text.strip_prefix(base).unwrap_or_default().trim_matches(['_', '{', '}']);
        let to = sentence::tokens(to.rsplit(',').next().unwrap_or_default());
        // A subscript that has been lost goes on in the text, as in `an - 1`.
        let rest = sentence.phrase(last + 1, "-|+ 1").map_or(&[][..], |end| &sentence.tokens[last + 1..end]);
        let length = amount(&[&to, rest].concat(), 0).map(|(to, _)| match from {
            "0" => to.with(Operator::Add, Term::Integer(1)),
            "2" => to.with(Operator::Subtract, Term::Integer(1)),
            _ => to,
        });
        let name = format!("{base}_i");
        // `five integers a_1, ..., a_5` are one list.
        let unnamed = self.fields[self.line..]
            .iter()
            .rev()
            .take_while(|it| it.name.is_empty() && it.length.is_none())
            .count();
        self.fields.truncate(self.fields.len() - unnamed.saturating_sub(1));
        self.name(&name, true, true);
        if let Some(field) = self.fields.last_mut().filter(|it| it.name == name && it.length.is_none()) {
            field.length = length;
        }
        last + 1 + rest.len()
    }

    /// Takes a name that is new for a field. `is_direct` says that it follows a word such as `integer`.
    fn name(&mut self, name: &str, is_direct: bool, is_list: bool) {
        let (base, subscript) = split_name(name);
        let is_same = |field: &Field| {
            let is_series = field.is_indexed || field.length.is_some();
            let is_element = is_series
                && (field.base == base
                    || name
                        .strip_prefix(&field.base)
                        .is_some_and(|rest| rest.len() == 1 && field.base.len() == 1));
            let is_family = field.base == base && !is_list && subscript.contains(['i', 'j']) && !is_direct;
            let is_alike = field.name == name
                || !field.name.is_empty()
                    && (is_element && (!subscript.is_empty() || !is_direct) || is_family);
            is_alike
                && (field.key == self.next.key
                    || field.key.is_none() && field.certainty > MENTIONED && !is_direct)
        };
        let known = self.fields.iter().rposition(is_same);
        // A name that was only mentioned may be introduced later.
        if known.is_some_and(|at| self.fields[at].certainty > MENTIONED || !is_direct)
            || ["i", "j"].contains(&name) && !is_direct
        {
            return;
        }
        known.inspect(|&at| self.fields[at].certainty = 0);
        let is_free = |field: &&mut Field| {
            field.name.is_empty()
                && (is_direct || field.length.is_none() && field.kind != Type::Text || !subscript.is_empty())
        };
        let certainty = if is_direct { INTRODUCED } else { MENTIONED };
        match self.fields[self.line..].iter_mut().find(is_free) {
            Some(field) => {
                field.set_name(name);
                field.certainty = field.certainty.max(certainty);
            }
            None if self.awaited.is_some() => self.push(Type::Unknown, certainty.max(COUNTED)).set_name(name),
            None => self.push(Type::Unknown, certainty).set_name(name),
        }
    }
}
