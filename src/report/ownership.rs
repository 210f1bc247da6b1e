//! Which files a run may replace: an empty one, or an earlier output of the same [`OutputKind`].

use std::io::Read;
use std::path::{Path, PathBuf};

use miette::Diagnostic;

use crate::FileError;
use crate::support::blame::{Blame, Blamed};
use crate::support::{files, output};

/// Each kind of output can be recognised from this many bytes at its start.
const HEAD_BYTES: u64 = 64 * 1024;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("refusing to write {}: {cause}", path.display())]
#[diagnostic(
    code(rhaiform::output::refused),
    help("nothing was changed; name another file, or remove that one yourself")
)]
pub(crate) struct RefusedOutput {
    pub(super) path: PathBuf,
    pub(super) cause: String,
}

impl Blamed for RefusedOutput {
    fn blame(&self) -> Blame {
        Blame::Setup
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum OutputKind {
    Report,
    JUnit,
    Page,
    Trace,
}

impl OutputKind {
    /// Fails if writing this kind of output to `path` would lose something.
    pub(super) fn check(self, path: &Path) -> Result<(), RefusedOutput> {
        let cause = match path {
            _ if output::is_stream(path) => return Ok(()),
            _ if path.is_dir() => "it is a folder".into(),
            _ if files::has_extension(path, "rhai") => "that is the name of a script".into(),
            _ if !path.exists() || self.is_in(path) => return Ok(()),
            _ => format!("it is not {} that rhaiform wrote", self.noun()),
        };
        Err(RefusedOutput { path: path.into(), cause })
    }

    /// Checks once more, since a script may have made the file while the run went on.
    pub(super) fn write(self, path: &Path, text: &str) -> Result<(), FileError> {
        let refusal = self.check(path).map_err(|refused| std::io::Error::other(refused.cause));
        refusal.map_err(FileError::on("write", path))?;
        output::write(path, text)
    }

    fn is_in(self, path: &Path) -> bool {
        let mut head = Vec::new();
        let read = files::open(path)
            .map(|file| files::decoder(file).take(HEAD_BYTES).read_to_end(&mut head));
        let text = String::from_utf8_lossy(&head).replace(' ', "");
        let (start, mark) = match self {
            Self::Report => ("{", r#""engine":"rhaiform"#),
            Self::JUnit => ("<?xml", r#"<testsuitesname="rhaiform""#),
            Self::Page => ("<!doctypehtml>", "·rhaiform</title>"),
            Self::Trace => (r#"{"ms":"#, r#""event":"suite_started""#),
        };
        let is_ours = head.is_empty() || (text.starts_with(start) && text.contains(mark));
        // Another run in the same project may have just removed its own output.
        read.map_or_else(|error| error.is_not_found(), |read| read.is_ok() && is_ours)
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Report => "a report",
            Self::JUnit => "a JUnit file",
            Self::Page => "a page",
            Self::Trace => "a trace",
        }
    }
}
