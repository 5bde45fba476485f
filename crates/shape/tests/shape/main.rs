//! Shapes: their language, what is learned from samples, and what failures shrink to.

mod language;
mod learning;
mod problems;
mod properties;
mod shrinking;
mod statements;

use std::collections::HashSet;

use niblick_shape::Oracle;
use niblick_shape::{Inputs, Shape};

/// An oracle that asks a function, and counts its runs.
struct Asker<F> {
    fails: F,
    tried: HashSet<String>,
}

impl<F: FnMut(&str) -> bool> Oracle<String> for Asker<F> {
    fn first_failing(&mut self, mut candidates: &mut dyn Iterator<Item = String>) -> Option<String> {
        Iterator::find(&mut candidates, |input| self.tried.insert(input.clone()) && (self.fails)(input))
    }
}

/// The shrunk input, and how many runs it took.
fn shrink(inputs: &Inputs, input: &str, fails: impl FnMut(&str) -> bool) -> (String, usize) {
    let mut asker = Asker { fails, tried: HashSet::new() };
    (inputs.shrink(input, &mut asker), asker.tried.len())
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|text| text.to_string()).collect()
}

fn learn(samples: &[&str]) -> Inputs {
    Inputs::learn(owned(samples), &[])
}

fn shape(text: &str) -> Shape {
    text.parse().unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

/// The integers of each line.
fn rows(input: &str) -> Vec<Vec<i64>> {
    input.lines().map(|line| line.split(' ').filter_map(|word| word.parse().ok()).collect()).collect()
}

/// Shapes that use all of the language between them, as they are printed.
const SHAPES: [&str; 13] = [
    "t=1..9\nrepeat(t) sum(n) <= 12:\n  n=1..10\n  reversed(n, 0..9) decreasing(n, 1..99)\n  list(n, a=-3..3 where a != 0)\n",
    "t=1..100\nrepeat(t):\n  n=2..2e5 m=0..n*(n-1)/2\n  list(n, -1e9..1e9)\n  tree(n) 1..50\n  repeat(3):\n    \
     word(1..n, \"#.a-z\")\n  either:\n    \"add\" 1..n\n    \"ask\" l=1..n l..n\n",
    "n=1..50 m=0..100\ngraph(n, m, connected) -5..5\ngraph(0..n-1, m, directed, multi, loops)\n",
    "n=1..50\nsorted(n, 0..9)\nincreasing(n, -99..99)\ndistinct(n, 1..n+3)\npermutation(0..n-1)\nparents(n)\n",
    "n=0..20\nrepeat(n) distinct(x, y) sorted(x):\n  x=0..4 y=0..4 real(-1.5..2.25, 0..3) where x != y and x+y < 8\n",
    "repeat(1..9) until(\"0 0\"):\n  0..2 0..2\n",
    "h=1..9 w=2..9\nrepeat(h) once(\"ES\"):\n  word(w, \"#.ES\")\n",
    "let w=1..6\nrepeat(1..6) distinct:\n  word(w, \"01\")\n\"\"\nlist(w, 1..9)\n",
    "word(1..30, \" a-z\", \"pea soup\")\njoin(0..23, \":\", word(2, \"0-5\")) choice(\"a\", \"ab\", \"b c\")\n",
    "let n=0..5\n[list(n, [list(0..3, -9..9)])]\n[sorted(n, 1..9)]\n[string(0..5, \"\\n \\\"\\\\aé-\"), choice(\"false\", \"true\")]\n",
    "list(1..9, 1..9) 1..9\nrepeat(0..5):\n  1..9\n1..9\n",
    "n=2..30 k=1..min(n, 5)\ntree(0..n-1, ordered) word(0..2, \"LR\")\ndistinct(k, word(1..2, \"ab\"))\n",
    "-9223372036854775808..9223372036854775807 a=1..2^10 -a..a%7\n",
];
