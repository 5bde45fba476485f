//! The layout of `--help` for `judge`, `stress` and `golf`, which share most of their options.

/// Each heading, with the options that `-h` shows under it and those that only `--help` shows.
const GROUPS: [(&str, &str, &str); 7] = [
    ("Any answer", "lang run seed time watch output", "input junit"),
    (
        "Code golf",
        "function allow markdown link",
        "convention header footer header-text footer-text separator text code-page score",
    ),
    ("Contest problems", "tolerance unordered ignore-case checker interactor", "exact sanitize no-shrink"),
    ("New inputs", "statement like shape gen validator save", "within-samples reference loose"),
    ("Built-in challenges", "", "beyond verdicts law"),
    ("Limits", "timeout memory cases", "shrink-time cold"),
    ("Confinement", "allow-read", "env sandbox no-sandbox"),
];

/// Puts an option under its heading.
pub fn group(option: clap::Arg) -> clap::Arg {
    let Some(name) = option.get_long() else { return option };
    let has = |names: &str| names.split(' ').any(|listed| listed == name);
    match GROUPS.into_iter().find(|(_, common, rare)| has(common) || has(rare)) {
        Some((heading, _, rare)) => {
            let is_rare = has(rare);
            option.help_heading(heading).hide_short_help(is_rare)
        }
        None => option,
    }
}
