//! How much of a grammar the samples reach, and a search for sources that a subject gets wrong.

mod answers;
mod both_sides;
mod comparator;
mod coverage;
mod culprits;
mod generator;
mod grouping;
mod mutate;
mod plan;
mod saving;
mod turn;

pub(crate) use coverage::{Coverage, measure_coverage};
pub(crate) use plan::HuntPlan;
