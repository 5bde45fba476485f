//! Joins tokens with as few spaces as their language allows.

use super::Syntax;

pub(crate) struct Writer<'a> {
    syntax: &'a dyn Syntax,
    text: String,
    /// Where the last token starts.
    last: usize,
    /// Whether a `;` must come before the next token, unless that is `}`.
    pub needs_semicolon: bool,
}

impl<'a> Writer<'a> {
    pub fn new(syntax: &'a dyn Syntax) -> Self {
        Self { syntax, text: String::new(), last: 0, needs_semicolon: false }
    }

    pub fn token(&mut self, token: &str) {
        if token.is_empty() {
            return;
        } else if std::mem::take(&mut self.needs_semicolon) && token != "}" {
            self.text.push(';');
        } else if self.syntax.needs_space(&self.text[self.last..], token) {
            self.text.push(' ');
        }
        self.last = self.text.len();
        self.text += token;
    }

    /// Adds text that no space may come before or after, such as a piece of a string.
    pub fn raw(&mut self, text: &str) {
        self.text += text;
        self.last = self.text.len();
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn finish(self) -> String {
        self.text
    }
}
