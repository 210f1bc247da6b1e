//! Token fidelity: fixtures, adapters, the comparator and the score.

mod adapters;
mod comparator;
mod error;
mod examples;
mod explanation;
mod fixture;
mod hunt;
mod inputs;
mod matrix;
mod minimize;
mod samples;
mod source_input;
#[cfg(test)]
mod testing;

pub(crate) use adapters::{Adapter, HighlighterPool, Highlighters};
pub(crate) use comparator::{DiffSummary, diff_fixtures};
pub use comparator::{compare_html, compare_tokens};
pub(crate) use error::FidelityError;
pub(crate) use examples::{FEATURE_PREFIX, GrammarFinding, GrammarHuntPlan, TestFile};
pub use fixture::{Fixture, Highlighted};
pub(crate) use hunt::{Coverage, HuntPlan, measure_coverage};
pub(crate) use inputs::{InputKind, ProjectFile};
pub(crate) use matrix::{Digests, MatrixJob, MatrixSettings, MatrixSpec, PinnedInputs};
pub(crate) use minimize::{Minimized, minimize};
pub(crate) use samples::SampleFolder;

pub use crate::data::tokens::{Component, Diff, DiffKind, HtmlDifference, Snippet, Token};
