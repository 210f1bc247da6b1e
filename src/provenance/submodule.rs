//! Reads a [`Submodule`]'s commit and URL from git.

use std::path::Path;
use std::process::Command;

use super::error::ProvenanceError;
use super::hash::with_slashes;
use super::lockfile::Submodule;
use crate::{Deadline, process};

impl Submodule {
    /// Reads the commit that `folder` has checked out, or else the one that its superproject
    /// records. Returns `None` if there is neither.
    pub(super) fn read(
        folder: &Path,
        deadline: &Deadline,
    ) -> Result<Option<Self>, ProvenanceError> {
        let declared = declared_url(folder, deadline)?;
        let is_declared = declared.is_some();
        if !is_checked_out(folder) {
            let Some((parent, path)) = superproject(folder) else { return Ok(None) };
            let entry = git(parent, &["ls-files", "--stage", "--", &path], deadline)?.stdout;
            let commit = entry.strip_prefix("160000 ").and_then(|rest| rest.split(' ').next());
            let url = declared.unwrap_or_default();
            return Ok(commit.map(|commit| Self {
                url,
                commit: commit.into(),
                reference: String::new(),
                is_declared,
            }));
        }
        // Without `--git-dir`, git might answer for the enclosing repository.
        let own = |arguments: &[&str]| {
            git(folder, &[&["--git-dir", ".git"], arguments].concat(), deadline)
        };
        let head = own(&["rev-parse", "--verify", "HEAD"])?;
        if head.code != 0 {
            return Err(ProvenanceError::Git {
                folder: folder.into(),
                stderr: head.stderr.trim().into(),
            });
        }
        let origin =
            without_credentials(own(&["config", "--get", "remote.origin.url"])?.stdout.trim());
        Ok(Some(Self {
            url: declared.unwrap_or(origin),
            commit: head.stdout.trim().into(),
            reference: own(&["describe", "--all", "--always"])?.stdout.trim().into(),
            is_declared,
        }))
    }

    /// Whether the URL matches the locked one. A URL that is not from `.gitmodules` always matches.
    pub(super) fn has_url_of(&self, locked: &Self) -> bool {
        // For a relative URL, the lock may have the absolute form that git resolved it to.
        let relative = self.url.starts_with('.').then(|| self.url.trim_start_matches(['.', '/']));
        !self.is_declared
            || self.url == locked.url
            || relative.is_some_and(|end| locked.url.ends_with(end))
    }
}

pub(super) fn is_checked_out(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// The checkout that `folder` is in, and its path from there.
fn superproject(folder: &Path) -> Option<(&Path, String)> {
    let parent = folder.ancestors().skip(1).find(|parent| is_checked_out(parent))?;
    Some((parent, with_slashes(folder.strip_prefix(parent).ok()?)))
}

fn declared_url(folder: &Path, deadline: &Deadline) -> Result<Option<String>, ProvenanceError> {
    let Some((parent, path)) = superproject(folder) else { return Ok(None) };
    let listed =
        git(parent, &["config", "--null", "--file", ".gitmodules", "--list"], deadline)?.stdout;
    let settings = || listed.split('\0').filter_map(|setting| setting.split_once('\n'));
    let name = settings()
        .filter(|(_, value)| *value == path)
        .find_map(|(key, _)| key.strip_suffix(".path"));
    let url =
        name.and_then(|name| settings().find(|(key, _)| key.strip_suffix(".url") == Some(name)));
    Ok(url.map(|(_, url)| without_credentials(url)))
}

fn git(
    folder: &Path,
    arguments: &[&str],
    deadline: &Deadline,
) -> Result<process::Output, ProvenanceError> {
    let mut command = Command::new("git");
    command.current_dir(folder).args(arguments);
    Ok(process::run(command, "", deadline)?)
}

/// CI systems put their token in a clone's URL, and the lock gets committed.
fn without_credentials(url: &str) -> String {
    let stripped = url.split_once("://").filter(|(scheme, _)| scheme.starts_with("http")).and_then(
        |(scheme, rest)| {
            let at = rest.split('/').next()?.rfind('@')?;
            Some(format!("{scheme}://{}", &rest[at + 1..]))
        },
    );
    stripped.unwrap_or_else(|| url.into())
}
