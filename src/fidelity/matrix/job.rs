//! A [`MatrixJob`]: a script's matrix, joined with its project's pins and the command line.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::schedule::Matrix;
use super::shard::Shard;
use crate::Deadline;
use crate::fidelity::adapters::{Adapter, AdapterPool, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::fidelity::pins::{NpmPins, Packages};
use crate::fidelity::progress::OnProgress;
use crate::provenance::{Description, Provenance};

#[derive(Debug, Clone)]
pub(crate) struct MatrixJob {
    pub(crate) matrix: Matrix,
    pub(crate) project: PathBuf,
    /// Absent if the suite has no provenance script, or the run is not canonical.
    pub(crate) pinned: Option<PinnedInputs>,
}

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
            request_limit: Duration::from_secs(30),
            update: false,
        }
    }
}

impl MatrixSettings {
    /// Whether the committed fixtures, the lock and `FIDELITY.md` are about this run at all.
    pub(crate) fn is_canonical(&self) -> bool {
        self.samples.is_none() && self.oracle == Adapter::VscodeTextmate
    }

    /// Gets ready to work in `project`, the folder with `adapters/` in it.
    pub(crate) fn highlighters<'a>(
        &self,
        pool: &'a AdapterPool,
        project: &Path,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Highlighters<'a>, FidelityError> {
        Highlighters::new(pool, project, &self.oracle, self.request_limit, deadline, on_progress)
    }
}

/// What a provenance script says, and the folder that its paths start from.
#[derive(Debug, Clone)]
pub(crate) struct PinnedInputs {
    pub(crate) description: Description,
    pub(crate) base: PathBuf,
}

impl PinnedInputs {
    /// Ties them to real folders. The project's packages are installed only if some are pinned.
    pub(crate) fn locate(
        &self,
        project: &Path,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Provenance, FidelityError> {
        let install = || {
            let pins = NpmPins::of_project(&project.join("adapters"))?;
            Packages::install(&pins, on_progress, deadline).map(|packages| packages.node_modules())
        };
        let node_modules = self.description.needs_packages().then(install).transpose()?;
        Ok(Provenance::new(self.description.clone(), &self.base, node_modules.as_deref())?)
    }
}
