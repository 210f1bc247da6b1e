//! The [`Steps`] of a walk, and the simpler sequences that may fail in the same way.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use crate::script::WalkStep;
use crate::search::{Shrinkable, runs_to_remove};

/// How many simpler values are tried for each pick.
const MAX_ALTERNATIVES: usize = 2;

/// The indexes of some of the steps.
type Indexes = BTreeSet<usize>;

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
    let all: Indexes = (0..steps.len()).collect();
    let removals = removals(steps).into_iter().map(|removed| &all - &removed);
    let shorter = guesses(steps).into_iter().chain(removals).filter(|kept| *kept != all);
    let shorter: indexmap::IndexSet<_> = shorter.collect();
    let shorter = shorter.iter().map(|kept| kept.iter().map(|&at| steps[at].clone()).collect());
    shorter.chain(with_simpler_picks(steps)).collect()
}

/// Most failures need only the last few steps, and the steps that created what those use.
fn guesses(steps: &[WalkStep]) -> Vec<Indexes> {
    let last = |count: usize| Indexes::from_iter(steps.len().saturating_sub(count)..steps.len());
    let creators = indexes(steps, |step| !step.names.is_empty());
    let needed = with_creators(steps, last(1));
    let related = indexes(steps, |step| needed.iter().any(|&at| step.depends_on(&steps[at])));
    let mut guesses = Vec::from_iter([1, 2, 3, 6].map(|count| with_creators(steps, last(count))));
    guesses.push(with_creators(steps, &needed | &related));
    guesses.extend([1, 3].map(|count| &creators | &last(count)));
    guesses
}

fn removals(steps: &[WalkStep]) -> Vec<Indexes> {
    // The last step is the one that failed.
    let runs = runs_to_remove(steps.len().saturating_sub(1));
    let mut removals = Vec::from_iter(runs.map(Indexes::from_iter));
    for (at, step) in steps.iter().enumerate() {
        removals.push(indexes(steps, |other| other.operation == step.operation));
        // A step that creates a pane may only be removable together with the steps that use the
        // pane.
        removals.push(&indexes(steps, |other| other.depends_on(step)) | &Indexes::from([at]));
        removals.push(Indexes::from([at]));
    }
    removals.sort_by_key(|removed: &Indexes| std::cmp::Reverse(removed.len()));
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

fn indexes(steps: &[WalkStep], is_wanted: impl Fn(&WalkStep) -> bool) -> Indexes {
    (0..steps.len()).filter(|&at| is_wanted(&steps[at])).collect()
}

/// `kept`, plus every step that created something that those steps pick.
fn with_creators(steps: &[WalkStep], mut kept: Indexes) -> Indexes {
    for (at, creator) in steps.iter().enumerate().rev() {
        if kept.iter().any(|&user| steps[user].depends_on(creator)) {
            kept.insert(at);
        }
    }
    kept
}
