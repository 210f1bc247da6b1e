//! A [`Verification`] of a project's files against its lock.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::description::PinnedFiles;
use super::discrepancy::Discrepancy;
use super::error::ProvenanceError;
use super::foreign_lock::{DESCRIBABLE, how_to_describe};
use super::hash::sha256;
use super::lockfile::{LockSection, Lockfile, Package};
use super::project::Provenance;
use crate::Deadline;
use crate::support::files;

#[derive(Debug, Default)]
pub(crate) struct Verification {
    /// How many of the lock's entries were checked.
    pub(crate) checked: usize,
    /// How many are cached fixtures, which their matrices check instead.
    pub(crate) cached: usize,
    /// How many are in submodules that are not checked out, or packages that are not installed.
    pub(crate) unavailable: usize,
    /// These are in the lock's order.
    pub(crate) discrepancies: Vec<Discrepancy>,
    /// What to write in the script, if the lock has sections that it does not describe.
    pub(crate) advice: Option<String>,
}

impl Provenance {
    pub(crate) fn verify(&self, deadline: &Deadline) -> Result<Verification, ProvenanceError> {
        let mut locked = Lockfile::read(&self.lock_path())?;
        let lacks_packages = locked.packages.is_none() && self.description.packages.is_some();
        let (mut found, mut absent) = self.scan(deadline)?;
        let described = &self.description;
        let mut result = Verification {
            unavailable: self.remove_unavailable(&mut locked),
            ..Verification::default()
        };
        absent.retain(|place| !self.is_unavailable(place));
        let notices = self.check_notices(&found.submodules.clone().unwrap_or_default())?;
        // Nuri's lock has no hash of the notices file, so the file is compared only if it is
        // locked.
        if let Some(key) =
            described.notices.as_ref().map(|notices| self.key_of(&self.resolve(&notices.file)))
        {
            let is_locked = locked.files.as_ref().is_some_and(|files| files.contains_key(&key));
            found
                .files
                .iter_mut()
                .for_each(|files| files.retain(|name, _| is_locked || *name != key));
        }

        // The module name pins no content, so a description may leave it out.
        if let Some(found) = found.module.filter(|found| Some(found) != locked.module.as_ref()) {
            let locked = locked.module.unwrap_or_default();
            result.discrepancies.push(Discrepancy::Module { locked, found });
        }
        result.section("submodules", locked.submodules, found.submodules, |name, locked, found| {
            if !found.has_url_of(locked) {
                let (locked, found) = (locked.url.clone(), found.url.clone());
                return Some(Discrepancy::SubmoduleUrl { name, locked, found });
            }
            let (locked, found) = (locked.commit.clone(), found.commit.clone());
            (locked != found).then_some(Discrepancy::MovedSubmodule { name, locked, found })
        });
        result.section("artifacts", locked.artifacts, found.artifacts, |name, locked, found| {
            if locked.sha256 == found.sha256 {
                let (locked, found) = (locked.path.clone(), found.path.clone());
                return Some(Discrepancy::MovedArtifact { name, locked, found });
            }
            let path = described.artifacts.as_ref().map(|paths| self.resolve(&paths[&name]));
            Some(changed("artifacts", name, path.unwrap_or_default(), &locked.sha256))
        });
        for (section, files, locked, found) in [
            ("grammars", &described.grammars, locked.grammars, found.grammars.clone()),
            ("themes", &described.themes, locked.themes, found.themes),
            ("samples", &described.samples, locked.samples, found.samples),
        ] {
            result.section(section, locked, found, |name, locked, _| {
                let path = files.as_ref().map(|files| self.resolve(&files.folder).join(&name));
                Some(changed(section, name, path.unwrap_or_default(), locked))
            });
        }
        result.section("packages", locked.packages, found.packages, |name, locked, found| {
            let show = |package: &Package| match locked.version == found.version {
                true => format!("{} with integrity {}", package.version, package.integrity),
                false => package.version.clone(),
            };
            Some(Discrepancy::Package { name, locked: show(locked), found: show(found) })
        });
        if let (Some(fixtures), Some(_)) = (&mut locked.fixtures, &described.fixtures) {
            result.cached =
                fixtures.extract_if(.., |key, _| self.committed_fixture(key).is_none()).count();
        }
        result.section("fixtures", locked.fixtures, found.fixtures, |name, locked, _| {
            let path = self.committed_fixture(&name);
            Some(changed("fixtures", name, path.unwrap_or_default(), locked))
        });

        result.section(
            "files",
            locked.files,
            found.files.or(Some(LockSection::new())),
            |name, locked, _| Some(changed("files", name.clone(), self.file_of(&name), locked)),
        );

        let discrepancies = &mut result.discrepancies;
        discrepancies
            .extend(locked.unknown.into_keys().map(|section| Discrepancy::Uncovered { section }));
        discrepancies.extend(self.check_bundles(deadline)?);
        discrepancies.extend(self.check_indexes(&found.grammars.unwrap_or_default())?);
        discrepancies.extend(notices);
        // A missing path is usually reported above through its lock entries, so avoid repeating it.
        if discrepancies.is_empty() {
            discrepancies.extend(
                absent
                    .into_iter()
                    .map(|place| Discrepancy::NothingThere { place: place.display().to_string() }),
            );
        }
        let is_undescribed = |it: &Discrepancy| match it {
            Discrepancy::Uncovered { section } => DESCRIBABLE.contains(&section.as_str()),
            // Only rhaiform locks packages, so this lock is another tool's.
            Discrepancy::Missing { .. } => lacks_packages,
            _ => false,
        };
        if result.discrepancies.iter().any(is_undescribed) {
            result.advice = how_to_describe(&self.lock_path());
        }
        if result.checked + result.cached == 0 && result.discrepancies.is_empty() {
            return Err(ProvenanceError::BadDescription("leaves nothing to verify".into()));
        }
        Ok(result)
    }

