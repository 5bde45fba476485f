//! Writes a shape as the text that reads as it.

use std::fmt;

use crate::decimal;
use crate::expr::{Condition, Expr, Name, Operator, Range};
use crate::rule::{GraphOption, Item, Line, Order, Repeat, Rule, Shape};

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.print_block(f, &self.rules, 0)
    }
}

impl Shape {
    fn print_block(&self, f: &mut fmt::Formatter, rules: &[Rule], indent: usize) -> fmt::Result {
        for rule in rules {
            let (text, body) = match rule {
                Rule::Line(line) => (self.line_text(line), &[][..]),
                Rule::Let(name, range) => {
                    (format!("let {}={}", self.names[*name], self.range_text(range)), &[][..])
                }
                Rule::Repeat(repeat) => (self.repeat_text(repeat), &repeat.body[..]),
                Rule::Either(rules) => ("either:".into(), &rules[..]),
                Rule::Graph(graph) => {
                    let mut arguments = vec![self.vertices_text(&graph.vertices)];
                    arguments.extend(graph.edges.iter().map(|edges| self.range_text(edges)));
                    let options =
                        GraphOption::ALL.iter().filter(|(_, option)| graph.options.contains(option));
                    arguments.extend(options.map(|(word, _)| word.to_string()));
                    let keyword = if graph.edges.is_some() { "graph" } else { "tree" };
                    (format!("{} {}", call(keyword, arguments), self.line_text(&graph.rest)), &[][..])
                }
            };
            writeln!(f, "{:indent$}{}", "", text.trim_end())?;
            self.print_block(f, body, indent + 2)?;
        }
        Ok(())
    }

    fn repeat_text(&self, repeat: &Repeat) -> String {
        let spell = |name: &Name| self.names[*name].clone();
        let mut words = vec![call("repeat", [self.range_text(&repeat.count)])];
        words.extend(repeat.distinct.iter().map(|names| match &names[..] {
            [] => "distinct".into(),
            _ => call("distinct", names.iter().map(spell)),
        }));
        words.extend(repeat.sorted.iter().map(|name| call("sorted", [spell(name)])));
        let sum =
            |(term, most): &(Expr, i64)| format!("sum({}) <= {}", self.expr_text(term, 0), short(*most));
        words.extend(repeat.sums.iter().map(sum));
        words.extend((!repeat.once.is_empty()).then(|| call("once", [alphabet(&repeat.once)])));
        words.extend(repeat.until.iter().map(|line| call("until", [quote(line)])));
        words.join(" ") + ":"
    }

    fn line_text(&self, line: &Line) -> String {
        self.items_text(&line.items, &line.conditions)
    }

    fn items_text(&self, items: &[Item], conditions: &[Condition]) -> String {
        let mut words: Vec<String> = items.iter().map(|item| self.item_text(item)).collect();
        for (at, condition) in conditions.iter().enumerate() {
            let (left, right) = (self.expr_text(&condition.left, 0), self.expr_text(&condition.right, 0));
            words.push(format!(
                "{} {left} {} {right}",
                if at == 0 { "where" } else { "and" },
                condition.sign
            ));
        }
        words.join(" ")
    }

