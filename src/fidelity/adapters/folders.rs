//! The [`AdapterFolders`] of `<name>.json` grammars and themes that an adapter is started on.

use std::path::{Path, PathBuf};

use crate::FileError;
use crate::support::files;

#[derive(Debug, Clone)]
pub(crate) struct AdapterFolders {
    pub(crate) grammars: PathBuf,
    pub(crate) themes: PathBuf,
}

impl AdapterFolders {
    /// Makes two empty ones.
    pub(crate) fn create_in(parent: &Path) -> Result<Self, FileError> {
        let folders = Self { grammars: parent.join("grammars"), themes: parent.join("themes") };
        files::create_folder(&folders.grammars)?;
        files::create_folder(&folders.themes)?;
        Ok(folders)
    }
}
