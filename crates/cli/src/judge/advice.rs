//! The referee's hints and errors, with the options that would help.

use anyhow::anyhow;
use niblick_judge::{Denial, Denied, Error, Freedom, Hint, Remedy, Report};
use serde::{Serialize, Serializer};

use super::words::quoted;

/// The most denials that are listed.
const MOST_DENIALS: usize = 4;

pub fn hint(hint: &Hint) -> String {
    let advice = match hint {
        Hint::Denied(denied) => return denials(denied),
        Hint::SameSeed | Hint::WindowsLineEnds | Hint::NoFileWriting => return hint.to_string(),
        Hint::NeverStarted => {
            "If the source is in another language or version, name it with --lang or give its command with --run. If \
             it is a function, give --function, or call it from a --footer. If it reads its arguments, give --input \
             args."
        }
        Hint::OutOfMemory => "If so, give it with --memory. --memory 0 means no limit.",
        Hint::NearlyEqual => "If so, give it with --tolerance, such as 1e-6.",
        Hint::OtherOrder => "If any order will do, give --unordered.",
        Hint::OtherCase => "If any case will do, give --ignore-case.",
        Hint::OtherAnswer => "If so, give a --checker that tests them.",
        Hint::OtherSpelling => "If the spelling counts, give --exact.",
        Hint::OtherConvention(convention) => {
            let names = convention
                .freedoms()
                .into_iter()
                .filter_map(|it| Freedom::NAMES.iter().find(|row| row.1 == it));
            &format!(
                "If the question allows that, give --allow {}.",
                Vec::from_iter(names.map(|row| row.0)).join(",")
            )
        }
        Hint::OwnVerdicts => "If so, name them with --verdicts.",
        Hint::OtherLaw => "If this one is, --law any asks only for legal bolts that vary.",
        Hint::TooFewBolts => "More --cases would test their chances.",
        Hint::SlowPython => "--lang pypy picks it.",
        Hint::StatedTimeLimit => "--timeout replaces it.",
        Hint::Confined => "If you trust it, --no-sandbox lets it do more.",
    };
    format!("{hint} {advice}")
}

pub fn remedy(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Separator => "--separator TEXT names what stands between an input and its output.",
        Remedy::Text => "--text takes every input as bare text.",
    }
}

/// Adds the option that would help to an error of the referee.
pub fn error(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Error::CannotConfine { .. }) => anyhow!("{error}. If you trust that code, add --no-sandbox"),
        Some(Error::NeedsChecker { .. }) => {
            anyhow!("{error}\nGive a --checker, or --exact if only one output is right.")
        }
        Some(Error::OutwardLink { target, .. }) => {
            anyhow!("{error}. If its programs may read that, add --allow-read {}", quoted(&[target.into()]))
        }
        Some(Error::Denied { denials: all, .. }) => {
            anyhow!("{}\n{}", error.to_string().trim_end(), denials(all))
        }
        _ => error,
    }
}

fn denials(denials: &[Denial]) -> String {
    let mut sentences = Vec::new();
    let mut flags = Vec::new();
    for Denial { program, denied } in denials.iter().take(MOST_DENIALS) {
        let shown = |path: &std::path::PathBuf| quoted(&[path.into()]);
        let (what, flag) = match denied {
            Denied::Read(path) => (format!("read {}", shown(path)), format!("--allow-read {}", shown(path))),
            Denied::Write(path) => (format!("change {}", shown(path)), "--no-sandbox".into()),
            Denied::Variable(name) => (format!("see the variable {name}"), format!("--env {name}")),
        };
        sentences.push(format!("{program} runs confined, and may not {what}."));
        flags.extend(Some(flag).filter(|flag| !flags.contains(flag)));
    }
    if denials.len() > MOST_DENIALS {
        sentences.push(format!("Confinement denied {} more requests.", denials.len() - MOST_DENIALS));
    }
    format!("{} If that is the cause and you trust the code, add {}", sentences.join(" "), flags.join(" "))
}

/// A report as `--json` prints it.
pub struct Json<'a>(pub &'a Report);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize_with_hint(self.0.hint().map(hint), serializer)
    }
}
