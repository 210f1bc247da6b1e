//! The [`GrammarSearch`] of one grammar: real files, aimed sources and mutants, until its time is up.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use std::{panic, thread};

use fastrand::Rng;

use super::answers::{Answers, Candidate, Observation, Symptom};
use super::comparer::SourceComparer;
use super::coverage::Coverage;
use super::findings::Findings;
use super::mutate::mutate;
use super::results::{Hunt, HuntCounts};
use crate::fidelity::adapters::{Adapter, Highlighters};
use crate::fidelity::comparator::Excerpt;
use crate::fidelity::error::{Breakdown, FidelityError};
use crate::fidelity::explanation::{AimLimits, Cause, Learning, Questions};
use crate::fidelity::samples::{Sample, SampleText, UnusableFile};
use crate::fidelity::shrink::shrink;

const AIMED_PER_ROUND: usize = 40;
const TRIES_PER_ROUND: usize = 400;
const MUTANTS_PER_ROUND: usize = 12;
/// Limits for one grammar. A subject with more causes needs no more searching yet.
const MAX_FINDINGS: usize = 20;
const MAX_BREAKDOWNS: usize = 3;
const MAX_AIMING: Duration = Duration::from_secs(5);
const MAX_OVERTIME: Duration = Duration::from_secs(5);
const MAX_SHRINKING: Duration = Duration::from_secs(20);

/// What is the same for every grammar.
pub(super) struct SearchSettings<'a> {
    pub(super) subject: &'a Adapter,
    pub(super) highlighters: &'a Highlighters<'a>,
    pub(super) themes: &'a [String],
    pub(super) known_held: &'a BTreeMap<String, String>,
    pub(super) learning: Learning,
}

pub(super) struct GrammarSearch<'a> {
    grammar: &'a str,
    settings: &'a SearchSettings<'a>,
    comparer: SourceComparer<'a>,
    findings: Findings,
    coverage: Coverage,
    /// The sources that reached a new rule.
    kept: Vec<String>,
    counts: HuntCounts,
    unusable: Vec<UnusableFile>,
}

impl<'a> GrammarSearch<'a> {
    /// Returns a hunt of this grammar alone. However short `time` is, the samples are all compared.
    pub(super) fn run(
        grammar: &'a str,
        settings: &'a SearchSettings<'a>,
        samples: &[&Sample],
        corpus: &[&Sample],
        time: Duration,
    ) -> Result<Hunt, FidelityError> {
        let started = Instant::now();
        let mut comparer = SourceComparer::new(grammar, settings.subject, settings.highlighters);
        let coverage = Coverage::start(grammar, &mut comparer.oracle.tracer)?;
        let (findings, kept, counts, unusable) = Default::default();
        let mut search =
            Self { grammar, settings, comparer, findings, coverage, kept, counts, unusable };
        let mut random = Rng::with_seed(settings.learning.seed);
        let mut themes = settings.themes.iter().cycle();
        let mut next_theme = || themes.next().expect("there is a theme");

        // This shows that the oracle works at all, and what the subject takes to start.
        let first = search.comparer.compare(
            Candidate { source: "x\n", theme: next_theme(), is_patient: true },
            Some(&settings.learning),
        )??;
        search.examine(&first)?;
        for sample in samples {
            settings.themes.iter().take(2).try_for_each(|theme| search.try_file(sample, theme))?;
        }
        let mut corpus = corpus.iter();
        while started.elapsed() < time / 2
            && let Some(file) = corpus.next()
        {
            search.try_file(file, next_theme())?;
        }
        let mut batch = Vec::new();
        while !search.is_hopeless() && (started.elapsed() < time || !batch.is_empty()) {
            let theme = next_theme();
            if started.elapsed() < time {
                corpus.next().map_or(Ok(()), |file| search.try_file(file, theme))?;
                let parents = Some(&search.kept).filter(|kept| !kept.is_empty());
                batch.extend(
                    (0..MUTANTS_PER_ROUND).filter_map(|_| Some(mutate(parents?, &mut random))),
                );
            }
            batch = search.round(&batch, theme, time.saturating_sub(started.elapsed()))?;
        }
        search.counts.unread = corpus.len();
        search.finish()
    }

    /// Whether the subject breaks down even on an empty source.
    fn is_hopeless(&self) -> bool {
        self.findings
            .shrunk()
            .iter()
            .any(|finding| finding.source.is_empty() && finding.error.is_some())
    }

