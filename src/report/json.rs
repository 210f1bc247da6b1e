//! The JSON [`Report`], in the format of Nebula's own runner.

use std::path::Path;
use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::flat::{Collision, Flat, flatten};
use super::shards::ShardRecord;
use crate::FileError;
use crate::fidelity::MatrixSettings;
use crate::script::Verdict;
use crate::suite::{CaseResult, SuiteRun};
use crate::support::{files, secrets};

const SCHEMA_VERSION: u64 = 1;

/// Such as `linux-x86_64`. The part before the first `-` is its family.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Platform(String);

impl Platform {
    pub(crate) fn current() -> Self {
        Self(format!(
            "{}-{}",
            std::env::consts::OS,
            std::env::consts::ARCH.replace("aarch64", "arm64")
        ))
    }

    pub(crate) fn family(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }
}

impl FromStr for Platform {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let platform = Self(name.to_owned());
        // The family names a file in the golden folder.
        let family = platform.family().to_lowercase();
        let is_word = !family.is_empty() && family.chars().all(|c| c.is_alphanumeric() || c == '_');
        match is_word && !["common", "whitelist", "builtin"].contains(&family.as_str()) {
            true => Ok(platform),
            false => Err("it must start with a family such as linux, macos or windows"),
        }
    }
}

impl std::fmt::Display for Platform {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(super) schema_version: u64,
    pub(crate) platform: Platform,
    /// All that goldens must not see.
    #[serde(default)]
    pub(crate) build: Map<String, Value>,
    pub(crate) cases: IndexMap<String, Map<String, Value>>,
    summary: Map<String, Value>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

impl Report {
    pub(crate) fn of(run: &SuiteRun, platform: &Platform, matrices: &MatrixSettings) -> Self {
        let object = |value| if let Value::Object(entries) = value { entries } else { Map::new() };
        Self {
            schema_version: SCHEMA_VERSION,
            platform: platform.clone(),
            build: object(build(run, matrices)),
            cases: run.cases.iter().map(|case| (case.script.name.clone(), fields(case))).collect(),
            summary: object(json!(run.tally())),
            others: Map::new(),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        files::read_json(path)
    }

    pub(crate) fn write(&self, path: &Path) -> Result<(), FileError> {
        let json = serde_json::to_string_pretty(self).map_err(FileError::on("write", path))?;
        files::write(path, secrets::redact(json) + "\n")
    }

    pub(super) fn flat(&self) -> Result<Flat, Collision> {
        let seen = json!({ "schema_version": self.schema_version, "platform": self.platform, "cases": self.cases, "summary": self.summary });
        flatten(seen.as_object().into_iter().flatten().chain(&self.others))
    }
}

fn fields(case: &CaseResult) -> Map<String, Value> {
    let (status, explanation) = match &case.outcome.verdict {
        Verdict::Passed => ("passed", None),
        Verdict::Skipped(reason) => {
            ("skipped", Some(("reason".to_owned(), reason.as_str().into())))
        }
        Verdict::Failed(failure) => {
            ("failed", Some(("error".to_owned(), failure.to_string().into())))
        }
    };
    let mut fields = Map::from_iter([("status".to_owned(), status.into())]);
    fields.extend(case.outcome.fields.clone());
    fields.extend(explanation);
    fields.insert("duration_ms".into(), (case.duration.as_millis() as u64).into());
    fields
}

fn build(run: &SuiteRun, matrices: &MatrixSettings) -> Value {
    let commit = std::env::var("GITHUB_SHA").ok().filter(|commit| !commit.is_empty());
    let mut build = json!({
        "commit": commit.as_deref().unwrap_or("local"),
        "engine": concat!("rhaiform ", env!("CARGO_PKG_VERSION")),
        "suite": files::display(&run.selection.suite.folder),
        "targets": run.targets,
    });
    if run.attempts > 1 {
        build["attempts"] = run.attempts.into();
        build["flaky"] = run
            .cases
            .iter()
            .filter_map(|case| Some((&case.script.name, case.flaky.as_ref()?.to_string())))
            .collect();
    }
    if run.repeats > 1 {
        let rate = |case: &CaseResult| case.times_failed as f64 / run.repeats as f64;
        build["repeats"] = run.repeats.into();
        build["failure_rates"] =
            run.cases.iter().map(|case| (&case.script.name, rate(case))).collect();
    }
    if let Some(record) = ShardRecord::of(run, matrices) {
        build["shard"] = json!(record);
    }
    build
}
