//! The [`CaseResult`] of each case, and the [`SuiteRun`] that they add up to.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Map, Value};

use super::failure::Failure;
use super::screens::ScreenHunt;
use super::suite::{Script, Selection};
use super::target::TargetKind;
use super::tokens::{Comparison, Hunt};
use super::verdict::{SkipReason, Status, Verdict};

/// How a script, or one variant of it, ended, and what it recorded.
#[derive(Debug, Clone)]
pub(crate) struct CaseResult {
    /// The script's name, followed by `[value]` for a variant.
    pub(crate) name: String,
    pub(crate) script: Script,
    pub(crate) verdict: Verdict,
    pub(crate) warnings: Vec<Failure>,
    pub(crate) fields: Map<String, Value>,
    pub(crate) comparisons: Vec<Comparison>,
    pub(crate) hunts: Vec<Hunt>,
    pub(crate) screen_hunts: Vec<ScreenHunt>,
    /// Every script, file and folder that it read or looked for.
    pub(crate) inputs: BTreeSet<PathBuf>,
    pub(crate) duration: Duration,
    /// How it failed in an earlier attempt, if it has passed since.
    pub(crate) flaky: Option<Box<Failure>>,
    /// In how many of the repeated runs it failed.
    pub(crate) times_failed: usize,
}

impl CaseResult {
    pub(crate) fn new(script: &Script, verdict: Verdict) -> Self {
        Self {
            name: script.name.clone(),
            script: script.clone(),
            times_failed: matches!(verdict, Verdict::Failed(_)).into(),
            verdict,
            warnings: Vec::new(),
            fields: Map::new(),
            comparisons: Vec::new(),
            hunts: Vec::new(),
            screen_hunts: Vec::new(),
            inputs: BTreeSet::new(),
            duration: Duration::ZERO,
            flaky: None,
        }
    }

    pub(crate) fn status(&self) -> Status {
        match self.verdict {
            Verdict::Passed if self.flaky.is_some() => Status::Flaky,
            Verdict::Passed => Status::Passed,
            Verdict::Skipped(_) => Status::Skipped,
            Verdict::KnownFailure { .. } => Status::KnownFailure,
            Verdict::Failed(_) => Status::Failed,
        }
    }

    /// The failure that makes the run red, if there is one.
    pub(crate) fn failure(&self) -> Option<&Failure> {
        if let Verdict::Failed(failure) = &self.verdict { Some(failure) } else { None }
    }

    /// Like [`Self::failure`], but also returns a known failure or the failure of an earlier
    /// attempt.
    pub(crate) fn any_failure(&self) -> Option<&Failure> {
        match &self.verdict {
            Verdict::Failed(failure) | Verdict::KnownFailure { failure, .. } => Some(failure),
            Verdict::Passed | Verdict::Skipped(_) => self.flaky.as_deref(),
        }
    }

    /// A one-line reason for the status. A plain pass has none.
    pub(crate) fn reason(&self) -> Option<String> {
        match &self.verdict {
            Verdict::Skipped(reason) => Some(reason.to_string()),
            Verdict::KnownFailure { reason, .. } => Some(format!("known failure: {reason}")),
            Verdict::Passed | Verdict::Failed(_) => self.any_failure().map(Failure::title),
        }
    }

    pub(crate) fn was_blocked(&self) -> bool {
        matches!(&self.verdict, Verdict::Skipped(reason) if reason.is_blocked())
    }

    pub(crate) fn is_matrix_case(&self) -> bool {
        !self.comparisons.is_empty() || self.is_empty_shard()
    }

    /// Whether it skipped because its shard has none of its grammars.
    pub(crate) fn is_empty_shard(&self) -> bool {
        matches!(self.verdict, Verdict::Skipped(SkipReason::EmptyShard(_)))
    }

    /// Whether the case neither failed nor was prevented from running.
    pub(crate) fn is_ok(&self) -> bool {
        self.failure().is_none() && !self.was_blocked()
    }
}

#[derive(Debug, Clone)]
pub(crate) struct SuiteRun {
    pub(crate) selection: Selection,
    pub(crate) cases: Vec<CaseResult>,
    /// The runtime, subject, oracle and other targets that were used.
    pub(crate) targets: BTreeMap<TargetKind, String>,
    pub(crate) duration: Duration,
    /// Which of the attempts or repeats these results are from.
    pub(crate) round: usize,
    pub(crate) attempts: usize,
    pub(crate) repeats: usize,
}

impl SuiteRun {
    pub(crate) fn tally(&self) -> Tally {
        Tally(self.cases.iter().map(CaseResult::status).collect())
    }

    pub(crate) fn is_clean(&self) -> bool {
        self.cases.iter().all(CaseResult::is_ok)
    }
}

/// Shows as "9 passed, 1 skipped".
pub(crate) struct Tally(Vec<Status>);

impl Tally {
    pub(crate) fn of(&self, status: Status) -> usize {
        self.0.iter().filter(|&&found| found == status).count()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (flaky, known) = (self.of(Status::Flaky), self.of(Status::KnownFailure));
        write!(f, "{} passed", self.of(Status::Passed) + flaky)?;
        for status in [Status::Failed, Status::Skipped] {
            if let count @ 1.. = self.of(status) {
                write!(f, ", {count} {status}")?;
            }
        }
        if known > 0 {
            write!(f, ", {}", crate::support::text::count(known, "known failure"))?;
        }
        if flaky > 0 {
            write!(f, " ({flaky} flaky)")?;
        }
        Ok(())
    }
}
