//! A source file: its score, its post, and the text that is run.

use std::fs;
use std::path::{Path, PathBuf};

use super::CodePage;
use super::language::Language;
use crate::Error;

/// An answer's source code, with how to run it and how to score it.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) path: PathBuf,
    text: Vec<u8>,
    header: Vec<u8>,
    footer: Vec<u8>,
    language: Option<&'static Language>,
    /// The words of the command that runs it, if not the language's own.
    pub(super) template: Option<Vec<String>>,
    code_page: Option<CodePage>,
}

impl Source {
    /// Reads a source file. Its extension gives its language.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::new(path.as_ref(), read(path.as_ref())?))
    }

    fn new(path: &Path, text: Vec<u8>) -> Self {
        let (header, footer) = Default::default();
        Self { path: path.into(), text, header, footer, language: None, template: None, code_page: None }
    }

    /// Puts the code in this file before the answer. It is not scored.
    pub fn header(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { header: read(path.as_ref())?, ..self })
    }

    /// Puts the code in this file after the answer. It is not scored.
    pub fn footer(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { footer: read(path.as_ref())?, ..self })
    }

    /// Names the language, such as `python2`, whatever the extension.
    pub fn language(self, name: &str) -> Result<Self, Error> {
        Ok(Self { language: Some(Language::named(name)?), ..self })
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
        Ok(Self { template: Some(words), ..self })
    }

    /// Scores each character as one byte.
    pub fn code_page(self, page: CodePage) -> Self {
        Self { code_page: Some(page), ..self }
    }

    /// The size in bytes, without a leading `#!` line or one final newline. It is an error if the code page
    /// lacks a character.
    pub fn score(&self) -> Result<usize, Error> {
        let Some(page) = self.code_page else { return Ok(self.code().len()) };
        let code = String::from_utf8_lossy(self.code());
        let first_line = 1 + usize::from(!self.shebang().is_empty());
        for (line, text) in (first_line..).zip(code.lines()) {
            if let Some((column, stray)) = (1..).zip(text.chars()).find(|&(_, found)| !page.holds(found)) {
                let (path, number) = (self.path.display(), u32::from(stray));
                return Err(Error::Usage(format!(
                    "{path}:{line}:{column}: the code page does not hold `{stray}` (U+{number:04X})"
                )));
            }
        }
        Ok(code.chars().count())
    }

    /// The usual post: a heading such as `# Perl -n, 83 bytes`, and the code.
    pub fn markdown(&self) -> Result<String, Error> {
        let (code, score) = (String::from_utf8_lossy(self.code()), self.score()?);
        let longest_run = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(3.max(longest_run + 1));
        let plural = if score == 1 { "" } else { "s" };
        Ok(format!("# {}, {score} byte{plural}\n\n{fence}\n{code}\n{fence}\n", self.title()))
    }

    /// The language and its flags, from the `#!` line and the command.
    fn title(&self) -> String {
        let template = self.template.as_deref().unwrap_or_default();
        let program = template.first().map(Path::new);
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        let mut title =
            match self.language.or(program.and_then(Language::of_interpreter)).or(self.known_language()) {
                Some(language) => language.title.to_owned(),
                None if self.code_page == Some(CodePage::Apl) || extension == "apl" => "APL".to_owned(),
                None => {
                    program.and_then(Path::file_name).map_or(extension, |name| name.to_string_lossy()).into()
                }
            };
        let shebang = String::from_utf8_lossy(self.shebang());
        let after_interpreter = if shebang.contains("env -S ") { 3 } else { 1 };
        let in_shebang = shebang.split_whitespace().skip(after_interpreter);
        let in_command = template.iter().map(String::as_str).filter(|word| !word.contains("{}"));
        let is_not_flag = |word: &&str| !word.starts_with('-');
        for flag in in_command.skip_while(is_not_flag).chain(in_shebang.skip_while(is_not_flag)) {
            title.extend([" ", flag]);
        }
        title
    }

    pub(crate) fn has_own_command(&self) -> bool {
        self.template.is_some()
    }

    pub(super) fn known_language(&self) -> Option<&'static Language> {
        self.language.or_else(|| Language::of_file(&self.path))
    }

    /// The whole program. The `#!` line stays first, where Perl and Ruby read flags from it, or is left blank
    /// for a compiler.
    pub(super) fn program(&self, compiled: bool) -> Vec<u8> {
        let shebang = self.shebang();
        let first: &[u8] = if compiled && !shebang.is_empty() { b"\n" } else { shebang };
        let mut program = Vec::new();
        for part in [first, &self.header, &self.text[shebang.len()..], &self.footer] {
            if !part.is_empty() && program.last().is_some_and(|&last| last != b'\n') {
                program.push(b'\n');
            }
            program.extend(part);
        }
        program
    }

    /// The `#!` line with its end, or nothing. In Rust, `#![` opens an attribute, which is code.
    fn shebang(&self) -> &[u8] {
        let first = self.text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        if first.starts_with(b"#!") && !first.starts_with(b"#![") { first } else { &[] }
    }

    /// What is scored.
    fn code(&self) -> &[u8] {
        let code = &self.text[self.shebang().len()..];
        code.strip_suffix(b"\r\n").or(code.strip_suffix(b"\n")).unwrap_or(code)
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    use std::io::Read;
    const LIMIT: usize = 16 << 20;
    let mut text = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(LIMIT as u64 + 1).read_to_end(&mut text))
        .map_err(|cause| Error::io(format!("cannot read {}", path.display()), cause))?;
    if text.len() > LIMIT {
        return Err(Error::Usage(format!("{} is over the limit of 16 MiB for source code", path.display())));
    }
    if text.starts_with(b"\xff\xfe") || text.starts_with(b"\xfe\xff") {
        return Err(Error::Usage(format!("{} is in UTF-16: save it as UTF-8", path.display())));
    }
    // The editor's mark is no part of the code, and would break it in the middle of a program.
    Ok(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(name: &str, text: &str) -> Source {
        Source::new(Path::new(name), text.into())
    }

    #[test]
    fn the_score_leaves_out_the_shebang_and_one_final_newline() {
        let scores = [("", 0), ("ab", 2), ("ab\n", 2), ("ab\r\n", 2), ("ab\n\n", 3), ("é", 2), ("a\n#!b", 5)];
        for (text, score) in scores.into_iter().chain([("#!/bin/perl -n\nab\n", 2), ("#![a]\nb", 7)]) {
            assert_eq!(source("a", text).score().unwrap(), score, "{text:?}");
        }
    }

    #[test]
    fn a_code_page_counts_the_characters_that_it_holds() {
        let score = |text| source("a.apl", text).code_page(CodePage::Apl).score();
        assert_eq!(score("+/⍳⍵\n").unwrap(), 4);
        let error = score("#!apl\n⍳\n⍳→☃").unwrap_err().to_string();
        assert_eq!(error, "a.apl:3:3: the code page does not hold `☃` (U+2603)");
    }

    #[test]
    fn the_heading_has_the_language_and_its_flags() {
        let heading = |source: Source| source.markdown().unwrap().lines().next().unwrap().to_owned();
        let run = |name, command| heading(source(name, "ab").run_with(command).unwrap());
        assert_eq!(heading(source("a.pl", "#!/usr/bin/perl -n\nab")), "# Perl -n, 2 bytes");
        assert_eq!(heading(source("a.rb", "#!/usr/bin/env -S ruby -pl\na")), "# Ruby -pl, 1 byte");
        assert_eq!(run("a.pl", "perl -M5.010 {}"), "# Perl -M5.010, 2 bytes");
        assert_eq!(run("a.py", "/opt/bin/python2.7"), "# Python 2, 2 bytes");
        assert_eq!(run("a.awk", "gawk -F , -f {}"), "# gawk -F , -f, 2 bytes");
    }

    #[test]
    fn backticks_in_the_code_cannot_close_its_fence() {
        assert_eq!(source("a.sh", "```\n").markdown().unwrap(), "# Bash, 3 bytes\n\n````\n```\n````\n");
    }

    #[test]
    fn the_parts_of_a_program_start_on_lines_of_their_own() {
        let wrapped = Source { header: "h".into(), footer: "f".into(), ..source("a.pl", "#!perl -n\ncode") };
        assert_eq!(wrapped.program(false), b"#!perl -n\nh\ncode\nf");
        assert_eq!(wrapped.program(true), b"\nh\ncode\nf");
    }
}
