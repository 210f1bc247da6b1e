//! [`ProvenanceError`]: why a lock could not be written or checked.

use std::path::PathBuf;

use miette::Diagnostic;

use super::hash::HashError;
use crate::process::ProcessError;
use crate::support::blame::{Blame, Blamed};
use crate::{FileError, Stopped};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub(crate) enum ProvenanceError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Hash(#[from] HashError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Process(#[from] ProcessError),
    #[error("there is no {}", .0.display())]
    #[diagnostic(code(rhaiform::lock::missing), help("run `rhaiform lock`"))]
    NoLock(PathBuf),
    #[error(transparent)]
    #[diagnostic(
        code(rhaiform::lock::damaged),
        help("restore the lock from version control, or write it anew with `rhaiform lock`")
    )]
    Damaged(FileError),
    #[error("{} is not a lock, and was left as it is", .0.display())]
    #[diagnostic(
        code(rhaiform::lock::other_file),
        help("correct `lock` in `pin`, or remove the file")
    )]
    NotALock(PathBuf),
    #[error("{} has version {found}, and this rhaiform reads only version 1", path.display())]
    #[diagnostic(code(rhaiform::lock::version), help("use the release of rhaiform that wrote it"))]
    UnknownVersion { path: PathBuf, found: String },
    #[error("the description of what is pinned {0}")]
    #[diagnostic(code(rhaiform::lock::description), help("correct the map that is given to `pin`"))]
    BadDescription(String),
    #[error("the `npm:` paths cannot be locked without npm")]
    #[diagnostic(code(rhaiform::lock::no_npm), help("install Node.js 20 or later"))]
    NoPackages,
    #[error("there is nothing to pin at {0}")]
    #[diagnostic(
        code(rhaiform::lock::nothing_there),
        help("correct the path that is given to `pin`")
    )]
    NothingThere(String),
    #[error("git cannot read the submodule {}: {stderr}", folder.display())]
    #[diagnostic(code(rhaiform::lock::git), help("run `git submodule update --init`"))]
    Git { folder: PathBuf, stderr: String },
}

impl Blamed for ProvenanceError {
    fn blame(&self) -> Blame {
        match self {
            Self::Stopped(stopped) => stopped.blame(),
            Self::File(error) => error.blame(),
            Self::Hash(error) => error.blame(),
            Self::NoLock(_)
            | Self::Damaged(_)
            | Self::NotALock(_)
            | Self::UnknownVersion { .. }
            | Self::BadDescription(_)
            | Self::NothingThere(_) => Blame::Script,
            Self::Process(_) | Self::NoPackages | Self::Git { .. } => Blame::Setup,
        }
    }
}
