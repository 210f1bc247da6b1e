//! The [`ErrorCode`] of a request that gave no result.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::json;

/// Scripts see these as text in snake case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ErrorCode {
    // The runtime's refusals.
    MethodNotFound,
    InvalidParams,
    TargetNotFound,
    ConfirmationRequired,
    InputInProgress,
    UnsafeInputMode,
    RuntimeTimeout,
    Timeout,
    RunStartTimeout,
    RunNotStarted,
    RunAborted,
    ExitCodeUnavailable,
    ShellIntegrationUnavailable,
    // Errors that the client detects itself.
    Unreachable,
    ConnectionClosed,
    ReplyLost,
    MalformedReply,
    NotLaunched,
    LaunchFailed,
    /// Any other refusal, or a code that a script made up.
    #[serde(untagged)]
    Other(String),
}

impl ErrorCode {
    /// Whether the runtime sent this code in a well-formed reply.
    pub(crate) fn is_refusal(&self) -> bool {
        !self.is_no_reply() && !matches!(self, Self::MalformedReply | Self::NotLaunched)
    }

    pub(crate) fn is_no_reply(&self) -> bool {
        matches!(self, Self::Unreachable | Self::LaunchFailed) || self.is_disconnect()
    }

    /// Whether the request was sent, and the connection then ended without an answer.
    pub(crate) fn is_disconnect(&self) -> bool {
        matches!(self, Self::ConnectionClosed | Self::ReplyLost)
    }

    /// Whether the request may have taken effect although it was refused.
    pub(crate) fn may_have_acted(&self) -> bool {
        use ErrorCode::*;
        matches!(
            self,
            RuntimeTimeout
                | Timeout
                | RunStartTimeout
                | RunNotStarted
                | RunAborted
                | ExitCodeUnavailable
                | ShellIntegrationUnavailable
        )
    }
}

impl From<&str> for ErrorCode {
    fn from(code: &str) -> Self {
        serde_json::from_value(code.into()).expect("any text is `Other` at least")
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(json!(self).as_str().unwrap_or_default())
    }
}
