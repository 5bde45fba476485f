//! Starting a compiled program as a zygote.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use niblick_base::{Argument, Call, End, Limits, Stop};

use crate::launch::Launch;
use crate::{Language, Recipe, Server, Workspace};

/// These would be dropped from the program's environment.
const VARIABLES: [&str; 2] = ["LD_PRELOAD", "LD_BIND_NOW"];

/// The most bytes of arguments in a request, which must fit the buffer in `zygote.c`. A path counts as the longest one.
const MOST_BYTES: usize = 24 << 10;
const PATH_BYTES: usize = 4096;

pub(crate) struct Native {
    workspace: Workspace,
    /// Where the library is put, in a folder that the program may read.
    library: PathBuf,
    /// Whether the library works with this program. It is built and tried when it is first needed.
    works: OnceLock<bool>,
}

pub(super) fn fits(call: &Call) -> bool {
    let bytes = |argument: &Argument| match argument {
        Argument::Text(text) if text.contains('\0') => MOST_BYTES,
        Argument::Text(text) => text.len() + 1,
        _ => PATH_BYTES,
    };
    call.arguments.iter().map(bytes).sum::<usize>() < MOST_BYTES
}

impl Native {
    /// `None` if the launch cannot start warm. `folder` is one that it may read.
    pub fn new(workspace: &Workspace, launch: &Launch, folder: PathBuf) -> Option<Self> {
        let is_plain = launch.words.len() == 1
            && launch.keeps_files()
            && VARIABLES.iter().all(|name| launch.environment.get(name).is_none());
        let library = folder.join("zygote.so");
        (cfg!(target_os = "linux") && is_plain).then(|| Self {
            workspace: workspace.clone(),
            library,
            works: OnceLock::new(),
        })
    }

    pub(super) fn start(&self, launch: &Arc<Launch>, limits: &Limits) -> Option<Server> {
        // The result holds for all later calls, so no call may interrupt it.
        let stop = &Stop::default();
        // Binding every symbol at the start spares each fork that work.
        let values = [self.library.clone().into(), "1".into()];
        let variables =
            VARIABLES.into_iter().zip(values).map(|(name, value)| (name.into(), Some(value))).collect();
        let mut server = Server::new(launch, launch.words.clone(), Vec::new()).forking(variables);
        let works = || {
            is_dynamic(launch)
                && self.build(launch, stop).is_some()
                && server
                    .run(b"\n", limits, stop)
                    .is_ok_and(|run| run.end == End::Success && run.stderr.is_empty())
                && server.is_running()
        };
        self.works.get_or_init(works).then_some(server)
    }

    fn build(&self, launch: &Launch, stop: &Stop) -> Option<()> {
        let words = |command: &str| command.split(' ').map(String::from).collect();
        let compile = words("cc -O2 -shared -fPIC {} -o {program} -ldl");
        let language = Language { name: "c".into(), compile, run: words("{program}"), ..Language::default() };
        let recipe = Recipe {
            name: "zygote.c".into(),
            text: include_bytes!("zygote.c").into(),
            language: Some(&language),
            confined: launch.confinement.is_some(),
            ..Recipe::default()
        };
        let built = self.workspace.unwatched().build(&recipe, stop).ok()?;
        // A compiler that ran the source's code could have left a link here.
        let _ = fs::remove_file(&self.library);
        fs::copy(&built.launch().words[0], &self.library).ok().map(drop)
    }
}

/// Whether the loader starts the program through the function that our library replaces.
fn is_dynamic(launch: &Launch) -> bool {
    let path = PathBuf::from(&launch.words[0]);
    let bytes = path.is_file().then(|| fs::read(path).ok()).flatten().unwrap_or_default();
    let start = &bytes[..bytes.len().min(4096)];
    memchr::memmem::find(start, b"/ld-").is_some()
        && memchr::memmem::find(&bytes, b"\0__libc_start_main\0").is_some()
}
