//! `prove` for a model: each fault must be found, and saved as a case that passes without it.

use std::path::Path;
use std::rc::Rc;

use globset::Glob;

use super::command::explore;
use super::explorer::Explorer;
use super::location::ModelFile;
use super::search::{SearchEnd, WalkBudget, WalkSearch};
use crate::data::{CommandError, Failure, Outcome};
use crate::process;
use crate::run::error::RunError;
use crate::run::plan::RunPlan;
use crate::run::prove::{FaultScript, Proof, Trials};
use crate::run::selection::NameGlob;
use crate::run::side_by_side;
use crate::support::{files, text};

const CLEAN_RUN: WalkBudget = WalkBudget { time: None, steps: Some(200) };
/// A fault that is not found within this budget has survived.
const EACH_FAULT: WalkBudget = WalkBudget { time: None, steps: Some(4000) };

/// With `filters`, proves only the faults whose names match.
pub(crate) fn prove_model(
    plan: &RunPlan,
    model: &ModelFile,
    filters: &[Glob],
) -> Result<Outcome, CommandError> {
    let globs = Vec::from_iter(filters.iter().map(NameGlob::of));
    let mut faults = files::list(&model.folder().join("faults"), "rhai")?;
    faults
        .retain(|it| globs.is_empty() || globs.iter().any(|glob| glob.is_match(&files::stem(it))));
    if faults.is_empty() {
        return Err(
            RunError::Nothing("no fault in the model's faults/ folder is chosen".into()).into()
        );
    }
    let faults =
        faults.into_iter().map(|path| FaultScript { path, case: Ok(model.script.name.clone()) });
    let scratch = process::scratch_dir()?;
    let save_as = scratch.path().join("found.rhai");
    let trials = Trials {
        clean: explore(plan, model, CLEAN_RUN, &save_as)?.outcome(),
        faults: &Vec::from_iter(faults),
        must_be_tested: &[],
        // Each search already runs its walks side by side.
        jobs: 1,
        interrupt: &plan.settings.interrupt,
    };
    let (settings, model, pool) =
        (&plan.settings, &model.script, &side_by_side::pool(plan.jobs.get())?);
    trials.run(|FaultScript { path, .. }| {
        let with = |fault| Explorer { settings, model, fault, pool, report: Rc::new(drop) };
        let WalkSearch { coverage, end } = with(Some(path)).search(EACH_FAULT, &save_as);
        let (steps, took) = (text::count(coverage.steps(), "step"), text::duration(coverage.took));
        let lines = match &end {
            SearchEnd::Saved(saved) => format!(", saved in {} lines", saved.text.lines().count()),
            _ => String::new(),
        };
        let proof = with(None).examine(end, &save_as).unwrap_or_else(Proof::Broken);
        (proof, Some(format!("after {steps} and {took}{lines}")))
    })
}

impl Explorer<'_> {
    /// Decides what a search with a fault proved, by running its saved case without the fault.
    fn examine(&self, end: SearchEnd, path: &Path) -> Result<Proof, Box<Failure>> {
        let (mut failure, prefix) = match end {
            SearchEnd::NothingFound => return Ok(Proof::Survived),
            SearchEnd::CannotCheck(failure) | SearchEnd::NeverStarted(failure) => {
                return Err(failure);
            }
            SearchEnd::Unconfirmed(traced) => {
                let violation = traced.walk.violation().expect("it is a finding");
                (violation.failure.clone(), "the finding does not replay: ")
            }
            SearchEnd::Saved(saved) => match self.run_case(&saved.text, path)? {
                None => return Ok(Proof::Caught(saved.failure)),
                Some(failure) => (failure.into(), "the saved case fails without the fault too: "),
            },
        };
        failure.problem.message.insert_str(0, prefix);
        Err(failure)
    }
}
