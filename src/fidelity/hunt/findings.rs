//! The [`Findings`] in one grammar: what has gone wrong so far, and which rule is to blame for each.

use std::collections::HashSet;

use super::answers::{Answers, Observation, Symptom};
use crate::fidelity::comparator::DiffKind;
use crate::fidelity::explanation::{Cause, Suspect};

#[derive(Default)]
pub(super) struct Findings {
    /// The patterns that the oracle has applied in a source on which the subject had its scopes.
    cleared: HashSet<String>,
    shrunk: Vec<Observation>,
}

impl Findings {
    pub(super) fn note(&mut self, answers: &Answers) {
        if answers.has_same_scopes() {
            let new = Vec::from_iter(
                answers.steps.iter().filter(|step| !self.cleared.contains(*step)).cloned(),
            );
            self.cleared.extend(new);
        }
    }

    pub(super) fn shrunk(&self) -> &[Observation] {
        &self.shrunk
    }

    pub(super) fn add(&mut self, finding: Observation) {
        self.shrunk.push(finding);
    }

    /// Whether some finding has the same cause.
    pub(super) fn knows(&self, observation: &Observation) -> bool {
        self.shrunk.iter().any(|finding| self.is_same_cause(finding, observation))
    }

    /// The shortest finding for each cause, in the light of all that has been seen.
    pub(super) fn distinct(&self) -> Vec<(&Observation, Cause)> {
        let mut shrunk = Vec::from_iter(&self.shrunk);
        shrunk.sort_by_key(|finding| finding.source.len());
        let mut distinct: Vec<&Observation> = Vec::new();
        for finding in shrunk {
            if !distinct.iter().any(|earlier| self.is_same_cause(earlier, finding)) {
                distinct.push(finding);
            }
        }
        distinct.into_iter().map(|finding| (finding, self.cause(finding))).collect()
    }

    pub(super) fn cause(&self, observation: &Observation) -> Cause {
        observation.clues.cause(self.culprit(observation))
    }

    fn is_same_cause(&self, finding: &Observation, other: &Observation) -> bool {
        let rule = |observation| self.culprit(observation).map(|suspect| &suspect.rule.name);
        let is_breakdown = matches!(finding.symptom, Symptom::Breakdown(_));
        finding.symptom == other.symptom
            && match (rule(finding), rule(other)) {
                _ if is_breakdown && other.source.contains(&finding.source) => true,
                (None, None) => !is_breakdown,
                (first, second) => first == second,
            }
    }

    /// The rule at the mismatch is usually to blame, but a wrong rule may show only later. So two
    /// kinds of suspect come before it: a pattern whose loss gives just the subject's tokens,
    /// and one that the subject has never got right. Of equals, the one in most findings wins.
    fn culprit<'a>(&self, observation: &'a Observation) -> Option<&'a Suspect> {
        if let Some(misapplied) = &observation.clues.misapplied {
            return Some(misapplied);
        }
        let likeliest = observation.clues.likeliest();
        if is_plain(observation) {
            return likeliest;
        }
        let others = self.shrunk.iter().filter(|finding| {
            finding.symptom == observation.symptom && !std::ptr::eq(*finding, observation)
        });
        let weight = |suspect: &Suspect| {
            let elsewhere =
                others.clone().flat_map(suspects).filter(|other| other.step == suspect.step);
            let explained = elsewhere.clone().filter(|other| other.is_missed).count();
            (suspect.is_missed.then_some(explained), !self.is_cleared(suspect), elsewhere.count())
        };
        let implicated = suspects(observation)
            .iter()
            .filter(|suspect| suspect.is_missed || !self.is_cleared(suspect));
        // Of equals `max_by_key` takes the last, and the likeliest is the first.
        implicated
            .rev()
            .max_by_key(|suspect| weight(suspect))
            .or(likeliest.filter(|_| observation.diff.is_some()))
    }

    fn is_cleared(&self, suspect: &Suspect) -> bool {
        self.cleared.contains(&suspect.step)
    }
}

/// Whether only a style differs, or only the name of one scope. Its rule is then beyond doubt,
/// unless a missed pattern explains it.
fn is_plain(observation: &Observation) -> bool {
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

fn suspects(observation: &Observation) -> &[Suspect] {
    let all = &observation.clues.suspects;
    if is_plain(observation) { &all[..all.len().min(1)] } else { all }
}
