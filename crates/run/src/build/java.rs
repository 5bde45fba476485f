//! Java ties the names of files to the names of classes.

use std::fs;
use std::path::{Path, PathBuf};

use niblick_base::Error;

use super::Recipe;

/// The name under which a source compiles: for Java, that of its public class.
pub(super) fn file_name(recipe: &Recipe) -> PathBuf {
    if recipe.language.is_none_or(|language| language.name != "java") {
        // Some compilers go by the extension.
        let extension = recipe.language.filter(|language| !language.has_extension_of(&recipe.name));
        let extension = extension.and_then(|language| language.extensions.first());
        return extension
            .map_or(recipe.name.clone(), |extension| recipe.name.with_added_extension(extension));
    }
    let stem = public_class(&String::from_utf8_lossy(&recipe.text));
    stem.map_or(recipe.name.clone(), PathBuf::from).with_extension("java")
}

fn public_class(text: &str) -> Option<String> {
    let outermost = outermost(text);
    let words = outermost.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter));
    let mut words = words.filter(|word| !word.is_empty()).skip_while(|&word| word != "public");
    words.find(|word| ["class", "interface", "enum", "record"].contains(word))?;
    words.next().map(String::from)
}

/// The text without its comments, its quoted parts, and whatever lies between braces.
fn outermost(mut text: &str) -> String {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut outermost = String::new();
    let mut depth = 0_usize;
    let mut closing = None;
    while let Some(letter) = text.chars().next() {
        let mut length = letter.len_utf8();
        if let Some(end) = closing {
            if text.starts_with(end) {
                length = str::len(end);
                closing = None;
            } else if letter == '\\' && text[1..].starts_with(['\\', '"', '\'']) {
                length = 2;
            }
        } else if let Some(&(start, end)) = SKIPPED.iter().find(|(start, _)| text.starts_with(start)) {
            length = start.len();
            closing = Some(end);
            outermost.push(' ');
        } else {
            outermost.extend((depth == 0).then_some(letter));
            depth = (depth + usize::from(letter == '{')).saturating_sub(usize::from(letter == '}'));
        }
        text = &text[length..];
    }
    outermost
}

/// The compiled class that has a `main`. That of the source's own name comes first, and then `Main`.
pub(super) fn main_class(build: &Path, source: &Path) -> Result<String, Error> {
    // A name in a class file's constants: a tag, a length and the letters.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let mut classes = crate::folder::files(build);
    classes.retain(|path| fs::read(path).is_ok_and(|class| memchr::memmem::find(&class, MAIN).is_some()));
    let rank = |class: &&PathBuf| {
        let name = class.file_stem().unwrap_or_default();
        (Some(name) != source.file_stem(), name != "Main", name.len(), class.to_path_buf())
    };
    let class = classes.iter().min_by_key(rank).and_then(|class| class.strip_prefix(build).ok());
    let class = class.ok_or_else(|| super::refusal("no class has a `main` method"))?;
    Ok(class.with_extension("").to_string_lossy().replace(std::path::is_separator, "."))
}

#[test]
fn the_public_class_is_the_outermost_one_in_the_code() {
    for (text, class) in [
        ("public final class Main{public class B{}}", Some("Main")),
        (
            "// public class A\n/* public class B */class C{char c='}';String s=\"\\\"}\";public class D{}}",
            None,
        ),
        ("class A{}public interface B{}", Some("B")),
    ] {
        assert_eq!(public_class(text).as_deref(), class, "{text}");
    }
}
