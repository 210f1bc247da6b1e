//! Saves the sources of a [`Hunt`] as samples.

use std::path::{Path, PathBuf};

use crate::FileError;
use crate::data::tokens::{Counterexample, Hunt};
use crate::provenance::sha256;
use crate::support::files;

impl Hunt {
    pub(crate) fn save_kept(&self, folder: &Path) -> Result<(), FileError> {
        let mut kept = self
            .kept
            .iter()
            .flat_map(|(grammar, sources)| sources.iter().map(move |source| (grammar, source)));
        kept.try_for_each(|(grammar, source)| {
            let path = folder.join(grammar).join(sample_name("kept", source));
            files::write_to_free_name(&path, source).map(drop)
        })
    }
}

impl Counterexample {
    /// Writes its source into a folder of samples, and returns the file's path.
    pub(crate) fn save(&self, folder: &Path) -> Result<PathBuf, FileError> {
        files::write_to_free_name(&folder.join(&self.grammar).join(self.file_name()), &self.source)
    }

    pub(crate) fn file_name(&self) -> String {
        sample_name(&self.kind, &self.source)
    }
}

/// The name comes from the text, so that another hunt adds to a folder and replaces nothing.
fn sample_name(prefix: &str, source: &str) -> String {
    format!("{prefix}-{}.sample", &sha256(source)[..12])
}
