//! Token fidelity: fixtures, adapters, the comparator and the score.

mod adapters;
mod comparator;
mod error;
mod explanation;
mod fixture;
mod hunt;
mod matrix;
mod minimize;
mod pins;
mod progress;
mod samples;
mod shrink;
#[cfg(test)]
mod testing;
mod token;

pub(crate) use adapters::{Adapter, AdapterPool, Highlighters};
pub use comparator::{
    Component, Diff, DiffKind, HtmlDifference, Snippet, compare_html, compare_tokens,
};
pub(crate) use comparator::{DiffSummary, diff_fixtures};
pub(crate) use error::{FidelityError, Side};
pub use fixture::{Fixture, Highlighted};
pub(crate) use hunt::{Coverage, Hunt, HuntPlan, measure_coverage};
pub(crate) use matrix::{
    CauseGroup, Comparison, Digests, MatrixJob, MatrixSettings, MatrixSpec, PinnedInputs, Score,
    Shard, Triple,
};
pub(crate) use minimize::{Minimized, minimize};
pub(crate) use pins::{Cache, NpmPins, ProjectFile, Pruned};
pub(crate) use progress::{OnProgress, Progress};
pub(crate) use samples::{SampleFolder, UnusableFile};
pub use token::Token;
