//! `problem.yaml`: the kind of problem, and its limits.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_yaml_ng::Value;

use super::files::{self, Constants};
use crate::files::read_text;
use niblick_base::{Counted, Error};

/// Keys of the format that judging does not need.
const OTHER_KEYS: &str = "name uuid version author credits source source_url license rights_owner embargo_until \
    keywords languages grading scoring";
const OTHER_LIMITS: &str =
    "time_safety_margin code compilation_time compilation_memory validation_output validation_passes";

#[derive(Default, Deserialize)]
#[serde(default, expecting = "keys with values, such as `name: Hello`")]
struct ProblemYaml {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Words,
    validation: Words,
    validator_flags: Words,
    limits: Option<LimitsYaml>,
    allow_file_writing: bool,
    constants: Option<BTreeMap<String, Value>>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "limits, such as `time_limit: 2`")]
struct LimitsYaml {
    time_limit: Option<Amount>,
    time_resolution: Option<Amount>,
    time_multiplier: Option<Amount>,
    time_multipliers: BTreeMap<String, Amount>,
    memory: Option<Amount>,
    output: Option<Amount>,
    validation_time: Option<Amount>,
    validation_memory: Option<Amount>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

/// Seconds, MiB or a factor.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Amount(f64);

impl TryFrom<f64> for Amount {
    type Error = &'static str;

    fn try_from(amount: f64) -> Result<Self, Self::Error> {
        if (1e-3..=1e6).contains(&amount) {
            Ok(Self(amount))
        } else {
            Err("expected a limit from 0.001 to 1000000")
        }
    }
}

impl Amount {
    fn seconds(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }

    fn bytes(self) -> u64 {
        (self.0 * f64::from(1 << 20)) as u64
    }
}

/// A list, which the older format writes as one string.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Words(pub Vec<String>);

impl TryFrom<Value> for Words {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let words = match &value {
            Value::Null => Some(Vec::new()),
            Value::Sequence(items) => items.iter().map(scalar).collect(),
            other => scalar(other).map(|text| text.split_whitespace().map(String::from).collect()),
        };
        words.map(Self).ok_or("expected a word, or a list of words")
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// What a package's `problem.yaml` says.
#[derive(Debug)]
pub struct Metadata {
    /// Whether it is in the older version of the format.
    pub is_legacy: bool,
    /// Whether an answer talks to the output validator.
    pub is_interactive: bool,
    /// Whether an answer gets a score, which we cannot work out.
    pub is_scoring: bool,
    /// Whether an answer may write files where it runs.
    pub allows_file_writing: bool,
    /// Whether outputs go to the package's own validator.
    pub has_validator: bool,
    /// The flags for that, or for the default one, on every test.
    pub validator_flags: Vec<String>,
    /// The processor time for a test, if it is stated.
    pub time_limit: Option<Duration>,
    /// A limit that the submissions set is a multiple of this, and the slowest one's time by the multiplier.
    pub time_resolution: Duration,
    /// See `time_resolution`.
    pub time_multiplier: f64,
    /// A submission that must run out of time must still do so with this many times the limit.
    pub timeout_margin: f64,
    /// An answer's bytes of memory.
    pub memory: u64,
    /// An answer's bytes of output, if they are stated.
    pub output: Option<u64>,
    /// A validator's time.
    pub validation_time: Duration,
    /// A validator's bytes of memory.
    pub validation_memory: u64,
    pub(super) constants: Constants,
}

impl Metadata {
    pub(super) fn read(root: &Path, warnings: &mut Vec<String>) -> Result<Self, Error> {
        let path = root.join("problem.yaml");
        let yaml: ProblemYaml = files::yaml(&path, &Constants::default())?;
        let limits = yaml.limits.unwrap_or_default();
        files::warn_of_keys(&path, yaml.others.keys(), OTHER_KEYS, warnings);
        files::warn_of_keys(&path, limits.others.keys(), OTHER_LIMITS, warnings);
        let refuse = |what: String| Err(Error::Problem(format!("{} {what}", path.display())));

        let is_legacy = match yaml.problem_format_version.as_deref() {
            None | Some("legacy" | "legacy-icpc") => true,
            Some("2023-07" | "2023-07-draft" | "2025-09" | "2025-09-draft" | "draft") => false,
            Some(other) => {
                return refuse(format!(
                    "has the format version `{other}`: expected legacy, 2023-07-draft or 2025-09"
                ));
            }
        };
        let kinds = [yaml.kind.0, yaml.validation.0].concat();
        for kind in &kinds {
            match kind.as_str() {
                "pass-fail" | "interactive" | "default" | "custom" | "score" | "scoring" => {}
                "multi-pass" | "submit-answer" => {
                    return refuse(format!("describes a {kind} problem, which niblick cannot judge"));
                }
                other => return refuse(format!("has the unknown type `{other}`")),
            }
        }
        let is = |wanted: &str| kinds.iter().any(|kind| kind == wanted);
        let has_folder =
            ["output_validator", "output_validators"].iter().any(|name| root.join(name).is_dir());
        let has_validator = is("custom") || is("interactive") || !is_legacy && has_folder;
        if has_folder && !has_validator {
            let path = path.display();
            warnings
                .push(format!("the output validator is ignored, since {path} lacks `validation: custom`"));
        }
        let multiplier = limits.time_multiplier.or(limits.time_multipliers.get("ac_to_time_limit").copied());
        Ok(Self {
            is_legacy,
            is_interactive: is("interactive"),
            is_scoring: is("score") || is("scoring"),
            allows_file_writing: is_legacy || yaml.allow_file_writing,
            has_validator,
            validator_flags: yaml.validator_flags.0,
            time_limit: limits.time_limit.or(time_limit_beside(root)?).map(Amount::seconds),
            time_resolution: limits.time_resolution.unwrap_or(Amount(1.0)).seconds(),
            time_multiplier: multiplier.map_or(if is_legacy { 5.0 } else { 2.0 }, |factor| factor.0),
            timeout_margin: limits.time_multipliers.get("time_limit_to_tle").map_or(1.5, |factor| factor.0),
            memory: limits.memory.unwrap_or(Amount(2048.0)).bytes(),
            output: limits.output.map(Amount::bytes),
            validation_time: limits.validation_time.unwrap_or(Amount(60.0)).seconds(),
            validation_memory: limits.validation_memory.unwrap_or(Amount(2048.0)).bytes(),
            constants: constants(yaml.constants.unwrap_or_default()),
        })
    }

