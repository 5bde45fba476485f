//! Warm starts: a Python that is started once, and forks for each run.

use std::ffi::OsString;
use std::fmt::Write;
use std::sync::Arc;

use crate::launch::Launch;
use crate::{Call, Error, Execution, Server, Stop};

/// Forks share their parent's hash seed, so it is started again after this many.
const RUNS: usize = 100;

/// The same, for a source whose output may depend on that seed.
const SEEDED_RUNS: usize = 16;

pub(crate) struct Zygote {
    server: Server,
    runs: usize,
    most_runs: usize,
}

/// Whether a Python command can be served so: it has only flags that leave the source a plain script.
pub(crate) fn can_serve(words: &[String]) -> bool {
    let is_plain = |flag: &String| {
        flag.strip_prefix('-')
            .is_some_and(|letters| letters.chars().all(|letter| "BEIOSbqsu".contains(letter)))
    };
    cfg!(target_os = "linux")
        && matches!(words, [_, flags @ .., source] if source == "{}" && flags.iter().all(is_plain))
}

impl Zygote {
    pub fn new(launch: &Arc<Launch>, uses_hash_seed: bool) -> Self {
        let mut words = launch.words.clone();
        let source = words.pop().into_iter().collect();
        words.extend(["-c", include_str!("warm.py")].map(OsString::from));
        let most_runs = if uses_hash_seed { SEEDED_RUNS } else { RUNS };
        Self { server: Server::new(launch, words, source).with_orphans(), runs: 0, most_runs }
    }

    pub fn run(&mut self, call: &Call, stop: Stop) -> Result<Execution, Error> {
        self.runs += 1;
        if self.runs.is_multiple_of(self.most_runs) {
            self.server.end();
        }
        let worker = self.server.clean_worker()?;
        let mut words = vec![worker.file("input", call.input)?.into()];
        words.extend(worker.arguments(call.arguments)?);
        let run = self.server.run(request(&words).as_bytes(), &call.limits, stop)?;
        Ok(Execution { warm: true, files: self.server.files_left(), ..run })
    }
}

/// A line of the words in hexadecimal, with commas between them.
fn request(words: &[OsString]) -> String {
    let hexadecimal = |word: &OsString| {
        word.as_encoded_bytes().iter().fold(String::new(), |mut text, byte| {
            let _ = write!(text, "{byte:02x}");
            text
        })
    };
    words.iter().map(hexadecimal).collect::<Vec<_>>().join(",") + "\n"
}
