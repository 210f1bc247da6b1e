//! An [`UnusableFile`]: a file in a source tree that is skipped and reported.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::support::{files, text};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct UnusableFile {
    pub(crate) path: String,
    pub(crate) reason: String,
}

impl fmt::Display for UnusableFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.reason)
    }
}

impl UnusableFile {
    pub(crate) fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: files::display(path), reason: reason.to_string() }
    }

    /// Counts them, and names each on a line.
    pub(crate) fn list(files: &[Self]) -> String {
        let names = String::from_iter(files.iter().map(|file| format!("\n  {file}")));
        format!("{} could not be used:{names}", text::count(files.len(), "file"))
    }
}
