//! [`Answers`]: the oracle's and the subject's output for one [`Candidate`], and how they differ.

use std::slice;
use std::time::Duration;

use crate::data::Breakdown;
use crate::data::tokens::{Cause, Counterexample, Diff, DiffKind, Excerpt, SLOW, Token};
use crate::fidelity::adapters::{HighlightRequest, Highlights};
use crate::fidelity::comparator::{Mismatch, mismatches, tokens_of};
use crate::fidelity::explanation::{Place, PlaceClues};
use crate::fidelity::fixture::Highlighted;
use crate::fidelity::source_input::SourceInput;
use crate::search::NoAnswer;
use crate::support::text;

/// The feature of a mismatch that goes away when the source is rewritten in ASCII.
pub(super) const NON_ASCII: &str = "non-ASCII";
/// The feature of a mismatch whose line is still long after shrinking.
pub(super) const LONG_LINE: &str = "long line";
/// From this length on, vscode-oniguruma searches a line in another way.
const LONG_LINE_BYTES: usize = 1000;

/// One source under one theme.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) source: &'a str,
    pub(super) theme: &'a String,
    /// Whether each side gets the full request timeout. A shorter one makes hangs cheap, but can
    /// mistake a slow answer for a hang.
    pub(super) has_full_timeout: bool,
}

impl<'a> Candidate<'a> {
    pub(super) fn of(input: &'a SourceInput, has_full_timeout: bool) -> Self {
        Self { source: &input.source, theme: &input.theme, has_full_timeout }
    }

    pub(super) fn request(self, grammar: &'a str) -> HighlightRequest<'a> {
        HighlightRequest {
            sample: "a source",
            grammar,
            themes: slice::from_ref(self.theme),
            source: self.source,
        }
    }

    pub(super) fn tokens(self, mut highlights: Highlights) -> Highlighted {
        highlights.themes.remove(self.theme).expect("an answer has the theme asked for")
    }
}

/// A way in which the two sides differ. One source may show several. Each is shrunk separately, so
/// that a wrong colour cannot hide a wrong scope.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Symptom {
    Tokens,
    Style,
    Html,
    Breakdown(Breakdown),
}

pub(super) struct OracleAnswer {
    pub(super) tokens: Highlighted,
    /// The patterns that it applied.
    pub(super) steps: Vec<String>,
    pub(super) time: Duration,
}

pub(super) struct SubjectAnswer {
    pub(super) tokens: Result<Highlighted, NoAnswer>,
    pub(super) time: Duration,
    /// Whether it had less than the whole limit for a request.
    pub(super) was_hurried: bool,
}

pub(super) struct Answers {
    pub(super) source: String,
    pub(super) theme: String,
    /// The patterns that the oracle applied.
    pub(super) steps: Vec<String>,
    pub(super) want: Highlighted,
    pub(super) got: Result<Highlighted, NoAnswer>,
    pub(super) oracle_time: Duration,
    pub(super) subject_time: Duration,
    was_hurried: bool,
}

/// A symptom in a source, and what might be behind it.
#[derive(Clone)]
pub(super) struct Observation {
    pub(super) source: String,
    pub(super) theme: String,
    pub(super) symptom: Symptom,
    /// See [`Answers::may_be_only_slow`].
    pub(super) may_be_only_slow: bool,
    /// How long the subject took, or was waited for.
    pub(super) subject_time: Duration,
    /// What the source or its tokens have that highlighters often get wrong.
    pub(super) feature: Option<&'static str>,
    pub(super) clues: PlaceClues,
    pub(super) diff: Option<Diff>,
    /// The excerpt and the places of its mismatches. Their rules are looked up only if the finding
    /// is reported.
    pub(super) excerpt: Option<(Excerpt, Vec<Place>)>,
    pub(super) error: Option<String>,
}

