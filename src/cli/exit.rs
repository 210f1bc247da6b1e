//! The exit codes, and the [`Error`] that ends a command early.

use std::fmt;
use std::process::ExitCode;

use crate::model::Ending;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Conforms = 0,
    DoesNotConform = 1,
    CannotRun = 2,
    Interrupted = 130,
}

impl Exit {
    pub(super) fn from_verdict(conforms: bool) -> Self {
        if conforms { Self::Conforms } else { Self::DoesNotConform }
    }
}

impl From<Ending> for Exit {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Conforms => Self::Conforms,
            Ending::DoesNotConform => Self::DoesNotConform,
            Ending::CannotCheck => Self::CannotRun,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Where typed errors become text.
#[derive(Debug)]
pub(super) struct Error {
    pub(super) message: String,
    pub(super) exit: Exit,
}

impl Error {
    pub(super) fn cannot_run(message: impl ToString) -> Self {
        Self { message: message.to_string(), exit: Exit::CannotRun }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::cannot_run(error)
    }
}

pub(super) type Result<T = Exit> = std::result::Result<T, Error>;
