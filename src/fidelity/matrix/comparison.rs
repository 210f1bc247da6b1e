//! Comparing a subject with a matrix's fixtures: [`Matrix::compare`].

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cache::FixtureCache;
use super::schedule::{Matrix, SampleJob};
use super::triple::Triple;
use crate::FileError;
use crate::fidelity::adapters::{Adapter, Highlighters};
use crate::fidelity::error::{FidelityError, NoAnswer};
use crate::fidelity::fixture::{self, Fixture};
use crate::fidelity::progress::OnProgress;
use crate::fidelity::token::{Borrowed, check_spans};
use crate::provenance::sha256;
use crate::support::files;

/// What one `compare` found. A shard's report carries these for `merge`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Comparison {
    pub(crate) subject: String,
    pub(crate) oracle: String,
    /// The grammars that this subject is known to fail, with the reasons.
    pub(crate) known_held: BTreeMap<String, String>,
    pub(crate) triples: Vec<Triple>,
}

/// What is the same for every sample of a comparison.
struct SampleComparer<'a> {
    matrix: &'a Matrix,
    backgrounds: &'a HashMap<String, String>,
    cache: FixtureCache<'a>,
    subject: &'a Adapter,
    highlighters: &'a Highlighters<'a>,
}

impl Matrix {
    /// Runs `subject` on every sample. An adapter's failure is in its triples.
    pub(crate) fn compare(
        &self,
        subject: &Adapter,
        highlighters: &Highlighters<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<Vec<Triple>, FidelityError> {
        let schedule = self.schedule(highlighters)?;
        let backgrounds = schedule
            .themes
            .iter()
            .map(|theme| Ok((theme.clone(), background(theme, highlighters)?)));
        let backgrounds = &backgrounds.collect::<Result<_, FileError>>()?;
        let cache = FixtureCache::new(highlighters);
        let comparer = SampleComparer { matrix: self, backgrounds, cache, subject, highlighters };
        let by_sample = schedule.run("comparing", on_progress, |job| comparer.compare(job))?;
        let mut triples = by_sample.concat();
        Triple::sort(&mut triples);
        Ok(triples)
    }
}

impl SampleComparer<'_> {
    fn compare(&self, job: &SampleJob<'_>) -> Result<Vec<Triple>, FidelityError> {
        let name = job.sample.fixture_name();
        let (path, bytes, hash) = match &self.matrix.committed {
            Some(folder) => {
                let path = folder.join(name);
                let bytes = read_committed(&path)?;
                let hash = sha256(&bytes);
                (path, bytes, hash)
            }
            None => match self.cache.cached_or_fresh(job.request, job.raw_hash)? {
                Ok(made) => (PathBuf::from(name), made.bytes, made.hash),
                Err(failure) => return Ok(failed(job, &failure)),
            },
        };
        let text = fixture::text(&bytes, &path).map_err(FidelityError::DamagedFixture)?;
        let want = Fixture::parse(&text, &path).map_err(FidelityError::DamagedFixture)?;
        if let Some(cause) = unfitness(&want, job) {
            return Err(FidelityError::StaleFixture { path, cause });
        }
        self.matrix.digest(job, &hash)?;

        let started = Instant::now();
        let mut triples = match self.highlighters.ask_subject(self.subject, job.request)? {
            Err(failure) => failed(job, &failure),
            Ok(answer) => Vec::from_iter(answer.themes.iter().map(|(theme, got)| {
                Triple::new(job.sample, theme).judged(
                    &want.themes[theme],
                    got,
                    &self.backgrounds[theme],
                )
            })),
        };
        let share = started.elapsed().as_secs_f64() / triples.len() as f64;
        triples.iter_mut().for_each(|triple| triple.seconds = (share * 1e6).round() / 1e6);
        Ok(triples)
    }
}

fn failed(job: &SampleJob<'_>, failure: &NoAnswer) -> Vec<Triple> {
    let triple = |theme: &String| Triple {
        error: Some(failure.for_theme(theme)),
        ..Triple::new(job.sample, theme)
    };
    job.request.themes.iter().map(triple).collect()
}

fn read_committed(path: &Path) -> Result<Vec<u8>, FidelityError> {
    files::read_bytes(path).map_err(|error| match error.is_not_found() {
        true => FidelityError::StaleFixture { path: path.into(), cause: "is missing".into() },
        false => error.into(),
    })
}

/// Why `fixture` cannot stand for the oracle in `job`, if it cannot.
fn unfitness(fixture: &Fixture<Borrowed<'_>>, job: &SampleJob<'_>) -> Option<String> {
    let request = job.request;
    // The text and not the raw hash, which a checkout with other line ends would change.
    if fixture.source != request.source {
        return Some(format!("is stale: {} has changed", request.sample));
    }
    if fixture.grammar != request.grammar {
        return Some(format!("is for the grammar {}", fixture.grammar));
    }
    request.themes.iter().find_map(|name| match fixture.themes.get(name) {
        None => Some(format!("lacks the theme {name}")),
        Some(theme) if theme.ignores(request.source) => Some(format!("has no tokens for {name}")),
        Some(theme) => check_spans(&theme.tokens, request.source)
            .err()
            .map(|bad| format!("has a wrong span for {name} on {bad}")),
    })
}

fn background(theme: &str, highlighters: &Highlighters<'_>) -> Result<String, FileError> {
    let theme: Value = files::read_json(&highlighters.packages.themes().file(theme))?;
    let usual = if theme["type"] == "light" { "#ffffff" } else { "#1e1e1e" };
    Ok(theme["colors"]["editor.background"].as_str().unwrap_or(usual).into())
}
