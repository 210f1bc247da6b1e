//! What a [`MatrixSpec`] is, and its [`Schedule`]: checked names, and samples in the order to work on them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::FileError;
use crate::data::tokens::{Shard, UnusableFile};
use crate::fidelity::adapters::{HighlightRequest, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::fidelity::samples::{Sample, SampleFolder, SampleText};
use crate::provenance::labelled;
use crate::search::{NoAnswer, OnProgress, SearchError, on_all_cores};
use crate::support::files;

/// `sha256:<hash>` by `<folder>/<file>`, as in the lock's `fixtures`.
pub(crate) type Digests = BTreeMap<String, String>;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct MatrixSpec {
    /// The name of its fixture folder, such as `golden-all`.
    pub(crate) folder: String,
    pub(crate) grammars: Vec<String>,
    pub(crate) themes: Vec<String>,
    pub(crate) samples: SampleFolder,
    /// Where its fixture files are. Without this they live in the cache alone.
    pub(crate) committed: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    /// Unless these are empty, the grammars and the themes that a run is narrowed to.
    pub(crate) only_grammars: Vec<String>,
    pub(crate) only_themes: Vec<String>,
    /// The lock's digests. If given, every fixture that is made or read must match.
    pub(crate) locked: Option<Digests>,
    /// The fixtures that the project's other matrices keep in its folder, which are not left over.
    pub(crate) shared_fixtures: BTreeSet<String>,
}

pub(super) struct Schedule<'a> {
    highlighters: &'a Highlighters<'a>,
    /// All the themes, which a fixture has even if the run is narrowed.
    pub(super) themes: Vec<String>,
    pub(super) unusable: Vec<UnusableFile>,
    /// The grammars that a source tree has no file for.
    pub(super) lacking: Vec<String>,
    /// This shard's samples, grouped by grammar. The slowest come first, so that the cores finish
    /// at about the same time.
    samples: Vec<Sample>,
    /// The fixtures of all shards, and of any matrix that shares the folder.
    pub(super) fixture_names: BTreeSet<String>,
}

/// One sample, read and ready to send.
pub(super) struct SampleJob<'a> {
    pub(super) sample: &'a Sample,
    pub(super) request: HighlightRequest<'a>,
    pub(super) raw_hash: &'a str,
}

impl MatrixSpec {
    pub(crate) fn chosen_grammars(&self) -> Vec<String> {
        narrowed(&self.grammars, &self.only_grammars)
    }

    pub(crate) fn chosen_themes(&self) -> Vec<String> {
        narrowed(&self.themes, &self.only_themes)
    }

    pub(super) fn schedule<'a>(
        &self,
        highlighters: &'a Highlighters<'a>,
    ) -> Result<Schedule<'a>, FidelityError> {
        let plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if self.folder.is_empty() || !self.folder.chars().all(plain) {
            return Err(FidelityError::BadFolderName(self.folder.clone()));
        }
        let catalogue = &highlighters.inputs.grammars;
        catalogue.select(&self.grammars)?;
        let grammars = catalogue.select(&self.chosen_grammars())?;
        let themes = highlighters.inputs.themes.select(&self.themes)?;
        let found = self.samples.samples(&grammars, catalogue)?;
        let (mut samples, unusable, lacking) = (found.samples, found.unusable, found.lacking);
        let mut fixture_names = self.shared_fixtures.clone();
        fixture_names.extend(samples.iter().map(Sample::fixture_name));
        if let Some(shard) = self.shard {
            samples.retain(|s| grammars.binary_search(&s.grammar).is_ok_and(|at| shard.takes(at)));
        }
        // This estimates each grammar's cost. The grammar is compiled once, and each sample is
        // scanned once per theme, which costs about ten times as much per byte.
        let mut weights = BTreeMap::new();
        for Sample { grammar, path, .. } in &samples {
            let scanning = 10 * path.metadata().map_or(0, |file| file.len()) * themes.len() as u64;
            *weights.entry(grammar.clone()).or_insert(catalogue.size_of(grammar)) += scanning;
        }
        samples.sort_by_key(|sample| Reverse(weights[&sample.grammar]));
        Ok(Schedule { highlighters, themes, unusable, lacking, samples, fixture_names })
    }

    /// The names of its fixture files.
    pub(crate) fn fixture_names(
        &self,
        highlighters: &Highlighters<'_>,
    ) -> Result<BTreeSet<String>, FidelityError> {
        Ok(self.schedule(highlighters)?.fixture_names)
    }

    pub(super) fn lock_key(&self, fixture_name: &str) -> String {
        format!("{}/{fixture_name}", self.folder)
    }

    /// Returns a fixture's entry for [`Digests`]. Fails if there is a lock and it does not match.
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
    /// The JSON files in `folder` that belong to no sample.
    pub(super) fn left_over_in(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let mut paths = if folder.exists() {
            files::list(&files::real_path(folder)?, "json")?
        } else {
            Vec::new()
        };
        paths.retain(|path| {
            !self.fixture_names.contains(&*path.file_name().unwrap_or_default().to_string_lossy())
        });
        Ok(paths)
    }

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
            let (grammar, name) = (&sample.grammar, files::display(&sample.path));
            let request =
                HighlightRequest { sample: &name, grammar, themes: &self.themes, source: &text };
            work(&SampleJob { sample, request, raw_hash: &raw_hash })
        })
    }
}

fn narrowed(names: &[String], only: &[String]) -> Vec<String> {
    names.iter().filter(|name| only.is_empty() || only.contains(name)).cloned().collect()
}

/// Every result, unless the oracle failed on some sample.
pub(super) fn all_answered<T>(results: Vec<Result<T, NoAnswer>>) -> Result<Vec<T>, FidelityError> {
    let others = results.iter().filter(|result| result.is_err()).count().saturating_sub(1);
    let results: Result<_, _> = results.into_iter().collect();
    results.map_err(|first| SearchError::OracleFailed { first: Box::new(first), others }.into())
}
