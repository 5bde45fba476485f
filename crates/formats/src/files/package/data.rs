//! A package's tests, each with the settings of its groups.

use std::collections::BTreeMap;
use std::path::Path;

use niblick_base::{Argument, Data};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::files;
use super::metadata::{Metadata, Words};
use crate::Test;
use crate::files::names::role;
use niblick_base::Error;

/// Keys of the format that judging does not need.
const OTHER_KEYS: &str = "on_reject grading grader_flags accept_score reject_score range max_score score_aggregation \
    scoring static_validation static_validation_score static_validator_args require_pass input_visualizer_args \
    output_visualizer_args full_feedback hint description";

/// The folders under `data/` that the format and its tools have.
const FOLDERS: &str = "sample secret invalid_input invalid_inputs invalid_output invalid_outputs invalid_answer \
    invalid_answers valid_output valid_outputs bad fuzz testing_tool_test";

/// A link to a folder can lead in a circle.
const DEEPEST: usize = 16;

/// A test with the flags for its validators.
#[derive(Clone, Debug)]
pub struct PackageTest {
    /// The test itself.
    pub test: Test,
    settings: Settings,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, expecting = "keys with values, such as `output_validator_args: [case_sensitive]`")]
struct Settings {
    args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Flags>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Flags>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a list of arguments, or one for each validator")]
enum Flags {
    All(Words),
    /// The older format's way to name one validator.
    One {
        name: String,
        flags: Words,
    },
    Each(BTreeMap<String, Words>),
}

impl Flags {
    fn of(&self, validator: &str) -> &[String] {
        let is_it = |name: &str| {
            name == validator || Path::new(validator).file_stem().is_some_and(|stem| stem == name)
        };
        match self {
            Self::All(flags) => &flags.0,
            Self::One { name, flags } => {
                if is_it(name) {
                    &flags.0
                } else {
                    &[]
                }
            }
            Self::Each(each) => each.iter().find(|(name, _)| is_it(name)).map_or(&[], |(_, flags)| &flags.0),
        }
    }
}

impl PackageTest {
    /// What an input validator of this name is called with.
    pub fn input_validator_arguments(&self, validator: &str) -> Vec<Argument> {
        let own = self.settings.input_validator_args.iter().flat_map(|flags| flags.of(validator));
        own.cloned().map(Argument::Text).chain(self.test.arguments.clone()).collect()
    }

    /// The flags for an output validator of this name.
    pub fn output_validator_flags(&self, validator: &str, metadata: &Metadata) -> Vec<String> {
        let own = self.settings.output_validator_args.iter().flat_map(|flags| flags.of(validator));
        metadata.validator_flags.iter().chain(own).cloned().collect()
    }
}

/// The samples and then the secret tests, in the order of their names.
pub fn read(root: &Path, metadata: &Metadata, warnings: &mut Vec<String>) -> Result<Vec<PackageTest>, Error> {
    let mut reader = Reader { metadata, warnings, tests: Vec::new() };
    let data = root.join("data");
    let settings = reader.of_group(&data, &Settings::default())?;
    for group in ["sample", "secret"] {
        reader.read_group(&data.join(group), group, &settings)?;
    }
    for path in files::list(&data)? {
        let name = files::name(&path);
        if path.is_dir() && !FOLDERS.split(' ').any(|known| known == name) || name.ends_with(".in") {
            let place = "tests lie in data/sample and data/secret";
            reader.warnings.push(format!("{} is ignored: {place}", path.display()));
        }
    }
    if reader.tests.is_empty() {
        return Err(Error::Problem(format!("{} has no tests in data/sample or data/secret", root.display())));
    }
    Ok(reader.tests)
}

/// Whether a file looks like a part of a test, and is of none.
fn is_stray(path: &Path) -> bool {
    let name = files::name(path);
    role(&name).is_some() && !path.with_extension("in").exists()
}

struct Reader<'a> {
    metadata: &'a Metadata,
    warnings: &'a mut Vec<String>,
    tests: Vec<PackageTest>,
}

impl Reader<'_> {
    fn read_group(&mut self, folder: &Path, group: &str, inherited: &Settings) -> Result<(), Error> {
        if group.matches('/').count() > DEEPEST {
            return Err(Error::Problem(format!("{} lies over {DEEPEST} groups deep", folder.display())));
        }
        let settings = self.of_group(folder, inherited)?;
        let mut paths = files::list(folder)?;
        // A test's name has no extension, so `1` comes before `1-b`.
        paths.sort_by_cached_key(|path| {
            let name = files::name(path);
            name.strip_suffix(".in").map(String::from).unwrap_or(name)
        });
        for path in paths {
            let name = format!("{group}/{}", files::name(&path));
            if path.is_dir() && !name.ends_with(".files") {
                self.read_group(&path, &name, &settings)?;
            } else if let Some(name) = name.strip_suffix(".in") {
                self.read_test(&path, name, &settings)?;
            } else if is_stray(&path) {
                self.warnings
                    .push(format!("{} is ignored: a test's input is called NAME.in", path.display()));
            }
        }
        Ok(())
    }

    fn read_test(&mut self, input: &Path, name: &str, inherited: &Settings) -> Result<(), Error> {
        let answer = input.with_extension("ans");
        if !input.is_file() {
            return Err(Error::Problem(format!("{} is no file that can be read", input.display())));
        }
        let expected = match answer.is_file() {
            true => Data::file(answer),
            // An interactor often needs no expected output.
            false if self.metadata.is_interactive => Data::default(),
            false => {
                return Err(Error::Problem(format!(
                    "{} has no expected output: add {}",
                    input.display(),
                    answer.display()
                )));
            }
        };
        let settings = self.settings(&input.with_extension("yaml"), inherited)?;
        let words = settings.args.iter().flat_map(|words| &words.0).cloned().map(Argument::Text);
        // The answer finds the files of this folder where it runs.
        let files = Some(input.with_extension("files")).filter(|folder| folder.is_dir()).map(Argument::Files);
        let test = Test::named(name, Data::file(input.to_owned()), Some(expected));
        let test = Test { index: Some(self.tests.len()), arguments: words.chain(files).collect(), ..test };
        self.tests.push(PackageTest { test, settings });
        Ok(())
    }

    fn of_group(&mut self, folder: &Path, inherited: &Settings) -> Result<Settings, Error> {
        let older = self.settings(&folder.join("testdata.yaml"), inherited)?;
        self.settings(&folder.join("test_group.yaml"), &older)
    }

    fn settings(&mut self, path: &Path, inherited: &Settings) -> Result<Settings, Error> {
        let own: Settings = files::yaml(path, &self.metadata.constants)?;
        files::warn_of_keys(path, own.others.keys(), OTHER_KEYS, self.warnings);
        let inherited = inherited.clone();
        Ok(Settings {
            args: own.args.or(inherited.args),
            input_validator_args: own.input_validator_args.or(inherited.input_validator_args),
            output_validator_args: own.output_validator_args.or(inherited.output_validator_args),
            others: BTreeMap::new(),
        })
    }
}
