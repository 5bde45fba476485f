//! The folder in which one run of the referee builds and runs its programs.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::{env, fs};

use niblick_base::{Context, Denial, Error, lock};

use super::grant::Grant;
use crate::environment::Environment;
use crate::folder::Temporary;
use crate::launch::{Confinement, Directory, Launch};
use crate::{Permissions, Program, sandbox};

/// Version managers look for these in the working directory and above it.
const VERSION_FILES: [&str; 9] = [
    ".python-version",
    ".ruby-version",
    ".node-version",
    ".nvmrc",
    ".java-version",
    ".go-version",
    ".tool-versions",
    "rust-toolchain",
    "rust-toolchain.toml",
];

/// A temporary folder for programs and their runs. It is removed once it and all its programs are dropped.
#[derive(Clone, Debug)]
pub struct Workspace {
    pub(super) folder: Arc<Temporary>,
    pub(super) permissions: Arc<Permissions>,
    /// The paths and texts of the files by which the user's folder selects versions of tools.
    pub(super) version_files: Arc<[(PathBuf, Vec<u8>)]>,
    /// The programs that it has built, and the compilers that have failed.
    launches: Arc<Mutex<Vec<Arc<Launch>>>>,
}

impl Workspace {
    /// Makes the folder. Its confined programs will have these permissions.
    pub fn new(permissions: Permissions) -> Result<Self, Error> {
        let folder = Temporary::new().context("cannot make a scratch folder")?;
        // Programs run below this folder, and must get the tools that the user's own folder selects.
        let here = env::current_dir().unwrap_or_default();
        let mut version_files = Vec::new();
        for name in VERSION_FILES {
            if let Some(file) = here.ancestors().map(|folder| folder.join(name)).find(|file| file.is_file()) {
                let text = fs::read(&file)
                    .and_then(|text| fs::write(folder.path().join(name), &text).map(|()| text));
                version_files.push((file, text.context(format_args!("cannot use {name}"))?));
            }
        }
        Ok(Self {
            folder: folder.into(),
            permissions: permissions.into(),
            version_files: version_files.into(),
            launches: Arc::default(),
        })
    }

    /// What confinement has kept from its programs so far. This runs each of them once more.
    pub fn denials(&self) -> Vec<Denial> {
        let launches = lock(&self.launches).clone();
        let mut denials = Vec::new();
        for denial in launches.iter().flat_map(sandbox::denials) {
            if !denials.contains(&denial) {
                denials.push(denial);
            }
        }
        denials
    }

    /// The same workspace, for programs of our own, whose denials are of no use to the user.
    pub(crate) fn unwatched(&self) -> Self {
        Self { launches: Arc::default(), ..self.clone() }
    }

    pub(super) fn register(&self, program: &Program) {
        lock(&self.launches).push(Arc::clone(program.launch()));
    }

    /// The launch of a program in a scratch folder. It is confined if it has a grant.
    pub(super) fn launch(
        &self,
        name: String,
        words: Vec<OsString>,
        grant: Option<&Grant>,
    ) -> Result<Launch, Error> {
        let mut launch = Launch {
            name,
            words,
            environment: Environment::inherited(),
            directory: Directory::Scratch,
            files: Vec::new(),
            folders: Vec::new(),
            confinement: None,
            trace: None,
            traces_lookups: false,
            workspace: Arc::clone(&self.folder),
        };
        let Some(Grant { mut access, environment, dropped_variables, .. }) = grant.cloned() else {
            return Ok(launch);
        };
        // Answers get a cache that lasts for one workspace, so that they cannot spoil a later run.
        let cache = self.folder.folder("cache").context("cannot make a scratch folder")?;
        VERSION_FILES.iter().for_each(|name| access.allow(self.folder.path().join(name)));
        launch.environment = environment;
        launch.trace = Some(cache.with_extension("trace"));
        launch.confinement = Some(Confinement {
            access,
            is_read_only: false,
            cache,
            disk_usage: 0,
            mirror: None,
            dropped_variables,
            example: OnceLock::new(),
        });
        Ok(launch)
    }
}
