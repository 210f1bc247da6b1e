//! Comparing a subject with a matrix's fixtures: [`Matrix::compare`].

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::Value;

use super::Matrix;
use super::plan::Job;
use crate::FileError;
use crate::fidelity::client::Client;
use crate::fidelity::error::Failure;
use crate::fidelity::fixture::{self, Fixture};
use crate::fidelity::supply::Supply;
use crate::fidelity::token::{Borrowed, check_spans};
use crate::fidelity::{Adapter, FidelityError, Outcome, Rig};
use crate::provenance::sha256;
use crate::support::files;

/// One core's adapters.
struct Worker<'a> {
    matrix: &'a Matrix,
    backgrounds: &'a HashMap<String, String>,
    supply: Supply<'a>,
    subject: Client<'a>,
}

impl Matrix {
    /// Runs `subject` on every sample. An adapter's failure is in the outcomes of its triples.
    pub(crate) fn compare(
        &self,
        subject: &Adapter,
        rig: &Rig<'_>,
    ) -> Result<Vec<Outcome>, FidelityError> {
        let plan = self.plan(rig)?;
        let backgrounds =
            plan.themes.iter().map(|theme| Ok((theme.clone(), background(theme, rig)?)));
        let backgrounds = &backgrounds.collect::<Result<_, FileError>>()?;
        let new_worker = || {
            let (supply, subject) = (Supply::new(rig), Client::subject(subject, rig));
            Worker { matrix: self, backgrounds, supply, subject }
        };
        let mut outcomes: Vec<_> =
            plan.run(new_worker, Worker::compare)?.into_iter().flatten().collect();
        Outcome::sort(&mut outcomes);
        Ok(outcomes)
    }
}

impl Worker<'_> {
    fn compare(&mut self, job: &Job<'_>) -> Result<Vec<Outcome>, FidelityError> {
        let name = job.sample.fixture_name();
        let (path, bytes, hash) = match &self.matrix.committed {
            Some(folder) => {
                let path = folder.join(name);
                let bytes = read_committed(&path)?;
                let hash = sha256(&bytes);
                (path, bytes, hash)
            }
            None => match self.supply.cached_or_fresh(job.request, job.raw_hash)? {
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
        let mut outcomes = match self.subject.ask(job.request)? {
            Err(failure) => failed(job, &failure),
            Ok(answer) => Vec::from_iter(answer.themes.iter().map(|(theme, got)| {
                Outcome::new(job.sample, theme).judged(
                    &want.themes[theme],
                    got,
                    &self.backgrounds[theme],
                )
            })),
        };
        let share = started.elapsed().as_secs_f64() / outcomes.len() as f64;
        outcomes.iter_mut().for_each(|outcome| outcome.seconds = (share * 1e6).round() / 1e6);
        Ok(outcomes)
    }
}

fn failed(job: &Job<'_>, failure: &Failure) -> Vec<Outcome> {
    let outcome = |theme: &String| Outcome {
        error: Some(failure.for_theme(theme)),
        ..Outcome::new(job.sample, theme)
    };
    job.request.themes.iter().map(outcome).collect()
}

fn read_committed(path: &Path) -> Result<Vec<u8>, FidelityError> {
    files::read_bytes(path).map_err(|error| match error.is_not_found() {
        true => FidelityError::StaleFixture { path: path.into(), cause: "is missing".into() },
        false => error.into(),
    })
}

/// Why `fixture` cannot stand for the oracle in `job`, if it cannot.
fn unfitness(fixture: &Fixture<Borrowed<'_>>, job: &Job<'_>) -> Option<String> {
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

fn background(theme: &str, rig: &Rig<'_>) -> Result<String, FileError> {
    let theme: Value = files::read_json(&rig.packages.themes().file(theme))?;
    let usual = if theme["type"] == "light" { "#ffffff" } else { "#1e1e1e" };
    Ok(theme["colors"]["editor.background"].as_str().unwrap_or(usual).into())
}
