//! The runner's [`Event`]s and results. Every output is made from these.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use super::{Script, Selection};
use crate::script::{Activity, Failure, Outcome, Verdict};

pub(crate) type Sink = Rc<dyn Fn(&Event)>;

pub(crate) enum Event<'a> {
    /// The scripts are about to run on a fresh instance; `round` counts from 1.
    SuiteStarted {
        selection: &'a Selection,
        round: usize,
    },
    CaseStarted(&'a Script),
    Activity(&'a Activity<'a>),
    CaseFinished(&'a CaseResult),
}

#[derive(Debug, Clone)]
pub(crate) struct CaseResult {
    pub(crate) script: Script,
    pub(crate) outcome: Outcome,
    pub(crate) duration: Duration,
    /// It never ran, because of a critical failure or an interrupt.
    pub(crate) was_blocked: bool,
    /// How it failed in an earlier attempt, if it has passed since.
    pub(crate) flaky: Option<Box<Failure>>,
    /// In how many of the repeated runs it failed.
    pub(crate) times_failed: usize,
}

impl CaseResult {
    pub(crate) fn new(script: &Script, outcome: Outcome, duration: Duration) -> Self {
        let times_failed = matches!(outcome.verdict, Verdict::Failed(_)).into();
        Self {
            script: script.clone(),
            outcome,
            duration,
            was_blocked: false,
            flaky: None,
            times_failed,
        }
    }

    pub(crate) fn failure(&self) -> Option<&Failure> {
        match &self.outcome.verdict {
            Verdict::Failed(failure) => Some(failure),
            Verdict::Passed | Verdict::Skipped(_) => None,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct SuiteRun {
    pub(crate) selection: Selection,
    pub(crate) cases: Vec<CaseResult>,
    /// What ran, by role: `runtime`, `subject`, `oracle`.
    pub(crate) targets: BTreeMap<String, String>,
    pub(crate) duration: Duration,
    /// Which of the attempts or repeats these results are from.
    pub(crate) round: usize,
    pub(crate) attempts: usize,
    pub(crate) repeats: usize,
}

impl SuiteRun {
    pub(crate) fn tally(&self) -> Tally {
        let count = |is: fn(&Verdict) -> bool| {
            self.cases.iter().filter(|case| is(&case.outcome.verdict)).count()
        };
        Tally {
            total: self.cases.len(),
            passed: count(|verdict| matches!(verdict, Verdict::Passed)),
            failed: count(|verdict| matches!(verdict, Verdict::Failed(_))),
            skipped: count(|verdict| matches!(verdict, Verdict::Skipped(_))),
        }
    }

    /// Whether every case had its turn, and none failed.
    pub(crate) fn is_clean(&self) -> bool {
        self.cases.iter().all(|case| case.failure().is_none() && !case.was_blocked)
    }
}

#[derive(Debug, Clone, Copy, serde::Serialize)]
pub(crate) struct Tally {
    pub(crate) total: usize,
    pub(crate) passed: usize,
    pub(crate) failed: usize,
    pub(crate) skipped: usize,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed", self.passed)?;
        for (count, label) in [(self.failed, "failed"), (self.skipped, "skipped")] {
            if count > 0 {
                write!(f, ", {count} {label}")?;
            }
        }
        Ok(())
    }
}
