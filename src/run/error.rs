//! Why a run could not be made: a [`RunError`].

use std::path::PathBuf;

use miette::Diagnostic;

use crate::support::blame::{Blame, Blamed};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub(crate) enum RunError {
    #[error("cannot start a thread for each job: {0}")]
    #[diagnostic(code(rhaiform::run::threads), help("try fewer --jobs"))]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("nothing to run: {0}")]
    #[diagnostic(code(rhaiform::run::nothing), help("a run that checks nothing is never green"))]
    Nothing(String),
    #[error("nothing to check: {} has no .rhai scripts", .0.display())]
    #[diagnostic(code(rhaiform::run::nothing), help("name a suite's folder, or a script"))]
    NothingToCheck(PathBuf),
    #[error("there are no goldens to update")]
    #[diagnostic(
        code(rhaiform::golden::none),
        help("give --golden-dir, or declare `goldens(\"folder\");` in suite.rhai")
    )]
    NoGoldens,
    #[error(
        "--update-golden is refused: only the compiled-in golden rules are here, and they cannot be changed"
    )]
    #[diagnostic(
        code(rhaiform::golden::compiled_in),
        help("give --golden-dir, or start a project with `rhaiform init`")
    )]
    CompiledInGoldens,
    #[error(
        "--update-golden is refused for a partial run, unless that only adds new cases to a baseline"
    )]
    #[diagnostic(code(rhaiform::golden::partial), help("run all of {0}"))]
    PartialUpdate(String),
    #[error("--shell {0}: there is no such program on PATH")]
    #[diagnostic(code(rhaiform::run::no_shell), help("install that shell, or give its path"))]
    NoShell(String),
    #[error(
        "the platform `{family}` is none of linux, macos and windows, and has no baseline{hint}"
    )]
    #[diagnostic(
        code(rhaiform::run::platform),
        help(
            "to add a family, put `{{}}` in {family}.json in the golden folder, then record it with --update-golden"
        )
    )]
    UnknownPlatform { family: String, hint: String },
}

impl Blamed for RunError {
    fn blame(&self) -> Blame {
        Blame::Setup
    }
}
