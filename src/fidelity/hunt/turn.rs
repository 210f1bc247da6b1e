//! Each grammar gets a [`Turn`], whose length does not depend on the subject's speed.

use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{panic, thread};

use crate::search::{Budget, OnProgress, Timetable, cores, on_all_cores};

/// A turn has its core for at least this long, which limits how many adapters run at once.
const MIN_TURN: Duration = Duration::from_secs(1);
/// After giving up its core, a turn has a quarter of the hunt's time to finish, and at least this
/// long. A small grammar that embeds large ones may need all of its own share just to load.
const MIN_EXTENSION: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub(super) timetable: &'a Timetable,
    search_until: Instant,
    /// Until then it may still shrink findings, or search on if it has tried too few sources.
    latest: Instant,
    /// The first turn compares one source however short the time is, so that a hunt has evidence.
    pub(super) is_first: bool,
}

impl Turn<'_> {
    pub(super) fn time_left(&self) -> Duration {
        self.search_until.saturating_duration_since(Instant::now())
    }

    pub(super) fn extension_left(&self) -> Duration {
        self.latest.min(self.timetable.end_of_overtime()).saturating_duration_since(Instant::now())
    }

    pub(super) fn may_shrink(&self) -> bool {
        Instant::now() < self.latest.min(self.timetable.end_of_shrinking())
    }

    pub(super) fn is_over(&self) -> bool {
        self.extension_left().is_zero()
    }

    pub(super) fn is_hunt_over(&self) -> bool {
        self.timetable.is_over()
    }
}

/// Calls `search` for each of `grammars` in order, as long as there is time and none fails.
///
/// Each turn has a thread of its own. When its share of the time is up, the next turn starts, even
/// if this one is still waiting for an answer. So a slow grammar costs the others nothing, and its
/// request still gets the whole limit.
pub(super) fn take_turns<T: Send, E: Send>(
    grammars: &[(&String, f64)],
    timetable: &Timetable,
    on_progress: OnProgress<'_>,
    search: impl Fn(&String, Turn<'_>) -> (T, Result<(), E>) + Sync,
) -> Vec<(T, Result<(), E>)> {
    let (workers, search) = (grammars.len().min(cores()), &search);
    let total_weight: f64 = grammars.iter().map(|(_, weight)| weight).sum();
    let budget = Budget::new(timetable.time + timetable.overtime(), workers, total_weight);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        // An error here only stops further turns from starting. The turn itself reports it.
        let _ = on_all_cores(
            "hunting",
            grammars.iter().enumerate(),
            on_progress,
            |(index, &(grammar, weight))| {
                if index > 0 && timetable.is_over() {
                    return Ok(());
                }
                budget.spend(weight, |share| {
                    let (now, part) =
                        (Instant::now(), (workers as f64 * weight / total_weight).min(1.0));
                    let turn = Turn {
                        timetable,
                        search_until: now + timetable.time.mul_f64(part).min(share),
                        latest: now + share + MIN_EXTENSION.max(share).max(timetable.time / 4),
                        is_first: index == 0,
                    };
                    let ((done, has_failed), sender) = (mpsc::channel(), sender.clone());
                    scope.spawn(move || {
                        let result = search(grammar, turn);
                        let _ = done.send(result.1.is_err());
                        let _ = sender.send(result);
                    });
                    if has_failed.recv_timeout(share.max(MIN_TURN)) == Ok(true) {
                        Err(())
                    } else {
                        Ok(())
                    }
                })
            },
        );
    });
    results.try_iter().collect()
}

/// Does `first` on this thread and `second` on another.
pub(super) fn side_by_side<A, B: Send>(
    first: impl FnOnce() -> A,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
