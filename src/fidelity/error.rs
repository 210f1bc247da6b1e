//! [`FidelityError`]: why work could not go on. One request's failure is a [`NoAnswer`] instead.

use std::fmt;
use std::path::PathBuf;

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
    #[error("cannot start the adapter `{adapter}`: {cause}")]
    CannotStart { adapter: String, cause: String },

    #[error("there is no {what} `{name}` in the pinned packages{hint}")]
    Unknown { what: &'static str, name: String, hint: String },
    #[error("at least one {0} is needed")]
    NothingNamed(&'static str),
    #[error("`{0}` cannot name a fixture folder; use letters, digits, `-`, `_` and `.`")]
    BadFolderName(String),
    #[error(
        "there is no sample for `{grammar}`: {} has no {grammar}.sample, no {grammar}.txt and no \
         files in {grammar}/", folder.display()
    )]
    MissingSample { grammar: String, folder: PathBuf },
    #[error("{} and {} would share a fixture; rename one", .0.display(), .1.display())]
    SampleClash(PathBuf, PathBuf),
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
    Failed { first: Box<NoAnswer>, others: usize },
}

impl FidelityError {
    /// Whether this is a verdict on what was checked (exit code 1), and not a failure to check it.
    pub(crate) fn is_verdict(&self) -> bool {
        matches!(self, Self::StaleFixture { .. } | Self::NotAsLocked { .. } | Self::Failed { .. })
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
    fn from(failure: NoAnswer) -> Self {
        Self::Failed { first: Box::new(failure), others: 0 }
    }
}

/// An adapter gave no usable answer for one sample.
#[derive(Debug, Clone)]
pub(crate) struct NoAnswer {
    /// Such as "the subject `shiki`".
    pub(super) who: String,
    pub(super) sample: String,
    pub(super) grammar: String,
    pub(super) themes: Vec<String>,
    /// What the adapter did, as in "ended with exit code 3".
    pub(super) cause: String,
    pub(super) stderr: String,
}

impl NoAnswer {
    /// The message for one of the request's triples.
    pub(super) fn for_theme(&self, theme: &str) -> String {
        Self { themes: vec![theme.into()], ..self.clone() }.to_string()
    }
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { who, sample, grammar, themes, cause, stderr } = self;
        let themes = shortened(&themes.join(", ")).into_owned();
        write!(f, "{sample} ({grammar}, {themes}): {who} {cause}")?;
        match stderr.trim() {
            "" => Ok(()),
            stderr => write!(f, "\nits stderr:\n{stderr}"),
        }
    }
}
