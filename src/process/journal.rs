//! A record of [`ProcessEvent`]s from every thread, for the trace.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// Bounds the record where nobody drains it.
const MAX_ENTRIES: usize = 4096;

static JOURNAL: Mutex<Vec<(Instant, ProcessEvent)>> = Mutex::new(Vec::new());

#[derive(Debug, serde::Serialize)]
#[serde(tag = "event")]
pub(crate) enum ProcessEvent {
    #[serde(rename = "process_started")]
    Started { pid: u32, argv: Vec<String> },
    #[serde(rename = "process_exited")]
    Exited { pid: u32, code: Option<i32>, killed: bool },
}

pub(super) fn note(event: ProcessEvent) {
    let mut journal = JOURNAL.lock().unwrap_or_else(PoisonError::into_inner);
    if journal.len() < MAX_ENTRIES {
        journal.push((Instant::now(), event));
    }
}

/// Takes what has happened since the last call.
pub(crate) fn drain_journal() -> Vec<(Instant, ProcessEvent)> {
    std::mem::take(&mut JOURNAL.lock().unwrap_or_else(PoisonError::into_inner))
}
