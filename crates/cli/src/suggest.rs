//! Finds the command that a mistyped or missing one was meant to be.
//!
//! Most commands take a file or a wall where a subcommand may stand, so a mistyped one often gets past the parser. Thus
//! this looks at the arguments only after they have failed, and its tip goes below the error.

use std::path::Path;

use clap::{Arg, Command};
use niblick_battle::{Rules, Side};

/// Words that name no command, and what does their job.
const SYNONYMS: [(&str, &str); 3] = [
    (
        "sweep",
        "a range makes a sweep, as in `niblick battle odds J E --set J.health=8..12` or \
         `niblick battle draft --points 10..14`",
    ),
    ("fight", "two walls fight without a further command, as in `niblick battle MMJ FFE`"),
    ("balance", "`niblick battle draft`, `table` and `odds` balance a game"),
];

/// The context of an error in some text that another command would read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Tip(pub &'static str);

/// A command, and the words that call it.
#[derive(Clone)]
struct Place<'a> {
    path: String,
    command: &'a Command,
}

impl<'a> Place<'a> {
    fn children(&self) -> impl Iterator<Item = Place<'a>> {
        let commands = self.command.get_subcommands().filter(|command| command.get_name() != "help");
        commands.map(|command| Place { path: format!("{} {}", self.path, command.get_name()), command })
    }

    fn descendants(&self) -> Vec<Place<'a>> {
        self.children().flat_map(|child| [vec![child.clone()], child.descendants()].concat()).collect()
    }

    /// The option that an argument such as `--seed=1` or `-p` starts with.
    fn option(&self, argument: &str) -> Option<&'a Arg> {
        self.command.get_arguments().find(|option| match argument.strip_prefix("--") {
            Some(long) => option.get_long() == long.split('=').next(),
            None => option.get_short().is_some_and(|short| argument[1..].starts_with(short)),
        })
    }
}

/// A tip for arguments that have failed. `is_unknown` tells that the error was about a word that is no command or file.
pub fn tip(mut root: Command, arguments: &[String], is_unknown: bool) -> Option<String> {
    root.build();
    let root = Place { path: root.get_name().into(), command: &root };
    let mut place = root.clone();
    let (mut word, mut stray_option) = (None, None);
    let mut arguments = arguments.iter().map(String::as_str).take_while(|&argument| argument != "--");
    while let Some(argument) = arguments.next() {
        if argument.len() > 1 && argument.starts_with('-') {
            let Some(option) = place.option(argument) else {
                stray_option = argument.split('=').next();
                break;
            };
            let is_alone = argument.len() == 2 || argument.starts_with("--") && !argument.contains('=');
            if is_alone && option.get_action().takes_values() {
                arguments.next();
            }
        } else if word.is_none() {
            let child = place.children().find(|child| child.command.get_name() == argument);
            match child {
                Some(child) => place = child,
                None => word = Some(argument),
            }
        }
    }
    place.children().next()?;
    let is_root = place.path == root.path;
    let word = word.filter(|word| is_root || !Path::new(word).exists());
    word.and_then(|word| for_word(&root, &place, &word.to_lowercase()))
        .or_else(|| for_option(&place, stray_option?))
        .or_else(|| for_input(word.filter(|_| is_root)?))
        .or_else(|| {
            word.filter(|word| is_unknown && (is_root || word.chars().all(char::is_alphabetic)))?;
            let names = place.children().map(|child| child.command.get_name().to_owned());
            Some(format!("a command of `{}` is {}", place.path, either(names)))
        })
}

/// The command or the option that a word resembles. Of two that are as near, one below the user's place is likelier.
fn for_word(root: &Place, place: &Place, word: &str) -> Option<String> {
    let commands = [place.descendants(), root.descendants()].concat().into_iter();
    let commands = commands.filter(|other| other.path != place.path);
    let commands = commands.filter_map(|other| Some((mistakes(word, other.command.get_name())?, other.path)));
    let option = place.option(&format!("--{word}")).map(|_| (0, format!("{} --{word}", place.path)));
    match commands.chain(option).min_by_key(|&(mistakes, _)| mistakes) {
        Some((_, meant)) => Some(format!("did you mean `{meant}`?")),
        None => SYNONYMS.iter().find(|(name, _)| mistakes(word, name).is_some()).map(|&(_, tip)| tip.into()),
    }
}

/// The commands below the user's place that have an option.
fn for_option(place: &Place, option: &str) -> Option<String> {
    let owners = place.descendants().into_iter().filter(|other| other.option(option).is_some());
    let owners: Vec<String> = owners.map(|owner| owner.path).collect();
    (!owners.is_empty()).then(|| format!("`{option}` is an option of {}", either(owners)))
}

/// The command for a depth or a wall that stands in the place of one.
fn for_input(word: &str) -> Option<String> {
    let is_wall = || !word.contains(char::is_lowercase) && Rules::classic().wall(Side::First, word).is_ok();
    let command = if word.parse::<u32>().is_ok() { "lightning" } else { is_wall().then_some("battle")? };
    Some(format!("a command comes first: `niblick {command} {word}`"))
}

/// How many typing mistakes part a word from a name, if they are few. A missing or an added ending counts as two.
fn mistakes(word: &str, name: &str) -> Option<usize> {
    let count = strsim::osa_distance(word, name);
    let has_same_start =
        word.len() > 2 && (name.starts_with(word) || name.len() > 3 && word.starts_with(name));
    (count <= name.len() / 3 || has_same_start).then_some(count.min(2))
}

/// `` `a`, `b` or `c` ``
fn either(names: impl IntoIterator<Item = String>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) }
}
