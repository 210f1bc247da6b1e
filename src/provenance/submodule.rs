//! Asks git where a [`Submodule`] stands.

use std::path::Path;
use std::process::Command;

use super::error::ProvenanceError;
use super::lockfile::Submodule;
use crate::{Deadline, process};

impl Submodule {
    /// Gives `None` if nothing is checked out in `folder`.
    pub(super) fn read(
        folder: &Path,
        deadline: &Deadline,
    ) -> Result<Option<Self>, ProvenanceError> {
        // Named outright, or git would answer for the repository around an empty folder.
        let git_dir = folder.join(".git");
        if !git_dir.exists() {
            return Ok(None);
        }
        let git = |arguments: &[&str]| {
            let mut command = Command::new("git");
            command.arg("--git-dir").arg(&git_dir).args(arguments);
            process::run(command, "", deadline)
        };
        let head = git(&["rev-parse", "--verify", "HEAD"])?;
        if head.code != 0 {
            return Err(ProvenanceError::Git {
                folder: folder.into(),
                stderr: head.stderr.trim().into(),
            });
        }
        Ok(Some(Self {
            url: without_login(git(&["config", "--get", "remote.origin.url"])?.stdout.trim()),
            commit: head.stdout.trim().into(),
            reference: git(&["describe", "--all", "--always"])?.stdout.trim().into(),
        }))
    }
}

/// CI systems put their token in a clone's URL, and the lock gets committed.
fn without_login(url: &str) -> String {
    let stripped = url.split_once("://").filter(|(scheme, _)| scheme.starts_with("http")).and_then(
        |(scheme, rest)| {
            let at = rest.split('/').next()?.rfind('@')?;
            Some(format!("{scheme}://{}", &rest[at + 1..]))
        },
    );
    stripped.unwrap_or_else(|| url.into())
}
