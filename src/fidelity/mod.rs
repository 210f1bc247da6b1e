//! Token fidelity: fixtures, adapters, the comparator and the score.

mod adapter;
mod client;
#[cfg(test)]
mod client_tests;
mod compare;
mod diff;
mod error;
mod excerpt;
mod finding;
mod fixture;
mod matrix;
mod minimize;
mod outcome;
mod packages;
mod pins;
mod rig;
mod sample;
mod score;
mod sets;
mod shard;
mod supply;
#[cfg(test)]
mod testing;
mod token;

pub(crate) use adapter::Adapter;
pub use compare::{compare_html, compare_tokens};
pub use diff::{Component, Diff, DiffKind, HtmlDifference, Snippet};
pub(crate) use error::FidelityError;
pub(crate) use excerpt::Excerpt;
pub(crate) use finding::{Finding, Problem};
pub use fixture::{Fixture, Highlighted};
pub(crate) use matrix::{Digests, Matrix};
pub(crate) use minimize::{Minimized, minimize};
pub(crate) use outcome::Outcome;
pub(crate) use packages::Packages;
pub(crate) use pins::Pins;
pub(crate) use rig::{OnProgress, Progress, REQUEST_LIMIT, Rig};
pub(crate) use score::Score;
pub(crate) use sets::{DiffSummary, diff_fixtures};
pub(crate) use shard::Shard;
pub use token::Token;
