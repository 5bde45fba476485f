//! Which file is the expected output of which input, by their names.
//!
//! Every tool has its own names, and one rule fits them: **an output has its input's path, with a word for "output"
//! wherever the two differ and the input has a word for "input"**. So `in/x.in.1` goes with `out/x.out.1`. An input
//! that has no such word gets one added as an extension, as `01` goes with `01.a`.

use std::collections::{BTreeMap, BTreeSet};

const INPUTS: [&str; 6] = ["in", "inp", "input", "inputs", "dat", "i"];

/// In order of preference. Some tools keep a program's own output as `out`, beside the expected one.
const OUTPUTS: [&str; 11] =
    ["ans", "answer", "answers", "expected", "ok", "sol", "a", "out", "output", "outputs", "o"];

/// These mean other things too, and count only as an extension.
const ONLY_LAST: [&str; 4] = ["dat", "ok", "sol", "a"];

/// These count only before a number, as in `I.1`.
const ONLY_FIRST: [&str; 2] = ["i", "o"];

/// What a word of a name says about its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is an input.
    Input,
    /// It is an output. Of several, the one with the least number is the expected one.
    Output(usize),
}

/// A path with `/` between its parts, as runs of letters and runs of anything else.
struct Name<'a> {
    text: &'a str,
    words: Vec<(&'a str, Option<Role>)>,
}

impl<'a> Name<'a> {
    /// `None` if its extension is that of a source, a picture or anything else but a test.
    fn new(text: &'a str) -> Option<Self> {
        let (_, file) = text.rsplit_once('/').unwrap_or(("", text));
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let is_numbered = extension.starts_with(|c: char| c.is_ascii_digit());
        let mut words = Vec::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let length =
                rest.find(|c: char| c.is_alphabetic() != first.is_alphabetic()).unwrap_or(rest.len());
            let word = &rest[..length];
            let is = |known: &&str| known.eq_ignore_ascii_case(word);
            let counts = if ONLY_LAST.iter().any(is) {
                rest == extension
            } else {
                !ONLY_FIRST.iter().any(is) || rest == file && word == stem && is_numbered
            };
            let role = INPUTS
                .iter()
                .any(is)
                .then_some(Role::Input)
                .or(OUTPUTS.iter().position(is).map(Role::Output));
            words.push((word, role.filter(|_| counts)));
            rest = &rest[length..];
        }
        let is_role = words.last().is_some_and(|&(word, role)| word == extension && role.is_some());
        (extension.is_empty() || extension.eq_ignore_ascii_case("txt") || is_numbered || is_role)
            .then_some(Self { text, words })
    }

    fn role(&self) -> Option<Role> {
        self.words.iter().rev().find_map(|&(_, role)| role)
    }

    /// What it has in common with its partner.
    fn key(&self) -> Vec<&'a str> {
        self.words.iter().map(|&(word, role)| if role.is_some() { "" } else { word }).collect()
    }

    /// What it has in common with the inputs that the same tool wrote.
    fn pattern(&self) -> Vec<String> {
        let roles = self.words.iter().filter(|(_, role)| role.is_some()).map(|(word, _)| word.to_lowercase());
        let last = self.words.last().map_or("", |(word, _)| word);
        let end = if last.ends_with(|c: char| c.is_ascii_digit()) { "0" } else { last };
        roles.chain([end.into()]).collect()
    }

    /// How well a name with the same key fits as its output, if it does. Less is better.
    fn distance(&self, output: &Self) -> Option<(usize, usize)> {
        let changes =
            self.words.iter().zip(&output.words).filter(|(own, other)| !own.0.eq_ignore_ascii_case(other.0));
        let rank = |(own, other): (&(_, _), &(_, _))| match (own.1, other.1) {
            (Some(Role::Input), Some(Role::Output(rank))) => Some(rank),
            _ => None,
        };
        let ranks: Vec<usize> = changes.map(rank).collect::<Option<_>>()?;
        Some((*ranks.iter().max()?, ranks.len()))
    }

    /// The rest of it and its rank, if its extension is a word for "output".
    fn without_output_extension(&self) -> Option<(&'a str, usize)> {
        let &(word, Some(Role::Output(rank))) = self.words.last()? else { return None };
        Some((self.text.strip_suffix(word)?.strip_suffix('.')?, rank))
    }
}

/// What a path, with `/` between its parts, says about its file.
pub fn role(name: &str) -> Option<Role> {
    Name::new(name)?.role()
}

/// Whether a file of this name may be a part of a test.
pub fn may_be_test(name: &str) -> bool {
    Name::new(name)
        .is_some_and(|name| name.role().is_some() || name.text.contains(|c: char| c.is_ascii_digit()))
}

/// Whether a name says nothing but "input" or "output", as do the files in which people try things out.
pub(super) fn is_scratch(name: &str) -> bool {
    let says_nothing =
        |word: &&str| word.eq_ignore_ascii_case("txt") || !word.contains(char::is_alphanumeric);
    Name::new(name).is_some_and(|name| name.key().iter().all(says_nothing))
}

