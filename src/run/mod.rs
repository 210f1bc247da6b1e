//! From a command's choices to its conclusion: finding suites, running them, and judging the whole.

mod attempts;
mod check;
mod compiled_in;
mod conclude;
mod discovery;
mod error;
mod explore;
mod goldens;
mod inner_suites;
mod merge;
mod pass;
mod plan;
mod prove;
mod run_checks;
mod runner;
mod selection;
mod shards;
mod side_by_side;
mod suites;
mod watch;

pub(crate) use attempts::Attempts;
pub(crate) use check::check;
pub(crate) use compiled_in::CompiledIn;
pub(crate) use discovery::load_suite;
pub(crate) use explore::{ModelFile, WalkBudget, explore, prove_model};
pub(crate) use goldens::{GoldenOptions, declared_folder};
pub(crate) use inner_suites::{is_model_folder, suites_under};
pub(crate) use merge::merge;
pub(crate) use plan::{RunPlan, remove_earlier_outputs};
pub(crate) use prove::prove;
pub(crate) use run_checks::NamedTargets;
pub(crate) use selection::Choice;
pub(crate) use shards::Shards;
pub(crate) use suites::run_suites;
pub(crate) use watch::watch;
