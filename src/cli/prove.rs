//! `prove`: every fault must be caught, and every case must catch one.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use globset::Glob;

use super::exit::{Result, cannot_run};
use super::options::RuntimeArgs;
use crate::run;
use crate::run::{Choice, ModelFile, RunPlan};
use crate::support::interrupt::Interrupt;

#[derive(clap::Args)]
pub(super) struct ProveArgs {
    /// The suite or the model's folder, whose faults are in its faults/ folder [default: cases]
    suite: Option<PathBuf>,
    /// Only the faults whose names match, and all those of the cases whose names match
    #[arg(long, value_name = "GLOB")]
    filter: Vec<Glob>,
    /// How many instances to run side by side; a trial spends most of its time waiting
    #[arg(long, short, value_name = "N", default_value = "4")]
    jobs: NonZeroUsize,
    #[command(flatten)]
    runtime: RuntimeArgs,
}

pub(super) fn execute(args: &ProveArgs, interrupt: &Interrupt) -> Result {
    if args.suite.as_ref().is_some_and(|suite| suite.is_file()) {
        return Err(cannot_run(
            "`prove` takes a suite's folder",
            "choose one script with --filter",
        ));
    }
    let plan = RunPlan {
        jobs: args.jobs,
        named_targets: args.runtime.named_targets(),
        ..RunPlan::plain(args.runtime.settings(None, interrupt)?)
    };
    if let Some(folder) = args.suite.as_deref().filter(|folder| run::is_model_folder(folder)) {
        return run::prove_model(&plan, &ModelFile::find(Some(folder))?, &args.filter);
    }
    let choice = Choice { paths: Vec::from_iter(args.suite.clone()), ..Choice::of_cases() };
    let selection = choice.select(&plan.settings)?.remove(0);
    run::prove(&plan, selection, &args.filter)
}
