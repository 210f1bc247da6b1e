//! What the commands for highlighters share: finding matrices, and a progress line.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::exit::{Result, cannot_run};
use crate::Deadline;
use crate::data::tokens::UnusableFile;
use crate::fidelity::{
    Adapter, FidelityError, HighlighterPool, Highlighters, MatrixJob, MatrixSpec, PinnedInputs,
};
use crate::provenance::Provenance;
use crate::report::ProgressLine;
use crate::run::{Choice, load_suite, suites_under};
use crate::script::{Host, Settings};
use crate::search::{OnProgress, Progress};
use crate::support::output::NOTABLE;
use crate::support::project::MATRICES;
use crate::support::{files, output, project, text};

pub(super) const DEFAULT_THEMES: [&str; 2] = ["github-dark", "github-light"];

/// The matrices of the scripts in `names`, which are paths or names in `matrices/`. With no names,
/// this takes the untiered scripts there, or all of them if `every_tier` is set.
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
        return Err(cannot_run(
            "there is no matrices folder here",
            "start a project with `rhaiform init`",
        ));
    }
    let path_of = |name: &PathBuf| match is_path(name) {
        true => Ok(name.clone()),
        false => Ok(load_suite(&folder, settings)?.script(&name.to_string_lossy())?.path.clone()),
    };
    let paths = if names.is_empty() {
        Some(suites_under(&folder)?)
            .filter(|suites| !suites.is_empty())
            .unwrap_or(vec![folder.clone()])
    } else {
        names.iter().map(path_of).collect::<Result<_>>()?
    };
    let mut choice = Choice::of(paths);
    choice.every_tier = every_tier;
    let host = Host::quiet(settings);
    let mut jobs = Vec::new();
    for script in choice.select(settings)?.into_iter().flat_map(|selection| selection.scripts) {
        let mut own = host.plan(&script.path)?;
        // A script may compare several subjects on one matrix.
        own.dedup_by(|next, first| {
            (&next.matrix, next.is_hunt, &next.known_held)
                == (&first.matrix, first.is_hunt, &first.known_held)
        });
        jobs.extend(own.into_iter().map(|job| (script.name.clone(), job)));
    }
    Ok(jobs)
}

/// The matrices of every suite and every tier in the `matrices` folder of `project`.
pub(super) fn plan_project(
    project: &Path,
    settings: &Settings,
) -> Result<Vec<(String, MatrixJob)>> {
    match suites_under(&project.join(MATRICES))? {
        none if none.is_empty() => Ok(Vec::new()),
        suites => plan(&suites, true, settings),
    }
}

/// What a command needs to use adapters outside a script. Dropping it stops the adapters.
pub(super) struct CommandTools<'a> {
    pub(super) settings: &'a Settings,
    pool: HighlighterPool,
}

impl<'a> CommandTools<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        Self { settings, pool: HighlighterPool::default() }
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
        Ok(work(&self.settings.interrupt.deadline(Duration::MAX), &show)?)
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
            none if none.is_empty() => Err(cannot_run(
                "there is no matrix here to take the grammars from",
                "name one with --grammar",
            )),
            grammars => Ok(grammars),
        }
    }

    pub(super) fn themes_or(&self, named: &[String]) -> Vec<String> {
        match self.names_or(named, |matrix| &matrix.themes) {
            none if none.is_empty() => DEFAULT_THEMES.map(Into::into).into(),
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
        Ok(plan_project(&self.folder, settings)?
            .iter()
            .flat_map(|(_, job)| job.known_held_of(subject))
            .collect())
    }
}

pub(super) fn warn_of_unusable(files: &[UnusableFile]) {
    if !files.is_empty() {
        output::warn(format!("{NOTABLE}{}{NOTABLE:#}", text::visible(&UnusableFile::list(files))));
    }
}
