//! What a [`Matrix`] is, and its [`Schedule`]: checked names, and samples in the order to work on them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::sample::{Sample, SampleText};
use super::shard::Shard;
use crate::fidelity::adapters::{HighlightRequest, Highlighters};
use crate::fidelity::error::{FidelityError, NoAnswer};
use crate::fidelity::progress::{OnProgress, on_all_cores};
use crate::provenance::labelled;

/// `sha256:<hash>` by `<folder>/<file>`, as in the lock's `fixtures`.
pub(crate) type Digests = BTreeMap<String, String>;

#[derive(Debug, Clone, Default)]
pub(crate) struct Matrix {
    /// The name of its fixture folder, such as `golden-all`.
    pub(crate) folder: String,
    pub(crate) grammars: Vec<String>,
    pub(crate) themes: Vec<String>,
    pub(crate) samples: PathBuf,
    /// Where its fixture files are. Without this they live in the cache alone.
    pub(crate) committed: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    /// The lock's digests. If given, every fixture that is made or read must match.
    pub(crate) locked: Option<Digests>,
}

pub(super) struct Schedule<'a> {
    highlighters: &'a Highlighters<'a>,
    pub(super) themes: Vec<String>,
    /// This shard's samples, heaviest first, so that no core is left with a long one at the end.
    samples: Vec<Sample>,
    /// The fixtures of all shards.
    pub(super) fixture_names: BTreeSet<String>,
}

/// One sample, read and ready to send.
pub(super) struct SampleJob<'a> {
    pub(super) sample: &'a Sample,
    pub(super) request: HighlightRequest<'a>,
    pub(super) raw_hash: &'a str,
}

impl Matrix {
    pub(super) fn schedule<'a>(
        &self,
        highlighters: &'a Highlighters<'a>,
    ) -> Result<Schedule<'a>, FidelityError> {
        let plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if self.folder.is_empty() || !self.folder.chars().all(plain) {
            return Err(FidelityError::BadFolderName(self.folder.clone()));
        }
        let catalogue = highlighters.packages.grammars();
        let grammars = catalogue.select(&self.grammars)?;
        let themes = highlighters.packages.themes().select(&self.themes)?;
        let mut samples = Sample::find_all(&self.samples, &grammars)?;
        let fixture_names = samples.iter().map(Sample::fixture_name).collect();
        if let Some(shard) = self.shard {
            samples.retain(|s| grammars.binary_search(&s.grammar).is_ok_and(|at| shard.takes(at)));
        }
        // A grammar is compiled once, and a sample scanned once a theme at a higher cost a byte.
        let size = |path: &Path| path.metadata().map_or(0, |metadata| metadata.len());
        samples.sort_by_cached_key(|sample| {
            let scanning = 10 * size(&sample.path) * themes.len() as u64;
            Reverse(size(&catalogue.file(&sample.grammar)) + scanning)
        });
        Ok(Schedule { highlighters, themes, samples, fixture_names })
    }

    pub(super) fn lock_key(&self, fixture_name: &str) -> String {
        format!("{}/{fixture_name}", self.folder)
    }

    /// A fixture's entry in [`Digests`], provided that the lock does not contradict it.
    pub(super) fn digest(
        &self,
        job: &SampleJob<'_>,
        hash: &str,
    ) -> Result<(String, String), FidelityError> {
        let (name, digest) = (self.lock_key(&job.sample.fixture_name()), labelled(hash));
        let cause = match self.locked.as_ref().map(|locked| locked.get(&name)) {
            Some(None) => "is not in the lock".into(),
            Some(Some(locked)) if *locked != digest => {
                format!("is {digest}, but the lock has {locked}")
            }
            _ => return Ok((name, digest)),
        };
        Err(FidelityError::NotAsLocked { name, cause })
    }
}

impl Schedule<'_> {
    /// Does `work` for each sample, on all cores, holding one sample at a time on each.
    pub(super) fn run<T: Send>(
        &self,
        task: &'static str,
        on_progress: OnProgress<'_>,
        work: impl Fn(&SampleJob<'_>) -> Result<T, FidelityError> + Sync,
    ) -> Result<Vec<T>, FidelityError> {
        on_all_cores(task, &self.samples, on_progress, |sample| {
            self.highlighters.deadline.check()?;
            let SampleText { text, raw_hash } = SampleText::read(&sample.path)?;
            let (grammar, name) = (&sample.grammar, sample.path.display().to_string());
            let request =
                HighlightRequest { sample: &name, grammar, themes: &self.themes, source: &text };
            work(&SampleJob { sample, request, raw_hash: &raw_hash })
        })
    }
}

/// Every result, unless the oracle failed on some sample.
pub(super) fn all_answered<T>(results: Vec<Result<T, NoAnswer>>) -> Result<Vec<T>, FidelityError> {
    let others = results.iter().filter(|result| result.is_err()).count().saturating_sub(1);
    let results: Result<_, _> = results.into_iter().collect();
    results.map_err(|first| FidelityError::Failed { first: Box::new(first), others })
}
