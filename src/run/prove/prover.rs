//! The [`Prover`] tries one fault on a fresh instance.
//!
//! A trial keeps its case's waits at their full length, since a fault may last only a moment.

use std::sync::OnceLock;

use super::faults::FaultScript;
use super::proof::Proof;
use crate::data::{CaseResult, Failure, Problem, Status, SuiteRun};
use crate::script::{Host, Settings, Trial};
use crate::support::blame::Blame;

pub(super) struct Prover<'a> {
    clean: &'a SuiteRun,
    settings: Settings,
    /// For each script, whether it gives the same results without the scripts before it. This is
    /// worked out on first use.
    is_independent: Vec<OnceLock<bool>>,
}

impl<'a> Prover<'a> {
    /// `clean` must have passed.
    pub(super) fn new(clean: &'a SuiteRun, settings: &Settings) -> Self {
        // A warning must not count as catching a fault.
        let settings = Settings { is_strict: false, ..settings.clone() };
        Self {
            clean,
            settings,
            is_independent: clean.selection.scripts.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    pub(super) fn examine(&self, fault: &FaultScript) -> Result<Proof, Box<Failure>> {
        let (case, selection) = (fault.case.clone()?, &self.clean.selection);
        let misnamed = |problem: Problem| {
            Box::new(Failure::new(problem.help("correct the name in `caught_by`"), None))
        };
        let script = selection.suite.script(&case).map_err(|unknown| misnamed(unknown.into()))?;
        let Some(index) =
            selection.scripts.iter().position(|selected| selected.name == script.name)
        else {
            return Ok(Proof::NotApplicable);
        };
        let is_named = |result: &&CaseResult| {
            result.script.name == script.name && result.name.starts_with(&case)
        };
        if !self.clean.cases.iter().any(|result| is_named(&result)) {
            return Err(misnamed(Problem::mistake(format!(
                "{} has no variant `{case}`",
                script.name
            ))));
        }

        let host = Host::quiet(&self.settings);
        let earlier = if self.is_independent(index) { &[] } else { &selection.scripts[..index] };
        if let Some(failure) = earlier
            .iter()
            .flat_map(|script| host.run(script))
            .find_map(|result| result.failure().cloned())
        {
            return Err(failure.into());
        }
        let Trial { results, fired, symptom } = host.try_case(script, &fault.path)?;
        // A failure before a script's `each` counts for its variants.
        let concerned =
            results.iter().filter(|result| is_named(result) || result.name == script.name);
        let failures: Vec<_> = concerned.filter_map(CaseResult::failure).collect();
        let shows = |failure: &&&Failure| {
            symptom.as_ref().is_none_or(|words| failure.problem.message.contains(words))
        };
        let passes_without_fault = self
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
            (_, None) if !passes_without_fault => Proof::NotApplicable,
            _ if fired => Proof::Survived,
            _ => Proof::NeverFired,
        })
    }

    fn is_independent(&self, index: usize) -> bool {
        let (script, suite) = (&self.clean.selection.scripts[index], &self.clean.selection.suite);
        let in_suite = self
            .clean
            .cases
            .iter()
            .filter(|case| case.script.name == script.name)
            .map(CaseResult::status);
        *self.is_independent[index].get_or_init(|| {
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
