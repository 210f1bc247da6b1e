//! Finds the suites that lie inside another suite's folder, at any depth.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::FileError;
use crate::golden::SNAPSHOT_FOLDER;
use crate::support::files;

/// The folders of a suite whose scripts are not cases.
pub(super) const COMPANION_FOLDERS: [&str; 2] = ["lib", "faults"];
pub(super) const MODEL_FOLDER: &str = "explore";
pub(super) const MODEL_FILE: &str = "model.rhai";

/// `folder` if it has scripts, and then each folder with scripts below it, by name.
pub(crate) fn suites_under(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut folders = script_folders(folder)?;
    let models = Vec::from_iter(folders.iter().filter(|folder| is_model_folder(folder)).cloned());
    folders.retain(|folder| !models.iter().any(|model| folder.starts_with(model)));
    Ok(folders)
}

/// Like [`suites_under`], but with the folders of models too.
pub(super) fn script_folders(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let may_hold_suite = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_reserved =
            name.starts_with('.') || name == SNAPSHOT_FOLDER || COMPANION_FOLDERS.contains(&&*name);
        entry.file_type().is_dir() && (entry.depth() == 0 || !is_reserved)
    };
    let mut folders = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(may_hold_suite)
    {
        let inner = match entry {
            Ok(entry) => entry.into_path(),
            // Broken and circular links are skipped. Editors leave such links behind.
            Err(error)
                if !error.path().is_some_and(Path::is_dir) || error.loop_ancestor().is_some() =>
            {
                continue;
            }
            Err(error) => return Err(FileError::on("list", folder)(error)),
        };
        if files::list(&inner, "rhai")?.iter().any(|script| !is_definitions(script)) {
            folders.push(inner);
        }
    }
    Ok(folders)
}

/// A `.d.rhai` file holds definitions for an editor.
pub(super) fn is_definitions(script: &Path) -> bool {
    files::stem(script).ends_with(".d")
}

/// Whether `folder` holds an `explore` model rather than a suite.
pub(crate) fn is_model_folder(folder: &Path) -> bool {
    let starts_a_walk = |script: &PathBuf| {
        files::read_text(script)
            .is_ok_and(|code| code.lines().any(|line| line.trim_start().starts_with("at_start(")))
    };
    let is_named_so = files::real_path_or_same(folder).ends_with(MODEL_FOLDER);
    folder.join(MODEL_FILE).is_file()
        && !folder.join("suite.rhai").exists()
        && (is_named_so
            || files::list(folder, "rhai").is_ok_and(|all| all.iter().any(starts_a_walk)))
}
