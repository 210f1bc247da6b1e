//! Joins the findings of all grammars, so that one cause is one finding.

use indexmap::IndexMap;
use indexmap::map::Entry;

use crate::data::tokens::{Counterexample, SLOW};

/// Keeps the smallest finding for each cause, and notes in it where the others were.
pub(super) fn one_for_each_cause(mut all: Vec<Counterexample>) -> Vec<Counterexample> {
    let is_embedded =
        |found: &Counterexample| !found.place().starts_with(&format!("{}#", found.grammar));
    all.sort_by_cached_key(|found| (is_embedded(found), found.source.len(), found.grammar.clone()));
    let mut by_cause = IndexMap::<_, Counterexample>::new();
    for found in all {
        match by_cause.entry((cause_of(&found), found.held.is_some())) {
            Entry::Vacant(entry) => drop(entry.insert(found)),
            Entry::Occupied(entry) => {
                let kept = entry.into_mut();
                kept.occurrences += found.occurrences;
                kept.also.push(found.place().into());
                kept.also.extend(found.also);
            }
        }
    }
    let mut kept = Vec::from_iter(by_cause.into_values());
    for found in &mut kept {
        let own = found.place().to_owned();
        found.also.retain(|place| *place != own);
        found.also.sort();
        found.also.dedup();
    }
    kept.sort_by_cached_key(|found| {
        (found.held.is_some(), found.grammar.clone(), found.place().to_owned())
    });
    kept
}

/// One rule of a theme or an embedded grammar can fail in several grammars, and so can one feature.
fn cause_of(found: &Counterexample) -> String {
    match (&found.feature, found.cause.rule_name(), &found.error) {
        // There was no time to shrink it, so its source says nothing about its cause.
        _ if found.kind == SLOW => SLOW.into(),
        (_, _, Some(_)) => format!("{} on {}", found.kind, found.source),
        (Some(feature), ..) => feature.clone(),
        (None, Some(rule), None) => rule.into(),
        (None, None, None) => format!("{} in {}", found.kind, found.grammar),
    }
}
