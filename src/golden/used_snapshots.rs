//! The [`UsedSnapshots`] of a run, across all its shells and jobs. They show when one file is asked
//! to hold two values, and which files no case uses.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::snapshot::{SNAPSHOT_FOLDER, SnapshotFile};
use crate::model::{FAMILIES, Platform, Problem, Script, Suite};
use crate::support::files;
use crate::support::json::same;

/// The first case that used each file, and its value. Clones share one list.
#[derive(Clone, Default)]
pub(crate) struct UsedSnapshots(Arc<Mutex<HashMap<String, (String, Value)>>>);

impl UsedSnapshots {
    /// Fails if the file already stands for another value, since the next run could then only fail.
    pub(crate) fn add(&self, file: &SnapshotFile, case: &str) -> Result<(), Box<Problem>> {
        let mut used = self.lock();
        let (first, value) = used.entry(key(&file.path)).or_insert((case.into(), file.value()));
        if same(value, &file.value()) {
            return Ok(());
        }
        let path = files::display(&file.path);
        let problem =
            Problem::unchecked_data(format!("{first} has already used {path} for another value"));
        Err(problem
            .help("give each value a name of its own; letter case does not tell two names apart on every system")
            .into())
    }

    /// The snapshots of `suite` that no case uses. Only a script that `has_passed` is known to have
    /// used all of its own.
    pub(crate) fn left_over(
        &self,
        suite: &Suite,
        has_passed: impl Fn(&Script) -> bool,
    ) -> Vec<PathBuf> {
        let folder = suite.folder.join(SNAPSHOT_FOLDER);
        let saved = ["json", "txt"]
            .into_iter()
            .flat_map(|end| files::list(&folder, end).unwrap_or_default());
        let may_be_used_by = |path: &Path, script: &Script| {
            let stem = files::stem(path);
            let name = stem.strip_prefix(&script.name).and_then(|rest| rest.strip_prefix('.'));
            name.is_some_and(|name| !has_passed(script) || is_for_another_run(name, script))
        };
        let is_left_over = |path: &PathBuf| {
            !self.lock().contains_key(&key(path))
                && !suite.scripts.iter().any(|script| may_be_used_by(path, script))
        };
        saved.filter(is_left_over).collect()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, (String, Value)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Windows and macOS do not tell letter case apart in file names.
fn key(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// Whether the script may use this snapshot on another platform, or in a branch that it did not take.
fn is_for_another_run(name: &str, script: &Script) -> bool {
    let own_family = Platform::current().family();
    FAMILIES.iter().any(|family| *family != own_family && name.contains(family))
        || files::read_text(&script.path)
            .is_ok_and(|code| code.contains(&format!("to_match_snapshot({name:?})")))
}
