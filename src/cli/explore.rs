//! `explore`: checks random walks against a model.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::exit::{Result, cannot_run};
use super::options::{RuntimeArgs, seconds};
use super::outputs::OutputArgs;
use crate::report::Outputs;
use crate::run;
use crate::run::{ModelFile, RunPlan, WalkBudget};
use crate::support::interrupt::Interrupt;

const DEFAULT_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub(super) struct ExploreArgs {
    /// The model [default: the project's cases/explore/model.rhai, or else the compiled-in one]
    model: Option<PathBuf>,
    /// How long to search; shrinking a finding takes extra [default: 60, unless --steps is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// How many steps to take at most
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroUsize>,
    /// Where to save a finding as a case; if that file exists, the next free name is used [default: found-SEED.rhai]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How many instances to run side by side; a walk spends most of its time waiting
    #[arg(long, short, value_name = "N", default_value = "8")]
    jobs: NonZeroUsize,
    /// Taken only to say why it is refused
    #[arg(long, hide = true)]
    attach: Option<Option<PathBuf>>,
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    outputs: OutputArgs,
    /// The folder for the trace and the logs [default: <report stem>-artifacts]
    #[arg(long, value_name = "DIR", help_heading = "Outputs")]
    artifacts: Option<PathBuf>,
}

pub(super) fn execute(args: &ExploreArgs, interrupt: &Interrupt) -> Result {
    let outputs = Outputs { artifacts: Some(args.artifacts.clone()), ..args.outputs.outputs() };
    outputs.remove_earlier(&[outputs.paths(&[])])?;
    if args.attach.is_some() {
        return Err(cannot_run(
            "`explore` refuses --attach, since it would close your panes",
            "name the build with --app",
        ));
    }
    let model = ModelFile::find(args.model.as_deref())?;
    let plan = RunPlan {
        outputs,
        jobs: args.jobs,
        named_targets: args.runtime.named_targets(),
        ..RunPlan::plain(args.runtime.settings(None, interrupt)?)
    };
    let budget = WalkBudget {
        time: args.seconds.or(args.steps.is_none().then_some(DEFAULT_TIME)),
        steps: args.steps.map(NonZeroUsize::get),
    };
    let save_as =
        args.save.clone().unwrap_or_else(|| format!("found-{}.rhai", plan.settings.seed).into());
    Ok(run::explore(&plan, &model, budget, &save_as)?.outcome())
}
