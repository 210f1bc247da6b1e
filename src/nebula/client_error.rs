//! Why a request gave no result: a [`ClientError`], which may be the runtime's own [`Refusal`].

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Stopped;
use crate::support::text;

/// Why a request gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is described by its message")]
pub enum ClientError {
    #[error(transparent)]
    Refused(Refusal),
    #[error("nothing answers on port {port}: {cause}")]
    Unreachable { port: u16, cause: io::Error },
    #[error(
        "the connection was closed with nothing sent, which is how Nebula answers a wrong token \
         (and a client beyond its 64th)"
    )]
    Closed,
    #[error("the reply was lost: {0}")]
    Lost(String),
    #[error("the reply is malformed: {0}")]
    Malformed(String),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl ClientError {
    pub(super) fn malformed(flaw: impl std::fmt::Display, line: &str) -> Self {
        Self::Malformed(format!("{flaw}, in: {}", text::excerpt(line)))
    }
}

/// The `error` of a reply that is not `ok`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{code}: {message}")]
#[non_exhaustive]
pub struct Refusal {
    /// What to match on, such as `target_not_found`.
    pub code: String,
    /// For people; its wording may change.
    pub message: String,
    /// Depends on the code, and is null when there is nothing to add.
    #[serde(default)]
    pub details: Value,
}
