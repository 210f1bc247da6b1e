//! Shrinks a failing walk, by replaying simpler ones on fresh instances.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::candidates::Steps;
use super::explorer::{Explorer, TracedWalk};
use crate::script::{Route, Violation, Walk};
use crate::search::{Shrunk, shrink};

/// Once a case has no more than this many lines, shrinking gets only [`SHORT_CASE_TIME`].
const SHORT_CASE_LINES: usize = 20;
const SHORT_CASE_TIME: Duration = Duration::from_secs(30);
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(180);

impl Explorer<'_> {
    /// The simplest walk that still fails as `found` did, if there is a simpler one.
    pub(super) fn shrink(&self, found: &Walk, is_hurried: bool) -> Option<Walk> {
        let (started, mut best) = (Instant::now(), None);
        // The candidates come all at once, so that no instance stands idle while another one waits.
        let Ok(_) = shrink::<_, Infallible>(Steps(found.steps.clone()), usize::MAX, |candidates| {
            let current: &Walk = best.as_ref().unwrap_or(found);
            let lines = current.draft.essentials().join("\n").lines().count();
            let limit = if lines > SHORT_CASE_LINES { MAX_SHRINKING_TIME } else { SHORT_CASE_TIME };
            let routes =
                candidates.iter().map(|it| Route::Given { steps: it.0.clone(), is_hurried });
            let routes = routes.enumerate().take_while(|_| started.elapsed() < limit);
            let show_progress = || {
                let task = "shrinking; steps left:".to_owned();
                self.progress(task, current.steps.len(), found.steps.len());
            };
            let mut better: Option<(usize, Walk)> = None;
            let keep_if_simpler = |TracedWalk { label, walk, .. }| {
                let to_beat = better.as_ref().map_or(current, |(_, walk)| walk);
                if fails_alike(&walk, current) && complexity(&walk) < complexity(to_beat) {
                    better = Some((label, walk));
                }
                if better.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            self.race(routes, || true, show_progress, keep_if_simpler);
            Ok(better.map_or(Shrunk::Stop, |(index, walk)| {
                Shrunk::To(index, Steps(best.insert(walk).steps.clone()))
            }))
        });
        best
    }
}

/// Whether `walk` shows the same failure as `other`. A shortened wait can time out without any bug,
/// so a time-out counts only if `other` failed at the same place.
fn fails_alike(walk: &Walk, other: &Walk) -> bool {
    let place = |it: &Violation| (it.is_hang, it.failure.trail.first().map(ToString::to_string));
    walk.violation().is_some_and(|violation| {
        let is_certain = violation.failure.waited.is_none() && !violation.is_hang;
        is_certain || other.violation().map(place) == Some(place(violation))
    })
}

fn complexity(walk: &Walk) -> (usize, Vec<usize>) {
    let picks = walk.steps.iter().flat_map(|step| &step.picks);
    (walk.steps.len(), picks.map(|pick| pick.earlier.len()).collect())
}
