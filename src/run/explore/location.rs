//! Finds the [`ModelFile`] to explore with.

use std::path::{Path, PathBuf};

use crate::model::Script;
use crate::run::compiled_in::CompiledIn;
use crate::run::error::RunError;
use crate::run::project::{self, CASES};
use crate::support::files;

const FOLDER: &str = "explore";
const FILE: &str = "model.rhai";

pub(crate) struct ModelFile {
    pub(super) script: Script,
    /// Its files go when it is dropped.
    _compiled_in: Option<CompiledIn>,
}

impl ModelFile {
    /// The file or folder that is `named`, or else the project's model, or else the compiled-in one.
    pub(crate) fn find(named: Option<&Path>) -> Result<Self, RunError> {
        let inside_project = PathBuf::from_iter([CASES, FOLDER, FILE]);
        let (path, compiled_in) = match (named, project::path(&inside_project)) {
            (Some(folder), _) if folder.is_dir() => (folder.join(FILE), None),
            (Some(file), _) => (file.to_owned(), None),
            (None, own) if own.is_file() => (own, None),
            (None, _) => {
                let unpacked = CompiledIn::unpack().map_err(RunError::Unpack)?;
                (unpacked.root().join(inside_project), Some(unpacked))
            }
        };
        Ok(Self { script: Script::at(files::real_path(&path)?), _compiled_in: compiled_in })
    }

    pub(super) fn folder(&self) -> &Path {
        files::parent(&self.script.path)
    }
}

/// Whether `folder` holds a model, where another would hold a suite.
pub(crate) fn is_model_folder(folder: &Path) -> bool {
    files::real_path_or_same(folder).ends_with(FOLDER)
        && folder.join(FILE).is_file()
        && !folder.join("suite.rhai").exists()
}
