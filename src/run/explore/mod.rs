//! `explore`: random walks held to a model, with each finding shrunk and saved as an ordinary case.

mod candidates;
mod command;
mod coverage;
mod explorer;
mod faults;
mod location;
mod saved;
mod search;
mod shrink;

pub(crate) use command::explore;
pub(crate) use faults::prove_model;
pub(crate) use location::ModelFile;
pub(crate) use search::WalkBudget;
