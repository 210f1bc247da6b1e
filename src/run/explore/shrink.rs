//! Shrinks a failing walk, by replaying simpler ones on fresh instances.

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::candidates::candidates;
use super::explorer::{Explorer, TracedWalk};
use crate::script::{Route, Violation, Walk, WalkStep};

/// A case of this many lines is short enough to stop polishing after [`POLISHING_TIME`].
const SHORT_CASE_LINES: usize = 20;
const POLISHING_TIME: Duration = Duration::from_secs(30);
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(180);

impl Explorer<'_> {
    /// The simplest walk that still fails as `found` did, if there is a simpler one.
    pub(super) fn shrink(&self, found: &Walk, is_hurried: bool) -> Option<Walk> {
        let (started, mut memory, mut best) = (Instant::now(), Rejections::default(), None);
        loop {
            let current: &Walk = best.as_ref().unwrap_or(found);
            let lines = current.draft.essentials().join("\n").lines().count();
            let limit = if lines > SHORT_CASE_LINES { MAX_SHRINKING_TIME } else { POLISHING_TIME };
            let routes = memory.arrange(&current.steps).into_iter();
            let routes = routes
                .take_while(|_| started.elapsed() < limit)
                .map(|steps| (steps.clone(), Route::Given { steps, is_hurried }));
            let show_progress = || {
                let task = "shrinking; steps left:".to_owned();
                self.progress(task, current.steps.len(), found.steps.len());
            };
            let mut better: Option<Walk> = None;
            self.race(
                routes,
                || true,
                show_progress,
                |TracedWalk { label, walk, .. }| {
                    let to_beat = better.as_ref().unwrap_or(current);
                    if fails_alike(&walk, current) && complexity(&walk) < complexity(to_beat) {
                        better = Some(walk);
                    } else if better.is_none() {
                        memory.reject(&current.steps, &label);
                        return ControlFlow::Continue(());
                    }
                    ControlFlow::Break(())
                },
            );
            match better {
                Some(better) => best = Some(better),
                None => return best,
            }
        }
    }
}

/// A wait or a limit that was cut short may fail by itself, so it counts only where `other` failed.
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

/// The candidates that did not fail.
#[derive(Default)]
struct Rejections {
    sequences: HashSet<String>,
    /// What each of them changed, as the serials of steps.
    changes: Vec<BTreeSet<usize>>,
}

impl Rejections {
    fn reject(&mut self, original: &[WalkStep], candidate: &[WalkStep]) {
        self.sequences.insert(candidate.iter().map(spelling).collect());
        self.changes.push(removed(original, candidate));
    }

    /// The candidates not yet tried. Those come last that take out what was needed before.
    fn arrange(&self, steps: &[WalkStep]) -> Vec<Vec<WalkStep>> {
        let present = BTreeSet::from_iter(steps.iter().map(|step| step.serial));
        let mut needed = Vec::from_iter(self.changes.iter().map(|change| change & &present));
        needed.retain(|serials| !serials.is_empty());
        let mut untried = candidates(steps);
        untried.retain(|it| !self.sequences.contains(&String::from_iter(it.iter().map(spelling))));
        untried.sort_by_cached_key(|candidate| {
            let removed = removed(steps, candidate);
            let is_doubtful = needed.iter().any(|serials| serials.is_subset(&removed));
            (removed.is_empty() || is_doubtful, is_doubtful)
        });
        untried
    }
}

fn removed(original: &[WalkStep], candidate: &[WalkStep]) -> BTreeSet<usize> {
    let serials = |steps: &[WalkStep]| BTreeSet::from_iter(steps.iter().map(|step| step.serial));
    &serials(original) - &serials(candidate)
}

fn spelling(step: &WalkStep) -> String {
    let picks = Vec::from_iter(step.picks.iter().map(|pick| pick.value.to_string()));
    format!("{}({})", step.serial, picks.join(","))
}
