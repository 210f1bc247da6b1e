//! Making a matrix's fixtures: [`MatrixSpec::generate`].

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::cache::FixtureCache;
use super::drift::Drift;
use super::schedule::{Digests, MatrixSpec, all_answered};
use crate::FileError;
use crate::data::tokens::UnusableFile;
use crate::fidelity::adapters::Highlighters;
use crate::fidelity::error::FidelityError;
use crate::fidelity::fixture::Fixture;
use crate::search::OnProgress;
use crate::support::files;
use crate::support::files::MAX_FILE_BYTES;

#[derive(Debug, Default)]
pub(crate) struct Generated {
    /// One for each fixture.
    pub(crate) digests: Digests,
    /// How many the oracle was asked for. The rest came from the cache.
    pub(crate) made: usize,
    /// How many files were created or changed, outside the cache.
    pub(crate) written: usize,
    /// How the files that were replaced have changed, by grammar.
    pub(crate) drift: BTreeMap<String, Drift>,
    /// The fixtures in the folder that belong to no sample.
    pub(crate) left_over: Vec<PathBuf>,
    pub(crate) unusable: Vec<UnusableFile>,
}

impl Generated {
    /// Deletes the left-over fixtures, and returns them. Other JSON files stay left over.
    pub(crate) fn remove_left_over(&mut self) -> Result<Vec<PathBuf>, FileError> {
        let fixtures = Vec::from_iter(
            self.left_over.extract_if(.., |path| files::read_json::<Fixture>(path).is_ok()),
        );
        fixtures
            .iter()
            .try_for_each(|path| fs::remove_file(path).map_err(FileError::on("remove", path)))?;
        Ok(fixtures)
    }
}

/// What became of one sample.
struct GeneratedFixture {
    grammar: String,
    digest: (String, String),
    is_made: bool,
    is_written: bool,
    drift: Option<Drift>,
}

impl MatrixSpec {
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
        let (cache, schedule) = (FixtureCache::new(highlighters), self.schedule(highlighters)?);
        // A damaged file in the committed folder is overwritten, but `out` may hold the user's own
        // files.
        let outputs =
            out.iter().flat_map(|out| schedule.fixture_names.iter().map(|name| out.join(name)));
        if let Some(path) = outputs.into_iter().find(|path| !is_free_for_fixture(path)) {
            return Err(FidelityError::NotAFixture(path));
        }
        highlighters.prepare(&highlighters.oracle, on_progress)?;
        let results = schedule.run("generating", on_progress, |job| {
            let made = match cache.cached_or_fresh(job.request, job.raw_hash)? {
                Ok(made) => made,
                Err(no_answer) => return Ok(Err(no_answer)),
            };
            let digest = self.digest(job, &made.hash)?;
            let path = folder.map(|folder| folder.join(job.sample.fixture_name()));
            let old = path.as_ref().and_then(|path| files::read_bytes(path).ok());
            let outdated = path.filter(|_| old.as_ref() != Some(&made.bytes));
            if let Some(path) = &outdated {
                if made.bytes.len() as u64 > MAX_FILE_BYTES {
                    return Err(FidelityError::FixtureTooLarge {
                        sample: job.request.sample.into(),
                    });
                }
                files::write(path, &made.bytes)?;
            }
            let drift =
                old.filter(|_| outdated.is_some()).map(|old| Drift::between(&old, &made.bytes));
            let (grammar, is_made, is_written) =
                (job.sample.grammar.clone(), !made.from_cache, outdated.is_some());
            Ok(Ok(GeneratedFixture { grammar, digest, is_made, is_written, drift }))
        })?;
        let left_over =
            folder.map(|folder| schedule.left_over_in(folder)).transpose()?.unwrap_or_default();
        let mut generated =
            Generated { left_over, unusable: schedule.unusable, ..Generated::default() };
        for fixture in all_answered(results)? {
            generated.digests.extend([fixture.digest]);
            generated.made += usize::from(fixture.is_made);
            generated.written += usize::from(fixture.is_written);
            if let Some(drift) = fixture.drift {
                *generated.drift.entry(fixture.grammar).or_default() += drift;
            }
        }
        Ok(generated)
    }
}

fn is_free_for_fixture(path: &Path) -> bool {
    let is_fixture = |text: String| text.is_empty() || text.contains("\"grammarSourceHash\"");
    !path.exists() || files::read_text(path).is_ok_and(is_fixture)
}
