//! [`SearchError`]: why work with adapters could not go on. One request's failure is a [`NoAnswer`].

use std::fmt;
use std::path::PathBuf;

use miette::Diagnostic;
use serde_json::Value;

use crate::data::Breakdown;
use crate::process::ProcessError;
use crate::support::blame::{Blame, Blamed};
use crate::{FileError, Stopped};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub(crate) enum SearchError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),
    #[error("`{program}` is not on the PATH, and is needed to {purpose}")]
    #[diagnostic(
        code(rhaiform::npm::no_node),
        help("install Node.js 20 or later, which includes npm; `rhaiform run cases` does without")
    )]
    NoNode { program: &'static str, purpose: String },
    #[error("{}: {cause}", manifest.display())]
    #[diagnostic(
        code(rhaiform::npm::pins),
        help("package.json and its lock must agree, and pin what is used")
    )]
    BadPins { manifest: PathBuf, cause: String },
    #[error("cannot install the pinned npm packages in {}: {cause}", folder.display())]
    #[diagnostic(
        code(rhaiform::npm::install),
        help("only matrices and hunts need Node; `rhaiform run cases` does without")
    )]
    Install { folder: PathBuf, cause: String },
    #[error("cannot start the {side} `{adapter}`: {cause}")]
    #[diagnostic(
        code(rhaiform::adapter::start),
        help("--subject and --oracle take builtin, vscode-textmate, shiki or a command line")
    )]
    CannotStart { side: Side, adapter: String, cause: String },
    #[error("{first}{}", if *others > 0 { format!("\n{others} more failed") } else { String::new() })]
    #[diagnostic(
        code(rhaiform::adapter::oracle_failed),
        help("the oracle failed, so this says nothing about the subject")
    )]
    OracleFailed { first: Box<NoAnswer>, others: usize },
    #[error("{0}")]
    #[diagnostic(
        code(rhaiform::adapter::subject_failed),
        help("an adapter must answer each request with one line of JSON")
    )]
    SubjectFailed(Box<NoAnswer>),
}

impl Blamed for SearchError {
    fn blame(&self) -> Blame {
        match self {
            Self::Stopped(stopped) => stopped.blame(),
            Self::File(error) => error.blame(),
            Self::SubjectFailed(it) if it.breakdown.follows_protocol() => Blame::WrongAnswer,
            Self::SubjectFailed(_) => Blame::Breakdown,
            Self::NoNode { .. }
            | Self::BadPins { .. }
            | Self::Install { .. }
            | Self::CannotStart { .. }
            | Self::OracleFailed { .. } => Blame::Setup,
        }
    }

    fn script_code(&self) -> Option<(String, Value)> {
        let Self::SubjectFailed(no_answer) = self else { return None };
        let code = match no_answer.breakdown {
            Breakdown::Crash => "subject_crashed",
            Breakdown::Hang => "subject_hung",
            Breakdown::BadReply | Breakdown::Overflow => "malformed_reply",
            Breakdown::Refusal => "subject_refused",
            Breakdown::BadTokens => "bad_tokens",
        };
        Some((code.into(), Value::Null))
    }
}

impl SearchError {
    /// For `map_err`. A time-out or Ctrl-C stays what it is, and `other` gets any other error as text.
    pub(super) fn from_process(
        other: impl FnOnce(String) -> Self,
    ) -> impl FnOnce(ProcessError) -> Self {
        |error| match error {
            ProcessError::Stopped(stopped) => stopped.into(),
            error => other(error.to_string()),
        }
    }
}

impl From<NoAnswer> for SearchError {
    fn from(no_answer: NoAnswer) -> Self {
        match no_answer.side {
            Side::Oracle => Self::OracleFailed { first: Box::new(no_answer), others: 0 },
            Side::Subject => Self::SubjectFailed(Box::new(no_answer)),
        }
    }
}

/// The part that an adapter plays in a comparison.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Oracle,
    Subject,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Oracle { "oracle" } else { "subject" })
    }
}

/// An adapter gave no usable answer to one request.
#[derive(Debug, Clone)]
pub(crate) struct NoAnswer {
    pub(super) side: Side,
    pub(super) adapter: String,
    /// What was asked, such as "a.go (go, nord)".
    pub(super) request: String,
    pub(crate) breakdown: Breakdown,
    /// What the adapter did, such as "ended with exit code 3".
    pub(super) behaviour: String,
    /// The first and the last lines of its standard error.
    pub(super) stderr: String,
}

impl NoAnswer {
    /// What the adapter did, without the request or its standard error.
    pub(crate) fn headline(&self) -> String {
        format!("the {} `{}` {}", self.side, self.adapter, self.behaviour)
    }

    /// Replaces the description of the request.
    pub(crate) fn about(self, request: String) -> Self {
        Self { request, ..self }
    }
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.request, self.headline())?;
        match self.stderr.trim() {
            "" => Ok(()),
            stderr => write!(f, "\nits stderr has:\n{stderr}"),
        }
    }
}
