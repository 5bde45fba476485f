//! New values, written as a block of tests writes its own.

use niblick_formats::block::Block;
use niblick_formats::literal::Literal;

/// How a block writes its lists. A program reads them as text, so new ones must be written alike.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    brackets: [&'static str; 2],
    separator: &'static str,
    quote: &'static str,
    truths: [&'static str; 2],
}

impl Default for Spelling {
    fn default() -> Self {
        Self { brackets: ["[", "]"], separator: ", ", quote: "\"", truths: ["false", "true"] }
    }
}

impl Spelling {
    /// The one that gives the most of the block's own inputs.
    pub fn of(block: &Block) -> Self {
        let tests = &block.tests()[..block.tests().len().min(50)];
        let score = |spelling: Self| {
            tests.iter().filter(|test| spelling.lines(test.arguments()) == test.input()).count()
        };
        let mut best = Self::default();
        let mut most = score(best);
        for brackets in [["[", "]"], ["(", ")"], ["{", "}"]] {
            for separator in [", ", ",", " ", "; ", ";"] {
                for quote in ["\"", "'"] {
                    for truths in [["false", "true"], ["False", "True"]] {
                        let spelling = Self { brackets, separator, quote, truths };
                        if score(spelling) > most {
                            most = score(spelling);
                            best = spelling;
                        }
                    }
                }
            }
        }
        best
    }

    pub fn write(self, value: &Literal) -> String {
        match value {
            Literal::List(items) => {
                let items: Vec<String> = items.iter().map(|item| self.write(item)).collect();
                format!("{}{}{}", self.brackets[0], items.join(self.separator), self.brackets[1])
            }
            Literal::Bool(truth) => self.truths[usize::from(*truth)].into(),
            Literal::String(text) if !text.contains(['"', '\'']) => {
                value.to_string().replace('"', self.quote)
            }
            _ => value.to_string(),
        }
    }

    /// What a program reads: one literal a line, with a string unquoted.
    pub fn lines(self, arguments: &[Literal]) -> String {
        let line = |value: &Literal| match value {
            Literal::String(text) => format!("{text}\n"),
            _ => self.write(value) + "\n",
        };
        arguments.iter().map(line).collect()
    }
}
