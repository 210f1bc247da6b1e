//! Joins the results of shards, and concludes them as a single run.
//!
//! The gates are in the scripts, so each matrix script is run again on the joined results.

use std::path::Path;
use std::time::Duration;

use super::conclude::Concluder;
use super::discovery::load_suite;
use super::error::RunError;
use super::pass::{Pass, Sink};
use super::plan::RunPlan;
use super::shards::{Shards, in_a_shard};
use crate::data::tokens::Comparison;
use crate::data::{
    CaseResult, CommandError, Failure, Outcome, Report, ReportedCase, RunConclusion, Script,
    Selection, ShardRecord, SkipReason, Verdict,
};
use crate::script::Host;
use crate::support::blame::Blame;
use crate::support::project;

pub(crate) fn merge(shards: &Shards, plan: &RunPlan) -> Result<RunConclusion, CommandError> {
    let folder = Some(shards.suite().to_owned()).filter(|folder| folder.is_dir());
    let folder = folder.unwrap_or_else(|| project::path(Path::new(shards.suite())));
    let suite = load_suite(&folder, &plan.settings).map_err(|CommandError(mut failures)| {
        let next_step = "The gates are in the scripts, so merge in a checkout of the project.";
        failures.iter_mut().for_each(|failure| failure.problem.add_evidence(next_step));
        CommandError(failures)
    })?;
    let mut scripts: Vec<Script> = Vec::new();
    for case in shards.0[0].0.cases.keys() {
        let script = suite.script(case)?;
        if scripts.iter().all(|known| known.name != script.name) {
            scripts.push(script.clone());
        }
    }
    if scripts.is_empty() {
        return Err(RunError::Nothing("the shards' reports have no cases".into()).into());
    }
    let selections = [Selection { suite, scripts, is_inner: false }];
    let passes = plan.passes(&selections, &selections)?;
    let (pass, mut concluder) = (&passes[0], Concluder::new(plan, &passes)?);

    let joiner = Joiner { shards, pass, sink: &concluder.sink };
    let mut run = concluder.sink.round(pass, 1, || {
        pass.selection.scripts.iter().flat_map(|script| joiner.results(script)).collect()
    });
    run.duration = run.cases.iter().map(|case| case.duration).sum();
    let will_update_goldens = plan.goldens.as_ref().is_some_and(|options| options.should_update);
    concluder.conclude_suite(run, shards.diagnostics(will_update_goldens));
    concluder.conclude_run()
}

struct Joiner<'a> {
    shards: &'a Shards,
    pass: &'a Pass,
    sink: &'a Sink,
}

impl Joiner<'_> {
    fn results(&self, script: &Script) -> Vec<CaseResult> {
        let shards = &self.shards.0;
        let parts: Option<Vec<_>> =
            shards.iter().map(|(_, record)| record.comparisons.get(&script.name)).collect();
        let keeps_own_result = |(report, record): &&(Report, ShardRecord)| match &parts {
            Some(_) => self.has_failure_of_its_own(script, report, record),
            None => {
                !record.comparisons.contains_key(&script.name)
                    || self.has_failure_of_its_own(script, report, record)
            }
        };
        // If the script cannot be replayed on joined results, the worst shard's result is used.
        let reported = shards.iter().filter(keeps_own_result).map(|(report, record)| {
            let has_share = !record.without_share.iter().any(|case| script.has_case(case));
            (as_reported(script, report), has_share)
        });
        let worst = reported.max_by_key(|(results, has_share)| {
            let has_skipped =
                results.iter().any(|result| matches!(result.verdict, Verdict::Skipped(_)));
            (
                Outcome::of_failures(results.iter().filter_map(CaseResult::failure)),
                *has_share,
                has_skipped,
            )
        });

        let host = Host::new(self.pass.settings.clone(), self.sink.observer());
        if let Some((results, _)) = worst {
            return results.into_iter().map(|result| host.report_without_running(result)).collect();
        }
        let mut results = host.replay(script, join(&parts.unwrap_or_default()));
        for result in &mut results {
            let triples = result.comparisons.iter().flat_map(|compared| &compared.triples);
            result.duration =
                Duration::try_from_secs_f64(triples.map(|triple| triple.seconds).sum())
                    .unwrap_or_default();
        }
        results
    }

    /// Whether the shard failed for any reason but a gate on its share of the results. Such a gate
    /// fails in the same way when the script is given that share again.
    fn has_failure_of_its_own(
        &self,
        script: &Script,
        report: &Report,
        record: &ShardRecord,
    ) -> bool {
        let entries = report.cases.iter().filter(|(name, _)| script.has_case(name));
        let errors: Vec<_> = entries
            .filter(|(name, _)| report.failed_or_was_blocked(name))
            .map(|(_, entry)| entry.text("error"))
            .collect();
        let mut settings = self.pass.settings.clone();
        (settings.matrices.shard, settings.matrices.update) = (Some(record.part), false);
        let share = record.comparisons.get(&script.name).cloned().unwrap_or_default();
        let again = if errors.is_empty() {
            Vec::new()
        } else {
            Host::quiet(&settings).replay(script, share)
        };
        let recurs = |error: &str| {
            again
                .iter()
                .filter_map(CaseResult::failure)
                .any(|failure| error.contains(&failure.title().trim_end_matches('…').to_owned()))
        };
        !errors.into_iter().all(|error| error.is_some_and(recurs))
    }
}

/// The shards' results for each `compare` of a script, put together.
fn join(parts: &[&Vec<Comparison>]) -> Vec<Comparison> {
    let mut joined: Vec<Comparison> = Vec::new();
    for (index, part) in parts.iter().flat_map(|of_shard| of_shard.iter().enumerate()) {
        match joined.get_mut(index) {
            Some(whole) => whole.join(part),
            None => joined.push(part.clone()),
        }
    }
    joined
}

/// The results that a shard's report has for `script`.
fn as_reported(script: &Script, report: &Report) -> Vec<CaseResult> {
    let result = |(name, entry): (&String, &ReportedCase)| {
        let verdict = match entry.text("reason") {
            reason if report.failed_or_was_blocked(name) => {
                let was_checked = !report.list("unchecked").any(|case| case == name);
                let blame = if was_checked { Blame::WrongAnswer } else { Blame::Setup };
                let text = entry.text("error").or(reason).unwrap_or_default();
                Failure::new(in_a_shard(blame, text), None).into()
            }
            _ if let Some(reason) = report.known_failure(name) => {
                let failure =
                    Failure::new(in_a_shard(Blame::WrongAnswer, "it failed"), None).into();
                Verdict::KnownFailure { reason: reason.to_owned(), failure }
            }
            Some(reason) => Verdict::Skipped(SkipReason::Asked(reason.to_owned())),
            None => Verdict::Passed,
        };
        let mut fields = entry.0.clone();
        fields.retain(|field, _| !ReportedCase::RESERVED.contains(&field.as_str()));
        CaseResult { name: name.clone(), fields, ..CaseResult::new(script, verdict) }
    };
    report.cases.iter().filter(|(name, _)| script.has_case(name)).map(result).collect()
}
