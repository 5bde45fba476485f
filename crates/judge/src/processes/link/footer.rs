//! The code in a link that calls a function on its tests.

use niblick_base::clip;
use niblick_formats::literal::{Literal, Syntax};
use niblick_formats::post::Link;
use niblick_referee::{Dialect, Function, Trace, has_doubles};

use crate::processes::answer::{CFunction, CType};

/// How many terms of an endless sequence are printed.
const TERMS: usize = 20;

/// Adds what calls a function in a scripting language. Each trace comes with its expected output.
pub(super) fn add_calls(link: &mut Link, function: &Function, traces: &[(Trace, String)], is_endless: bool) {
    let dialect = function.dialect;
    let name = bind(function, link);
    match dialect {
        Dialect::JavaScript => {
            if link.code.contains("print") || link.code.contains("alert") {
                link.header.insert_str(0, "print=alert=console.log;");
            }
            link.footer += ";require('util').inspect.defaultOptions={depth:null,maxArrayLength:null};\n";
        }
        Dialect::Perl => {
            if link.code.contains("say") || link.code.contains("state") {
                link.flags.push("-M5.010".into());
            }
            link.footer +=
                "use JSON::PP;sub show{local($,,$\\)=(' ',\"\\n\");print map{ref $_?encode_json($_):$_}@_}\n";
        }
        _ => {}
    }
    let has_big_integers =
        dialect == Dialect::JavaScript && !has_doubles(&link.code) && !link.code.contains("BigInt");
    for (trace, expected) in traces.iter().take(if is_endless { 1 } else { usize::MAX }) {
        let statement = Statement { function, name: &name, trace, has_big_integers };
        let line = if is_endless { statement.first_terms() } else { statement.whole() };
        link.footer += &commented(line, dialect, if is_endless { "" } else { expected });
    }
}

fn commented(line: String, dialect: Dialect, comment: &str) -> String {
    let sign = if matches!(dialect, Dialect::JavaScript | Dialect::C) { "//" } else { "#" };
    // In C, a backslash at the end would join the next line to the comment.
    match niblick_text::escape_terminal(&clip(comment, 60)).trim_end_matches(['\\', ' ']) {
        "" => line + "\n",
        comment => format!("{line}  {sign} {comment}\n"),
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
    let name = if dialect == Dialect::Perl { "$answer" } else { "answer" };
    let rest = link.code.trim_start_matches(|c: char| c.is_alphanumeric() || "_$".contains(c)).trim_start();
    let is_assignment = rest.starts_with('=') && !rest.starts_with("=>");
    let starts = ["import", "from", "require", "use", "def", "const", "let", "sub "];
    if !is_assignment && !starts.iter().any(|word| link.code.starts_with(word)) {
        let start = if link.header.is_empty() { "" } else { "\n" };
        link.header += &format!("{start}{name}={}", if dialect == Dialect::Python { "\\" } else { "" });
    } else if dialect == Dialect::Python {
        let start = ["\nlambda", ";lambda"].iter().filter_map(|mark| link.code.rfind(mark)).max();
        let start = start.or(link.code.rfind(['\n', ';'])).map_or(0, |at| at + 1);
        link.footer += &format!("{name}={}\n", &link.code[start..]);
    } else {
        link.footer +=
            &format!(";{name}=eval({});\n", syntax(dialect).write(&Literal::String(link.code.clone())));
    }
    if dialect == Dialect::Perl { format!("{name}->") } else { name.into() }
}

/// How a dialect writes literals. Those of C are near enough to JavaScript's.
pub(in crate::processes) fn syntax(dialect: Dialect) -> Syntax {
    match dialect {
        Dialect::Python => Syntax::Python,
        Dialect::Ruby => Syntax::Ruby,
        Dialect::Perl => Syntax::Perl,
        Dialect::JavaScript | Dialect::C => Syntax::JavaScript,
    }
}

/// One line that makes the calls for a test, and prints their output.
struct Statement<'a> {
    function: &'a Function,
    name: &'a str,
    trace: &'a Trace,
    has_big_integers: bool,
}

