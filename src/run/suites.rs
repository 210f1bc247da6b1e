//! Runs the chosen suites one after another, each as often as the plan says.

use std::sync::OnceLock;

use super::attempts::Attempts;
use super::conclude::Concluder;
use super::error::RunError;
use super::pass::Pass;
use super::plan::RunPlan;
use super::runner::Runner;
use super::side_by_side;
use crate::data::{CommandError, FAMILIES, Platform, RunConclusion, Selection, SkipReason};
use crate::golden::Goldens;
use crate::support::suggest::did_you_mean;

/// Runs `selections`, which are some of `all`.
pub(crate) fn run_suites(
    plan: &RunPlan,
    selections: &[Selection],
    all: &[Selection],
) -> Result<RunConclusion, CommandError> {
    let passes = plan.passes(selections, all)?;
    check_platform(&plan.platform, &passes)?;
    let isolated = selections.iter().filter(|selection| selection.suite.is_isolated);
    let most_at_once = isolated.map(|selection| selection.scripts.len().min(plan.jobs.get())).max();
    let pool = most_at_once.map(side_by_side::pool).transpose()?;

    let mut concluder = Concluder::new(plan, &passes)?;
    for pass in &passes {
        let is_stopped = plan.fails_fast && concluder.has_failed();
        let run_round = |round| {
            let skip_reason =
                is_stopped.then_some(SkipReason::FailFast).map(OnceLock::from).unwrap_or_default();
            let pool = pool.as_ref().filter(|_| pass.selection.suite.is_isolated);
            let runner = Runner { pass, pool, fails_fast: plan.fails_fast, skip_reason };
            concluder.sink.round(pass, round, || runner.run(&concluder.sink))
        };
        let attempts = if is_stopped { Attempts::Retry(0) } else { plan.attempts };
        let run = attempts
            .make(&plan.settings.interrupt, run_round, |run| concluder.would_conform(pass, run));
        let warnings = concluder.left_over_snapshots(&run);
        concluder.conclude_suite(run, warnings);
    }
    concluder.conclude_run()
}

/// A misspelt family would find no baseline, and so pass without being compared with one.
fn check_platform(platform: &Platform, passes: &[Pass]) -> Result<(), RunError> {
    let family = platform.family();
    let is_known = FAMILIES.contains(&family.as_str())
        || family == Platform::current().family()
        || passes.iter().flat_map(|pass| &pass.goldens).any(Goldens::has_family_baseline);
    let hint = did_you_mean(&family, FAMILIES);
    if is_known { Ok(()) } else { Err(RunError::UnknownPlatform { family, hint }) }
}
