//! The names that posts and sites give to languages.

/// The plain name of a language, from a post's heading or a link: `python2` for `Python 2 (PyPy)`, and `c++` for
/// `cpp-gcc`. The name of a language that niblick does not know is its first word.
pub fn language_name(name: &str) -> String {
    let name = name.to_lowercase();
    let is_part = |c: char| c.is_alphanumeric() || "+#.".contains(c);
    let mut words = name.split(|c| !is_part(c)).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default();
    let stem = first.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let version =
        if stem.len() < first.len() { &first[stem.len()..] } else { words.next().unwrap_or_default() };
    match stem {
        // These only share a part of their names with a language that niblick knows.
        "python" | "py" if version.starts_with('1') => "python1",
        "javascript" | "js" if version == "v8" => "javascript-v8",
        "javascript" | "js" if version == "spidermonkey" => "javascript-spidermonkey",
        "es" if version.is_empty() => "es",
        "j" if version == "uby" => "j-uby",
        "c" if version == "shell" => "csh",
        "haskell" if version == "literate" => "haskell-literate",
        "python" | "py" | "pypy" if version.starts_with('2') => "python2",
        "python" | "py" if name.contains("pypy") => "pypy",
        "python" | "py" | "python38pr" => "python",
        "perl" if version == "6" => "raku",
        "javascript" | "js" | "node" | "node.js" | "nodejs" | "es" | "ecmascript" => "javascript",
        "cpp" | "cplusplus" | "c++" | "g++" => "c++",
        "c" | "clang" | "gcc" => "c",
        "cs" | "c#" => "c#",
        "deno" | "ts" => "typescript",
        "dyalog" => "apl",
        "osabie" => "05ab1e",
        "perl" | "ruby" | "java" | "php" | "lua" => stem,
        _ => first,
    }
    .into()
}

/// What Attempt This Online calls a language, if it has it.
pub(super) fn on_attempt_this_online(name: &str) -> Option<&'static str> {
    const SAME: [&str; 18] = [
        "python", "python2", "perl", "ruby", "bash", "zsh", "awk", "rust", "go", "java", "kotlin", "haskell",
        "php", "lua", "j", "vyxal", "jelly", "05ab1e",
    ];
    match &*language_name(name) {
        "javascript" => Some("node"),
        "typescript" => Some("deno"),
        "pypy" => Some("python"),
        "c" => Some("c_gcc"),
        "c++" => Some("cplusplus_gcc"),
        "apl" => Some("dyalog_apl"),
        name => SAME.into_iter().find(|&same| same == name),
    }
}

/// The page that tells of a language.
pub(super) fn home_page(name: &str) -> Option<&'static str> {
    Some(match &*language_name(name) {
        "python" => "https://docs.python.org/3/",
        "python2" => "https://docs.python.org/2/",
        "pypy" => "https://pypy.org/",
        "javascript" => "https://nodejs.org/",
        "typescript" => "https://deno.com/",
        "perl" => "https://www.perl.org/",
        "ruby" => "https://www.ruby-lang.org/",
        "php" => "https://www.php.net/",
        "lua" => "https://www.lua.org/",
        "bash" => "https://www.gnu.org/software/bash/",
        "zsh" => "https://www.zsh.org/",
        "awk" => "https://www.gnu.org/software/gawk/",
        "c" | "c++" => "https://gcc.gnu.org/",
        "rust" => "https://www.rust-lang.org/",
        "go" => "https://go.dev/",
        "java" => "https://openjdk.org/",
        "kotlin" => "https://kotlinlang.org/",
        "c#" => "https://www.mono-project.com/",
        "haskell" => "https://www.haskell.org/",
        "j" => "https://www.jsoftware.com/",
        "apl" => "https://www.dyalog.com/",
        "uiua" => "https://www.uiua.org/",
        "vyxal" => "https://github.com/Vyxal/Vyxal",
        "jelly" => "https://github.com/DennisMitchell/jellylanguage",
        "05ab1e" => "https://github.com/Adriandmen/05AB1E",
        _ => return None,
    })
}
