//! The table of languages: the built-in `languages.toml`, and the user's additions.

use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use niblick_base::Error;
use serde::Deserialize;
use toml::Table;

use super::{Language, extension, versionless};

const BUILT_IN: &str = include_str!("languages.toml");

impl Language {
    /// Every language. Those that the user has added come first.
    pub fn all() -> Result<&'static [Self], Error> {
        TABLE.as_deref().map_err(|message| Error::Usage(message.clone()))
    }

    /// The language with this name, alias or extension, in any case.
    pub fn named(name: &str) -> Result<Option<&'static Self>, Error> {
        let name = name.to_lowercase();
        let by_name = Self::all()?.iter().find(|language| language.is_called(&name));
        Ok(by_name.or(Self::with_extension(&name)?))
    }

    /// The language that a file's extension gives.
    pub fn of_file(path: &Path) -> Result<Option<&'static Self>, Error> {
        Self::with_extension(&extension(path))
    }

    /// The language whose interpreter this is, such as `/usr/bin/python2.7`.
    pub fn of_program(program: &str) -> Result<Option<&'static Self>, Error> {
        let all = Self::all()?;
        Ok(versionless(program).find_map(|name| all.iter().find(|language| language.is_called(&name))))
    }

    fn with_extension(extension: &str) -> Result<Option<&'static Self>, Error> {
        Ok(Self::all()?.iter().find(|language| language.extensions.iter().any(|own| own == extension)))
    }
}

static TABLE: LazyLock<Result<Vec<Language>, String>> = LazyLock::new(|| {
    let path = dirs::config_dir().unwrap_or_default().join("niblick").join("languages.toml");
    let languages = match fs::read_to_string(&path) {
        Ok(text) => extended(&text),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err("save it as UTF-8".into()),
        Err(error) if path.is_file() => Err(error.to_string()),
        Err(_) => extended(""),
    };
    languages.map_err(|reason| format!("cannot use {}: {}", path.display(), reason.trim_end()))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<T> {
    #[serde(default = "Vec::new")]
    language: Vec<T>,
}

fn read<T: for<'de> Deserialize<'de>>(text: &str) -> Result<Vec<T>, String> {
    toml::from_str::<File<T>>(text).map(|file| file.language).map_err(|error| error.to_string())
}

/// The built-in table with the user's entries. One that has a known name changes only the keys that it gives.
fn extended(text: &str) -> Result<Vec<Language>, String> {
    // Read first for its errors, which here still have their lines.
    read::<Language>(text)?;
    let mut entries = read::<Table>(BUILT_IN)?;
    let mut added = 0;
    for mut entry in read::<Table>(text)? {
        let name = entry.get("name").and_then(|name| name.as_str()).ok_or("a language has no `name`")?;
        let name = toml::Value::from(name.to_lowercase());
        entry.insert("name".into(), name.clone());
        match entries.iter_mut().find(|known| known.get("name") == Some(&name)) {
            Some(known) => known.extend(entry),
            None => {
                entries.insert(added, entry);
                added += 1;
            }
        }
    }
    entries.into_iter().map(complete).collect()
}

fn complete(entry: Table) -> Result<Language, String> {
    let mut language: Language = entry.try_into().map_err(|error: toml::de::Error| error.to_string())?;
    if language.run.is_empty() {
        return Err(format!("the language `{}` has no `run`", language.name));
    }
    if language.title.is_empty() {
        language.title = language.name.clone();
    }
    for name in language.aliases.iter_mut().chain(&mut language.extensions).chain(&mut language.imports) {
        *name = name.trim_start_matches('.').to_lowercase();
    }
    let first = if language.compile.is_empty() { &mut language.run } else { &mut language.compile };
    if !first.iter().any(|word| word.contains("{}")) {
        first.push("{}".into());
    }
    // Python's installer for Windows gives it no other name.
    if cfg!(windows) && language.run[0] == "python3" {
        language.run[0] = "python".into();
    }
    Ok(language)
}

#[cfg(test)]
mod tests {
    use super::extended;

    #[test]
    fn an_entry_adds_a_language_or_changes_the_keys_that_it_gives() {
        let text = "\u{feff}[[language]]\r\nname='Tcl'\r\nextensions=['.tcl']\r\nrun='tclsh'\r\n\
                    [[language]]\nname='c++'\noptimize='-O3 -march=native'";
        let languages = extended(text).unwrap();
        let tcl = &languages[0];
        assert_eq!((&*tcl.title, &*tcl.extensions[0], tcl.run.join(" ")), ("tcl", "tcl", "tclsh {}".into()));
        let cpp = languages.iter().find(|language| language.name == "c++").unwrap();
        assert_eq!((&*cpp.title, cpp.optimize.len()), ("C++", 2));
    }

    #[test]
    fn a_bad_entry_is_refused_with_its_cause() {
        for (text, cause) in [
            ("[[language]]\nname='a'\nrnu='b'", "line 3"),
            ("[[language]]\nname='a'\nrun='b \"c'", "a quotation is not closed"),
            ("[[language]]\nname='a'", "`a` has no `run`"),
            ("[[language]]\nrun='a'", "no `name`"),
            ("[tcl]\nrun='a'", "expected `language`"),
        ] {
            let error = extended(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
