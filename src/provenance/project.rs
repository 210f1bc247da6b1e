//! [`Provenance`]: a description tied to real folders, and the writing of its lock.

use std::path::{self, Component, Path, PathBuf};

use chrono::{SecondsFormat, Utc};

use super::description::Description;
use super::description::{NPM, PinnedFiles};
use super::error::ProvenanceError;
use super::hash::{labelled, sha256_file, sha256_tree, with_slashes};
use super::lockfile::{self, LockedArtifact, Lockfile, Section, Submodule, VERSION};
use crate::support::files;
use crate::{Deadline, FileError};

#[derive(Debug, Clone)]
pub(crate) struct Provenance {
    pub(super) description: Description,
    base: PathBuf,
    node_modules: PathBuf,
}

impl Provenance {
    /// Paths start from `base`. `node_modules` is needed if [`Description::needs_packages`].
    pub(crate) fn new(
        description: Description,
        base: &Path,
        node_modules: Option<&Path>,
    ) -> Result<Self, ProvenanceError> {
        let bad = |cause: &str| Err(ProvenanceError::BadDescription(cause.into()));
        if description.needs_packages() && node_modules.is_none() {
            return bad("has an `npm:` path, and no packages are installed");
        }
        if description.index.is_some() && description.grammars.is_none() {
            return bad("has an `index`, and no `grammars` to check it against");
        }
        let base = path::absolute(base.join(".")).map_err(FileError::on("find", base))?;
        Ok(Self {
            description,
            base,
            node_modules: node_modules.map(Into::into).unwrap_or_default(),
        })
    }

    pub(crate) fn lock_path(&self) -> PathBuf {
        self.resolve(&self.description.lock)
    }

    /// The lock's digests by `<folder>/<file>`, or `None` if the description pins no fixtures.
    pub(crate) fn locked_fixtures(&self) -> Result<Option<Section>, ProvenanceError> {
        let read = |_| Ok(Lockfile::read(&self.lock_path())?.fixtures.unwrap_or_default());
        self.description.fixtures.as_ref().map(read).transpose()
    }

    /// Records what is there now, and returns whether the lock had to change.
    ///
    /// `cached` has the digests of all fixtures that live in the cache, by `<folder>/<file>`.
    /// Those of committed fixtures may be among them, and give way to the files.
    pub(crate) fn lock(
        &self,
        cached: &Section,
        deadline: &Deadline,
    ) -> Result<bool, ProvenanceError> {
        let path = self.lock_path();
        let old = match Lockfile::read(&path) {
            Ok(old) => old,
            // Locking again is how a damaged lock is mended, as after a merge conflict.
            Err(ProvenanceError::NoLock(_) | ProvenanceError::File(_)) => Lockfile::default(),
            Err(error) => return Err(error),
        };
        let (mut new, absent) = self.survey(deadline)?;
        if !absent.is_empty() {
            return Err(ProvenanceError::NothingThere(absent.join(", ")));
        }
        if let Some(fixtures) = &mut new.fixtures {
            fixtures.extend(
                cached.clone().into_iter().filter(|(key, _)| self.committed(key).is_none()),
            );
        }
        // Clones of one commit differ in their URL and refs, which is no reason to rewrite the lock.
        for (name, submodule) in new.submodules.iter_mut().flatten() {
            let locked = old.submodules.as_ref().and_then(|locked| locked.get(name));
            if let Some(locked) = locked.filter(|locked| locked.commit == submodule.commit) {
                submodule.clone_from(locked);
            }
        }
        new.generated_at.clone_from(&old.generated_at);
        let changed = new != old;
        if changed {
            new.generated_at = Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true);
            files::write_json(&path, &new)?;
        }
        Ok(changed)
    }

    /// The lock that today's files would give, and the described places that hold nothing.
    pub(super) fn survey(
        &self,
        deadline: &Deadline,
    ) -> Result<(Lockfile, Vec<String>), ProvenanceError> {
        let described = &self.description;
        let mut survey = Survey { project: self, deadline, absent: Vec::new() };
        let packages = described.packages.as_ref().map(|path| self.resolve(path));
        let lock = Lockfile {
            version: VERSION,
            module: described.module.clone(),
            submodules: described.submodules.as_ref().map(|s| survey.submodules(s)).transpose()?,
            artifacts: described.artifacts.as_ref().map(|a| survey.artifacts(a)).transpose()?,
            grammars: described.grammars.as_ref().map(|files| survey.tree(files)).transpose()?,
            themes: described.themes.as_ref().map(|files| survey.tree(files)).transpose()?,
            packages: packages.as_deref().map(lockfile::read_packages).transpose()?,
            samples: described.samples.as_ref().map(|files| survey.tree(files)).transpose()?,
            fixtures: described.fixtures.as_ref().map(|f| survey.fixtures(f)).transpose()?,
            ..Lockfile::default()
        };
        Ok((lock, survey.absent))
    }

    /// The file of the fixture `<folder>/<file>`, unless it is a cached one.
    pub(super) fn committed(&self, key: &str) -> Option<PathBuf> {
        let (name, file) = key.split_once('/')?;
        let folders = self.description.fixtures.iter().flatten();
        let mut folders = folders.map(|files| self.resolve(&files.folder));
        folders.find(|folder| folder.ends_with(name)).map(|folder| folder.join(file))
    }

    /// An absolute path without `..`, so that one can be told to lie under another.
    pub(super) fn resolve(&self, path: &str) -> PathBuf {
        let joined = match path.strip_prefix(NPM) {
            Some(inside) => self.node_modules.join(inside),
            None => self.base.join(path),
        };
        joined.components().fold(PathBuf::new(), |mut path, part| {
            match part {
                Component::ParentDir => drop(path.pop()),
                part => path.push(part),
            }
            path
        })
    }

    /// How the lock names a file, which must be the same on every machine.
    fn portable(&self, path: &str) -> Result<String, ProvenanceError> {
        if let Some(inside) = path.strip_prefix(NPM) {
            return Ok(format!("node_modules/{inside}"));
        }
        match self.resolve(path).strip_prefix(self.lock_path().with_file_name("")) {
            Ok(inside) if Path::new(path).is_relative() => Ok(with_slashes(inside)),
            _ => Err(ProvenanceError::BadDescription(format!(
                "has the artifact {path}; give a relative path inside the lock's folder, or `npm:`"
            ))),
        }
    }
}

