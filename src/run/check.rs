//! Finds every script that a choice covers, and the mistakes that show without running them.

use std::path::{Path, PathBuf};

use super::discovery::load_suite;
use super::error::RunError;
use super::inner_suites::{COMPANION_FOLDERS, script_folders};
use super::selection::Choice;
use crate::FileError;
use crate::data::{CommandError, Failure};
use crate::script::{Host, Settings};
use crate::support::blame::Blame;
use crate::support::files;

#[derive(Default)]
pub(crate) struct Checked {
    pub(crate) scripts: Vec<PathBuf>,
    pub(crate) mistakes: Vec<Failure>,
}

pub(crate) fn check(choice: &Choice, settings: &Settings) -> Result<Checked, CommandError> {
    let mut found = Checked::default();
    for path in choice.top_paths()? {
        let known = found.scripts.len();
        match path.is_dir() {
            true => script_folders(&path)?
                .iter()
                .try_for_each(|folder| found.add_suite(folder, settings))?,
            false => found.scripts.push(path.clone()),
        }
        if found.scripts.len() == known {
            return Err(RunError::NothingToCheck(path).into());
        }
    }
    let mut mistakes = Host::quiet(settings).check(&found.scripts);
    // A mistake in suite.rhai can be found both by loading it and by checking it, so duplicates are
    // dropped.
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
    /// Adds a suite or a model, with its modules and faults.
    fn add_suite(&mut self, folder: &Path, settings: &Settings) -> Result<(), FileError> {
        self.scripts.extend(files::list(folder, "rhai")?);
        // Finding mistakes is this command's job, so one in `suite.rhai` is a finding like any other.
        let in_declarations =
            load_suite(folder, settings).err().into_iter().flat_map(|error| error.0);
        self.mistakes.extend(in_declarations.map(|mut mistake| {
            mistake.problem.blame = Blame::Script;
            mistake
        }));
        for companion in
            COMPANION_FOLDERS.map(|name| folder.join(name)).iter().filter(|it| it.is_dir())
        {
            self.scripts.extend(files::list(companion, "rhai")?);
        }
        Ok(())
    }
}
