//! A link to Attempt This Online that runs an answer on its tests.

use std::ops::ControlFlow;

use niblick_base::{Data, Error, Stop, clip};
use niblick_formats::literal::Literal;
use niblick_formats::post::Link;
use niblick_referee::{Dialect, Function};

use super::{Answer, Builder, Source};
use crate::referee::Subject;
use crate::{BuiltIn, Referee};

/// The most tests in a link, of a block and of any other kind. A post may have 30,000 characters.
const BLOCK_TESTS: usize = 100;
const OTHER_TESTS: usize = 3;

/// The depth of the bolt that a link asks for.
const DEPTH: &str = "20\n";

impl Referee {
    /// A link to Attempt This Online. A function is called on the tests, and a program gets the first as its input.
    ///
    /// A function is run here, to see how it takes its arguments. It is an error if the site lacks the language.
    pub fn link(&self, source: &Source) -> Result<String, Error> {
        let host = &mut self.options.host(|_| ControlFlow::Continue(()));
        let program =
            Builder::new(&self.options)?.solution(&Answer::Source(source.clone()), self.style(), host)?;
        let cases: Vec<(Data, String)> =
            match (self.suite().filter(|it| it.tests.block.is_some()), &self.subject) {
                (Some(suite), _) => {
                    let inputs = suite.tests.all.iter().map(|test| program.input(test).clone());
                    inputs.zip(self.cases()?.map(|case| case.expected)).take(BLOCK_TESTS).collect()
                }
                (_, Subject::BuiltIn(BuiltIn::Lightning(_))) => vec![(DEPTH.into(), String::new())],
                _ => self.cases()?.take(OTHER_TESTS).map(|case| (case.input.into(), case.expected)).collect(),
            };
        let mut link = source.link(program.function.is_some())?;
        match &program.function {
            None => link.input = cases.first().map_or(Ok(String::new()), |(input, _)| input.text())?,
            Some(function) => {
                let name = bind(function, &mut link);
                for (input, expected) in &cases {
                    // A call that fails cannot be traced, and is left out of the footer.
                    if let Some(calls) = program.trace(input, &Stop::default())? {
                        link.footer += &statement(function.dialect, &name, &calls, expected, &link.code);
                    }
                }
            }
        }
        link.to_attempt_this_online()
            .ok_or_else(|| Error::Usage(format!("Attempt This Online cannot run {}", source.path.display())))
    }
}

/// Gives an anonymous function a name, and tells what the footer should call.
fn bind(function: &Function, link: &mut Link) -> String {
    let dialect = function.dialect;
    if dialect == Dialect::Perl {
        link.footer += ";\n";
    }
    if !function.name.is_empty() {
        return function.name.clone();
    }
    let name = if dialect == Dialect::Perl { "$f" } else { "f" };
    let rest = link.code.trim_start_matches(|c: char| c.is_alphanumeric() || "_$".contains(c)).trim_start();
    let is_assignment = rest.starts_with('=') && !rest.starts_with("=>");
    let is_first = !is_assignment
        && !["import", "from", "require", "use", "def", "const", "let"]
            .iter()
            .any(|word| link.code.starts_with(word));
    if is_first {
        let start = if link.header.is_empty() { "" } else { "\n" };
        link.header += &format!("{start}{name}={}", if dialect == Dialect::Python { "\\" } else { "" });
    } else if dialect == Dialect::Python {
        let start = ["\nlambda", ";lambda"].iter().filter_map(|mark| link.code.rfind(mark)).max();
        let start = start.or(link.code.rfind(['\n', ';'])).map_or(0, |at| at + 1);
        link.footer += &format!("f={}\n", &link.code[start..]);
    } else {
        link.footer +=
            &format!("{name}=eval({});\n", written(dialect, &Literal::String(link.code.clone()), false));
    }
    if dialect == Dialect::Perl { "$f->".into() } else { name.into() }
}

/// A line that makes the calls and prints the value, with the expected one in a comment.
fn statement(dialect: Dialect, name: &str, calls: &[Literal], expected: &str, code: &str) -> String {
    let has_big_integers = code.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'n');
    let mut call = name.to_owned();
    for arguments in calls {
        let list = written(dialect, arguments, has_big_integers);
        call += &format!("{}({})", if dialect == Dialect::Ruby { "." } else { "" }, &list[1..list.len() - 1]);
    }
    let (line, comment) = match dialect {
        Dialect::Python => (format!("print({call})"), "#"),
        Dialect::JavaScript => (format!("console.log({call})"), "//"),
        Dialect::Ruby => (format!("p({call})"), "#"),
        Dialect::Perl => (format!("print join(' ', {call}), \"\\n\";"), "#"),
    };
    match niblick_text::escape_terminal(&clip(expected, 60)) {
        expected if expected.is_empty() => line + "\n",
        expected => format!("{line}  {comment} {expected}\n"),
    }
}

/// A value in the language's own syntax.
fn written(dialect: Dialect, value: &Literal, has_big_integers: bool) -> String {
    match (value, dialect) {
        (Literal::List(items), _) => {
            let items: Vec<_> = items.iter().map(|item| written(dialect, item, has_big_integers)).collect();
            format!("[{}]", items.join(", "))
        }
        (Literal::String(text), Dialect::Ruby | Dialect::Perl) => {
            format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
        }
        (Literal::Number(number), Dialect::JavaScript)
            if number.is_integer() && (has_big_integers || number.to_f64().abs() >= 2f64.powi(53)) =>
        {
            format!("{number}n")
        }
        (Literal::Bool(truth), Dialect::Python) => if *truth { "True" } else { "False" }.into(),
        (Literal::Null, Dialect::Python) => "None".into(),
        (Literal::Null, Dialect::Ruby) => "nil".into(),
        (Literal::Null, Dialect::Perl) => "undef".into(),
        _ => value.to_string(),
    }
}
