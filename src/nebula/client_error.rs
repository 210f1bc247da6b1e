//! Why a request gave no result: a [`ClientError`], which may be the runtime's own [`Refusal`].

use std::io;

use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Stopped;
use crate::data::ErrorCode;
use crate::support::blame::{Blame, Blamed};
use crate::support::text;

/// Why a request gave no result.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is described by its message")]
pub enum ClientError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Refused(Refusal),
    #[error("nothing answers on port {port}: {cause}")]
    #[diagnostic(
        code(rhaiform::runtime::unreachable),
        help("the runtime has stopped, or its runtime.port is stale")
    )]
    Unreachable { port: u16, cause: io::Error },
    #[error(
        "the connection was closed with nothing sent, which is how Nebula answers a wrong token \
         (and a client beyond its 64th)"
    )]
    #[diagnostic(
        code(rhaiform::runtime::connection_closed),
        help("if the runtime was restarted, its token has changed")
    )]
    Closed,
    #[error("the reply was lost: {0}")]
    #[diagnostic(
        code(rhaiform::runtime::reply_lost),
        help("the request may still have been carried out, so it was not sent again")
    )]
    Lost(String),
    #[error("the reply is malformed: {0}")]
    #[diagnostic(
        code(rhaiform::runtime::malformed_reply),
        help("the runtime broke the protocol; the trace has the whole reply")
    )]
    Malformed(String),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
}

impl Blamed for ClientError {
    fn blame(&self) -> Blame {
        match self {
            Self::Refused(_) => Blame::WrongAnswer,
            Self::Unreachable { .. } | Self::Closed | Self::Lost(_) | Self::Malformed(_) => {
                Blame::Breakdown
            }
            Self::Stopped(stopped) => stopped.blame(),
        }
    }

    fn script_code(&self) -> Option<(String, Value)> {
        let code = match self {
            Self::Refused(refusal) => return Some((refusal.code.clone(), refusal.details.clone())),
            Self::Unreachable { .. } => ErrorCode::Unreachable,
            Self::Closed => ErrorCode::ConnectionClosed,
            Self::Lost(_) => ErrorCode::ReplyLost,
            Self::Malformed(_) => ErrorCode::MalformedReply,
            Self::Stopped(_) => return None,
        };
        Some((code.to_string(), Value::Null))
    }
}

impl ClientError {
    pub(super) fn malformed(flaw: impl std::fmt::Display, line: &str) -> Self {
        Self::Malformed(format!("{flaw}, in: {}", text::excerpt(line)))
    }
}

/// The `error` of a reply that is not `ok`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error, Diagnostic)]
#[error("{code}: {message}")]
#[diagnostic(code(rhaiform::runtime::refused), help("{}", self.next_step()))]
#[non_exhaustive]
pub struct Refusal {
    /// What to match on, such as `target_not_found`.
    pub code: String,
    /// A description for people. Its wording may change.
    pub message: String,
    /// Depends on the code, and is null when there is nothing to add.
    #[serde(default)]
    pub details: Value,
}

impl Refusal {
    pub(super) fn known_code(&self) -> ErrorCode {
        self.code.as_str().into()
    }

    fn next_step(&self) -> &'static str {
        match self.known_code() {
            ErrorCode::TargetNotFound => "the window, tab or pane has been closed",
            ErrorCode::ConfirmationRequired => {
                "a program is still running there; end it first, or close inside `eventually`"
            }
            ErrorCode::InputInProgress => "an earlier Enter is held back until the screen changes",
            ErrorCode::UnsafeInputMode => {
                "the program in the pane has not turned bracketed paste on"
            }
            ErrorCode::RuntimeTimeout => {
                "the request may still be carried out, so it was not sent again"
            }
            _ => "if this answer is the point of the case, use `expect_error` or `try_request`",
        }
    }
}
