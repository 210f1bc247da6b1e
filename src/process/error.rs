//! [`ProcessError`].

use std::io;

use miette::Diagnostic;

use crate::Stopped;
use crate::support::blame::{Blame, Blamed};

/// Why a program gave no [`Output`](super::Output).
#[derive(Debug, thiserror::Error, Diagnostic)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is described by its message")]
pub enum ProcessError {
    #[error("cannot start `{program}`: {cause}")]
    #[diagnostic(
        code(rhaiform::process::start),
        help("the first item must be a program on PATH, or a path; no shell is involved")
    )]
    Start { program: String, cause: io::Error },
    #[error("`{program}` {cause}")]
    #[diagnostic(code(rhaiform::process::failed), help("send long output to a file instead"))]
    Failed { program: String, cause: String },
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
}

impl Blamed for ProcessError {
    fn blame(&self) -> Blame {
        match self {
            Self::Start { .. } | Self::Failed { .. } => Blame::Script,
            Self::Stopped(stopped) => stopped.blame(),
        }
    }
}
