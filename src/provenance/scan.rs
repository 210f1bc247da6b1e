//! Hashes the pinned files as they are now, and writes the lock from the result.

use std::path::{Path, PathBuf};

use chrono::{SecondsFormat, Utc};

use super::description::PinnedFiles;
use super::error::ProvenanceError;
use super::hash::{labelled, sha256_file, sha256_tree, with_slashes};
use super::lockfile;
use super::lockfile::{LockSection, LockedArtifact, Lockfile, Submodule, VERSION};
use super::project::Provenance;
use crate::Deadline;
use crate::support::files;

impl Provenance {
    /// Records what is there now, and returns whether the lock had to change.
    ///
    /// `cached` has the digests of all fixtures that live in the cache, by `<folder>/<file>`. Any
    /// entry in it for a committed fixture is ignored, and the file is hashed instead.
    pub(crate) fn lock(
        &self,
        cached: &LockSection,
        deadline: &Deadline,
    ) -> Result<bool, ProvenanceError> {
        if self.node_modules.is_none() && self.description.needs_packages() {
            return Err(ProvenanceError::NoPackages);
        }
        let path = self.lock_path();
        let old = match Lockfile::read(&path) {
            Ok(old) => old,
            Err(ProvenanceError::Damaged(_)) if !Lockfile::looks_like_a_lock(&path) => {
                return Err(ProvenanceError::NotALock(path));
            }
            // Locking again is the way to repair a damaged lock, for example after a merge
            // conflict.
            Err(ProvenanceError::NoLock(_) | ProvenanceError::Damaged(_)) => Lockfile::default(),
            Err(error) => return Err(error),
        };
        let (mut new, absent) = self.scan(deadline)?;
        if !absent.is_empty() {
            let places = Vec::from_iter(absent.iter().map(|place| place.display().to_string()));
            return Err(ProvenanceError::NothingThere(places.join(", ")));
        }
        if let Some(fixtures) = &mut new.fixtures {
            fixtures.extend(
                cached.clone().into_iter().filter(|(key, _)| self.committed_fixture(key).is_none()),
            );
        }
        // Clones of one commit may differ in URL and refs, which is no reason to rewrite the lock.
        for (name, submodule) in new.submodules.iter_mut().flatten() {
            let locked = old.submodules.as_ref().and_then(|locked| locked.get(name));
            let is_same = |locked: &&Submodule| {
                locked.commit == submodule.commit && submodule.has_url_of(locked)
            };
            *submodule = Submodule {
                is_declared: false,
                ..locked.filter(is_same).unwrap_or(submodule).clone()
            };
        }
        new.generated_at.clone_from(&old.generated_at);
        let changed = new != old;
        if changed {
            new.generated_at = Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true);
            files::write_json(&path, &new)?;
        }
        Ok(changed)
    }

    /// Returns the lock that the current files would give, and the described paths that have no
    /// files.
    pub(super) fn scan(
        &self,
        deadline: &Deadline,
    ) -> Result<(Lockfile, Vec<PathBuf>), ProvenanceError> {
        let described = &self.description;
        let mut scan = Scan { project: self, deadline, absent: Vec::new() };
        let mut packages: Option<LockSection<_>> = None;
        for path in described.packages.iter().chain(&described.screen_packages) {
            packages.get_or_insert_default().extend(lockfile::read_packages(&self.resolve(path))?);
        }
        let lock = Lockfile {
            version: VERSION,
            module: described.module.clone(),
            submodules: described.submodules.as_ref().map(|s| scan.submodules(s)).transpose()?,
            artifacts: described.artifacts.as_ref().map(|a| scan.artifacts(a)).transpose()?,
            grammars: described.grammars.as_ref().map(|files| scan.tree(files)).transpose()?,
            themes: described.themes.as_ref().map(|files| scan.tree(files)).transpose()?,
            packages,
            samples: described.samples.as_ref().map(|files| scan.tree(files)).transpose()?,
            fixtures: described.fixtures.as_ref().map(|f| scan.fixtures(f)).transpose()?,
            ..Lockfile::default()
        };
        let files = Some(scan.other_files(&lock)?).filter(|files| !files.is_empty());
        Ok((Lockfile { files, ..lock }, scan.absent))
    }
}

struct Scan<'a> {
    project: &'a Provenance,
    deadline: &'a Deadline,
    absent: Vec<PathBuf>,
}

impl Scan<'_> {
    /// Hashes the notices file, and the project's own grammars and themes that are not in `lock`
    /// yet.
    fn other_files(&mut self, lock: &Lockfile) -> Result<LockSection, ProvenanceError> {
        let (project, described) = (self.project, &self.project.description);
        let sections = [(&described.grammars, &lock.grammars), (&described.themes, &lock.themes)];
        let is_locked = |path: &Path| {
            sections.iter().filter_map(|(files, section)| files.as_ref().zip(section.as_ref())).any(
                |(files, section)| {
                    let inside = path.strip_prefix(project.resolve(&files.folder));
                    inside.is_ok_and(|inside| section.contains_key(&with_slashes(inside)))
                },
            )
        };
        let mut others = LockSection::new();
        for path in project.input_files.iter().filter(|path| !is_locked(path)) {
            match path.exists() {
                true => others
                    .extend([(project.key_of(path), labelled(&sha256_file(path, self.deadline)?))]),
                false => self.absent.push(path.clone()),
            }
        }
        match described.notices.as_ref().map(|notices| project.resolve(&notices.file)) {
            Some(path) if path.exists() => others
                .extend([(project.key_of(&path), labelled(&sha256_file(&path, self.deadline)?))]),
            absent => self.absent.extend(absent),
        }
        Ok(others)
    }

    fn tree(&mut self, files: &PinnedFiles) -> Result<LockSection, ProvenanceError> {
        let (folder, glob) = (self.project.resolve(&files.folder), &files.glob);
        let mut tree = match folder.exists() {
            true => sha256_tree(&folder, glob, self.deadline)?,
            false => LockSection::new(),
        };
        if tree.is_empty() {
            self.absent.push(folder.join(glob));
        }
        tree.values_mut().for_each(|hash| *hash = labelled(hash));
        Ok(tree)
    }

    fn fixtures(&mut self, folders: &[PinnedFiles]) -> Result<LockSection, ProvenanceError> {
        let mut fixtures = LockSection::new();
        for files in folders {
            let folder = self.project.resolve(&files.folder);
            let name = folder.file_name().unwrap_or_default().display();
            let tree = self.tree(files)?.into_iter();
            fixtures.extend(tree.map(|(file, digest)| (format!("{name}/{file}"), digest)));
        }
        Ok(fixtures)
    }

    fn artifacts(
        &mut self,
        paths: &LockSection,
    ) -> Result<LockSection<LockedArtifact>, ProvenanceError> {
        let mut artifacts = LockSection::new();
        for (name, described) in paths {
            let (path, file) = (self.project.portable(described)?, self.project.resolve(described));
            if file.exists() {
                let sha256 = sha256_file(&file, self.deadline)?;
                artifacts.insert(name.clone(), LockedArtifact { path, sha256 });
            } else {
                self.absent.push(file);
            }
        }
        Ok(artifacts)
    }

    fn submodules(
        &mut self,
        folders: &LockSection,
    ) -> Result<LockSection<Submodule>, ProvenanceError> {
        let mut submodules = LockSection::new();
        for (name, folder) in folders {
            let folder = self.project.resolve(folder);
            match Submodule::read(&folder, self.deadline)? {
                Some(submodule) => drop(submodules.insert(name.clone(), submodule)),
                None => self.absent.push(folder),
            }
        }
        Ok(submodules)
    }
}
