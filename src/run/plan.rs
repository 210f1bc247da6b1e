//! A [`RunPlan`]: all that the command line has decided, and the passes that this makes of the suites.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::attempts::Attempts;
use super::conclude::Concluder;
use super::discovery::name_of;
use super::error::RunError;
use super::goldens::GoldenOptions;
use super::pass::Pass;
use super::project::MATRICES;
use super::runner::Runner;
use super::selection::Choice;
use super::side_by_side;
use crate::FileError;
use crate::model::{Platform, RunConclusion, Selection, SkipReason, TargetKind};
use crate::nebula::shells;
use crate::report::Outputs;
use crate::script::{Settings, Target};
use crate::support::files;

pub(crate) struct RunPlan {
    pub(crate) settings: Settings,
    pub(crate) outputs: Outputs,
    pub(crate) goldens: Option<GoldenOptions>,
    pub(crate) platform: Platform,
    pub(crate) attempts: Attempts,
    pub(crate) jobs: NonZeroUsize,
    pub(crate) fails_fast: bool,
    /// Each suite runs once for each of these.
    pub(crate) shells: Vec<String>,
    /// Each flag that named a target, with what a script must use for the flag to have mattered.
    pub(crate) named_targets: Vec<(&'static str, TargetKind)>,
}

impl RunPlan {
    /// Once, in order, with no goldens and no output but the terminal.
    pub(crate) fn plain(settings: Settings) -> Self {
        Self {
            settings,
            outputs: Outputs::default(),
            goldens: None,
            platform: Platform::current(),
            attempts: Attempts::Retry(0),
            jobs: NonZeroUsize::MIN,
            fails_fast: false,
            shells: Vec::new(),
            named_targets: Vec::new(),
        }
    }

    /// Runs `selections`, which are some of `all`.
    pub(crate) fn run(
        &self,
        selections: &[Selection],
        all: &[Selection],
    ) -> Result<RunConclusion, RunError> {
        let passes = self.passes(selections, all)?;
        let isolated = selections.iter().filter(|selection| selection.suite.is_isolated);
        let most_at_once =
            isolated.map(|selection| selection.scripts.len().min(self.jobs.get())).max();
        let pool = most_at_once.map(side_by_side::pool).transpose()?;

        let mut concluder = self.concluder(&passes)?;
        for pass in &passes {
            let is_stopped = self.fails_fast && concluder.has_failed();
            let run_round = |round| {
                let obstacle = is_stopped
                    .then_some(SkipReason::FailFast)
                    .map(OnceLock::from)
                    .unwrap_or_default();
                let pool = pool.as_ref().filter(|_| pass.selection.suite.is_isolated);
                let runner = Runner { pass, pool, fails_fast: self.fails_fast, obstacle };
                concluder.sink.round(pass, round, || runner.run(&concluder.sink))
            };
            let attempts = if is_stopped { Attempts::Retry(0) } else { self.attempts };
            let run = attempts.make(&self.settings.interrupt, run_round, |run| {
                concluder.would_conform(pass, run)
            });
            concluder.conclude_suite(pass, run);
        }
        concluder.conclude_run()
    }

    pub(super) fn concluder(&self, passes: &[Pass]) -> Result<Concluder<'_>, FileError> {
        Concluder::new(
            &self.outputs,
            passes,
            &self.platform,
            self.goldens.as_ref(),
            &self.named_targets,
        )
    }

    /// Reads the goldens too, so that a malformed file is refused before anything runs.
    pub(super) fn passes(
        &self,
        selections: &[Selection],
        all: &[Selection],
    ) -> Result<Vec<Pass>, RunError> {
        let folders: Vec<_> = all.iter().map(|selection| selection.suite.folder.clone()).collect();
        let mut passes = Vec::new();
        for selection in selections {
            let suite = &selection.suite;
            let has_namesake = all
                .iter()
                .any(|other| other.suite.name == suite.name && other.suite.folder != suite.folder);
            let name =
                if has_namesake { files::display(&suite.folder) } else { suite.name.clone() };
            for (shell, labels) in variations(&suite.folder, &folders, &self.shells) {
                let mut settings = self.settings.clone();
                settings.is_strict |= suite.is_strict;
                if let (Some(shell), Target::Launch(launch)) = (shell, &mut settings.target) {
                    let program =
                        which::which(shell).map_err(|_| RunError::NoShell(shell.to_owned()))?;
                    let program =
                        std::path::absolute(&program).unwrap_or(program).display().to_string();
                    // The app starts in a folder of its own, from which a relative path leads nowhere.
                    let id = if shell.contains(std::path::is_separator) { &program } else { shell };
                    launch.settings.insert("shell".into(), id.to_owned());
                    launch.env.insert("SHELL".into(), Some(program));
                }
                let goldens = self.goldens.as_ref().map(|goldens| {
                    goldens.load(selection, all, shell, settings.matrices.shard.is_some())
                });
                passes.push(Pass {
                    name: shell.map_or_else(|| name.clone(), |shell| format!("{name}[{shell}]")),
                    selection: selection.clone(),
                    settings,
                    goldens: goldens.transpose()?.flatten(),
                    paths: self.outputs.paths(&labels),
                });
            }
        }
        let should_update = self.goldens.as_ref().is_some_and(|goldens| goldens.should_update);
        match should_update && passes.iter().all(|pass| pass.goldens.is_none()) {
            true => Err(RunError::NoGoldens),
            false => Ok(passes),
        }
    }
}

/// Takes away an earlier run's outputs. It comes first, so that nothing can fail before it.
pub(crate) fn withdraw_outputs(
    outputs: &Outputs,
    choice: &Choice,
    shells: &[String],
) -> Result<(), FileError> {
    let folders = choice.folders();
    // A filter may yet leave one suite of several, whose files then have no label of their own.
    let alone = variations(&PathBuf::new(), &[], shells).into_iter();
    let labels =
        folders.iter().flat_map(|folder| variations(folder, &folders, shells)).chain(alone);
    outputs.withdraw(&Vec::from_iter(labels.map(|(_, labels)| labels).chain([Vec::new()])))
}

/// Each shell that the suite in `folder` runs on, with the labels that set its files apart.
fn variations<'a>(
    folder: &std::path::Path,
    all: &[PathBuf],
    shells: &'a [String],
) -> Vec<(Option<&'a str>, Vec<String>)> {
    let distinct = |name: String, earlier: Vec<String>| match earlier
        .iter()
        .filter(|other| **other == name)
        .count()
    {
        0 => name,
        namesakes => format!("{name}-{}", namesakes + 1),
    };
    let earlier = all.iter().take_while(|other| *other != folder).map(|other| name_of(other));
    let suite = (all.len() > 1).then(|| distinct(name_of(folder), earlier.collect()));
    // Matrices have no use for a shell.
    if shells.is_empty() || name_of(folder) == MATRICES {
        return vec![(None, Vec::from_iter(suite))];
    }
    let on_shell = |(index, shell): (usize, &'a String)| {
        let earlier = shells[..index].iter().map(|other| shells::name_of(other)).collect();
        let label = (shells.len() > 1).then(|| distinct(shells::name_of(shell), earlier));
        (Some(shell.as_str()), suite.clone().into_iter().chain(label).collect())
    };
    shells.iter().enumerate().map(on_shell).collect()
}
