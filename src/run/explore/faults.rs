//! `prove` for a model: each fault must be found, and saved as a case that passes without it.

use std::path::Path;
use std::rc::Rc;

use globset::Glob;

use super::command::explore;
use super::explorer::Explorer;
use super::location::ModelFile;
use super::search::{Search, SearchEnd, WalkBudget};
use crate::model::{CommandError, Ending, Failure};
use crate::process;
use crate::run::error::RunError;
use crate::run::plan::RunPlan;
use crate::run::prove::proof::Proof;
use crate::run::selection::NameGlob;
use crate::run::side_by_side;
use crate::support::blame::Blame;
use crate::support::output::{BAD, FAINT, GOOD, STRONG, say};
use crate::support::{files, text};

const CLEAN_RUN: WalkBudget = WalkBudget { time: None, steps: Some(200) };
/// A fault that outlasts this has survived.
const EACH_FAULT: WalkBudget = WalkBudget { time: None, steps: Some(4000) };

/// With `filters`, proves only the faults whose names match.
pub(crate) fn prove_model(
    plan: &RunPlan,
    model: &ModelFile,
    filters: &[Glob],
) -> Result<Ending, CommandError> {
    let globs = Vec::from_iter(filters.iter().map(NameGlob::of));
    let mut faults = files::list(&model.folder().join("faults"), "rhai")?;
    faults
        .retain(|it| globs.is_empty() || globs.iter().any(|glob| glob.is_match(&files::stem(it))));
    let Some(width) = faults.iter().map(|fault| files::stem(fault).chars().count()).max() else {
        return Err(
            RunError::Nothing("no fault in the model's faults/ folder is chosen".into()).into()
        );
    };
    let scratch = process::scratch_dir()?;
    let save_as = scratch.path().join("found.rhai");
    let clean = explore(plan, model, CLEAN_RUN, &save_as)?.ending();
    if clean != Ending::Conforms {
        say(format!("{BAD}nothing was proved{BAD:#}: a clean run must come first"));
        return Ok(clean);
    }

    let pool = side_by_side::pool(plan.jobs.get())?;
    let (settings, model, report) = (&plan.settings, &model.script, Rc::new(drop));
    let sound = Explorer { settings, model, fault: None, pool: &pool, report };
    let (all, mut caught) = (text::count(faults.len(), "fault"), 0);
    say(format!("\n{STRONG}{all}{STRONG:#}"));
    for fault in &faults {
        let faulted = Explorer { fault: Some(fault), report: sound.report.clone(), ..sound };
        let Search { coverage, end } = faulted.search(EACH_FAULT, &save_as);
        let (steps, took) = (text::count(coverage.steps(), "step"), text::duration(coverage.took));
        let lines = match &end {
            SearchEnd::Saved(saved) => format!(", saved in {} lines", saved.text.lines().count()),
            _ => String::new(),
        };
        let proof = sound.examine(end, &save_as).unwrap_or_else(Proof::Broken);
        if sound.is_interrupted() {
            return Ok(Ending::Failed(Blame::Setup));
        }
        say(proof.line(&files::stem(fault), width, &model.name));
        say(format!("{:width$}{:16}{FAINT}after {steps} and {took}{lines}{FAINT:#}", "", ""));
        caught += usize::from(!proof.is_problem());
    }
    let (style, ending) = match caught == faults.len() {
        true => (GOOD, Ending::Conforms),
        false => (BAD, Ending::Failed(Blame::Script)),
    };
    say(format!("\n{style}{caught} of {all} caught{style:#}"));
    Ok(ending)
}

impl Explorer<'_> {
    /// What a search with a fault has proved, as seen without the fault.
    fn examine(&self, end: SearchEnd, path: &Path) -> Result<Proof, Box<Failure>> {
        let (mut failure, flaw) = match end {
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
        failure.problem.message.insert_str(0, flaw);
        Err(failure)
    }
}
