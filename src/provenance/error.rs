//! [`ProvenanceError`]: why a lock could not be written or checked.

use std::path::PathBuf;

use super::hash::HashError;
use crate::process::ProcessError;
use crate::{FileError, Stopped};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProvenanceError {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Hash(HashError),
    #[error(transparent)]
    Process(ProcessError),
    #[error("there is no {}; run `rhaiform lock`", .0.display())]
    NoLock(PathBuf),
    #[error("{} has version {found}, and this rhaiform reads only version 1", path.display())]
    UnknownVersion { path: PathBuf, found: String },
    #[error("the description of what is pinned {0}")]
    BadDescription(String),
    #[error("the `npm:` paths cannot be locked without npm; install Node.js 20 or later")]
    NoPackages,
    #[error("there is nothing to pin at {0}")]
    NothingThere(String),
    #[error("git cannot read the submodule {}: {stderr}", folder.display())]
    Git { folder: PathBuf, stderr: String },
}

impl From<HashError> for ProvenanceError {
    fn from(error: HashError) -> Self {
        match error {
            HashError::Stopped(stopped) => stopped.into(),
            error => Self::Hash(error),
        }
    }
}

impl From<ProcessError> for ProvenanceError {
    fn from(error: ProcessError) -> Self {
        match error {
            ProcessError::Stopped(stopped) => stopped.into(),
            error => Self::Process(error),
        }
    }
}
