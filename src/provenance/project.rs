//! [`Provenance`] resolves the paths in a description to real files and folders.

use std::path;
use std::path::{Component, Path, PathBuf};

use super::description::{Description, NPM};
use super::error::ProvenanceError;
use super::hash::with_slashes;
use super::lockfile::{LockSection, Lockfile};
use super::submodule::is_checked_out;
use crate::FileError;

#[derive(Debug, Clone)]
pub(crate) struct Provenance {
    pub(super) description: Description,
    base: PathBuf,
    /// This is `None` if the packages are not installed.
    pub(super) node_modules: Option<PathBuf>,
    /// The files of the project's own grammars and themes. They are pinned even if not described.
    pub(super) input_files: Vec<PathBuf>,
}

impl Provenance {
    /// Paths are relative to `base`. Without `node_modules`, those that start with `npm:` are
    /// unavailable.
    pub(crate) fn new(
        description: Description,
        base: &Path,
        node_modules: Option<&Path>,
    ) -> Result<Self, ProvenanceError> {
        let bad = |cause: &str| Err(ProvenanceError::BadDescription(cause.into()));
        let mut named = description.notices.iter().flat_map(|notices| &notices.submodules);
        if let Some(name) = named.find(|name| {
            !description.submodules.as_ref().is_some_and(|all| all.contains_key(*name))
        }) {
            return bad(&format!(
                "has notices for the submodule `{name}`, which is not in `submodules`"
            ));
        }
        if description.index.is_some() && description.grammars.is_none() {
            return bad("has an `index`, and no `grammars` to check it against");
        }
        let base = path::absolute(base.join(".")).map_err(FileError::on("find", base))?;
        Ok(Self {
            description,
            base,
            node_modules: node_modules.map(Into::into),
            input_files: Vec::new(),
        })
    }

    pub(crate) fn with_input_files(
        self,
        files: impl Iterator<Item = PathBuf>,
    ) -> Result<Self, FileError> {
        let absolute = |file: PathBuf| {
            path::absolute(&file).map(normalise).map_err(FileError::on("find", &file))
        };
        Ok(Self { input_files: files.map(absolute).collect::<Result<_, _>>()?, ..self })
    }

    /// Whether `path` is in a submodule that is not checked out, or in a package that is not
    /// installed. Such a file is covered by the locked commit or integrity hash instead.
    pub(super) fn is_unavailable(&self, path: &Path) -> bool {
        if self.node_modules.is_none() && path.starts_with(self.resolve(NPM)) {
            return true;
        }
        let mut submodules =
            self.description.submodules.iter().flatten().map(|(_, folder)| self.resolve(folder));
        submodules
            .any(|folder| path.starts_with(&folder) && !is_checked_out(&folder) && !path.exists())
    }

    pub(super) fn lock_folder(&self) -> PathBuf {
        self.lock_path().with_file_name("")
    }

    /// Returns the key for `path` in the lock's `files` section.
    pub(super) fn key_of(&self, path: &Path) -> String {
        with_slashes(&pathdiff::diff_paths(path, self.lock_folder()).unwrap_or(path.into()))
    }

    pub(super) fn file_of(&self, key: &str) -> PathBuf {
        normalise(self.lock_folder().join(key))
    }

    pub(crate) fn lock_path(&self) -> PathBuf {
        self.resolve(&self.description.lock)
    }

    /// The lock's digests by `<folder>/<file>`, or `None` if the description pins no fixtures.
    pub(crate) fn locked_fixtures(&self) -> Result<Option<LockSection>, ProvenanceError> {
        let read = |_| Ok(Lockfile::read(&self.lock_path())?.fixtures.unwrap_or_default());
        self.description.fixtures.as_ref().map(read).transpose()
    }

    /// Returns the path of the fixture `<folder>/<file>`, or `None` if it lives in the cache.
    pub(super) fn committed_fixture(&self, key: &str) -> Option<PathBuf> {
        let (name, file) = key.split_once('/')?;
        let folders = self.description.fixtures.iter().flatten();
        let mut folders = folders.map(|files| self.resolve(&files.folder));
        folders.find(|folder| folder.ends_with(name)).map(|folder| folder.join(file))
    }

    /// Returns an absolute path without `..`, so that `starts_with` works on it.
    pub(super) fn resolve(&self, path: &str) -> PathBuf {
        normalise(match (path.strip_prefix(NPM), &self.node_modules) {
            (Some(inside), Some(node_modules)) => node_modules.join(inside),
            (Some(inside), None) => self.base.join("(not installed)").join(inside),
            (None, _) => self.base.join(path),
        })
    }

    /// Returns the path to write in the lock, which must be the same on every machine.
    pub(super) fn portable(&self, path: &str) -> Result<String, ProvenanceError> {
        if let Some(inside) = path.strip_prefix(NPM) {
            return Ok(format!("node_modules/{inside}"));
        }
        match self.resolve(path).strip_prefix(self.lock_folder()) {
            Ok(inside) if Path::new(path).is_relative() => Ok(with_slashes(inside)),
            _ => Err(ProvenanceError::BadDescription(format!(
                "has the artifact {path}; give a relative path inside the lock's folder, or `npm:`"
            ))),
        }
    }
}

fn normalise(path: PathBuf) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::ParentDir => drop(path.pop()),
            part => path.push(part),
        }
        path
    })
}
