//! What a [`Hunt`] found: a [`Counterexample`] for each cause, and how far it got in each grammar.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::cause::Cause;
use super::diff::Diff;
use super::excerpt::Excerpt;
use super::unusable::UnusableFile;
use crate::support::blame::Blame;
use crate::support::text;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Hunt {
    pub(crate) subject: String,
    pub(crate) oracle: String,
    pub(crate) seed: u64,
    pub(crate) themes: Vec<String>,
    /// Findings that are not held come first.
    pub(crate) counterexamples: Vec<Counterexample>,
    pub(crate) grammars: BTreeMap<String, HuntCounts>,
    pub(crate) unusable: Vec<UnusableFile>,
    /// For each grammar, a set of sources that together reach every rule that the hunt reached.
    #[serde(skip)]
    pub(crate) kept: BTreeMap<String, Vec<String>>,
}

/// How far a hunt got.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct HuntCounts {
    /// The number of rules, counted in the same way as by `coverage`.
    pub(crate) rules: usize,
    pub(crate) reached: usize,
    /// How many sources were compared, not counting those tried while shrinking.
    pub(crate) inputs: usize,
    /// How many files of the corpus there was no time for.
    pub(crate) unread: usize,
    /// How many generated sources the oracle failed on.
    pub(crate) oracle_failures: usize,
    /// How many of the compared sources the subject gave tokens for.
    pub(crate) answered: usize,
    /// How many failing sources were passed over because the grammar had enough findings.
    pub(crate) passed_over: usize,
}

/// The smallest source found on which the subject fails for one cause.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Counterexample {
    pub(crate) grammar: String,
    pub(crate) theme: String,
    pub(crate) source: String,
    /// The kind of its `diff`, or how the subject broke down, such as `Crash` or `Hang`.
    pub(crate) kind: String,
    pub(crate) cause: Cause,
    pub(crate) diff: Option<Diff>,
    pub(crate) excerpt: Option<Excerpt>,
    /// What the subject did, if it gave no tokens.
    pub(crate) error: Option<String>,
    /// The reason, if `known_held` lists its grammar or its rule.
    pub(crate) held: Option<String>,
}

impl Hunt {
    pub(crate) fn total(&self) -> HuntCounts {
        let sum = |field: fn(&HuntCounts) -> usize| self.grammars.values().map(field).sum();
        HuntCounts {
            rules: sum(|counts| counts.rules),
            reached: sum(|counts| counts.reached),
            inputs: sum(|counts| counts.inputs),
            unread: sum(|counts| counts.unread),
            oracle_failures: sum(|counts| counts.oracle_failures),
            answered: sum(|counts| counts.answered),
            passed_over: sum(|counts| counts.passed_over),
        }
    }

    /// The findings that are not held.
    pub(crate) fn new_findings(&self) -> impl Iterator<Item = &Counterexample> {
        self.counterexamples.iter().filter(|found| found.held.is_none())
    }

    /// Whose fault its new findings are.
    pub(crate) fn blame(&self) -> Blame {
        if self.new_findings().any(|found| found.error.is_some()) {
            Blame::Breakdown
        } else {
            Blame::WrongAnswer
        }
    }

    /// Such as "2 findings, 1 of them held; 5000 sources reached 110 of 118 rules (93%); seed 7".
    pub(crate) fn headline(&self) -> String {
        let HuntCounts { rules, reached, inputs, .. } = self.total();
        let held = match self.counterexamples.len() - self.new_findings().count() {
            0 => String::new(),
            held => format!(", {held} of them held"),
        };
        format!(
            "{}{held}; {} reached {reached} of {rules} rules ({}%); seed {}",
            text::count(self.counterexamples.len(), "finding"),
            text::count(inputs, "source"),
            (100 * reached).checked_div(rules).unwrap_or(100),
            self.seed,
        )
    }

    /// For a report, and as a script sees it.
    pub(crate) fn summary(&self) -> Value {
        let HuntCounts { rules, reached, inputs, .. } = self.total();
        let findings = Vec::from_iter(self.counterexamples.iter().map(Counterexample::to_json));
        json!({ "findings": findings, "rules": rules, "reached": reached, "inputs": inputs, "seed": self.seed, "grammars": self.grammars })
    }

    /// What was not checked, a line for each kind.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let total = self.total();
        let caveats = [
            (total.unread, "file", "of the corpus went unread; give it more seconds"),
            (total.oracle_failures, "source", "could not be compared, as the oracle failed"),
            (
                total.passed_over,
                "more failing source",
                "went unexamined, in grammars with many findings",
            ),
        ];
        let some = caveats.into_iter().filter(|(count, ..)| *count > 0);
        some.map(|(count, noun, rest)| format!("{} {rest}", text::count(count, noun))).collect()
    }
}

impl Counterexample {
    /// Its kind, and its rule or else its grammar.
    pub(crate) fn title(&self) -> String {
        format!("{} in {}", self.kind, self.cause.rule_name().unwrap_or(&self.grammar))
    }

    /// As `hunt --json` prints it, and as a script sees it.
    pub(crate) fn to_json(&self) -> Value {
        let Self { grammar, theme, source, kind, cause, held, .. } = self;
        json!({
            "grammar": grammar,
            "source": source,
            "kind": kind,
            "rule": cause.rule_name(),
            "pattern": cause.rule.as_ref().map(|rule| &rule.pattern),
            "open": Vec::from_iter(cause.open.iter().map(|rule| &rule.name)),
            "theme": theme,
            "held": held,
            "message": self.to_string(),
        })
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grammar, theme, source, cause, diff, error, .. } = self;
        write!(f, "{grammar}, {theme}: {:?}", text::excerpt(source))?;
        diff.iter().try_for_each(|diff| write!(f, "\n{diff}"))?;
        error.iter().try_for_each(|error| write!(f, "\n{error}"))?;
        if cause.rule.is_some() || diff.as_ref().is_some_and(|diff| diff.html.is_none()) {
            write!(f, "\n{cause}")?;
        }
        Ok(())
    }
}
