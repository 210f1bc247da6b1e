//! The [`TokenComparator`] of one grammar. It also notes which rules the sources reach.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::time::{Duration, Instant};

use super::answers::{Answers, Candidate, LONG_LINE, NON_ASCII, Observation, Symptom};
use super::both_sides::SourceComparer;
use super::coverage::Coverage;
use super::culprits::Culprits;
use super::turn::{Turn, side_by_side};
use crate::data::Breakdown;
use crate::data::tokens::{Counterexample, Excerpt, Hunt, HuntCounts, Slowest, UnusableFile};
use crate::fidelity::adapters::{Adapter, Highlighters};
use crate::fidelity::error::FidelityError;
use crate::fidelity::examples::held_features;
use crate::fidelity::explanation::{AimLimits, Learning, Questions};
use crate::fidelity::source_input::{SourceInput, SourceOrigin};
use crate::search::{Comparator, NoAnswer, held_reason};

const AIMED_PER_ROUND: usize = 40;
const TRIES_PER_ROUND: usize = 400;
const MAX_AIMING: Duration = Duration::from_secs(5);
/// An answer that the hunt stopped waiting for is a finding if the wait was this many times the
/// slowest answer of either side. The machine's load slows both sides alike.
const OVERDUE_FACTOR: u32 = 5;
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
    pub(super) turn: Turn<'a>,
    sides: SourceComparer<'a>,
    /// How long the oracle took to start and to load the grammar.
    load_time: Duration,
    /// The longest that the oracle has taken over a source.
    oracle_slowest: Duration,
    /// Whether any mismatch has been looked into.
    has_observed: bool,
    coverage: Coverage,
    /// The sources that reached a new rule.
    pub(super) kept: Vec<String>,
    /// Sources that the tracer has generated to reach more rules.
    pub(super) aimed: Vec<String>,
    /// Whether the subject breaks down even on an empty source, so that searching is pointless.
    pub(super) fails_on_empty_source: bool,
    /// For each pattern, in how many sources the oracle applied it and the subject had the same scopes.
    cleared: HashMap<String, usize>,
    /// Breakdowns of the subject that came up while something else was being shrunk.
    waiting_breakdowns: Vec<Answers>,
    pub(super) counts: HuntCounts,
    unusable: Vec<UnusableFile>,
}

impl<'a> TokenComparator<'a> {
    /// Returns `None` if the hunt's time runs out while the oracle loads the grammar.
    pub(super) fn start(
        grammar: &'a str,
        settings: &'a HuntSettings<'a>,
        turn: Turn<'a>,
    ) -> Result<Option<Self>, FidelityError> {
        let mut sides = SourceComparer::new(grammar, settings.subject, settings.highlighters, turn);
        let started = Instant::now();
        sides.oracle.set_limit(true);
        let coverage = match Coverage::start(grammar, &mut sides.oracle.tracer)? {
            Err(no_answer) if is_cut_short(&no_answer, turn) => return Ok(None),
            coverage => coverage?,
        };
        Ok(Some(Self {
            grammar,
            settings,
            turn,
            coverage,
            sides,
            load_time: started.elapsed(),
            oracle_slowest: Duration::ZERO,
            has_observed: false,
            kept: Vec::new(),
            aimed: Vec::new(),
            fails_on_empty_source: false,
            cleared: HashMap::new(),
            waiting_breakdowns: Vec::new(),
            counts: HuntCounts::default(),
            unusable: Vec::new(),
        }))
    }

    pub(super) fn has_waiting_breakdowns(&self) -> bool {
        !self.waiting_breakdowns.is_empty()
    }

    /// Returns the results for this grammar, with the `distinct` ones of `all` its findings.
    pub(super) fn into_hunt(
        mut self,
        distinct: &[Observation],
        all: &[Observation],
        occurrences: &[usize],
    ) -> Hunt {
        let mut counterexamples =
            Vec::from_iter(distinct.iter().map(|it| self.counterexample(it, all)));
        let culprits = self.culprits(all);
        for (finding, count) in all.iter().zip(occurrences) {
            let index = distinct.iter().position(|it| self.is_same_cause(it, finding, all));
            if let Some(found) = index.map(|index| &mut counterexamples[index]) {
                found.occurrences += count;
                found.also.extend(culprits.cause(finding).rule_name().map(Into::into));
            }
        }
        let (rules, reached) = (self.coverage.rules(), self.coverage.reached());
        let grammars = [(self.grammar.into(), HuntCounts { rules, reached, ..self.counts })].into();
        let kept = [(self.grammar.into(), self.kept)].into();
        Hunt { counterexamples, grammars, kept, unusable: self.unusable, ..Hunt::default() }
    }

