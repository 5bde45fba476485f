//! Reads the lines of a shape, and their indentation.

use std::iter::Peekable;
use std::str::FromStr;
use std::vec;

use niblick_text::{Error, Lines};

use super::scanner::{MOST_DEPTH, Names, Scanner};
use crate::expr::Range;
use crate::rule::{Graph, GraphOption, Item, Line, MOST_BYTES, Repeat, Rule, Shape};

/// The most bytes in a shape's own text.
const MOST_TEXT: usize = 64 << 10;

/// A line of the shape that is not blank or a comment.
struct Statement {
    number: usize,
    text: String,
    /// In columns, with a tab stop every 8.
    indent: usize,
}

impl Statement {
    fn error<T>(&self, message: impl std::fmt::Display) -> Result<T, Error> {
        Err(Error::new(self.number, self.text.chars().take_while(|c| c.is_whitespace()).count() + 1, message))
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.len() > MOST_TEXT {
            return Err(Error::at_offset(text, MOST_TEXT, "a shape has at most 64 KiB"));
        }
        let mut lines = Lines::new(text);
        let mut statements = Vec::new();
        while let Some(line) = lines.next_content()? {
            let text = String::from_utf8_lossy(line.raw()).replace(['\u{feff}', '\u{200b}'], "");
            let spaces = text.chars().take_while(|c| c.is_whitespace());
            let indent = spaces.fold(0, |column, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 });
            statements.push(Statement { number: line.number(), text, indent });
        }
        let mut parser = Parser { statements: statements.into_iter().peekable(), names: Names::default() };
        let rules = parser.block(0, false)?;
        match parser.statements.next() {
            Some(stray) => stray.error("this line is indented less than the first"),
            None if rules.is_empty() => Err(Error::new(1, 1, "expected a shape, such as n=1..100")),
            None => Ok(Self { rules, names: parser.names.spellings }),
        }
    }
}

struct Parser {
    statements: Peekable<vec::IntoIter<Statement>>,
    names: Names,
}

impl Parser {
    /// The lines that are indented as the next one is. Alternatives do not see each other's names.
    fn block(&mut self, depth: usize, alternatives: bool) -> Result<Vec<Rule>, Error> {
        let indent = self.statements.peek().map_or(0, |statement| statement.indent);
        let visible = self.names.visible.len();
        let mut rules = Vec::new();
        let mut bytes = 0i64;
        while let Some(statement) = self.statements.next_if(|statement| statement.indent >= indent) {
            if statement.indent > indent {
                return statement.error("this indentation matches no `repeat(…):` or `either:` above");
            }
            let rule = self.rule(&statement, depth)?;
            if alternatives && matches!(rule, Rule::Let(..)) {
                return statement.error("`let` cannot be an alternative");
            }
            if alternatives {
                self.names.visible.truncate(visible);
                bytes = 0;
            }
            bytes = bytes.saturating_add(self.least_bytes(&rule));
            if bytes > MOST_BYTES {
                return statement.error("even the smallest such input is over the limit of 256 MiB");
            }
            rules.push(rule);
        }
        Ok(rules)
    }

    fn body(&mut self, header: &Statement, depth: usize, alternatives: bool) -> Result<Vec<Rule>, Error> {
        if self.statements.peek().is_none_or(|next| next.indent <= header.indent) {
            return header.error("expected indented lines below this one");
        }
        if depth == MOST_DEPTH {
            return header.error(format!("this nests more than {MOST_DEPTH} deep"));
        }
        self.block(depth + 1, alternatives)
    }

    fn rule(&mut self, statement: &Statement, depth: usize) -> Result<Rule, Error> {
        let visible = self.names.visible.len();
        let mut scanner = Scanner::new(statement.number, &statement.text, &mut self.names);
        let rule = if scanner.take_word("either") {
            scanner.expect(":")?;
            scanner.finish()?;
            return Ok(Rule::Either(self.body(statement, depth, true)?));
        } else if scanner.take_call("repeat") {
            let count = scanner.length()?;
            scanner.expect(")")?;
            let clauses = scanner.at;
            // The clauses name what the body defines, so they are read after it.
            let mut repeat = Repeat::new(count, self.body(statement, depth, false)?);
            let inner = self.names.visible[visible..].to_vec();
            let mut scanner = Scanner::new(statement.number, &statement.text, &mut self.names);
            scanner.at = clauses;
            scanner.clauses(&mut repeat, &inner)?;
            self.names.visible.truncate(visible);
            return Ok(Rule::Repeat(repeat));
        } else if scanner.take_word("let") {
            let Some(label) = scanner.take_label() else {
                return scanner.expected("a name, as in let n=1..9");
            };
            let range = scanner.length()?;
            let name = scanner.names.define(label, &range);
            scanner.names.unmeasured.push(name);
            Rule::Let(name, range)
        } else if scanner.take_call("tree") {
            Rule::Graph(scanner.graph(true)?)
        } else if scanner.take_call("graph") {
            Rule::Graph(scanner.graph(false)?)
        } else {
            Rule::Line(scanner.line()?)
        };
        scanner.finish().map(|()| rule)
    }

