//! `check`: mistakes in scripts, found without launching anything.

use std::path::{Path, PathBuf};

use super::exit::{Error, Exit, Result};
use super::options::default_settings;
use crate::script::{Failure, Host, Settings};
use crate::suite::{Choice, Suite, SuiteError};
use crate::support::interrupt::Interrupt;
use crate::support::output::{self, BAD, GOOD, say};
use crate::support::{files, text};

/// The folders of a suite whose scripts are not cases.
const COMPANION_FOLDERS: [&str; 2] = ["lib", "faults"];

#[derive(clap::Args)]
pub(super) struct Args {
    /// Suites (folders) or single scripts [default: cases and matrices]
    paths: Vec<PathBuf>,
}

#[derive(Default)]
struct Found {
    scripts: Vec<PathBuf>,
    order_mistakes: Vec<Failure>,
}

pub(super) fn execute(args: Args, interrupt: &Interrupt) -> Result {
    let settings = default_settings(interrupt)?;
    let choice = Choice::new(args.paths, Vec::new(), Vec::new());
    let mut found = Found::default();
    for path in choice.paths()? {
        let known = found.scripts.len();
        match path.is_dir() {
            true => found.add_suite(&path, &settings)?,
            false => found.scripts.push(path.clone()),
        }
        if found.scripts.len() == known {
            return Err(Error::cannot_run(format!(
                "nothing to check: {} has no .rhai scripts",
                path.display()
            )));
        }
    }
    let mut mistakes = Host::new(settings, |_| {}).check(&found.scripts);
    // A mistake that stops suite.rhai from running has been found both ways.
    let places: Vec<_> = mistakes
        .iter()
        .filter_map(|mistake| mistake.trail.first().map(ToString::to_string))
        .collect();
    let is_new = |mistake: &Failure| {
        mistake.trail.first().is_none_or(|at| !places.contains(&at.to_string()))
    };
    mistakes.extend(found.order_mistakes.into_iter().filter(is_new));

    for mistake in &mistakes {
        say(mistake.render(output::has_colour()));
    }
    let scripts = text::count(found.scripts.len(), "script");
    match mistakes.len() {
        0 => say(format!("{GOOD}no mistakes{GOOD:#} in {scripts}")),
        count => say(format!("{BAD}{}{BAD:#} in {scripts}", text::count(count, "mistake"))),
    }
    Ok(Exit::from_verdict(mistakes.is_empty()))
}

impl Found {
    /// Adds a suite with its modules and faults, and any suite inside it.
    fn add_suite(&mut self, folder: &Path, settings: &Settings) -> Result<()> {
        self.scripts.extend(files::list(folder, "rhai")?);
        match Suite::load(folder, settings) {
            Err(SuiteError::Mistakes(mistakes)) => self.order_mistakes.extend(mistakes),
            loaded => drop(loaded?),
        }
        for inner in walkdir::WalkDir::new(folder)
            .min_depth(1)
            .max_depth(1)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            if inner.file_type().is_dir()
                && COMPANION_FOLDERS.iter().any(|name| inner.file_name() == *name)
            {
                self.scripts.extend(files::list(inner.path(), "rhai")?);
            } else if inner.file_type().is_dir() && inner.path().join("suite.rhai").exists() {
                self.add_suite(inner.path(), settings)?;
            }
        }
        Ok(())
    }
}
