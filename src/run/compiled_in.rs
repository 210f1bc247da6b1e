//! The shipped cases and their golden rules, [`CompiledIn`] for use outside a project.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::process::{self, ScratchError};
use crate::support::files::COMPILED_IN;
use crate::support::shipped;

/// The shipped files, unpacked so that they run like any others.
pub(crate) struct CompiledIn(TempDir);

impl CompiledIn {
    pub(crate) fn unpack() -> Result<Self, ScratchError> {
        let unpacked = Self(process::scratch_dir()?);
        for (path, contents) in shipped::files(&["cases", "golden"]) {
            let path = unpacked.root().join(path);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, contents)?;
        }
        Ok(unpacked)
    }

    pub(crate) fn root(&self) -> PathBuf {
        self.0.path().join(COMPILED_IN)
    }
}
