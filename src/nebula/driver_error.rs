//! Why the driver could not do as it was asked: a [`DriverError`].

use miette::Diagnostic;
use serde_json::Value;

use super::app_process::LaunchError;
use super::client_error::{ClientError, Refusal};
use super::methods::{METHODS, is_read_only};
use super::snapshot::InvalidId;
use crate::Stopped;
use crate::data::ErrorCode;
use crate::process::ScratchError;
use crate::puppet::PuppetError;
use crate::support::blame::{Blame, Blamed};
use crate::support::suggest::{near_miss, nearest, suggestion_or};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub(crate) enum DriverError {
    #[error("{method} was refused with {refusal}")]
    #[diagnostic(code(rhaiform::runtime::refused), help("{}", after_refusal(method, refusal)))]
    Refused { method: String, refusal: Box<Refusal> },
    #[error("{method}: {cause}")]
    #[diagnostic(forward(cause))]
    NoAnswer { method: String, cause: Box<ClientError> },
    #[error("{method} got no reply: {how_it_ended}")]
    #[diagnostic(
        code(rhaiform::runtime::ended),
        help(
            "if this case was not meant to end the app, read launch-N.log in the artifacts folder"
        )
    )]
    Ended { method: String, cause: Box<ClientError>, how_it_ended: String },
    #[error(transparent)]
    #[diagnostic(transparent)]
    Launch(#[from] LaunchError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Scratch(#[from] ScratchError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Puppet(#[from] PuppetError),
    #[error("{0} cannot be told from another tab, now that the window's tabs have changed")]
    #[diagnostic(
        code(rhaiform::runtime::ambiguous_tab),
        help("this build gives tabs no ids, so ask for the tab afresh with `window.tabs()`")
    )]
    AmbiguousTab(String),
    #[error("refusing to {0} an instance that this run did not launch")]
    #[diagnostic(
        code(rhaiform::runtime::not_launched),
        help("leave this case out with --exclude, or run it with --app on an instance of its own")
    )]
    NotLaunched(&'static str),
    #[error("this instance ended with the case or variant that started it")]
    #[diagnostic(code(rhaiform::runtime::shut_down), help("start another with `start_app`"))]
    ShutDown,
    #[error("the snapshot does not have {0}")]
    #[diagnostic(code(rhaiform::runtime::gone), help("it has been closed"))]
    Gone(String),
    #[error("{0} is from before the app was started again")]
    #[diagnostic(
        code(rhaiform::runtime::stale_handle),
        help("ids begin again with each launch, so ask for the window, tab or pane afresh")
    )]
    Stale(String),
    #[error(transparent)]
    #[diagnostic(transparent)]
    InvalidId(#[from] InvalidId),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
}

impl DriverError {
    /// The error of a request for `method`.
    pub(crate) fn of_request(method: &str, cause: ClientError) -> Self {
        let method = method.to_owned();
        match cause {
            ClientError::Stopped(stopped) => stopped.into(),
            ClientError::Refused(refusal) => Self::Refused { method, refusal: refusal.into() },
            cause => Self::NoAnswer { method, cause: cause.into() },
        }
    }
}

impl Blamed for DriverError {
    fn blame(&self) -> Blame {
        match self {
            Self::Refused { method, refusal } if is_misspelt(method, refusal) => Blame::Script,
            Self::Refused { .. } | Self::Gone(_) => Blame::WrongAnswer,
            Self::NoAnswer { .. } | Self::Ended { .. } => Blame::Breakdown,
            Self::NotLaunched(_) | Self::ShutDown | Self::Stale(_) => Blame::Script,
            Self::Launch(error) => error.blame(),
            Self::Scratch(error) => error.blame(),
            Self::Puppet(error) => error.blame(),
            Self::AmbiguousTab(_) => Blame::Script,
            Self::InvalidId(error) => error.blame(),
            Self::Stopped(stopped) => stopped.blame(),
        }
    }

    /// A request that may have been carried out is sent again only if it changes nothing.
    fn can_retry(&self) -> bool {
        match self {
            Self::Refused { method, refusal } => match refusal.known_code() {
                ErrorCode::MethodNotFound | ErrorCode::InvalidParams => false,
                code => !code.may_have_acted() || is_read_only(method),
            },
            Self::NoAnswer { cause, .. } if matches!(**cause, ClientError::Malformed(_)) => false,
            Self::NoAnswer { method, .. } => is_read_only(method),
            Self::Gone(_) => true,
            _ => false,
        }
    }

    fn script_code(&self) -> Option<(String, Value)> {
        let own = |code: ErrorCode| Some((code.to_string(), Value::Null));
        match self {
            Self::Refused { refusal, .. } => Some((refusal.code.clone(), refusal.details.clone())),
            Self::NoAnswer { cause, .. } => cause.script_code(),
            Self::Ended { cause, .. } => cause.script_code(),
            Self::Launch(_) => own(ErrorCode::LaunchFailed),
            Self::NotLaunched(_) => own(ErrorCode::NotLaunched),
            Self::Gone(_) => own(ErrorCode::TargetNotFound),
            Self::InvalidId(error) => error.script_code(),
            Self::Puppet(error) => error.script_code(),
            Self::AmbiguousTab(_)
            | Self::Scratch(_)
            | Self::ShutDown
            | Self::Stale(_)
            | Self::Stopped(_) => None,
        }
    }
}

fn is_misspelt(method: &str, refusal: &Refusal) -> bool {
    refusal.known_code() == ErrorCode::MethodNotFound && near_miss(method, METHODS).is_some()
}

fn after_refusal(method: &str, refusal: &Refusal) -> String {
    if refusal.known_code() != ErrorCode::MethodNotFound {
        return refusal.help().map(|help| help.to_string()).unwrap_or_default();
    }
    suggestion_or(
        nearest(method, METHODS).filter(|&&known| known != method),
        &format!("to skip the case on such a runtime, start it with `requires(\"{method}\");`"),
    )
}
