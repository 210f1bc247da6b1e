//! Why a run could not be made: a [`RunError`].

use std::io;

use crate::FileError;
use crate::model::{Failure, UnknownScript};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot unpack the compiled-in cases: {0}")]
    Unpack(io::Error),
    #[error("cannot start a thread for each job: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("{}", .0.iter().map(|mistake| mistake.render(false)).collect::<String>().trim())]
    Mistakes(Vec<Failure>),
    #[error("nothing to run: {0}")]
    Nothing(String),
    #[error("nothing to check: {} has no .rhai scripts", .0.display())]
    NothingToCheck(std::path::PathBuf),
    #[error(transparent)]
    UnknownScript(#[from] UnknownScript),
    #[error(
        "there are no goldens to update: give --golden-dir, or declare `goldens(\"folder\");` in suite.rhai"
    )]
    NoGoldens,
    #[error(
        "--update-golden is refused: only the compiled-in golden rules are here, and they cannot be changed; \
         give --golden-dir, or start a project with `rhaiform init`"
    )]
    CompiledInGoldens,
    #[error(
        "--update-golden is refused for a partial run, unless that only adds new cases to a baseline; run all of {0}"
    )]
    PartialUpdate(String),
    #[error("--shell {0}: there is no such program on PATH")]
    NoShell(String),
    #[error("{0}\nThe gates are in the scripts, so merge in a checkout of the project.")]
    NoCheckout(Box<RunError>),
}

impl From<Box<Failure>> for RunError {
    fn from(mistake: Box<Failure>) -> Self {
        Self::Mistakes(vec![*mistake])
    }
}
