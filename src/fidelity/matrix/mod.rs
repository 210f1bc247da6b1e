//! A [`MatrixSpec`] of grammars and themes: making its fixtures, checking that they are fresh, and
//! comparing a subject with them.

mod cache;
mod compare;
mod comparison;
mod drift;
mod freshness;
mod generate;
mod job;
mod pinned;
mod schedule;
mod score;
mod shard;
#[cfg(test)]
mod tests;
mod triple;

pub(crate) use comparison::{CauseGroup, Comparison};
pub(crate) use job::{MatrixJob, MatrixSettings};
pub(crate) use pinned::PinnedInputs;
pub(crate) use schedule::{Digests, MatrixSpec};
pub(crate) use score::Score;
pub(crate) use shard::Shard;
pub(crate) use triple::Triple;
