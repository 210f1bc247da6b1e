//! The checks that need no lock: a core bundle against the full one, and an index against files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex::Regex;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::discrepancy::Discrepancy;
use super::error::ProvenanceError;
use super::hash::{sha256_file, sha256_tree};
use super::lockfile::LockSection;
use super::project::Provenance;
use crate::support::files;
use crate::{Deadline, FileError};

impl Provenance {
    pub(super) fn check_bundles(
        &self,
        deadline: &Deadline,
    ) -> Result<Vec<Discrepancy>, ProvenanceError> {
        let mut discrepancies = Vec::new();
        for bundles in &self.description.bundles {
            let (core, full) = (self.resolve(&bundles.core), self.resolve(&bundles.full));
            if self.is_unavailable(&core) || self.is_unavailable(&full) {
                continue;
            }
            let mut tree = sha256_tree(&core, &bundles.glob, deadline)?;
            // Each bundle has an index of its own.
            tree.retain(|name, _| !self.is_index(name));
            if tree.is_empty() {
                let place = core.join(&bundles.glob).display().to_string();
                discrepancies.push(Discrepancy::NothingThere { place });
            }
            for (name, hash) in tree {
                let (core, full) = (core.join(&name), full.join(&name));
                if !full.exists() {
                    discrepancies.push(Discrepancy::BundleLacks { core });
                } else if sha256_file(&full, deadline)? != hash {
                    discrepancies.push(Discrepancy::BundleDiffers { core, full });
                }
            }
        }
        Ok(discrepancies)
    }

    /// Checks that the index lists exactly `grammars`, and that the other bundle's index lists
    /// exactly the files in its own folder.
    pub(super) fn check_indexes(
        &self,
        grammars: &LockSection,
    ) -> Result<Vec<Discrepancy>, FileError> {
        let Some(index) = self.description.index.as_ref().map(|path| self.resolve(path)) else {
            return Ok(Vec::new());
        };
        let mut discrepancies = Vec::new();
        for other_index in self.other_indexes(&index) {
            let folder = files::parent(&other_index);
            let beside = if folder.exists() {
                [files::list(folder, "json")?, files::list(folder, "gz")?].concat()
            } else {
                Vec::new()
            };
            discrepancies
                .extend(self.check_index(&other_index, beside.iter().map(PathBuf::as_path))?);
        }
        discrepancies.extend(self.check_index(&index, grammars.keys().map(Path::new))?);
        Ok(discrepancies)
    }

    /// Returns the paths that correspond to `index` in the bundles that it is not in.
    fn other_indexes(&self, index: &Path) -> Vec<PathBuf> {
        let pairs = self
            .description
            .bundles
            .iter()
            .map(|bundles| (self.resolve(&bundles.core), self.resolve(&bundles.full)));
        let both_ways = pairs.flat_map(|(core, full)| [(core.clone(), full.clone()), (full, core)]);
        both_ways
            .filter_map(|(own, other)| Some(other.join(index.strip_prefix(own).ok()?)))
            .collect()
    }

    fn check_index<'a>(
        &self,
        index: &Path,
        grammars: impl Iterator<Item = &'a Path>,
    ) -> Result<Vec<Discrepancy>, FileError> {
        if self.is_unavailable(index) {
            return Ok(Vec::new());
        }
        if !index.exists() {
            return Ok(vec![Discrepancy::NothingThere { place: index.display().to_string() }]);
        }
        let Index { version, grammars: listed } = Index::read(index)?;
        let listed = BTreeSet::from_iter(listed.into_keys());
        let names =
            grammars.filter_map(Path::file_name).filter(|name| Some(*name) != index.file_name());
        let present =
            BTreeSet::from_iter(names.map(|name| {
                files::stem(Path::new(name.to_string_lossy().trim_end_matches(".gz")))
            }));
        let index = || index.to_owned();
        let other_version = (version != 1)
            .then(|| Discrepancy::IndexVersion { index: index(), found: version.to_string() });
        let only_listed = listed
            .difference(&present)
            .cloned()
            .map(|name| Discrepancy::OnlyInIndex { index: index(), name });
        let unlisted = present
            .difference(&listed)
            .cloned()
            .map(|name| Discrepancy::NotInIndex { index: index(), name });
        Ok(other_version.into_iter().chain(only_listed).chain(unlisted).collect())
    }

    fn is_index(&self, file: &str) -> bool {
        let Some(index) = self.description.index.as_ref().map(|path| self.resolve(path)) else {
            return false;
        };
        index.ends_with(file)
    }
}

#[derive(Deserialize)]
struct Index {
    version: Value,
    grammars: LockSection<IgnoredAny>,
}

impl Index {
    fn read(path: &Path) -> Result<Self, FileError> {
        let text =
            files::decode(&files::read_unpacked(path)?).map_err(FileError::on("read", path))?;
        if !files::has_extension(path, "js") {
            return serde_json::from_str(&text).map_err(FileError::on("parse the index", path));
        }
        // tm-grammars generates this file, and indents each grammar's own fields by four spaces.
        let name = Regex::new(r#"(?m)^    name: ['"]([^'"]+)"#).expect("the pattern is valid");
        let grammars = name.captures_iter(&text).map(|found| (found[1].to_owned(), IgnoredAny));
        Ok(Self { version: 1.into(), grammars: grammars.collect() })
    }
}
