//! [`ProjectInputs`]: a project's grammars and themes, and its npm packages once they are needed.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::cache::Cache;
use super::catalogue::{Catalogue, CatalogueKind, GRAMMARS, THEMES};
use super::npm::NpmPins;
use super::packages::install;
use super::project_file::ProjectFile;
use crate::Deadline;
use crate::fidelity::error::FidelityError;
use crate::fidelity::progress::OnProgress;
use crate::provenance::{NPM, sha256};

const REGEX_PARSER: &str = "oniguruma-parser/dist/parser/parse.js";

pub(crate) struct ProjectInputs {
    pub(crate) grammars: Catalogue,
    pub(crate) themes: Catalogue,
    /// Changes whenever an oracle's results could.
    pub(crate) key: String,
    pub(crate) npm: LazyPackages,
}

/// The pinned packages, which a project with its own grammars and themes may never need.
pub(crate) struct LazyPackages {
    pins: NpmPins,
    pub(crate) cache: Cache,
    node_modules: Mutex<Option<PathBuf>>,
}

impl ProjectInputs {
    pub(crate) fn open(
        project: &Path,
        cache: Cache,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, FidelityError> {
        let file = ProjectFile::read(project)?;
        let pins = NpmPins::of_project(project)?;
        let npm = LazyPackages { pins, cache, node_modules: Mutex::default() };
        let catalogue = |kind: &'static CatalogueKind, folders: &[String]| {
            let locate = |folder: &str| match folder.strip_prefix(NPM) {
                Some(inside) => npm.package_folder(inside, deadline, on_progress),
                None => Ok(project.join(folder)),
            };
            if folders.is_empty() {
                let folder = npm.package_folder(kind.pinned_folder, deadline, on_progress)?;
                return Ok(Catalogue::of_folder(kind, folder)?);
            }
            let located =
                folders.iter().map(|folder| locate(folder)).collect::<Result<Vec<_>, _>>()?;
            if let Some(absent) = located.iter().find(|folder| !folder.is_dir()) {
                let cause = format!(
                    "there is no folder {}; if it is in a submodule, check that out",
                    absent.display()
                );
                return Err(ProjectFile::mistake(project, cause));
            }
            let catalogue = Catalogue::gather(kind, &located, &npm.cache)
                .map_err(FidelityError::BadProjectInput)?;
            if catalogue.names.is_empty() {
                let CatalogueKind { noun, defining_key, .. } = kind;
                let cause = format!(
                    "its {noun} folders hold no .json or .json.gz file with `{defining_key}`"
                );
                return Err(ProjectFile::mistake(project, cause));
            }
            Ok(catalogue)
        };
        let (grammars, themes) =
            (catalogue(GRAMMARS, &file.grammars)?, catalogue(THEMES, &file.themes)?);
        let own =
            [&grammars, &themes].map(|catalogue| catalogue.own_hash.as_deref().unwrap_or_default());
        let key = sha256([&npm.pins.key(), own[0], own[1]].join("\n"));
        Ok(Self { grammars, themes, key, npm })
    }
}

impl LazyPackages {
    /// Installs the packages, unless the cache has them.
    pub(crate) fn node_modules(
        &self,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<PathBuf, FidelityError> {
        let mut known = self.node_modules.lock().unwrap_or_else(PoisonError::into_inner);
        match &*known {
            Some(folder) => Ok(folder.clone()),
            None => {
                Ok(known.insert(install(&self.pins, &self.cache, deadline, on_progress)?).clone())
            }
        }
    }

    /// The module that parses patterns. Shiki depends on it, and a project may have dropped Shiki.
    pub(crate) fn regex_parser(
        &self,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<PathBuf, FidelityError> {
        match self.node_modules(deadline, on_progress)?.join(REGEX_PARSER) {
            own if own.exists() => Ok(own),
            _ => Ok(install(&NpmPins::compiled_in(), &self.cache, deadline, on_progress)?
                .join(REGEX_PARSER)),
        }
    }

    fn package_folder(
        &self,
        inside: &str,
        deadline: &Deadline,
        on_progress: OnProgress<'_>,
    ) -> Result<PathBuf, FidelityError> {
        let folder = self.node_modules(deadline, on_progress)?.join(inside);
        match folder.is_dir() {
            true => Ok(folder),
            false => Err(self.pins.mistake(format!("it must pin the package that has {inside}"))),
        }
    }
}
