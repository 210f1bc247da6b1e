//! [`PinnedInputs`]: what a project's provenance script declares, before its paths are resolved.

use std::path::{Path, PathBuf};

use crate::Deadline;
use crate::fidelity::adapters::HighlighterPool;
use crate::fidelity::error::FidelityError;
use crate::fidelity::inputs::ProjectFile;
use crate::provenance::{Description, Provenance};
use crate::search::{OnProgress, SearchError};

#[derive(Debug, Clone)]
pub(crate) struct PinnedInputs {
    pub(crate) description: Description,
    /// The folder that its paths start from.
    pub(crate) base: PathBuf,
}

impl PinnedInputs {
    /// Resolves the paths. The project's npm packages are installed only if some are pinned.
    pub(crate) fn locate(
        &self,
        pool: &HighlighterPool,
        project: &Path,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Provenance, FidelityError> {
        let install = || {
            Ok(pool
                .inputs(project, deadline, on_progress)?
                .npm
                .node_modules(deadline, on_progress)?)
        };
        let file = ProjectFile::read(project)?;
        let can_do_without = file.is_self_contained() && self.description.pins_packages();
        let node_modules = match self.description.needs_packages().then(install).transpose() {
            Err(FidelityError::Search(SearchError::NoNode { .. })) if can_do_without => None,
            installed => installed?,
        };
        let provenance =
            Provenance::new(self.description.clone(), &self.base, node_modules.as_deref())?;
        Ok(provenance.with_input_files(file.own_files(project)?.into_iter())?)
    }
}
