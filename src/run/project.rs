//! Finds the project from any folder inside it, as cargo and git do.

use std::path::{Path, PathBuf};

use crate::fidelity::ProjectFile;
use crate::support::files;

pub(crate) const CASES: &str = "cases";
pub(crate) const MATRICES: &str = "matrices";
pub(super) const DEFAULT_SUITES: [&str; 2] = [CASES, MATRICES];

/// `inside` the project, as seen from the working directory; with no project, `inside` itself.
pub(crate) fn path(inside: impl AsRef<Path>) -> PathBuf {
    root().unwrap_or_default().join(inside)
}

/// The nearest folder with a default suite or a project file, as a path such as `../..`. The search
/// ends with the repository.
fn root() -> Option<PathBuf> {
    let (here, mut upwards) = (std::env::current_dir().ok()?, PathBuf::new());
    let holds_scripts =
        |folder: PathBuf| files::list(&folder, "rhai").is_ok_and(|scripts| !scripts.is_empty());
    for folder in here.ancestors() {
        if DEFAULT_SUITES.iter().any(|suite| holds_scripts(folder.join(suite)))
            || folder.join(ProjectFile::NAME).is_file()
        {
            return Some(upwards);
        }
        if folder.join(".git").exists() {
            break;
        }
        upwards.push("..");
    }
    None
}
