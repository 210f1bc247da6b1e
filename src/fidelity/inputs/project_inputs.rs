//! [`ProjectInputs`]: a project's grammars and themes, and its npm packages once they are needed.

use std::path::Path;

use super::catalogue::Catalogue;
use super::formats::unusable;
use super::kind::InputKind;
use super::project_file::ProjectFile;
use crate::Deadline;
use crate::fidelity::error::FidelityError;
use crate::provenance::{NPM, sha256};
use crate::search::{Cache, NpmPackages, NpmPins, OnProgress};

pub(crate) struct ProjectInputs {
    pub(crate) grammars: Catalogue,
    pub(crate) themes: Catalogue,
    /// Changes whenever an oracle's results could.
    pub(crate) key: String,
    pub(crate) npm: NpmPackages,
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
        let npm = NpmPackages::new(pins, cache);
        let catalogue = |kind: InputKind, folders: &[String]| {
            let locate = |folder: &str| match folder.strip_prefix(NPM) {
                Some(inside) => npm.path(inside, deadline, on_progress),
                None => Ok(project.join(folder)),
            };
            if folders.is_empty() {
                let folder = npm.path(kind.pinned_folder(), deadline, on_progress)?;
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
                let cause = format!("its {0} folders hold no {0}", kind.noun());
                return Err(ProjectFile::mistake(project, cause));
            }
            Ok(catalogue)
        };
        let (grammars, themes) = (
            catalogue(InputKind::Grammar, &file.grammars)?,
            catalogue(InputKind::Theme, &file.themes)?,
        );
        let own =
            [&grammars, &themes].map(|catalogue| catalogue.own_hash.as_deref().unwrap_or_default());
        let key = sha256([&npm.pins.key(), own[0], own[1]].join("\n"));
        Ok(Self { grammars, themes, key, npm })
    }

    /// The names of the grammars or themes in one folder, of which there must be some.
    pub(crate) fn names_in(
        &self,
        kind: InputKind,
        folder: &Path,
    ) -> Result<Vec<String>, FidelityError> {
        match Catalogue::gather(kind, &[folder.into()], &self.npm.cache)?.names {
            none if none.is_empty() => {
                Err(unusable(folder, format!("it holds no {}", kind.noun())).into())
            }
            names => Ok(names),
        }
    }
}
