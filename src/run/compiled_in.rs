//! The ten cases and their golden rules, [`CompiledIn`] for where no project has its own.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use tempfile::TempDir;

use crate::process;
use crate::process::ScratchError;
use crate::support::files::COMPILED_IN;

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static GOLDEN: Dir = include_dir!("$CARGO_MANIFEST_DIR/golden");

/// The files of the ten cases, their goldens, and the screen and probe suites, by their paths in a project.
pub(crate) fn shipped_files() -> Vec<(PathBuf, &'static [u8])> {
    fn collect(root: &str, folder: &'static Dir, files: &mut Vec<(PathBuf, &'static [u8])>) {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) if inner.path() == Path::new("extended") => {}
                DirEntry::Dir(inner) => collect(root, inner, files),
                DirEntry::File(file) => {
                    files.push((Path::new(root).join(file.path()), file.contents()))
                }
            }
        }
    }
    let mut files = Vec::new();
    collect("cases", &CASES, &mut files);
    collect("golden", &GOLDEN, &mut files);
    files
}

/// The shipped files, unpacked so that they run like any others.
pub(crate) struct CompiledIn(TempDir);

impl CompiledIn {
    pub(crate) fn unpack() -> Result<Self, ScratchError> {
        let unpacked = Self(process::scratch_dir()?);
        for (path, contents) in shipped_files() {
            let path = unpacked.root().join(path);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, contents)?;
        }
        Ok(unpacked)
    }

    pub(crate) fn root(&self) -> PathBuf {
        self.0.path().join(COMPILED_IN)
    }
}