impl Statement<'_> {
    fn write(&self, value: &Literal) -> String {
        let syntax = syntax(self.function.dialect);
        if self.has_big_integers { syntax.write_with_big_integers(value) } else { syntax.write(value) }
    }

    /// The calls, with each argument as `write` gives it for its index.
    fn calls(&self, write: impl Fn(usize, &Literal) -> String) -> String {
        let mut indices = 0..;
        let dot = if self.function.dialect == Dialect::Ruby { "." } else { "" };
        self.trace.calls.iter().fold(self.name.to_owned(), |call, arguments| {
            let arguments =
                Vec::from_iter(arguments.iter().zip(&mut indices).map(|(value, index)| write(index, value)));
            format!("{call}{dot}({})", arguments.join(", "))
        })
    }

    fn whole(&self) -> String {
        let arguments = self.trace.calls.concat();
        if self.function.dialect == Dialect::Perl {
            return self.in_perl(&arguments);
        }
        let changed = self.trace.in_place.map(|index| index.min(arguments.len().saturating_sub(1)));
        let call = self
            .calls(|index, value| if Some(index) == changed { "argument".into() } else { self.write(value) });
        let [print, open, close] = match self.function.dialect {
            Dialect::Python => ["print", "list(", ")"],
            Dialect::Ruby => ["p", "", ".to_a"],
            _ => ["console.log", "[...", "]"],
        };
        match changed.and_then(|index| arguments.get(index)) {
            Some(argument) => format!("argument={};{call};{print}(argument)", self.write(argument)),
            None if self.trace.is_iterator => format!("{print}({open}{call}{close})"),
            None if self.trace.prints => {
                format!("{call};{print}()").replace(";p()", ";puts").replace(";print()", ";print('')")
            }
            None => format!("{print}({call})"),
        }
    }

    /// A function in Perl may change its arguments, and may find the first in `$_`.
    fn in_perl(&self, arguments: &[Literal]) -> String {
        let list = Vec::from_iter(arguments.iter().map(|value| self.write(value))).join(", ");
        let call = self.calls(|index, _| format!("$test[{index}]"));
        let call = if self.trace.calls.len() == 1 { format!("{}(@test)", self.name) } else { call };
        let rest = match self.trace.in_place {
            Some(_) => format!("{call};show(@test)"),
            None if self.trace.prints => format!("{call};show()"),
            None if self.function.signature.decides => format!("show(scalar {call})"),
            None => format!("show({call})"),
        };
        format!("{{my@test=({list});local$_=$test[0];{rest}}}")
    }

    fn first_terms(&self) -> String {
        let call = self.calls(|_, value| self.write(value));
        match self.function.dialect {
            Dialect::Python => format!("print([term for _,term in zip(range({TERMS}),{call})])"),
            Dialect::Ruby => format!("p({call}.first({TERMS}))"),
            _ => {
                format!("{{let count={TERMS};for(const term of {call})if(console.log(term),!--count)break}}")
            }
        }
    }
}

/// Adds a `main` that calls a function in C.
pub(super) fn add_main(link: &mut Link, function: &CFunction, traces: &[(Trace, String)]) {
    link.footer += "int main(){\n";
    for (trace, expected) in traces {
        let given = trace.calls.concat();
        let mut line = String::from("{");
        let mut arguments = Vec::new();
        for (index, kind) in function.parameters.iter().enumerate() {
            let unset =
                || if kind.pointers > 0 { Literal::String(String::new()) } else { Literal::Bool(false) };
            let value = in_c(&given.get(index).cloned().unwrap_or_else(unset), kind);
            if trace.in_place == Some(index) {
                line += &format!("{} argument={value};", kind.written());
            }
            arguments.push(if trace.in_place == Some(index) { "argument".into() } else { value });
        }
        let call = format!("{}({})", function.name, arguments.join(", "));
        let list = |index: usize| {
            if let Some(Literal::List(items)) = given.get(index) { Some(items.len()) } else { None }
        };
        line += &match (
            trace.in_place.and_then(|index| Some((index, function.parameters.get(index)?))),
            &function.result,
        ) {
            (Some((index, kind)), _) => format!("{call};{}", print_in_c("argument", kind, list(index))),
            (None, Some(kind)) => {
                format!("{} result={call};{}", kind.written(), print_in_c("result", kind, list(0)))
            }
            (None, None) => format!("{call};"),
        };
        link.footer += &commented(line + "__builtin_puts(\"\");}", Dialect::C, expected);
    }
    link.footer += "}\n";
}

/// An expression in C. An array has spare room, and may be changed.
fn in_c(value: &Literal, kind: &CType) -> String {
    let inner = CType { pointers: kind.pointers.saturating_sub(1), ..kind.clone() };
    let array =
        |count: usize, items: String| format!("({}[{}]){{{items}}}", inner.written(), 2 * count + 999);
    match value {
        Literal::List(items) | Literal::Set(items) => {
            array(items.len(), Vec::from_iter(items.iter().map(|item| in_c(item, &inner))).join(","))
        }
        Literal::String(text) if kind.pointers > 0 && kind.base.ends_with("char") => {
            let letter = |byte: u8| match byte {
                b'"' | b'\\' | b'?' | ..b' ' | 0x7f.. => format!("\\{byte:03o}"),
                _ => char::from(byte).into(),
            };
            array(text.len(), format!("\"{}\"", String::from_iter(text.bytes().map(letter))))
        }
        Literal::String(text) if kind.pointers > 0 => {
            array(text.len(), Vec::from_iter(text.bytes().map(|it| it.to_string())).join(","))
        }
        Literal::String(text) => text.bytes().next().unwrap_or(0).to_string(),
        Literal::Bool(truth) => u8::from(*truth).to_string(),
        _ if kind.base == "int" => value.to_string(),
        _ => format!("({}){value}", kind.base),
    }
}

/// Statements that print a variable. A pointer leads to a list of this length, or else to a string.
fn print_in_c(name: &str, kind: &CType, length: Option<usize>) -> String {
    let inner = CType { pointers: kind.pointers.saturating_sub(1), ..kind.clone() };
    let (format, cast) = match &*kind.base {
        "float" => ("%.7g", "double"),
        "char" => ("%c", "int"),
        base if base.ends_with("double") => ("%.17g", "double"),
        base if base.contains("unsigned") => ("%llu", "unsigned long long"),
        _ => ("%lld", "long long"),
    };
    let index = format!("at{}", kind.pointers);
    let item = format!("{name}[{index}]");
    match length.filter(|_| kind.pointers > 1 || kind.base != "char") {
        _ if kind.pointers == 0 => format!("__builtin_printf(\"{format}\",({cast}){name});"),
        Some(length) => {
            let print = print_in_c(&item, &inner, None);
            format!("for(int {index}=0;{index}<{length};{index}++){{{print}__builtin_printf(\" \");}}")
        }
        None => format!("for(int {index}=0;{item};{index}++)__builtin_printf(\"%c\",{item});"),
    }
}
