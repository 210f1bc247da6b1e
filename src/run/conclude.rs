//! The [`Concluder`]: the one place where results become a verdict, for every kind of run.

use std::collections::BTreeMap;

use super::goldens::GoldenOptions;
use super::pass::{Pass, Sink};
use super::plan::RunPlan;
use super::run_checks;
use crate::FileError;
use crate::data::{
    CommandError, Conclusion, Event, Failure, Problem, Report, RunConclusion, Selection, Severity,
    ShardRecord, SuiteRun,
};
use crate::fidelity::Adapter;
use crate::report::Reporters;
use crate::support::project;

pub(super) struct Concluder<'a> {
    pub(super) sink: Sink,
    plan: &'a RunPlan,
    /// The passes that are still to be concluded.
    to_come: &'a [Pass],
    concluded: Vec<Conclusion>,
}

impl<'a> Concluder<'a> {
    pub(super) fn new(plan: &'a RunPlan, passes: &'a [Pass]) -> Result<Self, CommandError> {
        plan.outputs
            .remove_earlier(&Vec::from_iter(passes.iter().map(|pass| pass.paths.clone())))?;
        let sink = Sink::new(Reporters::of(&plan.outputs));
        Ok(Self { sink, plan, to_come: passes, concluded: Vec::new() })
    }

    pub(super) fn has_failed(&self) -> bool {
        !self.concluded.iter().all(Conclusion::conforms)
    }

    /// Judges one of several rounds, without reporting or recording anything.
    pub(super) fn would_conform(&self, pass: &Pass, run: &SuiteRun) -> bool {
        let check = pass
            .goldens
            .as_ref()
            .map(|goldens| goldens.check(run, &Report::of(run, &self.plan.platform)));
        run.is_clean()
            && run_checks::wrong_shell(pass, run).is_none()
            && check.is_none_or(|check| check.mismatches.is_empty())
    }

    /// Concludes the next pass. `found` is what the caller knows to be wrong with it as a whole.
    pub(super) fn conclude_suite(&mut self, run: SuiteRun, found: Vec<Failure>) {
        let pass = self.to_come.split_off_first().expect("each pass is concluded once");
        let mut diagnostics = found;
        diagnostics.extend(pass.selection.suite.warnings.iter().cloned());
        diagnostics.extend(run_checks::wrong_shell(pass, &run));
        if self.to_come.is_empty() && run.is_clean() && !self.has_failed() {
            let runs = Vec::from_iter(self.concluded.iter().map(|it| &it.run).chain([&run]));
            diagnostics.extend(run_checks::unchecked(pass, &runs, &self.plan.named_targets));
        }
        if pass.settings.is_strict {
            diagnostics = diagnostics.into_iter().map(Failure::made_strict).collect();
        }
        diagnostics.extend(self.unwritten_outputs());

        let mut report = Report::of(&run, &self.plan.platform);
        report.build.insert("seed".into(), pass.settings.seed.into());
        if let Some(record) = shard_record(pass, &run, self.plan.goldens.as_ref()) {
            report.build.insert("shard".into(), serde_json::json!(record));
        }
        let should_update = self.plan.goldens.as_ref().is_some_and(|options| options.should_update);
        let goldens = pass.goldens.as_ref().map(|goldens| match should_update {
            true => goldens.update(&run, &report, has_failure(&diagnostics)),
            false => Ok(goldens.check(&run, &report)),
        });
        let goldens = goldens
            .and_then(|check| check.map_err(|error| diagnostics.push(unwritten(error))).ok());

        let (name, paths) = (pass.name.clone(), pass.paths.clone());
        let (seed, shell) = (pass.settings.seed, pass.shell.clone());
        let launch = self.plan.settings.target.launch();
        let app_settings = launch.into_iter().flat_map(|it| it.settings.clone()).collect();
        let is_narrowed = pass.settings.matrices.is_narrowed();
        let mut conclusion = Conclusion {
            name,
            run,
            diagnostics,
            goldens,
            report,
            paths,
            seed,
            shell,
            app_settings,
            is_narrowed,
        };
        self.sink.send(&Event::SuiteConcluded(&conclusion));
        conclusion.diagnostics.extend(self.unwritten_outputs());
        self.concluded.push(conclusion);
    }

    /// Warnings about the suite's unused snapshot files. There are none until its last pass.
    pub(super) fn left_over_snapshots(&self, run: &SuiteRun) -> Vec<Failure> {
        let is_same_suite = |other: &Selection| other.suite.folder == run.selection.suite.folder;
        let runs = self.concluded.iter().map(|it| &it.run).chain([run]);
        let runs = Vec::from_iter(runs.filter(|run| is_same_suite(&run.selection)));
        match self.to_come {
            [pass, later @ ..] if !later.iter().any(|it| is_same_suite(&it.selection)) => {
                run_checks::left_over_snapshots(pass, &runs)
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn conclude_run(self) -> Result<RunConclusion, CommandError> {
        let run = RunConclusion { suites: self.concluded, left_out: self.plan.left_out.clone() };
        self.sink.send(&Event::RunConcluded(&run));
        let unwritten = self.sink.reporters.borrow_mut().take_errors().into_iter().next();
        unwritten.map_or(Ok(run), |error| Err(error.into()))
    }

    fn unwritten_outputs(&self) -> Vec<Failure> {
        self.sink.reporters.borrow_mut().take_errors().into_iter().map(unwritten).collect()
    }
}

fn has_failure(diagnostics: &[Failure]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

fn unwritten(error: FileError) -> Failure {
    let problem = Problem::from(error).help("a run whose output is missing proves nothing");
    Failure::new(problem, None).outside_a_case()
}

fn shard_record(
    pass: &Pass,
    run: &SuiteRun,
    goldens: Option<&GoldenOptions>,
) -> Option<ShardRecord> {
    let settings = &pass.settings.matrices;
    let part = settings.shard?;
    let mut comparisons = BTreeMap::<_, Vec<_>>::new();
    for case in run.cases.iter().filter(|case| !case.comparisons.is_empty()) {
        comparisons.entry(case.script.name.clone()).or_default().extend(case.comparisons.clone());
    }
    let subject = Adapter::subject(
        &project::of_suite(&run.selection.suite.folder),
        settings.subject.as_ref(),
    );
    let (subject, oracle) =
        (subject.unwrap_or(Adapter::Builtin).to_string(), settings.oracle.to_string());
    Some(ShardRecord {
        part,
        subject,
        oracle,
        baseline_family: goldens.and_then(|options| options.family.clone()),
        golden_dir: goldens.and_then(|options| options.folder.clone()),
        skips_baseline: goldens.is_some_and(|options| options.skips_baseline),
        is_strict: pass.settings.is_strict,
        samples: settings.samples.clone(),
        without_share: run
            .cases
            .iter()
            .filter(|it| it.is_empty_shard())
            .map(|it| it.name.clone())
            .collect(),
        comparisons,
    })
}
