//! The JSON [`Report`], in the format of Nebula's own runner.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::platform::Platform;
use super::results::{CaseResult, SuiteRun};
use super::screens::ScreenHunt;
use super::target::TargetKind;
use super::tokens::{Comparison, Hunt, Shard};
use super::verdict::Verdict;
use crate::FileError;
use crate::support::blame::Blame;
use crate::support::files;
use crate::support::json::items;

const SCHEMA_VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    schema_version: u64,
    pub(crate) platform: Platform,
    /// Details of the run that goldens are not checked against.
    #[serde(default)]
    pub(crate) build: Map<String, Value>,
    pub(crate) cases: IndexMap<String, ReportedCase>,
    summary: Map<String, Value>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// A case's entry: `status`, its own fields, any `error` or `reason`, and `duration_ms`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct ReportedCase(pub(crate) Map<String, Value>);

/// What a shard's report has under `build.shard`, for `merge`.
#[derive(Serialize, Deserialize)]
pub(crate) struct ShardRecord {
    pub(crate) part: Shard,
    pub(crate) subject: String,
    pub(crate) oracle: String,
    pub(crate) samples: Option<PathBuf>,
    /// Absent where the baseline is the built-in runtime's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) baseline_family: Option<String>,
    /// From `--golden-dir`, `--no-platform-golden` and `--strict`, which hold for the merge too.
    #[serde(default)]
    pub(crate) golden_dir: Option<PathBuf>,
    #[serde(default)]
    pub(crate) skips_baseline: bool,
    #[serde(default)]
    pub(crate) is_strict: bool,
    /// The cases that skipped because this shard has none of their grammars.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) without_share: Vec<String>,
    /// The comparisons, by script name.
    pub(crate) comparisons: BTreeMap<String, Vec<Comparison>>,
}

impl Report {
    pub(crate) fn of(run: &SuiteRun, platform: &Platform) -> Self {
        let mut summary = Map::from_iter([("total".to_owned(), run.cases.len().into())]);
        for status in ["passed", "failed", "skipped"] {
            let cases = run.cases.iter().filter(|case| case.status().in_report() == status);
            summary.insert(status.to_owned(), cases.count().into());
        }
        Self {
            schema_version: SCHEMA_VERSION,
            platform: platform.clone(),
            build: build(run),
            cases: run.cases.iter().map(|case| (case.name.clone(), case.into())).collect(),
            summary,
            others: Map::new(),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let mut report: Self = files::read_json(path)?;
        if report.build.get("engine").is_some_and(|engine| engine == "rhaiform 0.1.0") {
            report.migrate_from_0_1();
        }
        Ok(report)
    }

    /// Release 0.1.0 wrote neither `not_run` nor `known_reasons`, so they are read from its `reason`s.
    fn migrate_from_0_1(&mut self) {
        let known =
            self.build.get("known_failures").and_then(Value::as_object).into_iter().flatten();
        let known = known.filter_map(|(name, _)| {
            let reason = self.cases.get(name)?.text("reason")?.strip_prefix("known failure: ")?;
            Some((name.clone(), Value::from(reason)))
        });
        self.build.insert("known_reasons".into(), Value::Object(known.collect()));
        let is_blocked = |reason: &str| {
            ["interrupted", "stopped by --fail-fast"].contains(&reason)
                || (reason.starts_with("dependency_") && reason.ends_with("_failed"))
        };
        let blocked =
            self.cases.iter().filter(|(_, case)| case.text("reason").is_some_and(is_blocked));
        self.build.insert("not_run".into(), blocked.map(|(name, _)| name.clone()).collect());
    }

    /// The texts in one of the lists under `build`.
    pub(crate) fn list(&self, key: &str) -> impl Iterator<Item = &str> {
        self.build.get(key).into_iter().flat_map(items).filter_map(Value::as_str)
    }

    /// Whether the run that wrote it said that it does not conform. Nebula's runner never says.
    pub(crate) fn declares_failure(&self) -> bool {
        self.build.get("conforms").is_some_and(|conforms| conforms != true)
    }

    /// Whether the case of this name failed, or was kept from running.
    pub(crate) fn failed_or_was_blocked(&self, case: &str) -> bool {
        self.cases[case].has_failed() || self.list("not_run").any(|name| name == case)
    }

    /// The reason that this case gave to `known_failure`, if it did fail.
    pub(crate) fn known_failure(&self, case: &str) -> Option<&str> {
        self.build.get("known_reasons")?.get(case)?.as_str()
    }

    /// Every field except `build`.
    pub(crate) fn for_goldens(&self) -> Map<String, Value> {
        let Value::Object(mut fields) = json!(self) else { unreachable!("a struct is an object") };
        fields.shift_remove("build");
        fields
    }
}

impl ReportedCase {
    /// The fields that every entry may have, and that a script therefore cannot record.
    pub(crate) const RESERVED: [&str; 4] = ["status", "duration_ms", "error", "reason"];

