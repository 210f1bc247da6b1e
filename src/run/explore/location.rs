//! Finds the [`ModelFile`] to explore with.

use std::path::{Path, PathBuf};

use crate::data::{CommandError, Script};
use crate::run::compiled_in::CompiledIn;
use crate::run::inner_suites::{MODEL_FILE, MODEL_FOLDER};
use crate::support::project::CASES;
use crate::support::{files, project};

pub(crate) struct ModelFile {
    pub(super) script: Script,
    /// Its files go when it is dropped.
    _compiled_in: Option<CompiledIn>,
}

impl ModelFile {
    /// The file or folder that is `named`, or else the project's model, or else the compiled-in one.
    pub(crate) fn find(named: Option<&Path>) -> Result<Self, CommandError> {
        let inside_project = PathBuf::from_iter([CASES, MODEL_FOLDER, MODEL_FILE]);
        let (path, compiled_in) = match (named, project::path(&inside_project)) {
            (Some(folder), _) if folder.is_dir() => (folder.join(MODEL_FILE), None),
            (Some(file), _) => (file.to_owned(), None),
            (None, own) if own.is_file() => (own, None),
            (None, _) => {
                let unpacked = CompiledIn::unpack()?;
                (unpacked.root().join(inside_project), Some(unpacked))
            }
        };
        Ok(Self { script: Script::at(files::real_path(&path)?), _compiled_in: compiled_in })
    }

    pub(super) fn folder(&self) -> &Path {
        files::parent(&self.script.path)
    }
}