    /// A number of bytes that every input of the rule reaches.
    fn least_bytes(&self, rule: &Rule) -> i64 {
        match rule {
            Rule::Line(line) => self.least_line_bytes(line).max(1),
            Rule::Let(..) => 0,
            Rule::Repeat(repeat) => {
                let row = repeat.body.iter().map(|rule| self.least_bytes(rule)).fold(0, i64::saturating_add);
                self.least(&repeat.count).saturating_mul(row.max(1))
            }
            Rule::Either(rules) => rules.iter().map(|rule| self.least_bytes(rule)).min().unwrap_or(0),
            Rule::Graph(graph) => {
                let row = self.least_line_bytes(&graph.rest).saturating_add(4);
                self.least(&graph.edge_count()).saturating_mul(row)
            }
        }
    }

    fn least_line_bytes(&self, line: &Line) -> i64 {
        line.items.iter().map(|item| self.least_item_bytes(item)).fold(0, i64::saturating_add)
    }

    /// With the space or the line end after it.
    fn least_item_bytes(&self, item: &Item) -> i64 {
        match item {
            Item::Integer(_, range) => 2 + i64::from(self.least(range).max(1).ilog10()),
            Item::Real(_) => 2,
            Item::Choice(options) => options.iter().map(|option| option.len() as i64 + 1).min().unwrap_or(1),
            Item::Word(word) => self.least(&word.length).saturating_add(1),
            Item::List(list) => {
                self.least(&list.length).saturating_mul(self.least_item_bytes(&list.item).max(1))
            }
            Item::Join(items) | Item::Brackets(items) => {
                items.iter().map(|item| (self.least_item_bytes(item) - 1).max(0)).fold(1, i64::saturating_add)
            }
        }
    }

    fn least(&self, range: &Range) -> i64 {
        range.low.span(&self.names.spans).0.max(0)
    }
}

impl Scanner<'_> {
    fn finish(&mut self) -> Result<(), Error> {
        if self.ended() { Ok(()) } else { self.expected("the end of the line") }
    }

    fn graph(&mut self, is_tree: bool) -> Result<Graph, Error> {
        let vertices = self.vertices()?;
        let edges = if is_tree { None } else { Some(self.expect(",").and_then(|()| self.length())?) };
        let mut options = Vec::new();
        while self.take(",") {
            let allowed = |option| !is_tree || option == GraphOption::Ordered;
            match GraphOption::ALL.iter().find(|(word, option)| allowed(*option) && self.take_word(word)) {
                Some((_, option)) => options.push(*option),
                None if is_tree => return self.expected("`ordered`"),
                None => return self.expected("connected, ordered, directed, multi or loops"),
            }
        }
        self.expect(")")?;
        let visible = self.names.visible.len();
        let rest = self.line()?;
        self.names.visible.truncate(visible);
        Ok(Graph { vertices, edges, options, rest })
    }

    /// What stands between `repeat(…)` and the colon.
    fn clauses(&mut self, repeat: &mut Repeat, inner: &[usize]) -> Result<(), Error> {
        while !self.take(":") {
            let start = self.here();
            let mut named = Vec::new();
            if self.take_call("distinct") {
                named = self.several(Self::name)?;
                repeat.distinct = Some(named.clone());
            } else if self.take_word("distinct") {
                repeat.distinct = Some(Vec::new());
                continue;
            } else if self.take_call("sorted") {
                named.push(self.name()?);
                repeat.sorted = named.first().copied();
            } else if self.take_call("sum") {
                let term = self.expr()?;
                self.expect(")")?;
                self.expect("<=")?;
                let most = self.expr()?.span(&self.names.spans);
                if most.0 != most.1 {
                    return self.error_at(start, "the bound on a sum must be a number");
                }
                repeat.sums.push((term, most.0));
                continue;
            } else if self.take_call("until") {
                repeat.until = Some(self.keyword()?);
            } else if self.take_call("once") {
                repeat.once = self.alphabet()?;
                let alphabet = repeat.grid_row().map_or(&[][..], |word| &word.alphabet);
                if alphabet.len() <= repeat.once.len() || repeat.once.iter().any(|c| !alphabet.contains(c)) {
                    return self
                        .error_at(start, "`once` needs rows of one word, with these letters and others");
                }
            } else {
                return self.expected("`:`, or distinct(…), sorted(…), sum(…), once(…) or until(…)");
            }
            if named.iter().any(|name| !inner.contains(name)) {
                return self.error_at(start, "expected names from the indented lines");
            }
            self.expect(")")?;
        }
        self.finish()
    }
}
