//! Mutation testing: every fault of a suite must be caught, and every case must catch one.

mod command;
mod faults;
mod proof;
mod prover;
mod trials;

pub(crate) use command::prove;
pub(super) use faults::FaultScript;
pub(super) use proof::Proof;
pub(super) use trials::Trials;
