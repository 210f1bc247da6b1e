//! A [`Catalogue`]: the folder of `<name>.json` grammars, or themes, that every adapter is given.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value;

use super::folder::InputFolder;
use super::grammars::GrammarSet;
use super::kind::InputKind;
use crate::FileError;
use crate::fidelity::error::FidelityError;
use crate::provenance::sha256;
use crate::search::{Cache, CacheSection};
use crate::support::{files, suggest};

pub(crate) struct Catalogue {
    kind: InputKind,
    pub(crate) folder: PathBuf,
    /// Sorted, for binary search.
    pub(crate) names: Vec<String>,
    /// A hash of the project's own files, if it is made of those.
    pub(super) own_hash: Option<String>,
}

impl Catalogue {
    pub(super) fn of_folder(kind: InputKind, folder: PathBuf) -> Result<Self, FileError> {
        let mut names =
            Vec::from_iter(files::list(&folder, "json")?.iter().map(|path| files::stem(path)));
        names.sort();
        Ok(Self { kind, folder, names, own_hash: None })
    }

    /// Converts what is in `folders` to plain JSON files in one folder of the cache. A later
    /// folder overrides an earlier one.
    pub(super) fn gather(
        kind: InputKind,
        folders: &[PathBuf],
        cache: &Cache,
    ) -> Result<Self, FileError> {
        let open = |folder: &PathBuf| InputFolder::open(kind, folder);
        let folders = folders.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        // Another release may convert the same files in another way.
        let mut listing = format!("{} {}\n", kind.noun(), env!("CARGO_PKG_VERSION"));
        for (index, folder) in folders.iter().enumerate() {
            for path in folder.files() {
                let name = path.file_name().unwrap_or_default().display();
                listing += &format!("{index} {name} {}\n", sha256(files::read_bytes(&path)?));
            }
        }
        let hash = sha256(listing);
        let folder = cache.filled(CacheSection::Unpacked, &hash, |folder| {
            documents(kind, &folders)?.iter().try_for_each(|(name, document)| {
                files::write(&folder.join(format!("{name}.json")), document.to_string())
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
        let what = self.kind.noun();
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

fn documents(
    kind: InputKind,
    folders: &[InputFolder],
) -> Result<BTreeMap<String, Value>, FileError> {
    let (mut grammars, mut themes) = (GrammarSet::default(), BTreeMap::new());
    for folder in folders {
        match kind {
            InputKind::Grammar => {
                folder.grammars()?.into_iter().for_each(|(name, it)| grammars.add(name, it));
            }
            InputKind::Theme => themes.extend(folder.themes()?),
        }
    }
    Ok(if kind == InputKind::Grammar { grammars.into_documents() } else { themes })
}
