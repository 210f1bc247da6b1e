//! A record of [`ProcessEvent`]s from every thread, for the trace.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Instant;

/// Bounds the record where nobody drains it.
const MAX_ENTRIES: usize = 4096;

/// Each entry with the thread that will take it, or `None` if any may.
static JOURNAL: Mutex<Vec<(Option<ThreadId>, Instant, ProcessEvent)>> = Mutex::new(Vec::new());

thread_local! {
    /// Cases that run side by side each take their own entries; an adapter's worker takes none.
    static DRAINS: Cell<bool> = const { Cell::new(false) };
}

#[derive(Debug, Clone, serde::Serialize)]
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
        journal.push((DRAINS.get().then(|| thread::current().id()), Instant::now(), event));
    }
}

/// Takes what has happened since the last call.
pub(crate) fn drain_journal() -> Vec<(Instant, ProcessEvent)> {
    DRAINS.set(true);
    let me = thread::current().id();
    let mut journal = JOURNAL.lock().unwrap_or_else(PoisonError::into_inner);
    let mine = journal.extract_if(.., |(owner, ..)| owner.is_none_or(|owner| owner == me));
    mine.map(|(_, at, event)| (at, event)).collect()
}
