//! Finds the project that a folder is in, by searching upwards as cargo and git do.

use std::path::{Path, PathBuf};

use super::files;

pub(crate) const CASES: &str = "cases";
pub(crate) const MATRICES: &str = "matrices";
/// The folders of a project that hold its suites.
pub(crate) const SUITE_FOLDERS: [&str; 2] = [CASES, MATRICES];
pub(crate) const HIGHLIGHTER_FILE: &str = "highlighter.json";

/// Returns the path `inside` the project, relative to the working directory. If there is no
/// project, the working directory is used as its root.
pub(crate) fn path(inside: impl AsRef<Path>) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let upwards = root_above(&here).and_then(|root| pathdiff::diff_paths(root, &here));
    upwards.unwrap_or_default().join(inside)
}

/// Returns the root of the project that the suite in `folder` is in, or else the folder's parent.
pub(crate) fn of_suite(folder: &Path) -> PathBuf {
    let folder = files::real_path_or_same(folder);
    root_above(&folder).unwrap_or(files::parent(&folder)).to_owned()
}

/// The nearest folder with `highlighter.json`, or with scripts in `cases` or `matrices`. The search
/// ends at the root of the repository.
fn root_above(start: &Path) -> Option<&Path> {
    for folder in start.ancestors() {
        if folder.join(HIGHLIGHTER_FILE).is_file()
            || SUITE_FOLDERS.iter().any(|suites| holds_scripts(&folder.join(suites)))
        {
            return Some(folder);
        }
        if folder.join(".git").exists() {
            break;
        }
    }
    None
}

fn holds_scripts(folder: &Path) -> bool {
    files::walk(folder).flatten().any(|entry| files::has_extension(entry.path(), "rhai"))
}

/// The script that pins the inputs of the suite in `folder`. An inner suite of `matrices` that has
/// none of its own uses that of the nearest suite around it.
pub(crate) fn provenance_script(folder: &Path) -> Option<PathBuf> {
    let (folder, matrices) = (files::real_path_or_same(folder), of_suite(folder).join(MATRICES));
    let suites = folder.ancestors().take_while(|it| *it == folder || it.starts_with(&matrices));
    suites.map(|suite| suite.join("lib/provenance.rhai")).find(|script| script.exists())
}
