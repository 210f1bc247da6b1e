//! `prove` for a suite: a clean run, and then a trial for each fault.

use globset::Glob;

use super::faults::{FaultScript, narrow};
use super::proof::Proof;
use super::prover::Prover;
use super::trials::Trials;
use crate::data::{CommandError, Outcome, Selection, Status};
use crate::run::plan::RunPlan;
use crate::run::suites::run_suites;

/// With `filters`, proves only the faults and the cases whose names match.
pub(crate) fn prove(
    plan: &RunPlan,
    mut selection: Selection,
    filters: &[Glob],
) -> Result<Outcome, CommandError> {
    let mut faults = FaultScript::all_of(&selection.suite, &plan.settings)?;
    let mut must_be_tested = narrow(&mut selection, &mut faults, filters)?;
    let selections = [selection];
    let clean = run_suites(plan, &selections, &selections)?;
    let run = &clean.suites[0].run;
    must_be_tested.retain(|name| {
        run.cases.iter().any(|case| case.script.name == *name && case.status() == Status::Passed)
    });
    let trials = Trials {
        clean: clean.outcome(),
        faults: &faults,
        must_be_tested: &must_be_tested,
        jobs: plan.jobs.get(),
        interrupt: &plan.settings.interrupt,
    };
    let prover = Prover::new(run, &plan.settings);
    trials.run(|fault| (prover.examine(fault).unwrap_or_else(Proof::Broken), None))
}
