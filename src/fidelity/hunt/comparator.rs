//! The [`TokenComparator`] of one grammar. It also notes which rules the sources reach.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};
use std::{mem, panic, thread};

use super::answers::{Answers, Candidate, Observation, Symptom};
use super::both_sides::SourceComparer;
use super::coverage::Coverage;
use super::culprits::Culprits;
use crate::data::tokens::{Cause, Counterexample, Excerpt, Hunt, HuntCounts, UnusableFile};
use crate::fidelity::adapters::{Adapter, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::fidelity::explanation::{AimLimits, Learning, Questions};
use crate::fidelity::source_input::{SourceInput, SourceOrigin};
use crate::search::{Comparator, held_reason};

const AIMED_PER_ROUND: usize = 40;
const TRIES_PER_ROUND: usize = 400;
const MAX_AIMING: Duration = Duration::from_secs(5);
const MAX_OVERTIME: Duration = Duration::from_secs(5);
/// The most findings kept for one symptom in one grammar.
const MAX_FINDINGS: usize = 20;
const MAX_BREAKDOWNS: usize = 3;

/// What is the same for every grammar.
pub(super) struct HuntSettings<'a> {
    pub(super) subject: &'a Adapter,
    pub(super) highlighters: &'a Highlighters<'a>,
    pub(super) known_held: &'a BTreeMap<String, String>,
    pub(super) learning: Learning,
}

pub(super) struct TokenComparator<'a> {
    grammar: &'a str,
    settings: &'a HuntSettings<'a>,
    sides: SourceComparer<'a>,
    coverage: Coverage,
    /// The sources that reached a new rule.
    pub(super) kept: Vec<String>,
    /// Sources that the tracer has generated to reach more rules.
    pub(super) aimed: Vec<String>,
    /// Whether the subject breaks down even on an empty source, so that searching is pointless.
    pub(super) fails_on_empty_source: bool,
    /// The patterns that the oracle has applied in a source on which the subject had the same scopes.
    cleared: HashSet<String>,
    /// Breakdowns of the subject that came up while something else was being shrunk.
    waiting_breakdowns: Vec<Answers>,
    pub(super) counts: HuntCounts,
    unusable: Vec<UnusableFile>,
}

impl<'a> TokenComparator<'a> {
    pub(super) fn start(
        grammar: &'a str,
        settings: &'a HuntSettings<'a>,
    ) -> Result<Self, FidelityError> {
        let mut sides = SourceComparer::new(grammar, settings.subject, settings.highlighters);
        Ok(Self {
            grammar,
            settings,
            coverage: Coverage::start(grammar, &mut sides.oracle.tracer)?,
            sides,
            kept: Vec::new(),
            aimed: Vec::new(),
            fails_on_empty_source: false,
            cleared: HashSet::new(),
            waiting_breakdowns: Vec::new(),
            counts: HuntCounts::default(),
            unusable: Vec::new(),
        })
    }

    pub(super) fn has_waiting_breakdowns(&self) -> bool {
        !self.waiting_breakdowns.is_empty()
    }

    /// Returns the results for this grammar, with the `distinct` findings.
    pub(super) fn into_hunt(mut self, distinct: Vec<(Observation, Cause)>) -> Hunt {
        let counterexamples =
            distinct.into_iter().map(|(it, cause)| self.counterexample(&it, cause)).collect();
        let (rules, reached) = (self.coverage.rules(), self.coverage.reached());
        let grammars = [(self.grammar.into(), HuntCounts { rules, reached, ..self.counts })].into();
        let kept = [(self.grammar.into(), self.kept)].into();
        Hunt { counterexamples, grammars, kept, unusable: self.unusable, ..Hunt::default() }
    }

    pub(super) fn culprits<'b>(&'b self, findings: &'b [Observation]) -> Culprits<'b> {
        Culprits { cleared: &self.cleared, findings }
    }

