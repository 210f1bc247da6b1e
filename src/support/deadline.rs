//! Lets blocking code wait on tokio. A [`Deadline`] ends any wait at a time limit or on Ctrl-C.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use miette::Diagnostic;
use tokio::runtime::{Builder, Runtime};
use tokio_util::sync::CancellationToken;

use super::blame::{Blame, Blamed};

/// Drives all sockets, timers, child processes and signals, whatever the other threads are doing.
///
/// It is shared and never dropped. A runtime per thread would be dropped as its thread exits, and
/// that deadlocks on Windows, where other threads cannot finish during a thread's exit.
pub(crate) static BACKGROUND: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build();
    runtime.expect("the system provides a thread and an event queue")
});

/// Why a wait was cut short.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Diagnostic)]
#[diagnostic(code(rhaiform::stopped))]
pub enum Stopped {
    /// The time limit, given here, ran out.
    #[error("timed out after {} s", .0.as_secs_f64())]
    #[diagnostic(help(
        "it was at the marked place; if it only needs longer, call `timeout(seconds)` or raise --timeout"
    ))]
    TimedOut(Duration),
    /// Ctrl-C or a termination signal arrived.
    #[error("interrupted")]
    #[diagnostic(help("the run was stopped by Ctrl-C or a signal"))]
    Interrupted,
}

impl Stopped {
    /// Whether `error` is a `Stopped`, or a transparent wrapper around one.
    pub(crate) fn is_cause_of(error: &dyn Diagnostic) -> bool {
        let code = |error: &dyn Diagnostic| error.code().map(|code| code.to_string());
        code(error) == code(&Self::Interrupted)
    }
}

impl Blamed for Stopped {
    fn blame(&self) -> Blame {
        match self {
            Self::TimedOut(_) => Blame::Breakdown,
            Self::Interrupted => Blame::Setup,
        }
    }
}

/// A time limit and an interrupt. Clones share both.
#[derive(Debug, Clone)]
pub struct Deadline {
    started: Instant,
    limit: Duration,
    interrupt: CancellationToken,
}

impl Deadline {
    /// A deadline that passes after `limit`.
    pub fn after(limit: Duration) -> Self {
        Self::new(limit, CancellationToken::new())
    }

    pub(crate) fn new(limit: Duration, interrupt: CancellationToken) -> Self {
        Self { started: Instant::now(), limit, interrupt }
    }

    pub(crate) fn limit(&self) -> Duration {
        self.limit
    }

    /// Changes the time limit, which still counts from the same start.
    pub(crate) fn set_limit(&mut self, limit: Duration) {
        self.limit = limit;
    }

    /// Leaves no more than `time_left` from now on.
    pub(crate) fn shorten_to(&mut self, time_left: Duration) {
        if self.limit.saturating_sub(self.started.elapsed()) > time_left {
            (self.started, self.limit) = (Instant::now(), time_left);
        }
    }

    /// Extends the deadline by `spent`, so that this time does not count against the limit.
    pub(crate) fn extend_by(&mut self, spent: Duration) {
        self.started += spent;
    }

    /// Fails once the time has run out or the interrupt has come.
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.interrupt.is_cancelled() {
            Err(Stopped::Interrupted)
        } else if self.started.elapsed() >= self.limit {
            Err(Stopped::TimedOut(self.limit))
        } else {
            Ok(())
        }
    }

    /// Blocks this thread until `work` is done, or drops `work` at the deadline.
    pub(crate) fn block_on<T>(&self, work: impl Future<Output = T>) -> Result<T, Stopped> {
        self.check()?;
        let remaining = self.limit.saturating_sub(self.started.elapsed());
        BACKGROUND.block_on(async {
            tokio::select! {
                biased;
                value = work => Ok(value),
                () = self.interrupt.cancelled() => Err(Stopped::Interrupted),
                () = tokio::time::sleep(remaining) => Err(Stopped::TimedOut(self.limit)),
            }
        })
    }

    /// Like [`Self::block_on`], but returns `None` if `work` takes longer than `timeout`.
    pub(crate) fn block_on_for<T>(
        &self,
        timeout: Duration,
        work: impl Future<Output = T>,
    ) -> Result<Option<T>, Stopped> {
        self.block_on(async { tokio::time::timeout(timeout, work).await.ok() })
    }

    pub(crate) fn sleep(&self, duration: Duration) -> Result<(), Stopped> {
        self.block_on(async { tokio::time::sleep(duration).await })
    }
}

/// Paces the polling of a condition.
pub(crate) struct Backoff {
    started: Instant,
    timeout: Duration,
}

impl Backoff {
    pub(crate) fn new(timeout: Duration) -> Self {
        Self { started: Instant::now(), timeout }
    }

    /// Sleeps before the next attempt, or returns `false` if the timeout has passed.
    ///
    /// A pause is a small share of the time waited so far, so polling never adds much to a wait.
    pub(crate) fn pause(&self, deadline: &Deadline) -> Result<bool, Stopped> {
        let waited = self.started.elapsed();
        if waited >= self.timeout {
            return Ok(false);
        }
        let longest = (waited / 50).clamp(Duration::from_millis(10), Duration::from_millis(100));
        // The pause is too short for tokio's millisecond timer, and too short to delay Ctrl-C
        // noticeably.
        std::thread::sleep((waited / 8).clamp(Duration::from_micros(500), longest));
        deadline.check().map(|()| true)
    }
}
