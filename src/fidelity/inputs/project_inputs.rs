//! [`ProjectInputs`]: a project's grammars and themes, and its npm packages once they are needed.

use std::path::Path;

use super::catalogue::{Catalogue, CatalogueKind, GRAMMARS, THEMES};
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
        let catalogue = |kind: &'static CatalogueKind, folders: &[String]| {
            let locate = |folder: &str| match folder.strip_prefix(NPM) {
                Some(inside) => npm.path(inside, deadline, on_progress),
                None => Ok(project.join(folder)),
            };
            if folders.is_empty() {
                let folder = npm.path(kind.pinned_folder, deadline, on_progress)?;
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
