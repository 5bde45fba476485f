//! Compiling a source, or taking its program from the cache.

use std::path::PathBuf;
use std::time::SystemTime;

use niblick_base::{Context, Error, Stop};

use super::cache::Entry;
use super::command::Places;
use super::grant::Grant;
use super::manifest::Manifest;
use super::neighbours::Neighbour;
use super::precompiled::Header;
use super::{Recipe, Workspace, cache, tool};
use crate::Program;
use crate::environment::Environment;
use crate::launch::Directory;
use crate::system::{can_trace, disk_usage};

/// One source, laid out for its compiler.
pub(super) struct Compilation<'a> {
    pub recipe: &'a Recipe<'a>,
    /// The compiler's command, with its flags.
    pub template: &'a [String],
    pub places: &'a Places,
    pub neighbours: &'a [Neighbour],
    pub grant: Option<&'a Grant>,
}

impl Compilation<'_> {
    /// Fills the build folder, and returns the folder in which the source was compiled.
    pub fn run(&self, workspace: &Workspace, stop: &Stop) -> Result<PathBuf, Error> {
        let standards = self.recipe.language.map_or(&[][..], |language| &language.standards);
        let mut result = self.fetch_or_compile(workspace, stop);
        let Some(place) = self.template.iter().position(|word| standards.contains(word)) else {
            return result;
        };
        let first = &self.template[place];
        for standard in standards.iter().filter(|standard| *standard != first) {
            let Err(Error::Compilation { messages }) = &result else { break };
            let mut template = self.template.to_vec();
            template[place].clone_from(standard);
            match (Compilation { template: &template, ..*self }).fetch_or_compile(workspace, stop) {
                // The first messages count, unless they say that the compiler is too old for the first standard.
                Err(Error::Compilation { .. }) if !messages.contains(first) => {}
                other => result = other,
            }
        }
        result
    }

    fn fetch_or_compile(&self, workspace: &Workspace, stop: &Stop) -> Result<PathBuf, Error> {
        let header = Header::find(self, workspace, stop);
        let entry = self.cache_entry(workspace, header.as_ref())?;
        if let Some(folder) = entry.as_ref().and_then(|entry| entry.fetch(&self.places.build)) {
            return Ok(folder);
        }
        self.compile(workspace, entry.as_ref(), header.as_ref(), stop)?;
        Ok(self.places.folder.clone())
    }

    /// Runs the compiler, and stores what it makes in the entry.
    pub fn compile(
        &self,
        workspace: &Workspace,
        entry: Option<&Entry>,
        header: Option<&Header>,
        stop: &Stop,
    ) -> Result<(), Error> {
        let Self { recipe, template, places, .. } = *self;
        let mut words = places.expand(template, false)?;
        if let Some(language) = recipe.language.filter(|language| recipe.is_whole_folder && !language.modules)
            && let Some(source) = words.iter().position(|word| *word == places.source)
        {
            let others = recipe.files.iter().filter(|(name, _)| language.has_extension_of(name));
            words.splice(source..source, others.map(|(name, _)| places.folder.join(name).into()));
        }
        words[0] = tool::find(&words[0], recipe.language)?.into();
        if let Some(header) = header
            && let Some(flag) = words.iter().position(|word| word.as_encoded_bytes().starts_with(b"-"))
        {
            words.splice(flag..flag, ["-I".into(), header.folder.clone().into()]);
        }

        let mut launch = workspace.launch_source(recipe, words, self.grant, places)?;
        launch.directory = Directory::At(places.folder.clone());
        if entry.is_some() {
            let folder = workspace.folder.folder("trace").context("cannot make a scratch folder")?;
            (launch.trace, launch.traces_lookups) = (Some(folder.join("paths")), true);
        }
        if let Some(confinement) = &mut launch.confinement {
            confinement.access.writable.push(places.home.clone());
            confinement.access.readable.extend(header.map(|header| header.folder.clone()));
            // A source's flags can make the compiler run any program, which could spoil a cache that lasts.
            let language = recipe.language.filter(|_| recipe.flags.is_empty());
            if let Some(cache) = language.and_then(|language| cache::for_tool(&language.name)) {
                confinement.disk_usage = disk_usage(std::slice::from_ref(&cache));
                confinement.cache = cache;
            }
        }
        let compiler = Program::new(launch);
        let start = SystemTime::now();
        workspace.run_compiler(&compiler, &template[0], stop)?;

        let launch = compiler.launch();
        let tool_cache = launch.confinement.as_ref().map(|confinement| &*confinement.cache);
        let own_folders = tool_cache.into_iter().chain(header.map(|header| &*header.folder));
        let own_folders = Vec::from_iter(own_folders.chain([workspace.folder.path()]));
        if let Some((entry, trace)) = entry.zip(launch.trace.as_ref())
            && let Some(manifest) = Manifest::new(trace, &own_folders, start)
        {
            entry.store(&places.build, &places.folder, &manifest);
        }
        Ok(())
    }

    /// Its place in the cache. There is none without a trace, since nothing would tell that a header has changed.
    pub fn cache_entry(
        &self,
        workspace: &Workspace,
        header: Option<&Header>,
    ) -> Result<Option<Entry>, Error> {
        let Self { recipe, template, places, neighbours, grant } = *self;
        let compiler = tool::find(&template[0].clone().into(), recipe.language)?;
        let environment = grant.map_or_else(Environment::inherited, |grant| grant.environment.clone());
        let access = grant.map(|grant| &grant.access);
        let source = places.source.strip_prefix(&places.mirror);
        let settings =
            format!("{:?}", (template, source, recipe.is_whole_folder, access, environment.for_cache_key()));
        let files =
            recipe.files.iter().chain(workspace.version_files.iter()).map(|(name, text)| (name, text));
        let files = files.chain(neighbours.iter().map(|it| (&it.path, &it.text)));
        let files = files.flat_map(|(path, text)| [path.as_os_str().as_encoded_bytes(), text]);
        let header = header.map_or("", |header| &header.version);
        let key =
            [settings.as_bytes(), compiler.as_os_str().as_encoded_bytes(), header.as_bytes(), &recipe.text];
        Ok(can_trace().then(|| Entry::new(key.into_iter().chain(files))))
    }
}