    /// What the limit on an answer's output applies to.
    pub fn counted_output(&self) -> Counted {
        match (self.is_legacy, self.allows_file_writing) {
            (true, _) => Counted::Stdout,
            (_, false) => Counted::BothStreams,
            (_, true) => Counted::StreamsAndFiles,
        }
    }

    /// The time limit that a slowest submission sets.
    pub fn limit_from(&self, slowest: Duration) -> Duration {
        let steps =
            (slowest.as_secs_f64() * self.time_multiplier / self.time_resolution.as_secs_f64()).ceil();
        self.time_resolution.saturating_mul((steps as u32).max(1))
    }
}

/// The older format has no key for the time limit, so DOMjudge and BAPCtools keep it in files of their own.
fn time_limit_beside(root: &Path) -> Result<Option<Amount>, Error> {
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let path = root.join(name);
        let text = if path.is_file() { read_text(&path)? } else { String::new() };
        if let Some(value) = text.lines().find_map(|line| line.trim().strip_prefix(key)) {
            let amount = value
                .trim_matches([' ', '=', '\'', '"'])
                .parse::<f64>()
                .ok()
                .and_then(|it| it.try_into().ok());
            let error =
                || Error::Problem(format!("{} has no number of seconds as its time limit", path.display()));
            return amount.ok_or_else(error).map(Some);
        }
    }
    Ok(None)
}

fn constants(values: BTreeMap<String, Value>) -> Constants {
    let mut constants = Vec::new();
    for (name, value) in values {
        let main = scalar(value.get("value").unwrap_or(&value));
        constants.extend(
            main.into_iter().flat_map(|text| [(format!("{name}.value"), text.clone()), (name.clone(), text)]),
        );
        let variants = value.as_mapping().into_iter().flatten();
        constants.extend(
            variants.filter_map(|(key, text)| Some((format!("{name}.{}", key.as_str()?), scalar(text)?))),
        );
    }
    Constants(constants)
}
