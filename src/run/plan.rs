//! A [`RunPlan`] holds the command line's choices, and turns suites into passes.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::attempts::Attempts;
use super::discovery::name_of;
use super::error::RunError;
use super::goldens::GoldenOptions;
use super::pass::Pass;
use super::run_checks::NamedTargets;
use super::selection::Choice;
use crate::data::{CommandError, Platform, Selection};
use crate::nebula::shells;
use crate::report::Outputs;
use crate::script::{Settings, Target};
use crate::support::project::MATRICES;
use crate::support::{files, project};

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
    pub(crate) named_targets: NamedTargets,
    /// The suites that lie inside the chosen ones, and are not chosen.
    pub(crate) left_out: Vec<PathBuf>,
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
            named_targets: NamedTargets::default(),
            left_out: Vec::new(),
        }
    }

    /// Reads the goldens too, so that a malformed file is refused before anything runs.
    pub(super) fn passes(
        &self,
        selections: &[Selection],
        all: &[Selection],
    ) -> Result<Vec<Pass>, CommandError> {
        let folders: Vec<_> = all.iter().map(|it| (it.suite.folder.clone(), it.is_inner)).collect();
        let mut passes = Vec::new();
        for selection in selections {
            let suite = &selection.suite;
            let has_duplicate_name = all
                .iter()
                .any(|other| other.suite.name == suite.name && other.suite.folder != suite.folder);
            let name =
                if has_duplicate_name { files::display(&suite.folder) } else { suite.name.clone() };
            for (shell, labels) in variations(&suite.folder, &folders, &self.shells) {
                let mut settings = self.settings.clone();
                settings.is_strict |= suite.is_strict;
                if let (Some(shell), Target::Launch(launch)) = (shell, &mut settings.target) {
                    let program =
                        which::which(shell).map_err(|_| RunError::NoShell(shell.to_owned()))?;
                    let program =
                        std::path::absolute(&program).unwrap_or(program).display().to_string();
                    // The app starts in another folder, so a relative path must be made absolute.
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
                    shell: shell.map(str::to_owned),
                    settings,
                    goldens: goldens.transpose()?.flatten(),
                    paths: self.outputs.paths(&labels),
                });
            }
        }
        let should_update = self.goldens.as_ref().is_some_and(|goldens| goldens.should_update);
        match should_update && passes.iter().all(|pass| pass.goldens.is_none()) {
            true => Err(RunError::NoGoldens.into()),
            false => Ok(passes),
        }
    }
}

/// Removes an earlier run's outputs. It comes first, so that nothing can fail before it.
pub(crate) fn remove_earlier_outputs(
    outputs: &Outputs,
    choice: &Choice,
    shells: &[String],
) -> Result<(), CommandError> {
    let folders = choice.folders();
    // A filter may leave only one suite, and then its file names have no label.
    let alone = variations(&PathBuf::new(), &[], shells).into_iter();
    let labels =
        folders.iter().flat_map(|(folder, _)| variations(folder, &folders, shells)).chain(alone);
    let labels = labels.map(|(_, labels)| labels).chain([Vec::new()]);
    outputs.remove_earlier(&Vec::from_iter(labels.map(|labels| outputs.paths(&labels))))
}

/// Each shell that the suite in `folder` runs on, with the labels that make its file names unique.
/// `all` has the folder of every suite, and whether it is an inner one.
fn variations<'a>(
    folder: &Path,
    all: &[(PathBuf, bool)],
    shells: &'a [String],
) -> Vec<(Option<&'a str>, Vec<String>)> {
    let distinct = |name: String, earlier: Vec<String>| match earlier
        .iter()
        .filter(|other| **other == name)
        .count()
    {
        0 => name,
        duplicates => format!("{name}-{}", duplicates + 1),
    };
    // A suite's report keeps its name when inner suites are added beside it.
    let mut top_suites = all.iter().filter(|(_, is_inner)| !is_inner).map(|(top, _)| top);
    let is_only_top =
        top_suites.next().is_some_and(|top| top == folder) && top_suites.next().is_none();
    let earlier =
        all.iter().take_while(|(other, _)| other != folder).map(|(other, _)| name_of(other));
    let suite =
        (all.len() > 1 && !is_only_top).then(|| distinct(name_of(folder), earlier.collect()));
    // Matrices have no use for a shell.
    let is_for_matrices =
        name_of(folder) == MATRICES || folder.starts_with(project::of_suite(folder).join(MATRICES));
    if shells.is_empty() || is_for_matrices {
        return vec![(None, Vec::from_iter(suite))];
    }
    let on_shell = |(index, shell): (usize, &'a String)| {
        let earlier = shells[..index].iter().map(|other| shells::name_of(other)).collect();
        let label = (shells.len() > 1).then(|| distinct(shells::name_of(shell), earlier));
        (Some(shell.as_str()), suite.clone().into_iter().chain(label).collect())
    };
    shells.iter().enumerate().map(on_shell).collect()
}
