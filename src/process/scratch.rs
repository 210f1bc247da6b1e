//! The [`RUN_ID`] that identifies this run, and the temporary folders that are named after it.

use std::sync::LazyLock;
use std::{env, fs, io};

use miette::Diagnostic;
use tempfile::TempDir;

use crate::support::blame::{Blame, Blamed};
use crate::support::sharing::retry_if_in_use;

/// Distinguishes this engine's processes and folders from those of any other.
pub(super) static RUN_ID: LazyLock<String> = LazyLock::new(|| {
    format!("{:016x}", getrandom::u64().expect("the system provides random numbers"))
});

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("cannot write in the temporary folder {}: {}", env::temp_dir().display(), .0.kind())]
#[diagnostic(
    code(rhaiform::temporary_folder),
    help("make room there, or name another folder in TMPDIR (on Windows, in TMP)")
)]
pub(crate) struct ScratchError(#[from] io::Error);

impl Blamed for ScratchError {
    fn blame(&self) -> Blame {
        Blame::Setup
    }
}

/// Creates a temporary folder that is removed when it is dropped, or when the engine is killed.
pub(crate) fn scratch_dir() -> Result<TempDir, ScratchError> {
    Ok(tempfile::Builder::new().prefix(&prefix(&RUN_ID)).tempdir()?)
}

/// Fails if the temporary folder is missing or full, in which case a failure is not blamed on the
/// app.
pub(crate) fn check_scratch_space() -> Result<(), ScratchError> {
    Ok(fs::write(scratch_dir()?.path().join("probe"), [0; 64 * 1024])?)
}

/// Removes every [`scratch_dir`] that a run still has.
pub(super) fn remove_all(run_id: &str) {
    let prefix = prefix(run_id);
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            let _ = retry_if_in_use(|| fs::remove_dir_all(entry.path()));
        }
    }
}

fn prefix(run_id: &str) -> String {
    format!("rhaiform-{run_id}-")
}