/// Some names, sorted into tests.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Pairing<'a> {
    /// Each input with its output. One that has none is here if it ends in `.in`, or is named as the others are.
    pub tests: Vec<(&'a str, Option<&'a str>)>,
    /// The other names that look like an input or an output.
    pub strays: Vec<(&'a str, Role)>,
}

impl<'a> Pairing<'a> {
    /// Pairs paths that have `/` between their parts.
    pub fn of(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names = Vec::from_iter(names.into_iter().filter_map(Name::new));
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        names.iter().for_each(|name| groups.entry(name.key()).or_default().push(name));
        let mut pairs = BTreeMap::new();
        let mut outputs = BTreeSet::new();
        for group in groups.values() {
            for input in group {
                let fitting = group.iter().filter_map(|output| Some((input.distance(output)?, output.text)));
                outputs.extend(fitting.clone().map(|(_, output)| output));
                pairs.extend(fitting.min().map(|(_, output)| (input.text, output)));
            }
        }

        let mut by_stem = BTreeMap::<_, BTreeSet<_>>::new();
        for output in names.iter().filter(|name| !outputs.contains(name.text)) {
            if let Some((stem, rank)) = output.without_output_extension() {
                by_stem.entry(stem).or_default().insert((rank, output.text));
            }
        }
        for input in names.iter().filter(|name| !matches!(name.role(), Some(Role::Output(_)))) {
            // A compiled program has no extension either, but seldom ends in a number.
            let may_be_input = input.role().is_some() || input.text.ends_with(|c: char| c.is_ascii_digit());
            let stem = input.text.strip_suffix(".txt").or(may_be_input.then_some(input.text));
            if let Some(fitting) =
                stem.and_then(|stem| by_stem.get(stem)).filter(|_| !pairs.contains_key(input.text))
            {
                outputs.extend(fitting.iter().map(|(_, output)| output));
                pairs.extend(fitting.first().map(|&(_, output)| (input.text, output)));
            }
        }

        let patterns =
            BTreeSet::from_iter(names.iter().filter(|it| pairs.contains_key(it.text)).map(Name::pattern));
        let mut pairing = Self::default();
        for name in names.iter().filter(|name| !outputs.contains(name.text)) {
            let is_number =
                name.text.rsplit('/').next().is_some_and(|file| file.bytes().all(|c| c.is_ascii_digit()));
            let is_usual = patterns.contains(&name.pattern());
            match (pairs.get(name.text), name.role()) {
                (Some(&output), _) => pairing.tests.push((name.text, Some(output))),
                (_, Some(Role::Input)) if is_usual || name.text.to_lowercase().ends_with(".in") => {
                    pairing.tests.push((name.text, None));
                }
                (_, None) if is_usual && is_number => pairing.tests.push((name.text, None)),
                (_, role) => {
                    pairing.strays.extend(role.or(is_number.then_some(Role::Input)).map(|it| (name.text, it)))
                }
            }
        }
        pairing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(names: &str) -> String {
        let Pairing { tests, strays } = Pairing::of(names.split(' '));
        let tests = tests.iter().map(|(input, output)| format!("{input}>{}", output.unwrap_or_default()));
        Vec::from_iter(tests.chain(strays.iter().map(|(name, _)| format!("?{name}")))).join(" ")
    }

    #[test]
    fn the_names_of_every_tool_are_paired() {
        for pair in [
            "1.in 1.ans",
            "1.IN 1.out",
            "in_1.txt out_1.txt",
            "a_input0.txt a_output0.txt",
            "01 01.a",
            "tests/01.txt tests/01.ans",
            "input/input00.txt output/output00.txt",
            "in/01.txt out/01.txt",
            "in/01.in out/01.in",
            "in/example_00.in out/example_00.out",
            "x.dummy.in.1a x.dummy.out.1a",
            "I.1 O.1",
            "001.dat 001.ans",
            "1/input.txt 1/output.txt",
            "all-in/output.in all-in/output.out",
            "1.in 1.in.out",
        ] {
            assert_eq!(paired(pair), pair.replace(' ', ">"));
        }
    }

    #[test]
    fn other_files_are_not_taken_for_tests_and_odd_ones_are_named() {
        for (names, expected) in [
            ("a.cpp i.cpp o.cpp a i o input.py output.py notes.txt", ""),
            ("a.in a.out i.in i.out o.in o.out", "a.in>a.out i.in>i.out o.in>o.out"),
            ("1 1.in 1.out 1.ans 1.o", "1.in>1.ans ?1"),
            ("1.in 1.out add.in.2 3.ans 4.in", "1.in>1.out 4.in> ?add.in.2 ?3.ans"),
            ("01 01.a 02 03.a", "01>01.a 02> ?03.a"),
            ("in_1.txt out_1.txt in_2.txt", "in_1.txt>out_1.txt in_2.txt>"),
        ] {
            assert_eq!(paired(names), expected);
        }
    }
}
