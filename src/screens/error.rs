//! [`ScreenHuntError`]: why a hunt for wrong screens could not start, or could not go on.

use std::path::PathBuf;

use miette::Diagnostic;

use crate::data::screens::GridSize;
use crate::search::SearchError;
use crate::support::blame::{Blame, Blamed};
use crate::{FileError, Stopped};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub(crate) enum ScreenHuntError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Search(#[from] SearchError),
    #[error("nothing could be compared: {cause}")]
    #[diagnostic(code(rhaiform::screens::nothing_compared))]
    NothingCompared {
        cause: String,
        #[help]
        help: String,
    },
    #[error("the family `{family}` {flaw}")]
    #[diagnostic(
        code(rhaiform::screens::family),
        help(
            "a family is a list of texts with whole sequences, in which {{a|b}} is a choice, and \
             {{row}}, {{column}}, {{rows}} and {{columns}} are numbers in a control sequence"
        )
    )]
    BadFamily { family: String, flaw: String },
    #[error("there is no family `{name}`")]
    #[diagnostic(code(rhaiform::screens::unknown_family), help("the families are {known}"))]
    UnknownFamily { name: String, known: String },
    #[error("cannot replay {}: {cause}", path.display())]
    #[diagnostic(
        code(rhaiform::screens::corpus),
        help("a corpus has programs' raw output, or asciinema .cast files of version 2 or 3")
    )]
    BadCorpus { path: PathBuf, cause: String },
    #[error("the oracle has no screen for these bytes: {0}")]
    #[diagnostic(
        code(rhaiform::screens::undecided),
        help("it answers only where xterm.js and Ghostty agree; try other bytes")
    )]
    Undecided(String),
    #[error("the terminal broke down on \"{input}\": {cause}")]
    #[diagnostic(
        code(rhaiform::screens::breakdown),
        help("other panes were in use at the same time, so another input may have caused it")
    )]
    Breakdown { input: String, cause: String },
    #[error("a pane changed from {from} to {to} during the hunt")]
    #[diagnostic(code(rhaiform::screens::resized), help("leave the app's window as it is"))]
    Resized { from: GridSize, to: GridSize },
}

impl ScreenHuntError {
    pub(super) fn nothing_compared(cause: impl ToString, help: impl ToString) -> Self {
        Self::NothingCompared { cause: cause.to_string(), help: help.to_string() }
    }
}

impl From<Stopped> for ScreenHuntError {
    fn from(stopped: Stopped) -> Self {
        Self::Search(stopped.into())
    }
}

impl From<FileError> for ScreenHuntError {
    fn from(error: FileError) -> Self {
        Self::Search(error.into())
    }
}

impl Blamed for ScreenHuntError {
    fn blame(&self) -> Blame {
        match self {
            Self::Search(error) => error.blame(),
            Self::Breakdown { .. } => Blame::Breakdown,
            Self::Undecided(_) => Blame::Script,
            Self::NothingCompared { .. }
            | Self::BadFamily { .. }
            | Self::UnknownFamily { .. }
            | Self::BadCorpus { .. }
            | Self::Resized { .. } => Blame::Setup,
        }
    }
}
