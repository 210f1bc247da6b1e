//! The [`Tracer`] is the default oracle, extended to report which rules it applied. This is the
//! client for `adapters/tracer`.

use std::path::PathBuf;
use std::slice;

use serde::{Deserialize, Serialize};

use super::place::Place;
use crate::data::tokens::{Cause, Rule, Token};
use crate::fidelity::adapters::{Adapter, HighlightRequest, Highlighters, Highlights};
use crate::fidelity::error::{Answered, FidelityError};
use crate::search::{Connection, Side};

/// What a request asks the tracer for, in addition to tokens.
#[derive(Default, Serialize)]
pub(crate) struct Questions<'a> {
    pub(crate) rules: bool,
    pub(crate) steps: bool,
    pub(crate) places: &'a [Place],
    /// The subject's tokens, starting at the place's line. Given these, the tracer simulates bugs
    /// until one produces the same tokens, which is slow.
    pub(crate) replay: Option<&'a [Vec<Token>]>,
    pub(crate) learn: Option<&'a Learning>,
    pub(crate) aim: Option<AimLimits>,
}

/// Tells the tracer to remember the source, as a starting point for sources aimed at other rules.
#[derive(Serialize)]
pub(crate) struct Learning {
    /// Identifies the hunt, so that the tracer discards sources from an earlier one.
    pub(crate) hunt: String,
    pub(crate) seed: u64,
    /// The path of the module that parses patterns.
    pub(crate) parser: PathBuf,
}

/// Limits on generating sources aimed at unreached rules. It stops at the first limit it reaches.
#[derive(Serialize)]
pub(crate) struct AimLimits {
    pub(crate) sources: usize,
    pub(crate) tries: usize,
    pub(crate) milliseconds: u128,
}

/// The answers to [`Questions`]. A field is empty if its question was not asked.
#[derive(Default, Deserialize)]
pub(crate) struct TracerAnswers {
    /// Every rule in the grammar's own file.
    pub(crate) rules: Vec<Rule>,
    /// These come with the rules.
    pub(crate) defects: Defects,
    /// Each pattern that was applied, as a rule's name. An `end` or `while` pattern has that word
    /// after the name.
    pub(crate) steps: Vec<String>,
    pub(crate) places: Vec<PlaceClues>,
    /// New sources, aimed at unreached rules.
    pub(crate) aimed: Vec<String>,
}

/// The mistakes in a grammar's own file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Defects {
    /// A message for each pattern that the grammar uses and that does not compile.
    pub(crate) broken_patterns: Vec<String>,
    pub(crate) missing_includes: Vec<String>,
    /// Whether it has no rule to apply, even from the grammars that it includes.
    pub(crate) has_no_rules: bool,
}

/// What the oracle did at one place, and just before.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct PlaceClues {
    scopes: Vec<String>,
    /// Ordered by likelihood, and then with the most recently applied first.
    pub(crate) suspects: Vec<Suspect>,
    /// Whether no rule applies at the place itself.
    is_bare: bool,
    pub(crate) ignored: Option<Rule>,
    /// A rule that does not match there, and that the subject seems to have applied.
    pub(crate) misapplied: Option<Suspect>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Suspect {
    /// As in [`TracerAnswers::steps`].
    pub(crate) step: String,
    /// Whether the oracle produces the subject's tokens when it is made to skip this pattern.
    #[serde(default)]
    pub(crate) is_missed: bool,
    pub(crate) rule: Rule,
    open: Vec<Rule>,
}

impl PlaceClues {
    pub(crate) fn likeliest(&self) -> Option<&Suspect> {
        self.suspects.first().filter(|_| !self.is_bare).or(self.misapplied.as_ref())
    }

    pub(crate) fn cause(&self, suspect: Option<&Suspect>) -> Cause {
        let ignored = self.ignored.clone();
        match suspect {
            Some(Suspect { rule, open, .. }) => {
                Cause { rule: Some(rule.clone()), open: open.clone(), ignored }
            }
            None => Cause { rule: ignored, ..Cause::default() },
        }
    }
}

pub(crate) struct Tracer<'a> {
    pub(crate) connection: Connection<'a>,
}

impl<'a> Tracer<'a> {
    pub(crate) fn connect(highlighters: &'a Highlighters<'_>) -> Self {
        Self { connection: highlighters.connect(Side::Oracle, &Adapter::Tracer) }
    }

    pub(crate) fn ask(
        &mut self,
        request: HighlightRequest<'_>,
        questions: &Questions<'_>,
    ) -> Answered<(Highlights, TracerAnswers)> {
        let answered = request.send_with(&mut self.connection, questions)?;
        let with_trace = |highlights: Highlights| {
            let json = highlights.trace.as_ref().map_or("", |trace| trace.get());
            let trace = serde_json::from_str(json).map_err(FidelityError::BadTrace)?;
            Ok(Ok((highlights, trace)))
        };
        answered.map_or_else(|no_answer| Ok(Err(no_answer)), with_trace)
    }

    /// Finds out as much as possible about one place. The result is empty if the tracer breaks
    /// down.
    pub(crate) fn examine(
        &mut self,
        request: HighlightRequest<'_>,
        place: &Place,
        got: &[Vec<Token>],
    ) -> Result<PlaceClues, FidelityError> {
        // The line below shows which rules the subject has left open.
        let from_there = got.get(place.line()..).and_then(|lines| lines.chunks(2).next());
        let clues = self.clues(request, slice::from_ref(place), from_there)?;
        Ok(clues.ok().and_then(|mut all| all.pop()?).unwrap_or_default())
    }

    /// The clues for each place. A place gets none if the tracer's scopes there differ from the
    /// expected ones, which can happen with another oracle.
    pub(crate) fn clues(
        &mut self,
        request: HighlightRequest<'_>,
        places: &[Place],
        replay: Option<&[Vec<Token>]>,
    ) -> Answered<Vec<Option<PlaceClues>>> {
        let questions = Questions { places, replay, ..Questions::default() };
        let answered = self.ask(HighlightRequest { themes: &[], ..request }, &questions)?;
        let trusted = |(clues, place): (PlaceClues, &Place)| {
            place.want.as_ref().is_none_or(|want| *want == clues.scopes).then_some(clues)
        };
        Ok(answered.map(|(_, trace)| trace.places.into_iter().zip(places).map(trusted).collect()))
    }

    /// The likeliest cause at each place.
    pub(crate) fn causes(
        &mut self,
        request: HighlightRequest<'_>,
        places: &[Place],
    ) -> Result<Vec<Option<Cause>>, FidelityError> {
        let likeliest =
            |clues: Option<PlaceClues>| clues.map(|clues| clues.cause(clues.likeliest()));
        Ok(self.clues(request, places, None)??.into_iter().map(likeliest).collect())
    }
}
