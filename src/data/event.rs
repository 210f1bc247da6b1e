//! The [`Event`]s of a run. Every output is made from these.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::conclusion::{Conclusion, RunConclusion, SuitePaths};
use super::failure::PaneContents;
use super::results::CaseResult;
use super::source::Location;
use super::suite::Selection;
use super::target::TargetKind;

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

/// A request and its reply.
#[derive(Clone)]
pub(crate) struct Exchange {
    pub(crate) at: Instant,
    pub(crate) took: Duration,
    pub(crate) method: String,
    pub(crate) params: Value,
    /// The line received, if one was.
    pub(crate) reply: Option<String>,
    /// Why there was no result.
    pub(crate) error: Option<String>,
}

/// A program that the engine started has begun or ended.
#[derive(Debug, Clone, serde::Serialize)]
#[serde(tag = "event")]
pub(crate) enum ProcessEvent {
    #[serde(rename = "process_started")]
    Started { pid: u32, argv: Vec<String> },
    #[serde(rename = "process_exited")]
    Exited { pid: u32, code: Option<i32>, killed: bool },
}
