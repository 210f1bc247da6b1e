//! Remembers the [`LastFailures`] of each suite, for `--last-failed`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::reporter::Reporter;
use crate::FileError;
use crate::data::{CaseResult, Conclusion, Event};
use crate::provenance::sha256;
use crate::support::{files, output};

/// What a rerun of one suite must repeat.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct LastFailures {
    /// Each script that failed or was kept from running, with the seed that it had.
    pub(crate) scripts: BTreeMap<String, u64>,
    /// The shells from `--shell` on which they did so.
    pub(crate) shells: Vec<String>,
    /// The lines from `--setting` with which they did so.
    pub(crate) app_settings: BTreeMap<String, String>,
}

impl LastFailures {
    pub(crate) fn of_suite(folder: &Path) -> Self {
        files::read_json(&file_of(folder)).unwrap_or_default()
    }

    /// `passes` are one run of the suite, once for each shell.
    fn update(&mut self, passes: &[Conclusion]) {
        // A shard, or a run on some grammars alone, does not show that the rest have been fixed.
        let whole = passes.iter().filter(|pass| !pass.is_narrowed);
        for case in whole.flat_map(|pass| &pass.run.cases).filter(|case| !case.was_blocked()) {
            self.scripts.remove(&case.script.name);
        }
        if self.scripts.is_empty() {
            *self = Self::default();
        }
        for pass in passes.iter().filter(|pass| !pass.conforms()) {
            for CaseResult { script, .. } in cases_to_rerun(pass) {
                self.scripts.entry(script.name.clone()).or_insert(script.seed.unwrap_or(pass.seed));
            }
            let new_shell = pass.shell.clone().filter(|shell| !self.shells.contains(shell));
            self.shells.extend(new_shell);
            self.app_settings.extend(pass.app_settings.iter().cloned());
        }
    }
}

pub(super) struct LastFailed;

impl Reporter for LastFailed {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        let Event::RunConcluded(run) = event else { return Ok(()) };
        let folder_of = |pass: &Conclusion| pass.run.selection.suite.folder.clone();
        for passes in run.suites.chunk_by(|a, b| folder_of(a) == folder_of(b)) {
            let folder = folder_of(&passes[0]);
            let mut failures = LastFailures::of_suite(&folder);
            failures.update(passes);
            // A cache that cannot be written is no reason to fail a run.
            let _ = match failures.scripts.is_empty() {
                true => output::remove(&file_of(&folder)),
                false => files::write_json(&file_of(&folder), &failures),
            };
        }
        Ok(())
    }
}

/// A failure that belongs to no single script needs every script to be rerun.
fn cases_to_rerun(pass: &Conclusion) -> impl Iterator<Item = &CaseResult> {
    let mismatches = || pass.goldens.iter().flat_map(|check| &check.mismatches);
    let needs_all =
        pass.own_failures().next().is_some() || mismatches().any(|it| it.script.is_none());
    pass.run.cases.iter().filter(move |case| {
        needs_all
            || !case.is_ok()
            || mismatches().any(|it| it.script.as_ref() == Some(&case.script.name))
    })
}

fn file_of(folder: &Path) -> PathBuf {
    // The compiled-in cases are unpacked somewhere new each time.
    let place = if files::is_compiled_in(folder) {
        files::real_path_or_same(Path::new(".")).join(files::COMPILED_IN)
    } else {
        folder.to_owned()
    };
    files::cache_dir().join("last-failed").join(&sha256(place.as_os_str().as_encoded_bytes())[..32])
}
