//! The [`Origin`] of a run: when, where and against what it was made, and how to make it again.

use std::process::Command;

use chrono::{SecondsFormat, Utc};
use indexmap::IndexSet;

use crate::model::{CaseResult, RunConclusion, SuiteRun, TargetKind};
use crate::support::{files, text};

pub(super) struct Origin {
    /// In ISO 8601.
    started: String,
    target_flags: Option<Vec<(TargetKind, String)>>,
}

pub(super) struct RunFacts<'a> {
    pub(super) started: &'a str,
    /// Each with its label.
    pub(super) others: IndexSet<(&'static str, String)>,
}

impl Origin {
    pub(super) fn now(target_flags: Option<Vec<(TargetKind, String)>>) -> Self {
        Self { started: Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true), target_flags }
    }

    pub(super) fn facts(&self, run: &RunConclusion) -> RunFacts<'_> {
        let mut others = IndexSet::new();
        if let Some(report) = run.suites.first().map(|suite| &suite.report) {
            let commit = report.build.get("commit").and_then(|commit| commit.as_str());
            let commit = commit.filter(|&commit| commit != "local").map(str::to_owned);
            others.insert(("Platform", report.platform.to_string()));
            others.insert(("Commit", commit.or_else(checked_out).unwrap_or("local".into())));
        }
        let targets = run.suites.iter().flat_map(|suite| &suite.run.targets);
        others.extend(targets.map(|(kind, name)| (label(*kind), name.clone())));
        others.insert(("Engine", concat!("rhaiform ", env!("CARGO_PKG_VERSION")).into()));
        RunFacts { started: &self.started, others }
    }

    /// The command that runs the script of `case` alone, on the same target.
    pub(super) fn rerun(&self, run: &SuiteRun, case: &CaseResult) -> Option<String> {
        let script = match files::is_compiled_in(&case.script.path) {
            true => format!("--filter {}", text::quoted(&case.script.name)),
            false => text::quoted(&files::display(&case.script.path)),
        };
        // A flag for a target that the script never uses would get a warning.
        let flags =
            self.target_flags.as_ref()?.iter().filter(|(kind, _)| run.targets.contains_key(kind));
        let flags: String = flags.map(|(_, flag)| format!(" {flag}")).collect();
        Some(text::visible(&format!("rhaiform run {script}{flags}")))
    }
}

fn label(kind: TargetKind) -> &'static str {
    match kind {
        TargetKind::Runtime => "Target",
        TargetKind::Version => "App version",
        TargetKind::Shell => "Shell",
        TargetKind::Subject => "Subject",
        TargetKind::Oracle => "Oracle",
    }
}

/// The commit of the working directory, if that is in a git checkout.
fn checked_out() -> Option<String> {
    let git = Command::new("git").args(["rev-parse", "--verify", "HEAD"]).output().ok()?;
    git.status.success().then(|| String::from_utf8_lossy(&git.stdout).trim().to_owned())
}
