//! [`Culprits`] decides which rule of a grammar is to blame for a finding.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::answers::{NON_ASCII, Observation, Symptom};
use crate::data::tokens::{Cause, DiffKind};
use crate::fidelity::explanation::Suspect;

/// What has been seen of one grammar so far.
pub(super) struct Culprits<'a> {
    /// In how many sources the subject has applied each pattern correctly.
    pub(super) cleared: &'a HashMap<String, usize>,
    pub(super) findings: &'a [Observation],
}

impl Culprits<'_> {
    pub(super) fn cause(&self, observation: &Observation) -> Cause {
        observation.clues.cause(self.culprit(observation))
    }

    /// What the source, or else the rules at the mismatch, have that highlighters often get wrong.
    pub(super) fn feature(&self, observation: &Observation) -> Option<String> {
        let of_source = observation.feature.map(String::from);
        if observation.symptom != Symptom::Tokens
            || observation.feature.is_some_and(|feature| feature != NON_ASCII)
        {
            return of_source;
        }
        // A source may need its non-ASCII text only because the ignored rule's pattern has that text.
        let of_ignored = observation.clues.ignored.as_ref().and_then(|rule| rule.features.first());
        if let Some(feature) = of_ignored.cloned().or(of_source) {
            return Some(feature);
        }
        let Cause { rule, open, .. } = self.cause(observation);
        let applied = rule.into_iter().chain(open.into_iter().rev());
        // A rule that the subject fails to end may show only in the rules after it.
        let earlier = observation.clues.suspects.iter().flat_map(|it| it.rule.features.clone());
        let unended = earlier.filter(|it| matches!(it.as_str(), "missing end" | "empty end"));
        let feature = applied.flat_map(|rule| rule.features).chain(unended).next()?;
        // One wrong scope name may be only that, unless other findings have the feature too.
        let mut others = self.findings.iter().filter(|other| !has_obvious_rule(other));
        let is_suspect = !has_obvious_rule(observation)
            || others.any(|other| self.feature(other).as_ref() == Some(&feature));
        is_suspect.then_some(feature)
    }

    pub(super) fn is_same_cause(&self, finding: &Observation, other: &Observation) -> bool {
        let rule = |observation| self.culprit(observation).map(|suspect| &suspect.rule.name);
        let is_breakdown = matches!(finding.symptom, Symptom::Breakdown(_));
        let feature = self.feature(finding);
        finding.symptom == other.symptom
            && feature == self.feature(other)
            && match (rule(finding), rule(other)) {
                _ if feature.is_some() => true,
                _ if is_guessed(other)
                    && scopes(finding).is_some_and(|it| Some(it) == scopes(other)) =>
                {
                    true
                }
                _ if is_breakdown && other.source.contains(&finding.source) => true,
                (None, None) => !is_breakdown,
                (first, second) => first == second,
            }
    }

    /// The rule at the mismatch is usually to blame, but a wrongly applied rule may only show
    /// later. So two kinds of suspect are preferred: a pattern that gives exactly the subject's
    /// tokens when it is skipped, and one that the subject has never applied correctly. Ties go to
    /// the suspect that appears in the most findings.
    fn culprit<'a>(&self, observation: &'a Observation) -> Option<&'a Suspect> {
        if let Some(misapplied) = &observation.clues.misapplied {
            return Some(misapplied);
        }
        let likeliest = observation.clues.likeliest();
        if has_obvious_rule(observation) {
            return likeliest;
        }
        let others = self.findings.iter().filter(|finding| {
            finding.symptom == observation.symptom && !std::ptr::eq(*finding, observation)
        });
        let weight = |suspect: &Suspect| {
            let elsewhere =
                others.clone().flat_map(suspects).filter(|other| other.step == suspect.step);
            let explained = elsewhere.clone().filter(|other| other.is_missed).count();
            // Of two patterns that both explain the tokens, the less proven one is the likelier.
            let proven =
                Reverse(self.cleared.get(&suspect.step).filter(|_| suspect.is_missed).copied());
            (
                suspect.is_missed.then_some(explained),
                !self.is_cleared(suspect),
                elsewhere.count(),
                proven,
            )
        };
        let implicated = suspects(observation)
            .iter()
            .filter(|suspect| suspect.is_missed || !self.is_cleared(suspect));
        // `max_by_key` returns the last of a tie, so the order is reversed to favour the likeliest.
        implicated
            .rev()
            .max_by_key(|suspect| weight(suspect))
            .or(likeliest.filter(|_| observation.diff.is_some()))
    }

    fn is_cleared(&self, suspect: &Suspect) -> bool {
        self.cleared.contains_key(&suspect.step)
    }
}

/// Whether only a style differs, or only the name of one scope. Its rule is then beyond doubt,
/// unless a missed pattern explains it.
fn has_obvious_rule(observation: &Observation) -> bool {
    let Some(diff) = &observation.diff else { return false };
    if observation.clues.suspects.iter().any(|suspect| suspect.is_missed) {
        return false;
    }
    match (diff.kind, &diff.want, &diff.got) {
        (DiffKind::StyleMismatch, ..) => true,
        (DiffKind::ScopeMismatch, Some(want), Some(got)) => {
            let differing = want.scopes.iter().zip(&got.scopes).filter(|(want, got)| want != got);
            want.scopes.len() == got.scopes.len() && differing.count() == 1
        }
        _ => false,
    }
}

/// Whether no replay explains the mismatch, as happens when one fault shows twice in a line.
fn is_guessed(observation: &Observation) -> bool {
    let is_replayed = observation.clues.misapplied.is_some()
        || observation.clues.suspects.iter().any(|suspect| suspect.is_missed);
    !is_replayed && !has_obvious_rule(observation)
}

/// The expected and the actual scopes at the mismatch.
fn scopes(observation: &Observation) -> Option<[&[String]; 2]> {
    let diff = observation.diff.as_ref()?;
    Some([&diff.want.as_ref()?.scopes, &diff.got.as_ref()?.scopes])
}

fn suspects(observation: &Observation) -> &[Suspect] {
    let all = &observation.clues.suspects;
    if has_obvious_rule(observation) { &all[..all.len().min(1)] } else { all }
}
