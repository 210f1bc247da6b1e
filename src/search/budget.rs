//! The [`Budget`] divides the total time of all cores among searches.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Time that one search saves or overruns is shared among the remaining searches.
pub(crate) struct Budget {
    started: Instant,
    time: Duration,
    /// The seconds that have not been handed out, and the weight of the searches that have not begun.
    left: Mutex<(f64, f64)>,
}

impl Budget {
    pub(crate) fn new(time: Duration, cores: usize, weight: f64) -> Self {
        Self {
            started: Instant::now(),
            time,
            left: Mutex::new((time.as_secs_f64() * cores as f64, weight)),
        }
    }

    pub(crate) fn spend<T>(&self, weight: f64, search: impl FnOnce(Duration) -> T) -> T {
        let left = || self.left.lock().unwrap_or_else(PoisonError::into_inner);
        let share = {
            let (seconds, weights) = &mut *left();
            let fair = Duration::try_from_secs_f64(*seconds * weight / weights.max(weight))
                .unwrap_or_default();
            let share = fair.min(self.time.saturating_sub(self.started.elapsed()));
            (*seconds, *weights) = (*seconds - share.as_secs_f64(), *weights - weight);
            share
        };
        let began = Instant::now();
        let result = search(share);
        left().0 += share.as_secs_f64() - began.elapsed().as_secs_f64();
        result
    }
}
