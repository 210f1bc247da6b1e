//! [`Activity`]: what a script does while it runs, for whoever shows or records it.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Location, Screen};
use crate::process::ProcessEvent;

pub(crate) enum Activity<'a> {
    /// A runtime, subject or oracle has come into use.
    Target {
        role: &'a str,
        name: &'a str,
    },
    Exchange(&'a Exchange<'a>),
    Process {
        at: Instant,
        event: &'a ProcessEvent,
    },
    Print(&'a str),
    Artifact {
        name: &'a str,
        text: &'a str,
    },
    /// Long work has come this far, out of `total` if that is known.
    Progress {
        task: &'a str,
        done: usize,
        total: Option<usize>,
    },
    /// The runtime's state at a failure.
    Evidence {
        snapshot: &'a Value,
        screens: &'a [Screen],
    },
}

/// A request and its reply.
pub(crate) struct Exchange<'a> {
    pub(crate) at: Instant,
    pub(crate) took: Duration,
    pub(crate) location: Option<Location>,
    pub(crate) method: &'a str,
    pub(crate) params: &'a Value,
    /// The line received, if one was.
    pub(crate) reply: Option<&'a str>,
    /// Why there was no result.
    pub(crate) error: Option<String>,
}
