//! A source: its language, its score, and the text that is run.

mod function;
mod post;

use std::path::{Path, PathBuf};

use niblick_formats::files;
use niblick_formats::post::{Title, without_final_newline, without_mark};
use niblick_run::{Language, Recipe};

pub(crate) use self::function::Reading;
use super::code::Code;
use super::posted::Posted;
use super::shebang::{Shebang, carry_code};
use crate::{CodePage, Error};

/// An answer's source code, with how to run it and how to score it.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) path: PathBuf,
    /// The folder whose files it may import or include.
    origin: Option<PathBuf>,
    text: Vec<u8>,
    header: Wrapping,
    footer: Wrapping,
    /// Whether the user has said that it is a function.
    pub(crate) is_function: bool,
    posted: Option<Posted>,
    /// The language that the user named.
    language: Option<&'static Language>,
    /// The words of the command that the user gave.
    command: Option<Vec<String>>,
    code_page: Option<CodePage>,
}

/// Code before or after the source.
#[derive(Clone, Debug, Default)]
struct Wrapping {
    text: Vec<u8>,
    /// Whether no newline is put between it and the source.
    is_joined: bool,
}

impl Wrapping {
    fn lines(text: Vec<u8>) -> Self {
        Self { text: without_mark(text), is_joined: false }
    }
}

/// How a source is run, from all that tells: the user, its extension and its `#!` line.
struct Plan {
    shebang: Shebang,
    language: Option<&'static Language>,
    /// The words that run it, if not the language's own.
    command: Option<Vec<String>>,
    /// The language of the program that reads the source, if that is known.
    runner: Option<&'static Language>,
    /// The flags of the `#!` line that the runner is given.
    flags: Vec<String>,
}

