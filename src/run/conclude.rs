//! The [`Concluder`]: the one place where results become a verdict, for every kind of run.

use std::collections::BTreeMap;

use super::error::RunError;
use super::goldens::GoldenOptions;
use super::pass::{Pass, Sink};
use crate::FileError;
use crate::fidelity::Adapter;
use crate::model::{
    Conclusion, Event, FAMILIES, Failure, Location, Platform, Problem, Report, RunConclusion,
    Severity, ShardRecord, Source, Status, SuiteRun, TargetKind,
};
use crate::nebula::shells;
use crate::report::{Outputs, Reporters};
use crate::support::suggest::{nearest, or_else};

pub(super) struct Concluder<'a> {
    pub(super) sink: Sink,
    platform: &'a Platform,
    goldens: Option<&'a GoldenOptions>,
    named_targets: &'a [(&'static str, TargetKind)],
    /// Whether a warning about the run as a whole fails it.
    has_strict_suite: bool,
    suites_to_come: usize,
    concluded: Vec<Conclusion>,
}

impl<'a> Concluder<'a> {
    pub(super) fn new(
        outputs: &Outputs,
        passes: &[Pass],
        platform: &'a Platform,
        goldens: Option<&'a GoldenOptions>,
        named_targets: &'a [(&'static str, TargetKind)],
    ) -> Result<Self, FileError> {
        outputs.withdraw(&[])?;
        passes.iter().try_for_each(|pass| Outputs::withdraw_suite(&pass.paths))?;
        Ok(Self {
            sink: Sink::new(Reporters::of(outputs)),
            platform,
            goldens,
            named_targets,
            has_strict_suite: passes.iter().any(|pass| pass.settings.is_strict),
            suites_to_come: passes.len(),
            concluded: Vec::new(),
        })
    }

    pub(super) fn has_failed(&self) -> bool {
        !self.concluded.iter().all(Conclusion::conforms)
    }

    /// Judges one of several rounds, without reporting or recording anything.
    pub(super) fn would_conform(&self, pass: &Pass, run: &SuiteRun) -> bool {
        let check = pass
            .goldens
            .as_ref()
            .map(|goldens| goldens.check(run, &Report::of(run, self.platform)));
        run.is_clean()
            && !has_failure(&self.suite_remarks(pass, run))
            && check.is_none_or(|check| check.mismatches.is_empty())
    }

    pub(super) fn conclude_suite(&mut self, pass: &Pass, run: SuiteRun) {
        self.suites_to_come -= 1;
        let mut remarks = self.suite_remarks(pass, &run);
        if self.suites_to_come == 0 && run.is_clean() && !self.has_failed() {
            remarks.extend(
                self.unused_targets(&run)
                    .into_iter()
                    .map(|problem| remark(Failure::warning(problem, None), self.has_strict_suite)),
            );
            remarks.extend(self.unused_narrowing(pass, &run));
        }
        remarks.extend(self.unwritten_outputs());

        let mut report = Report::of(&run, self.platform);
        report.build.insert("seed".into(), pass.settings.seed.into());
        if let Some(record) = shard_record(pass, &run, self.goldens) {
            report.build.insert("shard".into(), serde_json::json!(record));
        }
        let should_update = self.goldens.is_some_and(|options| options.should_update);
        let goldens = pass.goldens.as_ref().map(|goldens| match should_update {
            true => goldens.update(&run, &report, has_failure(&remarks)),
            false => Ok(goldens.check(&run, &report)),
        });
        let goldens =
            goldens.and_then(|check| check.map_err(|error| remarks.push(unwritten(&error))).ok());

        let (name, paths) = (pass.name.clone(), pass.paths.clone());
        let mut conclusion = Conclusion { name, run, remarks, goldens, report, paths };
        self.sink.send(&Event::SuiteConcluded(&conclusion));
        conclusion.remarks.extend(self.unwritten_outputs());
        self.concluded.push(conclusion);
    }

    pub(super) fn conclude_run(self) -> Result<RunConclusion, RunError> {
        let run = RunConclusion { suites: self.concluded };
        self.sink.send(&Event::RunConcluded(&run));
        let unwritten = self.sink.reporters.borrow_mut().take_errors().into_iter().next();
        unwritten.map_or(Ok(run), |error| Err(error.into()))
    }

    /// What is doubtful about a suite as a whole.
    fn suite_remarks(&self, pass: &Pass, run: &SuiteRun) -> Vec<Failure> {
        let mut problems = Vec::new();
        let is_shard = pass.settings.matrices.shard.is_some();
        if run.is_clean() && run.tally().of(Status::Skipped) == run.cases.len() && !is_shard {
            let problem =
                Problem::new("every case was skipped, so nothing ran and nothing was checked");
            problems.push(
                problem.help("see each one's reason; leave the suite out where it cannot run"),
            );
        }
        if let Some(asked) = pass.settings.target.asked_shell()
            && let Some(ran) =
                run.targets.get(&TargetKind::Shell).filter(|ran| shells::differs(&asked, ran))
        {
            let problem =
                Problem::new(format!("the shell that ran is {ran}, though {asked} was asked for"));
            problems.push(problem.help("install that shell, or correct --shell or $SHELL"));
        }
        let family = self.platform.family();
        if !FAMILIES.contains(&family.as_str())
            && (pass.goldens.is_some() || self.suites_to_come == 0)
        {
            let problem = Problem::new(format!(
                "the platform `{family}` is none of linux, macos and windows"
            ));
            problems.push(
                problem
                    .help(or_else(nearest(&family, FAMILIES), "no baseline of theirs is checked")),
            );
        }
        for path in pass.goldens.iter().flat_map(|goldens| goldens.rules.idle_invariants()) {
            let problem =
                Problem::new(format!("the rule for {path} in common.json checks nothing"));
            problems
                .push(problem.help("goldens never see what is under `build`; take the rule out"));
        }
        let declarations = Source::read(&pass.selection.suite.folder.join("suite.rhai")).ok();
        let first_script = || Source::read(&pass.selection.scripts.first()?.path).ok();
        let at = declarations
            .or_else(first_script)
            .filter(|_| !problems.is_empty())
            .map(Location::start_of);
        let mut warnings = Vec::from_iter(
            problems.into_iter().map(|problem| Failure::warning(problem, at.clone())),
        );
        // Under `merge`, the shards have often warned of the same.
        let is_new = |known: &&Failure| {
            !warnings.iter().any(|new| known.problem.message.contains(&new.problem.message))
        };
        warnings
            .extend(Vec::from_iter(pass.selection.suite.warnings.iter().filter(is_new).cloned()));
        warnings.into_iter().map(|warning| remark(warning, pass.settings.is_strict)).collect()
    }

    fn unused_targets(&self, last: &SuiteRun) -> Vec<Problem> {
        let runs =
            Vec::from_iter(self.concluded.iter().map(|conclusion| &conclusion.run).chain([last]));
        let unused = self
            .named_targets
            .iter()
            .filter(move |(_, kind)| !runs.iter().any(|run| run.targets.contains_key(kind)));
        let problems = unused.map(|(flag, kind)| {
            Problem::new(format!(
                "{flag} was named and never used: no script that ran has a {kind}"
            ))
            .help("choose a suite that uses it, or leave the flag out")
        });
        problems.collect()
    }

    /// A `--grammar` or `--theme` that no matrix has was not checked, however green the rest is.
    fn unused_narrowing(&self, pass: &Pass, last: &SuiteRun) -> Option<Failure> {
        let cases = || {
            self.concluded
                .iter()
                .map(|conclusion| &conclusion.run)
                .chain([last])
                .flat_map(|run| &run.cases)
        };
        let (comparisons, hunts) =
            (cases().flat_map(|case| &case.comparisons), cases().flat_map(|case| &case.hunts));
        let unused = pass.settings.matrices.first_unused(comparisons, hunts)?;
        let problem =
            Problem::cannot_check(format!("no matrix that ran has `{unused}`, or a sample for it"));
        Some(Failure::new(problem.help("choose a matrix or a tier that has it"), None))
    }

    fn unwritten_outputs(&self) -> Vec<Failure> {
        self.sink.reporters.borrow_mut().take_errors().iter().map(unwritten).collect()
    }
}

fn remark(warning: Failure, is_strict: bool) -> Failure {
    if is_strict { warning.made_strict() } else { warning }
}

fn has_failure(remarks: &[Failure]) -> bool {
    remarks.iter().any(|remark| remark.severity == Severity::Error)
}

fn unwritten(error: &FileError) -> Failure {
    Failure::new(
        Problem::cannot_check(error).help("a run whose output is missing proves nothing"),
        None,
    )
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
    let subject =
        Adapter::subject(&run.selection.suite.folder.join(".."), settings.subject.as_ref());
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
        comparisons,
    })
}