    pub(crate) fn text(&self, field: &str) -> Option<&str> {
        self.0.get(field)?.as_str()
    }

    /// A status that this release does not know counts as a failure.
    pub(crate) fn has_failed(&self) -> bool {
        !matches!(self.text("status"), Some("passed" | "skipped"))
    }
}

impl From<&CaseResult> for ReportedCase {
    fn from(case: &CaseResult) -> Self {
        let mut fields = Map::from_iter([("status".to_owned(), case.status().in_report().into())]);
        match &case.verdict {
            // A known failure's fields are left out. They vary with how far the case got, and
            // goldens must not depend on that.
            Verdict::KnownFailure { .. } => {}
            _ => fields.extend(case.fields.clone()),
        }
        match &case.verdict {
            Verdict::Passed => None,
            Verdict::Failed(failure) => fields.insert("error".into(), failure.to_string().into()),
            _ => fields.insert("reason".into(), case.reason().into()),
        };
        fields.insert("duration_ms".into(), (case.duration.as_millis() as u64).into());
        Self(fields)
    }
}

fn build(run: &SuiteRun) -> Map<String, Value> {
    let commit = std::env::var("GITHUB_SHA").ok().filter(|commit| !commit.is_empty());
    let by_case = |describe: &dyn Fn(&CaseResult) -> Option<Value>| {
        let entries =
            run.cases.iter().filter_map(|case| Some((case.name.clone(), describe(case)?)));
        Value::Object(entries.collect())
    };
    let known_failures = by_case(&|case| match &case.verdict {
        Verdict::KnownFailure { failure, .. } => Some(failure.to_string().into()),
        _ => None,
    });
    let known_reasons = by_case(&|case| match &case.verdict {
        Verdict::KnownFailure { reason, .. } => Some(reason.as_str().into()),
        _ => None,
    });
    let (was_retried, was_repeated) = (run.attempts > 1, run.repeats > 1);
    let flaky = by_case(&|case| Some(case.flaky.as_ref()?.to_string().into()));
    let rates = by_case(&|case| Some((case.times_failed as f64 / run.repeats as f64).into()));
    let is_unchecked =
        |case: &&CaseResult| case.failure().is_some_and(|it| it.problem.blame == Blame::Setup);
    let unchecked = Vec::from_iter(run.cases.iter().filter(is_unchecked).map(|case| &case.name));
    let not_run =
        Vec::from_iter(run.cases.iter().filter(|case| case.was_blocked()).map(|case| &case.name));
    let matrices = by_case(&|case| {
        (!case.comparisons.is_empty())
            .then(|| case.comparisons.iter().map(Comparison::summary).collect())
    });
    let hunts = by_case(&|case| {
        (!case.hunts.is_empty()).then(|| case.hunts.iter().map(Hunt::summary).collect())
    });
    let screen_hunts = by_case(&|case| {
        let summaries = case.screen_hunts.iter().map(ScreenHunt::summary);
        (!case.screen_hunts.is_empty()).then(|| summaries.collect())
    });
    let entries = [
        ("commit", Some(commit.as_deref().unwrap_or("local").into())),
        ("engine", Some(concat!("rhaiform ", env!("CARGO_PKG_VERSION")).into())),
        ("suite", Some(files::display(&run.selection.suite.folder).into())),
        ("targets", Some(json!(run.targets))),
        ("app_version", run.targets.get(&TargetKind::Version).map(|version| json!(version))),
        ("matrices", Some(matrices).filter(|found| *found != json!({}))),
        ("hunts", Some(hunts).filter(|found| *found != json!({}))),
        ("screen_hunts", Some(screen_hunts).filter(|found| *found != json!({}))),
        ("known_failures", Some(known_failures).filter(|found| *found != json!({}))),
        ("known_reasons", Some(known_reasons).filter(|found| *found != json!({}))),
        ("unchecked", (!unchecked.is_empty()).then(|| json!(unchecked))),
        ("not_run", (!not_run.is_empty()).then(|| json!(not_run))),
        ("attempts", was_retried.then(|| run.attempts.into())),
        ("flaky", was_retried.then_some(flaky)),
        ("repeats", was_repeated.then(|| run.repeats.into())),
        ("failure_rates", was_repeated.then_some(rates)),
    ];
    entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}
