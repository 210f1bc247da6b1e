//! A [`MatrixSpec`] of grammars and themes: making its fixtures, checking that they are fresh, and
//! comparing a subject with them.

mod cache;
mod compare;
mod drift;
mod freshness;
mod generate;
mod job;
mod pinned;
mod schedule;
#[cfg(test)]
mod tests;
mod triple;

pub(crate) use job::{MatrixJob, MatrixSettings};
pub(crate) use pinned::PinnedInputs;
pub(crate) use schedule::{Digests, MatrixSpec};
