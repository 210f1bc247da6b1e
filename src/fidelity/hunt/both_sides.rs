//! The [`SourceComparer`] sends one source to the oracle and the subject, and compares the answers.

use std::time::{Duration, Instant};

use super::answers::{Answers, Candidate, Observation, OracleAnswer, SubjectAnswer, Symptom};
use super::turn::{Turn, side_by_side};
use crate::data::tokens::Excerpt;
use crate::fidelity::adapters::{Adapter, HighlightRequest, Highlighters};
use crate::fidelity::error::{Answered, FidelityError};
use crate::fidelity::explanation::{Learning, Place, PlaceClues, Questions, Tracer, TracerAnswers};
use crate::fidelity::fixture::Highlighted;
use crate::search::{Connection, Side};

/// During shrinking, the subject gets this many times its slowest answer, and at least
/// `MIN_TIMEOUT`. That only guides the shrinking, and is never reported as a hang.
const TIMEOUT_FACTOR: u32 = 5;
const MIN_TIMEOUT: Duration = Duration::from_secs(1);
/// How long the oracle may take over a generated source.
const ORACLE_TIMEOUT: Duration = Duration::from_secs(10);

/// The two sides are separate fields so that they can run on separate threads.
pub(super) struct SourceComparer<'a> {
    pub(super) oracle: OracleSide<'a>,
    pub(super) subject: SubjectSide<'a>,
}

pub(super) struct OracleSide<'a> {
    grammar: &'a str,
    limit: Duration,
    turn: Turn<'a>,
    pub(super) tracer: Tracer<'a>,
    /// Absent for the default oracle, whose tokens the tracer gives.
    other: Option<Connection<'a>>,
}

pub(super) struct SubjectSide<'a> {
    grammar: &'a str,
    limit: Duration,
    turn: Turn<'a>,
    connection: Connection<'a>,
    /// Its slowest answer so far, including its start.
    pub(super) slowest: Option<Duration>,
}

impl OracleSide<'_> {
    /// Sets the limit for the next requests. The first turn's files always get the whole of it.
    pub(super) fn set_limit(&mut self, has_full_timeout: bool) {
        let limit = match has_full_timeout {
            true if self.turn.is_first => self.limit,
            true => self.turn.timetable.wait(self.limit),
            false => self.turn.timetable.wait(self.limit.min(ORACLE_TIMEOUT)),
        };
        self.tracer.connection.limit = limit;
        self.other.iter_mut().for_each(|other| other.limit = limit);
    }
    pub(super) fn answer(
        &mut self,
        candidate: Candidate<'_>,
        learn: Option<&Learning>,
    ) -> Answered<OracleAnswer> {
        let request = candidate.request(self.grammar);
        let themes = if self.other.is_some() { &[] } else { request.themes };
        let questions = Questions { steps: true, learn, ..Questions::default() };
        self.set_limit(candidate.has_full_timeout);
        let started = Instant::now();
        let answered = self.tracer.ask(HighlightRequest { themes, ..request }, &questions);
        let (want, trace) = match answered? {
            Ok(answer) => answer,
            Err(no_answer) => return Ok(Err(no_answer)),
        };
        let want = self.other.as_mut().map_or(Ok(Ok(want)), |oracle| request.send(oracle))?;
        let (steps, time) = (trace.steps, started.elapsed());
        Ok(want.map(|want| OracleAnswer { tokens: candidate.tokens(want), steps, time }))
    }

    /// Asks the tracer something that needs no theme.
    pub(super) fn trace(
        &mut self,
        source: &str,
        questions: &Questions<'_>,
    ) -> Answered<TracerAnswers> {
        let request =
            HighlightRequest { sample: "a source", grammar: self.grammar, themes: &[], source };
        self.set_limit(true);
        Ok(self.tracer.ask(request, questions)?.map(|(_, trace)| trace))
    }
}

