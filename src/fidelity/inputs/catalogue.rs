//! A [`Catalogue`]: the folder of `<name>.json` grammars, or themes, that every adapter is given.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::FileError;
use crate::fidelity::error::FidelityError;
use crate::provenance::sha256;
use crate::search::{Cache, CacheSection};
use crate::support::{files, suggest};

/// The ways in which a catalogue of grammars differs from one of themes.
#[derive(Debug)]
pub(super) struct CatalogueKind {
    pub(super) noun: &'static str,
    /// Where the pinned package has them, from `node_modules`.
    pub(super) pinned_folder: &'static str,
    /// A JSON file without this is something else, such as an index.
    pub(super) defining_key: &'static str,
}

pub(super) const GRAMMARS: &CatalogueKind = &CatalogueKind {
    noun: "grammar",
    pinned_folder: "tm-grammars/grammars",
    defining_key: "scopeName",
};
pub(super) const THEMES: &CatalogueKind = &CatalogueKind {
    noun: "theme",
    pinned_folder: "tm-themes/themes",
    defining_key: "tokenColors",
};

pub(crate) struct Catalogue {
    kind: &'static CatalogueKind,
    pub(crate) folder: PathBuf,
    /// Sorted, for binary search.
    pub(crate) names: Vec<String>,
    /// A hash of the project's own files, if it is made of those.
    pub(super) own_hash: Option<String>,
}

impl Catalogue {
    pub(super) fn of_folder(
        kind: &'static CatalogueKind,
        folder: PathBuf,
    ) -> Result<Self, FileError> {
        let mut names =
            Vec::from_iter(files::list(&folder, "json")?.iter().map(|path| files::stem(path)));
        names.sort();
        Ok(Self { kind, folder, names, own_hash: None })
    }

    /// Unpacks the JSON and gzipped JSON in `folders` into one folder in the cache.
    pub(super) fn gather(
        kind: &'static CatalogueKind,
        folders: &[PathBuf],
        cache: &Cache,
    ) -> Result<Self, FileError> {
        let mut paths = BTreeMap::new();
        for folder in folders {
            let candidates = [files::list(folder, "gz")?, files::list(folder, "json")?].concat();
            paths.extend(candidates.into_iter().filter_map(|path| Some((name_of(&path)?, path))));
        }
        let line = |(name, path): (&String, &PathBuf)| {
            Ok(format!("{name} {}\n", sha256(files::read_bytes(path)?)))
        };
        let listing = paths.iter().map(line).collect::<Result<String, FileError>>()?;
        let hash = sha256([kind.noun, &listing].join("\n"));
        let folder = cache.filled(CacheSection::Unpacked, &hash, |folder| {
            paths.iter().try_for_each(|(name, path)| {
                let text = files::decode(&files::read_unpacked(path)?)
                    .map_err(FileError::on("read", path))?;
                let keys: BTreeMap<String, IgnoredAny> =
                    serde_json::from_str(&text).map_err(FileError::on("parse", path))?;
                match keys.contains_key(kind.defining_key) {
                    true => files::write(&folder.join(format!("{name}.json")), text),
                    false => Ok(()),
                }
            })
        })?;
        Ok(Self { own_hash: Some(hash), ..Self::of_folder(kind, folder)? })
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }

    pub(crate) fn size_of(&self, name: &str) -> u64 {
        self.file(name).metadata().map_or(0, |metadata| metadata.len())
    }

    /// A theme's editor background.
    pub(crate) fn background_of(&self, theme: &str) -> Result<String, FileError> {
        let theme: Value = files::read_json(&self.file(theme))?;
        let usual = if theme["type"] == "light" { "#ffffff" } else { "#1e1e1e" };
        Ok(theme["colors"]["editor.background"].as_str().unwrap_or(usual).into())
    }

    /// Returns `names` sorted and without duplicates. Fails if there are none, or if one is
    /// unknown.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<String>, FidelityError> {
        let what = self.kind.noun;
        if let Some(name) = names.iter().find(|name| self.names.binary_search(name).is_err()) {
            let hint = suggest::did_you_mean(name, &self.names);
            let place = if self.own_hash.is_some() {
                "the folders of highlighter.json"
            } else {
                "the pinned packages"
            };
            return Err(FidelityError::Unknown { what, name: name.clone(), place, hint });
        }
        let mut selected = names.to_vec();
        selected.sort();
        selected.dedup();
        if selected.is_empty() { Err(FidelityError::NothingNamed(what)) } else { Ok(selected) }
    }
}

/// `go` for `go.json`, `go.json.gz` and `go.tmLanguage.json`.
fn name_of(path: &Path) -> Option<String> {
    fn without<'a>(path: &'a Path, extension: &str) -> Option<&'a Path> {
        path.file_stem().filter(|_| files::has_extension(path, extension)).map(Path::new)
    }
    let name = without(without(path, "gz").unwrap_or(path), "json")?;
    Some(without(name, "tmLanguage").unwrap_or(name).to_string_lossy().into_owned())
}
