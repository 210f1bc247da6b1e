//! The checks that need no lock: a core bundle against the full one, and an index against files.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::GzDecoder;
use regex::Regex;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::discrepancy::Discrepancy;
use super::error::ProvenanceError;
use super::hash::{sha256_file, sha256_tree};
use super::lockfile::Section;
use super::project::Provenance;
use crate::support::files::{self, MIB};
use crate::{Deadline, FileError};

const MAX_INDEX_BYTES: usize = 16 * MIB;

impl Provenance {
    pub(super) fn check_bundles(
        &self,
        deadline: &Deadline,
    ) -> Result<Vec<Discrepancy>, ProvenanceError> {
        let mut discrepancies = Vec::new();
        for bundles in &self.description.bundles {
            let (core, full) = (self.resolve(&bundles.core), self.resolve(&bundles.full));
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

    pub(super) fn check_index(&self, grammars: &Section) -> Result<Vec<Discrepancy>, FileError> {
        let Some(path) = self.description.index.as_ref().map(|path| self.resolve(path)) else {
            return Ok(Vec::new());
        };
        if !path.exists() {
            return Ok(vec![Discrepancy::NothingThere { place: path.display().to_string() }]);
        }
        let listed = names_in_index(&path, files::read_bytes(&path)?);
        let listed = listed.map_err(FileError::on("parse the index", &path))?;
        let present: BTreeSet<String> = grammars
            .keys()
            .filter(|file| !self.is_index(file))
            .map(|file| files::stem(Path::new(file.trim_end_matches(".gz"))))
            .collect();
        let only_listed =
            listed.difference(&present).cloned().map(|name| Discrepancy::OnlyInIndex { name });
        let unlisted =
            present.difference(&listed).cloned().map(|name| Discrepancy::NotInIndex { name });
        Ok(only_listed.chain(unlisted).collect())
    }

    fn is_index(&self, file: &str) -> bool {
        self.description.index.as_ref().is_some_and(|index| self.resolve(index).ends_with(file))
    }
}

fn names_in_index(path: &Path, bytes: Vec<u8>) -> io::Result<BTreeSet<String>> {
    #[derive(Deserialize)]
    struct Index {
        #[serde(rename = "version")]
        _version: IgnoredAny,
        grammars: Section<IgnoredAny>,
    }

    let has_extension =
        |extension| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(extension));
    let text = files::decode(&if has_extension("gz") { gunzip(&bytes)? } else { bytes })?;
    if has_extension("js") {
        // tm-grammars generates this file, with each grammar's own fields four spaces in.
        let name = Regex::new(r#"(?m)^    name: ['"]([^'"]+)"#).expect("the pattern is valid");
        return Ok(name.captures_iter(&text).map(|found| found[1].to_owned()).collect());
    }
    Ok(serde_json::from_str::<Index>(&text)?.grammars.into_keys().collect())
}

fn gunzip(packed: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed).take(MAX_INDEX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    match bytes.len() <= MAX_INDEX_BYTES {
        true => Ok(bytes),
        false => Err(io::Error::other("it unpacks to over the limit of 16 MiB for an index")),
    }
}
