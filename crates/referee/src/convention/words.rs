//! A convention as the words that a user types, and as a sentence.

use std::fmt;
use std::str::FromStr;

use niblick_base::Error;

use super::{Convention, Encoding, Layout, Notation, Output};

/// Each row has a departure, its word, and what the sentence says of it.
type Table<T> = [(T, &'static str, &'static str)];

const FORMS: &Table<Encoding> = &[
    (Encoding::Characters, "chars", "as a list of characters"),
    (Encoding::Digits, "digits", "as a list of digits"),
    (Encoding::Text, "string", "as a string"),
    (Encoding::PlusOne, "plus-one", "one higher than the tests have it"),
    (Encoding::MinusOne, "minus-one", "one lower than the tests have it"),
    (Encoding::LengthFirst, "length-first", "after its length"),
    (Encoding::NoLength, "no-length", "without its length, ending in 0"),
];

const NOTATIONS: &Table<Notation> = &[
    (Notation::Literals, "literals", "reads values in its language's own spelling"),
    (Notation::Quoted, "quoted", "reads values in its language's own spelling, with strings in quotes"),
    (Notation::Words, "words", "reads a list as items between spaces"),
];

const LAYOUTS: &Table<Layout> = &[
    (Layout::OneLine, "one-line", "reads its inputs from one line"),
    (Layout::Arguments, "arguments", "takes its inputs as command-line arguments"),
];

const OUTPUTS: &Table<Output> = &[
    (Output::Digits, "output-digits", "gives a number as a list of digits"),
    (Output::Status, "status", "ends with status 0 for truthy, and with another for falsy"),
    (Output::ExitCode, "exit-code", "ends with status 0 for falsy, and with another for truthy"),
    (Output::Swapped, "swapped", "swaps truthy and falsy"),
    (Output::PlusOne, "output-plus-one", "gives outputs one higher than the tests have them"),
    (Output::MinusOne, "output-minus-one", "gives outputs one lower than the tests have them"),
    (Output::FirstTerms, "first-terms", "gives the first n terms"),
    (Output::NthTerm, "nth-term", "gives the nth term"),
    (Output::Endless, "endless", "gives the whole sequence"),
    (Output::EndlessList, "endless-list", "gives the whole sequence"),
];

fn named<T: Copy>(table: &Table<T>, word: &str) -> Option<T> {
    table.iter().find(|row| row.1 == word).map(|row| row.0)
}

fn said<T: PartialEq>(table: &Table<T>, departure: Option<T>) -> Option<(String, String)> {
    table.iter().find(|row| Some(&row.0) == departure.as_ref()).map(|row| (row.1.into(), row.2.into()))
}

impl Convention {
    /// The word and the clause for each departure.
    fn parts(&self) -> Vec<(String, String)> {
        let spread = self.spreads.then(|| ("spread".into(), "takes the items of the input apart".into()));
        let numbers = Vec::from_iter(self.order.iter().map(|index| (index + 1).to_string()));
        let order = (!numbers.is_empty()).then(|| {
            (
                format!("order={}", numbers.join(",")),
                format!("takes the inputs in the order {}", numbers.join(", ")),
            )
        });
        let forms = self.forms.iter().filter_map(|(index, form)| {
            let (word, clause) = said(FORMS, Some(*form))?;
            Some((format!("{word}={}", index + 1), format!("takes input {} {clause}", index + 1)))
        });
        let in_place = self.in_place().map(|place| {
            (
                format!("in-place={}", place + 1),
                format!("gives its output by changing argument {}", place + 1),
            )
        });
        let rest = [
            said(NOTATIONS, self.notation),
            said(LAYOUTS, self.layout),
            said(OUTPUTS, self.output),
            in_place,
        ];
        spread.into_iter().chain(order).chain(forms).chain(rest.into_iter().flatten()).collect()
    }

    /// What the answer does, as a clause without a subject. The plain call has none.
    pub(crate) fn clause(&self) -> Option<String> {
        let mut clauses = Vec::from_iter(self.parts().into_iter().map(|(_, clause)| clause));
        let last = clauses.pop()?;
        Some(if clauses.is_empty() { last } else { format!("{}, and {last}", clauses.join(", ")) })
    }

    /// What the answer does, in a sentence for its post. The plain call has none.
    pub fn sentence(&self) -> Option<String> {
        self.clause().map(|clause| format!("It {clause}."))
    }

    /// Adds one word's departure. `None` if it is no such word, or if it contradicts an earlier one.
    fn add(&mut self, word: &str) -> Option<()> {
        let (name, numbers) = word.split_once('=').unwrap_or((word, "1"));
        let indices = numbers.split(',').map(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let indices: Vec<usize> = indices.collect::<Option<_>>()?;
        let is_new = match (name, &indices[..]) {
            _ if word == "plain" => true,
            _ if word == "spread" => !std::mem::replace(&mut self.spreads, true),
            ("order", _) if (0..indices.len()).all(|index| indices.contains(&index)) => {
                std::mem::replace(&mut self.order, indices).is_empty()
            }
            ("in-place", &[place]) => self.output.replace(Output::InPlace(place)).is_none(),
            _ => match (named(FORMS, name), named(NOTATIONS, word), named(LAYOUTS, word)) {
                (Some(form), ..) => indices.into_iter().all(|index| self.forms.insert(index, form).is_none()),
                (_, Some(notation), _) => self.notation.replace(notation).is_none(),
                (.., Some(layout)) => self.layout.replace(layout).is_none(),
                _ => self.output.replace(named(OUTPUTS, word)?).is_none(),
            },
        };
        is_new.then_some(())
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = Vec::from_iter(self.parts().into_iter().map(|(word, _)| word)).join(" ");
        f.write_str(if words.is_empty() { "plain" } else { &words })
    }
}

impl FromStr for Convention {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut convention = Self::default();
        for word in text.split_whitespace() {
            convention.add(word).ok_or_else(|| {
                let forms = FORMS.iter().map(|row| format!("{}=N", row.1));
                let others = NOTATIONS.iter().map(|row| row.1).chain(LAYOUTS.iter().map(|row| row.1));
                let others = others.chain(OUTPUTS.iter().map(|row| row.1)).map(String::from);
                let known = Vec::from_iter(forms.chain(others)).join(", ");
                Error::Usage(format!(
                    "`{word}` is unknown, or contradicts a word before it: expected plain, spread, order=2,1, in-place=N, {known}"
                ))
            })?;
        }
        Ok(convention)
    }
}
