//! [`FidelityError`]: why work could not go on. One request's failure is a [`NoAnswer`] instead.

use std::path::PathBuf;

use miette::Diagnostic;
use serde_json::Value;

use crate::process::ScratchError;
use crate::provenance::ProvenanceError;
use crate::search::{NoAnswer, SearchError};
use crate::support::blame::{Blame, Blamed};
use crate::{FileError, Stopped};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub(crate) enum FidelityError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Scratch(#[from] ScratchError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Provenance(#[from] ProvenanceError),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Search(SearchError),
    #[error("cannot follow the rules of the pinned vscode-textmate: {0}")]
    #[diagnostic(code(rhaiform::adapter::trace), help("version 9 is needed"))]
    BadTrace(serde_json::Error),
    #[error("{}: {cause}", path.display())]
    #[diagnostic(
        code(rhaiform::project_file),
        help("its paths start from the folder that it is in")
    )]
    BadProjectFile { path: PathBuf, cause: String },
    /// The project file, or a grammar or theme that it names.
    #[error(transparent)]
    #[diagnostic(transparent)]
    BadProjectInput(FileError),
    #[error("there is no {what} `{name}` in {place}{hint}")]
    #[diagnostic(
        code(rhaiform::matrix::unknown_name),
        help("the name is that of the file, without its ending")
    )]
    Unknown { what: &'static str, name: String, place: &'static str, hint: String },
    #[error("{}", .0.join("\n"))]
    #[diagnostic(code(rhaiform::grammar::pattern), help("correct the pattern in the grammar"))]
    BrokenPatterns(Vec<String>),
    #[error("the grammar `{grammar}` has no rules, because it includes what does not exist: {}", includes.join(", "))]
    #[diagnostic(
        code(rhaiform::grammar::missing_include),
        help("correct the include, or add the folder of that grammar to highlighter.json")
    )]
    OnlyMissingIncludes { grammar: String, includes: Vec<String> },
    #[error(
        "the subject `{subject}` cannot use a grammar and a theme that were made up for it\n{cause}"
    )]
    #[diagnostic(
        code(rhaiform::hunt::ignores_folders),
        help(
            "it can be hunted in this way only if it reads the folders in RHAIFORM_GRAMMARS and RHAIFORM_THEMES"
        )
    )]
    IgnoresFolders { subject: String, cause: String },
    #[error("the hunt ended before it had compared anything")]
    #[diagnostic(code(rhaiform::hunt::nothing_compared), help("give it more seconds"))]
    NothingCompared,
    #[error("at least one {0} is needed")]
    #[diagnostic(code(rhaiform::matrix::empty), help("an empty matrix would check nothing"))]
    NothingNamed(&'static str),
    #[error("`{0}` cannot name a fixture folder")]
    #[diagnostic(
        code(rhaiform::matrix::folder_name),
        help("use letters, digits, `-`, `_` and `.`")
    )]
    BadFolderName(String),
    #[error(
        "there is no sample for `{grammar}`: {} has no {grammar}.sample, no {grammar}.txt and no \
         files in {grammar}/", folder.display()
    )]
    #[diagnostic(
        code(rhaiform::sample::missing),
        help("add a sample, or take the grammar out of the matrix")
    )]
    MissingSample { grammar: String, folder: PathBuf },
    #[error("{} has no usable file for any of these grammars{unusable}", folder.display())]
    #[diagnostic(
        code(rhaiform::sample::none),
        help("name a folder with source files in these languages")
    )]
    NoSamples { folder: PathBuf, unusable: String },
    #[error("the fixture of {sample} would be over the limit of 64 MiB for a file")]
    #[diagnostic(code(rhaiform::fixture::too_large), help("split the sample, or use fewer themes"))]
    FixtureTooLarge { sample: String },
    #[error("{} holds no fixtures", .0.display())]
    #[diagnostic(code(rhaiform::fixture::none), help("`rhaiform generate --out DIR` writes some"))]
    NoFixtures(PathBuf),
    #[error("{} is not a fixture, and was left as it is", .0.display())]
    #[diagnostic(
        code(rhaiform::fixture::other_file),
        help("give --out another folder, or move the file")
    )]
    NotAFixture(PathBuf),
    #[error("cannot compare the folder {} with the file {}", folder.display(), file.display())]
    #[diagnostic(code(rhaiform::fixture::folder_and_file), help("name two files, or two folders"))]
    FolderAndFile { folder: PathBuf, file: PathBuf },
    #[error("the fixture {} {cause}", path.display())]
    #[diagnostic(code(rhaiform::fixture::stale), help("run `rhaiform generate`"))]
    StaleFixture { path: PathBuf, cause: String },
    #[error(transparent)]
    #[diagnostic(code(rhaiform::fixture::damaged), help("run `rhaiform generate`"))]
    DamagedFixture(FileError),
    #[error("the fixture {name} {cause}")]
    #[diagnostic(code(rhaiform::lock::differs), help("if that is intended, run `rhaiform lock`"))]
    NotAsLocked { name: String, cause: String },
}

impl Blamed for FidelityError {
    fn blame(&self) -> Blame {
        match self {
            Self::Stopped(stopped) => stopped.blame(),
            Self::File(error) => error.blame(),
            Self::Provenance(error) => error.blame(),
            Self::Search(error) => error.blame(),
            Self::Unknown { .. }
            | Self::NothingNamed(_)
            | Self::BadFolderName(_)
            | Self::MissingSample { .. }
            | Self::FixtureTooLarge { .. }
            | Self::StaleFixture { .. }
            | Self::DamagedFixture(_)
            | Self::NotAsLocked { .. } => Blame::Script,
            Self::Scratch(_)
            | Self::BadTrace(_)
            | Self::BrokenPatterns(_)
            | Self::OnlyMissingIncludes { .. }
            | Self::IgnoresFolders { .. }
            | Self::NothingCompared
            | Self::BadProjectFile { .. }
            | Self::BadProjectInput(_)
            | Self::NoSamples { .. }
            | Self::NoFixtures(_)
            | Self::NotAFixture(_)
            | Self::FolderAndFile { .. } => Blame::Setup,
        }
    }

    fn script_code(&self) -> Option<(String, Value)> {
        if let Self::Search(error) = self { error.script_code() } else { None }
    }
}

impl From<SearchError> for FidelityError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Stopped(stopped) => Self::Stopped(stopped),
            error => Self::Search(error),
        }
    }
}

impl From<NoAnswer> for FidelityError {
    fn from(no_answer: NoAnswer) -> Self {
        Self::Search(no_answer.into())
    }
}

/// The inner error concerns one request alone. After the outer one, no more can be sent.
pub(super) type Answered<T> = Result<Result<T, NoAnswer>, FidelityError>;
