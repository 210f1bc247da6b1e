//! The [`Origin`] of a run says when, where and against what it ran, and how to run it again.

use std::process::Command;
use std::time::Duration;

use chrono::{SecondsFormat, Utc};
use indexmap::IndexSet;

use crate::data::{CaseResult, RunConclusion, SuiteRun, TargetKind};
use crate::support::{files, text};
use crate::{Deadline, process};

const GIT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Clone)]
pub(crate) struct RerunFlag {
    /// The flag and its value, quoted for a shell.
    pub(crate) text: String,
    /// If this is set, the flag is repeated only for a suite that used this kind of target.
    pub(crate) target: Option<TargetKind>,
}

pub(super) struct Origin {
    /// The time, in ISO 8601 format.
    started: String,
    rerun_flags: Option<Vec<RerunFlag>>,
}

pub(super) struct RunFacts<'a> {
    pub(super) started: &'a str,
    /// Pairs of a label and a value.
    pub(super) others: IndexSet<(&'static str, String)>,
}

impl Origin {
    pub(super) fn now(rerun_flags: Option<Vec<RerunFlag>>) -> Self {
        Self { started: Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true), rerun_flags }
    }

    pub(super) fn facts(&self, run: &RunConclusion) -> RunFacts<'_> {
        let mut others = IndexSet::new();
        if let Some(report) = run.suites.first().map(|suite| &suite.report) {
            let commit = report.build.get("commit").and_then(|commit| commit.as_str());
            let commit = commit.filter(|&commit| commit != "local").map(str::to_owned);
            others.insert(("Platform", report.platform.to_string()));
            others.insert(("Commit", commit.or_else(checked_out_commit).unwrap_or("local".into())));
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
        // A flag for a target that the script never uses would fail the rerun.
        let matters =
            |flag: &&RerunFlag| flag.target.is_none_or(|it| run.targets.contains_key(&it));
        let flags = self.rerun_flags.as_ref()?.iter().filter(matters);
        let flags: String = flags.map(|flag| format!(" {}", flag.text)).collect();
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
        TargetKind::Seed => "Seed",
    }
}

/// The commit of the working directory, if that is in a git checkout.
fn checked_out_commit() -> Option<String> {
    let mut git = Command::new("git");
    git.args(["rev-parse", "--verify", "HEAD"]);
    let output = process::run(git, "", &Deadline::after(GIT_TIMEOUT)).ok()?;
    (output.code == 0).then(|| output.stdout.trim().to_owned())
}