impl Source {
    /// Reads a source file. Its extension gives its language, or failing that its `#!` line.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = read(path)?;
        // A source that comes through a pipe has no folder in which to look for its modules.
        let whole =
            std::path::absolute(path).ok().filter(|whole| whole.is_file() && !whole.starts_with("/dev"));
        Ok(Self { origin: whole.and_then(|whole| Some(whole.parent()?.into())), ..Self::new(path, text) })
    }

    /// A source that is held in memory. Its name, such as `answer.py`, stands for a file's.
    pub fn new(name: impl AsRef<Path>, text: impl Into<Vec<u8>>) -> Self {
        Self {
            path: name.as_ref().into(),
            origin: None,
            text: without_mark(text.into()),
            header: Wrapping::default(),
            footer: Wrapping::default(),
            is_function: false,
            posted: None,
            language: None,
            command: None,
            code_page: None,
        }
    }

    /// Has it called as a function, in Python, JavaScript, Ruby, Perl or C. A source is called
    /// without this if it only defines a function and has no footer.
    pub fn function(self) -> Self {
        Self { is_function: true, ..self }
    }

    /// Puts this code directly before the answer, with no newline between them. It is not scored.
    pub fn header_text(self, text: &str) -> Self {
        self.with_header(Wrapping { text: text.into(), is_joined: true })
    }

    /// Puts this code directly after the answer, with no newline between them. It is not scored.
    pub fn footer_text(self, text: &str) -> Self {
        self.with_footer(Wrapping { text: text.into(), is_joined: true })
    }

    fn with_header(self, header: Wrapping) -> Self {
        Self { header, posted: self.posted.map(|posted| Posted { has_link_header: false, ..posted }), ..self }
    }

    fn with_footer(self, footer: Wrapping) -> Self {
        Self { footer, posted: self.posted.map(|posted| Posted { has_link_footer: false, ..posted }), ..self }
    }

    /// Puts the code in this file before the answer. It is not scored.
    pub fn header(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(self.with_header(Wrapping::lines(read(path.as_ref())?)))
    }

    /// Puts the code in this file after the answer. It is not scored.
    pub fn footer(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(self.with_footer(Wrapping::lines(read(path.as_ref())?)))
    }

    /// Gives a reference the header and the footer of an answer in its language. If there is a footer, a reference that
    /// is a whole program without it stays as it is.
    pub fn wrapped_like(self, answer: &Self) -> Result<Self, Error> {
        let (Some(own), Some(other)) = (self.plan()?.language, answer.plan()?.language) else {
            return Ok(self);
        };
        let code = Code::of(&self.text, Some(own));
        let is_whole = code.reads_input() || code.has_main();
        if own.extensions != other.extensions
            || self.is_posted()
            || answer.is_posted()
            || is_whole && !answer.footer.text.is_empty()
        {
            return Ok(self);
        }
        // A reference that reads no input can only be a function, whatever it prints as it loads.
        let is_function = self.is_function || answer.is_function && !is_whole;
        Ok(Self { header: answer.header.clone(), footer: answer.footer.clone(), is_function, ..self })
    }

    /// The same source with other code.
    pub(crate) fn with_code(&self, code: &str) -> Self {
        let posted = self.posted.clone().map(|posted| Posted { link_differs: false, ..posted });
        Self {
            text: code.into(),
            posted,
            language: self.plan().map_or(self.language, |plan| plan.language),
            ..self.clone()
        }
    }

    /// The text that is scored. It is an error if that is not UTF-8.
    pub fn scored_text(&self) -> Result<String, Error> {
        String::from_utf8(self.code(&self.plan()?).into())
            .map_err(|_| Error::Usage(format!("{} is not UTF-8: save it as that", self.path.display())))
    }

    /// Whether it is all that runs, in the usual version of its language.
    pub(crate) fn is_plain(&self) -> bool {
        let has_own = |is_links: fn(&Posted) -> bool, part: &Wrapping| {
            !part.text.is_empty() && !self.posted.as_ref().is_some_and(is_links)
        };
        let is_usual =
            |plan: Plan| plan.flags.is_empty() && plan.language.is_some_and(|it| it.name != "python2");
        !has_own(|it| it.has_link_header, &self.header)
            && !has_own(|it| it.has_link_footer, &self.footer)
            && self.plan().is_ok_and(is_usual)
    }

    /// Whether it can be built with sanitizers.
    pub(crate) fn has_sanitizers(&self) -> bool {
        let has = |recipe: Recipe| {
            Ok(recipe.command.is_none() && recipe.language.is_some_and(|it| !it.sanitize.is_empty()))
        };
        self.with_recipe(has).unwrap_or(false)
    }

    /// Names the language, such as `python2`, whatever the extension.
    pub fn language(self, name: &str) -> Result<Self, Error> {
        let Some(language) = Language::named(name)? else {
            let known: Vec<_> = Language::all()?.iter().map(|language| &*language.name).collect();
            return Err(Error::Usage(format!(
                "unknown language `{name}`: expected one of {}",
                known.join(", ")
            )));
        };
        Ok(Self { language: Some(language), ..self })
    }

    /// Gives the command that runs it, quoted as for a shell, in which `{}` stands for the file. Without
    /// `{}` the file comes last.
    pub fn run_with(self, command: &str) -> Result<Self, Error> {
        let refuse =
            |why: &str| Err(Error::Usage(format!("cannot use `{command}` to run the answer: {why}")));
        let Some(mut words) = shlex::split(command) else { return refuse("a quotation is not closed") };
        if words.is_empty() {
            return refuse("expected a command, such as 'python2 {}'");
        }
        if words.iter().any(|word| ["&&", "||", "|", ";", "<", ">"].contains(&word.as_str())) {
            return refuse("no shell reads it, so put it inside sh -c \"…\"");
        }
        if !words.iter().any(|word| word.contains("{}")) {
            words.push("{}".into());
        }
        Ok(Self { command: Some(words), ..self })
    }

    /// Scores each character as one byte.
    pub fn code_page(self, page: CodePage) -> Self {
        Self { code_page: Some(page), ..self }
    }

    /// The code page in which it is scored: the user's, or else its language's if that holds all its characters.
    fn page(&self, plan: &Plan) -> Option<CodePage> {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        let named = self.posted.as_ref().map_or(&*extension, |posted| &posted.heading.language);
        let implied = CodePage::of_language(named).or_else(|| match plan.language?.code_page.as_deref()? {
            "sbcs" => Some(CodePage::Sbcs),
            name => CodePage::of_language(name),
        });
        let fits =
            |page: &CodePage| str::from_utf8(self.code(plan)).is_ok_and(|code| page.count(code).is_ok());
        self.code_page.or(implied.filter(fits))
    }

    /// The size in characters of what [`score`](Self::score) counts.
    #[doc(hidden)]
    pub fn characters(&self) -> Result<usize, Error> {
        Ok(String::from_utf8_lossy(self.code(&self.plan()?)).chars().count())
    }

    /// Whether anything tells how to run it: a known language, a command or a `#!` line.
    #[doc(hidden)]
    pub fn can_run(&self) -> Result<bool, Error> {
        self.plan().map(|plan| plan.language.is_some() || plan.command.is_some())
    }

    /// The size in bytes, without a leading `#!` line or one final newline. It is an error if the code page
    /// lacks a character.
    pub fn score(&self) -> Result<usize, Error> {
        let plan = self.plan()?;
        let code = self.code(&plan);
        // A post's flags are free unless they hold code.
        let posted_flags = self.posted.as_ref().map_or(&[][..], |posted| &posted.heading.flags);
        let flags = if carry_code(posted_flags, plan.runner) { posted_flags.join(" ").len() } else { 0 };
        let Some(page) = self.page(&plan) else { return Ok(code.len() + flags) };
        page.count(&String::from_utf8_lossy(code)).map_err(|error| {
            let line = error.line() + usize::from(self.unscored(&plan) > 0);
            Error::Usage(format!("{}:{line}:{}: {}", self.path.display(), error.column(), error.message()))
        })
    }

    /// The usual post: a heading such as `# Perl -n, 83 bytes`, and the code, byte for byte.
    pub fn post(&self) -> Result<Vec<u8>, Error> {
        let plan = self.plan()?;
        let score = self.score()?;
        let earlier = self.posted.iter().flat_map(|posted| posted.heading.earlier.iter().copied());
        let earlier = Vec::from_iter(earlier.chain(self.claimed().filter(|&claimed| claimed != score)));
        let title = Title { language: &self.title(&plan), flags: &self.flags(&plan), earlier: &earlier };
        Ok(niblick_formats::post::write(&title, score, self.code(&plan)))
    }

    /// The flags that its heading shows.
    fn flags(&self, plan: &Plan) -> Vec<String> {
        let mut flags: Vec<String> = Vec::new();
        if let Some(command) = plan.command.as_ref().filter(|command| command.iter().any(|word| word == "{}"))
        {
            let is_own = |word: &String| plan.runner.is_some_and(|language| language.run.contains(word));
            let words = command.iter().skip_while(|word| !word.starts_with('-'));
            flags.extend(words.filter(|word| !word.contains("{}") && !is_own(word)).cloned());
        }
        // A scored `#!` line is printed with the code, so its flags need not be listed too.
        if self.unscored(plan) > 0 || self.posted.is_some() {
            let is_usual =
                |flag: &&String| plan.runner.is_some_and(|language| language.compile.contains(flag));
            let own = if plan.runs_itself() { plan.shebang.flags() } else { &plan.flags };
            flags.extend(own.iter().filter(|flag| !is_usual(flag)).cloned());
        }
        flags
    }

    /// What really runs it.
    fn title(&self, plan: &Plan) -> String {
        let name =
            |word: &str| Path::new(word).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        if let Some(language) = self.language.or(plan.runner) {
            return language.title.clone();
        }
        if let Some(posted) = self.posted.as_ref().filter(|posted| !posted.heading.language.is_empty()) {
            return posted.heading.language.clone();
        }
        match plan.command.as_deref() {
            _ if self.page(plan) == Some(CodePage::Apl) || extension == "apl" => "APL".into(),
            Some([_, script, ..]) if is_script(script) => name(script),
            Some(words @ [program, ..]) if program != "{}" && words.iter().any(|word| word == "{}") => {
                // As in `gcc -run {}` or `gawk -f {}`.
                let language = plan
                    .language
                    .filter(|language| language.takes_flags_of(program) && name(program) != "sh");
                language.map_or(name(program), |language| language.title.clone())
            }
            _ => plan.language.map_or(extension.into(), |language| language.title.clone()),
        }
    }

    fn plan(&self) -> Result<Plan, Error> {
        let shebang = Shebang::of(&self.text);
        let by_shebang = Language::of_program(shebang.interpreter())?;
        let by_extension = Language::of_file(&self.path)?;
        // Several languages share `.py` and `.sh`.
        let refined = by_shebang.filter(|language| language.has_extension_of(&self.path));
        let language = self.language.or(refined).or(by_extension).or(by_shebang);

        let mut command = self.command.clone();
        if command.is_none() && language.is_none() && !shebang.words.is_empty() {
            command = Some([&shebang.words[..], &["{}".into()]].concat());
        }
        let runner = match command.as_deref() {
            None => language,
            Some([_, script, ..]) if is_script(script) => None,
            Some([program, ..]) => Language::of_program(program)?,
            Some([]) => None,
        };
        let mut flags: Vec<String> =
            match runner.filter(|runner| runner.takes_flags_of(shebang.interpreter())) {
                // Flags that the language's command already has, such as AWK's `-f`, are not repeated.
                Some(runner) => {
                    shebang.flags().iter().filter(|flag| !runner.run.contains(flag)).cloned().collect()
                }
                None => Vec::new(),
            };
        if let Some(posted) = self.posted.as_ref().filter(|_| command.is_none()) {
            flags.extend_from_slice(&posted.heading.flags);
        }
        Ok(Plan { shebang, language, command, runner, flags })
    }

    /// How many bytes at the top are a `#!` line that holds no code.
    fn unscored(&self, plan: &Plan) -> usize {
        if carry_code(plan.shebang.flags(), plan.runner.or(plan.language)) { 0 } else { plan.shebang.length }
    }

    /// What is scored.
    fn code(&self, plan: &Plan) -> &[u8] {
        self.without_editors_newline(&self.text[self.unscored(plan)..])
    }

    /// A post or a link holds its code exactly.
    fn without_editors_newline<'a>(&self, code: &'a [u8]) -> &'a [u8] {
        if self.is_posted() { code } else { without_final_newline(code) }
    }

    /// The whole program. Its first line stays a line, so that messages give the source's own numbers.
    fn program(&self, plan: &Plan, header: &Wrapping, footer: &Wrapping) -> Vec<u8> {
        let Shebang { length, words } = &plan.shebang;
        let interpreter = plan.shebang.interpreter();
        let first = match plan.runner {
            _ if *length == 0 => String::new(),
            // The line's flags have moved to the command line, since Perl refuses some of them in a `#!` line.
            Some(runner) if runner.compile.is_empty() && runner.takes_flags_of(interpreter) => {
                format!("#!{interpreter}\n")
            }
            None if plan.runs_itself() => {
                String::from_utf8_lossy(&self.text[..*length]).trim_end().to_owned() + "\n"
            }
            // Perl and Ruby read their flags from this line, whatever has started them.
            None if plan
                .language
                .is_some_and(|it| it.compile.is_empty() && it.takes_flags_of(interpreter)) =>
            {
                format!("#!{}\n", words.join(" "))
            }
            _ => "\n".into(),
        };
        let code = &self.text[*length..];
        // In a language with a code page, a final newline may be a part of a string, and it is not scored.
        let is_exact = footer.is_joined || plan.language.is_some_and(|language| language.code_page.is_some());
        let code = if is_exact { self.without_editors_newline(code) } else { code };
        let mut program = first.into_bytes();
        for (part, is_joined) in
            [(&header.text[..], false), (code, header.is_joined), (&footer.text, footer.is_joined)]
        {
            if !part.is_empty() && !is_joined && program.last().is_some_and(|&last| last != b'\n') {
                program.push(b'\n');
            }
            program.extend(part);
        }
        program
    }

    /// The text that is run, with its header and footer.
    pub(crate) fn whole_text(&self) -> Vec<u8> {
        self.with_recipe(|recipe| Ok(recipe.text)).unwrap_or_default()
    }

    /// Hands `build` the recipe for this source.
    pub(crate) fn with_recipe<T>(&self, build: impl FnOnce(Recipe) -> Result<T, Error>) -> Result<T, Error> {
        let plan = self.plan()?;
        if plan.language.is_none() && plan.command.is_none() {
            return Err(Error::Usage(format!("cannot tell the language of {}", self.path.display())));
        }
        build(Recipe {
            name: self.path.file_name().unwrap_or("answer".as_ref()).into(),
            text: self.program(&plan, &self.header, &self.footer),
            origin: self.origin.as_deref(),
            language: plan.language,
            is_posted: self.is_posted(),
            command: plan.command.as_deref(),
            is_users_command: self.command.is_some(),
            flags: plan.flags.clone(),
            ..Recipe::default()
        })
    }

    /// Whether it comes from a post or a link.
    pub(crate) fn is_posted(&self) -> bool {
        self.posted.is_some()
    }

    /// The first word of the command that the user gave.
    pub(crate) fn own_program(&self) -> Option<&str> {
        self.command.as_ref()?.first().map(String::as_str)
    }

    /// Whether it is a shell script with the line ends of Windows, which shells take for part of the last word.
    pub(crate) fn is_crlf_script(&self) -> bool {
        let is_shell = |language: &Language| language.has_extension_of(Path::new("a.sh"));
        self.plan().is_ok_and(|plan| plan.language.is_some_and(is_shell))
            && self.text.windows(2).any(|pair| pair == b"\r\n")
    }
}