impl SubjectSide<'_> {
    pub(super) fn answer(
        &mut self,
        candidate: Candidate<'_>,
    ) -> Result<SubjectAnswer, FidelityError> {
        let baseline = self.slowest.filter(|_| !candidate.has_full_timeout);
        let timeout =
            baseline.map_or(self.limit, |slowest| MIN_TIMEOUT.max(slowest * TIMEOUT_FACTOR));
        self.connection.limit = match self.slowest {
            None if self.turn.is_first => self.turn.timetable.first_wait(self.limit),
            _ => self.turn.timetable.wait(timeout.min(self.limit)),
        };
        let started = Instant::now();
        let got = candidate.request(self.grammar).send(&mut self.connection)?;
        if got.is_ok() {
            self.slowest = self.slowest.max(Some(started.elapsed()));
        }
        Ok(SubjectAnswer {
            tokens: got.map(|got| candidate.tokens(got)),
            time: started.elapsed(),
            was_hurried: self.connection.limit < self.limit,
        })
    }
}

impl<'a> SourceComparer<'a> {
    pub(super) fn new(
        grammar: &'a str,
        subject: &Adapter,
        highlighters: &'a Highlighters<'a>,
        turn: Turn<'a>,
    ) -> Self {
        let other = Some(&highlighters.oracle).filter(|oracle| **oracle != Adapter::VscodeTextmate);
        let other = other.map(|oracle| highlighters.connect(Side::Oracle, oracle));
        let (limit, connection) =
            (highlighters.request_limit, highlighters.connect(Side::Subject, subject));
        Self {
            oracle: OracleSide {
                grammar,
                limit,
                turn,
                tracer: Tracer::connect(highlighters),
                other,
            },
            subject: SubjectSide { grammar, limit, turn, connection, slowest: None },
        }
    }

    /// The inner error is the oracle's.
    pub(super) fn compare(
        &mut self,
        candidate: Candidate<'_>,
        learn: Option<&Learning>,
    ) -> Answered<Answers> {
        let (want, got) = side_by_side(
            || self.oracle.answer(candidate, learn),
            || self.subject.answer(candidate),
        );
        let (want, got) = (want?, got?);
        Ok(want.map(|want| Answers::new(candidate, want, got)))
    }

    /// Looks into one of the symptoms in `answers`.
    pub(super) fn observe(
        &mut self,
        answers: &Answers,
        symptom: Symptom,
    ) -> Result<Observation, FidelityError> {
        let Answers { source, theme, want, got, .. } = answers;
        let (place, diff, excerpt) = match (got, answers.mismatch(symptom)) {
            (Err(_), _) => (Some(Place::end_of(source)), None, None),
            (Ok(got), None) => (None, want.html_diff(got), None),
            (Ok(Highlighted { tokens: got, .. }), Some(found)) => {
                let want = &want.tokens;
                let place = |mismatch| Place::of(mismatch, theme, want, got);
                let excerpt = Excerpt::new(want, got, "").map(|excerpt| {
                    let places = excerpt.mismatches(want, got).map(place).collect();
                    (excerpt, places)
                });
                (Some(place(found)), Some(found.describe(want, got)), excerpt)
            }
        };
        let request = HighlightRequest {
            sample: "a source",
            grammar: self.oracle.grammar,
            themes: &[],
            source,
        };
        let tokens = got.as_ref().map_or(&[][..], |got| &got.tokens);
        let examine = |place| self.oracle.tracer.examine(request, place, tokens);
        let clues = place.as_ref().map(examine).transpose()?;
        Ok(Observation {
            source: source.clone(),
            theme: theme.clone(),
            symptom,
            may_be_only_slow: answers.may_be_only_slow(),
            subject_time: answers.subject_time,
            feature: (symptom == Symptom::Tokens && answers.differs_in_empty_scope())
                .then_some("empty name"),
            clues: clues.unwrap_or_default(),
            diff,
            excerpt,
            error: answers.error(),
        })
    }

    /// The excerpt of `observation`, with the rule of each token that differs, if the tracer can
    /// still be asked.
    pub(super) fn explained_excerpt(
        &mut self,
        Observation { source, excerpt, .. }: &Observation,
    ) -> Option<Excerpt> {
        let (excerpt, places) = excerpt.as_ref()?;
        let grammar = self.oracle.grammar;
        let request = HighlightRequest { sample: "a source", grammar, themes: &[], source };
        let clues = self.oracle.tracer.clues(request, places, None).ok().and_then(Result::ok);
        let rule = |clues: PlaceClues| clues.cause(clues.likeliest()).into_name_and_pattern();
        let mut excerpt = excerpt.clone();
        excerpt.name_rules(clues.into_iter().flatten().map(|clues| rule(clues?)));
        Some(excerpt)
    }
}