    pub(super) fn culprits<'b>(&'b self, findings: &'b [Observation]) -> Culprits<'b> {
        Culprits { cleared: &self.cleared, findings }
    }

    fn counterexample(&mut self, finding: &Observation, all: &[Observation]) -> Counterexample {
        let held = self.held_cause(finding, all).or(self.settings.known_held.get(self.grammar));
        let themes = &self.settings.highlighters.inputs.themes;
        let background = themes.background_of(&finding.theme).unwrap_or_default();
        let excerpt = self.sides.explained_excerpt(finding).map(|it| Excerpt { background, ..it });
        let culprits = self.culprits(all);
        let found = finding.to_counterexample(self.grammar, culprits.cause(finding));
        Counterexample { held: held.cloned(), excerpt, feature: culprits.feature(finding), ..found }
    }

    /// The reason for which the finding's feature, or else its rule, is held.
    fn held_cause(&self, finding: &Observation, all: &[Observation]) -> Option<&'a String> {
        let (culprits, held) = (self.culprits(all), self.settings.known_held);
        let by_feature =
            culprits.feature(finding).and_then(|it| Some(held_features(held, &[&it])?.1));
        by_feature.or_else(|| held_reason(held, culprits.cause(finding).rule_name()?))
    }

    /// Whether the subject was waited for so long that the machine's load cannot explain it.
    fn is_overdue(&self, finding: &Observation) -> bool {
        let usual = match self.sides.subject.slowest {
            Some(slowest) => slowest.max(self.oracle_slowest),
            None if self.turn.is_first => Duration::ZERO,
            None => 2 * (self.load_time + self.oracle_slowest),
        };
        finding.subject_time > usual * OVERDUE_FACTOR
    }

    /// Gives the finding the feature [`NON_ASCII`] if no ASCII version of its source has a mismatch.
    fn try_in_ascii(&mut self, mut finding: Observation) -> Result<Observation, FidelityError> {
        if finding.symptom != Symptom::Tokens
            || finding.source.is_ascii()
            || self.turn.is_hunt_over()
        {
            return Ok(finding);
        }
        finding.feature = finding.feature.filter(|feature| *feature != NON_ASCII);
        for source in ascii_versions(&finding.source) {
            let input = SourceInput::generated(source, &finding.theme);
            match self.sides.compare(Candidate::of(&input, false), None)? {
                Ok(answers) if answers.has_same_scopes() => continue,
                Ok(answers) => self.note_breakdown(answers),
                Err(_) => self.restore_tracer()?,
            }
            return Ok(finding);
        }
        finding.feature.get_or_insert(NON_ASCII);
        Ok(finding)
    }

    fn note_breakdown(&mut self, answers: Answers) {
        if answers.got.is_err() && self.waiting_breakdowns.len() < MAX_BREAKDOWNS {
            self.waiting_breakdowns.push(answers);
        }
    }

    /// Returns `None` for a file of the corpus on which the oracle fails.
    fn answer_file(&mut self, file: &SourceInput) -> Result<Option<Answers>, FidelityError> {
        let candidate = Candidate::of(file, !self.fails_on_empty_source);
        match (self.sides.compare(candidate, Some(&self.settings.learning))?, &file.origin) {
            (Ok(answers), _) => Ok(Some(answers)),
            (Err(no_answer), _) if is_cut_short(&no_answer, self.turn) => Ok(None),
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
        let (turn, learn) = (self.turn, Some(&self.settings.learning));
        let needed = HuntCounts::ENOUGH_INPUTS.saturating_sub(self.counts.inputs);
        let candidates = |has_full_timeout| {
            let in_time = move |(index, _): &(usize, _)| {
                !turn.is_over() && (*index < needed || !turn.time_left().is_zero())
            };
            let inputs = inputs.iter().enumerate().take_while(in_time);
            inputs.map(move |(_, input)| Candidate::of(input, has_full_timeout))
        };
        // Most of the time must be left for comparing the sources that are aimed.
        let for_aiming =
            if needed > 0 { time_left.max(turn.extension_left() / 2) } else { time_left };
        let milliseconds = (for_aiming / 3).min(MAX_AIMING).as_millis();
        let aim =
            Some(AimLimits { sources: AIMED_PER_ROUND, tries: TRIES_PER_ROUND, milliseconds });
        let SourceComparer { oracle, subject } = &mut self.sides;
        let ((wanted, aimed), given) = side_by_side(
            || {
                let wanted = candidates(false).map(|candidate| oracle.answer(candidate, learn));
                let wanted = wanted.collect::<Result<Vec<_>, _>>();
                let questions = Questions { aim, learn, ..Questions::default() };
                let aimed = if turn.is_over() {
                    Ok(Ok(Default::default()))
                } else {
                    oracle.trace("", &questions)
                };
                (wanted, aimed)
            },
            || candidates(true).map(|it| subject.answer(it)).collect::<Result<Vec<_>, _>>(),
        );
        let (mut wanted, aimed, given) = (wanted?, aimed?, given?);
        // If the oracle ran out of time first, a breakdown of the subject must still be reported.
        let last_breakdown = given.iter().rposition(|answer| answer.tokens.is_err());
        for input in inputs.iter().take(last_breakdown.map_or(0, |at| at + 1)).skip(wanted.len()) {
            wanted.push(self.sides.oracle.answer(Candidate::of(input, false), learn)?);
        }
        if aimed.is_err() || wanted.iter().any(Result::is_err) {
            self.restore_tracer()?;
        }
        self.aimed = aimed.map(|trace| trace.aimed).unwrap_or_default();
        let both = inputs.iter().map(|input| Candidate::of(input, true)).zip(wanted).zip(given);
        Ok(both
            .filter_map(|((candidate, want), got)| Some(Answers::new(candidate, want.ok()?, got)))
            .collect())
    }

    /// Sends the kept sources to the tracer again, because a failure has restarted its process.
    fn restore_tracer(&mut self) -> Result<(), FidelityError> {
        self.counts.oracle_failures += 1;
        let questions = Questions { learn: Some(&self.settings.learning), ..Questions::default() };
        let turn = self.turn;
        for source in self.kept.iter().take_while(|_| !turn.is_over()) {
            match self.sides.oracle.trace(source, &questions)? {
                Err(no_answer) if !is_cut_short(&no_answer, turn) => return Err(no_answer.into()),
                _ => {}
            }
        }
        Ok(())
    }

    fn note_cleared(&mut self, answers: &Answers) {
        if answers.has_same_scopes() {
            for step in &answers.steps {
                *self.cleared.entry(step.clone()).or_default() += 1;
            }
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
        self.note_breakdown(answers);
        Ok(None)
    }
}

/// Whether the oracle only seemed to hang, because the hunt's time ran out.
fn is_cut_short(no_answer: &NoAnswer, turn: Turn<'_>) -> bool {
    no_answer.breakdown == Breakdown::Hang && turn.is_hunt_over() && !turn.is_first
}

/// The source with each other character replaced by an ASCII one of its class, and then by `~`.
///
/// One version is not enough. A pattern may list the ASCII spaces or letters that it takes, and to such
/// a pattern any other space or letter is like a punctuation mark.
fn ascii_versions(source: &str) -> [String; 2] {
    let of_same_class = |character: char| match character {
        _ if character.is_ascii() => character,
        _ if character.is_uppercase() => 'X',
        _ if character.is_alphabetic() => 'x',
        _ if character.is_numeric() => '1',
        _ if character.is_whitespace() => ' ',
        _ => '~',
    };
    [source.chars().map(of_same_class).collect(), source.replace(|it: char| !it.is_ascii(), "~")]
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
            self.oracle_slowest = self.oracle_slowest.max(answers.oracle_time);
            if answers.got.is_ok() {
                // The subject's first answer includes its start, so the oracle's does too.
                let start = if self.counts.answered == 0 { self.load_time } else { Duration::ZERO };
                let times = Slowest::new(answers.subject_time, start + answers.oracle_time);
                self.counts.slowest = self.counts.slowest.max(times);
                self.counts.answered += 1;
            }
            self.note_cleared(answers);
            if self.coverage.note(&answers.steps) {
                self.kept.push(answers.source.clone());
            }
        }
        let mut findings = Vec::new();
        for answers in mem::take(&mut self.waiting_breakdowns).iter().chain(&all) {
            for symptom in answers.symptoms() {
                if self.turn.is_hunt_over() && self.has_observed && answers.got.is_ok() {
                    self.counts.passed_over += 1;
                    continue;
                }
                self.has_observed = true;
                let finding = self.sides.observe(answers, symptom)?;
                findings.push(self.try_in_ascii(finding)?);
            }
        }
        Ok(findings)
    }

    fn reproduce(
        &mut self,
        inputs: &[SourceInput],
        like: &Observation,
    ) -> Result<Vec<Option<Observation>>, FidelityError> {
        let with_feature = |found: Observation| {
            let inherited = like.feature.filter(|it| *it == NON_ASCII && !found.source.is_ascii());
            Observation { feature: found.feature.or(inherited), ..found }
        };
        inputs
            .iter()
            .map(|it| {
                Ok(self.reproduce_one(Candidate::of(it, false), like.symptom)?.map(with_feature))
            })
            .collect()
    }

    fn input_of(finding: &Observation) -> SourceInput {
        SourceInput::generated(finding.source.clone(), &finding.theme)
    }

    fn is_same_cause(&self, known: &Observation, other: &Observation, all: &[Observation]) -> bool {
        // Long lines are slow to shrink, so one finding stands for all of them.
        if known.feature == Some(LONG_LINE) && other.is_in_long_line() {
            return true;
        }
        // A rule that is held must not hide another rule with the same feature.
        self.culprits(all).is_same_cause(known, other)
            && (known.error.is_some() || self.held_cause(known, all) == self.held_cause(other, all))
    }

    /// Findings in held rules do not count towards the limit, or they could crowd out new causes.
    fn has_enough(&self, like: &Observation, all: &[Observation]) -> bool {
        let new = all.iter().filter(|finding| self.held_cause(finding, all).is_none());
        if self.turn.is_over() {
            return new.count() > 0;
        }
        let alike = new.filter(|finding| finding.symptom == like.symptom);
        alike.count() >= if like.error.is_some() { MAX_BREAKDOWNS } else { MAX_FINDINGS }
    }

    /// A hang is only known long after its turn, and shrinking it is mostly waiting.
    fn may_shrink(&self, finding: &Observation) -> bool {
        match finding.symptom {
            Symptom::Breakdown(Breakdown::Hang) => !self.turn.is_hunt_over(),
            _ => self.turn.may_shrink(),
        }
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
            self.counts.unshrunk += usize::from(!self.turn.may_shrink());
            let mut finding = self.try_in_ascii(smallest.clone())?;
            finding.feature = finding.feature.or(finding.is_in_long_line().then_some(LONG_LINE));
            return Ok(Some(finding));
        }
        let again = match self.turn.is_hunt_over() {
            true => Some(smallest.clone()),
            false => self
                .reproduce_one(Candidate::of(&Self::input_of(smallest), true), smallest.symptom)?,
        };
        self.fails_on_empty_source |= again.is_some() && smallest.source.is_empty();
        Ok(match again {
            Some(again) if Self::is_certain(&again) => Some(again),
            Some(_) if Self::is_certain(original) => Some(original.clone()),
            Some(again) if self.is_overdue(&again) => Some(again),
            Some(_) => {
                self.counts.unanswered += 1;
                None
            }
            None => Self::is_certain(original).then(|| {
                let error =
                    original.error.as_ref().map(|it| format!("{it}\nit did not happen again"));
                Observation { error, ..original.clone() }
            }),
        })
    }
}