impl Plan {
    /// Whether the system reads the `#!` line, as the file is run by itself.
    fn runs_itself(&self) -> bool {
        self.command.as_ref().is_some_and(|command| command[0] == "{}")
    }
}

/// Whether a command's second word is a program of its own, as in `python3 interpreter.py {}`.
fn is_script(word: &str) -> bool {
    word.contains(['.', '/']) && !word.starts_with('-') && !word.contains("{}")
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    Ok(files::decoded(&files::read(path, 16 << 20)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heading(source: &Source) -> String {
        let heading = String::from_utf8(source.post().unwrap()).unwrap().lines().next().unwrap().to_owned();
        match heading.split_once("](https") {
            Some((name, rest)) => name.replacen('[', "", 1) + rest.split_once(')').unwrap().1,
            None => heading,
        }
    }

    #[test]
    fn the_score_leaves_out_the_shebang_and_one_final_newline() {
        let scores = [("", 0), ("ab", 2), ("ab\n", 2), ("ab\r\n", 2), ("ab\n\n", 3), ("é", 2), ("a\n#!b", 5)];
        for (text, score) in scores.into_iter().chain([("#!/bin/perl -n\nab\n", 2), ("#![a]\nb", 7)]) {
            assert_eq!(Source::new("a", text).score().unwrap(), score, "{text:?}");
        }
    }

    #[test]
    fn nothing_that_runs_as_code_goes_unscored() {
        for (name, text, score) in [
            ("a.py", "#!\rprint(\"V\")", 10),
            ("a.js", "#!\u{2028}alert(1)", 8),
            ("a.pl", "#!perl -M5.010;say\"V\"\n", 21),
            ("a.pl", "#!perl -lneprint\n", 16),
            ("a.py", "#!python3 -c 1\n2", 16),
            ("a.c", "#!gcc -Da=main\na(){}", 20),
            ("a.jelly", "#!“V”\n1", 7),
            ("a.pl", "#!perl -plF; -MList::Util=reduce -Mfeature=say\n1", 48),
            ("a.pl", "#!perl -pl -F; -MList::Util=reduce -Mfeature=say\n1", 1),
        ] {
            assert_eq!(Source::new(name, text).score().unwrap(), score, "{text:?}");
        }
    }

    #[test]
    fn a_code_page_counts_the_characters_that_it_holds() {
        let score = |text| Source::new("a.apl", text).code_page(CodePage::Apl).score();
        assert_eq!(score("+/⍳⍵\n").unwrap(), 4);
        let error = score("#!apl\n⍳\n⍳→☃").unwrap_err().to_string();
        assert_eq!(error, "a.apl:3:3: the code page does not hold `☃` (U+2603)");
    }

    #[test]
    fn the_heading_has_the_language_and_the_flags_that_are_obeyed() {
        for (name, text, command, expected) in [
            ("a.pl", "#!/usr/bin/perl -n\nab", "", "Perl -n"),
            ("a.rb", "#!/usr/bin/env -S ruby -pl\nab", "", "Ruby -pl"),
            ("a.sh", "#!/bin/zsh\nab", "", "Zsh"),
            ("a", "#!/usr/bin/env python2.7\nab", "", "Python 2"),
            ("a", "#!/usr/bin/tclsh\nab", "", "tclsh"),
            ("a.c", "#!/usr/bin/tcc -run\nab", "", "C"),
            ("a.awk", "#!/usr/bin/gawk -F, -f\nab", "", "AWK -F,"),
            ("a.sh", "ab", "zsh", "Zsh"),
            ("a.sh", "ab", "sh", "sh"),
            ("a.pl", "ab", "perl -M5.010 {}", "Perl -M5.010"),
            ("a.pl", "ab", "perl '-F[*_<]' {}", r"Perl -F\[\*\_&lt;\]"),
            ("a.py", "ab", "/opt/bin/python2.7", "Python 2"),
            ("a.golf", "ab", "python3 golfscript.py", "golfscript.py"),
            ("a.c", "ab", "sh -c 'cc {} && ./a.out'", "C"),
        ] {
            let source = Source::new(name, text);
            let source = if command.is_empty() { source } else { source.run_with(command).unwrap() };
            assert_eq!(heading(&source), format!("# {expected}, 2 bytes"));
        }
    }

    #[test]
    fn a_post_holds_its_code_byte_for_byte() {
        assert_eq!(
            Source::new("a.sh", "```\n").post().unwrap(),
            b"# [Bash](https://www.gnu.org/software/bash/), 3 bytes\n\n````\n```\n````\n"
        );
        let latin = Source::new("a.pl", b"\xff".to_vec());
        assert_eq!(latin.post().unwrap(), b"# [Perl](https://www.perl.org/), 1 byte\n\n```\n\xff\n```\n");
    }

    #[test]
    fn the_parts_of_a_program_start_on_lines_of_their_own() {
        for (name, program) in [("a.pl", "#!perl\nh\ncode\nf"), ("a.c", "\nh\ncode\nf")] {
            let wrapped = Source {
                header: Wrapping::lines("h".into()),
                footer: Wrapping::lines("f".into()),
                ..Source::new(name, "#!perl -n\ncode")
            };
            assert_eq!(
                wrapped.program(&wrapped.plan().unwrap(), &wrapped.header, &wrapped.footer),
                program.as_bytes()
            );
        }
    }
}
