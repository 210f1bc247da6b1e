//! A [`Matrix`] of grammars and themes: making its fixtures, checking that they are fresh, and
//! comparing a subject with them.

mod comparison;
mod freshness;
mod generate;
mod plan;
#[cfg(test)]
mod tests;

pub(crate) use plan::{Digests, Matrix};
