//! Reads back the reports of [`Shards`], and refuses a set that is not one whole run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Platform, Report};
use crate::FileError;
use crate::fidelity::{Comparison, MatrixSettings, Shard, Triple};
use crate::suite::SuiteRun;

/// What a shard's report has under `build.shard`.
#[derive(Serialize, Deserialize)]
pub(super) struct ShardRecord {
    part: Shard,
    subject: String,
    oracle: String,
    samples: Option<PathBuf>,
    comparisons: BTreeMap<String, Vec<Comparison>>,
}

impl ShardRecord {
    pub(super) fn of(run: &SuiteRun, settings: &MatrixSettings) -> Option<Self> {
        let comparisons = run.cases.iter().filter(|case| !case.outcome.comparisons.is_empty());
        Some(Self {
            part: settings.shard?,
            subject: settings.subject.to_string(),
            oracle: settings.oracle.to_string(),
            samples: settings.samples.clone(),
            comparisons: comparisons
                .map(|case| (case.script.name.clone(), case.outcome.comparisons.clone()))
                .collect(),
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum MergeError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} is not the report of a shard: {cause}", path.display())]
    NotAShard { path: PathBuf, cause: String },
    #[error("{} and {} are not shards of one run: they differ in {what}", first.display(), other.display())]
    Unrelated { first: PathBuf, other: PathBuf, what: &'static str },
    #[error("shard {0} is given twice")]
    Twice(Shard),
    #[error("shard {index}/{count} is missing, and a score without it would mean nothing")]
    Missing { index: usize, count: usize },
}

/// What the shards have for one script.
pub(crate) enum Joined {
    /// Every shard got as far as comparing, so the script's gates can decide.
    Results(Vec<Comparison>),
    /// The report entry that stands for the script: a failed one, if any shard has one.
    Entry(Map<String, Value>),
}

pub(crate) struct Shards(Vec<(Report, ShardRecord)>);

impl Shards {
    /// `paths` must not be empty.
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self, MergeError> {
        let mut shards: Vec<(Report, ShardRecord)> = Vec::new();
        for path in paths {
            let shard = read_one(path)?;
            if let Some(what) = shards.first().and_then(|first| difference(first, &shard)) {
                return Err(MergeError::Unrelated {
                    first: paths[0].clone(),
                    other: path.clone(),
                    what,
                });
            }
            if shards.iter().any(|(_, known)| known.part == shard.1.part) {
                return Err(MergeError::Twice(shard.1.part));
            }
            shards.push(shard);
        }
        let count = shards[0].1.part.count();
        match (1..=count)
            .find(|&index| shards.iter().all(|(_, record)| record.part.index() != index))
        {
            Some(index) => Err(MergeError::Missing { index, count }),
            None => Ok(Self(shards)),
        }
    }

    /// The suite's folder, as the shards saw it from their working directory.
    pub(crate) fn suite(&self) -> &Path {
        Path::new(self.0[0].0.build.get("suite").and_then(Value::as_str).unwrap_or("matrices"))
    }

    pub(crate) fn platform(&self) -> &Platform {
        &self.0[0].0.platform
    }

    pub(crate) fn script_names(&self) -> impl Iterator<Item = &String> {
        self.0[0].0.cases.keys()
    }

    /// The settings of the one run that the shards add up to.
    pub(crate) fn settings(&self) -> Option<MatrixSettings> {
        let ShardRecord { subject, oracle, samples, .. } = &self.0[0].1;
        Some(MatrixSettings {
            subject: subject.parse().ok()?,
            oracle: oracle.parse().ok()?,
            samples: samples.clone(),
            ..MatrixSettings::default()
        })
    }

    pub(crate) fn join(&self, script: &str) -> Joined {
        let parts: Option<Vec<_>> =
            self.0.iter().map(|(_, record)| record.comparisons.get(script)).collect();
        if let Some((first, others)) = parts.as_deref().and_then(<[_]>::split_first) {
            let mut joined = (*first).clone();
            for (whole, part) in others.iter().flat_map(|other| other.iter().enumerate()) {
                match joined.get_mut(whole) {
                    Some(whole) => whole.triples.extend(part.triples.iter().cloned()),
                    None => joined.push(part.clone()),
                }
            }
            joined.iter_mut().for_each(|compared| Triple::sort(&mut compared.triples));
            return Joined::Results(joined);
        }
        let without_results =
            self.0.iter().filter(|(_, record)| !record.comparisons.contains_key(script));
        let entries = without_results.map(|(report, _)| &report.cases[script]);
        let worst = entries.min_by_key(|entry| {
            ["failed", "skipped"].map(|status| entry.get("status") != Some(&status.into()))
        });
        Joined::Entry(worst.cloned().unwrap_or_default())
    }
}

fn read_one(path: &Path) -> Result<(Report, ShardRecord), MergeError> {
    let mut report = Report::read(path)?;
    let refusal = |cause: String| MergeError::NotAShard { path: path.to_owned(), cause };
    let record = report
        .build
        .remove("shard")
        .ok_or_else(|| refusal("it was not made with --shard".into()))?;
    Ok((report, serde_json::from_value(record).map_err(|error| refusal(error.to_string()))?))
}

fn difference(
    (first, ours): &(Report, ShardRecord),
    (other, theirs): &(Report, ShardRecord),
) -> Option<&'static str> {
    [
        ("the number of shards", ours.part.count() == theirs.part.count()),
        ("their commit", first.build.get("commit") == other.build.get("commit")),
        ("their scripts", first.cases.keys().eq(other.cases.keys())),
        ("their subject", ours.subject == theirs.subject),
        ("their oracle", ours.oracle == theirs.oracle),
        ("their samples", ours.samples == theirs.samples),
    ]
    .into_iter()
    .find_map(|(what, agrees)| (!agrees).then_some(what))
}
