//! A C source without a `main`: which function to call, and what its types are.

use super::code::{Code, words};

/// A function that a source defines.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CFunction {
    pub name: String,
    pub parameters: Vec<CType>,
    /// `None` if it returns nothing.
    pub result: Option<CType>,
    /// How many functions the source has.
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CType {
    /// What its pointers lead to, such as `unsigned long`.
    pub base: String,
    pub pointers: usize,
}

impl CType {
    pub fn written(&self) -> String {
        format!("{}{}", self.base, "*".repeat(self.pointers))
    }

    /// The name and the type of a declaration such as `char*s[]`. `base` is the type if it has none.
    fn declared<'a>(declaration: &'a str, base: &str) -> Option<(&'a str, Self)> {
        let is_qualifier =
            |word: &&str| ["const", "static", "inline", "register", "extern", "restrict"].contains(word);
        let mut own =
            Vec::from_iter(words(declaration.split('[').next()?).filter(|word| !is_qualifier(word)));
        let name = own.pop().filter(|name| *name != "void")?;
        let base = if own.is_empty() { base.into() } else { own.join(" ") };
        Some((name, Self { base, pointers: declaration.matches(['*', '[']).count() }))
    }
}

impl CFunction {
    /// The last function that no other calls. `None` if the source has a `main`, or no function.
    pub(super) fn find(code: &Code) -> Option<Self> {
        let is_code = |line: &&str| !line.trim_start().starts_with('#');
        let text = Vec::from_iter(code.bare.replace("\\\n", " ").lines().filter(is_code).map(String::from))
            .join("\n");
        let all = Vec::from_iter(
            blocks(&text).filter_map(|(head, body)| Some((Self::of(head, body, code)?, body))),
        );
        let is_called = |name: &str| {
            all.iter().any(|(other, body)| other.name != name && words(body).any(|word| word == name))
        };
        let (function, _) = all.iter().rfind(|(function, _)| !is_called(&function.name)).or(all.last())?;
        (!code.has_main()).then(|| Self { count: all.len(), ..function.clone() })
    }

    /// The function whose head ends some declarations, in the old style or the new.
    fn of(head: &str, body: &str, code: &Code) -> Option<Self> {
        let (start, declarations) =
            head.rsplit_once(')').filter(|(_, rest)| rest.trim().is_empty() || rest.trim().ends_with(';'))?;
        let (start, parameters) = start.rsplit_once('(')?;
        let own = start.rsplit(';').next()?;
        let (name, result) = CType::declared(own, "int")?;

        let mut declared = Vec::new();
        for declaration in declarations.split(';') {
            let base = CType::declared(declaration.split(',').next()?, "int")
                .map_or("int".into(), |(_, it)| it.base);
            declared.extend(declaration.split(',').filter_map(|part| CType::declared(part, &base)));
        }
        let parameters = parameters.split(',').filter_map(|parameter| CType::declared(parameter, "int"));
        let parameters = parameters
            .map(|(name, own)| declared.iter().find(|it| it.0 == name).map_or(own, |it| it.1.clone()));

        // Without a type or a `return`, a golfed function gives its last assignment, unless it prints.
        let prints = words(own).count() == 1
            && !words(body).any(|word| word == "return")
            && words(&code.bare).any(|word| ["printf", "puts", "putchar", "write"].contains(&word));
        let result = Some(result).filter(|result| result.written() != "void" && !prints);
        Some(Self { name: name.into(), parameters: parameters.collect(), result, count: 1 })
    }
}

/// Each outermost pair of braces: the text since the pair before, and the text inside.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut depth, mut head, mut body) = (0, 0, 0);
    text.match_indices(['{', '}']).filter_map(move |(at, brace)| {
        depth += if brace == "{" { 1 } else { -1 };
        match (brace, depth) {
            ("{", 1) => body = at,
            ("}", 0) => {
                return Some((text.get(std::mem::replace(&mut head, at + 1)..body)?, &text[body..at]));
            }
            _ => {}
        }
        None
    })
}

#[test]
fn both_styles_of_definition_are_read() {
    for (source, expected) in [
        ("f(a,b){a+=b;}", "int f(int, int)"),
        ("i,t[]={1};f(s,n,p)char*s,**p;{puts(s);}", "void f(char*, int, char**)"),
        (
            "#define R return\nstatic double mean(const long a[], int n){R g(a);}g(){}",
            "double mean(long*, int)",
        ),
        ("struct p{int x;};char*f(void){return\"}\";}", "char* f()"),
        ("f(){}main(){}", ""),
        ("}{)(", ""),
    ] {
        let found = CFunction::find(&Code::of(source.as_bytes(), None)).map(|it| {
            let parameters = Vec::from_iter(it.parameters.iter().map(CType::written)).join(", ");
            format!("{} {}({parameters})", it.result.map_or("void".into(), |it| it.written()), it.name)
        });
        assert_eq!(found.unwrap_or_default(), expected);
    }
}
