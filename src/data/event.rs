//! The [`Event`]s of a run. Every output is made from these.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::conclusion::{Conclusion, RunConclusion, SuitePaths};
use super::failure::PaneContents;
use super::results::CaseResult;
use super::source::Location;
use super::suite::Selection;
use super::target::TargetKind;

/// The variants are listed in the order in which they occur.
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

/// One script's events are delivered together, even when scripts run in parallel.
#[derive(Clone)]
pub(crate) enum CaseEvent {
    Started {
        name: String,
        at: Instant,
    },
    Activity(Activity),
    Finished(Box<CaseResult>),
    /// A variant has finished, and its parent case, named here, continues.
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
    /// The progress of a long task. `total` is absent if it is not known.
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
