//! A record of [`ProcessEvent`]s from every thread, for the trace.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::thread::ThreadId;
use std::time::Instant;

use crate::data::ProcessEvent;

/// Limits memory when nothing drains the journal.
const MAX_ENTRIES: usize = 4096;

/// Each entry names the thread that will drain it, or has `None` if any thread may.
static JOURNAL: Mutex<Vec<(Option<ThreadId>, Instant, ProcessEvent)>> = Mutex::new(Vec::new());

thread_local! {
    /// Whether this thread drains the journal. Parallel cases each drain their own entries, but an
    /// adapter's worker thread never drains.
    static DRAINS: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn record(event: ProcessEvent) {
    let mut journal = JOURNAL.lock().unwrap_or_else(PoisonError::into_inner);
    if journal.len() < MAX_ENTRIES {
        journal.push((DRAINS.get().then(|| thread::current().id()), Instant::now(), event));
    }
}

/// Removes and returns the events since the last call, except those that belong to another thread.
pub(crate) fn drain_journal() -> Vec<(Instant, ProcessEvent)> {
    DRAINS.set(true);
    let me = thread::current().id();
    let mut journal = JOURNAL.lock().unwrap_or_else(PoisonError::into_inner);
    let mine = journal.extract_if(.., |(owner, ..)| owner.is_none_or(|owner| owner == me));
    mine.map(|(_, at, event)| (at, event)).collect()
}
