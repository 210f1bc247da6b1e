//! Token fidelity: fixtures, adapters, the comparator and the score.

mod adapters;
mod comparator;
mod error;
mod fixture;
mod matrix;
mod minimize;
mod pins;
mod progress;
#[cfg(test)]
mod testing;
mod token;

pub(crate) use adapters::{Adapter, AdapterPool, Highlighters};
pub use comparator::{
    Component, Diff, DiffKind, HtmlDifference, Snippet, compare_html, compare_tokens,
};
pub(crate) use comparator::{DiffSummary, diff_fixtures};
pub(crate) use error::FidelityError;
pub use fixture::{Fixture, Highlighted};
pub(crate) use matrix::{
    Comparison, Digests, Matrix, MatrixJob, MatrixSettings, PinnedInputs, Score, Shard, Triple,
};
pub(crate) use minimize::{Minimized, minimize};
pub(crate) use pins::NpmPins;
pub(crate) use progress::{OnProgress, Progress};
pub use token::Token;
