//! Mutation testing: every fault of a suite must be caught, and every case must catch one.

mod command;
mod faults;
pub(super) mod proof;
mod prover;

pub(crate) use command::prove;
