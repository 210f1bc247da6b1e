//! Finds every script that a choice covers, and the mistakes that show without running them.

use std::path::{Path, PathBuf};

use super::discovery::load_suite;
use super::error::RunError;
use super::explore::is_model_folder;
use super::selection::Choice;
use crate::model::Failure;
use crate::script::{Host, Settings};
use crate::support::files;

/// The folders of a suite whose scripts are not cases.
const COMPANION_FOLDERS: [&str; 2] = ["lib", "faults"];

#[derive(Default)]
pub(crate) struct Checked {
    pub(crate) scripts: Vec<PathBuf>,
    pub(crate) mistakes: Vec<Failure>,
}

pub(crate) fn check(choice: &Choice, settings: &Settings) -> Result<Checked, RunError> {
    let mut found = Checked::default();
    for path in choice.paths()? {
        let known = found.scripts.len();
        match path.is_dir() {
            true => found.add_suite(&path, settings)?,
            false => found.scripts.push(path.clone()),
        }
        if found.scripts.len() == known {
            return Err(RunError::NothingToCheck(path));
        }
    }
    let mut mistakes = Host::quiet(settings).check(&found.scripts);
    // A mistake that stops suite.rhai from running has been found both ways.
    let place = |mistake: &Failure| mistake.trail.first().map(ToString::to_string);
    let places: Vec<_> = mistakes.iter().filter_map(place).collect();
    mistakes.extend(
        found
            .mistakes
            .into_iter()
            .filter(|mistake| place(mistake).is_none_or(|at| !places.contains(&at))),
    );
    Ok(Checked { scripts: found.scripts, mistakes })
}

impl Checked {
    /// Adds a suite with its modules and faults, and any suite inside it.
    fn add_suite(&mut self, folder: &Path, settings: &Settings) -> Result<(), RunError> {
        self.scripts.extend(files::list(folder, "rhai")?);
        match load_suite(folder, settings) {
            Err(RunError::Mistakes(mistakes)) => self.mistakes.extend(mistakes),
            loaded => drop(loaded?),
        }
        let entries = walkdir::WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name();
        for inner in entries.into_iter().flatten().filter(|entry| entry.file_type().is_dir()) {
            if COMPANION_FOLDERS.iter().any(|name| inner.file_name() == *name) {
                self.scripts.extend(files::list(inner.path(), "rhai")?);
            } else if inner.path().join("suite.rhai").exists() || is_model_folder(inner.path()) {
                self.add_suite(inner.path(), settings)?;
            }
        }
        Ok(())
    }
}
