//! What a [`Hunt`] found: a [`Counterexample`] for each cause, and how far it got in each grammar.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::cause::Cause;
use super::diff::Diff;
use super::excerpt::Excerpt;
use super::unusable::UnusableFile;
use crate::support::blame::Blame;
use crate::support::text;

/// The kind of a finding whose answer had not come when the hunt's time ran out.
pub(crate) const SLOW: &str = "Slow";
/// A subject is called slow if an answer takes this long, and twice as long as the oracle's.
const SLOW_ANSWER_MS: u128 = 2000;
/// How many of a finding's other places its message names.
const MAX_PLACES_SHOWN: usize = 5;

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
    /// How many sources the subject had not answered when the time ran out.
    #[serde(default)]
    pub(crate) unanswered: usize,
    /// How many mismatches there was no time to shrink to the end.
    #[serde(default)]
    pub(crate) unshrunk: usize,
    #[serde(default)]
    pub(crate) slowest: Slowest,
}

/// The subject's slowest answer, and the oracle's time for the same source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Slowest {
    subject_ms: u64,
    oracle_ms: u64,
}

impl Slowest {
    pub(crate) fn new(subject: Duration, oracle: Duration) -> Self {
        Self { subject_ms: subject.as_millis() as u64, oracle_ms: oracle.as_millis() as u64 }
    }

    /// A line that gives both times, if the subject was slow.
    pub(crate) fn remark(self, place: &str) -> Option<String> {
        let [subject, oracle] = [self.subject_ms, self.oracle_ms].map(Duration::from_millis);
        (subject.as_millis() >= SLOW_ANSWER_MS && subject >= 2 * oracle).then(|| {
            let [subject, oracle] = [subject, oracle].map(text::duration);
            format!("the subject is slow on {place}: it took {subject} on a source, and the oracle {oracle}")
        })
    }
}

impl HuntCounts {
    /// With fewer sources than this, a grammar counts as hardly searched.
    pub(crate) const ENOUGH_INPUTS: usize = 30;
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
    /// What its source or its rule has that highlighters often get wrong, if anything.
    #[serde(default)]
    pub(crate) feature: Option<String>,
    /// The other rules or grammars in which the same cause showed.
    #[serde(default)]
    pub(crate) also: Vec<String>,
    /// How many failing sources had this cause.
    #[serde(default)]
    pub(crate) occurrences: usize,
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
            unshrunk: sum(|counts| counts.unshrunk),
            unanswered: sum(|counts| counts.unanswered),
            slowest: self.grammars.values().map(|counts| counts.slowest).max().unwrap_or_default(),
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
                "went unexamined, in grammars with many findings or little time",
            ),
            (
                total.unshrunk,
                "failing source",
                "could not be shrunk to the end; give it more seconds",
            ),
            (total.unanswered, "source", "had no answer yet when the time ran out"),
        ];
        let some = caveats.into_iter().filter(|(count, ..)| *count > 0);
        let counted =
            some.map(|(count, noun, rest)| format!("{} {rest}", text::count(count, noun)));
        let slow = self.grammars.iter().filter_map(|(name, counts)| counts.slowest.remark(name));
        counted.chain(slow).chain(self.hardly_searched()).collect()
    }

    fn hardly_searched(&self) -> Option<String> {
        let few = self.grammars.iter().filter(|(_, it)| it.inputs < HuntCounts::ENOUGH_INPUTS);
        let few = few.map(|(name, it)| format!("{name} ({})", text::count(it.inputs, "source")));
        let few = Vec::from_iter(few).join(", ");
        (!few.is_empty()).then(|| format!("hardly searched: {few}"))
    }

    /// How far it got in each grammar, and then its causes with the most frequent first.
    pub(crate) fn tables(&self) -> String {
        let width = self.grammars.keys().map(|name| name.chars().count()).fold(7, usize::max);
        let mut lines = vec![format!("{:width$}  sources  rules  reached", "grammar")];
        for (name, HuntCounts { inputs, rules, reached, .. }) in &self.grammars {
            lines.push(format!("{name:width$}  {inputs:>7}  {rules:>5}  {reached:>7}"));
        }
        let mut causes = Vec::from_iter(&self.counterexamples);
        causes.sort_by_key(|found| std::cmp::Reverse(found.occurrences));
        lines.extend((!causes.is_empty()).then(|| "\nfailing sources  cause".to_owned()));
        for found in causes {
            let held = if found.held.is_some() { " (held)" } else { "" };
            lines.push(format!("{:>15}  {}{held}", found.occurrences, found.title()));
        }
        lines.join("\n")
    }
}

impl Counterexample {
    /// Its kind, its place and its feature.
    pub(crate) fn title(&self) -> String {
        let feature = self.feature.iter().map(|feature| format!(", with {feature}"));
        format!("{} in {}{}", self.kind, self.place(), String::from_iter(feature))
    }

    /// Its rule, or else its grammar.
    pub(crate) fn place(&self) -> &str {
        self.cause.rule_name().unwrap_or(&self.grammar)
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
            "feature": self.feature,
            "also": self.also,
            "occurrences": self.occurrences,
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
        self.feature.iter().try_for_each(|feature| write!(f, "\n  feature  {feature}"))?;
        let mut shown = self.also.iter().take(MAX_PLACES_SHOWN);
        shown.try_for_each(|place| write!(f, "\n  also in  {place}"))?;
        if let Some(more @ 1..) = self.also.len().checked_sub(MAX_PLACES_SHOWN) {
            write!(f, ", and {more} more")?;
        }
        Ok(())
    }
}
