//! The [`ProjectFile`], `highlighter.json`: a project's own subject, grammars and themes.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folder::InputFolder;
use super::kind::InputKind;
use crate::fidelity::error::FidelityError;
use crate::provenance::NPM;
use crate::support::{files, project};

/// Its paths start from the project's folder. Every field may be left out.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ProjectFile {
    pub(crate) subject: Option<NamedCommand>,
    /// Folders, of which a later one overrides an earlier. Without any, the pinned package.
    pub(crate) grammars: Vec<String>,
    pub(crate) themes: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with `name` and `command`")]
pub(crate) struct NamedCommand {
    pub(crate) name: String,
    pub(crate) command: String,
}

impl ProjectFile {
    pub(crate) fn read(project: &Path) -> Result<Self, FidelityError> {
        match files::read_json(&project.join(project::HIGHLIGHTER_FILE)) {
            Err(error) if error.is_not_found() => Ok(Self::default()),
            read => read.map_err(FidelityError::BadProjectInput),
        }
    }

    /// Whether it takes neither grammars nor themes from the npm packages.
    pub(crate) fn is_self_contained(&self) -> bool {
        let is_own = |folders: &[String]| {
            !folders.is_empty() && !folders.iter().any(|folder| folder.starts_with(NPM))
        };
        is_own(&self.grammars) && is_own(&self.themes)
    }

    /// The folders of its own that it names.
    pub(crate) fn own_folders(&self, project: &Path) -> Vec<PathBuf> {
        let own =
            self.grammars.iter().chain(&self.themes).filter(|folder| !folder.starts_with(NPM));
        own.map(|folder| project.join(folder)).collect()
    }

    /// Every file that its own grammars and themes are made from. A folder that does not exist is
    /// listed in place of its files.
    pub(crate) fn own_files(&self, project: &Path) -> Result<Vec<PathBuf>, FidelityError> {
        let mut all = Vec::new();
        for (kind, folders) in
            [(InputKind::Grammar, &self.grammars), (InputKind::Theme, &self.themes)]
        {
            for folder in
                folders.iter().filter(|it| !it.starts_with(NPM)).map(|it| project.join(it))
            {
                all.extend(match folder.is_dir() {
                    true => InputFolder::open(kind, &folder)
                        .map_err(FidelityError::BadProjectInput)?
                        .files(),
                    false => vec![folder],
                });
            }
        }
        Ok(all)
    }

    pub(crate) fn mistake(project: &Path, cause: impl ToString) -> FidelityError {
        FidelityError::BadProjectFile {
            path: project.join(project::HIGHLIGHTER_FILE),
            cause: cause.to_string(),
        }
    }
}
