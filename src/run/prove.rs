//! Mutation testing: every fault of a suite must be caught, and every case must catch one.
//!
//! A trial keeps its case's waits at their full length, since a fault may last only a moment.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::OnceLock;

use globset::Glob;

use super::error::RunError;
use super::plan::RunPlan;
use super::proof::Proof;
use super::selection::NameGlob;
use super::side_by_side;
use crate::model::{
    Blame, CaseResult, Ending, Failure, Problem, Script, Selection, Status, SuiteRun, script_of,
};
use crate::script::{Host, Settings, Trial};
use crate::support::output::{BAD, GOOD, STRONG, say};
use crate::support::{files, text};

/// A script in `faults/`, with the case that it names.
struct Plant {
    path: PathBuf,
    case: Result<String, Box<Failure>>,
}

/// With `filters`, proves only the faults and the cases whose names match.
pub(crate) fn prove(
    plan: &RunPlan,
    mut selection: Selection,
    filters: &[Glob],
) -> Result<Ending, RunError> {
    let folder = selection.suite.folder.join("faults");
    let paths = if folder.is_dir() { files::list(&folder, "rhai")? } else { Vec::new() };
    let host = Host::quiet(&plan.settings);
    let mut plants: Vec<_> =
        paths.into_iter().map(|path| Plant { case: host.fault_target(&path), path }).collect();
    drop(host);
    let owed = narrow(&mut selection, &mut plants, filters)?;

    let selections = [selection];
    let mut clean = plan.run(&selections, &selections)?;
    if clean.ending() != Ending::Conforms {
        say(format!("{BAD}nothing was proved{BAD:#}: a clean run must come first"));
        return Ok(clean.ending());
    }
    let clean = clean.suites.remove(0).run;
    // A warning is no catch.
    let settings = Settings { is_strict: false, ..plan.settings.clone() };
    let scripts = &clean.selection.scripts;
    let prover = Prover {
        clean: &clean,
        settings,
        stands_alone: scripts.iter().map(|_| OnceLock::new()).collect(),
    };

    say(format!("\n{STRONG}{}{STRONG:#}", text::count(plants.len(), "fault")));
    let width =
        plants.iter().map(|plant| files::stem(&plant.path).chars().count()).max().unwrap_or(0);
    let (mut tested, mut caught, mut problems) = (HashSet::new(), 0, 0);
    let on_proof = |plant: &Plant, proof: Option<Proof>| {
        let Some(proof) = proof.filter(|_| !plan.settings.interrupt.is_raised()) else { return };
        let case = plant.case.as_deref().unwrap_or_default();
        say(proof.line(&files::stem(&plant.path), width, case));
        tested.extend(
            Some(script_of(case).to_owned())
                .filter(|_| !matches!(proof, Proof::Broken(_) | Proof::Moot)),
        );
        caught += usize::from(matches!(proof, Proof::Caught(_)));
        problems += usize::from(proof.is_problem());
    };
    let pool = side_by_side::pool(plan.jobs.get().min(plants.len()).max(1))?;
    let examine = |plant: &Plant, _| {
        (!plan.settings.interrupt.is_raised())
            .then(|| prover.examine(plant).unwrap_or_else(Proof::Broken))
    };
    side_by_side::in_order(&pool, &plants, examine, |()| {}, on_proof);
    if plan.settings.interrupt.is_raised() {
        return Ok(Ending::CannotCheck);
    }

    let passes = |name: &str| {
        clean.cases.iter().any(|case| case.script.name == name && case.status() == Status::Passed)
    };
    for name in owed
        .iter()
        .filter(|name| passes(name) && !tested.contains(*name))
        .map(|name| text::visible(name))
    {
        say(format!(
            "  {BAD}UNTESTED{BAD:#}    no fault tests the case {name}; add one to faults/ with `caught_by(\"{name}\");`"
        ));
        problems += 1;
    }
    let tally = format!("{caught} of {} caught", text::count(plants.len(), "fault"));
    say(match (problems, caught) {
        (0, 0) => format!("\n{BAD}nothing was proved{BAD:#}: every case skips on this target"),
        (0, _) => format!("\n{GOOD}{tally}{GOOD:#}"),
        _ => format!("\n{BAD}{tally}, {}{BAD:#}", text::count(problems, "problem")),
    });
    Ok(if problems == 0 && caught > 0 { Ending::Conforms } else { Ending::DoesNotConform })
}

