//! What `generate`, `lock`, `verify` and `minimize` share: finding matrices, and a progress line.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::exit::{Error, Exit, Result};
use crate::Deadline;
use crate::fidelity::{AdapterPool, FidelityError, Highlighters, MatrixJob, OnProgress, Progress};
use crate::model::Failure;
use crate::report::ProgressLine;
use crate::run::project::{self, MATRICES};
use crate::run::{Choice, load_suite};
use crate::script::{Host, Settings};
use crate::support::files;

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

/// Does `work` with the highlighters of `project`, under a progress line called `name`.
pub(super) fn with_highlighters<T>(
    name: &str,
    project: &Path,
    settings: &Settings,
    work: impl FnOnce(&Highlighters, OnProgress) -> std::result::Result<T, FidelityError>,
) -> Result<T> {
    with_progress(name, settings, |deadline, on_progress| {
        let pool = AdapterPool::default();
        work(&settings.matrices.highlighters(&pool, project, deadline, on_progress)?, on_progress)
    })
}

/// Does `work` under a progress line called `name`.
pub(super) fn with_progress<T>(
    name: &str,
    settings: &Settings,
    work: impl FnOnce(&Deadline, OnProgress) -> std::result::Result<T, FidelityError>,
) -> Result<T> {
    let line = RefCell::new(ProgressLine::on_stderr(name));
    let result =
        work(&settings.interrupt.deadline(Duration::MAX), &|Progress { task, done, total }| {
            line.borrow_mut().show(task, done, total);
        });
    result.map_err(|error| Error {
        exit: if error.is_verdict() { Exit::DoesNotConform } else { Exit::CannotRun },
        message: error.to_string(),
    })
}
