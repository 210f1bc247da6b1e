//! The [`HighlighterPool`] keeps what is slow to get: running adapters, and each project's inputs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::Deadline;
use crate::fidelity::error::FidelityError;
use crate::fidelity::inputs::ProjectInputs;
use crate::search::{AdapterPool, Cache, OnProgress};
use crate::support::files;

#[derive(Default)]
pub(crate) struct HighlighterPool {
    pub(crate) adapters: AdapterPool,
    /// The inputs by project. This field comes last so that it is dropped after the adapters, which
    /// may still be reading the files.
    inputs: Mutex<HashMap<PathBuf, Arc<ProjectInputs>>>,
}

impl HighlighterPool {
    /// Reads a project's inputs, the first time that they are asked for.
    pub(in crate::fidelity) fn inputs(
        &self,
        project: &Path,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Arc<ProjectInputs>, FidelityError> {
        let mut known = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(project) {
            let inputs =
                ProjectInputs::open(project, Cache::at(files::cache_dir()), deadline, on_progress)?;
            known.insert(project.into(), inputs.into());
        }
        Ok(Arc::clone(&known[project]))
    }
}
