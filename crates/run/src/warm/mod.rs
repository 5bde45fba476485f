//! Warm starts: a program is started once, and forks for each run.
//!
//! The process that forks is a [`Zygote`]. For Python it runs `zygote.py`. For a compiled program it is that program,
//! with the library `zygote.c` preloaded. Both serve the same requests, within the framing of a [`Server`].

mod native;

use std::ffi::OsString;
use std::fmt::Write;
use std::sync::Arc;

use niblick_base::{Argument, Call, Counted, Error, Execution, Start};

pub(crate) use self::native::Native;
use crate::Server;
use crate::launch::{Example, Launch};

/// Forks share their zygote's hash seed and addresses, so it is started again after this many runs.
const RUNS: usize = 250;

/// The same, for a Python source whose output may depend on the hash seed.
const SEEDED_RUNS: usize = 16;

/// How a program starts warm.
pub(crate) enum Warm {
    Python { uses_hash_seed: bool },
    Native(Native),
}

pub(crate) struct Zygote {
    server: Server,
    /// Whether its process runs the program's own code, which may then go on between runs.
    is_native: bool,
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

impl Warm {
    /// Whether this call can be a fork.
    pub fn serves(&self, call: &Call) -> bool {
        // Files can be measured only once all of a program's processes have ended.
        !call.cold
            && call.limits.counted != Counted::StreamsAndFiles
            && (matches!(self, Self::Python { .. }) || !uses_scratch(call) && native::fits(call))
    }

    /// A new zygote, unless the program turns out to have none.
    pub fn start(&self, launch: &Arc<Launch>, call: &Call) -> Option<Zygote> {
        let (server, most_runs) = match self {
            Self::Python { uses_hash_seed } => {
                let mut words = launch.words.clone();
                let source = words.pop().into_iter().collect();
                words.extend(["-c", include_str!("zygote.py")].map(OsString::from));
                let server = Server::new(launch, words, source).forking(Vec::new());
                (server, if *uses_hash_seed { SEEDED_RUNS } else { RUNS })
            }
            Self::Native(native) => (native.start(launch, &call.limits)?, RUNS),
        };
        Some(Zygote { server, is_native: matches!(self, Self::Native(_)), runs: 0, most_runs })
    }
}

impl Zygote {
    pub fn run(&mut self, call: &Call) -> Result<Execution, Error> {
        self.runs += 1;
        if self.runs.is_multiple_of(self.most_runs) {
            self.server.end();
        }
        if uses_scratch(call) || !self.server.worker()?.is_clean() {
            self.end_program()?;
            self.server.worker()?.reset()?;
        }
        let worker = self.server.worker()?;
        let mut words = vec![worker.file("input", call.input)?.into()];
        words.extend(worker.arguments(call.arguments)?);
        let launch = &worker.launch;
        launch.note_run(|| {
            Example::new(&[&launch.words, &words[1..]].concat(), call.input, call.limits.memory)
        });
        let mut run = self.server.run(request(&words).as_bytes(), &call.limits, call.stop)?;
        if uses_scratch(call) {
            self.end_program()?;
            run = self.server.worker()?.collect_files(call, run);
        }
        Ok(Execution { start: Start::Warm, ..run })
    }

    /// Makes sure that none of the program's code is running. It could lead us out of its scratch folder by a link.
    fn end_program(&mut self) -> Result<(), Error> {
        if self.is_native || self.server.worker()?.launcher.has_descendants() {
            self.server.end();
        }
        Ok(())
    }
}

fn uses_scratch(call: &Call) -> bool {
    call.arguments.iter().any(|argument| !matches!(argument, Argument::Text(_) | Argument::File(_)))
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
