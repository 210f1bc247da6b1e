//! Why the driver could not do as it was asked: a [`DriverError`].

use super::app_process::LaunchError;
use super::client_error::ClientError;
use super::snapshot::NotAnId;
use crate::Stopped;

#[derive(Debug, thiserror::Error)]
pub(crate) enum DriverError {
    #[error("{method}: {cause}")]
    Request { method: String, cause: Box<ClientError> },
    /// No reply came, because the app has ended as `obituary` says.
    #[error("{method} got no reply: {obituary}")]
    Ended { method: String, cause: Box<ClientError>, obituary: String },
    #[error(transparent)]
    Launch(#[from] LaunchError),
    #[error("refusing to {0} an instance that this run did not launch")]
    NotOurs(&'static str),
    #[error("this instance ended with the case or variant that started it")]
    ShutDown,
    #[error("the snapshot does not have {0}")]
    Gone(String),
    #[error("{0} is from before the app was started again")]
    Stale(String),
    #[error(transparent)]
    NotAnId(#[from] NotAnId),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
