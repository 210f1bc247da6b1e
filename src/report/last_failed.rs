//! Remembers which scripts of each suite failed when they last ran, for `--last-failed`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::reporter::Reporter;
use crate::FileError;
use crate::model::{Conclusion, Event, Script};
use crate::provenance::sha256;
use crate::support::{files, output};

pub(super) struct LastFailed;

/// The names of the scripts, for the suite in `folder`.
pub(crate) fn failed_last_time(folder: &Path) -> BTreeSet<String> {
    files::read_json(&memory_of(folder)).unwrap_or_default()
}

impl Reporter for LastFailed {
    fn report(&mut self, event: &Event) -> Result<(), FileError> {
        let Event::RunConcluded(run) = event else { return Ok(()) };
        let folder_of = |conclusion: &Conclusion| conclusion.run.selection.suite.folder.clone();
        // A suite comes once for each shell.
        for rounds in run.suites.chunk_by(|a, b| folder_of(a) == folder_of(b)) {
            let folder = folder_of(&rounds[0]);
            let mut failed = failed_last_time(&folder);
            let cases = rounds.iter().flat_map(|conclusion| {
                conclusion.run.cases.iter().map(move |case| (conclusion, case))
            });
            for (_, case) in cases.clone().filter(|(_, case)| !case.was_blocked()) {
                failed.remove(&case.script.name);
            }
            let red = cases.filter(|(conclusion, case)| {
                case.failure().is_some() || breaks_goldens(conclusion, &case.script)
            });
            failed.extend(red.map(|(_, case)| case.script.name.clone()));
            // A cache that cannot be written is no reason to fail a run.
            let _ = match failed.is_empty() {
                true => output::withdraw(&memory_of(&folder)),
                false => files::write_json(&memory_of(&folder), &failed),
            };
        }
        Ok(())
    }
}

fn breaks_goldens(conclusion: &Conclusion, script: &Script) -> bool {
    let mut mismatches = conclusion.goldens.iter().flat_map(|check| &check.mismatches);
    mismatches.any(|(_, mismatch)| {
        ['.', '['].iter().any(|next| mismatch.starts_with(&format!("cases.{}{next}", script.name)))
    })
}

fn memory_of(folder: &Path) -> PathBuf {
    // The compiled-in cases are unpacked somewhere new each time.
    let place = if files::is_compiled_in(folder) {
        files::real_path_or_same(Path::new(".")).join(files::COMPILED_IN)
    } else {
        folder.to_owned()
    };
    files::cache_dir().join("last-failed").join(&sha256(place.as_os_str().as_encoded_bytes())[..32])
}
