//! What a [`Matrix`] is, and its [`Plan`]: checked names, and samples in the order to work on them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::fidelity::client::Request;
use crate::fidelity::error::Failure;
use crate::fidelity::sample::{Sample, Source};
use crate::fidelity::{FidelityError, Progress, Rig, Shard};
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

pub(super) struct Plan<'a> {
    rig: &'a Rig<'a>,
    pub(super) themes: Vec<String>,
    /// This shard's samples, heaviest first, so that no core is left with a long one at the end.
    samples: Vec<Sample>,
    /// The fixtures of all shards.
    pub(super) fixture_names: BTreeSet<String>,
}

/// One sample, read and ready to send.
pub(super) struct Job<'a> {
    pub(super) sample: &'a Sample,
    pub(super) request: Request<'a>,
    pub(super) raw_hash: &'a str,
}

impl Matrix {
    pub(super) fn plan<'a>(&self, rig: &'a Rig<'a>) -> Result<Plan<'a>, FidelityError> {
        let plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if self.folder.is_empty() || !self.folder.chars().all(plain) {
            return Err(FidelityError::BadFolderName(self.folder.clone()));
        }
        let catalogue = rig.packages.grammars();
        let grammars = catalogue.select(&self.grammars)?;
        let themes = rig.packages.themes().select(&self.themes)?;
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
        Ok(Plan { rig, themes, samples, fixture_names })
    }

    pub(super) fn lock_key(&self, fixture_name: &str) -> String {
        format!("{}/{fixture_name}", self.folder)
    }

    /// A fixture's entry in [`Digests`], provided that the lock does not contradict it.
    pub(super) fn digest(
        &self,
        job: &Job<'_>,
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

impl Plan<'_> {
    /// Does `work` for each sample, on all cores, holding one sample at a time on each.
    pub(super) fn run<S, T: Send>(
        &self,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &Job<'_>) -> Result<T, FidelityError> + Sync,
    ) -> Result<Vec<T>, FidelityError> {
        let (done, total) = (Mutex::new(0), self.samples.len());
        self.rig.spread(&self.samples, new_state, |state, sample| {
            let Source { text, raw_hash } = Source::read(&sample.path)?;
            let (grammar, name) = (&sample.grammar, sample.path.display().to_string());
            let request = Request { sample: &name, grammar, themes: &self.themes, source: &text };
            let result = work(state, &Job { sample, request, raw_hash: &raw_hash })?;
            // Held over the call, so that the count is never seen to go back.
            let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
            *done += 1;
            (self.rig.progress)(Progress::Sample { done: *done, total });
            Ok(result)
        })
    }
}

/// Every result, unless the oracle failed on some sample.
pub(super) fn all_answered<T>(results: Vec<Result<T, Failure>>) -> Result<Vec<T>, FidelityError> {
    let others = results.iter().filter(|result| result.is_err()).count().saturating_sub(1);
    let results: Result<_, _> = results.into_iter().collect();
    results.map_err(|first| FidelityError::Failed { first: Box::new(first), others })
}
