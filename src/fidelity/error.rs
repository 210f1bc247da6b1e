//! [`FidelityError`]: why work could not go on. One request's failure is a [`NoAnswer`] instead.

use std::fmt;
use std::path::PathBuf;

use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::token::shortened;
use crate::process::{ProcessError, ScratchError};
use crate::provenance::ProvenanceError;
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
        help("only matrices need Node; `rhaiform run cases` does without")
    )]
    Install { folder: PathBuf, cause: String },
    #[error("cannot start the {side} `{adapter}`: {cause}")]
    #[diagnostic(
        code(rhaiform::adapter::start),
        help("--subject and --oracle take builtin, vscode-textmate, shiki or a command line")
    )]
    CannotStart { side: Side, adapter: String, cause: String },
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
        help("the name is that of the file, without `.json`")
    )]
    Unknown { what: &'static str, name: String, place: &'static str, hint: String },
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

impl Blamed for FidelityError {
    fn blame(&self) -> Blame {
        match self {
            Self::Stopped(stopped) => stopped.blame(),
            Self::File(error) => error.blame(),
            Self::Provenance(error) => error.blame(),
            Self::SubjectFailed(no_answer) if no_answer.breakdown.is_orderly() => {
                Blame::WrongAnswer
            }
            Self::SubjectFailed(_) => Blame::Breakdown,
            Self::Unknown { .. }
            | Self::NothingNamed(_)
            | Self::BadFolderName(_)
            | Self::MissingSample { .. }
            | Self::FixtureTooLarge { .. }
            | Self::StaleFixture { .. }
            | Self::DamagedFixture(_)
            | Self::NotAsLocked { .. } => Blame::Script,
            Self::Scratch(_)
            | Self::NoNode { .. }
            | Self::BadPins { .. }
            | Self::Install { .. }
            | Self::CannotStart { .. }
            | Self::BadTrace(_)
            | Self::BadProjectFile { .. }
            | Self::BadProjectInput(_)
            | Self::NoSamples { .. }
            | Self::NoFixtures(_)
            | Self::NotAFixture(_)
            | Self::FolderAndFile { .. }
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

impl FidelityError {
    /// For `map_err`: being stopped stays what it is, and `other` gets the rest as text.
    pub(super) fn from_process(
        other: impl FnOnce(String) -> Self,
    ) -> impl FnOnce(ProcessError) -> Self {
        |error| match error {
            ProcessError::Stopped(stopped) => stopped.into(),
            error => other(error.to_string()),
        }
    }
}

impl From<NoAnswer> for FidelityError {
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

/// Why an adapter gave no tokens to compare.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Breakdown {
    /// It ended, or closed its output.
    Crash,
    Hang,
    /// Its reply was malformed, or not for the request.
    BadReply,
    /// It wrote more than a limit allows.
    Overflow,
    /// It answered with an `error`.
    Refusal,
    /// It answered with no tokens, or with some that are not true to the source.
    BadTokens,
}

impl Breakdown {
    /// Whether the adapter still kept to the protocol, so that this is a score and not a defect.
    pub(crate) fn is_orderly(self) -> bool {
        matches!(self, Self::Refusal | Self::BadTokens)
    }
}

/// An adapter gave no usable answer for one sample.
#[derive(Debug, Clone)]
pub(crate) struct NoAnswer {
    pub(super) side: Side,
    pub(super) adapter: String,
    pub(super) sample: String,
    pub(super) grammar: String,
    pub(super) themes: Vec<String>,
    pub(super) breakdown: Breakdown,
    /// What the adapter did, as in "ended with exit code 3".
    pub(super) conduct: String,
    /// The telling part of it.
    pub(super) stderr: String,
}

impl NoAnswer {
    /// What the adapter did, without the request or its standard error.
    pub(super) fn headline(&self) -> String {
        format!("the {} `{}` {}", self.side, self.adapter, self.conduct)
    }

    /// The message for one of the request's triples.
    pub(super) fn for_theme(&self, theme: &str) -> String {
        Self { themes: vec![theme.into()], ..self.clone() }.to_string()
    }
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sample, grammar, themes, stderr, .. } = self;
        let themes = shortened(&themes.join(", ")).into_owned();
        let separator = if themes.is_empty() { "" } else { ", " };
        write!(f, "{sample} ({grammar}{separator}{themes}): {}", self.headline())?;
        match stderr.trim() {
            "" => Ok(()),
            stderr => write!(f, "\nits stderr has:\n{stderr}"),
        }
    }
}
