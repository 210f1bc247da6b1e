//! A [`WalkSearch`]: random walks within a budget, until one of them makes a finding that replays.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::coverage::WalkCoverage;
use super::explorer::{Explorer, TracedWalk};
use super::saved::SavedCase;
use crate::data::{Activity, Failure};
use crate::script::{Route, Walk, WalkEnd};

/// Long enough for operations to interact, and short enough to replay many times.
const WALK_LENGTH: usize = 40;

/// The search ends when either runs out.
#[derive(Clone, Copy)]
pub(crate) struct WalkBudget {
    pub(crate) time: Option<Duration>,
    pub(crate) steps: Option<usize>,
}

pub(super) struct WalkSearch {
    pub(super) coverage: WalkCoverage,
    pub(super) end: SearchEnd,
}

pub(super) enum SearchEnd {
    NothingFound,
    Saved(SavedCase),
    /// A violation that no saved case shows, because it did not replay or the run was interrupted.
    Unconfirmed(Box<TracedWalk<()>>),
    /// The app did not get ready in any walk, so there is nothing to shrink.
    NeverStarted(Box<Failure>),
    /// A mistake in the model, or a file that could not be written.
    CannotCheck(Box<Failure>),
}

impl Explorer<'_> {
    /// The time that shrinking takes does not count.
    pub(super) fn search(&self, budget: WalkBudget, save_as: &Path) -> WalkSearch {
        let total = budget.steps.unwrap_or(usize::MAX);
        let mut routes = (0..total).step_by(WALK_LENGTH).enumerate().map(|(number, before)| {
            ((), Route::Random { number, length: WALK_LENGTH.min(total - before) })
        });
        let (mut coverage, mut end) = (WalkCoverage::default(), SearchEnd::NothingFound);
        while let Some(traced) = self.walk_until_wrong(&mut routes, budget, &mut coverage) {
            if let WalkEnd::Mistake(mistake) = traced.walk.end {
                return WalkSearch { coverage, end: SearchEnd::CannotCheck(mistake) };
            }
            if let Some(violation) = traced.walk.violation()
                && traced.walk.never_started()
                && coverage.steps() == 0
            {
                traced.trace.iter().cloned().for_each(&*self.report);
                return WalkSearch {
                    coverage,
                    end: SearchEnd::NeverStarted(violation.failure.clone()),
                };
            }
            match self.shrink_and_save(&traced.walk, save_as) {
                Ok(Some(saved)) => return WalkSearch { coverage, end: SearchEnd::Saved(saved) },
                Err(failure) => {
                    return WalkSearch { coverage, end: SearchEnd::CannotCheck(failure) };
                }
                // A later walk may hit the same bug in a way that does replay.
                Ok(None) if matches!(end, SearchEnd::Unconfirmed(_)) => {}
                Ok(None) => end = SearchEnd::Unconfirmed(traced.into()),
            }
        }
        WalkSearch { coverage, end }
    }

    /// The first walk that does not end clean, or `None` once the budget is spent.
    fn walk_until_wrong(
        &self,
        routes: impl Iterator<Item = ((), Route)> + Send,
        budget: WalkBudget,
        coverage: &mut WalkCoverage,
    ) -> Option<TracedWalk<()>> {
        let (started, earlier, steps) =
            (Instant::now(), coverage.took, AtomicUsize::new(coverage.steps()));
        let spent = || earlier + started.elapsed();
        let has_time = || budget.time.is_none_or(|time| spent() < time);
        let should_continue = || {
            steps.fetch_add(1, Ordering::Relaxed);
            has_time()
        };
        let show_progress = || {
            let steps = steps.load(Ordering::Relaxed);
            match budget.time {
                Some(time) => {
                    let (done, total) = (spent().as_secs() as usize, time.as_secs() as usize);
                    self.progress(format!("{steps} steps; seconds:"), done, total);
                }
                None => self.progress("steps:".into(), steps, budget.steps.unwrap_or_default()),
            }
        };
        let mut wrong = None;
        self.race(routes.take_while(|_| has_time()), should_continue, show_progress, |traced| {
            let is_clean = matches!(traced.walk, Walk { end: WalkEnd::Clean, .. });
            // Only the first clean walk is traced, because tracing them all would fill the disk.
            let is_sample = is_clean && coverage.steps() == 0;
            for activity in &traced.trace {
                if is_sample || matches!(activity, Activity::Target(..) | Activity::Print(_)) {
                    (self.report)(activity.clone());
                }
            }
            coverage.add(&traced.walk);
            if is_clean {
                return ControlFlow::Continue(());
            }
            wrong.get_or_insert(traced);
            ControlFlow::Break(())
        });
        coverage.took = spent();
        wrong
    }
}
