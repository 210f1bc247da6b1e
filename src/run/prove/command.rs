//! The whole of `prove`: a clean run, a trial for each fault, and the count.

use std::collections::HashSet;

use globset::Glob;

use super::faults::{FaultScript, narrow};
use super::proof::Proof;
use super::prover::Prover;
use crate::model::{CommandError, Ending, Failure, Selection, Status, SuiteRun, script_of};
use crate::run::plan::RunPlan;
use crate::run::side_by_side;
use crate::run::suites::run_suites;
use crate::support::blame::Blame;
use crate::support::output::{BAD, GOOD, STRONG, say};
use crate::support::text;

#[derive(Default)]
struct ProofCount {
    /// The scripts that a fault has been tried on.
    tested: HashSet<String>,
    caught: usize,
    problems: usize,
    /// What kept each fault that could not be tried from being tried.
    broken: Vec<Failure>,
}

/// With `filters`, proves only the faults and the cases whose names match.
pub(crate) fn prove(
    plan: &RunPlan,
    mut selection: Selection,
    filters: &[Glob],
) -> Result<Ending, CommandError> {
    let mut faults = FaultScript::all_of(&selection.suite, &plan.settings)?;
    let owed = narrow(&mut selection, &mut faults, filters)?;
    let selections = [selection];
    let clean = run_suites(plan, &selections, &selections)?;
    if clean.ending() != Ending::Conforms {
        say(format!("{BAD}nothing was proved{BAD:#}: a clean run must come first"));
        return Ok(clean.ending());
    }
    let clean = &clean.suites[0].run;
    let ProofCount { tested, caught, mut problems, broken } = try_all(plan, clean, &faults)?;
    let broken = Ending::of_failures(&broken);
    if plan.settings.interrupt.is_raised() {
        return Ok(Ending::Failed(Blame::Setup));
    }

    let passes = |name: &str| {
        clean.cases.iter().any(|case| case.script.name == name && case.status() == Status::Passed)
    };
    for name in owed.iter().filter(|name| passes(name) && !tested.contains(*name)) {
        let name = text::visible(name);
        let next_step = format!("add one to faults/ with `caught_by(\"{name}\");`");
        say(format!("  {BAD}UNTESTED{BAD:#}    no fault tests the case {name}; {next_step}"));
        problems += 1;
    }
    let tally = format!("{caught} of {} caught", text::count(faults.len(), "fault"));
    say(match (problems, caught) {
        (0, 0) => format!("\n{BAD}nothing was proved{BAD:#}: every case skips on this target"),
        (0, _) => format!("\n{GOOD}{tally}{GOOD:#}"),
        _ => format!("\n{BAD}{tally}, {}{BAD:#}", text::count(problems, "problem")),
    });
    Ok(Ending::of_check(problems == 0 && caught > 0, Blame::Script).max(broken))
}

/// Tries the faults side by side, and shows them in their order, until an interrupt.
fn try_all(
    plan: &RunPlan,
    clean: &SuiteRun,
    faults: &[FaultScript],
) -> Result<ProofCount, CommandError> {
    say(format!("\n{STRONG}{}{STRONG:#}", text::count(faults.len(), "fault")));
    let (prover, interrupt) = (Prover::new(clean, &plan.settings), &plan.settings.interrupt);
    let examine = |fault: &FaultScript, _| {
        (!interrupt.is_raised()).then(|| prover.examine(fault).unwrap_or_else(Proof::Broken))
    };
    let width = faults.iter().map(|fault| fault.name().chars().count()).max().unwrap_or(0);
    let mut count = ProofCount::default();
    let pool = side_by_side::pool(plan.jobs.get().min(faults.len()).max(1))?;
    side_by_side::in_order(
        &pool,
        faults,
        examine,
        |()| {},
        |fault, proof| {
            let Some(proof) = proof.filter(|_| !interrupt.is_raised()) else { return };
            let case = fault.case.as_deref().unwrap_or_default();
            say(proof.line(&fault.name(), width, case));
            if !matches!(proof, Proof::Broken(_) | Proof::Moot) {
                count.tested.insert(script_of(case).to_owned());
            }
            count.caught += usize::from(matches!(proof, Proof::Caught(_)));
            count.problems += usize::from(proof.is_problem());
            if let Proof::Broken(failure) = proof {
                count.broken.push(*failure);
            }
        },
    );
    Ok(count)
}
