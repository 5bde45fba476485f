//! A JSON value that knows its place in the file, so that an error can point at it.

use std::fmt;

use niblick_text::{Error, Json};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::corner::Corner;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    json: &'a Json<'a>,
    text: &'a str,
}

/// A member of an object. Unlike a map, a list of these keeps a key that comes twice.
pub struct Member<'a> {
    pub name: String,
    pub key: Value<'a>,
    pub value: Value<'a>,
}

impl<'a> Value<'a> {
    pub fn new(json: &'a Json<'a>) -> Result<Self, Error> {
        let whole = Self { json, text: json.text() };
        serde_json::from_str::<&RawValue>(whole.text).map_err(|error| whole.parser_error(&error))?;
        Ok(whole)
    }

    pub fn error(self, message: impl fmt::Display) -> Error {
        self.json.error_at(self.offset(), message)
    }

    /// An error at a line and column of the text that this string holds.
    pub fn error_within(self, error: &Error) -> Error {
        let (mut line, mut column) = (1, 1);
        let mut chars = self.text.char_indices().skip(1).peekable();
        while (line, column) < (error.line(), error.column())
            && let Some((_, c)) = chars.next_if(|&(_, c)| c != '"')
        {
            match (c == '\\').then(|| chars.next()).flatten() {
                Some((_, 'n')) => (line, column) = (line + 1, 0),
                Some((_, 'u')) => _ = chars.nth(3),
                _ => {}
            }
            column += 1;
        }
        self.json.error_at(self.offset() + chars.peek().map_or(0, |&(at, _)| at), error.message())
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    pub fn is_true(self) -> bool {
        self.text == "true"
    }

    /// `expected` completes "expected …", here and below.
    pub fn members(self, expected: &str) -> Result<Vec<Member<'a>>, Error> {
        let Members(members) = self.parse(expected)?;
        let mut names = std::collections::HashSet::new();
        let member = |(key, value)| {
            let (key, value) = (self.part(key), self.part(value));
            let name = key.string("a key")?;
            if !names.insert(name.clone()) {
                return Err(key.error(format!("the key `{name}` comes twice")));
            }
            Ok(Member { name, key, value })
        };
        members.into_iter().map(member).collect()
    }

    pub fn items(self, expected: &str) -> Result<Vec<Self>, Error> {
        Ok(self.parse::<Vec<&RawValue>>(expected)?.into_iter().map(|item| self.part(item)).collect())
    }

    pub fn pair(self, expected: &str) -> Result<[Self; 2], Error> {
        Ok(self.parse::<[&RawValue; 2]>(expected)?.map(|item| self.part(item)))
    }

    pub fn string(self, expected: &str) -> Result<String, Error> {
        self.parse(expected)
    }

    pub fn string_or_null(self, expected: &str) -> Result<Option<String>, Error> {
        self.parse(expected)
    }

    pub fn integer(self, expected: &str) -> Result<i128, Error> {
        self.text.parse().map_err(|_| self.unexpected(expected))
    }

    /// A player's name. JSON writes an integer as a string where it is a key, so either stands for the player.
    pub fn player(self, expected: &str) -> Result<String, Error> {
        self.text.parse::<i128>().map(|number| number.to_string()).or_else(|_| self.string(expected))
    }

    pub fn corner(self) -> Result<Corner, Error> {
        if let Ok(number) = self.text.parse() {
            return Ok(Corner::Number(number));
        }
        let expected = "an integer of up to 38 digits, a string or a list of integers as a corner";
        if !self.text.starts_with('[') {
            return self.string(expected).map(Corner::Name);
        }
        let list =
            self.items(expected)?.iter().map(|item| item.text.parse().ok()).collect::<Option<Vec<_>>>();
        list.filter(|list| !list.is_empty()).map(Corner::List).ok_or_else(|| self.unexpected(expected))
    }

    fn parse<T: Deserialize<'a>>(self, expected: &str) -> Result<T, Error> {
        serde_json::from_str(self.text).map_err(|_| self.unexpected(expected))
    }

    fn unexpected(self, expected: &str) -> Error {
        match self.text.len() {
            ..40 if !self.text.contains('\n') => {
                self.error(format!("expected {expected}, found `{}`", self.text))
            }
            _ => self.error(format!("expected {expected}")),
        }
    }

    fn part(self, raw: &'a RawValue) -> Self {
        Self { text: raw.get(), ..self }
    }

    fn offset(self) -> usize {
        self.text.as_ptr().addr() - self.json.text().as_ptr().addr()
    }

    fn parser_error(self, error: &serde_json::Error) -> Error {
        self.json.parser_error(self.offset(), error.line(), error.column(), error)
    }
}

/// The value of the member with this name, unless it is missing or `null`.
pub fn find<'a>(members: &[Member<'a>], name: &str) -> Option<Value<'a>> {
    members
        .iter()
        .find(|member| member.name == name)
        .map(|member| member.value)
        .filter(|value| !value.is_null())
}

struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