    fn counterexample(&mut self, finding: &Observation, cause: Cause) -> Counterexample {
        let held = self.held_rule(&cause).or(self.settings.known_held.get(self.grammar)).cloned();
        let themes = &self.settings.highlighters.inputs.themes;
        let background = themes.background_of(&finding.theme).unwrap_or_default();
        let excerpt = self.sides.explained_excerpt(finding).map(|it| Excerpt { background, ..it });
        finding.to_counterexample(self.grammar, cause, held, excerpt)
    }

    fn held_rule(&self, cause: &Cause) -> Option<&'a String> {
        held_reason(self.settings.known_held, cause.rule_name()?)
    }

    /// Returns `None` for a file of the corpus on which the oracle fails.
    fn answer_file(&mut self, file: &SourceInput) -> Result<Option<Answers>, FidelityError> {
        let candidate = Candidate::of(file, !self.fails_on_empty_source);
        match (self.sides.compare(candidate, Some(&self.settings.learning))?, &file.origin) {
            (Ok(answers), _) => Ok(Some(answers)),
            (Err(no_answer), SourceOrigin::Corpus(path)) => {
                self.unusable.push(UnusableFile::new(path, no_answer.headline()));
                self.restore_tracer().map(|()| None)
            }
            (Err(no_answer), SourceOrigin::Sample(name)) => {
                Err(no_answer.about(format!("{name} ({}, {})", self.grammar, file.theme)).into())
            }
            (Err(no_answer), SourceOrigin::Generated) => Err(no_answer.into()),
        }
    }

    /// Compares the inputs. While the subject answers them, the tracer generates the next sources.
    fn answer_and_aim(
        &mut self,
        inputs: &[&SourceInput],
        time_left: Duration,
    ) -> Result<Vec<Answers>, FidelityError> {
        let (started, learn) = (Instant::now(), Some(&self.settings.learning));
        let candidates = || inputs.iter().map(|input| Candidate::of(input, false));
        let milliseconds = time_left.min(MAX_AIMING).as_millis();
        let aim =
            Some(AimLimits { sources: AIMED_PER_ROUND, tries: TRIES_PER_ROUND, milliseconds });
        let SourceComparer { oracle, subject } = &mut self.sides;
        let (wanted, aimed, given) = thread::scope(|scope| {
            let answering = scope.spawn(|| {
                // A subject that hangs on many of them must not hold up the hunt.
                let in_time = candidates()
                    .take_while(|_| started.elapsed() < time_left.saturating_add(MAX_OVERTIME));
                in_time.map(|candidate| subject.answer(candidate)).collect::<Result<Vec<_>, _>>()
            });
            let wanted = candidates()
                .map(|candidate| oracle.answer(candidate, learn))
                .collect::<Result<Vec<_>, _>>();
            let aimed = oracle.trace("", &Questions { aim, learn, ..Questions::default() });
            (wanted, aimed, answering.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        });
        let (wanted, aimed) = (wanted?, aimed?);
        if aimed.is_err() || wanted.iter().any(Result::is_err) {
            self.restore_tracer()?;
        }
        self.aimed = aimed.map(|trace| trace.aimed).unwrap_or_default();
        let both = candidates().zip(wanted).zip(given?);
        Ok(both
            .filter_map(|((candidate, want), got)| Some(Answers::new(candidate, want.ok()?, got)))
            .collect())
    }

    /// Sends the kept sources to the tracer again, because a failure has restarted its process.
    fn restore_tracer(&mut self) -> Result<(), FidelityError> {
        self.counts.oracle_failures += 1;
        let questions = Questions { learn: Some(&self.settings.learning), ..Questions::default() };
        self.kept
            .iter()
            .try_for_each(|source| Ok(self.sides.oracle.trace(source, &questions)?.map(drop)?))
    }

    fn note_cleared(&mut self, answers: &Answers) {
        if answers.has_same_scopes() {
            self.cleared.extend(answers.steps.iter().cloned());
        }
    }

    fn reproduce_one(
        &mut self,
        candidate: Candidate<'_>,
        symptom: Symptom,
    ) -> Result<Option<Observation>, FidelityError> {
        let Ok(answers) = self.sides.compare(candidate, None)? else {
            return self.restore_tracer().map(|()| None);
        };
        self.note_cleared(&answers);
        if answers.symptoms().contains(&symptom) {
            return self.sides.observe(&answers, symptom).map(Some);
        }
        if answers.got.is_err() && self.waiting_breakdowns.len() < MAX_BREAKDOWNS {
            self.waiting_breakdowns.push(answers);
        }
        Ok(None)
    }
}

