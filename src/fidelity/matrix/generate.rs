//! Making a matrix's fixtures: [`Matrix::generate`].

use std::path::Path;

use super::cache::FixtureCache;
use super::schedule::{Digests, Matrix, all_answered};
use crate::fidelity::adapters::Highlighters;
use crate::fidelity::error::FidelityError;
use crate::fidelity::progress::OnProgress;
use crate::support::files;

#[derive(Debug, Default)]
pub(crate) struct Generated {
    /// One for each fixture.
    pub(crate) digests: Digests,
    /// How many the oracle was asked for. The rest came from the cache.
    pub(crate) made: usize,
    /// How many files were created or changed, outside the cache.
    pub(crate) written: usize,
}

impl Matrix {
    /// Puts the fixtures in `out`, else in the committed folder, else in the cache alone.
    ///
    /// If the oracle fails on a sample, the other fixtures are still made.
    pub(crate) fn generate(
        &self,
        out: Option<&Path>,
        highlighters: &Highlighters<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<Generated, FidelityError> {
        let folder = out.or(self.committed.as_deref());
        let cache = FixtureCache::new(highlighters);
        let results = self.schedule(highlighters)?.run("generating", on_progress, |job| {
            let made = match cache.cached_or_fresh(job.request, job.raw_hash)? {
                Ok(made) => made,
                Err(failure) => return Ok(Err(failure)),
            };
            let digest = self.digest(job, &made.hash)?;
            let outdated = folder
                .map(|folder| folder.join(job.sample.fixture_name()))
                .filter(|path| !files::read_bytes(path).is_ok_and(|old| old == made.bytes));
            if let Some(path) = &outdated {
                files::write(path, &made.bytes)?;
            }
            Ok(Ok((digest, !made.from_cache, outdated.is_some())))
        })?;
        let mut generated = Generated::default();
        for ((name, digest), made, written) in all_answered(results)? {
            generated.digests.insert(name, digest);
            generated.made += usize::from(made);
            generated.written += usize::from(written);
        }
        Ok(generated)
    }
}
