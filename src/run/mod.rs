//! From a command's choices to its conclusion: finding suites, running them, and judging the whole.

mod attempts;
mod check;
mod compiled_in;
mod conclude;
mod discovery;
mod error;
mod explore;
mod goldens;
mod merge;
mod pass;
mod plan;
pub(crate) mod project;
mod prove;
mod runner;
mod selection;
mod shards;
mod side_by_side;
mod watch;

pub(crate) use attempts::Attempts;
pub(crate) use check::check;
pub(crate) use compiled_in::shipped_files;
pub(crate) use discovery::load_suite;
pub(crate) use error::RunError;
pub(crate) use explore::{ModelFile, WalkBudget, explore, is_model_folder, prove_model};
pub(crate) use goldens::{GoldenOptions, declared_folder};
pub(crate) use merge::merge;
pub(crate) use plan::{RunPlan, withdraw_outputs};
pub(crate) use prove::prove;
pub(crate) use selection::Choice;
pub(crate) use shards::Shards;
pub(crate) use watch::watch;
