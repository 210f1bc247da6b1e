//! A [`Lockfile`]: Nuri's version 1, with `packages`, `samples`, `fixtures` and `files` added.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::ProvenanceError;
use crate::FileError;
use crate::support::files;

pub(super) const VERSION: u64 = 1;

/// A section's entries, by name.
pub(super) type LockSection<T = String> = BTreeMap<String, T>;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Lockfile {
    pub(super) version: u64,
    pub(super) generated_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) module: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) submodules: Option<LockSection<Submodule>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) artifacts: Option<LockSection<LockedArtifact>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) grammars: Option<LockSection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) themes: Option<LockSection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) packages: Option<LockSection<Package>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) samples: Option<LockSection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fixtures: Option<LockSection>,
    /// The notices file, and the project's own grammars and themes that are in no other section.
    /// The keys are paths relative to the lock's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) files: Option<LockSection>,
    #[serde(flatten)]
    pub(super) unknown: LockSection<Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Submodule {
    #[serde(default)]
    pub(super) url: String,
    pub(super) commit: String,
    #[serde(default, rename = "ref")]
    pub(super) reference: String,
    /// Whether `url` is from `.gitmodules`. A clone's own URL differs from machine to machine.
    #[serde(skip)]
    pub(super) is_declared: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LockedArtifact {
    pub(super) path: String,
    /// Unlike the hashes in other sections, this has no `sha256:` prefix.
    pub(super) sha256: String,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Package {
    pub(super) version: String,
    pub(super) integrity: String,
}

impl Lockfile {
    pub(super) fn read(path: &Path) -> Result<Self, ProvenanceError> {
        let text = files::read_text(path).map_err(|error| match error.is_not_found() {
            true => ProvenanceError::NoLock(path.into()),
            false => ProvenanceError::Damaged(error),
        })?;
        // Check the version first, because another version may have a different layout.
        let damaged = |cause| ProvenanceError::Damaged(FileError::on("parse", path)(cause));
        let json: Value = serde_json::from_str(&text).map_err(damaged)?;
        if json["version"] != VERSION {
            let found = json.get("version").map_or("none".into(), Value::to_string);
            return Err(ProvenanceError::UnknownVersion { path: path.into(), found });
        }
        serde_json::from_str(&text).map_err(damaged)
    }

    /// Guesses from its name or contents whether a file that does not parse is a damaged lock.
    pub(super) fn looks_like_a_lock(path: &Path) -> bool {
        let has_lock_text =
            |text: String| text.trim().is_empty() || text.contains("\"generatedAt\"");
        path.to_string_lossy().ends_with(".lock.json")
            || files::read_text(path).is_ok_and(has_lock_text)
    }
}

/// The packages of a `package-lock.json`, by their path from `node_modules`.
pub(super) fn read_packages(path: &Path) -> Result<LockSection<Package>, FileError> {
    #[derive(Deserialize)]
    struct NpmLock {
        packages: LockSection<Package>,
    }
    let packages = files::read_json::<NpmLock>(path)?.packages.into_iter();
    let named =
        |(key, package): (String, _)| Some((key.strip_prefix("node_modules/")?.into(), package));
    Ok(packages.filter_map(named).collect())
}
