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
use crate::fidelity::adapters::{Adapter, Answered, Highlighters};
use crate::fidelity::comparator::Excerpt;
use crate::fidelity::error::{FidelityError, NoAnswer};
use crate::fidelity::explanation::{AimLimits, Cause, Learning, Questions};
use crate::fidelity::samples::{Sample, SampleText, UnusableFile};
use crate::fidelity::shrink::shrink;
use crate::support::files;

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
    started: Instant,
    comparer: SourceComparer<'a>,
    findings: Findings,
    coverage: Coverage,
    /// The sources that reached a new rule.
    kept: Vec<String>,
    counts: HuntCounts,
    unusable: Vec<UnusableFile>,
    /// Breakdowns of the subject that came up while something else was being shrunk.
    met_while_shrinking: Vec<Answers>,
}

impl<'a> GrammarSearch<'a> {
    pub(super) fn start(
        grammar: &'a str,
        settings: &'a SearchSettings<'a>,
    ) -> Result<Self, FidelityError> {
        let started = Instant::now();
        let mut comparer = SourceComparer::new(grammar, settings.subject, settings.highlighters);
        let coverage = Coverage::start(grammar, &mut comparer.oracle.tracer)?;
        let (findings, kept, counts, unusable, met_while_shrinking) = Default::default();
        Ok(Self {
            grammar,
            settings,
            started,
            comparer,
            findings,
            coverage,
            kept,
            counts,
            unusable,
            met_while_shrinking,
        })
    }