    /// Removes the unavailable entries from `locked`, and returns how many there were.
    fn remove_unavailable(&self, locked: &mut Lockfile) -> usize {
        let described = &self.description;
        let folder_of =
            |files: &Option<PinnedFiles>| files.as_ref().map(|files| self.resolve(&files.folder));
        let mut dropped = 0;
        for (folder, section) in [
            (folder_of(&described.grammars), &mut locked.grammars),
            (folder_of(&described.themes), &mut locked.themes),
            (folder_of(&described.samples), &mut locked.samples),
            (Some(self.lock_folder()), &mut locked.files),
        ] {
            if let Some((folder, section)) = folder.zip(section.as_mut()) {
                dropped += section
                    .extract_if(.., |name, _| self.is_unavailable(&folder.join(name)))
                    .count();
            }
        }
        let is_unavailable = |name: &String| {
            let path = described.artifacts.as_ref().and_then(|paths| paths.get(name));
            path.is_some_and(|path| self.is_unavailable(&self.resolve(path)))
        };
        let artifacts = locked.artifacts.iter_mut();
        let unavailable =
            artifacts.flat_map(|all| all.extract_if(.., |name, _| is_unavailable(name)));
        dropped + unavailable.count()
    }
}

impl Verification {
    /// Compares one section. `found` is `None` if the description does not cover it. `explain` is
    /// called for each entry that is on both sides but differs.
    fn section<T: PartialEq>(
        &mut self,
        section: &'static str,
        locked: Option<LockSection<T>>,
        found: Option<LockSection<T>>,
        explain: impl Fn(String, &T, &T) -> Option<Discrepancy>,
    ) {
        let locked = locked.unwrap_or_default();
        let Some(found) = found else {
            let uncovered = Discrepancy::Uncovered { section: section.into() };
            return self.discrepancies.extend((!locked.is_empty()).then_some(uncovered));
        };
        self.checked += locked.len();
        for key in BTreeSet::from_iter(locked.keys().chain(found.keys())) {
            let name = key.clone();
            self.discrepancies.extend(match (locked.get(key), found.get(key)) {
                (Some(locked), Some(found)) if locked == found => None,
                (Some(locked), Some(found)) => explain(name, locked, found),
                (Some(_), None) => Some(Discrepancy::Missing { section, name }),
                (None, _) => Some(Discrepancy::Unexpected { section, name }),
            });
        }
    }
}

/// Distinguishes a real change from git's conversion of line ends, in either direction.
fn changed(section: &'static str, name: String, path: PathBuf, locked: &str) -> Discrepancy {
    let text = files::read_bytes(&path).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    let only_line_ends = text.is_some_and(|text| {
        let with_lf = text.replace("\r\n", "\n");
        let hashes = [sha256(with_lf.replace('\n', "\r\n")), sha256(with_lf)];
        hashes.iter().any(|hash| hash == locked.trim_start_matches("sha256:"))
    });
    match only_line_ends {
        true => Discrepancy::LineEnds { section, name, path },
        false => Discrepancy::Changed { section, name, path },
    }
}
