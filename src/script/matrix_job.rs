//! A [`MatrixJob`]: a script's matrix, joined with its project's pins and the command line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Activity;
use crate::Deadline;
use crate::fidelity::{
    Adapter, FidelityError, Matrix, OnProgress, Outcome, Packages, Pins, Progress, REQUEST_LIMIT,
    Rig, Shard,
};
use crate::provenance::{Description, Provenance, ProvenanceError};

/// What the command line decides for matrices.
#[derive(Debug, Clone)]
pub(crate) struct MatrixSettings {
    pub(crate) subject: Adapter,
    pub(crate) oracle: Adapter,
    pub(crate) samples: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    pub(crate) request_limit: Duration,
    /// Whether to rewrite a stale `FIDELITY.md`.
    pub(crate) update: bool,
}

impl Default for MatrixSettings {
    fn default() -> Self {
        Self {
            subject: Adapter::Builtin,
            oracle: Adapter::VscodeTextmate,
            samples: None,
            shard: None,
            request_limit: REQUEST_LIMIT,
            update: false,
        }
    }
}

impl MatrixSettings {
    /// Whether the committed fixtures, the lock and `FIDELITY.md` are about this run at all.
    pub(crate) fn is_canonical(&self) -> bool {
        self.samples.is_none() && self.oracle == Adapter::VscodeTextmate
    }
}

/// What one `compare` found. A shard's report carries these for `merge`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Compared {
    pub(crate) subject: String,
    pub(crate) oracle: String,
    /// The grammars that this subject is known to fail, with the reasons.
    pub(crate) known_held: BTreeMap<String, String>,
    pub(crate) triples: Vec<Outcome>,
}

/// What a provenance script says, and the folder that its paths start from.
#[derive(Debug, Clone)]
pub(crate) struct Pinned {
    pub(super) description: Description,
    pub(super) base: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum JobError {
    #[error(transparent)]
    Fidelity(#[from] FidelityError),
    #[error(transparent)]
    Provenance(#[from] ProvenanceError),
}

/// Runs work on adapters and packages, and passes its progress on as [`Activity`].
pub(crate) struct Workshop<'a> {
    /// The folder with `adapters/` in it.
    pub(crate) project: &'a Path,
    pub(crate) settings: &'a MatrixSettings,
    pub(crate) deadline: &'a Deadline,
    pub(crate) observer: &'a dyn Fn(&Activity),
}

impl Workshop<'_> {
    /// Installs the project's packages if need be, then does `work`, which `task` describes.
    pub(crate) fn with_rig<T: Send>(
        &self,
        task: &str,
        work: impl FnOnce(&Rig) -> Result<T, FidelityError> + Send,
    ) -> Result<T, FidelityError> {
        let Self { project, settings, deadline, observer } = *self;
        let (sender, updates) = mpsc::channel();
        // Observers stay on this thread, while progress comes from every worker.
        thread::scope(|scope| {
            let worker = scope.spawn(move || {
                let progress: OnProgress = &|progress| {
                    let _ = sender.send(match progress {
                        Progress::Installing => {
                            ("installing the pinned npm packages, once", 0, None)
                        }
                        Progress::Sample { done, total } => (task, done, Some(total)),
                    });
                };
                let packages = Packages::install(
                    &Pins::of_project(&project.join("adapters"))?,
                    progress,
                    deadline,
                )?;
                let (oracle, request_limit) = (settings.oracle.clone(), settings.request_limit);
                work(&Rig { oracle, request_limit, progress, ..Rig::new(&packages, deadline) })
            });
            for (task, done, total) in updates {
                observer(&Activity::Progress { task, done, total });
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    pub(crate) fn provenance(&self, pinned: &Pinned) -> Result<Provenance, JobError> {
        let install = || self.with_rig("", |rig| Ok(rig.packages.node_modules()));
        let node_modules = pinned.description.needs_packages().then(install).transpose()?;
        Ok(Provenance::new(pinned.description.clone(), &pinned.base, node_modules.as_deref())?)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct MatrixJob {
    pub(crate) matrix: Matrix,
    pub(crate) project: PathBuf,
    /// Absent if the suite has no provenance script, or the run is not canonical.
    pub(crate) pinned: Option<Pinned>,
}
