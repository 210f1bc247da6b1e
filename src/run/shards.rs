//! Reads back the reports of [`Shards`], and refuses a set that is not one whole run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::FileError;
use crate::fidelity::{MatrixSettings, Shard};
use crate::model::{Platform, Report, ShardRecord, script_of};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ShardError {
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

pub(crate) struct Shards(pub(super) Vec<(Report, ShardRecord)>);

impl Shards {
    /// `paths` must not be empty.
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self, ShardError> {
        let mut shards: Vec<(Report, ShardRecord)> = Vec::new();
        for path in paths {
            let shard = read_one(path)?;
            if let Some(what) = shards.first().and_then(|first| difference(first, &shard)) {
                return Err(ShardError::Unrelated {
                    first: paths[0].clone(),
                    other: path.clone(),
                    what,
                });
            }
            if shards.iter().any(|(_, known)| known.part == shard.1.part) {
                return Err(ShardError::Twice(shard.1.part));
            }
            shards.push(shard);
        }
        let count = shards[0].1.part.count();
        match (1..=count)
            .find(|&index| shards.iter().all(|(_, record)| record.part.index() != index))
        {
            Some(index) => Err(ShardError::Missing { index, count }),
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

    /// The family whose baseline the shards were held to, or `None` for the built-in runtime's.
    pub(crate) fn baseline_family(&self) -> Option<String> {
        self.0[0].1.baseline_family.clone()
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
}

fn read_one(path: &Path) -> Result<(Report, ShardRecord), ShardError> {
    let mut report = Report::read(path)?;
    let refusal = |cause: String| ShardError::NotAShard { path: path.to_owned(), cause };
    let record = report
        .build
        .remove("shard")
        .ok_or_else(|| refusal("it was not made with --shard".into()))?;
    Ok((report, serde_json::from_value(record).map_err(|error| refusal(error.to_string()))?))
}

pub(super) fn script_names(report: &Report) -> BTreeSet<&str> {
    report.cases.keys().map(|case| script_of(case)).collect()
}

fn difference(
    (first, ours): &(Report, ShardRecord),
    (other, theirs): &(Report, ShardRecord),
) -> Option<&'static str> {
    [
        ("the number of shards", ours.part.count() == theirs.part.count()),
        ("their commit", first.build.get("commit") == other.build.get("commit")),
        ("their scripts", script_names(first) == script_names(other)),
        ("their subject", ours.subject == theirs.subject),
        ("their oracle", ours.oracle == theirs.oracle),
        ("their samples", ours.samples == theirs.samples),
    ]
    .into_iter()
    .find_map(|(what, agrees)| (!agrees).then_some(what))
}
