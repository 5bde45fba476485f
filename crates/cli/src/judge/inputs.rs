//! The options that describe new inputs, for `niblick stress` and `niblick golf`.

use std::path::PathBuf;

use anyhow::ensure;
use clap::ValueHint;
use niblick_judge::{Samples, Stress};

use super::options::program;
use super::statement::StatementOption;

#[derive(clap::Args)]
pub struct InputOptions {
    #[command(flatten)]
    statement: StatementOption,
    /// Make no value greater than the samples have
    #[arg(long, conflicts_with_all = ["statement", "shape", "generator"])]
    within_samples: bool,
    /// Make inputs by this shape, in place of a learned one; `niblick shape` prints one to start from
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
    /// Make inputs with this source or program, which gets a seed as its argument
    #[arg(long = "gen", value_name = "PROGRAM", conflicts_with = "shape", value_hint = ValueHint::FilePath)]
    generator: Option<PathBuf>,
    /// A source or a program that reads an input, and ends with 0 or 42 if it is valid
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    validator: Vec<PathBuf>,
}

impl InputOptions {
    /// A stress run with these options. Its samples are those that the user has named and the statement's examples, or else
    /// those that `usual` finds.
    pub fn stress(
        &self,
        named: Samples,
        usual: impl FnOnce() -> anyhow::Result<Samples>,
    ) -> anyhow::Result<Stress> {
        let mut stress = self.statement.stress(named, usual)?.within_samples(self.within_samples);
        ensure!(
            stress.sample_count() > 0 || self.shape.is_some() || self.generator.is_some(),
            "there is no sample to learn from beside the answer, in test/, *.in or .cph/: name some with --like, or \
             give a --statement with examples, a --shape or a --gen"
        );
        for path in &self.validator {
            stress = stress.validator(program(path)?);
        }
        if let Some(path) = &self.shape {
            stress = stress.shape(path)?;
        }
        if let Some(path) = &self.generator {
            stress = stress.generator(program(path)?);
        }
        Ok(stress)
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.statement.statement, &self.shape, &self.generator].into_iter().flatten().chain(&self.validator)
    }
}
