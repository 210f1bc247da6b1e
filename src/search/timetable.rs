//! The [`Timetable`] keeps a search to the time that it was given, plus a tenth and five seconds.

use std::time::{Duration, Instant};

/// After its time a search may still finish its work, for a tenth of that time and this much more.
const OVERTIME: Duration = Duration::from_secs(1);
/// How long after the overtime an answer is waited for. One second is left for starting and ending.
const LAST_WAIT: Duration = Duration::from_secs(3);
/// No request gets less time than this.
const MIN_WAIT: Duration = Duration::from_secs(1);
/// Longer times are cut to this, so that adding them to the clock cannot overflow.
const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

pub(crate) struct Timetable {
    started: Instant,
    pub(crate) time: Duration,
}

impl Timetable {
    pub(crate) fn start(time: Duration) -> Self {
        Self { started: Instant::now(), time: time.min(MAX_TIME) }
    }

    /// How long new inputs may still be tried.
    pub(crate) fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.started.elapsed())
    }

    pub(crate) fn overtime(&self) -> Duration {
        self.time / 10 + OVERTIME
    }

    pub(crate) fn end_of_overtime(&self) -> Instant {
        self.started + self.time + self.overtime()
    }

    /// Whether it is too late to send another request.
    pub(crate) fn is_over(&self) -> bool {
        Instant::now() >= self.end_of_overtime()
    }

    /// Shrinking may go on until then, since nothing is lost if one of its requests is cut short.
    pub(crate) fn end_of_shrinking(&self) -> Instant {
        self.end_of_overtime() + LAST_WAIT - MIN_WAIT
    }

    /// How long to wait for an answer to a request that is sent now, and has this `limit`.
    pub(crate) fn wait(&self, limit: Duration) -> Duration {
        let left = (self.end_of_overtime() + LAST_WAIT).saturating_duration_since(Instant::now());
        limit.min(left.max(MIN_WAIT))
    }

    /// The same for a search's first request, which must not fail only because the start was slow.
    pub(crate) fn first_wait(&self, limit: Duration) -> Duration {
        self.wait(limit).max(LAST_WAIT.min(limit))
    }
}