    fn item_text(&self, item: &Item) -> String {
        let each = |items: &[Item]| items.iter().map(|item| self.item_text(item)).collect::<Vec<_>>();
        match item {
            Item::Integer(None, range) => self.range_text(range),
            Item::Integer(Some(name), range) => format!("{}={}", self.names[*name], self.range_text(range)),
            Item::Real(real) => {
                let [low, high] =
                    [real.low, real.high].map(|units| decimal::format(units, (0, real.places.1)));
                let places = Range::between(real.places.0.into(), real.places.1.into());
                call("real", [format!("{low}..{high}"), self.range_text(&places)])
            }
            Item::Choice(options) if options.len() == 1 => quote(&options[0]),
            Item::Choice(options) => call("choice", options.iter().map(|option| quote(option))),
            Item::Word(word) => {
                let mut arguments = vec![self.range_text(&word.length), alphabet(&word.alphabet)];
                arguments.extend(word.favourites.iter().map(|favourite| quote(favourite)));
                call(if word.quoted { "string" } else { "word" }, arguments)
            }
            Item::List(list) => {
                let keyword =
                    Order::ALL.iter().find(|(_, order)| *order == list.order).map_or("", |(word, _)| word);
                match (list.order, &*list.item) {
                    (Order::Permutation | Order::Parents, Item::Integer(_, vertices)) => {
                        call(keyword, [self.vertices_text(vertices)])
                    }
                    (_, item) => {
                        let item = self.items_text(std::slice::from_ref(item), &list.conditions);
                        call(keyword, [self.range_text(&list.length), item])
                    }
                }
            }
            Item::Join(items) => call("join", each(items)),
            Item::Brackets(items) => format!("[{}]", each(items).join(", ")),
        }
    }

    fn vertices_text(&self, range: &Range) -> String {
        match range.low {
            Expr::Number(1) => self.expr_text(&range.high, 0),
            _ => format!("{}..{}", self.expr_text(&range.low, 0), self.expr_text(&range.high, 0)),
        }
    }

    fn range_text(&self, range: &Range) -> String {
        match range.exact() {
            Some(expr) => self.expr_text(expr, 0),
            None => format!("{}..{}", self.expr_text(&range.low, 0), self.expr_text(&range.high, 0)),
        }
    }

    /// With parentheses if it binds less tightly than `outer`.
    fn expr_text(&self, expr: &Expr, outer: u8) -> String {
        let (operator, left, right) = match expr {
            Expr::Number(number) if *number < 0 && outer > 0 => return format!("({})", short(*number)),
            Expr::Number(number) => return short(*number),
            Expr::Name(name) => return self.names[*name].clone(),
            Expr::Binary(operator, left, right) => (operator, left, right),
        };
        let (sign, binding) = match operator {
            Operator::Add => ("+", 1),
            Operator::Subtract => ("-", 1),
            Operator::Multiply => ("*", 2),
            Operator::Divide => ("/", 2),
            Operator::Remainder => ("%", 2),
            Operator::Power => ("^", 3),
            Operator::Min => return call("min", [left, right].map(|side| self.expr_text(side, 0))),
            Operator::Max => return call("max", [left, right].map(|side| self.expr_text(side, 0))),
        };
        let text = match (operator, &**left) {
            (Operator::Subtract, Expr::Number(0)) => format!("-{}", self.expr_text(right, 3)),
            (Operator::Power, _) => format!("{}^{}", self.expr_text(left, 4), self.expr_text(right, 4)),
            _ => format!("{}{sign}{}", self.expr_text(left, binding), self.expr_text(right, binding + 1)),
        };
        if binding < outer { format!("({text})") } else { text }
    }
}

fn call(keyword: &str, arguments: impl IntoIterator<Item = String>) -> String {
    format!("{keyword}({})", arguments.into_iter().collect::<Vec<_>>().join(", "))
}

fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// `2e5` for 200000.
pub(crate) fn short(number: i64) -> String {
    let full = number.to_string();
    let digits = full.trim_end_matches('0');
    match full.len() - digits.len() {
        zeros @ 5.. if digits.trim_start_matches('-').len() == 1 => format!("{digits}e{zeros}"),
        _ => full,
    }
}

/// Letters in order, with runs written as `a-z` and any dash last.
fn alphabet(letters: &[char]) -> String {
    let others: Vec<char> = letters.iter().copied().filter(|&c| c != '-').collect();
    let mut text = String::new();
    for run in others.chunk_by(|&a, &b| u32::from(a) + 1 == u32::from(b)) {
        match run {
            [first, _, _, .., last] => text.extend([first, &'-', last]),
            _ => text.extend(run),
        }
    }
    text.extend(letters.iter().find(|&&c| c == '-'));
    quote(&text)
}
