//! [`Freshness`]: whether the oracle would still make the fixtures that a matrix has.

use std::fmt;
use std::path::Path;

use super::cache::{FixtureBytes, FixtureCache};
use super::schedule::{Matrix, SampleJob, Schedule, all_answered};
use crate::FileError;
use crate::fidelity::adapters::Highlighters;
use crate::fidelity::error::FidelityError;
use crate::fidelity::progress::OnProgress;
use crate::provenance::labelled;
use crate::support::files;

#[derive(Debug)]
pub(crate) struct Freshness {
    pub(crate) checked: usize,
    /// In order of name, and empty if all is fresh.
    pub(crate) stale: Vec<Stale>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Stale {
    /// The file's path, or `<folder>/<file>` for a fixture that has no file.
    pub(crate) name: String,
    pub(crate) staleness: Staleness,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Staleness {
    Changed,
    Missing,
    LeftOver,
}

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match self.staleness {
            Staleness::Changed => write!(f, "changed: {name} is not what the oracle gives now"),
            Staleness::Missing => write!(f, "missing: {name}"),
            Staleness::LeftOver => write!(f, "left over: {name} belongs to no sample; remove it"),
        }
    }
}

impl Matrix {
    /// Reruns the oracle on every sample, and compares with the files in `out`, else the
    /// committed ones, else the locked digests, else what the cache held.
    pub(crate) fn check(
        &self,
        out: Option<&Path>,
        highlighters: &Highlighters<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<Freshness, FidelityError> {
        let folder = out.or(self.committed.as_deref());
        let schedule = self.schedule(highlighters)?;
        let cache = &FixtureCache::new(highlighters);
        let results = schedule.run("checking", on_progress, |job| {
            let recorded = self.recorded_digest(job, cache);
            let made = match cache.fresh(job.request, job.raw_hash)? {
                Ok(made) => made,
                Err(failure) => return Ok(Err(failure)),
            };
            let file = job.sample.fixture_name();
            let (name, same) = match folder.map(|folder| folder.join(&file)) {
                Some(path) => (path.display().to_string(), file_holds(&path, &made)?),
                None => (self.lock_key(&file), recorded.map(|old| old == labelled(&made.hash))),
            };
            Ok(Ok(match same {
                Some(true) => None,
                Some(false) => Some(Stale { name, staleness: Staleness::Changed }),
                None => Some(Stale { name, staleness: Staleness::Missing }),
            }))
        })?;
        let checked = results.len();
        let mut stale: Vec<_> = all_answered(results)?.into_iter().flatten().collect();
        let left_over = self.left_over(folder, &schedule)?.into_iter();
        stale.extend(left_over.map(|name| Stale { name, staleness: Staleness::LeftOver }));
        stale.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Freshness { checked, stale })
    }

    fn recorded_digest(&self, job: &SampleJob<'_>, cache: &FixtureCache<'_>) -> Option<String> {
        match &self.locked {
            Some(locked) => locked.get(&self.lock_key(&job.sample.fixture_name())).cloned(),
            None => cache.cached(job.request, job.raw_hash).map(|made| labelled(&made.hash)),
        }
    }

    fn left_over(
        &self,
        folder: Option<&Path>,
        schedule: &Schedule<'_>,
    ) -> Result<Vec<String>, FileError> {
        let unknown = |file: &str| !schedule.fixture_names.contains(file);
        Ok(match folder {
            Some(folder) if !folder.exists() => Vec::new(),
            Some(folder) => files::list(folder, "json")?
                .into_iter()
                .filter(|path| unknown(&path.file_name().unwrap_or_default().to_string_lossy()))
                .map(|path| path.display().to_string())
                .collect(),
            None => {
                let (keys, prefix) = (self.locked.iter().flat_map(|l| l.keys()), self.lock_key(""));
                keys.filter(|key| key.strip_prefix(&prefix).is_some_and(unknown)).cloned().collect()
            }
        })
    }
}

/// Whether the file has the text of `made`, however it was saved, or `None` if there is no file.
fn file_holds(path: &Path, made: &FixtureBytes) -> Result<Option<bool>, FileError> {
    match files::read_bytes(path) {
        Err(error) if error.is_not_found() => Ok(None),
        read => {
            let text = files::decode(&read?).unwrap_or_default().replace("\r\n", "\n");
            Ok(Some(text.as_bytes() == made.bytes))
        }
    }
}
