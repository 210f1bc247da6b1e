//! The [`ExampleComparator`] puts batches of examples to both sides, and blames a feature.

use std::collections::BTreeMap;
use std::time::Duration;
use std::{iter, slice};

use super::batch::{ExampleBatch, TimedAnswer};
use super::example::{Example, MAIN_SCOPE};
use super::features::{Features, held_features};
use super::findings::{ExampleFailure, GrammarFinding};
use crate::data::Breakdown;
use crate::fidelity::adapters::{Adapter, Highlighters};
use crate::fidelity::comparator::compare_tokens;
use crate::fidelity::error::FidelityError;
use crate::search::{Comparator, Timetable};

/// A tiny example is given up on after this many times the start of an adapter, and at least
/// after `LEAST_WAIT`. Only the last try of a finding has the whole limit for a request.
const WAIT_FACTOR: u32 = 5;
const LEAST_WAIT: Duration = Duration::from_secs(1);
/// Each breakdown costs a restart, so a batch ends after this many.
const MAX_BREAKDOWNS: usize = 3;
const CANDIDATES_PER_BATCH: usize = 200;

pub(super) struct ExampleComparator<'a> {
    subject: &'a Adapter,
    highlighters: &'a Highlighters<'a>,
    timetable: &'a Timetable,
    known_held: &'a BTreeMap<String, String>,
    /// The features of each example that was compared, and whether the subject failed on it.
    record: Vec<(Features, bool)>,
    /// The features that findings were blamed on. Examples with one of these sets are not tried.
    causes: Vec<Features>,
    pub(super) oracle_failures: usize,
    /// The subject's longest time for an answer, and the oracle's time for the same.
    pub(super) slowest: (Duration, Duration),
}

enum Compared {
    Same,
    Differs(ExampleFailure),
    OracleFailed,
}

impl<'a> ExampleComparator<'a> {
    /// Fails unless both sides can use a grammar and a theme from the folders.
    pub(super) fn start(
        subject: &'a Adapter,
        highlighters: &'a Highlighters<'a>,
        timetable: &'a Timetable,
        known_held: &'a BTreeMap<String, String>,
    ) -> Result<Self, FidelityError> {
        let simplest = Example::simplest();
        let mut batch = ExampleBatch::new(iter::once(&simplest), subject, highlighters)?;
        let [want, got] = batch.ask(0, timetable.first_wait(highlighters.request_limit))?;
        want.tokens?;
        let cause = match got.tokens {
            Ok(got)
                if got.tokens[0]
                    .first()
                    .is_some_and(|it| it.scopes.iter().any(|s| s == MAIN_SCOPE)) =>
            {
                None
            }
            Ok(_) => Some("its tokens lack the grammar's scope".to_owned()),
            Err(no_answer) => Some(no_answer.to_string()),
        };
        if let Some(cause) = cause {
            return Err(FidelityError::IgnoresFolders { subject: subject.to_string(), cause });
        }
        Ok(Self {
            subject,
            highlighters,
            timetable,
            known_held,
            record: Vec::new(),
            causes: Vec::new(),
            oracle_failures: 0,
            slowest: Default::default(),
        })
    }

    pub(super) fn compared(&self) -> usize {
        self.record.len()
    }

    pub(super) fn has_known_cause(&self, example: &Example) -> bool {
        self.is_explained(&example.features())
    }

    /// Names the cause of `finding`, and looks it up in the held list.
    pub(super) fn blame(&self, finding: &GrammarFinding) -> GrammarFinding {
        let mut features = Vec::from_iter(finding.example.features());
        let ties = BTreeMap::from_iter(features.iter().map(|&it| (it, self.tie_to_failure(it))));
        features.sort_by(|a, b| ties[b].total_cmp(&ties[a]));
        let held = held_features(self.known_held, &features);
        let cause = match &held {
            Some((listed, _)) => {
                features.iter().copied().filter(|it| listed.contains(it)).collect()
            }
            None => features.iter().copied().take(1).collect(),
        };
        GrammarFinding {
            features,
            cause,
            held: held.map(|(_, reason)| reason.clone()),
            ..finding.clone()
        }
    }

    /// The correlation between using `feature` and failing, among the examples that no earlier
    /// finding explains. A feature that a finding needs only as scaffolding has a low one.
    fn tie_to_failure(&self, feature: &str) -> f64 {
        let (mut all, mut using, mut failing, mut both) = (0.0_f64, 0.0, 0.0, 0.0);
        for (features, failed) in self.record.iter().filter(|(it, _)| !self.is_explained(it)) {
            let (uses, fails) = (f64::from(features.contains(feature)), f64::from(*failed));
            (all, using, failing, both) =
                (all + 1.0, using + uses, failing + fails, both + uses * fails);
        }
        let spread = (using * (all - using) * failing * (all - failing)).sqrt();
        (all * both - using * failing) / spread.max(1.0)
    }

    fn is_explained(&self, features: &Features) -> bool {
        self.causes.iter().any(|cause| cause.is_subset(features))
    }

