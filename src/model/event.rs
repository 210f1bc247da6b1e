//! The [`Event`]s of a run. Every output is made from these.

use std::time::Instant;

use serde_json::Value;

use super::conclusion::{Conclusion, RunConclusion, SuitePaths};
use super::failure::PaneContents;
use super::results::CaseResult;
use super::source::Location;
use super::suite::Selection;
use super::target::TargetKind;
use crate::nebula::Exchange;
use crate::process::ProcessEvent;

/// In the order in which they come.
pub(crate) enum Event<'a> {
    /// The scripts are about to run on a fresh instance. `round` counts attempts or repeats from 1.
    SuiteStarted {
        name: &'a str,
        selection: &'a Selection,
        paths: &'a SuitePaths,
        round: usize,
    },
    Case(&'a CaseEvent),
    SuiteConcluded(&'a Conclusion),
    RunConcluded(&'a RunConclusion),
}

/// Those of one script come together, even when scripts run side by side.
#[derive(Clone)]
pub(crate) enum CaseEvent {
    Started {
        name: String,
        at: Instant,
    },
    Activity(Activity),
    Finished(Box<CaseResult>),
    /// A variant has finished, and the case of this name goes on.
    Resumed(String),
}

/// What a script does while it runs.
#[derive(Clone)]
pub(crate) enum Activity {
    /// A runtime, subject or oracle has come into use.
    Target(TargetKind, String),
    Request(Exchange, Option<Location>),
    Process(Instant, ProcessEvent),
    Print(String),
    /// Text to keep as a file of the case.
    Artifact {
        name: String,
        text: String,
    },
    /// The output of one launch of an app, which has ended.
    LaunchLog(String),
    /// Long work has come this far, out of `total` if that is known.
    Progress {
        task: String,
        done: usize,
        total: Option<usize>,
    },
    /// The runtime's state at a failure.
    Evidence {
        snapshot: Value,
        panes: Vec<PaneContents>,
    },
}
