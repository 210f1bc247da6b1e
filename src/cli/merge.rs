//! `merge`: joins the reports of shards, and applies each matrix's gates to the combined results.

use std::path::PathBuf;

use super::exit::{Result, cannot_run};
use super::options::default_settings;
use super::outputs::{GoldenArgs, OutputArgs};
use crate::fidelity::MatrixSettings;
use crate::report::Outputs;
use crate::run;
use crate::run::{RunPlan, Shards};
use crate::support::interrupt::Interrupt;

#[derive(clap::Args)]
pub(super) struct MergeArgs {
    /// The report of every shard
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    /// Rewrite FIDELITY.md if it is stale
    #[arg(long)]
    update: bool,
    /// Make every warning a failure
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    goldens: GoldenArgs,
    #[command(flatten)]
    outputs: OutputArgs,
}

pub(super) fn execute(args: &MergeArgs, interrupt: &Interrupt) -> Result {
    let outputs = Outputs { inputs: args.reports.clone(), ..args.outputs.outputs() };
    outputs.remove_earlier(&[outputs.paths(&[])])?;

    let shards = Shards::read(&args.reports)?;
    let matrices = shards.settings().ok_or_else(|| {
        cannot_run("the shards name no valid subject and oracle", "run the shards again")
    })?;
    let mut settings = default_settings(interrupt)?;
    (settings.matrices, settings.is_strict) =
        (MatrixSettings { update: args.update, ..matrices }, args.strict || shards.is_strict());
    let plan = RunPlan {
        outputs,
        goldens: Some(shards.golden_options(args.goldens.options(None, Vec::new()))),
        platform: shards.platform().clone(),
        ..RunPlan::plain(settings)
    };
    Ok(run::merge(&shards, &plan)?.outcome())
}
