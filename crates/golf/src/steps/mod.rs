//! The edits that may make a source shorter.
//!
//! None of them has to keep the source's meaning, since the guard tries each. The `rules` of a language's table are its
//! idioms. `cuts` take parts away, `variables` moves values between names and the places where they are used, and
//! `literals` spells values in other ways.

mod cuts;
mod literals;
mod rules;
mod variables;

use self::rules::Table;
use crate::language::{Language, Parser, Syntax};
use crate::tree::{Path, Place, Tree};

/// When an edit is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It usually keeps the meaning, and is tried even if it adds bytes.
    Idiom,
    /// It is right only if the inputs never need what it removes.
    Cut,
    /// It hides patterns from the others, so it comes last.
    Alias,
}

#[derive(Clone)]
pub(crate) struct Edit {
    /// What a report calls it.
    pub name: &'static str,
    pub kind: Kind,
    pub path: Path,
    /// What comes in place of the node at the path.
    pub new: Tree,
    /// It is the same for the same change in the same surroundings.
    pub key: u64,
}

/// The edits for one tree, as they are found.
pub(crate) struct Edits(pub Vec<Edit>);

impl Edits {
    pub fn add(&mut self, name: &'static str, kind: Kind, place: Place, new: Tree) {
        if new != *place.tree {
            let key = place.tree.key
                ^ new.key.rotate_left(21)
                ^ place.parent.key.rotate_left(42)
                ^ place.index as u64;
            self.0.push(Edit { name, kind, path: place.path.into(), new, key });
        }
    }
}

/// Proposes edits for sources of one language.
pub(crate) struct Steps {
    pub language: Language,
    pub syntax: &'static dyn Syntax,
    parser: Parser,
    table: Table,
}

impl Steps {
    pub fn new(parser: Parser) -> Self {
        Self {
            language: parser.language,
            syntax: parser.language.syntax(),
            parser,
            table: Table::read(parser),
        }
    }

    pub fn parse(&self, source: &str) -> Result<Tree, niblick_text::Error> {
        self.parser.parse(source)
    }

    /// A pattern that the language's table names, such as its `assignment`.
    pub fn form(&self, name: &str) -> &Tree {
        &self.forms(name)[0]
    }

    /// The same, for a name with several patterns.
    pub fn forms(&self, name: &str) -> &[Tree] {
        self.table.forms(name)
    }

    /// Every edit of a source. `answer` is the name of its function, if it is one.
    pub fn edits(&self, source: &Tree, answer: Option<&Tree>, has_aliases: bool) -> Vec<Edit> {
        let mut edits = Edits(Vec::new());
        let unused = Vec::from_iter(source.unused_names().take(2));
        source.walk(&mut |place| {
            self.table.apply(self.syntax, place, &unused, &mut edits);
            cuts::propose(self, place, &mut edits);
            literals::propose(self, place, &mut edits);
            variables::propose(self, source, place, answer, &mut edits);
        });
        if let Some(name) = unused.first().filter(|_| has_aliases) {
            variables::aliases(self, source, name, &mut edits);
        }
        edits.0
    }

    /// The source with one letter for each variable that it sets, and the new name of one of them.
    pub fn renamed(&self, source: &Tree, answer: Option<&Tree>) -> (Tree, Option<Tree>) {
        let mut long: Vec<Tree> = Vec::new();
        source.walk(&mut |place| {
            let is_target = !["subscript", "subscript_expression", "attribute", "member_expression"]
                .contains(&place.tree.kind);
            let names = if is_target && self.syntax.binds(place) { place.tree.names() } else { Vec::new() };
            for name in names.into_iter().filter(|name| name.text.len() > 1 && !name.text.starts_with("__")) {
                long.extend(Some(name).filter(|name| !long.contains(name)));
            }
        });
        let mut free = Vec::from_iter(source.unused_names());
        let (mut source, mut answer) = (source.clone(), answer.cloned());
        for name in long {
            // A name keeps its first letter if that is free, so that the result can still be read.
            let initials = [
                name.text[..name.text.ceil_char_boundary(1)].to_owned(),
                name.text.to_uppercase().chars().take(1).collect(),
            ];
            let wanted = initials.iter().find_map(|initial| free.iter().position(|it| *it.text == **initial));
            let Some(short) = wanted.or((!free.is_empty()).then_some(0)).map(|at| free.remove(at)) else {
                break;
            };
            source = source.substituted(&name, &short);
            answer = answer.map(|answer| answer.substituted(&name, &short));
        }
        (source, answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_step_is_proposed() {
        use Language::{JavaScript, Python};
        for (language, source, edited) in [
            (Python, "def f(a):return a", "f=lambda a:a"),
            (Python, "a<b and b<=c", "a<b<=c"),
            (Python, "l.append(a+1)", "l+=a+1,"),
            (Python, "for a in b:\n if c:l+=a,", "l+=[a for a in b if c]"),
            (Python, "x=a+b;f(x,x)", "f(x:=a+b,x)"),
            (Python, "x=a+b;f(x*2)", "f((a+b)*2)"),
            (Python, "def f(a,b):\n while b:a,b=b,a%b\n return a", "f=lambda a,b:f(b,a%b)if b else a"),
            (Python, "for i in range(len(l)):f(l[i])", "for i in l:f(i)"),
            (Python, "import math;math.gcd(a)", "from math import*;gcd(a)"),
            (Python, "g=lambda a:a*a;g(b+1)", "(b+1)*(b+1)"),
            (Python, "[\"no\",\"yes\"][a]", "\"nyoes\"[a::2]"),
            (Python, "range(a)+range(b)", "c=range;c(a)+c(b)"),
            (JavaScript, "function f(a){b();return a}", "f=a=>{b();return a}"),
            (JavaScript, "f=a=>{b();c();return a}", "f=a=>(b(),c(),a)"),
            (JavaScript, "let a=1,b=2", "a=1;b=2"),
            (JavaScript, "if(a){b();c()}", "a&&(b(),c())"),
            (JavaScript, "for(i=0;i<9;i++)f(i)", "for(i=0;i<9;)f(i++)"),
            (JavaScript, "a.join(\"\")", "a.join``"),
        ] {
            let steps = Steps::new(Parser { language, parse: crate::parser::parse });
            let tree = steps.parse(source).unwrap();
            let mut results =
                steps.edits(&tree, None, true).into_iter().map(|edit| tree.replaced(&edit.path, &edit.new));
            assert!(results.any(|result| steps.syntax.print(&result) == edited), "{source}");
        }
    }
}
