//! An [`InputFolder`]: the files of one folder that may be grammars, or themes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::formats::{FileFormat, name_of, read_document, read_text, unusable};
use super::grammars::Grammar;
use super::kind::InputKind;
use super::themes::ThemeReader;
use crate::FileError;
use crate::support::files;

const MANIFEST: &str = "package.json";

pub(super) struct InputFolder {
    kind: InputKind,
    /// The `package.json` that lists the entries, if the folder is a VS Code extension.
    manifest: Option<PathBuf>,
    entries: Vec<InputFile>,
}

/// A file, with what an extension's manifest says about it.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct InputFile {
    path: PathBuf,
    #[serde(default)]
    inject_to: Vec<String>,
    ui_theme: Option<String>,
}

impl InputFolder {
    pub(super) fn open(kind: InputKind, folder: &Path) -> Result<Self, FileError> {
        let manifest = folder.join(MANIFEST);
        let contributed = contributed_by(&manifest, kind)?;
        if !contributed.is_empty() {
            return Ok(Self { kind, manifest: Some(manifest), entries: contributed });
        }
        let may_be_one = |path: &PathBuf| match FileFormat::of(path) {
            None => false,
            _ if kind.other().is_in_name(path) => false,
            // Most YAML files are settings of some tool, and need not even be one document.
            Some(FileFormat::Yaml) if !kind.is_in_name(path) => {
                read_text(path).is_ok_and(|text| kind.is_mentioned_in(&text))
            }
            _ => true,
        };
        let paths = files::list_all(folder)?.into_iter().filter(may_be_one);
        let entries = paths.map(|path| InputFile { path, ..InputFile::default() }).collect();
        Ok(Self { kind, manifest: None, entries })
    }

    /// Every file that its grammars or themes are made from. Some may be outside the folder.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut all = Vec::from_iter(self.manifest.clone());
        for InputFile { path, .. } in &self.entries {
            all.push(path.clone());
            if self.kind == InputKind::Theme {
                all.extend(ThemeReader::files_included_by(path));
            }
        }
        all.retain(|path| path.is_file());
        all
    }

    /// By name.
    pub(super) fn grammars(&self) -> Result<BTreeMap<String, Grammar>, FileError> {
        let mut scopes = BTreeMap::new();
        self.read(|entry, document| {
            let grammar = Grammar::new(document, &entry.path, entry.inject_to.clone())?;
            match scopes.insert(grammar.scope.clone(), entry.path.clone()) {
                Some(first) => Err(clash(&entry.path, &first, "scope", &grammar.scope)),
                None => Ok(grammar),
            }
        })
    }

    /// By name, each in the plain form that adapters get.
    pub(super) fn themes(&self) -> Result<BTreeMap<String, Value>, FileError> {
        self.read(|entry, document| {
            let mut theme = ThemeReader::flatten(document, &entry.path)?;
            if let Some(base) = &entry.ui_theme {
                let is_light = matches!(base.as_str(), "vs" | "hc-light");
                theme["type"] = if is_light { "light" } else { "dark" }.into();
            }
            Ok(theme)
        })
    }

    fn read<T>(
        &self,
        mut convert: impl FnMut(&InputFile, Value) -> Result<T, FileError>,
    ) -> Result<BTreeMap<String, T>, FileError> {
        let (mut all, mut paths) = (BTreeMap::new(), BTreeMap::new());
        let is_packed_copy = |entry: &&InputFile| {
            let unpacked = entry.path.with_extension("");
            files::has_extension(&entry.path, "gz")
                && self.entries.iter().any(|it| it.path == unpacked)
        };
        for entry in self.entries.iter().filter(|entry| !is_packed_copy(entry)) {
            let (name, document) = (name_of(&entry.path), read_document(&entry.path)?);
            let must_be_one = self.manifest.is_some() || self.kind.is_in_name(&entry.path);
            if must_be_one || self.kind.describes(&document) {
                if let Some(first) = paths.insert(name.clone(), &entry.path) {
                    return Err(clash(&entry.path, first, "name", &name));
                }
                all.insert(name, convert(entry, document)?);
            }
        }
        Ok(all)
    }
}

/// The files of this kind that `manifest` lists, once each. There are none if it does not exist.
fn contributed_by(manifest: &Path, kind: InputKind) -> Result<Vec<InputFile>, FileError> {
    if !manifest.is_file() {
        return Ok(Vec::new());
    }
    let listed = read_document(manifest)?["contributes"][format!("{}s", kind.noun())].clone();
    let listed: Option<Vec<InputFile>> =
        serde_json::from_value(listed).map_err(FileError::on("parse", manifest))?;
    let mut entries: Vec<InputFile> = Vec::new();
    for entry in listed.unwrap_or_default() {
        // Authors write a path from the extension's root both with and without a leading `/`.
        let inside = entry.path.strip_prefix("/").unwrap_or(&entry.path);
        let path = PathBuf::from_iter(files::parent(manifest).join(inside).components());
        match entries.iter_mut().find(|earlier| earlier.path == path) {
            Some(earlier) => earlier.inject_to.extend(entry.inject_to),
            None => entries.push(InputFile { path, ..entry }),
        }
    }
    Ok(entries)
}

fn clash(path: &Path, first: &Path, what: &str, value: &str) -> FileError {
    let first = files::display(first);
    unusable(path, format!("{first} also has the {what} `{value}`; keep one of them in the folder"))
}
