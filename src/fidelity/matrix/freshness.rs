//! [`Freshness`]: whether the oracle would still make the fixtures that a matrix has.

use std::fmt;
use std::path::Path;

use super::cache::{FixtureBytes, FixtureCache};
use super::drift::Drift;
use super::schedule::{MatrixSpec, SampleJob, Schedule, all_answered};
use crate::FileError;
use crate::fidelity::adapters::Highlighters;
use crate::fidelity::error::FidelityError;
use crate::provenance::labelled;
use crate::search::OnProgress;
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

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Staleness {
    /// Holds the fields that differ, if there is an old file to compare with.
    Changed(Option<String>),
    Missing,
    LeftOver,
}

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match &self.staleness {
            Staleness::Changed(None) => {
                write!(f, "changed: {name} is not what the oracle gives now")
            }
            Staleness::Changed(Some(fields)) => write!(f, "changed: {name} is stale in {fields}"),
            Staleness::Missing => write!(f, "missing: {name}"),
            Staleness::LeftOver => write!(f, "left over: {name} belongs to no sample"),
        }
    }
}

impl MatrixSpec {
    /// Reruns the oracle on every sample. The result is compared with the first of these that is
    /// available: the files in `out`, the committed files, the lock's digests, and the cache.
    pub(crate) fn check(
        &self,
        out: Option<&Path>,
        highlighters: &Highlighters<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<Freshness, FidelityError> {
        let folder = out.or(self.committed.as_deref());
        let schedule = self.schedule(highlighters)?;
        highlighters.prepare(&highlighters.oracle, on_progress)?;
        let cache = &FixtureCache::new(highlighters);
        let results = schedule.run("checking", on_progress, |job| {
            let recorded = self.recorded_digest(job, cache);
            let made = match cache.fresh(job.request, job.raw_hash)? {
                Ok(made) => made,
                Err(failure) => return Ok(Err(failure)),
            };
            let file = job.sample.fixture_name();
            let (name, staleness) = match folder.map(|folder| folder.join(&file)) {
                Some(path) => (files::display(&path), staleness_of_file(&path, &made)?),
                None => {
                    let is_changed =
                        |old| (old != labelled(&made.hash)).then_some(Staleness::Changed(None));
                    (self.lock_key(&file), recorded.map_or(Some(Staleness::Missing), is_changed))
                }
            };
            Ok(Ok(staleness.map(|staleness| Stale { name, staleness })))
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
            Some(folder) => {
                schedule.left_over_in(folder)?.iter().map(|path| files::display(path)).collect()
            }
            None => {
                let (keys, prefix) = (self.locked.iter().flat_map(|l| l.keys()), self.lock_key(""));
                keys.filter(|key| key.strip_prefix(&prefix).is_some_and(unknown)).cloned().collect()
            }
        })
    }
}

/// A file is fresh if it has the text of `made`, however it was saved.
fn staleness_of_file(path: &Path, made: &FixtureBytes) -> Result<Option<Staleness>, FileError> {
    let bytes = match files::read_bytes(path) {
        Err(error) if error.is_not_found() => return Ok(Some(Staleness::Missing)),
        read => read?,
    };
    let text = files::decode(&bytes).unwrap_or_default().replace("\r\n", "\n");
    let changed = || Staleness::Changed(Some(Drift::between(&bytes, &made.bytes).stale_fields()));
    Ok((text.as_bytes() != made.bytes).then(changed))
}
