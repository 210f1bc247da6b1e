//! What the commands for highlighters share: finding matrices, and a progress line.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::exit::{Error, Exit, Result};
use crate::Deadline;
use crate::fidelity::{
    Adapter, AdapterPool, FidelityError, Highlighters, MatrixJob, MatrixSpec, OnProgress,
    PinnedInputs, Progress, UnusableFile,
};
use crate::model::Failure;
use crate::provenance::Provenance;
use crate::report::ProgressLine;
use crate::run::project::{self, MATRICES};
use crate::run::{Choice, load_suite};
use crate::script::{Host, Settings};
use crate::support::output::{self, NOTABLE};
use crate::support::{files, text};

pub(super) const USUAL_THEMES: [&str; 2] = ["github-dark", "github-light"];

/// The matrices of the scripts in `names`, each a name in `matrices/` or a path; or else of all
/// the untiered scripts there, and with `every_tier` of the others too.
pub(super) fn plan(
    names: &[PathBuf],
    every_tier: bool,
    settings: &Settings,
) -> Result<Vec<(String, MatrixJob)>> {
    let is_path = |name: &PathBuf| {
        name.is_file() || files::list(name, "rhai").is_ok_and(|scripts| !scripts.is_empty())
    };
    let folder = project::path(MATRICES);
    if !folder.is_dir() && (names.is_empty() || !names.iter().all(is_path)) {
        return Err(Error::cannot_run(
            "there is no matrices folder here; start a project with `rhaiform init`",
        ));
    }
    let path_of = |name: &PathBuf| match is_path(name) {
        true => Ok(name.clone()),
        false => Ok(load_suite(&folder, settings)?
            .script(&name.to_string_lossy())
            .map_err(Error::cannot_run)?
            .path
            .clone()),
    };
    let paths = if names.is_empty() {
        vec![folder.clone()]
    } else {
        names.iter().map(path_of).collect::<Result<_>>()?
    };
    let mut choice = Choice::of(paths);
    choice.every_tier = every_tier;
    let host = Host::quiet(settings);
    let mut jobs = Vec::new();
    for script in choice.select(settings)?.into_iter().flat_map(|selection| selection.scripts) {
        jobs.extend(host.plan(&script.path).map_err(script_error)?.map(|job| (script.name, job)));
    }
    Ok(jobs)
}

pub(super) fn script_error(failure: Box<Failure>) -> Error {
    Error::cannot_run(format!("a script failed\n{}", failure.render(false).trim_end()))
}

/// What a command needs to work on adapters outside a script. Its adapters end with it.
pub(super) struct CommandTools<'a> {
    pub(super) settings: &'a Settings,
    pool: AdapterPool,
}

impl<'a> CommandTools<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        Self { settings, pool: AdapterPool::default() }
    }

    /// Does `work` with the highlighters of `project`, under a progress line called `name`.
    pub(super) fn with_highlighters<T>(
        &self,
        name: &str,
        project: &Path,
        work: impl FnOnce(&Highlighters, OnProgress) -> std::result::Result<T, FidelityError>,
    ) -> Result<T> {
        self.with_progress(name, |deadline, on_progress| {
            work(
                &self.settings.matrices.highlighters(&self.pool, project, deadline, on_progress)?,
                on_progress,
            )
        })
    }

    pub(super) fn provenance(&self, pinned: &PinnedInputs, project: &Path) -> Result<Provenance> {
        self.with_progress("pins", |deadline, on_progress| {
            pinned.locate(&self.pool, project, deadline, on_progress)
        })
    }

    fn with_progress<T>(
        &self,
        name: &str,
        work: impl FnOnce(&Deadline, OnProgress) -> std::result::Result<T, FidelityError>,
    ) -> Result<T> {
        let line = RefCell::new(ProgressLine::on_stderr(name));
        let show = |Progress { task, done, total }| line.borrow_mut().show(task, done, total);
        work(&self.settings.interrupt.deadline(Duration::MAX), &show).map_err(|error| Error {
            exit: if error.is_verdict() { Exit::DoesNotConform } else { Exit::CannotRun },
            message: error.to_string(),
        })
    }
}

/// What `hunt`, `coverage` and `minimize` take from the project, if there is one.
pub(super) struct ProjectMatrices {
    pub(super) folder: PathBuf,
    untiered: Vec<MatrixJob>,
}

impl ProjectMatrices {
    pub(super) fn find(settings: &Settings) -> Result<Self> {
        let folder = project::path(".");
        let jobs =
            folder.join(MATRICES).is_dir().then(|| plan(&[], false, settings)).transpose()?;
        Ok(Self { folder, untiered: jobs.into_iter().flatten().map(|(_, job)| job).collect() })
    }

    pub(super) fn grammars_or(&self, named: &[String]) -> Result<Vec<String>> {
        match self.names_or(named, |matrix| &matrix.grammars) {
            none if none.is_empty() => Err(Error::cannot_run(
                "there is no matrix here to take the grammars from; name one with --grammar",
            )),
            grammars => Ok(grammars),
        }
    }

    pub(super) fn themes_or(&self, named: &[String]) -> Vec<String> {
        match self.names_or(named, |matrix| &matrix.themes) {
            none if none.is_empty() => USUAL_THEMES.map(Into::into).into(),
            themes => themes,
        }
    }

    fn names_or(&self, named: &[String], of: fn(&MatrixSpec) -> &Vec<String>) -> Vec<String> {
        match named {
            [] => self.untiered.iter().flat_map(|job| of(&job.matrix)).cloned().collect(),
            named => named.to_vec(),
        }
    }

    pub(super) fn samples(&self) -> PathBuf {
        self.untiered.first().map_or_else(
            || self.folder.join("testdata/samples"),
            |job| job.matrix.samples.path.clone(),
        )
    }

    /// What the matrices of every tier list for `subject`.
    pub(super) fn known_held(
        &self,
        subject: &Adapter,
        settings: &Settings,
    ) -> Result<BTreeMap<String, String>> {
        let jobs =
            self.folder.join(MATRICES).is_dir().then(|| plan(&[], true, settings)).transpose()?;
        Ok(jobs.iter().flatten().flat_map(|(_, job)| job.known_held_of(subject)).collect())
    }
}

pub(super) fn warn_of_unusable(files: &[UnusableFile]) {
    if !files.is_empty() {
        output::warn(format!("{NOTABLE}{}{NOTABLE:#}", text::visible(&UnusableFile::list(files))));
    }
}