impl Comparator for TokenComparator<'_> {
    type Input = SourceInput;
    type Finding = Observation;
    type Error = FidelityError;

    fn compare(
        &mut self,
        inputs: &[SourceInput],
        time_left: Duration,
    ) -> Result<Vec<Observation>, FidelityError> {
        let (generated, files): (Vec<_>, Vec<_>) =
            inputs.iter().partition(|input| input.origin == SourceOrigin::Generated);
        let mut all = Vec::new();
        for file in &files {
            all.extend(self.answer_file(file)?);
        }
        if files.is_empty() || !generated.is_empty() {
            all.extend(self.answer_and_aim(&generated, time_left)?);
        }
        for answers in &all {
            self.counts.inputs += 1;
            self.counts.answered += usize::from(answers.got.is_ok());
            self.note_cleared(answers);
            if self.coverage.note(&answers.steps) {
                self.kept.push(answers.source.clone());
            }
        }
        let mut findings = Vec::new();
        for answers in mem::take(&mut self.waiting_breakdowns).iter().chain(&all) {
            for symptom in answers.symptoms() {
                findings.push(self.sides.observe(answers, symptom)?);
            }
        }
        Ok(findings)
    }

    fn reproduce(
        &mut self,
        inputs: &[SourceInput],
        like: &Observation,
    ) -> Result<Vec<Option<Observation>>, FidelityError> {
        inputs
            .iter()
            .map(|input| self.reproduce_one(Candidate::of(input, false), like.symptom))
            .collect()
    }

    fn input_of(finding: &Observation) -> SourceInput {
        SourceInput::generated(finding.source.clone(), &finding.theme)
    }

    fn is_same_cause(&self, known: &Observation, other: &Observation, all: &[Observation]) -> bool {
        self.culprits(all).is_same_cause(known, other)
    }

    /// Findings in held rules do not count towards the limit, or they could crowd out new causes.
    fn has_enough(&self, like: &Observation, all: &[Observation]) -> bool {
        let is_new =
            |finding: &&Observation| self.held_rule(&self.culprits(all).cause(finding)).is_none();
        let alike = all.iter().filter(|finding| finding.symptom == like.symptom).filter(is_new);
        alike.count() >= if like.error.is_some() { MAX_BREAKDOWNS } else { MAX_FINDINGS }
    }

    fn is_certain(finding: &Observation) -> bool {
        !finding.may_be_only_slow
    }

    /// A breakdown is tried once more, with the whole time limit for a request.
    fn confirm(
        &mut self,
        smallest: &Observation,
        original: &Observation,
    ) -> Result<Option<Observation>, FidelityError> {
        if smallest.error.is_none() {
            return Ok(Some(smallest.clone()));
        }
        let again =
            self.reproduce_one(Candidate::of(&Self::input_of(smallest), true), smallest.symptom)?;
        self.fails_on_empty_source |= again.is_some() && smallest.source.is_empty();
        let error =
            original.error.as_ref().map(|error| format!("{error}\nit did not happen again"));
        Ok(again.or_else(|| {
            Self::is_certain(original).then(|| Observation { error, ..original.clone() })
        }))
    }
}