/// Keeps what `filters` ask for, and returns the names of the cases that must each catch a fault.
fn narrow(
    selection: &mut Selection,
    plants: &mut Vec<Plant>,
    filters: &[Glob],
) -> Result<Vec<String>, RunError> {
    let names = |selection: &Selection| {
        Vec::from_iter(selection.scripts.iter().map(|script| script.name.clone()))
    };
    let mut owed = names(selection);
    if filters.is_empty() {
        return Ok(owed);
    }
    let globs: Vec<_> = filters.iter().map(NameGlob::of).collect();
    let known =
        [owed.clone(), plants.iter().map(|plant| files::stem(&plant.path)).collect()].concat();
    if let Some((filter, _)) =
        filters.iter().zip(&globs).find(|(_, glob)| !known.iter().any(|name| glob.is_match(name)))
    {
        let hint = crate::support::suggest::did_you_mean(filter.glob(), &known);
        return Err(RunError::Nothing(format!(
            "--filter {filter} matches no case and no fault{hint}"
        )));
    }
    let is_asked = |name: &str| globs.iter().any(|glob| glob.is_match(name));
    plants.retain(|plant| {
        is_asked(&files::stem(&plant.path))
            || plant.case.as_deref().is_ok_and(|case| is_asked(script_of(case)))
    });
    owed.retain(|name| is_asked(name));

    let is_needed = |script: &Script| {
        owed.contains(&script.name)
            || plants
                .iter()
                .any(|plant| plant.case.as_deref().is_ok_and(|case| script.has_case(case)))
    };
    // Where cases share an instance, one may depend on those before it.
    let last = selection.scripts.iter().rposition(is_needed).unwrap_or(0);
    selection.scripts.truncate(last + 1);
    if selection.suite.is_isolated && selection.scripts.iter().any(is_needed) {
        selection.scripts.retain(is_needed);
    }
    Ok(owed)
}

struct Prover<'a> {
    clean: &'a SuiteRun,
    settings: Settings,
    /// For each script, once a fault has named it: whether it does without those before it.
    stands_alone: Vec<OnceLock<bool>>,
}

impl Prover<'_> {
    fn examine(&self, plant: &Plant) -> Result<Proof, Box<Failure>> {
        let (case, selection) = (plant.case.clone()?, &self.clean.selection);
        let misnamed = |problem: Problem| {
            Box::new(Failure::new(problem.help("correct the name in `caught_by`"), None))
        };
        let script =
            selection.suite.script(&case).map_err(|unknown| misnamed(Problem::new(unknown)))?;
        let Some(index) =
            selection.scripts.iter().position(|selected| selected.name == script.name)
        else {
            return Ok(Proof::Moot);
        };
        let is_named = |result: &&CaseResult| {
            result.script.name == script.name && result.name.starts_with(&case)
        };
        if !self.clean.cases.iter().any(|result| is_named(&result)) {
            return Err(misnamed(Problem::new(format!("{} has no variant `{case}`", script.name))));
        }

        let host = Host::quiet(&self.settings);
        let earlier = if self.stands_alone(index) { &[] } else { &selection.scripts[..index] };
        if let Some(failure) = earlier
            .iter()
            .flat_map(|script| host.run(script))
            .find_map(|result| result.failure().cloned())
        {
            return Err(failure.into());
        }
        let Trial { results, fired, symptom } = host.try_case(script, &plant.path)?;
        // A failure before a script's `each` counts for its variants.
        let concerned =
            results.iter().filter(|result| is_named(result) || result.name == script.name);
        let failures: Vec<_> = concerned.filter_map(CaseResult::failure).collect();
        let shows = |failure: &&&Failure| {
            symptom.as_ref().is_none_or(|words| failure.problem.message.contains(words))
        };
        let passes_when_sound = self
            .clean
            .cases
            .iter()
            .filter(is_named)
            .any(|result| result.status() == Status::Passed);
        let boxed = |failure: &Failure| Box::new(failure.clone());
        Ok(match (failures.iter().find(shows), failures.first()) {
            (_, Some(failure)) if failure.problem.blame == Blame::Setup => {
                Proof::Broken(boxed(failure))
            }
            (Some(failure), _) if fired => Proof::Caught(boxed(failure)),
            (None, Some(failure)) if fired => {
                Proof::Missed { symptom: symptom.unwrap_or_default(), failure: boxed(failure) }
            }
            (_, None) if !passes_when_sound => Proof::Moot,
            _ if fired => Proof::Survived,
            _ => Proof::NeverFired,
        })
    }

    fn stands_alone(&self, index: usize) -> bool {
        let (script, suite) = (&self.clean.selection.scripts[index], &self.clean.selection.suite);
        let in_suite = self
            .clean
            .cases
            .iter()
            .filter(|case| case.script.name == script.name)
            .map(CaseResult::status);
        *self.stands_alone[index].get_or_init(|| {
            suite.is_isolated
                || index == 0
                || Host::quiet(&self.settings)
                    .run(script)
                    .iter()
                    .map(CaseResult::status)
                    .eq(in_suite)
        })
    }
}