struct Survey<'a> {
    project: &'a Provenance,
    deadline: &'a Deadline,
    absent: Vec<String>,
}

impl Survey<'_> {
    fn tree(&mut self, files: &PinnedFiles) -> Result<Section, ProvenanceError> {
        let folder = self.project.resolve(&files.folder);
        let mut tree = match folder.exists() {
            true => sha256_tree(&folder, &files.glob, self.deadline)?,
            false => Section::new(),
        };
        if tree.is_empty() {
            self.absent.push(folder.join(&files.glob).display().to_string());
        }
        tree.values_mut().for_each(|hash| *hash = labelled(hash));
        Ok(tree)
    }

    fn fixtures(&mut self, folders: &[PinnedFiles]) -> Result<Section, ProvenanceError> {
        let mut fixtures = Section::new();
        for files in folders {
            let folder = self.project.resolve(&files.folder);
            let name = folder.file_name().unwrap_or_default().display();
            let tree = self.tree(files)?.into_iter();
            fixtures.extend(tree.map(|(file, digest)| (format!("{name}/{file}"), digest)));
        }
        Ok(fixtures)
    }

    fn artifacts(&mut self, paths: &Section) -> Result<Section<LockedArtifact>, ProvenanceError> {
        let mut artifacts = Section::new();
        for (name, described) in paths {
            let (path, file) = (self.project.portable(described)?, self.project.resolve(described));
            if file.exists() {
                let sha256 = sha256_file(&file, self.deadline)?;
                artifacts.insert(name.clone(), LockedArtifact { path, sha256 });
            } else {
                self.absent.push(file.display().to_string());
            }
        }
        Ok(artifacts)
    }

    fn submodules(&mut self, folders: &Section) -> Result<Section<Submodule>, ProvenanceError> {
        let mut submodules = Section::new();
        for (name, folder) in folders {
            let folder = self.project.resolve(folder);
            match Submodule::read(&folder, self.deadline)? {
                Some(submodule) => drop(submodules.insert(name.clone(), submodule)),
                None => self.absent.push(format!("{} (not checked out)", folder.display())),
            }
        }
        Ok(submodules)
    }
}