    /// The outcomes of the first of `examples`, as far as the time allows and `is_enough` wants.
    fn try_batch(
        &mut self,
        examples: &[Example],
        has_full_timeout: bool,
        is_enough: &dyn Fn(&[Compared]) -> bool,
    ) -> Result<Vec<Compared>, FidelityError> {
        let (simplest, full_time) = (Example::simplest(), self.highlighters.request_limit);
        let mut batch = ExampleBatch::new(
            iter::once(&simplest).chain(examples),
            self.subject,
            self.highlighters,
        )?;
        let first = batch.ask(0, self.timetable.first_wait(full_time))?;
        if first[1].tokens.is_err() {
            // The subject reads every file as it starts, and one of them has broken it.
            drop(batch);
            if examples.len() == 1 || self.timetable.is_over() {
                return Ok(vec![self.outcome(first)]);
            }
            let (front, back) = examples.split_at(examples.len() / 2);
            let mut outcomes = self.try_batch(front, has_full_timeout, is_enough)?;
            if outcomes.len() == front.len() && !outcomes.iter().any(is_breakdown) {
                outcomes.extend(self.try_batch(back, has_full_timeout, is_enough)?);
            }
            return Ok(outcomes);
        }
        let short_wait = LEAST_WAIT.max(first[0].time.max(first[1].time) * WAIT_FACTOR);
        let mut outcomes = Vec::new();
        while outcomes.len() < examples.len()
            && !is_enough(&outcomes)
            && (outcomes.is_empty() || !self.timetable.is_over())
        {
            let usual = short_wait.max(self.slowest.0 * 2).min(full_time);
            let limit = self.timetable.wait(if has_full_timeout { full_time } else { usual });
            let answers = batch.ask(outcomes.len() + 1, limit)?;
            if answers[1].tokens.is_ok() {
                self.slowest = self.slowest.max((answers[1].time, answers[0].time));
            }
            outcomes.push(self.outcome(answers));
        }
        Ok(outcomes)
    }

    fn outcome(&self, [want, got]: [TimedAnswer; 2]) -> Compared {
        let Ok(expected) = want.tokens else { return Compared::OracleFailed };
        match got.tokens {
            Ok(actual) => (compare_tokens(&expected.tokens, &actual.tokens).into_iter().next())
                .map_or(Compared::Same, |diff| {
                    Compared::Differs(ExampleFailure::Mismatch(diff.into()))
                }),
            Err(no_answer)
                if no_answer.breakdown == Breakdown::Hang
                    && got.time < self.highlighters.request_limit =>
            {
                Compared::Differs(ExampleFailure::Slow { waited: got.time, oracle: want.time })
            }
            Err(no_answer) => Compared::Differs(ExampleFailure::Breakdown(no_answer)),
        }
    }
}

fn is_breakdown(outcome: &Compared) -> bool {
    matches!(outcome, Compared::Differs(ExampleFailure::Breakdown(_) | ExampleFailure::Slow { .. }))
}

impl Comparator for ExampleComparator<'_> {
    type Input = Example;
    type Finding = GrammarFinding;
    type Error = FidelityError;

    /// The smallest come first, because they shrink soonest and may explain the others.
    fn compare(
        &mut self,
        examples: &[Example],
        _: Duration,
    ) -> Result<Vec<GrammarFinding>, FidelityError> {
        let is_enough = |so_far: &[Compared]| {
            so_far.iter().filter(|it| is_breakdown(it)).count() >= MAX_BREAKDOWNS
        };
        let mut findings = Vec::new();
        for (example, outcome) in examples.iter().zip(self.try_batch(examples, false, &is_enough)?)
        {
            match outcome {
                Compared::OracleFailed => self.oracle_failures += 1,
                Compared::Same => self.record.push((example.features(), false)),
                Compared::Differs(failure) => {
                    self.record.push((example.features(), true));
                    findings.push(GrammarFinding::new(example.clone(), failure));
                }
            }
        }
        findings.sort_by_cached_key(|it| (it.features.len(), it.example.length()));
        Ok(findings)
    }

    fn reproduce(
        &mut self,
        examples: &[Example],
        like: &GrammarFinding,
    ) -> Result<Vec<Option<GrammarFinding>>, FidelityError> {
        let is_alike = |outcome: &Compared| matches!(outcome, Compared::Differs(it) if it.is_like(&like.failure));
        let outcomes =
            self.try_batch(examples, false, &|so_far| so_far.last().is_some_and(is_alike))?;
        let found = examples.iter().zip(outcomes).map(|(example, outcome)| match outcome {
            Compared::Differs(failure) if failure.is_like(&like.failure) => {
                Some(GrammarFinding::new(example.clone(), failure))
            }
            _ => None,
        });
        Ok(found.collect())
    }

    fn input_of(finding: &GrammarFinding) -> Example {
        finding.example.clone()
    }

    fn is_same_cause(
        &self,
        known: &GrammarFinding,
        other: &GrammarFinding,
        _: &[GrammarFinding],
    ) -> bool {
        known.cause.iter().all(|feature| other.features.contains(feature))
    }

    fn batch_size(&self) -> usize {
        CANDIDATES_PER_BATCH
    }

    /// Once the time is up, one finding that is not held is enough to fail the hunt.
    fn has_enough(&self, _: &GrammarFinding, all: &[GrammarFinding]) -> bool {
        self.timetable.is_over() && all.iter().any(|finding| finding.held.is_none())
    }

    fn may_shrink(&self, _: &GrammarFinding) -> bool {
        !self.timetable.is_over()
    }

    fn is_certain(finding: &GrammarFinding) -> bool {
        !matches!(finding.failure, ExampleFailure::Slow { .. })
    }

    fn confirm(
        &mut self,
        smallest: &GrammarFinding,
        _: &GrammarFinding,
    ) -> Result<Option<GrammarFinding>, FidelityError> {
        let mut finding = smallest.clone();
        if !Self::is_certain(smallest) && !self.timetable.is_over() {
            match self.try_batch(slice::from_ref(&smallest.example), true, &|_| false)?.pop() {
                Some(Compared::Differs(failure)) => finding.failure = failure,
                _ => return Ok(None),
            }
        }
        let finding = self.blame(&finding);
        self.causes.push(finding.cause.iter().copied().collect());
        Ok(Some(finding))
    }
}
