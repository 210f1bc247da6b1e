//! Checks that a file of third-party notices mentions everything that is pinned.

use super::discrepancy::Discrepancy;
use super::lockfile::{LockSection, Submodule};
use super::project::Provenance;
use crate::FileError;
use crate::support::files;

impl Provenance {
    pub(super) fn check_notices(
        &self,
        submodules: &LockSection<Submodule>,
    ) -> Result<Vec<Discrepancy>, FileError> {
        let Some(notices) = &self.description.notices else { return Ok(Vec::new()) };
        let file = self.resolve(&notices.file);
        if !file.exists() {
            return Ok(vec![Discrepancy::NothingThere { place: file.display().to_string() }]);
        }
        let text = files::read_text(&file)?;
        let mut lacking = Vec::new();
        for (name, Submodule { commit, .. }) in submodules {
            if notices.submodules.contains(name) && !text.contains(commit) {
                lacking.push(format!("{commit}, the commit of {name}"));
            }
        }
        for source in notices.sources.iter().map(|source| self.resolve(source)) {
            if self.is_unavailable(&source) {
                continue;
            }
            let upstream = files::read_text(&source)?;
            for (names, licence) in entries(&upstream) {
                let is_listed = |name: &&str| {
                    text.lines().any(|line| has_word(line, name) && line.contains(licence))
                };
                let unlisted = names.split(',').map(str::trim).filter(|name| !is_listed(name));
                lacking.extend(unlisted.map(|name| format!("{name} with its licence {licence}")));
            }
        }
        Ok(lacking
            .into_iter()
            .map(|name| Discrepancy::NotInNotices { file: file.clone(), name })
            .collect())
    }
}

/// Each `Files:` line of a `NOTICE`, with the `SPDX:` line that follows it.
fn entries(notice: &str) -> impl Iterator<Item = (&str, &str)> {
    notice.split("\nFiles:").skip(1).map(|entry| {
        let licence = entry.lines().find_map(|line| line.strip_prefix("SPDX:"));
        (entry.lines().next().unwrap_or_default(), licence.unwrap_or_default().trim())
    })
}

/// Matches whole words only, so that `c.json` is not found in `jsonc.json`.
fn has_word(line: &str, word: &str) -> bool {
    line.contains(word)
        && line.split(|c: char| c.is_whitespace() || ",|`/".contains(c)).any(|found| found == word)
}