    /// Tries `batch`, and returns the next. The tracer aims while the subject answers.
    fn round(
        &mut self,
        batch: &[String],
        theme: &String,
        time_left: Duration,
    ) -> Result<Vec<String>, FidelityError> {
        let (started, learn) = (Instant::now(), Some(&self.settings.learning));
        let candidates =
            || batch.iter().map(|source| Candidate { source, theme, is_patient: false });
        let milliseconds = time_left.min(MAX_AIMING).as_millis();
        let aim =
            Some(AimLimits { sources: AIMED_PER_ROUND, tries: TRIES_PER_ROUND, milliseconds });
        let SourceComparer { oracle, subject } = &mut self.comparer;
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
            self.recover()?;
        }
        for ((candidate, want), got) in candidates().zip(wanted).zip(given?) {
            want.map_or(Ok(()), |want| self.examine(&Answers::new(candidate, want, got)))?;
        }
        Ok(aimed.map(|trace| trace.aimed).unwrap_or_default())
    }

    /// After the oracle has failed, has the tracer's new process learn what the old one knew.
    fn recover(&mut self) -> Result<(), FidelityError> {
        self.counts.oracle_failures += 1;
        let questions = Questions { learn: Some(&self.settings.learning), ..Questions::default() };
        self.kept
            .iter()
            .try_for_each(|source| Ok(self.comparer.oracle.trace(source, &questions)?.map(drop)?))
    }

    fn try_file(&mut self, file: &Sample, theme: &String) -> Result<(), FidelityError> {
        let source = &SampleText::read(&file.path)?.text;
        let candidate = Candidate { source, theme, is_patient: !self.is_hopeless() };
        match self.comparer.compare(candidate, Some(&self.settings.learning))? {
            Ok(answers) => self.examine(&answers),
            Err(no_answer) => {
                self.unusable.push(UnusableFile::new(&file.path, no_answer.headline()));
                self.recover()
            }
        }
    }

    fn examine(&mut self, answers: &Answers) -> Result<(), FidelityError> {
        self.counts.inputs += 1;
        self.findings.note(answers);
        if self.coverage.note(&answers.steps) {
            self.kept.push(answers.source.clone());
        }
        for symptom in answers.symptoms() {
            let observation = self.comparer.observe(answers, symptom)?;
            if self.findings.knows(&observation) {
                continue;
            }
            if self.has_enough(symptom) {
                self.counts.passed_over += 1;
            } else if let Some(finding) = self.investigate(observation)? {
                self.findings.add(finding);
            }
        }
        Ok(())
    }

    /// Rules that are known to be held do not count, or they could hide new causes.
    fn has_enough(&self, symptom: Symptom) -> bool {
        let is_new = |finding: &&Observation| {
            held_rule(self.settings.known_held, &self.findings.cause(finding)).is_none()
        };
        let alike = self
            .findings
            .shrunk()
            .iter()
            .filter(|finding| finding.symptom == symptom)
            .filter(is_new);
        alike.count()
            >= if matches!(symptom, Symptom::Breakdown(_)) { MAX_BREAKDOWNS } else { MAX_FINDINGS }
    }

    /// Shrinks an observation. Gives nothing for a breakdown that does not happen again.
    fn investigate(
        &mut self,
        mut smallest: Observation,
    ) -> Result<Option<Observation>, FidelityError> {
        let (symptom, theme, started) = (smallest.symptom, smallest.theme.clone(), Instant::now());
        let original = smallest.source.clone();
        // What follows the line of a mismatch seldom matters, and a real file has much of it.
        let above =
            String::from_iter(original.split_inclusive('\n').take(smallest.line.saturating_add(1)));
        let mut still_fails = |source: &str| {
            let may_go_on = started.elapsed() < MAX_SHRINKING;
            let found =
                if may_go_on { self.reproduce(source, &theme, symptom, false)? } else { None };
            // Shrinking must not slip from a new cause to one that is known.
            Ok(found
                .filter(|found| !self.findings.knows(found))
                .map(|found| smallest = found)
                .is_some())
        };
        let start = if above != original && still_fails(&above)? { &above } else { &original };
        shrink(start, &mut still_fails)?;
        if !matches!(symptom, Symptom::Breakdown(_)) {
            return Ok(Some(smallest));
        }
        let confirmed = self.reproduce(&smallest.source, &theme, symptom, true)?;
        self.counts.unrepeated +=
            usize::from(confirmed.is_none() && symptom != Symptom::Breakdown(Breakdown::Hang));
        Ok(confirmed)
    }

    fn reproduce(
        &mut self,
        source: &str,
        theme: &String,
        symptom: Symptom,
        is_patient: bool,
    ) -> Result<Option<Observation>, FidelityError> {
        let Ok(answers) = self.comparer.compare(Candidate { source, theme, is_patient }, None)?
        else {
            return self.recover().map(|()| None);
        };
        self.findings.note(&answers);
        answers
            .symptoms()
            .contains(&symptom)
            .then(|| self.comparer.observe(&answers, symptom))
            .transpose()
    }

    fn finish(mut self) -> Result<Hunt, FidelityError> {
        let (grammar, known_held) = (self.grammar.to_owned(), self.settings.known_held);
        let themes = &self.settings.highlighters.inputs.themes;
        let mut counterexamples = Vec::new();
        for (finding, cause) in self.findings.distinct() {
            let held = held_rule(known_held, &cause).or(known_held.get(&grammar)).cloned();
            let background = themes.background_of(&finding.theme)?;
            let excerpt = self.comparer.explained_excerpt(finding)?;
            let excerpt = excerpt.map(|excerpt| Excerpt { background, ..excerpt });
            counterexamples.push(finding.to_counterexample(&grammar, cause, held, excerpt));
        }
        let counts = HuntCounts {
            rules: self.coverage.rules(),
            reached: self.coverage.reached(),
            ..self.counts
        };
        let (grammars, kept) = ([(grammar.clone(), counts)].into(), [(grammar, self.kept)].into());
        Ok(Hunt { counterexamples, grammars, kept, unusable: self.unusable, ..Hunt::default() })
    }
}

/// The reason for which a cause's rule is held, or a part of the grammar that it is in.
fn held_rule<'a>(known_held: &'a BTreeMap<String, String>, cause: &Cause) -> Option<&'a String> {
    let name = cause.rule_name()?;
    let ends = name.match_indices('/').map(|(slash, _)| slash).chain([name.len()]);
    ends.into_iter().find_map(|end| known_held.get(&name[..end]))
}
