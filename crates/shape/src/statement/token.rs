//! One word, number or sign of a statement.

use std::ops::Range;

/// The short words of English, which are not names.
const WORDS: &str = "add age ago air all an and any are as at ball be bit both box boy but by can car day did do does dot each \
    end etc few fit for from get go got had has have he her him his hit how id if in inclusive into is it its job key let lie \
    lot man map may me men my new no nor not now odd of off old on one only or our out own pay per put ran red row run say see \
    set she six so some sum ten than that the their then there these they this to too top two up us use via was way we were \
    what when where which while who why will win with won yes yet you \
    holds interval range satisfies satisfy satisfying";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A word or a name, with its subscript.
    Word,
    /// Its text has no separators of thousands.
    Number,
    /// Its text has no quotes.
    Quoted,
    Sign,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: String,
    /// In lower case, unless it is quoted: then it is empty.
    pub word: String,
    pub span: Range<usize>,
}

impl Token {
    /// Whether it is one of these words or signs, which have spaces between them.
    pub fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.word)
    }

    /// Whether it is a word that could be a name within a formula.
    pub fn may_be_name(&self) -> bool {
        self.kind == Kind::Word && !self.is(WORDS) && !self.word.contains(['-', '\''])
    }

    /// Whether it looks like a name even in prose: `n`, `x1`, `a_i`, `ai`.
    pub fn is_short_name(&self) -> bool {
        self.may_be_name()
            && (self.text.len() <= 2
                || self.text.contains(|c: char| c == '_' || c.is_ascii_digit())
                || self.text.ends_with("ij"))
    }
}
