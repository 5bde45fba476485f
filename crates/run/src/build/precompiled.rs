//! A precompiled `bits/stdc++.h`, which takes most of the time of compiling a contest program.

use std::path::{Path, PathBuf};

use niblick_base::Stop;

use super::command::{Places, is_library};
use super::compile::Compilation;
use super::{Recipe, Workspace};
use crate::folder;

const NAME: &str = "bits/stdc++.h";

/// GCC takes this in place of the precompiled one where that does not fit, as for a second `#include`.
const WRAPPER: &str = "#include_next <bits/stdc++.h>\n";

/// A precompiled header in the cache.
pub(super) struct Header {
    /// The folder in which the compiler is to look first.
    pub folder: PathBuf,
    /// Changes whenever the header does.
    pub version: String,
}

impl Header {
    /// The header for a compilation that can use one. It is made if need be.
    pub fn find(compilation: &Compilation, workspace: &Workspace, stop: &Stop) -> Option<Self> {
        let Compilation { recipe, template, grant, .. } = *compilation;
        let text = String::from_utf8_lossy(&recipe.text);
        if !template.iter().any(|word| word == "-xc++") || !starts_with_include(&text) {
            return None;
        }
        let change = |word: &String| match &**word {
            "-xc++" => "-xc++-header".into(),
            "{program}" => format!("{{build}}/{NAME}.gch"),
            _ => word.clone(),
        };
        // Only its flags and what it may read are the source's, so that other sources share the header.
        let template = &Vec::from_iter(template.iter().filter(|word| !is_library(word)).map(change));
        let Recipe { language, confined, ref flags, .. } = *recipe;
        let text = format!("#include <{NAME}>\n").into();
        let recipe = &Recipe {
            name: "all.h".into(),
            text,
            language,
            confined,
            flags: flags.clone(),
            ..Recipe::default()
        };
        let places = &Places::new(workspace.folder.folder("header").ok()?, None, &recipe.name);
        let grant = grant.map(|grant| grant.without_neighbours());
        let header = Compilation { recipe, template, places, neighbours: &[], grant: grant.as_ref() };
        let entry = header.cache_entry(workspace, None).ok()??;
        if entry.find().is_none() {
            folder::write(&places.source, &recipe.text).ok()?;
            folder::write(&places.build.join(Path::new(NAME)), WRAPPER.as_bytes()).ok()?;
            header.compile(&workspace.unwatched(), Some(&entry), None, stop).ok()?;
        }
        entry.find().map(|(folder, version)| Self { folder, version })
    }
}

/// Whether only comments come before the `#include`. Anything else could change what the header means.
fn starts_with_include(text: &str) -> bool {
    let mut text = text.trim_start();
    while let Some((_, end)) =
        [("//", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| text.starts_with(start))
    {
        text = text[2..].split_once(end).map_or("", |(_, rest)| rest.trim_start());
    }
    let name = text.strip_prefix('#').and_then(|rest| rest.trim_start().strip_prefix("include"));
    name.is_some_and(|name| name.trim_start().strip_prefix('<').is_some_and(|name| name.starts_with(NAME)))
}

#[test]
fn only_a_first_include_is_precompiled() {
    for (text, expected) in [
        ("#include<bits/stdc++.h>", true),
        ("\r\n// a\r\n/* b\n */ # include <bits/stdc++.h>\r\n", true),
        ("#pragma GCC optimize(3)\n#include <bits/stdc++.h>", false),
        ("/* #include <bits/stdc++.h>", false),
        ("#include \"bits/stdc++.h\"", false),
    ] {
        assert_eq!(starts_with_include(text), expected, "{text}");
    }
}