impl Observation {
    pub(super) fn is_in_long_line(&self) -> bool {
        let line = self
            .diff
            .as_ref()
            .and_then(|diff| self.source.split('\n').nth(diff.line.checked_sub(1)?));
        self.symptom == Symptom::Tokens && line.is_some_and(|line| line.len() >= LONG_LINE_BYTES)
    }
    pub(super) fn to_counterexample(&self, grammar: &str, cause: Cause) -> Counterexample {
        Counterexample {
            grammar: grammar.into(),
            theme: self.theme.clone(),
            source: self.source.clone(),
            kind: match self.symptom {
                _ if self.may_be_only_slow => SLOW.into(),
                Symptom::Breakdown(breakdown) => format!("{breakdown:?}"),
                _ => self.diff.as_ref().map(|diff| diff.kind.to_string()).unwrap_or_default(),
            },
            cause,
            diff: self.diff.clone(),
            excerpt: None,
            error: self.error.clone(),
            held: None,
            feature: None,
            also: Vec::new(),
            occurrences: 0,
        }
    }
}

impl Answers {
    pub(super) fn new(
        candidate: Candidate<'_>,
        oracle: OracleAnswer,
        subject: SubjectAnswer,
    ) -> Self {
        Self {
            source: candidate.source.into(),
            theme: candidate.theme.clone(),
            steps: oracle.steps,
            want: oracle.tokens,
            got: subject.tokens,
            oracle_time: oracle.time,
            subject_time: subject.time,
            was_hurried: subject.was_hurried,
        }
    }

    /// Whether the subject seemed to hang, but was given less than its whole time limit.
    pub(super) fn may_be_only_slow(&self) -> bool {
        self.was_hurried && self.got.as_ref().is_err_and(|it| it.breakdown == Breakdown::Hang)
    }

    /// What the subject did, if it gave no tokens.
    pub(super) fn error(&self) -> Option<String> {
        let [waited, oracle] = [self.subject_time, self.oracle_time].map(text::duration);
        self.got.as_ref().err().map(|no_answer| match self.may_be_only_slow() {
            true => format!(
                "the subject is slow, or hangs: it had not answered after {waited}, when the \
                 hunt's time ran out; the oracle took {oracle}"
            ),
            false => no_answer.to_string(),
        })
    }

    /// Whether just one side has an empty scope, in the line of the first mismatch of scopes.
    pub(super) fn differs_in_empty_scope(&self) -> bool {
        let (Some(Mismatch { line, .. }), Ok(got)) = (self.mismatch(Symptom::Tokens), &self.got)
        else {
            return false;
        };
        let has_empty_scope = |tokens: &[Vec<Token>]| {
            tokens_of(tokens, line).iter().any(|token| token.scopes.iter().any(String::is_empty))
        };
        has_empty_scope(&self.want.tokens) != has_empty_scope(&got.tokens)
    }

    pub(super) fn symptoms(&self) -> Vec<Symptom> {
        match &self.got {
            Err(no_answer) => vec![Symptom::Breakdown(no_answer.breakdown)],
            Ok(got) => {
                let mut symptoms = vec![Symptom::Tokens, Symptom::Style];
                symptoms.retain(|symptom| self.mismatch(*symptom).is_some());
                // If the tokens differ, the HTML will too, so that is not a separate symptom.
                symptoms.extend(
                    self.want.html_diff(got).filter(|_| symptoms.is_empty()).map(|_| Symptom::Html),
                );
                symptoms
            }
        }
    }

    /// Whether the subject applied the grammar as the oracle did.
    pub(super) fn has_same_scopes(&self) -> bool {
        self.got.is_ok() && self.mismatch(Symptom::Tokens).is_none()
    }

    pub(super) fn mismatch(&self, symptom: Symptom) -> Option<Mismatch> {
        let of =
            |kind| if kind == DiffKind::StyleMismatch { Symptom::Style } else { Symptom::Tokens };
        mismatches(&self.want.tokens, &self.got.as_ref().ok()?.tokens)
            .find(|found| of(found.kind) == symptom)
    }
}
