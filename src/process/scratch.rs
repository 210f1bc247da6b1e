//! What marks things as this run's: its [`RUN_ID`], and the temporary folders named for it.

use std::sync::LazyLock;
use std::{env, fs, io};

use tempfile::TempDir;

use crate::support::sharing::patiently;

/// Tells this engine's processes and folders from those of any other.
pub(super) static RUN_ID: LazyLock<String> = LazyLock::new(|| {
    format!("{:016x}", getrandom::u64().expect("the system provides random numbers"))
});

/// A temporary folder that goes when dropped, or when the engine is killed.
pub(crate) fn scratch_dir() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(&prefix(&RUN_ID)).tempdir()
}

/// Removes every [`scratch_dir`] that a run still has.
pub(super) fn remove_all(run_id: &str) {
    let prefix = prefix(run_id);
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            let _ = patiently(|| fs::remove_dir_all(entry.path()));
        }
    }
}

fn prefix(run_id: &str) -> String {
    format!("rhaiform-{run_id}-")
}
