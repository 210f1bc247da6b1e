//! [`ProcessError`].

use std::io;

use crate::Stopped;

/// Why a program gave no [`Output`](super::Output).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is described by its message")]
pub enum ProcessError {
    #[error("cannot start `{program}`: {cause}")]
    Start { program: String, cause: io::Error },
    #[error("`{program}` {cause}")]
    Failed { program: String, cause: String },
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
