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
