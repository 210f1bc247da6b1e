//! [`FidelityError`]: why work could not go on. One request's failure is a [`NoAnswer`] instead.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::token::shortened;
use crate::process::ProcessError;
use crate::provenance::ProvenanceError;
use crate::{FileError, Stopped};

#[derive(Debug, thiserror::Error)]
pub(crate) enum FidelityError {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Provenance(#[from] ProvenanceError),

    #[error(
        "`{program}` is not on the PATH, and is needed to {purpose}; install Node.js 20 or later, \
         which includes npm"
    )]
    NoNode { program: &'static str, purpose: String },
    #[error("{}: {cause}", manifest.display())]
    BadPins { manifest: PathBuf, cause: String },
    #[error("cannot install the pinned npm packages in {}: {cause}", folder.display())]
    Install { folder: PathBuf, cause: String },
    #[error("cannot start the {side} `{adapter}`: {cause}")]
    CannotStart { side: Side, adapter: String, cause: String },

    #[error("cannot follow the rules of the pinned vscode-textmate; version 9 is needed: {0}")]
    BadTrace(serde_json::Error),
    #[error("{}: {cause}", path.display())]
    BadProjectFile { path: PathBuf, cause: String },
    /// The project file, or a grammar or theme that it names.
    #[error(transparent)]
    BadProjectInput(FileError),

    #[error("there is no {what} `{name}` in {place}{hint}")]
    Unknown { what: &'static str, name: String, place: &'static str, hint: String },
    #[error("at least one {0} is needed")]
    NothingNamed(&'static str),
    #[error("`{0}` cannot name a fixture folder; use letters, digits, `-`, `_` and `.`")]
    BadFolderName(String),
    #[error(
        "there is no sample for `{grammar}`: {} has no {grammar}.sample, no {grammar}.txt and no \
         files in {grammar}/", folder.display()
    )]
    MissingSample { grammar: String, folder: PathBuf },
    #[error("{} has no usable file for any of these grammars{unusable}", folder.display())]
    NoSamples { folder: PathBuf, unusable: String },
    #[error(
        "the fixture of {sample} would be over the limit of 64 MiB for a file; split the sample, \
         or use fewer themes"
    )]
    FixtureTooLarge { sample: String },
    #[error("{} holds no fixtures", .0.display())]
    NoFixtures(PathBuf),
    #[error("cannot compare the folder {} with the file {}", folder.display(), file.display())]
    FolderAndFile { folder: PathBuf, file: PathBuf },

    #[error("the fixture {} {cause}; run `rhaiform generate`", path.display())]
    StaleFixture { path: PathBuf, cause: String },
    #[error("{0}; run `rhaiform generate`")]
    DamagedFixture(FileError),
    #[error("the fixture {name} {cause}; if that is intended, run `rhaiform lock`")]
    NotAsLocked { name: String, cause: String },
    #[error("{first}{}", if *others > 0 { format!("\n{others} more failed") } else { String::new() })]
    OracleFailed { first: Box<NoAnswer>, others: usize },
    #[error("{0}")]
    SubjectFailed(Box<NoAnswer>),
}

impl FidelityError {
    /// Whether this is a verdict on what was checked (exit code 1), and not a failure to check it.
    pub(crate) fn is_verdict(&self) -> bool {
        matches!(
            self,
            Self::StaleFixture { .. } | Self::NotAsLocked { .. } | Self::SubjectFailed(_)
        )
    }

    /// Whether something other than the project or its subject failed, so that nothing was checked.
    pub(crate) fn prevents_checking(&self) -> bool {
        matches!(
            self,
            Self::OracleFailed { .. }
                | Self::CannotStart { side: Side::Oracle, .. }
                | Self::BadTrace(_)
                | Self::BadProjectFile { .. }
                | Self::BadProjectInput(_)
                | Self::NoNode { .. }
                | Self::Install { .. }
                | Self::NoSamples { .. }
        )
    }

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
