//! Comparing a subject with a matrix's fixtures: [`MatrixSpec::compare`].

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use super::cache::FixtureCache;
use super::schedule::{MatrixSpec, SampleJob};
use crate::FileError;
use crate::data::tokens::{Borrowed, Comparison, Triple, UnusableFile, check_spans};
use crate::data::{Breakdown, Failure};
use crate::fidelity::adapters::{Adapter, HighlightRequest, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::fidelity::explanation::Tracer;
use crate::fidelity::fixture;
use crate::fidelity::fixture::{Fixture, Highlighted};
use crate::provenance::sha256;
use crate::search::{OnProgress, Side};
use crate::support::files;

/// What is the same for every sample of a comparison.
struct SampleComparer<'a> {
    matrix: &'a MatrixSpec,
    /// The themes that the subject is asked for.
    themes: Vec<String>,
    backgrounds: HashMap<String, String>,
    cache: FixtureCache<'a>,
    subject: &'a Adapter,
    highlighters: &'a Highlighters<'a>,
    /// Why the tracer cannot run, once that has been found out.
    no_tracer: OnceLock<String>,
}

impl MatrixSpec {
    /// Runs `subject` on every sample. Its breakdowns are in the triples; the oracle's are errors.
    pub(crate) fn compare(
        &self,
        subject: &Adapter,
        highlighters: &Highlighters<'_>,
        on_progress: OnProgress<'_>,
    ) -> Result<Comparison, FidelityError> {
        let schedule = self.schedule(highlighters)?;
        let themes = highlighters.inputs.themes.select(&self.chosen_themes())?;
        highlighters.prepare(subject, on_progress)?;
        if self.committed.is_none() {
            highlighters.prepare(&highlighters.oracle, on_progress)?;
        }
        let background =
            |theme: &String| Ok((theme.clone(), highlighters.inputs.themes.background_of(theme)?));
        let comparer = SampleComparer {
            matrix: self,
            backgrounds: themes.iter().map(background).collect::<Result<_, FileError>>()?,
            themes,
            cache: FixtureCache::new(highlighters),
            subject,
            highlighters,
            no_tracer: OnceLock::new(),
        };
        let mut comparison = Comparison {
            subject: subject.to_string(),
            oracle: highlighters.oracle.to_string(),
            ..Comparison::default()
        };
        for result in schedule.run("comparing", on_progress, |job| comparer.compare(job))? {
            match result {
                Ok(triples) => comparison.triples.extend(triples),
                Err(unusable) => comparison.unusable.push(unusable),
            }
        }
        if comparison.triples.is_empty() && !comparison.unusable.is_empty() {
            return Err(self.samples.nothing_usable(&comparison.unusable));
        }
        Triple::sort(&mut comparison.triples);
        comparison.unusable.extend(schedule.unusable);
        comparison.unusable.sort();
        Ok(Comparison {
            lacking: schedule.lacking,
            unexplained: comparer.no_tracer.into_inner(),
            ..comparison
        })
    }
}

impl SampleComparer<'_> {
    fn compare(
        &self,
        job: &SampleJob<'_>,
    ) -> Result<Result<Vec<Triple>, UnusableFile>, FidelityError> {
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
                Err(no_answer)
                    if job.sample.is_from_tree && no_answer.breakdown == Breakdown::Overflow =>
                {
                    return Ok(Err(UnusableFile::new(&job.sample.path, no_answer.headline())));
                }
                Err(no_answer) => return Err(no_answer.into()),
            },
        };
        let text = fixture::text(&bytes, &path).map_err(FidelityError::DamagedFixture)?;
        let want = Fixture::parse(&text, &path).map_err(FidelityError::DamagedFixture)?;
        if let Some(cause) = why_stale(&want, job) {
            return Err(FidelityError::StaleFixture { path, cause });
        }
        self.matrix.digest(job, &hash)?;

        let (request, started) =
            (HighlightRequest { themes: &self.themes, ..job.request }, Instant::now());
        let answered = request.send(&mut self.highlighters.connect(Side::Subject, self.subject))?;
        let seconds =
            (started.elapsed().as_secs_f64() / self.themes.len() as f64 * 1e6).round() / 1e6;
        let triple = |theme: &String| {
            let triple = Triple {
                seconds,
                is_blank: request.source.trim().is_empty(),
                ..Triple::new(job.sample, theme)
            };
            match &answered {
                Ok(got) => self.judge(triple, request, &want.themes[theme], &got.themes[theme]),
                Err(no_answer) => Ok(triple.unanswered(no_answer)),
            }
        };
        self.themes.iter().map(triple).collect::<Result<_, _>>().map(Ok)
    }

    fn judge(
        &self,
        triple: Triple,
        request: HighlightRequest<'_>,
        want: &Highlighted<Borrowed<'_>>,
        got: &Highlighted,
    ) -> Result<Triple, FidelityError> {
        let background = &self.backgrounds[&triple.theme];
        let mut triple = triple.judged(want, got, background);
        if self.no_tracer.get().is_none() {
            match triple.explain(want, got, |places| {
                Tracer::connect(self.highlighters).causes(request, places)
            }) {
                Ok(()) => {}
                Err(stopped @ FidelityError::Stopped(_)) => return Err(stopped),
                // The verdict stands without its explanation.
                Err(error) => {
                    drop(self.no_tracer.set(format!("{:#}", Failure::new(error.into(), None))))
                }
            }
        }
        Ok(triple)
    }
}

fn read_committed(path: &Path) -> Result<Vec<u8>, FidelityError> {
    files::read_bytes(path).map_err(|error| match error.is_not_found() {
        true => FidelityError::StaleFixture { path: path.into(), cause: "is missing".into() },
        false => error.into(),
    })
}

/// Explains why `fixture` cannot be used as the oracle's answer for `job`, if it cannot.
fn why_stale(fixture: &Fixture<Borrowed<'_>>, job: &SampleJob<'_>) -> Option<String> {
    let request = job.request;
    // The text is compared rather than the raw hash, which depends on the checkout's line endings.
    if fixture.source != request.source {
        return Some(format!("is stale: {} has changed", request.sample));
    }
    if fixture.grammar != request.grammar {
        return Some(format!("is for the grammar {}", fixture.grammar));
    }
    request.themes.iter().find_map(|name| match fixture.themes.get(name) {
        None => Some(format!("lacks the theme {name}")),
        Some(theme) if theme.has_no_tokens_for(request.source) => {
            Some(format!("has no tokens for {name}"))
        }
        Some(theme) => check_spans(&theme.tokens, request.source)
            .err()
            .map(|bad| format!("has a wrong span for {name} on {bad}")),
    })
}
