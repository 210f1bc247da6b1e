//! The [`Tracer`]: the default oracle with its rules in view. `adapters/tracer` is the other side.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::cause::{Cause, Rule};
use super::place::Place;
use crate::fidelity::adapters::{
    Adapter, Answered, Connection, HighlightRequest, Highlighters, Highlights,
};
use crate::fidelity::error::{FidelityError, Side};

/// What a request asks beyond tokens.
#[derive(Default, Serialize)]
pub(crate) struct Questions<'a> {
    pub(crate) rules: bool,
    pub(crate) steps: bool,
    pub(crate) places: &'a [Place],
    pub(crate) learn: Option<&'a Learning>,
    pub(crate) aim: Option<AimLimits>,
}

/// Has the tracer's process remember the source, as a start for aiming at other rules.
#[derive(Serialize)]
pub(crate) struct Learning {
    pub(crate) seed: u64,
    /// The path of the module that parses patterns.
    pub(crate) parser: PathBuf,
}

/// Aiming stops at whichever it reaches first.
#[derive(Serialize)]
pub(crate) struct AimLimits {
    pub(crate) sources: usize,
    pub(crate) tries: usize,
    pub(crate) milliseconds: u128,
}

/// The answers to [`Questions`]. Those to what was not asked are empty.
#[derive(Default, Deserialize)]
pub(crate) struct TracerAnswers {
    /// Every rule in the grammar's own file.
    pub(crate) rules: Vec<Rule>,
    /// Each pattern that won somewhere: a rule's name, with ` end` or ` while` after it for those.
    pub(crate) steps: Vec<String>,
    pub(crate) places: Vec<PlaceClues>,
    /// New sources.
    pub(crate) aimed: Vec<String>,
}

/// What the oracle did at one place, and just before.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct PlaceClues {
    scopes: Vec<String>,
    /// The likeliest first, and then the latest.
    pub(crate) suspects: Vec<Suspect>,
    /// Whether no rule applies at the place itself.
    is_bare: bool,
    ignored: Option<Rule>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Suspect {
    /// As in [`TracerAnswers::steps`].
    pub(crate) step: String,
    pub(crate) rule: Rule,
    open: Vec<Rule>,
}

impl PlaceClues {
    pub(crate) fn likeliest(&self) -> Option<&Suspect> {
        self.suspects.first().filter(|_| !self.is_bare)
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

pub(crate) struct Tracer<'a>(pub(crate) Connection<'a>);

impl<'a> Tracer<'a> {
    pub(crate) fn connect(highlighters: &'a Highlighters<'_>) -> Self {
        Self(highlighters.connect(Side::Oracle, &Adapter::Tracer))
    }

    pub(crate) fn ask(
        &mut self,
        request: HighlightRequest<'_>,
        questions: &Questions<'_>,
    ) -> Answered<(Highlights, TracerAnswers)> {
        let answered = self.0.ask_with(request, questions)?;
        let with_trace = |highlights: Highlights| {
            let json = highlights.trace.as_ref().map_or("", |trace| trace.get());
            let trace = serde_json::from_str(json).map_err(FidelityError::BadTrace)?;
            Ok(Ok((highlights, trace)))
        };
        answered.map_or_else(|no_answer| Ok(Err(no_answer)), with_trace)
    }

    /// The clues to each place. There are none where another oracle has other scopes than this one.
    pub(crate) fn clues(
        &mut self,
        request: HighlightRequest<'_>,
        places: &[Place],
    ) -> Answered<Vec<Option<PlaceClues>>> {
        let questions = Questions { places, ..Questions::default() };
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
        Ok(self.clues(request, places)??.into_iter().map(likeliest).collect())
    }
}
