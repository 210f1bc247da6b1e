//! `run`: suites in, reports and a verdict out.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::exit::Result;
use super::options::{AttachArgs, ChoiceArgs, MatrixArgs, RuntimeArgs};
use super::outputs::{GoldenArgs, OutputArgs};
use super::rerun;
use crate::data::{Outcome, Platform, TargetKind};
use crate::report::Outputs;
use crate::run;
use crate::run::{Attempts, Choice, NamedTargets, RunPlan};
use crate::script::Target;
use crate::support::files;
use crate::support::interrupt::Interrupt;

#[derive(clap::Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    choice: ChoiceArgs,
    /// What Nebula's runner means when it is given no command
    #[arg(long, hide = true)]
    only_cases: bool,
    /// Make every warning a failure
    #[arg(long)]
    strict: bool,
    /// Fail unless an app or a subject is named, so that an unset variable cannot leave CI on the built-in targets
    #[arg(long)]
    require_target: bool,
    /// Stop after the first script that fails
    #[arg(long)]
    fail_fast: bool,
    /// How many cases of an isolated() suite run side by side
    #[arg(long, short, value_name = "N", default_value = "1", conflicts_with = "attach")]
    jobs: NonZeroUsize,
    /// After a failure, rerun the suite on a fresh instance up to N times; what then passes is flaky
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "repeat")]
    retries: usize,
    /// Run the suite N times, and give each case's failure rate
    #[arg(long, value_name = "N")]
    repeat: Option<NonZeroUsize>,
    /// Stay, and rerun what a saved file affects
    #[arg(long, conflicts_with = "update_golden")]
    watch: bool,
    #[command(flatten)]
    runtime: RuntimeArgs,
    /// Run the suite once on each of these shells
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        conflicts_with = "attach",
        help_heading = "Runtime"
    )]
    shell: Vec<String>,
    #[command(flatten)]
    attach: AttachArgs,
    #[command(flatten)]
    goldens: GoldenArgs,
    /// Write the snapshots that are missing or differ
    #[arg(long, help_heading = "Goldens")]
    update_snapshots: bool,
    #[command(flatten)]
    matrices: MatrixArgs,
    #[command(flatten)]
    outputs: OutputArgs,
    /// The folder for the trace and the logs [default: <report stem>-artifacts]
    #[arg(long, value_name = "DIR", help_heading = "Outputs")]
    artifacts: Option<PathBuf>,
    /// The platform's name in the report [default: this one, such as linux-x86_64]
    #[arg(long, value_name = "NAME", help_heading = "Outputs")]
    platform: Option<Platform>,
}

pub(super) fn execute(args: &RunArgs, interrupt: &Interrupt) -> Result {
    let mut paths = args.choice.paths.clone();
    let mut attach = args.attach.attach.as_ref().map(Option::as_deref);
    // In `run --attach cases`, the folder is what to run.
    if let Some(scripts) = attach.flatten().filter(|path| holds_scripts(path)) {
        paths.insert(0, scripts.to_owned());
        attach = Some(None);
    }
    let has_seed = args.runtime.seed.is_some();
    let choice = Choice { is_cases_only: args.only_cases, has_seed, ..args.choice.among(paths) };
    run::remove_earlier_outputs(&args.outputs(), &choice, &args.shells(&choice))?;
    if args.watch {
        // A round runs only what a change affects, which need not be every target.
        run::watch(&choice, || {
            let plan = args.plan(&choice, attach, interrupt)?;
            Ok(RunPlan { named_targets: NamedTargets::default(), ..plan })
        })?;
        return Ok(Outcome::Conforms);
    }
    let plan = args.plan(&choice, attach, interrupt)?;
    let selections = choice.select(&plan.settings)?;
    Ok(run::run_suites(&plan, &selections, &selections)?.outcome())
}

fn holds_scripts(path: &Path) -> bool {
    let has_scripts = files::list(path, "rhai").is_ok_and(|scripts| !scripts.is_empty());
    files::has_extension(path, "rhai") || (has_scripts && !path.join("runtime.port").exists())
}

impl RunArgs {
    fn outputs(&self) -> Outputs {
        Outputs { artifacts: Some(self.artifacts.clone()), ..self.outputs.outputs() }
    }

    /// The distinct shells from `--shell`, or else those on which the `--last-failed` scripts
    /// failed.
    fn shells(&self, choice: &Choice) -> Vec<String> {
        let is_chosen = !self.shell.is_empty() || self.attach.attach.is_some();
        let shells = if is_chosen { self.shell.clone() } else { choice.all_last_failures().shells };
        IndexSet::<_>::from_iter(shells.iter().map(|shell| shell.trim().to_owned()))
            .into_iter()
            .collect()
    }

    fn plan(
        &self,
        choice: &Choice,
        attach: Option<Option<&Path>>,
        interrupt: &Interrupt,
    ) -> Result<RunPlan> {
        let mut settings = self.runtime.settings(attach, interrupt)?;
        let last = choice.all_last_failures();
        settings.seed =
            self.runtime.seed.or(last.scripts.into_values().next()).unwrap_or(settings.seed);
        if let Target::Launch(launch) = &mut settings.target
            && self.runtime.setting.is_empty()
        {
            launch.settings.extend(last.app_settings);
        }
        let shells = self.shells(choice);
        self.matrices.apply(&mut settings);
        (settings.is_strict, settings.update_snapshots) = (self.strict, self.update_snapshots);

        let platform = self.platform.clone().unwrap_or_else(Platform::current);
        let is_builtin = settings.target.is_builtin();
        let app = self.runtime.app.iter().map(|app| ("--app", app.display().to_string()));
        let target_flags =
            app.chain(self.platform.iter().map(|name| ("--platform", name.to_string()))).collect();
        let runtime_flags = [
            ("--app", self.runtime.app.is_some()),
            ("--attach", attach.is_some()),
            ("--shell", !self.shell.is_empty()),
        ];
        let runtimes = runtime_flags
            .into_iter()
            .filter_map(|(flag, is_given)| is_given.then_some((flag, TargetKind::Runtime)));
        Ok(RunPlan {
            outputs: Outputs {
                rerun_flags: Some(rerun::flags(
                    self.runtime.app.as_deref(),
                    attach,
                    &shells,
                    &settings,
                )),
                ..self.outputs()
            },
            settings,
            goldens: Some(
                self.goldens.options((!is_builtin).then(|| platform.family()), target_flags),
            ),
            platform,
            attempts: self
                .repeat
                .map_or(Attempts::Retry(self.retries), |times| Attempts::Repeat(times.get())),
            jobs: self.jobs,
            fails_fast: self.fail_fast,
            shells,
            named_targets: NamedTargets {
                flags: runtimes.chain(self.matrices.named_targets()).collect(),
                is_one_required: self.require_target,
            },
            left_out: choice.left_out(),
        })
    }
}
