//! A [`Comparison`]: all that one `compare` found, and its failures by cause.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::score::Score;
use super::triple::Triple;
use super::unusable::UnusableFile;

/// A shard's report carries these for `merge`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Comparison {
    pub(crate) subject: String,
    pub(crate) oracle: String,
    /// The grammars that this subject is known to fail, with the reasons.
    pub(crate) known_held: BTreeMap<String, String>,
    pub(crate) triples: Vec<Triple>,
    /// The files of a source tree that were left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) unusable: Vec<UnusableFile>,
    /// The grammars that a source tree had no file for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) lacking: Vec<String>,
    /// Why some differences have no cause, such as that Node is missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) unexplained: Option<String>,
}

/// The failed triples whose first differences have one cause.
#[derive(Debug, Serialize)]
pub(crate) struct CauseGroup {
    /// The rule's name; without one, what went wrong, such as `Crash` or `HTMLMismatch`.
    pub(crate) title: String,
    pub(crate) grammars: BTreeSet<String>,
    /// Indexes into the comparison's triples. The first is shown as the example.
    pub(crate) triples: Vec<usize>,
    /// Whether its grammars are listed in `known_held`.
    pub(crate) is_known: bool,
}

impl Comparison {
    /// Adds the results of another shard.
    pub(crate) fn join(&mut self, other: &Self) {
        self.triples.extend(other.triples.iter().cloned());
        Triple::sort(&mut self.triples);
        self.unusable = Vec::from_iter(BTreeSet::from_iter(
            self.unusable.iter().chain(&other.unusable).cloned(),
        ));
        self.unexplained = self.unexplained.take().or(other.unexplained.clone());
    }

    /// Groups the failures by cause. The largest groups come first, and known ones last.
    pub(crate) fn cause_groups(&self) -> Vec<CauseGroup> {
        let mut groups = IndexMap::new();
        for (index, triple) in self.triples.iter().enumerate().filter(|(_, triple)| !triple.passed)
        {
            let title = match (
                triple.cause().and_then(|cause| cause.rule_name()),
                triple.breakdown,
                triple.diffs.first(),
            ) {
                (Some(rule), ..) => rule.into(),
                (_, Some(breakdown), _) => format!("{breakdown:?}"),
                // Without a rule, differences in two grammars may be unrelated, so they get
                // separate groups.
                (.., Some(diff)) => format!("{} ({})", diff.kind, triple.grammar),
                _ => format!("no answer ({})", triple.grammar),
            };
            let is_known = self.known_held.contains_key(&triple.grammar);
            let empty = || CauseGroup {
                title: title.clone(),
                grammars: BTreeSet::new(),
                triples: Vec::new(),
                is_known,
            };
            let group = groups.entry((title.clone(), is_known)).or_insert_with(empty);
            group.grammars.insert(triple.grammar.clone());
            group.triples.push(index);
        }
        let mut groups = Vec::from_iter(groups.into_values());
        groups.sort_by_key(|group| (group.is_known, Reverse(group.triples.len())));
        groups
    }

    /// The first triple that shows the subject to be broken, and not merely wrong: it crashed, hung
    /// or sent nonsense on a grammar that is not held, or it never gave any tokens at all.
    pub(crate) fn broken_triple(&self) -> Option<&Triple> {
        let is_broken = |triple: &&Triple| {
            triple.breakdown.is_some_and(|how| !how.follows_protocol())
                && !self.known_held.contains_key(&triple.grammar)
        };
        if self.has_any_answer() {
            self.triples.iter().find(is_broken)
        } else {
            self.triples.first()
        }
    }

    pub(crate) fn has_any_answer(&self) -> bool {
        self.triples.iter().any(|triple| triple.error.is_none())
    }

    /// For a report: the score, with the subject's time for each grammar, and the causes.
    pub(crate) fn summary(&self) -> Value {
        let mut summary = json!(Score::of(&self.triples));
        let mut seconds = BTreeMap::<_, f64>::new();
        for triple in &self.triples {
            *seconds.entry(&triple.grammar).or_default() += triple.seconds;
        }
        for (grammar, seconds) in seconds {
            summary["grammars"][grammar]["subject_ms"] = json!((seconds * 1e6).round() / 1e3);
        }
        let cause = |group: CauseGroup| json!({ "cause": group.title, "grammars": group.grammars, "triples": group.triples.len() });
        summary["causes"] = self.cause_groups().into_iter().map(cause).collect();
        summary["subject"] = json!(self.subject);
        summary["oracle"] = json!(self.oracle);
        summary["unusable"] = json!(self.unusable);
        summary
    }
}