    /// However short `time` is, the samples are all compared.
    pub(super) fn run(
        &mut self,
        samples: &[&Sample],
        corpus: &[&Sample],
        time: Duration,
    ) -> Result<(), FidelityError> {
        let (settings, started) = (self.settings, self.started);
        let mut random = Rng::with_seed(settings.learning.seed);
        let mut themes = settings.themes.iter().cycle();
        let mut next_theme = || themes.next().expect("there is a theme");

        // This shows that the oracle works at all, and what the subject takes to start.
        let first = self.comparer.compare(
            Candidate { source: "x\n", theme: next_theme(), is_patient: true },
            Some(&settings.learning),
        )??;
        self.examine(&first)?;
        for sample in samples {
            for theme in settings.themes.iter().take(2) {
                // The oracle must cope with the project's own samples, as it must for a matrix.
                self.try_file(sample, theme)??;
            }
        }
        let mut corpus = corpus.iter();
        while started.elapsed() < time / 2
            && let Some(file) = corpus.next()
        {
            self.try_corpus_file(file, next_theme())?;
        }
        let mut batch = Vec::new();
        while !self.is_hopeless() && (started.elapsed() < time || !batch.is_empty()) {
            let theme = next_theme();
            if started.elapsed() < time {
                corpus.next().map_or(Ok(()), |file| self.try_corpus_file(file, theme))?;
                let parents = Some(&self.kept).filter(|kept| !kept.is_empty());
                batch.extend(
                    (0..MUTANTS_PER_ROUND).filter_map(|_| Some(mutate(parents?, &mut random))),
                );
            }
            batch = self.round(&batch, theme, time.saturating_sub(started.elapsed()))?;
        }
        self.counts.unread = corpus.len();
        Ok(())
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

    /// The inner error is the oracle's.
    fn try_file(&mut self, file: &Sample, theme: &String) -> Answered<()> {
        let source = &SampleText::read(&file.path)?.text;
        let candidate = Candidate { source, theme, is_patient: !self.is_hopeless() };
        match self.comparer.compare(candidate, Some(&self.settings.learning))? {
            Ok(answers) => self.examine(&answers).map(Ok),
            Err(no_answer) => Ok(Err(NoAnswer { sample: files::display(&file.path), ..no_answer })),
        }
    }

    fn try_corpus_file(&mut self, file: &Sample, theme: &String) -> Result<(), FidelityError> {
        let Err(no_answer) = self.try_file(file, theme)? else { return Ok(()) };
        self.unusable.push(UnusableFile::new(&file.path, no_answer.headline()));
        self.recover()
    }

    fn examine(&mut self, answers: &Answers) -> Result<(), FidelityError> {
        self.counts.inputs += 1;
        self.counts.answered += usize::from(answers.got.is_ok());
        self.findings.note(answers);
        if self.coverage.note(&answers.steps) {
            self.kept.push(answers.source.clone());
        }
        self.look_into(answers)?;
        while let Some(answers) = self.met_while_shrinking.pop() {
            self.look_into(&answers)?;
        }
        Ok(())
    }

    fn look_into(&mut self, answers: &Answers) -> Result<(), FidelityError> {
        for symptom in answers.symptoms() {
            let mut finding = self.comparer.observe(answers, symptom)?;
            if self.findings.knows(&finding) {
                continue;
            }
            if self.has_enough(symptom) {
                self.counts.passed_over += 1;
                continue;
            }
            let is_real = self.shrink_finding(&mut finding, answers);
            // After Ctrl-C the finding is kept as far as it was shrunk.
            if *is_real.as_ref().unwrap_or(&!answers.may_be_only_slow()) {
                self.findings.add(finding);
            }
            is_real?;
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

    /// Shrinks `smallest`, which was seen in `answers`. Returns `false` if what looked like a hang
    /// was only a slow answer.
    fn shrink_finding(
        &mut self,
        smallest: &mut Observation,
        answers: &Answers,
    ) -> Result<bool, FidelityError> {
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
                .map(|found| *smallest = found)
                .is_some())
        };
        let start = if above != original && still_fails(&above)? { &above } else { &original };
        shrink(start, &mut still_fails)?;
        if !matches!(symptom, Symptom::Breakdown(_)) {
            return Ok(true);
        }
        match self.reproduce(&smallest.source.clone(), &theme, symptom, true)? {
            Some(confirmed) => *smallest = confirmed,
            None if answers.may_be_only_slow() => return Ok(false),
            None => {
                *smallest = self.comparer.observe(answers, symptom)?;
                smallest.error.iter_mut().for_each(|error| *error += "\nit did not happen again");
            }
        }
        Ok(true)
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
        if answers.symptoms().contains(&symptom) {
            return self.comparer.observe(&answers, symptom).map(Some);
        }
        if answers.got.is_err() && self.met_while_shrinking.len() < MAX_BREAKDOWNS {
            self.met_while_shrinking.push(answers);
        }
        Ok(None)
    }

    /// A hunt of this grammar alone.
    pub(super) fn finish(mut self) -> Hunt {
        let (grammar, known_held) = (self.grammar.to_owned(), self.settings.known_held);
        let themes = &self.settings.highlighters.inputs.themes;
        let mut counterexamples = Vec::new();
        for (finding, cause) in self.findings.distinct() {
            let held = held_rule(known_held, &cause).or(known_held.get(&grammar)).cloned();
            let background = themes.background_of(&finding.theme).unwrap_or_default();
            let excerpt = self.comparer.explained_excerpt(finding);
            let excerpt = excerpt.map(|excerpt| Excerpt { background, ..excerpt });
            counterexamples.push(finding.to_counterexample(&grammar, cause, held, excerpt));
        }
        let counts = HuntCounts {
            rules: self.coverage.rules(),
            reached: self.coverage.reached(),
            ..self.counts
        };
        let (grammars, kept) = ([(grammar.clone(), counts)].into(), [(grammar, self.kept)].into());
        Hunt { counterexamples, grammars, kept, unusable: self.unusable, ..Hunt::default() }
    }
}

/// The reason for which a cause's rule is held, or a part of the grammar that it is in.
fn held_rule<'a>(known_held: &'a BTreeMap<String, String>, cause: &Cause) -> Option<&'a String> {
    let name = cause.rule_name()?;
    let ends = name.match_indices('/').map(|(slash, _)| slash).chain([name.len()]);
    ends.into_iter().find_map(|end| known_held.get(&name[..end]))
}
