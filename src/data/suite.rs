//! A [`Suite`] of [`Script`]s, and the [`Selection`] of them that is to run.

use std::path::PathBuf;

use miette::Diagnostic;

use super::failure::Failure;
use crate::support::blame::{Blame, Blamed};
use crate::support::files;
use crate::support::suggest::did_you_mean;

#[derive(Debug, Clone)]
pub(crate) struct Script {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) is_critical: bool,
    /// If there are any tiers, the script runs only when one of them is requested.
    pub(crate) tiers: Vec<String>,
    /// Under `--last-failed`, the seed with which it failed. It replaces the run's seed.
    pub(crate) seed: Option<u64>,
}

impl Script {
    pub(crate) fn at(path: PathBuf) -> Self {
        Self { name: files::stem(&path), path, is_critical: false, tiers: Vec::new(), seed: None }
    }

    /// Whether the case `name` is this script or one of its variants.
    pub(crate) fn has_case(&self, name: &str) -> bool {
        name.strip_prefix(&self.name).is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
    }
}

/// The script's name in the name of a case: `echo` in `echo[bash]`.
pub(crate) fn script_of(case: &str) -> &str {
    case.split('[').next().unwrap_or(case)
}

/// The scripts of a folder, in the order that its `suite.rhai` declares.
#[derive(Debug, Clone)]
pub(crate) struct Suite {
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    pub(crate) scripts: Vec<Script>,
    pub(crate) goldens: Option<PathBuf>,
    /// Whether warnings fail the suite.
    pub(crate) is_strict: bool,
    /// Each case gets its own `app()`.
    pub(crate) is_isolated: bool,
    /// Warnings found while loading the suite.
    pub(crate) warnings: Vec<Failure>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{suite} has no script `{name}`{hint}")]
#[diagnostic(code(rhaiform::unknown_script), help("`rhaiform list` shows the names"))]
pub(crate) struct UnknownScript {
    suite: String,
    name: String,
    hint: String,
}

impl Blamed for UnknownScript {
    fn blame(&self) -> Blame {
        Blame::Script
    }
}

impl Suite {
    /// The script that has the case `name`.
    pub(crate) fn script(&self, name: &str) -> Result<&Script, UnknownScript> {
        let owners = self.scripts.iter().filter(|script| script.has_case(name));
        owners.max_by_key(|script| script.name.len()).ok_or_else(|| UnknownScript {
            suite: self.name.clone(),
            name: name.to_owned(),
            hint: did_you_mean(name, self.scripts.iter().map(|script| &script.name)),
        })
    }
}

/// Some or all of one suite's scripts, in its order.
#[derive(Debug, Clone)]
pub(crate) struct Selection {
    pub(crate) suite: Suite,
    pub(crate) scripts: Vec<Script>,
    /// Whether the suite was discovered inside `cases` or `matrices`, rather than named by the
    /// user.
    pub(crate) is_inner: bool,
}

impl Selection {
    /// The suite's scripts that are not selected.
    pub(crate) fn left_out(&self) -> impl Iterator<Item = &Script> {
        let is_selected = |name: &str| self.scripts.iter().any(|script| script.name == name);
        self.suite.scripts.iter().filter(move |script| !is_selected(&script.name))
    }

    /// Whether this leaves out a script that a default run of the suite would include.
    pub(crate) fn is_partial(&self) -> bool {
        self.left_out().any(|script| script.tiers.is_empty())
    }
}
