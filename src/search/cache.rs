//! The user's [`Cache`]. Everything in it can be rebuilt, so a run works even if it is read-only.

use std::fs;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::files;
use crate::support::sharing::retry_if_in_use;
use crate::{FileError, process};

/// Written last in a folder of the cache, so that one that was left half-made is made again.
pub(super) const COMPLETE: &str = ".rhaiform-complete";

/// A folder of the cache. Each holds entries that are named for their content.
#[derive(Debug, Clone, Copy)]
pub(crate) enum CacheSection {
    Packages,
    Scripts,
    /// A project's own grammars or themes, unpacked.
    Unpacked,
    Fixtures,
}

impl CacheSection {
    const ALL: [Self; 4] = [Self::Packages, Self::Scripts, Self::Unpacked, Self::Fixtures];

    fn name(self) -> &'static str {
        match self {
            Self::Packages => "npm",
            Self::Scripts => "scripts",
            Self::Unpacked => "unpacked",
            Self::Fixtures => "fixtures",
        }
    }
}

pub(crate) struct Cache {
    root: PathBuf,
    /// A temporary folder that is used if the cache cannot be written.
    fallback: OnceLock<TempDir>,
}

#[derive(Debug, Default)]
pub(crate) struct Pruned {
    pub(crate) removed: usize,
    pub(crate) bytes: u64,
    pub(crate) kept: usize,
}

impl Cache {
    pub(crate) fn at(root: PathBuf) -> Self {
        Self { root, fallback: OnceLock::new() }
    }

    pub(crate) fn section(&self, section: CacheSection) -> PathBuf {
        self.root.join(section.name())
    }

    /// The folder for `key`: a complete one, or else one that can be written.
    pub(super) fn folder(&self, section: CacheSection, key: &str) -> Result<PathBuf, FileError> {
        let folder = self.section(section).join(&key[..16]);
        let is_writable =
            || fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
        if folder.join(COMPLETE).exists() || is_writable().is_ok() {
            mark_used(&folder.join(COMPLETE));
            return Ok(folder);
        }
        let scratch = process::scratch_dir().map_err(std::io::Error::other);
        let scratch = scratch.map_err(FileError::on("find a place for", &folder))?;
        Ok(self.fallback.get_or_init(|| scratch).path().join(section.name()).join(&key[..16]))
    }

    /// The folder for `key`, into which `fill` has written its files, now or in an earlier run.
    pub(crate) fn filled<E: From<FileError>>(
        &self,
        section: CacheSection,
        key: &str,
        fill: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<PathBuf, E> {
        let folder = self.folder(section, key)?;
        let complete = folder.join(COMPLETE);
        if !complete.exists() {
            // On Windows a write fails if another engine has finished and has the file open.
            let filled = fill(&folder).and_then(|()| Ok(files::write(&complete, "")?));
            filled.or_else(|error| if complete.exists() { Ok(()) } else { Err(error) })?;
        }
        Ok(folder)
    }

    /// Removes the entries that no run has used for `age`.
    pub(crate) fn prune(&self, age: Duration) -> Result<Pruned, FileError> {
        let mut pruned = Pruned::default();
        for section in CacheSection::ALL
            .map(|section| self.section(section))
            .iter()
            .filter(|section| section.is_dir())
        {
            for entry in WalkDir::new(section).min_depth(1).max_depth(1) {
                let entry = entry.map_err(FileError::on("list", section))?;
                let path = entry.path();
                if !is_entry(path) {
                    continue;
                }
                let used = fs::metadata(path.join(COMPLETE)).or_else(|_| fs::metadata(path));
                let used =
                    used.and_then(|used| used.modified()).map_err(FileError::on("read", path))?;
                if used.elapsed().unwrap_or_default() < age {
                    pruned.kept += 1;
                    continue;
                }
                let sizes =
                    WalkDir::new(path).into_iter().flatten().flat_map(|file| file.metadata());
                pruned.bytes +=
                    sizes.filter(fs::Metadata::is_file).map(|file| file.len()).sum::<u64>();
                // The mark goes first, so that a folder that is only half removed is made again.
                let _ = fs::remove_file(path.join(COMPLETE));
                let remove = || {
                    if entry.file_type().is_dir() {
                        fs::remove_dir_all(path)
                    } else {
                        fs::remove_file(path)
                    }
                };
                retry_if_in_use(remove).map_err(FileError::on("remove", path))?;
                pruned.removed += 1;
            }
        }
        Ok(pruned)
    }
}

/// Whether its name ends in a hash. `RHAIFORM_CACHE_DIR` may name a folder with other things in it.
fn is_entry(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let hash = name.rsplit('-').next().unwrap_or_default();
    matches!(hash.len(), 16 | 32) && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Keeps a file's entry from being pruned, if the cache can be written.
pub(crate) fn mark_used(path: &Path) {
    let _ = File::options()
        .write(true)
        .open(path)
        .and_then(|file| file.set_modified(SystemTime::now()));
}
