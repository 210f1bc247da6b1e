//! Reads back the reports of [`Shards`], and refuses a set that is not one whole run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use miette::Diagnostic;
use serde_json::Value;

use super::goldens::GoldenOptions;
use crate::FileError;
use crate::data::tokens::Shard;
use crate::data::{Failure, Platform, Problem, Report, ShardRecord, script_of};
use crate::fidelity::MatrixSettings;
use crate::support::blame::{Blame, Blamed};

#[derive(Debug, thiserror::Error, Diagnostic)]
#[diagnostic(
    code(rhaiform::shard::set),
    help("give the report of each shard of one `run --shard I/N`, once")
)]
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

impl Blamed for ShardError {
    fn blame(&self) -> Blame {
        Blame::Setup
    }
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

    /// Fills in the options missing from `asked` with those that the shards ran with.
    pub(crate) fn golden_options(&self, asked: GoldenOptions) -> GoldenOptions {
        let record = &self.0[0].1;
        GoldenOptions {
            folder: asked.folder.or_else(|| record.golden_dir.clone()),
            skips_baseline: asked.skips_baseline || record.skips_baseline,
            family: record.baseline_family.clone(),
            ..asked
        }
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.0.iter().any(|(_, record)| record.is_strict)
    }

    /// The shards' warnings and failures that belong to no single case. A shard that failed with no
    /// stated reason differed from the baseline, which is expected if `will_update_goldens`.
    pub(super) fn diagnostics(&self, will_update_goldens: bool) -> Vec<Failure> {
        let reports = || self.0.iter().map(|(report, _)| report);
        let listed = |key| IndexSet::<_>::from_iter(reports().flat_map(|report| report.list(key)));
        let warnings = listed("warnings")
            .into_iter()
            .map(|text| Failure::warning(in_a_shard(Blame::Script, text), None));
        let failures = listed("failures")
            .into_iter()
            .map(|text| Failure::new(in_a_shard(Blame::Setup, text), None));
        let mut diagnostics = Vec::from_iter(failures.chain(warnings));

        let has_stated_reason = |report: &Report| {
            report.list("failures").next().is_some()
                || report.cases.keys().any(|case| report.failed_or_was_blocked(case))
        };
        if !will_update_goldens
            && reports().any(|it| it.declares_failure() && !has_stated_reason(it))
        {
            let problem = in_a_shard(Blame::WrongAnswer, "its report does not match its goldens");
            diagnostics.push(Failure::new(problem, None));
        }
        diagnostics
    }

    /// The settings of the one run that the shards add up to.
    pub(crate) fn settings(&self) -> Option<MatrixSettings> {
        let ShardRecord { subject, oracle, samples, .. } = &self.0[0].1;
        Some(MatrixSettings {
            subject: Some(subject.parse().ok()?),
            oracle: oracle.parse().ok()?,
            samples: samples.clone(),
            ..MatrixSettings::default()
        })
    }
}

pub(super) fn in_a_shard(blame: Blame, text: &str) -> Problem {
    Problem::blaming(blame, format!("in a shard: {text}"))
        .help("that shard's own output has the details")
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
        ("their goldens", ours.golden_dir == theirs.golden_dir),
    ]
    .into_iter()
    .find_map(|(what, agrees)| (!agrees).then_some(what))
}
