//! The [`Steps`] of a walk, and the simpler sequences that may fail in the same way.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use crate::script::WalkStep;
use crate::search::{Shrinkable, runs_to_remove};

/// How many simpler values are tried for each pick.
const MAX_ALTERNATIVES: usize = 2;

/// The places of some of the steps.
type Places = BTreeSet<usize>;

pub(super) struct Steps(pub(super) Vec<WalkStep>);

impl Hash for Steps {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for step in &self.0 {
            (step.serial, Vec::from_iter(step.picks.iter().map(|pick| &pick.value))).hash(state);
        }
    }
}

impl Shrinkable for Steps {
    fn simpler(&self) -> impl Iterator<Item = Self> {
        candidates(&self.0).into_iter().map(Self)
    }
}

fn candidates(steps: &[WalkStep]) -> Vec<Vec<WalkStep>> {
    let all: Places = (0..steps.len()).collect();
    let removals = removals(steps).into_iter().map(|removed| &all - &removed);
    let shorter = guesses(steps).into_iter().chain(removals).filter(|kept| *kept != all);
    let shorter: indexmap::IndexSet<_> = shorter.collect();
    let shorter = shorter.iter().map(|kept| kept.iter().map(|&at| steps[at].clone()).collect());
    shorter.chain(with_simpler_picks(steps)).collect()
}

/// Most failures need little more than the last steps, and the making of what those act on.
fn guesses(steps: &[WalkStep]) -> Vec<Places> {
    let last = |count: usize| Places::from_iter(steps.len().saturating_sub(count)..steps.len());
    let makers = places(steps, |step| !step.names.is_empty());
    let needed = with_makers(steps, last(1));
    let related = places(steps, |step| needed.iter().any(|&at| step.depends_on(&steps[at])));
    let mut guesses = Vec::from_iter([1, 2, 3, 6].map(|count| with_makers(steps, last(count))));
    guesses.push(with_makers(steps, &needed | &related));
    guesses.extend([1, 3].map(|count| &makers | &last(count)));
    guesses
}

fn removals(steps: &[WalkStep]) -> Vec<Places> {
    // The last step is the one that failed.
    let runs = runs_to_remove(steps.len().saturating_sub(1));
    let mut removals = Vec::from_iter(runs.map(Places::from_iter));
    for (at, step) in steps.iter().enumerate() {
        removals.push(places(steps, |other| other.operation == step.operation));
        // One that makes a pane and one that closes it may only go together.
        removals.push(&places(steps, |other| other.depends_on(step)) | &Places::from([at]));
        removals.push(Places::from([at]));
    }
    removals.sort_by_key(|removed: &Places| std::cmp::Reverse(removed.len()));
    removals
}

fn with_simpler_picks(steps: &[WalkStep]) -> Vec<Vec<WalkStep>> {
    let mut simpler = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        for (number, pick) in step.picks.iter().enumerate() {
            for value in pick.earlier.iter().take(MAX_ALTERNATIVES) {
                let mut steps = steps.to_vec();
                steps[at].picks[number].value = value.clone();
                simpler.push(steps);
            }
        }
    }
    simpler
}

fn places(steps: &[WalkStep], is_wanted: impl Fn(&WalkStep) -> bool) -> Places {
    (0..steps.len()).filter(|&at| is_wanted(&steps[at])).collect()
}

/// `kept`, and every step that made something which those pick.
fn with_makers(steps: &[WalkStep], mut kept: Places) -> Places {
    for (at, maker) in steps.iter().enumerate().rev() {
        if kept.iter().any(|&user| steps[user].depends_on(maker)) {
            kept.insert(at);
        }
    }
    kept
}
