//! Tracks the snapshot files that a run uses, across all its shells and jobs. This finds files that
//! are used for two different values, and files that no case uses.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::snapshot_file::{SNAPSHOT_FOLDER, SnapshotFile};
use crate::data::{FAMILIES, Platform, Problem, Script, Suite};
use crate::support::files;
use crate::support::json::same;

/// Maps each file to the first case that used it, and to its value. Clones share one map.
#[derive(Clone, Default)]
pub(crate) struct UsedSnapshotFiles(Arc<Mutex<HashMap<String, (String, Value)>>>);

impl UsedSnapshotFiles {
    /// Fails if the file was already used for another value, because it can never match both.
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

    /// Lists the snapshot files of `suite` that no case uses. A script that has not passed may have
    /// stopped early, so its files are never listed.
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

/// Windows and macOS ignore case in file names.
fn key(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// Whether the script may use this file on another platform, or in a branch that it did not take.
fn is_for_another_run(name: &str, script: &Script) -> bool {
    let own_family = Platform::current().family();
    FAMILIES.iter().any(|family| *family != own_family && name.contains(family))
        || files::read_text(&script.path)
            .is_ok_and(|code| code.contains(&format!("to_match_snapshot({name:?})")))
}
