//! The project's own cases and matrices, which `init` writes and which run where there is no project.
//!
//! The binary holds them and hands them over at its start, so editing one does not rebuild the library.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use include_dir::{Dir, DirEntry};

/// Folders, each with its path in a project.
pub type ShippedFolders = &'static [(&'static str, Dir<'static>)];

static FOLDERS: OnceLock<ShippedFolders> = OnceLock::new();

pub(crate) fn provide(folders: ShippedFolders) {
    FOLDERS.get_or_init(|| folders);
}

/// The shipped files that are at these paths or under them, each with its path in a project.
pub(crate) fn files(paths: &[&str]) -> Vec<(PathBuf, &'static [u8])> {
    let mut all = Vec::new();
    for (root, folder) in FOLDERS.get().copied().unwrap_or_default() {
        collect(Path::new(root), folder, &mut all);
    }
    all.retain(|(file, _)| paths.iter().any(|path| file.starts_with(path)));
    all
}

fn collect(root: &Path, folder: &'static Dir, all: &mut Vec<(PathBuf, &'static [u8])>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => collect(root, inner, all),
            DirEntry::File(file) => all.push((root.join(file.path()), file.contents())),
        }
    }
}
