//! How much of a grammar the samples reach, and a search for sources that a subject gets wrong.

mod answers;
mod budget;
mod comparer;
mod coverage;
mod findings;
mod mutate;
mod plan;
mod results;
mod search;

pub(crate) use coverage::{Coverage, measure_coverage};
pub(crate) use plan::HuntPlan;
pub(crate) use results::Hunt;
